# What each start and proposal of the blockmodel's search is worth: the loss when it is left out.

here <- reference_file("problems")
if (!is.null(here)) source(file.path(here, "measure.R"), local = TRUE)

mechanisms <- c(
  paste("the start", c("Modular", "Spectral", "Finer", "More", "Fewer")),
  paste("the proposal", c("Mergers", "Types", "Pairs", "Within", "Across", "By degree", "Freedom"))
)

# The core's result, without the mechanisms whose bits are set.
searched <- function(h, without) {
  hypercomm:::cpp_blockmodel(h, NULL, NULL, NULL, 0L, FALSE, 1L, 1L, 1, without)
}

recovered <- function(h, without) {
  found <- searched(h, without)
  linked <- Matrix::rowSums(as_incidence(h)) > 0
  compare_partitions(unname(ground_truth(h))[linked], found$beliefs$label[linked])$ari
}

worth_figures <- function(draw_planted) {
  planted <- lapply(40001:40040, function(number) {
    set.seed(number)
    problem <- draw_planted(2400)
    suppressMessages(as_hypergraph(problem$edges, labels = problem$truth))
  })
  families <- c("avoid", "by_size", "cores", "hierarchy", "pairs_of_groups")
  structured <- lapply(paste0(families, "_r1"), reference_hypergraph)
  real <- c("cora_ca", "football", "highschool", "news20", "senatecommittees", "soybean")
  real <- lapply(real, reference_hypergraph)
  scores <- vapply(c(0L, bitwShiftL(1L, seq_along(mechanisms) - 1L)), function(without) {
    evidence <- vapply(real, function(h) searched(h, without)$evidence, 0)
    c(mean(vapply(planted, recovered, 0, without)), mean(vapply(structured, recovered, 0, without)),
      100 * mean(log(pmax(evidence, 1))))
  }, numeric(3))
  measures <- c("ARI lost on 40 planted problems", "ARI lost on 5 structured families",
                "per cent of evidence lost on 6 real sets")
  figure(rep(paste("without", mechanisms), each = 3), measures, c(scores[, 1L] - scores[, -1L]))
}

if (!is.null(here)) worth_figures(get("draw_planted"))

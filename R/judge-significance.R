#' Test whether a network is more modular than chance
#'
#' Even a random network has a partition of high modularity, so a high value alone is no evidence of
#' communities. This test finds the best modularity of `x`, and then in the same way that of many
#' random networks without communities. If few of them do as well as `x`, chance is a poor
#' explanation.
#'
#' @section What the result means:
#' That depends on the null model, which makes the random networks; [sample_null()] describes each.
#' The printout, `tidy()` and the plot name the one that was used.
#'
#' * The **default** keeps degrees, sizes, totals and the clumping of the weights. A small p-value
#'   says that these do not explain the modularity. Communities are one cause, but a nested web with
#'   a few errors departs from this null model too; the [blockmodel][cell-models] tells the two
#'   apart. Neither the unit of the weights nor merging repeated hyperedges changes the result.
#' * `"patefield"` keeps only the row and column totals of a table of counts. A small p-value says
#'   that the counts are not independent, which is true of almost all field data, modular or not.
#' * `"degrees"` keeps only degrees and sizes. On a binary web it is the same as the default. On
#'   other data, weights and repeats can make the p-value too small or too large.
#'
#' A small p-value does not say that a particular partition is right; see
#' [consensus_communities()]. A large one does not show that there are no communities: when a few
#' links hold most of the weight, they decide the modularity, and the test has little power. It is
#' then worth testing the binary network too.
#'
#' The p-value is `(1 + b) / (1 + draws)`, where `b` draws reach the observed modularity, so it is
#' never below `1 / (1 + draws)` (Phipson and Smyth 2010). The z-score is the distance of the
#' observed modularity from the mean of the draws, in their standard deviations. It grows with the
#' size of the network, so a larger `z` need not mean stronger communities.
#'
#' @section Several cores, and progress:
#' The runs follow your [future::plan()], which changes no result. A long call shows a progress bar;
#' see [hypercomm-progress].
#'
#' @param x A hypergraph or a bipartite network.
#' @param draws Count. The number of random networks, at most 1e7.
#' @param method String. A method of [find_communities()] that maximises a modularity.
#' @param ... Passed to [find_communities()]: `objective`, `resolution`, `k`, `restarts` and so on.
#'   Nothing fitted to `x` may be carried over to the random networks, so `start` and the `"aon"`
#'   and `"symmetric"` objectives are refused. All networks are clustered at one resolution, also
#'   when `k` is given.
#' @inheritParams sample_null
#' @return An `htest` with a [plot][judging-plots]. Beside `statistic` (the observed modularity) and
#'   `p.value`, it has `z` (`NA` if the draws do not vary), `null_values` (the modularity of each
#'   draw), `null` (the null model's `name`, what it `keeps`, and the `meaning` of a small p-value)
#'   and `fit` (the observed fit). `tidy()` gives one row, in which `null` is the name.
#' @references Guimerà, R., Sales-Pardo, M. and Amaral, L. A. N. (2004). Modularity from
#'   fluctuations in random graphs and complex networks.
#'
#'   Phipson, B. and Smyth, G. K. (2010). Permutation p-values should never be zero.
#' @family ways to judge communities
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(60, m = 300, k = 3, sizes = 2:3, p = 0.7)
#' test_modularity(h, draws = 99)
#'
#' # Clumped counts without any modules pass for modular under Patefield's null model.
#' counts <- as_bipartite_network(matrix(rnbinom(600, size = 1, mu = 3), 20))
#' tidy(test_modularity(counts, draws = 99))[c("null", "z", "p.value")]
#' tidy(test_modularity(counts, draws = 99, null = "patefield"))[c("null", "z", "p.value")]
#' @export
test_modularity <- function(x, draws = 999, method = "leiden", ..., null = NULL) {
  name <- rlang::as_label(substitute(x))
  null_label <- rlang::as_label(substitute(null))
  check_clusterable(x)
  draws <- check_count(draws, max = 1e7)
  if (isTRUE(method %in% model_methods) || is.null(method)) {
    abort_input("{.arg method} must maximise a modularity, as {.val leiden} does.")
  }
  # R would also match a shortened name to `start`.
  if (any(!is.na(pmatch(...names(), "start")))) {
    abort_input("A {.arg start} would favour the observed network over the random ones.")
  }
  given <- list(...)
  # Modularities compare only at one resolution.
  if (tunes_resolution(given[["k"]], given[["resolution"]], given[["objective"]])) {
    given$resolution <- 1
  }
  cluster <- rlang::exec(clusterer, method = method, !!!given)
  tested <- if (is.null(null)) standard_form(x) else x
  draw <- null_sampler(tested, null)
  fit <- cluster(tested)
  if (fit$objective$name %in% c("aon", "symmetric")) {
    abort_input(c(
      "Values of {.val {fit$objective$name}} do not compare across networks.",
      i = "Test {.code objective = \"strict\"} or {.code \"linear\"} with {.val leiden}."
    ))
  }
  null_values <- unlist(run_tasks(draws, function(task) cluster(draw())$modularity, null))
  fit$network <- x
  new_modularity_test(fit, null_values, name, describe_null(tested, null, null_label))
}

#' A network with its repeats merged, and its weights in units of the smallest
#'
#' No modularity changes. But a search could end elsewhere, and the test would then depend on how
#' the same data were written down.
#'
#' @param x A hypergraph or a bipartite network.
#' @noRd
standard_form <- function(x) {
  if (is_hypergraph(x)) x <- merge_repeats(x)$network
  unit <- max(min(x$weights[x$weights > 0]), 1e-100 * max(x$weights))
  x$weights <- signif(x$weights / unit, 12L)
  x
}

#' Compare an observed modularity with those of the null draws
#'
#' @param fit The observed fit.
#' @param null_values Numeric.
#' @param name String. What the user called the network.
#' @param null List, from `describe_null()`.
#' @noRd
new_modularity_test <- function(fit, null_values, name, null) {
  rounding <- 1e-10 * max(1, abs(fit$modularity))
  centre <- mean(null_values)
  spread <- stats::sd(null_values)
  z <- if (isTRUE(spread > rounding)) (fit$modularity - centre) / spread else NA_real_
  structure(
    list(
      statistic = c(Q = fit$modularity), parameter = c(draws = length(null_values)),
      p.value = (1 + sum(null_values >= fit$modularity - rounding)) / (1 + length(null_values)),
      estimate = c("null mean" = centre, "null sd" = spread, z = z), alternative = "greater",
      method = paste0("Monte Carlo test of ", fit$objective$name, " modularity"),
      data.name = name, z = z, null_values = null_values, null = null, fit = fit
    ),
    class = c("hypercomm_test", "htest")
  )
}

#' The null model of a test; those saved by version 0.1.0 do not record it
#'
#' @param test A result of [test_modularity()].
#' @return As `describe_null()`.
#' @noRd
null_of_test <- function(test) {
  x <- test$fit$network
  counts <- is_bipartite_network(x) && any(x$weights > 1) && all(x$weights == trunc(x$weights))
  test[["null"]] %||% describe_null(x, if (counts) "patefield" else "degrees")
}

#' Say in two sentences which null model a test used, and what rejecting it means
#'
#' @inheritParams null_of_test
#' @noRd
null_sentences <- function(test) {
  null <- null_of_test(test)
  c(paste0("Null model: ", null$name, ", which keeps ", null$keeps, "."), null$meaning)
}

#' @method print hypercomm_test
#' @export
print.hypercomm_test <- function(x, ...) {
  NextMethod()
  writeLines(strwrap(null_sentences(x)))
  invisible(x)
}

#' @rdname test_modularity
#' @usage NULL
#' @export
tidy.hypercomm_test <- function(x, ...) {
  data.frame(
    modularity = unname(x$statistic), null_mean = x$estimate[["null mean"]],
    null_sd = x$estimate[["null sd"]], z = x$z, p.value = x$p.value, draws = length(x$null_values),
    null = null_of_test(x)$name, interpretation = paste(null_sentences(x), collapse = " ")
  )
}

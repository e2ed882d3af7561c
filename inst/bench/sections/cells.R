# The model of webs and tables against poLCA, greed and blockmodels, choosing the numbers of groups
# included; and on the largest inputs. Times are seconds of the processor.

#' Run a function that gives labels, as `ours()` does
#'
#' @param package String. What it needs; without it, the result is `NULL`.
#' @param run Function without arguments.
#' @param times Count. Runs, each under a seed of its own.
timed <- function(package, run, times = 1) {
  if (!requireNamespace(package, quietly = TRUE)) {
    return(NULL)
  }
  found <- new.env()
  used <- system.time(for (seed in seq_len(times)) {
    set.seed(seed)
    utils::capture.output(labels <- suppressMessages(suppressWarnings(run())))
    found$memberships <- c(found$memberships, list(unname(labels)))
  })
  list(seconds = sum(used[-3L], na.rm = TRUE) / times, memberships = found$memberships)
}

#' A table of latent classes, with two to five answers to each question
#'
#' @param n,questions,k Counts.
draw_survey <- function(n, questions, k) {
  truth <- sample(k, n, TRUE)
  answers <- lapply(seq_len(questions), function(question) {
    values <- sample(2:5, 1)
    unsplit(lapply(tabulate(truth), function(size) {
      sample(values, size, TRUE, stats::rgamma(values, 2))
    }), truth)
  })
  list(truth = truth, data = list2DF(stats::setNames(answers, paste0("q", seq_len(questions)))))
}

#' A web whose rows and columns differ in activity, with `k` modules
#'
#' @param rows,columns,k Counts.
#' @param counts Flag. Counts, or else 0 and 1?
draw_matrix <- function(rows, columns, k, counts) {
  truth <- sample(k, rows, TRUE)
  levels <- outer(stats::rnorm(rows, -2, 0.6), stats::rnorm(columns, 0, 0.6), "+") +
    2 * outer(truth, sample(k, columns, TRUE), "==")
  cells <- stats::rpois(levels, exp(levels))
  if (!counts) cells <- stats::rbinom(levels, 1, stats::plogis(levels))
  list(truth = truth, data = matrix(cells, rows))
}

tables <- list(
  "500 respondents, 10 questions" = draw_survey(500, 10, 3),
  "1,500 respondents, 20 questions" = draw_survey(1500, 20, 4)
)
webs <- list(
  "60 x 90, 0 and 1" = draw_matrix(60, 90, 3, FALSE),
  "60 x 90, counts" = draw_matrix(60, 90, 3, TRUE),
  "120 x 180, 0 and 1" = draw_matrix(120, 180, 4, FALSE),
  "120 x 180, counts" = draw_matrix(120, 180, 4, TRUE)
)
# These load what the timed calls need.
invisible(find_communities(southern_women, "blockmodel", k = 2))
invisible(find_communities(as_hypergraph(tables[[1]]$data, categorical = TRUE)))

on_tables <- Map(function(case, problem) {
  score <- function(labels) compare_partitions(problem$truth, labels)$ari
  our <- timed("hypercomm", times = 5, function() {
    find_communities(as_hypergraph(problem$data, categorical = TRUE))$membership
  })
  polca <- timed("poLCA", function() {
    formula <- stats::as.formula(paste0("cbind(", toString(names(problem$data)), ") ~ 1"))
    fits <- lapply(seq_len(max(problem$truth) + 2), function(k) {
      poLCA::poLCA(formula, problem$data, k, nrep = 5, verbose = FALSE, calc.se = FALSE)
    })
    fits[[which.min(vapply(fits, `[[`, 0, "bic"))]]$predclass
  })
  greed <- timed("greed", function() {
    greed::clustering(greed::greed(list2DF(lapply(problem$data, factor)), greed::Lca()))
  })
  rbind(
    figure(case, c("seconds", "ARI"), c(our$seconds, score(our$memberships[[1]]))),
    against(case, "poLCA", our, polca, 50, ARI = score, slack = 0.01),
    against(case, "greed", our, greed, 10, ARI = score, slack = 0.01)
  )
}, names(tables), tables)

on_webs <- Map(function(case, problem) {
  score <- function(labels) compare_partitions(problem$truth, labels)$ari
  our <- timed("hypercomm", times = 5, function() {
    find_communities(as_bipartite_network(problem$data), "blockmodel")$rows
  })
  greed <- timed("greed", function() greed::greed(problem$data, greed::DcLbm())@clrow)
  blockmodels <- timed("blockmodels", function() {
    law <- if (max(problem$data) > 1) blockmodels::BM_poisson else blockmodels::BM_bernoulli
    model <- law("LBM", problem$data, verbosity = 0, plotting = "", ncores = 1, explore_max = 12)
    model$estimate()
    max.col(model$memberships[[which.max(model$ICL)]]$Z1)
  })
  rbind(
    figure(case, c("seconds", "ARI"), c(our$seconds, score(our$memberships[[1]]))),
    against(case, "greed", our, greed, 10, ARI = score, slack = 0.01),
    against(case, "blockmodels", our, blockmodels, 10, ARI = score, slack = 0.01)
  )
}, names(webs), webs)

largest <- list(
  "a million respondents, 30 questions" = quote({
    problem <- draw_survey(1e6, 30, 5)
    as_hypergraph(problem$data, categorical = TRUE, labels = problem$truth)
  }),
  "five million links" = quote(
    sample_planted_bipartite(250000, 250000, 20, poisson_law(20), poisson_law(20), 0.4)
  )
)
on_largest <- Map(function(case, code) {
  measured <- in_fresh_process(function(code, draw_survey) {
    set.seed(1)
    x <- eval(str2expression(code))
    used <- system.time(fit <- find_communities(x, "blockmodel"))
    c(sum(used[1:2]), compare_partitions(ground_truth(x), fit)$ari)
  }, deparse(code), draw_survey)
  figure(
    case, c("seconds", "ARI", "megabytes"), c(measured$value, measured$megabytes),
    at_most = c(60, NA, 2000)
  )
}, names(largest), largest)

do.call(rbind, unname(c(on_tables, on_webs, on_largest)))

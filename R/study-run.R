#' Compare methods on simulated networks
#'
#' Draws networks from each scenario, runs every method on each of them, and scores the results
#' against the planted communities, as Poda and Matias (2024) and Arthur (2020) do.
#'
#' @section Methods:
#' Each entry of `methods` is one of these, and its name is its label in the results.
#'
#' * The name of a method of [find_communities()], such as `"irmm"`.
#' * A list of that function's arguments, such as `list("leiden", objective = "strict")`.
#' * Your own function. It takes a network and returns a partition in any of the forms in
#'   [partitions]. It is scored by the default modularity: `"wclique"` for hypergraphs.
#'
#' A method that stops with an error gives a row with a `failure`, and the study goes on. So does
#' a draw that turns out to be impossible.
#'
#' @section Seeds:
#' [set.seed()] decides the whole study, whatever the plan. To repeat one row, call
#' `x <- sample_scenario(scenario, seed)`, then `set.seed(seed)` under R's default generator, and
#' then the method on `x`.
#'
#' @section Cores, clusters and progress:
#' The study follows [future::plan()]. Call `future::plan("multisession")` first to use all cores,
#' or `future::plan(future.batchtools::batchtools_slurm)` for Slurm. A long study shows a progress
#' bar; see [hypercomm-progress].
#'
#' @section Checkpoints:
#' With `checkpoint`, the results for each network are saved as soon as they are complete, in a
#' folder that all workers must be able to reach. The same call then resumes a stopped run, with
#' the same results, and [read_checkpoint()] returns the rows that are finished.
#'
#' Resuming is refused if the scenarios, `replicates`, or the methods' names, arguments or code
#' differ, or if the call directly follows another `set.seed()` than the first run did. A method can
#' also depend on variables, options, files and the versions of packages, this one included. So up
#' to five finished networks are run again, and resuming is refused unless their results are the
#' same. A method must therefore give the same result for the same seed. A change that alters none
#' of those five goes unnoticed: use a new folder whenever you mean to change a study.
#'
#' @param scenarios Data frame, such as rows of [hypergraph_scenarios()].
#' @param methods Names of methods, or a list as described below. `NULL` means those of the paper.
#' @param replicates Whole number. How many networks to draw from each scenario.
#' @param checkpoint `NULL`, or the path of a folder to save finished work in.
#' @return A data frame of class `hypercomm_benchmark`, with a row for each scenario, replicate and
#'   method. It has [summary()][summary.hypercomm_benchmark] and
#'   [autoplot()][autoplot.hypercomm_benchmark] methods. After the scenario's columns, list columns
#'   aside, come:
#'
#'   * `replicate`, `seed` and `method`;
#'   * `ari`, `nmi`, `homogeneity` and `completeness`, as in [compare_partitions()];
#'   * `time`, the method's elapsed seconds;
#'   * `q_true` and `q_hat`, the method's own objective at the true and the found partition, under
#'     the same fitted parameters; and `relative_error`, which is `(q_true - q_hat) / q_true`;
#'   * `k_true` and `k_hat`, the numbers of communities;
#'   * `algorithm` and `supported`, as in the fit, or `NA`. Where the [blockmodel] finds no
#'     support, its row scores the partition of `"leiden"`;
#'   * `failure`, the text of an error, or `NA`;
#'   * for hypergraphs, `edges`, `edges_2` and `edges_3` (the numbers of all hyperedges, pairs and
#'     triples), `mean_degree` and `max_degree`;
#'   * for bipartite networks, the columns listed under [bipartite_scenarios()].
#' @inherit hypergraph_scenarios references
#' @family studies
#' @examples
#' cells <- subset(hypergraph_scenarios(), family == "A-hsbm" & n <= 100)
#' methods <- list(
#'   "irmm",
#'   strict = list("leiden", objective = "strict"),
#'   guess = function(h) sample(3, length(h$nodes), replace = TRUE)
#' )
#' set.seed(1)
#' results <- run_benchmark(cells, methods, replicates = 3)
#' summary(results)
#' @export
run_benchmark <- function(scenarios, methods = NULL, replicates = 25, checkpoint = NULL) {
  check_supplied("scenarios")
  recipes <- study_recipes(scenarios)
  kind <- study_generators()[[recipes[[1L]]$generator]]$kind
  labels <- scenario_labels(scenarios, kind)
  methods <- as_study_methods(methods, kind)
  replicates <- check_count(replicates, max = 1e7 %/% length(recipes))
  seeded <- just_seeded()
  seeds <- sample.int(.Machine$integer.max, length(recipes) * replicates)
  if (!is.null(checkpoint)) {
    settings <- checkpoint_settings(recipes, methods, replicates)
    seeds <- open_checkpoint(checkpoint, settings, seeds, seeded, labels)
    checkpoint <- normalizePath(checkpoint)
  }
  done <- run_draws(recipes, methods, seeds, checkpoint, kind)
  results <- study_table(done, labels, names(methods), seeds, kind)
  failures <- results$failure[!is.na(results$failure)]
  if (length(failures) > 0L) {
    inform_user(
      "{length(failures)} of {nrow(results)} runs failed; see {.field failure}.
       The first: {failures[[1]]}"
    )
  }
  results
}

#' Read every scenario of a study
#'
#' @inheritParams run_benchmark
#' @return A list of the results of `scenario_recipe()`.
#' @noRd
study_recipes <- function(scenarios) {
  if (!is.data.frame(scenarios) || nrow(scenarios) == 0L) {
    abort_input("{.arg scenarios} must be a data frame with at least one row.")
  }
  recipes <- lapply(seq_len(nrow(scenarios)), function(row) {
    withCallingHandlers(
      scenario_recipe(scenarios[row, , drop = FALSE]),
      hypercomm_error = function(error) {
        abort_input("Row {row} of {.arg scenarios}: {conditionMessage(error)}")
      }
    )
  })
  generators <- study_generators()[vapply(recipes, `[[`, "", "generator")]
  if (length(unique(lapply(generators, function(generator) generator$kind$name))) > 1L) {
    abort_input("{.arg scenarios} mixes kinds of network. Run a study for each.")
  }
  recipes
}

#' The names of a study's numeric results
#'
#' @param kind List, like `hypergraph_study()`.
#' @noRd
study_measures <- function(kind = NULL) {
  c(
    "ari", "nmi", "homogeneity", "completeness", "time", "q_true", "q_hat", "relative_error",
    "k_true", "k_hat", kind$columns
  )
}

# What a study records of each run besides its measures, with the value for none.
run_notes <- list(algorithm = NA_character_, supported = NA, failure = NA_character_)

#' The columns that tell a study's scenarios apart
#'
#' @inheritParams run_benchmark
#' @inheritParams study_measures
#' @return A data frame without list columns or equal rows.
#' @noRd
scenario_labels <- function(scenarios, kind) {
  labels <- as.data.frame(scenarios)[!vapply(scenarios, is.list, NA)]
  taken <- c("replicate", "seed", "method", names(run_notes), study_measures(kind))
  if (any(names(labels) %in% taken)) {
    abort_input(
      "The results need the name {.field {intersect(names(labels), taken)}}.
       Rename that column of {.arg scenarios}."
    )
  }
  labels$family <- labels[["family"]] %||% labels[["generator"]]
  labels$scenario <- labels[["scenario"]] %||% as.character(seq_len(nrow(labels)))
  twins <- duplicated(labels) | duplicated(labels, fromLast = TRUE)
  if (any(twins)) {
    labels$scenario <- paste0(labels$scenario, ifelse(twins, paste0(".", seq_along(twins)), ""))
  }
  labels[union(c("family", "scenario"), names(labels))]
}

#' Run all the draws that are not saved yet
#'
#' Draws go through the scenarios once for each replicate, so every worker gets a like share.
#'
#' @param recipes List, from `study_recipes()`.
#' @param methods List, from `as_study_methods()`.
#' @param seeds Integer, one for each draw.
#' @inheritParams run_benchmark
#' @inheritParams study_measures
#' @return A list with the result of `run_draw()` for each draw.
#' @noRd
run_draws <- function(recipes, methods, seeds, checkpoint, kind) {
  study <- list(recipes = recipes, methods = methods, seeds = seeds, checkpoint = checkpoint)
  done <- vector("list", length(seeds))
  if (!is.null(checkpoint)) {
    done <- lapply(seq_along(seeds), read_draw, checkpoint, empty_draw(kind, length(methods)))
    check_same_results(done, study)
  }
  pending <- which(lengths(done) == 0L)
  done[pending] <- compute_draws(pending, study)
  done
}

#' Run some draws on the user's future plan
#'
#' @param draws Integer. Their numbers.
#' @inheritParams run_and_save_draw
#' @noRd
compute_draws <- function(draws, study) {
  needs <- method_needs(study$methods)
  lapply_counted(
    draws, run_and_save_draw,
    study = study, future.seed = NULL,
    future.globals = as.list(needs$globals), future.packages = c("hypercomm", needs$packages)
  )
}

#' What a worker does for one draw
#'
#' @param draw Count. The draw's number.
#' @param study List of `recipes`, `methods`, `seeds` and `checkpoint`, as in `run_draws()`.
#' @noRd
run_and_save_draw <- function(draw, study) {
  recipe <- study$recipes[[(draw - 1L) %% length(study$recipes) + 1L]]
  result <- suppressMessages(
    run_draw(recipe, study$methods, study$seeds[[draw]]),
    classes = "hypercomm_message"
  )
  if (!is.null(study$checkpoint)) {
    save_atomically(result, draw_file(draw, study$checkpoint))
  }
  result
}

#' Draw one network, and run every method on it
#'
#' @param recipe List, from `scenario_recipe()`.
#' @param seed Integer.
#' @inheritParams run_draws
#' @return A list of `values` (a matrix with a column for each method) and the `run_notes`.
#' @noRd
run_draw <- function(recipe, methods, seed) {
  kind <- study_generators()[[recipe$generator]]$kind
  result <- empty_draw(kind, length(methods))
  x <- tryCatch(with_study_seed(seed, draw_recipe(recipe)), hypercomm_error_draw = failure_text)
  if (is.character(x)) {
    result$failure[] <- x
    return(result)
  }
  truth <- number_labels(unlist(x$truth, use.names = FALSE))
  facts <- c(k_true = max(truth), kind$describe(x, truth))
  result$values[names(facts), ] <- facts
  for (index in seq_along(methods)) {
    found <- tryCatch(
      with_study_seed(seed, measure_method(methods[[index]], x, truth, kind)),
      error = function(error) list(values = numeric(), failure = failure_text(error))
    )
    result$values[names(found$values), index] <- found$values
    for (note in setdiff(names(found), "values")) result[[note]][[index]] <- found[[note]]
  }
  result
}

#' A result of `run_draw()` that holds nothing yet
#'
#' @inheritParams study_measures
#' @param count Count. The methods.
#' @noRd
empty_draw <- function(kind, count) {
  measures <- study_measures(kind)
  c(
    list(values = matrix(NA_real_, length(measures), count, dimnames = list(measures, NULL))),
    lapply(run_notes, rep, count)
  )
}

#' An error's text on one line, whatever the width of the worker's console
#'
#' @param error A condition.
#' @noRd
failure_text <- function(error) {
  gsub("\\s*\n\\s*", " ", cli::ansi_strip(paste(conditionMessage(error), collapse = " ")))
}

#' Lay the draws' results out as a data frame, scenario by scenario
#'
#' @param done List, from `run_draws()`.
#' @param labels Data frame, from `scenario_labels()`.
#' @param methods Character. The methods' labels.
#' @inheritParams run_draws
#' @inheritParams study_measures
#' @noRd
study_table <- function(done, labels, methods, seeds, kind) {
  draws <- order((seq_along(done) - 1L) %% nrow(labels))
  done <- done[draws]
  draw <- rep(draws, each = length(methods)) - 1L
  values <- as.data.frame(t(do.call(cbind, lapply(done, `[[`, "values"))))
  values[c("k_true", "k_hat")] <- lapply(values[c("k_true", "k_hat")], as.integer)
  results <- list2DF(c(
    lapply(labels, `[`, draw %% nrow(labels) + 1L),
    list(
      replicate = draw %/% nrow(labels) + 1L, seed = seeds[draw + 1L],
      method = rep(methods, length(done))
    ),
    values[study_measures()],
    Map(function(none, note) {
      unlist(lapply(done, function(one) one[[note]] %||% rep(none, length(methods))))
    }, run_notes, names(run_notes)),
    values[kind$columns]
  ))
  class(results) <- c(kind$class, "hypercomm_benchmark", class(results))
  results
}

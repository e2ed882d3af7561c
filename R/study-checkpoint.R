# A checkpoint is a folder with settings.rds and a file draw-N.rds for each finished draw.
checkpoint_format <- 3L

# How many finished draws are run again before a study is resumed.
checked_draws <- 5L

#' Read the finished part of a study
#'
#' Returns what [run_benchmark()] has saved in a checkpoint so far, without running anything. The
#' study may still be running, and may come from any release of the package.
#'
#' @param folder Path of the checkpoint.
#' @return The rows of [run_benchmark()]'s result for the networks that are finished. A checkpoint
#'   of release 0.1.0 does not hold the labels of its scenarios. They are then numbered in their
#'   order, with the generator as their `family` and a column for each parameter that is one value.
#' @family studies
#' @examples
#' folder <- tempfile()
#' cells <- subset(hypergraph_scenarios(), family == "A-hsbm" & n == 50)
#' results <- run_benchmark(cells, "irmm", replicates = 2, checkpoint = folder)
#' read_checkpoint(folder)[c("scenario", "replicate", "method", "ari")]
#' @export
read_checkpoint <- function(folder) {
  check_supplied("folder")
  check_path(folder)
  saved <- read_settings(folder) %||%
    abort_input("{.file {folder}} is not a checkpoint.", "checkpoint")
  recipes <- saved$settings$scenarios
  methods <- names(saved$settings$methods)
  kind <- study_generators()[[recipes[[1L]]$generator]]$kind
  labels <- saved$labels %||% scenario_labels(recipe_table(recipes), kind)
  empty <- empty_draw(kind, length(methods))
  done <- lapply(seq_along(saved$seeds), read_draw, folder, empty)
  finished <- lengths(done) > 0L
  done[!finished] <- list(empty)
  results <- study_table(done, labels, methods, saved$seeds, kind)
  draws <- order((seq_along(done) - 1L) %% nrow(labels))
  results <- results[rep(finished[draws], each = length(methods)), ]
  row.names(results) <- NULL
  results
}

#' A row for each recipe, with its generator and those of its arguments that are one value
#'
#' @inheritParams run_draws
#' @noRd
recipe_table <- function(recipes) {
  rows <- lapply(recipes, function(recipe) {
    Filter(rlang::is_scalar_atomic, c(recipe["generator"], recipe$arguments))
  })
  data.table::setDF(data.table::rbindlist(rows, fill = TRUE))
}

#' What can be written down of a study, seeds aside
#'
#' @inheritParams run_draws
#' @inheritParams run_benchmark
#' @return A list, with every function as its code.
#' @noRd
checkpoint_settings <- function(recipes, methods, replicates) {
  settings <- list(
    "package version" = c(getNamespaceVersion("hypercomm"), format = checkpoint_format),
    scenarios = recipes, replicates = replicates, methods = methods
  )
  exact <- c("keepInteger", "keepNA", "niceNames", "digits17")
  rapply(settings, deparse, "function", how = "replace", width.cutoff = 500L, control = exact)
}

#' Has no number been drawn since `set.seed()`?
#'
#' Seeding leaves the default generator at the end of its block of 624 numbers. For other
#' generators this cannot be told, and the answer is yes.
#'
#' @noRd
just_seeded <- function() {
  state <- globalenv()$.Random.seed
  !is.null(state) && (length(state) != 626L || state[[2L]] == 624L)
}

#' Start a checkpoint, or check that an existing one belongs to this study
#'
#' @inheritParams run_benchmark
#' @param settings List, from `checkpoint_settings()`.
#' @param seeds Integer. The seeds that this call has drawn.
#' @param seeded Flag. Did the caller choose them? If not, the saved ones take their place.
#' @param labels Data frame, from `scenario_labels()`.
#' @return The seeds to use.
#' @noRd
open_checkpoint <- function(checkpoint, settings, seeds, seeded, labels) {
  if (!rlang::is_string(checkpoint) || !nzchar(checkpoint)) {
    abort_input("{.arg checkpoint} must be a folder's path, not {describe_object(checkpoint)}.")
  }
  file <- file.path(checkpoint, "settings.rds")
  dir.create(checkpoint, showWarnings = FALSE, recursive = TRUE)
  if (dir.exists(checkpoint) && length(list.files(checkpoint)) == 0L) {
    save_atomically(list(settings = settings, seeds = seeds, labels = labels), file)
    return(seeds)
  }
  saved <- read_settings(checkpoint) %||% abort_input(
    "{.file {checkpoint}} is neither a checkpoint nor an empty folder that can be made one.",
    "checkpoint"
  )
  check_same_study(saved, settings, if (seeded) seeds, checkpoint)
  saved$seeds
}

#' Refuse a checkpoint from other settings
#'
#' @param saved List, from `read_settings()`.
#' @param seeds Integer, or `NULL` if any will do.
#' @inheritParams open_checkpoint
#' @noRd
check_same_study <- function(saved, settings, seeds, checkpoint) {
  before <- c(saved$settings, list(seed = saved$seeds))
  now <- c(settings, list(seed = seeds %||% saved$seeds))
  written <- before[["package version"]]
  if (!written["format"] %in% checkpoint_format) {
    # Other formats record a method in other ways, so its results alone can vouch for it.
    before$methods <- names(before$methods)
    now$methods <- names(now$methods)
  }
  # Parameters that are computed differ in their last digits between versions of R.
  differs <- function(name) !isTRUE(all.equal(before[[name]], now[[name]], tolerance = 1e-12))
  differing <- Find(differs, c("scenarios", "replicates", "methods", "seed"))
  if (!is.null(differing)) refuse_checkpoint(checkpoint, "It differs in its {differing}.")
  if (!written["version"] %in% getNamespaceVersion("hypercomm")) {
    inform_user("This checkpoint was started by hypercomm {written['version']}.")
  }
}

#' Refuse a checkpoint whose finished draws no longer come out the same
#'
#' Draws that are neither solved nor hopeless react most to a change, so those are run again, from
#' as many scenarios as may be.
#'
#' @param done List with the saved result, or `NULL`, for each draw.
#' @inheritParams run_and_save_draw
#' @noRd
check_same_results <- function(done, study) {
  finished <- which(lengths(done) > 0L)
  ari <- lapply(done[finished], function(one) one$values["ari", ])
  draws <- finished[order(-vapply(ari, function(ari) sum(abs(ari) * (1 - ari), na.rm = TRUE), 0))]
  draws <- utils::head(draws[order(duplicated(draws %% length(study$recipes)))], checked_draws)
  again <- compute_draws(draws, study[names(study) != "checkpoint"])
  for (index in seq_along(draws)) {
    before <- done[[draws[[index]]]]$values
    now <- again[[index]]$values
    differs <- is.na(before) != is.na(now) | abs(before - now) > 1e-8 * pmax(abs(before), 1)
    changed <- colSums(differs[rownames(now) != "time", , drop = FALSE], na.rm = TRUE) > 0
    if (any(changed)) {
      refuse_checkpoint(
        study$checkpoint,
        "{.file {basename(draw_file(draws[[index]], '.'))}} was run again, and the results of
         {.val {names(study$methods)[changed]}} differ. A variable, option, file or package has
         changed, or {.fn set.seed} does not decide the results."
      )
    }
  }
}

#' Say why a checkpoint cannot be resumed
#'
#' @inheritParams run_benchmark
#' @param cause String. A template, read in the caller's frame.
#' @noRd
refuse_checkpoint <- function(checkpoint, cause) {
  abort_input(c(
    "The checkpoint {.file {checkpoint}} cannot be resumed.", x = cause,
    i = "{.fn read_checkpoint} returns its finished rows. Use a new folder for a new study."
  ), "checkpoint", rlang::env(caller_env(), checkpoint = checkpoint))
}

#' A checkpoint's `settings`, `seeds` and `labels`, or `NULL` if the folder is not one
#'
#' @inheritParams run_benchmark
#' @noRd
read_settings <- function(checkpoint) {
  read_saved(file.path(checkpoint, "settings.rds"), function(saved) {
    study <- saved$settings
    study$scenarios[[1L]]$generator %in% names(study_generators()) &&
      rlang::is_named(study$methods) && is.character(study[["package version"]]) &&
      length(saved$seeds) == length(study$scenarios) * study$replicates
  })
}

#' The file of one draw
#'
#' @param draw Integer. The draw's number.
#' @inheritParams run_benchmark
#' @noRd
draw_file <- function(draw, checkpoint) file.path(checkpoint, sprintf("draw-%d.rds", draw))

#' A draw's saved result, or `NULL` if it must be run
#'
#' @inheritParams draw_file
#' @param empty List, from `empty_draw()`. It has the shape of a result.
#' @noRd
read_draw <- function(draw, checkpoint, empty) {
  read_saved(draw_file(draw, checkpoint), function(saved) {
    is.double(saved$values) && identical(attributes(saved$values), attributes(empty$values)) &&
      length(saved$failure) == length(empty$failure)
  })
}

#' Read a saved object, or give `NULL` if its file is absent, damaged or of another kind
#'
#' @param file String.
#' @param fits Function that gives `TRUE` for the right kind of object. It may fail on others.
#' @noRd
read_saved <- function(file, fits) {
  if (!file.exists(file)) {
    return(NULL)
  }
  tryCatch(error = function(error) NULL, suppressWarnings({
    saved <- readRDS(file)
    if (fits(saved)) saved
  }))
}

#' Save an object so that its file is either whole or absent
#'
#' @param object Any object.
#' @param file String.
#' @noRd
save_atomically <- function(object, file) {
  withCallingHandlers(
    write_atomically(file, list(serialize(object, NULL))),
    hypercomm_error_file = function(error) abort_input("{conditionMessage(error)}", "checkpoint")
  )
}

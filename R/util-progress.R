#' Progress of long calls
#'
#' In an interactive session, any call that has run for two seconds shows its progress, and needs no
#' set-up. A call that repeats a job, such as [test_modularity()] or [run_benchmark()], shows a bar
#' and the time left. A single fit cannot know how long it will take, so it shows a spinner and the
#' time so far. Scripts that run in batch stay quiet.
#'
#' `options(hypercomm.progress = TRUE)` reports progress in a batch run too, and `FALSE` turns it
#' off. The display is cli's, so its option `cli.progress_show_after` changes the delay.
#'
#' If you use the progressr package, by [progressr::with_progress()] or by a global handler,
#' repeated jobs report to your handlers in place of the built-in bar.
#'
#' @name hypercomm-progress
#' @examples
#' previous <- options(hypercomm.progress = FALSE)
#' fit <- find_communities(sample_dchsbm(n = 150, m = 900, k = 3, sizes = 2:3, p = 0.6))
#' options(previous)
NULL

#' Is the built-in display wanted? `with_progress()` would hold its output back until the end.
#'
#' @noRd
shows_progress <- function() {
  isTRUE(getOption("hypercomm.progress", rlang::is_interactive())) &&
    is.null(outermost_frame(function(called) identical(called, progressr::with_progress)))
}

#' The frame of the outermost running function that passes a test, or `NULL`
#'
#' @param passes Function from a function to a flag.
#' @noRd
outermost_frame <- function(passes) {
  for (depth in seq_len(sys.nframe() - 1L)) {
    if (passes(sys.function(depth))) {
      return(sys.frame(depth))
    }
  }
}

#' The frame of the outermost running job of `lapply_counted()`, or `NULL`
#'
#' @noRd
running_job <- function() outermost_frame(function(called) identical(called, run_counted))

#' Advance the bar that belongs to a frame, which cli removes however the frame ends
#'
#' A display that fails must not cost the result, so its errors are dropped.
#'
#' @param frame Environment of a running function.
#' @param steps Count.
#' @param ... Arguments of [cli::cli_progress_bar()], for the first call.
#' @noRd
draw_progress <- function(frame, steps, ...) {
  try(silent = TRUE, {
    frame$.bar <- frame$.bar %||%
      cli::cli_progress_bar(..., clear = TRUE, current = FALSE, .envir = frame)
    cli::cli_progress_update(steps, id = frame$.bar, .envir = frame)
  })
}

#' Show that the core is at work. Its executor calls this several times a second.
#'
#' The spinner lives in the frame of the user's call, so it spans all of that call's work.
#'
#' @noRd
report_activity <- function() {
  if (!shows_progress()) {
    return(invisible())
  }
  job <- running_job()
  if (!is.null(job)) {
    return(job$advance(amount = 0, run = job$run_id))
  }
  frame <- outermost_frame(function(called) identical(environment(called), topenv()))
  draw_progress(frame, 1L, format = "{cli::pb_spin} hypercomm is working | {cli::pb_elapsed}")
}

#' `future_lapply()` with progress, shown by the user's progressr handlers or else by a bar
#'
#' progressr carries the steps from the workers in either case.
#'
#' @param items Vector.
#' @param job Function of an item.
#' @param ... Further arguments of `job` and of [future.apply::future_lapply()].
#' @param stride Count. Items for each report.
#' @return A list.
#' @noRd
lapply_counted <- function(items, job, ..., stride = 1L) {
  shown <- shows_progress() && is.null(running_job()) && !progressr::handlers(global = NA)
  reports <- length(items) %/% stride
  advance <- progressr::progressor(reports, enable = shown || getOption("progressr.enable", TRUE))
  frame <- environment()
  draw <- function(steps) if (shown) draw_progress(frame, steps, "Running", total = reports)
  draw(0L)
  # A job may report steps of its own, which are not this bar's.
  run_id <- rlang::obj_address(frame)
  withCallingHandlers(
    future.apply::future_lapply(
      Map(list, item = items, reports = seq_along(items) %% stride == 0L), run_counted,
      job = job, advance = advance, run_id = run_id, ...
    ),
    progression = function(step) if (identical(step[["run"]], run_id)) draw(step$amount)
  )
}

#' What a worker does for one item of `lapply_counted()`
#'
#' @param task List of the `item`, and of a flag that says whether it `reports`.
#' @param advance Function. The progressor.
#' @param run_id String that marks the steps.
#' @inheritParams lapply_counted
#' @noRd
run_counted <- function(task, job, advance, run_id, ...) {
  result <- job(task$item, ...)
  if (task$reports) advance(run = run_id)
  result
}

# What cli would display while `code` runs. Every update is drawn, without the usual delay.
displayed <- function(code, interactive = TRUE) {
  withr::local_options(rlang_interactive = interactive, cli.progress_show_after = 0)
  lines <- character()
  withCallingHandlers(cli:::cli_with_ticks(code), cliMessage = function(message) {
    lines <<- c(lines, cli::ansi_strip(conditionMessage(message)))
    invokeRestart("muffleMessage")
  })
  paste(lines, collapse = "\n")
}

small_study <- function() run_benchmark(hypergraph_scenarios()[1, ], "irmm", replicates = 4)

test_that("a single fit shows that it is at work, in interactive sessions alone", {
  skip_on_cran() # A fast machine may finish before the first report.
  set.seed(1)
  h <- sample_dchsbm(5000, 25000, 10, 2:4, 0.5)
  fit <- function() find_communities(h, "leiden", restarts = 10)
  expect_match(displayed(fit()), "hypercomm is working")
  expect_identical(cli::cli_progress_num(), 0L)
  expect_identical(displayed(fit(), interactive = FALSE), "")
  withr::local_options(hypercomm.progress = FALSE)
  expect_identical(displayed(fit()), "")
})

test_that("repeated jobs show a bar, which batch runs can ask for", {
  expect_match(displayed(small_study()), "Running.*%")
  expect_identical(cli::cli_progress_num(), 0L)
  expect_identical(displayed(small_study(), interactive = FALSE), "")
  withr::local_options(hypercomm.progress = TRUE)
  expect_match(displayed(small_study(), interactive = FALSE), "Running.*%")
})

test_that("the bar makes way for progressr, and changes no result", {
  quiet <- displayed(progressr::with_progress(small_study(), handlers = progressr::handler_void()))
  expect_identical(quiet, "")
  h <- as_hypergraph(random_edges(20, 30, 2:3))
  test <- function() withr::with_seed(1, test_modularity(h, draws = 120)$p.value)
  displayed(shown <- test())
  expect_identical(shown, test())
})

# The steps that the built-in bar is told of while `code` runs.
steps_drawn <- function(code) {
  steps <- numeric()
  record <- function(frame, amount, ...) steps <<- c(steps, amount)
  testthat::local_mocked_bindings(draw_progress = record)
  withr::with_options(list(hypercomm.progress = TRUE), code)
  steps[steps > 0]
}

long_jobs <- function() {
  set.seed(1)
  h <- sample_dchsbm(60, m = 300, k = 3, sizes = 2:3, p = 0.7)
  list(
    untimed(small_study()), consensus_communities(h)$membership,
    scan_resolution(h)$modularity, test_modularity(h, 100)$p.value
  )
}

test_that("the bar counts each step once, and none of a job's own", {
  expect_identical(steps_drawn(small_study()), rep(1, 4))
  nested <- function(h) consensus_communities(h, method = "leiden")
  expect_identical(steps_drawn(run_benchmark(hypergraph_scenarios()[1, ], nested, 3)), rep(1, 3))
  withr::local_options(progressr.enable = FALSE)
  expect_identical(steps_drawn(small_study()), rep(1, 4))
})

test_that("long jobs give the same results with their bars, on one process or several", {
  quiet <- long_jobs()
  displayed(shown <- long_jobs())
  expect_identical(shown, quiet)
  skip_on_cran()
  previous <- future::plan("multisession", workers = 2)
  withr::defer(future::plan(previous))
  expect_match(displayed(shown <- long_jobs()), "Running.*%")
  expect_identical(shown, quiet)
  expect_identical(steps_drawn(small_study()), rep(1, 4))
})

test_that("a display that fails costs no result", {
  quiet <- long_jobs()
  local_mocked_bindings(cli_progress_update = function(...) stop("no display"), .package = "cli")
  displayed(shown <- long_jobs())
  expect_identical(shown, quiet)
})

test_that("long jobs finish at a real console, on either plan and beside a global handler", {
  skip_on_cran()
  skip_on_os("windows")
  script <- withr::local_tempfile(lines = c(
    "options(error = quote(quit(status = 1)), warn = 2, cli.progress_show_after = 0)",
    "library(hypercomm)",
    "h <- as_hypergraph(southern_women)",
    "study <- function() run_benchmark(hypergraph_scenarios()[1, ], 'irmm', 4)",
    "jobs <- function() list(study(), consensus_communities(h), scan_resolution(h))",
    "finish <- function() cat('Finished', length(jobs()), interactive(), fill = TRUE)",
    "finish()", "future::plan('multisession', workers = 2)", "finish()",
    "progressr::handlers(global = TRUE)", "finish()", "future::plan('sequential')", "finish()"
  ))
  withr::local_envvar(R_LIBS = paste(.libPaths(), collapse = ":"), R_TESTS = "", TESTTHAT = "")
  output <- system2(
    file.path(R.home("bin"), "R"), c("--interactive", "--no-save", "--no-readline", "--quiet"),
    stdin = script, stdout = TRUE, stderr = TRUE, timeout = 300
  )
  expect_length(grep("Finished 3 TRUE", output), 4)
})

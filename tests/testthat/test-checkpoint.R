test_that("a killed run resumes to the same result", {
  skip_on_cran()
  skip_if_not_installed("callr")
  folder <- withr::local_tempdir()
  study <- function(cells, checkpoint) {
    fragile <- function(h) {
      if (length(list.files(Sys.getenv("DIE_WATCHING"))) > 4) tools::pskill(Sys.getpid(), 9L)
      hypercomm::find_communities(h, "irmm")
    }
    set.seed(1)
    hypercomm::run_benchmark(cells, list("cnm", fragile), 3, checkpoint)
  }
  expect_error(callr::r(study, list(small_cells(), folder), env = c(DIE_WATCHING = folder)))
  expect_length(list.files(folder, "^draw"), 4)
  expect_identical(untimed(study(small_cells(), folder)), untimed(study(small_cells(), NULL)))
})

test_that("missing, damaged and foreign draws are run again, and five finished ones", {
  folder <- withr::local_tempfile()
  calls <- 0
  counted <- function(h) {
    calls <<- calls + 1
    sample(2, 50, replace = TRUE)
  }
  first <- seeded_study(small_cells(), counted, 4, folder)
  expect_equal(calls, 12)
  expect_identical(seeded_study(small_cells(), counted, 4, folder), first)
  expect_equal(calls, 12 + 5)
  unlink(draw_file(2, folder))
  writeLines("half", draw_file(3, folder))
  saveRDS(1, draw_file(4, folder))
  saveRDS(list(values = diag(2), failure = "none"), draw_file(5, folder))
  expect_identical(nrow(read_checkpoint(folder)), 8L)
  expect_identical(untimed(run_benchmark(small_cells(), counted, 4, folder)), untimed(first))
  expect_equal(calls, 17 + 5 + 4)
})

test_that("a checkpoint from other settings is refused, and kept", {
  folder <- withr::local_tempfile()
  cells <- small_cells()
  with_k <- function(k) function(h) find_communities(h, "leiden", k = k)
  first <- seeded_study(cells, with_k(2), 1, folder)
  expect_cause(seeded_study(cells[1:2, ], with_k(2), 1, folder), "scenarios")
  expect_cause(seeded_study(cells, with_k(2), 2, folder), "replicates")
  expect_cause(seeded_study(cells, "irmm", 1, folder), "methods")
  expect_cause(seeded_study(cells, function(h) find_communities(h), 1, folder), "its methods")
  expect_cause(seeded_study(cells, with_k(3), 1, folder), "method_1.* differ")
  expect_cause(seeded_study(cells, with_k(2), 1, folder, seed = 2), "seed")
  expect_identical(seeded_study(cells, with_k(2), 1, folder), first)

  notes <- withr::local_tempfile(lines = "mine")
  expect_cause(run_benchmark(cells, "irmm", 1, notes), "neither")
  expect_cause(run_benchmark(cells, "irmm", 1, dirname(notes)), "neither")
  expect_equal(readLines(notes), "mine")
})

test_that("a method resumes until something that it reads has changed", {
  file <- withr::local_tempfile()
  cut_in <- function(k) rep_len(seq_len(k), 50)
  methods <- list(
    branch = function(h) {
      if (length(h$nodes) > 500) setting <- 3
      cut_in(setting)
    },
    option = function(h) cut_in(base::getOption("hypercomm.test")),
    lookup = function(h) cut_in(get("setting")),
    file = function(h) cut_in(readRDS(file)),
    variable = function(h) cut_in(as.integer(Sys.getenv("HYPERCOMM_TEST"))),
    failing = function(h) if (setting == 2) stop("not yet") else cut_in(2)
  )
  setting <- NULL
  study <- function(method, value, folder) {
    setting <<- value
    saveRDS(value, file)
    withr::local_options(hypercomm.test = value)
    withr::local_envvar(HYPERCOMM_TEST = value)
    suppressMessages(seeded_study(small_cells(), list("cnm", "{mine}" = method), 1, folder))
  }
  for (method in methods) {
    folder <- withr::local_tempfile()
    first <- study(method, 2, folder)
    unlink(draw_file(2, folder))
    expect_cause(study(method, 3, folder), 'of\\s+"\\{mine\\}"\\s+differ', "checkpoint")
    expect_identical(read_checkpoint(folder)$seed, first$seed[-(3:4)])
    expect_identical(untimed(study(method, 2, folder)), untimed(first))
  }
})

test_that("a change that touches one scenario alone is noticed", {
  folder <- withr::local_tempfile()
  cells <- subset(hypergraph_scenarios(), family == "A-hsbm" & n <= 150)
  k <- 2
  method <- function(h) if (length(h$nodes) == 150) rep_len(seq_len(k), 150) else ground_truth(h)
  seeded_study(cells, method, 6, folder)
  k <- 1
  expect_cause(seeded_study(cells, method, 6, folder), "differ", "checkpoint")
})

test_that("arguments are compared by value, and code whatever its layout", {
  study <- function(method, folder) seeded_study(small_cells(), list(mine = method), 1, folder)
  folder <- withr::local_tempfile()
  first <- study(list("leiden", k = 2, resolution = 1), folder)
  expect_identical(study(list("leiden", k = 2L, resolution = 1), folder), first)
  expect_cause(study(list("leiden", k = 2, resolution = 1 + 1e-9), folder), "its methods")
  folder <- withr::local_tempfile()
  written <- function(text) eval(parse(text = text, keep.source = TRUE))
  first <- study(written("function(h) rep(1:2, 25)"), folder)
  again <- compiler::cmpfun(written("function(h) # Halves.\n rep(1:2,25)"))
  expect_identical(study(again, folder), first)
})

test_that("a folder without finished draws gives no rows, and one of another kind an error", {
  folder <- withr::local_tempfile()
  run_benchmark(small_cells(), "cnm", 1, folder)
  unlink(file.path(folder, "draw-*"))
  expect_identical(nrow(read_checkpoint(folder)), 0L)
  expect_cause(read_checkpoint(dirname(folder)), "not a checkpoint", "checkpoint")
  for (foreign in list(1, list(settings = list()), list(settings = list(scenarios = list(1))))) {
    saveRDS(foreign, file.path(folder, "settings.rds"))
    expect_cause(read_checkpoint(folder), "not a checkpoint", "checkpoint")
    expect_cause(run_benchmark(small_cells(), "cnm", 1, folder), "neither", "checkpoint")
  }
})

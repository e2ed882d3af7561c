released <- function(version, ...) test_path("released", version, ...)

test_that("the objects that release 0.1.0 saved open whole", {
  saved <- readRDS(released("0.1.0", "objects.rds"))
  for (object in saved) expect_output(print(object))
  for (fit in saved[c("blockmodel", "leiden", "aon", "modules", "consensus")]) {
    score <- if (is_hypergraph(fit$network)) hypergraph_modularity else bipartite_modularity
    expect_equal(score(fit$network, fit, fit$objective), fit$modularity)
    expect_identical(as.data.frame(fit)$community, unname(fit$membership))
    expect_output(print(summary(fit)))
    expect_s3_class(glance(fit), "data.frame")
    again <- find_communities(fit$network, "leiden", fixed = fit)
    expect_equal(compare_partitions(fit, again)$ari, 1)
  }
  file <- withr::local_tempfile(fileext = ".json")
  write_hypergraph(saved$h, file)
  expect_identical(read_hypergraph(file), saved$h)
  write_bipartite(saved$web, file)
  expect_identical(read_bipartite(file), saved$web)
  expect_output(print(summary(saved$study)), "blockmodel")
})

test_that("the objects and files that release 0.2.0 saved open whole", {
  saved <- readRDS(released("0.2.0", "objects.rds"))
  for (object in saved) expect_output(print(object))
  fits <- Filter(function(object) inherits(object, "hypercomm_fit"), saved)
  expect_length(fits, 6)
  for (fit in fits) {
    expect_identical(as.data.frame(fit)$community, unname(fit$membership))
    expect_output(print(summary(fit)))
    expect_s3_class(glance(fit), "data.frame")
    expect_s3_class(autoplot(fit), "ggplot")
  }
  expect_identical(read_hypergraph(released("0.2.0", "h.json")), saved$h)
  links <- function(web) as_incidence(web)[saved$web$rows, saved$web$columns]
  for (file in c("web.csv", "web.net")) {
    expect_identical(links(read_bipartite(released("0.2.0", file))), links(saved$web))
  }
})

test_that("the checkpoints of earlier releases give their rows", {
  for (version in c("0.1.0", "0.2.0")) {
    study <- readRDS(released(version, "objects.rds"))$study
    rows <- read_checkpoint(released(version, "checkpoint"))
    results <- names(study)[match("replicate", names(study)):length(study)]
    expect_equal(rows[c("n", results)], study[c("n", results)])
    expect_output(print(summary(rows)), "blockmodel")
  }
})

# A copy of a released checkpoint with its first method alone, which is "irmm", and a draw missing.
stopped_irmm_study <- function(version, folder) {
  for (file in c("settings.rds", sprintf("draw-%d.rds", 1:3))) {
    saved <- readRDS(released(version, "checkpoint", file))
    if (file == "settings.rds") {
      saved$settings$methods <- saved$settings$methods[1]
    } else {
      saved <- lapply(saved, function(x) if (is.matrix(x)) x[, 1, drop = FALSE] else x[1])
    }
    saveRDS(saved, file.path(folder, file))
  }
}

test_that("the checkpoints of earlier releases resume where their results still hold", {
  skip_on_cran()
  cells <- subset(hypergraph_scenarios(), family == "A-hsbm" & n <= 100)
  for (version in c("0.1.0", "0.2.0")) {
    folder <- withr::local_tempdir()
    stopped_irmm_study(version, folder)
    resume <- function(method) run_benchmark(cells, list(irmm = method), 2, folder)
    stats::runif(1)
    expect_cause(suppressMessages(resume("cnm")), "irmm.* differ", "checkpoint")
    expect_message(rows <- resume("irmm"), version)
    study <- readRDS(released(version, "objects.rds"))$study
    expect_equal(rows$q_hat, study$q_hat[study$method == "irmm"])
  }
})

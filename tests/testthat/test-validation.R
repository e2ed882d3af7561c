test_that("held-out hyperedges choose the method and k", {
  set.seed(1)
  h <- planted_overlap(300, 4, c(0.6, 0.4, 0), m = 2400)$h
  scores <- validate_communities(h, c("blockmodel", "mixed"), k = c(2, 4), folds = 3)
  expect_identical(scores$method, rep(c("blockmodel", "mixed"), each = 6))
  expect_identical(scores$k, rep(c(2L, 4L), 2, each = 3))
  expect_identical(scores$fold, rep(1:3, 4))
  means <- summary(scores)
  expect_identical(list(means$method[[1]], means$k[[1]]), list("mixed", 4))
  best <- scores$gain[10:12]
  expect_equal(c(means$gain[[1]], means$gain_se[[1]]), c(mean(best), sd(best) / sqrt(3)))
  expect_identical(means$method[5:6], c("popularity", "co-occurrence"))
  expect_gt(means$hits[[1]], means$hits[[5]])

  layers <- ggplot2::ggplot_build(autoplot(scores))$data
  expect_setequal(layers[[1]]$yintercept, c(0, means$hits[5:6]))
  expect_equal(max(layers[[3]]$ymax), means$gain[[1]] + means$gain_se[[1]])
})

test_that("the gain is that of the true model where communities are plain", {
  set.seed(2)
  h <- sample_dchsbm(300, 4000, 3, 3, 0.9)
  inside <- 0.9 + 0.1 / 9
  truth <- (inside * log(0.9 * 9 + 0.1) + (1 - inside) * log(0.1)) / 3
  scores <- validate_communities(h, c("blockmodel", "leiden"), folds = 3)
  expect_equal(scores$gain, rep(truth, 6), tolerance = 0.08)
  expect_identical(scores$k, rep(3L, 6))
  expect_true(all(scores$chosen))
  expect_s3_class(ggplot2::ggplot_build(autoplot(scores))$plot, "ggplot")
})

test_that("repeats stay in one fold, so repeated noise gains nothing", {
  set.seed(3)
  edges <- replicate(600, sample(200, 3), simplify = FALSE)
  scores <- validate_communities(as_hypergraph(rep(edges, 5)), k = 4, folds = 3)
  expect_lt(mean(scores$gain), 0.005)
  expect_lt(mean(scores$hits_cooccurrence), 0.12)
})

test_that("the baselines offer the busiest nodes, and those that met the rest", {
  train <- list(c("a", "b"), c("a", "b", "c"), c("hub", "c"), c("hub", "d"), c("hub", "e"))
  x <- as_hypergraph(c(train, list(c("b", "a"))))
  set.seed(4)
  quiz <- hide_members(x, rep(c(FALSE, TRUE), c(5, 1)), top = 1)
  expect_identical(quiz$baselines, list(hits_popularity = 0, hits_cooccurrence = 1))
})

test_that("the plan changes nothing", {
  skip_on_cran()
  set.seed(5)
  h <- sample_dchsbm(100, 600, 2, 2:3, 0.8)
  run <- function() withr::with_seed(1, validate_communities(h, "mixed", k = 2:3, folds = 2))
  alone <- run()
  previous <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(previous))
  expect_identical(run(), alone)
})

test_that("bad arguments are refused", {
  h <- as_hypergraph(list(1:2, 2:3, 3:4))
  refused <- function(code, text) expect_error(code, text, class = "hypercomm_error")
  refused(validate_communities(h), "folds")
  refused(validate_communities(h, folds = 1), "folds")
  refused(validate_communities(h, "best", folds = 2), "methods")
  refused(validate_communities(h, k = 2.5, folds = 2), "`k`")
  refused(validate_communities(h, folds = 2, colour = 1), "colour")
  refused(validate_communities(as_hypergraph(list(1:2, 1:2))), "too few")
})

test_that("held-out cells choose the groups of a web", {
  set.seed(6)
  chances <- rbind(c(0.8, 0.1, 0.5), c(0.1, 0.8, 0.5))[rep(1:2, 30), rep(1:3, 20)]
  web <- as_bipartite_network(matrix(rbinom(3600, 1, chances), 60))
  scores <- validate_communities(web, k = list(1, c(2, 3)), folds = 3)
  expect_identical(scores$k_columns, rep(c(1L, 3L), each = 3))
  expect_equal(scores$gain[1:3], numeric(3), tolerance = 0.002)
  entropy <- function(p) -mean(p * log(p) + (1 - p) * log(1 - p))
  expect_equal(mean(scores$gain[4:6]), entropy(mean(chances)) - entropy(chances), tolerance = 0.2)
  expect_identical(summary(scores)$method, c("blockmodel", "blockmodel", "popularity"))
  expect_s3_class(ggplot2::ggplot_build(autoplot(scores))$plot, "ggplot")
  expect_identical(validate_communities(web, folds = 3)$k, rep(2L, 3))
  expect_error(validate_communities(web, "leiden"), "blockmodel", class = "hypercomm_error")
  expect_error(validate_communities(web, colour = 1), "colour", class = "hypercomm_error")
})

test_that("held-out answers choose the classes of a table, and noise gains nothing", {
  set.seed(7)
  answers <- function(chances) {
    as_hypergraph(as.data.frame(matrix(runif(4000) < chances, 500)), categorical = TRUE)
  }
  scores <- validate_communities(answers(c(0.15, 0.85)), k = 1:2, folds = 4)
  expect_identical(summary(scores)$k, c(2, 1, NA))
  expect_gt(mean(scores$gain[scores$k == 2]), 0.2)
  expect_lt(mean(validate_communities(answers(0.5), k = 3, folds = 4)$gain), 0.005)
})

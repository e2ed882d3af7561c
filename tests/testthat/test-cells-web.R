test_that("rows and columns get their own numbers of groups, from links, counts and rates", {
  set.seed(1)
  draws <- list(
    function(means) stats::rbinom(length(means), 1L, 1 - exp(-means / 2)),
    function(means) stats::rpois(length(means), means),
    function(means) stats::rgamma(length(means), 2, 1 / means),
    function(means) stats::rnbinom(length(means), 0.5, mu = 3 * means)
  )
  for (draw in draws) {
    table <- crossed_web(draw)
    fit <- blocks_of(table)
    expect_identical(fit$groups, c(rows = 3L, columns = 5L))
    for (side in names(crossed_groups)) expect_gt(ari_of(crossed_groups[[side]], fit[[side]]), 0.85)
    expect_equal(fit$modularity, bipartite_modularity(fit$network, fit))
    expect_equal(fit$confidence, fit$posterior[cbind(1:380, fit$membership)])
    expect_equal(fit$parameters$weights, t(rowsum(t(rowsum(table, fit$rows)), fit$columns)),
                 ignore_attr = TRUE)
  }
  expect_match(printed(fit), "3 groups of 180 rows and 5 groups of 200 columns.*not modules")
  described <- summary(fit, truth = crossed_groups)
  expect_identical(described$affinity, fit$parameters$affinity)
  expect_identical(described$communities$side, rep(c("row", "column"), c(3, 5)))
  expect_identical(described$communities$size, c(tabulate(fit$rows), tabulate(fit$columns)))
  expect_null(described$splits)
  expect_match(printed(described), "5 of the columns: .* Known labels")
  expect_identical(nrow(ggplot2::layer_data(autoplot(fit), 2L)), 15L)
  expect_identical(colnames(fit$hierarchy), c("5", "4", "3", "2"))
  expect_length(autoplot(fit, type = "hierarchy"), 2L)
})

test_that("the groups of a modular web are its modules, which merge as wholes", {
  set.seed(2)
  web <- sample_planted_bipartite(150, 150, 3, poisson_law(12), poisson_law(12), mixing = 0.15)
  fit <- find_communities(web, "blockmodel")
  expect_gt(truth_ari(web, fit), 0.95)
  expect_no_match(printed(fit), "not modules")
  expect_identical(nrow(tidy(fit)), 3L)
  expect_identical(nrow(unique(fit$hierarchy)), 3L)
  expect_identical(colnames(fit$hierarchy), c("3", "2"))
  expect_gt(truth_ari(web, consensus_communities(web, 2, method = "blockmodel", k = c(3, 3))), 0.95)
  expect_equal(ari_of(blocks_of(two_modules(40, 60))$rows, rep(1:2, 20)), 1)
})

test_that("only the ranks of the weights matter, and neither threads nor which side is the rows", {
  set.seed(3)
  table <- crossed_web(function(means) stats::rpois(length(means), means))
  fit_of <- function(table, ...) withr::with_seed(3, blocks_of(table, restarts = 2, ...))
  fit <- fit_of(table)
  expect_identical(fit_of(table^3 * 1e-7, threads = 2)$posterior, fit$posterior)
  turned <- fit_of(t(table))
  expect_equal(c(ari_of(turned$rows, fit$columns), ari_of(turned$columns, fit$rows)), c(1, 1))
  expect_identical(turned$evidence, fit$evidence)
  expect_identical(blocks_of(table)$posterior, blocks_of(table)$posterior)
  large <- sample_planted_bipartite(5000, 3000, 4, poisson_law(6), poisson_law(10), 0.1)
  on_threads <- function(threads) {
    withr::with_seed(3, find_communities(large, "blockmodel", threads = threads))$posterior
  }
  expect_identical(on_threads(2), on_threads(1))
})

test_that("weights that say nothing do little harm", {
  set.seed(13)
  web <- sample_planted_bipartite(1500, 1500, 3, poisson_law(10), poisson_law(10), 0.2)
  web$weights[] <- 1
  plain <- find_communities(web, "blockmodel")
  web$weights <- 1 + stats::rnbinom(length(web$weights), 0.5, mu = 2)
  fit <- find_communities(web, "blockmodel")
  expect_gt(compare_partitions(plain, fit)$ari, 0.98)
  expect_equal(evidence_of(fit), evidence_of(plain), tolerance = 0.1)
})

test_that("degrees, clumping and nestedness are no evidence of groups", {
  set.seed(4)
  for (draw in 1:3) {
    means <- outer(stats::rlnorm(40), stats::rlnorm(70))
    cells <- list(
      stats::rbinom(2800, 1L, means / (3 + means)), stats::rpois(2800, means),
      stats::rnbinom(2800, 0.3, mu = 2 * means), means * stats::rlnorm(2800),
      stats::rpois(2800, outer(rep(c(0.2, 2), 20), rep(c(0.2, 2), 35))),
      abs((outer(1:40 / 40, 1:70 / 70, "+") > 1.2) - (stats::runif(2800) < 0.02))
    )
    for (one in cells) {
      fit <- blocks_of(matrix(one, 40))
      expect_identical(list(fit$supported, fit$algorithm), list(FALSE, "leiden"))
    }
  }
  expect_match(printed(fit), "too few")
  expect_equal(ari_of(blocks_of(t(matrix(one, 40)))$columns, fit$rows), 1)
  expect_equal(fit$modularity, bipartite_modularity(fit$network, fit))
  for (k in list(c(4, 1), 12)) expect_false(blocks_of(matrix(cells[[1]], 40), k = k)$supported)
  expect_identical(nrow(predict(fit)), sum(one == 0))
  expect_identical(dim(dense(simulate(fit)[[1]])), c(40L, 70L))
  expect_identical(attr(logLik(fit, REML = FALSE), "df"), 5)
  expect_identical(nrow(coef(fit, complete = TRUE)), 0L)
})

test_that("the likelihood and the rows' groups are those of a sum over every cell", {
  set.seed(5)
  cells <- two_modules(24, 30) * (1 + stats::rpois(720, 1))
  hidden <- matrix(stats::runif(720) < 0.1, 24)
  fit <- blocks_of(cells * !hidden, unobserved = hidden, k = 2)
  model <- fit$model
  levels <- model$low + model$step * (seq_len(nrow(model$chances)) - 1)
  laws <- apply(log(model$chances), 2, function(law) stats::splinefun(levels, law))
  effects <- matrix(0, 2, 2)
  effects[as.matrix(coef(fit)[1:2])] <- coef(fit)$effect
  columns <- as.data.frame(model$columns[c("group", "chance", "effect")])
  columns$node <- pin_edges(model$columns)
  # A row's cells, over the beliefs of the columns.
  row_term <- function(row, group, effect) {
    seen <- columns[!hidden[row, columns$node], ]
    grades <- findInterval(cells[row, seen$node], model$cuts) + 1
    at <- effect + seen$effect + effects[group, seen$group]
    sum(seen$chance * mapply(function(grade, level) laws[[grade]](level), grades, at))
  }
  prior <- function(side, group, effect) {
    stats::dnorm(effect, side$means[group], sqrt(side$variance), log = TRUE)
  }
  grid <- seq(-3, 3, 0.1)
  shares <- tapply(model$rows$chance, model$rows$group, sum) / 24
  joint <- outer(1:24, 1:2, Vectorize(function(row, group) {
    terms <- vapply(grid, row_term, 0, row = row, group = group) + prior(model$rows, group, grid)
    log(0.1 * shares[[group]]) + log_sum(terms)
  }))
  expect_lt(max(abs(proportions(exp(joint), 1) - as.matrix(fit$posterior[1:24, ]))), 0.03)
  # The columns' own terms, by the normal approximation to each effect.
  bend <- function(at) {
    chances <- exp(vapply(laws, function(law) law(at), at))
    rowSums(chances * vapply(laws, function(law) law(at, 1), at)^2)
  }
  information <- vapply(seq_len(nrow(columns)), function(at) {
    seen <- !hidden[pin_edges(model$rows), columns$node[at]]
    level <- columns$effect[at] + model$rows$effect + effects[model$rows$group, columns$group[at]]
    sum((model$rows$chance * bend(level))[seen])
  }, 0)
  share <- tapply(columns$chance, columns$group, sum)[columns$group] / 30
  own <- prior(model$columns, columns$group, columns$effect) + log(share / columns$chance) +
    log(2 * pi / (information + 1 / model$columns$variance)) / 2
  expect_lt(abs(logLik(fit) - sum(apply(joint, 1, log_sum)) - sum(columns$chance * own)), 0.5)
  expect_identical(nobs(fit), 720 - sum(hidden))
})

test_that("unobserved cells are left out, and predicted", {
  set.seed(6)
  cells <- two_modules(60, 80)
  hidden <- matrix(stats::runif(4800) < 0.2, 60)
  fit <- withr::with_seed(1, blocks_of(cells * !hidden, unobserved = hidden))
  links <- predict(fit, type = "links")
  expect_identical(nrow(links), sum(hidden | cells == 0))
  expect_false(is.unsorted(-links$expected))
  own <- (as.integer(links$row) + as.integer(links$column)) %% 2 == 0
  expect_lt(max(abs(tapply(links$expected, own, mean) - c(0.4, 0.9))), 0.05)
  expect_identical(predict(fit, top = 5), links[1:5, ])
  listed <- data.frame(column = col(hidden)[hidden], row = row(hidden)[hidden])
  again <- withr::with_seed(1, blocks_of(cells * !hidden, unobserved = listed))
  expect_identical(again$model, fit$model)
  expect_identical(sum(dense(simulate(fit)[[1]])[hidden]), 0)

  # Two surveys that each looked at half of the web are no modules.
  apart <- outer(1:60 <= 30, 1:80 <= 40, "!=")
  even <- two_modules(60, 80, 0.4, 0.4) * !apart
  expect_true(blocks_of(even)$supported)
  expect_false(blocks_of(even, unobserved = apart)$supported)

  expect_cause(blocks_of(cells, unobserved = hidden), "holds a link")
  expect_cause(blocks_of(cells, unobserved = t(hidden)), "60 rows and 80 columns")
  expect_cause(blocks_of(cells, unobserved = cbind("{x}", "1")), "unknown row")
  expect_cause(blocks_of(cells, unobserved = 3), "logical matrix")
  expect_cause(predict(fit, top = 0), "top")
})

test_that("the likeliest links of a large web are found without listing its cells", {
  set.seed(7)
  degrees <- power_law(2.5, 6, 200)
  web <- sample_planted_bipartite(1100, 1000, 4, degrees, degrees, 0.1)
  fit <- find_communities(web, "blockmodel")
  expect_equal(predict(fit, top = 50)$expected, predict(fit)$expected[1:50])
})

test_that("simulated webs have the expected cells", {
  set.seed(8)
  for (cells in list(two_modules(), modular_web(TRUE), diag(6) %x% matrix(2, 4, 4))) {
    fit <- blocks_of(cells)
    model <- fit$model
    expected <- cell_means(fit$network, model, seq_along(cells), model$chances %*% model$values)
    drawn <- vapply(simulate(fit, 200), function(web) c(dense(web)), expected)
    expect_equal(sum(expected), sum(cells), tolerance = 0.05)
    expect_equal(mean(drawn), mean(expected), tolerance = 0.02)
    expect_gt(stats::cor(rowMeans(drawn), expected), 0.95)
  }
  expect_identical(simulate(fit, seed = 1), simulate(fit, seed = 1))
  expect_identical(nrow(autoplot(blocks_of(two_modules()), type = "check")$data), 80L)
})

test_that("traits place the nodes that links do not", {
  set.seed(9)
  cells <- two_modules(60, 60, 0.6, 0.1)
  hidden <- row(cells) <= 10
  traits <- data.frame(size = stats::rnorm(60, c(0, 6)), colour = sample(letters[1:3], 60, TRUE))
  fit <- blocks_of(cells * !hidden, unobserved = hidden, attributes = list(rows = traits))
  expect_gt(ari_of(fit$rows, rep(1:2, 30)), 0.8)
  strengths <- summary(fit)$attributes
  expect_identical(strengths$attribute, c("size", "colour"))
  expect_match(printed(summary(fit)), "row +size")
  turned <- blocks_of(t(cells * !hidden), unobserved = t(hidden),
                      attributes = list(columns = traits))
  expect_equal(ari_of(turned$columns, fit$rows), 1)
  expect_cause(blocks_of(cells, attributes = traits), "which side")
})

test_that("many small blocks take little room", {
  set.seed(10)
  fit <- blocks_of(Matrix::kronecker(Matrix::Diagonal(500), Matrix::Matrix(1, 4, 4)))
  expect_identical(unname(fit$groups), c(500L, 500L))
  expect_lt(utils::object.size(fit), 2e6)
  expect_match(printed(summary(fit, truth = NULL)), "500 groups")
  expect_s3_class(autoplot(fit), "ggplot")
})

test_that("any small web gets a valid fit under any k", {
  set.seed(11)
  for (k in list(1:3, c(rows = 2), c(2, NA), 0, 1.5, "2", c(31, 2))) {
    expect_cause(blocks_of(two_modules(), k = k), "`k`")
  }
  degenerate <- list(matrix(4), diag(5), matrix(1, 1, 6), matrix(1, 6, 1), matrix(1, 5, 5))
  tables <- c(degenerate, lapply(1:40, function(draw) {
    shape <- sample(8, 2L, TRUE)
    cells <- (stats::runif(prod(shape)) < 0.4) * 10^(draw %% 2 * stats::runif(prod(shape), -9, 9))
    matrix(replace(cells, 1L, 1), shape[[1L]])
  }))
  for (table in tables) {
    k <- c(sample(nrow(table), 1L), sample(ncol(table), 1L))
    fit <- blocks_of(table, k = k)
    expect_identical(lengths(list(unique(fit$rows), unique(fit$columns))), k)
    expect_true(all(is.finite(c(fit$evidence$evidence, logLik(fit), predict(fit)$expected))))
    expect_output(print(summary(fit)))
    expect_s3_class(simulate(fit)[[1]], "hypercomm_bipartite")
    expect_true(all(is.finite(blocks_of(table)$evidence$evidence)))
  }
})

test_that("held-out cells tell groups from none", {
  set.seed(12)
  gain <- function(cells, ...) {
    scores <- held_out_web(as_bipartite_network(cells), sample(length(cells), 300), ...)
    scores[["with"]] - scores[["without"]]
  }
  # The two densities differ from their mean by 0.15 nats a cell.
  expect_equal(gain(two_modules(60, 80)) / 300, 0.15, tolerance = 0.6)
  expect_identical(gain(two_modules(30, 40, 0.5, 0.5)), 0)
})

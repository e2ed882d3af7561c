test_that("beliefs agree with plain belief propagation where messages list every community", {
  h <- main_component(seeded_dchsbm(1, n = 120, m = 480, p = 0.53, repeats = FALSE))
  expect_plain_beliefs(find_communities(h, k = 3), 0.005)
  for (k in c(8, 12)) {
    h <- main_component(seeded_dchsbm(2, n = 40 * k, m = 145 * k, k = k, repeats = FALSE))
    expect_plain_beliefs(find_communities(h, k = k), 0.01)
  }
})

test_that("beliefs agree with plain belief propagation where messages are truncated", {
  skip_on_cran()
  set.seed(2)
  # Of 66 communities, the first twelve also meet in twos.
  planted <- planted_groups(rep(1:66, each = 14), 4200, 2, function(size) {
    kind <- stats::runif(1L)
    if (kind < 0.2) {
      sample(66, size)
    } else if (kind < 0.23) {
      2 * sample(6, 1L) - 0:1
    } else {
      rep(sample(66, 1L), size)
    }
  })
  distinct <- as_hypergraph(unique(lapply(edge_members(planted), sort)))
  fit <- find_communities(main_component(subset(distinct, min_size = 2)), k = 66)
  expect_gt(nrow(fit$parameters$types), 0)
  expect_plain_beliefs(fit, 0.02, sweeps = 5L)
})

test_that("beliefs agree with plain belief propagation under shared types", {
  skip_on_cran()
  set.seed(3)
  truth <- rep(1:8, each = 50)
  ring <- planted_groups(truth, 1800, 3, function(size) {
    neighbours <- (sample(8, 1L) + sample(2, size, TRUE)) %% 8 + 1
    if (stats::runif(1L) < 0.1) sample(8, size) else neighbours
  })
  avoiding <- planted_groups(rep(1:3, each = 100), 750, 2:3, function(size) {
    sample(3, size, replace = stats::runif(1L) < 0.15)
  })
  for (planted in list(list(ring, 8), list(avoiding, 3))) {
    distinct <- as_hypergraph(unique(lapply(edge_members(planted[[1L]]), sort)))
    fit <- find_communities(main_component(subset(distinct, min_size = 2)), k = planted[[2L]])
    expect_gt(nrow(fit$parameters$types), 0)
    expect_plain_beliefs(fit, 0.02)
  }
})

test_that("the likelihood and the evidence agree with sums over all labellings", {
  set.seed(4)
  pairs <- utils::combn(14L, 2L)
  across <- (pairs[1L, ] <= 7L) != (pairs[2L, ] <= 7L)
  evidence <- vapply(c(1, 2, 4, 7), function(bridges) {
    linked <- c(sample(which(!across), 39L), sample(which(across), bridges))
    h <- as_hypergraph(lapply(linked, function(pair) pairs[, pair]))
    fit <- find_communities(h, k = 2)
    expect_lt(abs(fit$parameters$log_likelihood - exact_log_likelihood(fit)), 1)
    c(fit$evidence$evidence[fit$evidence$k == 2L], exact_evidence(h))
  }, numeric(2))
  # The sum has flat priors, and counts both ways to name the two communities.
  expect_lt(max(abs(evidence[1L, ] - evidence[2L, ])), 3)
  expect_gt(diff(range(evidence[2L, ])), 6)
})

test_that("it estimates the parameters that made the data, in the order of the labels", {
  h <- seeded_dchsbm(3, n = 2000, p = c(0.5, 0.7))
  classes <- find_communities(h)$parameters$classes
  common <- classes[classes$hyperedges > 1000, ]
  expect_equal(common$background, c(0.5, 0.3), tolerance = 0.1)
  expect_lt(max(common$stray), 0.06)

  uneven <- sample_scenario(subset(hypergraph_scenarios(), family == "C-hsbm" & n == 500), 1)
  fit <- find_communities(uneven)
  volume <- tabulate(fit$membership[uneven$pins])
  expect_equal(fit$parameters$communities$share, volume / sum(volume), tolerance = 0.05)
})

test_that("confidence is calibrated", {
  nodes <- do.call(rbind, lapply(1:4, function(seed) {
    h <- seeded_dchsbm(seed, n = 2000, p = 0.42)
    fit <- find_communities(h)
    truth <- as.integer(ground_truth(h))
    meant <- max.col(table(fit$membership, truth), "first")
    data.frame(confidence = fit$confidence, right = meant[fit$membership] == truth)
  }))
  for (middle in c(0.6, 0.8)) {
    near <- nodes[abs(nodes$confidence - middle) < 0.1, ]
    expect_gt(nrow(near), 200)
    expect_lt(abs(mean(near$right) - mean(near$confidence)), 0.06)
  }
})

test_that("noise is not supported, whatever its degrees and weights", {
  set.seed(7)
  skewed <- sample_habcd(300, power_law(2.2, 3, 40), rep(100, 3), 0.2, c(0, 0.5, 0.3, 0.2))
  plain <- seeded_dchsbm(7, n = 200)
  weighted <- as_hypergraph(edge_members(plain), weights = stats::rlnorm(1150, sdlog = 2))
  for (h in list(skewed, plain, weighted)) {
    expect_true(find_communities(h)$supported)
    expect_lte(sum(replicate(15, find_communities(sample_null(h))$supported)), 1)
  }
})

test_that("stray pairs lend noise no support", {
  set.seed(8)
  noise <- replicate(3000, sample(600, 3), simplify = FALSE)
  expect_false(find_communities(as_hypergraph(c(noise, unname(split(601:620, 1:10)))))$supported)
})

test_that("a k near the number of nodes does not make noise look supported", {
  set.seed(16)
  h <- as_hypergraph(random_edges(14, 25, 2:3))
  fits <- lapply(seq_along(h$nodes), function(k) find_communities(h, k = k))
  expect_equal(vapply(fits, `[[`, 0L, "k"), seq_along(h$nodes))
  expect_false(any(vapply(fits, `[[`, NA, "supported")))
})

test_that("rescaling weights, or writing them as repeats, changes nothing", {
  edges <- edge_members(seeded_dchsbm(9))
  weights <- sample(4, length(edges), replace = TRUE)
  fit_of <- function(edges, weights) {
    set.seed(9)
    fit <- find_communities(as_hypergraph(edges, weights = weights))
    fit[c("membership", "confidence", "evidence")]
  }
  expected <- fit_of(edges, weights)
  for (unit in c(1e-200, 0.1, 3e7)) expect_equal(fit_of(edges, weights * unit), expected)
  expect_equal(fit_of(rep(edges, weights), NULL), expected)
})

test_that("threads change nothing", {
  h <- seeded_dchsbm(15, n = 4000, k = 12, sizes = 2:4)
  for (restarts in 1:2) {
    fits <- lapply(1:2, function(threads) {
      set.seed(15)
      fit <- find_communities(h, restarts = restarts, threads = threads)
      fit[c("membership", "confidence", "evidence", "parameters")]
    })
    expect_identical(fits[[1L]], fits[[2L]])
  }
})

# Random hypergraphs whose nodes differ in activity alone.
active_edges <- function(activity, count, sizes = 2) {
  lapply(sizes[sample(length(sizes), count, TRUE)], function(size) {
    sample(length(activity), size, prob = activity)
  })
}

supported_share <- function(make, times = 3) mean(replicate(times, make()$supported))

test_that("hubs and repeats by chance are no evidence, listed or counted", {
  set.seed(1)
  contacts <- function() as_hypergraph(active_edges(stats::rlnorm(400, 0, 0.8), 8000))
  kinds <- list(
    listed = contacts,
    counted = function() merge_repeats(contacts())$network,
    once = function() as_hypergraph(unique(lapply(active_edges(1 / 1:400, 8000), sort))),
    hubs = function() as_hypergraph(active_edges(1 / 1:300, 2000, 2:4)),
    wide = function() as_hypergraph(active_edges(stats::rlnorm(120), 800, c(2, 3, 5, 20, 60)))
  )
  for (kind in names(kinds)) {
    expect_lt(supported_share(function() find_communities(kinds[[kind]]())), 0.5, label = kind)
  }
})

test_that("weights that follow the nodes are no evidence, and their law is kept", {
  set.seed(2)
  for (law in list(sum, prod, max)) {
    share <- supported_share(function() {
      values <- stats::rlnorm(200, 0, 0.7)
      edges <- active_edges(rep(1, 200), 2000, 2:3)
      find_communities(as_hypergraph(edges, vapply(edges, function(e) law(values[e]), 0)))
    })
    expect_lt(share, 0.5)
  }
  edges <- edge_members(seeded_dchsbm(2, p = 0.7))
  values <- stats::rlnorm(300, 0, 0.7)
  fit <- find_communities(as_hypergraph(edges, vapply(edges, function(e) sum(values[e]), 0), 1:300))
  strengths <- fit$parameters$models[[1L]]$strengths
  expect_identical(c(fit$k, strengths$power), c(3, 1))
  expect_gt(stats::cor(strengths$log_value, log(values[strengths$node])), 0.95)
})

test_that("repeats by chance do not cut communities into bands of degree", {
  set.seed(3)
  truth <- rep(1:2, 300)
  activity <- stats::rlnorm(600, 0, 0.8)
  edges <- lapply(sample(2, 8000, TRUE), function(group) {
    sample(600, 2, prob = activity * ifelse(truth == group, 1, 0.1))
  })
  fit <- find_communities(as_hypergraph(edges, nodes = 1:600))
  expect_identical(fit$k, 2L)
  expect_gt(leading_ari(truth, fit), 0.85)
})

test_that("the lengths of documents are no communities", {
  h <- seeded_dchsbm(4, m = 1200, p = 0.65)
  means <- outer(stats::rlnorm(300), 10 / 1:200)
  counts <- matrix(stats::rpois(length(means), means), 300)
  alone <- truth_ari(h, find_communities(h))
  for (words in list(counts, counts > 0)) {
    expect_gt(truth_ari(h, find_communities(h, attributes = words)), alone - 0.08)
  }
})

test_that("the dispersion is one without habits, and with them stays below their design effect", {
  set.seed(5)
  truth <- rep(1:8, each = 100)
  # Each node starts 40 pairs, by Dirichlet shares of its own around those of its community.
  fit_with <- function(concentration) {
    pairs <- do.call(rbind, lapply(1:800, function(node) {
      shares <- stats::rgamma(8, concentration * ifelse(1:8 == truth[[node]], 0.51, 0.07))
      cbind(node, 100 * sample(0:7, 40, TRUE, shares) + sample(100, 40, TRUE))
    }))
    find_communities(as_hypergraph(split(pairs, row(pairs))[pairs[, 1L] != pairs[, 2L]]))
  }
  dispersion <- function(fit) fit$parameters$models[[1L]]$dispersion
  expect_lt(dispersion(fit_with(1e6)), 1.1)
  # Two of a node's 75 distinct pairs are both its own one time in four.
  habits <- fit_with(5)
  expect_gt(dispersion(habits), 1.3)
  expect_lt(dispersion(habits), 1 + 74 / 4 / (5 + 1))
  expect_identical(habits$k, 8L)
})

test_that("a start is followed, mended, and carried to new nodes", {
  h <- seeded_dchsbm(6, n = 400, k = 4, p = 0.7)
  truth <- ground_truth(h)
  starts <- list(truth, (truth + 1L) %/% 2L, 2L * truth + 1:400 %% 2L, replace(truth, 1:100, NA))
  for (start in starts) {
    fit <- find_communities(h, "blockmodel", start = start)
    expect_identical(c(fit$algorithm, fit$k), c("blockmodel", "4"))
    expect_gt(truth_ari(h, fit), 0.95)
  }
  # Four equal communities can be paired in three ways, and the start decides which.
  for (pairing in list(c(1, 1, 2, 2), c(1, 2, 1, 2), c(1, 2, 2, 1))) {
    fit <- find_communities(h, "blockmodel", k = 2, start = pairing[truth])
    expect_gt(leading_ari(pairing[truth], fit), 0.9)
  }
  earlier <- find_communities(as_hypergraph(Filter(function(e) max(e) <= 350, edge_members(h))))
  expect_message(fit <- find_communities(h, "blockmodel", start = earlier), "50 new nodes")
  expect_gt(truth_ari(h, fit), 0.95)
})

test_that("support is judged for each component", {
  set.seed(7)
  noise <- active_edges(rep(1, 200), 900, 3)
  h <- as_hypergraph(c(noise, utils::combn(201:208, 2, simplify = FALSE)))
  free <- find_communities(h)
  expect_true(free$supported)
  expect_identical(free$parameters$components$supported, c(FALSE, FALSE))
  expect_match(printed(free), "2 \\(of size 200, 8\\) have no division")
  forced <- find_communities(h, k = 4)
  expect_false(forced$supported)
  expect_match(printed(forced), "a division that the data do not support")
  expect_equal(max(forced$evidence$evidence), max(free$evidence$evidence))
})

test_that("fixed labels on a fragment leave k to the other components", {
  edges <- edge_members(seeded_dchsbm(8, n = 100))
  h <- as_hypergraph(c(edges, lapply(edges, `+`, 100L), list(201:202)))
  fit <- find_communities(h, k = 2, fixed = c("201" = "a", "202" = "b"))
  expect_gt(min(tabulate(fit$membership)), 40)
})

test_that("the fitted hyperedges are rated as new ones from the same source are", {
  both <- seeded_dchsbm(9, n = 1000, m = 7000, p = 0.6)
  edges <- edge_members(both)[sample(7000)]
  fit <- find_communities(as_hypergraph(edges[1:3500], nodes = 1:1000))
  # Against the model without communities, so that the members' degrees drop out.
  plain <- find_communities(fit$network, k = 1)
  gain <- function(newdata) mean(predict(fit, newdata)$log_rate - predict(plain, newdata)$log_rate)
  unseen <- gain(edges[-(1:3500)])
  expect_lt(abs(gain(NULL) - unseen), 0.05)
  expect_gt(gain(edges[3500:1]), gain(NULL) + 0.03)
})

test_that("a simulated multiset keeps its sizes, and new dates must be dates", {
  h <- seeded_dchsbm(10, p = 0.7)
  twice <- as_hypergraph(lapply(edge_members(h), rep, 2), multiset = TRUE)
  expect_identical(simulate(find_communities(twice))[[1L]]$offsets, twice$offsets)
  day <- as.Date("2020-01-01") + 100 * unname(ground_truth(h))
  fit <- find_communities(h, attributes = data.frame(day))
  new <- data.frame(node = "new", day = as.POSIXct(day[[1L]]))
  expect_error(predict(fit, type = "nodes", attributes = new), "must hold dates")
})

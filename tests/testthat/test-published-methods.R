test_that("the Louvain-based methods recover clear communities", {
  set.seed(1)
  h <- sample_dchsbm(150, 2400, 3, 2:3, 0.6)
  fits <- c(
    lapply(c("irmm", "lsr", "aon_hmll", "hmll"), find_communities, x = h),
    lapply(c("star", "singletons"), function(init) find_communities(h, "aon_hmll", init = init)),
    list(find_communities(h, "hmll", rounds = 3, restarts = 2))
  )
  for (fit in fits) {
    expect_gt(compare_partitions(ground_truth(h), fit)$ari, 0.95)
    expect_equal(fit$modularity, hypergraph_modularity(h, fit, fit$objective))
  }
})

test_that("irmm reports wclique under the user's weights", {
  set.seed(2)
  h <- random_weighted_hypergraph(40, 80, 2:5)
  fit <- find_communities(h, "irmm")
  expect_equal(fit$modularity, slow_hypergraph_modularity(h, fit$membership, "wclique"))
})

test_that("lsr ends where no move to a neighbour's community gains", {
  set.seed(3)
  h <- random_weighted_hypergraph(30, 50, 2:4)
  start <- random_labels(30, 5)
  adjacent <- as.matrix(clique_reduction(h)) > 0
  for (objective in c("linear", "strict")) {
    fit <- find_communities(h, "lsr", objective, start = start)
    labels <- unname(fit$membership)
    moved <- unlist(lapply(1:30, function(node) {
      lapply(unique(labels[adjacent[node, ]]), function(to) {
        hypergraph_modularity(h, replace(labels, node, to), objective)
      })
    }))
    expect_gt(fit$modularity, hypergraph_modularity(h, start, objective))
    expect_lte(max(moved), fit$modularity + 1e-10)
  }
})

test_that("exhaustive cnm follows a greedy search written in R", {
  set.seed(4)
  for (sizes in list(2:4, 2:4, 2:3, c(2, 3, 3, 6, 18))) {
    h <- random_weighted_hypergraph(25, 35, sizes, multiset = max(sizes) > 4)
    labels <- 1:25
    repeat {
      merges <- lapply(as.list(h), function(edge) {
        touched <- labels[match(edge, h$nodes)]
        replace(labels, labels %in% touched, touched[1])
      })
      scores <- vapply(merges, hypergraph_modularity, 0, x = h, objective = "strict")
      if (max(scores) <= hypergraph_modularity(h, labels, "strict") + 1e-12) break
      labels <- merges[[which.max(scores)]]
    }
    expect_equal(compare_partitions(labels, find_communities(h, "cnm", exhaustive = TRUE))$ari, 1)
  }
})

test_that("stochastic cnm leaves singletons, and merges only for a gain", {
  set.seed(5)
  h <- sample_dchsbm(300, 1700, 3, 2:3, 0.55)
  fit <- find_communities(h, "cnm")
  expect_lt(fit$k, 30)
  expect_gt(fit$modularity, 0.1)
  expect_equal(find_communities(h, "cnm", resolution = 1e4)$k, 300)
})

test_that("hmll recovers communities that no hyperedge lies wholly in, and aon_hmll cannot", {
  set.seed(6)
  truth <- rep(1:3, each = 100)
  edges <- lapply(sample(3, 700, TRUE), function(home) {
    away <- sample(setdiff(1:3, home), 1)
    c(sample(which(truth == home), 4), sample(which(truth == away), 1))
  })
  h <- as_hypergraph(edges, nodes = 1:300)
  start <- replace(truth, sample(300, 90), sample(3, 90, TRUE))
  ari <- function(...) compare_partitions(truth, find_communities(h, ...))$ari
  expect_gt(ari("hmll"), 0.97)
  expect_gt(ari("hmll", start = start), 0.97)
  expect_lt(ari("aon_hmll", start = start), 0.7)
})

test_that("a projection's other side joins the community that Barber's modularity prefers", {
  set.seed(7)
  links <- matrix(rpois(300, 0.5), 20)
  links[, 4] <- 0
  for (method in c("projected", "standard")) {
    fit <- find_communities(as_bipartite_network(links), method)
    inside <- rowsum(links, fit$rows)
    gains <- inside - outer(rowSums(inside), colSums(links)) / sum(links)
    chosen <- gains[cbind(match(fit$columns[-4], rownames(gains)), (1:15)[-4])]
    expect_equal(chosen, apply(gains[, -4], 2, max))
    expect_equal(sum(fit$membership == fit$columns[4]), 1)
  }
})

test_that("irmm finds the classes of a table, and not the split of one of its columns", {
  set.seed(8)
  truth <- rep(0:1, 3000)
  found <- replicate(9, {
    columns <- replicate(10, ifelse(runif(6000) < 0.6, truth, sample(0:1, 6000, TRUE)), FALSE)
    edges <- unlist(lapply(columns, split, x = seq_along(truth)), recursive = FALSE)
    compare_partitions(truth, find_communities(as_hypergraph(unname(edges)), "irmm"))$ari
  })
  # The classes score about 0.92. A few tables in a hundred end at a column's split, near 0.36.
  expect_gte(sum(found > 0.8), 7)
})

test_that("hubs that sit out rounds of a large search still end where they gain most", {
  set.seed(31)
  planted <- sample_dchsbm(12000, 60000, 4, 2:4, 0.8)
  groups <- split(planted$nodes, ground_truth(planted))
  spokes <- Map(function(hub, nodes) lapply(nodes, c, hub), paste0("hub", 1:4), groups)
  h <- as_hypergraph(unname(c(as.list(planted), unlist(spokes, recursive = FALSE))))
  fit <- find_communities(h, "irmm")
  usual <- vapply(groups, function(nodes) which.max(tabulate(fit$membership[nodes])), 0L)
  expect_setequal(usual, 1:4)
  expect_identical(unname(fit$membership[paste0("hub", 1:4)]), unname(usual))
})

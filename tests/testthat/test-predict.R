split_off <- function(h, out) {
  edges <- as.list(h)
  theirs <- vapply(edges, function(edge) any(edge %in% out), NA)
  list(
    known = as_hypergraph(edges[!theirs], h$weights[!theirs], setdiff(h$nodes, out)),
    new = as_hypergraph(edges[theirs], h$weights[theirs])
  )
}

placed_ari <- function(h, placed) {
  compare_partitions(unname(ground_truth(h)[placed$node]), placed$community)$ari
}

# A planted component, a clique, a pair and an isolated node.
in_pieces <- function() {
  clique <- lapply(disjoint_cliques(1, 7), function(pair) paste0("c", pair))
  edges <- c(as.list(seeded_dchsbm(4, n = 90, p = 0.8)), clique, list(c("p", "q")))
  as_hypergraph(edges, nodes = c(unique(unlist(edges)), "alone"))
}

test_that("the rates of all pairs add up to the number of pairs, inside communities and between", {
  h <- seeded_dchsbm(1, n = 150, m = 900, p = 0.7)
  fit <- find_communities(h)
  pairs <- utils::combn(h$nodes, 2L, simplify = FALSE)
  inside <- function(pairs) vapply(pairs, function(pair) diff(fit$membership[pair]) == 0, NA)
  seen <- unique(lapply(as.list(h)[edge_sizes(h) == 2L], sort))
  expected <- tapply(exp(predict(fit, pairs)$log_rate), inside(pairs), sum)
  expect_equal(c(expected), c(table(inside(seen))), tolerance = 0.1)
})

test_that("a hyperedge's community and rate follow the model's formula", {
  h <- seeded_dchsbm(2, n = 150, m = 1500, sizes = 3, p = 0.7)
  fit <- find_communities(as_hypergraph(unique(lapply(as.list(h), sort))))
  chances <- fit$parameters$models[[1]]$probabilities
  numbers <- fit$parameters$models[[1]]$communities
  set.seed(1)
  sets <- replicate(40, sample(fit$network$nodes, 3), simplify = FALSE)
  terms <- vapply(sets, function(set) {
    lift <- t(t(as.matrix(fit$posterior[set, numbers])) / chances$volume)
    pull <- c(lift %*% chances$background)
    own <- apply(chances$fate[[2]] * pull + chances$fate[[1]] * lift, 2L, prod)
    c(chances$family[[1]] * prod(pull), chances$family[[2]] * c(chances$own) * own)
  }, numeric(4))
  found <- predict(fit, sets)
  whole <- fitted_model(fit, "")
  plain <- log_rate_by_degree(whole, on_known_nodes(as_hypergraph(sets), fit$network$nodes))
  expect_equal(found$log_rate - plain, log(colSums(terms)), tolerance = 0.02)
  expect_equal(found$confidence, apply(terms[-1, ], 2L, max) / colSums(terms), tolerance = 0.02)
  sure <- found$confidence > 0.5
  expect_equal(found$community[sure], numbers[max.col(t(terms[-1, sure]))])
})

test_that("any set of nodes gets a finite rate", {
  fit <- find_communities(in_pieces())
  first <- names(which(fit$membership == 1L))
  sets <- list(
    clique = c("c1", "c2"), pair = c("p", "q"), across = c("c1", "p"), mostly = c(first[1:2], "p"),
    isolated = c(first[1:2], "alone"), unseen = c(first[1:2], "new"), nobody = c("new", "newer"),
    single = "c1", empty = character(), all = fit$network$nodes
  )
  found <- predict(fit, sets)
  expect_equal(row.names(found), names(sets))
  expect_true(all(is.finite(found$log_rate)))
  expect_equal(found[c("clique", "pair", "isolated", "nobody"), "community"],
               unname(c(fit$membership[c("c1", "p")], 1L, NA)))
  expect_equal(found["unseen", ], found["isolated", ], ignore_attr = TRUE)
  expect_lt(found["across", "log_rate"], found["clique", "log_rate"] - 3)
  expect_lt(found["mostly", "log_rate"], found["isolated", "log_rate"])
  expect_equal(predict(fit, rev(sets$mostly)), found["mostly", ], ignore_attr = TRUE)
  expect_equal(predict(fit), predict(fit, fit$network))
  expect_equal(nrow(predict(fit, list())), 0L)
})

test_that("held-out nodes are placed about as well as in a full fit", {
  h <- seeded_dchsbm(3, n = 600, p = 0.65)
  out <- sample(h$nodes, 60)
  parts <- split_off(h, out)
  fit <- find_communities(parts$known)
  placed <- predict(fit, parts$new, type = "nodes")
  expect_setequal(placed$node, intersect(out, parts$new$nodes))
  full <- data.frame(node = placed$node, community = find_communities(h)$membership[placed$node])
  expect_gt(placed_ari(h, placed), placed_ari(h, full) - 0.06)
  joined <- c(fit$membership, stats::setNames(placed$community, placed$node))
  expect_gt(compare_partitions(ground_truth(h), joined, common = TRUE)$ari, 0.85)
  again <- predict(fit, h, type = "nodes")
  expect_equal(again$community[match(placed$node, again$node)], placed$community)
})

test_that("new nodes join any component, through each other too", {
  fit <- find_communities(in_pieces())
  second <- names(which(fit$membership == 2L))
  placed <- predict(fit, type = "nodes", list(
    c("a", "c1"), c("a", "b"), c("d", "p"), c("e", second[1:2]), c("e", "q"),
    c("f", "e", second[3]), c("g", "h")
  ))
  expect_equal(
    stats::setNames(placed$community, placed$node),
    c(a = fit$membership[["c1"]], b = fit$membership[["c1"]], d = fit$membership[["p"]], e = 2,
      f = 2, g = 1, h = 1)
  )
  expect_equal(placed$confidence[[6]], mean(fit$membership == 1L))
  expect_equal(nrow(predict(fit, list(c("p", "q")), type = "nodes")), 0L)
})

test_that("weights place new nodes where they carry the communities", {
  h <- seeded_dchsbm(5, n = 240, m = 4000, p = 0.15)
  inside <- vapply(as.list(h), function(edge) length(unique(ground_truth(h)[edge])) == 1L, NA)
  h$weights <- stats::rlnorm(length(inside), 3 * inside)
  parts <- split_off(h, sample(h$nodes, 30))
  expect_gt(placed_ari(h, predict(find_communities(parts$known), parts$new, type = "nodes")), 0.85)
})

test_that("attributes place new nodes, with hyperedges or without", {
  h <- seeded_dchsbm(6)
  z <- ground_truth(h)
  out <- sample(h$nodes, 30)
  parts <- split_off(h, out)
  counts <- matrix(rpois(300 * 30, ifelse(outer(z, rep(1:3, 10), "=="), 1, 0.05)), 300,
                   dimnames = list(h$nodes, paste0("word", 1:30)))
  table <- data.frame(id = h$nodes, size = rnorm(300, 5 * z), kind = letters[z])
  new <- h$nodes %in% out
  for (known in list(counts, table)) {
    fit <- find_communities(parts$known, attributes = known[!new, ])
    alone <- predict(fit, type = "nodes", attributes = known[new, ])
    expect_equal(alone$node, h$nodes[new])
    expect_gt(placed_ari(h, alone), 0.85)
    shuffled <- known[, c(1, ncol(known):2)]
    expect_equal(predict(fit, type = "nodes", attributes = shuffled), alone)
    expect_gt(placed_ari(h, predict(fit, parts$new, "nodes", attributes = known[new, ])), 0.85)
  }
  place <- function(...) predict(fit, type = "nodes", attributes = data.frame(...))
  expect_equal(place(node = "x", size = NA, kind = "unheard")$community, 1L)
  expect_error(place(node = "x", size = 1), "lacks", class = "hypercomm_error_attributes")
  expect_error(place(node = "x", size = "big", kind = "a"), "numbers", class = "hypercomm_error")
  expect_error(place(size = 1, kind = "a"), "without names", class = "hypercomm_error_attributes")
})

test_that("a saved fit predicts in a new process", {
  skip_if_not_installed("callr")
  h <- seeded_dchsbm(7, n = 90)
  fit <- find_communities(h, attributes = data.frame(size = rnorm(90, ground_truth(h))))
  file <- withr::local_tempfile()
  saveRDS(fit, file)
  use <- function(file) {
    loadNamespace("hypercomm")
    fit <- readRDS(file)
    list(
      stats::predict(fit), stats::simulate(fit, seed = 1),
      stats::predict(fit, list(c(1, 100)), "nodes", attributes = data.frame(size = 2))
    )
  }
  environment(use) <- globalenv()
  expect_equal(callr::r(use, list(file)), use(file))
})

test_that("new data without a known node, and fits without a model, are refused", {
  h <- seeded_dchsbm(8, n = 90)
  fit <- find_communities(h)
  for (type in c("hyperedges", "nodes")) {
    expect_error(predict(fit, list(c("x", "{y}")), type), "no known node",
                 class = "hypercomm_error_newdata")
  }
  expect_error(predict(fit, type = "nodes"), class = "hypercomm_error_newdata")
  expect_error(predict(fit, h, "nodes", attributes = data.frame(x = 1)), "made without")
  expect_error(predict(fit, attributes = data.frame(x = 1)), "used only")
  released <- readRDS(test_path("released", "0.1.0", "objects.rds"))
  modelless <- list(
    "leiden" = find_communities(h, "leiden"), "bipartite" = find_communities(southern_women),
    "0.1.0" = Find(function(x) is.list(x) && identical(x[["algorithm"]], "blockmodel"), released)
  )
  for (cause in names(modelless)) {
    for (use in list(predict, simulate, logLik, coef)) {
      expect_error(use(modelless[[cause]]), cause, class = "hypercomm_error_model")
    }
  }
})

test_that("overlap shows a node that serves two communities, of which the fit is sure", {
  h <- seeded_dchsbm(9, n = 90, m = 700, sizes = 4:5, p = 0.9)
  members <- split(h$nodes, ground_truth(h))
  both <- lapply(rep(1:2, c(30, 10)), function(k) c("both", sample(members[[k]], 4)))
  h <- as_hypergraph(c(as.list(h), both))
  for (fit in list(find_communities(h, k = 3), find_communities(h, "leiden", k = 3))) {
    overlap <- community_overlap(fit)
    expect_equal(c(tapply(overlap$share, overlap$node, sum)), rep(1, 91), ignore_attr = TRUE)
    expect_equal(
      overlap[overlap$node == "both", -1],
      data.frame(community = fit$membership[c(members[[1]][1], members[[2]][1])],
                 own = c(TRUE, FALSE), hyperedges = c(30, 10), share = c(0.75, 0.25)),
      ignore_attr = TRUE
    )
  }
  expect_gt(find_communities(h, k = 3)$confidence[["both"]], 0.99)
  expect_error(community_overlap(h), class = "hypercomm_error_argument")
})

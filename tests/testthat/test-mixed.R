planted <- withr::with_seed(1, planted_overlap(400, 5, c(0.6, 0.3, 0.1), m = 4000))
mixed <- find_communities(planted$h, "mixed")

as_triplets <- function(u) {
  list(node = row(u)[u > 0], community = col(u)[u > 0], probability = u[u > 0])
}

test_that("the updates agree with a slow, dense reference", {
  set.seed(2)
  small <- planted_overlap(40, 3, c(0.6, 0.4, 0), m = 200)
  x <- with_size_classes(distinct_hyperedges(small$h)$network)
  start <- 0.8 * proportions(small$truth, 1)
  x$beliefs <- as_triplets(start)
  model <- list(
    volume = c(0.3, 0.33, 0.37), prior = c(0.36, 0.3, 0.34), background = c(0.3, 0.2, 0.1, 0.15),
    stray = c(0.02, 0.05, 0.1, 0.05), overlap = 0.4, concentration = 1.5
  )
  fast <- cpp_mixed_place(model, x, 0L)
  slow <- slow_mixed(x, start, model, 12)
  shares <- replace(0 * start, cbind(fast$node, fast$community), fast$share)
  expect_lt(max(abs(shares - slow$shares)), 0.01)
  expect_lt(max(abs(fast$mixing - slow$mixing)), 0.02)
  expect_equal(fast$model$log_likelihood, slow$log_likelihood, tolerance = 0.005)

  factors <- vapply(seq_len(edge_count(x)), function(edge) {
    slow_mixed_factor(start[x$pins[edge_pins(x, edge)], ], model, x$classes[[edge]])
  }, 0)
  expect_equal(cpp_mixed_weigh(model, x)$log_factor, log(factors), tolerance = 1e-6)
})

test_that("one node's posterior is close to the exact integral", {
  model <- list(volume = c(0.5, 0.5), prior = c(0.5, 0.5), background = 0.1, stray = 1e-4,
                overlap = 0.4, concentration = 2)
  partners <- c(1, 1, 2, 1, 1, 2, 1, 1)
  x <- new_hypergraph(1:3, seq(0L, 16L, 2L), as.integer(rbind(partners, 3)))
  x[c("classes", "beliefs")] <- list(rep(1L, 8), as_triplets(diag(2)))
  likelihood <- function(u) (0.1 + 1.8 * u)^6 * (0.1 + 1.8 * (1 - u))^2
  moment <- function(power) 0.4 * integrate(function(u) u^power * likelihood(u), 0, 1)$value
  total <- moment(0) + 0.3 * (likelihood(0) + likelihood(1))
  found <- cpp_mixed_place(model, x, 2L)
  first <- found$share[found$node == 3]
  expect_equal(first[[1]] + (1 - sum(first)) / 2, (moment(1) + 0.3 * likelihood(1)) / total,
               tolerance = 0.03)
  expect_equal(found$mixing[[3]], moment(0) / total, tolerance = 0.08)
})

test_that("planted overlap is recovered, with its parameters", {
  expect_identical(mixed$k, 5L)
  expect_identical(mixed$algorithm, "mixed")
  expect_gt(overlap_f1(mixed$shares, planted$truth), 0.95)
  shares <- as.matrix(mixed$shares)
  expect_equal(unname(rowSums(shares)), rep(1, 400))
  expect_identical(rownames(shares), planted$h$nodes)
  expect_identical(max.col(shares, "first"), unname(mixed$membership))
  expect_false(is.unsorted(rev(tabulate(mixed$membership))))
  several <- rowSums(planted$truth) > 1
  expect_gt(mean((mixed$overlap > 0.5) == several), 0.9)
  estimates <- split(coef(mixed)$estimate, coef(mixed)$parameter)
  expect_equal(estimates$overlap, mean(several), tolerance = 0.25)
  expect_equal(mean(estimates$background), 0.15, tolerance = 0.3)
  expect_equal(sum(estimates$volume), 1)
  expect_gt(logLik(mixed), logLik(find_communities(planted$h, k = 5)))
  expect_identical(find_communities(planted$h, "mixed", threads = 2)$shares, mixed$shares)
})

test_that("communities that the start joined are split, and groups of intersections fade", {
  part <- component_parts(planted$h, mixed)[[1]]
  count_from <- function(labels) {
    part$beliefs <- list(node = 1:400, community = labels, probability = rep(1, 400))
    start <- list(communities = seq_len(max(labels)), evidence = 0)
    length(mix_component(part, start, TRUE, 1L)$model$volume)
  }
  labels <- unname(mixed$membership)
  expect_identical(count_from(pmin(labels, 4L)), 5L)
  expect_identical(count_from(replace(labels, planted$truth[, 1] & planted$truth[, 2], 6L)), 5L)
})

test_that("without overlap the fit is the blockmodel", {
  set.seed(3)
  h <- sample_dchsbm(300, 1500, 3, 2:3, 0.6)
  fit <- find_communities(h, "mixed")
  plain <- find_communities(h)
  expect_identical(fit$membership, plain$membership)
  expect_equal(unname(as.matrix(fit$shares)), diag(3)[plain$membership, ])
  expect_identical(predict(fit), predict(plain))
  expect_identical(logLik(fit), logLik(plain))
  expect_output(print(fit), "No overlap")
  expect_identical(nrow(summary(fit)$bridges), 0L)
})

test_that("a given k is the number of columns", {
  for (k in c(1L, 3L, 7L)) {
    fit <- find_communities(planted$h, "mixed", k = k)
    expect_identical(c(fit$k, ncol(fit$shares)), c(k, k))
    expect_true(all(is.finite(predict(fit)$log_rate)))
    expect_output(print(summary(fit)), "Typical members")
    expect_s3_class(simulate(fit)[[1]], "hypercomm_hypergraph")
  }
})

test_that("the unit of the weights, other components and isolated nodes change nothing", {
  edges <- as.list(planted$h)
  heavier <- as_hypergraph(edges, weights = rep(7, 4000), nodes = planted$h$nodes)
  expect_equal(find_communities(heavier, "mixed")$shares, mixed$shares, tolerance = 0.01)

  set.seed(4)
  other <- lapply(as.list(sample_dchsbm(150, 1200, 2, 2:3, 0.8)), paste0, "b")
  nodes <- c("alone", "x", "y", unique(unlist(other)), planted$h$nodes)
  fit <- find_communities(as_hypergraph(c(other, list(c("x", "y")), edges), nodes = nodes), "mixed")
  expect_identical(fit$k, 8L)
  expect_equal(unname(Matrix::rowSums(fit$shares)), rep(1, length(nodes)))
  expect_gt(compare_partitions(mixed$membership, fit$membership[planted$h$nodes])$ari, 0.97)
  expect_true(all(fit$overlap[unique(unlist(other))] == 0))
  expect_identical(fit$membership[["alone"]], 1L)
  expect_true(all(is.finite(predict(fit, list(c("1", "1b"), c("x", "alone", "new")))$log_rate)))
  expect_setequal(coef(fit)$component, 1:3)
  drawn <- as.list(simulate(fit, seed = 1)[[1]])
  in_other <- vapply(drawn, function(edge) mean(grepl("b", edge)), 0)
  expect_identical(in_other, rep(c(1, 0), c(1200, 4001)))
})

test_that("weights tell the communities' hyperedges from noise", {
  set.seed(5)
  noise <- replicate(4000, as.character(sample(400, 2)), simplify = FALSE)
  edges <- c(as.list(planted$h), noise)
  weighted <- as_hypergraph(edges, weights = rep(c(9, 1), each = 4000), nodes = planted$h$nodes)
  model <- find_communities(weighted, "mixed")$parameters$models[[1]]
  pairs <- which(model$hyperedges > 500 & seq_along(model$hyperedges) %% length(mixed_sizes) == 1)
  expect_gt(model$background[[min(pairs)]], 2 * model$background[[max(pairs)]])
})

test_that("a simulation keeps the sizes, the degrees and the overlap", {
  drawn <- simulate(mixed, seed = 1)[[1]]
  expect_identical(drawn$offsets, planted$h$offsets)
  expect_false(any(vapply(as.list(drawn), anyDuplicated, 0L) > 0L))
  expect_lt(mean(drawn$pins == planted$h$pins), 0.02)
  expect_gt(cor(node_degrees(drawn), node_degrees(planted$h)), 0.95)
  expect_gt(overlap_f1(find_communities(drawn, "mixed")$shares, as.matrix(mixed$shares) > 0.2), 0.9)
})

test_that("new nodes are placed by their hyperedges", {
  own <- names(which(mixed$shares[, 3] > 0.95))
  placed <- predict(mixed, list(c("new", own[1:2]), c("new", own[3:4])), type = "nodes")
  expect_identical(placed$community, 3L)
  expect_gt(placed$confidence, 0.9)
})

test_that("the summary, the overlap and the plot show the same shares", {
  shares <- as.matrix(mixed$shares)
  overlap <- community_overlap(mixed)
  expect_equal(overlap$share, shares[cbind(as.integer(overlap$node), overlap$community)])
  expect_equal(sum(overlap$share), 400)
  counted <- overlap$hyperedges / node_degrees(planted$h)[as.integer(overlap$node)]
  expect_gt(cor(counted, overlap$share), 0.9)

  tables <- summary(mixed)
  typical <- as.integer(unlist(strsplit(tables$profiles$typical, ", ")))
  expect_true(all(rowSums(planted$truth)[typical] == 1))
  bridges <- as.integer(tables$bridges$node)
  expect_gt(mean(rowSums(planted$truth)[bridges] > 1), 0.95)
  expect_equal(tables$bridges$other_share, shares[cbind(bridges, tables$bridges$other)])
  expect_output(print(tables), "bridge two communities")

  bars <- ggplot2::layer_data(autoplot(mixed, truth = mixed))
  expect_equal(sort(rowsum(bars$ymax - bars$ymin, bars$fill)), sort(colSums(shares)))
  expect_s3_class(autoplot(mixed, type = "matrix"), "ggplot")
  expect_error(autoplot(find_communities(planted$h, "leiden"), type = "shares"), "mixed",
               class = "hypercomm_error")
})

test_that("a damaged model is refused", {
  mixed$parameters$models[[1]]$volume <- 1
  expect_error(predict(mixed), "damaged", class = "hypercomm_error_model")
})

test_that("completion is in proportion to the rates of the completed sets", {
  edges <- c(as.list(planted$h), list(c("x", "y")))
  h <- as_hypergraph(edges, nodes = c(planted$h$nodes, "x", "y", "alone"))
  partial <- list(one = c("1", "2"), two = "7", three = c("9", "stranger"))
  for (method in c("mixed", "blockmodel")) {
    fit <- find_communities(h, method)
    offers <- predict(fit, partial, type = "completion", top = Inf)
    for (name in names(partial)) {
      own <- offers[offers$hyperedge == name, ]
      expect_setequal(own$node, setdiff(h$nodes, partial[[name]]))
      expect_false(is.unsorted(rev(own$probability)))
      rates <- exp(predict(fit, lapply(own$node, c, partial[[name]]))$log_rate)
      expect_equal(own$probability, proportions(rates), tolerance = 0.02)
    }
    expect_equal(predict(fit, c("1", "2"), type = "completion")[-1], offers[1:10, -1])
  }
  expect_error(predict(mixed, type = "completion"), "partial", class = "hypercomm_error_newdata")
  expect_error(predict(mixed, "nobody", type = "completion"), class = "hypercomm_error_newdata")
  expect_error(predict(mixed, "1", type = "completion", top = 0), "top", class = "hypercomm_error")
})

test_that("augment() adds a fit's columns to a table of nodes", {
  table <- augment(mixed)
  expect_named(table, c("node", ".community", ".confidence", ".overlap", paste0(".share_", 1:5)))
  expect_equal(table$.share_2, unname(mixed$shares[, 2]))
  own <- augment(mixed, data.frame(age = 1:3, node = c(9, 999, 2)))
  expect_identical(own$.community, unname(mixed$membership[c(9, NA, 2)]))
  expect_identical(own$age, 1:3)
  expect_identical(augment(mixed, data.frame(row.names = "7"))$.community, table$.community[7])
  expect_identical(augment(mixed, data.frame(age = 1:400))$.community, table$.community)
  expect_error(augment(mixed, data.frame(age = 1:3)), "row for each", class = "hypercomm_error")
  expect_error(augment(mixed, data.frame(node = "z")), "none of", class = "hypercomm_error")
  expect_error(augment(mixed, 1:400), "data frame", class = "hypercomm_error")

  cells <- matrix(c(0, 3, 2, 0), 2, dimnames = list(c("a", "b"), c("a", "b")))
  web <- find_communities(as_bipartite_network(cells))
  expect_identical(augment(web, data.frame(node = "a", side = c("column", "row")))$.community,
                   c(web$columns[["a"]], web$rows[["a"]]))
  expect_error(augment(web, data.frame(node = "a")), "side", class = "hypercomm_error")
})

test_that("a fit without support answers as the model without communities", {
  set.seed(6)
  h <- as_hypergraph(replicate(600, sample(200, 3), simplify = FALSE))
  fit <- find_communities(h, "mixed")
  none <- find_communities(h, k = 1)
  expect_false(fit$supported)
  expect_identical(fit$algorithm, "leiden")
  expect_identical(max.col(as.matrix(fit$shares)), unname(fit$membership))
  expect_equal(predict(fit)$log_rate, predict(none)$log_rate)
  expect_equal(logLik(fit), logLik(none))
  expect_identical(simulate(fit, seed = 1)[[1]]$pins, simulate(none, seed = 1)[[1]]$pins)
  offered <- predict(fit, "1", type = "completion", top = 1)$node
  expect_identical(node_degrees(h)[h$nodes == offered], max(node_degrees(h)))
  scores <- validate_communities(h, c("blockmodel", "mixed"), folds = 2)
  expect_identical(scores$k, rep(1L, 4))
  expect_equal(scores$gain, numeric(4), tolerance = 1e-3)
})

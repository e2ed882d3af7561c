test_that("it recovers weak and unbalanced communities, and their number", {
  cells <- subset(hypergraph_scenarios(), family %in% c("C-hsbm", "F-dchsbm") & n == 500)
  for (cell in 1:2) {
    found <- vapply(1:10, function(seed) {
      h <- sample_scenario(cells[cell, ], seed)
      set.seed(seed)
      fit <- find_communities(h)
      c(truth_ari(h, fit), fit$k)
    }, numeric(2))
    expect_gt(mean(found[1L, ]), 0.84)
    expect_gte(mean(found[2L, ] == 3), 0.9)
  }
})

test_that("it has no resolution limit", {
  h <- seeded_dchsbm(4, n = 6000, m = 24000, k = 300, sizes = 2:4, p = 0.6)
  fit <- find_communities(h)
  expect_gt(truth_ari(h, fit), 0.97)
  expect_equal(fit$k, 300, tolerance = 0.02)
})

test_that("it finds communities in dense data, and through large hyperedges", {
  dense <- seeded_dchsbm(5, n = 60, m = 8000, k = 2, sizes = 2, p = 0.3)
  fit <- find_communities(dense)
  expect_true(fit$supported)
  expect_equal(truth_ari(dense, fit), 1)

  truth <- rep(1:3, each = 1500)
  edges <- lapply(rep(1:3, 12), function(k) {
    union(sample(which(truth == k), 1000), sample(4500, 200))
  })
  fit <- find_communities(as_hypergraph(edges, nodes = 1:4500))
  expect_true(fit$supported)
  expect_gt(compare_partitions(truth, fit)$ari, 0.98)
})

test_that("parallel classes stay apart", {
  set.seed(6)
  truth <- rep(1:6, each = 30)
  pairs <- utils::combn(180, 2L)
  one <- truth[pairs[1L, ]]
  other <- truth[pairs[2L, ]]
  chance <- ifelse(one == other, 0.8, ifelse((one + 1) %/% 2 == (other + 1) %/% 2, 0.3, 0.04))
  linked <- pairs[, stats::runif(ncol(pairs)) < chance]
  fit <- find_communities(as_hypergraph(split(linked, col(linked))))
  expect_equal(compare_partitions(truth, fit)$ari, 1)
})

test_that("it finds groups that are not flat communities, and says what they are", {
  kinds <- list(
    avoid = "avoiding", ring = "sharing", hierarchy = "community",
    cores = c("periphery", "community"), by_size = NULL
  )
  for (name in names(kinds)) {
    set.seed(1)
    planted <- structured_family(name)
    fit <- find_communities(planted$h)
    expect_identical(fit$k, max(planted$truth), label = name)
    # Only the degree marks these cores off, and it is no evidence, so their borders are blurred.
    least <- if (name == "cores") 0.85 else 0.93
    expect_gt(leading_ari(planted$truth, fit), least, label = name)
    if (name != "by_size") expect_setequal(summary(fit)$profiles$kind, kinds[[name]])
    expect_identical(grepl("usual sense", printed(fit)), name != "hierarchy", label = name)
  }
})

test_that("two groups that avoid each other are found", {
  set.seed(2)
  h <- sample_hsbm(200, 2:3, c(0.5, 0.5), alpha = c(0.005, 1e-5), beta = c(0.15, 5e-4))
  expect_gt(truth_ari(h, find_communities(h)), 0.95)
})

test_that("the levels nest, and hold both planted ones", {
  set.seed(3)
  planted <- structured_family("hierarchy")
  fit <- find_communities(planted$h)
  levels <- fit$hierarchy
  expect_identical(levels[, 1L], fit$membership)
  expect_identical(colnames(levels), as.character(apply(levels, 2L, max)))
  for (level in seq_len(ncol(levels))[-1L]) {
    expect_equal(compare_partitions(levels[, level], levels[, level - 1L])$homogeneity, 1)
  }
  expect_gt(compare_partitions((planted$truth + 2L) %/% 3L, levels[, "3"])$ari, 0.97)
})

test_that("a hub in half the hyperedges hides nothing", {
  h <- seeded_dchsbm(4, n = 600, m = 3000, k = 6, sizes = 2:4, p = 0.7)
  edges <- lapply(edge_members(h), function(edge) c(edge, if (stats::runif(1L) < 0.5) 601L))
  expect_gt(leading_ari(ground_truth(h), find_communities(as_hypergraph(edges))), 0.97)
})

test_that("it clusters a table of categories", {
  set.seed(5)
  truth <- rep(1:4, 100)
  table <- replicate(30, {
    typical <- sample(c("yes", "no"), 4L, TRUE)[truth]
    ifelse(stats::runif(400) < 0.7, typical, sample(c("yes", "no"), 400L, TRUE))
  })
  fit <- find_communities(as_hypergraph(as.data.frame(table), categorical = TRUE))
  expect_gt(leading_ari(truth, fit), 0.95)
})

test_that("weights alone can carry the groups, at any size and beside the nodes' strengths", {
  set.seed(6)
  recovered <- function(truth, weight_of) {
    pairs <- utils::combn(length(truth), 2L)
    weights <- weight_of(truth[pairs[1L, ]] == truth[pairs[2L, ]], pairs)
    fit <- find_communities(as_hypergraph(unname(split(pairs, col(pairs))), weights = weights))
    expect_true(fit$supported)
    expect_gt(leading_ari(truth, fit), 0.95)
    expect_no_match(printed(fit), "usual sense")
  }
  recovered(rep(1:10, 20), function(same, pairs) stats::rlnorm(length(same), 0.5 * same, 0.3))
  recovered(rep(1:2, each = 7), function(same, pairs) ifelse(same, 1000, 1))
  strength <- stats::rlnorm(120)
  recovered(rep(1:4, 30), function(same, pairs) {
    strength[pairs[1L, ]] * strength[pairs[2L, ]] * (1 + 4 * same)
  })
})

test_that("weights that say nothing cost little", {
  h <- seeded_dchsbm(10)
  noisy <- as_hypergraph(edge_members(h), weights = stats::rlnorm(1725, sdlog = 2), nodes = 1:300)
  expect_gt(truth_ari(h, find_communities(noisy)), 0.9)
})

test_that("it finds the classes of two schools", {
  for (school in c("highschool", "primaryschool")) {
    files <- shared_file("data", "real", paste0(school, c("_he.txt", "_assign.txt")))
    h <- read_hypergraph(files[[1L]], labels = files[[2L]])
    set.seed(16)
    expect_gt(truth_ari(h, find_communities(h)), if (school == "highschool") 0.98 else 0.85)
  }
})

test_that("weak communities emerge when they are many, and when the hypergraph is large", {
  many <- seeded_dchsbm(2, n = 2000, m = 10000, k = 10, p = 0.26)
  expect_gt(truth_ari(many, find_communities(many)), 0.5)
  large <- seeded_dchsbm(2, n = 5500, m = 27500, k = 3, p = 0.35)
  expect_gt(length(large$pins), 60000)
  fit <- find_communities(large)
  expect_identical(fit$k, 3L)
  expect_gt(truth_ari(large, fit), 0.65)
})

test_that("the seed changes the fit only from a random start", {
  h <- seeded_dchsbm(4, p = 0.4)
  confidence <- function(seed, ...) {
    set.seed(seed)
    find_communities(h, ...)$confidence
  }
  expect_identical(confidence(1), confidence(2))
  expect_false(identical(confidence(1, random_start = TRUE), confidence(2, random_start = TRUE)))
  set.seed(1)
  faint <- seeded_dchsbm(4, n = 900, k = 9, p = 0.3)
  expect_lt(min(consensus_communities(faint, runs = 6)$stability), 1)
})

test_that("a k just below the number found gives up fragments, and cuts no community", {
  h <- seeded_dchsbm(5, p = 0.8)
  triples <- unname(split(301:390, rep(1:30, 3)))
  fit <- find_communities(as_hypergraph(c(lapply(as.list(h), as.integer), triples)), k = 31)
  expect_identical(fit$k, 31L)
  expect_gt(compare_partitions(unname(ground_truth(h)), unname(fit$membership[1:300]))$ari, 0.95)
})

test_that("many weak communities emerge in a large network, and none is left in a lump", {
  skip_on_cran()
  for (case in list(c(k = 10, p = 0.245), c(k = 30, p = 0.24))) {
    set.seed(51)
    h <- sample_dchsbm(12000, 84000, case[["k"]], 2:3, case[["p"]])
    fit <- find_communities(h)
    expect_equal(fit$k, case[["k"]])
    expect_gt(truth_ari(h, fit), 0.75)
  }
})

test_that("many small communities of a large, sparse network are not taken for a few weak ones", {
  skip_on_cran()
  set.seed(1)
  h <- sample_habcd(40000, power_law(2.5, 1, 300), power_law(1.5, 20, 400), 0.2, c(0, 0.6, 0.4))
  modular <- find_communities(h, "leiden")
  expect_gt(truth_ari(h, find_communities(h)), truth_ari(h, modular))
})

test_that("a large community stays whole beside small ones", {
  set.seed(1)
  for (sizes in list(c(2700, 300), c(5500, 500), c(5000, 500, 500))) {
    truth <- rep(seq_along(sizes), sizes)
    h <- main_component(planted_groups(truth, 3.2 * sum(sizes), 2:3, function(size) {
      if (stats::runif(1L) < 0.7) rep(sample(truth, 1L), size) else sample(truth, size)
    }))
    fit <- find_communities(h)
    expect_identical(fit$k, length(sizes))
    expect_gt(compare_partitions(truth[as.integer(h$nodes)], unname(fit$membership))$ari, 0.9)
  }
})

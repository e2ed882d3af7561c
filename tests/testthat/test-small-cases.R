expect_best <- function(x, groups, modularity, ...) {
  set.seed(1)
  fit <- find_communities(x, objective = "strict", restarts = 5, ...)
  found <- vapply(split(x$nodes, fit$membership), function(g) paste(sort(g), collapse = ""), "")
  testthat::expect_identical(paste(sort(found), collapse = "|"), groups)
  testthat::expect_equal(fit$modularity, modularity)
}

best_barber <- function(x) {
  set.seed(1)
  find_communities(as_bipartite_network(x), restarts = 20)
}

case_t <- c("abc", "ab", "def", "ef", "cd")

test_that("weights and repeats decide the result, through every format", {
  square <- c("ab", "bc", "cd", "ad")
  cases <- list(
    list(spelled(square, c(3, 1, 3, 1)), "ab|cd"), list(spelled(square, c(1, 3, 1, 3)), "ad|bc"),
    list(spelled(square, c(0.3, 0.1, 0.3, 0.1)), "ab|cd"),
    list(spelled(c("ab", "ba", "ab", "cd", "dc", "cd", "bc", "ad")), "ab|cd")
  )
  paths <- file.path(withr::local_tempdir(), c("main", "weights", "nodes"))
  for (case in cases) {
    expect_best(case[[1]], case[[2]], 1 / 4)
    for (format in names(file_formats)) {
      main <- paste0(paths[1], format)
      write_hypergraph(case[[1]], main, format, weights = paths[2], nodes = paths[3])
      back <- read_hypergraph(main, format, weights = paths[2], nodes = paths[3])
      expect_best(back, case[[2]], 1 / 4)
    }
  }
})

test_that("the search leaves singletons and poor starts", {
  expect_best(spelled(c("abc", "def")), "abc|def", 3 / 4)
  expect_best(spelled(case_t), "abc|def", 2 / 5, start = c(1, 1, 1, 1, 2, 2))
})

test_that("repeated nodes and hyperedges of one node score as defined", {
  halves <- rep(1:2, each = 3)
  twice <- replace(case_t, 1, "aabc")
  expect_message(once <- spelled(twice), "repeat")
  expect_equal(hypergraph_modularity(once, halves, "strict"), 2 / 5)
  expect_equal(
    hypergraph_modularity(spelled(twice, multiset = TRUE), halves, "strict"), 0.421449,
    tolerance = 1e-5
  )
  expect_best(spelled(c(case_t, "a")), "abc|def", 2 / 5)
})

test_that("each objective has its own optimum", {
  set.seed(1)
  for (objective in c("majority", "linear")) {
    fit <- find_communities(spelled(case_t), objective = objective, restarts = 10)
    expect_equal(fit$modularity, c(majority = 22 / 45, linear = 4 / 9)[[objective]])
    expect_equal(compare_partitions(rep(1:3, each = 2), fit)$ari, 1)
  }
})

test_that("declared nodes get labels", {
  h <- read_text(c("2 5", "1 2 3", "3 4"), "five.hgr")
  expect_named(find_communities(h, "leiden")$membership, as.character(1:5))
})

test_that("small matrices reach Barber's optimum", {
  full <- best_barber(rbind(p = c(1, 0), q = c(0, 1), r = c(1, 1)))
  expect_equal(full$modularity, 1 / 4)
  expect_named(full$rows, c("p", "q", "r"))
  fit <- best_barber(rbind(p = c(W = 1, X = 1, Y = 0), q = c(1, 0, 0), r = c(0, 0, 1)))
  expect_equal(fit$modularity, 7 / 16)
  expect_identical(unname(fit$rows), unname(fit$columns[c("X", "W", "Y")]))
  shared <- best_barber(data.frame(a = c(1, 1, 2), b = 1:3))
  expect_identical(lengths(shared[c("rows", "columns")]), c(rows = 2L, columns = 3L))
  expect_equal(shared$modularity, 4 / 9)
})

test_that("a huge hyperedge clusters, and its reduction is refused", {
  h <- as_hypergraph(c(strsplit(case_t, ""), list(paste0("n", 1:1e5))))
  expect_length(find_communities(h, objective = "strict")$membership, 100006L)
  expect_error(clique_reduction(h), "[0-9]", class = "hypercomm_error")
})

test_that("a weight too small to have a share of the total still counts as a size", {
  h <- spelled(c("ab", "cd", "bcd"), c(1e200, 1e200, 1e-200))
  for (objective in c("wclique", "strict", "linear", "majority")) {
    expect_equal(find_communities(h, objective = objective)$modularity, 1 / 2)
  }
})

test_that("weights whose volume overflows are refused", {
  h <- spelled(c("ab", "cd"), c(8e307, 8e307))
  expect_cause(find_communities(h, objective = "linear"), "too large", "weights")
  web <- as_bipartite_network(diag(8e307, 2))
  expect_cause(find_communities(web), "too large", "weights")
})

test_that("groups name nodes by number as the constructors do", {
  long <- list(1e15 + 0:1, 1e15 + 2:3)
  expect_equal(hypergraph_modularity(as_hypergraph(long), long), 1 / 2)
  mixed <- list(c("a", "b"), c(1e5, 2e5))
  expect_equal(hypergraph_modularity(as_hypergraph(mixed), mixed), 1 / 2)
})

test_that("a missing argument is named in a classed error", {
  generics <- c(
    "augment", "autoplot", "glance", "tidy", "hypergraph_scenarios", "bipartite_scenarios"
  )
  for (name in setdiff(getNamespaceExports("hypercomm"), generics)) {
    expect_error(getExportedValue("hypercomm", name)(), class = "hypercomm_error", info = name)
  }
  for (call in c(hypergraph_modularity, community_roles, write_hypergraph, compare_partitions)) {
    expect_error(call(two_triples()), "must be given", class = "hypercomm_error")
  }
})

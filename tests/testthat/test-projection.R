slow_reduction <- function(edges, weights, nodes) {
  result <- matrix(0, length(nodes), length(nodes), dimnames = list(nodes, nodes))
  for (e in which(lengths(edges) > 1)) {
    counts <- tabulate(match(edges[[e]], nodes), length(nodes))
    result <- result + (outer(counts, counts) - diag(counts)) * weights[[e]] / (sum(counts) - 1)
  }
  result
}

test_that("the clique reduction equals its definition and keeps degrees", {
  set.seed(1)
  for (multiset in rep(c(FALSE, TRUE), 5)) {
    edges <- lapply(sample(6, 12, TRUE), function(size) sample(letters[1:14], size, multiset))
    weights <- c(0, stats::rexp(11))
    h <- as_hypergraph(edges, weights, nodes = letters[1:15], multiset = multiset)
    expected <- slow_reduction(edges, weights, letters[1:15])
    reduced <- clique_reduction(h)
    expect_s4_class(reduced, "dgCMatrix")
    expect_equal(as.matrix(reduced), expected)
    expect_equal(unname(Matrix::rowSums(reduced)), node_degrees(h))
    diag(expected) <- 0
    expect_equal(as.matrix(clique_reduction(h, weighted = FALSE)), sign(expected))
  }
})

test_that("a projection is the product of the matrix and its transpose", {
  set.seed(2)
  cells <- matrix(stats::rpois(63, 0.5) / 2, 9, dimnames = list(letters[1:9], LETTERS[1:7]))
  cells[3, ] <- 0
  web <- as_bipartite_network(cells)
  expect_equal(as.matrix(project_bipartite(web, loops = TRUE)), tcrossprod(cells))
  expect_equal(as.matrix(project_bipartite(web, "columns")), crossprod(cells) * (1 - diag(7)))
})

test_that("nodes with few partners and with many get them all, in order", {
  set.seed(3)
  for (density in c(0.01, 1)) {
    cells <- matrix(stats::rpois(300 * 120, density), 300)
    projected <- project_bipartite(as_bipartite_network(cells), loops = TRUE)
    expect_equal(as.matrix(projected), tcrossprod(cells), ignore_attr = TRUE)
    expect_true(methods::validObject(projected))
  }
})

test_that("a result that is too large is refused with its size", {
  expect_error(
    clique_reduction(as_hypergraph(list(1:1e5))), "9,999,900,000",
    class = "hypercomm_error_size"
  )
  overlapping <- as_hypergraph(list(1:3, 1:3, 3:5))
  expect_length(clique_reduction(overlapping, max_entries = 12)@x, 12)
  expect_error(clique_reduction(overlapping, max_entries = 11), class = "hypercomm_error_size")
})

test_that("wrong arguments are named", {
  web <- as_bipartite_network(diag(2))
  expect_error(clique_reduction(web), "as_hypergraph", class = "hypercomm_error")
  expect_error(project_bipartite(web, "top"), "onto", class = "hypercomm_error")
})

test_that("a projection whose weights overflow is refused", {
  expect_cause(project_bipartite(as_bipartite_network(matrix(1e300, 2, 2))), "too large", "weights")
})

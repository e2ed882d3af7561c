test_that("igraph graphs convert both ways", {
  skip_if_not_installed("igraph")
  h <- spelled(c("ab", "bc"), weights = c(2, 0.5), nodes = letters[1:4])
  expect_identical(as_hypergraph(igraph::as.igraph(h)), h)
  wide <- spelled(c("abc", "cd"), weights = c(2, 0.5))
  expect_identical(as_hypergraph(igraph::as.igraph(wide, expansion = "star")), wide)
  b <- as_bipartite_network(rbind(c(1, 2, 0), c(0, 3, 0)))
  expect_identical(as_bipartite_network(igraph::as.igraph(b)), b)

  path <- igraph::make_graph(c(1, 2, 2, 3), directed = FALSE)
  typed <- function(type) igraph::set_vertex_attr(path, "type", value = type)
  expect_equal(unname(dense(as_bipartite_network(typed(c(TRUE, FALSE, TRUE))))), rbind(c(1, 1)))
  expect_cause(as_bipartite_network(path), "not two-mode")
  expect_cause(as_bipartite_network(typed(c(TRUE, FALSE, FALSE))), "joins 2 and 3")
  expect_message(as_hypergraph(igraph::make_graph(1:2)), "undirected")
})

test_that("igraph scores a converted fit as we do", {
  skip_if_not_installed("igraph")
  set.seed(1)
  h <- spelled(c("abc", "ab", "def", "ef", "cd"))
  fit <- find_communities(h, "leiden")
  groups <- as_communities(fit)
  graph <- igraph::as.igraph(h)
  expect_equal(
    igraph::modularity(graph, igraph::membership(groups), weights = igraph::E(graph)$weight),
    fit$modularity
  )
  expect_identical(unname(c(igraph::groups(groups))), unname(split(h$nodes, fit$membership)))
  web <- find_communities(as_bipartite_network(diag(2)))
  expect_identical(c(igraph::sizes(as_communities(web))), c("1" = 2L, "2" = 2L))
  expect_cause(as_communities(1:3), "find_communities")
})

test_that("HyperG stores hyperedges in rows", {
  skip_if_not_installed("HyperG")
  other <- HyperG::hypergraph_from_edgelist(strsplit(c("abc", "cd"), ""))
  expect_identical(as_hypergraph(other), spelled(c("abc", "cd")))
  expect_identical(as_bipartite_network(other)$rows, letters[1:4])
})

test_that("rhype's hypergraphs convert unless they are directed", {
  skip_if_not_installed("rhype")
  other <- rhype::hype_from_edge_list(list(x = c("a", "b", "c"), y = c("c", "d")))
  other$set_weighted(TRUE)
  other$set_eweights(c(2, 3))
  expect_identical(as_hypergraph(other), spelled(c(x = "abc", y = "cd"), weights = 2:3))
  directed <- rhype::hype_from_edge_list(list(list("a", "b")), directed = TRUE)
  expect_cause(as_hypergraph(directed), "directed")
})

test_that("Bioconductor's hypergraphs convert unless they are directed", {
  skip_if_not_installed("hypergraph")
  edges <- lapply(strsplit(c("abc", "cd"), ""), hypergraph::Hyperedge)
  expect_identical(
    as_hypergraph(hypergraph::Hypergraph(letters[1:5], edges)),
    spelled(c("abc", "cd"), nodes = letters[1:5])
  )
  directed <- hypergraph::Hypergraph(c("a", "b"), list(hypergraph::DirectedHyperedge("a", "b")))
  expect_cause(as_hypergraph(directed), "directed")
})

test_that("HyperSBM's objects and files give the same hypergraph", {
  sizes <- list(m2 = rbind(1:2, 4:5), m3 = NULL, m4 = 1:4)
  other <- structure(list(List_of_H.Edges = sizes, Num_nodes = 5), class = "HyperGraph")
  h <- as_hypergraph(other)
  expect_identical(spelling(h), c("12", "45", "1234"))
  file <- withr::local_tempfile(fileext = ".txt")
  write_hypergraph(h, file)
  expect_identical(readLines(file), c("1,2", "4,5", "1,2,3,4"))
  expect_identical(read_hypergraph(file), h)
})

test_that("igraph's lists of vertices keep their names", {
  skip_if_not_installed("igraph")
  graph <- igraph::make_graph(c("z", "y", "y", "x", "x", "z", "x", "w"), directed = FALSE)
  members <- function(graph) lapply(as.list(as_hypergraph(igraph::max_cliques(graph))), sort)
  expect_setequal(members(graph), list(c("w", "x"), c("x", "y", "z")))
  expect_setequal(members(igraph::delete_vertex_attr(graph, "name")), list(paste(3:4), paste(1:3)))
})

#' Draft a hypergraph from another package's object
#'
#' @inheritParams as_hypergraph
#' @noRd
draft_from_foreign <- function(x, multiset) {
  # Asking an S4 object what it inherits would attach its package.
  if (isS4(x) && "Hypergraph" %in% class(x)) {
    draft_from_bioconductor(x)
  } else if (inherits(x, "Hypergraph")) {
    draft_from_rhype(x)
  } else if (inherits(x, "igraph")) {
    draft_from_igraph(x, multiset)
  } else if (inherits(x, "hypergraph") && is_any_matrix(x$M)) {
    draft_from_counts(bipartite_from_matrix(Matrix::t(x$M)), multiset)
  } else if (inherits(x, "HyperGraph")) {
    draft_from_hypersbm(x)
  } else {
    abort_input("{.arg x} must be a list, a data frame, a matrix or a network; not
                 {describe_object(x)}.")
  }
}

#' Draft a hypergraph from hyperedges and a list of all nodes
#'
#' @param edges List of vectors of node names or positions.
#' @param nodes Vector of names.
#' @param weights Numeric or `NULL`.
#' @noRd
draft_from_declared <- function(edges, nodes, weights = NULL) {
  x <- finish_hypergraph(draft_from_list(edges), weights, nodes, multiset = TRUE)
  ordered_draft(x$nodes, x$offsets, x$pins, x$weights, x$edges)
}

#' Draft a hypergraph from an object of one package
#'
#' @inheritParams as_hypergraph
#' @name foreign-drafts
#' @noRd
draft_from_bioconductor <- function(x) {
  edges <- x@hyperedges
  if ("DirectedHyperedge" %in% unlist(lapply(edges, class))) abort_directed()
  names(edges) <- vapply(edges, function(edge) c(edge@label, "")[[1L]], "")
  draft_from_declared(lapply(edges, function(edge) edge@head), x@nodes)
}
draft_from_rhype <- function(x) {
  if (isTRUE(x$get_directed()) || isTRUE(x$get_oriented())) abort_directed()
  if (isTRUE(x$get_real_coef())) inform_user("Ignored the real coefficients of the memberships.")
  edges <- stats::setNames(x$get_elist(), x$get_enames())
  draft_from_declared(edges, x$get_vnames() %||% seq_len(x$get_numv()), x$get_eweights())
}
draft_from_hypersbm <- function(x) {
  # The only hyperedge of its size is stored as a vector, not as a matrix of one row.
  by_size <- lapply(Filter(length, unname(x$List_of_H.Edges)), rbind)
  edges <- lapply(by_size, function(same) unname(split(same, row(same))))
  count <- check_count(x$Num_nodes, max = size_limits[["declared nodes"]])
  draft_from_declared(as.list(unlist(edges, recursive = FALSE)), seq_len(count))
}
draft_from_igraph <- function(x, multiset) {
  graph <- igraph_parts(x)
  if (is.logical(graph$type)) return(draft_from_bipartite(bipartite_from_igraph(x), multiset))
  if (igraph::is_directed(x)) inform_user("Took the directed graph as undirected.")
  nodes <- unique_names(graph$names %||% seq_len(igraph::vcount(x)), "node")
  ordered_draft(nodes, 2L * (0:nrow(graph$ends)), as.integer(t(graph$ends)), graph$weights)
}

#' Refuse a directed hypergraph
#'
#' @noRd
abort_directed <- function() abort_input("A directed or oriented hypergraph cannot be converted.")

#' The `ends`, `weights`, `names` and `type` of an igraph graph
#'
#' @param x An igraph graph.
#' @noRd
igraph_parts <- function(x) {
  rlang::check_installed("igraph")
  weights <- one_weight_each(igraph::edge_attr(x, "weight") %||% 1, igraph::ecount(x), "edge")
  type <- igraph::vertex_attr(x, "type")
  list(
    ends = igraph::as_edgelist(x, names = FALSE), weights = weights,
    names = igraph::vertex_attr(x, "name"),
    type = if (is.numeric(type) && setequal(type, 0:1)) type == 1 else type
  )
}

#' Build a bipartite network from an igraph graph
#'
#' @inheritParams igraph_parts
#' @noRd
bipartite_from_igraph <- function(x) {
  graph <- igraph_parts(x)
  type <- graph$type
  if (!is.logical(type) || anyNA(type)) {
    abort_input("The graph is not two-mode: each vertex needs a {.field type}, TRUE or FALSE.")
  }
  ends <- graph$ends
  within <- match(TRUE, type[ends[, 1L]] == type[ends[, 2L]])
  if (!is.na(within)) {
    abort_input("The graph is not two-mode: an edge joins
      {.val {(graph$names %||% seq_along(type))[ends[within, ]]}}, which have the same type.")
  }
  turned <- type[ends[, 1L]]
  ends[turned, ] <- ends[turned, 2:1]
  side <- function(kept, what) unique_names(graph$names[kept] %||% seq_len(sum(kept)), what)
  bipartite_from_arcs(
    side(!type, "row"), side(type, "column"), cumsum(!type)[ends[, 1L]], cumsum(type)[ends[, 2L]],
    graph$weights, turned & igraph::is_directed(x)
  )
}

#' Build a bipartite network
#'
#' A bipartite, or two-mode, network has two kinds of node, and links only between the kinds: plants
#' and their pollinators, say. This package calls the two kinds rows and columns.
#'
#' @param x One of:
#'   * a matrix, sparse Matrix or two-way table of link weights (the biadjacency matrix);
#'   * a data frame with a row for each link: its row and its column. Repeated links add up;
#'   * an igraph graph with a logical `type`. Vertices with `type == FALSE` are the rows;
#'   * a hypergraph, or any other object that [as_hypergraph()] takes. Nodes become rows,
#'     hyperedges become columns, and each link has its hyperedge's weight.
#' @param ... Must be empty.
#' @param weights For a data frame, the name of the column of link weights, or a number for each of
#'   its rows, or `1` to count each row once. No column is a weight unless you name it, and an
#'   unused column of numbers is an error until you give this argument.
#' @param row,column Names or positions of the two columns of a data frame. By default, columns
#'   headed `row` and `column`, or else the first two.
#' @param labels Known communities, which [ground_truth()] returns: a list with `rows`, `columns` or
#'   both. Each is a vector, which is matched by name if it has names, or the name of a column of
#'   the data frame `x`.
#' @param totals What to do with the rows and columns of a matrix that hold totals or abundances
#'   instead of nodes: `"drop"` or `"keep"` all that are labelled so. By default two kinds are
#'   dropped, with a message: those labelled `Total` or `Sum` that add up the rest, and the measures
#'   that Web of Life puts beside its webs, such as `Num. of hosts sampled`. Any other row or column
#'   with a label such as `Total`, `Mean` or `abundance` is an error in a file. In an R object it is
#'   kept, with a message.
#'
#' @details
#' Each side has its own names, so row `1` and column `1` are different nodes. Rows and
#' columns without links keep their place. A missing, negative or infinite cell, and a name that
#' stands twice on one side, are errors.
#'
#' @return A `hypercomm_bipartite`. It is plain R data, which [saveRDS()] can store.
#' @seealso [read_bipartite()], [as_incidence()], [hypercomm-limits]
#' @references Arthur, R. (2020). Modularity and projection of bipartite networks. *Physica A*,
#'   549, 124341.
#' @examples
#' visits <- rbind(thistle = c(bee = 5, fly = 0), daisy = c(bee = 1, fly = 3))
#' as_bipartite_network(visits)
#'
#' links <- data.frame(plant = c("thistle", "daisy"), insect = c("bee", "fly"), visits = c(5, 3))
#' as_bipartite_network(links, weights = "visits")
#' @export
as_bipartite_network <- function(x, ..., weights = NULL, row = NULL, column = NULL, labels = NULL,
                                 totals = NULL) {
  check_supplied("x")
  check_no_dots(...)
  if (!is.null(totals)) check_choice(totals, c("drop", "keep"))
  ends <- list(row = row, column = column)
  if (!is.data.frame(x)) check_unused(c(ends, list(weights = weights)), "anything but a data frame")
  network <- if (is.data.frame(x)) {
    check_link_table(x, ends, weights, label_headings(labels))
    bipartite_from_table(table_links(x, ends, weights, label_headings(labels)), weights)
  } else if (is_bipartite_network(x)) {
    x
  } else if (is_any_matrix(x)) {
    bipartite_from_matrix(x, totals)
  } else if (inherits(x, "igraph")) {
    bipartite_from_igraph(x)
  } else {
    bipartite_from_hypergraph(if (is_hypergraph(x)) x else as_hypergraph(x, multiset = TRUE))
  }
  label_sides(network, labels, in_table = is.data.frame(x))
}

#' Build a bipartite network from the links of a table
#'
#' @param links A result of `table_links()`.
#' @inheritParams as_bipartite_network
#' @noRd
bipartite_from_table <- function(links, weights) {
  rows <- index_ids(links$from)
  columns <- index_ids(links$to)
  weights <- links$weights %||% one_weight_each(weights %||% 1, length(rows$index), "link")
  web <- bipartite_from_links(rows$names, columns$names, rows$index, columns$index, weights)
  label_sides(web, if (length(links$labels) > 0L) links$labels)
}

#' Link each node to its hyperedges
#'
#' @param x A hypergraph.
#' @param weights Double, one for each hyperedge.
#' @noRd
bipartite_from_hypergraph <- function(x, weights = x$weights) {
  edges <- pin_edges(x)
  unknown <- rep(NA_integer_, edge_count(x))
  truth <- if (!is.null(x$truth)) list(rows = x$truth, columns = x$truth[unknown])
  bipartite_from_links(x$nodes, edge_ids(x), x$pins, edges, weights[edges], truth)
}

#' Hyperedge names, or else their positions as text
#'
#' @param x A hypergraph.
#' @noRd
edge_ids <- function(x) x$edges %||% as.character(seq_len(edge_count(x)))

#' Attach known labels to a bipartite network
#'
#' @param x A bipartite network.
#' @inheritParams as_bipartite_network
#' @param in_table Flag. Have the labels that name a column been attached already?
#' @noRd
label_sides <- function(x, labels, in_table = FALSE) {
  if (is.null(labels)) return(x)
  if (!is_side_list(labels)) abort_input("{.arg labels} must be a list of rows and columns.")
  if (in_table) labels[names(label_headings(labels))] <- NULL
  x$truth <- lapply(c(rows = "rows", columns = "columns"), function(side) {
    if (is.null(labels[[side]])) return(x$truth[[side]] %||% rep(NA, length(x[[side]])))
    align_labels(as_label_vector(labels[[side]]), x[[side]], sub("s$", "", side))
  })
  x
}

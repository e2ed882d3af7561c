#' Build a hypergraph
#'
#' A hypergraph is a set of nodes and a collection of groups of them, its hyperedges: authors and
#' their papers, say, or products and the baskets that they were bought in.
#'
#' @param x One of:
#'   * a list of hyperedges, each a vector of node ids;
#'   * a data frame with a row for each membership: a node and a hyperedge;
#'   * a data frame with a row for each node and a column for each variable; see `categorical`;
#'   * a matrix, sparse Matrix or two-way table with nodes in rows and hyperedges in columns;
#'   * a bipartite network, whose rows become nodes and whose columns become hyperedges;
#'   * an igraph graph (hyperedges of two nodes), or a bipartite one (nodes have `type == FALSE`);
#'   * a hypergraph of this package, HyperG, rhype, HyperSBM or Bioconductor's hypergraph.
#' @param weights Numbers of at least zero: one for all hyperedges, or one for each (matched by
#'   name if both they and the hyperedges have names). For a data frame, also the name of a column.
#'   `NULL` keeps the weights that `x` has, or else gives each hyperedge weight 1.
#' @param nodes Vector of all node names in the order wanted, isolated nodes included.
#' @param multiset Flag. Does a node that stands twice in a hyperedge count twice? If not, it counts
#'   once and a message says so. In a matrix, a cell gives that count.
#' @param ... Must be empty.
#' @param labels Known communities, which [ground_truth()] returns. This is a vector, which is
#'   matched by name if it has names and may then name isolated nodes too; or a data frame of nodes
#'   and their labels; or the name of a column of the data frame `x`.
#' @param node,hyperedge Names or positions of the two columns of a data frame. By default, columns
#'   headed `node` and `hyperedge` (or `edge`), or else the first two.
#' @param categorical Flag. Is `x` a table of categories, with a row for each node? Each value of
#'   each column then becomes a hyperedge, named like `colour=red`, and `NA` or blank text is in
#'   none. `nodes` and `labels` may name columns, which then give no hyperedges. The result's
#'   element `variables` holds the column that each hyperedge comes from, and
#'   [find_communities()] then fits [latent classes][cell-models]. `x` may also be a `table`.
#' @param counts With `categorical`, how many respondents each row stands for: the name of a column,
#'   or whole numbers. Each respondent becomes a node: those of row `7` are `7`, `7.1`, `7.2` and so
#'   on. A `table` needs none.
#' @inheritParams as_bipartite_network
#'
#' @details
#' Ids are text: `"007"` and `"7"` are two nodes, and the number 100000 is `"100000"`.
#'
#' If you give `nodes`, or `labels` without names, ids that are whole numbers are taken as
#' positions: node `i` is entry `i`, whether or not a hyperedge uses it. Otherwise whole numbers
#' come in numeric order, the levels of a factor in their own order (unused levels are isolated
#' nodes), and other ids in the order in which they first appear.
#'
#' A data frame with more than two columns could be memberships, counts or categories. Unless its
#' headings or your arguments tell, it is refused, and the error says how to ask for each reading.
#' A further column of numbers may hold weights: name it in `weights`, or give `weights = 1`.
#'
#' Repeated hyperedges are kept, so their weights add up in every score. Hyperedges with fewer than
#' two nodes are kept too, but count in no modularity and no degree.
#'
#' @return A `hypercomm_hypergraph`. It is plain R data, which [saveRDS()] can store.
#' @seealso [read_hypergraph()], [as_incidence()], [hypercomm-limits]
#' @references Poda, V. and Matias, C. (2024). Comparison of modularity-based approaches for nodes
#'   clustering in hypergraphs. *Peer Community Journal*, 4, e37.
#' @examples
#' as_hypergraph(list(c("a", "b", "c"), c("c", "d")), weights = c(2, 0.5))
#'
#' baskets <- data.frame(basket = c(1, 1, 2, 2), item = c("tea", "milk", "tea", "lemon"))
#' as.list(as_hypergraph(baskets, node = "item", hyperedge = "basket"))
#'
#' # Node 4 is in no hyperedge
#' ground_truth(as_hypergraph(list(1:2, 2:3), labels = c("x", "x", "y", "y")))
#'
#' cars <- mtcars[c("cyl", "gear", "am")]
#' as.list(as_hypergraph(cars, categorical = TRUE))[["gear=5"]]
#' @export
as_hypergraph <- function(x, weights = NULL, nodes = NULL, multiset = FALSE, ..., labels = NULL,
                          node = NULL, hyperedge = NULL, totals = NULL, categorical = FALSE,
                          counts = NULL) {
  check_supplied("x")
  check_no_dots(...)
  if (!is.null(totals)) check_choice(totals, c("drop", "keep"))
  if (missing(multiset) && is_hypergraph(x)) multiset <- x$multiset
  check_flag(multiset)
  ends <- list(node = node, hyperedge = hyperedge)
  if (check_flag(categorical)) {
    check_unused(ends, "categorical = TRUE")
    return(hypergraph_from_categories(x, weights, nodes, labels, counts))
  }
  if (!is.null(counts)) abort_input("{.arg counts} needs {.code categorical = TRUE}.")
  if (is.data.frame(x)) {
    columns <- label_headings(labels)
    check_link_table(x, ends, weights, columns)
    draft <- draft_from_links(table_links(x, ends, weights, columns))
    if (length(columns) > 0L) labels <- NULL
    if (rlang::is_string(weights)) weights <- NULL
  } else {
    check_unused(ends, "anything but a data frame")
    draft <- draft_from_object(x, multiset, totals)
  }
  h <- finish_hypergraph(draft, weights, nodes, labels, multiset)
  h$variables <- if (is_hypergraph(x)) x$variables
  h
}

#' Draft a hypergraph from anything but a data frame
#'
#' @inheritParams as_hypergraph
#' @noRd
draft_from_object <- function(x, multiset, totals) {
  if (is_hypergraph(x)) {
    ordered_draft(x$nodes, x$offsets, x$pins, x$weights, x$edges, x$truth)
  } else if (is_bipartite_network(x)) {
    draft_from_bipartite(x, multiset)
  } else if (is_any_matrix(x)) {
    if (!multiset) check_not_ids(x)
    draft_from_counts(bipartite_from_matrix(x, totals), multiset)
  } else if (is.list(x) && (!is.object(x) || inherits(x, c("list", "AsIs", "by")))) {
    draft_from_list(x)
  } else {
    draft_from_foreign(x, multiset)
  }
}

#' Refuse a matrix without a zero, in which every hyperedge would hold every node: it may list ids
#'
#' @param x A matrix or a Matrix.
#' @noRd
check_not_ids <- function(x) {
  bare <- is.numeric(x) && !is.object(x) && is.null(rownames(x)) && all(dim(x) > c(2L, 1L))
  if (bare && isTRUE(min(x) >= 1 && max(x) > 2)) {
    abort_input("This matrix has no zero, so it could hold counts or node ids. For counts, use
      {.code multiset = TRUE} or {.code x > 0}. If each row is a hyperedge, pass
      {.code asplit(x, 1)}; if it is a membership, {.code as.data.frame(x)}.", "ambiguous")
  }
}

#' Draft a hypergraph from a list of hyperedges
#'
#' @param x List of vectors.
#' @noRd
draft_from_list <- function(x) {
  x <- unclass(x)
  kinds <- cpp_element_kinds(x)
  vertices <- which(kinds == 3L)[vapply(x[kinds == 3L], inherits, NA, "igraph.vs")]
  x[vertices] <- lapply(x[vertices], function(ids) names(ids) %||% as.integer(ids))
  named <- any(kinds == 2L, !vapply(x[kinds == 3L], is.numeric, NA))
  # unlist() would turn a factor into its codes, and 100000 beside a string into "1e+05".
  recode <- if (any(kinds > 1L)) which(kinds %% 2L == 1L)
  x[recode] <- lapply(recode, function(edge) {
    ids <- x[[edge]]
    if (any(!is.atomic(ids), is.logical(ids), is.table(ids), sum(dim(ids) > 1L) > 1L)) {
      abort_input("Hyperedge {edge} must be a vector of node ids, none NA; not
                   {describe_object(ids)}. Convert a list of networks one by one.", "ids")
    }
    id_text(ids)
  })
  offsets <- offsets_of(lengths(x, use.names = FALSE))
  ids <- unlist(x[kinds > 0L], use.names = FALSE) %||% integer()
  check_ids(ids, "node", function(at) paste("hyperedge", findInterval(at - 1L, offsets)))
  if (is.numeric(ids) && length(x) > 1L) check_not_columns(x, ids)
  new_draft(index_ids(ids), offsets, edges = list_edge_names(x), by_name = named)
}

#' Refuse a list of numeric vectors that look like the columns of a matrix
#'
#' @param x List.
#' @param ids Numeric. Its vectors, end to end.
#' @noRd
check_not_columns <- function(x, ids) {
  if (min(1, ids) != 0 || any(lengths(x) != length(x[[1L]]))) return()
  named <- !is.null(names(x[[1L]])) && identical(names(x[[1L]]), names(x[[2L]]))
  if (any(named, sum(ids == 0) > length(x), length(x[[1L]]) > 2L & max(ids) == 1)) {
    abort_input("These vectors look like the columns of a matrix, not like node ids. Pass
                 {.code do.call(cbind, x)}, or turn ids into text.", "ambiguous")
  }
}

#' Distinct hyperedge names from the names of a list, which may be partial or repeated
#'
#' @param x List.
#' @noRd
list_edge_names <- function(x) {
  blank <- which(names(x) %in% c(NA, ""))
  if (!is.null(names(x))) edge_names(make.unique(enc2utf8(replace(names(x), blank, blank))))
}

#' Draft a hypergraph from memberships
#'
#' @param links A result of `table_links()`.
#' @param by_name Flag, as in `locate_ids()`.
#' @noRd
draft_from_links <- function(links, by_name = !is.numeric(links$from)) {
  edges <- index_ids(links$to)
  weights <- if (!is.null(links$weights)) label_by_id(links$to, links$weights, "weight")
  if (anyNA(weights)) weights[is.na(weights)] <- 1
  draft <- draft_from_memberships(index_ids(links$from), edges, weights, by_name)
  draft$truth <- links$labels$rows
  draft
}

#' Draft a hypergraph from each membership's node and hyperedge
#'
#' @param ids,edges Results of `index_ids()`.
#' @inheritParams new_draft
#' @noRd
draft_from_memberships <- function(ids, edges, weights, by_name = FALSE) {
  ids$index <- ids$index[order(edges$index, method = "radix")]
  offsets <- offsets_of(tabulate(edges$index, length(edges$names)))
  names <- if (!are_positions(edges$numbers %||% edges$names)) edges$names
  new_draft(ids, offsets, weights, names, by_name = by_name)
}

#' Draft a hypergraph from a bipartite network
#'
#' A weight that all links of a column share is its hyperedge's weight.
#'
#' @param x A bipartite network.
#' @param multiset Flag.
#' @noRd
draft_from_bipartite <- function(x, multiset) {
  columns <- pin_edges(x)
  weights <- replace(rep(1, edge_count(x)), columns, x$weights)
  if (multiset || any(weights[columns] != x$weights)) return(draft_from_counts(x, multiset))
  ordered_draft(x$rows, x$offsets, x$pins, weights, x$columns, x$truth$rows)
}

#' Draft a hypergraph from links whose weights count memberships
#'
#' @inheritParams draft_from_bipartite
#' @noRd
draft_from_counts <- function(x, multiset) {
  counts <- x$weights
  if (multiset) {
    at <- match(TRUE, counts != trunc(counts) | counts < 0)
    if (!is.na(at)) {
      abort_input("A multiset needs whole counts, but
        {cell_name(x$rows[[x$pins[[at]]]], x$columns[[pin_edges(x)[[at]]]])} is {counts[[at]]}.")
    }
    check_limit(sum(counts), "memberships from counts")
    x$offsets <- offsets_of(counts)[x$offsets + 1L]
    x$pins <- rep.int(x$pins, counts)
  } else if (any(counts != 1)) {
    inform_user("{sum(counts != 1)} value{?s} other than 0 and 1 counted as one membership each. To
                 keep them, use {.code multiset = TRUE} or a bipartite network.")
  }
  ordered_draft(x$rows, x$offsets, x$pins, edges = x$columns, truth = x$truth$rows)
}

#' A hypergraph as its source gave it, before the caller's arguments apply
#'
#' @param ids A result of `index_ids()`, with an entry of `index` for each pin.
#' @param by_name Flag, as in `locate_ids()`.
#' @param ordered Flag. Did the source itself put the nodes in order?
#' @inheritParams new_hypergraph
#' @noRd
new_draft <- function(ids, offsets, weights = NULL, edges = NULL, truth = NULL, by_name = FALSE,
                      ordered = FALSE) {
  as.list(environment())
}

#' A draft whose source lists its nodes
#'
#' @inheritParams new_hypergraph
#' @noRd
ordered_draft <- function(nodes, offsets, pins, weights = NULL, edges = NULL, truth = NULL) {
  numbers <- if (are_positions(nodes)) seq_along(nodes)
  ids <- list(names = as.character(nodes), index = pins, numbers = numbers)
  new_draft(ids, offsets, weights, edge_names(edges), truth, by_name = TRUE, ordered = TRUE)
}

#' Are these names just 1, 2, 3 and so on?
#'
#' @param names Character, or numbers where a reader has spared the cost of making strings.
#' @noRd
are_positions <- function(names) {
  if (length(names) == 0L || is.numeric(names)) return(all(names == seq_along(names)))
  names[[1L]] == "1" && identical(names, as.character(seq_along(names)))
}

#' Hyperedge names, or `NULL` where they are just positions
#'
#' @param names Character or `NULL`.
#' @noRd
edge_names <- function(names) if (!are_positions(names)) names

#' Apply the caller's arguments to a draft
#'
#' @param draft A result of `new_draft()`.
#' @inheritParams as_hypergraph
#' @noRd
finish_hypergraph <- function(draft, weights = NULL, nodes = NULL, labels = NULL,
                              multiset = FALSE) {
  labels <- as_label_vector(labels)
  x <- new_hypergraph(
    draft$ids$names, draft$offsets, draft$ids$index, edge_weights(draft, weights), draft$edges,
    multiset, draft$truth
  )
  x$variables <- draft[["variables"]]
  by_name <- draft$by_name || (is.null(nodes) && !is.null(names(labels)))
  nodes <- if (is.null(nodes)) nodes_from_labels(draft, labels) else unique_names(nodes, "node")
  if (!is.null(nodes)) {
    at <- locate_ids(draft$ids, nodes, by_name)
    x$nodes <- nodes
    x$pins <- at[x$pins]
    x["truth"] <- list(x$truth[match(seq_along(nodes), at)])
  }
  if (!is.null(labels)) x$truth <- align_labels(labels, x$nodes)
  if (multiset) x else drop_repeated_pins(x)
}

#' The nodes that known labels declare, or `NULL` if the draft's own stand
#'
#' @inheritParams finish_hypergraph
#' @noRd
nodes_from_labels <- function(draft, labels) {
  if (!is.null(names(labels))) {
    isolated <- setdiff(unique_names(names(labels), "label"), draft$ids$names)
    return(if (length(isolated) > 0L) index_ids(c(draft$ids$names, isolated))$names)
  }
  if (is.null(labels) || draft$ordered) return(NULL)
  if (is.null(draft$ids$numbers)) {
    abort_input("Unnamed {.arg labels} need node ids that are whole numbers. Name the labels, or
                 give their order in {.arg nodes}.")
  }
  as.character(seq_along(labels))
}

#' One weight for each hyperedge of a draft
#'
#' @inheritParams finish_hypergraph
#' @noRd
edge_weights <- function(draft, weights) {
  if (is.null(weights)) return(as.double(draft$weights %||% rep(1, edge_count(draft))))
  if (!is.null(names(weights)) && !is.null(draft$edges)) {
    weights <- match_by_name(weights, draft$edges, "weights", kind = "weights", what = "hyperedge")
  }
  one_weight_each(weights, edge_count(draft), "hyperedge")
}

#' Check the caller's weights: one for all, or one for each
#'
#' @param weights Any object.
#' @param count Count.
#' @param what String. What is weighted.
#' @noRd
one_weight_each <- function(weights, count, what) {
  check_weights(weights, function(at) paste("weight", at))
  if (!length(weights) %in% c(1L, count)) {
    abort_input("There are {length(weights)} weights for {counted(count, what)}.", "weights")
  }
  rep_len(as.double(weights), count)
}

#' Count each node once in a hyperedge, and say so
#'
#' @param x A hypergraph.
#' @noRd
drop_repeated_pins <- function(x) {
  parts <- with_core(cpp_drop_repeated_pins(x))
  if (length(parts) == 0L) return(x)
  inform_user("Dropped {length(x$pins) - length(parts$pins)} repeat{?s} of a node within a
               hyperedge. To count repeats, use {.code multiset = TRUE}.")
  replace(x, names(parts), parts)
}

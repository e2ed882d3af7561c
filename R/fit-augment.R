#' @rdname fit-summary
#' @export
augment.hypercomm_fit <- function(x, data = NULL, ...) {
  check_no_dots(...)
  nodes <- as.data.frame(x)
  if (!is.null(x[["shares"]])) {
    check_dense_shares(x$shares)
    nodes[paste0("share_", seq_len(ncol(x$shares)))] <- as.data.frame(unname(as.matrix(x$shares)))
  }
  added <- !names(nodes) %in% c("node", "side")
  names(nodes)[added] <- paste0(".", names(nodes)[added])
  if (is.null(data)) {
    return(nodes)
  }
  if (!is.data.frame(data)) {
    abort_input("{.arg data} must be a data frame, not {describe_object(data)}.")
  }
  data[names(nodes)[added]] <- lapply(nodes[added], `[`, rows_of_nodes(data, nodes))
  data
}

#' Refuse shares that would not fit in memory as columns
#'
#' @param shares Sparse matrix.
#' @noRd
check_dense_shares <- function(shares) {
  if (prod(dim(shares)) > 1e8) {
    abort_input(c("The shares of {ncol(shares)} communities are too many for a column each.",
                  i = "Use {.fn as.data.frame} and {.fn community_overlap}."), "limit")
  }
}

#' For each row of a user's table, the row of its node
#'
#' @param data Data frame.
#' @param nodes Data frame of `node`, and for a bipartite network of `side`.
#' @noRd
rows_of_nodes <- function(data, nodes) {
  named <- is.character(.row_names_info(data, 0L)) || .row_names_info(data) > 0L
  ids <- if (!is.null(data[["node"]])) id_text(data[["node"]]) else if (named) row.names(data)
  if (is.null(ids)) {
    if (nrow(data) != nrow(nodes)) {
      abort_input("{.arg data} needs a column {.field node}, or a row for each of the {nrow(nodes)}
                   nodes.")
    }
    return(seq_len(nrow(nodes)))
  }
  sided <- !is.null(data[["side"]]) && !is.null(nodes[["side"]])
  if (!sided && any(ids %in% nodes$node[duplicated(nodes$node)])) {
    abort_input("Rows and columns share names, so {.arg data} needs a column {.field side}.")
  }
  key <- function(table, ids) if (sided) paste(table[["side"]], ids) else ids
  rows <- match(key(data, ids), key(nodes, nodes$node))
  if (length(rows) > 0L && all(is.na(rows))) {
    abort_input("{.arg data} has none of the fit's nodes, such as {.val {first_few(nodes$node)}}.")
  }
  rows
}

#' Offsets of consecutive groups
#'
#' @param sizes Integer.
#' @noRd
offsets_of <- function(sizes) c(0L, cumsum(as.integer(sizes)))

#' Assemble a bipartite network from links in any order, adding up repeats
#'
#' @param rows,columns Character. Distinct names.
#' @param i,j Integer. Each link's row and column.
#' @param weights Numeric, one for each link.
#' @inheritParams new_bipartite
#' @noRd
bipartite_from_links <- function(rows, columns, i, j, weights = rep(1, length(i)), truth = NULL) {
  key <- (j - 1) * length(rows) + i
  weights <- as.double(weights)
  if (is.unsorted(key, strictly = TRUE)) {
    sorted <- order(j, i, method = "radix")
    first <- c(TRUE, diff(key[sorted]) != 0)
    weights <- sum_by(weights[sorted], cumsum(first), sum(first))
    i <- i[sorted[first]]
    j <- j[sorted[first]]
  }
  if (any(weights == 0)) {
    kept <- weights != 0
    return(bipartite_from_links(rows, columns, i[kept], j[kept], weights[kept], truth))
  }
  offsets <- offsets_of(tabulate(j, length(columns)))
  new_bipartite(rows, columns, offsets, as.integer(i), weights, truth)
}

#' Assemble a bipartite network from links that may point either way
#'
#' A link that is listed in both directions, with the same weight throughout, is one link.
#'
#' @inheritParams bipartite_from_links
#' @param turned Logical. Does the link point from its column to its row?
#' @noRd
bipartite_from_arcs <- function(rows, columns, i, j, weights, turned) {
  one_way <- function(kept) bipartite_from_links(rows, columns, i[kept], j[kept], weights[kept])
  if (any(turned) && !all(turned) && identical(one_way(turned), one_way(!turned))) {
    inform_user("Each link is listed in both directions, and counts once.")
    return(one_way(turned))
  }
  report_repeats(one_way(seq_along(i)), weights)
}

#' Say how many links were added to others
#'
#' @param x A bipartite network, which is returned.
#' @param weights Numeric. The weights of the links that it was made from.
#' @noRd
report_repeats <- function(x, weights) {
  repeats <- sum(weights != 0) - length(x$pins)
  if (repeats > 0L) inform_user("Added up {repeats} repeated link{?s}.")
  x
}

#' Refuse weights that are not finite numbers of at least zero
#'
#' @param weights Any object.
#' @inheritParams check_ids
#' @noRd
check_weights <- function(weights, place) {
  if (!is.numeric(weights) && !is.logical(weights)) {
    abort_input("Weights must be numbers, not {describe_object(weights)}.", "weights")
  }
  if (anyNA(weights) || min(weights, 0) < 0 || max(weights, 0) == Inf) {
    at <- match(FALSE, is.finite(weights) & weights >= 0)
    abort_input("The value for {place(at)} is {weights[[at]]}, but a weight cannot be missing,
                 negative or infinite.", "weights")
  }
  invisible(weights)
}

#' Words for a cell of a matrix
#'
#' @param row,column Strings.
#' @noRd
cell_name <- function(row, column) {
  toString(paste(c("row", "column"), encodeString(as.character(c(row, column)), quote = "\"")))
}

#' Is this a dense or sparse matrix, or a two-way table?
#'
#' @param x Any object.
#' @noRd
is_any_matrix <- function(x) is.matrix(x) || (isS4(x) && methods::is(x, "Matrix"))

#' The cells of a matrix that are not zero, as a bipartite network
#'
#' @param x A matrix, a two-way table or a Matrix.
#' @inheritParams as_bipartite_network
#' @noRd
bipartite_from_matrix <- function(x, totals = "keep") {
  cells <- if (isS4(x)) sparse_cells(x) else dense_cells(x)
  names <- lapply(1:2, function(axis) dimnames(x)[[axis]] %||% seq_len(dim(x)[[axis]]))
  bipartite_from_cells(names[[1L]], names[[2L]], cells, list(totals = totals))
}

#' Assemble a bipartite network from the cells of a matrix, less its totals
#'
#' @param rows,columns Vectors of names.
#' @param cells List of `i`, `j` and `x`, which is text if it comes from a file.
#' @inheritParams without_totals
#' @param line Function from a row to words for its place in the file.
#' @noRd
bipartite_from_cells <- function(rows, columns, cells, options, line = function(row) NULL) {
  kept <- without_totals(list(rows, columns), cells, options)
  inside <- if (!all(unlist(kept))) kept[[1L]][cells$i] & kept[[2L]][cells$j]
  if (!is.null(inside)) cells <- lapply(cells, `[`, inside)
  cell <- function(at) cell_name(rows[[cells$i[[at]]]], columns[[cells$j[[at]]]])
  place <- function(at) paste(c(cell(at), line(cells$i[[at]])), collapse = " on ")
  if (is.character(cells$x)) cells$x <- parse_numbers(cells$x, place, options)
  web <- bipartite_from_links(
    unique_names(rows[kept[[1L]]], "row"), unique_names(columns[kept[[2L]]], "column"),
    cumsum(kept[[1L]])[cells$i], cumsum(kept[[2L]])[cells$j], check_weights(cells$x, place)
  )
  if (is.null(options$totals) && is.character(rows)) report_halves(web)
  web
}

#' The `i`, `j` and `x` of the cells that are not zero
#'
#' @param x A Matrix, or a base matrix.
#' @name cells
#' @noRd
sparse_cells <- function(x) {
  x <- methods::as(methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix"), "dMatrix")
  list(i = x@i + 1L, j = rep.int(seq_len(ncol(x)), diff(x@p)), x = x@x)
}
dense_cells <- function(x) {
  if (!is.numeric(x) && !is.logical(x)) {
    abort_input("A matrix must hold numbers, not {typeof(x)} values. For links, use a data frame.")
  }
  at <- unname(which(x != 0 | is.na(x))) - 1L
  list(i = at %% nrow(x) + 1L, j = at %/% nrow(x) + 1L, x = as.vector(x)[at + 1L])
}

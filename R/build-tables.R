# The arguments that choose the two columns of ids, and the headings that spare them.
end_arguments <- list(hypergraph = c("node", "hyperedge"), bipartite = c("row", "column"))
first_headings <- c("node", "nodes", "node_id", "vertex", "row", "rows")
second_headings <- c("column", "columns", outer(c("hyperedge", "edge"), c("", "s", "_id"), paste0))
known_headings <- list(
  node = first_headings, row = c(first_headings, "source", "from"),
  hyperedge = second_headings, column = c(second_headings, "target", "to")
)

#' Do the headings name both ends of a link?
#'
#' @param headings Character.
#' @param kind String. The ends of a graph's edges count only for `"bipartite"`.
#' @noRd
has_known_headings <- function(headings, kind = "bipartite") {
  known <- known_headings[end_arguments[[kind]]]
  any(tolower(headings) %in% known[[1L]]) && any(tolower(headings) %in% known[[2L]])
}

#' Does an argument name a column, rather than a file or nothing?
#'
#' @param choice Any object.
#' @param headings Character.
#' @noRd
names_column <- function(choice, headings) {
  rlang::is_string(choice) && tolower(choice) %in% tolower(headings)
}

#' Find one column of a table
#'
#' @param choice A name, a position or `NULL`.
#' @param headings Character.
#' @param arg String. The argument that gave `choice`.
#' @param what String. What the headings name.
#' @return An integer; `NA` if neither the caller nor a heading tells.
#' @noRd
find_column <- function(choice, headings, arg, what = "columns") {
  if (is.null(choice)) return(match(TRUE, tolower(headings) %in% known_headings[[arg]]))
  if (!is.character(choice)) return(check_count(choice, max = length(headings), arg = arg))
  at <- which(headings %in% choice)
  if (length(at) == 0L) at <- which(tolower(headings) %in% tolower(choice))
  if (length(at) != 1L || length(choice) != 1L) {
    abort_input("{.arg {arg}} must name one of the {what} {.val {headings}}; not {.val {choice}}.")
  }
  at
}

#' Find the two id columns of a table, and its column of weights
#'
#' @param headings Character.
#' @param ends Named list of two column choices.
#' @param weights A column's name, or anything else for none.
#' @param labels List of the names of columns that hold labels, from `label_headings()`.
#' @return Two or three positions.
#' @noRd
find_link_columns <- function(headings, ends, weights, labels = list()) {
  at <- vapply(names(ends), function(arg) find_column(ends[[arg]], headings, arg), integer(1))
  if (anyDuplicated(at) > 0L) at[vapply(ends, is.null, logical(1))] <- NA
  if (rlang::is_string(weights)) at <- c(at, find_column(weights, headings, "weights"))
  labelled <- unlist(lapply(labels, find_column, headings, "labels"))
  at[is.na(at)] <- setdiff(seq_along(headings), c(at, labelled))[seq_len(sum(is.na(at)))]
  if (anyNA(at) || anyDuplicated(at) > 0L) {
    abort_input("The table needs its own column for each of
      {.arg {c(names(ends), 'weights')[seq_along(at)]}}, but has {.val {headings}}.")
  }
  unname(at)
}

#' Take links from a data frame
#'
#' @param x A data frame, or a named list of columns.
#' @inheritParams find_link_columns
#' @inheritParams check_ids
#' @return A list of the ids `from` and `to`, `weights` (`NULL` unless a column was named) and
#'   `labels` (a vector for each side that has a column of them, in the order of `index_ids()`).
#' @noRd
table_links <- function(x, ends, weights, labels, place = function(at) paste("row", at)) {
  x <- as.list(x)
  at <- find_link_columns(names(x), ends, weights, labels)
  for (end in 1:2) check_ids(x[[at[[end]]]], names(ends)[[end]], place)
  labelled <- vapply(labels, find_column, integer(1), names(x), "labels")
  unused <- Filter(function(values) !isTRUE(all(values %in% 1)), x[-c(at, labelled)])
  numbers <- utils::head(names(Filter(holds_numbers, unused)), 3L)
  if (is.null(weights) && length(numbers) > 0L) {
    choices <- lapply(c(as.list(numbers), 1), function(weights) list(weights = weights))
    names(choices) <- c(paste0("\"", numbers, "\" is a weight"), "each row counts once")
    abort_choice("The numbers under {.val {numbers}} may be weights.", choices)
  }
  if (length(unused) > 0L) inform_user("Ignored the column{?s} {.val {names(unused)}}.")
  ids <- stats::setNames(x[at[1:2]], c("rows", "columns"))
  weights <- if (length(at) == 3L) check_weights(x[[at[[3L]]]], place)
  labels <- Map(label_by_id, ids[names(labels)], x[labelled])
  list(from = ids$rows, to = ids$columns, weights = weights, labels = labels)
}

#' Does a column hold numbers, perhaps as text?
#'
#' @param values Any object.
#' @noRd
holds_numbers <- function(values) {
  top <- if (is.character(values)) utils::head(values[nzchar(values)], 200L)
  is.numeric(values) || any(is_number_text(top)) && numeric_columns(cbind(top))
}

#' Refuse a data frame that may hold something other than links in its first two columns
#'
#' @param x A data frame.
#' @inheritParams find_link_columns
#' @noRd
check_link_table <- function(x, ends, weights, labels) {
  kind <- if ("row" %in% names(ends)) "bipartite" else "hypergraph"
  if (!is.null(c(unlist(ends), weights)) || has_known_headings(names(x), kind)) return()
  columns <- as.list(x)[!tolower(names(x)) %in% tolower(unlist(labels))]
  numeric <- unname(vapply(columns, is.numeric, NA))
  top <- if (all(numeric)) do.call(cbind, lapply(columns, utils::head, 200L))
  counts <- !is.null(top) && any(is.character(attr(x, "row.names")), are_counts(top))
  wide <- length(columns) > 2L & !identical(numeric, c(FALSE, FALSE, TRUE))
  if (!any(counts, wide, has_known_headings(names(x)), vapply(columns, is.logical, NA))) return()
  hints <- c(
    "If each row is a membership or a link, name its two columns in {.arg {names(ends)}}.",
    "For a matrix of counts, pass {.code as.matrix(x)}."[all(numeric)],
    "For a matrix of counts beside their names, pass {.code as.matrix(data.frame(x,
     row.names = {which(!numeric)}, check.names = FALSE))}."[sum(!numeric) == 1L],
    "If each row is a node, use {.code as_hypergraph(x, categorical = TRUE)}.",
    "If each row is a hyperedge, pass {.code apply(x, 1, na.omit, simplify = FALSE)}."[!counts]
  )
  cause <- "This data frame can be read in more than one way."
  abort_input(c(cause, rlang::set_names(hints, "*")), "ambiguous")
}

#' The sides whose `labels` are one string, which may name a column
#'
#' @param labels Any object.
#' @return A list of strings, named `rows` (for a hypergraph too) and `columns`.
#' @noRd
label_headings <- function(labels) {
  sides <- if (is_side_list(labels)) labels else list(rows = labels)
  Filter(function(side) rlang::is_string(side) && is.null(names(side)), sides)
}

#' One label for each distinct id, from a column that repeats it
#'
#' @param ids,labels Vectors of equal length. A missing label yields to a known one.
#' @param what String. What the labels are called.
#' @noRd
label_by_id <- function(ids, labels, what = "label") {
  ids <- index_ids(ids)
  known <- which(!is.na(labels))
  own <- labels[known[match(seq_along(ids$names), ids$index[known])]]
  odd <- ids$names[ids$index[match(TRUE, own[ids$index] != check_label_vector(labels))]]
  if (!is.na(odd)) abort_input("{.val {odd}} has more than one {what}.", "ids")
  unname(own)
}

#' Refuse arguments that this kind of input does not use
#'
#' @param given Named list of arguments; `NULL` stands for one not given.
#' @param where String. The input that they do not apply to.
#' @noRd
check_unused <- function(given, where) {
  unused <- names(given)[!vapply(given, is.null, logical(1))]
  if (length(unused) > 0L) abort_input("{.arg {unused}} cannot be used with {where}.")
}

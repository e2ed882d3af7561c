#' Build a hypergraph whose nodes are the rows of a table, with a hyperedge for each value
#'
#' @inheritParams as_hypergraph
#' @return A hypergraph with `variables`: the column that each hyperedge comes from.
#' @noRd
hypergraph_from_categories <- function(x, weights, nodes, labels, counts = NULL) {
  if (inherits(x, c("table", "ftable"))) {
    if (!is.null(counts)) abort_input("A table holds its own counts, so it takes no {.arg counts}.")
    x <- as.data.frame(x)
    counts <- x[[ncol(x)]]
    x <- x[-ncol(x)]
  }
  if (is.matrix(x)) x <- as.data.frame(x)
  if (!is.data.frame(x)) {
    abort_input("{.code categorical = TRUE} needs a data frame, not {describe_object(x)}.")
  }
  columns <- stats::setNames(as.list(x), make.unique(names(x)))
  given <- list(nodes = nodes, labels = labels, counts = counts)
  named <- names(Filter(rlang::is_string, given))
  at <- vapply(named, function(arg) find_column(given[[arg]], names(columns), arg), integer(1))
  given[named] <- lapply(columns[at], unname)
  columns <- columns[setdiff(seq_along(columns), at)]
  if (length(columns) == 0L) abort_input("The table has no column of categories.", "empty")
  nodes <- unique_names(given$nodes %||% row.names(x), "node")
  if (length(nodes) != nrow(x)) {
    abort_input("{.arg nodes} has {length(nodes)} name{?s} for {nrow(x)} row{?s}.")
  }
  values <- Map(category_values, columns, names(columns))
  if (!is.null(given$counts)) {
    rows <- counted_rows(given$counts, nrow(x), length(values))
    if (!is.null(labels)) given$labels <- align_labels(as_label_vector(given$labels), nodes)[rows]
    nodes <- make.unique(nodes[rows])
    values <- lapply(values, function(value) droplevels(value[rows]))
  }
  variables <- rep(names(columns), vapply(values, nlevels, integer(1)))
  edges <- paste0(variables, "=", unlist(lapply(values, levels)), recycle0 = TRUE)
  sizes <- unlist(lapply(values, function(value) tabulate(value, nlevels(value))))
  pins <- unlist(lapply(values, order, na.last = NA), use.names = FALSE)
  draft <- ordered_draft(nodes, offsets_of(sizes), pins, edges = make.unique(edges))
  draft$variables <- variables
  finish_hypergraph(draft, weights, labels = given$labels)
}

#' The variables that a file gives its hyperedges, if those are named as a table's are; else `NULL`
#'
#' @param variables A vector or `NULL`.
#' @param edges Character. The hyperedges' names.
#' @noRd
table_variables <- function(variables, edges) {
  named <- is.character(variables) && !anyNA(variables)
  if (named && all(startsWith(edges, paste0(variables, "=")))) variables
}

#' The row of each respondent, where a row stands for several
#'
#' @param counts Any object.
#' @param rows,columns Counts. The size of the table.
#' @noRd
counted_rows <- function(counts, rows, columns) {
  check_numbers(counts, 0, whole = TRUE)
  if (length(counts) != rows) {
    abort_input("{.arg counts} has {length(counts)} number{?s} for {rows} row{?s}.")
  }
  check_limit(sum(as.numeric(counts)) * columns, "memberships from counts")
  rep.int(seq_len(rows), counts)
}

#' One column as a factor of the values in use; blank text is missing
#'
#' @param column Any object.
#' @param name String. Its heading.
#' @noRd
category_values <- function(column, name) {
  if (!is.atomic(column) || NCOL(column) > 1L || is.complex(column) || is.raw(column)) {
    abort_input("The column {.val {name}} must hold one category for each row, but is
                 {describe_object(column)}.")
  }
  if (is.numeric(column) && any(column != trunc(column), na.rm = TRUE)) {
    inform_user("Each distinct number in {.val {name}} became a hyperedge. If these are
                 measurements, put them in classes first, with {.fn cut}.")
  }
  # The radix method sorts text the same way in every locale.
  distinct <- sort(unique(column), method = "radix")
  text <- id_text(distinct)
  factor(text, setdiff(text, c("", NA)))[match(column, distinct)]
}

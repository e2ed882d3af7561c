#' Read a table with a membership or a link a row
#'
#' @inheritParams from-text
#' @return A draft or a bipartite network, as `text$kind` asks.
#' @noRd
read_format_table <- function(text) {
  sheet <- read_sheet(text)
  columns <- sheet_columns(sheet, text)
  if (length(columns) > 2L && sheet$headings[[1L]] == "") columns <- columns[-1L]
  ends <- text[end_arguments[[text$kind]]]
  is_column <- function(name) names_column(name, names(columns))
  labels <- Filter(is_column, label_headings(text$labels))
  weights <- text$weights %||% Find(is_column, c("weight", "weights"))
  # A hypergraph's weights may be in a file of their own.
  if (rlang::is_string(weights) && !is_column(weights) && file.exists(weights)) weights <- 1
  at <- find_link_columns(names(columns), ends, weights, labels)
  place <- function(row) paste("line", sheet$lines[[row]])
  again <- function(at) (levels(columns[[at]]) == names(columns)[[at]])[columns[[at]]]
  for (row in which(again(at[[1L]]) & again(at[[2L]]) & sheet$header & is.null(text$header))) {
    abort_choice("The header recurs on {place(row)}.", list("it is a link" = list(header = TRUE)))
  }
  columns[-at[1:2]] <- lapply(columns[-at[1:2]], as.character)
  if (length(at) == 3L) {
    columns[[at[[3L]]]] <- parse_numbers(columns[[at[[3L]]]], place, text)
    columns <- without_total_row(columns, at, text$totals)
  }
  links <- table_links(columns, ends, weights, labels, place)
  links$labels <- lapply(links$labels, typed_labels)
  weighted <- length(at) == 3L | is.numeric(text$weights) & text$kind == "bipartite"
  took <- c("weights", "labels")[c(weighted, length(labels) > 0L)]
  if (text$kind == "hypergraph") return(structure(draft_from_links(links, FALSE), took = took))
  web <- bipartite_from_table(links, weights)
  structure(report_repeats(web, links$weights %||% rep(1, length(links$from))), took = took)
}

#' The columns of a sheet, as a named list of factors
#'
#' @param sheet A result of `read_sheet()`.
#' @inheritParams from-text
#' @noRd
sheet_columns <- function(sheet, text) {
  column <- function(at) cell_factor(sheet$cells[, at], sheet$lines, text)
  stats::setNames(lapply(seq_along(sheet$headings), column), sheet$headings)
}

#' Drop a table's last row if its label and its weight both say that it is the total
#'
#' @param columns Named list.
#' @param at Integer, from `find_link_columns()`.
#' @inheritParams as_bipartite_network
#' @noRd
without_total_row <- function(columns, at, totals) {
  last <- unlist(lapply(columns[at[1:2]], function(ids) as.character(utils::tail(ids, 1L))))
  weights <- columns[[at[[3L]]]]
  # Under the format's own headings, a full row is always a link.
  possible <- any(are_sums(last)) && ("" %in% last || !has_known_headings(names(columns)))
  adds_up <- isTRUE(all.equal(sum(weights), 2 * utils::tail(weights, 1L)))
  if (!possible || !(identical(totals, "drop") || is.null(totals) && adds_up)) return(columns)
  report_totals(last[are_sums(last)])
  lapply(columns, function(values) values[-length(values), drop = TRUE])
}

#' Read a table with a node a row and a variable a column
#'
#' @inheritParams from-text
#' @return A hypergraph.
#' @noRd
read_categories <- function(text) {
  check_unused(text[c("format", "totals", "relation", "node", "hyperedge")], "categorical = TRUE")
  sheet <- read_sheet(text, header = TRUE)
  words <- lapply(sheet_columns(sheet, text), as.character)
  columns <- lapply(words, function(values) typed_labels(replace(values, values == "NA", "")))
  if (rlang::is_string(text$counts)) {
    at <- find_column(text$counts, sheet$headings, "counts")
    place <- function(row) paste("line", sheet$lines[[row]])
    columns[[at]] <- parse_numbers(words[[at]], place, text)
  }
  if (sheet$headings[[1L]] == "") {
    text$nodes <- text$nodes %||% words[[1L]]
    columns <- columns[-1L]
  }
  given <- Filter(Negate(is.null), text[c("weights", "nodes", "labels", "counts")])
  rlang::exec(as_hypergraph, list2DF(columns), !!!given, categorical = TRUE)
}

#' Write a table
#'
#' @inherit format-writers
#' @noRd
write_format_table <- function(x, sep, spreadsheet) {
  one_mode <- is_hypergraph(x)
  named <- function(names, at) if (is.null(names)) at else as_fields(names, TRUE, at)
  edges <- pin_edges(x)
  columns <- list(named(x$nodes %||% x$rows, x$pins), named(x$edges %||% x$columns, edges))
  if (any(x$weights != 1)) columns[[3L]] <- if (one_mode) x$weights[edges] else x$weights
  headings <- c(end_arguments[[if (one_mode) "hypergraph" else "bipartite"]], "weight")
  # A row that repeats the header would be refused; headings match in any case.
  if (headings[[1L]] %in% c(x$nodes, x$rows)) headings[[1L]] <- toupper(headings[[1L]])
  c(text_bytes(headings[seq_along(columns)], sep), join_columns(columns, sep))
}

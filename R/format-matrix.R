# The corner of a matrix whose first row or column could be taken for something else.
matrix_corner <- "row\\column"

#' Read a matrix with names above and beside it
#'
#' @inheritParams from-text
#' @return A bipartite network.
#' @noRd
read_format_matrix <- function(text) {
  sheet <- read_sheet(text)
  roles <- column_roles(sheet, text)
  corner <- rowSums(sheet$cells[, roles$names, drop = FALSE] != "") == 0L
  above <- which(cumprod(corner & identical(sheet$headings[roles$names[1L]], "")) == 1L)
  above <- above[!numeric_columns(t(sheet$cells[above, , drop = FALSE]))]
  body <- setdiff(seq_along(sheet$lines), c(above, find_notes(sheet, roles$cells)))
  line <- function(row) paste("line", sheet$lines[[body[[row]]]])
  words <- function(i, j) cell_words(sheet$cells[i, j, drop = FALSE], sheet$lines[i], text)
  rows <- joined_names(words(body, roles$names), "row", line)
  headings <- cbind(sheet$headings[roles$cells], t(words(above, roles$cells)))
  columns <- joined_names(headings, "column", function(at) paste("column", roles$cells[[at]]))
  if (min(length(rows), length(columns)) == 0L) abort_input("The matrix has no cell.", "empty")
  given <- which(!data.table::`%chin%`(sheet$cells, c("0", "")))
  ends <- arrayInd(given, dim(sheet$cells))
  cells <- list(i = match(ends[, 1L], body), j = match(ends[, 2L], roles$cells))
  cells <- lapply(c(cells, list(x = sheet$cells[given])), `[`, !is.na(cells$i + cells$j))
  web <- bipartite_from_cells(rows, columns, cells, text, line)
  if (length(roles$labels) == 0L) return(web)
  labels <- typed_labels(c(words(body[match(web$rows, rows)], roles$labels)))
  structure(label_sides(web, list(rows = labels)), took = "labels")
}

#' Which columns of a matrix hold the row `names`, the known `labels` and the `cells`?
#'
#' @param sheet A result of `read_sheet()`.
#' @inheritParams from-text
#' @noRd
column_roles <- function(sheet, text) {
  headings <- sheet$headings
  label <- Filter(function(name) names_column(name, headings), label_headings(text$labels)["rows"])
  labels <- unlist(lapply(label, find_column, headings, "labels"), use.names = FALSE)
  others <- setdiff(seq_along(headings), labels)
  arg <- end_arguments[[text$kind]][[1L]]
  if (!is.null(text[[arg]])) {
    names <- if (!isFALSE(text[[arg]])) vapply(text[[arg]], find_column, 0L, headings, arg)
    others <- setdiff(others, names)
    words <- others[!numeric_columns(sheet$cells[, others, drop = FALSE])]
    # An unclosed quote among them would have swallowed rows.
    for (at in words) cell_factor(sheet$cells[, at], sheet$lines, text)
    if (length(words) > 0L) inform_user("Ignored the words under {.val {headings[words]}}.")
    return(list(names = names, labels = labels, cells = setdiff(others, words)))
  }
  words <- numeric_columns(top_cells(sheet))[others] %in% FALSE
  corner <- cumprod(headings[others] %in% c("", matrix_corner)) == 1L
  names <- others[if (any(corner)) corner else cumprod(words) == 1L]
  first <- sheet$cells[, others[[1L]]]
  if (all(length(names) == 0L, sheet$header, !anyDuplicated(first), first != "")) {
    abort_choice("The numbers under {.val {headings[others[1L]]}} could be names or cells.", list(
      "they are names" = stats::setNames(list(headings[[others[[1L]]]]), arg),
      "they are cells" = stats::setNames(list(FALSE), arg)
    ))
  }
  list(names = names, labels = labels, cells = setdiff(others, names))
}

#' Names from one or more parts each, such as genus and species; or else numbers
#'
#' @param parts Character matrix with a row for each name.
#' @inheritParams check_ids
#' @noRd
joined_names <- function(parts, what, place) {
  if (ncol(parts) == 0L) return(as.character(seq_len(nrow(parts))))
  names <- trim_blanks(parts[, 1L])
  check_ids(names, paste(what, "name"), place)
  for (at in seq_len(ncol(parts))[-1L]) names <- trim_blanks(paste(names, trim_blanks(parts[, at])))
  if (ncol(parts) > 1L) kept_apart(names) else names
}

#' The notes below a matrix: rows without cells below an empty row, where zeros are written out
#'
#' @inheritParams column_roles
#' @param columns Integer. The columns of cells.
#' @noRd
find_notes <- function(sheet, columns) {
  has_cells <- function(row) any(sheet$cells[row, columns] != "")
  last <- Position(has_cells, seq_along(sheet$lines), right = TRUE, nomatch = 0L)
  notes <- which(cumsum(seq_along(sheet$lines) > last & c(0L, diff(sheet$lines)) > 1L) > 0L)
  if (last == length(sheet$lines)) return(NULL)
  if (!"0" %in% sheet$cells) notes <- NULL
  inform_user("The rows from line {sheet$lines[[last + 1L]]} on have no cells. Skipped
               {length(notes)} of them as notes.")
  notes
}

#' Write a matrix
#'
#' @inherit format-writers
#' @noRd
write_format_matrix <- function(x, sep, spreadsheet) {
  check_limit(as.double(length(x$rows)) * length(x$columns), "cells")
  names <- c(x$rows, x$columns)
  unfit <- names[are_totals(names) | names != trim_blanks(names)]
  if (length(unfit) > 0L || min(lengths(x[c("rows", "columns")])) == 0L) {
    abort_input("A matrix needs a row and a column, and no name that would be trimmed or taken for a
                 total: {.val {unfit}}. Use {.code format = \"hif\"}.", "lossy")
  }
  weights <- column_words(x$weights)
  fields <- matrix(0L, length(x$columns) + 1L, length(x$rows))
  fields[1L, ] <- length(weights$words) + seq_along(x$rows)
  fields[cbind(pin_edges(x) + 1L, x$pins)] <- weights$index
  plain <- !any(numeric_columns(rbind(utils::head(x$rows, 200L))))
  header <- c(if (plain) "\"\"" else matrix_corner, as_fields(x$columns, TRUE)$words)
  words <- c(weights$words, as_fields(x$rows, TRUE)$words)
  c(text_bytes(header, sep), join_lines(words, fields, nrow(fields) * (0:ncol(fields)), sep))
}

sheet_arguments <- c("sep", "header", "skip", "comments", "dec", "totals", "node", "row")
whole_matrix <- c("cells", "isolated", "empty")

# For each format, the arguments that its reader uses, and what it holds besides memberships.
# "pins" formats list hyperedges; the others list the cells of a matrix.
# Format X is read by read_format_X() and written by write_format_X().
file_formats <- list(
  lines = list(uses = c("sep", "header", "skip", "comments"), holds = c("pins", "names")),
  simplices = list(uses = "skip", holds = c("pins", "names", "empty")),
  table = list(
    uses = c(sheet_arguments, "hyperedge", "column"),
    holds = c("pins", "cells", "names", "edge names", "weights")
  ),
  matrix = list(uses = sheet_arguments, holds = c(whole_matrix, "names", "edge names")),
  hif = list(holds = c(whole_matrix, "names", "edge names", "pins", "weights")),
  hmetis = list(uses = "skip", holds = c("pins", "weights", "isolated")),
  konect = list(uses = "skip", holds = whole_matrix),
  mtx = list(holds = whole_matrix),
  pajek = list(uses = c("skip", "relation"), holds = c(whole_matrix, "names", "edge names"))
)

#' The first of some patterns that matches, by its name
#'
#' @param patterns Named character.
#' @param text String.
#' @noRd
first_match <- function(patterns, text) {
  found <- vapply(patterns, grepl, NA, text, ignore.case = TRUE, perl = TRUE, useBytes = TRUE)
  if (any(found)) names(patterns)[found][[1L]]
}

#' The format that a file's name implies: `"sheet"` for a spreadsheet, and `NULL` for none
#'
#' @param file String.
#' @noRd
format_from_name <- function(file) {
  first_match(c(
    hif = "\\.(json|hif)$", hmetis = "\\.(hgr|hmetis)$", mtx = "\\.mtx$", pajek = "\\.(net|paj)$",
    simplices = "-(nverts|simplices)\\.txt$", lines = "(_he|^hyperedges-.*)\\.txt$",
    sheet = "\\.(csv|tsv|xls[xm]?)$", konect = "^out\\.(?!txt$)"
  ), sub("\\.gz$", "", basename(file), ignore.case = TRUE))
}

#' Is a file named like a spreadsheet?
#'
#' @inheritParams format_from_name
#' @noRd
is_spreadsheet <- function(file) identical(format_from_name(file), "sheet")

#' Name a format that is not read here
#'
#' @inheritParams format_from_name
#' @param bytes Raw.
#' @noRd
refuse_foreign_format <- function(file, bytes) {
  start <- utils::head(bytes, 300L)
  kind <- first_match(c(
    GraphML = "<graphml|\\.graphml$", GEXF = "<gexf|\\.gexf$", GML = "\\bgraph\\s*\\[|\\.gml$",
    "XML or HTML" = "^\\s*<(\\?xml|!doctype|html)", UCINET = "^\\s*dl\\b[\\s,]+n[rc]?\\s*=|\\.dl$",
    Graphviz = "^\\s*(di)?graph\\b[^\\n,]*\\{", "R data" = "^RD[AX]\\d\\n|\\.(rds|rda(ta)?)$",
    MATLAB = "^MATLAB \\d", PDF = "^%PDF-", Parquet = "\\.parquet$", SQLite = "^SQLite format",
    "tar archive" = "ustar[ 0]|\\.(tar|tgz)$", binary = "\\.(npy|pkl|pickle|h5|sav|dta|7z|rar)$"
  ), paste(rawToChar(start[start != 0L]), sub("\\.gz$", "", basename(file)), sep = "\n"))
  if (!is.null(kind)) {
    abort_input("Its format, {kind}, is not one that is read here. Open it with another package,
                 such as igraph, and pass the result to {.fn as_hypergraph}.", "file")
  }
}

# The first line of a file of hyperedges that could be taken for something else.
lines_signature <- "# A hyperedge a line"

#' The format that a file's first bytes declare, or else its name; `NULL` if its shape must tell
#'
#' @inheritParams from-text
#' @noRd
declared_format <- function(text) {
  format <- first_match(c(
    mtx = "^\\s*%%MatrixMarket", konect = "^\\s*%\\h*(bip|sym|asym)\\b",
    hif = "^\\s*\\{\\s*(\"[^\"]*\"\\s*:|\\}\\s*$)",
    pajek = "^\\s*(%.*\\n\\s*|\\*Network.*\\n\\s*)*\\*Vertices\\h+\\d",
    lines = paste0("^", lines_signature, "\\n"), matrix = paste0("^\\Q", matrix_corner, "\\E\\W")
  ), text$start) %||% format_from_name(text$file)
  if (!identical(format, "sheet")) format
}

#' Tell lines, a table and a matrix apart by the shape of the first 200 rows
#'
#' @inheritParams from-text
#' @noRd
format_from_shape <- function(text) {
  if (!is.null(unlist(text[end_arguments[[text$kind]]]))) return("table")
  one_mode <- text$kind == "hypergraph"
  shape <- first_rows(text)
  if (is.null(shape)) return(if (one_mode) "lines" else "table")
  format <- sure_format(shape, one_mode)
  if (!is.null(format)) return(format)
  choices <- list(
    "each line is a link or a membership" = list(format = "table"),
    "these two columns, or any others, hold the ids" = shape$ids,
    "it is a matrix" = list(format = "matrix"),
    "it is a matrix with these row names" = c(format = "matrix", shape$ids[1L]),
    "each row is a node, and each column a variable" = list(categorical = TRUE),
    "each line is a hyperedge" = c(list(format = "lines"), header = if (shape$headed) TRUE)
  )
  mixed <- shape$wide & !shape$body
  lines <- one_mode | !shape$even
  fits <- c(TRUE, mixed, shape$body, mixed & shape$headed, shape$wide & one_mode, lines)
  abort_choice("The file can be read in more than one way.", choices[fits])
}

#' The facts about a file's first rows by which its format is chosen
#'
#' @inheritParams from-text
#' @return A list, or `NULL` for one column, and for hyperedges that are plainly ragged numbers.
#' @noRd
first_rows <- function(text) {
  ragged <- split_text(text, limit = 200L)
  plain <- length(ragged$words) == 0L & !anyNA(ragged$fields) & text$kind == "hypergraph"
  if (plain && length(unique(edge_sizes(ragged))) != 1L) return(NULL)
  if (ragged$comments > 0L) ragged <- split_text(text, comments = FALSE, limit = 200L)
  sizes <- pmin(edge_sizes(ragged), 200L)
  values <- field_values(ragged, sequence(sizes, field_starts(ragged)))
  cells <- matrix("", length(sizes), max(0L, sizes))
  cells[sequence(sizes, seq_along(sizes), length(sizes))] <- replace(values, is.na(values), "")
  sheet <- suppressMessages(lay_out(list(cells = cells, lines = ragged$lines, plain = TRUE), text))
  kept <- !sheet$headings %in% unlist(label_headings(text$labels))
  headings <- sheet$headings[kept]
  body <- sheet$cells[, kept, drop = FALSE]
  if (ncol(body) < 2L) return(NULL)
  rows <- rbind(if (is.na(sheet$header)) headings, body)
  words <- unique(as.vector(rows))
  numbers <- array(as_numbers(flags_as_digits(words))[match(rows, words)], dim(rows))
  if (!isTRUE(sheet$header)) refuse_contacts(numbers, text)
  numeric <- numeric_columns(body)
  ids <- headings[order(numeric, colSums(rows == ""))]
  list(
    width = ncol(rows), wide = ncol(rows) > 2L, even = all(rows[, ncol(rows)] != ""),
    headed = isTRUE(sheet$header), numbered = sheet$numbered, spreadsheet = text$spreadsheet,
    corner = sum(cumprod(headings == "")), names = sum(!numeric),
    body = !is.unsorted(numeric) & !all(is.na(numbers)), counts = are_counts(numbers),
    known = has_known_headings(headings, text$kind) | names_column(text$weights, headings),
    weighted = names_column("weight", headings), told = !is.null(text$header),
    long = nrow(rows) > 2L, id_first = tolower(headings[[1L]]) %in% unlist(known_headings),
    distinct = !anyDuplicated(body[, 1L]), apart = are_apart(rows[, 1L], rows[, 2L]),
    ids = stats::setNames(as.list(ids[1:2]), end_arguments[[text$kind]])
  )
}

#' The format of a shape that fits only one, or else `NULL`
#'
#' @param shape A result of `first_rows()`.
#' @param one_mode Flag. Is a hypergraph wanted? If not, lines are never taken unasked.
#' @noRd
sure_format <- function(shape, one_mode) {
  named <- shape$body & shape$names == 1L
  keyed <- named & shape$distinct
  bare <- shape$body & shape$names == 0L
  links <- !shape$wide & !shape$counts & !keyed |
    shape$width == 3L & (shape$weighted | shape$body & shape$names == 2L & shape$corner == 0L)
  tabular <- any(
    (shape$headed & !shape$told | named) & (shape$even | shape$spreadsheet | shape$long),
    shape$body & shape$counts, shape$apart & !bare, shape$known,
    shape$spreadsheet & shape$even & !(bare & shape$width > 3L)
  )
  fits <- c(
    matrix = shape$corner > 1L | shape$corner == 1L & (named | bare & shape$width > 4L),
    table = shape$known & (!keyed | shape$id_first | !shape$wide),
    table = links & (!one_mode | shape$numbered),
    matrix = all(keyed, shape$width > 3L, !shape$weighted, !shape$known, shape$headed | !one_mode),
    matrix = bare & shape$width > 4L & !shape$headed & shape$even & !one_mode,
    lines = one_mode & !tabular
  )
  if (any(fits)) names(fits)[fits][[1L]]
}

#' Do two columns keep to their own ids, some of which recur, as in a table of memberships?
#'
#' @param first,second Vectors.
#' @noRd
are_apart <- function(first, second) {
  repeats <- anyDuplicated(first) + anyDuplicated(second)
  all(length(first) > 3L, second != "", !first %in% second, repeats > 0L)
}

#' Are these numbers cells, rather than ids?
#'
#' Ids are whole, leave no gap in a row, and seldom stand twice in it. Among them 0 is one of many.
#'
#' @param numbers Numeric matrix, with `NA` for blanks and words.
#' @noRd
are_counts <- function(numbers) {
  numbers <- numbers[, colSums(!is.na(numbers)) > 0L, drop = FALSE]
  if (min(dim(numbers)) < 2L) return(FALSE)
  zero <- !is.na(numbers) & numbers == 0
  twice <- apply(numbers, 1L, anyDuplicated, incomparables = NA) > 0L & ncol(numbers) > 2L
  gaps <- is.na(numbers[, -ncol(numbers)]) & !is.na(numbers[, -1L])
  any(numbers %% 1 != 0, gaps, mean(twice) > 0.5, zero[twice, ], min(colMeans(zero)) > 0.2,
      na.rm = TRUE)
}

#' Refuse a clock beside two columns of ids, as SocioPatterns and SNAP list contacts
#'
#' @inheritParams are_counts
#' @inheritParams from-text
#' @noRd
refuse_contacts <- function(numbers, text) {
  is_clock <- function(at) {
    steps <- diff(numbers[, at])
    late <- max(numbers[, at]) > 2 * max(numbers[, setdiff(1:3, at)])
    isTRUE(all(steps >= 0, sum(steps) > 0, late | all(steps %% 20 == 0)))
  }
  possible <- all(dim(numbers) > 2L, text$spreadsheet | text$separator != ",")
  if (possible && text$kind == "hypergraph" && (is_clock(1L) || is_clock(3L))) {
    abort_choice("This seems to be a list of timed contacts. Group those of each moment into
                  hyperedges, and pass that list to {.fn as_hypergraph}.",
                 list("each line is a hyperedge after all" = list(format = "lines")))
  }
}

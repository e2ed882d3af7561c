#' One sheet of a workbook as the bytes of a CSV file: the caller's, or the only one with a table
#'
#' @inheritParams read_network
#' @param bytes Raw. The workbook.
#' @noRd
workbook_bytes <- function(options, bytes) {
  rlang::check_installed("readxl", "to read workbooks.")
  paths <- if (bytes[[1L]] == charToRaw("P")) sheet_paths(options$file)
  sheets <- strictly(readxl::excel_sheets(options$file))
  at <- if (is.null(options$sheet)) setdiff(seq_along(sheets), grep("chartsheets/", paths))
  at <- at %||% find_column(options$sheet, sheets, "sheet", "sheets")
  xml <- lapply(paths[at], zipped_text, options$file)
  all <- lapply(seq_along(at), function(which) {
    errors <- if (is.null(paths)) xls_error_cells(bytes, at[[which]]) else error_cells(xml[[which]])
    sheet_cells(options$file, at[[which]], errors, if (is.null(paths)) "read_xls" else "read_xlsx")
  })
  tables <- which(vapply(all, function(cells) sum(rowSums(cells != "") > 1L) > 1L, NA))
  if (length(tables) > 1L) {
    choices <- lapply(sheets[at[tables]], function(name) list(sheet = name))
    names(choices) <- paste("you want sheet", at[tables])
    abort_choice("Several sheets hold a table.", choices)
  }
  chosen <- c(tables, 1L)[[1L]]
  if (length(at) > 1L) inform_user("Read the sheet {.val {sheets[[at[[chosen]]]]}}.")
  cells <- all[[chosen]]
  # A merged range is blank but for its first cell. That harms no title.
  merged <- all_matches(as.character(unlist(xml[chosen])), "mergeCell ref=\"\\K[A-Z0-9:]+")
  rows <- cell_places(sub(":.*", "", merged))[, 1L]
  harmful <- rows > max(0, options$skip) & rows %in% which(rowSums(cells != "") > 1L)
  for (range in merged[harmful]) {
    abort_input("The cells {range} are merged. Unmerge them, and write the value in each.", "file")
  }
  words <- unique(as.vector(cells))
  fields <- t(array(match(cells, words), dim(cells)))
  join_lines(quote_words(words), fields, ncol(cells) * (0:nrow(cells)))
}

#' Every cell of a sheet as text, from A1 on
#'
#' @param file String.
#' @param at Count. The sheet's position.
#' @param errors Matrix of the rows and columns of cells that readxl wrongly gives as blank.
#' @param reader String. The function of readxl.
#' @noRd
sheet_cells <- function(file, at, errors, reader) {
  table <- strictly(getExportedValue("readxl", reader)(
    file, at, readxl::cell_limits(c(1L, 1L)), col_names = FALSE, col_types = "list",
    .name_repair = "minimal", progress = FALSE
  ))
  values <- as.list(unlist(table, recursive = FALSE, use.names = FALSE))
  kinds <- replace(cpp_element_kinds(values), is.na(values), 0L)
  cells <- matrix("", nrow(table), ncol(table))
  numbers <- column_words(as.double(unlist(values[kinds == 1L])))
  cells[kinds == 1L] <- numbers$words[numbers$index]
  cells[kinds == 2L] <- as.character(unlist(values[kinds == 2L]))
  cells[kinds == 3L] <- vapply(values[kinds == 3L], format, "")
  errors <- errors[errors[, 1L] <= nrow(cells) & errors[, 2L] <= ncol(cells), , drop = FALSE]
  replace(cells, errors[cells[errors] == "", , drop = FALSE], "#ERROR")
}

#' The parts of an .xlsx workbook: where its sheets lie, and the text of one
#'
#' @param file,part Strings.
#' @name workbook-parts
#' @noRd
sheet_paths <- function(file) {
  parts <- strictly(utils::unzip(file, list = TRUE))
  if (!"xl/workbook.xml" %in% parts$Name) {
    kind <- if ("content.xml" %in% parts$Name) "an OpenDocument file" else "a zip archive"
    abort_input("This is {kind}, not an Excel workbook. Unpack it, or save it as CSV.", "file")
  }
  check_limit(max(parts$Length), "bytes")
  attribute <- function(name, tag, part = "xl/_rels/workbook.xml.rels") {
    all_matches(zipped_text(part, file), sprintf("[<:]%s\\s[^>]*?\\b%s=\"\\K[^\"]*", tag, name))
  }
  at <- match(attribute("\\w+:id", "sheet", "xl/workbook.xml"), attribute("Id", "Relationship"))
  sub("^(/?xl/)?", "xl/", attribute("Target", "Relationship")[at])
}
zipped_text <- function(part, file) rawToChar(all_bytes(strictly(unz(file, part, "rb"))))

#' The cells that hold an error, or a formula that was never worked out
#'
#' readxl gives them as blank, and a blank would count as zero. It also fills the whole rectangle
#' that the cells span, so this refuses one past the limit.
#'
#' @param xml String.
#' @param names Character, such as `"B7"`.
#' @return A matrix of rows and columns.
#' @noRd
error_cells <- function(xml) {
  places <- function(sign) {
    cell_places(all_matches(xml, paste0("<(\\w+:)?c(?=", sign, ")[^>]*?\\sr=\"\\K[A-Z]+[0-9]+")))
  }
  check_limit(prod(apply(rbind(0, places("\\s[^>]*[^/]>")), 2L, max)), "cells")
  places("\\s[^>]*(t=\"e\"|[^/]><f[^<]*(</f>)?(<v ?/>|<v></v>)?</c>)")
}
cell_places <- function(names) {
  letters <- substring(sprintf("%3s", sub("[0-9]+", "", names)), rep(1:3, each = length(names)))
  digits <- matrix(match(substr(letters, 1L, 1L), LETTERS, 0L), ncol = 3L)
  cbind(as.numeric(sub("[A-Z]+", "", names)), digits %*% 26^(2:0))
}

#' The cells of an .xls sheet that hold an error, found by the bytes that mark their records
#'
#' @inheritParams workbook_bytes
#' @inheritParams sheet_cells
#' @inherit error_cells return
#' @noRd
xls_error_cells <- function(bytes, at) {
  # A BoolErr record with its error flag, and a Formula record whose value is an error.
  typed <- find_bytes(bytes, c(5, 2, 8, 0))
  computed <- find_bytes(bytes, c(6, 0))
  computed <- computed[bytes[computed + 10L] == 2 & bytes[computed + 16L] == 255]
  starts <- c(typed[bytes[typed + 11L] == 1], computed[bytes[computed + 17L] == 255])
  # Each sheet's first record (BOF) follows the last one (EOF) of what comes before it.
  starts <- starts[findInterval(starts, find_bytes(bytes, c(10, 0, 0, 0, 9, 8))) == at]
  number <- function(from) 1L + as.integer(bytes[from]) + 256L * as.integer(bytes[from + 1L])
  cbind(number(starts + 4L), number(starts + 6L))
}

#' Every match of a pattern
#'
#' @param text Character.
#' @param pattern String. A Perl regular expression.
#' @noRd
all_matches <- function(text, pattern) {
  as.character(unlist(regmatches(text, gregexpr(pattern, text, perl = TRUE, useBytes = TRUE))))
}

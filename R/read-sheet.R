#' Read rectangular text, and part it into headings and body
#'
#' @inheritParams from-text
#' @param header Flag or `NA`. What to assume of a first row that gives no sign.
#' @return As `lay_out()`.
#' @noRd
read_sheet <- function(text, header = NA) {
  cells <- read_cells(text)
  sheet <- lay_out(list(cells = cells, lines = seq_len(nrow(cells))), text, header)
  if (ncol(sheet$cells) < 2L) {
    abort_input("Found fewer than two columns. Is {.arg sep} or {.arg skip} needed?", "file")
  }
  if (!is.null(sheet$doubt)) abort_choice("{sheet$doubt}", sheet$choices)
  beyond <- if (sheet$headings[[ncol(sheet$cells)]] == "") sheet$cells[, ncol(sheet$cells)] != ""
  if (any(beyond)) {
    abort_input("Line {sheet$lines[beyond][[1L]]} has more fields than the header. Quote names that
                 hold the separator, undo merged cells, or pass over a title with {.arg skip}.")
  }
  sheet
}

#' Every cell of a delimited file, as a matrix of text with a row for each line
#'
#' Left to itself, `fread()` passes over first lines of another length without a word, whether they
#' are titles or data. With `fill` it keeps them all, below a header of our own with two fields.
#'
#' @inheritParams from-text
#' @noRd
read_cells <- function(text) {
  bytes <- text$bytes
  returns <- find_bytes(bytes, "\r")
  lone <- returns[bytes[returns + 1L] != charToRaw("\n")]
  if (length(lone) > 0L) bytes[lone] <- charToRaw("\n")
  # A small file can stand for a huge sheet.
  ends <- c(0L, find_bytes(bytes, "\n"), length(bytes))
  if (as.double(max(diff(ends))) * length(ends) > size_limits[["cells"]]) {
    marks <- find_bytes(bytes, text$separator)
    check_limit(max(diff(findInterval(ends, marks))) * (length(ends) - 2) - length(marks), "cells")
  }
  skipped <- ends[[min(length(ends), max(0, text$skip) + 1)]]
  if (skipped > 0L) bytes[setdiff(seq_len(skipped), ends)] <- charToRaw(" ")
  copy <- tempfile()
  on.exit(unlink(copy))
  write_bytes(list(text_bytes(c("a", "b"), text$separator), bytes), copy)
  columns <- strictly(data.table::fread(
    file = copy, sep = text$separator, dec = ".", header = TRUE, fill = Inf, na.strings = NULL,
    colClasses = "character", encoding = "UTF-8", showProgress = FALSE, data.table = FALSE
  ))
  cells <- unlist(columns, use.names = FALSE)
  dim(cells) <- dim(columns)
  cells
}

#' Cells as the words that they stand for. Numbers need none of this, so it waits for the names
#'
#' @param cells Character, with a row for each of `lines`.
#' @param lines Integer.
#' @inheritParams from-text
#' @return As `cells`, or for `cell_factor()` a factor.
#' @noRd
cell_factor <- function(cells, lines, text) {
  first <- data.table::chmatch(cells, cells)
  fresh <- first == seq_along(first)
  words <- cells[fresh]
  place <- function(at) paste("line", lines[[(which(fresh)[[at]] - 1L) %% length(lines) + 1L]])
  plain <- plain_words(words, text, place, escaped = TRUE)
  quoted <- grep("\"", words, fixed = TRUE)
  for (at in quoted[grepl("^\"([^\"]|$)", words[quoted])]) abort_unclosed(place(at))
  # fread() leaves a quote inside quotes as it was written: doubled, or behind a backslash.
  plain[quoted] <- gsub("\"\"|\\\\\"(?!\")", "\"", plain[quoted], perl = TRUE)
  codes <- cumsum(fresh)[first]
  if (identical(plain, words)) return(structure(codes, levels = words, class = "factor"))
  factor(plain, unique(plain))[codes]
}
cell_words <- function(cells, lines, text) {
  replace(cells, TRUE, as.character(cell_factor(cells, lines, text)))
}

#' Leave out comments, titles, empty rows and row numbers, and take the header off the rest
#'
#' @param sheet List of `cells`, a character matrix, each row's line (`lines`), and `plain` if the
#'   cells are words already.
#' @inheritParams read_sheet
#' @return `sheet` without its header, and with `headings`; `header` (a flag, or `NA`); `numbered`
#'   (did it have row numbers?); and any `doubt` with its `choices`.
#' @noRd
lay_out <- function(sheet, text, header = NA) {
  sheet <- with_corner(without_titles(without_comments(drop_rows(sheet), text), text))
  top <- top_cells(sheet)
  sheet$header <- text$header %||% sheet$header %||% is_header(top, text, header)
  if (is.na(sheet$header) && is.null(sheet$doubt)) {
    sheet$doubt <- paste("Line", sheet$lines[[1L]], "could be a header or data.")
    sheet$choices <- list("that line is the header" = list(header = TRUE))
    sheet$choices[["that line is data"]] <- c(list(header = FALSE), skip = sheet$titles)
  }
  headings <- as.character(seq_len(ncol(sheet$cells)))
  if (!isFALSE(sheet$header)) {
    headings <- sheet$cells[1L, ]
    if (is.null(sheet$plain)) headings <- cell_words(headings, sheet$lines[[1L]], text)
    headings <- trim_blanks(headings)
    sheet[c("cells", "lines")] <- list(sheet$cells[-1L, , drop = FALSE], sheet$lines[-1L])
  }
  # read.csv() calls row numbers "X". So may a column of ids be, if they recur or the caller says.
  ids <- identical(headings[1L], "X") && (anyDuplicated(top[, 1L]) || names_headings(text, "X"))
  unnamed <- headings[1:2] %in% c("", if (!ids) "X")
  sheet$numbered <- ncol(top) > 2L && identical(unnamed, c(TRUE, FALSE)) &&
    all(grepl("^[0-9]+$", top[-1L, 1L]), !numeric_columns(top[-1L, 2L, drop = FALSE]))
  if (sheet$numbered) {
    inform_user("Ignored the row numbers in the first column.")
    sheet$cells <- sheet$cells[, -1L, drop = FALSE]
  }
  c(sheet, list(headings = utils::tail(headings, ncol(sheet$cells))))
}

#' Parts of a sheet: without some rows, empty rows and margins; or its first 200 rows and columns
#'
#' @inheritParams lay_out
#' @param rows Integer.
#' @name sheet-parts
#' @noRd
drop_rows <- function(sheet, rows = NULL) {
  cells <- sheet$cells
  open <- which(!nzchar(cells[seq_len(nrow(cells))]))
  rows <- union(rows, open[rowSums(cells[open, , drop = FALSE] != "") == 0L])
  if (length(rows) == nrow(cells)) abort_input("The file has no data.", "empty")
  if (length(rows) > 0L) cells <- cells[-rows, , drop = FALSE]
  is_used <- function(at) nzchar(cells[1L, at]) || any(nzchar(cells[, at]))
  used <- Position(is_used, seq_len(ncol(cells))):Position(is_used, seq_len(ncol(cells)), TRUE)
  if (length(used) < ncol(cells)) cells <- cells[, used, drop = FALSE]
  replace(sheet, c("cells", "lines"), list(cells, sheet$lines[-c(rows, length(sheet$lines) + 1L)]))
}
top_cells <- function(sheet) {
  top <- utils::head(sheet$cells, c(200L, 200L))
  if (all(validUTF8(top))) top else replace(top, !validUTF8(top), "?")
}

#' Leave out comments. A marked row with several cells may instead be the header, or data
#'
#' @inheritParams lay_out
#' @noRd
without_comments <- function(sheet, text) {
  first <- sheet$cells[, 1L]
  marked <- if (!isFALSE(text$comments)) which(startsWith(first, "#") | startsWith(first, "%"))
  marked <- marked[isTRUE(text$comments) | grepl("^[#%]+( |$)", first[marked], useBytes = TRUE)]
  if (length(marked) == 0L || is_quoted(first[[marked[[1L]]]], text)) return(sheet)
  widths <- rowSums(sheet$cells[marked, , drop = FALSE] != "")
  below <- top_cells(drop_rows(sheet, marked))
  above <- marked == seq_along(marked)
  open <- all(is.null(text$comments), text$separator != " ") & widths > 1L
  heading <- open & marked == sum(above) & widths >= ncol(below) & !heads(below, text)
  heading <- heading & !isFALSE(text$header)
  if (any(heading) && any(is_number_text(below[1L, ]), first_row_recurs(below))) {
    sheet$header <- TRUE
    sheet$cells[marked[heading], 1L] <- sub("^[#%]+ +", "", first[marked[heading]])
  }
  doubtful <- marked[open & !above | heading & is.null(sheet$header)]
  if (length(doubtful) > 0L) {
    sheet$doubt <- paste("Line", sheet$lines[[doubtful[[1L]]]], "could be a comment or a row.")
    sheet$choices <- list("it is a comment" = list(comments = TRUE))
    sheet$choices[["it is a row"]] <- list(comments = FALSE)
  }
  marked <- marked[!(heading & isTRUE(sheet$header))]
  report_comments(length(marked))
  drop_rows(sheet, marked)
}

#' Leave out titles: lone cells at the top, and rows that are narrower than a sure header below
#'
#' @inheritParams lay_out
#' @noRd
without_titles <- function(sheet, text) {
  top <- top_cells(sheet)
  widths <- max.col(top != "", "last")
  if (names_headings(text, top[1L, ])) return(sheet)
  ends_titles <- function(row) {
    known <- names_headings(text, top[row + 1L, ]) & (row == 1L | diff(sheet$lines[row + 0:1]) > 1L)
    above <- top[1:row, , drop = FALSE]
    lone <- all(rowSums(above != "") == 1L, !is_number_text(above))
    # Rows of names above a matrix start with their corner, as a title seldom does.
    corner <- above[, 1L] == "" & !(lone & top[row + 1L, min(2L, ncol(top))] != "")
    all(widths[1:row] < widths[[row + 1L]] | known, !corner) &&
      (lone || heads(top[-(1:row), , drop = FALSE], text))
  }
  last <- if (!isFALSE(text$header)) Find(ends_titles, rev(seq_len(min(10L, nrow(top) - 1L))))
  if (is.null(last)) return(sheet)
  inform_user("Skipped {last} line{?s} of title.")
  drop_rows(c(sheet, titles = as.numeric(sheet$lines[[last]])), 1:last)
}

#' Give a header that is one short, as `write.table()` saves it, its empty corner
#'
#' @inheritParams lay_out
#' @noRd
with_corner <- function(sheet) {
  width <- ncol(sheet$cells)
  first <- sheet$cells[1L, ]
  if (!identical(which(first == ""), width) || !all(validUTF8(first))) return(sheet)
  numeric <- numeric_columns(top_cells(sheet)[-1L, , drop = FALSE])
  numbers <- mean(is_number_text(first[-width]))
  fits <- if (numeric[[1L]]) numbers == 0 else all(numeric[-1L], numbers %in% 0:1)
  if (all(fits, sheet$cells[-1L, width] != "", !anyDuplicated(sheet$cells[-1L, 1L]))) {
    sheet$cells[1L, ] <- c("", first[-width])
  }
  sheet
}

#' Is the first row a header?
#'
#' `heads()` asks for a sure sign: known headings, an empty corner, or words above numbers.
#' Without one, `is_header()` is `FALSE` for a row of numbers, and `NA` for one that recurs.
#'
#' @param top Character matrix.
#' @inheritParams read_sheet
#' @name header-signs
#' @noRd
heads <- function(top, text) {
  first <- flags_as_digits(trim_blanks(top[1L, ]))
  corner <- first[[1L]] == "" && (startsWith(text$start, "\"\"") || !all(numeric_columns(top)))
  if (any(corner, names_headings(text, first), first[[1L]] == matrix_corner)) return(TRUE)
  above <- numeric_columns(top[-1L, , drop = FALSE], least = 1) & !is_missing_text(first)
  any(above) && !any(is_number_text(first))
}
is_header <- function(top, text, header) {
  numbers <- is_number_text(flags_as_digits(top[1L, ]))
  if (heads(top, text)) return(TRUE)
  if (all(numbers[[1L]], numbers | top[1L, ] == "")) return(FALSE)
  if (first_row_recurs(top)) NA else header
}
first_row_recurs <- function(top) any(t(top[-1L, , drop = FALSE]) == top[1L, ] & top[1L, ] != "")

#' Does a row hold known headings, or one that the caller named?
#'
#' @inheritParams from-text
#' @param row Character.
#' @noRd
names_headings <- function(text, row) {
  named <- c(text[c(unlist(end_arguments), "weights", "counts")], label_headings(text$labels))
  has_known_headings(row) || any(vapply(named, names_column, NA, row))
}

#' Which columns hold numbers, in at least half of the cells that hold anything?
#'
#' @inheritParams header-signs
#' @param least Number. By how many the numbers must outnumber the words.
#' @noRd
numeric_columns <- function(top, least = 0) {
  words <- unique(as.vector(top))
  votes <- ifelse(is_missing_text(words), 0, 2 * is_number_text(flags_as_digits(words)) - 1)
  colSums(array(votes[match(top, words)], dim(top))) >= least
}

#' Is this how people and spreadsheets write a missing number?
#'
#' @param text Character.
#' @noRd
is_missing_text <- function(text) {
  grepl("^(|NA|NaN|[-?]|#(N/A|ERROR|.+[!?]))$", text, perl = TRUE, useBytes = TRUE)
}

#' Trim blanks of any kind
#'
#' @param names Character.
#' @noRd
trim_blanks <- function(names) trimws(names, whitespace = "[\\h\\v]")

#' Run code that reads one file: name the file in errors, and gather messages into one
#'
#' @param file String.
#' @param code Expression.
#' @noRd
reading <- function(file, code) {
  notes <- new.env()
  value <- withCallingHandlers(
    if (utils::file_test("-f", file)) code else abort_input("There is no such file.", "file"),
    hypercomm_message = function(note) {
      notes$text <- c(notes$text, conditionMessage(note))
      invokeRestart("muffleMessage")
    },
    hypercomm_error = function(error) {
      if (!is.null(error$file)) return()
      classes <- union(grep("^hypercomm_error", class(error), value = TRUE), "hypercomm_error_file")
      report <- paste0("Cannot read ", file, ".\n", conditionMessage(error))
      rlang::abort(report, classes, file = file, choices = error$choices, call = NULL)
    }
  )
  report <- paste(c(paste0("In ", file, ":"), notes$text), collapse = "\n")
  if (!is.null(notes$text)) rlang::inform(report, "hypercomm_message")
  value
}

#' Check that an argument is one path
#'
#' @inheritParams check_numbers
#' @noRd
check_path <- function(x, arg = rlang::caller_arg(x)) {
  if (!rlang::is_string(x) || !nzchar(x)) {
    abort_input("{.arg {arg}} must be the path of a file, not {describe_object(x)}.")
  }
}

#' Give another package's errors and warnings the class of a fault in a file
#'
#' @param code Expression. It runs to its end after a warning, so that it can clean up.
#' @noRd
strictly <- function(code) {
  faults <- new.env()
  record <- function(fault) {
    faults$text <- c(faults$text, conditionMessage(fault))
    if (inherits(fault, "warning")) tryInvokeRestart("muffleWarning")
  }
  value <- withCallingHandlers(tryCatch(code, error = record), warning = record)
  if (!is.null(faults$text)) {
    abort_input("{strtrim(iconv(faults$text[[1L]], 'UTF-8', 'UTF-8', '?'), 300L)}", "file")
  }
  value
}

#' The bytes of a file, decompressed, or of a connection, which is then closed
#'
#' @param file String.
#' @param connection An open connection.
#' @param size Number. The bytes to expect.
#' @noRd
read_bytes <- function(file) {
  check_limit(file.size(file), "bytes")
  bytes <- all_bytes(strictly(gzfile(file, "rb")), file.size(file) + 1)
  gzipped <- identical(readBin(file, raw(), 2L), as.raw(c(0x1f, 0x8b)))
  if (gzipped && !isTRUE(gzip_size(file) <= length(bytes))) abort_input("The file is truncated.")
  bytes
}
all_bytes <- function(connection, size = 2^16) {
  force(connection)
  on.exit(close(connection))
  chunks <- list()
  while (length(chunk <- strictly(readBin(connection, raw(), size))) > 0L) {
    chunks <- c(chunks, list(chunk))
    check_limit(sum(lengths(chunks)), "bytes")
    size <- min(sum(lengths(chunks)), 2^24)
  }
  if (length(chunks) == 1L) chunks[[1L]] else unlist(chunks) %||% raw()
}

#' The size that a gzipped file declares for its last member, or `NA` if it is too short for that
#'
#' A file that was cut short has compressed data there. R's connections read it without a word.
#'
#' @param file String.
#' @noRd
gzip_size <- function(file) {
  bytes <- readBin(file, raw(), file.size(file))
  if (length(bytes) < 18L) NA else sum(as.integer(utils::tail(bytes, 4L)) * 256^(0:3))
}

#' Load a file as UTF-8 text; a workbook's sheet becomes the text of a CSV file
#'
#' @inheritParams read_network
#' @return `options`, with the `bytes`, their `start` as a string, their `separator`, and whether
#'   the file is a `spreadsheet`.
#' @noRd
load_text <- function(options) {
  bytes <- read_bytes(options$file)
  workbook <- paste(bytes[1:4], collapse = "") %in% c("504b0304", "d0cf11e0")
  if (workbook) {
    check_unused(options[c("sep", "encoding")], "a workbook")
    bytes <- workbook_bytes(options, bytes)
  } else {
    check_unused(options["sheet"], "anything but a workbook")
    if (is.null(options$format)) refuse_foreign_format(options$file, bytes)
    bytes <- as_utf8(bytes, options$encoding)
  }
  start <- iconv(rawToChar(bytes[seq_len(min(length(bytes), 2^15))]), "latin1", "ASCII", "?")
  start <- gsub("\r\n?", "\n", sub("^ +", "", start, perl = TRUE), perl = TRUE)
  c(options, list(
    bytes = bytes, start = start,
    separator = if (workbook) "," else options[["sep"]] %||% find_separator(start, options$skip),
    spreadsheet = workbook || is_spreadsheet(options$file)
  ))
}

#' Bytes as UTF-8
#'
#' @param bytes Raw.
#' @param encoding String or `NULL`.
#' @noRd
as_utf8 <- function(bytes, encoding) {
  convert <- function(pieces) iconv(pieces, encoding, "UTF-8", toRaw = TRUE)
  if (!is.null(encoding)) bytes <- strictly(convert(list(bytes))[[1L]])
  if (is.null(bytes) || length(find_bytes(bytes, 0L, all = FALSE)) > 0L) abort_encoding()
  # Blanks in place of the byte-order mark spare a shifted copy of the file.
  if (identical(bytes[1:3], as.raw(c(0xef, 0xbb, 0xbf)))) bytes[1:3] <- charToRaw(" ")
  bytes
}

#' Where some bytes stand among others
#'
#' @param bytes Raw.
#' @param wanted A string, or the values of bytes.
#' @param all Flag. Find every place, or only the first?
#' @noRd
find_bytes <- function(bytes, wanted, all = TRUE) {
  wanted <- if (is.character(wanted)) charToRaw(wanted) else as.raw(wanted)
  grepRaw(wanted, bytes, fixed = TRUE, all = all)
}

#' Refuse bytes that are not text
#'
#' @param place String. Where they stand.
#' @noRd
abort_encoding <- function(place = "the file") {
  abort_input("Found bytes that are not UTF-8 text in {place}. Give its {.arg encoding}, such as
               {.val windows-1252} or {.val UTF-16}.", "encoding")
}

# An earlier one wins a tie: decimal commas go with semicolons.
separators <- c("\t", ";", ",", "|")

#' The separator that most of a file's first lines hold outside quotes, or else a blank
#'
#' @param start String.
#' @param skip Count or `NULL`. Lines to pass over.
#' @noRd
find_separator <- function(start, skip) {
  lines <- strsplit(start, "\n", fixed = TRUE)[[1L]]
  lines <- utils::head(lines[seq_along(lines) > max(0, skip)], 200L)
  # Comments, quoted text and tabs that only pad say nothing.
  lines <- gsub("^ *[#%]+ .*|\"[^\"]*\"|(?<=[,;])\t+|\t+$", "", lines, perl = TRUE)
  counts <- vapply(separators, function(mark) sum(grepl(mark, lines, fixed = TRUE)), 0L)
  if (max(counts) > 0L) separators[[which.max(counts)]] else " "
}

#' Was a word quoted in the file?
#'
#' @param word String.
#' @inheritParams from-text
#' @noRd
is_quoted <- function(word, text) {
  length(find_bytes(text$bytes, paste0("\"", gsub("\"", "\"\"", word), "\""), all = FALSE)) > 0L
}

#' Check the distinct words of a file, and undo what only served to store them
#'
#' @param words Character.
#' @inheritParams from-text
#' @inheritParams check_ids
#' @param escaped Flag. May an apostrophe shield a word from being run as a formula?
#' @noRd
plain_words <- function(words, text, place, escaped = text$spreadsheet) {
  broken <- match(FALSE, validUTF8(words))
  if (!is.na(broken)) abort_encoding(place(broken))
  shielded <- if (escaped) which(startsWith(words, "'"))
  words[shielded] <- sub(paste0("^'", formula_start), "", words[shielded], perl = TRUE)
  # The combining accents of Latin, Greek and Cyrillic text start with this byte.
  if (length(words) == 0L || length(find_bytes(text$bytes, 0xcc, all = FALSE)) == 0L) return(words)
  normal <- utf8::utf8_normalize(words)
  ifelse(normal %in% normal[duplicated(normal)], normal, words)
}

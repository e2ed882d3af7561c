# What a spreadsheet would run as a formula.
formula_start <- "(?=['\\s]*[-=+@])"

#' Names as a column of fields, in the form that `join_columns()` takes
#'
#' @param names Character.
#' @param spreadsheet Flag. Put an apostrophe before what starts like a formula?
#' @param index Integer. The name on each line.
#' @noRd
as_fields <- function(names, spreadsheet = FALSE, index = seq_along(names)) {
  names <- enc2utf8(names)
  unfit <- !validUTF8(names) | !nzchar(names) | nchar(names, "bytes") > 1e5
  odd <- grep("[^\\w.]", names, perl = TRUE, useBytes = TRUE)
  distinct <- unique(names[odd[!unfit[odd]]])
  lost <- grepl("[\r\n]", distinct) | duplicated(utf8::utf8_normalize(distinct))
  for (name in c(names[unfit], distinct[lost])) {
    abort_input("Cannot write {.val {strtrim(encodeString(name), 60L)}}: it is empty, too long or
      not valid text, has a line break, or differs from another only in how an accent is stored.
      Try {.code format = \"hif\"}.", "lossy")
  }
  if (spreadsheet) names[odd] <- sub(paste0("^", formula_start), "'", names[odd], perl = TRUE)
  list(words = replace(names, odd, quote_words(names[odd])), index = index)
}

#' Quote the words that need it
#'
#' @param words Character.
#' @noRd
quote_words <- function(words) {
  at <- grep("[^\\w.-]", words, perl = TRUE, useBytes = TRUE)
  replace(words, at, paste0("\"", gsub("\"", "\"\"", words[at], fixed = TRUE), "\""))
}

#' One line of text as bytes
#'
#' @param fields Character or integer.
#' @param sep String.
#' @noRd
text_bytes <- function(fields, sep = " ") {
  c(charToRaw(enc2utf8(paste(fields, collapse = sep))), charToRaw("\n"))
}

#' Lines of fields as bytes
#'
#' @param words Character.
#' @param fields Integer. A position in `words`, or else a whole number with its sign turned.
#' @param offsets Integer. Where each line starts in `fields`; by default a field a line.
#' @param sep String.
#' @noRd
join_lines <- function(words, fields, offsets = 0:length(fields), sep = ",") {
  with_core(cpp_join_lines(enc2utf8(words), fields, offsets, sep))
}

#' A column in the form that `join_lines()` takes
#'
#' Doubles get the fewest digits that read back as the same number.
#'
#' @param column Integers of at least zero, doubles, or a list of `words` and `index`.
#' @noRd
column_words <- function(column) {
  if (is.list(column)) return(column)
  if (is.integer(column)) return(list(words = character(), index = -column))
  distinct <- unique(column)
  words <- sprintf("%.15g", distinct)
  inexact <- which(as.numeric(words) != distinct)
  words[inexact] <- sprintf("%.17g", distinct[inexact])
  list(words = words, index = match(column, distinct))
}

#' Columns of equal length as bytes
#'
#' @param columns List of what `column_words()` takes.
#' @param sep String.
#' @noRd
join_columns <- function(columns, sep = ",") {
  columns <- lapply(columns, column_words)
  words <- lapply(columns, `[[`, "words")
  shifts <- (cumsum(lengths(words)) - lengths(words)) * (lengths(words) > 0L)
  fields <- do.call(rbind, Map(function(column, shift) column$index + shift, columns, shifts))
  join_lines(unlist(words), fields, nrow(fields) * (0:ncol(fields)), sep)
}

#' Write files, replacing none until all are complete
#'
#' @param paths Character.
#' @param contents List of raw vectors.
#' @noRd
write_atomically <- function(paths, contents) {
  paths <- vapply(paths, writable_path, "")
  if (anyDuplicated(paths) > 0L) abort_input("Each file needs a path of its own.", "file")
  drafts <- tempfile(rep(".hypercomm", length(paths)), dirname(paths))
  on.exit(unlink(drafts))
  for (at in seq_along(paths)) {
    writing(paths[[at]], write_bytes(contents[at], drafts[[at]], grepl("\\.gz$", paths[at], TRUE)))
    if (file.exists(paths[[at]])) Sys.chmod(drafts[[at]], file.mode(paths[[at]]), use_umask = FALSE)
  }
  suspendInterrupts(move_into_place(drafts, paths))
}

#' Rename files, and put the old ones back if any renaming fails
#'
#' @param drafts,paths Character. What each file is called, and what it is to be called.
#' @noRd
move_into_place <- function(drafts, paths) {
  path <- paths[[1L]]
  if (length(paths) == 1L) return(writing(path, file.rename(drafts, path)))
  old <- paste0(drafts[[1L]], "-old")
  if (file.exists(path)) writing(path, file.rename(path, old))
  undo <- function(error) if (file.exists(old)) file.rename(old, path) else unlink(path)
  withCallingHandlers({
    writing(path, file.rename(drafts[[1L]], path))
    move_into_place(drafts[-1L], paths[-1L])
  }, error = undo)
  unlink(old)
}

#' Run code that writes one file, and name that file in errors
#'
#' @param path String.
#' @param code Expression.
#' @noRd
writing <- function(path, code) {
  withCallingHandlers(strictly(code), hypercomm_error = function(error) {
    abort_input("Cannot write {.file {path}}: {conditionMessage(error)}", "file")
  })
}

#' Check that a file can be written, and follow links to it
#'
#' @param path String.
#' @noRd
writable_path <- function(path) {
  folder <- normalizePath(dirname(path), mustWork = FALSE)
  full <- if (file.exists(path)) normalizePath(path) else file.path(folder, basename(path))
  causes <- c(
    "its folder does not exist" = !dir.exists(folder),
    "it is a folder or a device" = dir.exists(full) || "/dev" %in% c(folder, dirname(full)),
    "permission is denied" = any(file.access(c(dirname(full), full[file.exists(full)]), 2L) != 0L)
  )
  if (any(causes)) abort_input("Cannot write {.file {path}}: {names(which(causes))[[1L]]}.", "file")
  full
}

#' Write bytes to a new file
#'
#' @param pieces List of raw vectors.
#' @param path String.
#' @param gzipped Flag.
#' @noRd
write_bytes <- function(pieces, path, gzipped = FALSE) {
  connection <- if (gzipped) gzfile(path, "wb", compression = 2L) else file(path, "wb")
  tryCatch(lapply(pieces, writeBin, connection), finally = close(connection))
  # A connection does not report a full disk when it flushes its last bytes.
  written <- if (gzipped) gzip_size(path) else file.size(path)
  if (!isTRUE(written == sum(lengths(pieces)))) stop("it was cut short. Is the disk full?")
}

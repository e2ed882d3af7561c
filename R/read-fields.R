#' Split a file into lines with any number of fields
#'
#' @inheritParams from-text
#' @param sep,comments String and flag, as in the core's `Dialect`.
#' @param limit Count or `NULL`. The most lines to take, for a first look that lets bad quotes pass.
#' @return A list, as the core's `Ragged`.
#' @noRd
split_text <- function(text, sep = text$separator, comments = TRUE, limit = NULL) {
  most <- limit %||% .Machine$integer.max
  ragged <- with_core(cpp_split_ragged(text$bytes, sep, comments, text$skip %||% 0L, most), "file")
  if (ragged$unclosed > 0L && is.null(limit)) abort_unclosed(paste("line", ragged$unclosed))
  words <- plain_words(ragged$words, text, function(at) word_line(ragged, at))
  if (!identical(words, ragged$words)) {
    ragged$words <- unique(words)
    ragged$fields <- match(words, ragged$words)[ragged$fields]
  }
  ragged
}

#' Refuse a quote without its partner
#'
#' @param place String.
#' @noRd
abort_unclosed <- function(place) abort_input("On {place}, a quote is never closed.", "file")

#' Look into the result of `split_text()`
#'
#' @param ragged A result of `split_text()`.
#' @param at Integer. Positions in `ragged$fields`.
#' @name ragged-fields
#' @noRd
field_starts <- function(ragged) ragged$offsets[-length(ragged$offsets)] + 1L
field_line <- function(ragged, at) paste("line", ragged$lines[findInterval(at - 1, ragged$offsets)])
word_line <- function(ragged, at) field_line(ragged, match(at, ragged$fields))
field_values <- function(ragged, at = seq_along(ragged$fields)) {
  if (length(ragged$words) > 0L) ragged$words[ragged$fields[at]] else ragged$fields[at]
}
field_numbers <- function(ragged, at) {
  if (length(ragged$words) == 0L || length(at) == 0L) return(ragged$fields[at])
  index <- ragged$fields[at]
  used <- if (anyNA(index)) unique(index) else which(tabulate(index) > 0L)
  place <- function(wrong) field_line(ragged, at[[match(used[[wrong]], index)]])
  numbers <- strtoi(ragged$words[used], 10L)
  if (anyNA(numbers)) numbers <- parse_numbers(ragged$words[used], place)
  replace(integer(length(ragged$words)), used, numbers)[index]
}
field_weights <- function(ragged, at) {
  check_weights(field_numbers(ragged, at), function(wrong) field_line(ragged, at[[wrong]]))
}

#' Fields that must be whole numbers in a range
#'
#' @inheritParams ragged-fields
#' @param what String. What a field stands for.
#' @param min,max Numbers.
#' @noRd
field_counts <- function(ragged, at, what, min = 1, max = Inf) {
  values <- field_numbers(ragged, at)
  if (is.integer(values) && min(values, Inf) >= min && max(values, -Inf) <= max) return(values)
  wrong <- match(TRUE, values < min | values > max | values != trunc(values))
  if (!is.na(wrong)) {
    abort_input("On {field_line(ragged, at[[wrong]])}, {what} {field_values(ragged, at[[wrong]])}
                 must be {describe_numbers(min, max, TRUE, TRUE)}.", "file")
  }
  values
}

#' Refuse lines with too few or too many fields
#'
#' @inheritParams ragged-fields
#' @param allowed Integer. The numbers of fields that a line may have.
#' @param records Integer. Which lines of `ragged` to check.
#' @noRd
check_field_counts <- function(ragged, allowed, records = seq_along(ragged$lines)) {
  sizes <- if (length(records) > 0L) edge_sizes(ragged)[records]
  wrong <- records[which(sizes < min(allowed) | sizes > max(allowed))[1L]]
  if (!is.na(wrong)) {
    abort_input("On line {ragged$lines[[wrong]]}, expected {paste(allowed, collapse = ' or ')}
                 fields but found {edge_sizes(ragged)[[wrong]]}.", "file")
  }
}

#' Is the text a number, with a decimal point or comma?
#'
#' @param text Character.
#' @noRd
is_number_text <- function(text) {
  grepl("^ *[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?[0-9]+)? *$", text, perl = TRUE,
        useBytes = TRUE)
}

#' Words as numbers, or `NA` where they are none
#'
#' @inheritParams is_number_text
#' @noRd
as_numbers <- function(text) {
  as.numeric(sub(",", ".", replace(text, !is_number_text(text), NA), fixed = TRUE))
}

#' Turn words into numbers, or say which is none
#'
#' A mark that could separate either decimals or thousands is refused.
#'
#' @param words Character.
#' @inheritParams check_ids
#' @param text List with the caller's `dec` and the file's `separator`, if they are known.
#' @noRd
parse_numbers <- function(words, place, text = list()) {
  distinct <- unique(words)
  numbers <- as_numbers(flags_as_digits(distinct))
  where <- function(at) place(match(distinct[[at]], words))
  usual <- text$dec %||% if (identical(text$separator, ";")) "," else "."
  unusual <- grep(chartr(".,", ",.", usual), distinct, fixed = TRUE, useBytes = TRUE)
  if (!is.null(text$dec)) numbers[unusual] <- NA
  wrong <- match(NA, numbers)
  if (!is.na(wrong)) {
    abort_input("Expected a number in {where(wrong)}, not
                 {.val {strtrim(encodeString(distinct[[wrong]]), 60L)}}.", "weights")
  }
  grouped <- grepl("^ *[-+]?[1-9][0-9]{0,2}[.,][0-9]{3} *$", distinct[unusual])
  both <- length(unusual) > 0L && any(grepl(usual, distinct, fixed = TRUE))
  if (both || length(unusual) > 0L && all(grouped)) {
    abort_choice(
      "In {where(unusual[[1L]])}, the mark in {.val {distinct[[unusual[[1L]]]]}} could separate
       decimals or thousands. Save the file without thousands marks.",
      list("it marks decimals" = list(dec = chartr(".,", ",.", usual)))[length(text) > 0L & !both]
    )
  }
  numbers[data.table::chmatch(words, distinct)]
}

#' Write TRUE and FALSE as 1 and 0
#'
#' @inheritParams is_number_text
#' @noRd
flags_as_digits <- function(text) {
  flags <- match(text, c("FALSE", "TRUE", "False", "True"), 0L)
  replace(text, flags > 0L, c("0", "1", "0", "1")[flags])
}

#' Read a hyperedge a line
#'
#' @inheritParams from-text
#' @return A draft.
#' @noRd
read_format_lines <- function(text) {
  signed <- startsWith(text$start, paste0(lines_signature, "\n"))
  if (signed) text[c("skip", "header", "comments")] <- list(max(1L, text$skip), FALSE, TRUE)
  ragged <- split_text(text, comments = !isFALSE(text$comments))
  report_comments(ragged$comments)
  if (isTRUE(text$header) || anyNA(ragged$fields)) ragged <- without_gaps(ragged, text$header)
  if (length(ragged$lines) == 0L) abort_input("The file has no hyperedge.", "empty")
  if (!signed) check_only_ids(ragged, text)
  sizes <- range(edge_sizes(ragged))
  if (is.null(c(text$format, declared_format(text))) && all(sizes == sizes[[1L]], sizes < 4L)) {
    inform_user("Read each line as a hyperedge of {sizes[[1L]]} node{?s}. If the lines are
                 memberships or links, use {.code format = \"table\"}.")
  }
  new_draft(index_fields(ragged), ragged$offsets)
}

#' Leave out empty fields, and the first line if it is a header
#'
#' @inheritParams ragged-fields
#' @param header Flag or `NULL`.
#' @noRd
without_gaps <- function(ragged, header) {
  first <- if (isTRUE(header) && length(ragged$lines) > 0L) 2L else 1L
  kept <- !is.na(ragged$fields) & seq_along(ragged$fields) > ragged$offsets[[first]]
  if (anyNA(ragged$fields)) inform_user("Skipped {sum(is.na(ragged$fields))} empty field{?s}.")
  ragged$offsets <- offsets_of(kept)[ragged$offsets[first:length(ragged$offsets)] + 1L]
  ragged$lines <- utils::tail(ragged$lines, length(ragged$offsets) - 1L)
  ragged$fields <- ragged$fields[kept]
  if (length(ragged$words) == 0L) return(ragged)
  used <- unique(ragged$fields)
  replace(ragged, c("words", "fields"), list(ragged$words[used], match(ragged$fields, used)))
}

#' Say how many comments were skipped
#'
#' @param count Count.
#' @noRd
report_comments <- function(count) if (count > 0L) inform_user("Skipped {count} comment line{?s}.")

#' Refuse lines that may hold more than ids: a second separator, a comment, a title or a header
#'
#' @inheritParams ragged-fields
#' @inheritParams from-text
#' @noRd
check_only_ids <- function(ragged, text) {
  odd <- grep("[\t;,# ]", ragged$words, perl = TRUE, useBytes = TRUE)
  refuse <- function(pattern, arg, cause, choices) {
    at <- odd[match(TRUE, grepl(pattern, ragged$words[odd], perl = TRUE))]
    if (is.na(at) || !is.null(text[[arg]]) || is_quoted(ragged$words[[at]], text)) return()
    abort_choice("On {word_line(ragged, at)},
                  {.val {strtrim(ragged$words[at], 60L)}} {cause}.", choices)
  }
  others <- c("\t" = "(?!)", "|" = "[\t;, ]")[text$separator]
  refuse(
    paste0("^[0-9]+([ ,;]+[0-9]+)+$|", if (is.na(others)) "[\t;,]" else others), "sep",
    "could be one id or several, but a file has one separator",
    list("it is one id" = list(sep = text$separator), "blanks separate the ids" = list(sep = " "))[
      c(TRUE, text$separator == "|")
    ]
  )
  refuse(
    paste0("^([0-9]+ +#|#$)", if (ragged$comments > 0L) "|^#"), "comments",
    "leaves open whether a hash belongs to a name. A comment needs a line of its own",
    list("the file has no comments" = list(comments = FALSE), "it has" = list(comments = TRUE))
  )
  if (is.null(text$header)) check_first_lines(ragged, text)
}

#' Refuse first lines that stand apart: words above numbers, or the counts that hMETIS starts with
#'
#' @inheritParams check_only_ids
#' @noRd
check_first_lines <- function(ragged, text) {
  top <- seq_len(ragged$offsets[[min(21L, length(ragged$offsets))]])
  words <- which(!is_number_text(field_values(ragged, top)))
  last <- if (1L %in% words) findInterval(max(words) - 1L, ragged$offsets) else 0L
  gap <- match(TRUE, diff(ragged$lines[seq_len(min(6L, length(ragged$lines)))]) > 1L, 0L)
  own <- split(ragged$fields[top], top > ragged$offsets[[gap + 1L]])
  if (all(last > gap, gap > 0L, !own[["FALSE"]] %in% own[["TRUE"]])) last <- gap
  if (last %in% 1:5 && length(ragged$lines) > last + 1L) {
    abort_choice("Line {ragged$lines[[last]]} stands apart from the lines below it.", list(
      "it is a title or a header" = list(skip = as.numeric(ragged$lines[[last]])),
      "it is a hyperedge" = list(header = FALSE)
    ))
  }
  first <- ragged$fields[seq_len(ragged$offsets[[2L]])]
  bare <- all(text$separator == " ", length(ragged$words) == 0L, is.null(text$format))
  counts <- all(length(first) %in% 2:3, first[1L] == length(ragged$lines) - 1L, first[-(1:2)] < 2L)
  if (bare && counts && any(first[-(1:2)] == 1L, first[[2L]] >= max(ragged$fields[-1L]))) {
    abort_choice("The first line could count the hyperedges and the nodes.", list(
      "it does" = list(format = "hmetis"), "it is a hyperedge" = list(format = "lines")
    ))
  }
}

#' Number the ids that a file's fields hold
#'
#' @inheritParams ragged-fields
#' @return As `index_ids()`.
#' @noRd
index_fields <- function(ragged) {
  if (length(ragged$words) == 0L) return(index_ids(ragged$fields))
  numbers <- whole_numbers(ragged$words)
  if (is.null(numbers)) return(list(names = ragged$words, index = ragged$fields))
  ids <- index_ids(numbers)
  replace(ids, "index", list(ids$index[ragged$fields]))
}

#' The paths of the sizes and the members of the simplices format
#'
#' @param file String. Either path, or what both start with.
#' @noRd
simplices_paths <- function(file) {
  pattern <- "-(nverts|simplices)(\\.txt(\\.gz)?)$"
  if (!grepl(pattern, file, ignore.case = TRUE)) file <- paste0(file, "-nverts.txt")
  vapply(c("-nverts\\2", "-simplices\\2"), sub, "", pattern = pattern, x = file, ignore.case = TRUE)
}

#' Read sizes from one file, and members from another
#'
#' @inheritParams from-text
#' @return A draft.
#' @noRd
read_format_simplices <- function(text) {
  paths <- simplices_paths(text$file)
  one_column <- function(path) {
    options <- c(list(file = path), text[c("encoding", "skip")])
    reading(path, split_text(if (path == text$file) text else load_text(options), "\n"))
  }
  members <- one_column(paths[[2L]])
  ragged <- one_column(paths[[1L]])
  sizes <- reading(paths[[1L]], field_counts(ragged, seq_along(ragged$fields), "the size", min = 0))
  if (sum(as.double(sizes)) != length(members$fields)) {
    abort_input("The sizes sum to {big_number(sum(as.double(sizes)))}, but
      {.file {basename(paths[[2L]])}} lists {big_number(length(members$fields))} members.", "file")
  }
  new_draft(index_fields(members), offsets_of(sizes))
}

#' Read the hMETIS format
#'
#' @inheritParams from-text
#' @return A draft.
#' @noRd
read_format_hmetis <- function(text) {
  ragged <- split_text(text, " ")
  if (length(ragged$lines) == 0L) abort_input("The file has no header line.", "empty")
  check_field_counts(ragged, 2:3, 1L)
  header <- c(field_counts(ragged, seq_len(ragged$offsets[[2L]]), "the header's field", 0), 0)
  check_limit(header[[2L]], "declared nodes")
  if (!header[[3L]] %in% c(0, 1, 10, 11)) abort_input("The header's fmt must be 0, 1, 10 or 11.")
  weighted <- header[[3L]] %% 10 == 1
  node_lines <- if (header[[3L]] >= 10) header[[2L]] else 0
  if (length(ragged$lines) - 1L != header[[1L]] + node_lines) {
    abort_input("The header declares {big_number(header[[1L]])} hyperedges and
      {big_number(node_lines)} node weights, but {length(ragged$lines) - 1L} lines follow.")
  }
  check_field_counts(ragged, 1L, 1L + header[[1L]] + seq_len(node_lines))
  if (node_lines > 0) inform_user("Ignored {node_lines} node weight{?s}.")
  bounds <- ragged$offsets[1L + seq_len(header[[1L]] + 1L)]
  first <- bounds[-length(bounds)] + 1L
  sizes <- diff(bounds) - weighted
  pins <- field_counts(ragged, sequence(sizes, first + weighted), "node", max = header[[2L]])
  weights <- if (weighted) field_weights(ragged, first)
  ordered_draft(seq_len(header[[2L]]), offsets_of(sizes), as.integer(pins), weights)
}

#' Write a hyperedge a line
#'
#' @param x A hypergraph or a bipartite network, as `write_network()` hands it to this format.
#' @param sep String. The separator.
#' @param spreadsheet Flag. Is the file named like one?
#' @return The bytes of the file, or a list of those of each file.
#' @name format-writers
#' @noRd
write_format_lines <- function(x, sep, spreadsheet) {
  offsets <- x$offsets[c(TRUE, edge_sizes(x) > 0L)]
  starts <- utils::head(offsets[which(diff(offsets) > 1L)], 200L)
  # Other programs read plain numbers and words, and they need no comment to say what they are.
  words <- all(grepl("^[A-Za-z][\\w -]*$", x$nodes, perl = TRUE)) && !any(
    has_known_headings(x$nodes), numeric_columns(rbind(x$nodes[utils::head(x$pins, 1e4)])),
    are_apart(x$pins[starts + 1L], x$pins[starts + 2L])
  )
  plain <- all(sep == ",", !spreadsheet, !x$multiset, words | whole_numbers(x$nodes) %||% 0 > 0)
  lines <- join_lines(as_fields(x$nodes, spreadsheet)$words, x$pins, offsets, sep)
  if (plain) lines else c(text_bytes(lines_signature), lines)
}
write_format_simplices <- function(x, sep, spreadsheet) {
  list(join_columns(list(edge_sizes(x))), join_columns(list(as_fields(x$nodes, FALSE, x$pins))))
}
write_format_hmetis <- function(x, sep, spreadsheet) {
  x <- keep_parts(x, edges = edge_sizes(x) > 0L)
  weighted <- any(x$weights != 1)
  if (any(x$weights %% 1 != 0)) inform_user("Other programs may refuse weights that are not whole.")
  weights <- column_words(x$weights)
  offsets <- offsets_of(edge_sizes(x) + weighted)
  fields <- integer(offsets[[length(offsets)]])
  if (weighted) fields[offsets[-length(offsets)] + 1L] <- weights$index
  fields[fields == 0L] <- -x$pins
  header <- text_bytes(c(edge_count(x), length(x$nodes), if (weighted) 1L))
  c(header, join_lines(weights$words, fields, offsets, " "))
}

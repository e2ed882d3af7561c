# The headings that a file with a value a line may start with; `write.csv()` gives a vector "x".
side_headings <- c("node", "name", "names", "label", "labels", "weight", "weights", "x")

#' Read a file of weights, of node names or of labels; anything but one string is passed through
#'
#' @param file Any object.
#' @param encoding String or `NULL`.
#' @param ids A result of `index_ids()`. The ids in the main file.
#' @param nodes Vector of node names, or `NULL` if the ids are the names. Numbered names have the
#'   attribute `ids`.
#' @name side-readers
#' @noRd
read_weights <- function(file, encoding) {
  read_side_file(file, encoding, function(text) {
    ragged <- split_text(text, if (startsWith(text$start, "\"\",")) "," else "\n")
    report_comments(ragged$comments)
    at <- ragged$offsets[-1L]
    field_weights(ragged, at[seq_along(at) > (tolower(ragged$words[1L]) %in% side_headings)])
  })
}
read_nodes <- function(file, encoding, ids) {
  read_side_file(file, encoding, function(text) {
    names <- values_by_id(text, id_text(ids$numbers))
    keys <- if (!is.null(names)) index_ids(unique_names(names(names), "node"))$names
    names <- names[keys] %||% values_by_line(text, "nodes", max(ids$numbers, length(ids$names)))
    check_ids(names, "name")
    if (!is.null(keys)) locate_ids(ids["names"], keys, TRUE)
    structure(kept_apart(id_text(names)), ids = keys)
  })
}
read_labels <- function(file, encoding, ids, nodes) {
  read_side_file(file, encoding, function(text) {
    needed <- if (is.null(nodes)) max(ids$numbers, length(ids$names)) else length(nodes)
    labels <- values_by_id(text, id_text(nodes %||% ids$names), ids$names)
    labels <- labels %||% values_by_line(text, "labels", needed)
    numbered <- match(names(labels), attr(nodes, "ids") %||% if (!is.null(nodes)) seq_along(nodes))
    if (!anyNA(numbered) && !all(names(labels) %in% nodes)) names(labels) <- nodes[numbered]
    # write.csv() quotes every word, and leaves only a missing one bare.
    if (grepl("\"\\w+\"\n", text$start) && !is_quoted("NA", text)) labels[labels %in% "NA"] <- NA
    typed_labels(labels)
  })
}
read_side_file <- function(file, encoding, read) {
  if (!rlang::is_string(file)) return(file)
  reading(file, read(load_text(list(file = file, encoding = encoding, format = "lines"))))
}

#' Keep nodes with one name apart, and say how
#'
#' @param names Character.
#' @noRd
kept_apart <- function(names) {
  again <- which(duplicated(names))
  if (length(again) == 0L) return(names)
  inform_user("Kept apart {length(again)} node{?s} whose name was taken, by adding a number, as in
               {.val {make.unique(names)[[again[[1L]]]]}}.")
  make.unique(names)
}

#' Labels from a file: integers if they all are; missing where blank, or `NA` among numbers
#'
#' @param labels Character or integer.
#' @noRd
typed_labels <- function(labels) {
  known <- setdiff(labels, c("", "NA", NA))
  labels[labels %in% c("", if (all(is_number_text(known)) && length(known) > 0L) "NA")] <- NA
  if (all(grepl("^(0|-?[1-9][0-9]{0,8})$", setdiff(labels, NA)))) storage.mode(labels) <- "integer"
  labels
}

#' The values of a file whose lines start with most of the nodes, or `NULL` for any other file
#'
#' @inheritParams from-text
#' @param ... Character. The ways in which the nodes may be called.
#' @return A named vector.
#' @noRd
values_by_id <- function(text, ...) {
  ragged <- split_text(text, comments = FALSE, limit = .Machine$integer.max)
  # write.csv() numbers the rows of a data frame of nodes and values.
  from <- field_starts(ragged) + (is.na(ragged$fields[1L]) & isTRUE(edge_sizes(ragged)[1L] == 3L))
  sizes <- ragged$offsets[-1L] - from
  if (!any(sizes > 0L)) return(NULL)
  keys <- as.character(field_values(ragged, from))
  values <- field_values(ragged, replace(from + 1L, sizes == 0L, NA))
  rest <- function(from, size) paste(field_values(ragged, from + 1:size), collapse = text$separator)
  for (at in which(sizes > 1L)) values[[at]] <- rest(from[[at]], sizes[[at]])
  own <- is.na(keys[[1L]]) | all(tolower(c(keys[[1L]], values[[1L]])) %in% side_headings)
  covered <- vapply(list(...), function(nodes) mean(nodes %in% keys) > 0.5, NA)
  # A value may itself be several words, such as "2 years".
  words <- text$separator == " " & anyDuplicated(keys) > 0L
  if (!any(own, covered & !words, na.rm = TRUE)) return(NULL)
  stranger <- !keys[[1L]] %in% c(...)
  header <- own | stranger & identical(which(!is_number_text(keys)), 1L)
  if (all(!header, stranger, may_be_heading(values))) {
    abort_input("Line {ragged$lines[[1L]]} could be a header, or an isolated node. Remove a header,
                 or put the header {.val node,label} above the node.", "ambiguous")
  }
  stats::setNames(values, keys)[seq_along(keys) > header]
}

#' The values of a file whose line i belongs to node i
#'
#' Every line is data, so the number of lines decides whether the first can be a header.
#'
#' @inheritParams from-text
#' @param side `"nodes"` or `"labels"`.
#' @param needed Number. The nodes that are known to need a value.
#' @noRd
values_by_line <- function(text, side, needed) {
  ragged <- split_text(text, "\n", comments = FALSE)
  values <- field_values(ragged)
  if (length(values) <= needed) return(values)
  for (gap in ragged$lines[which(diff(ragged$lines) > 1L)] + 1L) {
    abort_input("The blank line {gap} could belong to a node. Remove it, or write {.code \"\"} for a
                 missing label.", "ambiguous")
  }
  if (!may_be_heading(values)) return(values)
  above_numbers <- needed > 1L & all(is_number_text(setdiff(values[-1L], c("", "NA"))))
  headings <- setdiff(side_headings, "x"[!above_numbers & !startsWith(text$start, "\"")])
  if (tolower(values[[1L]]) %in% headings) return(values[-1L])
  # A short list of names is checked at a glance, and its last node is often isolated.
  odd <- side == "nodes" | anyDuplicated(values) > 0L
  if (above_numbers || all(length(values) == needed + 1L, needed > 3L, odd)) {
    abort_input("{.val {values[[1L]]}} could be a header or belong to the first node. Give
      {.code {side} = readLines(path)[-1]} or {.code {side} = readLines(path)}.", "ambiguous")
  }
  inform_user("Took {.val {values[[1L]]}} for the first node's, not for a header.")
  values
}

#' Could the first of some values be their heading? It is a word that does not recur
#'
#' @param values Vector.
#' @noRd
may_be_heading <- function(values) {
  !is_number_text(values[1L]) && !values[1L] %in% c("", "NA", NA, values[-1L])
}

#' Write ids as text, with whole numbers in full
#'
#' @param ids Atomic vector.
#' @noRd
id_text <- function(ids) {
  if (!is.double(ids) || is.object(ids)) return(enc2utf8(as.character(ids)))
  text <- as.character(ids)
  whole <- which(ids == trunc(ids) & is.finite(ids))
  text[whole] <- sprintf("%.0f", ids[whole] + 0)
  text
}

#' The ids as numbers if all are plainly written whole numbers, else `NULL`
#'
#' @param ids Atomic vector without `NA`.
#' @noRd
whole_numbers <- function(ids) {
  if (is.numeric(ids) && !is.object(ids)) return(if (is.integer(ids) || all(ids == trunc(ids))) ids)
  plain <- function(text) all(grepl("^(0|-?[1-9][0-9]{0,14})$", text, perl = TRUE, useBytes = TRUE))
  if (plain(utils::head(ids, 10L)) && plain(ids)) as.numeric(as.character(ids))
}

#' Refuse ids that are missing or blank
#'
#' @param ids Any object.
#' @param what String. What the ids stand for.
#' @param place Function from a position in `ids` to words for that place.
#' @noRd
check_ids <- function(ids, what, place = function(at) paste("entry", at)) {
  if (any(!is.atomic(ids), is.complex(ids), is.raw(ids))) {
    abort_input("A {what} id must be a number or a string, not {describe_object(ids)}.", "ids")
  }
  coded <- typeof(ids) == "integer" & isTRUE(all(nzchar(levels(ids), keepNA = TRUE)))
  if (coded && !anyNA(ids)) return()
  if (is.factor(ids)) ids <- as.character(ids)
  fine <- if (is.character(ids)) nzchar(ids, keepNA = TRUE) else is.finite(ids)
  if (!isTRUE(all(fine))) {
    abort_input("The {what} in {place(match(FALSE, fine %in% TRUE))} is missing (NA) or blank. In a
                 spreadsheet, merged cells leave such blanks.", "ids")
  }
}

#' Check names that must be distinct, and return them as text
#'
#' @inheritParams check_ids
#' @noRd
unique_names <- function(ids, what) {
  check_ids(ids, paste(what, "name"))
  names <- id_text(ids)
  twice <- anyDuplicated(if (is.integer(ids)) ids else names)
  if (twice > 0L) abort_input("The {what} name {.val {names[[twice]]}} is duplicated.", "ids")
  names
}

#' Number the distinct ids
#'
#' Whole numbers come in numeric order, a factor's levels in their own, and other ids in order of
#' first appearance.
#'
#' @param ids Atomic vector without `NA`.
#' @return A list of `names`, each id's position in them (`index`), and `numbers` (the names as
#'   whole numbers, or `NULL`).
#' @noRd
index_ids <- function(ids) {
  if (is.factor(ids)) {
    usable <- !is.na(levels(ids)) & nzchar(levels(ids))
    result <- index_ids(levels(ids)[usable])
    result$index <- result$index[cumsum(usable)][unclass(ids)]
    return(result)
  }
  if (is.object(ids)) ids <- as.character(ids)
  if (are_small_positions(ids)) {
    used <- tabulate(ids) > 0L
    numbers <- which(used)
    index <- if (all(used)) as.integer(ids) else cumsum(used)[ids]
    return(list(names = as.character(numbers), index = index, numbers = numbers))
  }
  distinct <- unique(ids)
  numbers <- whole_numbers(distinct)
  if (!is.null(numbers)) distinct <- distinct[order(numbers)]
  # Two fractions can differ and yet be written alike.
  fractions <- is.double(ids) && is.null(numbers)
  names <- if (fractions) unique_names(distinct, "node") else id_text(distinct)
  list(names = names, index = match(ids, distinct), numbers = sort(numbers))
}

#' Can the ids be counted in a table, which is much quicker than hashing them?
#'
#' @inheritParams index_ids
#' @noRd
are_small_positions <- function(ids) {
  is.numeric(ids) && length(ids) > 0L && min(ids) >= 1 && max(ids) <= 4 * length(ids) + 1000 &&
    !is.null(whole_numbers(ids))
}

#' Find indexed ids among the nodes that the caller declared
#'
#' @param ids A result of `index_ids()`.
#' @param nodes Character. Distinct names.
#' @param by_name Flag. Do names win where the ids could also be positions?
#' @return Integer. The position in `nodes` of each of `ids$names`.
#' @noRd
locate_ids <- function(ids, nodes, by_name) {
  outside <- ids$numbers < 1 | ids$numbers > length(nodes)
  named <- match(ids$names, nodes)
  positional <- !is.null(ids$numbers) && !any(outside)
  if (!anyNA(named) && (by_name || !positional)) return(named)
  if (!positional) {
    abort_input("Node {.val {ids$names[if (any(outside)) outside else is.na(named)][[1L]]}} is not
      among the {length(nodes)} given in {.arg nodes} or {.arg labels}. Whole-number ids are
      positions there, counted from 1.", "ids")
  }
  if (!anyNA(named) && any(named != ids$numbers)) {
    inform_user("Whole-number ids were taken as positions in {.arg nodes}, not as its names.")
  }
  as.integer(ids$numbers)
}

#' Check known labels, and put them in the order of the nodes
#'
#' @param labels Atomic vector, matched by name if it has names.
#' @param nodes Character.
#' @param what String. What the nodes are called.
#' @param arg String. The argument's name in errors.
#' @noRd
align_labels <- function(labels, nodes, what = "node", arg = "labels") {
  match_by_name(check_label_vector(labels, arg), nodes, arg, what = what)
}

#' Check that labels are a vector
#'
#' @inheritParams align_labels
#' @noRd
check_label_vector <- function(labels, arg = "labels") {
  if (!is.atomic(labels) || length(dim(labels)) > 1L) {
    abort_input("{.arg {arg}} must be a vector, not {describe_object(labels)}.")
  }
  labels
}

#' Take labels out of a data frame with one column of them, which may follow one of nodes
#'
#' @param labels Any object. All but such a data frame is passed through.
#' @noRd
as_label_vector <- function(labels) {
  if (!is.data.frame(labels) || !length(labels) %in% 1:2) return(labels)
  rows <- attr(labels, "row.names")
  names <- if (length(labels) == 2L) id_text(labels[[1L]]) else if (is.character(rows)) rows
  stats::setNames(labels[[length(labels)]], names)
}

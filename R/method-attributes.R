#' Turn the attributes of nodes into sets of nodes, one for each value
#'
#' @param attributes A data frame or a matrix, as [find_communities()] takes it.
#' @param nodes Character. Node names.
#' @return A hypergraph of the sets, with the `coding` that made them and, for the core, each set's
#'   variable (`variables`) and their number.
#' @noRd
attribute_sets <- function(attributes, nodes) {
  table <- read_attributes(attributes, nodes)
  rows <- attribute_rows(table, nodes)
  code <- if (is.data.frame(table$values)) code_columns else code_counts
  coding <- c(code(table$values), list(key = table$key))
  entries <- encode_attributes(table$values, coding)
  sets_of_entries(match(entries$row, rows), entries$set, nodes, coding)
}

#' Gather pairs of a node and a set into sets
#'
#' @param node,set Integers of equal length.
#' @param nodes Character. Node names.
#' @param coding A result of `new_coding()`.
#' @noRd
sets_of_entries <- function(node, set, nodes, coding) {
  sizes <- tabulate(set, length(coding$column))
  sets <- new_hypergraph(nodes, offsets_of(sizes), node[order(set, node, method = "radix")])
  sets$variables <- coding$variable
  sets$variable_count <- length(coding$variable_names)
  sets$coding <- coding
  sets
}

#' Describe how values are sorted into sets
#'
#' @param names Character, or `NULL` for a matrix without column names.
#' @param cuts List, with for each column its categories (character) or the least value of each of
#'   its classes (numeric).
#' @param labels Character. The value that each set stands for.
#' @param variables Character. For each column, the variable whose strength it shares.
#' @param counts Flag. Is the table a matrix of counts? Its last column then stands for empty rows.
#' @noRd
new_coding <- function(names, cuts, labels, variables, counts) {
  column <- rep(seq_along(cuts), lengths(cuts))
  list(
    names = names, cuts = unname(cuts), counts = counts, column = column, labels = labels,
    variable = match(variables, unique(variables))[column], variable_names = unique(variables)
  )
}

#' The coding of a data frame: a set for each category, or for each class of numbers
#'
#' @param table Data frame.
#' @noRd
code_columns <- function(table) {
  classes <- lapply(table, function(column) {
    if (is_measurement(column)) {
      return(number_classes(column, class_count(sum(!is.na(column)))))
    }
    categories <- levels(category_values(column, ""))
    list(cuts = categories, labels = categories)
  })
  labels <- unlist(lapply(classes, `[[`, "labels"), use.names = FALSE)
  coding <- new_coding(names(table), lapply(classes, `[[`, "cuts"), labels, names(table), FALSE)
  c(coding, list(units = vapply(table, measurement_unit, "", USE.NAMES = FALSE)))
}

#' Into how many classes to cut some numbers: the cube root, as for a histogram
#'
#' @param n Count of numbers.
#' @noRd
class_count <- function(n) min(max(round(n^(1 / 3)), 2), 10)

#' Cut numbers into classes of about equal size; equal numbers stay together
#'
#' @param values Numbers, dates or times, with `NA` allowed.
#' @param count Count. The most classes.
#' @return A list of each class's least value (`cuts`) and its range in words (`labels`).
#' @noRd
number_classes <- function(values, count) {
  distinct <- sort(unique(values))
  times <- tabulate(match(as.numeric(values), as.numeric(distinct)), length(distinct))
  middle_rank <- (cumsum(times) - times / 2) / sum(times)
  class <- if (length(distinct) <= count) seq_along(distinct) else floor(count * middle_rank)
  first <- !duplicated(class)
  last <- !duplicated(class, fromLast = TRUE)
  list(cuts = as.numeric(distinct[first]), labels = range_text(distinct[first], distinct[last]))
}

#' Ranges in words, such as "2" and "6 to 7"
#'
#' @param low,high Numbers, dates or times.
#' @noRd
range_text <- function(low, high) {
  text <- function(x) {
    if (is.object(x)) format(x) else id_text(ifelse(x == trunc(x), x, signif(x, 4L)))
  }
  unname(paste0(text(low), ifelse(low == high, "", paste(" to", text(high)))))
}

#' Is a column made of numbers, dates or times?
#'
#' @param column A vector.
#' @noRd
is_measurement <- function(column) {
  is.numeric(column) || inherits(column, c("Date", "POSIXct", "difftime"))
}

#' What the numbers of a column count, in words
#'
#' @param column A vector.
#' @noRd
measurement_unit <- function(column) {
  if (inherits(column, "difftime")) {
    return(paste("durations in", units(column)))
  }
  if (inherits(column, "Date")) "dates" else if (inherits(column, "POSIXct")) "times" else "numbers"
}

#' The set in which each value of a table falls
#'
#' @param values A data frame or a `dgCMatrix`, with the columns of the coding.
#' @param coding A result of `new_coding()`.
#' @inheritParams count_scores
#' @return A list of `row` and `set`. Missing values and unknown categories are in no set.
#' @noRd
encode_attributes <- function(values, coding, jitter = TRUE) {
  before <- offsets_of(lengths(coding$cuts))
  if (coding$counts) {
    empty <- if (is.null(coding$law)) which(tabulate(values@i + 1L, nrow(values)) == 0L)
    if (!is.null(coding$law)) values <- count_scores(values, coding$law, jitter)
    column <- stored_columns(values)
    class <- ifelse(is.na(values@x), NA, 1L)
    graded <- which(lengths(coding$cuts)[column] > 1L)
    for (at in split(graded, column[graded])) {
      class[at] <- class_of(values@x[at], coding$cuts[[column[[at[[1L]]]]]])
    }
    row <- c(values@i + 1L, empty)
    set <- c(before[column] + class, rep(length(coding$column), length(empty)))
  } else {
    row <- rep.int(seq_len(nrow(values)), ncol(values))
    class <- unlist(Map(class_of, values, coding$cuts), use.names = FALSE)
    set <- rep(before[seq_along(values)], each = nrow(values)) + class
  }
  list(row = row[!is.na(set)], set = set[!is.na(set)])
}

#' The category or class of each value
#'
#' @param values A vector.
#' @param cuts Character (categories) or numeric (the least value of each class).
#' @noRd
class_of <- function(values, cuts) {
  if (is.character(cuts) || length(cuts) == 0L) {
    return(match(id_text(values), cuts))
  }
  findInterval(as.numeric(values), cuts[-1L]) + 1L
}

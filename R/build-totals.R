#' Which names are, as a whole, labels of sums, of Web of Life's measures, or of any summary?
#'
#' @param names Character.
#' @name total-labels
#' @noRd
are_sums <- function(names) {
  is_label(names, "((grand|row|column|col)[ ._]?)?(totals?|sums?)|\\(all\\)|total[ ._]\\w+")
}
are_measures <- function(names) {
  counted <- "num(bers?)?[ .]+of[ .](hosts[ .]sampled|flowers|droppings[ .]analysed)"
  is_label(names, paste0("abundance\"|frequency[ .]of[ .]occurrences|", counted))
}
are_totals <- function(names) {
  others <- "abundances?|indiv|mean|average|sub-?totals?.*|percent|%|number[ .]of[ .].+"
  are_sums(names) | are_measures(names) | is_label(names, others)
}
is_label <- function(names, pattern) {
  grepl(paste0("^ *(", pattern, ")[ \".:]*$"), names, TRUE, perl = TRUE, useBytes = TRUE)
}

#' Choose the rows and columns of a matrix that are not totals or Web of Life's measures
#'
#' A node may be called "sum", so such a label counts only if its cells add up the rest.
#'
#' @param names List of the names of the rows and of the columns.
#' @inheritParams bipartite_from_cells
#' @param options List with the caller's `totals`, and the `file` if there is one. In a file, a
#'   label that its numbers do not bear out is an error; otherwise the node stays.
#' @return A list of a logical vector for each side.
#' @noRd
without_totals <- function(names, cells, options) {
  in_file <- !is.null(options$file)
  sides <- lapply(names, function(side) if (is.character(side)) side else character(length(side)))
  labelled <- lapply(sides, function(side) are_totals(side) & !identical(options$totals, "keep"))
  if (!any(unlist(labelled))) return(lapply(labelled, `!`))
  # Web of Life puts its measures first.
  is_first <- function(side) in_file & seq_along(side) == 1L & side %in% c("Abundance", "Indiv")
  sure <- lapply(sides, function(side) are_measures(side) | is_first(side))
  rest <- Map(function(side, sure) !sure & !are_sums(side), sides, sure)
  values <- if (is.character(cells$x)) as_numbers(cells$x) else cells$x
  adds_up <- function(at, side) {
    across <- cells[[3L - side]]
    signs <- ((cells[[side]] == at) - rest[[side]][cells[[side]]]) * rest[[3L - side]][across]
    gaps <- rowsum((signs * values)[signs != 0], across[signs != 0])
    are_sums(sides[[side]][[at]]) && isTRUE(all(abs(gaps) <= 1e-9 * sum(values[signs > 0])))
  }
  doubtful <- lapply(1:2, function(side) {
    open <- which(labelled[[side]] & !sure[[side]] & is.null(options$totals))
    Filter(function(at) !adds_up(at, side), open)
  })
  nodes <- unlist(Map(`[`, sides, doubtful))
  doubt <- "{.val {nodes}} {?is/are} labelled like a total, but {?does/do} not add up the rest."
  choices <- list("that is no node" = list(totals = "drop"), "it is one" = list(totals = "keep"))
  if (length(nodes) > 0L && in_file) abort_choice(doubt, choices)
  if (length(nodes) > 0L) inform_user(paste("Kept:", doubt, "See {.code totals = \"drop\"}."))
  dropped <- Map(replace, labelled, doubtful, FALSE)
  if (any(unlist(dropped))) report_totals(unlist(Map(`[`, sides, dropped)))
  lapply(dropped, `!`)
}

#' Say which totals were dropped
#'
#' @inheritParams total-labels
#' @noRd
report_totals <- function(names) {
  inform_user("Dropped {length(names)} row{?s} or column{?s} of totals or abundances:
               {.val {names}}. If they are nodes, use {.code totals = \"keep\"}.")
}

#' Point out a row or column that weighs as much as three or more others together
#'
#' @param x A bipartite network.
#' @noRd
report_halves <- function(x) {
  is_half <- function(sums) length(sums) > 3L & abs(2 * sums - sum(sums)) < 1e-9 * sums
  names <- c(x$rows, x$columns)[unlist(lapply(side_strengths(x), is_half))]
  if (length(names) > 0L) inform_user("Kept {.val {names}}, with half of all weight. A total?")
}

#' Check the numbers of groups of the two sides
#'
#' @inheritParams find_communities
#' @param linked Two counts: the rows and the columns that have a link.
#' @noRd
check_group_counts <- function(k, linked) {
  sides <- names(k) %||% names(linked)
  if (!is.numeric(k) || !length(k) %in% 1:2 || !setequal(sides, names(linked))) {
    abort_input("{.arg k} must be the numbers of groups on the two sides, as in
                 {.code c(rows = 4, columns = 6)}, or one number for both.")
  }
  k <- if (is.null(names(k))) rep_len(k, 2L) else unname(k[names(linked)])
  check_numbers(k, 1, whole = TRUE)
  if (any(k > linked)) {
    abort_input("{.arg k} asks for {k[k > linked][[1L]]} groups of
                 {names(linked)[k > linked][[1L]]}, more than the {linked[k > linked][[1L]]} that
                 have a link.")
  }
  as.integer(k)
}

#' One side's labels and posterior, with the nodes that have no link placed by the groups' sizes
#'
#' @param beliefs List from the core, on the linked nodes.
#' @param linked Logical, for every node of the side.
#' @return A list of `label`, `confidence` and `posterior`, with the groups numbered by size.
#' @noRd
with_unlinked_beliefs <- function(beliefs, linked) {
  labels <- largest_first(beliefs$label)
  numbers <- labels[match(beliefs$community, beliefs$label)]
  held <- !is.na(numbers)
  shares <- utils::head(tabulate(labels), 4L) / length(labels)
  alone <- which(!linked)
  list(
    label = replace(rep(1L, length(linked)), linked, labels),
    confidence = replace(rep(shares[[1L]], length(linked)), linked, beliefs$confidence),
    node = c(which(linked)[beliefs$node[held]], rep(alone, each = length(shares))),
    community = c(numbers[held], rep(seq_along(shares), length(alone))),
    probability = c(beliefs$probability[held], rep(shares, length(alone)))
  )
}

#' Number the groups of both sides, and assemble the fields of the fit
#'
#' @param sides List of `rows` and `columns`, each from `with_unlinked_beliefs()`.
#' @param x A bipartite network.
#' @param supported Flag.
#' @noRd
name_two_mode <- function(sides, x, supported) {
  numbers <- paired_numbers(block_weights(x, sides$rows$label, sides$columns$label), sides)
  both <- function(field) unlist(lapply(sides, `[[`, field), use.names = FALSE)
  renumbered <- function(field) {
    c(numbers$rows[sides$rows[[field]]], numbers$columns[sides$columns[[field]]])
  }
  labels <- renumbered("label")
  in_rows <- seq_along(x$rows)
  weights <- block_weights(x, labels[in_rows], labels[-in_rows])
  list(
    labels = labels, renumber = FALSE,
    hierarchy = matrix(labels, dimnames = list(NULL, max(labels))),
    confidence = if (supported) both("confidence") else NA_real_ * labels,
    posterior = Matrix::sparseMatrix(
      c(sides$rows$node, length(in_rows) + sides$columns$node), renumbered("community"),
      x = both("probability"), dims = c(length(labels), max(labels))
    ),
    parameters = list(weights = weights, affinity = weights / expected_blocks(weights))
  )
}

#' The total weight between each group of rows and each group of columns
#'
#' @param x A bipartite network.
#' @param rows,columns Integer. The groups of each side, from 1.
#' @noRd
block_weights <- function(x, rows, columns) {
  counts <- c(max(rows), max(columns))
  block <- rows[x$pins] + counts[[1L]] * (columns[pin_edges(x)] - 1L)
  names <- list(rows = seq_len(counts[[1L]]), columns = seq_len(counts[[2L]]))
  matrix(sum_by(x$weights, block, prod(counts)), counts[[1L]], dimnames = names)
}

#' What the blocks would hold if only the totals of the rows and columns mattered
#'
#' @param weights Matrix, from `block_weights()`.
#' @noRd
expected_blocks <- function(weights) outer(rowSums(weights) / sum(weights), colSums(weights))

#' Numbers for the groups, such that equal ones on the two sides prefer each other
#'
#' Equal labels mean one community everywhere else, so the modules of a modular web stay modules.
#' The pairs with the greatest excess of weight are formed first. Pairs are then numbered by size,
#' and the groups left over on one side follow.
#'
#' @inheritParams expected_blocks
#' @inheritParams name_two_mode
#' @return A list of `rows` and `columns`: the new number of each group.
#' @noRd
paired_numbers <- function(weights, sides) {
  excess <- weights - expected_blocks(weights)
  pairs <- matrix(0L, min(dim(excess)), 2L)
  formed <- 0L
  taken <- lapply(dim(excess), logical)
  ranked <- arrayInd(order(-excess), dim(excess))
  for (at in seq_len(nrow(ranked))) {
    pair <- ranked[at, ]
    if (taken[[1L]][[pair[[1L]]]] || taken[[2L]][[pair[[2L]]]]) next
    taken <- Map(replace, taken, pair, TRUE)
    formed <- formed + 1L
    pairs[formed, ] <- pair
    if (formed == nrow(pairs)) break
  }
  sizes <- tabulate(sides$rows$label)[pairs[, 1L]] + tabulate(sides$columns$label)[pairs[, 2L]]
  lapply(c(rows = 1L, columns = 2L), function(side) {
    order(c(pairs[order(-sizes), side], which(!taken[[side]])))
  })
}

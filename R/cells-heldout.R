#' Fit a web without some of its cells, and score those
#'
#' @param x A bipartite network.
#' @param cells Numeric. Distinct cells, empty or not, as `cell_numbers()` gives them.
#' @inheritParams fit_web
#' @return The log likelihood of the grades of the observed `cells` under the fit (`with`), and
#'   `without` groups. They are equal if `k` is `NULL` and groups have no support. `k` and
#'   `k_columns` are the fit's numbers of groups.
#' @noRd
held_out_web <- function(x, cells, k = NULL, attributes = NULL, unobserved = NULL, restarts = 1L,
                         threads = 1L) {
  hidden <- unobserved_cells(unobserved, x)
  cells <- setdiff(cells, hidden)
  links <- link_cells(x)
  kept <- !links %in% cells
  if (!any(kept)) abort_input("No link is left to fit when the cells are held out.", "empty")
  rest <- web_of_cells(x, links[kept], x$weights[kept])
  found <- fit_blocks(rest, k, side_traits(attributes, x), c(hidden, cells), restarts, threads)
  grades <- findInterval(x$weights[match(cells, links)], found$model$cuts[-1L]) + 1L
  grades[is.na(grades)] <- 0L
  score <- function(model) sum(log(cell_means(x, model, cells, model$chances, grades + 1L)))
  used <- if (found$supported || !is.null(k)) found$model else found$without_groups
  c(with = score(used), without = score(found$without_groups), k = used$rows$count,
    k_columns = used$columns$count)
}

#' Fit a table without some of its answers, and score those
#'
#' @param x A table.
#' @param answers Integer. Distinct positions in `x$pins`.
#' @inheritParams fit_table
#' @return As `held_out_web()`. Each answer is predicted from the respondent's remaining ones. A
#'   value that none of the remaining answers has counts in neither sum.
#' @noRd
held_out_table <- function(x, answers, k = NULL, attributes = NULL, restarts = 1L, threads = 1L) {
  value <- pin_edges(x)
  rest <- with_answers(x, x$pins, replace(value, answers, NA))
  answers <- answers[edge_sizes(rest)[value[answers]] > 0L]
  rest <- table_answers(rest, trait_sets(attributes, x$nodes))
  found <- fit_classes(rest, k, restarts = restarts, threads = threads)
  score <- function(model) {
    posterior <- class_posterior(rest, model)[x$pins[answers], , drop = FALSE]
    sum(log(rowSums(posterior * model$chances[value[answers], , drop = FALSE])))
  }
  plain <- without_classes(rest)
  used <- if (found$verdict$evidence > 0 || !is.null(k)) found$model else plain
  c(with = score(used), without = score(plain), k = length(used$shares))
}

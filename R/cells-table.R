#' Is this a table of categories, for which the latent class model holds?
#'
#' That model has no weights for values, so a table that has them is an ordinary hypergraph.
#'
#' @param x Any object.
#' @noRd
is_table <- function(x) {
  is_hypergraph(x) && !is.null(x[["variables"]]) && !is.null(x$edges) &&
    all(x$weights == x$weights[1L])
}

#' The method "blockmodel" for a table of categories
#'
#' @inheritParams find_communities
#' @param random_start Flag.
#' @noRd
fit_table <- function(x, k = NULL, start = NULL, fixed = NULL, attributes = NULL,
                      random_start = FALSE, restarts, threads) {
  objective <- resolve_objective("wclique", x, NULL)
  traits <- trait_sets(attributes, x$nodes)
  known <- as_fixed_labels(fixed, x, k, objective)
  if (!is.null(start)) start <- starting_classes(as_labels(start, x, arg = "start"), known)
  answers <- table_answers(x, traits)
  found <- fit_classes(answers, k, start, known, check_flag(random_start), restarts, threads)
  fields <- c(
    verdict_fields(found$verdict, found$verdict$evidence > 0),
    list(attributes = traits, subclass = "hypercomm_table_fit")
  )
  if (!fields$supported && is.null(k)) {
    model <- without_classes(answers)
    fields <- c(fields, list(model = model, profiles = class_profiles(x, model, NA_integer_)))
    return(c(modularity_instead(x, fixed, restarts, threads), fields))
  }
  fields$objective <- objective
  c(name_classes(x, answers, found$model, known, fields$supported), fields)
}

#' A table's values and those of its attributes, with their variables numbered
#'
#' @param x A table.
#' @param traits A result of `trait_sets()`, or `NULL`.
#' @noRd
table_answers <- function(x, traits = NULL) {
  variables <- number_labels(x$variables)
  if (!is.null(traits)) {
    x <- new_hypergraph(
      x$nodes, c(x$offsets, length(x$pins) + traits$offsets[-1L]), c(x$pins, traits$pins)
    )
  }
  x$variables <- c(variables, max(variables) + traits$variables)
  x
}

#' The classes of a start: the fixed ones, and then its largest other groups
#'
#' @param labels Integer.
#' @param known Integer or `NULL`, from `as_fixed_labels()`.
#' @return Integer, with `NA` for nodes that start in no class.
#' @noRd
starting_classes <- function(labels, known) {
  most <- 50L
  labels <- largest_first(labels)
  held <- which(!is.na(known))
  class <- replace(rep(NA_integer_, max(labels)), labels[held], known[held])
  free <- utils::head(which(is.na(class)), most)
  replace(class, free, max(0L, known, na.rm = TRUE) + seq_along(free))[labels]
}

#' Fit the latent class model
#'
#' @param answers A result of `table_answers()`.
#' @param start,known Integer labels or `NULL`.
#' @inheritParams fit_table
#' @return A list of the `verdict` and the `model`. That has the `chances` of each value (in rows)
#'   in each class, the classes' `shares`, and the maximum of the `log_likelihood`.
#' @noRd
fit_classes <- function(answers, k, start = NULL, known = NULL, random_start = FALSE, restarts = 1L,
                        threads = 1L) {
  found <- with_core(
    cpp_fit_table(answers, known, start, k %||% 0L, random_start, restarts, threads, draw_seed())
  )
  model <- without_classes(answers)
  model$chances <- exp(do.call(cbind, found$log_lifts)) * c(model$chances)
  model$shares <- exp(found$log_shares)
  model$log_likelihood <- model$log_likelihood + found$gain
  model$strengths <- if (length(model$shares) > 1L) 1 / (1 + exp(found$log_concentrations))
  list(verdict = found$verdict, model = model)
}

#' The model with one class
#'
#' @inheritParams fit_classes
#' @noRd
without_classes <- function(answers) {
  counts <- edge_sizes(answers)
  totals <- sum_by(counts, answers$variables, max(answers$variables))
  chances <- counts / pmax(totals, 1)[answers$variables]
  list(
    chances = matrix(chances), shares = 1,
    log_likelihood = sum((counts * log(chances))[counts > 0L]),
    freedom = sum(counts > 0L) - sum(totals > 0)
  )
}

#' Each respondent's probability of each class
#'
#' @param answers A hypergraph with a hyperedge for each value of the model.
#' @param model A table's model.
#' @noRd
class_posterior <- function(answers, model) {
  terms <- log(model$chances)
  # A value that nobody gave says nothing.
  terms[!is.finite(terms)] <- 0
  scores <- with_core(cpp_sum_over_edges(answers, terms), "model")
  scores <- scores + rep(log(model$shares), each = nrow(scores))
  odds <- exp(scores - scores[cbind(seq_len(nrow(scores)), max.col(scores, "first"))])
  odds / rowSums(odds)
}

#' Number the classes by size, and assemble the fields of the fit
#'
#' @param x A table.
#' @inheritParams fit_classes
#' @inheritParams class_posterior
#' @param supported Flag.
#' @noRd
name_classes <- function(x, answers, model, known, supported) {
  posterior <- class_posterior(answers, model)
  held <- which(!is.na(known))
  posterior[held, ] <- diag(ncol(posterior))[known[held], ]
  found <- fill_groups(max.col(posterior, "first"), posterior, is.na(known %||% NA))
  labels <- largest_first(found)
  before <- found[match(seq_len(max(labels)), labels)]
  model$chances <- model$chances[, before, drop = FALSE]
  model$shares <- proportions(model$shares[before])
  confidence <- posterior[cbind(seq_along(found), found)]
  posterior <- posterior[, before, drop = FALSE]
  kept <- which(posterior > 1e-4)
  counts <- model$chances * rep(length(labels) * model$shares, each = nrow(model$chances))
  list(
    labels = labels, hierarchy = hierarchy_matrix(merged_levels(labels, counts), x$nodes),
    confidence = stats::setNames(if (supported) confidence else NA_real_ * labels, x$nodes),
    posterior = Matrix::sparseMatrix(
      (kept - 1L) %% nrow(posterior) + 1L, p = offsets_of(colSums(posterior > 1e-4)),
      x = posterior[kept], dims = dim(posterior), dimnames = list(x$nodes, NULL)
    ),
    profiles = class_profiles(x, model), model = model,
    parameters = list(communities = list2DF(list(
      community = seq_along(before), size = tabulate(labels), share = model$shares
    )))
  )
}

#' The chance of each value in each class, as a data frame
#'
#' @inheritParams name_classes
#' @param classes Integer. Their numbers.
#' @noRd
class_profiles <- function(x, model, classes = seq_along(model$shares)) {
  list2DF(list(
    community = rep(classes, each = edge_count(x)), variable = rep(x$variables, length(classes)),
    value = rep(table_values(x), length(classes)),
    probability = c(model$chances[seq_len(edge_count(x)), ])
  ))
}

#' The value that each hyperedge of a table stands for
#'
#' @param x A table.
#' @noRd
table_values <- function(x) substring(x$edges, nchar(x$variables) + 2L)

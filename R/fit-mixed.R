#' Facts about mixed fits
#'
#' A component without overlap keeps its blockmodel, so a fit's models can be of both kinds.
#'
#' @param model One of a fit's models.
#' @param fit A fit.
#' @noRd
is_mixed <- function(model) !is.null(model[["overlap"]])
has_overlap <- function(fit) any(vapply(fit[["parameters"]][["models"]], is_mixed, NA))
mixed_models <- function(fit) Filter(is_mixed, fit[["parameters"]][["models"]])
without_mixed_models <- function(fit) {
  if (has_overlap(fit)) fit$parameters$models <- Filter(Negate(is_mixed), fit$parameters$models)
  fit
}

#' A mixed model of hyperedges whose weights are not known
#'
#' A class without hyperedges takes the rates of the next smaller size that has some.
#'
#' @inheritParams is_mixed
#' @noRd
pooled_rates <- function(model) {
  counts <- matrix(model$hyperedges, length(mixed_sizes))
  seen <- which(rowSums(counts) > 0)
  nearest <- seen[pmax(findInterval(seq_along(mixed_sizes), seen), 1L)]
  for (rate in c("background", "stray")) {
    model[[rate]] <- (rowSums(counts * model[[rate]]) / rowSums(counts))[nearest]
  }
  model
}

#' The largest community of each new node, as `place_in_component()` gives it
#'
#' @inheritParams is_mixed
#' @param x A result of `seen_from()`.
#' @param count Count. The number of new nodes, which come last.
#' @noRd
place_mixed <- function(model, x, count) {
  known <- length(x$nodes) - count
  found <- with_core(cpp_mixed_place(pooled_rates(model), with_size_classes(x), known), "model")
  new <- known + seq_len(count)
  list(label = largest_shares(found)[new], confidence = found$confidence[new])
}

#' A function without arguments that draws a hypergraph from a fit with mixed models
#'
#' @inheritParams fitted_model
#' @noRd
mixed_simulator <- function(fit, what) {
  draw_others <- hypergraph_simulator(without_mixed_models(fit), what)
  copies <- distinct_hyperedges(fit$network)
  mixed <- vapply(fit$parameters$models, is_mixed, NA)
  models <- fit$parameters$models[mixed]
  parts <- component_parts(fit$network, fit)[mixed]
  function() {
    data <- copies$network
    for (at in seq_along(parts)) {
      part <- parts[[at]]
      data$pins[edge_pins(data, part$edges)] <- part$nodes[draw_mixed(models[[at]], part)]
    }
    drawn <- draw_others()
    own <- copies$edge %in% unlist(lapply(parts, `[[`, "edges"))
    drawn$pins[edge_pins(drawn, copies$kept[own])] <- data$pins[edge_pins(data, copies$edge[own])]
    drawn
  }
}

#' New pins for one component
#'
#' Each old pin is put in one of its node's communities, by the shares, and is then dealt again.
#'
#' @inheritParams is_mixed
#' @param part One result of `component_parts()`.
#' @noRd
draw_mixed <- function(model, part) {
  edge <- pin_edges(part)
  by_volume <- function(count) sample.int(length(model$volume), count, TRUE, model$volume)
  # A node's shares are laid end to end after its number, and what they lack of one goes by volume.
  beliefs <- part$beliefs
  ends <- cumsum(beliefs$probability)
  starts <- c(0, ends)[match(beliefs$node, beliefs$node)]
  position <- part$pins + stats::runif(length(edge))
  at <- findInterval(position, cummax(beliefs$node + pmin(ends - starts, 1))) + 1L
  listed <- c(beliefs$node, 0L)[at] == part$pins
  old <- ifelse(listed, beliefs$community[at], by_volume(length(edge)))
  held <- (stats::runif(edge_count(part)) > model$background[part$classes])[edge] &
    stats::runif(length(edge)) > model$stray[part$classes][edge]
  wanted <- ifelse(held, by_volume(edge_count(part))[edge], by_volume(length(edge)))
  with_core(cpp_deal_nodes(part, old, wanted, draw_seed()), "model")
}

#' @export
logLik.hypercomm_mixed_fit <- function(object, ...) {
  counts <- vapply(mixed_models(object), function(model) {
    2 * (length(model$volume) + sum(model$hyperedges > 0L))
  }, 0)
  object <- without_mixed_models(object)
  value <- NextMethod()
  structure(value, df = attr(value, "df") + sum(counts))
}

#' @export
coef.hypercomm_mixed_fit <- function(object, ...) {
  models <- mixed_models(object)
  object <- without_mixed_models(object)
  table <- NextMethod()
  volumes <- which(table$parameter == "volume")
  for (model in models) {
    table$estimate[volumes[model$communities]] <- model$volume
    seen <- which(rowSums(matrix(model$hyperedges, length(mixed_sizes))) > 0)
    sizes <- range_text(mixed_sizes, c(mixed_sizes[-1L] - 1, Inf))[seen]
    rates <- pooled_rates(model)
    table <- rbind(table, data.frame(
      parameter = rep(c("overlap", "concentration", "background", "stray"),
                      c(1L, 1L, length(seen), length(seen))),
      component = table$component[[volumes[[model$communities[[1L]]]]]],
      sizes = c(NA, NA, sizes, sizes), weights = NA, community = NA,
      estimate = c(model$overlap, model$concentration, rates$background[seen], rates$stray[seen])
    ))
  }
  table
}

#' @method summary hypercomm_mixed_fit
#' @export
summary.hypercomm_mixed_fit <- function(object, ...) {
  tables <- NextMethod()
  x <- object$network
  top <- two_largest_shares(object)
  # Few hyperedges say little of a node's shares, and a busy node has some in every community.
  degree <- node_degrees(x)
  typical <- order(-top$share^4 * rank(degree))
  tables$profiles$typical <-
    join_first(short_names(x$nodes[typical]), top$community[typical], nrow(tables$profiles))
  tables$profiles$leading <- NULL
  bridges <- which(is_bridge(object, top))
  bridges <- bridges[order(-(top$other_share * rank(degree))[bridges])]
  tables$bridges <- list2DF(lapply(c(list(node = x$nodes), top), `[`, bridges))
  tables
}

#' Each node's `community` and `share`, and its `other` community and `other_share`
#'
#' @param fit A mixed fit.
#' @noRd
two_largest_shares <- function(fit) {
  labels <- fit_labels(fit)
  shares <- Matrix::summary(fit$shares)
  own <- shares$j == labels[shares$i]
  other <- which(!own)[which_max_by(shares$x[!own], shares$i[!own], length(labels))]
  list(
    community = labels, share = sum_by(shares$x[own], shares$i[own], length(labels)),
    other = shares$j[other], other_share = shares$x[other]
  )
}

#' Which nodes probably have several communities, and a fifth or more in the second?
#'
#' @inheritParams two_largest_shares
#' @param top Its result.
#' @noRd
is_bridge <- function(fit, top = two_largest_shares(fit)) {
  fit$overlap > 0.5 & !is.na(top$other) & top$other_share >= 0.2
}

#' Say how much overlap a mixed fit found; nothing for other fits
#'
#' @param fit A fit.
#' @noRd
describe_overlap <- function(fit) {
  if (has_overlap(fit)) {
    cli::pluralize("Overlap: {sum(is_bridge(fit))} node{?s} ha{?s/ve} a fifth or more in a second ",
                   "community; see $shares.")
  } else if (fit$algorithm == "mixed") {
    "No overlap was found, so this is the blockmodel, and each node has one community."
  }
}

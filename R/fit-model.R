#' The fitted blockmodel of a hypergraph, laid out for prediction and simulation
#'
#' Each component of the data has a model of its own, or is one community.
#'
#' @param fit A fit.
#' @param what String. The function that needs the model, for errors.
#' @return A list of:
#' * `data`: the hyperedges that the model read, and `degree`: each node's number of them;
#' * `labels`, and `beliefs`: the posterior, with a column for each node;
#' * `component_of`: each community's component, and `component`: each node's, or `NA` where nothing
#'   is known of the node;
#' * for each component its `fragment` flag, its `share` of the memberships and its first
#'   `community`;
#' * `models`, each with its `component`;
#' * `stray`: the chance that a member of a hyperedge ignores the components.
#' @noRd
fitted_model <- function(fit, what) {
  fit <- or_without_communities(fit)
  check_has_model(fit, what)
  labels <- fit_labels(fit)
  communities <- fit$parameters$communities
  beliefs <- Matrix::t(fit$posterior)
  if (max(labels) > nrow(communities) || ncol(beliefs) != length(labels)) {
    abort_input("The fit is damaged: its parts no longer fit together.", "model")
  }
  data <- distinct_hyperedges(fit$network)$network
  degree <- tabulate(data$pins, length(labels))
  first <- which(!duplicated(communities$component))
  component_of <- match(communities$component, communities$component[first])
  volume <- sum_by(degree, component_of[labels], length(first))
  sets <- fit[["attributes"]]
  described <- if (!is.null(sets)) sets$pins[edge_sizes(sets)[pin_edges(sets)] > 1L]
  unknown <- degree == 0L & !seq_along(labels) %in% described &
    fit$posterior[cbind(seq_along(labels), labels)] < 1
  list(
    data = data, degree = degree, labels = labels, beliefs = beliefs,
    component_of = component_of, component = replace(component_of[labels], unknown, NA),
    fragment = communities$fragment[first], share = (volume + 1) / sum(volume + 1),
    community = first,
    models = lapply(fit$parameters$models, function(model) {
      c(model, list(component = component_of[[model$communities[[1L]]]]))
    }),
    # One membership more for each component would have joined them all.
    stray = sum(volume > 0) / (sum(volume) + sum(volume > 0))
  )
}

#' Where modularity stands in for want of support, the model without communities; else the fit
#'
#' @inheritParams fitted_model
#' @noRd
or_without_communities <- function(fit) {
  if (!is_hypergraph(fit$network) || !isFALSE(fit[["supported"]]) || !is.null(fit[["posterior"]])) {
    return(fit)
  }
  fit$membership[] <- 1L
  fit$algorithm <- "blockmodel"
  fit$posterior <- Matrix::sparseMatrix(seq_along(fit$membership), fit$membership, x = 1)
  fit$parameters <- list(communities = data.frame(component = 1L, fragment = FALSE))
  fit
}

#' Refuse a fit that holds no blockmodel of a hypergraph
#'
#' @inheritParams fitted_model
#' @noRd
check_has_model <- function(fit, what) {
  reason <- if (!is_hypergraph(fit$network)) {
    c("This fit is of a bipartite network.",
      "To treat its columns as hyperedges, fit {.code as_hypergraph(x)}.")
  } else if (inherits(fit, "hypercomm_table_fit")) {
    c("This fit is of the latent classes of a table.",
      "To treat its values as hyperedges, fit it after {.code x$variables <- NULL}.")
  } else if (!isTRUE(fit$algorithm %in% model_methods)) {
    c("This fit was made by {.val {fit$algorithm}}, which keeps no model.",
      "Use {.code find_communities(x, \"blockmodel\")}.")
  } else if (is.null(fit[["posterior"]])) {
    c("This fit was made by hypercomm 0.1.0, which did not keep its whole model.",
      "Fit it again, with {.code find_communities(fit$network)}.")
  }
  if (!is.null(reason)) {
    abort_input(
      c("{what} needs the blockmodel of a hypergraph.", x = reason[[1L]], i = reason[[2L]]), "model"
    )
  }
}

#' Hyperedges as the blockmodel reads them
#'
#' Each node counts once in a hyperedge, repeats are merged, and hyperedges that count in no degree
#' are left out.
#'
#' @param x A hypergraph.
#' @return A list of the `network`, the positions in `x` of the hyperedges that were `kept`, and the
#'   `edge` that each of those became.
#' @noRd
distinct_hyperedges <- function(x) {
  x <- as_plain_sets(x)
  kept <- which(edge_sizes(x) > 1L & x$weights > 0)
  c(merge_repeats(pick_edges(x, kept)), list(kept = kept))
}

#' A hypergraph's nodes, hyperedges and weights, with no node twice in a hyperedge
#'
#' @param x A hypergraph.
#' @noRd
as_plain_sets <- function(x) {
  parts <- with_core(cpp_drop_repeated_pins(x))
  x[names(parts)] <- parts
  new_hypergraph(x$nodes, x$offsets, x$pins, x$weights)
}

#' The posterior of some nodes as the core takes it
#'
#' @param whole A result of `fitted_model()`.
#' @param model One of its `models`.
#' @param nodes Integer. Positions among the fit's nodes.
#' @noRd
belief_triplets <- function(whole, model, nodes) {
  starts <- whole$beliefs@p[nodes]
  counts <- whole$beliefs@p[nodes + 1L] - starts
  at <- sequence(counts, starts + 1L)
  community <- match(whole$beliefs@i[at] + 1L, model$communities)
  own <- !is.na(community)
  list(
    node = rep.int(seq_along(nodes), counts)[own], community = community[own],
    probability = whole$beliefs@x[at][own]
  )
}

#' Number the ranges of sizes that a model's classes of hyperedges cover
#'
#' Classes that differ only in weight get one number. Those of attributes follow, with one each.
#'
#' @param classes Matrix. A model's classes.
#' @noRd
size_bands <- function(classes) {
  rising <- order(classes["attribute", ], classes["min_size", ] * (classes["attribute", ] == 0))
  reached <- cummax(classes["max_size", rising])
  starts <- classes["min_size", rising] > c(0, utils::head(reached, -1L))
  cumsum(starts | classes["attribute", rising] != 0)[order(rising)]
}

#' A model of hyperedges whose weights are not known: its grades of weight are added up
#'
#' @param model One of a fit's models.
#' @noRd
pool_weight_grades <- function(model) {
  band <- size_bands(model$classes)
  if (anyDuplicated(band) == 0L) {
    return(model)
  }
  pooling <- outer(band, seq_len(max(band)), "==")
  tables <- c("family", "own", "shared", "fate")
  model$counts[tables] <- lapply(model$counts[tables], `%*%`, pooling)
  model$classes <- vapply(seq_len(max(band)), function(one) {
    classes <- model$classes[, band == one, drop = FALSE]
    pooled <- classes[, which.max(classes["count", ])]
    for (field in c("count", "pins")) pooled[[field]] <- sum(classes[field, ])
    for (field in c("min_size", "min_weight")) pooled[[field]] <- min(classes[field, ])
    for (field in c("max_size", "max_weight")) pooled[[field]] <- max(classes[field, ])
    pooled
  }, model$classes[, 1L])
  model
}

#' The position of each group's greatest value, or `NA` for an empty group
#'
#' @inheritParams sum_by
#' @noRd
which_max_by <- function(values, groups, count) {
  rising <- order(values)
  replace(rep(NA_integer_, count), groups[rising], rising)
}

#' For each component, the log of how much likelier its nodes are in its hyperedges than in others
#'
#' @param whole A result of `fitted_model()`.
#' @noRd
component_lift <- function(whole) log1p((1 - whole$stray) / (whole$stray * whole$share))

# The rows of a model's table `family`.
model_families <- c("background", "own", "shared", "free")

#' For each class of a model, the chance that a pin strays. Pairs have no strays
#'
#' @param model One of a fit's models.
#' @noRd
stray_chances <- function(model) {
  model$probabilities$fate[2L, ] *
    (model$classes["max_size", ] > 2 & model$classes["attribute", ] == 0)
}

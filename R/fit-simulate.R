#' Simulate hypergraphs from a blockmodel
#'
#' Draws networks from the fitted model, on the same nodes and with the fitted communities as their
#' [ground_truth()]. Use them to see what the model would produce, or fit them again to see how well
#' such communities can be recovered.
#'
#' Every hyperedge keeps its size, its weight and its connected component, and the model draws the
#' community of each of its members anew. Nodes then fill the places in their community in
#' proportion to their degrees. They are dealt without replacement, so each keeps close to its
#' degree. Hyperedges that repeat each other in the data do so in the simulation too, and those of
#' one node or without weight are left as they are. Where the fit found that some nodes have heavier
#' hyperedges than others, they have in the simulation too. Attributes are not simulated.
#'
#' A node stands only once in a hyperedge, or as often as the member that it replaces in a multiset.
#' A hyperedge that is larger than its community is therefore filled up with other nodes, and
#' simulations of data with many such hyperedges show weaker communities than the data.
#'
#' @section Checking the fit:
#' `autoplot(fit, type = "check")` sets four statistics of the data against those of 19 simulated
#' networks. If the model were right, the data would lie outside the range of the simulations one
#' time in ten for each.
#'
#' * *Best modularity* is what [find_communities()] reaches with `"leiden"`, in the data and in each
#'   simulation alike. It checks the strength of the communities.
#' * *Pairs that meet again* is the share, among the pairs of nodes that have a hyperedge in common,
#'   of those that have several distinct ones.
#' * *Transitivity* is the chance that two neighbours of a node are neighbours of each other.
#' * *Degree correlation* is the correlation of the log degrees of two neighbours.
#'
#' Data that are high on the second and third have circles of close partners inside the communities,
#' which the model does not describe. The communities may still be right, but their confidence is
#' then too high. The last three statistics leave out hyperedges of more than 25 nodes, and look at
#' the neighbours of at most 500 nodes. The plot uses random numbers, so [set.seed()] decides it.
#'
#' @inheritParams predict.hypercomm_fit
#' @param nsim Count. The number of networks.
#' @param seed A whole number for [set.seed()], after which the state of the generator is put back;
#'   or `NULL` to continue from the present state.
#' @return A list of `nsim` hypergraphs, with the attribute `seed` that [stats::simulate()]
#'   describes.
#' @family uses of the fitted model
#' @examples
#' set.seed(1)
#' fit <- find_communities(sample_dchsbm(n = 150, m = 900, k = 3, sizes = 2:3, p = 0.6))
#' again <- simulate(fit, seed = 1)[[1]]
#' compare_partitions(ground_truth(again), find_communities(again))
#' autoplot(fit, type = "check")
#' @importFrom stats simulate
#' @export
simulate.hypercomm_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  draw <- hypergraph_simulator(object, "simulate()")
  repeat_draws(function() with_repeated_members(draw(), object$network), nsim, seed)
}

#' The result of `simulate()`
#'
#' @param draw A function without arguments that draws one network.
#' @inheritParams simulate.hypercomm_fit
#' @noRd
repeat_draws <- function(draw, nsim, seed) {
  nsim <- check_count(nsim)
  names <- paste0("sim_", seq_len(nsim))
  draws <- function() lapply(stats::setNames(nm = names), function(name) draw())
  if (!is.null(seed)) {
    seed <- check_count(seed, min = -.Machine$integer.max)
    kind <- list("Mersenne-Twister", "Inversion", "Rejection")
    return(structure(with_study_seed(seed, draws()), seed = structure(seed, kind = kind)))
  }
  if (is.null(globalenv()$.Random.seed)) stats::runif(1L)
  state <- globalenv()$.Random.seed
  structure(draws(), seed = state)
}

#' A function without arguments that draws a hypergraph from a fit
#'
#' @inheritParams fitted_model
#' @noRd
hypergraph_simulator <- function(fit, what) {
  if (has_overlap(fit)) {
    return(mixed_simulator(fit, what))
  }
  whole <- fitted_model(fit, what)
  data <- whole$data
  template <- as_plain_sets(fit$network)
  template[c("edges", "truth")] <- list(fit$network$edges, whole$labels)
  copies <- distinct_hyperedges(template)
  home <- whole$component[data$pins[data$offsets[-1L]]]
  edges <- split(seq_along(home), factor(home, seq_along(whole$share)))
  sizes <- edge_sizes(data)
  expected <- weights_by_strength(whole, home)
  residual <- log(data$weights) - expected(data$pins)
  function() {
    communities <- whole$labels[data$pins]
    for (model in whole$models) {
      own <- edges[[model$component]]
      by_class <- split(own, classes_by_rank(model$classes, sizes[own], residual[own]))
      for (class in names(by_class)) {
        at <- by_class[[class]]
        drawn <- draw_communities(model, as.integer(class), sizes[at])
        communities[edge_pins(data, at)] <- model$communities[drawn]
      }
    }
    old <- whole$labels[data$pins]
    pins <- with_core(cpp_deal_nodes(data, old, communities, draw_seed()), "model")
    # The data's weights go, in their order, to the hyperedges that the model would make heaviest.
    source <- seq_along(sizes)
    if (any(residual != log(data$weights))) {
      source[order(home, sizes, data$weights)] <- order(home, sizes, residual + expected(pins))
    }
    template$pins[edge_pins(template, copies$kept)] <- pins[edge_pins(data, source[copies$edge])]
    template
  }
}

#' A function that gives the log weights of hyperedges under the fit's strengths, from their pins
#'
#' @param whole A result of `fitted_model()`.
#' @param home Integer. The component of each hyperedge.
#' @noRd
weights_by_strength <- function(whole, home) {
  x <- whole$data
  log_values <- numeric(length(x$nodes))
  powers <- numeric(length(whole$share))
  for (model in Filter(function(model) length(model[["strengths"]]$node) > 0L, whole$models)) {
    log_values[model$strengths$node] <- model$strengths$log_value
    powers[[model$component]] <- model$strengths$power
  }
  function(pins) {
    x$pins <- pins
    logs <- numeric(length(home))
    for (power in unique(powers)) {
      own <- powers[home] == power
      logs[own] <- with_core(cpp_expected_weights(x, power, log_values), "model")[own]
    }
    logs
  }
}

#' Repeat the members of drawn hyperedges as those of a multiset hypergraph repeat
#'
#' @param drawn,x Hypergraphs: a draw, and the data.
#' @noRd
with_repeated_members <- function(drawn, x) {
  if (length(drawn$pins) < length(x$pins)) {
    key <- function(x) pin_edges(x) * as.numeric(length(x$nodes)) + x$pins
    drawn$pins <- drawn$pins[match(key(x), key(as_plain_sets(x)))]
    drawn[c("offsets", "multiset")] <- x[c("offsets", "multiset")]
  }
  drawn
}

#' Share hyperedges among a model's classes: by size, and then by the rank of the weight
#'
#' @param classes Matrix. A model's classes.
#' @param sizes,weights Numeric, one for each hyperedge.
#' @noRd
classes_by_rank <- function(classes, sizes, weights) {
  classes <- classes[, classes["attribute", ] == 0, drop = FALSE]
  band <- size_bands(classes)
  band_of_edge <- findInterval(sizes, tapply(classes["min_size", ], band, min)[-1L]) + 1L
  found <- integer(length(sizes))
  for (at in split(seq_along(sizes), band_of_edge)) {
    grades <- which(band == band_of_edge[[at[[1L]]]])
    ends <- cumsum(classes["count", grades]) / sum(classes["count", grades])
    position <- (rank(weights[at], ties.method = "random") - 0.5) / length(at)
    found[at] <- grades[findInterval(position, ends) + 1L]
  }
  found
}

#' Draw the community of each pin for hyperedges of one class
#'
#' @param model One of a fit's models.
#' @param class Count. The class.
#' @param sizes Integer. The sizes of the hyperedges.
#' @return The model's own numbers of the communities, hyperedge by hyperedge.
#' @noRd
draw_communities <- function(model, class, sizes) {
  chances <- model$probabilities
  draw <- function(n, weights) if (n > 0L) sample.int(length(weights), n, TRUE, weights)
  family <- model_families[draw(length(sizes), chances$family[, class])]
  edge <- rep.int(seq_along(sizes), sizes)
  community <- draw(length(edge), chances$background)
  stays <- stats::runif(length(edge)) >= stray_chances(model)[[class]]

  owner <- rep(NA_integer_, length(sizes))
  owner[family == "own"] <- draw(sum(family == "own"), chances$own[, class])
  held <- stays & !is.na(owner[edge])
  community[held] <- owner[edge][held]

  types <- rep(NA_integer_, length(sizes))
  types[family == "shared"] <- draw(sum(family == "shared"), chances$shared[, class])
  for (pins in split(seq_along(edge), types[edge])) {
    type <- chances$types[[types[[edge[[pins[[1L]]]]]]]]
    if (type$apart) {
      # Such types are for the smallest hyperedges, whose classes have one size each.
      size <- sizes[[1L]]
      if (size > length(type$members)) next
      lists <- matrix(type$members[utils::combn(length(type$members), size)], size)
      odds <- exp(colSums(matrix(log(chances$volume[lists]), size)))
      community[pins] <- lists[, draw(length(pins) / size, odds)]
    } else {
      pins <- pins[stays[pins]]
      community[pins] <- type$members[draw(length(pins), type$shares)]
    }
  }

  free <- family == "free"
  pins <- which(free[edge])
  sources <- urn_sources(sizes[free], model$classes["concentration", class])
  community[pins] <- community[pins][sources]
  community
}

#' For each pin, the one whose community it copies in a Polya urn
#'
#' That gives each hyperedge its own Dirichlet proportions, without a draw for every community.
#'
#' @param sizes Integer. The sizes of the hyperedges.
#' @param concentration Number.
#' @noRd
urn_sources <- function(sizes, concentration) {
  earlier <- sequence(sizes) - 1L
  back <- ceiling(stats::runif(length(earlier)) * (earlier + concentration))
  source <- seq_along(earlier) - back * (back <= earlier)
  while (any(source != source[source])) source <- source[source]
  source
}

#' The method "mixed"
#'
#' @inheritParams find_communities
#' @noRd
fit_mixed <- function(x, k = NULL, start = NULL, random_start = FALSE, restarts, threads) {
  fit <- fit_blockmodel(x, k, start, random_start = random_start, restarts = restarts,
                        threads = threads)
  nodes <- seq_along(x$nodes)
  labels <- largest_first(fit$labels)
  fit$shares <- list(node = nodes, community = labels, share = rep(1, max(nodes)))
  fit$overlap <- stats::setNames(numeric(max(nodes)), x$nodes)
  models <- fit[["parameters"]][["models"]]
  if (length(models) > 0L) {
    parts <- component_parts(x, fit)
    found <- Map(mix_component, parts, models, is.null(k), threads)
    if (any(lengths(found) > 0L)) fit <- with_mixed_components(fit, parts, found)
  }
  fit$shares <- sparse_shares(fit$shares, x$nodes, NROW(fit$parameters$communities))
  c(fit, renumber = !has_overlap(fit), subclass = "hypercomm_mixed_fit")
}

#' Shares as a sparse matrix
#'
#' @param triplets List of `node`, `community` and `share`.
#' @param nodes Character.
#' @param count Count. The least number of communities.
#' @noRd
sparse_shares <- function(triplets, nodes, count) {
  Matrix::sparseMatrix(
    triplets$node, triplets$community, x = triplets$share,
    dims = c(length(nodes), max(count, triplets$community)), dimnames = list(nodes, NULL)
  )
}

#' The distinct hyperedges of each component that a fit has a model of
#'
#' @param x A hypergraph.
#' @param fit A fit, or a result of `fit_blockmodel()`.
#' @return For each model, a hypergraph whose `nodes` are positions in `x`. It has the nodes'
#'   `beliefs`, and each hyperedge's class, by size and weight, in `classes`.
#' @noRd
component_parts <- function(x, fit) {
  data <- distinct_hyperedges(x)$network
  models <- fit$parameters$models
  communities <- lapply(models, `[[`, "communities")
  model_of <- rep(seq_along(models), lengths(communities))[
    match(fit[["labels"]] %||% fit$membership, unlist(communities))
  ]
  model_of[tabulate(data$pins, length(model_of)) == 0L] <- NA
  by_model <- structure(model_of, levels = as.character(seq_along(models)), class = "factor")
  nodes <- split(seq_along(model_of), by_model)
  edges <- split(seq_len(edge_count(data)), by_model[data$pins[data$offsets[-1L]]])
  local <- replace(model_of, unlist(nodes, use.names = FALSE), sequence(lengths(nodes)))
  whole <- list(beliefs = Matrix::t(fit$posterior))
  Map(function(model, nodes, edges) {
    part <- if (length(edges) < edge_count(data)) pick_edges(data, edges) else data
    part[c("nodes", "pins", "edges")] <- list(nodes, local[part$pins], edges)
    part$beliefs <- belief_triplets(whole, model, nodes)
    with_size_classes(part, weight_grades(part))
  }, models, unname(nodes), unname(edges))
}

# The least sizes of the classes of hyperedges.
mixed_sizes <- c(2, 3, 4, 5, 6, 8, 11, 16, 26, 51)

#' Give hyperedges their `classes`, which run through the sizes for each grade of weight in turn
#'
#' @param x A hypergraph.
#' @param grades Integer, from zero.
#' @noRd
with_size_classes <- function(x, grades = 0L) {
  x$classes <- findInterval(edge_sizes(x), mixed_sizes[-1L]) + 1L + length(mixed_sizes) * grades
  x
}

#' Up to four grades of weight, whatever its unit
#'
#' @param x A hypergraph.
#' @noRd
weight_grades <- function(x) {
  logs <- log(x$weights)
  if (min(logs) == max(logs)) {
    return(0L)
  }
  findInterval(logs, mean(logs) + c(-0.7, 0.1, 1.2) * stats::sd(logs))
}

#' Fit the mixed model to one component, from its blockmodel
#'
#' @param part One result of `component_parts()`.
#' @param blockmodel Its model.
#' @param choose_k Flag.
#' @param threads Count.
#' @return The core's list, or `NULL` if the blockmodel, in which nothing overlaps, is better.
#' @noRd
mix_component <- function(part, blockmodel, choose_k, threads) {
  k <- length(blockmodel$communities)
  classes <- length(mixed_sizes) * ceiling(max(part$classes) / length(mixed_sizes))
  # Many strays at the start would pass overlap off as straying.
  start <- list(
    volume = numeric(k), prior = numeric(k), background = rep(0.2, classes),
    stray = rep(0.02, classes), overlap = 0.5, concentration = 1
  )
  # From sure beliefs, a group without hyperedges of its own fades at once, which only
  # suits a free choice of their number.
  if (!choose_k) part$beliefs$probability <- 0.7 * part$beliefs$probability
  # Groups for the intersections can say the same as fewer communities, so those get some slack.
  needed <- blockmodel$evidence - choose_k * abs(blockmodel$evidence) / 10
  found <- with_core(cpp_mixed(start, part, choose_k, needed, threads))
  found$model$hyperedges <- tabulate(part$classes, classes)
  fewer <- length(found$model$volume) < k
  if (found$overlaps && (fewer || found$model$evidence > blockmodel$evidence)) found
}

#' Put mixed models in the place of some components' blockmodels
#'
#' @param fit A result of `fit_blockmodel()`, with `shares` as triplets and with `overlap`.
#' @param parts,found Lists, from `component_parts()` and `mix_component()`.
#' @noRd
with_mixed_components <- function(fit, parts, found) {
  table <- fit$parameters$communities
  models <- fit$parameters$models
  labels <- fit$labels
  mixed <- which(lengths(found) > 0L)
  replaced <- unlist(lapply(models[mixed], `[[`, "communities"))
  shares <- list()
  for (at in mixed) {
    one <- found[[at]]
    nodes <- parts[[at]]$nodes
    numbers <- nrow(table) + seq_along(one$model$volume)
    table[numbers, ] <- table[models[[at]]$communities[[1L]], ]
    table[numbers, c("share", "pull", "own", "shared")] <- list(one$model$volume, 1, NA, NA)
    labels[nodes] <- numbers[largest_shares(one)]
    fit$confidence[nodes] <- if (fit$supported) one$confidence else NA
    fit$overlap[nodes] <- one$mixing
    fit$converged <- fit$converged && one$converged
    fit$parameters$log_likelihood <-
      fit$parameters$log_likelihood + one$model$log_likelihood - models[[at]]$log_likelihood
    models[[at]] <- c(one$model, list(communities = numbers))
    shares[[at]] <-
      list(node = nodes[one$node], community = numbers[one$community], share = one$share)
  }
  # A node in no hyperedge joins the largest community.
  sizes <- replace(tabulate(labels, nrow(table)), replaced, -1L)
  labels[labels %in% replaced] <- which.max(sizes)
  kept <- utils::head(order(-sizes), -length(replaced))
  number <- match(seq_along(sizes), kept)
  fit$labels <- number[labels]
  fit$hierarchy <- matrix(fit$labels, dimnames = list(names(fit$overlap), length(kept)))
  shares <- as.list(data.table::rbindlist(shares))
  shares$community <- number[shares$community]
  others <- Matrix::summary(fit$posterior)
  others <- others[!others$j %in% replaced, ]
  others <- list(node = others$i, community = number[others$j], share = others$x)
  fit$posterior <- sparse_shares(Map(c, shares, others), names(fit$overlap), length(kept))
  fit$shares <- whole_shares(shares, fit$labels)
  table <- list2DF(lapply(table, `[`, kept))
  table[c("community", "size")] <- list(seq_along(kept), tabulate(fit$labels, length(kept)))
  models <- lapply(models, function(one) replace(one, "communities", list(number[one$communities])))
  fit$parameters <- c(
    readable_parameters(models[-mixed], table)[c("classes", "types")],
    list(communities = table, models = models), fit$parameters[c("log_likelihood", "components")]
  )
  fit$parameters$components$communities <-
    tabulate(match(table$component, fit$parameters$components$component))
  fit
}

#' Each node's community in a result of the core, which lists the largest share first
#'
#' @param found List.
#' @noRd
largest_shares <- function(found) {
  labels <- rep(which.max(found$model$prior), length(found$mixing))
  replace(labels, rev(found$node), rev(found$community))
}

#' Shares that add up to one for every node, without those under a hundredth
#'
#' @param shares Triplets of the expected shares of some nodes.
#' @param labels Integer. Each node's community, which has all if nothing else is listed.
#' @noRd
whole_shares <- function(shares, labels) {
  shares <- lapply(shares, `[`, shares$share >= 0.01)
  totals <- sum_by(shares$share, shares$node, length(labels))
  shares$share <- shares$share / totals[shares$node]
  rest <- which(totals == 0)
  Map(c, shares, list(rest, labels[rest], rep(1, length(rest))))
}

#' The method "blockmodel"
#'
#' @inheritParams find_communities
#' @noRd
fit_blockmodel <- function(x, k = NULL, start = NULL, fixed = NULL, attributes = NULL,
                           random_start = FALSE, restarts, threads) {
  check_flag(random_start)
  objective <- resolve_objective("wclique", x, NULL)
  sets <- if (!is.null(attributes)) attribute_sets(attributes, x$nodes)
  known <- as_fixed_labels(fixed, x, k, objective)
  if (!is.null(start)) start <- as_labels(start, x, partial = TRUE)
  # A node that starts alone is placed by its hyperedges.
  first <- if (!is.null(start)) replace(start, start %in% which(tabulate(start) == 1L), NA)
  found <- with_core(cpp_blockmodel(
    x, sets, known, first, k %||% 0L, random_start, restarts, threads, draw_seed(), 0L
  ))
  components <- component_support(found)
  # Evidence that components stand apart is none for a cut that `k` has forced on one of them.
  forced <- !is.null(k) & components$communities > 1L & !components$supported
  supported <- found$evidence > 0 && sum(components$nodes[forced]) < length(x$nodes) / 2
  verdict <- list(
    supported = supported, converged = found$converged,
    evidence = list2DF(list(k = found$tried, evidence = found$trail))
  )
  if (!supported && is.null(k)) {
    return(c(modularity_instead(x, fixed, restarts, threads), verdict))
  }
  verdict$attributes <- sets
  trusted <- supported & !found$component[found$beliefs$label] %in% components$component[forced]
  fit <- name_blockmodel(found, x, trusted)
  fit$parameters$components <- components
  c(fit, list(objective = objective), verdict)
}

#' The evidence for communities inside each connected component
#'
#' @param found List from the core.
#' @noRd
component_support <- function(found) {
  component <- unique(found$component)
  of_community <- match(found$component, component)
  evidence <- numeric(length(component))
  for (model in found$models) evidence[[of_community[[model$first]]]] <- model$evidence
  list2DF(list(
    component = component, nodes = tabulate(of_community[found$beliefs$label], length(component)),
    communities = tabulate(of_community), evidence = evidence, supported = evidence > 0
  ))
}

#' The partition of highest modularity, under its own name, for data that support no blockmodel
#'
#' @inheritParams find_communities
#' @noRd
modularity_instead <- function(x, fixed, restarts, threads) {
  found <- fit_leiden(x, fixed = fixed, restarts = restarts, threads = threads)
  labels <- largest_first(found$labels)
  c(found, list(
    algorithm = "leiden", hierarchy = matrix(labels, dimnames = list(x[["nodes"]], max(labels))),
    confidence = stats::setNames(NA_real_ * labels, x[["nodes"]])
  ))
}

#' Number the communities of a fitted blockmodel by size, and name its nodes
#'
#' @param found List from the core.
#' @param x A hypergraph.
#' @param trusted Logical. For each node, do the data support its community?
#' @noRd
name_blockmodel <- function(found, x, trusted) {
  beliefs <- found$beliefs
  labels <- largest_first(beliefs$label)
  numbers <- labels[match(seq_along(found$component), beliefs$label)]
  coarser <- lapply(found$levels, function(level) largest_first(level[beliefs$label]))
  hierarchy <- do.call(cbind, c(list(labels), coarser))
  dimnames(hierarchy) <- list(x$nodes, vapply(c(list(labels), coarser), max, 0L))
  communities <- list2DF(list(
    community = seq_along(numbers), size = tabulate(labels),
    component = found$component[order(numbers)], fragment = found$fragment[order(numbers)]
  ))
  models <- lapply(found$models, function(model) {
    model$communities <- numbers[model$first - 1L + seq_along(model$counts$background)]
    model[names(model) != "first"]
  })
  list(
    labels = labels, hierarchy = hierarchy,
    confidence = stats::setNames(replace(beliefs$confidence, !trusted, NA), x$nodes),
    posterior = Matrix::sparseMatrix(
      beliefs$node, numbers[beliefs$community], x = beliefs$probability,
      dims = c(length(labels), length(numbers)), dimnames = list(x$nodes, NULL)
    ),
    parameters = c(
      readable_parameters(models, communities),
      list(models = models, log_likelihood = found$log_likelihood)
    )
  )
}

#' Predict from a blockmodel
#'
#' Says which community holds a set of nodes and how often such a set should occur, offers nodes
#' that would complete a set, or places nodes that the fit has not seen. Nothing is fitted again,
#' and the communities keep their numbers. A fit that was stored with [saveRDS()] predicts as it did
#' before. A fit without support answers as the model without communities.
#'
#' @section Hyperedges:
#' The rate of a set of nodes is the number of distinct hyperedges with exactly those members that
#' the model expects in data as large as the fitted ones. It is the rate without communities, which
#' follows from the number of hyperedges of that size and from the members' degrees, times a factor
#' for how well the members' communities go together. Larger sets have far lower rates, because
#' there are so many more of them, so compare sets of one size. Weights are not used. For the fitted
#' hypergraph, the blockmodel judges each hyperedge by what the others say of its members.
#'
#' Every set gets a finite log rate. Degrees are shrunk towards their mean as far as chance explains
#' their spread, so that a node in no hyperedge, or one that the fit has not seen, has a small rate
#' and could be in any community. A member may also stray into a hyperedge of another connected
#' component, with the chance that the number of components over the number of memberships suggests.
#'
#' @section Where counting past meetings does better:
#' The model knows each node's community and degree, and not whom it has met. Where the same few
#' nodes meet again and again, as co-authors and the sponsors of bills do, simply counting how often
#' the members of a set have met before can predict new hyperedges better; [clique_reduction()] has
#' such counts. The model does better where new hyperedges bring together members of a community who
#' have not met yet. [validate_communities()] tries both on held-out hyperedges.
#'
#' @section Completion:
#' Given that a set lacks exactly one member, each other node of the fit is that member with a
#' probability in proportion to the rate of the completed set. Busy nodes are therefore offered
#' often. The time for each set grows with the numbers of nodes and of communities.
#'
#' @section New nodes:
#' A new node is placed by the hyperedges of `newdata` that it is in, and by its `attributes`. New
#' nodes inform each other, and the known nodes stay as they are. One that nothing ties to a known
#' node goes to the largest community, with that community's share of the nodes as its confidence.
#' Where the fit found that communities differ in degree, a new node's number of hyperedges counts
#' too, unless the new nodes have on average under half or over twice as many as the known ones.
#'
#' @param object A [blockmodel] or [mixed][mixed_membership] fit of a hypergraph.
#' @param newdata A hypergraph, a list of hyperedges or anything else that [as_hypergraph()] takes,
#'   or one vector of nodes. Nodes are matched to those of the fit by name, and at least one must be
#'   known. For `"hyperedges"` the default is the fitted hypergraph.
#' @param type String. `"hyperedges"`, `"completion"` or `"nodes"`.
#' @param top Count. For `"completion"`, the number of nodes to offer for each set; `Inf` for all.
#' @param attributes For `"nodes"`, the [attributes][node_attributes] of the new nodes, with the
#'   columns that the fit had, or `NULL`. Rows of known nodes are ignored, and a new node may have
#'   no row, or no hyperedge. Rows without names follow the new nodes, or all nodes, of `newdata`. A
#'   category or a column of counts that the fit has not seen says nothing.
#' @param ... Must be empty.
#' @return A data frame. For `"hyperedges"` it has a row for each hyperedge, with:
#' * `community`: the community most likely to hold it, or `NA` if none can, as when nothing is
#'   known of any member;
#' * `confidence`: the probability that this community holds it. It is low for a hyperedge that
#'   probably arose without regard to the communities, and a hyperedge of a type that several
#'   communities share is divided among them;
#' * `log_rate`: the natural logarithm of its rate.
#'
#' For `"completion"` it has the `top` rows for each `hyperedge` (its name, or else its number),
#' likeliest first: the `node` and its `probability`.
#'
#' For `"nodes"` it has a row for each new `node`, with its likeliest `community` and the
#' probability of that (`confidence`). Confidence is `NA` if the data did not support the fit.
#' @family uses of the fitted model
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(n = 150, m = 900, k = 3, sizes = 2:3, p = 0.7)
#' fit <- find_communities(h)
#' members <- split(names(fit$membership), fit$membership)
#'
#' predict(fit, list(together = members[[1]][1:3], apart = sapply(members, head, 1)))
#' predict(fit, members[[1]][1:2], type = "completion", top = 3)
#'
#' arrivals <- list(c("new", members[[2]][1:2]), c("new", members[[2]][3]), c("new", "newer"))
#' predict(fit, arrivals, type = "nodes")
#' @importFrom stats predict
#' @export
predict.hypercomm_fit <- function(object, newdata = NULL, type = "hyperedges", ...,
                                  attributes = NULL, top = 10) {
  check_no_dots(...)
  check_choice(type, c("hyperedges", "nodes", "completion"))
  whole <- fitted_model(object, "predict()")
  if (!is.null(newdata) && !is_hypergraph(newdata)) {
    one_set <- is.atomic(newdata) && is.null(dim(newdata))
    newdata <- as_hypergraph(if (one_set) list(newdata) else newdata)
  }
  found <- if (type == "nodes") {
    predict_nodes(whole, newdata, attributes, object[["attributes"]])
  } else if (!is.null(attributes)) {
    abort_input("{.arg attributes} are used only with {.code type = \"nodes\"}.")
  } else if (type == "completion") {
    return(predict_completion(whole, newdata, top))
  } else {
    newdata <- newdata %||% object$network
    predict_hyperedges(whole, newdata, identical(newdata, object$network))
  }
  if (isFALSE(object$supported)) found$confidence <- rep(NA_real_, nrow(found))
  found
}

#' Put hyperedges on the nodes of a fit, which any new nodes follow
#'
#' @param x A hypergraph.
#' @param known Character. The fit's nodes.
#' @param others Character. Further nodes.
#' @noRd
on_known_nodes <- function(x, known, others = NULL) {
  x <- as_plain_sets(x)
  nodes <- unique(c(known, x$nodes, others))
  new_hypergraph(nodes, x$offsets, match(x$nodes, nodes)[x$pins], x$weights)
}

#' Refuse new hyperedges that hold no node of the fit
#'
#' @param x A result of `on_known_nodes()`.
#' @param known Character. The fit's nodes.
#' @noRd
check_some_known <- function(x, known) {
  if (length(x$pins) > 0L && min(x$pins) > length(known)) {
    abort_input(c(
      "{.arg newdata} has no known node: none of its nodes is in the fit.",
      i = "It has nodes such as {.val {first_few(x$nodes[x$pins])}}, and the fit has
           {.val {first_few(known)}}."
    ), "newdata")
  }
}

#' The community and the log rate of each hyperedge
#'
#' A hyperedge arises in one component, and each member may stray from it.
#'
#' @param whole A result of `fitted_model()`.
#' @param newdata A hypergraph.
#' @param seen Flag. Is it the fitted one?
#' @noRd
predict_hyperedges <- function(whole, newdata, seen = FALSE) {
  x <- on_known_nodes(newdata, whole$data$nodes)
  check_some_known(x, whole$data$nodes)
  count <- edge_count(x)
  elsewhere <- length(whole$share) + 1L
  component <- whole$component[seq_along(x$nodes)]
  parts <- edge_parts(x, replace(component, is.na(component), elsewhere))
  parts <- lapply(parts, `[`, parts$community != elsewhere)
  inside <- weigh_in_components(whole, x, parts$edge, parts$community, seen)
  homes <- tabulate(whole$component[whole$data$pins[whole$data$offsets[-1L]]], elsewhere - 1L)
  chance <- ((homes + 1) / sum(homes + 1))[parts$community]
  # Each term is relative to the chance that every member strays.
  terms <- log(chance) + inside$log_factor + parts$pins * component_lift(whole)[parts$community]
  best <- which_max_by(terms, parts$edge, count)
  rest <- log(pmax(1 - sum_by(chance, parts$edge, count), 0))
  top <- pmax(terms[best], rest, na.rm = TRUE)
  total <- top + log(exp(rest - top) + sum_by(exp(terms - top[parts$edge]), parts$edge, count))
  held <- exp(terms - total[parts$edge]) * inside$confidence
  holder <- which_max_by(held, parts$edge, count)
  community <- inside$community[holder]
  found <- list2DF(list(
    community = community, confidence = replace(pmin(held[holder], 1), is.na(community), NA),
    log_rate = log_rate_by_degree(whole, x) + total +
      sum_by(parts$pins, parts$edge, count) * log(whole$stray)
  ))
  if (!is.null(newdata$edges)) row.names(found) <- make.unique(newdata$edges)
  found
}

#' What a component's own model says of hyperedges
#'
#' @param whole A result of `fitted_model()`.
#' @param x A result of `on_known_nodes()`.
#' @param edge,component Integers of equal length.
#' @param seen Flag. Has the fit seen these hyperedges?
#' @return A list of `log_factor`, `community` and `confidence`, with an entry for each pair.
#' @noRd
weigh_in_components <- function(whole, x, edge, component, seen = FALSE) {
  found <- list(
    log_factor = numeric(length(edge)), community = whole$community[component],
    confidence = rep(1, length(edge))
  )
  pairs <- split(seq_along(edge), factor(component, seq_along(whole$share)))
  for (model in whole$models) {
    at <- pairs[[model$component]]
    sets <- seen_from(pick_edges(x, edge[at]), whole, model)
    one <- if (is_mixed(model)) {
      with_core(cpp_mixed_weigh(pooled_rates(model), with_size_classes(sets)), "model")
    } else {
      with_core(cpp_weigh_hyperedges(pool_weight_grades(model), sets, sets$beliefs, seen), "model")
    }
    found$log_factor[at] <- one$log_factor
    found$community[at] <- model$communities[one$community]
    found$confidence[at] <- one$confidence
  }
  found
}

#' Hyperedges on as few nodes as one model needs
#'
#' The nodes of the model's component come first, then one that stands for any node of which it
#' knows nothing, and then the `free` nodes.
#'
#' @param x A result of `on_known_nodes()`, or some of its hyperedges.
#' @param free Integer. Nodes to place.
#' @param also Integer. Further nodes, which may be in the component.
#' @inheritParams belief_triplets
#' @return A hypergraph with `beliefs`, and a function that renumbers other `pins` in the same way.
#' @noRd
seen_from <- function(x, whole, model, free = integer(), also = integer()) {
  own <- unique(c(x$pins, also))
  own <- own[whole$component[own] %in% model$component]
  nodes <- c(own, 0L, free)
  renumber <- function(pins) match(pins, nodes, length(own) + 1L)
  c(
    new_hypergraph(nodes, x$offsets, renumber(x$pins), x$weights),
    list(beliefs = belief_triplets(whole, model, own), renumber = renumber)
  )
}

#' The log rate of each hyperedge in the model without communities
#'
#' @inheritParams weigh_in_components
#' @noRd
log_rate_by_degree <- function(whole, x) {
  sizes <- edge_sizes(x)
  # A size that was never seen counts as half a hyperedge.
  alike <- pmax(tabulate(edge_sizes(whole$data) + 1L, max(sizes, 0L) + 1L)[sizes + 1L], 0.5)
  prior <- degree_shape(whole$degree)
  degree <- c(whole$degree, integer(length(x$nodes) - length(whole$degree)))
  chance <- (degree + prior) / sum(whole$degree + prior)
  log(alike) + lfactorial(sizes) + sum_by(log(chance)[x$pins], pin_edges(x), length(sizes))
}

#' The shape of the negative binomial law that fits the degrees best
#'
#' Added to a node's degree, it gives the posterior mean of the node's propensity, up to a factor.
#'
#' @param degree Integer.
#' @noRd
degree_shape <- function(degree) {
  times <- tabulate(degree + 1L)
  seen <- which(times > 0L)
  centre <- mean(degree)
  log_likelihood <- function(log_shape) {
    sum(times[seen] * stats::dnbinom(seen - 1L, exp(log_shape), mu = centre, log = TRUE))
  }
  exp(stats::optimize(log_likelihood, c(-5, 12), maximum = TRUE)$maximum)
}

#' Describe the communities of a fit
#'
#' `summary()` describes each community by its leading members, its known labels and how well it is
#' cut off, and says how the hyperedges split among the communities. The other methods give
#' data frames: `tidy()` has a row for each community, `as.data.frame()` one for each node,
#' ready to join onto your data, and `glance()` one for the fit.
#'
#' Shares are shares of weight. Hyperedges of one node or without weight are left out. In a
#' bipartite network the links stand for the hyperedges, each with its two ends as nodes.
#'
#' @param object,x A fit from [find_communities()] or [consensus_communities()]; for `print()`, its
#'   summary.
#' @param truth Known labels by which to describe the communities: a [partition][partitions], which
#'   may leave nodes out, or `NULL` for none. The default is the network's [ground_truth()].
#' @param data A data frame or `NULL`. Its rows are matched to the nodes by its column `node` (and
#'   `side`), or else by its row names. If it has neither, it must have a row for each node in turn.
#' @param n Count. The most rows of each table to print.
#' @param row.names,optional,... Not used.
#' @return `summary()` gives a list of these data frames.
#'
#' `overall`, which is also `glance()`, has `nodes`, `k`, `modularity`, `objective`, `resolution`,
#' `algorithm`, `time` and `supported` (`NA` unless the method is the blockmodel).
#'
#' `communities`, which is also `tidy()`, has:
#' * `community` and `size`; for a bipartite network also `rows` and `columns`.
#' * `volume`: the sum of its nodes' weighted degrees.
#' * `inside`: among the hyperedges that touch it, the share that lie wholly within it.
#' * `conductance`: the weight of the other hyperedges that touch it, over its volume or that of the
#'   rest, whichever is smaller. Near 0, a community is well cut off. `inside` and `conductance` are
#'   `NA` where they would divide by zero.
#' * `contribution`: its term of the modularity; `NA` for `"symmetric"`, which has no such terms.
#'
#' `profiles` has each `community` and its `size`, with:
#' * `leading`: the three members with the strongest ties inside the community, and among equals
#'   those of highest degree. A bipartite network has `leading_rows` and `leading_columns`.
#' * `labels`: the three commonest known labels, if any are known, and `name`, if `fixed` gave any.
#' * `kind`, for the [blockmodel] of a hypergraph: `"community"` in the usual sense, `"fragment"`,
#'   `"periphery"`, `"avoiding"` or `"sharing"`. It is `NA` without support, for a group of one or
#'   two nodes, and beyond the 200 largest.
#'
#' `make_up`, if labels are known, has a row for each `community` and `label`: the number of such
#' `nodes`, and their `share` of the community's labelled nodes.
#'
#' A fit with [attributes][node_attributes] adds two tables:
#' * `attributes` has each `attribute`, its number of `values` or classes, and its `strength`. That
#'   is the model's correlation between the communities of two nodes that share a value: 0 if the
#'   attribute says nothing, and 1 if it settles the community. It is `NA` where no two communities
#'   of one component compete for the attribute's nodes.
#' * `markers` has up to five values for each `community` that are clearly commoner there than
#'   elsewhere, the clearest first: the `attribute`, its `value`, the number of the community's
#'   `nodes` that have it, and its share `inside` and `outside` among nodes whose value is known.
#'
#' The blockmodel of a bipartite network adds the matrix `affinity` of its `parameters`. For it and
#' for tables of categories, [cell-models] says how the summary differs.
#'
#' `splits` has a row for each hyperedge `size`: the `count` and `weight` of such hyperedges, and
#' the shares that lie `inside` one community, that have only a `majority` of their nodes in one,
#' and that are `scattered`, without a majority.
#'
#' `as.data.frame()` has `node`, `side` (for a bipartite network) and `community`, with `confidence`
#' for a blockmodel fit, `overlap` for a [mixed][mixed_membership] one and `stability` for a
#' consensus.
#'
#' `augment()` has the same columns, with a dot before the names of those that the fit adds, as in
#' `.community`. A mixed fit also adds `.share_1`, `.share_2` and so on. With `data`, it adds them
#' to your own table, and gives `NA` to a node that the fit lacks.
#' @references Chodrow, P. S., Veldt, N. and Benson, A. R. (2021). Generative hypergraph clustering:
#'   from blockmodels to modularity.
#' @family ways to judge communities
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(90, m = 500, k = 3, sizes = 2:4, p = 0.7)
#' fit <- find_communities(h)
#' summary(fit)
#' head(as.data.frame(fit))
#' glance(fit)
#' augment(fit, data.frame(node = c(5, 1), age = c(34, 61)))
#' @name fit-summary
NULL

#' @rdname fit-summary
#' @method summary hypercomm_fit
#' @export
summary.hypercomm_fit <- function(object, ..., truth = ground_truth(object$network)) {
  check_no_dots(...)
  labels <- fit_labels(object)
  h <- link_hypergraph(object$network)
  parts <- edge_parts(h, labels)
  kinds <- community_kinds(object)
  make_up <- known_make_up(object$network, labels, truth)
  tables <- list(
    overall = glance(object), communities = tidy(object),
    splits = describe_splits(h, parts),
    profiles = community_profiles(object, h, labels, make_up, kinds)
  )
  tables$make_up <- make_up
  tables <- c(tables, describe_attributes(object, labels))
  if (is_two_mode_blockmodel(object)) tables$affinity <- object$parameters$affinity
  structure(
    tables, headline = fit_headline(object), remarks = fit_remarks(object, kinds),
    class = "hypercomm_fit_summary"
  )
}

#' @rdname fit-summary
#' @method print hypercomm_fit_summary
#' @export
print.hypercomm_fit_summary <- function(x, n = 10, ...) {
  n <- check_count(min(check_number(n, min = 1), .Machine$integer.max))
  writeLines(c(
    attr(x, "headline"),
    sprintf("Modularity: %.4g, %s", round(x$overall$modularity, 12L), x$overall$objective),
    strwrap(attr(x, "remarks"), 80L)
  ))
  if (!is.null(x[["profiles"]])) writeLines(c("", profile_text(utils::head(x$profiles, n))))
  show <- function(title, table) {
    cat("\n", title, "\n", sep = "")
    print(utils::head(table, n), digits = 3L, row.names = FALSE)
    if (nrow(table) > n) cat("... and", big_number(nrow(table) - n), "more rows\n")
  }
  show("Communities:", x$communities)
  if (NROW(x[["bridges"]]) > 0L) show("Nodes that bridge two communities:", x$bridges)
  if (!is.null(x[["attributes"]])) show("Attributes, with a strength from 0 to 1:", x$attributes)
  if (NROW(x[["markers"]]) > 0L) {
    each <- max(n %/% length(unique(x$markers$community)), 1L)
    leading <- x$markers[data.table::rowid(x$markers$community) <= each, ]
    show("Values that mark a community, with their shares inside and outside it:", leading)
  }
  if (!is.null(x[["affinity"]])) {
    cat("\nWeight between groups, over what the totals alone would give:\n")
    print(round(as.matrix(utils::head(x$affinity, c(n, n))), 2L))
  } else if (!is.null(x$communities$rows)) {
    show("Links:", x$splits[c("count", "weight", "inside")])
  } else if (!is.null(x[["splits"]])) {
    show("Hyperedges by size:", x$splits)
  }
  invisible(x)
}

#' @rdname fit-summary
#' @export
tidy.hypercomm_fit <- function(x, ...) {
  labels <- fit_labels(x)
  h <- link_hypergraph(x$network)
  describe_communities(x, h, labels, edge_parts(h, labels))
}

#' @rdname fit-summary
#' @export
glance.hypercomm_fit <- function(x, ...) {
  list2DF(list(
    nodes = length(x$membership), k = x$k, modularity = x$modularity,
    objective = x$objective$name, resolution = x$objective$resolution, algorithm = x$algorithm,
    time = x$time, supported = x[["supported"]] %||% NA
  ))
}

# nolint start: object_name_linter. The generic sets these names.
#' @rdname fit-summary
#' @export
as.data.frame.hypercomm_fit <- function(x, row.names = NULL, optional = FALSE, ...) {
  nodes <- node_table(x$network, x)
  for (measure in intersect(c("confidence", "overlap", "stability"), names(x))) {
    nodes[[measure]] <- unname(x[[measure]])
  }
  nodes
}
# nolint end

#' A fit's labels under its own numbers, checked because a fit is a list that anyone can edit
#'
#' @param fit A fit.
#' @noRd
fit_labels <- function(fit) {
  check_clusterable(fit$network)
  labels <- node_table(fit$network, fit)$community
  as.integer(check_numbers(labels, 1, length(labels), whole = TRUE, arg = "membership"))
}

#' The table of communities
#'
#' @param fit A fit.
#' @param h Its network, from `link_hypergraph()`.
#' @param labels Integer. Each node's community.
#' @param parts List, from `edge_parts()`.
#' @noRd
describe_communities <- function(fit, h, labels, parts) {
  x <- fit$network
  k <- max(labels)
  sizes <- edge_sizes(h)[parts$edge]
  weights <- h$weights[parts$edge] * (sizes > 1L)
  inside <- sum_by(weights * (parts$pins == sizes), parts$community, k)
  cut <- sum_by(weights * (parts$pins < sizes), parts$community, k)
  volume <- sum_by(weights * parts$pins, parts$community, k)
  share <- function(part, whole) ifelse(whole > 0, part / whole, NA_real_)
  table <- list(community = seq_len(k), size = tabulate(labels, k))
  if (is_bipartite_network(x)) {
    table$rows <- tabulate(labels[seq_along(x$rows)], k)
    table$columns <- table$size - table$rows
  }
  list2DF(c(table, list(
    volume = volume, inside = share(inside, inside + cut),
    conductance = share(cut, pmin(volume, sum(volume) - volume)),
    contribution = community_contributions(x, labels, fit$objective)
  )))
}

#' The table of splits by hyperedge size
#'
#' @inheritParams describe_communities
#' @noRd
describe_splits <- function(h, parts) {
  kept <- edge_sizes(h) > 1L & h$weights > 0
  size <- edge_sizes(h)[kept]
  weight <- h$weights[kept]
  largest <- parts$pins[largest_parts(parts, edge_count(h))[kept]]
  kinds <- cbind(
    inside = largest == size, majority = largest < size & largest > size / 2,
    scattered = largest <= size / 2
  )
  totals <- rowsum(cbind(count = 1, weight, weight * kinds), size)
  data.frame(
    size = as.integer(rownames(totals)), count = as.integer(totals[, "count"]),
    weight = totals[, "weight"], totals[, colnames(kinds), drop = FALSE] / totals[, "weight"],
    row.names = NULL
  )
}

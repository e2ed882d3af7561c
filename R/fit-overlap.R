#' The communities that each node takes part in
#'
#' A node has one community, but its hyperedges may belong to several: milk goes into baskets for
#' breakfast and baskets for baking. This gives, for each node, the share of its hyperedges that
#' each community holds.
#'
#' For a [mixed][mixed_membership] fit, these are the model's own `shares`, as a long table. They
#' allow for chance, and leave out the hyperedges that no community holds. For any other fit they
#' are plain counts, in which a few hyperedges elsewhere may be chance: to learn whether communities
#' overlap, fit the mixed model.
#'
#' In a [blockmodel] or mixed fit, a community holds a hyperedge if
#' [predict()][predict.hypercomm_fit] gives that a probability of over one half. In any other fit,
#' or one without support, it holds the hyperedges in which it has over half of the nodes. No
#' community holds the rest, which usually include the pairs that join two communities. Hyperedges
#' of one node or without weight are left out.
#'
#' @section Overlap is not doubt:
#' The `posterior` and the `confidence` of a fit say how sure it is of a node's one community. That
#' doubt comes from a lack of data, and shrinks as hyperedges accumulate. Overlap describes what the
#' node does, and more data only measure it better. A node with 60 hyperedges in one community and
#' 40 in another has a confidence near 1 and a large overlap. A node with a single hyperedge has no
#' overlap, and may well be in doubt.
#'
#' @param fit A fit of a hypergraph, from [find_communities()].
#' @return A data frame with a row for each `node` and each `community` that holds some of its
#'   hyperedges, where `NA` stands for none. `own` says whether that is the node's own community,
#'   `hyperedges` counts them, and `share` is their share of the weight of the node's hyperedges.
#'   A node's shares add up to 1, and come largest first. A node in no hyperedge has no row.
#' @family uses of the fitted model
#' @examples
#' set.seed(1)
#' fit <- find_communities(sample_dchsbm(n = 90, m = 600, k = 3, sizes = 3:5, p = 0.7))
#' overlap <- community_overlap(fit)
#' head(overlap)
#'
#' # The nodes that take most part in another community
#' elsewhere <- subset(overlap, !own & !is.na(community))
#' head(elsewhere[order(-elsewhere$share), ])
#' @export
community_overlap <- function(fit) {
  check_supplied("fit")
  if (!inherits(fit, "hypercomm_fit") || !is_hypergraph(fit$network)) {
    abort_input("{.arg fit} must be the fit of a hypergraph, not {describe_object(fit)}.")
  }
  labels <- fit_labels(fit)
  x <- as_plain_sets(fit$network)
  x <- pick_edges(x, which(edge_sizes(x) > 1L & x$weights > 0))
  edge <- pin_edges(x)
  holder <- hyperedge_holders(fit, x, labels)[edge]
  cell <- data.table::frankv(list(x$pins, holder), ties.method = "dense")
  first <- match(seq_len(max(cell, 0L)), cell)
  node <- x$pins[first]
  share <- sum_by(x$weights[edge], cell, length(first)) / node_degrees(x)[node]
  table <- list(
    node = x$nodes[node], community = holder[first],
    own = !is.na(holder[first]) & holder[first] == labels[node],
    hyperedges = tabulate(cell, length(first)), share = share
  )
  if (!is.null(fit[["shares"]])) {
    shares <- Matrix::summary(fit$shares)
    shares <- shares[shares$i %in% node, ]
    key <- function(node, community) node + as.numeric(length(labels)) * community
    counts <- c(table$hyperedges, 0L)
    at <- match(key(shares$i, shares$j), key(node, table$community), length(counts))
    node <- shares$i
    table <- list(node = x$nodes[node], community = shares$j, own = shares$j == labels[node],
                  hyperedges = counts[at], share = shares$x)
  }
  list2DF(lapply(table, `[`, order(node, -table$share)))
}

#' The community that holds each hyperedge, or `NA`
#'
#' @param fit A fit.
#' @param x Hyperedges on its nodes.
#' @param labels Integer. Each node's community.
#' @noRd
hyperedge_holders <- function(fit, x, labels) {
  has_model <- !is.null(fit[["posterior"]]) && !inherits(fit, "hypercomm_table_fit")
  if (isTRUE(fit[["supported"]]) && has_model) {
    found <- predict(fit, x)
    return(replace(found$community, found$confidence <= 0.5, NA))
  }
  parts <- edge_parts(x, labels)
  largest <- largest_parts(parts, edge_count(x))
  replace(parts$community[largest], 2L * parts$pins[largest] <= edge_sizes(x), NA)
}

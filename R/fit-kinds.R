#' Is this a blockmodel of a bipartite network, whose sides have groups of their own?
#'
#' @param fit Any object.
#' @noRd
is_two_mode_blockmodel <- function(fit) {
  !isS4(fit) && inherits(fit, "hypercomm_bipartite_fit") && !is.null(fit[["groups"]])
}

#' Does each group of a two-mode blockmodel prefer the group with its number on the other side?
#'
#' @param fit A fit for which `is_two_mode_blockmodel()` holds.
#' @noRd
is_modular <- function(fit) {
  affinity <- fit$parameters$affinity
  linked <- Matrix::which(affinity > 0, arr.ind = TRUE)
  own <- Matrix::diag(affinity)
  nrow(affinity) == ncol(affinity) &&
    all(affinity[linked] <= pmin(own[linked[, 1L]], own[linked[, 2L]]))
}

#' What each group of a hypergraph's blockmodel is; `NULL` for any other fit
#'
#' @param fit A fit.
#' @return For each group: `"community"`, `"fragment"`, `"periphery"`, `"avoiding"`, `"sharing"`, or
#'   `NA` if it is not judged.
#' @noRd
community_kinds <- function(fit) {
  table <- fit[["parameters"]][["communities"]]
  if (is.null(table[["own"]]) || !identical(table$size, tabulate(fit$membership))) {
    return(NULL)
  }
  kinds <- replace(ifelse(is.na(table$own), "community", NA_character_), table$fragment, "fragment")
  # Every pair of groups is looked at, so only the largest are; and tiny ones would say little.
  judged <- utils::head(which(is.na(kinds) & table$size >= 3L), 200L)
  if (fit$supported && length(judged) > 0L) kinds[judged] <- kinds_by_meetings(fit, judged)
  kinds
}

#' Tell communities from other groups by how often the groups meet
#'
#' A community meets itself clearly more than it meets any other group, counting its hyperedges
#' either alike or by weight, and the model gives it hyperedges of its own.
#'
#' @param fit A supported blockmodel of a hypergraph.
#' @param judged Integer. Some of its groups.
#' @noRd
kinds_by_meetings <- function(fit, judged) {
  x <- fit$network
  table <- fit$parameters$communities
  parts <- edge_parts(x, unname(fit$membership))
  affinity_by <- function(weights) group_affinity(parts, weights, edge_sizes(x), table, judged)
  plain <- affinity_by(as.numeric(x$weights > 0))
  weighted <- if (min(x$weights) == max(x$weights)) plain else affinity_by(x$weights)
  margin <- 1.25
  keeps_apart <- function(seen) seen$own > margin * seen$other & seen$own > 1
  usual <- keeps_apart(plain) | keeps_apart(weighted)
  degree <- table$share / table$size
  around_core <- plain$other > margin & degree[plain$partner] > margin^2 * degree[judged] &
    plain$own[match(plain$partner, judged)] > 1
  is_core <- judged %in% plain$partner[!usual & around_core]
  only_shares <- table$own[judged] < table$shared[judged] / 4
  prefers_other <- plain$other > plain$own & weighted$other > weighted$own
  kinds <- rep("community", length(judged))
  kinds[!is_core & (only_shares | prefers_other)] <- "sharing"
  kinds[pmax(plain$own, weighted$own) < 1 / margin] <- "avoiding"
  replace(kinds, !usual & around_core, "periphery")
}

#' How often some groups meet, over what their volumes in their components would predict
#'
#' @param parts List, from `edge_parts()`.
#' @param weights,sizes Numeric, for each hyperedge.
#' @param table Data frame. A fit's `parameters$communities`.
#' @inheritParams kinds_by_meetings
#' @return A list with, for each judged group, its `own` affinity, its greatest with any `other`,
#'   and that `partner`.
#' @noRd
group_affinity <- function(parts, weights, sizes, table, judged) {
  weights <- weights / max(weights) * (sizes > 1L)
  per_pair <- weights / pmax(sizes - 1, 1)
  total_of <- function(values) sum_by(values[parts$edge] * parts$pins, parts$community, nrow(table))
  volume <- pmax(total_of(weights), .Machine$double.eps)
  pins <- Matrix::sparseMatrix(
    parts$edge, parts$community, x = parts$pins, dims = c(length(sizes), nrow(table))
  )[, judged, drop = FALSE]
  meetings <- as.matrix(Matrix::crossprod(pins, per_pair * pins))
  diag(meetings) <- diag(meetings) - total_of(per_pair)[judged]
  share <- volume / stats::ave(volume, table$component, FUN = sum)
  affinity <- meetings / outer(share[judged], volume[judged])
  own <- pmax(diag(affinity), .Machine$double.eps)
  diag(affinity) <- 0
  partner <- max.col(affinity, "first")
  list(own = own, other = affinity[cbind(seq_along(judged), partner)], partner = judged[partner])
}

#' The role of each node in its community
#'
#' Gives each node two numbers, after Guimerà and Amaral (2005). Its participation `c` says how
#' evenly its ties spread over the communities, and its within-community degree `z` says how well it
#' is tied into its own. A node with a high `c` is a connector, and one with a high `z` is a hub.
#'
#' With \eqn{k_{it}} the weight of node \eqn{i}'s ties to community \eqn{t} and \eqn{k_i} their sum,
#' \eqn{c_i = 1 - \sum_t (k_{it} / k_i)^2}. It is 0 for a node whose ties all go to one community,
#' or that has none. With \eqn{K} communities it is at most \eqn{1 - 1/K}.
#'
#' `z` is the weight of a node's ties to its own community, less the mean of that weight in the
#' community, divided by its sample standard deviation there. In a bipartite network, a node is
#' compared with those of its own side. If the node is alone, or all have the same ties, `z` is 0.
#'
#' In a hypergraph, a hyperedge divides its weight equally among a node's partners in it, as in
#' [clique_reduction()].
#'
#' @section What counts as high:
#' The default thresholds are those that Olesen et al. (2007) used for binary pollination webs. For
#' other data they are only a convention, and they often make connectors of species whose `c` is
#' what chance would give.
#'
#' `thresholds = "null"` takes them from random networks instead. Each of `draws` networks from
#' [sample_null()] is clustered, and the thresholds are the `level` quantiles of `c` and of `z` over
#' all their linked nodes. Each side of a bipartite network gets its own. About 5% of the nodes of a
#' random network pass each threshold, so a few connectors or hubs are no surprise.
#'
#' The random networks are clustered by `"leiden"` under the objective and resolution of `fit`. If
#' `fit` did not come from maximising a modularity, they get the default objective and as many
#' communities as `fit` has. Arguments in `...` add to these or replace them, and a `method`
#' there replaces them all.
#'
#' @section Agreement with the bipartite package:
#' On a binary web, or with `weighted = FALSE`, the values are those of `bipartite::czvalues()` for
#' the same partition, with two exceptions: it gives `NA` as the `z` of a species that is alone on
#' its side of a module, and `NaN` as the `c` of a species without links. Its `weighted = TRUE`
#' uses species strengths (sums of dependences), whereas this function uses the weights themselves.
#'
#' @param x A hypergraph or a bipartite network.
#' @param fit A fit, or any other [partition][partitions] of `x`.
#' @param weighted Flag. Use the weights? If not, each hyperedge or link of positive weight counts
#'   once.
#' @param thresholds Two numbers, named `c` and `z` or in that order, above which a node is a
#'   connector and a hub; or `"null"`, to take them from random networks.
#' @param ... With `thresholds = "null"`, passed to [find_communities()] for the random networks.
#' @inheritParams sample_null
#' @param draws Count. The number of random networks.
#' @param level Number from 0 to 1. The quantile of their values that becomes a threshold.
#' @return A data frame with a row for each node: `node`, `side` (for a bipartite network),
#'   `community`, `degree`, `c`, `z` and `role`. The role is `"peripheral"`, `"connector"` (high
#'   `c`), `"module hub"` (high `z`) or `"network hub"` (both). It has a [plot][judging-plots].
#'   Its attribute `thresholds` holds the two numbers; null thresholds of a bipartite network are a
#'   matrix with a row for each side.
#' @references Guimerà, R. and Amaral, L. A. N. (2005). Functional cartography of complex metabolic
#'   networks.
#'
#'   Olesen, J. M., Bascompte, J., Dupont, Y. L. and Jordano, P. (2007). The modularity of
#'   pollination networks.
#' @family ways to judge communities
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(60, m = 200, k = 4, sizes = 2:3, p = 0.7)
#' roles <- community_roles(h, find_communities(h, "leiden"))
#' head(roles[order(-roles$c), ])
#'
#' fit <- find_communities(southern_women)
#' roles <- community_roles(southern_women, fit, thresholds = "null")
#' attr(roles, "thresholds")
#' table(roles$side, roles$role)
#' @export
community_roles <- function(x, fit, weighted = TRUE, thresholds = c(c = 0.62, z = 2.5), ...,
                            null = NULL, draws = 100, level = 0.95) {
  check_supplied("fit")
  check_clusterable(x)
  labels <- as_labels(fit, x)
  check_flag(weighted)
  roles <- node_table(x, fit)
  roles[c("degree", "c", "z")] <- role_values(x, labels, weighted)
  if (identical(thresholds, "null")) {
    cluster <- clusterer_like(fit, labels[roles$degree > 0], ...)
    thresholds <- null_thresholds(x, cluster, weighted, null, draws, level)
  } else {
    check_no_dots(...)
    if (!is.null(null) || !missing(draws) || !missing(level)) {
      abort_input("{.arg null}, {.arg draws} and {.arg level} need {.code thresholds = \"null\"}.")
    }
    thresholds <- role_thresholds(thresholds)
  }
  above <- function(value) {
    limit <- if (is.matrix(thresholds)) thresholds[roles$side, value] else thresholds[[value]]
    roles[[value]] > limit
  }
  roles$role <- factor(role_names[1L + above("c") + 2L * above("z")], role_names)
  structure(
    roles, thresholds = thresholds, caveat = support_caveat(fit),
    class = c("hypercomm_roles", "data.frame")
  )
}

#' Each node's `degree`, `c` and `z`, as a list
#'
#' @inheritParams community_roles
#' @param labels Integer. Each node's community.
#' @noRd
role_values <- function(x, labels, weighted) {
  h <- link_hypergraph(x)
  if (!weighted) h$weights <- as.numeric(h$weights > 0)
  degree <- node_degrees(h)
  # Squares of very large or very small weights would leave the range of a double.
  unit <- max(degree)
  h$weights <- h$weights / unit
  ties <- with_core(cpp_ties(h, labels))
  spread <- round(1 - ties$squares / (degree / unit)^2, 12L)
  peers <- if (is_hypergraph(x)) labels else 2L * labels - (seq_along(labels) <= length(x$rows))
  list(
    degree = degree, c = replace(spread, !is.finite(spread), 0),
    z = round(z_scores(ties$within, peers), 12L)
  )
}

#' Cluster other networks in the way that a partition was, or else into as many communities
#'
#' @inheritParams community_roles
#' @param labels Integer. The communities of its linked nodes.
#' @return As `clusterer()`.
#' @noRd
clusterer_like <- function(fit, labels, ...) {
  given <- list(...)
  if (length(given) > 0L && !rlang::is_named(given)) {
    abort_input("The arguments for {.fn find_communities} must be named.")
  }
  like <- if (!inherits(fit, "hypercomm_fit") || grepl("blockmodel|mixed", fit$algorithm)) {
    list(k = length(unique(labels)))
  } else if (is.null(fit$objective$parameters)) {
    list(objective = fit$objective)
  } else {
    # Affinities that were fitted to one network are fitted anew to each.
    list(objective = fit$objective$name, resolution = fit$objective$resolution)
  }
  like <- if (is.null(given[["method"]])) c(method = "leiden", like)
  do.call(clusterer, c(given, like[setdiff(names(like), names(given))]))
}

#' Quantiles of `c` and `z` in random networks: two numbers, or a matrix with a row for each side
#'
#' @inheritParams community_roles
#' @param cluster Function, from `clusterer()`.
#' @noRd
null_thresholds <- function(x, cluster, weighted, null, draws, level) {
  draws <- check_count(draws, max = 1e8 %/% node_count(x))
  check_number(level, 0, 1)
  draw <- null_sampler(x, null)
  values <- do.call(rbind, run_tasks(draws, function(task) {
    random <- draw()
    own <- role_values(random, unname(cluster(random)$membership), weighted)
    in_rows <- seq_along(own$c) <= length(x[["rows"]])
    cbind(c = own$c, z = own$z, in_rows)[own$degree > 0, , drop = FALSE]
  }, null))
  limits <- function(in_rows) {
    side <- values[values[, "in_rows"] == in_rows, c("c", "z"), drop = FALSE]
    apply(side, 2L, stats::quantile, level, names = FALSE)
  }
  if (is_hypergraph(x)) limits(FALSE) else rbind(row = limits(TRUE), column = limits(FALSE))
}

role_names <- c("peripheral", "connector", "module hub", "network hub")

#' Check the thresholds of the roles, and name them
#'
#' @inheritParams community_roles
#' @noRd
role_thresholds <- function(thresholds) {
  given <- names(thresholds) %||% c("c", "z")
  if (!is.numeric(thresholds) || length(thresholds) != 2L || !setequal(given, c("c", "z"))) {
    abort_input("{.arg thresholds} must be {.val null} or two numbers, as in
                 {.code c(c = 0.62, z = 2.5)}.")
  }
  check_numbers(thresholds)
  stats::setNames(thresholds, given)
}

#' Standardise within groups; zero where a group has no spread beyond rounding
#'
#' @param values Numeric, from 0 to 1.
#' @param groups Positive integers.
#' @noRd
z_scores <- function(values, groups) {
  sizes <- tabulate(groups)
  means <- sum_by(values, groups, length(sizes)) / sizes
  excess <- values - means[groups]
  spread <- sqrt(sum_by(excess^2, groups, length(sizes)) / pmax(sizes - 1L, 1L))
  spread[which(spread <= 1e-10 * means + 1e-15)] <- Inf
  excess / spread[groups]
}

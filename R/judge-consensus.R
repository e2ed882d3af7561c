#' One partition from many runs
#'
#' Runs of a search differ most where they fit noise. This function keeps what they share, which
#' usually recovers planted communities better than a single run, at a slightly lower modularity.
#' It also says how stable each node's community is.
#'
#' The aim is to put two nodes together if most runs do. Each community of each run becomes a
#' hyperedge (Strehl and Ghosh 2002), and that hypergraph is clustered by its weighted clique
#' modularity. This is the same as clustering the table of how often two nodes are together, but it
#' needs far less memory.
#'
#' In a large network, modularity tends to join small groups, even if only a few runs join them. So
#' each community is then clustered again on its own, and two parts of it are separated if fewer
#' than half of the runs join them. With `k`, this last step is left out.
#'
#' @inheritSection test_modularity Several cores, and progress
#' @param x A hypergraph or a bipartite network.
#' @param runs Count. Independent runs, from 2 to 10,000. Nodes times runs is at most 1e9.
#' @param ... Passed to [find_communities()], whose defaults apply: `method`, `objective`,
#'   `resolution` and so on.
#' @param k,fixed,threads As in [find_communities()], for the runs and for the consensus.
#' @return A fit, as from [find_communities()], scored by the objective of the first run. It adds
#'   `runs` and `stability`, which has a number for each node, in the order of `membership`: the
#'   mean overlap (Jaccard index) of its community in a run with its community in the consensus. It
#'   is 1 if every run agrees, and near 0 for a node that runs place elsewhere. `algorithm` names
#'   every method that made a run, and under the [blockmodel] `supported` says whether most were.
#' @references Strehl, A. and Ghosh, J. (2002). Cluster ensembles: a knowledge reuse framework for
#'   combining multiple partitions.
#'
#'   Lancichinetti, A. and Fortunato, S. (2012). Consensus clustering in complex networks.
#' @family ways to judge communities
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(200, m = 1100, k = 3, sizes = 2:3, p = 0.5)
#' consensus <- consensus_communities(h, runs = 20, objective = "wclique")
#' compare_partitions(ground_truth(h), consensus)
#' head(sort(consensus$stability))
#' @export
consensus_communities <- function(x, runs = 30, ..., k = NULL, fixed = NULL, threads = 1) {
  began <- Sys.time()
  check_clusterable(x)
  runs <- check_count(runs, min = 2, max = min(1e4, 1e9 %/% node_count(x)))
  carried <- carry_over(fixed, x, "fixed")
  cluster <- varied_clusterer(x, ..., k = k, fixed = carried, threads = threads)
  first <- cluster(x)
  kept <- c("membership", "algorithm", "supported")
  fits <- c(list(first), run_tasks(runs - 1L, function(run) {
    fit <- cluster(x)
    replace(fit[intersect(kept, names(fit))], "membership", list(unname(fit$membership)))
  }))
  field <- function(name) unlist(lapply(fits, `[[`, name), use.names = FALSE)
  ensemble <- matrix(field("membership"), ncol = runs)

  known <- if (!is.null(fixed)) as_labels(carried, x, partial = TRUE, "fixed")
  labels <- cluster_ensemble(ensemble, known, k = if (!is.null(k)) first$k, threads = threads)
  if (is.null(k)) labels <- split_rarely_joined(ensemble, labels, known, threads)
  stability <- stats::setNames(node_stability(ensemble, labels), names(first$membership))
  methods <- paste(sort(unique(field("algorithm"))), collapse = " and ")
  fit <- new_fit(
    x, labels, first$objective, paste("consensus of", methods), stability = stability, runs = runs
  )
  if (!is.null(field("supported"))) fit$supported <- mean(field("supported")) > 0.5
  fit$community_names <- community_names(fit, fixed, carried)
  fit$time <- as.numeric(Sys.time()) - as.numeric(began)
  fit
}

#' As `clusterer()`, but the blockmodel does not give every run the same start
#'
#' @inheritParams find_communities
#' @param ... Further arguments of [find_communities()].
#' @noRd
varied_clusterer <- function(x, method = NULL, ...) {
  given <- names(Filter(Negate(is.null), list(...)))
  same_start <- !"random_start" %in% given &&
    isTRUE((method %||% default_method(x, given)) %in% model_methods)
  if (same_start) clusterer(method, ..., random_start = TRUE) else clusterer(method, ...)
}

#' Cluster the hypergraph whose hyperedges are the communities of the runs
#'
#' @param ensemble Integer matrix. Labels, with a row for each node and a column for each run.
#' @param fixed Integer or `NULL`. Labels that stay; `NA` for the other nodes.
#' @param ... Passed to [find_communities()].
#' @noRd
cluster_ensemble <- function(ensemble, fixed, ...) {
  nodes <- seq_len(nrow(ensemble))
  by_run <- lapply(seq_len(ncol(ensemble)), function(run) {
    labels <- number_labels(ensemble[, run])
    sizes <- tabulate(labels)
    # A node alone stands twice in its hyperedge, so that being alone counts as a vote.
    pins <- order(labels)
    list(pins = rep.int(pins, 1L + (sizes[labels[pins]] == 1L)), sizes = sizes)
  })
  sizes <- unlist(lapply(by_run, `[[`, "sizes"))
  votes <- new_hypergraph(
    as.character(nodes), c(0L, cumsum(pmax(sizes, 2L))), unlist(lapply(by_run, `[[`, "pins")),
    weights = pmin(sizes / 2, 1), multiset = TRUE
  )
  if (all(is.na(fixed))) fixed <- NULL
  unname(find_communities(votes, "leiden", "wclique", fixed = fixed, ...)$membership)
}

#' Split communities into groups that fewer than half of the runs join
#'
#' Among the nodes of two groups alone, wclique joins them when the share of the runs that do so is
#' above the resolution, whatever their sizes.
#'
#' @inheritParams cluster_ensemble
#' @param labels Integer. Each node's community.
#' @param threads Count.
#' @noRd
split_rarely_joined <- function(ensemble, labels, fixed, threads) {
  pending <- split(seq_along(labels), labels)
  settled <- list()
  while (length(pending) > 0L) {
    pieces <- lapply(pending, function(nodes) {
      among <- ensemble[nodes, , drop = FALSE]
      if (all(among == rep(among[1L, ], each = length(nodes)))) {
        return(list(nodes))
      }
      split(nodes, cluster_ensemble(among, fixed[nodes], resolution = 0.5, threads = threads))
    })
    whole <- lengths(pieces) == 1L
    settled <- c(settled, pending[whole])
    pending <- unlist(pieces[!whole], recursive = FALSE, use.names = FALSE)
  }
  replace(labels, unlist(settled, use.names = FALSE), rep(seq_along(settled), lengths(settled)))
}

#' Mean Jaccard index between each node's community in a run and in the consensus
#'
#' @inheritParams split_rarely_joined
#' @noRd
node_stability <- function(ensemble, labels) {
  sizes <- tabulate(labels)[labels]
  total <- 0
  for (run in seq_len(ncol(ensemble))) {
    found <- ensemble[, run]
    pair <- number_labels(labels + as.numeric(max(labels)) * found)
    shared <- tabulate(pair)[pair]
    total <- total + shared / (tabulate(found)[found] + as.numeric(sizes) - shared)
  }
  total / ncol(ensemble)
}

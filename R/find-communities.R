#' Find communities
#'
#' Clusters a hypergraph or a bipartite network. `set.seed()` decides the result; the number of
#' threads does not.
#'
#' @section Methods for hypergraphs:
#' * `"blockmodel"`, the default, fits a statistical model that chooses the number of communities
#'   and says how sure it is; see [blockmodel]. If the data support no communities, the result is
#'   that of `"leiden"`, under that name. It takes `k`, `start`, `fixed` and `attributes`.
#'   On a table of categories it is the latent class model; see [cell-models].
#' * `"mixed"` goes on from the blockmodel, and gives each node shares of several communities; see
#'   [mixed_membership]. It takes `k`.
#' * `"leiden"` maximises any `objective` (default `"wclique"`), and is the default when
#'   `objective`, `resolution` or `start` is given. It moves single nodes and then whole groups
#'   (Traag et al. 2019), and uses simulated annealing to leave local optima. The objectives `"aon"`
#'   and `"symmetric"` have parameters, which it estimates from `start`, or else from a partition
#'   that maximises `"wclique"`. It takes every argument.
#'
#' The published methods follow their recipes, and take `resolution`.
#'
#' * `"irmm"` (Kumar et al. 2020) runs the Louvain algorithm on the clique reduction, gives each
#'   hyperedge a new weight according to how the communities cut it, and repeats this until the
#'   weights settle, for 50 rounds at most. It reports `"wclique"` under the original weights.
#'   Where hyperedges of over 128 nodes hold most memberships, each round goes on from the last one.
#' * `"lsr"` (Kaminski et al. 2021) moves single nodes from `start` (default: an `"irmm"` fit)
#'   until none gains. Its `objective` is `"linear"` (default), `"majority"`, `"strict"` or any
#'   from [objective_wsc()].
#' * `"cnm"` (Kaminski et al. 2019) starts with every node alone, and merges all the communities
#'   that a hyperedge touches whenever that raises the `"strict"` modularity. It tries twice as many
#'   random hyperedges as the hypergraph has. With `exhaustive = TRUE` it tries every hyperedge
#'   before each merge, which suits only small hypergraphs.
#' * `"aon_hmll"` and `"hmll"` (Chodrow et al. 2021) estimate the parameters of the all-or-nothing
#'   or the symmetric modularity from a first partition, and run the Louvain algorithm from it. That
#'   partition is `start`, or else `init` says how to find it: on the `"clique"` reduction
#'   (default), on the `"star"` expansion, or from `"singletons"` under the `"strict"` modularity.
#'   `rounds` (default 1) is the number of times that estimation and search alternate. `"hmll"`
#'   takes hyperedges of up to 10 nodes.
#'
#' @section Methods for bipartite networks:
#' * `"leiden"`, the default, maximises any `objective` of [bipartite_modularity()] (default
#'   `"barber"`). It takes every argument.
#' * `"blockmodel"` puts the rows and the columns in groups of their own, which need not be equal
#'   in number nor form modules; see [cell-models]. It takes `k`, `attributes` and `unobserved`.
#' * `"naive"`, `"standard"` and `"projected"` are Louvain on the objective of that name.
#' * `"bilouvain"` and `"dual_projection"` complete the five methods of Arthur (2020); see
#'   [compare_methods()].
#'
#' A method that clusters the side `onto` then gives each node of the other side the community in
#' which Barber's modularity gains most.
#'
#' @section A given number of communities:
#' With `k` and no `resolution`, `"leiden"` looks for the resolution at which `k` communities arise
#' by themselves, and reports it in `fit$objective$resolution`. Single nodes and very small
#' components do not count towards `k`; they join other communities. This takes several runs.
#'
#' With both `k` and `resolution`, it returns the highest modularity that it finds among the
#' partitions into exactly `k` communities. If `k` is more than that resolution favours, some of
#' them will be single or isolated nodes.
#'
#' @section Time and memory:
#' Memory grows in proportion to the number of memberships or links. Time grows somewhat faster,
#' because a larger network needs more passes to settle: ten times the size can take over 15 times
#' as long. The blockmodel searches a small hypergraph several times where the data allow several
#' fits, which can take a second or two; `"leiden"` is the quickest method. See
#' `vignette("performance")`, and [hypercomm-progress] for the display of progress.
#'
#' @param x A network from [as_hypergraph()] or [as_bipartite_network()].
#' @param method String or `NULL`; see the sections below. An argument that the method does not
#'   use is an error.
#' @param objective String, objective or `NULL`, as in [hypergraph_modularity()] and
#'   [bipartite_modularity()].
#' @param resolution Number or `NULL` (for 1). Higher values give smaller communities.
#' @param k Count or `NULL`. The exact number of communities. Under `"leiden"`, isolated nodes,
#'   which otherwise stand alone, then join the largest community.
#'   The blockmodel of a bipartite network takes a number for each side: `c(rows, columns)`.
#' @param start A partition (see [partitions]) from which to search, or `NULL`.
#' @param fixed Known labels that stay, or `NULL`: a partition that leaves nodes out, or gives
#'   them `NA`. Nodes with equal labels end together, and those with different labels apart.
#'   `start` and `fixed` also take an earlier fit, even if nodes have come or gone since.
#' @param restarts Count. Independent runs, of which the best is kept.
#' @param threads Count. Threads for the restarts, or for one large run.
#' @param ... Arguments of one method: `random_start` (flag; see [blockmodel]), `exhaustive` (flag),
#'   `init` (string), `rounds` (count) and `unobserved` (see [cell-models]);
#'   for projections, `onto` (string) and `loops` (flag).
#' @param attributes What is known about the nodes, or `NULL`: a data frame, or a dense or sparse
#'   matrix of counts, with a row for each node. See [node_attributes].
#' @return A fit: a list of class `hypercomm_fit` with
#'
#'   * `membership`: each node's community, from 1 for the largest, named by node;
#'   * `k`: the number of communities;
#'   * `community_names`: for each community, the name that `fixed` gave it, or `NA`;
#'   * `modularity`: the value of `objective`, which holds the resolution and any fitted
#'     parameters;
#'   * `algorithm`: the method that made the labels;
#'   * `time` (elapsed seconds) and `network` (`x`).
#'
#'   A bipartite fit has named `rows` and `columns`; its `membership` is both, rows first and
#'   unnamed. The [blockmodel] adds further fields.
#' @references
#' Poda and Matias (2024), Comparison of modularity-based approaches for nodes clustering in
#' hypergraphs.
#'
#' Arthur (2020), Modularity and projection of bipartite networks.
#'
#' Traag, Waltman and van Eck (2019), From Louvain to Leiden: guaranteeing well-connected
#' communities.
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(n = 150, m = 900, k = 3, sizes = 2:3, p = 0.6)
#' fit <- find_communities(h)
#' fit
#' compare_partitions(ground_truth(h), fit)
#'
#' find_communities(h, objective = "strict", restarts = 3)
#' find_communities(h, "leiden", k = 2, fixed = c("1" = "a", "2" = "b"))
#' find_communities(h, "aon_hmll", rounds = 2)
#'
#' web <- as_bipartite_network(rbind(c(2, 1, 0), c(1, 3, 0), c(0, 1, 4), c(0, 0, 2)))
#' find_communities(web)$rows
#' @export
find_communities <- function(x, method = NULL, objective = NULL, resolution = NULL, k = NULL,
                             start = NULL, fixed = NULL, restarts = 1, threads = 1, ...,
                             attributes = NULL) {
  began <- Sys.time()
  check_clusterable(x)
  given <- list(objective = objective, resolution = resolution, k = k, start = start,
                fixed = fixed, attributes = attributes, ...)
  given <- given[!vapply(given, is.null, NA)]
  methods <- if (is_hypergraph(x)) hypergraph_methods() else bipartite_methods()
  if (is_table(x)) methods$blockmodel <- fit_table
  method <- check_choice(method %||% default_method(x, names(given)), names(methods), "method")
  check_method_arguments(method, names(given), names(formals(methods[[method]])))
  by_side <- is_bipartite_network(x) && method == "blockmodel"
  if (!is.null(k) && !by_side) given$k <- check_count(k, max = node_count(x))
  given$start <- carry_over(given[["start"]], x, "start")
  given$fixed <- carry_over(given[["fixed"]], x, "fixed")
  runs <- list(restarts = check_count(restarts), threads = check_count(threads))
  found <- rlang::exec(methods[[method]], x, !!!given, !!!runs)
  found$algorithm <- found[["algorithm"]] %||% method
  fit <- rlang::exec(new_fit, x, !!!found)
  fit$community_names <- community_names(fit, fixed, given[["fixed"]])
  fit$time <- as.numeric(Sys.time()) - as.numeric(began)
  fit
}

#' The methods for each kind of network
#'
#' A method is a function of `x`, `restarts`, `threads` and the optional arguments that it uses.
#' `k` arrives checked, unless it may hold a number for each side. It returns a list of `labels`,
#' `objective` and any further fields.
#'
#' @noRd
hypergraph_methods <- function() {
  list(
    blockmodel = fit_blockmodel,
    mixed = fit_mixed,
    leiden = fit_leiden,
    irmm = fit_irmm,
    lsr = fit_lsr,
    cnm = fit_cnm,
    aon_hmll = hmll_method("aon"),
    hmll = hmll_method("symmetric")
  )
}

# The methods that fit a model, and maximise no modularity.
model_methods <- c("blockmodel", "mixed")

#' @inherit hypergraph_methods
#' @noRd
bipartite_methods <- function() {
  list(
    leiden = fit_leiden,
    blockmodel = fit_web,
    naive = louvain_method("naive"),
    bilouvain = fit_bilouvain,
    dual_projection = fit_dual_projection,
    standard = louvain_method("standard"),
    projected = louvain_method("projected")
  )
}

#' The method to use when none is named
#'
#' @param x A hypergraph or a bipartite network.
#' @param given Character. The names of the optional arguments given.
#' @noRd
default_method <- function(x, given) {
  optimising <- any(c("objective", "resolution", "start") %in% given)
  if (is_hypergraph(x) && !optimising) "blockmodel" else "leiden"
}

#' Refuse arguments that a method does not use
#'
#' @param method String.
#' @param given,used Character. Argument names.
#' @noRd
check_method_arguments <- function(method, given, used) {
  unused <- setdiff(given, used)
  if (length(unused) > 0L) {
    unused[!nzchar(unused)] <- "(unnamed)"
    abort_input(c(
      "Method {.val {method}} does not use {.arg {unused}}.",
      i = "It takes {.arg {used[-1L]}}."
    ))
  }
  if (anyDuplicated(given) > 0L) {
    abort_input("{.arg {given[duplicated(given)]}} is given twice.")
  }
}

#' How the core is to run a search
#'
#' @param restarts,threads Counts.
#' @noRd
new_runs <- function(restarts, threads) {
  list(restarts = restarts, threads = threads, seed = draw_seed())
}

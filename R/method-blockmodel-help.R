#' The blockmodel method
#'
#' The default of [find_communities()] for hypergraphs. The partition that maximises a modularity
#' fits noise as well as structure. This method instead fits a model of how the hyperedges arose. It
#' chooses the number of communities, says whether the data support any, and gives each node the
#' probability of its community. `vignette("blockmodel")` has the mathematics, and
#' `vignette("model")` shows how to predict with a fit and how to check it.
#'
#' @section The model:
#' Every node belongs to one group, and every hyperedge has a hidden type that decides in which
#' groups its nodes fall:
#'
#' * A *background* hyperedge takes its nodes from anywhere.
#' * A community's *own* hyperedge takes them from that community, apart from a few *strays*.
#' * A *shared* type takes them from a few particular groups, in set proportions or each from a
#'   different group. Such types describe parallel classes, cores with their peripheries, and groups
#'   that avoid each other.
#' * A *free* hyperedge, which has six nodes or more, has proportions of its own, as a value in a
#'   table of categories does.
#'
#' Within a group, nodes are picked in proportion to their degrees, so differences in degree are no
#' evidence of groups by themselves. Nor is the fact that a hub cannot meet itself. The fit learns
#' how common each type is among hyperedges of each size and weight. Repeated hyperedges are merged
#' and their weights added. A weight counts only by how heavy it is for its nodes, so its unit does
#' not matter, and neither do repeats that chance explains or weights that follow the nodes.
#'
#' Each connected component is fitted by itself, by belief propagation (Decelle et al. 2011). An
#' isolated node joins the largest community, with low confidence.
#'
#' @section Support:
#' The *evidence* approximates the log Bayes factor against the model without communities. It
#' decides every split and merge, and the fit is `supported` if it is positive. Separate components
#' are evidence of communities too, so `print()` also says inside which of them there is support.
#'
#' Without support, you get the partition of `method = "leiden"`, and `algorithm` says so. That
#' partition may be noise, or the data may be too few to tell: a toy example is seldom supported. If
#' you give `k`, you always get the blockmodel's own partition, supported or not.
#'
#' In real data, nodes have habits of their own, which more and more communities could be made to
#' describe. So the fit measures this overdispersion, and then asks that much more of each further
#' community, as QAIC does.
#'
#' @section Starts:
#' A supported fit is the same whatever the seed. That does not make it the only good one. Where the
#' data allow several, as committees often do, the search climbs from several starts, and
#' `confidence` is lower for the nodes on which they disagree. Each of `restarts` after the first
#' adds a search from random starts, and `random_start = TRUE` makes all starts random, as
#' [consensus_communities()] does.
#'
#' `find_communities(h, "blockmodel", start = partition)` goes on from that partition alone, and may
#' still merge and split. Give it last year's fit to follow the communities into this year's data.
#' A node that is new, `NA` or alone in `start` is placed by its hyperedges.
#'
#' @section The fit:
#' Besides the fields of every fit, whose `modularity` is wclique:
#'
#' * `supported`, and `converged`: whether the estimates had settled when the search ended.
#' * `confidence`: each node's probability of its community, or `NA` without support.
#' * `posterior`: a sparse matrix of nodes by communities, with up to four probabilities in a row.
#'   What a row lacks of 1 is spread over the other communities.
#' * `hierarchy`: a matrix with a row for each node. Its first column is `membership`, and each
#'   further one merges communities of the one before. Columns are named by their number of
#'   communities, and each is a [partition][partitions]. The levels offer a choice, and do
#'   not show that the data are hierarchical.
#' * `evidence`: a data frame of the best `evidence` among the fits made at each number `k`. Most
#'   were trials that ended early, so values other than the greatest are rough and too low.
#' * `parameters`: see below. Like `posterior`, it is `NULL` where `"leiden"` stood in.
#'
#' `print()` tells *fragments*, which are small separate components with at most one cycle, from
#' real communities. It also names the groups that are not communities in the usual sense, and whose
#' modularity may be low or negative. [summary()][fit-summary] describes each.
#'
#' @section Parameters:
#' * `communities` has each `community`, its `size`, its `component`, and whether it is a
#'   `fragment`. `share` is its share of the component's memberships, and `pull` how much more than
#'   that it gets of the background and the strays. `own` is the expected number of its own
#'   hyperedges, and `shared` its part of the shared ones; both are `NA` for a whole component.
#' * `components` has each connected `component`, its numbers of `nodes` and `communities`, the
#'   `evidence` for dividing it, and whether that is `supported`.
#' * `classes` has a row for each class of size and weight in each component that is divided. It
#'   gives the ranges of both, the number of `hyperedges`, and the probabilities of the types
#'   `background`, `own`, `shared` and `free`. `stray` is the probability that a node strays. The
#'   lower the `concentration`, the more a free hyperedge keeps to a few groups.
#' * `types` has a row for each shared `type` and `community` in it: whether the nodes keep `apart`,
#'   the type's expected number of `hyperedges`, and the community's `share` of its nodes.
#' * `log_likelihood` is relative to the model without communities, and `models` holds the whole
#'   model in the form that `predict()` and `simulate()` read.
#'
#' @section Webs and tables:
#' A bipartite network and a table of categories get a model of their own; see [cell-models].
#'
#' @section Limits:
#' Very near the threshold of detection, the search can miss communities that belief propagation
#' would find if it knew the parameters; `restarts` helps. Confidence is calibrated where the model
#' holds, and may err either way where it does not. The larger a component, the fewer starts it
#' gets, and on real data another start can gain a few per cent of the evidence. Groups
#' that avoid each other are found through hyperedges of up to five nodes, for up to eight groups.
#' With only two communities and small hyperedges, the data hardly tell a large community's own
#' hyperedges from a background that favours it, so `own` and `pull` are then poorly determined.
#'
#' @references
#' Decelle, Krzakala, Moore and Zdeborova (2011), Asymptotic analysis of the stochastic block model
#' for modular networks and its algorithmic applications.
#' @seealso [find_communities()], [sample_dchsbm()]
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(n = 300, m = 1500, k = 3, sizes = 2:3, p = 0.55)
#' fit <- find_communities(h)
#' fit
#' compare_partitions(ground_truth(h), fit)
#' fit$parameters$classes
#' head(sort(fit$confidence))
#'
#' # A coarser partition, without a refit.
#' table(fit$membership, fit$hierarchy[, ncol(fit$hierarchy)])
#'
#' # Known labels stay, and guide the rest.
#' find_communities(h, fixed = ground_truth(h)[1:10])
#'
#' # Later data, from where the fit left off.
#' later <- simulate(fit)[[1]]
#' find_communities(later, "blockmodel", start = fit)
#'
#' # Noise is not passed off as structure.
#' find_communities(sample_null(h))
#' @name blockmodel
NULL

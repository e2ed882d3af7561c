#' Nodes in several communities
#'
#' Milk belongs in many kinds of basket, and an author in two fields. `find_communities(h, "mixed")`
#' gives each node of a hypergraph its shares of the communities. It chooses their number unless `k`
#' is given, and learns how much overlap there is, down to none. `vignette("overlap")` has an
#' example and the mathematics.
#'
#' @section The model:
#' A hyperedge belongs to one community, or is *background* and takes its nodes from anywhere. A
#' community picks each node in proportion to the node's degree times its share of that community,
#' but for a few *strays*. A node has either one community or several, and the fit learns how common
#' each case is. As in the [blockmodel], repeats are merged, hyperedges of each size and weight have
#' their own rates of background and of strays, and each connected component is fitted by itself.
#'
#' The fit starts from the blockmodel. That often makes a group of the nodes that two communities
#' share, or joins the two. So communities that fade are dropped, and those with two clear sides are
#' split. With `k`, neither happens: `shares` has `k` columns, although a community can end as no
#' node's largest.
#'
#' Where the data show no overlap, or the blockmodel's nested or tangled groups explain them better,
#' the result is the blockmodel, with shares of 0 and 1. Without support for any communities, the
#' shares are those of the partition that stands in, and the model is that without communities.
#'
#' @section The fit:
#' It has the fields of a blockmodel fit, whose `supported` and `evidence` it keeps, and:
#'
#' * `shares`: a sparse matrix of nodes by communities, whose rows add up to one; `as.matrix()`
#'   makes it a plain one. A row lists up to eight shares, and none under 0.01. They are
#'   expectations, so a node with few hyperedges can have divided shares from doubt alone.
#'   [community_overlap()] gives them as a long table, and [augment()][fit-summary] as columns.
#' * `membership`: the community of each node's largest share, and `confidence`: the probability
#'   that the node has this community, alone or among others.
#' * `overlap`: each node's probability of having several communities.
#'
#' [predict()][predict.hypercomm_fit], [simulate()][simulate.hypercomm_fit] and
#' [logLik()][fit-likelihood] work as for the blockmodel; the shares are integrated out, so they are
#' no degrees of freedom. `coef()` adds `"overlap"`, the chance that a node has several communities,
#' and `"concentration"`, which is higher the more evenly such a node spreads over all of them.
#'
#' In [summary()][fit-summary], `profiles` names each community's `typical` members, which are busy
#' and belong to little else. `bridges` lists the nodes that probably have several communities and
#' have a fifth or more in the second: `node`, `community`, `share`, `other` and `other_share`.
#' Those with many hyperedges and a large second share come first.
#'
#' `plot()` draws a bar for each node, divided by its shares, and sorted by its largest community.
#' Beyond 1,000 nodes, a bar is the mean of several.
#'
#' @section Limits:
#' A hyperedge has one community, which suits small hyperedges best. Where large ones each span
#' several known groups, the model can make one general community of them, which then is the largest
#' of many nodes; to recover such groups, use the blockmodel. The number of communities that the fit
#' chooses is cautious, and more often predict better: see [validate_communities()]. The method
#' takes no `attributes` and no `fixed` labels.
#'
#' @examples
#' set.seed(1)
#' # Nodes 41 to 60 are in both communities.
#' edges <- replicate(600, sample(if (runif(1) < 0.5) 1:60 else 41:100, 3), simplify = FALSE)
#' fit <- find_communities(as_hypergraph(edges), "mixed")
#' round(as.matrix(fit$shares)[c(1, 50, 100), ], 2)
#' summary(fit)
#' plot(fit)
#' predict(fit, list(c(1, 2), c(50, 99)), type = "completion", top = 3)
#' @name mixed_membership
NULL

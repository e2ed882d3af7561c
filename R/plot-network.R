#' Draw a network and its communities
#'
#' `autoplot()` returns a ggplot, to which you can add titles, scales and themes; `plot()` draws it.
#'
#' @section The network:
#' `type = "network"` draws the nodes as points, links and hyperedges of two nodes as lines, and
#' larger hyperedges as rounded outlines. Those that lie inside one community take its colour, and
#' the others are grey. An outline can cover a node that is not a member.
#'
#' The layout (stress majorisation: Gansner, Koren and North 2004) is the same every time. It pulls
#' each community together, so the picture alone is no evidence of communities. It is limited to 500
#' nodes and 50,000 memberships.
#'
#' @section The matrix:
#' `type = "matrix"` draws a row for each node and a column for each hyperedge, or the rows and
#' columns of a web. They are sorted so that the communities are boxes on the diagonal, and a
#' hyperedge stands with the community that has most of its nodes. Cells inside a box take its
#' colour, the others are grey, and heavier cells are darker.
#'
#' In the [blockmodel] of a web, every group of rows forms a box with every group of columns. Cells
#' take the colour of their rows in the boxes that hold more weight than the totals of the rows and
#' columns would give them.
#'
#' A side of more than 800 is gathered into bins, as is one of more than 300 in a network with over
#' 50,000 links. No bin crosses the border of a box, and its shade shows the mean weight of its
#' cells, empty ones included.
#'
#' @section The hierarchy:
#' `type = "hierarchy"` draws the levels of a blockmodel fit as columns, the coarsest on the left.
#' Each community is a bar whose height is its number of nodes, and stands beside the communities
#' that it holds. Its number is that in its column of `fit$hierarchy`.
#'
#' @section Known labels:
#' `truth` shows what you know of the nodes, such as their families or guilds, beside the
#' communities. The labels are rings round the nodes of a network, strips along the sides of a
#' matrix, and the colours of the points in a plot of roles. The plot of the evidence marks their
#' number.
#'
#' @section Colours and warnings:
#' The first ten colours of communities are chosen for colour-blind readers, from R's Okabe-Ito
#' palette and those of Tol (2021). Further communities get darker and lighter versions of them, so
#' the matrix also labels each box that has room.
#'
#' If the [blockmodel] found no support for communities, every plot of the fit says so in its
#' subtitle.
#'
#' @param object,x A hypergraph, a bipartite network or a fit.
#' @param membership A [partition][partitions] to show, or `NULL` for none.
#' @param type String. `"network"` is the default for a hypergraph of up to 100 nodes and 200
#'   hyperedges, and `"matrix"` for anything else. A fit also has `"roles"`; see
#'   [community_roles()]. A blockmodel fit also has `"hierarchy"`, described below, and
#'   `"evidence"`, which has a point for each number
#'   of communities that was tried, a line between consecutive numbers, and a ring round the best.
#'   It has `"check"` too (see [simulate()][simulate.hypercomm_fit]), and that of a table has
#'   `"profiles"` (see [cell-models]).
#'   A [mixed][mixed_membership] fit has `"shares"`, which is its default.
#' @param labels Flag. Write the names? By default they are written for a network of up to 40 nodes,
#'   and for each side of a matrix that has up to 100, less any names of columns that would
#'   overlap. A binned side has none.
#' @param truth Known labels to show: a [partition][partitions], which may leave nodes out, or
#'   `TRUE` for the network's [ground_truth()].
#' @param ... For `plot()`, passed to `autoplot()`. Otherwise not used.
#' @return A ggplot; from `plot()`, invisibly.
#' @references Gansner, E. R., Koren, Y. and North, S. (2004). Graph drawing by stress majorization.
#'
#'   Tol, P. (2021). Colour schemes.
#' @seealso [judging-plots] for tests, resolution scans and roles.
#' @examples
#' h <- as_hypergraph(list(1:3, 2:4, c(1, 4), 4:5, 5:7, 6:8, c(5, 8), 8:9, 9:11, 10:11))
#' fit <- find_communities(h, "leiden")
#' plot(fit)
#' autoplot(fit, type = "matrix") + ggplot2::labs(title = "Three communities")
#'
#' set.seed(1)
#' planted <- sample_dchsbm(60, m = 200, k = 3, sizes = 2:3, p = 0.6)
#' plot(find_communities(planted, "leiden"), type = "matrix", truth = TRUE)
#' @name network-plots
NULL

#' @rdname network-plots
#' @export
autoplot.hypercomm_hypergraph <- function(object, membership = NULL, type = NULL, labels = NULL,
                                          truth = NULL, ...) {
  check_no_dots(...)
  small <- is_hypergraph(object) && node_count(object) <= 100L && edge_count(object) <= 200L
  type <- type %||% if (small) "network" else "matrix"
  check_choice(type, c("network", "matrix"))
  if (!is.null(labels)) check_flag(labels)
  if (length(object$pins) == 0L) {
    abort_input("The network has no membership or link to draw.", "empty")
  }
  draw <- if (type == "network") draw_network else draw_matrix
  if (type == "matrix" && is_two_mode_blockmodel(membership)) draw <- draw_blocks
  draw(object, communities_to_draw(object, membership), labels, known_to_draw(object, truth)) +
    ggplot2::labs(subtitle = support_caveat(membership))
}

#' @rdname network-plots
#' @export
autoplot.hypercomm_bipartite <- autoplot.hypercomm_hypergraph

#' @rdname network-plots
#' @export
autoplot.hypercomm_fit <- function(object, type = NULL, labels = NULL, truth = NULL, ...) {
  check_no_dots(...)
  plots <- c(cell_plots(object), fit_plots())
  if (!is.null(type)) check_choice(type, c("network", "matrix", unique(names(plots))))
  if (!isTRUE(type %in% names(plots))) {
    return(autoplot(object$network, object, type, labels, truth))
  }
  plots[[type]](object, labels, known_to_draw(object$network, truth)) +
    ggplot2::labs(subtitle = support_caveat(object))
}

#' The types of plot that a fit has beside those of its network
#'
#' Each is a function of the `fit`, of `labels` (a flag or `NULL`), and of `known` (a factor with
#' each node's known label, or `NULL`). It returns a ggplot, and leaves the subtitle free.
#'
#' @noRd
fit_plots <- function() {
  list(
    roles = function(fit, labels, known) {
      draw_roles(community_roles(fit$network, fit), labels %||% TRUE, known)
    },
    check = function(fit, labels, known) draw_check(fit),
    evidence = function(fit, labels, known) draw_evidence(fit, known),
    shares = draw_shares,
    hierarchy = draw_hierarchy
  )
}

#' The subtitle of a fit without support; `NULL` for any other partition
#'
#' @param fit Any object.
#' @noRd
support_caveat <- function(fit) {
  if (isS4(fit) || !inherits(fit, "hypercomm_fit") || !isFALSE(fit[["supported"]])) {
    return(NULL)
  }
  wrap_subtitle(c(
    "Not supported: the data are too few to show communities, if there are any.",
    if (!fit$algorithm %in% model_methods) {
      paste0("The partition only maximises modularity (", fit$algorithm, ").")
    }
  ))
}

#' @rdname network-plots
#' @export
plot.hypercomm_fit <- function(x, ...) draw_autoplot(x, ...)

#' @rdname network-plots
#' @export
plot.hypercomm_hypergraph <- plot.hypercomm_fit

#' @rdname network-plots
#' @export
plot.hypercomm_bipartite <- plot.hypercomm_fit

#' Each node's community as a factor, in order of the labels
#'
#' @param x A hypergraph or a bipartite network.
#' @param membership A partition or `NULL`.
#' @noRd
communities_to_draw <- function(x, membership) {
  if (is.null(membership)) {
    return(factor(integer(node_count(x))))
  }
  labels <- as_labels(membership, x)
  names <- node_table(x, membership)$community[!duplicated(labels)]
  ranking <- order(names, method = "radix")
  levels <- make.unique(as.character(names[ranking]))
  structure(order(ranking)[labels], levels = levels, class = "factor")
}

#' Each node's known label as a factor, with `NA` for none; `NULL` if none are to be shown
#'
#' @param x A hypergraph or a bipartite network.
#' @param truth A partition, a flag or `NULL`.
#' @noRd
known_to_draw <- function(x, truth) {
  if (is.null(truth) || isFALSE(truth)) {
    return(NULL)
  }
  if (isTRUE(truth)) {
    truth <- ground_truth(x) %||%
      abort_input("The network has no known labels. Give them as {.arg truth}.", "partition")
  }
  labels <- given_labels(truth, x, TRUE, "truth")
  if (all(is.na(labels))) abort_input("{.arg truth} labels no node.", "partition")
  values <- sort(unique(labels), method = "radix")
  names <- make.unique(short_names(as.character(values)))
  structure(match(labels, values), levels = names, class = "factor")
}

#' Shorten names that would crowd out the picture
#'
#' @param names Character.
#' @noRd
short_names <- function(names) {
  ifelse(nchar(names) > 35L, paste0(substr(names, 1L, 32L), "..."), names)
}

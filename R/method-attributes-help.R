#' Use what is known about the nodes
#'
#' `find_communities(x, attributes = )` fits the [blockmodel] to the hyperedges and to the
#' attributes of the nodes together. The fit learns how much each attribute says about the
#' communities, so one that says nothing does little harm. A node in no hyperedge is placed by its
#' attributes alone; list such nodes in the `nodes` of [as_hypergraph()].
#'
#' @section Kinds of attribute:
#' * In a **data frame**, factors, text and flags are categories. Numbers, dates and times are cut
#'   into at most ten classes of about equal size, so their unit and their outliers do not matter.
#'   Make a factor of numbers that are only codes. `NA` and blank text mean that the value is not
#'   known. Infinite values are an error.
#' * A **sparse matrix**, or a dense one of whole numbers that are not negative, holds counts, such
#'   as those of the words in each document. Time and memory follow the number of values that are
#'   not zero. A count is measured against its row's total, so long and short documents are no
#'   communities; if the amounts themselves matter, give a data frame. Any other dense matrix is
#'   read as a data frame.
#'
#' @section Matching rows to nodes:
#' Rows are matched to nodes by name. The names are a column called `node`, or else a first column
#' that lists the nodes, or else the row names. A table without names is matched by position. Every
#' node needs a row, which may be all `NA`, and a row for an unknown node is an error.
#'
#' @section The model:
#' The nodes that share a value form a set, which has its own proportions of the communities. These
#' follow a Dirichlet distribution around the proportions among all nodes, and its concentration is
#' estimated for each attribute. In a matrix of more than 20 columns, columns with a similar number
#' of entries share one concentration.
#'
#' The model takes the attributes to be independent within a community. Several columns that measure
#' the same thing therefore count as a division of the nodes, whether or not the hyperedges follow
#' it. Keep one of them if that is not what you want.
#'
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(n = 300, m = 450, k = 3, sizes = 2:3, p = 0.6)
#' truth <- ground_truth(h)
#' known <- data.frame(
#'   node = names(truth),
#'   length = rnorm(300, mean = 1.5 * truth),
#'   colour = sample(c("red", "green", NA), 300, replace = TRUE)
#' )
#' fit <- find_communities(h, attributes = known)
#' compare_partitions(truth, fit)
#' compare_partitions(truth, find_communities(h))
#' summary(fit)
#' @name node_attributes
NULL

#' What the search says of a fit of cells
#'
#' @param verdict List from the core.
#' @param supported Flag.
#' @noRd
verdict_fields <- function(verdict, supported) {
  tried <- !duplicated(c(verdict$k, 1L))
  evidence <- list(k = c(verdict$k, 1L)[tried], evidence = c(verdict$trail, 0)[tried])
  list(
    supported = supported, converged = verdict$converged,
    evidence = list2DF(lapply(evidence, `[`, order(evidence$k)))
  )
}

#' Give each group that is no node's likeliest the node that it suits best
#'
#' @param labels Integer. Each node's likeliest group.
#' @param posterior A matrix or a sparse matrix of nodes by groups.
#' @param free Logical. Which nodes may move?
#' @noRd
fill_groups <- function(labels, posterior, free = TRUE) {
  for (group in setdiff(seq_len(ncol(posterior)), labels)) {
    spare <- which(free & tabulate(labels)[labels] > 1L)
    labels[spare[which.max(posterior[spare, group])]] <- group
  }
  labels
}

#' Some labels, and ever coarser ones in which groups with like counts are merged
#'
#' @param labels Integer.
#' @param counts A matrix or a sparse matrix, with a column for each group.
#' @return A list of labels.
#' @noRd
merged_levels <- function(labels, counts) {
  entries <- Matrix::which(counts > 0, arr.ind = TRUE)
  table <- new_bipartite(
    seq_len(nrow(counts)), NULL, offsets_of(tabulate(entries[, 2L], ncol(counts))), entries[, 1L],
    counts[entries]
  )
  coarser <- with_core(cpp_coarser_levels(table))
  c(list(labels), lapply(coarser, function(level) largest_first(level[labels])))
}

#' The `hierarchy` of a fit
#'
#' @param levels List of labels, the finest first.
#' @param nodes Character or `NULL`.
#' @noRd
hierarchy_matrix <- function(levels, nodes = NULL) {
  matrix(unlist(levels), ncol = length(levels), dimnames = list(nodes, vapply(levels, max, 0L)))
}

#' The attributes of nodes as categorical variables; a matrix of counts is one, with many answers
#'
#' @param attributes As [find_communities()] takes them for a hypergraph, or `NULL`.
#' @param nodes Character.
#' @noRd
trait_sets <- function(attributes, nodes) {
  if (is.null(attributes)) {
    return(NULL)
  }
  sets <- attribute_sets(attributes, nodes)
  sets$variables <- if (sets$coding$counts) rep(1L, edge_count(sets)) else sets$coding$column
  sets
}

#' Assemble a fit
#'
#' @param x A hypergraph or a bipartite network.
#' @param labels Positive integers, one for each node.
#' @param objective A resolved objective.
#' @param algorithm String.
#' @param ... Further fields.
#' @param modularity Number. The objective's value, if the method knows it.
#' @param time Number. Elapsed seconds.
#' @param renumber Flag. Number the communities by size?
#' @param subclass String or `NULL`. The class of a fit that has methods of its own.
#' @noRd
new_fit <- function(x, labels, objective, algorithm, ..., modularity = NULL, time = NA_real_,
                    renumber = TRUE, subclass = NULL) {
  if (renumber) labels <- largest_first(labels)
  fit <- list(
    membership = labels, k = max(labels, ncol(list(...)[["shares"]])),
    modularity = modularity %||% score_labels(x, labels, objective),
    objective = objective, algorithm = algorithm, time = time, ...
  )
  if (is_hypergraph(x)) {
    names(fit$membership) <- x$nodes
  } else {
    fit$rows <- stats::setNames(labels[seq_along(x$rows)], x$rows)
    fit$columns <- stats::setNames(labels[-seq_along(x$rows)], x$columns)
  }
  fit$network <- x
  class(fit) <- c(subclass, if (!is_hypergraph(x)) "hypercomm_bipartite_fit", "hypercomm_fit")
  fit
}

#' Renumber communities by falling size; equal ones in order of appearance
#'
#' @param labels Positive integers.
#' @noRd
largest_first <- function(labels) {
  seen <- unique(labels)
  ranks <- integer(max(seen))
  ranks[seen[order(-tabulate(labels)[seen], method = "radix")]] <- seq_along(seen)
  ranks[labels]
}

#' The nodes that are likeliest to join each partial hyperedge
#'
#' @param whole A result of `fitted_model()`.
#' @param newdata A hypergraph or `NULL`.
#' @param top Count, or `Inf`.
#' @noRd
predict_completion <- function(whole, newdata, top) {
  if (is.null(newdata)) abort_input("Give the partial hyperedges as {.arg newdata}.", "newdata")
  known <- whole$data$nodes
  top <- if (identical(top, Inf)) length(known) else check_count(top)
  x <- on_known_nodes(newdata, known)
  check_some_known(x, known)
  alone <- new_hypergraph(known, c(0L, seq_along(known)), seq_along(known))
  popularity <- proportions(exp(log_rate_by_degree(whole, alone)))
  # A set's rate is linear in the beliefs of a member. What those lack of one is spread over the
  # communities of its component, or over all if nothing is known of it.
  volume <- as.vector(whole$beliefs %*% whole$degree) + 1
  volume <- volume / sum_by(volume, whole$component_of, length(whole$share))[whole$component_of]
  placed <- !is.na(whole$component)
  beliefs <- (popularity * placed) * Matrix::t(whole$beliefs)
  rest <- pmax(popularity - Matrix::rowSums(beliefs), 0)
  home <- replace(whole$component, !placed, length(whole$share) + 1L)
  block <- cumsum((edge_sizes(x) + 1) * length(volume)) %/% 1e6
  offers <- lapply(split(seq_along(block), block), function(edges) {
    sets <- pick_edges(x, edges)
    factors <- joining_factors(whole, sets)
    means <- rowsum(volume * factors, whole$component_of)
    means <- rbind(means, whole$share %*% means)
    best_outsiders(sets, top, function(edge) {
      as.vector(beliefs %*% factors[, edge]) + rest * means[, edge][home]
    })
  })
  offers <- unlist(unname(offers), recursive = FALSE)
  nodes <- lapply(offers, `[[`, "node")
  list2DF(list(
    hyperedge = rep(newdata$edges %||% seq_along(offers), lengths(nodes)),
    node = known[unlist(nodes)], probability = as.numeric(unlist(lapply(offers, `[[`, "share")))
  ))
}

#' How readily a member of each community (in rows) would join each set, relative to the readiest
#'
#' @inheritParams predict_completion
#' @param x A result of `on_known_nodes()`.
#' @noRd
joining_factors <- function(whole, x) {
  k <- length(whole$component_of)
  # The model is asked about one more node for each community, which is sure to be in it.
  probes <- paste0(strrep("_", max(nchar(x$nodes, "bytes"))), seq_len(k))
  whole$data$nodes <- c(whole$data$nodes, probes)
  whole$degree <- c(whole$degree, integer(k))
  whole$component <- c(whole$component, whole$component_of)
  whole$beliefs <- cbind(whole$beliefs, Matrix::sparseMatrix(seq_len(k), seq_len(k), x = 1))
  sets <- pick_edges(x, rep(seq_len(edge_count(x)), each = k))
  offsets <- offsets_of(edge_sizes(sets) + 1L)
  pins <- rep(length(x$nodes) + rep_len(seq_len(k), edge_count(sets)), diff(offsets))
  pins[-offsets[-1L]] <- sets$pins
  rates <- predict_hyperedges(whole, new_hypergraph(c(x$nodes, probes), offsets, pins))$log_rate
  rates <- matrix(rates, k)
  exp(sweep(rates, 2L, apply(rates, 2L, max)))
}

#' For each hyperedge, the `node`s outside it that score highest, and their `share` of the scores
#'
#' @param x A hypergraph.
#' @param top Count.
#' @param score Function from a hyperedge's number to a positive score for each node.
#' @noRd
best_outsiders <- function(x, top, score) {
  lapply(seq_len(edge_count(x)), function(edge) {
    scores <- score(edge)
    members <- x$pins[edge_pins(x, edge)]
    members <- members[members <= length(scores)]
    scores[members] <- -1
    count <- min(top, length(scores) - length(members))
    least <- -sort.int(-scores, partial = max(count, 1L))[[max(count, 1L)]]
    best <- which(scores >= least)
    best <- best[order(-scores[best])][seq_len(count)]
    list(node = best, share = scores[best] / sum(scores[scores > 0]))
  })
}

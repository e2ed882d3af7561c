#' Draw the data's statistics against those of networks simulated from a fit
#'
#' @param fit A fit.
#' @noRd
draw_check <- function(fit) {
  simulator <- hypergraph_simulator(fit, "This plot")
  active <- which(node_degrees(fit$network) > 0)
  nodes <- active[sample.int(length(active), min(length(active), 500L))]
  plot_statistics(fit$network, simulator, function(x) check_statistics(x, nodes))
}

#' @param x A network.
#' @param simulator A function without arguments that draws another.
#' @param statistics A function that gives a network's named numbers.
#' @noRd
plot_statistics <- function(x, simulator, statistics) {
  draws <- 19L
  observed <- statistics(x)
  simulated <- vapply(seq_len(draws), function(draw) statistics(simulator()), observed)
  values <- data.frame(
    statistic = factor(names(observed), names(observed)), value = c(simulated, observed),
    source = rep(c("Simulated", "Data"), length(observed) * c(draws, 1L))
  )
  ggplot2::ggplot(values[!is.na(values$value), ], ggplot2::aes(.data$value, .data$source)) +
    ggplot2::geom_point(ggplot2::aes(colour = .data$source, shape = .data$source), size = 2.5) +
    ggplot2::scale_colour_manual(
      values = stats::setNames(community_colours(6L)[c(1L, 6L)], c("Simulated", "Data")),
      guide = "none"
    ) +
    ggplot2::scale_shape_manual(values = c(Simulated = 1L, Data = 19L), guide = "none") +
    ggplot2::scale_x_continuous(expand = ggplot2::expansion(0.1)) +
    ggplot2::facet_wrap("statistic", scales = "free_x") +
    ggplot2::labs(
      x = NULL, y = NULL,
      caption = paste("Where the data lie far from the", draws, "simulated networks, the model",
                      "misses something.")
    ) +
    plain_theme() +
    ggplot2::theme(plot.caption = ggplot2::element_text(hjust = 0), plot.caption.position = "plot")
}

#' Statistics of a hypergraph that the blockmodel does not fit directly
#'
#' None uses the fit's labels, which were chosen to suit the data and so would flatter them.
#'
#' @param x A hypergraph.
#' @param nodes Integer. The nodes whose neighbours are looked at.
#' @noRd
check_statistics <- function(x, nodes) {
  widest <- 25L
  distinct <- distinct_hyperedges(x)$network
  small <- pick_edges(distinct, which(edge_sizes(distinct) <= widest))
  incidence <- Matrix::sparseMatrix(small$pins, pin_edges(small), x = 1,
                                    dims = c(length(x$nodes), edge_count(small)))
  meetings <- Matrix::tcrossprod(incidence, incidence)
  log_degree <- log(Matrix::diag(meetings))
  Matrix::diag(meetings) <- 0
  meetings <- Matrix::drop0(meetings)
  pairs <- Matrix::summary(meetings[, nodes, drop = FALSE])
  meetings@x[] <- 1
  near <- meetings[, nodes, drop = FALSE]
  neighbours <- Matrix::colSums(near)
  ends <- scale(cbind(log_degree[pairs$i], log_degree[nodes[pairs$j]]))
  c(
    "Best modularity" = find_communities(distinct, "leiden")$modularity,
    "Pairs that meet again" = mean(pairs$x > 1),
    "Transitivity" = sum((meetings %*% near) * near) / sum(neighbours * (neighbours - 1)),
    "Degree correlation" = sum(ends[, 1L] * ends[, 2L]) / max(nrow(ends) - 1, 0)
  )
}

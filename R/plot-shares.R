#' @export
autoplot.hypercomm_mixed_fit <- function(object, type = NULL, ...) {
  autoplot.hypercomm_fit(object, type %||% "shares", ...)
}

#' Draw each node as a bar that is divided by its shares
#'
#' @inheritParams fit_plots
#' @noRd
draw_shares <- function(fit, labels, known) {
  if (is.null(fit[["shares"]])) {
    abort_input("Only a fit by {.code method = \"mixed\"} has shares to plot.")
  }
  top <- two_largest_shares(fit)
  nodes <- order(top$community, ifelse(is_bridge(fit, top), top$other, 0L), -top$share)
  # A page has room for no more bars, so those of a larger network are means of neighbours.
  bar <- ceiling(seq_along(nodes) * min(1, 1000 / length(nodes)))
  means <- Matrix::sparseMatrix(bar, nodes, x = 1 / tabulate(bar)[bar])
  parts <- Matrix::summary(means %*% fit$shares)
  parts <- parts[order(parts$i, parts$j != top$community[nodes][match(parts$i, bar)], parts$j), ]
  parts$end <- stats::ave(parts$x, parts$i, FUN = cumsum)
  sizes <- tabulate(top$community)
  ends <- cumsum(sizes) * max(bar) / length(nodes) + 0.5
  centres <- (ends + c(0.5, utils::head(ends, -1L))) / 2
  roomy <- which(sizes > length(nodes) / 50)
  named <- if ((labels %||% (length(nodes) <= 60L)) && max(bar) == length(nodes)) bar
  room_below <- if (is.null(known)) 0 else 0.04
  ggplot2::ggplot(parts, ggplot2::aes(
    xmin = .data$i - 0.5, xmax = .data$i + 0.5, ymin = .data$end - .data$x, ymax = .data$end
  )) +
    ggplot2::geom_rect(ggplot2::aes(fill = as.character(.data$j))) +
    ggplot2::geom_vline(xintercept = ends[roomy], colour = "white") +
    community_scale(as.character(seq_len(ncol(fit$shares)))) +
    (if (!is.null(known)) {
      strip <- data.frame(i = bar, label = known[nodes])[!duplicated(bar), ]
      list(known_scale(known), ggplot2::geom_rug(
        ggplot2::aes(.data$i, colour = .data$label), strip, inherit.aes = FALSE, linewidth = 1
      ))
    }) +
    ggplot2::scale_x_continuous(
      "Nodes", named, labels = if (!is.null(named)) short_names(fit$network$nodes[nodes]),
      expand = c(0, 0), guide = ggplot2::guide_axis(angle = 90),
      sec.axis = ggplot2::dup_axis(name = "Largest community", breaks = centres[roomy],
                                   labels = roomy, guide = ggplot2::guide_axis())
    ) +
    ggplot2::scale_y_continuous("Share", expand = ggplot2::expansion(c(room_below, 0))) +
    plain_theme()
}

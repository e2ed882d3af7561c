#' The plots of a web's or a table's fit, in place of those in `fit_plots()` and beside them
#'
#' @param fit A fit.
#' @noRd
cell_plots <- function(fit) {
  check <- function(draw, statistics) {
    function(fit, labels, known) plot_statistics(fit$network, function() draw(fit), statistics)
  }
  if (inherits(fit, "hypercomm_table_fit")) {
    list(check = check(draw_table, table_statistics), profiles = draw_profiles)
  } else if (inherits(fit, "hypercomm_web_fit")) {
    c(list(check = check(draw_web, web_statistics)),
      if (has_crossed_groups(fit)) list(hierarchy = draw_side_hierarchies))
  }
}

#' Draw how each class answers: a panel for each class, and a bar for each variable
#'
#' @inheritParams draw_hierarchy
#' @noRd
draw_profiles <- function(fit, labels, known) {
  bars <- fit$profiles
  variables <- unique(bars$variable)
  bars$y <- match(bars$variable, variables)
  bars$right <- stats::ave(bars$probability, paste(bars$community), bars$y, FUN = cumsum)
  classes <- unique(bars$community)
  titles <- paste0("Class ", classes, " (", round(100 * fit$model$shares), "%)")
  titles[is.na(classes)] <- "All"
  bars$class <- factor(bars$community, classes, titles, exclude = NULL)
  values <- unique(bars$value)
  # Variables that share their answers get a legend. Otherwise the bars carry their own names.
  shared <- length(values) <= min(10L, max(tabulate(bars$y)) / length(classes))
  place <- if (shared) match(bars$value, values) else data.table::rowid(bars$class, bars$y)
  colours <- community_colours(max(place))
  bars$fill <- factor(place, seq_along(colours))
  bars$text <- if (labels %||% !shared) bars$value else ""
  room <- bars$probability * 80 / min(length(classes), 4L)
  bars$text <- ifelse(room >= pmin(nchar(bars$text), 6L), strtrim(bars$text, pmax(room, 1)), "")
  bars$ink <- ink_on(colours)[place]
  ggplot2::ggplot(bars) +
    ggplot2::geom_rect(
      ggplot2::aes(
        xmin = .data$right - .data$probability, xmax = .data$right, ymin = .data$y - 0.45,
        ymax = .data$y + 0.45, fill = .data$fill
      ),
      colour = "white", linewidth = 0.2
    ) +
    ggplot2::geom_text(
      ggplot2::aes(
        .data$right - .data$probability / 2, .data$y, label = .data$text, colour = .data$ink
      ),
      size = 2.6
    ) +
    ggplot2::scale_colour_identity() +
    ggplot2::scale_fill_manual(
      "Answer", values = colours, labels = short_names(values)[seq_along(colours)],
      guide = if (shared) "legend" else "none"
    ) +
    ggplot2::scale_x_continuous("Probability", breaks = 0:2 / 2, labels = c("0", "0.5", "1")) +
    ggplot2::scale_y_reverse(
      NULL, breaks = seq_along(variables), labels = short_names(variables), expand = c(0, 0.1),
      guide = ggplot2::guide_axis(check.overlap = TRUE)
    ) +
    ggplot2::facet_wrap("class", ncol = 4L) +
    plain_theme() +
    ggplot2::theme(panel.grid.major = ggplot2::element_blank())
}

#' Draw the hierarchies of a web's two sides, whose groups do not pair off
#'
#' @inheritParams draw_hierarchy
#' @noRd
draw_side_hierarchies <- function(fit, labels, known) {
  sides <- list(Rows = seq_along(fit$rows), Columns = length(fit$rows) + seq_along(fit$columns))
  patchwork::wrap_plots(Map(function(nodes, name) {
    levels <- unique(fit$hierarchy[nodes, , drop = FALSE], MARGIN = 2L)
    plot <- draw_hierarchy(list(hierarchy = levels, k = max(levels)), labels, known[nodes])
    plot + ggplot2::labs(title = name)
  }, sides, names(sides)))
}

#' Statistics of a web that its model does not fit directly
#'
#' @param x A bipartite network.
#' @noRd
web_statistics <- function(x) {
  # Within a grade the model says nothing of the weights.
  x$weights[] <- 1
  degrees <- list(tabulate(x$pins, length(x$rows)), edge_sizes(x))
  ends <- scale(log(cbind(degrees[[1L]][x$pins], degrees[[2L]][pin_edges(x)])))
  c(
    "Best modularity of the links" = if (nrow(ends) > 0L) find_communities(x)$modularity else NA,
    "Degree correlation" = sum(ends[, 1L] * ends[, 2L]) / max(nrow(ends) - 1, 0),
    "Nodes with one link or none" = mean(unlist(degrees) <= 1L),
    "Largest degree" = max(unlist(degrees))
  )
}

#' Statistics of a table that its model does not fit directly
#'
#' @param x A table.
#' @noRd
table_statistics <- function(x) {
  evenly <- function(count, most) seq_len(count) %% ceiling(count / most) == 0L
  x <- keep_parts(x, evenly(length(x$nodes), 5000), evenly(edge_count(x), 1000))
  answers <- as.matrix(as_incidence(x))
  rows <- tabulate(data.table::frankv(as.data.frame(answers), ties.method = "dense"))
  scores <- crossprod(scale(answers)) / (nrow(answers) - 1)
  sizes <- abs(scores[outer(x$variables, x$variables, "!=") & !is.na(scores)])
  c(
    "Mean correlation of two answers" = mean(sizes), "Largest correlation" = max(sizes, 0),
    "Distinct rows" = length(rows), "Copies of the commonest row" = max(rows)
  )
}

#' Draw the incidence or biadjacency matrix, sorted into blocks
#'
#' @inheritParams draw_network
#' @param crossed Flag. Does every group of rows form a block with every group of columns?
#' @noRd
draw_matrix <- function(x, community, labels, known = NULL, crossed = FALSE) {
  entries <- matrix_entries(x, as.integer(community), crossed)
  blocks <- (if (crossed) crossed_blocks else matrix_blocks)(entries, levels(community))
  nouns <- if (is_hypergraph(x)) c("Nodes", "Hyperedges") else c("Rows", "Columns")
  # Single cells are the honest picture, for as long as they can be seen and are not too many.
  most_single <- if (length(entries$row) <= 50000L) 800L else 300L
  in_rows <- seq_along(entries$row_block)
  row_weights <- sum_by(entries$weight, entries$row, length(in_rows))
  by_label <- function(nodes) as.integer(known[nodes] %||% integer(length(nodes)))
  rows <- matrix_axis(
    order(entries$row_block, by_label(in_rows), -row_weights), x[["rows"]] %||% x$nodes,
    nouns[[1L]], labels, c(blocks$top, blocks$bottom), most_single
  )
  in_columns <- length(in_rows) + seq_len(edge_count(x))
  within_block <- if (is_hypergraph(x)) {
    sum_by(rows$places[entries$row], entries$column, edge_count(x)) / edge_sizes(x)
  } else {
    -sum_by(entries$weight, entries$column, edge_count(x))
  }
  columns <- matrix_axis(
    order(entries$column_block, entries$column_cut, by_label(in_columns), within_block),
    x[["columns"]] %||% x$edges, nouns[[2L]], labels, c(blocks$left, blocks$right), most_single
  )
  titles <- if (crossed) c("Group of rows", "Group of columns") else "Community"
  ggplot2::ggplot() +
    cell_layers(matrix_cells(entries, rows, columns), levels(community), rows, columns) +
    ggplot2::geom_rect(
      ggplot2::aes(xmin = .data$left, xmax = .data$right, ymin = .data$top, ymax = .data$bottom),
      blocks, fill = NA, colour = "grey30", linewidth = 0.2
    ) +
    (if (!is.null(known)) known_strips(known[in_rows], known[in_columns], rows, columns)) +
    ggplot2::scale_x_continuous(
      columns$title, breaks = columns$breaks, labels = columns$names,
      guide = ggplot2::guide_axis(check.overlap = is.null(labels)),
      sec.axis = block_axis(titles[2L], blocks$column_name, blocks$left, blocks$right, columns)
    ) +
    ggplot2::scale_y_reverse(
      rows$title, breaks = rows$breaks, labels = rows$names,
      sec.axis = block_axis(titles[1L], blocks$name, blocks$top, blocks$bottom, rows)
    ) +
    ggplot2::expand_limits(x = c(0, length(columns$places)) + 0.5) +
    ggplot2::expand_limits(y = c(0, length(rows$places)) + 0.5) +
    ggplot2::coord_cartesian(expand = FALSE, clip = "off") +
    plain_theme() +
    ggplot2::theme(
      panel.grid.major = ggplot2::element_blank(), axis.ticks = ggplot2::element_blank(),
      axis.text.x.bottom = ggplot2::element_text(
        size = columns$size, angle = 90, hjust = 1, vjust = 0.5
      ),
      axis.text.y.left = ggplot2::element_text(size = rows$size),
      axis.title.y.right = ggplot2::element_text(margin = ggplot2::margin(l = 8))
    )
}

#' Draw a web whose two sides have groups of their own
#'
#' @inheritParams draw_network
#' @noRd
draw_blocks <- function(x, community, labels, known) draw_matrix(x, community, labels, known, TRUE)

#' The axis that names the blocks that have room
#'
#' @param title String.
#' @param names Character, or `NULL` for no axis.
#' @param from,to Numeric. Where each block begins and ends.
#' @param axis List, from `matrix_axis()`.
#' @noRd
block_axis <- function(title, names, from, to, axis) {
  named <- to - from >= length(axis$places) / 50 & !duplicated(from)
  if (is.null(names) || !any(named)) {
    return(ggplot2::waiver())
  }
  ggplot2::dup_axis(name = title, breaks = (from + to)[named] / 2, labels = names[named])
}

#' The filled cells of the matrix, and the block of each row and column
#'
#' @param x A hypergraph or a bipartite network.
#' @param labels Integer. Each node's community.
#' @inheritParams draw_matrix
#' @noRd
matrix_entries <- function(x, labels, crossed = FALSE) {
  column <- pin_edges(x)
  if (is_hypergraph(x)) {
    parts <- edge_parts(x, labels)
    largest <- largest_parts(parts, edge_count(x))
    entries <- list(
      weight = abs(x$weights)[column], row_block = labels,
      column_block = parts$community[largest], column_cut = parts$pins[largest] < edge_sizes(x)
    )
  } else {
    in_rows <- seq_along(x$rows)
    entries <- list(
      weight = abs(x$weights), row_block = labels[in_rows], column_block = labels[-in_rows],
      column_cut = logical(edge_count(x))
    )
  }
  block <- cbind(entries$row_block[x$pins], entries$column_block[column])
  inside <- block[, 1L] == block[, 2L]
  if (crossed) {
    inside <- block_affinity(block_weights(x, entries$row_block, entries$column_block))[block] > 1
  }
  c(entries, list(row = x$pins, column = column, inside = inside))
}

#' One side of the matrix: where each item stands, and in which bin
#'
#' @param ranking Integer. The items, in the order to draw them.
#' @param names Character or `NULL`. Their names, in their own order.
#' @param noun String. What they are.
#' @param labels Flag or `NULL`. Write the names?
#' @param borders Numeric. Where blocks begin and end; no bin lies across one.
#' @param most_single Count. The most items that are drawn singly.
#' @noRd
matrix_axis <- function(ranking, names, noun, labels, borders, most_single) {
  count <- length(ranking)
  binned <- count > most_single
  cuts <- sort(unique(c(0, borders - 0.5, count)))
  pieces <- if (binned) ceiling(diff(cuts) / count * 250) else diff(cuts)
  ends <- rep(utils::head(cuts, -1L), pieces) + sequence(pieces) * rep(diff(cuts) / pieces, pieces)
  edges <- c(0, round(ends)) + 0.5
  places <- order(ranking)
  named <- !binned && (labels %||% (count <= 100L && !is.null(names)))
  list(
    places = places, bins = findInterval(places, edges), binned = binned, edges = edges,
    title = if (binned) paste0(noun, " (", big_number(count), ", binned)") else noun,
    breaks = if (named) seq_len(count), size = max(2, min(9, 380 / count)),
    names = if (named) short_names(names[ranking] %||% as.character(ranking))
  )
}

#' The cells or bins that hold any weight
#'
#' @param entries List, from `matrix_entries()`.
#' @param rows,columns Lists, from `matrix_axis()`.
#' @return A data frame of their centres (`x`, `y`), `width`, `height` and `weight`, and the `block`
#'   that holds most of the weight.
#' @noRd
matrix_cells <- function(entries, rows, columns) {
  heights <- diff(rows$edges)
  widths <- diff(columns$edges)
  cells <- expand.grid(y = rows$edges[-1L] - heights / 2, x = columns$edges[-1L] - widths / 2)
  cells$height <- heights
  cells$width <- rep(widths, each = length(heights))
  cell <- rows$bins[entries$row] + length(heights) * (columns$bins[entries$column] - 1L)
  block <- entries$row_block[entries$row]
  inside <- entries$inside
  cells$weight <- sum_by(entries$weight, cell, nrow(cells))
  cells$block <- replace(rep(NA_integer_, nrow(cells)), cell[inside], block[inside])
  cells$block[sum_by(entries$weight * inside, cell, nrow(cells)) < cells$weight / 2] <- NA
  cells[cells$weight > 0, ]
}

#' The cells, coloured by block and shaded by weight
#'
#' @param cells Data frame, from `matrix_cells()`.
#' @param names Character. The communities.
#' @inheritParams matrix_cells
#' @noRd
cell_layers <- function(cells, names, rows, columns) {
  binned <- rows$binned || columns$binned
  cells$community <- structure(cells$block, levels = names, class = "factor")
  cells$shade <- log10(cells$weight / (cells$width * cells$height))
  even <- length(unique(cells$shade)) <= 1L
  # White lines between large cells help the eye along a row.
  if (length(rows$places) <= 100L && length(columns$places) <= 100L) {
    cells[c("width", "height")] <- 0.92 * cells[c("width", "height")]
  }
  is_thin <- function(axis) !axis$binned && length(axis$places) > 300L
  look <- ggplot2::aes(
    .data$x, .data$y, width = .data$width, height = .data$height, fill = .data$community,
    alpha = .data$shade
  )
  list(
    if (is_thin(rows) || is_thin(columns)) {
      # A device may drop a cell that is thinner than a pixel, but not its outline.
      outline <- ggplot2::aes(
        colour = ggplot2::after_scale(ggplot2::alpha(.data$fill, .data$alpha))
      )
      ggplot2::geom_tile(
        utils::modifyList(look, outline), cells, linewidth = 0.12, show.legend = c(colour = FALSE)
      )
    } else {
      ggplot2::geom_tile(look, cells)
    },
    community_scale(names),
    ggplot2::scale_alpha_continuous(
      if (binned) "Mean weight\nof a cell" else "Weight",
      range = c(if (even) 1 else if (binned) 0.25 else 0.4, 1),
      breaks = function(limits) log10(grDevices::axisTicks(limits, log = TRUE, nint = 4L)),
      labels = function(shades) prettyNum(signif(10^shades, 6L), big.mark = ","),
      na.value = 0, guide = if (even) "none" else "legend"
    )
  )
}

#' Strips beside the rows and above the columns, in the colours of their known labels
#'
#' @param of_rows,of_columns Factors. The known labels; all `NA` for hyperedges.
#' @inheritParams matrix_cells
#' @noRd
known_strips <- function(of_rows, of_columns, rows, columns) {
  runs <- function(known, axis, across) {
    drawn <- known[order(axis$places)]
    last <- cumsum(rle(match(drawn, unique(drawn)))$lengths)
    room <- 0.018 * length(across$places)
    strip <- data.frame(
      from = c(0L, utils::head(last, -1L)) + 0.5, to = last + 0.5, at = 0.5 - room,
      limit = 0.5 - 2 * room, known = drawn[last]
    )
    strip[!is.na(strip$known), ]
  }
  left <- runs(of_rows, rows, columns)
  top <- runs(of_columns, columns, rows)
  strips <- data.frame(
    x = c(left$at, top$from), xend = c(left$at, top$to), y = c(left$from, top$at),
    yend = c(left$to, top$at), known = c(left$known, top$known)
  )
  look <- ggplot2::aes(.data$x, .data$y, xend = .data$xend, yend = .data$yend, colour = .data$known)
  list(
    ggplot2::geom_segment(look, strips, linewidth = 2.5),
    ggplot2::expand_limits(x = c(left$limit, 0.5)[[1L]], y = c(top$limit, 0.5)[[1L]]),
    known_scale(of_rows)
  )
}

#' The blocks that are large enough to see; none for a single community
#'
#' @inheritParams matrix_cells
#' @inheritParams cell_layers
#' @return A data frame of each block's `name` and sides.
#' @noRd
matrix_blocks <- function(entries, names) {
  height <- tabulate(entries$row_block, length(names))
  width <- tabulate(entries$column_block, length(names))
  bottom <- cumsum(height) + 0.5
  right <- cumsum(width) + 0.5
  blocks <- data.frame(
    name = short_names(names), top = bottom - height, bottom, left = right - width, right
  )
  blocks[length(names) > 1L & pmax(height / sum(height), width / sum(width)) >= 1 / 300, ]
}

#' A block for each group of rows with each group of columns
#'
#' @inheritParams matrix_blocks
#' @return As `matrix_blocks()`, with each block's `column_name`.
#' @noRd
crossed_blocks <- function(entries, names) {
  spans <- lapply(entries[c("row_block", "column_block")], function(groups) {
    sizes <- tabulate(groups)
    ends <- cumsum(sizes) + 0.5
    spans <- data.frame(name = names[seq_along(sizes)], from = ends - sizes, to = ends)
    spans[sizes >= sum(sizes) / 300, ]
  })
  merge(
    stats::setNames(spans$row_block, c("name", "top", "bottom")),
    stats::setNames(spans$column_block, c("column_name", "left", "right"))
  )
}

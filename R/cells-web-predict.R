#' Every pair of an item from one run and an item from another
#'
#' @param first,second Integer. The offsets of two sets of runs.
#' @param a,b Integers of equal length. Which runs to pair.
#' @return A list of the `pair` of runs, and the positions of the `first` and the `second` item.
#' @noRd
cross_runs <- function(first, second, a, b) {
  heights <- diff(first)[a]
  counts <- heights * diff(second)[b]
  pair <- rep.int(seq_along(a), counts)
  within <- sequence(counts) - 1L
  list(
    pair = pair, first = first[a][pair] + within %% heights[pair] + 1L,
    second = second[b][pair] + within %/% heights[pair] + 1L
  )
}

#' The block of each pair of groups, or `NA` for the background
#'
#' @param model A web's model.
#' @param rows,columns Integer. Groups.
#' @noRd
block_of <- function(model, rows, columns) {
  width <- as.numeric(model$rows$count)
  match(rows + width * columns, model$blocks$rows + width * model$blocks$columns)
}

#' Read functions of a cell's level from their table
#'
#' @inheritParams block_of
#' @param levels Numeric.
#' @param table Matrix of positive numbers, with the rows of `model$chances`.
#' @param column Integer. The column to read for each level, or for all.
#' @noRd
at_levels <- function(model, levels, table, column = 1L) {
  place <- pmin(pmax((levels - model$low) / model$step, 0), nrow(table) - 1.001)
  below <- floor(place) + 1 + nrow(table) * (column - 1L)
  table[below] * (table[below + 1] / table[below])^(place - floor(place))
}

#' The mean of such a function for some cells, over the groups that their row and column may be in
#'
#' @param x A bipartite network.
#' @param cells Numeric, from `cell_numbers()`.
#' @inheritParams at_levels
#' @noRd
cell_means <- function(x, model, cells, table, column = 1L) {
  column <- rep_len(column, length(cells))
  pieces <- lapply(seq(1, max(length(cells), 1), 1e5), function(from) {
    at <- seq.int(from, length.out = min(1e5, length(cells) - from + 1))
    ends <- cross_runs(
      model$rows$offsets, model$columns$offsets, cell_rows(x, cells[at]), cell_columns(x, cells[at])
    )
    block <- block_of(model, model$rows$group[ends$first], model$columns$group[ends$second])
    levels <- model$rows$effect[ends$first] + model$columns$effect[ends$second] +
      replace(model$blocks$effect[block], is.na(block), 0)
    chances <- model$rows$chance[ends$first] * model$columns$chance[ends$second]
    sum_by(chances * at_levels(model, levels, table, column[at][ends$pair]), ends$pair, length(at))
  })
  unlist(pieces)
}

#' The blocks of a model, and its background as a block of two further groups that hold every node
#'
#' @inheritParams block_of
#' @noRd
with_background <- function(model) {
  counts <- c(model$rows$count, model$columns$count)
  if (length(model$blocks$effect) == prod(counts)) {
    return(model$blocks)
  }
  Map(c, model$blocks, list(counts[[1L]] + 1L, counts[[2L]] + 1L, 0))
}

#' The nodes of each such group, those of highest effect first
#'
#' @param node,group,effect Vectors of equal length.
#' @param count Count. The number of groups.
#' @noRd
ranked_members <- function(node, group, effect, count) {
  first <- which(!duplicated(node))
  at <- c(seq_along(node), first)
  group <- c(group, rep(count + 1L, length(first)))
  ranking <- order(group, -effect[at], method = "radix")
  list(
    node = node[at][ranking], effect = effect[at][ranking], group = group[ranking],
    offsets = offsets_of(tabulate(group, count + 1L))
  )
}

#' Empty cells among which the likeliest are, without a visit to all
#'
#' In a block, the cell of the row ranked `i` and the column ranked `j` is beaten by `i * j` others.
#' So only a staircase is looked at, which grows until it has enough cells that are empty.
#'
#' @inheritParams cell_means
#' @param top Count.
#' @noRd
promising_cells <- function(x, model, top) {
  blocks <- with_background(model)
  sides <- lapply(model[c("rows", "columns")], function(side) {
    ranked_members(pin_edges(side), side$group, side$effect + log(side$chance), side$count)
  })
  links <- link_cells(x)
  reach <- rep(4 * top, length(blocks$effect))
  repeat {
    heights <- pmin(edge_sizes(sides$rows)[blocks$rows], reach)
    block <- rep.int(seq_along(reach), heights)
    across <- blocks$columns[block]
    widths <- pmin(edge_sizes(sides$columns)[across], reach[block] %/% sequence(heights))
    check_limit(sum(widths), "cells")
    rows <- sides$rows$node[sequence(heights, sides$rows$offsets[blocks$rows] + 1L)]
    columns <- sides$columns$node[sequence(widths, sides$columns$offsets[across] + 1L)]
    cells <- cell_numbers(x, rep.int(rows, widths), columns)
    linked <- findInterval(cells, links) > findInterval(cells, links, left.open = TRUE)
    needed <- 2 * (top + tabulate(rep.int(block, widths)[linked], length(reach)))
    if (all(reach >= needed)) {
      return(unique(cells[!linked]))
    }
    reach <- ifelse(reach < needed, 2 * needed, reach)
  }
}

#' @rdname cell-models
#' @export
predict.hypercomm_web_fit <- function(object, type = "links", top = NULL, ...) {
  check_no_dots(...)
  check_choice(type, "links")
  x <- object$network
  model <- object$model
  count <- prod(lengths(x[c("rows", "columns")]))
  if (!is.null(top)) top <- min(check_numbers(top, 1, whole = TRUE, single = TRUE), count)
  if (!is.null(top) && count > 1e6) {
    cells <- promising_cells(x, model, top)
  } else if (count <= size_limits[["cells"]]) {
    cells <- seq_len(count)[-link_cells(x)]
  } else {
    abort_input("The web's {big_number(count)} cells are too many to list. Give {.arg top}.",
                "limit")
  }
  expected <- cell_means(x, model, cells, model$chances %*% model$values)
  best <- utils::head(order(-expected, method = "radix"), top %||% count)
  list2DF(list(
    row = x$rows[cell_rows(x, cells[best])], column = x$columns[cell_columns(x, cells[best])],
    expected = expected[best]
  ))
}

#' For each of some runs of chances, the position of one that is drawn with its chance
#'
#' @param offsets Integer. Where the runs lie.
#' @param chances Numeric.
#' @noRd
draw_from_runs <- function(offsets, chances) {
  ends <- c(0, cumsum(chances))
  before <- ends[utils::head(offsets, -1L) + 1L]
  drawn <- before + stats::runif(length(before)) * (ends[offsets[-1L] + 1L] - before)
  pmin(findInterval(drawn, ends), offsets[-1L])
}

#' Draw a web from a fit
#'
#' Nodes of one group with like effects form a band. Each pair of bands gets links as if all its
#' cells had its highest level, and then loses those that were too many.
#'
#' @param fit A web's fit.
#' @noRd
draw_web <- function(fit) {
  x <- fit$network
  model <- fit$model
  sides <- lapply(model[c("rows", "columns")], function(side) {
    at <- draw_from_runs(side$offsets, side$chance)
    members <- ranked_members(seq_along(at), side$group[at], side$effect[at], side$count)
    first <- which(!duplicated(data.table::rleid(members$group, floor(2 * members$effect))))
    list(
      group = side$group[at], effect = side$effect[at], node = members$node, first = first,
      size = diff(c(first, length(members$node) + 1)), top = members$effect[first],
      offsets = offsets_of(tabulate(members$group[first], side$count + 1L))
    )
  })
  rows <- sides$rows
  columns <- sides$columns
  blocks <- with_background(model)
  bands <- cross_runs(rows$offsets, columns$offsets, blocks$rows, blocks$columns)
  linked <- as.matrix(rowSums(model$chances[, -1L, drop = FALSE]))
  most <- at_levels(
    model, rows$top[bands$first] + columns$top[bands$second] + blocks$effect[bands$pair], linked
  )
  # So many throws hit each cell at least once with the chance `most`.
  throws <- -log1p(-pmin(most, 1 - 1e-6)) * rows$size[bands$first] * columns$size[bands$second]
  band <- rep.int(seq_along(most), stats::rpois(length(most), throws))
  pick <- function(side, at) side$node[side$first[at] + stats::runif(length(at)) * side$size[at]]
  i <- pick(rows, bands$first[band])
  j <- pick(columns, bands$second[band])
  block <- block_of(model, rows$group[i], columns$group[j])
  block[is.na(block)] <- length(blocks$effect)
  kept <- which(block == bands$pair[band])
  cells <- cell_numbers(x, i[kept], j[kept])
  kept <- kept[!duplicated(cells) & !cells %in% model$unobserved]
  levels <- rows$effect[i[kept]] + columns$effect[j[kept]] + blocks$effect[block[kept]]
  # What is left of a uniform number after the chances of the grades from the top says which it is.
  left <- stats::runif(length(kept)) * most[band[kept]]
  weights <- numeric(length(kept))
  seen <- split(x$weights, findInterval(x$weights, model$cuts))
  for (grade in seq_along(seen)) {
    left <- left - at_levels(model, levels, model$chances, grade + 1L)
    hit <- which(left < 0 & weights == 0)
    weights[hit] <- seen[[grade]][sample.int(length(seen[[grade]]), length(hit), TRUE)]
  }
  truth <- lapply(sides, `[[`, "group")
  bipartite_from_links(x$rows, x$columns, i[kept], j[kept], weights, truth)
}

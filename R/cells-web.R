#' The method "blockmodel" for a bipartite network
#'
#' @inheritParams find_communities
#' @param k Two counts, of the groups of rows and of columns; one for both; or `NULL`.
#' @param unobserved A logical matrix, a table of cells, or `NULL`; see [cell-models].
#' @param random_start Flag.
#' @noRd
fit_web <- function(x, k = NULL, attributes = NULL, unobserved = NULL, random_start = FALSE,
                    restarts, threads) {
  traits <- side_traits(attributes, x)
  hidden <- unobserved_cells(unobserved, x)
  found <- fit_blocks(x, k, traits, hidden, restarts, threads, check_flag(random_start))
  fields <- c(
    verdict_fields(found$verdict, found$supported),
    list(attributes = if (!is.null(attributes)) traits, subclass = "hypercomm_web_fit")
  )
  if (!found$supported && is.null(k)) {
    fields$model <- found$without_groups
    return(c(web_modules(x, random_start, restarts, threads), fields))
  }
  objective <- resolve_objective("barber", x, NULL)
  c(name_blocks(x, found$model, found$supported), fields, objective = list(objective))
}

#' Fit the model of a web
#'
#' @inheritParams fit_web
#' @param traits A result of `side_traits()`.
#' @param hidden Numeric. The cells that were not observed, as `cell_numbers()` gives them.
#' @return A list of the `verdict`, `supported`, the `model` and the one `without_groups`. A model
#'   has the beliefs of the `rows` and `columns`, the `blocks`, and the `chances` of each grade (in
#'   columns) at levels that rise from `low` by `step`. Grades above 0 begin at the weights `cuts`,
#'   and have the mean weights `values`.
#' @noRd
fit_blocks <- function(x, k, traits, hidden, restarts, threads, random_start = FALSE) {
  sizes <- lengths(x[c("rows", "columns")])
  counts <- if (is.null(k)) c(0L, 0L) else check_group_counts(k, sizes)
  cuts <- number_classes(x$weights, class_count(length(x$weights)))$cuts
  grades <- findInterval(x$weights, cuts)
  values <- c(0, sum_by(x$weights, grades, length(cuts)) / tabulate(grades))
  x$weights <- as.numeric(grades)
  sides <- side_order(x)
  modules <- web_modules(x, random_start, 1L, threads)$labels
  # A node without links would start as a module by itself.
  modules[unlist(side_strengths(x), use.names = FALSE) == 0] <- modules[[x$pins[[1L]]]]
  modules <- lapply(list(modules[seq_along(x$rows)], modules[-seq_along(x$rows)]), number_labels)
  if (length(hidden) > 0L) {
    x <- web_of_cells(x, c(link_cells(x), hidden), c(grades, numeric(length(hidden))))
  }
  found <- with_core(cpp_fit_web(
    if (sides[[1L]] == 1L) x else dual(x), traits[sides], modules[sides], counts[sides],
    random_start, restarts, threads, draw_seed()
  ))
  found[-1L] <- lapply(found[-1L], function(model) {
    model[1:2] <- model[sides]
    model$blocks[1:2] <- model$blocks[sides]
    model$chances <- do.call(cbind, model$chances)
    c(model, list(cuts = cuts, values = values, unobserved = hidden))
  })
  divided <- min(found$model$rows$count, found$model$columns$count) > 1L
  c(found, supported = divided && found$verdict$evidence > 0)
}

#' The order in which searches take a web's sides, so that its transpose gets the same groups
#'
#' @param x A bipartite network.
#' @noRd
side_order <- function(x) {
  strengths <- side_strengths(x)
  order(lengths(strengths), vapply(strengths, function(side) sum((side / max(side))^2), 0))
}

#' As `modularity_instead()`, but the same for the transpose and, unless asked, for every seed
#'
#' @inheritParams fit_web
#' @noRd
web_modules <- function(x, random_start, restarts, threads) {
  turned <- side_order(x)[[1L]] == 2L
  seed <- if (random_start || restarts > 1L) draw_seed() %% .Machine$integer.max else 1L
  found <- with_study_seed(
    seed, modularity_instead(if (turned) dual(x) else x, NULL, restarts, threads)
  )
  if (turned) {
    found$labels <- found$labels[c(length(x$columns) + seq_along(x$rows), seq_along(x$columns))]
    found$hierarchy[] <- largest_first(found$labels)
  }
  found
}

#' Cells as single numbers, which run down one column after another
#'
#' @param x A bipartite network.
#' @param rows,columns Integer. Positions.
#' @param cells Numeric. Such numbers.
#' @name cell-numbers
#' @noRd
cell_numbers <- function(x, rows, columns) rows + (columns - 1) * length(x$rows)
link_cells <- function(x) cell_numbers(x, x$pins, pin_edges(x))
cell_rows <- function(x, cells) as.integer((cells - 1) %% length(x$rows) + 1)
cell_columns <- function(x, cells) as.integer((cells - 1) %/% length(x$rows) + 1)

#' A web with the rows and columns of `x`, and other links
#'
#' @inheritParams cell-numbers
#' @param weights Numeric, one for each cell.
#' @noRd
web_of_cells <- function(x, cells, weights) {
  rising <- order(cells, method = "radix")
  offsets <- offsets_of(tabulate(cell_columns(x, cells), length(x$columns)))
  new_bipartite(x$rows, x$columns, offsets, cell_rows(x, cells[rising]), weights[rising])
}

#' Check `unobserved`, and number its cells
#'
#' @inheritParams fit_web
#' @noRd
unobserved_cells <- function(unobserved, x) {
  if (is.null(unobserved)) {
    return(numeric())
  }
  sides <- x[c("rows", "columns")]
  at <- Map(function(ids, names, side) {
    unknown <- setdiff(ids, names)
    if (length(unknown) > 0L) {
      abort_input("{.arg unobserved} has the unknown {side} {.val {unknown[[1L]]}}.")
    }
    match(ids, names)
  }, unobserved_names(unobserved, sides), sides, c("row", "column"))
  cells <- unique(cell_numbers(x, at[[1L]], at[[2L]]))
  linked <- utils::head(cells[cells %in% link_cells(x)], 1L)
  if (length(linked) > 0L) {
    abort_input("{.arg unobserved} has
                 {cell_name(x$rows[cell_rows(x, linked)], x$columns[cell_columns(x, linked)])},
                 which holds a link. Set such cells to zero.")
  }
  cells
}

#' The names of the rows, and of the columns, of the cells that `unobserved` marks
#'
#' @inheritParams fit_web
#' @param sides List of the names of a web's rows and columns.
#' @noRd
unobserved_names <- function(unobserved, sides) {
  is_mask <- is.matrix(unobserved) && is.logical(unobserved)
  if (is_mask || inherits(unobserved, c("lMatrix", "nMatrix"))) {
    if (any(dim(unobserved) != lengths(sides)) || anyNA(unobserved)) {
      abort_input("{.arg unobserved} must have {length(sides$rows)} row{?s} and
                   {length(sides$columns)} column{?s}, as the web has, and no {.code NA}.")
    }
    at <- Matrix::which(unobserved, arr.ind = TRUE)
    return(lapply(1:2, function(end) (dimnames(unobserved)[[end]] %||% sides[[end]])[at[, end]]))
  }
  if (!identical(dim(unobserved)[-1L], 2L)) {
    abort_input("{.arg unobserved} must be a logical matrix, or a table of row and column names with
                 two columns; not {describe_object(unobserved)}.")
  }
  ends <- lapply(as.data.frame(unobserved), id_text)
  if (setequal(names(ends), c("row", "column"))) ends[c("row", "column")] else ends
}

#' Check the attributes of a web's two sides
#'
#' @inheritParams fit_web
#' @return A list of `rows` and `columns`, each from `trait_sets()`.
#' @noRd
side_traits <- function(attributes, x) {
  if (!is.null(attributes) && (!is_side_list(attributes) || is.data.frame(attributes))) {
    abort_input("For a bipartite network, {.arg attributes} must say which side they describe:
                 {.code list(rows = , columns = )}, or one of the two.", "attributes")
  }
  sides <- c(rows = "rows", columns = "columns")
  lapply(sides, function(side) trait_sets(attributes[[side]], x[[side]]))
}

#' Check the numbers of groups of the two sides
#'
#' @inheritParams fit_web
#' @param sizes Two counts, of the `rows` and of the `columns`.
#' @noRd
check_group_counts <- function(k, sizes) {
  sides <- names(k) %||% names(sizes)
  if (!is.numeric(k) || !length(k) %in% 1:2 || !setequal(sides, names(sizes))) {
    abort_input("{.arg k} must be the numbers of groups on the two sides, as in
                 {.code c(rows = 4, columns = 6)}, or one number for both.")
  }
  k <- if (is.null(names(k))) rep_len(k, 2L) else unname(k[names(sizes)])
  check_numbers(k, 1, whole = TRUE)
  if (any(k > sizes)) {
    abort_input("{.arg k} asks for {k[k > sizes][[1L]]} groups of {names(sizes)[k > sizes][[1L]]},
                 but the web has only {sizes[k > sizes][[1L]]}.")
  }
  as.integer(k)
}

#' One side's probabilities of its groups, as a sparse matrix
#'
#' @param side The `rows` or `columns` of a web's model.
#' @param count Count. The matrix's columns.
#' @noRd
side_posterior <- function(side, count = side$count) {
  node <- pin_edges(side)
  Matrix::sparseMatrix(
    node, side$group, x = side$chance * side$kept[node], dims = c(edge_count(side), count)
  )
}

#' Number the groups of both sides, and assemble the fields of the fit
#'
#' @param x A bipartite network.
#' @param model A web's model.
#' @param supported Flag.
#' @noRd
name_blocks <- function(x, model, supported) {
  sides <- c(rows = "rows", columns = "columns")
  labels <- lapply(model[sides], function(side) {
    fill_groups(side$group[utils::head(side$offsets, -1L) + 1L], side_posterior(side))
  })
  numbers <- paired_numbers(block_weights(x, labels$rows, labels$columns), lapply(labels, tabulate))
  for (side in sides) {
    labels[[side]] <- numbers[[side]][labels[[side]]]
    model[[side]]$group <- numbers[[side]][model[[side]]$group]
    model[[side]]$means[numbers[[side]]] <- model[[side]]$means
    model$blocks[[side]] <- numbers[[side]][model$blocks[[side]]]
  }
  both <- unlist(labels, use.names = FALSE)
  posterior <- do.call(rbind, lapply(model[sides], side_posterior, max(both)))
  weights <- block_weights(x, labels$rows, labels$columns)
  parameters <- list(weights = weights, affinity = block_affinity(weights))
  if (prod(dim(weights)) <= 1e5) parameters <- lapply(parameters, as.matrix)
  parameters$blocks <- list2DF(lapply(model$blocks, `[`, do.call(order, unname(model$blocks))))
  list(
    labels = both, renumber = FALSE, groups = lengths(numbers), model = model,
    hierarchy = web_hierarchy(labels, weights, is_modular(list(parameters = parameters))),
    confidence = if (supported) posterior[cbind(seq_along(both), both)] else NA_real_ * both,
    posterior = posterior, parameters = parameters
  )
}

#' The hierarchy of a web: modules merge as wholes, and other groups on each side by themselves
#'
#' @param labels List of the labels of the `rows` and of the `columns`.
#' @param weights A result of `block_weights()`.
#' @param modular Flag.
#' @noRd
web_hierarchy <- function(labels, weights, modular) {
  if (modular) {
    return(hierarchy_matrix(merged_levels(unlist(labels), rbind(weights, Matrix::t(weights)))))
  }
  sides <- Map(merged_levels, labels, list(Matrix::t(weights), weights))
  hierarchy_matrix(lapply(seq_len(max(lengths(sides))), function(level) {
    unlist(lapply(sides, function(levels) levels[[min(level, length(levels))]]))
  }))
}

#' The total weight between each group of rows and each group of columns, as a sparse matrix
#'
#' @param x A bipartite network.
#' @param rows,columns Integer. The groups of each side, from 1.
#' @noRd
block_weights <- function(x, rows, columns) {
  names <- list(rows = seq_len(max(rows)), columns = seq_len(max(columns)))
  Matrix::sparseMatrix(
    rows[x$pins], columns[pin_edges(x)], x = x$weights, dims = unname(lengths(names)),
    dimnames = names
  )
}

#' The weights of the blocks, over what the totals of the rows and columns would give them
#'
#' @param weights A result of `block_weights()`.
#' @noRd
block_affinity <- function(weights) {
  blocks <- Matrix::summary(weights)
  shares <- unname(Matrix::rowSums(weights)) / sum(weights)
  weights@x <- blocks$x / shares[blocks$i] / unname(Matrix::colSums(weights))[blocks$j]
  weights
}

#' Numbers for the groups, such that equal ones on the two sides prefer each other
#'
#' Equal labels mean one community everywhere else, so the modules of a modular web stay modules.
#' The pairs with the greatest excess of weight are formed first. Pairs are then numbered by size,
#' and the groups left over follow.
#'
#' @inheritParams block_affinity
#' @param sizes List of the sizes of the groups of `rows` and of `columns`.
#' @return A list of `rows` and `columns`: the new number of each group.
#' @noRd
paired_numbers <- function(weights, sizes) {
  blocks <- Matrix::summary(weights)
  excess <- blocks$x - blocks$x / block_affinity(weights)@x
  partner <- integer(nrow(weights))
  taken <- logical(ncol(weights))
  for (at in order(-excess)) {
    if (partner[[blocks$i[[at]]]] > 0L || taken[[blocks$j[[at]]]]) next
    partner[[blocks$i[[at]]]] <- blocks$j[[at]]
    taken[[blocks$j[[at]]]] <- TRUE
  }
  paired <- which(partner > 0L)
  paired <- paired[order(-sizes$rows[paired] - sizes$columns[partner[paired]])]
  Map(function(first, size) order(union(first, order(-size))),
      list(rows = paired, columns = partner[paired]), sizes)
}

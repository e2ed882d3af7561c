#' The community of each node that a fit has not seen
#'
#' @param whole A result of `fitted_model()`.
#' @param newdata A hypergraph or `NULL`.
#' @param attributes The new nodes' attributes, or `NULL`.
#' @param fitted_sets The fit's `attributes`, or `NULL`.
#' @noRd
predict_nodes <- function(whole, newdata, attributes, fitted_sets) {
  if (is.null(newdata) && is.null(attributes)) {
    abort_input("To place new nodes, give {.arg newdata}, {.arg attributes} or both.", "newdata")
  }
  known <- whole$data$nodes
  newdata <- newdata %||% new_hypergraph(character(), 0L, integer())
  table <- if (!is.null(attributes)) {
    read_new_attributes(attributes, fitted_sets$coding, known, newdata$nodes)
  }
  x <- on_known_nodes(newdata, known, table$ids)
  if (is.null(table)) check_some_known(x, known)
  new <- seq_along(x$nodes)[-seq_along(known)]
  sets <- if (!is.null(table)) with_new_members(fitted_sets, table, x$nodes)
  x <- distinct_hyperedges(x)$network
  home <- choose_components(whole, x, sets)
  found <- list(community = whole$community[home$component], confidence = home$chance)
  free <- split(seq_along(x$nodes), factor(home$component, seq_along(whole$share)))
  edges <- split(pin_edges(x), factor(home$component[x$pins], seq_along(whole$share)))
  for (model in whole$models) {
    nodes <- free[[model$component]]
    if (length(nodes) == 0L) next
    theirs <- pick_edges(x, unique(edges[[model$component]]))
    placed <- place_in_component(whole, model, theirs, sets, nodes)
    found$community[nodes] <- model$communities[placed$label]
    found$confidence[nodes] <- found$confidence[nodes] * placed$confidence
  }
  adrift <- is.na(home$component)
  found$community[adrift] <- 1L
  found$confidence[adrift] <- mean(whole$labels == 1L)
  list2DF(c(list(node = x$nodes[new]), lapply(found, `[`, new)))
}

#' The likeliest component of each node that is in none yet
#'
#' Each hyperedge or set of a node has one vote, which its members in components share. A fragment
#' is no evidence of a community, so its votes count only where there are no others. A node without
#' votes takes those of the new nodes to which it is connected.
#'
#' @param whole A result of `fitted_model()`.
#' @param x A result of `on_known_nodes()`.
#' @param sets The sets of the attributes on the same nodes, or `NULL`.
#' @return A list of each node's `component` and its `chance`. Both are `NA` for a node that has a
#'   component already, or that nothing ties to one.
#' @noRd
choose_components <- function(whole, x, sets) {
  nodes <- length(x$nodes)
  group <- c(pin_edges(x), if (!is.null(sets)) edge_count(x) + pin_edges(sets))
  member <- c(x$pins, sets$pins)
  groups <- max(group, 0L)
  component <- whole$component[member]
  free <- is.na(component)
  voters <- tabulate(group[!free], groups)
  ballots <- Matrix::sparseMatrix(group[!free], component[!free], x = 1 / voters[group[!free]],
                                  dims = c(groups, length(whole$share)))
  joined <- Matrix::sparseMatrix(member[free], group[free], x = 1, dims = c(nodes, groups))
  votes <- joined %*% ballots
  ties <- new_hypergraph(x$nodes, offsets_of(tabulate(group[free], groups)), member[free])
  cluster <- with_core(cpp_components(ties))
  own <- count_votes(votes, whole)
  shared <- count_votes(Matrix::sparseMatrix(cluster, seq_len(nodes), x = 1) %*% votes, whole)
  follows <- is.na(own$component) |
    (whole$fragment[own$component] & !whole$fragment[shared$component[cluster]])
  Map(function(one, other) ifelse(follows, other[cluster], one), own, shared)
}

#' The likeliest component for each row of votes, and its probability
#'
#' @param votes Sparse matrix with a column for each component.
#' @param whole A result of `fitted_model()`.
#' @noRd
count_votes <- function(votes, whole) {
  rows <- nrow(votes)
  votes <- Matrix::summary(votes)
  solid <- !whole$fragment[votes$j]
  votes <- votes[solid | !votes$i %in% votes$i[solid], ]
  score <- log(whole$share[votes$j]) + votes$x * component_lift(whole)[votes$j]
  best <- which_max_by(score, votes$i, rows)
  total <- sum_by(exp(score - score[best][votes$i]), votes$i, rows)
  list(component = votes$j[best], chance = replace(1 / total, is.na(best), NA))
}

#' The beliefs of new nodes under one component's model
#'
#' @param x The hyperedges that they are in.
#' @param free Integer. The nodes.
#' @inheritParams choose_components
#' @inheritParams belief_triplets
#' @noRd
place_in_component <- function(whole, model, x, sets, free) {
  if (is_mixed(model)) {
    return(place_mixed(model, seen_from(x, whole, model, free), length(free)))
  }
  if (all(model$classes["attribute", ] == 0)) sets <- NULL
  local <- seen_from(x, whole, model, free, sets$pins)
  known <- length(local$nodes) - length(free)
  if (!is.null(sets)) {
    pins <- local$renumber(sets$pins)
    inside <- pins != known
    sets <- sets_of_entries(pins[inside], pin_edges(sets)[inside], local$nodes, sets$coding)
  }
  if (all(x$weights == 1) || !grades_follow_weights(model$classes)) {
    model <- pool_weight_grades(model)
  }
  degree <- sum(local$pins > known) / length(free)
  usual <- sum(model$counts$volume) / sum(model$counts$prior)
  if (abs(log(degree / usual)) > log(2)) {
    # These nodes were watched for longer or shorter than the fit's, so their degrees say nothing.
    prior <- model$counts$prior
    model$counts$prior <- outer(rowSums(prior), colSums(prior)) / sum(prior)
  }
  with_core(cpp_place_nodes(model, local, sets, local$beliefs, known), "model")
}

#' Does a hyperedge's weight alone tell its grade? It does not if the nodes' strengths were used
#'
#' @param classes Matrix. A model's classes.
#' @noRd
grades_follow_weights <- function(classes) {
  later <- which(diff(size_bands(classes)) == 0L) + 1L
  all(classes["min_weight", later] > classes["max_weight", later - 1L])
}

#' Read the attributes of new nodes, with the columns of a fit's
#'
#' @param attributes Any object.
#' @param coding The fit's coding, or `NULL`.
#' @param known,given Character. The nodes of the fit and of the new data.
#' @return As `read_attributes()`, always with `ids`.
#' @noRd
read_new_attributes <- function(attributes, coding, known, given) {
  if (is.null(coding)) {
    abort_input("The fit was made without {.arg attributes}, so it cannot use them.", "attributes")
  }
  table <- read_attributes(attributes, c(known, given), coding)
  rows <- nrow(table$values)
  lists <- list(setdiff(given, known), given)
  numbered <- is.data.frame(attributes) && .row_names_info(attributes) > 0L
  ids <- table$ids %||% Find(function(nodes) length(nodes) == rows, lists) %||%
    if (numbered) row.names(attributes)
  if (is.null(ids)) {
    abort_input("{.arg attributes} has {rows} row{?s} without names, but {.arg newdata} has
                 {length(lists[[1L]])} new node{?s}.", "attributes")
  }
  align <- if (coding$counts) align_counts else align_columns
  list(values = align(table$values, coding), ids = unique_names(ids, "node"))
}

#' Give a new table the columns of a coding
#'
#' @param values A data frame, or for `align_counts()` also a `dgCMatrix`.
#' @param coding A result of `new_coding()`.
#' @noRd
align_columns <- function(values, coding) {
  absent <- setdiff(coding$names, names(values))
  if (length(absent) > 0L) {
    abort_input("{.arg attributes} lacks {.val {first_few(absent)}}, which the fit had. Use
                 {.code NA} for values that are not known.", "attributes")
  }
  values <- values[coding$names]
  measured <- vapply(coding$cuts, is.numeric, NA) & lengths(coding$cuts) > 0L
  given <- vapply(values, measurement_unit, "")
  units <- coding[["units"]] %||% given
  fitting <- vapply(values, is_measurement, NA) & given == units
  wrong <- which(measured & !fitting & !vapply(values, function(x) all(is.na(x)), NA))
  if (length(wrong) > 0L) {
    abort_input("The attribute {.val {coding$names[[wrong[[1L]]]]}} must hold
                 {units[[wrong[[1L]]]]}, as it did in the fit.", "attributes")
  }
  values
}

#' @inherit align_columns
#' @noRd
align_counts <- function(values, coding) {
  if (is.data.frame(values)) values <- as_count_matrix(as.matrix(values))
  width <- length(coding$cuts) - 1L
  if (is.null(coding$names) || is.null(colnames(values))) {
    if (ncol(values) != width) {
      abort_input("{.arg attributes} has {ncol(values)} column{?s}, but the fit had {width}.",
                  "attributes")
    }
    return(values)
  }
  at <- match(colnames(values), coding$names)
  if (all(is.na(at))) {
    abort_input("{.arg attributes} has none of the fit's columns, such as
                 {.val {first_few(coding$names)}}.", "attributes")
  }
  shared <- which(!is.na(at))
  values %*% Matrix::sparseMatrix(shared, at[shared], x = 1, dims = c(ncol(values), width))
}

#' Add new nodes to the sets of a fit's attributes
#'
#' @param sets A result of `attribute_sets()`.
#' @param table A result of `read_new_attributes()`.
#' @param nodes Character. The fit's nodes, then the new ones.
#' @noRd
with_new_members <- function(sets, table, nodes) {
  entries <- encode_attributes(table$values, sets$coding, jitter = FALSE)
  node <- match(table$ids, nodes)[entries$row]
  new <- node > length(sets$nodes)
  sets_of_entries(c(sets$pins, node[new]), c(pin_edges(sets), entries$set[new]), nodes, sets$coding)
}

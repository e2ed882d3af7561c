#' The leading members of each community, and its known labels, in words
#'
#' @param fit A fit.
#' @param h Its network, from `link_hypergraph()`.
#' @param labels Integer. Each node's community.
#' @param make_up Data frame or `NULL`, from `known_make_up()`.
#' @param kinds Character or `NULL`, from `community_kinds()`.
#' @noRd
community_profiles <- function(fit, h, labels, make_up, kinds) {
  k <- max(labels)
  ranking <- order(-with_core(cpp_ties(h, labels))$within, -node_degrees(h), method = "radix")
  leading <- function(nodes) join_first(short_names(h$nodes[nodes]), labels[nodes], k)
  table <- list(community = seq_len(k), size = tabulate(labels, k))
  table$kind <- kinds
  if (is_hypergraph(fit$network)) {
    table$leading <- leading(ranking)
  } else {
    in_rows <- ranking <= length(fit$network$rows)
    table$leading_rows <- leading(ranking[in_rows])
    table$leading_columns <- leading(ranking[!in_rows])
  }
  if (!is.null(make_up)) {
    shares <- paste0(round(100 * make_up$share), "% ", short_names(make_up$label))
    table$labels <- join_first(shares, make_up$community, k)
  }
  if (!all(is.na(fit[["community_names"]]))) table$name <- fit$community_names[seq_len(k)]
  list2DF(table)
}

#' For each group, its first three strings in one; `NA` for an empty group
#'
#' @param text Character.
#' @param groups Integer, from 1 to `count`, one for each string.
#' @param count Count. The number of groups.
#' @noRd
join_first <- function(text, groups, count) {
  sorted <- order(groups, method = "radix")
  place <- sequence(tabulate(groups, count))
  joined <- rep(NA_character_, count)
  for (turn in 1:3) {
    at <- sorted[place == turn]
    joined[groups[at]] <- if (turn == 1L) text[at] else paste0(joined[groups[at]], ", ", text[at])
  }
  joined
}

#' How many nodes of each community have each known label, the commonest first
#'
#' @param x A hypergraph or a bipartite network.
#' @param labels Integer. Each node's community.
#' @param truth A partition, or `NULL`.
#' @return A data frame, or `NULL` if no label is known.
#' @noRd
known_make_up <- function(x, labels, truth) {
  known <- if (!is.null(truth)) given_labels(truth, x, TRUE, "truth")
  if (all(is.na(known))) {
    return(NULL)
  }
  labels <- labels[!is.na(known)]
  known <- known[!is.na(known)]
  pair <- number_labels(labels + as.numeric(max(labels)) * number_labels(known))
  first <- !duplicated(pair)
  nodes <- tabulate(pair)
  table <- list(
    community = labels[first], label = id_text(known[first]), nodes = nodes,
    share = nodes / tabulate(labels)[labels[first]]
  )
  list2DF(lapply(table, `[`, order(table$community, -nodes, method = "radix")))
}

#' A paragraph on each community
#'
#' @param profiles Data frame, from `community_profiles()`.
#' @noRd
profile_text <- function(profiles) {
  part <- function(column, before, after = "") {
    values <- profiles[[column]] %||% NA
    ifelse(is.na(values), "", paste0(before, values, after))
  }
  profiles$kind <- c(
    fragment = "a separate fragment", periphery = "a periphery", avoiding = "avoiding each other",
    sharing = "sharing hyperedges with other groups"
  )[profiles[["kind"]] %||% rep("", nrow(profiles))]
  strwrap(width = 80L, exdent = 3L, paste0(
    profiles$community, part("side", " of the ", "s"), part("name", " (", ")"), ": ",
    big_number(profiles$size),
    ifelse(profiles$size == 1L, " node", " nodes"), part("kind", ", "), ".",
    part("leading", " Leading members: ", "."), part("typical", " Typical members: ", "."),
    part("leading_rows", " Leading rows: ", "."),
    part("leading_columns", " Leading columns: ", "."), part("labels", " Known labels: ", ".")
  ))
}

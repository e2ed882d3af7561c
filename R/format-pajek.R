#' Read Pajek's two-mode format
#'
#' @inheritParams from-text
#' @return A bipartite network.
#' @noRd
read_format_pajek <- function(text) {
  ragged <- split_text(text, " ")
  starts <- field_starts(ragged)
  sections <- pajek_sections(ragged, text$relation)
  top <- sections$top
  if (!isTRUE(edge_sizes(ragged)[top] == 3L)) {
    abort_input("The network is not two-mode: {.val *Vertices} must also count the rows.")
  }
  total <- field_counts(ragged, starts[[top]] + 1L, "the number of vertices", 0)
  check_limit(total, "declared nodes")
  rows <- field_counts(ragged, starts[[top]] + 2L, "the number of rows", 0, total)
  links <- pajek_links(ragged, sections$lines, rows, total)
  for (record in links$records[(links$i > rows) == (links$j > rows)]) {
    abort_input("The network is not two-mode: line {ragged$lines[[record]]} joins two of one side.")
  }
  named <- starts[sections$lines == "*vertices" & edge_sizes(ragged) > 1L]
  names <- as.character(c(seq_len(rows), seq_len(total - rows)))
  names[field_counts(ragged, named, "vertex", max = total)] <- field_values(ragged, named + 1L)
  check_ids(names, "name", function(at) paste("vertex", at))
  bipartite_from_arcs(
    kept_apart(names[seq_len(rows)]), kept_apart(names[rows + seq_len(total - rows)]),
    pmin(links$i, links$j), pmax(links$i, links$j) - rows, links$weights, links$i > rows
  )
}

#' Find the sections of one network, or of one of its relations
#'
#' @inheritParams ragged-fields
#' @inheritParams read_hypergraph
#' @return A list of the record that counts the vertices (`top`), and the keyword above each record
#'   of data (`lines`), which is blank outside the chosen sections.
#' @noRd
pajek_sections <- function(ragged, relation) {
  starts <- field_starts(ragged)
  heads <- which(startsWith(ragged$words, "*")[ragged$fields[starts]])
  keywords <- tolower(field_values(ragged, starts[heads]))
  if (!"*vertices" %in% keywords) abort_input("The file has no section {.val *Vertices}.")
  sizes <- edge_sizes(ragged)[heads]
  word <- function(at) ifelse(sizes > at, field_values(ragged, starts[heads] + at), "")
  linking <- keywords %in% c("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
  # Partitions and vectors have a *Vertices of their own, and no links.
  network <- cumsum(keywords == "*vertices")
  number <- ifelse(startsWith(word(1L), ":"), sub(":", "", word(1L)), "")
  used <- linking & diff(c(heads, length(starts) + 1L)) > 1L
  keys <- paste(network, number)
  first <- match(unique(keys[used]), ifelse(used, keys, ""))
  if (length(first) > 1L || !is.null(relation)) {
    titles <- c("", word(1L))[match(network, network)]
    names <- make.unique(ifelse(number == "", titles, word(2L))[first])
    choices <- lapply(as.numeric(seq_along(first)), function(at) list(relation = at))
    names(choices) <- paste0("you want \"", names, "\", from line ", ragged$lines[heads[first]])
    if (is.null(relation)) abort_choice("The file holds several relations or networks.", choices)
    first <- first[[find_column(relation, names, "relation", "relations")]]
  }
  vertices <- which(keywords == "*vertices")[c(network[first], 1L)[[1L]]]
  chosen <- c(vertices, which(linking & keys %in% keys[first]))
  ignored <- setdiff(keywords[!linking], c("*network", "*vertices"))
  if (length(ignored) > 0L) inform_user("Ignored the section{?s} {.val {ignored}}.")
  keywords[!seq_along(heads) %in% chosen] <- ""
  lines <- c("", keywords)[findInterval(seq_along(starts), heads) + 1L]
  list(top = heads[vertices], lines = replace(lines, heads, ""))
}

#' The links of a Pajek file: pairs with weights, lists of a vertex and its neighbours, and a matrix
#'
#' @inheritParams ragged-fields
#' @param section Character. The keyword above each line of data.
#' @param rows,total Numbers. The vertices of the first side, and of both.
#' @noRd
pajek_links <- function(ragged, section, rows, total) {
  sizes <- edge_sizes(ragged)
  pairs <- which(section %in% c("*edges", "*arcs"))
  check_field_counts(ragged, 2:3, pairs[sizes[pairs] < 2L])
  lists <- which(section %in% c("*edgeslist", "*arcslist"))
  counts <- c(rep(1L, length(pairs)), sizes[lists] - 1L)
  starts <- ragged$offsets[c(pairs, lists)] + 1L
  grid <- which(section == "*matrix")
  cells <- field_weights(ragged, sequence(sizes[grid], ragged$offsets[grid] + 1L))
  if (!length(cells) %in% c(0, rows * as.double(total - rows))) {
    abort_input("The matrix has {length(cells)} cells for {rows} rows and {total - rows} columns.")
  }
  at <- arrayInd(which(cells != 0), c(total - rows, rows))
  vertices <- function(at) field_counts(ragged, at, "vertex", max = total)
  weights <- c(link_weights(ragged, pairs), rep(1, sum(counts) - length(pairs)), cells[cells != 0])
  list(
    i = c(vertices(rep(starts, counts)), at[, 2L]),
    j = c(vertices(sequence(counts, starts + 1L)), at[, 1L] + rows),
    weights = weights, records = rep(c(pairs, lists), counts)
  )
}

#' Write Pajek's two-mode format
#'
#' @inherit format-writers
#' @noRd
write_format_pajek <- function(x, sep, spreadsheet) {
  names <- c(x$rows, x$columns)
  for (name in grep("\"", names, fixed = TRUE, value = TRUE)) {
    abort_input("Pajek has no way to write the quote in {.val {name}}.", "lossy")
  }
  words <- as_fields(names)
  words$words <- sub("^([^\"].*)$", "\"\\1\"", words$words)
  links <- list(x$pins, pin_edges(x) + length(x$rows), x$weights)[seq_len(2L + any(x$weights != 1))]
  c(
    text_bytes(c("*Vertices", length(names), length(x$rows))),
    join_columns(list(seq_along(names), words), " "), text_bytes("*Edges"), join_columns(links, " ")
  )
}

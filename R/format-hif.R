# The fields that the standard's schema allows in each array, and their types. Ids are required.
hif_schema <- list(
  incidences = c("edge", "node", "weight", "direction", "attrs"),
  nodes = c("node", "weight", "attrs"), edges = c("edge", "weight", "attrs")
)
hif_kinds <- c("undirected", "directed", "asc")
hif_types <- c(
  node = "a string or an integer", edge = "a string or an integer", weight = "a number",
  direction = "\"head\" or \"tail\"", attrs = "an object"
)

#' Read the Hypergraph Interchange Format
#'
#' @inheritParams from-text
#' @return A draft or a bipartite network, as `text$kind` asks.
#' @noRd
read_format_hif <- function(text) {
  document <- parse_hif(text$bytes)
  parts <- sapply(names(hif_schema), hif_array, document, simplify = FALSE)
  links <- parts$incidences
  nodes <- hif_ids(parts$nodes$node, links$node)
  edges <- hif_ids(parts$edges$edge, links$edge)
  nested <- lapply(parts$edges$attrs$values, `[[`, "weight")
  usable <- cpp_element_kinds(nested) == 1L
  at <- edges$listed[c(parts$edges$attrs$at[usable], parts$edges$weight$at)]
  given <- unlist(c(nested[usable], parts$edges$weight$values))
  weights <- replace(rep(1, length(edges$names)), at, given)
  shares <- replace(rep(1, length(nodes$index)), links$weight$at, unlist(links$weight$values))
  if (identical(document[["network-type"]], "directed") || length(links$direction$at) > 0L) {
    inform_user("Read {length(edges$names)} directed hyperedge{?s} as undirected.")
  }
  ignored <- sum(c(unlist(parts$nodes$weight$values), if (text$kind == "hypergraph") shares) != 1)
  if (ignored > 0L) inform_user("Ignored {ignored} weight{?s} of nodes or incidences.")
  if (text$kind == "bipartite") {
    weights <- shares * weights[edges$index]
    web <- bipartite_from_links(nodes$names, edges$names, nodes$index, edges$index, weights)
    labels <- list(rows = hif_labels(parts$nodes, nodes), columns = hif_labels(parts$edges, edges))
    return(label_sides(web, if (length(unlist(labels)) > 0L) labels))
  }
  draft <- draft_from_memberships(nodes, edges, weights)
  draft$ordered <- is.null(nodes$numbers) && length(unique(nodes$listed)) == length(nodes$names)
  named <- if (rlang::is_string(text$labels)) hif_labels(parts$nodes, nodes, text$labels)
  draft$truth <- named %||% hif_labels(parts$nodes, nodes)
  draft$variables <- table_variables(hif_labels(parts$edges, edges, "variable"), edges$names)
  structure(draft, took = if (!is.null(named)) "labels")
}

#' One attribute of each node or hyperedge, or `NULL` if none has it
#'
#' @param fields The `nodes` or `edges` from `hif_array()`.
#' @param ids A result of `hif_ids()`.
#' @param key String.
#' @noRd
hif_labels <- function(fields, ids, key = "ground_truth") {
  values <- lapply(fields$attrs$values, `[[`, key)
  given <- vapply(values, rlang::is_scalar_atomic, NA)
  unlist(values[given])[match(seq_along(ids$names), ids$listed[fields$attrs$at[given]])]
}

#' Parse JSON, and check the top level of a HIF document
#'
#' @param bytes Raw.
#' @noRd
parse_hif <- function(bytes) {
  check_limit(with_core(cpp_json_depth(bytes), "file"), "levels of nesting")
  json <- rawToChar(bytes)
  if (!validUTF8(json)) abort_encoding()
  # As doubles, two long ids could become one.
  long_ids <- '((?<="node"|"edge")\\s*:\\s*)(-?\\d{16,})(?=\\s*[,}])'
  if (grepl("\\d{16}", json, perl = TRUE, useBytes = TRUE)) {
    json <- gsub(long_ids, '\\1"\\2"', json, perl = TRUE, useBytes = TRUE)
  }
  Encoding(json) <- "UTF-8"
  document <- tryCatch(strictly(jsonlite::parse_json(json)), hypercomm_error = function(error) {
    offset <- attr(jsonlite::validate(json), "offset") %||% 0L
    line <- 1L + sum(utils::head(bytes, if (offset > 1L) offset else Inf) == charToRaw("\n"))
    abort_input("Invalid JSON on line {line}: {conditionMessage(error)}", "file")
  })
  if (!is_json_object(document)) abort_input("The top level must be a JSON object.")
  keys <- names(document) <- sub("^type$", "network-type", names(document))
  arrays <- vapply(document, function(value) is.list(value) && !is_json_object(value), NA)
  fits <- keys %in% names(hif_schema) & arrays & !duplicated(keys) |
    keys == "metadata" & vapply(document, is_json_object, NA) |
    keys == "network-type" & vapply(document, rlang::is_string, NA, hif_kinds)
  for (key in c(keys[!fits], setdiff("incidences", keys))) {
    abort_input("This JSON is not HIF: its field {.val {key}} is unknown, missing, repeated or of
                 the wrong type. The nodes, edges and incidences must be arrays.")
  }
  document
}

#' Is this parsed JSON an object?
#'
#' @param value Any object.
#' @noRd
is_json_object <- function(value) is.list(value) && !is.null(names(value))

#' Check one array of a HIF document, and arrange it by field
#'
#' @param name String. A name in `hif_schema`.
#' @param document A result of `parse_hif()`.
#' @return For each field, a list of its `values` and of the entries that have it (`at`).
#' @noRd
hif_array <- function(name, document) {
  entries <- document[[name]]
  values <- as.list(unlist(entries, recursive = FALSE))
  keys <- names(values) %||% character(length(values))
  owners <- rep.int(seq_along(entries), lengths(entries))
  types <- hif_types[hif_schema[[name]]]
  refuse <- function(entries, ...) {
    cause <- if (length(entries) > 0L) paste0(...)
    if (!is.null(cause)) abort_input("Entry {entries[[1L]]} of {.val {name}} {cause}.")
  }
  odd <- which(!keys %in% names(types))
  refuse(owners[odd], "is not an object, or has the unknown field \"", keys[odd[1L]], "\"")
  names(values) <- NULL
  Map(function(key, type) {
    chosen <- which(keys == key)
    field <- list(values = values[chosen], at = owners[chosen])
    times <- tabulate(field$at, length(entries))
    wrong <- if (key %in% c("node", "edge")) times != 1L else times > 1L
    refuse(which(wrong), "must have the field \"", key, "\" once")
    kinds <- cpp_element_kinds(field$values)
    fits <- switch(key,
      weight = kinds == 1L,
      direction = kinds == 2L & field$values %in% c("head", "tail"),
      attrs = vapply(field$values, is_json_object, NA),
      replace(kinds == 2L, kinds == 1L, unlist(field$values[kinds == 1L]) %% 1 %in% 0)
    )
    found <- describe_object(field$values[match(FALSE, fits)][[1L]])
    refuse(field$at[!fits], "must have ", type, " as its \"", key, "\", not ", found)
    field
  }, names(types), types)
}

#' Number the nodes or the hyperedges of a HIF document
#'
#' @param listed,used Fields from `hif_array()`: the ids in their own array, and in the incidences.
#' @return As `index_ids()` for the used ids, with the index of the `listed` ones too.
#' @noRd
hif_ids <- function(listed, used) {
  values <- c(listed$values, used$values)
  numeric <- cpp_element_kinds(values) == 1L
  ids <- unlist(values[numeric]) %||% integer()
  if (!all(numeric)) {
    strings <- unlist(values[!numeric])
    numbers <- id_text(ids)
    both <- length(intersect(numbers, strings))
    if (both > 0L) inform_user("Took {both} string id{?s} to mean the equal integer id{?s}.")
    ids <- replace(character(length(values)), numeric, numbers)
    ids[!numeric] <- replace(strings, !nzchar(strings), "\"\"")
  }
  ids <- index_ids(ids)
  ids$listed <- ids$index[seq_along(listed$values)]
  ids$index <- ids$index[length(listed$values) + seq_along(used$values)]
  ids
}

#' Write the Hypergraph Interchange Format
#'
#' @inherit format-writers
#' @noRd
write_format_hif <- function(x, sep, spreadsheet) {
  ids <- function(names) if (are_positions(names)) seq_along(names) else names
  nodes <- ids(x$nodes %||% x$rows)
  edges <- if (is_hypergraph(x)) x$edges %||% seq_len(edge_count(x)) else ids(x$columns)
  document <- list(
    "network-type" = "undirected", nodes = data.frame(node = nodes),
    edges = data.frame(edge = edges),
    incidences = data.frame(edge = edges[pin_edges(x)], node = nodes[x$pins])
  )
  if (any(x$weights != 1)) {
    # jsonlite would round to 15 digits.
    weights <- column_words(x$weights)
    exact <- structure(weights$words[weights$index], class = c("json", "character"))
    document[[if (is_hypergraph(x)) "edges" else "incidences"]]$weight <- exact
  }
  truth <- if (is_hypergraph(x)) list(x$truth) else x$truth
  for (side in which(lengths(truth) > 0L)) {
    document[[c("nodes", "edges")[[side]]]]$attrs <- list2DF(list(ground_truth = truth[[side]]))
  }
  if (!is.null(x[["variables"]])) document$edges$attrs <- list2DF(list(variable = x$variables))
  text_bytes(jsonlite::toJSON(document, auto_unbox = TRUE, json_verbatim = TRUE, digits = NA))
}

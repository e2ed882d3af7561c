#' Write a hypergraph or a bipartite network to a file
#'
#' A write either finishes whole, further files included, or fails and leaves every old file as it
#' was. Text is UTF-8, and a file whose name ends in `.gz` is gzipped.
#'
#' @param x A hypergraph, or a bipartite network.
#' @param file Path of the file. For `"simplices"`, either of its two files, or their stem.
#' @param format A format in [hypercomm-formats]. By default the file's name decides. A `.csv` or
#'   `.tsv` file gets a `"table"` for a hypergraph and a `"matrix"` for a bipartite network. A name
#'   that implies no format gets `"lines"` for a hypergraph and a `"table"` for a bipartite network.
#' @param ... Must be empty.
#' @param labels,weights,nodes Paths of further files, which [read_hypergraph()] takes under the
#'   same names: the known labels, the hyperedges' weights and the node names. With `nodes`, `file`
#'   holds positions in that list.
#' @param sep The character between fields of `"lines"`, a `"table"` or a `"matrix"`. By default a
#'   comma, or a tab for `.tsv`.
#' @param drop What may be left out if the format cannot hold it: any of `"weights"`, `"names"` and
#'   `"isolated"`.
#'
#' @details
#' What is written reads back as the same network, though its nodes may come in another order.
#' Weights or node names that the format cannot hold are an error, and isolated nodes or empty
#' hyperedges a warning, unless `drop` or a further file takes care of them. Known labels are kept
#' by `"hif"` and by a file of `labels`. Only `"hif"` holds a name with a line break.
#'
#' A few files get a small addition, which the readers take off again. In a `"table"`, a `"matrix"`
#' or any `.csv` or `.tsv` file, text that a spreadsheet would run as a formula gets a leading
#' apostrophe. A file of `"lines"` that could be mistaken for something else starts with a comment,
#' a further file with a header, and a matrix with a label in its corner.
#'
#' @return `x`, invisibly.
#' @seealso [read_hypergraph()]
#' @inherit hypercomm-formats references
#' @examples
#' h <- as_hypergraph(list(1:3, 3:4), labels = c("x", "x", "y", "y", "y"))
#' files <- tempfile(fileext = c("_he.txt", "_assign.txt"))
#' write_hypergraph(h, files[1], labels = files[2])
#' readLines(files[1])
#' read_hypergraph(files[1], labels = files[2])
#'
#' web <- tempfile(fileext = ".csv")
#' write_bipartite(as_bipartite_network(rbind(thistle = c(bee = 5, fly = 1))), web)
#' readLines(web)
#' @export
write_hypergraph <- function(x, file, format = NULL, ..., labels = NULL, weights = NULL,
                             nodes = NULL, sep = NULL, drop = NULL) {
  check_supplied("file")
  check_no_dots(...)
  check_writable(x, "hypergraph")
  format <- format_to_write(file, format, sheet = "table", other = "lines")
  sides <- Filter(Negate(is.null), list(labels = labels, weights = weights, nodes = nodes))
  for (side in names(sides)) check_path(sides[[side]], side)
  holds <- file_formats[[format]]$holds
  by_line <- !is.null(nodes) || !"names" %in% holds || are_positions(x$nodes)
  contents <- stats::setNames(Map(side_bytes, names(sides), sides, list(x), by_line), sides)
  main <- x
  if (!is.null(weights)) {
    # Reading sorts hyperedges that are named by numbers, and leaves out empty ones.
    sorted <- all(c("pins", "edge names") %in% holds, !is.null(x$edges))
    if (any(sorted, !"empty" %in% holds & edge_sizes(x) == 0L)) {
      abort_input("Names of hyperedges, or empty ones, would put a file of {.arg weights} out of
                   step. Use {.code format = \"hif\"} without it.", "lossy")
    }
    main$weights[] <- 1
  }
  if (!is.null(nodes)) main$nodes <- as.character(seq_along(x$nodes))
  main <- fit_to_format(main, format, drop, lists_nodes = !is.null(c(labels, nodes)))
  if (!"pins" %in% holds) main <- bipartite_from_hypergraph(main)
  write_network(main, file, format, sep, contents)
  invisible(x)
}

#' @rdname write_hypergraph
#' @export
write_bipartite <- function(x, file, format = NULL, ..., sep = NULL, drop = NULL) {
  check_supplied("file")
  check_no_dots(...)
  check_writable(x, "bipartite")
  format <- format_to_write(file, format, sheet = "matrix", other = "table")
  main <- fit_to_format(x, format, drop)
  if (!"cells" %in% file_formats[[format]]$holds) main <- new_hypergraph(x$rows, x$offsets, x$pins)
  write_network(main, file, format, sep)
  invisible(x)
}

#' Refuse a network that was edited until its parts no longer fit together
#'
#' @inheritParams check_network
#' @noRd
check_writable <- function(x, kinds) {
  check_network(x, kinds)
  nodes <- unique_names(x$nodes %||% x$rows, "node")
  edges <- x$edges %||% x$columns %||% seq_len(edge_count(x))
  if (is.character(edges)) unique_names(edges, "hyperedge")
  with_core(cpp_degrees(new_hypergraph(nodes, x$offsets, x$pins)))
  sound <- c(
    is.numeric(x$weights) && all(is.finite(x$weights)), length(edges) == edge_count(x),
    length(x$weights) == length(if (is_hypergraph(x)) edges else x$pins),
    is.null(x$truth) || length(unlist(x$truth, use.names = FALSE)) == node_count(x)
  )
  if (!all(sound)) abort_input("The network is damaged: its weights or other parts do not fit.")
}

#' The bytes of a file that goes beside a hypergraph's own, with a header only if it needs one
#'
#' @param side `"labels"`, `"weights"` or `"nodes"`.
#' @param path String.
#' @param x A hypergraph.
#' @param by_line Flag. Will the main file hold positions, so that labels need no names?
#' @noRd
side_bytes <- function(side, path, x, by_line) {
  if (side == "weights") return(join_columns(list(x$weights)))
  values <- if (side == "nodes") x$nodes else x$truth
  if (is.null(values)) abort_input("{.arg x} has no known labels to write.")
  known <- id_text(values[!is.na(values)])
  if (side == "labels" && anyNA(typed_labels(known))) {
    abort_input("A blank label, or {.val NA} among numbers, would be read as missing.", "lossy")
  }
  column <- as_fields(known, is_spreadsheet(path) & !is.numeric(values), cumsum(!is.na(values)))
  column$words <- c(column$words, if (is.numeric(values) && length(known) > 0L) "NA" else "\"\"")
  column$index[is.na(values)] <- length(column$words)
  if (!by_line) {
    nodes <- as_fields(x$nodes, is_spreadsheet(path))
    return(c(text_bytes("node,label"), join_columns(list(nodes, column))))
  }
  # Only isolated nodes leave room for a header, and so for doubt about the first line.
  doubtful <- !length(values) %in% x$pins && may_be_heading(id_text(values))
  heading <- setdiff(c("label"[side == "labels"], side_headings), known)[[1L]]
  c(if (doubtful) text_bytes(heading), join_columns(list(column)))
}

#' Decide the format to write
#'
#' @inheritParams write_hypergraph
#' @param sheet,other Strings. The formats for a spreadsheet's name, and for one that implies none.
#' @noRd
format_to_write <- function(file, format, sheet, other) {
  check_path(file)
  if (grepl("\\.xls[xm]?$", file, ignore.case = TRUE)) {
    abort_input("Workbooks can be read but not written. Write a {.file .csv} file instead.")
  }
  if (!is.null(format)) return(check_choice(format, names(file_formats)))
  format <- format_from_name(file) %||% other
  if (format == "sheet") sheet else format
}

#' Leave out what a format cannot hold, with the caller's leave
#'
#' @inheritParams write_hypergraph
#' @param lists_nodes Flag. Does a further file list every node?
#' @noRd
fit_to_format <- function(x, format, drop, lists_nodes = FALSE) {
  for (what in drop) check_choice(what, c("weights", "names", "isolated"), "drop")
  holds <- c(file_formats[[format]]$holds, "isolated"[lists_nodes])
  if (all(format != "hif", min(0, x$weights) < 0)) {
    abort_input("Only {.code format = \"hif\"} reads negative weights back.", "lossy")
  }
  nodes <- x$nodes %||% x$rows
  # A link's weight needs a cell: a hyperedge's weight cannot stand for it.
  weights <- any(x$weights != 1) & !(if (is_hypergraph(x)) "weights" else "cells") %in% holds
  names <- !"names" %in% holds && !are_positions(nodes) ||
    !"edge names" %in% holds && !are_positions(x$columns)
  lost <- setdiff(c("weights", "names")[c(weights, names)], drop)
  if (length(lost) > 0L) {
    abort_choice("The format {.val {format}} cannot hold the {lost} of this network.", list(
      "all is to be kept" = list(format = "hif"), "they may be lost" = list(drop = c(drop, lost))
    ), "lossy")
  }
  if (weights) x$weights[] <- 1
  if (!any(is.null(x$edges), "names" %in% drop, "edge names" %in% holds)) {
    inform_user("The format {.val {format}} leaves out the names of hyperedges.")
  }
  counts <- c(sum(tabulate(x$pins, length(nodes)) == 0L), sum(edge_sizes(x) == 0L))
  nouns <- c("isolated node", "empty hyperedge", "isolated row", "isolated column")
  left <- mapply(counted, counts, if (is_hypergraph(x)) nouns[1:2] else nouns[3:4])
  left <- left[counts > 0L & !c("isolated", "empty") %in% holds]
  if (all(length(left) > 0L, !"isolated" %in% drop)) {
    cli::cli_warn("The format {.val {format}} leaves out {left}. {.val hif} keeps everything, and
                   {.code drop = \"isolated\"} allows the loss.", class = "hypercomm_warning")
  }
  x
}

#' Write a network that its format can hold, with any further files
#'
#' @inheritParams write_hypergraph
#' @param further List of raw vectors, named by path.
#' @noRd
write_network <- function(x, file, format, sep, further = list()) {
  unused <- list(sep = sep)[!"sep" %in% file_formats[[format]]$uses]
  check_unused(unused, paste("the format", format))
  sep <- sep %||% if (grepl("\\.tsv(\\.gz)?$", file, ignore.case = TRUE)) "\t" else ","
  check_choice(sep, c(",", ";", "\t", " "))
  contents <- get(paste0("write_format_", format))(x, sep, is_spreadsheet(file))
  paths <- if (format == "simplices") simplices_paths(file) else file
  if (is.raw(contents)) contents <- list(contents)
  write_atomically(c(paths, names(further)), c(contents, further))
}

#' Read the KONECT format
#'
#' @inheritParams from-text
#' @return A bipartite network whose names are still integers.
#' @noRd
read_format_konect <- function(text) {
  capture <- function(pattern) {
    tolower(regmatches(text$start, regexec(pattern, text$start, perl = TRUE))[[1L]][-1L])
  }
  kind <- c(capture("(?im)^\\h*%\\h*(bip|sym|asym)\\b\\h*(\\w*)"), "bip", "")[1:2]
  if (kind[[1L]] != "bip" || kind[[2L]] %in% c("signed", "multisigned", "dynamic")) {
    abort_input("The header says {.val {kind}}: the network is not two-mode, or has no modularity.")
  }
  declared <- as.numeric(capture("(?m)^\\h*%\\h*(\\d+)\\h+(\\d+)\\h+(\\d+)\\h*$"))
  ragged <- split_text(text, " ")
  if (length(c(ragged$lines, declared)) == 0L) abort_input("The file has no link.", "empty")
  check_field_counts(ragged, 2:4)
  starts <- field_starts(ragged)
  i <- field_counts(ragged, starts, "row")
  j <- field_counts(ragged, starts + 1L, "column")
  # Some of KONECT's own headers count the nodes in use, and so fall short of the largest id.
  sides <- pmax(declared[2:3], c(max(0, i), max(0, j)), na.rm = TRUE)
  check_limit(max(sides), "declared nodes")
  if (isTRUE(any(sides > declared[2:3]))) inform_user("Some ids run past the header's counts.")
  widest <- if (length(ragged$fields) > 2L * length(i)) max(edge_sizes(ragged)) else 2L
  if (widest == 4L) inform_user("Ignored the times in column 4.")
  ratings <- kind[[2L]] %in% c("weighted", "multiweighted") & !identical(text$weights, "rating")
  if (ratings) inform_user("Counted each rating as one link. See {.code weights = \"rating\"}.")
  weights <- if (ratings || widest == 2L) rep(1, length(i)) else link_weights(ragged, seq_along(i))
  # Where weights count repeated links, the header may count those too.
  counted <- !grepl("(?<!un)weighted", kind[[2L]], perl = TRUE) & declared[1L] == sum(weights)
  if (isTRUE(declared[1L] > length(i) & !counted)) {
    abort_input("The header declares {big_number(declared[[1L]])} links, but
                 {big_number(length(i))} follow. Is the file truncated?")
  }
  web <- bipartite_from_links(seq_len(sides[[1L]]), seq_len(sides[[2L]]), i, j, weights)
  structure(web, took = if (identical(text$weights, "rating")) "weights")
}

#' The third field of lines, or 1 where there is none
#'
#' @inheritParams check_field_counts
#' @noRd
link_weights <- function(ragged, records) {
  given <- which(ragged$offsets[records + 1L] - ragged$offsets[records] > 2L)
  weights <- field_weights(ragged, ragged$offsets[records[given]] + 3L)
  replace(rep(1, length(records)), given, weights)
}

#' Read the Matrix Market format
#'
#' @inherit read_format_konect
#' @noRd
read_format_mtx <- function(text) {
  # readMM() sets memory aside for what the header declares, and stops after that many entries.
  head <- split_text(text, " ", limit = 1L)
  sizes <- field_counts(head, seq_along(head$fields), "the size", min = 0)
  check_limit(max(0, utils::head(sizes, 2L)), "declared nodes")
  if (length(sizes) != 3L || sizes[[3L]] > length(text$bytes) / 4) {
    abort_input("Matrix Market's coordinate form starts by counting the rows, columns and entries.")
  }
  connection <- rawConnection(text$bytes)
  on.exit(close(connection))
  cells <- sparse_cells(strictly(Matrix::readMM(connection)))
  if (any(grepl("^\\s*[^%[:space:]]", readLines(connection, warn = FALSE), useBytes = TRUE))) {
    abort_input("Line {head$lines} declares {big_number(sizes[[3L]])} entries, but more follow.")
  }
  # The signs of an oriented incidence matrix say nothing about who is a member.
  values <- if (text$kind == "hypergraph") abs(cells$x) else cells$x
  check_weights(values, function(at) cell_name(cells$i[[at]], cells$j[[at]]))
  bipartite_from_links(seq_len(sizes[[1L]]), seq_len(sizes[[2L]]), cells$i, cells$j, cells$x)
}

#' Write links with numbered ends
#'
#' @inherit format-writers
#' @name link-writers
#' @noRd
write_format_konect <- function(x, sep, spreadsheet) {
  weighted <- any(x$weights != 1)
  kind <- text_bytes(c("% bip", if (weighted) "posweighted" else "unweighted"))
  sizes <- text_bytes(c("%", length(x$pins), length(x$rows), length(x$columns)))
  c(kind, sizes, join_columns(list(x$pins, pin_edges(x), x$weights)[seq_len(2L + weighted)], " "))
}
write_format_mtx <- function(x, sep, spreadsheet) {
  kind <- text_bytes("%%MatrixMarket matrix coordinate real general")
  sizes <- text_bytes(c(length(x$rows), length(x$columns), length(x$pins)))
  c(kind, sizes, join_columns(list(x$pins, pin_edges(x), x$weights), " "))
}

#' Limits on size
#'
#' Input past a limit is refused at once, with an error of class `hypercomm_error_limit`.
#'
#' | What | Limit |
#' | --- | --- |
#' | Nodes, rows or columns that a file's header declares | 20,000,000 |
#' | Memberships or links | 2,147,483,647 |
#' | Memberships made from counts, with `multiset = TRUE` or `counts` | 100,000,000 |
#' | A file, after decompression | 1,000,000,000 bytes |
#' | One field of a text file other than a table or a matrix | 100,000 bytes |
#' | Cells in an `.xlsx` sheet or a matrix to write; blank cells in a CSV file | 100,000,000 |
#' | Depth of nesting in JSON | 100 |
#'
#' A whole-number id that serves as a position cannot exceed the number of entries in `nodes` or
#' `labels`. Any other id is a name, and may be as large as you like. [clique_reduction()] and
#' [project_bipartite()] work out the size of their result first, and refuse one that is too large.
#'
#' @name hypercomm-limits
NULL

size_limits <- c(
  "declared nodes" = 2e7, "memberships from counts" = 1e8, "bytes" = 1e9, "cells" = 1e8,
  "levels of nesting" = 100
)

#' Refuse a size past its limit
#'
#' @param size Number.
#' @param what String. A name in `size_limits`.
#' @noRd
check_limit <- function(size, what) {
  if (size > size_limits[[what]]) {
    abort_input(c(
      "{big_number(size)} {what} are past the limit of {big_number(size_limits[[what]])}.",
      i = "See {.code help(\"hypercomm-limits\")}."
    ), "limit")
  }
}

#' Write numbers in full, with commas
#'
#' @param x Numeric.
#' @noRd
big_number <- function(x) format(x, big.mark = ",", scientific = FALSE, trim = TRUE)

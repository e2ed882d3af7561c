#' The coding of a matrix of counts: a set for the rows in which a column is not zero
#'
#' A column with many entries has a set for each class of scores. The classes do not overlap, since
#' the model would take nested sets for independent evidence. One column of many says too little
#' about its own strength, so columns of like frequency share theirs. A lone column has no total to
#' be measured against, so its counts are the scores and its zeros form a set.
#'
#' @param counts A `dgCMatrix` without stored zeros.
#' @noRd
code_counts <- function(counts) {
  least_per_class <- 25L
  most_variables <- 20L
  law <- if (ncol(counts) > 1L) count_law(counts)
  scores <- if (is.null(law)) counts@x else count_scores(counts, law)@x
  column <- stored_columns(counts)
  entries <- tabulate(column[!is.na(counts@x)], ncol(counts))
  # Equal counts are ranked at random, so classes finer than the ones would be noise.
  wanted <- pmin(entries %/% least_per_class,
                 entries %/% pmax(tabulate(column[counts@x %in% 1], ncol(counts)), 1L))
  graded <- !is.na(scores) & wanted[column] > 1L
  values <- split(scores[graded], column[graded])
  at <- as.integer(names(values))
  classes <- Map(function(value, most) {
    number_classes(value, min(most, class_count(length(value))))
  }, values, wanted[at])
  cuts <- replace(as.list(numeric(ncol(counts))), at, lapply(classes, `[[`, "cuts"))
  labels <- replace(as.list(rep("present", ncol(counts))), at, lapply(classes, function(one) {
    count <- length(one$cuts)
    if (is.null(law)) one$labels else sprintf("present, level %d of %d", seq_len(count), count)
  }))
  band <- 4^floor(log(pmax(entries, 1L) + 0.5, 4))
  variables <- if (ncol(counts) > most_variables) {
    sprintf("columns with %.0f to %.0f entries", band, 4 * band - 1)
  } else {
    colnames(counts) %||% paste("column", seq_len(ncol(counts)))
  }
  coding <- new_coding(colnames(counts), c(cuts, 0), c(unlist(labels), "absent"),
                       c(variables, "(every column)"), TRUE)
  c(coding, list(law = law))
}

#' The column of each stored cell
#'
#' @inheritParams code_counts
#' @noRd
stored_columns <- function(counts) rep.int(seq_len(ncol(counts)), diff(counts@p))

#' How counts depend on their rows' totals where there are no communities
#'
#' A cell is not zero with the probability `1 - exp(-a b)`, where `a` follows from the number of
#' such cells in its row, and `b` from that in its column. Its count is then negative binomial.
#'
#' @inheritParams code_counts
#' @return A list of the rows' `degrees` and their `effects`, the effect of a `long` row, the
#'   `columns`' effects and `shares` of the total, and the law's `size`. `NULL` if all is zero.
#' @noRd
count_law <- function(counts) {
  counts@x[is.na(counts@x)] <- 0
  degree <- Matrix::rowSums(counts > 0)
  entries <- Matrix::colSums(counts > 0)
  if (!any(degree > 0)) {
    return(NULL)
  }
  rows <- rle(sort(unname(degree[degree > 0])))
  columns <- rle(sort(unname(entries[entries > 0])))
  a <- rows$values
  b <- columns$values / sum(entries)
  for (step in seq_len(50L)) {
    a <- a * rows$values / c(-expm1(-outer(a, b)) %*% columns$lengths)
    b <- b * columns$values / c(rows$lengths %*% -expm1(-outer(a, b)))
  }
  totals <- Matrix::rowSums(counts)
  shares <- unname(proportions(Matrix::colSums(counts)))
  squares <- sum(totals^2) * sum(shares^2)
  means <- totals[counts@i + 1L] * shares[stored_columns(counts)]
  excess <- sum(counts@x * (counts@x - 2 * means - 1)) + squares
  list(
    degrees = rows$values, effects = a, long = stats::quantile(rep(a, rows$lengths), 0.95)[[1L]],
    columns = b[match(entries, columns$values, 1L)], shares = shares,
    size = squares / max(excess, 1e-6 * squares)
  )
}

#' Score each count between 0 and 1 by how high it is for its row's total
#'
#' The model expects a row to be in each set in proportion to its number of sets, but a common word
#' is in short and long documents alike. So the lowest scores become `NA`, as many as restore that
#' proportion.
#'
#' @inheritParams code_counts
#' @param law A result of `count_law()`.
#' @param jitter Flag. Rank equal counts at random, as a fit needs? Otherwise they get the middle.
#' @return `counts`, with the scores as its cells.
#' @noRd
count_scores <- function(counts, law, jitter = TRUE) {
  known <- which(counts@x > 0)
  count <- counts@x[known]
  row <- counts@i[known] + 1L
  column <- stored_columns(counts)[known]
  present <- function(a, b) -expm1(-a * b)
  degree <- tabulate(row, nrow(counts))
  a <- law$effects[pmax(findInterval(degree, law$degrees), 1L)]
  reach <- pmin(present(a, min(law$columns)) / present(law$long, min(law$columns)), 1)
  b <- law$columns[column]
  kept <- reach[row] * present(law$long, b) / present(a[row], b)
  tail <- if (jitter) with_study_seed(1L, stats::runif(length(count))) else 0.5
  if (any(count != 1)) {
    mean <- sum_by(count, row, nrow(counts))[row] * pmax(law$shares[column], 1e-12)
    above <- function(x) stats::pnbinom(x, law$size, mu = mean, lower.tail = FALSE)
    tail <- (tail * above(ceiling(count) - 1) + (1 - tail) * above(ceiling(count))) / above(0)
  }
  counts@x[] <- NA_real_
  counts@x[known] <- ifelse(tail <= kept, 1 - tail / kept, NA_real_)
  counts
}

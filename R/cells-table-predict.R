#' @rdname cell-models
#' @export
predict.hypercomm_table_fit <- function(object, newdata = NULL, type = "nodes", ...,
                                        attributes = NULL) {
  check_no_dots(...)
  check_choice(type, "nodes")
  x <- object$network
  traits <- object[["attributes"]]
  if (!is.null(newdata)) {
    x <- with_new_respondents(x, newdata)
    traits <- new_traits(attributes, traits, x$nodes)
  } else if (!is.null(attributes)) {
    abort_input("{.arg attributes} describe the rows of {.arg newdata}, which is missing.")
  }
  posterior <- class_posterior(table_answers(x, traits), object$model)
  community <- max.col(posterior, "first")
  confidence <- posterior[cbind(seq_along(community), community)]
  list2DF(list(
    node = x$nodes, community = community,
    confidence = if (object$supported) confidence else NA_real_ * community
  ))
}

#' A table with the variables and values of `x`, and the respondents of `newdata`
#'
#' @param x A table.
#' @param newdata Any object.
#' @noRd
with_new_respondents <- function(x, newdata) {
  if (is.matrix(newdata) || is.table(newdata)) newdata <- as.data.frame(newdata)
  if (is.data.frame(newdata)) {
    names(newdata) <- make.unique(names(newdata))
    absent <- setdiff(x$variables, names(newdata))
    if (length(absent) > 0L) {
      abort_input("{.arg newdata} lacks {.val {first_few(absent)}}, which the fit had. Use
                   {.code NA} for answers that are not known.", "newdata")
    }
    newdata <- as_hypergraph(as.data.frame(newdata)[unique(x$variables)], categorical = TRUE)
  }
  if (!is_hypergraph(newdata)) {
    abort_input("{.arg newdata} must be a data frame of answers, not {describe_object(newdata)}.",
                "newdata")
  }
  value <- match(edge_ids(newdata), x$edges)
  if (anyNA(value)) {
    unseen <- edge_ids(newdata)[is.na(value)]
    if (all(is.na(value))) {
      abort_input("{.arg newdata} has only answers that the fit has not seen, such as
                   {.val {first_few(unseen)}}.", "newdata")
    }
    inform_user("Answers that the fit has not seen count as missing: {.val {first_few(unseen)}}.")
  }
  with_answers(x, newdata$pins, value[pin_edges(newdata)], newdata$nodes)
}

#' A table with the variables and values of `x`, and other answers
#'
#' @param x A table.
#' @param node,value Integers of equal length. A value of `NA` is no answer.
#' @param nodes Character.
#' @noRd
with_answers <- function(x, node, value, nodes = x$nodes) {
  pins <- node[order(value, node, na.last = NA, method = "radix")]
  offsets <- offsets_of(tabulate(value, edge_count(x)))
  table <- new_hypergraph(nodes, offsets, pins, x$weights, x$edges)
  table$variables <- x$variables
  table
}

#' The attributes of new respondents, coded as those of a fit were
#'
#' @param attributes Any object.
#' @param traits The fit's `attributes`, or `NULL`.
#' @param nodes Character. The new respondents.
#' @noRd
new_traits <- function(attributes, traits, nodes) {
  if (is.null(attributes)) {
    return(if (!is.null(traits)) with_answers(traits, integer(), integer(), nodes))
  }
  table <- read_new_attributes(attributes, traits$coding, character(), nodes)
  entries <- encode_attributes(table$values, traits$coding)
  with_answers(traits, match(entries$row, attribute_rows(table, nodes)), entries$set, nodes)
}

#' Draw a table from a fit, in which the same answers are missing
#'
#' @param fit A table's fit.
#' @noRd
draw_table <- function(fit) {
  x <- fit$network
  class <- rep(1L, length(x$nodes))
  if (!is.null(fit[["posterior"]])) {
    beliefs <- Matrix::t(fit$posterior)
    class <- beliefs@i[draw_from_runs(beliefs@p, beliefs@x)] + 1L
  }
  variables <- number_labels(x$variables)
  value <- pin_edges(x)
  for (at in split(seq_along(value), variables[value] + max(variables) * class[x$pins])) {
    choices <- which(variables == variables[[value[[at[[1L]]]]]])
    chances <- fit$model$chances[choices, class[[x$pins[[at[[1L]]]]]]]
    value[at] <- choices[sample.int(length(choices), length(at), TRUE, chances)]
  }
  table <- with_answers(x, x$pins, value)
  table$truth <- class
  table
}

#' Compare numbers of latent classes
#'
#' Fits the latent class model to a table of categories with each number of classes in turn, and
#' gives the usual criteria for choosing among them.
#'
#' @param x A table of categories, from `as_hypergraph(categorical = TRUE)`.
#' @param k Counts. The numbers of classes.
#' @param ... Passed to [find_communities()], such as `restarts`.
#' @return A data frame with a row for each `k`: the maximum of the `log_likelihood`, the number of
#'   free parameters (`df`), `AIC` and `BIC`, all as the package poLCA defines them, and the
#'   `evidence` by which [find_communities()] chooses. The lowest AIC or BIC is best, and the
#'   highest evidence. BIC tends to choose the fewest classes.
#' @seealso [cell-models]
#' @examples
#' aboard <- as_hypergraph(Titanic, categorical = TRUE)
#' scan_classes(aboard, k = 1:4)
#' @export
scan_classes <- function(x, k = 1:6, ...) {
  if (!is_table(check_network(x, "hypergraph"))) {
    abort_input("{.arg x} must be a table without weights, from
                 {.code as_hypergraph(categorical = TRUE)}.")
  }
  check_numbers(k, 1, node_count(x), whole = TRUE)
  do.call(rbind, lapply(as.integer(k), function(count) {
    fit <- find_communities(x, "blockmodel", k = count, ...)
    cbind(k = count, fit_criteria(fit), evidence = fit$evidence$evidence[fit$evidence$k == count])
  }))
}

#' A fit's log likelihood and information criteria, as a data frame of one row
#'
#' @param fit A fit.
#' @noRd
fit_criteria <- function(fit) {
  value <- stats::logLik(fit)
  list2DF(list(
    log_likelihood = c(value), df = attr(value, "df"), AIC = stats::AIC(value),
    BIC = stats::BIC(value)
  ))
}

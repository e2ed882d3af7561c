# nolint start: object_name_linter. The generic sets the name REML.
#' @rdname cell-models
#' @export
logLik.hypercomm_web_fit <- function(object, REML = FALSE, ...) {
  check_no_dots(...)
  model <- object$model
  others <- c(model$rows$count, model$columns$count) - 1
  # Each further group has a share and a mean effect, each side a variance, and each grade a hurdle.
  df <- min(length(model$blocks$effect), prod(others)) + 2 * sum(others) + 2 +
    3 * length(model$cuts)
  structure(model$log_likelihood, df = df, nobs = stats::nobs(object), class = "logLik")
}

#' @rdname cell-models
#' @export
logLik.hypercomm_table_fit <- function(object, REML = FALSE, ...) {
  check_no_dots(...)
  model <- object$model
  df <- length(model$shares) * (model$freedom + 1) - 1
  structure(model$log_likelihood, df = df, nobs = stats::nobs(object), class = "logLik")
}
# nolint end

#' @rdname cell-models
#' @usage NULL
#' @export
nobs.hypercomm_web_fit <- function(object, ...) {
  prod(lengths(object[c("rows", "columns")])) - length(object$model$unobserved)
}

#' @rdname cell-models
#' @usage NULL
#' @export
nobs.hypercomm_table_fit <- function(object, ...) length(object$membership)

#' @rdname cell-models
#' @export
coef.hypercomm_web_fit <- function(object, complete = TRUE, ...) {
  check_no_dots(...)
  object[["parameters"]]$blocks %||% list2DF(object$model$blocks)
}

#' @rdname cell-models
#' @export
coef.hypercomm_table_fit <- function(object, complete = TRUE, ...) {
  check_no_dots(...)
  profiles <- object$profiles
  shares <- data.frame(
    community = unique(profiles$community), variable = NA, value = NA,
    probability = object$model$shares
  )
  stats::setNames(rbind(shares, profiles), c("community", "variable", "value", "estimate"))
}

#' @rdname cell-models
#' @usage NULL
#' @export
simulate.hypercomm_web_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  repeat_draws(function() draw_web(object), nsim, seed)
}

#' @rdname cell-models
#' @usage NULL
#' @export
simulate.hypercomm_table_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  repeat_draws(function() draw_table(object), nsim, seed)
}

#' @rdname cell-models
#' @usage NULL
#' @method summary hypercomm_table_fit
#' @export
summary.hypercomm_table_fit <- function(object, ...) {
  tables <- NextMethod()
  traits <- object[["attributes"]]
  if (!is.null(traits)) {
    own <- seq_along(unique(object$network$variables))
    tables$attributes <- trait_strengths(traits, object$model$strengths[-own])
  }
  tables$members <- tables$profiles
  tables$profiles <- object$profiles
  tables$criteria <- fit_criteria(object)
  tables$splits <- NULL
  class(tables) <- c("hypercomm_table_summary", class(tables))
  tables
}

#' @rdname cell-models
#' @usage NULL
#' @export
tidy.hypercomm_table_fit <- function(x, ...) {
  communities <- NextMethod()
  communities$share <- x[["parameters"]]$communities$share
  communities
}

#' @rdname cell-models
#' @usage NULL
#' @method print hypercomm_table_summary
#' @export
print.hypercomm_table_summary <- function(x, n = 20, ...) {
  general <- x
  general$profiles <- x$members
  general$communities <- x$communities[names(x$communities) %in% c("community", "size", "share")]
  print.hypercomm_fit_summary(general, n)
  variables <- unique(x$profiles$variable)
  shown <- x$profiles[x$profiles$variable %in% utils::head(variables, n), ]
  classes <- unique(shown$community)
  table <- matrix(sprintf("%.2f", shown$probability), ncol = length(classes), dimnames = list(
    short_names(unique(paste0(shown$variable, ": ", shown$value))),
    replace(classes, is.na(classes), "all")
  ))
  cat("\nThe probability of each answer, by class:\n")
  print(utils::head(table, c(NA, n)), quote = FALSE, right = TRUE)
  if (length(variables) > n) cat("... and", big_number(length(variables) - n), "more variables\n")
  cat("\n")
  print(round(x$criteria, 2L), row.names = FALSE)
  invisible(x)
}

#' The table of attributes in a summary
#'
#' @param traits A result of `trait_sets()`.
#' @param strengths Numeric or `NULL`, for each of its variables.
#' @noRd
trait_strengths <- function(traits, strengths) {
  names <- if (traits$coding$counts) "(every column)" else traits$coding$names
  values <- tabulate(traits$variables[edge_sizes(traits) > 0L], length(names))
  strength <- as.numeric(strengths)[seq_along(names)]
  table <- list(attribute = names, values = values, strength = strength)
  list2DF(lapply(table, `[`, order(-strength)))
}

#' @rdname cell-models
#' @usage NULL
#' @method summary hypercomm_web_fit
#' @export
summary.hypercomm_web_fit <- function(object, ..., truth = ground_truth(object$network)) {
  traits <- Filter(Negate(is.null), object[["attributes"]])
  object$attributes <- NULL
  tables <- summary.hypercomm_fit(object, ..., truth = truth)
  if (has_crossed_groups(object)) {
    x <- object$network
    labels <- unname(c(object$rows, object$groups[["rows"]] + object$columns))
    make_up <- known_make_up(x, labels, truth)
    h <- link_hypergraph(x)
    profiles <- community_profiles(list(network = h), h, labels, make_up, NULL)
    tables$profiles <- by_side(profiles, object)
    tables$make_up <- if (!is.null(make_up)) by_side(make_up, object)
    tables$splits <- NULL
  }
  for (side in names(traits)) {
    model <- object$model[[side]]
    strengths <- if (model$count > 1L) 1 / (1 + exp(model$log_concentrations))
    found <- list(
      attributes = trait_strengths(traits[[side]], strengths),
      markers = attribute_markers(traits[[side]], unname(object[[side]]))
    )
    tables[names(found)] <- lapply(names(found), function(name) {
      sides <- rep(sub("s$", "", side), nrow(found[[name]]))
      rbind(tables[[name]], cbind(side = sides, found[[name]]))
    })
  }
  tables
}

#' @rdname cell-models
#' @usage NULL
#' @export
tidy.hypercomm_web_fit <- function(x, ...) {
  if (!has_crossed_groups(x)) {
    return(NextMethod())
  }
  weights <- x$parameters$weights
  by_side(list2DF(list(
    community = seq_len(sum(x$groups)), size = c(tabulate(x$rows), tabulate(x$columns)),
    volume = unname(c(Matrix::rowSums(weights), Matrix::colSums(weights)))
  )), x)
}

#' Is this a blockmodel of a web whose groups do not pair off?
#'
#' @param fit A fit.
#' @noRd
has_crossed_groups <- function(fit) is_two_mode_blockmodel(fit) && !is_modular(fit)

#' Give a table's groups their side and their own numbers
#'
#' @param table Data frame, whose `community` numbers the groups of columns after those of rows.
#' @param fit A web's fit.
#' @noRd
by_side <- function(table, fit) {
  in_columns <- table$community > fit$groups[["rows"]]
  table$community <- table$community - in_columns * fit$groups[["rows"]]
  cbind(side = c("row", "column")[in_columns + 1L], table)
}

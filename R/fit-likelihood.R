#' The likelihood and the parameters of a blockmodel
#'
#' `logLik()` gives the log likelihood, so that [stats::AIC()] and [stats::BIC()] work, `coef()` the
#' estimates, and `fitted()` each node's community.
#'
#' The likelihood is that of the distinct hyperedges, and of the attributes if there are any, with
#' the nodes' communities summed out by the Bethe approximation. It takes the weights as given. It
#' compares fits of the same hyperedges and attributes, and no others.
#'
#' The degrees of freedom count every parameter in full, with one for each node's degree, although
#' the estimates are shrunk towards each other. The criteria therefore lean to fewer communities
#' than the fit's own `evidence`, which integrates the parameters out and is the better guide.
#'
#' A model of sets of nodes has no residual for each observation, so `residuals()` is an error. To
#' check a fit, see [simulate()][simulate.hypercomm_fit].
#'
#' @param object A [blockmodel] fit of a hypergraph. `fitted()` takes any fit.
#' @param ... Must be empty.
#' @param REML,complete Flags that R passes to these generics. They change nothing.
#' @return `logLik()` gives an object of class `logLik`, and `nobs()` the number of distinct
#'   hyperedges.
#'
#' `coef()` gives a data frame with the `estimate` of each `parameter`. The other columns say what
#' it belongs to: a connected `component`, a class of hyperedges (their `sizes` and `weights`) and a
#' `community`, or `NA`.
#'
#' * `"volume"` is a community's share of the memberships in its component.
#' * `"own"`, `"shared"`, `"free"` and `"background"` are the shares of a class's hyperedges that
#'   belong to one community, that belong to a type which several share, that have proportions of
#'   their own, and that ignore the communities.
#' * `"stray"` is the chance that a member ignores the type of its hyperedge.
#'
#' A component that is one community has only its volume. The remaining parameters are in
#' `fit$parameters`, and [summary()][fit-summary] shows those of the attributes.
#' @family uses of the fitted model
#' @examples
#' set.seed(1)
#' h <- sample_dchsbm(n = 150, m = 900, k = 3, sizes = 2:3, p = 0.6)
#' two <- find_communities(h, k = 2)
#' three <- find_communities(h, k = 3)
#' AIC(two, three)
#' coef(three)
#' @name fit-likelihood
NULL

#' @rdname fit-likelihood
#' @importFrom stats logLik
#' @export
logLik.hypercomm_fit <- function(object, ..., REML = FALSE) { # nolint: object_name_linter.
  check_no_dots(...)
  whole <- fitted_model(object, "logLik()")
  sizes <- edge_sizes(whole$data)
  alike <- tabulate(sizes)
  value <- sum(lfactorial(sizes)) + poisson_terms(alike) + share_terms(whole$degree)
  df <- sum(alike > 0L) + sum(whole$degree > 0L) - 1 + length(whole$share) - 1 +
    sum(vapply(whole$models, count_parameters, 0))
  sets <- object[["attributes"]]
  if (!is.null(sets)) {
    sets <- pick_edges(sets, which(edge_sizes(sets) > 1L))
    value <- value + poisson_terms(edge_sizes(sets)) + share_terms(tabulate(sets$pins))
    df <- df + max(edge_count(sets) + length(unique(sets$pins)) - 1, 0)
  }
  value <- value + (object[["parameters"]]$log_likelihood %||% 0)
  structure(value, df = df, nobs = length(sizes), class = "logLik")
}

#' Terms of the log likelihood without communities, where each rate or share is fitted to its count
#'
#' @param counts Integer.
#' @noRd
poisson_terms <- function(counts) sum(counts * (log(pmax(counts, 1L)) - 1))
share_terms <- function(counts) sum(counts * log(pmax(counts, 1L) / max(sum(counts), 1)))

#' The number of free parameters in one component's model
#'
#' @param model One of a fit's models.
#' @noRd
count_parameters <- function(model) {
  counts <- model$counts
  hyperedges <- model$classes["attribute", ] == 0
  used <- stats::setNames(rowSums(counts$family) > 0, model_families)
  others <- length(model$communities) - 1
  each_class <- max(sum(used) - 1, 0) + used[["own"]] * others + max(length(counts$types) - 1, 0)
  shares <- vapply(counts$types, function(type) (length(type$members) - 1) * !type$apart, 0)
  concentrations <- sum(!hyperedges | counts$family[model_families == "free", ] > 0)
  # The background has a share for each community, and the prior an intercept and a slope.
  sum(hyperedges) * each_class + sum(stray_chances(model) > 0) + sum(shares) + concentrations +
    3 * others
}

#' @rdname fit-likelihood
#' @importFrom stats nobs
#' @export
nobs.hypercomm_fit <- function(object, ...) edge_count(fitted_model(object, "nobs()")$data)

#' @rdname fit-likelihood
#' @importFrom stats coef
#' @export
coef.hypercomm_fit <- function(object, ..., complete = TRUE) {
  check_no_dots(...)
  whole <- fitted_model(object, "coef()")
  volume <- rep(1, length(whole$component_of))
  for (model in whole$models) volume[model$communities] <- model$probabilities$volume
  volumes <- data.frame(
    parameter = "volume", component = whole$component_of, sizes = NA_character_,
    weights = NA_character_, community = seq_along(volume), estimate = volume
  )
  do.call(rbind, c(list(volumes), lapply(whole$models, class_estimates)))
}

#' The rows of `coef()` for one model's classes of hyperedges
#'
#' @param model One of the `models` of `fitted_model()`.
#' @noRd
class_estimates <- function(model) {
  estimates <- rbind(model$probabilities$family, stray_chances(model))
  class <- c(col(estimates))
  kept <- model$classes["attribute", class] == 0 & c(estimates) > 0
  range_of <- function(field) {
    ends <- model$classes[paste0(c("min_", "max_"), field), class[kept], drop = FALSE]
    range_text(ends[1L, ], ends[2L, ])
  }
  list2DF(list(
    parameter = c(model_families, "stray")[row(estimates)[kept]],
    component = rep(model$component, sum(kept)), sizes = range_of("size"),
    weights = range_of("weight"), community = rep(NA_integer_, sum(kept)),
    estimate = estimates[kept]
  ))
}

#' @rdname fit-likelihood
#' @importFrom stats fitted
#' @export
fitted.hypercomm_fit <- function(object, ...) {
  check_no_dots(...)
  if (is_hypergraph(object$network)) object$membership else object[c("rows", "columns")]
}

#' @rdname fit-likelihood
#' @importFrom stats residuals
#' @export
residuals.hypercomm_fit <- function(object, ...) {
  abort_input(c(
    "A fit of communities has no residuals.",
    i = "To check the blockmodel of a hypergraph, use {.code autoplot(fit, type = \"check\")}.",
    i = "To find nodes that reach beyond their community, use {.fn community_roles}."
  ), "model")
}

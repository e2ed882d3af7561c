#' The blockmodel of webs and of tables
#'
#' On a bipartite network and on a table of categories, the method `"blockmodel"` of
#' [find_communities()] fits a model of every cell of the matrix. It chooses the numbers of groups,
#' says whether the data support any, and gives each node the probability of its group.
#' `vignette("cells")` has two worked cases and the mathematics.
#'
#' @section Webs:
#' `find_communities(web, "blockmodel")` puts rows that have like partners in one group, and columns
#' too. The two sides can have different numbers of groups, which `k = c(rows, columns)` sets. So it
#' finds more than modules, such as a guild of insects that visits two groups of plants.
#'
#' Every row and column has an effect of its own, so uneven degrees and nestedness are no evidence
#' of groups. The cells may be 0 and 1, counts or rates. Their values are cut into at most ten
#' *grades* by rank, and the fit learns how the chance of each grade rises with the effects, so
#' neither the unit nor a few huge counts matter. All cells must have the same unit, however. If
#' each row is divided by its own total or effort, noise is often supported, so give the raw counts.
#' Two further arguments describe the web:
#'
#' * `unobserved` marks the cells that nobody looked at, as opposed to zeros. It is a logical matrix
#'   of the web's shape, or a table of row and column names. The web must be zero there.
#' * `attributes` is `list(rows =, columns =)`, or one of the two, each as [node_attributes]
#'   describes: traits of the species, say, or variables of the sites.
#'
#' In the fit, `groups` holds the two numbers, and `rows` and `columns` are each numbered from 1. A
#' group of rows and a group of columns that prefer each other get the same number, and count as one
#' community in `membership`, `k` and Barber's `modularity`. If the groups do not pair off,
#' `print()` says so, and `summary()`, `tidy()` and the `hierarchy` treat each side by itself.
#'
#' In `parameters`, `weights` is the total weight between each two groups, and `affinity` its ratio
#' to what the totals of the rows and columns would give; both are sparse matrices if they have over
#' 100,000 cells. `blocks`, which is also `coef()`, has the `effect` of each pair of groups on the
#' scale of log odds. Pairs that it leaves out have none.
#'
#' @section Tables:
#' On `as_hypergraph(x, categorical = TRUE)` the default method is the latent class model: each
#' respondent is in one class, and within a class the answers are independent. Missing answers are
#' ignored, so two forms of a questionnaire are no classes. `attributes` count as further variables,
#' `fixed` gives some respondents' classes, and `start` a partition from which to search.
#'
#' The fit's `profiles` have the `probability` of each `value` of each `variable` in each
#' `community`. They are the estimates of maximum likelihood, drawn a little towards the overall
#' shares so that none is exactly 0 or 1. `summary()` prints them, and has the leading `members` and
#' the information `criteria` too. `autoplot(fit, type = "profiles")` draws them, and
#' `parameters$communities` has each class's `share` of the population.
#'
#' A table whose values have unequal `weights` is fitted as any other hypergraph is, and so is one
#' whose element `variables` you remove.
#'
#' @section Support:
#' The fit is `supported` if its *evidence*, which approximates the log Bayes factor against the
#' model without groups, is positive. A web needs two groups or more on both sides. "Not supported"
#' says that the data are too few to show groups, not that there are none. Unless you gave `k`, the
#' labels are then those of `"leiden"`, under that name, while `predict()`, `logLik()`, `simulate()`
#' and the `profiles` are those of the model without groups.
#'
#' The fields `converged`, `confidence`, `posterior`, `hierarchy` and `evidence` are as in
#' [blockmodel]. A web's `evidence` is listed by the larger of its two numbers of groups.
#'
#' The same data give the same groups whatever the seed, and a web the same as its transpose, unless
#' you ask for `restarts` or for `random_start = TRUE`.
#'
#' @section Simulating and checking:
#' [simulate()][simulate.hypercomm_fit] draws each node's group from its probabilities, which
#' becomes its [ground_truth()], and then every observed cell anew. `autoplot(fit, type = "check")`
#' sets four statistics of the data against those of 19 such draws. In a table, a largest
#' correlation beyond the draws' points to two variables that still depend on each other within the
#' classes.
#'
#' @param object A fit of the method `"blockmodel"` to a web or a table.
#' @param newdata A data frame with the table's variables, or another table; `NULL` for the fitted
#'   one. Other columns are not used, and an answer that the fit has not seen counts as missing.
#' @param type String. `"links"` for a web and `"nodes"` for a table.
#' @param top Count or `NULL`. The most cells to list. In a web of over a million cells they are
#'   sought among the busiest rows and columns of each pair of groups, so that a few may be passed
#'   over where the groups are unsure.
#' @param attributes The [attributes][node_attributes] of the rows of `newdata`, or `NULL`.
#' @param REML,complete Not used.
#' @param ... Must be empty.
#' @return For a web, `predict()` gives a data frame with a row for each empty or unobserved cell,
#'   the likeliest first: its `row`, its `column` and its `expected` value, which in a web of 0 and
#'   1 is the probability of a link. For a table it has a row for each respondent: the `node`, its
#'   likeliest `community` and the probability of that (`confidence`), which is `NA` without
#'   support.
#'
#'   For a table, `logLik()` is the maximum of the likelihood and `nobs()` the number of
#'   respondents, so that [stats::AIC()] and [stats::BIC()] are those of the package poLCA;
#'   [scan_classes()] lists them over `k`. `coef()` has the classes' shares, for which `variable` is
#'   `NA`, and their profiles.
#'
#'   For a web, `logLik()` approximates the likelihood of the cells' grades, with the groups and the
#'   effects of the nodes integrated out, and `nobs()` is the number of observed cells.
#' @references Govaert, G. and Nadif, M. (2003). Clustering with block mixture models.
#'
#'   Linzer, D. A. and Lewis, J. B. (2011). poLCA: an R package for polytomous variable latent class
#'   analysis.
#' @family uses of the fitted model
#' @examples
#' set.seed(1)
#' # Two groups of rows, and three of columns, one of which visits both.
#' rates <- rbind(c(1, 0.1, 0.5), c(0.1, 1, 0.5))[rep(1:2, 30), rep(1:3, 20)]
#' web <- as_bipartite_network(matrix(rpois(length(rates), rates), nrow(rates)))
#' blocks <- find_communities(web, "blockmodel")
#' summary(blocks)
#' predict(blocks, type = "links", top = 3)
#'
#' classes <- find_communities(as_hypergraph(Titanic, categorical = TRUE), k = 3)
#' autoplot(classes, type = "profiles")
#' BIC(classes)
#' predict(classes, data.frame(Class = "1st", Sex = "Female", Age = NA, Survived = "Yes"))
#' @name cell-models
NULL

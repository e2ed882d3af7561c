#' @section Where to start:
#' `vignette("hypercomm")` takes three real data sets from a question to a conclusion. Build a
#' network with [as_hypergraph()], [as_bipartite_network()] or [read_hypergraph()], cluster it with
#' [find_communities()], and ask [test_modularity()] whether the result is more than chance.
#' @keywords internal
#' @useDynLib hypercomm, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @importFrom rlang %||% .data caller_env
"_PACKAGE"

#' @importFrom ggplot2 autoplot
#' @export
ggplot2::autoplot

#' @importFrom generics tidy
#' @export
generics::tidy

#' @importFrom generics augment
#' @export
generics::augment

#' @importFrom generics glance
#' @export
generics::glance

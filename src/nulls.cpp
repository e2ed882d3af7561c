#include "core/data/labels.h"
#include "core/generators/deal_nodes.h"
#include "core/generators/null_models.h"
#include "glue.h"

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_null_hypergraph(const Rcpp::List& x, bool repeated_nodes, bool repeated_edges,
                               double seed) {
  hypercomm::Hypergraph hypergraph = hypercomm::hypergraph_from_r(x);
  hypercomm::Random random(hypercomm::seed_from_r(seed));
  auto executor = hypercomm::interruptible_executor();
  hypercomm::rewire_hypergraph(hypergraph, {repeated_nodes, repeated_edges}, random, executor);
  return hypercomm::network_to_r(hypergraph);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_null_bipartite(const Rcpp::List& x, bool counts, double seed) {
  hypercomm::Bipartite network = hypercomm::bipartite_from_r(x);
  hypercomm::Random random(hypercomm::seed_from_r(seed));
  auto executor = hypercomm::interruptible_executor();
  if (counts) return hypercomm::network_to_r(hypercomm::sample_table(network, random, executor));
  hypercomm::rewire_links(network, random, executor);
  return hypercomm::network_to_r(network);
}

// `strata` is a list of `expected`, `ranking` and `positions`.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_null_weighted(const Rcpp::List& x, const Rcpp::List& strata,
                                      bool repeated_nodes, bool two_sided, double seed) {
  const hypercomm::WeightedNull null{Rcpp::as<std::vector<double>>(strata["expected"]),
                                     hypercomm::indices_from_r(strata["ranking"]),
                                     Rcpp::as<std::vector<double>>(strata["positions"]),
                                     {repeated_nodes, false},
                                     two_sided};
  hypercomm::Random random(hypercomm::seed_from_r(seed));
  auto executor = hypercomm::interruptible_executor();
  return hypercomm::indices_to_r(
      hypercomm::rewire_weighted(hypercomm::hypergraph_from_r(x), null, random, executor));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_first_copies(const Rcpp::List& x) {
  return hypercomm::indices_to_r(hypercomm::first_copies(hypercomm::hypergraph_from_r(x)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_disjoint_runs(const Rcpp::List& x) {
  return hypercomm::indices_to_r(hypercomm::disjoint_runs(hypercomm::hypergraph_from_r(x)));
}

// [[Rcpp::export(rng = false)]]
bool cpp_repeats_nodes(const Rcpp::List& x) {
  const hypercomm::Hypergraph hypergraph = hypercomm::hypergraph_from_r(x);
  return hypercomm::repeats_nodes(hypergraph.offsets, hypergraph.pins, hypergraph.node_count);
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_deal_nodes(const Rcpp::List& x, SEXP old_communities, SEXP pin_communities,
                                   double seed) {
  using namespace hypercomm;
  const Hypergraph hypergraph = hypergraph_from_r(x);
  const Labels old = labels_from_r(old_communities, count_of(hypergraph.pins));
  const Labels wanted = labels_from_r(pin_communities, count_of(hypergraph.pins));
  if (std::max(label_bound(old), label_bound(wanted)) > hypergraph.node_count ||
      repeats_nodes(hypergraph.offsets, hypergraph.pins, hypergraph.node_count)) {
    throw InputError("The fit is damaged: its parts no longer fit together.");
  }
  Random random(seed_from_r(seed));
  Executor executor = interruptible_executor();
  return indices_to_r(deal_nodes(hypergraph, old, wanted, random, executor));
}

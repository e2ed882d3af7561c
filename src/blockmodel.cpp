#include <utility>

#include "blockmodel_parts.h"
#include "core/blockmodel/prediction.h"

using namespace hypercomm;
using namespace hypercomm::blockmodel;
using Rcpp::Named;

// `count` is zero for any number of communities.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_blockmodel(const Rcpp::List& x, SEXP attributes, SEXP fixed, SEXP start, int count,
                          bool random_start, int restarts, int threads, double seed, int without) {
  Executor executor = interruptible_executor(threads);
  Hypergraph hypergraph = hypergraph_from_r(x);
  Attributes sets = attributes_from_r(attributes, hypergraph.node_count);
  // Without a random start, the seed decides only the restarts, so the same data give the same fit.
  const Plan plan{random_start ? seed_from_r(seed) : 0,
                  {restarts, seed_from_r(seed)},
                  indices_from_r(start),
                  static_cast<unsigned>(without)};
  const Outcome outcome =
      find(std::move(hypergraph), std::move(sets), indices_from_r(fixed), count, plan, executor);
  Rcpp::List levels(outcome.levels.size());
  std::transform(outcome.levels.begin(), outcome.levels.end(), levels.begin(), indices_to_r);
  Rcpp::List models(outcome.models.size());
  std::transform(outcome.models.begin(), outcome.models.end(), models.begin(), model_to_r);
  std::vector<Index> tried;
  std::vector<double> trail;
  for (const auto& [number, value] : outcome.trail) {
    tried.push_back(number);
    trail.push_back(value);
  }
  return Rcpp::List::create(
      Named("beliefs") = beliefs_to_r(outcome.beliefs), Named("levels") = levels,
      Named("component") = indices_to_r(outcome.component_of_community),
      Named("fragment") = outcome.is_fragment, Named("models") = models, Named("tried") = tried,
      Named("trail") = trail, Named("log_likelihood") = outcome.log_likelihood,
      Named("evidence") = outcome.evidence, Named("converged") = outcome.converged);
}

// `beliefs` are triplets on the nodes of `x`, with the model's own numbers for the communities.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_weigh_hyperedges(const Rcpp::List& model, const Rcpp::List& x,
                                const Rcpp::List& beliefs, bool seen) {
  Executor executor = interruptible_executor();
  const Model fitted = model_from_r(model);
  const Hypergraph hyperedges = hypergraph_from_r(x);
  std::vector<double> log_factors;
  std::vector<Index> holders;
  std::vector<double> confidence;
  for (const Weighed& one : weigh_hyperedges(
           fitted, hyperedges,
           beliefs_from_r(beliefs, hyperedges.node_count, fitted.counts.community_count()), seen,
           executor)) {
    log_factors.push_back(one.log_factor);
    holders.push_back(one.holder.community);
    confidence.push_back(one.holder.value);
  }
  return Rcpp::List::create(Named("log_factor") = log_factors,
                            Named("community") = indices_to_r(holders),
                            Named("confidence") = confidence);
}

// The first `known` nodes of `x` have the `beliefs`. Returns the beliefs of the others.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_place_nodes(const Rcpp::List& model, const Rcpp::List& x, SEXP attributes,
                           const Rcpp::List& beliefs, int known) {
  Executor executor = interruptible_executor();
  const Model fitted = model_from_r(model);
  const Hypergraph hyperedges = hypergraph_from_r(x);
  require_sound(known > 0 && known <= hyperedges.node_count);
  return beliefs_to_r(
      place_nodes(fitted, hyperedges, attributes_from_r(attributes, hyperedges.node_count),
                  beliefs_from_r(beliefs, known, fitted.counts.community_count()), executor));
}

// The log weight that the nodes' strengths give each hyperedge, but for a term for its size.
// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_expected_weights(const Rcpp::List& x, double power,
                                         const std::vector<double>& log_values) {
  const Hypergraph hyperedges = hypergraph_from_r(x);
  require_sound(count_of(log_values) == hyperedges.node_count);
  return Strengths{power, log_values}.expected(hyperedges);
}

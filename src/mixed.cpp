#include "core/mixed/mixed.h"

#include "glue.h"

using namespace hypercomm;
using namespace hypercomm::mixed;
using Rcpp::Named;

namespace {

using Numbers = std::vector<double>;

// A fit is a list that anyone can edit, so its indices are not taken on trust.
Labels below(SEXP positions, std::size_t count, std::size_t bound) {
  Labels indices = indices_from_r(positions);
  const auto outside = [&](Index at) { return static_cast<std::size_t>(at) >= bound; };
  if (indices.size() != count || std::any_of(indices.begin(), indices.end(), outside)) {
    throw InputError("The fit is damaged: its parts no longer fit together.");
  }
  return indices;
}

struct Problem {
  Hypergraph graph;
  Labels classes;
  Fit fit;

  // `x` is a hypergraph with its hyperedges' `classes`, and its nodes' `beliefs` as triplets.
  Problem(const Rcpp::List& model, const Rcpp::List& x) : graph(hypergraph_from_r(x)) {
    fit.model = {model["volume"], model["prior"],   model["background"],
                 model["stray"],  model["overlap"], model["concentration"]};
    fit.model.prior.resize(fit.model.volume.size());
    fit.model.stray.resize(fit.model.background.size());
    classes = below(x["classes"], graph.weights.size(), fit.model.stray.size());
    const Rcpp::List beliefs = x["beliefs"];
    const Numbers shares = beliefs["probability"];
    const Labels nodes = below(beliefs["node"], shares.size(), graph.node_count);
    const Labels communities = below(beliefs["community"], shares.size(), fit.model.volume.size());
    fit.shares.resize(graph.node_count);
    for (std::size_t at = 0; at < shares.size(); ++at) {
      fit.shares[nodes[at]].offer(communities[at], shares[at]);
    }
  }
};

Rcpp::List fit_to_r(const Fit& fit) {
  Labels nodes;
  Labels communities;
  Numbers shares;
  for (Index node = 0; node < count_of(fit.shares); ++node) {
    for (const auto [community, share] : fit.shares[node]) {
      nodes.push_back(node);
      communities.push_back(community);
      shares.push_back(share);
    }
  }
  const Model& model = fit.model;
  return Rcpp::List::create(
      Named("node") = indices_to_r(nodes), Named("community") = indices_to_r(communities),
      Named("share") = shares, Named("mixing") = fit.mixing, Named("confidence") = fit.confidence,
      Named("overlaps") = fit.overlaps, Named("converged") = fit.converged,
      Named("model") = Rcpp::List::create(
          Named("volume") = model.volume, Named("prior") = model.prior,
          Named("background") = model.background, Named("stray") = model.stray,
          Named("overlap") = model.overlap, Named("concentration") = model.concentration,
          Named("log_likelihood") = fit.log_likelihood, Named("evidence") = fit.evidence));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_mixed(const Rcpp::List& model, const Rcpp::List& x, bool choose_count, double needed,
                     int threads) {
  Executor executor = interruptible_executor(threads);
  Problem problem(model, x);
  problem.fit.needed = needed;
  (choose_count ? search : estimate)(problem.graph, problem.classes, problem.fit, executor);
  return fit_to_r(problem.fit);
}

// The first `known` nodes of `x` keep their shares.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_mixed_place(const Rcpp::List& model, const Rcpp::List& x, int known) {
  Executor executor = interruptible_executor();
  Problem problem(model, x);
  place(problem.graph, problem.classes, known, problem.fit, executor);
  return fit_to_r(problem.fit);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_mixed_weigh(const Rcpp::List& model, const Rcpp::List& x) {
  Executor executor = interruptible_executor();
  const Problem problem(model, x);
  Numbers log_factors;
  Labels holders;
  Numbers confidence;
  for (const Weighed& one : weigh(problem.graph, problem.classes, problem.fit, executor)) {
    log_factors.push_back(one.log_factor);
    holders.push_back(one.holder.community);
    confidence.push_back(one.holder.value);
  }
  return Rcpp::List::create(Named("log_factor") = log_factors,
                            Named("community") = indices_to_r(holders),
                            Named("confidence") = confidence);
}

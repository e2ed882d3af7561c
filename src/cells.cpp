#include <utility>

#include "core/cells/table.h"
#include "core/cells/web_model.h"
#include "core/search/restarts.h"
#include "core/selection/search.h"
#include "glue.h"

using namespace hypercomm;
using namespace hypercomm::cells;
using Rcpp::Named;

namespace {

// `sets` is NULL, or a hypergraph with the numbers of its hyperedges' `variables`.
Answers answers_from_r(SEXP sets) {
  if (Rf_isNull(sets) == TRUE) return {};
  const Rcpp::List x(sets);
  const Hypergraph values = hypergraph_from_r(x);
  return {values, labels_from_r(x["variables"], values.edge_count())};
}

template <class Fit>
struct Outcome {
  std::optional<Fit> fit;
  selection::Trail trail;
  double value;
};

// The best fit of several searches. `run(model, random)` gives one's fit and trail.
template <class Model, class Run>
auto best_fit(const Model& model, bool random_start, Restarts restarts, Executor& executor,
              const Run& run) {
  return best_of(restarts, executor, [&](Index number, Random& random) {
    if (number == 0 && !random_start) random = Random(0);
    Model own = model;
    auto [fit, trail] = run(own, random);
    const double value = trail[fit.community_count()] = fit.evidence;
    return Outcome<typename Model::Fit>{std::move(fit), std::move(trail), value};
  });
}

template <class Fit>
Rcpp::List verdict_to_r(const Outcome<Fit>& outcome) {
  std::vector<Index> tried;
  Numbers trail;
  for (const auto& [count, evidence] : outcome.trail) {
    tried.push_back(count);
    trail.push_back(evidence);
  }
  return Rcpp::List::create(Named("k") = tried, Named("trail") = trail,
                            Named("evidence") = outcome.value,
                            Named("converged") = outcome.fit->converged);
}

Rcpp::List side_to_r(const Side& side) {
  Labels groups;
  Numbers chances;
  Numbers effects;
  for (const Belief& belief : side.beliefs) {
    groups.push_back(belief.group);
    chances.push_back(belief.chance);
    effects.push_back(belief.effect);
  }
  return Rcpp::List::create(Named("offsets") = side.offsets, Named("group") = indices_to_r(groups),
                            Named("chance") = chances, Named("effect") = effects,
                            Named("kept") = side.kept, Named("means") = side.means,
                            Named("variance") = side.variance, Named("count") = side.group_count(),
                            Named("log_concentrations") = side.profiles.log_concentrations);
}

Rcpp::List web_fit_to_r(const WebFit& fit) {
  BothSides<Labels> groups;
  Numbers effects;
  for (const Block& block : fit.blocks) {
    for (Index side = 0; side < 2; ++side) groups[side].push_back(block.groups[side]);
    effects.push_back(block.effect);
  }
  return Rcpp::List::create(
      Named("rows") = side_to_r(fit.sides[0]), Named("columns") = side_to_r(fit.sides[1]),
      Named("blocks") =
          Rcpp::List::create(Named("rows") = indices_to_r(groups[0]),
                             Named("columns") = indices_to_r(groups[1]), Named("effect") = effects),
      Named("low") = fit.law.grid().low, Named("step") = fit.law.grid().step,
      Named("chances") = fit.law.chances(), Named("error") = fit.law.error(),
      Named("log_likelihood") = fit.log_likelihood);
}

}  // namespace

// The weights of `x` are grades. `counts` are the numbers of groups, or zeros. `traits` and
// `modules` have an element for each side.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_web(const Rcpp::List& x, const Rcpp::List& traits, const Rcpp::List& modules,
                       const Rcpp::IntegerVector& counts, bool random_start, int restarts,
                       int threads, double seed) {
  Executor executor = interruptible_executor(threads);
  const Web web(bipartite_from_r(x), {answers_from_r(traits[0]), answers_from_r(traits[1])});
  const WebFit without_groups = fit_without_groups(web, executor);
  const WebModel model(
      web, without_groups, {counts.at(0), counts.at(1)},
      {labels_from_r(modules[0], web.count(0)), labels_from_r(modules[1], web.count(1))}, executor);
  const auto outcome = best_fit(model, random_start, {restarts, seed_from_r(seed)}, executor,
                                [](auto& own, Random& random) {
                                  selection::Search search(own, random);
                                  WebFit fit = search.run();
                                  return std::pair(std::move(fit), search.trail());
                                });
  return Rcpp::List::create(Named("verdict") = verdict_to_r(outcome),
                            Named("model") = web_fit_to_r(*outcome.fit),
                            Named("without_groups") = web_fit_to_r(without_groups));
}

// `count` is zero for any number of classes. `fixed` and `start` may be NULL.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_table(SEXP x, SEXP fixed, SEXP start, int count, bool random_start, int restarts,
                         int threads, double seed) {
  Executor executor = interruptible_executor(threads);
  const Table table(answers_from_r(x), indices_from_r(fixed));
  const Labels first = indices_from_r(start);
  const auto search_with = [&](const TableModel& model) {
    return best_fit(model, random_start, {restarts, seed_from_r(seed)}, executor,
                    [&](TableModel& own, Random& random) {
                      selection::Search search(own, random);
                      auto fit = first.empty() ? search.run()
                                               : search.climb(own.start_from(first, random));
                      return std::pair(std::move(fit), search.trail());
                    });
  };
  const auto outcome = search_with(TableModel(table, count, true, executor));
  const Numbers& log_concentrations = outcome.fit->profiles.log_concentrations;

  // The maximum of the likelihood. A class that the data do not need may lie anywhere, so a given
  // number of them takes a search of its own.
  constexpr int kSweeps = 1000;
  TableModel bare(table, outcome.fit->community_count(), false, executor);
  TableModel::Fit peak{{}, outcome.fit->profiles, outcome.fit->sizes};
  bare.improve(peak, {kSweeps});
  if (count > 1) {
    TableModel::Fit other = *search_with(bare).fit;
    bare.improve(other, {kSweeps, peak.evidence});
    if (other.evidence > peak.evidence) peak = std::move(other);
  }
  peak.profiles.log_concentrations = log_concentrations;
  return Rcpp::List::create(Named("verdict") = verdict_to_r(outcome),
                            Named("log_lifts") = peak.profiles.log_lifts(table.answers),
                            Named("log_shares") = log_shares(peak.sizes),
                            Named("log_concentrations") = log_concentrations,
                            Named("gain") = peak.evidence);
}

// For each node of `x`, the sum of the rows of `terms` that belong to its hyperedges.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_sum_over_edges(const Rcpp::List& x, const Rcpp::NumericMatrix& terms) {
  const Hypergraph sets = hypergraph_from_r(x);
  if (terms.nrow() != sets.edge_count()) throw InputError("The fit is damaged.");
  Rcpp::NumericMatrix sums(sets.node_count, terms.ncol());
  for (Index column = 0; column < terms.ncol(); ++column) {
    for (Index edge = 0; edge < sets.edge_count(); ++edge) {
      for (const Index node : sets.members(edge)) sums(node, column) += terms(edge, column);
    }
  }
  return sums;
}

// `x` is a bipartite network with a column of counts for each group.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_coarser_levels(const Rcpp::List& x) {
  const std::vector<Labels> found = coarser_levels(bipartite_from_r(x));
  Rcpp::List levels(found.size());
  std::transform(found.begin(), found.end(), levels.begin(), indices_to_r);
  return levels;
}

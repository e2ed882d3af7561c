#include "core/blockmodel/inference/propagation.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/blockmodel/inference/dense/factor.h"
#include "core/blockmodel/inference/dense/node_update.h"
#include "core/blockmodel/inference/edge_pass.h"
#include "core/blockmodel/inference/truncated/node_update.h"

namespace hypercomm::blockmodel {
namespace {

// Takes a bounded Newton step on each log concentration, and returns the cost of those parameters.
double step_concentrations(const Data& data, const std::vector<Slope>& slopes, Fit& fit) {
  double cost = 0;
  for (Index row = 0; row < count_of(slopes); ++row) {
    const auto [gradient, curvature] = slopes[row];
    if (curvature <= 0) continue;
    const double step = std::clamp(gradient / (curvature + kLeastCurvature), -1.0, 1.0);
    fit.concentrations[row] =
        std::clamp(fit.concentrations[row] * std::exp(step), kLeastConcentration,
                   kGreatestConcentration * data.classes[row].max_size);
    cost += std::log1p(kConcentrationRange * curvature) / 2;
  }
  return cost;
}

// The Bethe likelihood pays once for the information in each node's belief. Under overdispersion
// the node pays that as many times as its design effect. Returns the total surcharge.
double charge_labels(const Data& data, const Tables& probabilities, Fit& fit) {
  double total = 0;
  for (Index node = 0; node < data.node_count() && data.dispersion.factor > 1; ++node) {
    double excess = 0;
    for (int layer = 0; layer < kLayers; ++layer) {
      excess =
          std::max(excess, data.dispersion.correlation[layer] * (data.degree(node, layer) - 1));
    }
    excess = std::min(excess, kGreatestDispersion - 1);
    if (excess <= 0 || data.fixed[node] != kNone) continue;
    const double* prior = probabilities.prior[data.band_of_node[node]];
    double information = 0;
    for (const auto [community, value] : fit.beliefs[node]) {
      if (value > kFaintMass) information += value * std::log(value / prior[community]);
    }
    fit.terms[node] -= excess * information;
    total += excess * information;
  }
  return total;
}

// The types are counted before the nodes move, so their estimates lag a sweep behind the volumes,
// and the two would chase each other for ever. This scales them to generate the present volumes.
void rebalance(const Data& data, const std::vector<double>& free_pins,
               const std::vector<double>& concentrations, Tables& probabilities) {
  std::vector<double> factors = Rates(data, probabilities, concentrations).balance(data, free_pins);
  for (double& factor : factors) factor = std::exp(std::clamp(factor, -1.0, 1.0));
  const auto scale = [&](double* row, const std::vector<Index>& communities) {
    double sum = 0;
    for (Index at = 0; at < count_of(communities); ++at) sum += row[at] *= factors[communities[at]];
    for (Index at = 0; at < count_of(communities); ++at) row[at] /= sum;
  };
  const Labels all = singletons(count_of(factors));
  scale(probabilities.background.data(), all);
  for (Index row = 0; row < probabilities.own.rows; ++row) scale(probabilities.own[row], all);
  for (SharedType& type : probabilities.types) scale(type.shares.data(), type.members);
}

// Returns whether any type went.
bool drop_idle_types(const EdgeCounts& found, double dispersion, Tables& counts) {
  std::vector<bool> kept;
  kept.reserve(counts.types.size());
  const std::vector<double> sizes = counts.shared.column_sums();
  for (Index type = 0; type < counts.type_count(); ++type) {
    kept.push_back(found.shared_worth[type] / dispersion >
                   listing_cost(counts.types[type], counts.community_count()) +
                       std::log1p(sizes[type]) / 2 - std::log(counts.type_count()));
  }
  bool dropped = std::count(kept.begin(), kept.end(), false) > 0;
  if (dropped) counts.keep_types(kept);
  const double free = counts.family.column_sums()[kFree];
  if (free > 0 && (found.free_worth < kFreeCost || found.free_worth < kFreeShare * free)) {
    for (Index row = 0; row < counts.family.rows; ++row) counts.family[row][kFree] = 0;
    dropped = true;
  }
  return dropped;
}

}  // namespace

double tolerance_of(const Data& data, double evidence) {
  const double share = kToleranceShare * std::pow(data.pin_count(), 0.25);
  return std::max(
      {kLeastTolerance, kTolerancePerNode * data.node_count(), share * std::abs(evidence)});
}

Propagation::Propagation(const Data& data, Executor& executor)
    : data_(data),
      executor_(executor),
      dense_(data),
      truncated_(data),
      log_factors_(data.graph.edge_count()),
      runs_{0} {
  const std::vector<Index>& offsets = data.graph.offsets;
  const Index run_pins = std::max(kPinsPerTask, data.pin_count() / kMostTasks);
  while (runs_.back() < data.graph.edge_count()) {
    const auto end = std::upper_bound(offsets.begin() + runs_.back(), offsets.end() - 1,
                                      std::int64_t{offsets[runs_.back()]} + run_pins);
    runs_.push_back(static_cast<Index>(end - offsets.begin()));
  }
  std::vector<double> known(data.anchor_count);
  for (const Index label : data.fixed) {
    if (label != kNone) ++known[label];
  }
  const double total = std::accumulate(known.begin(), known.end(), 0.0);
  for (const double count : known) known_cost_ -= count > 0 ? count * std::log(count / total) : 0;
}

void Propagation::load(Fit& fit) {
  const Index count = fit.community_count();
  load(fit, count <= kListed ||
                (count <= kMostDense && 1.0 * count * data_.pin_count() <= kMostDenseCells));
}

Tables Propagation::load(Fit& fit, bool dense) {
  is_dense_ = dense;
  sweeps_since_load_ = 0;
  fit.rests.resize(fit.beliefs.size());
  for (Index node = 0; node < data_.node_count() && data_.anchor_count > 0; ++node) {
    if (data_.fixed[node] != kNone) fit.rests[node] = 1;
  }
  Tables probabilities = estimate(fit.counts).probabilities;
  if (dense) {
    dense_.load(probabilities, fit, executor_);
  } else {
    truncated_.load(probabilities, fit, executor_);
  }
  return probabilities;
}

EdgeCounts Propagation::pass_hyperedges(const Fit& fit, const Rates& rates, bool sending) {
  std::vector<EdgeCounts> counts(std::max<std::size_t>(runs_.size() - 1, 1), {data_, fit.counts});
  const Labels resting = fit.resting_labels();
  std::optional<dense::TypeRows> rows;
  if (is_dense_) rows.emplace(rates);
  executor_.for_each(count_of(runs_) - 1, [&](Index run, int) {
    const auto pass = [&](auto factor) {
      EdgePass(data_, resting, factor, counts[run])
          .run(runs_[run], runs_[run + 1], sending, log_factors_, executor_);
    };
    if (is_dense_) {
      pass(dense::Factor(data_, rates, *rows, fit.beliefs, resting, dense_));
    } else {
      pass(truncated::Factor(data_, rates, fit.beliefs, resting, truncated_));
    }
  });
  for (Index run = 1; run < count_of(counts); ++run) counts[0].add(counts[run]);
  counts[0].complete(rates);
  return std::move(counts[0]);
}

EdgeCounts Propagation::sweep(Fit& fit, const Tables& probabilities, Index first_free) {
  ++sweep_count;
  const Rates rates(data_, probabilities, fit.concentrations);
  EdgeCounts counts = pass_hyperedges(fit, rates, true);
  fit.terms.resize(fit.beliefs.size());
  const std::vector<double> balance = first_free == 0 ? rates.balance(data_, counts.free_pins)
                                                      : std::vector<double>(rates.communities);
  if (is_dense_) {
    pass_nodes<dense::NodeUpdate>(data_, rates, balance, first_free, dense_, fit, fit.terms,
                                  counts.tables, random_, executor_);
  } else {
    pass_nodes<truncated::NodeUpdate>(data_, rates, balance, first_free, truncated_, fit, fit.terms,
                                      counts.tables, random_, executor_);
  }
  return counts;
}

// Each pin carries an equal part of its hyperedge's factor, so that the evidence is a sum over the
// nodes.
void Propagation::share_out_factors(Fit& fit) const {
  for (Index edge = 0; edge < data_.graph.edge_count(); ++edge) {
    const double part = static_cast<double>(log_factors_[edge]) / data_.graph.size(edge);
    for (const Index node : data_.graph.members(edge)) fit.terms[node] += part;
  }
}

// The evidence is that of Cheeseman and Stutz: the likelihood at the parameters used, times the
// ratio of the expected counts' integrated likelihood to their likelihood at those parameters.
void Propagation::improve(Fit& fit, const Stop& stop, bool held) {
  Tables probabilities = estimate(fit.counts).probabilities;
  double before = HUGE_VAL;
  fit.converged = false;
  for (int done = 1; done <= stop.sweeps && !fit.converged; ++done) {
    EdgeCounts found = sweep(fit, probabilities, 0);
    Estimate next = estimate(found.tables);
    fit.log_likelihood = std::accumulate(fit.terms.begin(), fit.terms.end(), known_cost_) +
                         std::accumulate(log_factors_.begin(), log_factors_.end(), 0.0);
    const double at_estimate = log_likelihood(found.tables, next.probabilities);
    const double steps = held ? 0 : step_concentrations(data_, found.slopes, fit);
    const double cost = at_estimate - next.integrated - next.class_cost;
    fit.log_likelihood += at_estimate - log_likelihood(found.tables, probabilities);
    fit.evidence = fit.log_likelihood - fit.by_degree - next.class_cost - steps -
                   data_.dispersion.factor * cost - charge_labels(data_, probabilities, fit);
    if (held) {
      probabilities.volume = std::move(next.probabilities.volume);
      probabilities.background = probabilities.volume[kHyperedges];
      count_nodes(data_, fit.beliefs, fit.counts);
      continue;
    }
    fit.counts = found.tables;
    probabilities = std::move(next.probabilities);
    rebalance(data_, found.free_pins, fit.concentrations, probabilities);
    fit.drift = std::max(fit.evidence - before, 0.0);
    const double change = std::abs(fit.evidence - std::exchange(before, fit.evidence));
    // Messages that start from beliefs overstate the evidence at first, and then understate it.
    const bool settled_in =
        ++sweeps_since_load_ > 2 ||
        10 * std::count(fit.rests.begin(), fit.rests.end(), 0) < data_.node_count();
    if (done > 1 && done < stop.sweeps &&
        drop_idle_types(found, data_.dispersion.factor, fit.counts)) {
      probabilities = estimate(fit.counts).probabilities;
      continue;
    }
    if (settled_in && fit.evidence + kSweepsOfHope * change < stop.rival) break;
    fit.converged = settled_in && change < tolerance_of(data_, fit.evidence);
  }
  share_out_factors(fit);
  fit.outlines = is_dense_ ? dense_.outlines(fit) : truncated_.outlines(fit);
}

void Propagation::estimate_from_beliefs(Fit& fit, int steps) {
  load(fit);
  for (int step = 0; step < steps; ++step) {
    const Tables probabilities = estimate(fit.counts).probabilities;
    EdgeCounts found = pass_hyperedges(fit, Rates(data_, probabilities, fit.concentrations), false);
    step_concentrations(data_, found.slopes, fit);
    found.tables.prior = std::move(fit.counts.prior);
    found.tables.volume = std::move(fit.counts.volume);
    fit.counts = found.tables;
    if (step > 0) drop_idle_types(found, data_.dispersion.factor, fit.counts);
  }
}

void Propagation::place(Fit& fit, Index first_free) {
  const Tables probabilities = load(fit, false);
  for (int done = 0; done < kPlacingSweeps; ++done) {
    sweep(fit, probabilities, first_free);
    for (Index node = 0; node < first_free; ++node) {
      truncated_.send_belief(probabilities, node, fit.beliefs[node]);
    }
  }
}

}  // namespace hypercomm::blockmodel

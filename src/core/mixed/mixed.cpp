#include "core/mixed/mixed.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <valarray>

#include "core/mixed/updates.h"
#include "core/support/prefetch.h"

namespace hypercomm::mixed {
namespace {

constexpr Index kGrain = 1024;
constexpr int kMostSweeps = 60;
// The mean share that a node may still move in the last sweep. More is allowed once the evidence
// changes by less than the part kLevel, and in a fit that will be set aside.
constexpr double kSettled = 0.003, kRoughlySettled = 0.02, kLevel = 0.01;
// A fit is given up if so many more sweeps like the last would not bring the evidence needed.
constexpr double kHorizon = 8;

// Sums the rows that `add(item, lane, row)` fills, in an order that the threads do not change.
template <class Add>
std::valarray<double> sum_over(Index count, std::size_t width, Executor& executor, const Add& add) {
  std::valarray<double> total(width);
  std::vector<std::valarray<double>> rows(Executor::range_count(count, kGrain), total);
  executor.for_ranges(count, kGrain, [&](Index begin, Index end, int lane) {
    executor.check();
    for (Index item = begin; item < end; ++item) add(item, lane, &rows[begin / kGrain][0]);
  });
  for (const auto& row : rows) total += row;
  return total;
}

// Each visit sends messages under `fit.model`, and leaves its estimates in `next`.
class Propagation {
 public:
  Propagation(const Hypergraph& graph, const Labels& classes, Fit& fit, Executor& executor)
      : graph_(graph),
        classes_(classes),
        fit_(fit),
        executor_(executor),
        starts_(graph.node_count + 1),
        pins_(graph.pins.size()),
        messages_(graph.pins.size()),
        edge_updates_(one_for_each_lane<EdgeUpdate>(executor.lanes(), fit.community_count())),
        node_updates_(one_for_each_lane<NodeUpdate>(executor.lanes(), fit.community_count())),
        odds_(graph.node_count, 1) {
    for (const Index node : graph.pins) ++starts_[node];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Index pin = count_of(pins_) - 1; pin >= 0; --pin) {
      pins_[--starts_[graph.pins[pin]]] = pin;
      messages_[pin] = fit.shares[graph.pins[pin]];
    }
    fit.mixing.resize(graph.node_count);
    fit.confidence.resize(graph.node_count);
    fit.holders.resize(graph.edge_count());
  }

  void visit_edges(Model& next) {
    enum Count { kLogLikelihood, kEdges, kBackground, kPins, kStrays, kCounts };
    const auto visit = [&](Index edge, int lane, double* row) {
      EdgeUpdate& update = edge_updates_[lane];
      Shortlist* const first = messages_.data() + graph_.offsets[edge];
      const Span<Shortlist> pins{first, first + graph_.size(edge)};
      double* const counts = row + std::ptrdiff_t{classes_[edge]} * kCounts;
      counts[kLogLikelihood] += update.weigh(fit_.model, classes_[edge], pins);
      counts[kEdges] += 1;
      counts[kBackground] += update.background();
      counts[kPins] += (1 - update.background()) * graph_.size(edge);
      fit_.holders[edge] = update.holder().value > 0.5 ? update.holder().community : kNone;
      for (Shortlist& pin : pins) {
        const EdgeUpdate::Reply reply = update.reply(fit_.model, pin);
        pin = reply.message;
        counts[kLogLikelihood] += quick_log(reply.scale);
        counts[kStrays] += reply.stray;
      }
    };
    const auto sums = sum_over(graph_.edge_count(), next.stray.size() * kCounts, executor_, visit);
    fit_.log_likelihood = 0;
    for (std::size_t at = 0; at < next.stray.size(); ++at) {
      const double* const counts = &sums[at * kCounts];
      fit_.log_likelihood += counts[kLogLikelihood];
      next.background[at] = (counts[kBackground] + 0.5) / (counts[kEdges] + 1);
      next.stray[at] = (counts[kStrays] + 0.5) / (counts[kPins] + 2.5);
    }
  }

  // Gives the mean share that a free node moved.
  double visit_nodes(Index first_free, Model& next) {
    enum Count { kLogLikelihood, kMoved, kWider, kNarrower, kCounts };
    const auto visit = [&](Index node, int lane, double* counts) {
      const Span<const Index> pins{pins_.data() + starts_[node], pins_.data() + starts_[node + 1]};
      if (node < first_free) {
        for (const Index pin : pins) messages_[pin] = fit_.shares[node];
        return;
      }
      const Index ahead = std::min(starts_[node + 1] + degree(node), count_of(pins_));
      for (Index at = starts_[node + 1]; at < ahead; ++at) start_loading(&messages_[pins_[at]]);
      const NodeUpdate::Result result =
          node_updates_[lane].update(fit_.model, fit_.shares[node], pins, messages_);
      for (const auto [k, share] : result.shares) {
        counts[kMoved] += std::max(share - fit_.shares[node].value_of(k), 0.0);
      }
      counts[kLogLikelihood] += result.log_likelihood;
      counts[kWider] += result.mixing * result.wider;
      counts[kNarrower] += result.mixing * result.narrower;
      fit_.shares[node] = result.shares;
      fit_.mixing[node] = result.mixing;
      fit_.confidence[node] = result.confidence;
      odds_[node] = result.odds;
    };
    const auto sums = sum_over(graph_.node_count, kCounts, executor_, visit);
    fit_.log_likelihood += sums[kLogLikelihood];
    // The plain fixed-point step takes hundreds of sweeps where nodes are busy, so it is
    // lengthened.
    const double step = std::pow((sums[kWider] + 1) / (sums[kNarrower] + 1), 8);
    // Below one, a node with several communities could not be told from a node with one.
    next.concentration = std::max(next.concentration * std::clamp(step, 0.8, 1.25), 1.0);
    return sums[kMoved] / (graph_.node_count - first_free);
  }

  void estimate_communities(Model& next) const {
    next.volume.assign(next.volume.size(), 1);
    next.prior = next.volume;
    for (Index node = 0; node < graph_.node_count; ++node) {
      for (const auto [k, share] : fit_.shares[node]) {
        next.volume[k] += double{share} * degree(node);
        next.prior[k] += share;
      }
    }
    for (std::vector<double>* row : {&next.volume, &next.prior}) {
      const double total = std::accumulate(row->begin(), row->end(), 0.0);
      for (double& value : *row) value /= total;
    }
  }

  // The likelihood is concave in the overlap, so bisection finds its peak. Gives the log of the
  // peak over the likelihood without overlap.
  double estimate_overlap(Model& next) const {
    next.overlap = 0.5;
    for (int halvings = 2; halvings <= 12; ++halvings) {
      double slope = 0;
      for (const double odds : odds_) slope += (odds - 1) / (1 + next.overlap * (odds - 1));
      next.overlap += std::ldexp(slope > 0 ? 1 : -1, -halvings);
    }
    double gain = 0;
    for (const double odds : odds_) gain += std::log(1 + next.overlap * (odds - 1));
    return gain;
  }

 private:
  [[nodiscard]] Index degree(Index node) const { return starts_[node + 1] - starts_[node]; }

  const Hypergraph& graph_;
  const Labels& classes_;
  Fit& fit_;
  Executor& executor_;
  std::vector<Index> starts_, pins_;  // each node's pins
  std::vector<Shortlist> messages_;
  std::vector<EdgeUpdate> edge_updates_;
  std::vector<NodeUpdate> node_updates_;
  std::vector<double> odds_;
};

}  // namespace

void estimate(const Hypergraph& graph, const Labels& classes, Fit& fit, Executor& executor) {
  Propagation propagation(graph, classes, fit, executor);
  propagation.estimate_communities(fit.model);
  const double parameter_cost = std::log(graph.edge_count()) / 2;
  fit.converged = false;
  for (int sweep = 0; sweep < kMostSweeps && !fit.converged; ++sweep) {
    Model next = fit.model;
    propagation.visit_edges(next);
    const double moved = propagation.visit_nodes(0, next);
    propagation.estimate_communities(next);
    const double before = sweep == 0 ? -HUGE_VAL : fit.evidence;
    fit.evidence = fit.log_likelihood - (2 * fit.community_count() + 2) * parameter_cost;
    const bool mixes = propagation.estimate_overlap(next) > 2 * parameter_cost;
    const bool in_reach = fit.evidence + kHorizon * std::abs(fit.evidence - before) > fit.needed;
    fit.overlaps = mixes && fit.evidence > fit.needed;
    const bool level = std::abs(fit.evidence - before) < kLevel * std::abs(fit.evidence);
    fit.converged = moved < (mixes && in_reach && !level ? kSettled : kRoughlySettled);
    // Faint communities first fade, and then emerge slowly.
    if (mixes && in_reach && fit.evidence < 0) fit.converged = false;
    fit.model = next;
  }
}

void place(const Hypergraph& graph, const Labels& classes, Index first_free, Fit& fit,
           Executor& executor) {
  Propagation propagation(graph, classes, fit, executor);
  Model unused = fit.model;
  for (int sweep = 0; sweep < kMostSweeps && !fit.converged; ++sweep) {
    propagation.visit_edges(unused);
    fit.converged = propagation.visit_nodes(first_free, unused) < kSettled / 10;
  }
}

std::vector<Weighed> weigh(const Hypergraph& graph, const Labels& classes, const Fit& fit,
                           Executor& executor) {
  EdgeUpdate update(fit.community_count());
  std::vector<Weighed> weighed;
  std::vector<Shortlist> pins;
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    if (edge % kGrain == 0) executor.check();
    pins.clear();
    for (const Index node : graph.members(edge)) pins.push_back(fit.shares[node]);
    weighed.push_back({update.weigh(fit.model, classes[edge], pins), update.holder()});
  }
  return weighed;
}

}  // namespace hypercomm::mixed

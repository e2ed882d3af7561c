// The number of communities. A blockmodel gives the nodes that two communities share a group of
// their own, which fades here, or else it joins the two, which are split here.
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/mixed/mixed.h"
#include "core/support/random.h"

namespace hypercomm::mixed {
namespace {

constexpr int kPowerSteps = 12;
// Circles of close partners would be split without end. So a walk among a community's hyperedges
// must tend to keep to its side, and a split must add a part of an average community's evidence.
constexpr double kLeastPersistence = 0.55, kLeastGain = 0.1;
// Chance alone gives a walk a persistence of up to two of its standard deviations.
constexpr double kLeastDeviations = 2.4;
// A mode that moves a smaller part of a community is a few loosely tied nodes.
constexpr double kLeastBreadth = 0.3;
// A community that leads in few of its nodes may only echo another, so a fit without it is tried.
constexpr double kLeastLed = 0.7;
constexpr std::size_t kSlots = Shortlist::kWidth;

// Drops the communities that are the largest of fewer than two nodes, or of fewer than `least`
// times as many as their shares add up to. Says whether there are any.
bool drop(Fit& fit, double least) {
  std::vector<Index> sizes(fit.community_count());
  for (const Shortlist& shares : fit.shares) {
    if (shares.first().community != kNone) ++sizes[shares.first().community];
  }
  Labels numbers(sizes.size(), kNone);
  Index count = 0;
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    const double total = fit.model.prior[k] * count_of(fit.shares);
    if (sizes[k] > 1 && sizes[k] >= least * total) numbers[k] = count++;
  }
  if (count == fit.community_count() || count == 0) return false;
  for (Shortlist& shares : fit.shares) {
    for (const auto [k, share] : std::exchange(shares, {})) {
      if (numbers[k] != kNone) shares.offer(numbers[k], share);
    }
  }
  fit.model.volume.resize(count);
  return true;
}

// The hyperedges that communities hold, on a copy of each node for each of its communities.
struct Copies {
  Hypergraph graph;
  Labels community;
  std::vector<Index> of_slot;

  Copies(const Hypergraph& whole, const Fit& fit) : of_slot(fit.shares.size() * kSlots, kNone) {
    for (Index edge = 0; edge < whole.edge_count(); ++edge) {
      const Index holder = fit.holders[edge];
      for (const Index node : whole.members(edge)) {
        std::size_t slot = node * kSlots;
        for (const Entry& entry : fit.shares[node]) {
          Index& copy = of_slot[slot++];
          if (entry.community != holder) continue;
          if (copy == kNone) {
            copy = graph.node_count++;
            community.push_back(holder);
          }
          graph.pins.push_back(copy);
        }
      }
      if (count_of(graph.pins) - graph.offsets.back() > 1) graph.close_edge();
      graph.pins.resize(graph.offsets.back());
    }
  }
};

// Over one community's copies, weighted by degree.
struct Sums {
  double volume = 0, sum = 0, sizes = 0, squares = 0, product = 0, chance = 0;
};

// Each copy's side in the slowest mode of a random walk, by power iteration. `sums` describes it.
std::vector<double> slowest_modes(const Copies& copies, std::vector<Sums>& sums,
                                  Executor& executor) {
  const Hypergraph& graph = copies.graph;
  const std::vector<double> degree = graph.degrees();
  std::vector<double> side(graph.node_count), next(graph.node_count);
  Random random(0);
  for (double& value : side) value = random.uniform() - 0.5;
  for (int step = 0; step < kPowerSteps; ++step) {
    executor.check();
    sums.assign(sums.size(), {});
    std::fill(next.begin(), next.end(), 0);
    for (Index edge = 0; edge < graph.edge_count(); ++edge) {
      const double weight = 1.0 / (graph.size(edge) - 1);
      double total = 0;
      for (const Index copy : graph.members(edge)) total += side[copy];
      for (const Index copy : graph.members(edge)) next[copy] += weight * (total - side[copy]);
      const Index first = graph.pins[graph.offsets[edge]];
      sums[copies.community[first]].chance += (1 + weight) / degree[first];
    }
    for (Index copy = 0; copy < graph.node_count; ++copy) {
      Sums& own = sums[copies.community[copy]];
      own.volume += degree[copy];
      own.sum += next[copy];
      own.product += next[copy] * side[copy];
      own.sizes += degree[copy] * std::abs(side[copy]);
      own.squares += degree[copy] * side[copy] * side[copy];
    }
    for (Index copy = 0; copy < graph.node_count; ++copy) {
      const Sums& own = sums[copies.community[copy]];
      side[copy] = degree[copy] > 0 ? next[copy] / degree[copy] - own.sum / own.volume : 0;
    }
  }
  return side;
}

// Halves the communities whose slowest mode is slow and broad. Says whether there are any.
bool split(const Hypergraph& whole, Fit& fit, Executor& executor) {
  const Copies copies(whole, fit);
  std::vector<Sums> sums(fit.community_count());
  const std::vector<double> side = slowest_modes(copies, sums, executor);
  Labels halves(sums.size(), kNone);
  Index count = fit.community_count();
  for (std::size_t k = 0; k < sums.size(); ++k) {
    const Sums& own = sums[k];
    const double chance = kLeastDeviations * std::sqrt(own.chance / own.volume);
    const bool slow = own.product > std::max(kLeastPersistence, chance) * own.squares;
    const bool broad = own.sizes * own.sizes > kLeastBreadth * own.volume * own.squares;
    if (slow && broad) halves[k] = count++;
  }
  if (count == fit.community_count()) return false;
  for (std::size_t node = 0; node < fit.shares.size(); ++node) {
    std::size_t slot = node * kSlots;
    for (const auto [k, share] : std::exchange(fit.shares[node], {})) {
      const Index copy = copies.of_slot[slot++];
      fit.shares[node].offer(copy != kNone && halves[k] != kNone && side[copy] > 0 ? halves[k] : k,
                             share);
    }
  }
  fit.model.volume.resize(count);
  return true;
}

}  // namespace

void search(const Hypergraph& graph, const Labels& classes, Fit& fit, Executor& executor) {
  const auto settle = [&](Fit& one) {
    estimate(graph, classes, one, executor);
    while (one.overlaps && drop(one, 0)) estimate(graph, classes, one, executor);
  };
  // Makes a move on a copy, which is kept if it gains.
  const auto attempt = [&](const auto& move) {
    Fit trial = fit;
    if (!move(trial)) return false;
    const double added = std::max(1.0 * trial.community_count() / fit.community_count() - 1, 0.0);
    trial.needed = fit.evidence + 1 + kLeastGain * added * std::abs(fit.evidence);
    settle(trial);
    if (!trial.overlaps) return false;
    fit = std::move(trial);
    return true;
  };
  settle(fit);
  if (!fit.overlaps) return;
  while (attempt([&](Fit& trial) { return split(graph, trial, executor); })) {
  }
  attempt([](Fit& trial) { return drop(trial, kLeastLed); });
}

}  // namespace hypercomm::mixed

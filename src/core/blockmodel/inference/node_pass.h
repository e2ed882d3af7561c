// The half of a sweep that turns the hyperedges' messages into beliefs, and replaces them with the
// nodes' messages.
#ifndef HYPERCOMM_BLOCKMODEL_NODE_PASS_H
#define HYPERCOMM_BLOCKMODEL_NODE_PASS_H

#include <algorithm>
#include <vector>

#include "core/blockmodel/inference/census.h"
#include "core/blockmodel/inference/field.h"
#include "core/data/labels.h"
#include "core/support/random.h"

namespace hypercomm::blockmodel {

// What became of a node that was awake.
struct Updated {
  double term;   // of the Bethe log likelihood
  double doubt;  // the probability of all communities but its label
  bool sure;     // would it be sure of its label without any one of its hyperedges?
};

// The field is renewed after each batch of nodes. A node feels it once a pin, so it stays stable
// while a batch holds a small part of the pins, for the degree of a typical pin's node.
inline Index batch_size(const Data& data) {
  double squares = 0;
  for (Index node = 0; node < data.node_count(); ++node) {
    squares += static_cast<double>(data.degree(node)) * data.degree(node);
  }
  return static_cast<Index>(data.node_count() / (kBatchesPerDegree * squares / data.pin_count()));
}

// In a fixed order, each node would undo what those before it did, and waves would run through the
// nodes for ever. Short runs stay together, for the sake of the cache.
inline std::vector<Index> visiting_order(Index first, Index last, Index batch, Random& random) {
  const Index length = std::clamp(batch / 4, 1, kNodesPerTask);
  std::vector<Index> runs = singletons(Executor::range_count(last - first, length));
  random.shuffle(runs);
  std::vector<Index> order;
  order.reserve(last - first);
  for (const Index run : runs) {
    const Index begin = first + run * length;
    for (Index node = begin; node < std::min(begin + length, last); ++node) order.push_back(node);
  }
  return order;
}

template <class Update>
double visit_node(const Data& data, const Table& log_prior, Update& update, Index node,
                  NodeStates& nodes) {
  Belief& belief = nodes.beliefs[node];
  std::uint8_t& rest = nodes.rests[node];
  if (rest > 0) {
    const Index band = data.band_of_node[node];
    const Index label = belief[0].community;
    update.census.add(label, 1, band, {data.degree(node, 0), data.degree(node, 1)});
    if (data.fixed[node] == kNone && --rest == 0) update.wake(node, label);
    return log_prior[band][label];
  }
  const auto [term, doubt, sure] = update.run(node, belief);
  if (sure && doubt < kRestingDoubt) {
    // Nodes wake at different times, so that no sweep is much slower than the others.
    rest = static_cast<std::uint8_t>(doubt > 0 ? kShortRest + node % 2 : kLongRest - 2 + node % 5);
    if (doubt > 0) update.fall_asleep(node, belief[0].community);
  }
  return term;
}

// Updates the nodes from `first_free` on, and writes each one's term of the log likelihood.
template <class Update, class Messages>
void pass_nodes(const Data& data, const Rates& rates, const std::vector<double>& balance,
                Index first_free, Messages& messages, NodeStates& nodes, std::vector<double>& terms,
                Tables& counts, Random& random, Executor& executor) {
  const typename Update::Priors priors(data, rates, balance);
  Field field(data, rates);
  std::vector<Update> updates(executor.lanes(), {data, rates, priors, field, messages});
  const Index stable = batch_size(data);
  const Index batch = stable < 2 * kNodesPerTask ? 1 : stable;
  const std::vector<Index> order = visiting_order(first_free, data.node_count(), stable, random);
  std::vector<Belief> before(batch);
  for (Index first = 0; first < count_of(order); first += batch) {
    const Index count = std::min(batch, count_of(order) - first);
    const auto update = [&](Index begin, Index end, int lane) {
      for (Index at = begin; at < end; ++at) {
        const Index node = order[first + at];
        before[at] = nodes.beliefs[node];
        terms[node] = visit_node(data, priors.log_prior, updates[lane], node, nodes);
      }
    };
    if (batch > 1) {
      executor.for_ranges(count, kNodesPerTask, update);
    } else {
      update(0, 1, 0);
      if (first % kNodesPerTask == 0) executor.check();
    }
    // New nodes of a fitted model do not change its volumes.
    for (Index at = 0; at < count && first_free == 0; ++at) {
      field.move(order[first + at], before[at], nodes.beliefs[order[first + at]]);
    }
  }
  for (Update& update : updates) update.finish();
  for (Index lane = 1; lane < count_of(updates); ++lane) {
    updates[0].census.absorb(updates[lane].census);
  }
  updates[0].write(counts);
}

}  // namespace hypercomm::blockmodel

#endif

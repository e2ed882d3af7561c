#include "core/blockmodel/blockmodel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <queue>
#include <utility>

#include "core/blockmodel/components.h"
#include "core/blockmodel/selection/hierarchy.h"
#include "core/blockmodel/selection/regroup.h"
#include "core/data/labels.h"

namespace hypercomm::blockmodel {
namespace {

// What was found in one component. One that has no community of its own has a count of zero.
struct Found {
  Index count = 1;
  Fit fit;  // empty for fewer than two communities
  Model model;
  std::vector<Merge> merges;  // down to the fewest communities
  Trail trail;
  Dispersion dispersion;
};

void keep(const Data& data, Fit fit, Found& found, Executor& executor) {
  found.count = fit.community_count();
  found.model = {0,
                 data.classes,
                 data.band_starts,
                 fit.counts,
                 fit.concentrations,
                 data.dispersion.factor,
                 data.strengths,
                 fit.log_likelihood,
                 fit.evidence,
                 {}};
  found.merges =
      agglomerate(blocks_of(data, emphasis_of(data, fit), likeliest(fit.beliefs), executor),
                  data.anchor_count, 1, HUGE_VAL, executor);
  found.fit = std::move(fit);
}

// The evidence that the components stand apart. By chance, each cycle of a component would have
// closed inside it with the probability of its share of the pins.
std::vector<double> separations(const std::vector<Component>& list,
                                const std::vector<Found>& found) {
  const auto counts = [&](Index at) { return list[at].surplus() > 0 && found[at].count > 0; };
  double pins = 0;
  for (Index at = 0; at < count_of(list); ++at) pins += counts(at) ? list[at].pin_count : 0;
  std::vector<double> values(list.size());
  for (Index at = 0; at < count_of(list); ++at) {
    if (counts(at)) values[at] = list[at].surplus() * std::log(pins / list[at].pin_count);
  }
  return values;
}

// Gives up the cheapest communities, by merges or by dissolving whole components.
void take_away(const std::vector<Component>& list, const std::vector<Found>& found, Index surplus,
               std::vector<Index>& counts) {
  const std::vector<double> apart = separations(list, found);
  std::vector<std::pair<double, Index>> steps;
  for (Index at = 0; at < count_of(list); ++at) {
    if (counts[at] == 0) continue;
    double cost = -HUGE_VAL;
    for (const Merge& merge : found[at].merges) {
      steps.emplace_back(cost = std::max(cost, merge.cost()), -at);
    }
    if (list[at].anchor_count == 0)
      steps.emplace_back(at == 0 ? HUGE_VAL : std::max(cost, apart[at]), -at);
  }
  std::sort(steps.begin(), steps.end());
  for (Index step = 0; step < surplus; ++step) --counts[-steps.at(step).second];
}

// Adds communities where they would be largest. A fragment ranks as a pair of nodes would, and an
// isolated node comes last.
void add_more(const std::vector<Component>& list, Index missing, std::vector<Index>& counts) {
  std::priority_queue<std::pair<double, Index>> queue;
  const auto offer = [&](Index at) {
    if (counts[at] == list[at].most_communities()) return;
    const double size = list[at].most_communities() / (counts[at] + 1.0);
    queue.emplace(counts[at] > 0 ? size : list[at].pin_count > 0 ? 2 : 0, -at);
  };
  for (Index at = 0; at < count_of(list); ++at) offer(at);
  for (; missing > 0 && !queue.empty(); --missing) {
    const Index at = -queue.top().second;
    queue.pop();
    ++counts[at];
    offer(at);
  }
}

// Each component's share of `wanted` communities. Where fragments cannot all stand alone, the other
// components are split instead, unless that would more than double their communities.
std::vector<Index> allot(const std::vector<Component>& list, const std::vector<Found>& found,
                         Index wanted) {
  std::vector<Index> counts;
  counts.reserve(found.size());
  for (const Found& one : found) counts.push_back(one.count);
  Index total = std::accumulate(counts.begin(), counts.end(), 0);
  Index real = total;
  for (Index at = 1; at < count_of(list); ++at) real -= list[at].is_fragment() ? counts[at] : 0;
  const Index kept = total <= wanted || wanted > 2 * real ? wanted : real;
  for (Index at = count_of(list) - 1; at > 0 && total > kept; --at) {
    if (list[at].is_fragment()) total -= std::exchange(counts[at], 0);
  }
  if (total > wanted) take_away(list, found, total - wanted, counts);
  if (total < wanted) add_more(list, wanted - total, counts);
  return counts;
}

// Nodes without a community of their own believe in the others by their sizes.
Belief belief_by_size(const std::vector<Belief>& beliefs, Index communities) {
  std::vector<std::pair<double, Index>> sizes(communities);
  double total = 0;
  for (Index label = 0; label < communities; ++label) sizes[label].second = label;
  for (const Belief& belief : beliefs) {
    if (belief[0].community == kNone) continue;
    --sizes[belief[0].community].first;
    --total;
  }
  std::sort(sizes.begin(), sizes.end());
  Belief belief;
  for (Index at = 0; at < std::min(communities, kListed); ++at) {
    belief[at] = {sizes[at].second, static_cast<float>(sizes[at].first / total)};
  }
  return belief;
}

// A component with fewer levels than the deepest stays at its finest for longer.
std::vector<Labels> levels_of(const std::vector<Found>& found) {
  std::vector<std::vector<Labels>> own(found.size());
  std::size_t depth = 0;
  for (std::size_t at = 0; at < found.size(); ++at) {
    if (found[at].count > 2) own[at] = coarser_levels(found[at].count, found[at].merges);
    depth = std::max(depth, own[at].size());
  }
  std::vector<Labels> levels(depth);
  for (std::size_t level = 0; level < depth; ++level) {
    Index first = 0;
    for (std::size_t at = 0; at < found.size(); ++at) {
      const Labels names = own[at].empty() ? singletons(found[at].count)
                                           : own[at][std::min(level, own[at].size() - 1)];
      for (const Index name : names) levels[level].push_back(first + name);
      first += label_bound(names);
    }
  }
  return levels;
}

// The trail follows the largest component, with the others as they were found.
Trail trail_of(const std::vector<Component>& list, const std::vector<Found>& found) {
  const std::vector<double> apart = separations(list, found);
  double evidence = std::accumulate(apart.begin(), apart.end(), 0.0);
  Index others = 0;
  for (Index at = 1; at < count_of(list); ++at) {
    evidence += found[at].fit.evidence;
    others += found[at].count;
  }
  Trail trail{{others + found[0].count, evidence + found[0].fit.evidence}};
  for (const auto& [count, value] : found[0].trail) trail[others + count] = evidence + value;
  return trail;
}

Outcome assemble(const std::vector<Component>& list, std::vector<Found>& found, Index node_count) {
  Outcome outcome;
  outcome.beliefs.resize(node_count);
  outcome.levels = levels_of(found);
  const std::vector<double> apart = separations(list, found);
  outcome.evidence = outcome.log_likelihood = std::accumulate(apart.begin(), apart.end(), 0.0);
  for (Index at = 0; at < count_of(list); ++at) {
    Found& one = found[at];
    const Index first = count_of(outcome.is_fragment);
    outcome.is_fragment.resize(first + one.count,
                               list[at].is_fragment() && one.count == 1 && at > 0);
    outcome.component_of_community.resize(first + one.count, at);
    for (Index local = 0; local < count_of(list[at].nodes) && one.count > 0; ++local) {
      Belief belief = one.count > 1 ? one.fit.beliefs[local] : certain_of(0);
      for (Entry& entry : belief) entry.community += entry.community == kNone ? 0 : first;
      outcome.beliefs[list[at].nodes[local]] = belief;
    }
    if (one.count < 2) continue;
    one.model.first_community = first;
    if (!one.model.strengths.logs.empty()) one.model.nodes = list[at].nodes;
    outcome.models.push_back(std::move(one.model));
    outcome.evidence += one.fit.evidence;
    outcome.log_likelihood += one.fit.log_likelihood;
    outcome.converged = outcome.converged && one.fit.converged;
  }
  const Index communities = count_of(outcome.is_fragment);
  const Belief unknown = belief_by_size(outcome.beliefs, communities);
  for (Belief& belief : outcome.beliefs) belief = belief[0].community == kNone ? unknown : belief;
  return outcome;
}

}  // namespace

Outcome find(Hypergraph hypergraph, Attributes attributes, Labels fixed, Index count,
             const Plan& plan, Executor& executor) {
  const Index node_count = hypergraph.node_count;
  const Components components(distinct_hyperedges(std::move(hypergraph), executor),
                              std::move(attributes), std::move(fixed), count);
  const std::vector<Component>& list = components.list;
  // Every component is searched with the same seeds, so that none depends on the others.
  const auto plan_of = [&](Index at) {
    return Plan{plan.stream, plan.restarts,
                plan.start.empty() ? Labels() : spread(plan.start, list[at].nodes), plan.without};
  };
  std::vector<Found> found(list.size());
  for (Index at = 0; at < count_of(list); ++at) {
    found[at].count = list[at].pin_count > 0 || list[at].anchor_count > 0 || at == 0 ? 1 : 0;
    if (list[at].surplus() < kCommunityCost && list[at].anchor_count < 2) continue;
    Data data = components.data_of(at, executor);
    Searched searched = fit_component(data, plan_of(at), executor);
    found[at].dispersion = data.dispersion;
    found[at].trail = std::move(searched.trail);
    keep(data, std::move(searched.fit), found[at], executor);
  }
  const Trail free = trail_of(list, found);
  const std::vector<Index> counts = count > 0 ? allot(list, found, count) : std::vector<Index>();
  for (Index at = 0; at < count_of(counts); ++at) {
    if (counts[at] == found[at].count) continue;
    if (counts[at] < 2) {
      found[at].count = counts[at];
      continue;
    }
    Data data = components.data_of(at, executor);
    data.dispersion = found[at].dispersion;
    keep(data, fit_component(data, plan_of(at), found[at].fit, counts[at], executor).fit, found[at],
         executor);
  }
  Outcome outcome = assemble(list, found, node_count);
  outcome.trail = free;
  outcome.trail[1] = 0;
  outcome.trail[count_of(outcome.is_fragment)] = outcome.evidence;
  return outcome;
}

}  // namespace hypercomm::blockmodel

#include "core/blockmodel/components.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/data/labels.h"
#include "core/support/disjoint_sets.h"

namespace hypercomm::blockmodel {
namespace {

// Numbers the components by falling size.
Labels tied_together(const Hypergraph& hyperedges, const Hypergraph& sets, const Labels& fixed) {
  DisjointSets ties(hyperedges.node_count);
  const auto tie = [&](Index one, Index other) {
    one = ties.root_of(one);
    other = ties.root_of(other);
    ties.unite(std::min(one, other), std::max(one, other));
  };
  for (const Hypergraph* graph : {&hyperedges, &sets}) {
    for (Index edge = 0; edge < graph->edge_count(); ++edge) {
      for (const Index node : graph->members(edge)) tie(*graph->members(edge).begin(), node);
    }
  }
  Labels holders(label_bound(fixed), kNone);
  Labels labels(hyperedges.node_count);
  for (Index node = 0; node < count_of(fixed); ++node) {
    if (fixed[node] == kNone) continue;
    if (holders[fixed[node]] == kNone) holders[fixed[node]] = node;
    tie(holders[fixed[node]], node);
  }
  for (Index node = 0; node < count_of(labels); ++node) labels[node] = ties.root_of(node);
  std::vector<Index> sizes(compact(labels));
  for (const Index label : labels) ++sizes[label];
  Labels order = singletons(count_of(sizes));
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return sizes[a] > sizes[b]; });
  return spread(gather(singletons(count_of(order)), order), labels);
}

// Sweeps are quicker over hyperedges of one size in a row, and by their first nodes. The sets of
// attributes follow, up to `total`.
std::vector<Index> reading_order(const Hypergraph& hyperedges, Index total) {
  const auto sort_by = [](std::vector<Index>& edges, Index keys, const auto& key_of) {
    std::vector<Index> next(keys + 1);
    for (const Index edge : edges) ++next[key_of(edge) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const Index edge : std::vector<Index>(edges)) edges[next[key_of(edge)]++] = edge;
  };
  std::vector<Index> edges = singletons(hyperedges.edge_count());
  sort_by(edges, hyperedges.node_count,
          [&](Index edge) { return *hyperedges.members(edge).begin(); });
  sort_by(edges, kWidestPaired + 1,
          [&](Index edge) { return std::min(hyperedges.size(edge), kWidestPaired); });
  while (count_of(edges) < total) edges.push_back(count_of(edges));
  return edges;
}

}  // namespace

Components::Components(Distinct hyperedges, Attributes attributes, Labels fixed, Index wanted)
    : hyperedges_(std::move(hyperedges)),
      attributes_(std::move(attributes)),
      fixed_(std::move(fixed)) {
  fixed_.resize(hyperedges_.node_count, kNone);
  sort_into(tied_together(hyperedges_, attributes_.sets, fixed_));
  // Where fixed labels leave too few communities for the other components, all must share them.
  Index needed = 0;
  for (const Component& one : list) needed += one.is_fragment() ? 0 : std::max(one.anchor_count, 1);
  if (wanted > 0 && wanted < needed && label_bound(fixed_) > 0) sort_into(Labels(fixed_.size()));
}

void Components::sort_into(const Labels& labels) {
  list.assign(label_bound(labels), {});
  local_.clear();
  anchors_ = fixed_;
  Labels local_anchors(label_bound(fixed_), kNone);
  for (Index node = 0; node < count_of(labels); ++node) {
    Component& component = list[labels[node]];
    local_.push_back(count_of(component.nodes));
    component.nodes.push_back(node);
    if (fixed_[node] == kNone) continue;
    ++component.fixed_count;
    Index& anchor = local_anchors[fixed_[node]];
    if (anchor == kNone) anchor = component.anchor_count++;
    anchors_[node] = anchor;
  }
  Labels owners;
  for (const Hypergraph* graph : std::array<Hypergraph*, 2>{&hyperedges_, &attributes_.sets}) {
    for (Index edge = 0; edge < graph->edge_count(); ++edge) {
      owners.push_back(graph->size(edge) > 1 ? labels[*graph->members(edge).begin()] : kNone);
      if (owners.back() == kNone) continue;
      ++list[owners.back()].edge_count;
      list[owners.back()].pin_count += graph->size(edge);
    }
  }
  edge_offsets_ = {0};
  for (const Component& one : list) edge_offsets_.push_back(edge_offsets_.back() + one.edge_count);
  std::vector<Index> next = edge_offsets_;
  edges_.resize(edge_offsets_.back());
  for (const Index edge : reading_order(hyperedges_, count_of(owners))) {
    if (owners[edge] != kNone) edges_[next[owners[edge]]++] = edge;
  }
}

Data Components::data_of(Index component, Executor& executor) const {
  Distinct graph;
  Attributes attributes;
  graph.node_count = count_of(list[component].nodes);
  graph.pins.reserve(list[component].pin_count);
  for (Index at = edge_offsets_[component]; at < edge_offsets_[component + 1]; ++at) {
    const Index set = edges_[at] - hyperedges_.edge_count();
    Hypergraph& into = set < 0 ? graph : attributes.sets;
    for (const Index node :
         set < 0 ? hyperedges_.members(edges_[at]) : attributes_.sets.members(set)) {
      into.pins.push_back(local_[node]);
    }
    into.close_edge(set < 0 ? hyperedges_.weights[edges_[at]] : 1);
    if (set < 0) graph.repeats.push_back(hyperedges_.repeats[edges_[at]]);
    if (set >= 0) attributes.variables.push_back(attributes_.variables[set]);
  }
  attributes.variable_count = attributes_.variable_count;
  return prepare(std::move(graph), attributes, spread(anchors_, list[component].nodes), executor);
}

}  // namespace hypercomm::blockmodel

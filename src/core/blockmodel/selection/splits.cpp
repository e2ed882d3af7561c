#include "core/blockmodel/selection/splits.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/blockmodel/schedule.h"
#include "core/data/labels.h"

namespace hypercomm::blockmodel {
namespace {

// The groups of pins that pass messages to each other. A group's weight is that of each message.
Hypergraph groups_of(const Data& data, const Emphasis& emphasis, const Labels& labels,
                     Reach reach) {
  const Hypergraph& graph = data.graph;
  Hypergraph groups;
  groups.pins.reserve(graph.pins.size());
  std::vector<Index> members;
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    const auto label_of = [&](Index node) { return reach == Reach::kWithin ? labels[node] : 0; };
    members.assign(graph.members(edge).begin(), graph.members(edge).end());
    const auto in_order = [&](Index one, Index other) {
      return std::pair(label_of(one), one) < std::pair(label_of(other), other);
    };
    if (!std::is_sorted(members.begin(), members.end(), in_order)) {
      std::sort(members.begin(), members.end(), in_order);
    }
    for (auto run = members.begin(); run != members.end();) {
      const auto end = std::find_if(run, members.end(),
                                    [&](Index node) { return label_of(node) != label_of(*run); });
      if (end - run > 1) {
        groups.pins.insert(groups.pins.end(), run, end);
        groups.close_edge(emphasis[data.class_of_edge[edge]] / (graph.size(edge) - 1));
      }
      run = end;
    }
  }
  return groups;
}

class PowerIteration {
 public:
  PowerIteration(Hypergraph groups, const Labels& labels, Index communities, Random& random)
      : groups_(std::move(groups)),
        nodes_(labels.size()),
        messages_(groups_.pins.size()),
        parts_(communities) {
    for (Index group = 0; group < groups_.edge_count(); ++group) {
      const auto reach = static_cast<float>(groups_.weights[group] * (groups_.size(group) - 1));
      for (const Index node : groups_.members(group)) nodes_[node].degree += reach;
    }
    for (Index node = 0; node < count_of(labels); ++node) {
      parts_[labels[node]].degree += nodes_[node].degree;
      ++parts_[labels[node]].nodes;
    }
    for (Index node = 0; node < count_of(labels); ++node) {
      Node& one = nodes_[node];
      const Part& part = parts_[one.label = labels[node]];
      // Damping by degree keeps the vector from gathering on the hubs.
      one.damping = static_cast<float>(1 / std::sqrt(one.degree + part.degree / part.nodes + 1e-9));
      one.next = one.degree > 0 ? static_cast<float>(random.uniform() - 0.5) : 0;
    }
    renew();
  }

  // Keeping a part of each message favours the positive eigenvalues.
  void step(float kept) {
    for (Index group = 0; group < groups_.edge_count(); ++group) {
      const Index first = groups_.offsets[group];
      const Index last = groups_.offsets[group + 1];
      float sum = 0;
      for (Index pin = first; pin < last; ++pin) {
        const Node& node = nodes_[groups_.pins[pin]];
        sum += node.value - node.scale * messages_[pin];
      }
      const auto weight = static_cast<float>(groups_.weights[group]);
      const float reach = weight * static_cast<float>(last - first - 1);
      for (Index pin = first; pin < last; ++pin) {
        Node& node = nodes_[groups_.pins[pin]];
        const float own = node.value - node.scale * messages_[pin];
        node.next += messages_[pin] = weight * (sum - own) + kept * messages_[pin];
        node.echo += reach * messages_[pin];
      }
    }
    renew();
  }

  [[nodiscard]] bool has_settled() const {
    return std::all_of(parts_.begin(), parts_.end(),
                       [](const Part& part) { return std::abs(part.coherence) > kSettled; });
  }

  [[nodiscard]] Cuts cuts() const {
    Cuts result;
    for (const Node& node : nodes_) result.scores.push_back(node.degree > 0 ? node.value : 0);
    for (const Part& part : parts_) result.coherence.push_back(part.coherence);
    return result;
  }

 private:
  struct Node {
    float value = 0;  // its message to a group is value - scale * that group's message
    float scale = 0;
    float next = 0;
    float echo = 0;
    float degree = 0;
    float damping = 0;
    Index label = 0;
  };
  struct Part {
    double degree = 0;
    double nodes = 0;
    double coherence = 0;
    double mean = 0;
    double squares = 0;
  };

  // Centres the messages of each community, and scales its vector to length one.
  void renew() {
    for (Part& part : parts_) part.mean = part.squares = part.coherence = 0;
    for (const Node& node : nodes_) {
      Part& part = parts_[node.label];
      part.mean += node.damping * (node.degree * node.next - node.echo);
    }
    for (Part& part : parts_) part.mean /= part.degree + 1e-9;
    for (Node& node : nodes_) {
      Part& part = parts_[node.label];
      node.next = node.degree > 0 ? static_cast<float>(node.damping * node.next - part.mean) : 0;
      part.squares += static_cast<double>(node.next) * node.next;
      part.coherence += static_cast<double>(node.next) * node.value;
    }
    for (Part& part : parts_) {
      part.squares = 1 / std::sqrt(part.squares + 1e-24);
      part.coherence *= part.squares;
    }
    for (Node& node : nodes_) {
      const auto unit = static_cast<float>(parts_[node.label].squares);
      node.value = node.next * unit;
      node.scale = unit < 1e9F ? node.damping * unit : 0;
      node.next = node.echo = 0;
    }
  }

  Hypergraph groups_;
  std::vector<Node> nodes_;
  std::vector<float> messages_;
  std::vector<Part> parts_;
};

std::vector<std::vector<Index>> members_by_label(const Labels& labels) {
  std::vector<std::vector<Index>> members(label_bound(labels));
  for (Index node = 0; node < count_of(labels); ++node) members[labels[node]].push_back(node);
  return members;
}

}  // namespace

Cuts spectral_cuts(const Data& data, const Emphasis& emphasis, const Labels& labels, Reach reach,
                   Random& random, Executor& executor, int steps) {
  PowerIteration iteration(groups_of(data, emphasis, labels, reach), labels, label_bound(labels),
                           random);
  for (int step = 0; step < steps && !iteration.has_settled(); ++step) {
    executor.check();
    iteration.step(reach == Reach::kWithin ? kKeptWithin : 0);
  }
  return iteration.cuts();
}

Cuts degree_cuts(const Data& data, const Labels& labels) {
  Cuts cuts{std::vector<float>(labels.size()), std::vector<double>(label_bound(labels), 1)};
  for (const std::vector<Index>& members : members_by_label(labels)) {
    double mean = 0;
    for (const Index node : members) mean += 1.0 * data.hyperedge_degrees[node] / count_of(members);
    for (const Index node : members)
      cuts.scores[node] = data.hyperedge_degrees[node] > mean ? 1 : 0;
  }
  return cuts;
}

void even_out(Cuts& cuts, const Labels& labels) {
  for (std::vector<Index>& members : members_by_label(labels)) {
    const auto leaving = std::count_if(members.begin(), members.end(),
                                       [&](Index node) { return cuts.scores[node] > 0; });
    if (5 * std::min(leaving, count_of(members) - leaving) > count_of(members)) continue;
    std::stable_sort(members.begin(), members.end(),
                     [&](Index one, Index other) { return cuts.scores[one] < cuts.scores[other]; });
    for (Index at = 0; at < count_of(members); ++at) {
      cuts.scores[members[at]] = 2 * at + 1 >= count_of(members) ? 1 : -1;
    }
  }
}

}  // namespace hypercomm::blockmodel

#include "core/blockmodel/inference/truncated/messages.h"

#include <utility>

namespace hypercomm::blockmodel::truncated {

// Makes room for a model.
void Messages::lay_out(Index communities, bool shared_types) {
  const Index narrow = std::clamp(communities, 2, shared_types ? 2 * kListed : kListed);
  const Index wide = std::clamp(communities, 2, kMostListed);
  if (narrow == narrow_ && wide == wide_) return;
  narrow_ = narrow;
  wide_ = wide;
  const Hypergraph& graph = data_.graph;
  std::vector<std::size_t> places(graph.pins.size());
  edge_places_.resize(graph.edge_count());
  std::size_t place = 0;
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    edge_places_[edge] = place;
    for (Index pin = graph.offsets[edge]; pin < graph.offsets[edge + 1]; ++pin) {
      places[pin] = place;
      place += 1 + width(edge);
    }
  }
  node_places_.resize(places.size() + kLookAhead);
  for (Index at = 0; at < count_of(places); ++at) node_places_[at] = places[data_.node_pins[at]];
  if (entries_.size() < place) {
    entries_ = {};
    entries_.resize(place);
  }
}

void Messages::send_outlined(Index node, const Belief& belief,
                             const std::vector<Outline>& outlines) {
  float others = 0;
  for (const Entry& entry : belief) others += &entry == belief.data() ? 0 : entry.value;
  for (Index at = data_.node_offsets[node]; at < data_.node_offsets[node + 1]; ++at) {
    prefetch_after(at);
    const Message message = of_node_pin(at);
    const float level = outlines[at].unlisted();
    const float open = outlines[at].open();
    Index listed = 1;
    float first = 1 - level;
    for (const Entry& entry : belief) {
      if (&entry == belief.data() || entry.value * open <= kFaintMass * others) continue;
      message.begin()[listed] = {entry.community, entry.value * open / others};
      first -= message.begin()[listed++].value;
    }
    *message.begin() = {belief[0].community, std::max(first, static_cast<float>(kFaintPosterior))};
    message.close(listed, level);
  }
}

void Messages::send_belief(const Tables& probabilities, Index node, const Belief& belief) {
  const Index first = data_.node_offsets[node];
  for (Index at = first; at < data_.node_offsets[node + 1]; ++at) {
    prefetch_after(at);
    const Layer layer = at - first < data_.hyperedge_degrees[node] ? kHyperedges : kAttributes;
    if (belief[0].value == 1) {
      of_node_pin(at).rest_in(belief[0].community);
    } else {
      of_node_pin(at).set_from_node(belief, probabilities.volume[layer]);
    }
  }
}

void Messages::divide_out(Index edge, const std::vector<Belief>& beliefs,
                          const std::vector<double>& shares) {
  Entry* head = of_edge(edge);
  for (const Index node : data_.graph.members(edge)) {
    const Message message(std::exchange(head, head + width(edge) + 1));
    const Belief& belief = beliefs[node];
    std::array<double, kListed> masses{};
    double rest = 1;
    Index count = 0;
    for (; count < kListed && belief[count].community != kNone; ++count) {
      rest -= masses[count] = belief[count].value;
      for (const auto [community, value] : message) {
        if (community == belief[count].community) masses[count] /= value;
      }
    }
    message.set_from_node(belief, masses, count, std::max(rest, 0.0), shares);
  }
}

std::vector<Outline> Messages::outlines(const NodeStates& nodes) {
  std::vector<Outline> outlines(data_.pin_count());
  for (Index node = 0; node < data_.node_count(); ++node) {
    if (nodes.rests[node] > 0) continue;
    for (Index at = data_.node_offsets[node]; at < data_.node_offsets[node + 1]; ++at) {
      prefetch_after(at);
      const Message message = of_node_pin(at);
      const bool listed = message.begin() != message.end() &&
                          message.begin()->community == nodes.beliefs[node][0].community;
      outlines[at] = Outline::of(listed ? message.begin()->value : 0, message.level());
    }
  }
  return outlines;
}

void Messages::load(const Tables& probabilities, const NodeStates& nodes, Executor& executor) {
  lay_out(probabilities.community_count(), probabilities.type_count() > 0);
  executor.for_ranges(data_.node_count(), 16 * kNodesPerTask, [&](Index begin, Index end, int) {
    for (Index node = begin; node < end; ++node) {
      const Belief& belief = nodes.beliefs[node];
      if (nodes.rests[node] > 0) {
        send_belief(probabilities, node, certain_of(belief[0].community));
      } else if (nodes.outlines.empty()) {
        send_belief(probabilities, node, belief);
      } else {
        send_outlined(node, belief, nodes.outlines);
      }
    }
  });
}

}  // namespace hypercomm::blockmodel::truncated

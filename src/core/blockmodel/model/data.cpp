#include "core/blockmodel/model/data.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/blockmodel/model/weights.h"
#include "core/blockmodel/schedule.h"
#include "core/data/labels.h"
#include "core/data/reshape.h"
#include "core/support/key_set.h"

namespace hypercomm::blockmodel {
namespace {

constexpr Index kCheckEvery = 1 << 16;

// Of the classes nearest in size, the one with most hyperedges.
Index nearest_class(const std::vector<EdgeClass>& classes, Index size) {
  const auto key = [&](const EdgeClass& one) {
    return std::tuple(one.layer, std::max({one.min_size - size, size - one.max_size, 0}),
                      -one.count);
  };
  const auto nearest = std::min_element(
      classes.begin(), classes.end(),
      [&](const EdgeClass& one, const EdgeClass& other) { return key(one) < key(other); });
  return static_cast<Index>(nearest - classes.begin());
}

// The attributes' classes come last, in the order of their variables.
void append_attributes(Data& data, const Attributes& attributes, bool classified) {
  if (!classified && attributes.sets.edge_count() > 0) {
    data.classes.resize(data.classes.size() + attributes.variable_count, {kAttributes});
  }
  const auto first = static_cast<Index>(
      std::count_if(data.classes.begin(), data.classes.end(),
                    [](const EdgeClass& one) { return one.layer == kHyperedges; }));
  for (Index set = 0; set < attributes.sets.edge_count(); ++set) {
    if (attributes.sets.size(set) < 2) continue;
    for (const Index node : attributes.sets.members(set)) data.graph.pins.push_back(node);
    data.graph.close_edge();
    data.class_of_edge.push_back(first + attributes.variables[set]);
    data.classes.at(data.class_of_edge.back()).include(attributes.sets.size(set), 1);
  }
}

void index_pins(Data& data) {
  const std::vector<Index>& pins = data.graph.pins;
  const Index hyperedge_pins = data.graph.offsets[data.hyperedge_count];
  data.pin_counts = {1.0 * hyperedge_pins, 1.0 * (data.pin_count() - hyperedge_pins)};
  data.hyperedge_degrees.resize(data.node_count());
  for (Index pin = 0; pin < hyperedge_pins; ++pin) ++data.hyperedge_degrees[pins[pin]];
  data.greatest_degree = label_bound(data.hyperedge_degrees) - 1;
  data.node_offsets.assign(data.node_count() + 1, 0);
  for (const Index node : pins) ++data.node_offsets[node + 1];
  std::partial_sum(data.node_offsets.begin(), data.node_offsets.end(), data.node_offsets.begin());
  std::vector<Index> next = data.node_offsets;
  data.node_pins.resize(pins.size());
  for (Index pin = 0; pin < count_of(pins); ++pin) data.node_pins[next[pins[pin]]++] = pin;
}

// The degree at which each band but the first starts. Bands are equal steps of log(degree + mean
// degree), standardised: that is near normal for Poisson degrees, and tames a heavy tail.
std::vector<double> degree_bands(const Data& data) {
  const double shift = data.pin_counts[kHyperedges] / data.node_count() + kLeastVolume;
  double mean = 0;
  double square = 0;
  for (const Index degree : data.hyperedge_degrees) {
    const double score = std::log((degree / shift + 1) / 2);
    mean += score / data.node_count();
    square += score * score / data.node_count();
  }
  const double step = kBandWidth * std::sqrt(std::max(square - mean * mean, 1e-4));
  std::vector<double> starts;
  for (Index band = -kBandsEachSide; band < kBandsEachSide; ++band) {
    starts.push_back(shift * (2 * std::exp(mean + (band + 0.5) * step) - 1));
  }
  return starts;
}

}  // namespace

void EdgeClass::include(Index size, double weight) {
  if (count++ == 0) *this = {layer, 1, 0, size, size, weight, weight};
  pins += size;
  min_size = std::min(min_size, size);
  max_size = std::max(max_size, size);
  min_weight = std::min(min_weight, weight);
  max_weight = std::max(max_weight, weight);
}

Distinct distinct_hyperedges(Hypergraph given, Executor& executor) {
  drop_repeated_pins(given);
  std::size_t slot_count = 2;
  while (slot_count < 2 * given.weights.size()) slot_count *= 2;
  std::vector<Index> slots(slot_count, kNone);
  Distinct merged;
  merged.node_count = given.node_count;
  merged.pins.reserve(given.pins.size());
  for (Index edge = 0; edge < given.edge_count(); ++edge) {
    if (edge % kCheckEvery == 0) executor.check();
    if (!given.counts(edge)) continue;
    const auto begin = given.pins.begin() + given.offsets[edge];
    const auto end = begin + given.size(edge);
    std::sort(begin, end);
    const auto repeats = [&](Index other) {
      return merged.size(other) == given.size(edge) &&
             std::equal(begin, end, merged.pins.begin() + merged.offsets[other]);
    };
    std::size_t slot = node_set_key(begin, end) & (slot_count - 1);
    while (slots[slot] != kNone && !repeats(slots[slot])) slot = (slot + 1) & (slot_count - 1);
    if (slots[slot] == kNone) {
      slots[slot] = merged.edge_count();
      merged.pins.insert(merged.pins.end(), begin, end);
      merged.close_edge(0);
      merged.repeats.push_back(0);
    }
    merged.weights[slots[slot]] += given.weights[edge];
    ++merged.repeats[slots[slot]];
  }
  return merged;
}

Data prepare(Distinct hyperedges, const Attributes& attributes, Labels fixed, Executor& executor,
             std::vector<EdgeClass> classes, std::vector<double> band_starts) {
  Data data;
  const std::vector<Index> repeats = std::move(hyperedges.repeats);
  data.graph = std::move(hyperedges);
  data.hyperedge_count = data.graph.edge_count();
  data.fixed = std::move(fixed);
  data.fixed.resize(data.node_count(), kNone);
  data.anchor_count = label_bound(data.fixed);
  data.classes = std::move(classes);
  const bool classified = !data.classes.empty();
  if (!classified) classify_hyperedges(data, repeats, executor);
  for (Index edge = 0; classified && edge < data.hyperedge_count; ++edge) {
    data.class_of_edge.push_back(nearest_class(data.classes, data.graph.size(edge)));
  }
  append_attributes(data, attributes, classified);
  executor.check();
  index_pins(data);
  data.band_starts = band_starts.empty() ? degree_bands(data) : std::move(band_starts);
  for (const Index degree : data.hyperedge_degrees) {
    const auto after = std::upper_bound(data.band_starts.begin(), data.band_starts.end(), degree);
    data.band_of_node.push_back(static_cast<std::uint8_t>(after - data.band_starts.begin()));
  }
  return data;
}

}  // namespace hypercomm::blockmodel

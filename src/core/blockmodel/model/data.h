// A hypergraph as the blockmodel reads it.
#ifndef HYPERCOMM_BLOCKMODEL_DATA_H
#define HYPERCOMM_BLOCKMODEL_DATA_H

#include <array>
#include <cstdint>
#include <vector>

#include "core/blockmodel/model/strengths.h"
#include "core/blockmodel/schedule.h"
#include "core/data/hypergraph.h"
#include "core/support/executor.h"

namespace hypercomm::blockmodel {

// Hyperedges and attributes each have their own degrees and volumes.
enum Layer : std::uint8_t { kHyperedges, kAttributes };
constexpr int kLayers = 2;

// For each value of each attribute, the set of nodes that have it.
struct Attributes {
  Hypergraph sets;
  Labels variables;  // of each set
  Index variable_count = 0;
};

// Hyperedges of like size and weight, or the sets of one attribute. They share parameters.
struct EdgeClass {
  Layer layer = kHyperedges;
  Index count = 0;
  Index pins = 0;
  Index min_size = 0;
  Index max_size = 0;
  double min_weight = 0;
  double max_weight = 0;
  double heaviness = 1;  // among hyperedges of like size, on average 1

  void include(Index size, double weight);
};

// Hyperedges whose repeats are merged, and their weights added.
struct Distinct : Hypergraph {
  std::vector<Index> repeats;
};

// Nodes have habits of their own, so a node's hyperedges say less than independent ones would.
struct Dispersion {
  double factor = 1;  // by which the variance of the nodes' counts exceeds the model's
  std::array<double, kLayers> correlation{};  // between two pins of one node
};

struct Data {
  // The hyperedges, then the attributes' sets. The model reads a weight through its class.
  Hypergraph graph;
  Index hyperedge_count = 0;
  std::vector<EdgeClass> classes;
  Labels class_of_edge;
  Strengths strengths;

  // Node i has the pins node_pins[node_offsets[i]], ..., node_pins[node_offsets[i + 1] - 1].
  std::vector<Index> node_offsets;
  std::vector<Index> node_pins;
  std::vector<Index> hyperedge_degrees;
  Index greatest_degree = 0;
  std::array<double, kLayers> pin_counts{};

  // The prior of a node's community depends on its band of degrees.
  std::vector<double> band_starts;
  std::vector<std::uint8_t> band_of_node;

  Dispersion dispersion;

  Labels fixed;  // kNone for a free node
  Index anchor_count = 0;

  [[nodiscard]] Index node_count() const { return graph.node_count; }
  [[nodiscard]] Index pin_count() const { return count_of(graph.pins); }
  [[nodiscard]] bool has_attributes() const { return graph.edge_count() > hyperedge_count; }
  [[nodiscard]] Index degree(Index node) const {
    return node_offsets[node + 1] - node_offsets[node];
  }
  [[nodiscard]] Index degree(Index node, int layer) const {
    return layer == kHyperedges ? hyperedge_degrees[node] : degree(node) - hyperedge_degrees[node];
  }
};

// Counts each node once in a hyperedge, drops hyperedges that count in no degree, and merges
// repeats, adding their weights.
Distinct distinct_hyperedges(Hypergraph given, Executor& executor);

// `fixed` may be empty. With `classes` and `band_starts` from an earlier fit, the data are read as
// that fit read its own, and weights are ignored.
Data prepare(Distinct hyperedges, const Attributes& attributes, Labels fixed, Executor& executor,
             std::vector<EdgeClass> classes = {}, std::vector<double> band_starts = {});

}  // namespace hypercomm::blockmodel

#endif

#include "core/blockmodel/selection/start.h"

#include <algorithm>
#include <cmath>

#include "core/blockmodel/model/sparse.h"
#include "core/blockmodel/schedule.h"
#include "core/blockmodel/selection/splits.h"
#include "core/data/labels.h"
#include "core/methods/leiden.h"

namespace hypercomm::blockmodel {
namespace {

// The resolution at which modularity is the likelihood of the planted partition model that fits
// these labels (Newman 2016).
double matching_resolution(const Hypergraph& graph, const Labels& labels) {
  std::vector<double> volumes(label_bound(labels));
  Sparse<Sum> parts(count_of(volumes));
  double inside = 0;
  double total = 0;
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    if (!graph.counts(edge)) continue;
    for (const Index node : graph.members(edge)) ++parts[labels[node]].sum;
    for (const auto& part : parts) {
      volumes[part.key] += graph.weights[edge] * part.sum;
      inside += graph.weights[edge] * part.sum * (part.sum - 1) / (graph.size(edge) - 1);
    }
    total += graph.weights[edge] * graph.size(edge);
    parts.clear();
  }
  double chance = 0;
  for (const double volume : volumes) chance += volume * volume / total;
  const double within = inside / chance;
  const double between = (total - inside + 1) / (total - chance + 1);
  return within > between ? (within - between) / std::log(within / between) : 1;
}

// Modularity reads every community of a hyperedge for each of its pins, so it gets a wide hyperedge
// in random pieces. The clique reduction stays the same on average.
Hypergraph in_pieces(const Data& data, const Emphasis& emphasis, Random& random) {
  const Hypergraph& graph = data.graph;
  Hypergraph cut;
  cut.node_count = graph.node_count;
  std::vector<Index> members;
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    members.assign(graph.members(edge).begin(), graph.members(edge).end());
    const Index pieces = (graph.size(edge) - 1) / kPieceSize + 1;
    if (pieces > 1) random.shuffle(members);
    for (Index piece = 0; piece < pieces; ++piece) {
      for (Index at = piece; at < count_of(members); at += pieces) cut.pins.push_back(members[at]);
      cut.close_edge(emphasis[data.class_of_edge[edge]]);
    }
  }
  return cut;
}

}  // namespace

Emphasis first_emphasis(const Data& data, bool heeding) {
  Emphasis emphasis;
  for (const EdgeClass& one : data.classes) {
    emphasis.push_back(heeding ? one.heaviness : one.layer == kHyperedges ? 1 : kFaintMass);
  }
  return emphasis;
}

Labels modular_start(const Data& data, const Emphasis& emphasis, double fineness, Random& random,
                     Executor& executor) {
  const Hypergraph graph = in_pieces(data, emphasis, random);
  // Modularity lumps small communities together, so the resolution follows what it finds.
  const auto next = [&](const Labels& clusters, double resolution) {
    const double count = label_bound(clusters);
    if (data.pin_count() > kResolvedMeetings * count * count) return resolution;
    const double matching = matching_resolution(graph, clusters);
    if (matching < kResolutionGap * resolution) return resolution;
    return matching * (matching > kLumpedResolution ? 2 : 0.5);
  };
  return wclique_communities(graph, fineness * kFirstResolution, next, random, executor);
}

// Communities of like strength have nearly equal eigenvalues, so each power iteration ends at
// another mixture of them.
Labels spectral_start(const Data& data, const Emphasis& emphasis, Random& random,
                      Executor& executor) {
  Labels cells(data.node_count());
  for (int done = 0; done < kCrossedCuts; ++done) {
    const Cuts cut = spectral_cuts(data, emphasis, Labels(cells.size()), Reach::kAcross, random,
                                   executor, 3 * kPowerSteps);
    if (std::abs(cut.coherence[0]) < kCoherent) break;
    for (Index node = 0; node < data.node_count(); ++node) {
      cells[node] = 2 * cells[node] + (cut.scores[node] > 0 ? 1 : 0);
    }
  }
  compact(cells);
  return cells;
}

}  // namespace hypercomm::blockmodel

#include "core/blockmodel/prediction.h"

#include <numeric>
#include <utility>

namespace hypercomm::blockmodel {
namespace {

Data read_as(const Model& model, Hypergraph hyperedges, const Attributes& attributes,
             Executor& executor) {
  Data data = prepare({std::move(hyperedges), {}}, attributes, {}, executor, model.classes,
                      model.band_starts);
  for (int layer = 0; layer < kLayers; ++layer) {
    const std::vector<double>& volume = model.counts.volume[layer];
    data.pin_counts[layer] = std::accumulate(volume.begin(), volume.end(), 1.0);
  }
  return data;
}

// Where classes of one size differ in weight, lightest first, a hyperedge joins the last that its
// weight reaches.
void grade_by_weight(Data& data) {
  for (Index edge = 0; edge < data.hyperedge_count; ++edge) {
    const Index size = data.graph.size(edge);
    bool graded = false;
    for (Index row = 0; row < count_of(data.classes); ++row) {
      const EdgeClass& one = data.classes[row];
      if (one.layer != kHyperedges || size < one.min_size || size > one.max_size) continue;
      if (!graded || data.graph.weights[edge] >= one.min_weight) data.class_of_edge[edge] = row;
      graded = true;
    }
  }
}

Fit fit_from(const Model& model, std::vector<Belief> beliefs) {
  Fit fit;
  fit.beliefs = std::move(beliefs);
  fit.counts = model.counts;
  fit.concentrations = model.concentrations;
  return fit;
}

}  // namespace

std::vector<Weighed> weigh_hyperedges(const Model& model, Hypergraph hyperedges,
                                      std::vector<Belief> beliefs, bool seen, Executor& executor) {
  const Data data = read_as(model, std::move(hyperedges), {}, executor);
  Fit fit = fit_from(model, std::move(beliefs));
  Propagation propagation(data, executor);
  std::vector<Weighed> weighed;
  propagation.weigh_hyperedges(fit, seen, [&](Index, double log_factor, truncated::Factor& factor) {
    weighed.push_back({log_factor, factor.likeliest_holder()});
  });
  return weighed;
}

std::vector<Belief> place_nodes(const Model& model, Hypergraph hyperedges,
                                const Attributes& attributes, std::vector<Belief> known,
                                Executor& executor) {
  const Index first_new = count_of(known);
  Data data = read_as(model, std::move(hyperedges), attributes, executor);
  grade_by_weight(data);
  known.resize(data.node_count());
  Fit fit = fit_from(model, std::move(known));
  Propagation(data, executor).place(fit, first_new);
  return {fit.beliefs.begin() + first_new, fit.beliefs.end()};
}

}  // namespace hypercomm::blockmodel

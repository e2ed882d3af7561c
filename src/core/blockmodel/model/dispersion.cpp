#include "core/blockmodel/model/dispersion.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/blockmodel/model/sparse.h"
#include "core/blockmodel/schedule.h"
#include "core/data/labels.h"

namespace hypercomm::blockmodel {
namespace {

// A pin's profile is the share of its partners that lies in each community. The nodes' totals of
// the profiles are compared with those of independent pins, community by community.
class Profiles {
 public:
  Profiles(const Data& data, const Labels& labels, Layer layer)
      : layer_(layer),
        data_(data),
        labels_(labels),
        own_(label_bound(labels)),
        volumes_(label_bound(labels)) {
    for (Index node = 0; node < data.node_count(); ++node) {
      volumes_[labels[node]] += data.degree(node, layer);
    }
  }

  // Of a wide hyperedge, only some evenly spaced pins are read.
  void add(Index node) {
    const Hypergraph& graph = data_.graph;
    const Index pins = data_.degree(node, layer_);
    const Index start =
        data_.node_offsets[node] + (layer_ == kHyperedges ? 0 : data_.hyperedge_degrees[node]);
    double degree = 0;
    double squares = 0;
    for (Index at = 0; at < pins; ++at) {
      const Index pin = data_.node_pins[start + at];
      const auto after = std::upper_bound(graph.offsets.begin(), graph.offsets.end(), pin);
      const Index first = after[-1];
      const Index size = *after - first;
      const Index read = std::min(size - 1, kMostListed);
      double partners = 0;
      for (Index step = 0; step < read; ++step) {
        const auto ahead = 1 + static_cast<std::int64_t>(step) * (size - 1) / read;
        const Index partner = graph.pins[first + (pin - first + ahead) % size];
        // A partner whose other pins cannot outvote this one may owe its label to the node.
        if (data_.degree(partner) <= 2) continue;
        ++pin_[labels_[partner]].sum;
        ++partners;
      }
      for (const auto& count : pin_) {
        own_[count.key].sum += count.sum / partners;
        squares += count.sum * count.sum / (partners * partners);
      }
      degree += partners > 0 ? 1 : 0;
      pin_.clear();
    }
    if (degree == 0) return;
    // A node cannot be its own partner, and gets back the share that this takes from its community.
    double& inside = own_[labels_[node]].sum;
    const double lost = inside * pins / std::max(volumes_[labels_[node]] - pins, 1.0);
    inside += lost;
    const double weight = (degree - 1) / (degree + kTellingDegree);
    for (auto& total : own_) {
      total.sum *= degree / (degree + lost);
      cells_[total.key].sum += weight * total.sum;
      sums_.node_squares += weight * total.sum * total.sum / degree;
    }
    own_.clear();
    sums_.nodes += weight;
    sums_.pins += weight * degree;
    sums_.pin_squares += weight * squares;
    sums_.twice_weighted += weight * weight * degree;
    variance += 2 * weight * weight;
  }

  // A one-way analysis of variance, with the nodes as its groups.
  void close_community() {
    double mean_squares = 0;
    for (const Sum& cell : cells_) mean_squares += cell.sum * cell.sum / (sums_.pins + 1e-9);
    const double total = sums_.pin_squares - mean_squares;
    if (total > kLeastVolume) {
      const double fitted = sums_.twice_weighted / sums_.pins;  // what the mean takes
      excess += (sums_.node_squares - mean_squares) / total * (sums_.pins - fitted) -
                (sums_.nodes - fitted);
      companions += sums_.pins - sums_.nodes;
    }
    cells_.clear();
    sums_ = {};
  }

  // Weighted sums over the nodes: of Pearson's statistic less its mean for independent pins, of
  // its variance for those, and of a pin's companions at its node.
  double excess = 0;
  double variance = 0;
  double companions = 0;

 private:
  struct Sums {
    double nodes = 0;
    double pins = 0;
    double twice_weighted = 0;
    double pin_squares = 0;
    double node_squares = 0;
  };

  Layer layer_;
  const Data& data_;
  const Labels& labels_;
  Sparse<Sum> own_;
  std::vector<double> volumes_;
  Sparse<Sum> cells_{label_bound(labels_)};
  Sparse<Sum> pin_{label_bound(labels_)};
  Sums sums_;
};

double correlation_of(const Data& data, const Labels& labels, Layer layer, Executor& executor) {
  std::vector<std::pair<Index, Index>> sample;
  const Index stride = 1 + data.pin_count() / kDispersionPins;
  for (Index node = 0; node < data.node_count(); node += stride) {
    sample.emplace_back(labels[node], node);
  }
  std::sort(sample.begin(), sample.end());
  Profiles profiles(data, labels, layer);
  for (Index at = 0; at < count_of(sample); ++at) {
    if (at % kNodesPerTask == 0) executor.check();
    profiles.add(sample[at].second);
    if (at + 1 == count_of(sample) || sample[at + 1].first != sample[at].first) {
      profiles.close_community();
    }
  }
  // Only what exceeds two standard errors counts.
  const double excess = profiles.excess - 2 * std::sqrt(profiles.variance);
  return excess > 0 ? excess / profiles.companions : 0;
}

}  // namespace

Dispersion measure_dispersion(const Data& data, const Labels& labels, Executor& executor) {
  Dispersion dispersion;
  for (const Layer layer : {kHyperedges, kAttributes}) {
    if (data.pin_counts[layer] == 0) continue;
    dispersion.correlation[layer] = correlation_of(data, labels, layer, executor);
    double companions = 0;
    for (Index node = 0; node < data.node_count(); ++node) {
      companions += data.degree(node, layer) * (data.degree(node, layer) - 1.0);
    }
    const double effect = 1 + dispersion.correlation[layer] * companions / data.pin_counts[layer];
    dispersion.factor = std::clamp(effect, dispersion.factor, kGreatestDispersion);
  }
  return dispersion;
}

}  // namespace hypercomm::blockmodel

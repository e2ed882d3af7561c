#ifndef HYPERCOMM_BLOCKMODEL_FIELD_H
#define HYPERCOMM_BLOCKMODEL_FIELD_H

#include <algorithm>
#include <array>

#include "core/blockmodel/inference/beliefs.h"
#include "core/blockmodel/inference/lanes.h"
#include "core/blockmodel/model/rates.h"

namespace hypercomm::blockmodel {

// The likelihood divides by each community's volume once a pin. As nodes join a community, this
// field keeps that up to date: without it, all would crowd into one.
class Field {
 public:
  Field(const Data& data, const Rates& rates) : data_(data), rates_(rates) {
    for (auto& changes : changes_) changes.resize(rates.communities);
    for (auto& pushes : pushes_) pushes.resize(lanes_for(rates.communities));
  }

  // By community, the log factor for each pin of a node.
  [[nodiscard]] const Lanes* pushes(Layer layer) const { return pushes_[layer].data(); }

  void move(Index node, const Belief& before, const Belief& after) {
    if (before[0].community == after[0].community && before[0].value > 1 - kFaintMass &&
        after[0].value > 1 - kFaintMass) {
      return;
    }
    for (int layer = 0; layer < kLayers; ++layer) {
      const Index degree = data_.degree(node, layer);
      if (degree == 0) continue;
      const double share = degree / data_.pin_counts[layer];
      shift(layer, before, -share);
      shift(layer, after, share);
    }
  }

 private:
  // What a belief does not list is taken to follow the shares, and so to change none of them.
  void shift(int layer, const Belief& belief, double share) {
    double level = 0;
    if (belief.back().community != kNone && rates_.communities > kListed) {
      double unlisted = 1;
      level = 1;
      for (const auto [community, value] : belief) {
        level -= value;
        unlisted -= rates_.tables.volume[layer][community];
      }
      level /= std::max(unlisted, kFaintMass);
    }
    for (const auto [community, value] : belief) {
      if (community == kNone) break;
      double& change = changes_[layer][community];
      change += share * (value * rates_.inverse_share[layer][community] - level);
      // A bounded stand-in for -log(1 + change).
      cells(pushes_[layer].data())[community] =
          static_cast<float>(-2 * kFieldStrength * change / (2 + std::max(change, -1.0)));
    }
  }

  const Data& data_;
  const Rates& rates_;
  std::array<std::vector<double>, kLayers> changes_;
  std::array<Row, kLayers> pushes_;
};

}  // namespace hypercomm::blockmodel

#endif

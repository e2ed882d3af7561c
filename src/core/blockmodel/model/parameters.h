// The parameters of the blockmodel, and their estimates. vignette("blockmodel") defines them.
#ifndef HYPERCOMM_BLOCKMODEL_PARAMETERS_H
#define HYPERCOMM_BLOCKMODEL_PARAMETERS_H

#include <array>
#include <vector>

#include "core/blockmodel/model/data.h"
#include "core/blockmodel/model/dirichlet.h"

namespace hypercomm::blockmodel {

// Where the pins of a hyperedge fall: anywhere, in one community, in the communities of a type that
// several share, or in proportions of the hyperedge's own.
enum Family : std::uint8_t { kBackground, kOwn, kShared, kFree };
constexpr Index kFamilies = 4;

enum Fate : std::uint8_t { kInside, kStray };

struct SharedType {
  std::vector<Index> members;  // communities, rising
  std::vector<double> shares;  // of the pins, one for each member
  bool apart = false;          // do all pins fall in different communities?
};

// Expected counts, or the probabilities estimated from them: both have this shape. A family
// without counts is not in the model.
struct Tables {
  Table family;  // classes by families
  Table own;     // classes by communities
  Table shared;  // classes by shared types
  Table fate;    // classes by fates
  std::vector<SharedType> types;
  std::vector<double> background;  // the communities of strays
  Table prior;                     // degree bands by communities
  std::array<std::vector<double>, kLayers> volume;

  Tables() = default;
  Tables(Index classes, Index communities, std::vector<SharedType> shared_types);

  [[nodiscard]] Index community_count() const { return count_of(background); }
  [[nodiscard]] Index type_count() const { return count_of(types); }
  void keep_types(const std::vector<bool>& kept);
};

struct Estimate {
  Tables probabilities;
  double integrated = 0;  // the log likelihood of the counts, with the parameters integrated out
  double class_cost = 0;  // of the parameters that name no community
};

Estimate estimate(const Tables& counts);

// The log likelihood of the counts under the given probabilities.
double log_likelihood(const Tables& counts, const Tables& probabilities);

// The negative log prior of one shared type's list of communities.
double listing_cost(const SharedType& type, Index communities);

}  // namespace hypercomm::blockmodel

#endif

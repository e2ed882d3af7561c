#ifndef HYPERCOMM_BLOCKMODEL_SPLITS_H
#define HYPERCOMM_BLOCKMODEL_SPLITS_H

#include <cstdint>
#include <vector>

#include "core/blockmodel/selection/blocks.h"
#include "core/support/random.h"

namespace hypercomm::blockmodel {

// A way to cut each community in two.
struct Cuts {
  std::vector<float> scores;  // of each node; those above zero leave
  // Of each community: near 1 if the halves keep to themselves, near -1 if they avoid themselves,
  // and near 0 if the cut is noise.
  std::vector<double> coherence;
};

enum class Reach : std::uint8_t {
  kWithin,  // by the hyperedges inside each community
  kAcross,  // by all hyperedges, so that the cuts of several communities can agree
};

// By the leading eigenvector of the non-backtracking operator, centred in each community.
Cuts spectral_cuts(const Data& data, const Emphasis& emphasis, const Labels& labels, Reach reach,
                   Random& random, Executor& executor, int steps = kPowerSteps);

// At each community's mean degree.
Cuts degree_cuts(const Data& data, const Labels& labels);

// Moves each cut to its community's median, where it is too uneven to leave two real parts.
void even_out(Cuts& cuts, const Labels& labels);

}  // namespace hypercomm::blockmodel

#endif

// First fits: from a partition, or from another fit by merging or splitting its communities.
#ifndef HYPERCOMM_BLOCKMODEL_REGROUP_H
#define HYPERCOMM_BLOCKMODEL_REGROUP_H

#include <vector>

#include "core/blockmodel/inference/propagation.h"
#include "core/blockmodel/selection/splits.h"
#include "core/blockmodel/selection/types.h"

namespace hypercomm::blockmodel {

// A class counts as far as the fit finds structure in it.
Emphasis emphasis_of(const Data& data, const Fit& fit);

// Without shared types.
Fit fit_of(const Data& data, const Labels& labels, Index communities);

// `names` gives each community's new number, or kNone for one that is no node's likeliest.
Fit renamed(const Data& data, const Fit& fit, const Labels& names);

// The new halves of the `parents` come last, in their order. Each pair of halves shares a type.
Fit divided(const Data& data, const Fit& fit, const Cuts& cuts, const std::vector<Index>& parents);

void add_types(const Data& data, const std::vector<TypeProposal>& proposals, Fit& fit);

}  // namespace hypercomm::blockmodel

#endif

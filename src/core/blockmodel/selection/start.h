// Partitions from which the search starts.
#ifndef HYPERCOMM_BLOCKMODEL_START_H
#define HYPERCOMM_BLOCKMODEL_START_H

#include "core/blockmodel/selection/blocks.h"
#include "core/support/random.h"

namespace hypercomm::blockmodel {

// Before any fit: with the weights and attributes if `heeding`, and else with neither.
Emphasis first_emphasis(const Data& data, bool heeding);

// Of high modularity, at `fineness` times the usual resolution.
Labels modular_start(const Data& data, const Emphasis& emphasis, double fineness, Random& random,
                     Executor& executor);

// The cells of several spectral cuts; one cell if no eigenvalue stands out.
Labels spectral_start(const Data& data, const Emphasis& emphasis, Random& random,
                      Executor& executor);

}  // namespace hypercomm::blockmodel

#endif

// Fits one connected component.
#ifndef HYPERCOMM_BLOCKMODEL_COMPONENT_FIT_H
#define HYPERCOMM_BLOCKMODEL_COMPONENT_FIT_H

#include <cstdint>

#include "core/blockmodel/inference/propagation.h"
#include "core/search/restarts.h"
#include "core/selection/search.h"

namespace hypercomm::blockmodel {

using selection::Trail;

struct Plan {
  std::uint64_t stream;  // of the first search
  Restarts restarts;
  Labels start;          // empty for none; kNone for a node that it does not place
  unsigned without = 0;  // as in Brief
};

struct Searched {
  Fit fit;
  Trail trail;
};

// Also sets the data's dispersion, which does not depend on the plan.
Searched fit_component(Data& data, const Plan& plan, Executor& executor);

// The best fit with exactly `count` communities. `free` is the result above, or has no beliefs.
Searched fit_component(const Data& data, const Plan& plan, const Fit& free, Index count,
                       Executor& executor);

}  // namespace hypercomm::blockmodel

#endif

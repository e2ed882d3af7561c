// The classes of hyperedges: by size, and by how heavy each is for its nodes.
#ifndef HYPERCOMM_BLOCKMODEL_WEIGHTS_H
#define HYPERCOMM_BLOCKMODEL_WEIGHTS_H

#include <vector>

#include "core/blockmodel/model/data.h"

namespace hypercomm::blockmodel {

// Sets the data's classes, smallest and lightest first, and its strengths. `repeats` says how often
// each hyperedge was listed.
void classify_hyperedges(Data& data, const std::vector<Index>& repeats, Executor& executor);

}  // namespace hypercomm::blockmodel

#endif

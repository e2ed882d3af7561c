#ifndef HYPERCOMM_BLOCKMODEL_TYPES_H
#define HYPERCOMM_BLOCKMODEL_TYPES_H

#include <vector>

#include "core/blockmodel/model/parameters.h"
#include "core/blockmodel/selection/blocks.h"

namespace hypercomm::blockmodel {

struct TypeProposal {
  SharedType type;
  double meetings;     // that it would explain
  double promise = 0;  // about how much log likelihood it would gain
};

// Sets of communities that all meet each other more than the `known` types explain, and sets that
// all meet each other more than themselves.
std::vector<TypeProposal> propose_types(const Blocks& blocks, const std::vector<SharedType>& known);

// The sets of communities that have more than their share of a wide hyperedge. Where those sets
// are many, only the ones that recur.
std::vector<TypeProposal> propose_patterns(const Blocks& blocks);

}  // namespace hypercomm::blockmodel

#endif

#ifndef HYPERCOMM_BLOCKMODEL_MERGES_H
#define HYPERCOMM_BLOCKMODEL_MERGES_H

#include <vector>

#include "core/blockmodel/selection/blocks.h"

namespace hypercomm::blockmodel {

struct Merge {
  Index kept;
  Index joined;           // the higher number
  double loss;            // of log likelihood, if the labels were certain
  double saving;          // in the cost of the labels
  double unlikeness = 0;  // the loss for each pin, on a scale where separate components are near 1

  [[nodiscard]] double cost() const { return loss - saving; }
};

Merge merge_of(const Blocks& blocks, Index one, Index other);

// Pairs each community with the one most like it, the cheapest pairs first.
// The first `anchors` communities never merge with each other.
std::vector<Merge> best_merges(const Blocks& blocks, Index anchors);

// Merges, cheapest first, until `least` communities are left or every merge would lose more
// than `limit` times its saving.
// The merges name communities by their first numbers.
std::vector<Merge> agglomerate(Blocks blocks, Index anchors, Index least, double limit,
                               Executor& executor);

// Each community's number after the merges.
Labels names_after(Index communities, Span<const Merge> merges);
inline Labels names_after(Index communities, const std::vector<Merge>& merges) {
  return names_after(communities, Span<const Merge>{merges.data(), merges.data() + merges.size()});
}

}  // namespace hypercomm::blockmodel

#endif

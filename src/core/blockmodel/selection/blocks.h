// How often the communities of a partition meet. The search reads its proposals from this table,
// and the evidence then decides on them.
#ifndef HYPERCOMM_BLOCKMODEL_BLOCKS_H
#define HYPERCOMM_BLOCKMODEL_BLOCKS_H

#include <vector>

#include "core/blockmodel/model/data.h"

namespace hypercomm::blockmodel {

struct Cell {
  Index column;
  float count;  // of meetings in narrow hyperedges, or of pins in one wide hyperedge
  float all;    // of meetings in hyperedges of any size
};

struct Block {
  // By rising column: the communities, and after them the wide hyperedges. A hyperedge of s nodes
  // makes s - 1 meetings, each counted from both ends.
  std::vector<Cell> cells;
  double nodes = 0;
  double meetings = 0;
  double wide_pins = 0;

  [[nodiscard]] double volume() const { return meetings + wide_pins; }
  [[nodiscard]] double count(Index column) const;
};

using Blocks = std::vector<Block>;

// How much a hyperedge of each class counts in a proposal.
using Emphasis = std::vector<double>;

Blocks blocks_of(const Data& data, const Emphasis& emphasis, const Labels& labels,
                 Executor& executor);

// `names` gives each block's new number.
Blocks merged(const Blocks& blocks, const Labels& names);

}  // namespace hypercomm::blockmodel

#endif

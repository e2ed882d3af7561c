// Changes to the groups of a web: which to try, and the fit that each leads to.
#ifndef HYPERCOMM_CELLS_WEB_MOVES_H
#define HYPERCOMM_CELLS_WEB_MOVES_H

#include <functional>

#include "core/cells/web.h"
#include "core/support/random.h"

namespace hypercomm::cells {

// The sums of the grades between the likeliest groups, with a column for each group of `side`.
Bipartite block_table(const Web& web, const WebFit& fit, Index side);

// For each column of such a table, the row that most exceeds what the totals would give, or kNone.
Labels partners(const Bipartite& table);

// Are the pairs of groups few enough for all of them to be blocks?
inline bool may_cross(const WebFit& fit) {
  return static_cast<double>(fit.sides[0].group_count()) * fit.sides[1].group_count() <= 400;
}

// A belief's new group, or kNone to give it up.
using NewGroup = std::function<Index(Index side, Index node, Index group)>;

// The fit with other groups. Each takes its values from its `origins`. With `crossed`, and if they
// are not too many, all pairs of groups are blocks; otherwise those that stand out.
WebFit regrouped(const Web& web, const WebFit& fit, const BothSides<Labels>& origins,
                 const NewGroup& new_group, bool crossed);

// The fit in which each group has the number in `targets`.
WebFit renumbered(const Web& web, const WebFit& fit, const BothSides<Labels>& targets,
                  bool crossed);

// A cut through one group, or through one of each side.
struct Split {
  BothSides<Index> groups{kNone, kNone};
  BothSides<std::vector<Index>> leavers;
  double gain = 0;  // a rough guess, relative to what the new labels cost
};

// A cut for each group of `side`, the most promising first. With `paired`, its partner is cut too.
std::vector<Split> splits(const Web& web, const WebFit& fit, Index side, bool paired,
                          Random& random, Executor& executor);

// Makes those of the splits that cut no group again.
WebFit with_splits(const Web& web, const WebFit& fit, Span<const Split> chosen, bool crossed);

}  // namespace hypercomm::cells

#endif

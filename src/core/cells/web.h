// A web, and a fit in which a cell's level is the sum of the effects of its row, of its column and
// of their groups' block. Side 0 is the rows, and side 1 the columns.
#ifndef HYPERCOMM_CELLS_WEB_H
#define HYPERCOMM_CELLS_WEB_H

#include "core/cells/law.h"
#include "core/cells/profiles.h"
#include "core/support/executor.h"
#include "core/support/prefetch.h"

namespace hypercomm::cells {

// The variance of the groups' mean effects around that of their side.
constexpr double kLevelVariance = 0.1;

template <class Item>
using BothSides = std::array<Item, 2>;

struct Web {
  // The weights of `grades` are 1, 2 and so on, or 0 for a cell that was not observed.
  Web(Bipartite grades, BothSides<Answers> attributes);

  [[nodiscard]] Index count(Index side) const { return links[side].column_count(); }

  BothSides<Bipartite> links;  // with a column for each node of the side
  BothSides<Answers> traits;
  Numbers grade_counts;
  double clumping;  // by how much sums of grades vary more than Poisson counts, at most
  double band_width;
};

// A group that a node may be in, and the node's effect if it is.
struct Belief {
  Index group;
  float chance;
  double effect;
  double information;  // on the effect
};

struct Side {
  [[nodiscard]] Index group_count() const { return count_of(means); }
  [[nodiscard]] Index node_count() const { return count_of(offsets) - 1; }
  [[nodiscard]] Span<const Belief> of(Index node) const {
    return {beliefs.data() + offsets[node], beliefs.data() + offsets[node + 1]};
  }
  [[nodiscard]] const Belief& best(Index node) const { return beliefs[offsets[node]]; }

  // Starts to load the beliefs of the nodes that come soon after `nodes[at]`.
  [[gnu::always_inline]] void look_ahead(const std::vector<Index>& nodes, Index at) const {
    if (at + 24 >= count_of(nodes)) return;
    start_loading(&offsets[nodes[at + 24]]);
    start_loading(&best(nodes[at + 12]));
  }

  // Sets the fields after `variance` from the beliefs.
  void summarise(const Answers& traits, double band_width);

  std::vector<Index> offsets{0};
  std::vector<Belief> beliefs;  // a node's likeliest first
  Numbers kept;                 // each node's probability that its beliefs hold
  Numbers means;                // of the effects in each group
  double variance = 1;          // of the effects within groups
  Numbers sizes;
  std::vector<Points> bands;  // of each group's effects
  Points all_bands;
  Profiles profiles;
};

// A pair of groups that has an effect. All other pairs are the background, which has none.
struct Block {
  BothSides<Index> groups;
  double effect;
  Term term;  // of its cells, as last measured
};

struct WebFit : Progress {
  [[nodiscard]] Index community_count() const {
    return std::max(sides[0].group_count(), sides[1].group_count());
  }
  [[nodiscard]] bool has_background() const {
    return count_of(blocks) < static_cast<double>(sides[0].group_count()) * sides[1].group_count();
  }

  Law law;
  BothSides<Side> sides{};
  std::vector<Block> blocks{};
  BothSides<std::vector<std::vector<Index>>> blocks_of{};  // by group
  double block_mean = 0;
  double block_variance = 1;
  // What measure() found.
  BothSides<std::vector<Term>> background{};  // by group
  Law::Census census{};
  double log_likelihood = 0;  // with the nodes' effects and groups integrated out
};

// Gives each node of a side new beliefs, and the side a new law of effects. Returns the work done.
double update_side(const Web& web, WebFit& fit, Index side, Executor& executor);

// Sums over all cells, for the log likelihood and the next steps. Returns the work done.
double measure(const Web& web, WebFit& fit, Executor& executor);

// Newton's step for the effects of the blocks and the levels of the groups, after measure().
// Returns the gain that it expects.
double update_blocks(WebFit& fit);

// Newton's step for the law, after measure().
void update_law(WebFit& fit);

// The log of what remains of the likelihood when the blocks and the shares are integrated out.
double occam_factor(const WebFit& fit);

}  // namespace hypercomm::cells

#endif

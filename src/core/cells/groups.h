// What the models of webs and of tables share: the prior of the groups, and which to merge.
#ifndef HYPERCOMM_CELLS_GROUPS_H
#define HYPERCOMM_CELLS_GROUPS_H

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/data/bipartite.h"
#include "core/selection/model.h"

namespace hypercomm::cells {

using Numbers = std::vector<double>;

// How many moves of one kind are tried, one at a time.
constexpr Index kTries = 2;

inline double sum_of(const Numbers& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

inline double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

// What it costs to say which of `a + b` things are of the first kind.
inline double mixing(double a, double b) { return x_log_x(a + b) - x_log_x(a) - x_log_x(b); }

// The log probability of labels that give groups of these sizes, if all shares are equally likely.
double partition_evidence(const Numbers& sizes);

// The logarithms of the groups' expected shares.
Numbers log_shares(const Numbers& sizes);

// In a `table` of counts, a column is a group. This is the log likelihood that two of them lose by
// sharing their proportions.
double divergence(const Bipartite& table, Index one, Index other);

struct Merge {
  Index kept;
  Index absorbed;
  double loss;
};

// Pairs of groups that have much in common, the most alike first.
std::vector<Merge> closest_pairs(const Bipartite& table);

// Each group's new number after the first `count` merges that share no group.
Labels merged_groups(Index group_count, const std::vector<Merge>& merges, Index count);

// Ever coarser numberings of the groups, down to two or until none have anything in common.
std::vector<Labels> coarser_levels(Bipartite table);

// What the search reads of a fit.
struct Progress {
  double evidence = -HUGE_VAL;
  double drift = 0;
  bool converged = false;
};

// Calls `sweep()`, which sets the evidence, until `stop` or a change below `tolerance`.
template <class Sweep>
void run_sweeps(Progress& fit, selection::Stop stop, double tolerance, const Sweep& sweep) {
  for (int left = stop.sweeps; left > 0 && !fit.converged; --left) {
    const double before = fit.evidence;
    sweep();
    const bool was_calm = std::abs(fit.drift) < 10 * tolerance;
    fit.drift = fit.evidence - before;
    fit.converged = was_calm && std::abs(fit.drift) < tolerance;
    if (fit.evidence + std::abs(fit.drift) * left < stop.rival) return;
  }
}

}  // namespace hypercomm::cells

#endif

// The part of the search that reaches a given number of communities.
#include <algorithm>

#include "core/blockmodel/selection/candidates.h"

namespace hypercomm::blockmodel {
namespace {

// Has no community dwindled, or faded until its members believe in it little more than by chance?
bool is_whole(const Fit& fit, const std::vector<Index>& before) {
  const std::vector<Index> sizes = fit.sizes();
  std::vector<double> masses(sizes.size());
  for (const Belief& belief : fit.beliefs) masses[belief[0].community] += belief[0].value;
  for (Index at = 0; at < count_of(sizes); ++at) {
    const double share = static_cast<double>(sizes[at]) / count_of(fit.beliefs);
    if (sizes[at] < std::max(std::min(before[at], 2), before[at] / kDwindled) ||
        masses[at] < sizes[at] * (share + kFaded * (1 - share))) {
      return false;
    }
  }
  return true;
}

}  // namespace

// Where the data hold fewer communities, estimation lets the spare ones fade or empty. The
// parameters are then held, and failing that the labels too.
void Candidates::sweep_whole(Fit& fit, Stop stop) {
  const Fit start = fit;
  const std::vector<Index> before = start.sizes();
  sweep(fit, stop);
  if (is_whole(fit, before)) return;
  fit = start;
  sweep(fit, {kScreeningSweeps}, true);
  fit.converged = true;
  if (is_whole(fit, before)) return;
  for (Index node = 0; node < data_.node_count(); ++node) {
    if (fit.beliefs[node][0].community == start.beliefs[node][0].community) continue;
    put_first(fit.beliefs[node], start.beliefs[node][0].community);
    fit.rests[node] = 0;
  }
}

Fit Candidates::split_further(const Fit& fit, Index count, Random& random) {
  const Index now = fit.community_count();
  Labels labels = likeliest(fit.beliefs);
  Cuts cuts =
      spectral_cuts(data_, emphasis_of(data_, fit), labels, Reach::kWithin, random, executor_);
  // Nodes with fixed labels cannot leave, so they are set aside.
  std::vector<Index> sizes(now + 1);
  for (Index node = 0; node < data_.node_count(); ++node) {
    ++sizes[labels[node] = data_.fixed[node] == kNone ? labels[node] : now];
  }
  even_out(cuts, labels);
  // Only the larger communities are cut, so that none is left tiny while a large one stays whole.
  const Index largest = *std::max_element(sizes.begin(), sizes.end() - 1);
  const Index smallest = std::min(largest, kListed + largest / kDwindled);
  std::vector<Index> parents;
  for (Index label = 0; label < now; ++label) {
    if (sizes[label] >= std::max(smallest, label < data_.anchor_count ? 1 : 2))
      parents.push_back(label);
  }
  if (parents.empty()) throw InputError("There are too few nodes for so many communities.");
  const Moves moves = splits(fit, cuts, parents);
  std::vector<Index> chosen = singletons(moves.count);
  if (count - now < moves.count) {
    Fit trial = moves.make(chosen);
    sweep(trial, {kScreeningSweeps});
    chosen = selection::ranked(moves.credit(trial));
    chosen.resize(count - now);
  }
  return moves.make(chosen);
}

Fit Candidates::brought_to(Fit fit, Index count, Random& random) {
  for (bool first = true; count > 0 && fit.community_count() != count; first = false) {
    const Index now = fit.community_count();
    if (now > 1 && (!first || fit.terms.empty())) sweep_whole(fit, {kScreeningSweeps});
    if (now < count) {
      fit = split_further(fit, count, random);
      continue;
    }
    const std::vector<Merge> merges =
        agglomerate(blocks(fit), data_.anchor_count, std::max(count, now / 2), HUGE_VAL, executor_);
    if (merges.empty()) throw InputError("The fixed labels allow no fewer communities.");
    fit = typed(renamed(data_, fit, names_after(now, merges)));
  }
  return fit;
}

}  // namespace hypercomm::blockmodel

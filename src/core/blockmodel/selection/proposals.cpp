// The moves that the search tries: merges, splits and types. Cheap statistics propose them, and
// the evidence decides.
#include <algorithm>

#include "core/blockmodel/selection/candidates.h"

namespace hypercomm::blockmodel {
namespace {

// The log likelihood is a sum over the nodes, so each move is credited with the change at its own,
// and with an equal part of the rest. `move_of` gives each community's move, or kNone.
std::vector<double> credits(const Fit& fit, const Fit& trial, const Labels& move_of) {
  std::vector<double> gains(label_bound(move_of));
  double rest = trial.evidence - fit.evidence;
  for (Index node = 0; node < count_of(fit.terms); ++node) {
    const Index move = move_of[fit.beliefs[node][0].community];
    const double change = trial.terms[node] - fit.terms[node];
    rest -= change;
    if (move != kNone) gains[move] += change;
  }
  for (double& gain : gains) gain += rest / count_of(gains);
  return gains;
}

}  // namespace

const Blocks& Candidates::blocks(const Fit& fit) {
  Labels labels = likeliest(fit.beliefs);
  if (labels != tabled_) table_ = blocks_of(data_, emphasis_of(data_, fit), labels, executor_);
  tabled_ = std::move(labels);
  return table_;
}

// Adds the shared types that the labels suggest. They are first estimated with the beliefs held,
// which would fade under a poor guess.
Fit Candidates::typed(Fit fit) {
  add_types(data_, propose_types(blocks(fit), fit.counts.types), fit);
  propagation_.estimate_from_beliefs(fit, kWarmingSteps);
  fit.serial = ++loaded_;
  return fit;
}

// All merges that the table favours, as one move. Where communities are weak, their pieces have no
// support, and half of them are merged whatever the table says.
Candidates::Moves Candidates::mergers(const Fit& fit) {
  const Index count = fit.community_count();
  const bool weak = fit.evidence < 0;
  const Labels names = names_after(
      count, agglomerate(blocks(fit), data_.anchor_count, weak ? std::max(count / 2, 2) : 2,
                         weak ? HUGE_VAL : kPlainLoss, executor_));
  const auto make = [this, &fit, names](const Labels&) { return renamed(data_, fit, names); };
  return {label_bound(names) < count ? 1 : 0, make, {}, true};
}

// Each community with the one most like it.
Candidates::Moves Candidates::pairs(const Fit& fit) {
  std::vector<Merge> list;
  Labels move_of(fit.community_count(), kNone);
  for (const Merge& merge : best_merges(blocks(fit), data_.anchor_count)) {
    if (merge.loss > kHopelessLoss * data_.dispersion.factor * merge.saving) continue;
    if (move_of[merge.kept] != kNone || move_of[merge.joined] != kNone) continue;
    move_of[merge.kept] = move_of[merge.joined] = count_of(list);
    list.push_back(merge);
  }
  const auto make = [this, &fit, list](const std::vector<Index>& chosen) {
    std::vector<Merge> made;
    made.reserve(chosen.size());
    for (const Index at : chosen) made.push_back(list[at]);
    return renamed(data_, fit, names_after(fit.community_count(), made));
  };
  return {count_of(list), make,
          [&fit, move_of](const Fit& trial) { return credits(fit, trial, move_of); }, true};
}

Candidates::Moves Candidates::splits(const Fit& fit, const Cuts& cuts,
                                     const std::vector<Index>& parents) {
  const auto make = [this, &fit, cuts, parents](const std::vector<Index>& chosen) {
    return typed(divided(data_, fit, cuts, spread(parents, chosen)));
  };
  const Labels move_of = [&] {
    Labels moves = gather(singletons(count_of(parents)), parents);
    moves.resize(fit.community_count(), kNone);
    return moves;
  }();
  return {count_of(parents), make,
          [&fit, move_of](const Fit& trial) { return credits(fit, trial, move_of); }};
}

// A cut is tried if its halves differ by enough to pay for this `share` of their labels.
Candidates::Moves Candidates::promising_splits(const Fit& fit, const Cuts& cuts, double share) {
  const Index count = fit.community_count();
  Labels labels = likeliest(fit.beliefs);
  for (Index node = 0; node < data_.node_count(); ++node) {
    const bool leaves = cuts.scores[node] > 0 && data_.fixed[node] == kNone;
    if (leaves && std::abs(cuts.coherence[labels[node]]) > kCoherent) labels[node] += count;
  }
  if (label_bound(labels) <= count) return {};
  const Blocks halves = blocks_of(data_, emphasis_of(data_, fit), labels, executor_);
  std::vector<Index> parents;
  for (Index parent = 0; count + parent < count_of(halves); ++parent) {
    if (halves[parent].nodes == 0 || halves[count + parent].nodes == 0) continue;
    const Merge back = merge_of(halves, parent, count + parent);
    if (back.loss > data_.dispersion.factor * (kCommunityCost + share * back.saving)) {
      parents.push_back(parent);
    }
  }
  return splits(fit, cuts, parents);
}

// Redundant types fade too slowly to be dropped, so all are proposed afresh. Free hyperedges can
// mimic any type and so keep cheaper ones out: `switching` takes them away, or brings them back.
Candidates::Moves Candidates::new_types(const Fit& fit, bool switching) {
  const bool any_wide = std::any_of(data_.classes.begin(), data_.classes.end(), [](auto& one) {
    return one.layer == kHyperedges && one.max_size >= kSmallestFree;
  });
  if (fit.community_count() == 1 || (switching && !any_wide)) return {};
  const bool bound = switching == (fit.counts.family.column_sums()[kFree] > 0);
  const std::vector<TypeProposal> proposals = propose_types(blocks(fit), {});
  const std::vector<SharedType>& types = fit.counts.types;
  double promise = kCommunityCost * count_of(types);
  for (const TypeProposal& one : proposals) {
    const bool known = std::any_of(types.begin(), types.end(), [&](const SharedType& type) {
      return type.members == one.type.members && type.apart == one.type.apart;
    });
    promise += known ? -kCommunityCost : one.promise;
  }
  const auto make = [this, &fit, bound](const std::vector<Index>&) {
    Fit fresh = renamed(data_, fit, singletons(fit.community_count()));
    Tables& counts = fresh.counts;
    const Tables first = fit_of(data_, likeliest(fit.beliefs), fit.community_count()).counts;
    counts.keep_types(std::vector<bool>(counts.types.size()));
    counts.own = first.own;
    counts.family = first.family;
    for (Index row = 0; bound && row < first.family.rows; ++row) counts.family[row][kFree] = 0;
    if (bound && !data_.has_attributes()) add_types(data_, propose_patterns(blocks(fit)), fresh);
    return typed(std::move(fresh));
  };
  return {switching || promise > tolerance(fit) ? 1 : 0, make, nullptr,
          switching ? bound : count_of(proposals) < count_of(types)};
}

Candidates::Moves Candidates::propose(int which, const Fit& fit, Random& random) {
  if (((brief_.without >> (kStarts + which)) & 1U) != 0) return {};
  if (which == kTypes || which == kFreedom) return new_types(fit, which == kFreedom);
  if (brief_.count > 0) return {};
  if (which == kMergers) return mergers(fit);
  if (which == kPairs) return pairs(fit);
  const Labels labels = likeliest(fit.beliefs);
  if (which == kByDegree) return promising_splits(fit, degree_cuts(data_, labels), kDegreeCutShare);
  // What cuts across the communities may lie in the classes that they explain least.
  Emphasis emphasis = emphasis_of(data_, fit);
  for (Index row = 0; row < count_of(emphasis) && which == kAcross; ++row) {
    if (data_.classes[row].layer == kHyperedges) emphasis[row] = 1;
  }
  const Reach reach = which == kWithin ? Reach::kWithin : Reach::kAcross;
  return promising_splits(fit, spectral_cuts(data_, emphasis, labels, reach, random, executor_),
                          kNoiseCutShare * size() / (size() + kPinsPerTask));
}

}  // namespace hypercomm::blockmodel

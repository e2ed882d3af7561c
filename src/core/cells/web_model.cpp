#include "core/cells/web_model.h"

#include <utility>

#include "core/data/labels.h"

namespace hypercomm::cells {
namespace {

double step_blocks(const Web& web, WebFit& fit) {
  const double gain = update_blocks(fit);
  for (Index side = 0; side < 2; ++side)
    fit.sides[side].summarise(web.traits[side], web.band_width);
  return gain;
}

// One round of all steps, from a fit that has been measured to another. Returns the work done.
double sweep(const Web& web, WebFit& fit, Executor& executor) {
  update_law(fit);
  step_blocks(web, fit);
  double work = update_side(web, fit, 0, executor);
  work += update_side(web, fit, 1, executor);
  return work + measure(web, fit, executor);
}

// What a side's groups gain by telling nodes with many links from nodes with few: the log
// likelihood ratio of a mixture of normal laws for the effects that the nodes have without groups.
// Those laws are rough, so it is averaged with the higher ratio for groups that are known.
double gain_from_totals(const Side& side, const Side& without_groups) {
  const double count = side.node_count();
  Numbers means(side.group_count());
  Points effects;
  double squares = 0;
  for (Index node = 0; node < side.node_count(); ++node) {
    const Belief& alone = without_groups.best(node);
    effects.push_back({alone.effect, 1});
    for (const Belief& belief : side.of(node)) means[belief.group] += belief.chance * alone.effect;
    // Effects are known only so well, and so cannot be explained in full.
    squares +=
        alone.effect * alone.effect + 0.2 / (alone.information + 1 / without_groups.variance);
  }
  const double mean = sum_of(means) / count;
  const double total = squares / count - mean * mean;
  double within = squares / count;
  for (Index group = 0; group < side.group_count(); ++group) {
    means[group] /= side.sizes[group] + 1e-9;
    within -= side.sizes[group] / count * means[group] * means[group];
  }
  double mixed = 0;
  for (const auto& [effect, mass] : banded(effects, std::sqrt(within))) {
    double density = 1e-300;
    for (Index group = 0; group < side.group_count(); ++group) {
      density += side.sizes[group] * std::exp(-std::pow(effect - means[group], 2) / (2 * within));
    }
    mixed += mass * (std::log(density / count) + std::pow(effect - mean, 2) / (2 * total));
  }
  const double known = count / 2 * std::log(total / within);
  return (known + std::max(known + mixed, 0.0)) / 2;
}

BothSides<Labels> same_groups(const WebFit& fit) {
  return {singletons(fit.sides[0].group_count()), singletons(fit.sides[1].group_count())};
}

}  // namespace

WebFit fit_without_groups(const Web& web, Executor& executor) {
  WebFit fit{{}, Law(web.grade_counts, web.band_width / 3)};
  for (Index side = 0; side < 2; ++side) {
    Side& own = fit.sides[side];
    own.offsets = singletons(web.count(side) + 1);
    own.beliefs.assign(web.count(side), {0, 1, 0, 0});
    own.means = {0};
    own.summarise(web.traits[side], web.band_width);
    own.profiles.adapt(web.traits[side]);
    fit.blocks_of[side].resize(1);
  }
  for (Index side = 0; side < 2; ++side) update_side(web, fit, side, executor);
  measure(web, fit, executor);
  run_sweeps(fit, {100}, 0.003 + 1e-7 * count_of(web.links[0].pins), [&] {
    sweep(web, fit, executor);
    fit.evidence = fit.log_likelihood;
  });
  fit.evidence = 0;
  return fit;
}

WebModel::WebModel(const Web& web, const WebFit& without_groups, BothSides<Index> counts,
                   BothSides<Labels> modules, Executor& executor)
    : web_(web),
      null_(without_groups),
      counts_(counts),
      modules_(std::move(modules)),
      executor_(executor) {
  baseline_ = value_of(null_);
}

double WebModel::value_of(Fit& fit) const {
  double value = fit.log_likelihood + occam_factor(fit);
  for (Index side = 0; side < 2; ++side) {
    value += fit.sides[side].profiles.adapt(web_.traits[side]) -
             gain_from_totals(fit.sides[side], null_.sides[side]);
  }
  return value;
}

double WebModel::size() const {
  return 3.0 * count_of(web_.links[0].pins) + 10.0 * web_.links[0].node_count();
}

double WebModel::tolerance(const Fit&) const { return 0.2 + 1e-5 * count_of(web_.links[0].pins); }

// Fits the blocks to new groups, before the nodes may leave them.
void WebModel::settle(Fit& fit) {
  work_ += measure(web_, fit, executor_);
  for (int round = 0; round < 20; ++round) {
    const double gain = step_blocks(web_, fit);
    work_ += measure(web_, fit, executor_);
    if (gain < 1 + 0.01 * web_.links[0].node_count()) break;
  }
}

// A group that is no node's likeliest goes. With one group on a side, so do those of the other.
void WebModel::drop_empty_groups(Fit& fit) {
  BothSides<Labels> targets;
  bool changed = false;
  for (Index side = 0; side < 2; ++side) {
    const Side& own = fit.sides[side];
    targets[side].assign(own.group_count(), kNone);
    Index count = 0;
    for (Index node = 0; node < own.node_count(); ++node) {
      Index& target = targets[side][own.best(node).group];
      if (target == kNone) target = count++;
    }
    if (count == 1) {
      fit = null_;
      return;
    }
    changed = changed || count < own.group_count();
  }
  if (!changed) return;
  fit = renumbered(web_, fit, targets, !fit.has_background());
  settle(fit);
}

void WebModel::improve(Fit& fit, selection::Stop stop) {
  if (fit.census.empty()) settle(fit);
  if (is_free()) stop.rival = std::max(stop.rival, 0.0);
  const auto one_sweep = [&] {
    work_ += sweep(web_, fit, executor_);
    if (is_free()) drop_empty_groups(fit);
    fit.evidence = fit.community_count() == 1 ? 0 : value_of(fit) - baseline_;
  };
  constexpr int kFirstSweeps = 2;
  run_sweeps(fit, {std::min(stop.sweeps, kFirstSweeps), -HUGE_VAL}, tolerance(fit) / 4, one_sweep);
  stop.sweeps -= kFirstSweeps;
  if (fit.evidence + std::abs(fit.drift) * (has_time() ? stop.sweeps : 2) >= stop.rival) {
    run_sweeps(fit, stop, tolerance(fit) / 4, one_sweep);
  }
  if (fit.evidence <= best_evidence_) return;
  best_evidence_ = fit.evidence;
  has_modules_ = is_free() && count_of(fit.blocks) == fit.community_count();
}

// Long shots are taken only while they cost little.
bool WebModel::has_time() const { return work_ < 3e7; }

WebFit WebModel::plain() {
  Random random(0);
  Fit fit = resized(null_, random);
  if (!is_free()) improve(fit, {2});
  return fit;
}

// The modules that were handed over; and unless they hold, no groups, which are split.
std::optional<WebFit> WebModel::start(int which, const Fit& /*best*/, Random& random) {
  if (which == 1 && best_evidence_ > 0 && (has_modules_ || !has_time())) return std::nullopt;
  if (which == 1) return resized(null_, random);
  const BothSides<Labels> origins{Labels(label_bound(modules_[0])),
                                  Labels(label_bound(modules_[1]))};
  const auto module_of = [&](Index side, Index node, Index) { return modules_[side][node]; };
  return resized(regrouped(web_, null_, origins, module_of, false), random);
}

// Merges and splits until the fit has the given numbers of groups, if there are any.
WebFit WebModel::resized(Fit fit, Random& random) {
  const auto excess = [&](Index side) { return fit.sides[side].group_count() - counts_[side]; };
  while (!is_free() && (excess(0) != 0 || excess(1) != 0)) {
    const Index side = std::abs(excess(0)) >= std::abs(excess(1)) ? 0 : 1;
    const bool crossed = !fit.has_background() || counts_[0] != counts_[1];
    const Index count = (std::abs(excess(side)) + 1) / 2;
    improve(fit, {3});
    if (excess(side) > 0) {
      std::vector<Merge> pairs = closest_pairs(block_table(web_, fit, side));
      for (Index group = 1; group < fit.sides[side].group_count(); ++group) {
        pairs.push_back({group - 1, group, HUGE_VAL});
      }
      BothSides<Labels> targets = same_groups(fit);
      targets[side] = merged_groups(count_of(targets[side]), pairs, count);
      fit = renumbered(web_, fit, targets, crossed);
      continue;
    }
    std::vector<Split> cuts;
    if (excess(1 - side) < 0) cuts = splits(web_, fit, side, true, random, executor_);
    if (cuts.empty()) cuts = splits(web_, fit, side, false, random, executor_);
    const Index most = excess(1 - side) < 0 ? std::min(count, -excess(1 - side)) : count;
    fit = with_splits(web_, fit, {cuts.data(), cuts.data() + std::min(most, count_of(cuts))},
                      crossed);
  }
  return fit;
}

// Merges of rows and of columns, the other form of the blocks, and three kinds of split.
selection::Moves<WebFit> WebModel::propose(int which, const Fit& fit, Random& random) {
  // Groups that explain less than none are too many already.
  const bool is_losing = is_free() && fit.evidence < 0;
  if (fit.community_count() == 1 ? which != 3 : is_losing && (which > 2 || !has_time())) return {};
  if (which < 2) return propose_merges(which, fit, random);
  if (which > 2) return propose_splits(which - 3, fit, random);
  const auto make = [this, &fit](const std::vector<Index>&) {
    return renumbered(web_, fit, same_groups(fit), fit.has_background());
  };
  return {!fit.has_background() || may_cross(fit) ? 1 : 0, make, {}, false};
}

// Cuts through blocks, through groups of rows, or through groups of columns. The first move makes
// all that promise a gain.
selection::Moves<WebFit> WebModel::propose_splits(int which, const Fit& fit, Random& random) {
  const Index larger = web_.count(0) >= web_.count(1) ? 0 : 1;
  std::vector<Split> cuts =
      splits(web_, fit, which == 0 ? larger : which - 1, which == 0, random, executor_);
  work_ += size();
  const auto promising = static_cast<Index>(
      std::count_if(cuts.begin(), cuts.end(), [](const Split& cut) { return cut.gain > 0; }));
  const Index together = is_free() && promising > 1 ? 1 : 0;
  const bool crossed = which > 0 || !fit.has_background() || fit.community_count() == 1;
  const auto make = [=, &fit, &random](const std::vector<Index>& chosen) {
    const Split* first = &cuts[std::max(chosen[0] - together, 0)];
    const Index count = chosen[0] < together ? promising : 1;
    return resized(with_splits(web_, fit, {first, first + count}, crossed), random);
  };
  const bool is_wanted = has_time() || fit.community_count() == 1;
  return {together + std::min(is_wanted ? count_of(cuts) : promising, kTries), make, {}, false};
}

// Two groups of a side merge. Their partners do too, unless all pairs of groups are blocks. The
// first move makes all merges that promise a gain.
selection::Moves<WebFit> WebModel::propose_merges(Index side, const Fit& fit, Random& random) {
  const Bipartite table = block_table(web_, fit, side);
  const Labels partner = partners(table);
  const Numbers& sizes = fit.sides[side].sizes;
  std::vector<Merge> pairs = closest_pairs(table);
  // A merge saves labels, and a few parameters on each side.
  const auto saving = [&](const Merge& pair) {
    return mixing(sizes[pair.kept], sizes[pair.absorbed]) + 2 * std::log(web_.count(side));
  };
  const auto is_hopeless = [&](const Merge& pair) {
    return is_free() && fit.evidence > 0 && pair.loss > 2 * web_.clumping * saving(pair);
  };
  pairs.erase(std::remove_if(pairs.begin(), pairs.end(), is_hopeless), pairs.end());
  for (Merge& pair : pairs) pair.loss = pair.loss / web_.clumping - saving(pair);
  std::stable_sort(pairs.begin(), pairs.end(),
                   [](const Merge& a, const Merge& b) { return a.loss < b.loss; });
  const auto promising =
      static_cast<Index>(std::count_if(pairs.begin(), pairs.end(), [&](const Merge& pair) {
        return pair.loss < 0 || (fit.evidence < 0 && count_of(sizes) > 6);
      }));
  const Index together = is_free() && promising > kTries && count_of(sizes) > 6 ? 1 : 0;
  const auto make = [=, &fit, &random](const std::vector<Index>& chosen) {
    const auto first = pairs.begin() + std::max(chosen[0] - together, 0);
    BothSides<std::vector<Merge>> merges;
    merges[side].assign(first, first + (chosen[0] < together ? promising : 1));
    for (const auto& [kept, absorbed, loss] : merges[side]) {
      if (fit.has_background() && partner[kept] != kNone && partner[absorbed] != kNone) {
        merges[1 - side].push_back({partner[kept], partner[absorbed], loss});
      }
    }
    const auto targets = [&](Index end) {
      return merged_groups(fit.sides[end].group_count(), merges[end], count_of(merges[end]));
    };
    return resized(renumbered(web_, fit, {targets(0), targets(1)}, !fit.has_background()), random);
  };
  return {
      together + std::min(has_time() ? count_of(pairs) : promising, kTries), make, {}, is_free()};
}

}  // namespace hypercomm::cells

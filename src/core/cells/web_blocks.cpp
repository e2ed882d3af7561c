// Sums over a web's cells, the effects of its blocks, and what they cost in evidence.
#include <utility>

#include "core/cells/web.h"
#include "core/support/log_rising.h"

namespace hypercomm::cells {
namespace {

// The variance of the mean effect of blocks that stand out from a background.
constexpr double kBlockMeanVariance = 9;

// Sums over some cells. The terms are those of the blocks, and then of each side's backgrounds.
struct Sums {
  explicit Sums(const WebFit& fit)
      : terms(fit.blocks.size() + fit.sides[0].means.size() + fit.sides[1].means.size()),
        census(fit.law.census()),
        first{count_of(fit.blocks), count_of(fit.blocks) + fit.sides[0].group_count()} {}

  Term& background(Index side, Index group) { return terms[first[side] + group]; }

  std::vector<Term> terms;
  Law::Census census;
  BothSides<Index> first;
  double work = 0;
};

// What a row's links add to empty cells, under one belief. `block_of` is by group of columns.
void add_row(const Bipartite& links, const WebFit& fit, Index row, const Belief& own,
             const Labels& block_of, Sums& sums) {
  for (Index link = links.offsets[row]; link < links.offsets[row + 1]; ++link) {
    fit.sides[1].look_ahead(links.pins, link);
    const auto grade = static_cast<Index>(links.weights[link]);
    for (const Belief& other : fit.sides[1].of(links.pins[link])) {
      const Index block = block_of[other.group];
      const double level =
          own.effect + other.effect + (block == kNone ? 0 : fit.blocks[block].effect);
      const double chance = static_cast<double>(own.chance) * other.chance;
      const Term term = fit.law.link(grade).at(level);
      (block == kNone ? sums.background(0, own.group) : sums.terms[block]).add(term, chance);
      if (block == kNone) sums.background(1, other.group).add(term, chance);
      fit.law.count(sums.census[grade], level, chance);
      ++sums.work;
    }
  }
}

void add_links(const Web& web, const WebFit& fit, Index begin, Index end, Sums& sums) {
  Labels block_of(fit.sides[1].group_count(), kNone);
  for (Index row = begin; row < end; ++row) {
    for (const Belief& own : fit.sides[0].of(row)) {
      const std::vector<Index>& blocks = fit.blocks_of[0][own.group];
      for (const Index block : blocks) block_of[fit.blocks[block].groups[1]] = block;
      add_row(web.links[0], fit, row, own, block_of, sums);
      for (const Index block : blocks) block_of[fit.blocks[block].groups[1]] = kNone;
    }
  }
}

// What all cells would add if they were empty. So far the census has the unobserved in grade 0.
void add_empty_cells(const WebFit& fit, Sums& sums) {
  Numbers& empty = sums.census[0];
  for (Index node = 0; node < count_of(empty); ++node) {
    double listed = 0;
    for (const Numbers& grade : sums.census) listed += grade[node];
    empty[node] = -listed;
  }
  const auto cells = [&](const Points& rows, const Points& columns, double block, double times) {
    Term sum;
    for (const Point& row : rows) {
      for (const Point& column : columns) {
        const double level = row.effect + column.effect + block;
        sum.add(fit.law.empty().at(level), row.mass * column.mass);
        fit.law.count(empty, level, times * row.mass * column.mass);
      }
    }
    sums.work += count_of(rows) * count_of(columns);
    return sum;
  };
  for (Index at = 0; at < count_of(fit.blocks); ++at) {
    const auto [row, column] = fit.blocks[at].groups;
    const Points& rows = fit.sides[0].bands[row];
    sums.terms[at].add(cells(rows, fit.sides[1].bands[column], fit.blocks[at].effect, 1));
    if (!fit.has_background()) continue;
    const Term covered = cells(rows, fit.sides[1].bands[column], 0, -1);
    sums.background(0, row).add(covered, -1);
    sums.background(1, column).add(covered, -1);
  }
  for (Index side = 0; side < 2 && fit.has_background(); ++side) {
    for (Index group = 0; group < fit.sides[side].group_count(); ++group) {
      sums.background(side, group)
          .add(cells(fit.sides[side].bands[group], fit.sides[1 - side].all_bands, 0, 0.5));
    }
  }
}

// How much more the beliefs say than the groups' shares do.
double label_information(const Side& side) {
  double value = x_log_x(side.node_count());
  for (const Belief& belief : side.beliefs) value += x_log_x(belief.chance);
  for (const double kept : side.kept) value += std::log(kept);
  for (const double size : side.sizes) value -= x_log_x(size);
  return value;
}

// The precision with which a block's cells fix the levels of its groups, its own effect being free.
double precision_of(double information, double variance) {
  return information / (1 + variance * information);
}

// How the levels of the groups, and the mean effect of the blocks, should move. The cells fix only
// sums of these and of the blocks' effects, so that steps for one at a time would creep.
struct Shifts {
  explicit Shifts(const WebFit& fit) {
    for (const Block& block : fit.blocks) {
      const double stiffness = block.term.stiffness();
      weights.push_back(precision_of(stiffness, fit.block_variance));
      pulls.push_back((block.term.slope + stiffness * (block.effect - fit.block_mean)) /
                      (1 + fit.block_variance * stiffness));
    }
    for (Index side = 0; side < 2; ++side) of[side].resize(fit.sides[side].group_count());
    for (int round = 0; round < 30; ++round) {
      for (Index side = 0; side < 2; ++side) update(fit, side);
      if (!fit.has_background()) continue;
      const double step = (sum_of(pulls) - (fit.block_mean + mean) / kBlockMeanVariance) /
                          (sum_of(weights) + 1 / kBlockMeanVariance);
      mean += step;
      for (Index block = 0; block < count_of(pulls); ++block) pulls[block] -= weights[block] * step;
    }
  }

  void update(const WebFit& fit, Index side) {
    const Numbers& means = fit.sides[side].means;
    const double centre = (sum_of(means) + sum_of(of[side])) / count_of(means);
    double others = 0;
    double total = 1e-9;
    for (Index group = 0; group < count_of(of[1 - side]); ++group) {
      others += fit.background[1 - side][group].stiffness() * of[1 - side][group];
      total += fit.background[1 - side][group].stiffness();
    }
    for (Index group = 0; group < count_of(means); ++group) {
      const Term& background = fit.background[side][group];
      double& shift = of[side][group];
      double slope = background.slope - background.stiffness() * (shift + others / total) -
                     (means[group] + shift - centre) / kLevelVariance;
      double precision = background.stiffness() + 1 / kLevelVariance;
      for (const Index block : fit.blocks_of[side][group]) {
        slope += pulls[block];
        precision += weights[block];
      }
      shift += slope / precision;
      for (const Index block : fit.blocks_of[side][group]) {
        pulls[block] -= weights[block] * slope / precision;
      }
    }
  }

  BothSides<Numbers> of;
  double mean = 0;
  Numbers weights;  // this and the next by block
  Numbers pulls;    // the slope that remains
};

}  // namespace

Web::Web(Bipartite grades, BothSides<Answers> attributes)
    : links{grades.transposed(), std::move(grades)},
      traits(std::move(attributes)),
      grade_counts(2) {
  for (const double grade : links[0].weights) {
    grade_counts.resize(std::max(grade_counts.size(), static_cast<std::size_t>(grade) + 1));
    ++grade_counts[static_cast<Index>(grade)];
  }
  const Numbers& all = links[0].weights;
  clumping = std::inner_product(all.begin(), all.end(), all.begin(), 0.0) / sum_of(all);
  grade_counts[0] = static_cast<double>(count(0)) * count(1) - count_of(links[0].pins);
  // The bands then change the log likelihood by about a fifth.
  band_width = std::min(std::pow(4320 / 5.0 / count_of(links[0].pins), 0.25), 1.0);
}

double measure(const Web& web, WebFit& fit, Executor& executor) {
  const Index grain = std::max(web.count(0) / 16 + 1, 2048);
  std::vector parts(Executor::range_count(web.count(0), grain), Sums(fit));
  executor.for_ranges(web.count(0), grain, [&](Index begin, Index end, int) {
    executor.check();
    add_links(web, fit, begin, end, parts[begin / grain]);
  });
  Sums sums(fit);
  for (const Sums& part : parts) {
    for (Index at = 0; at < count_of(part.terms); ++at) sums.terms[at].add(part.terms[at]);
    for (Index grade = 0; grade < count_of(part.census); ++grade) {
      Numbers& cells = sums.census[grade];
      std::transform(cells.begin(), cells.end(), part.census[grade].begin(), cells.begin(),
                     std::plus<>());
    }
    sums.work += part.work;
  }
  add_empty_cells(fit, sums);
  fit.census = std::move(sums.census);
  fit.log_likelihood = 0;
  for (Index at = 0; at < sums.first[1]; ++at) fit.log_likelihood += sums.terms[at].value;
  for (Index at = 0; at < count_of(fit.blocks); ++at) fit.blocks[at].term = sums.terms[at];
  for (Index side = 0; side < 2; ++side) {
    const Side& own = fit.sides[side];
    const auto first = sums.terms.begin() + sums.first[side];
    fit.background[side].assign(first, first + own.group_count());
    for (const auto& [group, chance, effect, information] : own.beliefs) {
      fit.log_likelihood -= chance / 2 *
                            (std::pow(effect - own.means[group], 2) / own.variance +
                             std::log1p(own.variance * information));
    }
    fit.log_likelihood -= label_information(own);
  }
  return sums.work;
}

double update_blocks(WebFit& fit) {
  const Shifts shifts(fit);
  double gain = 0;
  fit.block_mean += shifts.mean;
  // The prior of the blocks' variance is worth two blocks. Modules are expected to be more alike.
  double freedom = 2;
  double squares = freedom * (fit.has_background() ? 0.25 : 1.5);
  double unconfounded = 1;
  for (const Side& side : fit.sides) unconfounded *= 1 - 1.0 / side.group_count();
  for (Index at = 0; at < count_of(fit.blocks); ++at) {
    Block& block = fit.blocks[at];
    const double row = shifts.of[0][block.groups[0]];
    const double column = shifts.of[1][block.groups[1]];
    const double away = fit.block_variance * shifts.pulls[at];
    const double step = damped(fit.block_mean + away - block.effect + row + column);
    block.effect += step - damped(row) - damped(column);
    gain += step * step * block.term.stiffness() / 2;
    squares += away * away;
    freedom += fit.block_variance * shifts.weights[at] * (fit.has_background() ? 1 : unconfounded);
  }
  fit.block_variance = squares / freedom;
  for (Index side = 0; side < 2; ++side) {
    Side& own = fit.sides[side];
    for (Belief& belief : own.beliefs) belief.effect += damped(shifts.of[side][belief.group]);
    for (Index group = 0; group < own.group_count(); ++group) {
      const double step = damped(shifts.of[side][group]);
      own.means[group] += step;
      gain += step * step * fit.background[side][group].stiffness() / 2;
    }
  }
  return gain;
}

void update_law(WebFit& fit) {
  double freedom = 0;
  double total = 1e-9;
  for (const Side& side : fit.sides) {
    for (const auto& [group, chance, effect, information] : side.beliefs) {
      freedom += chance * information / (information + 1 / side.variance);
      total += chance * information / 2;
    }
  }
  fit.law.improve(fit.census, freedom / total);
}

double occam_factor(const WebFit& fit) {
  double cost = 0;
  double precision = 0;
  BothSides<Numbers> own_information;
  for (const Block& block : fit.blocks) {
    const double information = std::max(block.term.information, 0.0);
    cost += std::pow(block.effect - fit.block_mean, 2) / fit.block_variance +
            std::log1p(fit.block_variance * information);
    precision += precision_of(information, fit.block_variance);
  }
  double value = fit.law.log_prior();
  if (fit.has_background()) {
    cost += fit.block_mean * fit.block_mean / kBlockMeanVariance +
            std::log1p(kBlockMeanVariance * precision);
    // Which pairs are blocks, if every number of them is equally likely.
    const double pairs =
        static_cast<double>(fit.sides[0].group_count()) * fit.sides[1].group_count();
    const double blocks = count_of(fit.blocks);
    value += log_rising(1, blocks) - log_rising(pairs - blocks + 1, blocks + 1);
  }
  for (Index side = 0; side < 2; ++side) {
    const Side& own = fit.sides[side];
    const double centre = sum_of(own.means) / own.group_count();
    for (Index group = 0; group < own.group_count(); ++group) {
      // The nodes paid as if the blocks' effects were known. They leave a group's level freer.
      double pinned = std::max(fit.background[side][group].information, 0.0);
      double free = pinned;
      for (const Index block : fit.blocks_of[side][group]) {
        const double information = std::max(fit.blocks[block].term.information, 0.0);
        pinned += information;
        free += precision_of(information, fit.block_variance);
      }
      const double variance = own.variance / (own.sizes[group] + 1);
      cost += std::pow(own.means[group] - centre, 2) / kLevelVariance +
              (1 - 1.0 / own.group_count()) *
                  std::log((1 + (variance + kLevelVariance) * free) / (1 + variance * pinned));
      value -= x_log_x(own.sizes[group]);
    }
    // Every way of numbering the groups is a fit as good, and another one if they are told apart.
    value += partition_evidence(own.sizes) +
             std::min(log_rising(1, own.group_count()), label_information(own)) +
             x_log_x(own.node_count());
  }
  return value - cost / 2;
}

}  // namespace hypercomm::cells

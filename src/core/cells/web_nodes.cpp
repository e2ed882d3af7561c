// The beliefs of a web's nodes: mean-field steps, with each node's effect integrated out.
#include <utility>

#include "core/cells/web.h"
#include "core/data/tally.h"

namespace hypercomm::cells {
namespace {

// A node keeps this many beliefs at most, and none that is less likely than this.
constexpr Index kMostBeliefs = 4;
constexpr double kLeastChance = 0.01;

// For each group of a side, the log likelihood of a node without links, by its effect.
std::vector<Curve> empty_nodes(const WebFit& fit, Index side, const Grid& grid) {
  const Side& other = fit.sides[1 - side];
  const auto add = [&](std::vector<Term>& terms, const Points& points, double block, double sign) {
    for (Index node = 0; node < grid.count; ++node) {
      for (const auto& [effect, mass] : points) {
        terms[node].add(fit.law.empty().at(grid.at(node) + block + effect), sign * mass);
      }
    }
  };
  std::vector<Term> background(grid.count);
  if (fit.has_background()) add(background, other.all_bands, 0, 1);
  std::vector<Curve> curves;
  for (const std::vector<Index>& blocks : fit.blocks_of[side]) {
    std::vector<Term> terms = background;
    for (const Index block : blocks) {
      const Points& points = other.bands[fit.blocks[block].groups[1 - side]];
      add(terms, points, fit.blocks[block].effect, 1);
      if (fit.has_background()) add(terms, points, 0, -1);
    }
    curves.emplace_back(grid, terms);
  }
  return curves;
}

// What all nodes of a side are weighed against.
struct Setting {
  const Web& web;
  const WebFit& fit;
  Index side;
  std::vector<Curve> empty;
  Numbers log_shares;
  std::vector<Numbers> log_lifts;
};

class NodeUpdate {
 public:
  explicit NodeUpdate(const Setting& setting)
      : setting_(setting),
        fit_(setting.fit),
        own_(fit_.sides[setting.side]),
        levels_(fit_.sides[1 - setting.side].group_count()),
        slopes_(count_of(levels_)),
        bends_(levels_.size()),
        gains_(own_.group_count()),
        pulls_(own_.group_count()) {}

  // Appends the node's new beliefs to `result`.
  void operator()(Index node, Side& result) {
    gather(node);
    const double doubt = screen(node);
    // The likely groups are weighed again link by link, until the parabolas prove exact enough.
    double top = -HUGE_VAL;
    for (Index at = 0; at < std::min(count_of(candidates_), 2 * kMostBeliefs); ++at) {
      Candidate& candidate = candidates_[at];
      const double guess = candidate.score;
      if (guess < top + std::log(kLeastChance) - doubt) break;
      if (candidate.group != own_.best(node).group) {
        set_levels(candidate.group, 1);
        candidate = climb(node, candidate.group, candidate.effect, [&](double effect) {
          return sum_links(effect, [](const Entry&, const Term&) {});
        });
        set_levels(candidate.group, 0);
        if (std::abs(candidate.score - guess) < 0.02) break;
      }
      top = std::max(top, candidate.score);
    }
    keep(result);
  }

  double work = 0;

 private:
  // One belief of the node at the other end of a link.
  struct Entry {
    const Curve* curve;
    Index group;
    float chance;
    double effect;
  };
  struct Candidate {
    Index group;
    double effect;
    double information;
    double score;
  };

  void gather(Index node) {
    const Bipartite& links = setting_.web.links[setting_.side];
    entries_.clear();
    for (Index link = links.offsets[node]; link < links.offsets[node + 1]; ++link) {
      fit_.sides[1 - setting_.side].look_ahead(links.pins, link);
      const Curve& curve = fit_.law.link(static_cast<Index>(links.weights[link]));
      for (const Belief& belief : fit_.sides[1 - setting_.side].of(links.pins[link])) {
        entries_.push_back({&curve, belief.group, belief.chance, belief.effect});
      }
    }
  }

  void set_levels(Index group, double factor) {
    for (const Index block : fit_.blocks_of[setting_.side][group]) {
      levels_[fit_.blocks[block].groups[1 - setting_.side]] = factor * fit_.blocks[block].effect;
    }
  }

  template <class Visit>
  Term sum_links(double effect, const Visit& visit) {
    Term sum;
    for (const Entry& entry : entries_) {
      const Term term = entry.curve->at(effect + levels_[entry.group] + entry.effect);
      sum.add(term, entry.chance);
      visit(entry, term);
    }
    work += count_of(entries_) + 1;
    return sum;
  }

  // The node's best effect in a group, and the group's log posterior by Laplace's method.
  template <class Links>
  Candidate climb(Index node, Index group, double effect, const Links& links) {
    Candidate found{group, effect, 0, 0};
    for (int round = 0; round < 6; ++round) {
      Term term = links(found.effect);
      term.add(setting_.empty[group].at(found.effect));
      const double away = found.effect - own_.means[group];
      const double slope = term.slope - away / own_.variance;
      const double step = damped(slope / (term.stiffness() + 1 / own_.variance));
      found = {group, found.effect + step, std::max(term.information, 0.0),
               term.value + (slope * step - away * away / own_.variance) / 2};
      if (slope * step < 0.03) break;
    }
    found.score += setting_.log_shares[group] - std::log1p(own_.variance * found.information) / 2;
    if (setting_.log_lifts.empty()) return found;
    for (const Index value : setting_.web.traits[setting_.side].rows.members(node)) {
      found.score += setting_.log_lifts[group][value];
    }
    return found;
  }

  // Ranks the groups, with each link's term taken as a parabola around its present level. Of many
  // groups, only those are weighed that the node believes in, or that have a block with its links.
  // Returns by how much a score may be too low. Unobserved cells are what parabolas miss most.
  double screen(Index node) {
    const Belief& best = own_.best(node);
    set_levels(best.group, 1);
    Term here = sum_links(best.effect, [&](const Entry& entry, const Term& term) {
      slopes_.add(entry.group, entry.chance * term.slope);
      bends_[entry.group] += entry.chance * std::max(term.bend, 0.0);
    });
    for (const Belief& belief : own_.of(node)) gains_.add(belief.group, 0);
    for (Index group = 0; own_.group_count() <= 16 && group < own_.group_count(); ++group) {
      gains_.add(group, 0);
    }
    here.bend = 0;
    slopes_.drain([&](Index group, double slope) {
      const double bend = std::exchange(bends_[group], 0);
      const double level = levels_[group];
      here.add({-level * (slope + bend * level / 2), bend * level, bend, 0});
      for (const Index block : fit_.blocks_of[1 - setting_.side][group]) {
        const auto& [groups, effect, term] = fit_.blocks[block];
        gains_.add(groups[setting_.side], effect * (slope + bend * (level - effect / 2)));
        pulls_[groups[setting_.side]] -= bend * effect;
      }
    });
    set_levels(best.group, 0);
    candidates_.clear();
    gains_.drain([&](Index group, double gain) {
      const double slope = here.slope + std::exchange(pulls_[group], 0);
      const double start = best.effect + own_.means[group] - own_.means[best.group];
      candidates_.push_back(climb(node, group, start, [&](double effect) {
        const double step = effect - best.effect;
        return Term{here.value + gain + step * (slope - here.bend * step / 2),
                    slope - here.bend * step, here.bend, here.information};
      }));
    });
    work += 8 * count_of(candidates_);
    rank();
    return 2 - 10 * here.information;
  }

  void rank() {
    std::sort(candidates_.begin(), candidates_.end(), [](const Candidate& a, const Candidate& b) {
      return std::pair(a.score, b.group) > std::pair(b.score, a.group);
    });
  }

  void keep(Side& result) {
    rank();
    const double top = candidates_[0].score;
    double total = 0;
    double kept = 0;
    Index count = 0;
    for (Candidate& candidate : candidates_) {
      total += candidate.score = std::exp(candidate.score - top);
      if (count == kMostBeliefs || candidate.score < kLeastChance) continue;
      kept += candidate.score;
      ++count;
    }
    for (Index at = 0; at < count; ++at) {
      const auto& [group, effect, information, odds] = candidates_[at];
      result.beliefs.push_back({group, static_cast<float>(odds / kept), effect, information});
    }
    result.offsets.push_back(count_of(result.beliefs));
    result.kept.push_back(kept / total);
  }

  const Setting& setting_;
  const WebFit& fit_;
  const Side& own_;
  std::vector<Entry> entries_;
  std::vector<Candidate> candidates_;
  Numbers levels_;  // this and the next two by group of the other side
  Tally slopes_;
  Numbers bends_;
  Tally gains_;  // this and the next by group of the node's side, relative to the background
  Numbers pulls_;
};

// Newton's step for the means of the effects, and MacKay's for their variance. Effects that their
// own cells do not pin down move along.
void update_effects(Side& side) {
  const double mean = sum_of(side.means) / side.group_count();
  Numbers steps;
  for (const double own : side.means) steps.push_back((mean - own) / kLevelVariance);
  Numbers precisions(steps.size(), 1 / kLevelVariance);
  double squares = 0.5;
  double freedom = 1;
  for (const auto& [group, chance, effect, information] : side.beliefs) {
    const double precision = chance * information / (1 + side.variance * information);
    steps[group] += chance * (effect - side.means[group]) / side.variance;
    precisions[group] += precision;
    squares += chance * std::pow(effect - side.means[group], 2);
    freedom += side.variance * precision;
  }
  for (Index group = 0; group < side.group_count(); ++group) {
    side.means[group] += steps[group] = damped(steps[group] / precisions[group]);
  }
  const double variance = std::min(squares / freedom, 25.0);
  for (auto& [group, chance, effect, information] : side.beliefs) {
    const double away =
        (effect - side.means[group] + steps[group]) * (1 / side.variance + information);
    effect = side.means[group] + (away - information * steps[group]) / (1 / variance + information);
  }
  side.variance = variance;
}

}  // namespace

void Side::summarise(const Answers& traits, double band_width) {
  sizes.assign(group_count(), 0);
  bands.assign(group_count(), {});
  profiles.counts.assign(traits.overall.empty() ? 0 : group_count(),
                         Numbers(traits.overall.size()));
  for (Index node = 0; node < node_count(); ++node) {
    for (const Belief& belief : of(node)) {
      sizes[belief.group] += belief.chance;
      bands[belief.group].push_back({belief.effect, belief.chance});
      if (traits.overall.empty()) continue;
      for (const Index value : traits.rows.members(node)) {
        profiles.counts[belief.group][value] += belief.chance;
      }
    }
  }
  all_bands.clear();
  for (Points& points : bands) {
    points = banded(points, band_width);
    all_bands.insert(all_bands.end(), points.begin(), points.end());
  }
  all_bands = banded(all_bands, band_width);
}

double update_side(const Web& web, WebFit& fit, Index side, Executor& executor) {
  constexpr Index kGrain = 2048;
  constexpr double kMargin = 3;
  Side& own = fit.sides[side];
  const Grid grid(own.all_bands.front().effect - kMargin, own.all_bands.back().effect + kMargin,
                  web.band_width / 2);
  const Setting setting{web,
                        fit,
                        side,
                        empty_nodes(fit, side, grid),
                        log_shares(own.sizes),
                        own.profiles.log_lifts(web.traits[side])};
  std::vector<Side> parts(Executor::range_count(own.node_count(), kGrain));
  Numbers work(parts.size());
  executor.for_ranges(own.node_count(), kGrain, [&](Index begin, Index end, int) {
    executor.check();
    NodeUpdate update(setting);
    for (Index node = begin; node < end; ++node) update(node, parts[begin / kGrain]);
    work[begin / kGrain] = update.work;
  });
  own.offsets = {0};
  own.beliefs.clear();
  own.kept.clear();
  for (const Side& part : parts) {
    for (Index node = 1; node < count_of(part.offsets); ++node) {
      own.offsets.push_back(count_of(own.beliefs) + part.offsets[node]);
    }
    own.beliefs.insert(own.beliefs.end(), part.beliefs.begin(), part.beliefs.end());
    own.kept.insert(own.kept.end(), part.kept.begin(), part.kept.end());
  }
  update_effects(own);
  own.summarise(web.traits[side], web.band_width);
  return sum_of(work);
}

}  // namespace hypercomm::cells

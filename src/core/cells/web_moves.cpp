#include "core/cells/web_moves.h"

#include <utility>

#include "core/data/labels.h"
#include "core/data/tally.h"

namespace hypercomm::cells {
namespace {

using Members = std::vector<std::vector<Index>>;

Members members_of(const Side& side) {
  Members members(side.group_count());
  for (Index node = 0; node < side.node_count(); ++node) {
    members[side.best(node).group].push_back(node);
  }
  return members;
}

// Adds a column that sums some columns of `links`, with the rows that `row_of` gives, if any.
template <class RowOf>
void add_column(Bipartite& table, const Bipartite& links, Span<const Index> columns,
                const RowOf& row_of, Tally& sums) {
  for (const Index column : columns) {
    for (Index link = links.offsets[column]; link < links.offsets[column + 1]; ++link) {
      const Index row = row_of(links.pins[link]);
      if (row != kNone) sums.add_unless_zero(row, links.weights[link]);
    }
  }
  const Index first = count_of(table.pins);
  for (Index slot = 0; slot < sums.size(); ++slot) table.pins.push_back(sums.key(slot));
  std::sort(table.pins.begin() + first, table.pins.end());
  for (Index at = first; at < count_of(table.pins); ++at) {
    table.weights.push_back(sums.sum_of(table.pins[at]));
  }
  sums.clear();
  table.close_column();
}

Span<const Index> span_of(const std::vector<Index>& items) {
  return {items.data(), items.data() + items.size()};
}

// The totals of a table's columns, and of its rows.
BothSides<Numbers> margins(const Bipartite& table) {
  BothSides<Numbers> totals{Numbers(table.column_count()), Numbers(table.row_count)};
  table.for_links([&](Index row, Index column, double count) {
    totals[0][column] += count;
    totals[1][row] += count;
  });
  return totals;
}

// Calls `visit(row, column, excess)` with the log likelihood ratio by which an entry exceeds what
// the totals would give.
template <class Visit>
void for_excesses(const Bipartite& table, const Visit& visit) {
  const BothSides<Numbers> totals = margins(table);
  const double total = sum_of(totals[0]);
  table.for_links([&](Index row, Index column, double count) {
    const double expected = totals[0][column] * totals[1][row] / total;
    if (count >= expected)
      visit(row, column, count * std::log(count / expected) - count + expected);
  });
}

std::vector<BothSides<Index>> choose_blocks(const Web& web, const WebFit& fit, bool crossed) {
  const Index columns = fit.sides[1].group_count();
  const double pairs = static_cast<double>(fit.sides[0].group_count()) * columns;
  std::vector<BothSides<Index>> blocks;
  if (pairs == 1) return blocks;
  if (crossed && may_cross(fit)) {
    for (Index pair = 0; pair < pairs; ++pair) blocks.push_back({pair / columns, pair % columns});
    return blocks;
  }
  const Bipartite table = block_table(web, fit, 0);
  const BothSides<Labels> partner{partners(table), partners(table.transposed())};
  for_excesses(table, [&](Index column, Index row, double excess) {
    if (partner[0][row] == column || partner[1][column] == row || excess > std::log(pairs) + 2) {
      blocks.push_back({row, column});
    }
  });
  return blocks;
}

// Takes from `scores` what a polynomial in the `effects` explains, and scales them to length one.
class Detrend {
 public:
  Detrend(Numbers weights, const Numbers& effects) : weights_(std::move(weights)) {
    Numbers power(weights_.size(), 1);
    const Index count = effects.empty() ? 1 : std::min(count_of(effects) / 8 + 1, 3);
    for (Index degree = 0; degree < count; ++degree) {
      Numbers next = power;
      if ((*this)(next)) basis_.push_back(next);
      for (Index at = 0; at < count_of(effects); ++at) power[at] *= effects[at];
    }
  }

  // Whether anything was left.
  bool operator()(Numbers& scores) const {
    const double before = product(scores, scores);
    for (const Numbers& trend : basis_) {
      const double part = product(scores, trend);
      for (Index at = 0; at < count_of(scores); ++at) scores[at] -= part * trend[at];
    }
    const double square = product(scores, scores);
    for (double& score : scores) score /= std::sqrt(square) + 1e-99;
    return square > 1e-12 * before;
  }

  [[nodiscard]] double weight(Index at) const { return weights_[at]; }

 private:
  [[nodiscard]] double product(const Numbers& a, const Numbers& b) const {
    double sum = 0;
    for (Index at = 0; at < count_of(a); ++at) sum += weights_[at] * a[at] * b[at];
    return sum;
  }

  Numbers weights_;
  std::vector<Numbers> basis_;
};

// The scores of a table's columns and rows on the first axis of a correspondence analysis. Trends
// in the effects are left out, since a nested web has a strong one.
BothSides<Numbers> first_axis(const Bipartite& table, const BothSides<Numbers>& effects,
                              Random& random) {
  BothSides<Numbers> scores = margins(table);
  const auto detrend_of = [&](Index side) {
    Numbers weights = scores[side];
    const double extra = sum_of(weights) / count_of(weights) / 4 + 1e-9;
    // Without this, the axis would pick out a few nodes with one link each.
    for (double& weight : weights) weight += extra;
    return Detrend(weights, effects[side]);
  };
  const BothSides<Detrend> detrend{detrend_of(0), detrend_of(1)};
  for (double& score : scores[0]) score = random.uniform();
  for (Index round = 0; round < 2 * 20; ++round) {
    const Index from = round % 2;
    const Numbers& last = scores[from];
    Numbers& next = scores[1 - from];
    std::fill(next.begin(), next.end(), 0);
    if (from == 0) {
      table.for_links(
          [&](Index row, Index column, double count) { next[row] += count * last[column]; });
    } else {
      table.for_links(
          [&](Index row, Index column, double count) { next[column] += count * last[row]; });
    }
    for (Index at = 0; at < count_of(next); ++at) next[at] /= detrend[1 - from].weight(at);
    detrend[1 - from](next);
  }
  return scores;
}

// The places of the `scores` that are not positive, and of the others. Both have some.
Members halves(const Numbers& scores) {
  Members parts(2);
  for (Index at = 0; at < count_of(scores); ++at) parts[scores[at] > 0 ? 1 : 0].push_back(at);
  for (Index part = 0; part < 2; ++part) {
    if (!parts[part].empty()) continue;
    parts[part].push_back(parts[1 - part].back());
    parts[1 - part].pop_back();
  }
  return parts;
}

// Cuts the `nodes` that are the columns of `table`, and those that are its rows, if any.
Split cut(const Bipartite& table, double clumping, const WebFit& fit, Index side,
          const BothSides<std::vector<Index>>& nodes, Random& random) {
  BothSides<Numbers> effects;
  for (Index end = 0; end < 2; ++end) {
    for (const Index node : nodes[end])
      effects[end].push_back(fit.sides[side ^ end].best(node).effect);
  }
  const BothSides<Numbers> scores = first_axis(table, effects, random);
  Split split;
  double cost = 0;
  for (Index end = 0; end < 2 && !nodes[end].empty(); ++end) {
    const Members parts = halves(scores[end]);
    split.groups[side ^ end] = fit.sides[side ^ end].best(nodes[end][0]).group;
    for (const Index at : parts[1]) split.leavers[side ^ end].push_back(nodes[end][at]);
    cost += mixing(count_of(parts[0]), count_of(parts[1]));
  }
  Bipartite both{std::max(table.row_count, 2), {0}, {}, {}};
  Tally sums(both.row_count);
  const auto row_of = [&](Index row) { return nodes[1].empty() ? row : Index{scores[1][row] > 0}; };
  for (const auto& part : halves(scores[0])) add_column(both, table, span_of(part), row_of, sums);
  split.gain = divergence(both, 0, 1) / clumping / cost - 1;
  return split;
}

// Adds a node to a side, with its beliefs under the groups' new numbers.
template <class Renumber>
void add_node(Side& own, Span<const Belief> beliefs, const Renumber& renumber) {
  for (Belief belief : beliefs) {
    belief.group = renumber(belief.group);
    if (belief.group == kNone) continue;
    const auto same = std::find_if(own.beliefs.begin() + own.offsets.back(), own.beliefs.end(),
                                   [&](const Belief& one) { return one.group == belief.group; });
    if (same == own.beliefs.end()) {
      own.beliefs.push_back(belief);
    } else {
      same->chance += belief.chance;
    }
  }
  const auto first = own.beliefs.begin() + own.offsets.back();
  float total = 0;
  std::for_each(first, own.beliefs.end(), [&](const Belief& one) { total += one.chance; });
  std::for_each(first, own.beliefs.end(), [&](Belief& one) { one.chance /= total; });
  own.offsets.push_back(count_of(own.beliefs));
}

}  // namespace

Bipartite block_table(const Web& web, const WebFit& fit, Index side) {
  const Side& other = fit.sides[1 - side];
  Bipartite table{other.group_count(), {0}, {}, {}};
  Tally sums(table.row_count);
  const auto group_of = [&](Index node) { return other.best(node).group; };
  for (const std::vector<Index>& members : members_of(fit.sides[side])) {
    add_column(table, web.links[side], span_of(members), group_of, sums);
  }
  return table;
}

Labels partners(const Bipartite& table) {
  Labels partner(table.column_count(), kNone);
  Numbers most(partner.size(), -HUGE_VAL);
  for_excesses(table, [&](Index row, Index column, double excess) {
    if (excess <= most[column]) return;
    most[column] = excess;
    partner[column] = row;
  });
  return partner;
}

WebFit regrouped(const Web& web, const WebFit& fit, const BothSides<Labels>& origins,
                 const NewGroup& new_group, bool crossed) {
  WebFit next{{}, fit.law};
  for (Index side = 0; side < 2; ++side) {
    const Side& before = fit.sides[side];
    Side& own = next.sides[side];
    for (Index node = 0; node < before.node_count(); ++node) {
      add_node(own, before.of(node), [&](Index group) { return new_group(side, node, group); });
    }
    for (const Index origin : origins[side]) own.means.push_back(before.means[origin]);
    own.variance = before.variance;
    own.profiles.log_concentrations = before.profiles.log_concentrations;
    own.summarise(web.traits[side], web.band_width);
    next.blocks_of[side].resize(own.group_count());
  }
  for (const BothSides<Index>& groups : choose_blocks(web, next, crossed)) {
    for (Index side = 0; side < 2; ++side) {
      next.blocks_of[side][groups[side]].push_back(count_of(next.blocks));
    }
    Block& block = next.blocks.emplace_back(Block{groups, 0, {}});
    for (const Index earlier : fit.blocks_of[0][origins[0][groups[0]]]) {
      if (fit.blocks[earlier].groups[1] == origins[1][groups[1]]) {
        block.effect = fit.blocks[earlier].effect;
      }
    }
  }
  if (next.has_background() == fit.has_background()) next.block_variance = fit.block_variance;
  if (next.has_background() && !next.blocks.empty()) next.block_mean = fit.block_mean;
  return next;
}

WebFit renumbered(const Web& web, const WebFit& fit, const BothSides<Labels>& targets,
                  bool crossed) {
  const auto origins = [&](Index side) {
    return gather(singletons(count_of(targets[side])), targets[side]);
  };
  const auto new_group = [&](Index side, Index, Index group) { return targets[side][group]; };
  return regrouped(web, fit, {origins(0), origins(1)}, new_group, crossed);
}

std::vector<Split> splits(const Web& web, const WebFit& fit, Index side, bool paired,
                          Random& random, Executor& executor) {
  const Side& other = fit.sides[1 - side];
  const Members members = members_of(fit.sides[side]);
  const Members others = members_of(other);
  const Labels partner = paired ? partners(block_table(web, fit, side)) : Labels();
  Labels place(other.node_count());
  for (const std::vector<Index>& group : others) {
    for (Index at = 0; at < count_of(group); ++at) place[group[at]] = at;
  }
  Tally sums(other.node_count());
  std::vector<Split> found;
  for (Index group = 0; group < count_of(members); ++group) {
    executor.check();
    if (members[group].size() < 2) continue;
    if (paired && (partner[group] == kNone || others[partner[group]].size() < 2)) continue;
    const BothSides<std::vector<Index>> nodes{members[group],
                                              paired ? others[partner[group]] : Labels()};
    const auto row_of = [&](Index node) {
      const Index its = other.best(node).group;
      return !paired ? its : its == partner[group] ? place[node] : kNone;
    };
    Bipartite table{paired ? count_of(nodes[1]) : other.group_count(), {0}, {}, {}};
    for (const Index& node : nodes[0]) {
      add_column(table, web.links[side], {&node, &node + 1}, row_of, sums);
    }
    found.push_back(cut(table, web.clumping, fit, side, nodes, random));
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Split& a, const Split& b) { return a.gain > b.gain; });
  return found;
}

WebFit with_splits(const Web& web, const WebFit& fit, Span<const Split> chosen, bool crossed) {
  BothSides<Labels> origins;
  BothSides<Labels> children;
  BothSides<std::vector<bool>> leaves;
  for (Index side = 0; side < 2; ++side) {
    origins[side] = singletons(fit.sides[side].group_count());
    children[side].assign(origins[side].size(), kNone);
    leaves[side].resize(web.count(side));
    for (const Split& split : chosen) {
      if (split.groups[side] == kNone || children[side][split.groups[side]] != kNone) continue;
      children[side][split.groups[side]] = count_of(origins[side]);
      origins[side].push_back(split.groups[side]);
      for (const Index node : split.leavers[side]) leaves[side][node] = true;
    }
  }
  const auto new_group = [&](Index side, Index node, Index group) {
    // The nodes that only may be in a group are dealt out evenly.
    const bool goes =
        fit.sides[side].best(node).group == group ? leaves[side][node] : node % 2 == 1;
    return goes && children[side][group] != kNone ? children[side][group] : group;
  };
  return regrouped(web, fit, origins, new_group, crossed);
}

}  // namespace hypercomm::cells

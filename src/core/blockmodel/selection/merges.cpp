#include "core/blockmodel/selection/merges.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/blockmodel/schedule.h"
#include "core/data/labels.h"
#include "core/support/disjoint_sets.h"

namespace hypercomm::blockmodel {
namespace {

double surprise(double seen, double expected) {
  return seen > 0 && expected > 0 ? seen * std::log(seen / expected) : 0;
}

double split_entropy(double one, double other) {
  return -surprise(one, one + other) - surprise(other, one + other);
}

// The likelihood ratio of two rows of the table against their sum, column by column.
class Comparison {
 public:
  Comparison(const Blocks& blocks, Index one, Index other) {
    if (blocks[one].cells.size() > blocks[other].cells.size()) std::swap(one, other);
    const Block& a = blocks[one];
    const Block& b = blocks[other];
    const std::array<double, 2> shares{a.meetings / std::max(a.meetings + b.meetings, 1e-9),
                                       a.wide_pins / std::max(a.wide_pins + b.wide_pins, 1e-9)};
    const auto compare = [&](Index column, double x, double y) {
      if (x + y <= 1 || column == one || column == other) return;
      const double share = shares[column < count_of(blocks) ? 0 : 1];
      add(surprise(x, (x + y) * share) + surprise(y, (x + y) * (1 - share)), x + y);
    };
    // Where one row is far longer, the columns that it alone has say next to nothing.
    const bool lopsided = b.cells.size() > 8 * (a.cells.size() + kMostListed);
    auto next = b.cells.begin();
    for (const Cell& cell : a.cells) {
      for (; !lopsided && next != b.cells.end() && next->column < cell.column; ++next) {
        compare(next->column, 0, next->count);
      }
      const bool both = !lopsided && next != b.cells.end() && next->column == cell.column;
      compare(cell.column, cell.count, lopsided ? b.count(cell.column) : both ? next++->count : 0);
    }
    for (; !lopsided && next != b.cells.end(); ++next) compare(next->column, 0, next->count);
    const double across = 2 * a.count(other);
    const double total = a.count(one) + b.count(other) + across;
    const double u = shares[0];
    if (total <= 2) return;
    add((surprise(a.count(one), total * u * u) + surprise(across, 2 * total * u * (1 - u)) +
         surprise(b.count(other), total * (1 - u) * (1 - u))) /
            2,
        total / 2);
  }

  double raw = 0;
  double loss = 0;  // counts only the columns whose difference would pay for a parameter

 private:
  void add(double ratio, double count) {
    const double unbiased = ratio * (count - 1) / count;
    raw += unbiased;
    if (unbiased > 1) loss += std::max(unbiased - 0.5 - std::log(count) / 2, 0.0);
  }
};

// The communities with which a merge is worth pricing: all of a few, or else those met most.
std::vector<Index> partners_of(const Blocks& blocks, Index label, Index anchors) {
  std::vector<std::pair<double, Index>> ranked;
  const auto consider = [&](Index other, double affinity) {
    if (other != label && std::max(label, other) >= anchors) ranked.emplace_back(-affinity, other);
  };
  const bool few = count_of(blocks) <= kFewCommunities;
  for (Index other = 0; few && other < count_of(blocks); ++other) consider(other, 0);
  for (const Cell& cell : blocks[label].cells) {
    if (few || cell.column >= count_of(blocks)) break;
    // One meeting is taken off, so that a chance one does not make a tiny community the closest.
    consider(cell.column, (cell.all - std::min(cell.all / 2, 1.0F)) / blocks[cell.column].volume());
  }
  if (ranked.empty()) consider(label > 0 ? (label >= anchors ? label - 1 : anchors) : 1, 0);
  const Index count =
      few ? count_of(ranked)
          : std::min(count_of(ranked), count_of(blocks) > kManyCommunities ? 1 : kPartners);
  std::partial_sort(ranked.begin(), ranked.begin() + count, ranked.end());
  std::vector<Index> partners;
  for (Index at = 0; at < count; ++at) {
    if (ranked[at].second < count_of(blocks)) partners.push_back(ranked[at].second);
  }
  return partners;
}

}  // namespace

Merge merge_of(const Blocks& blocks, Index one, Index other) {
  const Comparison comparison(blocks, one, other);
  return {std::min(one, other), std::max(one, other), comparison.loss,
          split_entropy(blocks[one].nodes, blocks[other].nodes) + kCommunityCost,
          comparison.raw / (1 + split_entropy(blocks[one].volume(), blocks[other].volume()))};
}

std::vector<Merge> best_merges(const Blocks& blocks, Index anchors) {
  std::vector<Merge> merges;
  for (Index label = 0; label < count_of(blocks); ++label) {
    const std::size_t before = merges.size();
    for (const Index other : partners_of(blocks, label, anchors)) {
      const Merge merge = merge_of(blocks, label, other);
      if (merges.size() == before) merges.push_back(merge);
      if (merge.unlikeness < merges.back().unlikeness) merges.back() = merge;
    }
  }
  // Among merges that gain, the greatest gain would only point to the largest communities.
  const auto key = [](const Merge& merge) {
    return std::tuple(std::max(merge.cost(), 0.0), merge.unlikeness, merge.kept, merge.joined);
  };
  std::sort(merges.begin(), merges.end(),
            [&](const Merge& one, const Merge& other) { return key(one) < key(other); });
  return merges;
}

std::vector<Merge> agglomerate(Blocks blocks, Index anchors, Index least, double limit,
                               Executor& executor) {
  std::vector<Merge> all;
  Labels first_numbers = singletons(count_of(blocks));
  while (count_of(blocks) > least) {
    executor.check();
    const Index count = count_of(blocks);
    const Index most =
        std::min(count - least, count > 2 * kFewCommunities ? count / kMergedShare : 1);
    // A community may take in several much smaller ones at once: they change it little.
    std::vector<double> room(count);
    for (Index label = 0; label < count; ++label) room[label] = blocks[label].volume();
    std::vector<Merge> round;
    std::vector<bool> gone(count);
    DisjointSets sets(count);
    std::vector<Merge> merges = best_merges(blocks, anchors);
    const auto dear = [&](const Merge& merge) { return merge.loss > limit * merge.saving; };
    merges.erase(std::remove_if(merges.begin(), merges.end(), dear), merges.end());
    // Where merging must go on whatever it costs, the small go first, so that no giant forms.
    const auto gaining = std::partition_point(merges.begin(), merges.end(),
                                              [](const Merge& merge) { return merge.cost() <= 0; });
    if (limit == HUGE_VAL) {
      std::stable_sort(merges.begin(), gaining, [](const Merge& one, const Merge& other) {
        return one.unlikeness * one.saving < other.unlikeness * other.saving;
      });
    }
    for (Index at = 0; at < std::min(count_of(merges), 2 * most) && count_of(round) < most; ++at) {
      const Merge& merge = merges[at];
      const bool first_smaller = blocks[merge.kept].volume() < blocks[merge.joined].volume();
      const Index small = first_smaller ? merge.kept : merge.joined;
      const Index large = first_smaller ? merge.joined : merge.kept;
      const Index root = sets.root_of(large);
      if (gone[large] || gone[small] || room[small] < blocks[small].volume() ||
          room[large] < blocks[small].volume() || std::max(root, small) < anchors) {
        continue;
      }
      gone[small] = true;
      room[large] -= blocks[small].volume() + 1e-9;
      sets.unite(std::min(root, small), std::max(root, small));
      round.push_back(merge);
      all.push_back(
          {first_numbers[merge.kept], first_numbers[merge.joined], merge.loss, merge.saving});
    }
    if (round.empty()) break;
    const Labels names = names_after(count, round);
    first_numbers = gather(first_numbers, names);
    blocks = merged(blocks, names);
  }
  return all;
}

Labels names_after(Index communities, Span<const Merge> merges) {
  DisjointSets sets(communities);
  for (const Merge& merge : merges) {
    sets.unite(sets.root_of(merge.kept), sets.root_of(merge.joined));
  }
  Labels names(communities);
  for (Index label = 0; label < communities; ++label) names[label] = sets.root_of(label);
  compact(names);
  return names;
}

}  // namespace hypercomm::blockmodel

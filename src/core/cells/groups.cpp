#include "core/cells/groups.h"

#include <map>
#include <utility>

#include "core/data/labels.h"
#include "core/support/log_rising.h"

namespace hypercomm::cells {

double partition_evidence(const Numbers& sizes) {
  double value = -log_rising(count_of(sizes), sum_of(sizes));
  for (const double size : sizes) value += log_rising(1, size);
  return value;
}

Numbers log_shares(const Numbers& sizes) {
  const double total = sum_of(sizes) + count_of(sizes);
  Numbers shares;
  for (const double size : sizes) shares.push_back(std::log((size + 1) / total));
  return shares;
}

double divergence(const Bipartite& table, Index one, Index other) {
  const auto total = [&](Index group) {
    return std::accumulate(table.weights.begin() + table.offsets[group],
                           table.weights.begin() + table.offsets[group + 1], 0.0);
  };
  double loss = mixing(total(one), total(other));
  const Index end = table.offsets[other + 1];
  for (Index a = table.offsets[one], b = table.offsets[other]; a < table.offsets[one + 1]; ++a) {
    while (b < end && table.pins[b] < table.pins[a]) ++b;
    if (b < end && table.pins[b] == table.pins[a]) {
      loss -= mixing(table.weights[a], table.weights[b]);
    }
  }
  return loss;
}

std::vector<Merge> closest_pairs(const Bipartite& table) {
  // Only groups that are among the heaviest in one row are paired, or pairs would be too many.
  constexpr Index kHeaviest = 6;
  const Bipartite rows = table.transposed();
  std::vector<std::pair<Index, Index>> pairs;
  for (Index row = 0; row < rows.column_count(); ++row) {
    std::vector<std::pair<double, Index>> groups;
    for (Index at = rows.offsets[row]; at < rows.offsets[row + 1]; ++at) {
      groups.emplace_back(-rows.weights[at], rows.pins[at]);
    }
    std::sort(groups.begin(), groups.end());
    for (Index a = 1; a < std::min(kHeaviest, count_of(groups)); ++a) {
      for (Index b = 0; b < a; ++b) {
        pairs.emplace_back(std::minmax(groups[a].second, groups[b].second));
      }
    }
  }
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  std::vector<Merge> merges;
  merges.reserve(pairs.size());
  for (const auto& [one, other] : pairs) {
    merges.push_back({one, other, divergence(table, one, other)});
  }
  std::stable_sort(merges.begin(), merges.end(),
                   [](const Merge& a, const Merge& b) { return a.loss < b.loss; });
  return merges;
}

Labels merged_groups(Index group_count, const std::vector<Merge>& merges, Index count) {
  Labels labels = singletons(group_count);
  std::vector<bool> taken(group_count);
  for (const Merge& merge : merges) {
    if (count == 0 || taken[merge.kept] || taken[merge.absorbed]) continue;
    taken[merge.kept] = taken[merge.absorbed] = true;
    labels[merge.absorbed] = merge.kept;
    --count;
  }
  compact(labels);
  return labels;
}

std::vector<Labels> coarser_levels(Bipartite table) {
  std::vector<Labels> levels;
  for (Labels level = singletons(table.column_count()); table.column_count() > 2;) {
    const std::vector<Merge> merges = closest_pairs(table);
    if (merges.empty()) break;
    const Labels merged = merged_groups(table.column_count(), merges, table.column_count() / 3);
    std::vector<std::map<Index, double>> sums(label_bound(merged));
    table.for_links(
        [&](Index row, Index group, double count) { sums[merged[group]][row] += count; });
    table = {table.row_count, {0}, {}, {}};
    for (const auto& group : sums) {
      for (const auto& [row, count] : group) table.add(row, count);
      table.close_column();
    }
    levels.push_back(level = spread(merged, level));
  }
  return levels;
}

}  // namespace hypercomm::cells

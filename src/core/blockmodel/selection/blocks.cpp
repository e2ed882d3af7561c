#include "core/blockmodel/selection/blocks.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/blockmodel/model/sparse.h"
#include "core/blockmodel/schedule.h"
#include "core/data/labels.h"

namespace hypercomm::blockmodel {
namespace {

struct Pair {
  float count = 0;
  float all = 0;
};

// Sorts the cells, and adds up those of one column.
void gather_cells(std::vector<Cell>& cells, Sparse<Pair>& sums) {
  for (const Cell& cell : cells) {
    Pair& sum = sums[cell.column];
    sum.count += cell.count;
    sum.all += cell.all;
  }
  cells.clear();
  sums.drain_in_order([&](const auto& sum) { cells.push_back({sum.key, sum.count, sum.all}); });
}

bool is_wide(const Data& data, Index edge) {
  return data.graph.size(edge) > kWidestPaired || edge >= data.hyperedge_count;
}

Index wide_count(const Data& data) {
  Index count = 0;
  for (Index edge = 0; edge < data.graph.edge_count(); ++edge) count += is_wide(data, edge) ? 1 : 0;
  return count;
}

class Tabulation {
 public:
  Tabulation(const Data& data, const Labels& labels, Index communities)
      : data_(data),
        labels_(labels),
        blocks_(communities),
        inside_(communities),
        limits_(communities, 1 << 12),
        next_column_(communities),
        sums_(communities + wide_count(data)),
        parts_(communities) {
    for (const Index label : labels) ++blocks_[label].nodes;
  }

  void add(Index edge, double emphasis) {
    const Index size = data_.graph.size(edge);
    const bool wide = is_wide(data_, edge);
    const double weight = 2 * emphasis / size;
    for (const Index node : data_.graph.members(edge)) ++parts_[labels_[node]].sum;
    for (const auto& part : parts_) {
      Block& block = blocks_[part.key];
      if (wide) block.cells.push_back({next_column_, static_cast<float>(part.sum), 0});
      (wide ? block.wide_pins : block.meetings) += wide ? part.sum : weight * part.sum * (size - 1);
      inside_[part.key][wide ? 1 : 0] += weight * part.sum * (part.sum - 1);
    }
    if (parts_.size() > 1) add_meetings(weight, wide);
    next_column_ += wide ? 1 : 0;
    parts_.clear();
  }

  Blocks close() {
    for (Index label = 0; label < count_of(blocks_); ++label) {
      const auto [narrow, wide] = inside_[label];
      std::vector<Cell>& cells = blocks_[label].cells;
      cells.push_back({label, static_cast<float>(narrow), static_cast<float>(narrow + wide)});
      gather_cells(cells, sums_);
    }
    return std::move(blocks_);
  }

 private:
  // Only the largest parts of a hyperedge are paired, so that the work stays linear.
  void add_meetings(double weight, bool wide) {
    const Span<Sparse<Sum>::Slot> paired{parts_.begin(),
                                         parts_.begin() + std::min(parts_.size(), kMostListed)};
    std::nth_element(paired.begin(), paired.end(), parts_.end(),
                     [](const auto& one, const auto& other) {
                       return std::pair(one.sum, one.key) > std::pair(other.sum, other.key);
                     });
    for (const auto& part : paired) {
      std::vector<Cell>& cells = blocks_[part.key].cells;
      for (const auto& other : paired) {
        const auto meetings = static_cast<float>(weight * part.sum * other.sum);
        if (other.key != part.key) cells.push_back({other.key, wide ? 0 : meetings, meetings});
      }
      if (cells.size() <= limits_[part.key]) continue;
      gather_cells(cells, sums_);
      limits_[part.key] = std::max(limits_[part.key], 4 * cells.size());
    }
  }

  const Data& data_;
  const Labels& labels_;
  Blocks blocks_;
  std::vector<std::array<double, 2>> inside_;  // meetings in narrow hyperedges, and in wide ones
  std::vector<std::size_t> limits_;            // of a row's length, before its cells are added up
  Index next_column_;
  Sparse<Pair> sums_;
  Sparse<Sum> parts_;
};

}  // namespace

double Block::count(Index column) const {
  const auto found = std::partition_point(cells.begin(), cells.end(),
                                          [&](const Cell& cell) { return cell.column < column; });
  return found != cells.end() && found->column == column ? found->count : 0;
}

Blocks blocks_of(const Data& data, const Emphasis& emphasis, const Labels& labels,
                 Executor& executor) {
  Tabulation tabulation(data, labels, label_bound(labels));
  for (Index edge = 0; edge < data.graph.edge_count(); ++edge) {
    if (edge % kPinsPerTask == 0) executor.check();
    tabulation.add(edge, emphasis[data.class_of_edge[edge]]);
  }
  return tabulation.close();
}

Blocks merged(const Blocks& blocks, const Labels& names) {
  Blocks result(label_bound(names));
  const Index gone = count_of(blocks) - count_of(result);
  Index columns = 0;
  for (Index label = 0; label < count_of(blocks); ++label) {
    Block& into = result[names[label]];
    into.nodes += blocks[label].nodes;
    into.meetings += blocks[label].meetings;
    into.wide_pins += blocks[label].wide_pins;
    for (Cell cell : blocks[label].cells) {
      cell.column = cell.column < count_of(blocks) ? names[cell.column] : cell.column - gone;
      columns = std::max(columns, cell.column + 1);
      into.cells.push_back(cell);
    }
  }
  Sparse<Pair> sums(columns);
  for (Block& block : result) gather_cells(block.cells, sums);
  return result;
}

}  // namespace hypercomm::blockmodel

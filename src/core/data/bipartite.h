#ifndef HYPERCOMM_DATA_BIPARTITE_H
#define HYPERCOMM_DATA_BIPARTITE_H

#include <vector>

#include "core/support/types.h"

namespace hypercomm {

// A biadjacency matrix by columns. Column j links to the rising rows pins[offsets[j]], ...,
// pins[offsets[j + 1] - 1], and every link has a weight. Labels of both sides list rows first.
struct Bipartite {
  Index row_count = 0;
  std::vector<Index> offsets{0};
  std::vector<Index> pins;
  std::vector<double> weights;

  [[nodiscard]] Index column_count() const { return count_of(offsets) - 1; }
  [[nodiscard]] Index node_count() const { return row_count + column_count(); }

  void add(Index row, double weight) {
    pins.push_back(row);
    weights.push_back(weight);
  }

  // Makes a column of the links added since the last one.
  void close_column() { offsets.push_back(count_of(pins)); }

  // Calls `visit(row, column, weight)` on each link.
  template <class Visit>
  void for_links(const Visit& visit) const {
    for (Index column = 0; column < column_count(); ++column) {
      for (Index link = offsets[column]; link < offsets[column + 1]; ++link) {
        visit(pins[link], column, weights[link]);
      }
    }
  }

  [[nodiscard]] Bipartite transposed() const {
    Bipartite result{column_count(), std::vector<Index>(row_count + 1), pins, weights};
    for (const Index row : pins) ++result.offsets[row + 1];
    for (Index row = 0; row < row_count; ++row) result.offsets[row + 1] += result.offsets[row];
    std::vector<Index> next = result.offsets;
    for_links([&](Index row, Index column, double weight) {
      result.pins[next[row]] = column;
      result.weights[next[row]++] = weight;
    });
    return result;
  }
};

}  // namespace hypercomm

#endif

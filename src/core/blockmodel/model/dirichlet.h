// Multinomial rows under Dirichlet priors whose concentration is itself unknown.
#ifndef HYPERCOMM_BLOCKMODEL_DIRICHLET_H
#define HYPERCOMM_BLOCKMODEL_DIRICHLET_H

#include <vector>

#include "core/support/log_rising.h"
#include "core/support/types.h"

namespace hypercomm::blockmodel {

// A matrix, row by row.
struct Table {
  Index rows = 0;
  Index columns = 0;
  std::vector<double> cells;

  Table() = default;
  Table(Index row_count, Index column_count)
      : rows(row_count),
        columns(column_count),
        cells(static_cast<std::size_t>(row_count) * column_count) {}

  double* operator[](Index row) { return cells.data() + static_cast<std::size_t>(row) * columns; }
  const double* operator[](Index row) const {
    return cells.data() + static_cast<std::size_t>(row) * columns;
  }
  [[nodiscard]] std::vector<double> column_sums() const;
};

// Each function below writes posterior means to `estimate`, and returns the log likelihood of the
// counts with the probabilities integrated out. A prior's `centre` need not sum to one, and a
// column whose centre is zero is impossible.
double shrink_row(const std::vector<double>& counts, const std::vector<double>& centre,
                  std::vector<double>& estimate);

// Shrinks the column sums towards `centre`, and each row towards the result.
double shrink_table(const Table& counts, const std::vector<double>& centre, Table& estimate);

// The sum of count * log(probability).
double log_likelihood(const std::vector<double>& counts, const std::vector<double>& probabilities);

}  // namespace hypercomm::blockmodel

#endif

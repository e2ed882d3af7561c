// Weights that follow the nodes, and so say nothing of communities.
#ifndef HYPERCOMM_BLOCKMODEL_STRENGTHS_H
#define HYPERCOMM_BLOCKMODEL_STRENGTHS_H

#include <vector>

#include "core/data/hypergraph.h"
#include "core/support/executor.h"

namespace hypercomm::blockmodel {

// Each node has a value. Up to a factor for its size, a hyperedge weighs the product of its nodes'
// values if `power` is zero, and else the root of the sum of their powers.
struct Strengths {
  double power = 0;
  std::vector<double> logs;  // of the values; empty if the weights do not follow the nodes

  // The log weight of each hyperedge under this law.
  [[nodiscard]] std::vector<double> expected(const Hypergraph& graph) const;
};

struct StrengthFit {
  Strengths strengths;
  std::vector<double> predicted;  // each log weight, from the other hyperedges alone
  double error = 0;               // the mean square of what that leaves
};

// The law that predicts these log weights best.
StrengthFit fit_strengths(const Hypergraph& graph, const std::vector<double>& logs,
                          Executor& executor);

}  // namespace hypercomm::blockmodel

#endif

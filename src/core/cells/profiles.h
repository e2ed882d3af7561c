// The law of a categorical cell: the answers of a table, and the attributes of a web's nodes.
#ifndef HYPERCOMM_CELLS_PROFILES_H
#define HYPERCOMM_CELLS_PROFILES_H

#include "core/cells/groups.h"
#include "core/data/hypergraph.h"

namespace hypercomm::cells {

struct Answers {
  Answers() = default;
  // `sets` has a hyperedge for each value, with the nodes that have it.
  Answers(const Hypergraph& sets, Labels variable_of_value);

  Hypergraph rows;  // a hyperedge for each node, with its values
  Labels variables;
  Numbers overall;  // each value's share of the answers to its variable
  Numbers totals;   // each variable's number of answers
  Numbers freedom;  // each variable's number of values in use, less one
};

// How each group answers. Its chances follow a Dirichlet law around the overall shares.
struct Profiles {
  // The log Bayes factor of the counts against the overall shares. It also moves the
  // concentrations towards their best values.
  double adapt(const Answers& answers);

  // For each group and value, the log of its chance over its overall share: the posterior mean, or
  // without `shrunk` the maximum of the likelihood.
  [[nodiscard]] std::vector<Numbers> log_lifts(const Answers& answers, bool shrunk = true) const;

  std::vector<Numbers> counts;  // by group and value
  Numbers log_concentrations;   // by variable; empty until adapt()
};

}  // namespace hypercomm::cells

#endif

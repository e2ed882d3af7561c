// A node is in a hyperedge once at most, and a hyperedge is listed once. So even without
// communities, the busiest nodes meet less often than independent pins would, and are rarer in wide
// hyperedges. Communities that follow the degrees could pass that off as evidence. The nodes are
// therefore sorted into strata of degree within which it is negligible, and the evidence is
// conditional on the stratum of every pin.
#ifndef HYPERCOMM_BLOCKMODEL_STRATA_H
#define HYPERCOMM_BLOCKMODEL_STRATA_H

#include <utility>
#include <vector>

#include "core/blockmodel/inference/beliefs.h"
#include "core/blockmodel/model/data.h"

namespace hypercomm::blockmodel {

class Strata {
 public:
  explicit Strata(const Data& data);

  // The log likelihood that a model gains by predicting the strata of the hyperedges' pins, or
  // zero.
  [[nodiscard]] double explained(const std::vector<Belief>& beliefs, const Tables& counts,
                                 const std::vector<double>& concentrations) const;

 private:
  [[nodiscard]] Table shares_within(const std::vector<Belief>& beliefs,
                                    const std::vector<double>& volume) const;

  const Data& data_;
  Labels of_node_;
  Index count_ = 1;
  // A hyperedge for each class and mixture of strata, by class, and how many are like it.
  std::vector<std::pair<Index, Index>> kinds_;
};

}  // namespace hypercomm::blockmodel

#endif

#ifndef HYPERCOMM_BLOCKMODEL_COMPONENTS_H
#define HYPERCOMM_BLOCKMODEL_COMPONENTS_H

#include <vector>

#include "core/blockmodel/model/data.h"

namespace hypercomm::blockmodel {

// Nodes that hyperedges, attributes or fixed labels tie together, numbered from zero.
struct Component {
  std::vector<Index> nodes;
  Index edge_count = 0;
  Index pin_count = 0;
  Index anchor_count = 0;
  Index fixed_count = 0;

  // The number of independent cycles, less one. Chance alone leaves small components with at most
  // one cycle, so those say nothing of communities: they are fragments.
  [[nodiscard]] Index surplus() const { return pin_count - count_of(nodes) - edge_count; }
  [[nodiscard]] bool is_fragment() const { return surplus() <= 0 && anchor_count == 0; }
  [[nodiscard]] Index most_communities() const {
    return count_of(nodes) - fixed_count + anchor_count;
  }
};

// A hypergraph cut into its components, the largest first. Isolated nodes are components too.
class Components {
 public:
  // `wanted` is the number of communities, or zero for any.
  Components(Distinct hyperedges, Attributes attributes, Labels fixed, Index wanted);

  [[nodiscard]] Data data_of(Index component, Executor& executor) const;

  std::vector<Component> list;

 private:
  void sort_into(const Labels& labels);

  Distinct hyperedges_;
  Attributes attributes_;
  Labels fixed_;
  Labels anchors_;  // the same, numbered within each component
  Labels local_;    // each node's number in its component
  std::vector<Index> edge_offsets_;
  std::vector<Index>
      edges_;  // by component; the attributes' sets are numbered after the hyperedges
};

}  // namespace hypercomm::blockmodel

#endif

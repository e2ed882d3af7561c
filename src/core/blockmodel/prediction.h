// What a fitted model says of new hyperedges and new nodes. The parameters stay as they are.
#ifndef HYPERCOMM_BLOCKMODEL_PREDICTION_H
#define HYPERCOMM_BLOCKMODEL_PREDICTION_H

#include <vector>

#include "core/blockmodel/blockmodel.h"

namespace hypercomm::blockmodel {

struct Weighed {
  double log_factor;  // its rate over that in the model without communities
  Entry holder;       // the community most likely to hold it; kNone if none can
};

// Every node has a belief, which may list nothing. If the hyperedges were `seen` by the fit, what
// each told its nodes is first taken out of their beliefs.
std::vector<Weighed> weigh_hyperedges(const Model& model, Hypergraph hyperedges,
                                      std::vector<Belief> beliefs, bool seen, Executor& executor);

// The first nodes have the `known` beliefs. Returns those of the others. The attributes are the
// model's own, for the known nodes and the new.
std::vector<Belief> place_nodes(const Model& model, Hypergraph hyperedges,
                                const Attributes& attributes, std::vector<Belief> known,
                                Executor& executor);

}  // namespace hypercomm::blockmodel

#endif

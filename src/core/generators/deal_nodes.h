#ifndef HYPERCOMM_GENERATORS_DEAL_NODES_H
#define HYPERCOMM_GENERATORS_DEAL_NODES_H

#include <vector>

#include "core/data/hypergraph.h"
#include "core/support/executor.h"
#include "core/support/random.h"

namespace hypercomm {

// New pins for hyperedges of distinct nodes, given the old and the new community of each pin. A
// community deals its old pins like a pack of cards, so degrees are kept closely. No node stands
// twice in a hyperedge, and hyperedges repeat only where they can hardly be told apart. A pin whose
// community has no node to spare takes one of the hyperedge's old nodes.
std::vector<Index> deal_nodes(const Hypergraph& hypergraph, const Labels& old_communities,
                              const Labels& pin_communities, Random& random, Executor& executor);

}  // namespace hypercomm

#endif

// The default method. Each connected component is fitted by itself.
#ifndef HYPERCOMM_BLOCKMODEL_BLOCKMODEL_H
#define HYPERCOMM_BLOCKMODEL_BLOCKMODEL_H

#include <vector>

#include "core/blockmodel/component_fit.h"

namespace hypercomm::blockmodel {

// The fitted parameters of a component with several communities.
struct Model {
  Index first_community = 0;  // of the whole network; the model's own are numbered from zero
  std::vector<EdgeClass> classes;
  std::vector<double> band_starts;
  Tables counts;
  std::vector<double> concentrations;
  double dispersion = 1;
  Strengths strengths;
  double log_likelihood = 0;  // of this component alone
  double evidence = 0;
  std::vector<Index> nodes;  // of the whole network, in the order of the strengths
};

struct Outcome {
  std::vector<Belief> beliefs;
  std::vector<Labels> levels;  // coarser numberings of the communities, finest first
  Labels component_of_community;
  std::vector<bool> is_fragment;  // of each community
  std::vector<Model> models;
  Trail trail;
  double log_likelihood = 0;  // both against the model without communities
  double evidence = 0;
  bool converged = true;
};

// `fixed` may be empty, and `count` zero for any number of communities.
Outcome find(Hypergraph hypergraph, Attributes attributes, Labels fixed, Index count,
             const Plan& plan, Executor& executor);

}  // namespace hypercomm::blockmodel

#endif

#ifndef HYPERCOMM_BLOCKMODEL_PROPAGATION_H
#define HYPERCOMM_BLOCKMODEL_PROPAGATION_H

#include <cmath>
#include <vector>

#include "core/blockmodel/inference/dense/messages.h"
#include "core/blockmodel/inference/truncated/factor.h"
#include "core/selection/model.h"
#include "core/support/random.h"

namespace hypercomm::blockmodel {

struct Fit : NodeStates {
  Tables counts;
  std::vector<double> concentrations;  // of the free type, by class
  std::vector<double> terms;           // each node's part of the Bethe log likelihood
  double log_likelihood = 0;
  double evidence = 0;
  double by_degree = 0;  // the part of the log likelihood that is no evidence
  double drift = 0;      // the rise of the evidence in the last sweep
  bool converged = false;
  Index serial = 0;

  [[nodiscard]] Index community_count() const { return counts.community_count(); }

  // How many nodes have each community as their likeliest.
  [[nodiscard]] std::vector<Index> sizes() const {
    std::vector<Index> members(community_count());
    for (const Belief& belief : beliefs) ++members[belief[0].community];
    return members;
  }
};

// The change of the evidence that is too small to matter.
double tolerance_of(const Data& data, double evidence);

using selection::Stop;

// Belief propagation with expectation-maximisation. It holds the messages of one fit.
class Propagation {
 public:
  Propagation(const Data& data, Executor& executor);

  // Starts the messages from the fit's beliefs.
  void load(Fit& fit);

  // Goes on with the fit last loaded, and drops the types that do not pay for themselves. If
  // `held`, the parameters stay as they are.
  void improve(Fit& fit, const Stop& stop, bool held = false);

  // Loads the fit, and takes some steps of estimation with the beliefs held.
  void estimate_from_beliefs(Fit& fit, int steps);

  // Under fixed parameters, finds the beliefs of the nodes from `first_free` on.
  void place(Fit& fit, Index first_free);

  // Loads the fit, and calls `visit(edge, log factor, factor)` on each hyperedge. If they were
  // `seen`, the beliefs hold their messages, which are found and divided out in turn.
  template <class Visit>
  void weigh_hyperedges(Fit& fit, bool seen, const Visit& visit) {
    const Tables probabilities = load(fit, false);
    const Rates rates(data_, probabilities, fit.concentrations);
    const Labels resting = fit.resting_labels();
    truncated::Factor factor(data_, rates, fit.beliefs, resting, truncated_);
    EdgeCounts unused(data_, fit.counts);
    for (Index edge = 0; edge < data_.hyperedge_count; ++edge) {
      if (edge % kNodesPerTask == 0) executor_.check();
      for (int step = 0; seen && step < kScreeningSweeps; ++step) {
        factor.weigh(edge);
        factor.update(unused, 1, true);
        truncated_.divide_out(edge, fit.beliefs, probabilities.volume[kHyperedges]);
      }
      const double log_factor = factor.weigh(edge);
      visit(edge, log_factor, factor);
    }
  }

  Index sweep_count = 0;

 private:
  // Returns the probabilities.
  Tables load(Fit& fit, bool dense);
  void share_out_factors(Fit& fit) const;
  EdgeCounts pass_hyperedges(const Fit& fit, const Rates& rates, bool sending);
  EdgeCounts sweep(Fit& fit, const Tables& probabilities, Index first_free);

  const Data& data_;
  Executor& executor_;
  Random random_{0};  // for the order of the nodes
  bool is_dense_ = false;
  dense::Messages dense_;
  truncated::Messages truncated_;
  std::vector<float> log_factors_;  // of the hyperedges
  std::vector<Index> runs_;         // the first hyperedge of each task
  int sweeps_since_load_ = 0;
  double known_cost_ = 0;  // of the fixed labels, in the model without communities
};

}  // namespace hypercomm::blockmodel

#endif

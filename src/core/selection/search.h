// The search for the number of groups: one loop over a model's starts and proposals.
#ifndef HYPERCOMM_SELECTION_SEARCH_H
#define HYPERCOMM_SELECTION_SEARCH_H

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "core/selection/model.h"
#include "core/support/random.h"

namespace hypercomm::selection {

// The best evidence seen at each number of groups.
using Trail = std::map<Index, double>;

inline void record(Trail& trail, Index count, double evidence) {
  double& best = trail.emplace(count, evidence).first->second;
  best = std::max(best, evidence);
}

template <class Model>
class Search {
 public:
  using Fit = typename Model::Fit;

  Search(Model& model, Random random) : model_(model), random_(random) {}

  // The best fit from the model's own starts.
  Fit run() {
    Fit best = model_.plain();
    for (int which = 0; which < Model::kStarts && !is_spent(); ++which) {
      std::optional<Fit> start = model_.start(which, random_);
      if (!start) continue;
      Fit fit = climb(std::move(*start));
      if (fit.evidence > best.evidence) best = std::move(fit);
    }
    return best;
  }

  // Goes on from one fit until no proposal gains.
  Fit climb(Fit fit) {
    improve(fit, {kTrialSweeps});
    for (int which = 0, failed = 0; failed < Model::kProposals && !is_spent(); ++which) {
      const Moves<Fit> moves = model_.propose(which % Model::kProposals, fit, random_);
      failed = attempt(fit, moves) ? 0 : failed + 1;
    }
    if (!fit.converged) improve(fit, {kFinalSweeps});
    return fit;
  }

  [[nodiscard]] const Trail& trail() const { return trail_; }

 private:
  static constexpr int kRankingSweeps = 3;
  static constexpr int kTrialSweeps = 20;
  static constexpr int kFinalSweeps = 100;

  [[nodiscard]] bool is_spent() const { return model_.work() > 1e8 + 200 * model_.size(); }

  void improve(Fit& fit, Stop stop) {
    model_.improve(fit, stop);
    record(trail_, fit.community_count(), fit.evidence);
  }

  bool accept(Fit& fit, Fit trial, bool simplify) {
    const double bar = fit.evidence + (simplify ? 0 : model_.tolerance(fit));
    improve(trial, {kTrialSweeps, bar});
    if (trial.evidence <= bar) return false;
    fit = std::move(trial);
    return true;
  }

  bool attempt(Fit& fit, const Moves<Fit>& moves) {
    if (!moves.credit || moves.count < 2) {
      for (Index move = 0; move < moves.count; ++move) {
        if (accept(fit, moves.make({move}), moves.simplify)) return true;
      }
      return false;
    }
    std::vector<Index> chosen(moves.count);
    std::iota(chosen.begin(), chosen.end(), 0);
    Fit trial = moves.make(chosen);
    improve(trial, {kRankingSweeps});
    const std::vector<double> gains = moves.credit(trial);
    std::stable_sort(chosen.begin(), chosen.end(),
                     [&](Index a, Index b) { return gains[a] > gains[b]; });
    while (chosen.size() > 1 && gains[chosen.back()] <= 0) chosen.pop_back();
    if (count_of(chosen) < moves.count) trial = moves.make(chosen);
    return accept(fit, std::move(trial), moves.simplify);
  }

  Model& model_;
  Random random_;
  Trail trail_;
};

}  // namespace hypercomm::selection

#endif

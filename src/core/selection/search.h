// The search for the number of groups: one loop over a model's starts and proposals.
#ifndef HYPERCOMM_SELECTION_SEARCH_H
#define HYPERCOMM_SELECTION_SEARCH_H

#include <algorithm>
#include <map>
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

  Search(Model& model, Random random) : model_(model), random_(random), best_(model.plain()) {}

  // Climbs from the starts in turn, until enough climbs agree or the budget is spent. Without
  // support, two starts are always tried and none twice.
  const Fit& run() {
    double first_climb = 0;
    double doubt = 1;
    for (int which = 0; which < kMostRounds * Model::kStarts && doubt > 0; ++which) {
      const double before = best_.evidence;
      if (which > (before > 0 ? 0 : 1) && is_spent(first_climb)) break;
      if (which == Model::kStarts && before <= 0) break;
      std::optional<Fit> start = model_.start(which % Model::kStarts, best_, random_);
      if (!start) continue;
      const double margin = kAgreement * model_.tolerance(best_);
      const double reached = ascend(std::move(*start));
      if (which == 0) gained_at_ = first_climb = model_.work();
      if (reached > before + margin) {
        doubt = which == 0 ? 1 : 2;
      } else if (before > 0) {
        doubt += reached < before - margin ? kDissent : -1;
      }
    }
    return best_;
  }

  // Goes on from one fit alone. Returns the best so far.
  const Fit& climb(Fit fit) {
    ascend(std::move(fit));
    return best_;
  }

  // A fit can overshoot before it settles, and such a value is left out.
  [[nodiscard]] Trail trail() const {
    Trail settled{{best_.community_count(), best_.evidence}};
    for (const auto& [count, evidence] : trail_) {
      if (evidence <= best_.evidence) settled.emplace(count, evidence);
    }
    return settled;
  }

  std::function<void(const Fit&)> on_optimum;  // is told where each climb ends

 private:
  // Sweeps: to rank many moves, to judge a fit, and to finish one.
  static constexpr int kRankingSweeps = 3;
  static constexpr int kTrialSweeps = 15;
  static constexpr int kFinalSweeps = 60;
  // Real but weak groups can trail by about their parameters' cost after their first sweeps.
  static constexpr double kSlowStart = 15;
  // Climbs agree within this many tolerances. One that ends lower undoes a part of an agreement.
  static constexpr double kAgreement = 4;
  static constexpr double kDissent = 0.2;
  static constexpr int kMostRounds = 3;
  // The budget, and the size below which a sweep's time hardly depends on it.
  static constexpr double kPatience = 1.5e6;
  static constexpr double kOverhead = 1e4;

  // After its last clear gain, the search gets sweeps in proportion to the root of those that it
  // took to get there, and in inverse proportion to their cost.
  [[nodiscard]] bool is_spent(double more = 0) const {
    const double size = model_.size();
    return model_.work() + more - gained_at_ >
           kPatience / (size + kOverhead) * std::sqrt(gained_at_ * size);
  }

  // A fit is given up once it cannot come near to support, or to a better fit without any.
  [[nodiscard]] double least_hope() const { return std::min(best_.evidence, 0.0) - kSlowStart; }

  // A gain that is worth another round of proposals.
  [[nodiscard]] double worthwhile(const Fit& fit) const {
    return (2 + std::sqrt(model_.size() / kOverhead)) * model_.tolerance(fit);
  }

  void note(const Fit& fit) {
    record(trail_, fit.community_count(), fit.evidence);
    if (fit.evidence <= reached_ + 2 * worthwhile(fit)) return;
    reached_ = fit.evidence;
    gained_at_ = model_.work();
  }

  // Repeats each proposal while it gains, until all have failed. Returns the evidence reached.
  double ascend(Fit fit) {
    model_.improve(fit, {kTrialSweeps, least_hope()});
    for (int which = 0, failed = 0; failed<Model::kProposals; which += failed> 0 ? 1 : 0) {
      note(fit);
      // The first climb tries every proposal, whatever that takes.
      if (reached_ > 0 && (which >= Model::kProposals || best_.evidence > 0) && is_spent()) break;
      const double before = fit.evidence;
      attempt(fit, model_.propose(which % Model::kProposals, fit, random_));
      failed = fit.evidence > before + worthwhile(fit) ? 0 : failed + 1;
    }
    if (!fit.converged) model_.improve(fit, {kFinalSweeps, best_.evidence});
    note(fit);
    if (on_optimum) on_optimum(fit);
    const double reached = fit.evidence;
    if (reached > best_.evidence) best_ = std::move(fit);
    return reached;
  }

  bool accept(Fit& fit, Fit trial, bool simplify) {
    const double bar = fit.evidence + (simplify ? -1 : 1) * model_.tolerance(fit);
    model_.improve(trial, {kTrialSweeps, std::max(bar, least_hope())});
    record(trail_, trial.community_count(), trial.evidence);
    if (trial.evidence <= bar) return false;
    fit = std::move(trial);
    return true;
  }

  // Tries all the moves in one fit, then those that gained, and then the better half of those.
  void attempt(Fit& fit, const Moves<Fit>& moves) {
    if (!moves.credit || moves.count < 2) {
      for (Index move = 0; move < moves.count; ++move) {
        if (accept(fit, moves.make({move}), moves.simplify)) return;
      }
      return;
    }
    Fit trial = moves.make(singletons(moves.count));
    model_.improve(trial, {kRankingSweeps});
    const std::vector<double> gains = moves.credit(trial);
    std::vector<Index> chosen = ranked(gains);
    while (chosen.size() > 1 && gains[chosen.back()] <= 0) chosen.pop_back();
    if (gains[chosen[0]] < -kSlowStart) return;
    if (count_of(chosen) < moves.count) trial = moves.make(chosen);
    if (accept(fit, std::move(trial), moves.simplify) || chosen.size() == 1) return;
    chosen.resize(chosen.size() / 2);
    accept(fit, moves.make(chosen), moves.simplify);
  }

  Model& model_;
  Random random_;
  Fit best_;
  Trail trail_;
  double reached_ = 0;    // the evidence after the last clear gain
  double gained_at_ = 0;  // and the work until then
};

}  // namespace hypercomm::selection

#endif

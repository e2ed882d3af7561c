// The blockmodel of a web, as selection/model.h asks for it.
#ifndef HYPERCOMM_CELLS_WEB_MODEL_H
#define HYPERCOMM_CELLS_WEB_MODEL_H

#include <optional>

#include "core/cells/web_moves.h"

namespace hypercomm::cells {

// The model without groups, against which evidence is measured.
WebFit fit_without_groups(const Web& web, Executor& executor);

class WebModel {
 public:
  using Fit = WebFit;
  static constexpr int kStarts = 2;
  static constexpr int kProposals = 6;

  // `counts` are the numbers of groups, or zeros for any. `modules` is a partition to start from.
  WebModel(const Web& web, const WebFit& without_groups, BothSides<Index> counts,
           BothSides<Labels> modules, Executor& executor);

  Fit plain();
  std::optional<Fit> start(int which, const Fit& best, Random& random);
  selection::Moves<Fit> propose(int which, const Fit& fit, Random& random);
  void improve(Fit& fit, selection::Stop stop);
  [[nodiscard]] double tolerance(const Fit& fit) const;
  [[nodiscard]] double size() const;
  [[nodiscard]] double work() const { return work_; }

 private:
  [[nodiscard]] bool is_free() const { return counts_[0] == 0; }
  [[nodiscard]] bool has_time() const;
  double value_of(Fit& fit) const;
  void settle(Fit& fit);
  void drop_empty_groups(Fit& fit);
  Fit resized(Fit fit, Random& random);
  selection::Moves<Fit> propose_splits(int which, const Fit& fit, Random& random);
  selection::Moves<Fit> propose_merges(Index side, const Fit& fit, Random& random);

  const Web& web_;
  Fit null_;
  double baseline_ = 0;
  BothSides<Index> counts_;
  BothSides<Labels> modules_;
  Executor& executor_;
  double work_ = 0;
  double best_evidence_ = 0;
  bool has_modules_ = false;  // whether that fit has one block for each group
};

}  // namespace hypercomm::cells

#endif

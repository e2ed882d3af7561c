// The blockmodel as the search sees it: its starts, its proposals, and their evidence.
#ifndef HYPERCOMM_BLOCKMODEL_CANDIDATES_H
#define HYPERCOMM_BLOCKMODEL_CANDIDATES_H

#include <optional>
#include <utility>
#include <vector>

#include "core/blockmodel/inference/strata.h"
#include "core/blockmodel/selection/merges.h"
#include "core/blockmodel/selection/regroup.h"

namespace hypercomm::blockmodel {

struct Brief {
  Labels pieces;         // a modular start that is at hand, or empty
  Index count = 0;       // of communities; zero for any
  unsigned without = 0;  // a bit for each start and then each proposal, to measure its worth
};

class Candidates {
 public:
  using Fit = blockmodel::Fit;
  using Moves = selection::Moves<Fit>;
  enum Start { kModular, kSpectral, kFiner, kMore, kFewer, kStarts };
  enum Proposal { kMergers, kTypes, kPairs, kWithin, kAcross, kByDegree, kFreedom, kProposals };

  Candidates(const Data& data, const Strata& strata, Brief brief, Executor& executor)
      : data_(data),
        strata_(strata),
        brief_(std::move(brief)),
        executor_(executor),
        propagation_(data, executor) {}

  Fit plain();
  std::optional<Fit> start(int which, const Fit& best, Random& random);
  Moves propose(int which, const Fit& fit, Random& random);
  void improve(Fit& fit, Stop stop);
  [[nodiscard]] double tolerance(const Fit& fit) const { return tolerance_of(data_, fit.evidence); }
  [[nodiscard]] double size() const { return data_.pin_count(); }
  [[nodiscard]] double work() const { return size() * propagation_.sweep_count; }

  // kNone is a node that the partition does not place.
  Fit from_labels(const Labels& labels);

  // Forces merges or splits until the fit has `count` communities, unless that is zero.
  Fit brought_to(Fit fit, Index count, Random& random);

 private:
  void sweep(Fit& fit, Stop stop, bool held = false);
  Fit from_pieces(const Labels& pieces, const Emphasis& emphasis);

  // These are in proposals.cpp.
  const Blocks& blocks(const Fit& fit);
  Fit typed(Fit fit);
  Moves mergers(const Fit& fit);
  Moves pairs(const Fit& fit);
  Moves splits(const Fit& fit, const Cuts& cuts, const std::vector<Index>& parents);
  Moves promising_splits(const Fit& fit, const Cuts& cuts, double share);
  Moves new_types(const Fit& fit, bool switching);

  // These are in given_count.cpp.
  void sweep_whole(Fit& fit, Stop stop);
  Fit split_further(const Fit& fit, Index count, Random& random);

  const Data& data_;
  const Strata& strata_;
  Brief brief_;
  Executor& executor_;
  Propagation propagation_;
  Index loaded_ = 0;  // the serial number of the fit whose messages are loaded
  Labels tabled_;
  Blocks table_;
};

}  // namespace hypercomm::blockmodel

#endif

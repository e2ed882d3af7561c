// What the search for the number of groups asks of a model.
//
//   struct Model {
//     struct Fit {
//       double evidence;   // log Bayes factor against the model without groups
//       double drift;      // its rise in the last sweep
//       bool converged;
//       Index community_count() const;
//     };
//     static constexpr int kStarts, kProposals;
//
//     Fit plain();                                        // the simplest fit that is allowed
//     std::optional<Fit> start(int which, const Fit& best, Random&);  // none if it has no offer
//     Moves<Fit> propose(int which, const Fit&, Random&);
//     void improve(Fit&, Stop);                           // sweeps, which set the evidence
//     double tolerance(const Fit&) const;                 // a change too small to matter
//     double size() const;                                // the work of one plain sweep
//     double work() const;                                // the work so far, in the same unit
//   };
//
// For a given number of groups, a model offers only starts that have it and moves that keep it.
#ifndef HYPERCOMM_SELECTION_MODEL_H
#define HYPERCOMM_SELECTION_MODEL_H

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "core/data/labels.h"

namespace hypercomm::selection {

// When to stop improving a fit that has not converged.
struct Stop {
  int sweeps;
  double rival = -HUGE_VAL;  // give up once this evidence is out of reach
};

// Changes to a fit, the most promising first.
template <class Fit>
struct Moves {
  Index count = 0;
  // The fit with these moves made, before any sweep.
  std::function<Fit(const std::vector<Index>& chosen)> make;
  // What each move gained in a trial of all at once. Without this, they are tried one at a time.
  std::function<std::vector<double>(const Fit& trial)> credit;
  // Where the evidence cannot tell two fits apart, the simpler is kept.
  bool simplify = false;
};

// The moves by falling gain.
inline std::vector<Index> ranked(const std::vector<double>& gains) {
  std::vector<Index> order = singletons(count_of(gains));
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return gains[a] > gains[b]; });
  return order;
}

}  // namespace hypercomm::selection

#endif

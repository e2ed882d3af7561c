// Mixed membership. A hyperedge is background, or belongs to one community k. There each pin strays
// to the background, or else picks node i with the lift u_ik / p_k, where u_i holds the node's
// shares and p_k is the community's share of the pins. A node has one community, or with the chance
// `overlap` has Dirichlet shares around p. vignette("overlap") gives the updates.
#ifndef HYPERCOMM_MIXED_MIXED_H
#define HYPERCOMM_MIXED_MIXED_H

#include <algorithm>
#include <array>
#include <vector>

#include "core/data/hypergraph.h"
#include "core/support/executor.h"

namespace hypercomm::mixed {

struct Entry {
  Index community;
  float value;
};

// The greatest of the values offered, in falling order. Short lists keep the cost of a pin apart
// from the number of communities. Where the values are shares, what they lack of one is spread in
// proportion to p.
class Shortlist {
 public:
  static constexpr Index kWidth = 8;

  void offer(Index community, double value) {
    const Entry entry{community, static_cast<float>(value)};
    if (!(entry.value > (size_ < kWidth ? 0 : entries_.back().value))) return;
    size_ = std::min(size_ + 1, kWidth);
    Index at = size_ - 1;
    for (; at > 0 && entries_[at - 1].value < entry.value; --at) entries_[at] = entries_[at - 1];
    entries_[at] = entry;
  }

  // Divides the values, and keeps those that then reach `least`.
  void divide(double divisor, double least = 0) {
    for (Entry& entry : *this) entry.value /= static_cast<float>(divisor);
    while (size_ > 0 && entries_[size_ - 1].value < least) --size_;
  }

  [[nodiscard]] double value_of(Index community) const {
    double value = 0;
    for (const Entry& entry : *this) value += entry.community == community ? entry.value : 0;
    return value;
  }

  [[nodiscard]] double rest() const {
    double rest = 1;
    for (const Entry& entry : *this) rest -= entry.value;
    return std::max(rest, 0.0);
  }

  [[nodiscard]] Entry first() const { return size_ > 0 ? entries_[0] : Entry{kNone, 0}; }
  [[nodiscard]] const Entry* begin() const { return entries_.data(); }
  [[nodiscard]] const Entry* end() const { return entries_.data() + size_; }
  Entry* begin() { return entries_.data(); }
  Entry* end() { return entries_.data() + size_; }

 private:
  Index size_ = 0;
  std::array<Entry, kWidth> entries_{};
};

struct Model {
  std::vector<double> volume;             // p
  std::vector<double> prior;              // the communities' shares of the nodes
  std::vector<double> background, stray;  // for each class of hyperedges
  double overlap = 0.5;
  double concentration = 1;
};

struct Fit {
  Model model;
  std::vector<Shortlist> shares;
  std::vector<double> mixing;      // each node's probability of having several communities
  std::vector<double> confidence;  // and of having its largest, alone or not
  Labels holders;                  // the community that probably holds each hyperedge, if any
  double log_likelihood = 0;       // over that without communities
  double evidence = 0;             // that, less the cost of the parameters
  double needed = 0;               // the evidence below which the fit is of no use
  bool overlaps = false;           // whether it has that, and overlap is worth its parameters
  bool converged = false;

  [[nodiscard]] Index community_count() const { return count_of(model.volume); }
};

struct Weighed {
  double log_factor;  // the hyperedge's rate over that without communities
  Entry holder;       // the likeliest community, and its probability
};

// Estimates everything, from the given shares and a model of the right shape.
void estimate(const Hypergraph& graph, const Labels& classes, Fit& fit, Executor& executor);

// The same, but it also drops and splits communities.
void search(const Hypergraph& graph, const Labels& classes, Fit& fit, Executor& executor);

// Finds the shares of the nodes from `first_free` on. All else stays.
void place(const Hypergraph& graph, const Labels& classes, Index first_free, Fit& fit,
           Executor& executor);

std::vector<Weighed> weigh(const Hypergraph& graph, const Labels& classes, const Fit& fit,
                           Executor& executor);

}  // namespace hypercomm::mixed

#endif

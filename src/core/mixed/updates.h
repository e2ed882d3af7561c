// The two halves of belief propagation. Each pin has one message, which they overwrite in turn.
// A node sends its expected shares without that hyperedge. A hyperedge sends the x for which its
// likelihood is proportional to 1 + sum_k x_k u_k.
#ifndef HYPERCOMM_MIXED_UPDATES_H
#define HYPERCOMM_MIXED_UPDATES_H

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/data/tally.h"
#include "core/mixed/mixed.h"

namespace hypercomm::mixed {

// A smaller share, or a smaller term of a likelihood, is not worth a place in a message.
constexpr double kNegligible = 0.01;
// A node remembers smaller ones, so that they can grow.
constexpr double kLeastShare = 0.002;

// Messages have single precision anyway.
inline double quick_log(double value) { return std::log(static_cast<float>(value)); }

// The posterior of one hyperedge's community.
class EdgeUpdate {
 public:
  explicit EdgeUpdate(Index communities) : log_lifts_(communities) {}

  // Gives the log of the hyperedge's likelihood ratio.
  template <class Pins>
  double weigh(const Model& model, Index edge_class, const Pins& pins) {
    stray_ = model.stray[edge_class];
    double log_plain = std::log(1 - model.background[edge_class]);
    for (const auto& pin : pins) {
      const double plain = plain_lift(pin);
      log_plain += quick_log(plain);
      for (const auto [k, share] : pin) {
        log_lifts_.add(k, quick_log(1 + (1 - stray_) * share / (model.volume[k] * plain)));
      }
    }
    double top = 0;
    for (Index at = 0; at < log_lifts_.size(); ++at) {
      top = std::max(top, log_plain + log_lifts_.sum(at));
    }
    background_ = model.background[edge_class] * std::exp(-top);
    plain_ = std::exp(log_plain - top);
    total_ = background_ + plain_;
    holders_ = {};
    log_lifts_.drain([&](Index k, double log_lift) {
      const double term = model.volume[k] * std::exp(log_plain + log_lift - top);
      total_ += term - model.volume[k] * plain_;
      holders_.offer(k, term);
    });
    return top + std::log(total_);
  }

  [[nodiscard]] double background() const { return background_ / total_; }
  [[nodiscard]] Entry holder() const {
    return {holders_.first().community, static_cast<float>(holders_.first().value / total_)};
  }

  struct Reply {
    Shortlist message;
    double scale;  // makes the message's expectation one
    double stray;  // the probability that the pin is a stray
  };

  [[nodiscard]] Reply reply(const Model& model, const Shortlist& pin) const {
    const double rest = pin.rest();
    const double plain = plain_lift(pin);
    const double unlisted = plain_ / plain;
    double others = unlisted;  // the communities' terms without this pin
    Shortlist slopes;
    for (const auto [k, term] : holders_) {
      const double volume = model.volume[k];
      const double excess = term / (plain * volume + (1 - stray_) * pin.value_of(k)) - unlisted;
      others += excess * volume;
      if (excess > kNegligible * slopes.first().value) slopes.offer(k, (1 - stray_) * excess);
    }
    // What is not listed counts as it does under the node's present shares.
    double constant = total_;
    for (const auto [k, slope] : slopes) {
      constant -= slope * (pin.value_of(k) + rest * model.volume[k]);
    }
    constant = std::max(constant, background_ + stray_ * others);
    slopes.divide(constant, kNegligible);
    return {slopes, constant / total_, stray_ * others / total_};
  }

 private:
  // A pin's lift in a community that it does not list.
  [[nodiscard]] double plain_lift(const Shortlist& pin) const {
    return stray_ + (1 - stray_) * pin.rest();
  }

  Tally log_lifts_;
  Shortlist holders_;
  // The terms of the likelihood, in a unit that keeps them finite.
  double background_ = 0, plain_ = 0, total_ = 0;
  double stray_ = 0;
};

// The posterior of one node's shares. It is exact for the case of one community. For that of
// several, the pins are counted in turn, each given the others (collapsed variational inference).
class NodeUpdate {
 public:
  explicit NodeUpdate(Index communities) : single_(communities), counts_(communities) {}

  struct Result {
    Shortlist shares;
    double log_likelihood;
    double odds;  // of the likelihoods with several communities and with one
    double mixing, confidence;
    // The positive and the negative part of the likelihood's slope in the concentration.
    double wider = 0, narrower = 0;
  };

  // Replaces the messages at the node's pins by its replies.
  Result update(const Model& model, const Shortlist& old, Span<const Index> pins,
                std::vector<Shortlist>& messages) {
    edges_.clear();
    for (const Index pin : pins) edges_.push_back(messages[pin]);
    const Result result = weigh(model, old, edges_);
    for (std::size_t at = 0; at < edges_.size(); ++at) {
      messages[pins.first[at]] = reply(model, edges_[at], counted_[at]);
    }
    return result;
  }

 private:
  Result weigh(const Model& model, const Shortlist& old, const std::vector<Shortlist>& edges) {
    single_.clear();
    counts_.clear();
    counted_.assign(edges.size(), {});
    total_ = 0;
    Result result{};
    double log_several = 0;
    for (std::size_t at = 0; at < edges.size(); ++at) {
      double at_centre = 1;
      for (const auto [k, slope] : edges[at]) {
        single_.add(k, std::log(1 + slope));
        at_centre += slope * model.volume[k];
      }
      const double weight = 1 / (total_ + model.concentration);
      const double likelihood = recount(model, edges[at], counted_[at]);
      log_several += quick_log(likelihood);
      result.wider += weight * (at_centre - 1) / likelihood;
      result.narrower += weight * (likelihood - 1) / likelihood;
    }
    // One pass is far from enough for a busy node, so the counts go on from its old shares.
    counts_.clear();
    total_ = 0;
    const double rest = old.rest();
    for (std::size_t at = 0; at < edges.size(); ++at) {
      count(edges[at], counted_[at],
            [&](Index k) { return old.value_of(k) + rest * model.volume[k]; });
    }
    for (std::size_t at = 0; at < edges.size(); ++at) recount(model, edges[at], counted_[at]);

    double top = log_several;
    for (Index at = 0; at < single_.size(); ++at) top = std::max(top, single_.sum(at));
    plain_ = (1 - model.overlap) * std::exp(-top);
    several_ = model.overlap * std::exp(log_several - top);
    one_ = plain_;
    Shortlist likeliest;
    for (Index at = 0; at < single_.size(); ++at) {
      const Index k = single_.key(at);
      const double term =
          model.prior[k] * ((1 - model.overlap) * std::exp(single_.sum(at) - top) - plain_);
      one_ += term;
      likeliest.offer(k, term + several_ * counts_.sum_of(k) / (total_ + model.concentration));
    }
    const double sum = one_ + several_;
    candidates_.clear();
    for (const auto [k, term] : likeliest) {
      if (term < kNegligible * kNegligible * sum) break;
      if (term > kLeastShare * sum) result.shares.offer(k, term / sum);
      candidates_.push_back(
          {k, model.prior[k] * (1 - model.overlap) * std::exp(single_.sum_of(k) - top)});
    }
    result.log_likelihood = top + std::log(sum);
    result.odds = several_ * (1 - model.overlap) / ((one_ + 1e-12 * several_) * model.overlap);
    result.mixing = several_ / sum;
    result.confidence = (several_ + (candidates_.empty() ? 0 : candidates_[0].term)) / sum;
    return result;
  }

  // The node's expected shares without one hyperedge, whose pin was counted as `own`.
  [[nodiscard]] Shortlist reply(const Model& model, const Shortlist& edge,
                                const Shortlist& own) const {
    double total = total_ + model.concentration;
    double slope = 0;
    for (const auto [k, value] : own) {
      total -= value;
      slope +=
          edge.value_of(k) * (counts_.sum_of(k) - value + model.concentration * model.volume[k]);
    }
    const double several = several_ / (1 + slope / total);
    double sum = one_ + several;
    Shortlist shares;
    for (const auto [k, term] : candidates_) {
      const double without = term / (1 + edge.value_of(k));
      sum += without - term;
      shares.offer(k, without - model.prior[k] * plain_ +
                          several * (counts_.sum_of(k) - own.value_of(k)) / total);
    }
    // A small community lives on the small shares of nodes that have several.
    shares.divide(sum, several < sum / 2 ? 2 * kNegligible : kLeastShare);
    return shares;
  }

  struct Candidate {
    Index community;
    double term;  // of the likelihood, for having this community alone
  };

  // Counts a pin afresh, given all others that have been counted. Gives its likelihood.
  double recount(const Model& model, const Shortlist& edge, Shortlist& counted) {
    for (const auto [k, value] : counted) {
      counts_.add(k, -value);
      total_ -= value;
    }
    const double weight = 1 / (total_ + model.concentration);
    return count(edge, counted, [&](Index k) {
      return weight * (std::max(counts_.sum_of(k), 0.0) + model.concentration * model.volume[k]);
    });
  }

  template <class ShareOf>
  double count(const Shortlist& edge, Shortlist& counted, const ShareOf& share_of) {
    counted = edge;
    double likelihood = 1;
    for (auto& [k, value] : counted) {
      value *= static_cast<float>(share_of(k));
      likelihood += value;
    }
    for (auto& [k, value] : counted) {
      value /= static_cast<float>(likelihood);
      counts_.add(k, value);
      total_ += value;
    }
    return likelihood;
  }

  Tally single_;  // the log likelihood of having each community alone
  Tally counts_;  // the expected pins in each community, if there are several
  std::vector<Shortlist> edges_, counted_;
  std::vector<Candidate> candidates_;
  double total_ = 0;
  // The terms of the likelihood, in a unit that keeps them finite.
  double plain_ = 0, one_ = 0, several_ = 0;
};

}  // namespace hypercomm::mixed

#endif

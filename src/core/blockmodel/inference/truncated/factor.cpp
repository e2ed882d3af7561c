#include "core/blockmodel/inference/truncated/factor.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hypercomm::blockmodel::truncated {

Factor::Factor(const Data& data, const Rates& rates, const std::vector<Belief>& beliefs,
               const Labels& resting, Messages& messages)
    : Mixture(data, rates, beliefs, resting),
      messages_(messages),
      types_(rates.type_probability.columns),
      free_listed_(rates.communities),
      out_(rates.communities) {}

void Factor::read_pins(Scaled& pulls, Scaled& plains) {
  const double inside = 1 - class_->stray;
  lifts_.clear();
  for (Index pin = 0; pin < count_of(pins_); ++pin) {
    const Message from_node = message(pin);
    const Index copies = pins_[pin].copies;
    const std::size_t first_term = terms_.size();
    double pull = from_node.level();
    for (const auto [community, value] : from_node) {
      pull += value * pull_[community];
      for (const Lift& lift : rates_.of_community(community)) {
        TypeSlot& type = types_[lift.type];
        if (type.extra == 0) terms_.push_back({&type, 0});
        type.extra += inside * value * lift.lift;
      }
    }
    const double plain = class_->stray * pull + inside * from_node.level();
    const double inverse = 1 / plain;
    for (std::size_t at = first_term; at < terms_.size(); ++at) {
      Term& term = terms_[at];
      term.extra = std::exchange(term.type->extra, 0);
      term.type->ratio.times(1 + term.extra * inverse, copies);
    }
    lifts_.push_back({pull, plain, count_of(terms_)});
    pulls.times(pull, copies);
    plains.times(plain, copies);
  }
}

double Factor::weigh_free() {
  free_.gather(edge_, pins_);
  return free_.weigh(pins_, [&](Index pin, double draws) {
    const Belief& belief = free_.belief(pins_[pin].node);
    double mean = message(pin).level() * draws;
    for (const auto [community, value] : message(pin)) {
      double others = free_.mass(community);
      for (const Entry& entry : belief) {
        others -= entry.community == community ? FreeType::counted(entry) : 0;
      }
      mean += value * free_.lift(community, others);
    }
    return mean;
  });
}

void Factor::weigh_aparts() {
  const auto chance = [&](Index pin, Index member) {
    double sum = message(pin).level() * rates_.tables.volume[kHyperedges][member];
    for (const auto [community, value] : message(pin)) sum += community == member ? value : 0;
    return sum;
  };
  for (Index pin = 0; pin < size_; ++pin) {
    for (const Entry& entry : message(pin)) {
      for (const Index type : rates_.apart_types[entry.community]) {
        const bool seen = std::any_of(aparts_.begin(), aparts_.end(),
                                      [&](const Apart& apart) { return apart.type == type; });
        if (!seen) weigh_apart(type, chance);
      }
    }
  }
}

double Factor::weigh(Index edge) {
  take_up(edge);
  width_ = messages_.width(edge);
  first_ = messages_.of_edge(edge);
  pull_ = rates_.pull[class_->layer].data();
  types_.clear();
  terms_.clear();
  if (class_->layer == kAttributes) {
    mix_attribute();
    return weigh_free();
  }
  Scaled pulls;
  Scaled plains;
  read_pins(pulls, plains);
  const Scaled free = may_be_free() ? Scaled::from_log(weigh_free()) : Scaled();
  if (may_part()) weigh_aparts();

  int unit = plains.exponent;
  for (Type& type : types_) {
    type.ratio.times(plains);
    unit = std::max(unit, type.ratio.exponent);
  }
  unlisted_ = plains.in_units(unit);
  double typed = class_->typed * unlisted_;
  const double* probability = rates_.type_probability[row_];
  for (auto& type : types_) {
    type.posterior = probability[type.key] * type.ratio.in_units(unit);
    typed += type.posterior - probability[type.key] * unlisted_;
  }
  const Scaled factor = mix(pulls, may_be_free() ? &free : nullptr, {typed, unit});
  const double scale = typed > 0 ? typed_posterior_ / typed : 0;
  unlisted_ *= scale;
  for (Type& type : types_) type.posterior *= scale;
  return factor.log();
}

// The types that can matter to a message. The others are treated as though no pin listed them.
void Factor::choose_active() {
  active_.clear();
  const double* probability = rates_.type_probability[row_];
  for (auto& type : types_) {
    const double excess = type.posterior - probability[type.key] * unlisted_;
    if (excess * rates_.peak_lift[type.key] > kFaintLift * class_->stray) active_.push_back(&type);
  }
  if (count_of(active_) <= kMostListed) return;
  std::partial_sort(active_.begin(), active_.begin() + kMostListed, active_.end(),
                    [](const TypeSlot* one, const TypeSlot* other) {
                      return std::pair(one->posterior, one) > std::pair(other->posterior, other);
                    });
  active_.resize(kMostListed);
}

// The free type's part of a message lists the greatest masses, and each pin's own besides.
void Factor::choose_free_listed() {
  const std::vector<double>& inverse = rates_.inverse_share[class_->layer];
  ranked_masses_.assign(free_.masses().begin(), free_.masses().end());
  pooled_ = 0;
  const Index room = std::max(width_ - kListed, 1);
  if (rates_.communities > width_ && count_of(ranked_masses_) > room) {
    std::partial_sort(ranked_masses_.begin(), ranked_masses_.begin() + room, ranked_masses_.end(),
                      [](const auto& one, const auto& other) {
                        return std::pair(one.sum, one.key) > std::pair(other.sum, other.key);
                      });
    ranked_masses_.resize(room);
    double mass = free_.total();
    double share = 1;
    for (const auto& listed : ranked_masses_) {
      mass -= listed.sum;
      share -= pull_[listed.key] / inverse[listed.key];
    }
    pooled_ = std::max(mass, 0.0) / std::max(share, kLeastUnlisted);
  }
  free_listed_.clear();
  for (const auto& listed : ranked_masses_) {
    free_listed_[listed.key].sum = listed.sum * inverse[listed.key] - pooled_ * pull_[listed.key];
  }
}

void Factor::count_types(EdgeCounts& counts, double times) {
  Tables& tables = counts.tables;
  counts.unlisted[row_] += times * unlisted_;
  const double* probability = rates_.type_probability[row_];
  for (const auto& type : types_) {
    const double excess = type.posterior - probability[type.key] * unlisted_;
    const Index shared = type.key - rates_.communities;
    (shared < 0 ? tables.own[row_][type.key] : tables.shared[row_][shared]) += times * excess;
    if (shared >= 0) counts.shared_worth[shared] += times * worth(type.posterior);
  }
}

// A type that the pin does not list has the plain lift, so only its own terms need a look.
void Factor::count_pin(Index pin, EdgeCounts& counts, double times) {
  const Message from_node = message(pin);
  const double copies = times * pins_[pin].copies;
  Lifts& lifts = lifts_[pin];
  const Span<Term> terms = terms_of(pin);
  double listed = 0;
  for (const Term& term : terms) {
    term.type->extra = term.type->posterior / (lifts.plain + term.extra);
    listed += term.type->extra * term.extra;
  }
  lifts.typed = std::max(typed_posterior_ - listed, 0.0) / lifts.plain;
  const double strays = copies * (background_ / lifts.pull + class_->stray * lifts.typed);
  const double inside = copies * (1 - class_->stray);
  counts.unlisted_strays += strays * from_node.level();
  for (const auto [community, value] : from_node) {
    counts.tables.background[community] += strays * value * pull_[community];
    if (rates_.tables.types.empty()) continue;
    for (const Lift& lift : rates_.of_community(community)) {
      if (lift.type < rates_.communities) continue;
      counts.tables.types[lift.type - rates_.communities].shares[lift.member] +=
          types_.find(lift.type)->extra * inside * value * lift.lift;
    }
  }
  for (const Term& term : terms) term.type->extra = 0;
  if (size_ > 2) {
    const double strayed = class_->stray * lifts.typed * lifts.pull;
    counts.tables.fate[row_][kStray] += copies * strayed;
    counts.tables.fate[row_][kInside] += copies * std::max(typed_posterior_ - strayed, 0.0);
  }
}

// Adds the part of a message that comes from the background and from the own and shared types.
Factor::Base Factor::send_typed(Index pin) {
  const Message from_node = message(pin);
  const Lifts& lifts = lifts_[pin];
  const double inside = 1 - class_->stray;
  const double* probability = rates_.type_probability[row_];
  const double unlisted = unlisted_ / lifts.plain;
  const double strays = background_ / lifts.pull + class_->stray * lifts.typed;
  for (const Term& term : terms_of(pin)) term.type->extra = term.extra;
  for (const TypeSlot* type : active_) {
    const double excess =
        type->posterior / (lifts.plain + type->extra) - probability[type->key] * unlisted;
    if (excess * rates_.peak_lift[type->key] <= kFaintLift * strays) continue;
    for (const Lift& lift : rates_.of_type(type->key)) {
      out_[lift.community].sum += inside * excess * lift.lift;
    }
  }
  for (const Term& term : terms_of(pin)) term.type->extra = 0;
  // The types that no other pin lists lift every community. Together with the strays, they do so
  // about evenly; the message is exact where it lists a community.
  const double spread = inside * unlisted;
  if (spread * class_->typed > kFaintLift * strays) {
    if (rates_.communities <= width_) {
      for (Index community = 0; community < rates_.communities; ++community) out_[community];
    }
    for (const Entry& entry : from_node) out_[entry.community];
    const double* mean_lift = rates_.mean_lift[row_];
    for (auto& out : out_)
      out.sum += spread * (mean_lift[out.key] - class_->typed * pull_[out.key]);
  }
  return {strays + spread * class_->typed, unlisted * (class_->background + class_->typed)};
}

// Adds the free type's part of a message. Returns the part of that which follows the pulls.
double Factor::send_free(Index pin) {
  const Index node = pins_[pin].node;
  const Belief& belief = free_.belief(node);
  std::array<double, kListed> lifts{};
  Index count = 0;
  for (; count < kListed && belief[count].community != kNone; ++count) {
    lifts[count] = free_.lift_without(node, belief[count]);
  }
  double normaliser =
      message(pin).level() * (class_->concentration + free_.total() - FreeType::counted(belief));
  for (const auto [community, value] : message(pin)) {
    Index at = 0;
    while (belief[at].community != community) ++at;
    normaliser += value * lifts[at];
  }
  const double scale = free_posterior_ / normaliser;
  const double pulled = class_->concentration + pooled_;
  for (const auto& listed : free_listed_) out_[listed.key].sum += scale * listed.sum;
  for (Index at = 0; at < count; ++at) {
    const Index community = belief[at].community;
    const Sum* listed = free_listed_.find(community);
    const double change =
        lifts[at] - pulled * pull_[community] - (listed == nullptr ? 0 : listed->sum);
    if (change != 0) out_[community].sum += scale * change;
  }
  return scale * pulled;
}

// If the communities are too many, keeps those that change the node's belief most.
void Factor::write(Message to_node, Base base) {
  const double inverse = 1 / base.total;
  const auto entry_of = [&](const Sparse<Sum>::Slot& out) {
    const double ratio = pull_[out.key] + out.sum * inverse;
    return Entry{out.key, static_cast<float>(std::clamp(ratio, kLeastRatio, kGreatestRatio))};
  };
  if (out_.size() <= width_) {
    std::transform(out_.begin(), out_.end(), to_node.begin(), entry_of);
  } else {
    ranked_.clear();
    const std::vector<double>& shares = rates_.tables.volume[class_->layer];
    for (const auto& out : out_) {
      double belief = shares[out.key];
      for (const auto [community, value] : to_node) belief += community == out.key ? value : 0;
      ranked_.emplace_back(std::abs(out.sum) * belief, entry_of(out));
    }
    std::partial_sort(ranked_.begin(), ranked_.begin() + width_, ranked_.end(),
                      [](const auto& one, const auto& other) {
                        return std::pair(one.first, one.second.community) >
                               std::pair(other.first, other.second.community);
                      });
    for (Index at = 0; at < width_; ++at) to_node.begin()[at] = ranked_[at].second;
  }
  to_node.close(std::min(out_.size(), width_), base.total,
                class_->layer == kHyperedges ? std::max(1 - base.flat * inverse, 0.0) : 0);
  out_.clear();
}

void Factor::send() {
  const auto is_awake = [](const Pin& pin) { return pin.resting == kNone; };
  if (std::none_of(pins_.begin(), pins_.end(), is_awake)) return;
  const bool typed = class_->layer == kHyperedges;
  const bool free = free_posterior_ > kFaintPosterior;
  if (typed) choose_active();
  if (free) choose_free_listed();
  for (Index pin = 0; pin < count_of(pins_); ++pin) {
    if (!is_awake(pins_[pin])) continue;
    Base base = typed ? send_typed(pin) : Base{};
    if (free) base.total += send_free(pin);
    send_apart(pin, [&](Index community, double value) { out_[community].sum += value; });
    base.total += kLeastRatio;
    write(message(pin), base);
  }
}

void Factor::update(EdgeCounts& counts, double times, bool sending) {
  count_untyped(counts, times);
  if (class_->layer == kHyperedges) {
    count_types(counts, times);
    for (Index pin = 0; pin < count_of(pins_); ++pin) count_pin(pin, counts, times);
  }
  if (sending) send();
}

Entry Factor::likeliest_holder() {
  for (const auto& type : types_) {
    for (const Lift& lift : rates_.of_type(type.key)) {
      out_[lift.community].sum +=
          type.posterior * lift.lift / rates_.inverse_share[kHyperedges][lift.community];
    }
  }
  for (const Apart& apart : aparts_) {
    const SharedType& type = rates_.tables.types[apart.type];
    for (Index at = 0; at < count_of(type.members); ++at) {
      out_[type.members[at]].sum += apart.posterior * type.shares[at];
    }
  }
  if (free_posterior_ > 0) {
    for (const auto& mass : free_.masses())
      out_[mass.key].sum += free_posterior_ * mass.sum / size_;
  }
  Entry best;
  for (const auto& out : out_) {
    if (out.sum > best.value) best = {out.key, static_cast<float>(out.sum)};
  }
  out_.clear();
  return best;
}

}  // namespace hypercomm::blockmodel::truncated

#include "core/blockmodel/inference/strata.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <tuple>

#include "core/blockmodel/inference/apart.h"
#include "core/blockmodel/inference/lanes.h"
#include "core/blockmodel/inference/scaled.h"
#include "core/blockmodel/model/rates.h"
#include "core/support/random.h"

namespace hypercomm::blockmodel {
namespace {

// For each degree, the sums over the pins of lower degree of 1, of their node's share of the pins,
// and of its square.
using Moments = std::vector<std::array<double, 3>>;

Moments moments_of(const Data& data) {
  Moments sums(data.greatest_degree + 2);
  for (const Index degree : data.hyperedge_degrees) {
    const double share = degree / data.pin_counts[kHyperedges];
    sums[degree + 1][0] += share;
    sums[degree + 1][1] += share * share;
    sums[degree + 1][2] += share * share * share;
  }
  for (Index at = 1; at < count_of(sums); ++at) {
    for (int power = 0; power < 3; ++power) sums[at][power] += sums[at - 1][power];
  }
  return sums;
}

// The log likelihood that could be gained, to second order, for each unit of variance in the
// shares. Two nodes with the shares x and y lose m x y of their meetings in m pairs, and a node
// loses x / 2 of its places for each further member of a hyperedge.
double distortion_of(const Data& data, const std::array<double, 3>& all) {
  std::array<double, 3> sizes{};
  double pairs = 0;
  for (Index edge = 0; edge < data.hyperedge_count; ++edge) {
    const double size = data.graph.size(edge);
    sizes = {sizes[0] + size, sizes[1] + size * size, sizes[2] + size * size * size};
    pairs += size == 2 ? 1 : 0;
  }
  return pairs * pairs * pairs * (all[2] - all[1] * all[1]) +
         (sizes[2] - sizes[1] * sizes[1] / sizes[0]) / 8;
}

// Cuts the degrees from `low` up to `high` where the shares differ most, while that matters.
void cut_degrees(const Moments& sums, Index low, Index high, double least,
                 std::vector<Index>& starts) {
  const auto squares = [&](Index from, Index to) {
    const double sum = sums[to][1] - sums[from][1];
    return sum > 0 ? sum * sum / (sums[to][0] - sums[from][0]) : 0;
  };
  double best = least;
  Index cut = kNone;
  for (Index at = low + 1; at < high; ++at) {
    const double gain = squares(low, at) + squares(at, high) - squares(low, high);
    if (gain > best) std::tie(best, cut) = std::pair(gain, at);
  }
  if (cut == kNone) return;
  cut_degrees(sums, low, cut, least, starts);
  starts.push_back(cut);
  cut_degrees(sums, cut, high, least, starts);
}

// A hyperedge's factor, averaged over the nodes that each pin's stratum could have supplied.
class MeanFactor {
 public:
  MeanFactor(const Rates& rates, Table shares)
      : rates_(rates),
        shares_(std::move(shares)),
        type_lifts_(shares_.rows, rates.type_probability.columns),
        log_lifts_(type_lifts_) {
    for (Index stratum = 0; stratum < shares_.rows; ++stratum) {
      std::vector<double> lifts = rates.inverse_share[kHyperedges];
      for (Index at = 0; at < rates.communities; ++at) lifts[at] *= shares_[stratum][at];
      lifts_.push_back(row_of(lifts));
      pulls_.push_back(
          std::inner_product(lifts.begin(), lifts.end(), rates.tables.background.begin(), 0.0));
      for (const Lift& lift : rates.all_by_community()) {
        type_lifts_[stratum][lift.type] += shares_[stratum][lift.community] * lift.lift;
      }
    }
  }

  double log_of(Index row, const Labels& strata) {
    if (row != row_) take_up(row);
    const ClassRates& rates = rates_.classes[row];
    Labels sorted = strata;
    std::sort(sorted.begin(), sorted.end());
    terms_ = log_chances_;
    double background = std::log(rates.background);
    for (auto run = sorted.begin(); run != sorted.end();) {
      const Index stratum = *run;
      const auto first = std::exchange(run, std::upper_bound(run, sorted.end(), stratum));
      const auto pins = static_cast<double>(run - first);
      background += pins * std::log(pulls_[stratum]);
      for (Index at = 0; at < count_of(terms_); ++at) terms_[at] += pins * log_lifts_[stratum][at];
    }
    terms_.push_back(background);
    if (rates.free > 0 && count_of(strata) >= kSmallestFree) {
      terms_.push_back(std::log(rates.free) + log_free(rates.concentration, strata));
    }
    if (count_of(strata) <= kLargestApart) add_aparts(strata);
    const double top = *std::max_element(terms_.begin(), terms_.end());
    double sum = 0;
    for (const double term : terms_) sum += term > top - kNegligibleLog ? std::exp(term - top) : 0;
    return top + std::log(sum);
  }

 private:
  void take_up(Index row) {
    row_ = row;
    const double stray = rates_.classes[row].stray;
    log_chances_.clear();
    for (Index type = 0; type < type_lifts_.columns; ++type) {
      const Span<const Lift> lifts = rates_.of_type(type);
      log_chances_.push_back(
          lifts.begin() == lifts.end() ? -HUGE_VAL : std::log(rates_.type_probability[row][type]));
      for (Index at = 0; at < shares_.rows; ++at) {
        log_lifts_[at][type] = std::log(stray * pulls_[at] + (1 - stray) * type_lifts_[at][type]);
      }
    }
  }

  void add_aparts(const Labels& strata) {
    const Index size = count_of(strata);
    for (Index type = 0; type < rates_.tables.type_count(); ++type) {
      if (rates_.apart_scale[type][size] == 0) continue;
      const std::vector<Index>& members = rates_.tables.types[type].members;
      PinTable chances{};
      for (Index at = 0; at < count_of(members); ++at) {
        for (Index pin = 0; pin < size; ++pin) chances[at][pin] = shares_[strata[pin]][members[at]];
      }
      terms_.push_back(std::log(rates_.type_probability[row_][rates_.communities + type] *
                                rates_.apart_scale[type][size] *
                                chance_apart(chances, count_of(members), size)));
    }
  }

  // Pin by pin, the posterior of the hyperedge's proportions is replaced by the Dirichlet law of
  // the same mean and total variance. That is exact where a stratum tells all, or nothing.
  [[nodiscard]] double log_free(double concentration, const Labels& strata) const {
    Row means = row_of(rates_.tables.background);
    const double freedom = rates_.communities - 1;
    Scaled product;
    for (const Index stratum : strata) {
      const Lanes* lifts = lifts_[stratum].data();
      const float chance = dot(means.data(), lifts, count_of(means));
      product.times(chance);
      const auto step = static_cast<float>(1 / (concentration + 1));
      Lanes spreads{};
      for (Index at = 0; at < count_of(means); ++at) {
        const Lanes posterior = means[at] * lifts[at] * (1 / chance);
        means[at] += step * (posterior - means[at]);
        spreads += posterior * (1 - posterior) / (means[at] + kNegligibleMass);
      }
      const double between = sum_of(spreads) * step * step;
      concentration = freedom / ((freedom - between) / (concentration + 2) + between) - 1;
      concentration = std::max(concentration, kLeastConcentration);
    }
    return product.log();
  }

  const Rates& rates_;
  Table shares_;      // strata by communities
  Table type_lifts_;  // strata by types
  Table log_lifts_;   // the same with strays, in the class at hand
  std::vector<Row> lifts_;
  std::vector<double> pulls_;
  Index row_ = kNone;
  std::vector<double> log_chances_;
  std::vector<double> terms_;
};

}  // namespace

Strata::Strata(const Data& data) : data_(data) {
  if (data.hyperedge_count == 0) return;
  const Moments sums = moments_of(data);
  std::vector<Index> starts;
  const double least = kLeastDistortion / std::max(distortion_of(data, sums.back()), 1.0);
  cut_degrees(sums, 0, data.greatest_degree + 1, least, starts);
  count_ += count_of(starts);
  if (count_ == 1) return;
  for (const Index degree : data.hyperedge_degrees) {
    of_node_.push_back(static_cast<Index>(std::upper_bound(starts.begin(), starts.end(), degree) -
                                          starts.begin()));
  }
  std::vector<std::tuple<Index, std::uint64_t, Index>> keys;
  for (Index edge = 0; edge < data.hyperedge_count; ++edge) {
    std::uint64_t key = 0;
    for (const Index node : data.graph.members(edge)) key += scramble(of_node_[node] + 1);
    keys.emplace_back(data.class_of_edge[edge], key, edge);
  }
  std::sort(keys.begin(), keys.end());
  std::pair<Index, std::uint64_t> last{kNone, 0};
  for (const auto& [row, key, edge] : keys) {
    if (std::exchange(last, {row, key}) != std::pair(row, key)) kinds_.emplace_back(edge, 0);
    ++kinds_.back().second;
  }
}

// Each stratum's pins by community. The margins are made to agree with the model's volumes, which
// also count what beliefs do not list.
Table Strata::shares_within(const std::vector<Belief>& beliefs,
                            const std::vector<double>& volume) const {
  Table shares(count_, count_of(volume));
  std::vector<double> pins(count_);
  std::vector<double> unlisted(count_);
  for (Index node = 0; node < data_.node_count(); ++node) {
    const double degree = data_.hyperedge_degrees[node];
    double rest = 1;
    for (const auto [community, value] : beliefs[node]) {
      if (community == kNone) break;
      shares[of_node_[node]][community] += degree * value;
      rest -= value;
    }
    pins[of_node_[node]] += degree;
    unlisted[of_node_[node]] += degree * std::max(rest, 0.0) + kLeastVolume;
  }
  std::vector<double> missing = shares.column_sums();
  for (Index at = 0; at < shares.columns; ++at) {
    missing[at] = std::max(volume[at] * data_.pin_counts[kHyperedges] - missing[at], kLeastVolume);
  }
  const double total = std::accumulate(missing.begin(), missing.end(), 0.0);
  for (Index row = 0; row < count_; ++row) {
    for (Index at = 0; at < shares.columns; ++at) {
      shares[row][at] = (shares[row][at] + unlisted[row] * missing[at] / total) / pins[row];
    }
  }
  return shares;
}

double Strata::explained(const std::vector<Belief>& beliefs, const Tables& counts,
                         const std::vector<double>& concentrations) const {
  if (count_ == 1) return 0;
  const Tables probabilities = estimate(counts).probabilities;
  const Rates rates(data_, probabilities, concentrations);
  MeanFactor factor(rates, shares_within(beliefs, probabilities.volume[kHyperedges]));
  double sum = 0;
  Labels strata;
  for (const auto& [edge, times] : kinds_) {
    strata.clear();
    for (const Index node : data_.graph.members(edge)) strata.push_back(of_node_[node]);
    sum += times * factor.log_of(data_.class_of_edge[edge], strata);
  }
  return std::max(sum, 0.0);
}

}  // namespace hypercomm::blockmodel

#include "core/blockmodel/model/parameters.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/blockmodel/model/degree_prior.h"
#include "core/blockmodel/schedule.h"

namespace hypercomm::blockmodel {
namespace {

// Never zero, so that a community without pins still has finite rates.
std::vector<double> shares_of(std::vector<double> counts) {
  for (double& count : counts) count = std::max(count, kLeastVolume);
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  for (double& count : counts) count /= total;
  return counts;
}

}  // namespace

Tables::Tables(Index classes, Index communities, std::vector<SharedType> shared_types)
    : family(classes, kFamilies),
      own(family.rows, communities),
      shared(family.rows, count_of(shared_types)),
      fate(family.rows, 2),
      types(std::move(shared_types)),
      background(communities),
      prior(kBands, communities),
      volume{background, background} {
  for (SharedType& type : types) type.shares.assign(type.members.size(), 0);
}

void Tables::keep_types(const std::vector<bool>& kept) {
  std::vector<SharedType> remaining;
  Table narrower(shared.rows, static_cast<Index>(std::count(kept.begin(), kept.end(), true)));
  for (Index type = 0; type < type_count(); ++type) {
    for (Index row = 0; row < shared.rows; ++row) {
      if (kept[type]) narrower[row][count_of(remaining)] = shared[row][type];
    }
    if (kept[type]) remaining.push_back(std::move(types[type]));
  }
  types = std::move(remaining);
  shared = std::move(narrower);
  for (Index row = 0; row < shared.rows; ++row) {
    family[row][kShared] = std::accumulate(shared[row], shared[row] + shared.columns, 0.0);
  }
}

double listing_cost(const SharedType& type, Index communities) {
  const auto listed = static_cast<double>(type.members.size());
  return log_rising(communities - listed + 1, listed) - log_rising(1, listed) +
         std::log(listed * (listed + 1));
}

Estimate estimate(const Tables& counts) {
  const Index communities = counts.community_count();
  Estimate result;
  Tables& rates = result.probabilities;
  double& value = result.integrated;
  for (int layer = 0; layer < kLayers; ++layer) {
    rates.volume[layer] = shares_of(counts.volume[layer]);
    value -= log_likelihood(counts.volume[layer], rates.volume[layer]);
  }
  const std::vector<double>& volume = rates.volume[kHyperedges];
  std::vector<double> present = counts.family.column_sums();
  for (double& count : present) count = count > 0 ? 1 : 0;
  const double of_classes = shrink_table(counts.family, present, rates.family) +
                            shrink_table(counts.fate, {1 - kStrayPrior, kStrayPrior}, rates.fate);
  result.class_cost = log_likelihood(counts.family.cells, rates.family.cells) +
                      log_likelihood(counts.fate.cells, rates.fate.cells) - of_classes;
  value += of_classes;
  value += shrink_table(counts.own, volume, rates.own);
  value += shrink_row(counts.background, volume, rates.background);
  value += fit_degree_prior(counts.prior, rates.prior);
  rates.types = counts.types;
  std::vector<double> reach;
  for (SharedType& type : rates.types) {
    std::vector<double> centre;
    for (const Index member : type.members) centre.push_back(volume[member]);
    reach.push_back(std::accumulate(centre.begin(), centre.end(), 0.0));
    value += shrink_row(std::vector<double>(type.shares), centre, type.shares);
    value -= listing_cost(type, communities);
  }
  // The order of the shared types says nothing.
  value += log_rising(1, counts.type_count()) + shrink_table(counts.shared, reach, rates.shared);
  return result;
}

double log_likelihood(const Tables& counts, const Tables& probabilities) {
  double value = log_likelihood(counts.background, probabilities.background);
  for (const auto table :
       {&Tables::family, &Tables::own, &Tables::shared, &Tables::fate, &Tables::prior}) {
    value += log_likelihood((counts.*table).cells, (probabilities.*table).cells);
  }
  for (Index type = 0; type < counts.type_count(); ++type) {
    value += log_likelihood(counts.types[type].shares, probabilities.types[type].shares);
  }
  for (int layer = 0; layer < kLayers; ++layer) {
    value -= log_likelihood(counts.volume[layer], probabilities.volume[layer]);
  }
  return value;
}

}  // namespace hypercomm::blockmodel

#include "core/blockmodel/model/dirichlet.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/blockmodel/schedule.h"

namespace hypercomm::blockmodel {
namespace {

// The log likelihood of one row under a Dirichlet prior with the parameters `total * centre`.
double integrated(const double* counts, const std::vector<double>& centre, double total) {
  double value = 0;
  double sum = 0;
  for (Index column = 0; column < count_of(centre); ++column) {
    if (counts[column] <= 0 || centre[column] <= 0) continue;
    value += log_rising(total * centre[column], counts[column]);
    sum += counts[column];
  }
  return value - log_rising(total, sum);
}

// Shrinks `rows` rows towards `centre`, which sums to one, with one concentration for all.
// Returns what that gains over holding them at the centre, where their log likelihood is `held`.
double shrink(const double* counts, Index rows, const std::vector<double>& centre, double held,
              double* estimate) {
  const auto columns = static_cast<std::ptrdiff_t>(centre.size());
  const auto possible = static_cast<double>(
      std::count_if(centre.begin(), centre.end(), [](double share) { return share > 0; }));
  std::array<double, kConcentrations.size()> gains{};
  double best = 0;
  double total = HUGE_VAL;
  for (std::size_t choice = 0; choice < gains.size() && possible > 1; ++choice) {
    gains[choice] = -held;
    for (Index row = 0; row < rows; ++row) {
      gains[choice] +=
          integrated(counts + row * columns, centre, kConcentrations[choice] * possible);
    }
    if (gains[choice] > best) {
      best = gains[choice];
      total = kConcentrations[choice] * possible;
    }
  }
  for (Index row = 0; row < rows; ++row, counts += columns, estimate += columns) {
    const double sum = std::accumulate(counts, counts + columns, 0.0);
    for (Index column = 0; column < columns; ++column) {
      const double excess = centre[column] > 0 ? counts[column] - sum * centre[column] : 0;
      estimate[column] = centre[column] + excess / (total + sum);
    }
  }
  double mixture = kHeldPrior * std::exp(-best);
  for (const double gain : gains)
    mixture += (1 - kHeldPrior) / gains.size() * std::exp(gain - best);
  return best + std::log(mixture);
}

}  // namespace

std::vector<double> Table::column_sums() const {
  std::vector<double> sums(columns);
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) sums[column] += (*this)[row][column];
  }
  return sums;
}

double log_likelihood(const std::vector<double>& counts, const std::vector<double>& probabilities) {
  double value = 0;
  for (Index cell = 0; cell < count_of(counts); ++cell) {
    if (counts[cell] > 0 && probabilities[cell] > 0) {
      value += counts[cell] * std::log(probabilities[cell]);
    }
  }
  return value;
}

double shrink_row(const std::vector<double>& counts, const std::vector<double>& centre,
                  std::vector<double>& estimate) {
  std::vector<double> shares = centre;
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share = sum > 0 ? share / sum : 0;
  estimate.resize(counts.size());
  const double held = log_likelihood(counts, shares);
  return held + shrink(counts.data(), 1, shares, held, estimate.data());
}

double shrink_table(const Table& counts, const std::vector<double>& centre, Table& estimate) {
  const std::vector<double> sums = counts.column_sums();
  std::vector<double> pooled;
  const double value = shrink_row(sums, centre, pooled);
  estimate = Table(counts.rows, counts.columns);
  return value + shrink(counts[0], counts.rows, pooled, log_likelihood(sums, pooled), estimate[0]);
}

}  // namespace hypercomm::blockmodel

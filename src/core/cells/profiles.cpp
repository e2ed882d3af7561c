#include "core/cells/profiles.h"

#include <array>
#include <utility>

#include "core/data/labels.h"
#include "core/support/log_rising.h"

namespace hypercomm::cells {
namespace {

// The variables' log concentrations are normal with variance 1, around a mean that is itself normal
// with variance 1 around this.
constexpr double kUsualLogConcentration = 1.5;

Numbers by_variable(const Answers& answers, const Numbers& counts) {
  Numbers sums(answers.totals.size());
  for (Index value = 0; value < count_of(counts); ++value) {
    sums[answers.variables[value]] += counts[value];
  }
  return sums;
}

// For each variable, the log Bayes factor when its log concentration is raised by `shift`.
Numbers evidence_at(const Profiles& profiles, const Answers& answers, double shift) {
  Numbers weights;
  for (const double value : profiles.log_concentrations) weights.push_back(std::exp(value + shift));
  Numbers evidence(weights.size());
  Numbers precision(weights.size());
  for (const Numbers& counts : profiles.counts) {
    for (Index value = 0; value < count_of(counts); ++value) {
      if (counts[value] <= 0) continue;
      const Index variable = answers.variables[value];
      evidence[variable] += log_rising(weights[variable] * answers.overall[value], counts[value]) -
                            counts[value] * std::log(answers.overall[value]);
    }
    const Numbers totals = by_variable(answers, counts);
    for (Index variable = 0; variable < count_of(totals); ++variable) {
      evidence[variable] -= log_rising(weights[variable], totals[variable]);
      precision[variable] += totals[variable] / (1 + totals[variable] / (weights[variable] + 1));
    }
  }
  // Both models estimate the overall shares, but groups leave them less sharply determined.
  for (Index variable = 0; variable < count_of(weights); ++variable) {
    if (precision[variable] <= 0) continue;
    evidence[variable] +=
        answers.freedom[variable] / 2 * std::log(answers.totals[variable] / precision[variable]);
  }
  return evidence;
}

}  // namespace

Answers::Answers(const Hypergraph& sets, Labels variable_of_value)
    : rows{sets.edge_count(), std::vector<Index>(sets.node_count + 1), sets.pins,
           Numbers(sets.node_count, 1)},
      variables(std::move(variable_of_value)),
      totals(label_bound(variables)),
      freedom(totals.size(), -1) {
  for (const Index node : sets.pins) ++rows.offsets[node + 1];
  std::partial_sum(rows.offsets.begin(), rows.offsets.end(), rows.offsets.begin());
  std::vector<Index> next = rows.offsets;
  for (Index value = 0; value < sets.edge_count(); ++value) {
    for (const Index node : sets.members(value)) rows.pins[next[node]++] = value;
    totals[variables[value]] += sets.size(value);
    if (sets.size(value) > 0) ++freedom[variables[value]];
  }
  for (Index value = 0; value < sets.edge_count(); ++value) {
    overall.push_back(sets.size(value) / std::max(totals[variables[value]], 1.0));
  }
}

double Profiles::adapt(const Answers& answers) {
  constexpr double kShift = 0.25;
  log_concentrations.resize(answers.totals.size(), kUsualLogConcentration);
  if (counts.size() < 2) return 0;
  const double mean =
      (sum_of(log_concentrations) + kUsualLogConcentration) / (count_of(log_concentrations) + 1);
  const std::array<Numbers, 3> around{evidence_at(*this, answers, -kShift),
                                      evidence_at(*this, answers, 0),
                                      evidence_at(*this, answers, kShift)};
  // A parabola through the three gives Newton's step and Laplace's integral.
  double evidence = -std::pow(mean - kUsualLogConcentration, 2) / 2;
  for (Index variable = 0; variable < count_of(log_concentrations); ++variable) {
    const auto [below, here, above] =
        std::array{around[0][variable], around[1][variable], around[2][variable]};
    const double away = log_concentrations[variable] - mean;
    const double slope = (above - below) / (2 * kShift) - away;
    const double bend = std::max((2 * here - above - below) / (kShift * kShift), 0.0) + 1;
    const double step = std::clamp(slope / bend, -1.0, 1.0);
    evidence += here + (slope * step - away * away - std::log(bend)) / 2;
    log_concentrations[variable] += step;
  }
  return evidence;
}

std::vector<Numbers> Profiles::log_lifts(const Answers& answers, bool shrunk) const {
  Numbers weights(answers.totals.size(), 1e-9);
  for (Index variable = 0; shrunk && variable < count_of(weights); ++variable) {
    weights[variable] = std::exp(log_concentrations[variable]);
  }
  std::vector<Numbers> lifts = counts;
  for (Numbers& group : lifts) {
    const Numbers totals = by_variable(answers, group);
    for (Index value = 0; value < count_of(group); ++value) {
      const Index variable = answers.variables[value];
      const double seen = group[value] > 0 ? group[value] / answers.overall[value] : 0;
      group[value] = std::log((seen + weights[variable]) / (totals[variable] + weights[variable]));
    }
  }
  return lifts;
}

}  // namespace hypercomm::cells

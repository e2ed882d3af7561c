#include "core/blockmodel/model/strengths.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/blockmodel/schedule.h"

namespace hypercomm::blockmodel {
namespace {

// What a node adds to its hyperedge's total, and the log weight that a total stands for.
double term_of(double power, double log_value) {
  return power == 0 ? log_value : std::exp(power * log_value);
}
double log_weight_of(double power, double total) {
  return power == 0 ? total : std::log(total) / power;
}

// A ridge regression of the log weights on the nodes, by Gauss-Newton steps node by node.
class Regression {
 public:
  Regression(const Hypergraph& graph, const std::vector<double>& logs)
      : graph_(graph), logs_(logs), offsets_(graph.node_count + 1), edges_(graph.pins.size()) {
    for (const Index node : graph.pins) ++offsets_[node + 1];
    std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
    std::vector<Index> next = offsets_;
    for (Index edge = 0; edge < graph.edge_count(); ++edge) {
      for (const Index node : graph.members(edge)) edges_[next[node]++] = edge;
    }
    restart(0);
    variance = held_out().error;
  }

  // Gives up early on a law that leaves more than `rival`.
  StrengthFit run(double power, double rival, Executor& executor) {
    restart(power);
    StrengthFit fit;
    for (int round = 0; round < kStrengthRounds && (round < 3 || fit.error < rival); ++round) {
      executor.check();
      for (Index node = 0; node < graph_.node_count; ++node) step(node);
      add_up();
      fit = held_out();
      ridge_ = std::clamp(fit.error / variance, kJitter * kJitter, 1.0);
    }
    return fit;
  }

  double variance = 0;  // of the log weights within sizes

 private:
  void restart(double power) {
    law_ = {power, std::vector<double>(graph_.node_count)};
    leverages_.assign(logs_.size(), 0);
    ridge_ = 1;
    add_up();
  }

  // Renews the totals, and takes the factor of each size out of the log weights.
  void add_up() {
    std::vector<double> terms;
    for (const double value : law_.logs) terms.push_back(term_of(law_.power, value));
    totals_.assign(logs_.size(), 0);
    std::vector<std::pair<double, Index>> by_size;
    for (Index edge = 0; edge < graph_.edge_count(); ++edge) {
      for (const Index node : graph_.members(edge)) totals_[edge] += terms[node];
      by_size.resize(std::max(count_of(by_size), graph_.size(edge) + 1));
      by_size[graph_.size(edge)].first += logs_[edge] - log_weight_of(law_.power, totals_[edge]);
      ++by_size[graph_.size(edge)].second;
    }
    targets_ = logs_;
    for (Index edge = 0; edge < graph_.edge_count(); ++edge) {
      targets_[edge] -= by_size[graph_.size(edge)].first / by_size[graph_.size(edge)].second;
    }
  }

  [[nodiscard]] double residual(Index edge) const {
    return targets_[edge] - log_weight_of(law_.power, totals_[edge]);
  }

  void step(Index node) {
    const Span<const Index> edges{edges_.data() + offsets_[node],
                                  edges_.data() + offsets_[node + 1]};
    double& value = law_.logs[node];
    const double term = term_of(law_.power, value);
    const auto slope = [&](Index edge) {
      return law_.power == 0 ? 1 : std::min(term / totals_[edge], 1.0);
    };
    double gradient = -ridge_ * value;
    double curvature = ridge_;
    for (const Index edge : edges) {
      gradient += slope(edge) * residual(edge);
      curvature += slope(edge) * slope(edge);
    }
    // A power of the greatest value must not overflow.
    value = std::clamp(value + gradient / curvature, -40.0, 40.0);
    const double next = term_of(law_.power, value);
    for (const Index edge : edges) {
      const double own = slope(edge) * slope(edge);
      leverages_[edge] += own / (curvature - own);
      const double others = totals_[edge] - term;
      totals_[edge] = next + (law_.power == 0 ? others : std::max(others, 0.0));
    }
  }

  // Without its own hyperedge in the regression, a residual would grow by the leverages.
  StrengthFit held_out() {
    StrengthFit fit{law_, logs_, 0};
    for (Index edge = 0; edge < graph_.edge_count(); ++edge) {
      const double left = residual(edge) * (1 + std::exchange(leverages_[edge], 0));
      fit.predicted[edge] -= left;
      fit.error += left * left / graph_.edge_count();
    }
    return fit;
  }

  const Hypergraph& graph_;
  const std::vector<double>& logs_;
  std::vector<Index> offsets_;  // of each node's hyperedges
  std::vector<Index> edges_;
  Strengths law_;
  double ridge_ = 1;
  std::vector<double> totals_;
  std::vector<double> targets_;
  std::vector<double> leverages_;
};

}  // namespace

std::vector<double> Strengths::expected(const Hypergraph& graph) const {
  std::vector<double> values(graph.edge_count());
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    for (const Index node : graph.members(edge)) values[edge] += term_of(power, logs[node]);
    values[edge] = log_weight_of(power, values[edge]);
  }
  return values;
}

StrengthFit fit_strengths(const Hypergraph& graph, const std::vector<double>& logs,
                          Executor& executor) {
  Regression regression(graph, logs);
  if (regression.variance < kJitter * kJitter * 1e-6) return {{}, logs, 0};
  StrengthFit best = regression.run(0, regression.variance, executor);
  for (const double power : kStrengthPowers) {
    if (best.error >= regression.variance) break;
    StrengthFit fit = regression.run(power, best.error, executor);
    if (fit.error < best.error) best = std::move(fit);
  }
  return best;
}

}  // namespace hypercomm::blockmodel

#include "core/blockmodel/model/weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/blockmodel/schedule.h"
#include "core/data/labels.h"
#include "core/support/random.h"

namespace hypercomm::blockmodel {
namespace {

using Values = std::vector<double>;

double quantile_of(Values values, double share) {
  const auto place = values.begin() + static_cast<Index>(share * count_of(values));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

// Kept to seven digits, so that neither the weights' unit nor its rounding matters.
Values log_relative(Values weights) {
  const double median = quantile_of(weights, 0.5);
  for (double& weight : weights) {
    weight = std::log(static_cast<float>(std::clamp(weight / median, 1e-30, 1e30)));
  }
  return weights;
}

// Are there enough values, on either side of the commonest, to make a second grade?
bool can_be_graded(const Values& logs) {
  const double share = (1 - kGradeBreaks.back()) / 4;
  return count_of(logs) >= 2 * kLeastPerGrade &&
         quantile_of(logs, share) < quantile_of(logs, 1 - share);
}

double covariance(const Values& one, const Values& other) {
  const double count = count_of(one);
  const double mean = std::accumulate(one.begin(), one.end(), 0.0) / count;
  double sum = 0;
  for (Index at = 0; at < count_of(one); ++at) sum += (one[at] - mean) * (other[at] - other[0]);
  return sum / count;
}

// The correlation, in standard errors.
double score_of(const Values& one, const Values& other) {
  return covariance(one, other) *
         std::sqrt(count_of(one) / (covariance(one, one) * covariance(other, other) + 1e-24));
}

std::vector<Index> order_of(const Values& values) {
  std::vector<Index> order = singletons(count_of(values));
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return values[a] < values[b]; });
  return order;
}

// Each value's rank, between zero and one, among those nearest to it in `guide`. Whatever the law
// of the values, these ranks are even at every level of the guide. A little noise breaks ties, and
// drowns the small errors of a law that explains nearly all.
Values ranks_given(Values values, const Values& guide, double noise, Random& random) {
  for (double& value : values) value += noise * (random.uniform() - 0.5);
  const std::vector<Index> order = order_of(guide);
  const Index width = std::min(kRankedAmong, count_of(order));
  Values sorted;
  for (const Index at : order) sorted.push_back(values[at]);
  for (Index at = 0; at < count_of(order); ++at) {
    const auto first = sorted.begin() + std::clamp(at - width / 2, 0, count_of(order) - width);
    const auto below =
        std::count_if(first, first + width, [&](double other) { return other < sorted[at]; });
    values[order[at]] = (below + random.uniform()) / width;
  }
  return values;
}

// Equal values share a grade. A grade joins the one below if it is too rare to pay for its
// parameters, or if its weights are mostly the same.
Labels grades_of(const Values& scores, const Values& logs) {
  const std::vector<Index> order = order_of(scores);
  const Index count = count_of(order);
  std::vector<std::vector<Index>> parts(kGradeBreaks.size() + 1);
  for (Index first = 0, last = 0; first < count; first = last) {
    while (last < count && scores[order[last]] == scores[order[first]]) ++last;
    const double rank = (first + last) / (2.0 * count);
    auto& part = parts[std::lower_bound(kGradeBreaks.begin(), kGradeBreaks.end(), rank) -
                       kGradeBreaks.begin()];
    part.insert(part.end(), order.begin() + first, order.begin() + last);
  }
  Labels grades(count);
  Index grade = 0;
  Index filled = 0;
  Index remaining = count;
  double level = 0;
  for (const std::vector<Index>& part : parts) {
    if (part.empty()) continue;
    Values own;
    for (const Index at : part) own.push_back(logs[at]);
    const double before = std::exchange(level, quantile_of(own, 0.75));
    if (level != before && std::min(filled, remaining) >= kLeastPerGrade) {
      ++grade;
      filled = 0;
    }
    for (const Index at : part) grades[at] = grade;
    filled += count_of(part);
    remaining -= count_of(part);
  }
  return grades;
}

// Grades weights against what the nodes explain: by their strengths, and by their degrees, since
// chance alone repeats the hyperedges of busy nodes.
class Grader {
 public:
  Grader(const Hypergraph& graph, const std::vector<Index>& repeats, Executor& executor)
      : logs_(log_relative(graph.weights)) {
    if (!can_be_graded(logs_)) return;
    Values each = graph.weights;
    for (Index edge = 0; edge < graph.edge_count(); ++edge) each[edge] /= repeats[edge];
    each = log_relative(each);
    law_ = fit_strengths(graph, can_be_graded(each) ? each : logs_, executor);
    Strengths degrees{0, Values(graph.node_count)};
    for (const Index node : graph.pins) ++degrees.logs[node];
    for (double& degree : degrees.logs) degree = std::log(std::max(degree, 1.0));
    chances_ = degrees.expected(graph);
  }

  // `edges` are of like size.
  Labels grade(const std::vector<Index>& edges) {
    const auto of_edges = [&](const Values& all) {
      Values values;
      for (const Index edge : edges) values.push_back(all[edge]);
      return values;
    };
    const Values logs = of_edges(logs_);
    if (chances_.empty() || !can_be_graded(logs)) return Labels(edges.size());
    const auto noise_of = [](const Values& values) {
      return kJitter * std::sqrt(12 * covariance(values, values));
    };
    Values scores = logs;
    const Values predicted = of_edges(law_.predicted);
    if (score_of(logs, predicted) > kClearScore) {
      strengths = law_.strengths;
      for (Index at = 0; at < count_of(scores); ++at) scores[at] -= predicted[at];
      scores = ranks_given(scores, predicted, noise_of(logs), random_);
    }
    const Values chances = of_edges(chances_);
    if (std::abs(score_of(scores, chances)) > kClearScore) {
      scores = ranks_given(scores, chances, noise_of(scores), random_);
    }
    return grades_of(scores, logs);
  }

  Strengths strengths;

 private:
  Values logs_;
  StrengthFit law_;
  Values chances_;  // the log of each hyperedge's product of degrees
  Random random_{0};
};

}  // namespace

void classify_hyperedges(Data& data, const std::vector<Index>& repeats, Executor& executor) {
  const Hypergraph& graph = data.graph;
  if (graph.edge_count() == 0) return;
  std::vector<std::vector<Index>> by_size(kSizeBreaks.size() + 1);
  for (Index edge = 0; edge < graph.edge_count(); ++edge) {
    by_size[std::lower_bound(kSizeBreaks.begin(), kSizeBreaks.end(), graph.size(edge)) -
            kSizeBreaks.begin()]
        .push_back(edge);
  }
  Grader grader(graph, repeats, executor);
  data.class_of_edge.resize(graph.edge_count());
  for (const std::vector<Index>& edges : by_size) {
    executor.check();
    const Labels grades = grader.grade(edges);
    const Index first = count_of(data.classes);
    data.classes.resize(first + label_bound(grades));
    for (Index at = 0; at < count_of(edges); ++at) {
      data.class_of_edge[edges[at]] = first + grades[at];
      data.classes[first + grades[at]].include(graph.size(edges[at]), graph.weights[edges[at]]);
    }
    double below = 0;
    for (Index row = first; row < count_of(data.classes); ++row) {
      // The mean of 3 u^2 over the ranks u that the grade spans.
      const double share = 1.0 * data.classes[row].count / count_of(edges);
      data.classes[row].heaviness = 3 * below * (below + share) + share * share;
      below += share;
    }
  }
  data.strengths = std::move(grader.strengths);
}

}  // namespace hypercomm::blockmodel

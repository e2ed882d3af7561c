#include "core/cells/law.h"

namespace hypercomm::cells {
namespace {

using Triple = std::array<double, 3>;

constexpr double kHighestLevel = 20;
// A hurdle's parameters are normal, with these means and precisions.
constexpr Triple kUsual{0, 1, 0};
constexpr Triple kPrecision{0.01, 4, 4};

// No hurdle gets easier as the level falls, and only its slope can make it flat.
constexpr Triple kLeast{-HUGE_VAL, 0, -0.5};

double logistic(double x) { return 1 / (1 + std::exp(-x)); }
double softplus(double x) { return x > 30 ? x : std::log1p(std::exp(x)); }

// Solves a positive definite system by elimination.
Triple solve(std::array<Triple, 3> matrix, Triple side) {
  for (Index pivot = 0; pivot < 3; ++pivot) {
    for (const Index row : {(pivot + 1) % 3, (pivot + 2) % 3}) {
      const double factor = matrix[row][pivot] / matrix[pivot][pivot];
      for (Index at = 0; at < 3; ++at) matrix[row][at] -= factor * matrix[pivot][at];
      side[row] -= factor * side[pivot];
    }
  }
  return {side[0] / matrix[0][0], side[1] / matrix[1][1], side[2] / matrix[2][2]};
}

// For a hurdle at which the cells `stopped` and `passed`: Newton's step, and how the step yields
// to a pull on the slope.
std::array<Triple, 2> steps_of(const Triple& hurdle, const Grid& grid, const Numbers& stopped,
                               const Numbers& passed, double blur) {
  const auto [height, slope, bend] = hurdle;
  Triple gradient{};
  std::array<Triple, 3> information{};
  for (Index at = 0; at < 3; ++at) {
    gradient[at] = kPrecision[at] * (kUsual[at] - hurdle[at]);
    information[at][at] = kPrecision[at];
  }
  for (Index node = 0; node < grid.count; ++node) {
    const double cells = stopped[node] + passed[node];
    if (cells == 0 && passed[node] == 0) continue;
    const double x = height + slope * grid.at(node);
    const double steep = 1 + bend * logistic(x);
    const Triple change{steep, steep * grid.at(node), softplus(x)};
    const double chance = logistic(x + bend * change[2]);
    const double weight = std::max(cells, 0.0) * chance * (1 - chance);
    for (Index row = 0; row < 3; ++row) {
      gradient[row] += (passed[node] - cells * chance) * change[row];
      for (Index at = 0; at < 3; ++at) information[row][at] += weight * change[row] * change[at];
    }
    // Levels that were fitted to these cells flatter a steep law.
    gradient[1] -= blur * weight * slope * steep * steep;
    gradient[2] -= blur * weight * slope * slope * steep * logistic(x);
    information[2][2] += blur * weight * slope * slope;
  }
  // Where a hurdle is nearly flat, its bend can stand in for its height, and steps would run off.
  information[2][2] *= 1.02;
  // A parameter that presses on its bound stays there, and the others must not count on it.
  for (Index at = 0; at < 3; ++at) {
    if (hurdle[at] <= kLeast[at] && solve(information, gradient)[at] < 0)
      information[at][at] *= 1e9;
  }
  return {solve(information, gradient), solve(information, {0, 1, 0})};
}

}  // namespace

Law::Law(const Numbers& counts, double step) : grid_(-kHighestLevel, kHighestLevel, step) {
  double left = sum_of(counts) + 0.5 * count_of(counts);
  const double total = left;
  for (const double count : counts) {
    shares_.push_back((count + 0.5) / total);
    left -= count + 0.5;
    if (shares_.size() < counts.size()) hurdles_.push_back({std::log(left / (count + 0.5)), 1, 0});
  }
  tabulate();
}

void Law::tabulate() {
  const Index grades = count_of(shares_);
  chances_ = census();
  for (Index node = 0; node < grid_.count; ++node) {
    double reached = 1 - error_;
    for (Index grade = 0; grade < grades; ++grade) {
      double passes = 0;
      if (grade < grades - 1) {
        const auto [height, slope, bend] = hurdles_[grade];
        const double x = height + slope * grid_.at(node);
        passes = logistic(x + bend * softplus(x));
      }
      chances_[grade][node] = reached * (1 - passes) + error_ * shares_[grade];
      reached *= passes;
    }
  }
  std::vector terms(grades + 1, std::vector<Term>(grid_.count));
  std::vector<Term>& empty = terms.back();
  for (Index grade = 0; grade < grades; ++grade) {
    std::vector<Term>& own = grade == 0 ? empty : terms[grade];
    for (Index node = 0; node < grid_.count; ++node)
      own[node].value = std::log(chances_[grade][node]);
    for (Index node = 1; node < grid_.count - 1; ++node) {
      const double slope = (own[node + 1].value - own[node - 1].value) / (2 * grid_.step);
      empty[node].information += chances_[grade][node] * slope * slope;
    }
  }
  for (Index node = 0; node < grid_.count; ++node) {
    terms[0][node].add(empty[node], -1);
    for (Index grade = 1; grade < grades; ++grade) terms[grade][node].value -= empty[node].value;
  }
  curves_.clear();
  for (const std::vector<Term>& curve : terms) curves_.emplace_back(grid_, curve);
}

void Law::improve(const Census& census, double blur) {
  // The cells that are no errors, and the slope and curvature for the log of the chance of error.
  Census sound = census;
  double gradient = 0.5;
  double information = 0.5;
  for (Index grade = 0; grade < count_of(shares_); ++grade) {
    for (Index node = 0; node < grid_.count; ++node) {
      const double erring = error_ * shares_[grade] / chances_[grade][node];
      const double score = (erring - error_) / (1 - error_);
      sound[grade][node] *= 1 - erring;
      gradient += census[grade][node] * score;
      information += std::abs(census[grade][node]) * score * score;
    }
  }
  error_ = std::clamp(error_ * std::exp(damped(gradient / information)), 1e-8, 0.2);

  // Only the effects carry the scale of the levels: a weighted sum of the slopes stays as it is.
  Numbers passed = sound.back();
  std::vector<std::array<Triple, 2>> steps(hurdles_.size());
  Numbers weights(hurdles_.size());
  double above = shares_.back();
  double change = 0;
  double yield = 0;
  for (Index at = count_of(hurdles_) - 1; at >= 0; --at) {
    steps[at] = steps_of(hurdles_[at], grid_, sound[at], passed, blur);
    for (Index node = 0; node < grid_.count; ++node) passed[node] += sound[at][node];
    weights[at] = shares_[at] * above / (shares_[at] + above);
    above += shares_[at];
    change += weights[at] * steps[at][0][1];
    yield += weights[at] * weights[at] * steps[at][1][1];
  }
  double longest = 1;
  for (Index at = 0; at < count_of(hurdles_); ++at) {
    for (Index part = 0; part < 3; ++part) {
      steps[at][0][part] -= change / yield * weights[at] * steps[at][1][part];
      longest = std::max(longest, 2 * std::abs(steps[at][0][part]));
    }
  }
  for (Index at = 0; at < count_of(hurdles_); ++at) {
    for (Index part = 0; part < 3; ++part) {
      hurdles_[at][part] =
          std::max(hurdles_[at][part] + steps[at][0][part] / longest, kLeast[part]);
    }
  }
  tabulate();
}

double Law::log_prior() const {
  double value = 0;
  for (const Triple& hurdle : hurdles_) {
    for (Index at = 0; at < 3; ++at) {
      value -= kPrecision[at] * std::pow(hurdle[at] - kUsual[at], 2) / 2;
    }
  }
  return value;
}

}  // namespace hypercomm::cells

// Smooth functions of a cell's level, and the bands that spare a visit to every empty cell.
#ifndef HYPERCOMM_CELLS_CURVE_H
#define HYPERCOMM_CELLS_CURVE_H

#include <array>

#include "core/cells/groups.h"

namespace hypercomm::cells {

// A log likelihood near one level.
struct Term {
  double value = 0;
  double slope = 0;
  double bend = 0;         // minus the second derivative
  double information = 0;  // its expectation

  void add(const Term& other, double times = 1) {
    value += times * other.value;
    slope += times * other.slope;
    bend += times * other.bend;
    information += times * other.information;
  }
  // Newton's steps are stable under the greater of the two.
  [[nodiscard]] double stiffness() const { return std::max({bend, information, 0.0}); }
};

// A step of Newton's method, shortened so that it does not overshoot an exponential.
inline double damped(double step) {
  return std::abs(step) < 0.1 ? step : std::copysign(std::log1p(std::abs(step)), step);
}

// Evenly spaced levels.
struct Grid {
  Grid(double from, double to, double spacing)
      : low(from - 2 * spacing),
        step(spacing),
        count(static_cast<Index>((to - from) / spacing) + 6) {}

  [[nodiscard]] double at(Index node) const { return low + node * step; }
  // Where a level lies, in steps. The two nodes at each end only give slopes.
  [[nodiscard]] double place(double level) const {
    return std::clamp((level - low) * density, 2.0, count - 3.000001);
  }

  double low;
  double step;
  double density = 1 / step;
  Index count;
};

// Cubic pieces through the `value` and the `information` of a term at each node of a grid.
class Curve {
 public:
  Curve(const Grid& grid, const std::vector<Term>& terms) : grid_(grid), pieces_(grid.count) {
    for (Index node = 2; node < grid.count - 3; ++node) {
      pieces_[node] = {cubic(&terms[node], &Term::value), cubic(&terms[node], &Term::information)};
    }
  }

  [[nodiscard]] Term at(double level) const {
    const double place = grid_.place(level);
    const auto node = static_cast<Index>(place);
    const double x = place - node;
    const auto& [v, i] = pieces_[node];
    return {v[0] + x * (v[1] + x * (v[2] + x * v[3])),
            (v[1] + x * (2 * v[2] + 3 * x * v[3])) * grid_.density,
            -(2 * v[2] + 6 * x * v[3]) * grid_.density * grid_.density,
            i[0] + x * (i[1] + x * (i[2] + x * i[3]))};
  }

 private:
  using Cubic = std::array<double, 4>;

  static Cubic cubic(const Term* term, double Term::*field) {
    const auto slope = [field](const Term* at) {
      return (8 * (at[1].*field - at[-1].*field) - (at[2].*field - at[-2].*field)) / 12;
    };
    const double rise = term[1].*field - term[0].*field;
    const double first = slope(term);
    const double second = slope(term + 1);
    return {term[0].*field, first, 3 * rise - 2 * first - second, first + second - 2 * rise};
  }

  Grid grid_;
  std::vector<std::array<Cubic, 2>> pieces_;
};

// So many nodes with this effect.
struct Point {
  double effect;
  double mass;
};
using Points = std::vector<Point>;

// At most two points for each band of effects, with the same mass and first three moments (Gauss's
// quadrature). A sum over them of an exponential errs by width^4 / 4320 of itself.
inline Points banded(const Points& points, double width) {
  double low = HUGE_VAL;
  for (const Point& point : points) low = std::min(low, point.effect);
  std::vector<std::array<double, 4>> moments;
  for (const auto& [effect, mass] : points) {
    const auto band = static_cast<Index>((effect - low) / width);
    if (band >= count_of(moments)) moments.resize(band + 1);
    const double x = effect - low - band * width;
    auto& sums = moments[band];
    sums = {sums[0] + mass, sums[1] + mass * x, sums[2] + mass * x * x, sums[3] + mass * x * x * x};
  }
  Points bands;
  for (Index band = 0; band < count_of(moments); ++band) {
    const auto [mass, first, second, third] = moments[band];
    if (mass <= 0) continue;
    const double mean = first / mass;
    const double middle = low + band * width + mean;
    const double variance = second / mass - mean * mean;
    if (variance < 1e-8) {
      bands.push_back({middle, mass});
      continue;
    }
    const double lean = (third / mass - mean * (3 * variance + mean * mean)) / (2 * variance);
    const double reach = std::sqrt(variance + lean * lean);
    bands.push_back({middle + lean - reach, mass * (1 + lean / reach) / 2});
    bands.push_back({middle + lean + reach, mass * (1 - lean / reach) / 2});
  }
  return bands;
}

}  // namespace hypercomm::cells

#endif

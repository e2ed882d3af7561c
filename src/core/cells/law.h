// The law of a web's cell, given its level. A cell climbs from grade 0, which is empty, over one
// hurdle after another, each with the log odds x + bend * log(1 + exp(x)) for x = height + slope *
// level. With a small chance it is instead a copy of any cell.
#ifndef HYPERCOMM_CELLS_LAW_H
#define HYPERCOMM_CELLS_LAW_H

#include "core/cells/curve.h"

namespace hypercomm::cells {

class Law {
 public:
  // Cells by grade, and by the nodes of the law's grid between which their level lies.
  using Census = std::vector<Numbers>;

  // `counts` are the numbers of cells of each grade. `step` is that of the grid.
  Law(const Numbers& counts, double step);

  // The log chance of an empty cell, with the information of any cell.
  [[nodiscard]] const Curve& empty() const { return curves_.back(); }
  // What a cell of this grade adds to that. Here grade 0 is a cell that was not observed.
  [[nodiscard]] const Curve& link(Index grade) const { return curves_[grade]; }

  [[nodiscard]] Census census() const { return {shares_.size(), Numbers(grid_.count)}; }
  void count(Numbers& cells, double level, double mass) const {
    const double place = grid_.place(level);
    const auto node = static_cast<Index>(place);
    cells[node] += mass * (node + 1 - place);
    cells[node + 1] += mass * (place - node);
  }

  // One step of Fisher's scoring. `blur` is the variance of the error in a cell's level.
  void improve(const Census& census, double blur);

  [[nodiscard]] double log_prior() const;
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Census& chances() const { return chances_; }
  [[nodiscard]] double error() const { return error_; }

 private:
  using Triple = std::array<double, 3>;

  void tabulate();

  Grid grid_;
  Numbers shares_;
  std::vector<Triple> hurdles_;  // height, slope and bend
  double error_ = 0.01;
  Census chances_;
  std::vector<Curve> curves_;
};

}  // namespace hypercomm::cells

#endif

// The latent class model of a table of categories, as selection/model.h asks for it.
#ifndef HYPERCOMM_CELLS_TABLE_H
#define HYPERCOMM_CELLS_TABLE_H

#include <optional>

#include "core/cells/profiles.h"
#include "core/support/executor.h"
#include "core/support/random.h"

namespace hypercomm::cells {

// A table whose equal rows stand once, with their number as the weight, and in a scrambled order.
struct Table {
  // `known` has each respondent's class or kNone, or is empty.
  Table(Answers respondents, const Labels& known);

  Answers answers;
  Labels fixed;           // by row
  Index fixed_count = 0;  // of classes
  Labels row_of;          // by respondent
};

class TableModel {
 public:
  struct Fit : Progress {
    [[nodiscard]] Index community_count() const { return count_of(sizes); }

    Profiles profiles;
    Numbers sizes;  // without the respondents whose class is known
  };
  static constexpr int kStarts = 6;
  static constexpr int kProposals = 2;

  // `count` is zero for any number of classes. Without `shrunk` there is no prior, and the
  // evidence is the log likelihood less that of one class.
  TableModel(const Table& table, Index count, bool shrunk, Executor& executor)
      : table_(table), count_(count), shrunk_(shrunk), executor_(executor) {}

  Fit plain();
  std::optional<Fit> start(int which, const Fit& best, Random& random);
  selection::Moves<Fit> propose(int which, const Fit& fit, Random& random);
  void improve(Fit& fit, selection::Stop stop);
  [[nodiscard]] double tolerance(const Fit& fit) const;
  [[nodiscard]] double size() const { return count_of(table_.answers.rows.pins); }
  [[nodiscard]] double work() const { return work_; }

  // The fit in which each respondent has the class in `labels`, brought to the number of classes.
  Fit start_from(const Labels& labels, Random& random);

  // The counts of a fit, with a column for each class.
  static Bipartite counts_of(const Fit& fit);

 private:
  struct Split {
    Index group;
    Numbers shares;  // of each value's count that leave, and last of the size
    double gain;
  };

  [[nodiscard]] Fit empty(Index count) const;
  [[nodiscard]] std::vector<Numbers> weights_of(const Fit& fit) const;
  void sweep(Fit& fit, const std::vector<Numbers>& weights);
  std::vector<Split> splits(const Fit& fit, Random& random);
  [[nodiscard]] std::vector<Merge> merges(const Fit& fit) const;
  Fit resized(Fit fit, Random& random);

  const Table& table_;
  Index count_;
  bool shrunk_;
  Executor& executor_;
  double work_ = 0;
};

}  // namespace hypercomm::cells

#endif

#include "core/cells/table.h"

#include <array>
#include <utility>

#include "core/data/labels.h"

namespace hypercomm::cells {
namespace {

using Fit = TableModel::Fit;

// Classes are handled four at a time, which compilers turn into vector instructions.
constexpr Index kLanes = 4;
using Lanes = std::array<double, kLanes>;

void add_to(Lanes& sums, const Lanes& terms) {
  sums = {sums[0] + terms[0], sums[1] + terms[1], sums[2] + terms[2], sums[3] + terms[3]};
}

// Numbers by class and value, and in a last place the class's own.
class ByClass {
 public:
  ByClass(Index groups, Index values)
      : width_(values + 1), lanes_(Executor::range_count(groups, kLanes) * width_) {}

  double& at(Index group, Index value) { return block(group)[value][group % kLanes]; }
  Lanes* block(Index group) { return &lanes_[group / kLanes * width_]; }

 private:
  Index width_;
  std::vector<Lanes> lanes_;
};

// Calls `visit(row, chances, log_likelihood)` on some rows. `chances` are padded with zeros.
template <class Visit>
void for_posteriors(const Table& table, const std::vector<Numbers>& weights, Index begin, Index end,
                    const Visit& visit) {
  const Index groups = count_of(weights);
  const Index last = table.answers.rows.node_count;
  ByClass terms(groups, last);
  for (Index group = 0; group < groups; ++group) {
    for (Index value = 0; value <= last; ++value) terms.at(group, value) = weights[group][value];
  }
  Numbers chances(groups + kLanes);
  for (Index row = begin; row < end; ++row) {
    for (Index group = 0; group < groups; group += kLanes) {
      const Lanes* block = terms.block(group);
      Lanes sums = block[last];
      for (const Index value : table.answers.rows.members(row)) add_to(sums, block[value]);
      std::copy(sums.begin(), sums.end(), chances.begin() + group);
    }
    const Index known = table.fixed[row];
    const double top =
        known == kNone ? *std::max_element(&chances[0], &chances[groups]) : chances[known];
    double total = 0;
    for (Index group = 0; group < groups; ++group) {
      total += chances[group] =
          known == kNone ? std::exp(chances[group] - top) : double(group == known);
    }
    for (Index group = 0; group < groups; ++group) chances[group] /= total;
    visit(row, chances, top + std::log(total) - (known == kNone ? 0 : weights[known][last]));
  }
}

// Subtracts from each value the mean of its variable under `counts`.
void centre(Numbers& scores, const Numbers& counts, const Answers& answers) {
  Numbers sums(answers.totals.size());
  Numbers totals(answers.totals.size(), 1e-9);
  for (Index value = 0; value < count_of(scores); ++value) {
    sums[answers.variables[value]] += counts[value] * scores[value];
    totals[answers.variables[value]] += counts[value];
  }
  for (Index value = 0; value < count_of(scores); ++value) {
    scores[value] -= sums[answers.variables[value]] / totals[answers.variables[value]];
  }
}

// Rows, and how many of each a class has.
using Members = std::vector<std::pair<Index, double>>;

// Cuts a class across the first axis of a correspondence analysis of its members' answers. Gives
// the shares that leave, and the axis's eigenvalue.
std::pair<Numbers, double> cut(const Members& members, const Answers& answers, Random& random) {
  constexpr int kRounds = 8;
  const Hypergraph& rows = answers.rows;
  Numbers scores(rows.node_count);
  // Sums a function of the members' scores over the members that have each value, and over all.
  const auto gather = [&](auto function) {
    Numbers sums(rows.node_count + 1);
    for (const auto& [row, weight] : members) {
      double score = 0;
      for (const Index value : rows.members(row)) score += scores[value];
      const double term = weight * function(score);
      for (const Index value : rows.members(row)) sums[value] += term;
      sums.back() += term;
    }
    return sums;
  };
  const Numbers counts = gather([](double) { return 1.0; });
  for (double& score : scores) score = random.uniform();
  double stretch = 0;
  for (int round = 0; round < kRounds; ++round) {
    centre(scores, counts, answers);
    const Numbers sums = gather([](double score) { return score; });
    double length = 1e-99;
    stretch = 0;
    for (Index value = 0; value < rows.node_count; ++value) {
      stretch += sums[value] * scores[value];
      length += counts[value] * scores[value] * scores[value];
      // Independent answers stretch every direction by 1, so taking some of that away helps.
      scores[value] = sums[value] / (counts[value] + 1e-9) - 0.6 * scores[value];
    }
    stretch /= length;
  }
  centre(scores, counts, answers);
  Numbers shares = gather([](double score) { return score > 0 ? 1.0 : 0.0; });
  for (Index at = 0; at < count_of(shares); ++at)
    shares[at] = (shares[at] + 0.5) / (counts[at] + 1);
  return {shares, stretch};
}

// Adds a row to the expected counts.
void count_row(const Table& table, Index row, const Numbers& chances, ByClass& sums) {
  const Hypergraph& rows = table.answers.rows;
  const double times = rows.weights[row];
  for (Index group = 0; group < count_of(chances) - kLanes; group += kLanes) {
    const double* own = &chances[group];
    if (own[0] + own[1] + own[2] + own[3] < 1e-12) continue;
    const Lanes terms{times * own[0], times * own[1], times * own[2], times * own[3]};
    Lanes* block = sums.block(group);
    for (const Index answer : rows.members(row)) add_to(block[answer], terms);
    if (table.fixed[row] == kNone) add_to(block[rows.node_count], terms);
  }
}

Fit with_merge(Fit fit, const Merge& merge) {
  auto& counts = fit.profiles.counts;
  for (Index value = 0; value < count_of(counts[0]); ++value) {
    counts[merge.kept][value] += counts[merge.absorbed][value];
  }
  fit.sizes[merge.kept] += fit.sizes[merge.absorbed];
  counts.erase(counts.begin() + merge.absorbed);
  fit.sizes.erase(fit.sizes.begin() + merge.absorbed);
  return {{}, std::move(fit.profiles), std::move(fit.sizes)};
}

Fit with_split(Fit fit, Index group, const Numbers& shares) {
  Numbers& counts = fit.profiles.counts.emplace_back(shares.size() - 1);
  for (Index value = 0; value < count_of(counts); ++value) {
    counts[value] = shares[value] * fit.profiles.counts[group][value];
    fit.profiles.counts[group][value] -= counts[value];
  }
  fit.sizes.push_back(shares.back() * fit.sizes[group]);
  fit.sizes[group] -= fit.sizes.back();
  return {{}, std::move(fit.profiles), std::move(fit.sizes)};
}

}  // namespace

Table::Table(Answers respondents, const Labels& known)
    : answers(std::move(respondents)), fixed_count(label_bound(known)) {
  const Hypergraph all = std::exchange(answers.rows, {answers.rows.node_count, {0}, {}, {}});
  const auto class_of = [&](Index one) { return known.empty() ? kNone : known[one]; };
  std::vector<std::pair<std::uint64_t, Index>> order;
  for (Index one = 0; one < all.edge_count(); ++one) {
    std::uint64_t key = scramble(class_of(one));
    for (const Index value : all.members(one)) key = scramble(key + value);
    order.emplace_back(key, one);
  }
  std::sort(order.begin(), order.end());
  Hypergraph& rows = answers.rows;
  rows.pins.reserve(all.pins.size());
  row_of.resize(order.size());
  for (const auto& [key, one] : order) {
    const Span<const Index> values = all.members(one);
    const Index last = rows.edge_count() - 1;
    if (last == kNone || fixed.back() != class_of(one) ||
        !std::equal(values.first, values.last, rows.members(last).first, rows.members(last).last)) {
      rows.pins.insert(rows.pins.end(), values.first, values.last);
      rows.close_edge(0);
      fixed.push_back(class_of(one));
    }
    ++rows.weights[row_of[one] = rows.edge_count() - 1];
  }
}

Fit TableModel::empty(Index count) const {
  return {{}, {std::vector(count, Numbers(table_.answers.overall.size())), {}}, Numbers(count)};
}

Fit TableModel::plain() {
  Random random(0);
  Fit fit = start_from(Labels(table_.row_of.size()), random);
  improve(fit, {3});
  return fit;
}

Fit TableModel::start_from(const Labels& labels, Random& random) {
  Fit fit = empty(std::max(label_bound(labels), table_.fixed_count));
  for (Index one = 0; one < count_of(labels); ++one) {
    const Index row = table_.row_of[one];
    const Index group = table_.fixed[row] == kNone ? labels[one] : table_.fixed[row];
    if (group == kNone) continue;
    if (table_.fixed[row] == kNone) ++fit.sizes[group];
    for (const Index value : table_.answers.rows.members(row)) ++fit.profiles.counts[group][value];
  }
  return resized(std::move(fit), random);
}

// One class, which the search splits; and then classes with random profiles.
std::optional<Fit> TableModel::start(int which, const Fit& /*best*/, Random& random) {
  if (which == 0) return plain();
  // Few variables leave many optima, and such tables are quick to search.
  constexpr double kTrifle = 1e6;
  if (count_ == 1 || (count_ == 0 && which > 1 && work_ > kTrifle)) return std::nullopt;
  Fit fit = empty(count_ > 0 ? count_ : table_.fixed_count + 4);
  std::fill(fit.sizes.begin(), fit.sizes.end(), 1);
  for (Numbers& counts : fit.profiles.counts) {
    for (Index value = 0; value < count_of(counts); ++value) {
      counts[value] = 20 * table_.answers.overall[value] * random.uniform();
    }
  }
  return fit;
}

// Merges and splits until the fit has the given number of classes, if there is one.
Fit TableModel::resized(Fit fit, Random& random) {
  while (count_ > 0 && fit.community_count() != count_) {
    improve(fit, {5});
    if (fit.community_count() > count_) {
      const Merge merge = merges(fit).front();
      fit = with_merge(std::move(fit), merge);
    } else {
      const Split split = splits(fit, random).front();
      fit = with_split(std::move(fit), split.group, split.shares);
    }
  }
  return fit;
}

selection::Moves<Fit> TableModel::propose(int which, const Fit& fit, Random& random) {
  const auto make_with = [this, &random](auto moves, auto change) {
    return [=, &random](const std::vector<Index>& chosen) {
      return resized(change(moves[chosen.front()]), random);
    };
  };
  if (which == 1) {
    const std::vector<Merge> pairs = merges(fit);
    const auto merge = [fit](const Merge& pair) { return with_merge(fit, pair); };
    return {std::min(count_of(pairs), kTries), make_with(pairs, merge), {}, count_ == 0};
  }
  const auto split = [fit](const Split& one) { return with_split(fit, one.group, one.shares); };
  return {
      std::min(fit.community_count(), kTries), make_with(splits(fit, random), split), {}, false};
}

Bipartite TableModel::counts_of(const Fit& fit) {
  Bipartite table{count_of(fit.profiles.counts[0]) + 1, {0}, {}, {}};
  for (const Numbers& counts : fit.profiles.counts) {
    for (Index value = 0; value < count_of(counts); ++value) table.add(value, counts[value]);
    table.close_column();
  }
  return table;
}

// Two classes whose members are known stay apart, and the last class can always be merged.
std::vector<Merge> TableModel::merges(const Fit& fit) const {
  std::vector<Merge> pairs = closest_pairs(counts_of(fit));
  if (fit.community_count() > 1) pairs.push_back({0, fit.community_count() - 1, HUGE_VAL});
  const auto is_barred = [&](const Merge& pair) { return pair.absorbed < table_.fixed_count; };
  pairs.erase(std::remove_if(pairs.begin(), pairs.end(), is_barred), pairs.end());
  return pairs;
}

// A cut for each class, the most promising first. Those of a large table rest on a sample.
std::vector<TableModel::Split> TableModel::splits(const Fit& fit, Random& random) {
  constexpr Index kSample = 20000;
  const Hypergraph& rows = table_.answers.rows;
  std::vector<Members> members(fit.community_count());
  const auto enlist = [&](Index row, const Numbers& chances, double) {
    for (Index group = 0; group < count_of(members); ++group) {
      if (chances[group] > 0.1)
        members[group].emplace_back(row, chances[group] * rows.weights[row]);
    }
  };
  for_posteriors(table_, weights_of(fit), 0, std::min(rows.edge_count(), kSample), enlist);
  std::vector<Split> found;
  for (Index group = 0; group < count_of(members); ++group) {
    executor_.check();
    const auto [shares, stretch] = cut(members[group], table_.answers, random);
    found.push_back({group, shares, fit.sizes[group] * std::pow(std::max(stretch - 1, 0.0), 2)});
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Split& a, const Split& b) { return a.gain > b.gain; });
  return found;
}

// Each class's log lifts, and then its log share.
std::vector<Numbers> TableModel::weights_of(const Fit& fit) const {
  std::vector<Numbers> weights = fit.profiles.log_lifts(table_.answers, shrunk_);
  const double prior = shrunk_ ? 1 : 1e-9;
  const double total = sum_of(fit.sizes) + prior * fit.community_count();
  for (Index group = 0; group < count_of(weights); ++group) {
    weights[group].push_back(std::log((fit.sizes[group] + prior) / total));
  }
  return weights;
}

// One step of EM from `weights`.
void TableModel::sweep(Fit& fit, const std::vector<Numbers>& weights) {
  const Hypergraph& rows = table_.answers.rows;
  const Index groups = count_of(weights);
  const Index last = rows.node_count;
  const Index grain = std::max(rows.edge_count() / 16 + 1, 4096);
  std::vector sums(Executor::range_count(rows.edge_count(), grain), ByClass(groups, last));
  Numbers likelihoods(sums.size());
  executor_.for_ranges(rows.edge_count(), grain, [&](Index begin, Index end, int) {
    double likelihood = 0;
    const auto visit = [&](Index row, const Numbers& chances, double value) {
      likelihood += rows.weights[row] * value;
      count_row(table_, row, chances, sums[begin / grain]);
    };
    for_posteriors(table_, weights, begin, end, visit);
    likelihoods[begin / grain] = likelihood;
  });
  executor_.check();
  work_ += (size() + 30 * last) * Executor::range_count(groups, kLanes);
  fit.evidence = sum_of(likelihoods);
  double complete = 0;
  for (Index group = 0; group < groups; ++group) {
    for (Index value = 0; value <= last; ++value) {
      double& count = value < last ? fit.profiles.counts[group][value] : fit.sizes[group];
      count = 0;
      for (ByClass& sum : sums) count += sum.at(group, value);
      complete += count * weights[group][value];
    }
  }
  if (!shrunk_) return;
  // The entropy of the classes, and the evidence of their expected counts (Cheeseman and Stutz).
  // The ways of numbering the classes earn nothing, or copies of one class would add to it.
  fit.evidence += -complete + fit.profiles.adapt(table_.answers) + partition_evidence(fit.sizes);
  if (groups == 1) fit.evidence = 0;
}

// EM creeps where classes overlap, so each step goes further for as long as that pays.
void TableModel::improve(Fit& fit, selection::Stop stop) {
  if (fit.profiles.log_concentrations.empty()) fit.profiles.adapt(table_.answers);
  double reach = 1;
  Fit earlier = fit;
  run_sweeps(fit, stop, tolerance(fit) / 10, [&] {
    Fit next = fit;
    const auto leap = [&](Numbers& now, const Numbers& before) {
      for (Index at = 0; at < count_of(now); ++at) {
        now[at] = std::max(before[at] + reach * (now[at] - before[at]), now[at] / 4);
      }
    };
    leap(next.sizes, earlier.sizes);
    for (Index group = 0; group < fit.community_count(); ++group) {
      leap(next.profiles.counts[group], earlier.profiles.counts[group]);
    }
    earlier = next;
    sweep(next, weights_of(earlier));
    if (reach > 1 && next.evidence < fit.evidence) {
      earlier = next = fit;
      sweep(next, weights_of(earlier));
      reach = 1;
    }
    reach = std::isfinite(fit.evidence) ? 1.5 * reach : 1;
    fit = std::move(next);
  });
}

double TableModel::tolerance(const Fit&) const { return (shrunk_ ? 0.1 : 1e-3) + 1e-7 * size(); }

}  // namespace hypercomm::cells

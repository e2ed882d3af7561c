// The one sparse product, M diag(scale) M', behind clique reductions and projections.
#include <numeric>
#include <utility>

#include "glue.h"

namespace {

using hypercomm::Bipartite;
using hypercomm::Index;

// Columns of scale zero are left empty. Pins may repeat, and are merged with their weights added.
Bipartite factor_from_r(const Rcpp::List& x, const std::vector<double>& scale) {
  const Bipartite network = hypercomm::bipartite_from_r(x);
  Bipartite factor;
  factor.row_count = network.row_count;
  factor.pins.reserve(network.pins.size());
  factor.weights.reserve(network.pins.size());
  std::vector<Index> place(network.row_count, hypercomm::kNone);
  for (Index column = 0; column < network.column_count(); ++column) {
    const Index end = network.offsets[scale.at(column) == 0 ? column : column + 1];
    for (Index link = network.offsets[column]; link < end; ++link) {
      const Index row = network.pins[link];
      if (place[row] < factor.offsets.back()) {
        place[row] = hypercomm::count_of(factor.pins);
        factor.pins.push_back(row);
        factor.weights.push_back(0);
      }
      factor.weights[place[row]] += network.weights[link];
    }
    factor.offsets.push_back(hypercomm::count_of(factor.pins));
  }
  return factor;
}

// Calls `visit(row, weight)` on each entry of a column.
template <class Visit>
void for_column(const Bipartite& matrix, Index column, const Visit& visit) {
  const Index end = matrix.offsets[column + 1];
  for (Index link = matrix.offsets[column]; link < end; ++link) {
    visit(matrix.pins[link], matrix.weights[link]);
  }
}

// Each node is paired at least with the others in its largest group.
double fewest_pairs(const Bipartite& members) {
  std::vector<Index> others(members.row_count);
  members.for_links([&](Index node, Index group, double) {
    others[node] = std::max(others[node], members.offsets[group + 1] - members.offsets[group] - 1);
  });
  return std::accumulate(others.begin(), others.end(), 0.0);
}

// Puts distinct nodes in order. Where they are many, reading off their marks beats a sort.
void sort_partners(Index* first, Index* last, const std::vector<Index>& last_paired, Index node) {
  constexpr Index kDenseShare = 32;
  if (last - first < hypercomm::count_of(last_paired) / kDenseShare) return std::sort(first, last);
  for (Index other = 0; first != last; ++other) {
    *first = other;
    first += static_cast<int>(last_paired[other] == node);
  }
}

// A failed allocation in R must still destroy the C++ objects above it.
template <class Vector>
Vector allocate(R_xlen_t length) {
  return Rcpp::unwindProtect([&] { return Rf_allocVector(Vector::r_type::value, length); });
}

}  // namespace

// The number of entries off the diagonal or, once past `limit`, a lower bound on it.
// [[Rcpp::export(rng = false)]]
double cpp_count_pairs(const Rcpp::List& x, const std::vector<double>& scale, double limit) {
  const Bipartite members = factor_from_r(x, scale);
  const double fewest = fewest_pairs(members);
  if (fewest > limit) return fewest;

  hypercomm::Executor executor = hypercomm::interruptible_executor();
  const Bipartite groups = members.transposed();
  std::vector<Index> last_paired(members.row_count, hypercomm::kNone);
  std::int64_t pairs = 0;
  for (Index node = 0; node < members.row_count && static_cast<double>(pairs) <= limit; ++node) {
    executor.check();
    last_paired[node] = node;
    for_column(groups, node, [&](Index group, double) {
      for_column(members, group, [&](Index other, double) {
        pairs += static_cast<int>(last_paired[other] != node);
        last_paired[other] = node;
      });
    });
  }
  return static_cast<double>(pairs);
}

// The slots of the product, with `diagonal` in place of its own. Each column goes straight into R's
// vectors, so that the result is held only once.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pair_products(const Rcpp::List& x, const std::vector<double>& scale,
                             const std::vector<double>& diagonal, int entries, bool weighted) {
  const Bipartite members = factor_from_r(x, scale);
  const Bipartite groups = members.transposed();
  auto offsets = allocate<Rcpp::IntegerVector>(members.row_count + 1);
  auto rows = allocate<Rcpp::IntegerVector>(entries);
  auto values = allocate<Rcpp::NumericVector>(entries);

  hypercomm::Executor executor = hypercomm::interruptible_executor();
  std::vector<Index> last_paired(members.row_count, hypercomm::kNone);
  std::vector<Index> partners(members.row_count + 1);
  std::vector<double> sums(members.row_count);
  offsets[0] = 0;
  for (Index node = 0, filled = 0; node < members.row_count; offsets[++node] = filled) {
    executor.check();
    Index* last = partners.data();
    last_paired[node] = node;
    *last++ = node;
    for_column(groups, node, [&](Index group, double weight) {
      for_column(members, group, [&, share = scale[group] * weight](Index other, double amount) {
        *last = other;
        last += static_cast<int>(last_paired[other] != node);
        last_paired[other] = node;
        sums[other] += amount * share;
      });
    });
    sort_partners(partners.data(), last, last_paired, node);
    sums[node] = diagonal.at(node);
    for (const Index other : hypercomm::Span<Index>{partners.data(), last}) {
      const double sum = std::exchange(sums[other], 0);
      if (other == node && sum == 0) continue;
      rows.at(filled) = other;
      values[filled++] = weighted ? sum : 1;
    }
  }
  return Rcpp::List::create(Rcpp::Named("p") = offsets, Rcpp::Named("i") = rows,
                            Rcpp::Named("x") = values);
}

#include "core/blockmodel/selection/types.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/blockmodel/schedule.h"

namespace hypercomm::blockmodel {
namespace {

using Pair = std::pair<Index, Index>;

// The log likelihood ratio of a Poisson count against its expected value.
double clarity_of(double seen, double expected) {
  return seen * std::log(seen / std::max(expected, 1e-9)) - seen + expected;
}

void cover(const std::vector<Index>& members, std::set<Pair>& covered) {
  for (const Index one : members) {
    for (const Index other : members) {
      if (one < other) covered.emplace(one, other);
    }
  }
}

// Calls `visit(one, other, meetings)` on each pair that meets and that no type covers.
template <class Visit>
void for_open_pairs(const Blocks& blocks, const std::set<Pair>& covered, const Visit& visit) {
  auto next = covered.begin();
  for (Index one = 0; one < count_of(blocks); ++one) {
    for (const Cell& cell : blocks[one].cells) {
      if (cell.column <= one || cell.column >= count_of(blocks) || cell.count == 0) continue;
      while (next != covered.end() && *next < Pair(one, cell.column)) ++next;
      if (next == covered.end() || *next != Pair(one, cell.column)) {
        visit(one, cell.column, cell.count);
      }
    }
  }
}

std::vector<Index> clique_around(Index one, Index other,
                                 const std::vector<std::map<Index, double>>& lifts, Index most) {
  std::vector<Index> members{one, other};
  const double least = kCliqueShare * lifts[one].at(other);
  for (const auto& link : lifts[lifts[one].size() < lifts[other].size() ? one : other]) {
    const auto linked = [&](Index member) {
      const auto found = lifts[member].find(link.first);
      return found != lifts[member].end() && found->second > least;
    };
    if (count_of(members) < most && std::all_of(members.begin(), members.end(), linked))
      members.push_back(link.first);
  }
  std::sort(members.begin(), members.end());
  return members;
}

// Grows a clique around each pair that meets clearly more than `expected(one, other)`.
template <class Expected>
void propose_cliques(const Blocks& blocks, const Expected& expected, bool apart,
                     std::set<Pair>& covered, std::vector<TypeProposal>& proposals) {
  std::vector<std::tuple<double, Index, Index>> pairs;
  std::vector<std::map<Index, double>> lifts(blocks.size());
  const double threshold = 2 * std::log(count_of(blocks)) + 2;
  for_open_pairs(blocks, covered, [&](Index one, Index other, double seen) {
    if (seen < 3) return;
    const double chance = std::max(expected(one, other), 1e-9);
    if (seen < kLeastLift * chance) return;
    const double clarity = clarity_of(seen, chance);
    if (clarity > threshold) pairs.emplace_back(-clarity, one, other);
    if (clarity > threshold / 2) lifts[one][other] = lifts[other][one] = seen / chance - 1;
  });
  std::sort(pairs.begin(), pairs.end());
  std::vector<Index> listings(blocks.size());
  for (const auto& [clarity, one, other] : pairs) {
    if (covered.count({one, other}) > 0 || std::min(listings[one], listings[other]) >= kPartners ||
        std::max(listings[one], listings[other]) >= 2 * kPartners) {
      continue;
    }
    std::vector<Index> members = clique_around(one, other, lifts, apart ? kMostApart : kMostListed);
    double meetings = 0;
    double promise = 0;
    for (const Index member : members) {
      ++listings[member];
      for (const Index partner : members) {
        if (member >= partner) continue;
        meetings += blocks[member].count(partner);
        promise += clarity_of(blocks[member].count(partner), expected(member, partner));
      }
    }
    cover(members, covered);
    proposals.push_back({{std::move(members), {}, apart}, meetings, promise - threshold});
  }
}

}  // namespace

std::vector<TypeProposal> propose_types(const Blocks& blocks,
                                        const std::vector<SharedType>& known) {
  std::vector<TypeProposal> proposals;
  std::array<std::set<Pair>, 2> covered;
  for (const SharedType& type : known) cover(type.members, covered[type.apart ? 1 : 0]);
  std::vector<double> inside;
  for (const Block& block : blocks) inside.push_back(block.count(count_of(inside)) + 1);
  propose_cliques(
      blocks, [&](Index one, Index other) { return std::sqrt(inside[one] * inside[other]); }, true,
      covered[1], proposals);
  // The strongest pairs raise the level of chance and hide the weaker, so there are two rounds.
  for (int round = 0; round < 2; ++round) {
    double seen = 0;
    for_open_pairs(blocks, covered[0], [&](Index, Index, double meetings) { seen += meetings; });
    double volume = 0;
    double chance = 0;
    for (const Block& block : blocks) {
      chance += block.meetings * volume;
      volume += block.meetings;
    }
    for (const auto& [one, other] : covered[0]) {
      chance -= blocks[one].meetings * blocks[other].meetings;
    }
    const std::size_t before = proposals.size();
    propose_cliques(
        blocks,
        [&](Index one, Index other) {
          return seen / chance * blocks[one].meetings * blocks[other].meetings;
        },
        false, covered[0], proposals);
    if (proposals.size() == before) break;
  }
  return proposals;
}

std::vector<TypeProposal> propose_patterns(const Blocks& blocks) {
  std::map<Index, TypeProposal> columns;
  double pins = 0;
  for (const Block& block : blocks) {
    pins += block.wide_pins;
    for (const Cell& cell : block.cells) {
      if (cell.column >= count_of(blocks)) columns[cell.column].meetings += cell.count;
    }
  }
  for (Index label = 0; label < count_of(blocks); ++label) {
    for (const Cell& cell : blocks[label].cells) {
      if (cell.column < count_of(blocks)) continue;
      TypeProposal& one = columns[cell.column];
      if (cell.count * pins > one.meetings * blocks[label].wide_pins) {
        one.type.members.push_back(label);
      }
    }
  }
  std::map<std::vector<Index>, Index> times;
  for (const auto& column : columns) ++times[column.second.type.members];
  std::vector<TypeProposal> proposals;
  for (const auto& column : columns) {
    if (count_of(times) <= kMostListed || times[column.second.type.members] > 1) {
      proposals.push_back(column.second);
    }
  }
  return proposals;
}

}  // namespace hypercomm::blockmodel

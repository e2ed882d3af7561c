#include "core/blockmodel/selection/regroup.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/blockmodel/inference/beliefs.h"
#include "core/data/labels.h"

namespace hypercomm::blockmodel {
namespace {

// Collects the shared types of a changed model. Those with equal lists become one.
class TypeBook {
 public:
  explicit TypeBook(Tables& counts) : counts_(counts) {}

  // `count_in(class)` is the type's number of hyperedges. A plain type of one community is that
  // community's own, and one of all communities is the background.
  template <class Count>
  void add(const std::map<Index, double>& shares, bool apart, const Count& count_in) {
    const Index size = count_of(shares);
    const bool everywhere = size == counts_.community_count() || size > kMostListed;
    if (size == 0 || (apart && (size < 2 || size > kMostApart))) return;
    if (!apart && (size == 1 || everywhere)) {
      for (Index row = 0; row < counts_.family.rows; ++row) {
        counts_.family[row][everywhere ? kBackground : kOwn] += count_in(row);
        if (!everywhere) counts_.own[row][shares.begin()->first] += count_in(row);
      }
      return;
    }
    std::vector<Index> members;
    members.reserve(size);
    for (const auto& share : shares) members.push_back(share.first);
    Counts& type = types_[{members, apart}];
    type.shares.resize(size);
    type.by_class.resize(counts_.family.rows);
    Index at = 0;
    for (const auto& share : shares) type.shares[at++] += apart ? 0 : share.second;
    for (Index row = 0; row < counts_.family.rows; ++row) type.by_class[row] += count_in(row);
  }

  // `heirs(community, give)` calls `give(new community, part)` on each heir of an old one.
  template <class Heirs>
  void inherit(const Tables& old, const Heirs& heirs) {
    for (Index type = 0; type < old.type_count(); ++type) {
      std::map<Index, double> shares;
      const SharedType& from = old.types[type];
      for (Index at = 0; at < count_of(from.members); ++at) {
        heirs(from.members[at],
              [&](Index heir, double part) { shares[heir] += part * from.shares[at]; });
      }
      add(shares, from.apart, [&](Index row) { return old.shared[row][type]; });
    }
  }

  void close() {
    counts_.types.clear();
    counts_.shared = Table(counts_.family.rows, count_of(types_));
    for (const auto& [list, type] : types_) {
      for (Index row = 0; row < counts_.shared.rows; ++row) {
        counts_.shared[row][counts_.type_count()] = type.by_class[row];
      }
      counts_.types.push_back({list.first, type.shares, list.second});
    }
    counts_.keep_types(std::vector<bool>(types_.size(), true));
  }

 private:
  struct Counts {
    std::vector<double> shares;
    std::vector<double> by_class;
  };

  Tables& counts_;
  std::map<std::pair<std::vector<Index>, bool>, Counts> types_;
};

// A fit with the given beliefs, whose communities inherit the old ones' counts.
template <class Heirs>
Fit heir_of(const Data& data, const Fit& old, std::vector<Belief> beliefs, Index communities,
            const Heirs& heirs) {
  Fit fit = old;
  fit.beliefs = std::move(beliefs);
  fit.serial = 0;
  Tables& counts = fit.counts = Tables(count_of(data.classes), communities, {});
  counts.family = old.counts.family;
  counts.fate = old.counts.fate;
  for (Index community = 0; community < old.community_count(); ++community) {
    heirs(community, [&](Index heir, double part) {
      for (Index band = 0; band < kBands; ++band) {
        counts.prior[band][heir] += part * old.counts.prior[band][community];
      }
      for (int layer = 0; layer < kLayers; ++layer) {
        counts.volume[layer][heir] += part * old.counts.volume[layer][community];
      }
      counts.background[heir] += part * old.counts.background[community];
      for (Index row = 0; row < counts.own.rows; ++row) {
        counts.own[row][heir] += part * old.counts.own[row][community];
      }
    });
  }
  // A concentration that has grown until it says nothing would never come back.
  for (Index row = 0; row < counts.own.rows; ++row) {
    fit.concentrations[row] = std::min(fit.concentrations[row], 2.0 * data.classes[row].max_size);
  }
  return fit;
}

// Moves each leaving node's belief from a parent to its child. Returns the new volumes.
std::vector<double> move_leavers(const Data& data, const Cuts& cuts, const Labels& children,
                                 Index communities, std::vector<Belief>& beliefs) {
  std::vector<double> volumes(communities, kLeastVolume);
  for (Index node = 0; node < count_of(beliefs); ++node) {
    for (Entry& entry : beliefs[node]) {
      if (entry.community == kNone) break;
      const bool leaves = cuts.scores[node] > 0 && data.fixed[node] == kNone;
      if (leaves && children[entry.community] != kNone) entry.community = children[entry.community];
      volumes[entry.community] += entry.value * static_cast<double>(data.degree(node));
    }
  }
  return volumes;
}

}  // namespace

Emphasis emphasis_of(const Data& data, const Fit& fit) {
  Emphasis emphasis;
  double total = 0;
  for (const EdgeClass& one : data.classes) {
    const Index row = count_of(emphasis);
    const double plain = fit.counts.family[row][kBackground] / (one.count + 1);
    const double alike = one.max_size / (one.max_size + fit.concentrations[row]);
    emphasis.push_back(one.layer == kHyperedges ? 1.1 - plain : alike);
    total += emphasis.back() * one.pins;
  }
  for (double& value : emphasis) value *= data.pin_count() / total;
  return emphasis;
}

Fit fit_of(const Data& data, const Labels& labels, Index communities) {
  Fit fit;
  for (const Index label : labels) fit.beliefs.push_back(certain_of(label));
  Tables& counts = fit.counts = Tables(count_of(data.classes), communities, {});
  count_nodes(data, fit.beliefs, counts);
  Sparse<Sum> parts(communities);
  for (Index edge = 0; edge < data.hyperedge_count; ++edge) {
    for (const Index node : data.graph.members(edge)) ++parts[labels[node]].sum;
    const auto most = *std::max_element(parts.begin(), parts.end(),
                                        [](const Sum& a, const Sum& b) { return a.sum < b.sum; });
    parts.clear();
    const Index row = data.class_of_edge[edge];
    const double size = data.graph.size(edge);
    // A community owns a hyperedge as far as it holds more of it than chance would give.
    const double share = counts.volume[kHyperedges][most.key] / data.pin_counts[kHyperedges];
    const bool held = 2 * most.sum > size && most.sum > share * size;
    const double owned = held ? 1 - std::pow(std::min(share, 0.9), most.sum - 1) : 0;
    const double free = size >= kSmallestFree ? 0.5 : 0;
    counts.family[row][kFree] += free;
    counts.family[row][kOwn] += (1 - free) * owned + 1e-6;
    counts.family[row][kBackground] += (1 - free) * (1 - owned);
    counts.own[row][most.key] += (1 - free) * owned;
    if (size > 2) {
      counts.fate[row][kInside] += owned * most.sum;
      counts.fate[row][kStray] += owned * (size - most.sum) * (size > 3 ? 1 : 0.5);
    }
  }
  for (const EdgeClass& one : data.classes) {
    fit.concentrations.push_back(std::sqrt(std::max(one.max_size, 1)));
  }
  return fit;
}

Fit renamed(const Data& data, const Fit& fit, const Labels& names) {
  std::vector<Belief> beliefs(fit.beliefs.size());
  for (Index node = 0; node < count_of(beliefs); ++node) {
    Belief& belief = beliefs[node];
    for (const auto [community, value] : fit.beliefs[node]) {
      if (community != kNone && names[community] != kNone)
        add_to_belief(belief, names[community], value);
    }
    put_first(belief, names[fit.beliefs[node][0].community]);
  }
  const auto heirs = [&](Index community, const auto& give) {
    if (names[community] != kNone) give(names[community], 1.0);
  };
  Fit result = heir_of(data, fit, std::move(beliefs), label_bound(names), heirs);
  TypeBook book(result.counts);
  book.inherit(fit.counts, heirs);
  book.close();
  return result;
}

Fit divided(const Data& data, const Fit& fit, const Cuts& cuts, const std::vector<Index>& parents) {
  Labels children(fit.community_count(), kNone);
  Index communities = fit.community_count();
  for (const Index parent : parents) children[parent] = communities++;
  std::vector<Belief> beliefs = fit.beliefs;
  const std::vector<double> volumes = move_leavers(data, cuts, children, communities, beliefs);
  if (fit.community_count() == 1) return fit_of(data, likeliest(beliefs), communities);
  const auto heirs = [&](Index community, const auto& give) {
    const Index child = children[community];
    const double part = child == kNone ? 0 : volumes[child] / (volumes[child] + volumes[community]);
    give(community, 1 - part);
    if (child != kNone) give(child, part);
  };
  Fit result = heir_of(data, fit, std::move(beliefs), communities, heirs);
  for (Index node = 0; node < count_of(result.rests); ++node) {
    if (children[fit.beliefs[node][0].community] != kNone) result.rests[node] = 0;
  }
  Tables& counts = result.counts;
  // The halves may differ in degree.
  Tables listed = counts;
  count_nodes(data, result.beliefs, listed);
  for (const Index parent : parents) {
    for (Index band = 0; band < kBands; ++band) {
      const double* seen = listed.prior[band];
      const double part = seen[children[parent]] / (seen[children[parent]] + seen[parent] + 1e-9);
      counts.prior[band][children[parent]] = part * fit.counts.prior[band][parent];
      counts.prior[band][parent] = (1 - part) * fit.counts.prior[band][parent];
    }
  }
  TypeBook book(counts);
  book.inherit(fit.counts, heirs);
  for (const Index parent : parents) {
    const Index child = children[parent];
    const double shared = cuts.coherence[parent] < 0 ? kSharedIfAvoiding : kSharedAfterSplit;
    for (Index row = 0; row < counts.own.rows; ++row) {
      counts.family[row][kOwn] -= shared * fit.counts.own[row][parent];
      for (const Index half : {parent, child}) counts.own[row][half] *= 1 - shared;
    }
    book.add({{parent, 0}, {child, 0}}, false,
             [&](Index row) { return shared * fit.counts.own[row][parent]; });
  }
  book.close();
  return result;
}

void add_types(const Data& data, const std::vector<TypeProposal>& proposals, Fit& fit) {
  if (proposals.empty()) return;
  const Tables old = fit.counts;
  TypeBook book(fit.counts);
  book.inherit(old, [](Index community, const auto& give) { give(community, 1.0); });
  const double meetings = data.pin_counts[kHyperedges] - data.hyperedge_count;
  double taken = 0;
  for (const TypeProposal& proposal : proposals) {
    std::map<Index, double> shares;
    for (const Index member : proposal.type.members) shares[member] = 0;
    const double part = proposal.meetings / meetings;
    taken += part;
    book.add(shares, proposal.type.apart, [&](Index row) {
      const EdgeClass& one = data.classes[row];
      const bool fits = !proposal.type.apart || one.min_size <= count_of(shares);
      return one.layer == kHyperedges && fits ? part * one.count : 0;
    });
  }
  book.close();
  for (Index row = 0; row < old.family.rows; ++row) {
    double& background = fit.counts.family[row][kBackground];
    background = std::max(background - taken * data.classes[row].count, background / 2);
  }
}

}  // namespace hypercomm::blockmodel

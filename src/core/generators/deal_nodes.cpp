#include "core/generators/deal_nodes.h"

#include <algorithm>
#include <utility>

#include "core/data/labels.h"
#include "core/support/key_set.h"

namespace hypercomm {
namespace {

constexpr int kTries = 16;
constexpr Index kCheckEvery = 256;

// A community's pins, of which the first `left` have not been dealt in this round.
struct Pack {
  std::vector<Index> cards;
  Index left = 0;
  std::vector<Index> nodes;
  Index searched = 0;  // of those nodes, for the present hand
};

class Dealer {
 public:
  Dealer(const Hypergraph& hypergraph, const Labels& old_communities, Index count, Random& random)
      : random_(random), packs_(count), taken_(hypergraph.node_count) {
    for (Index pin = 0; pin < count_of(old_communities); ++pin) {
      packs_[old_communities[pin]].cards.push_back(hypergraph.pins[pin]);
    }
    for (Pack& pack : packs_) {
      for (const Index node : pack.cards) {
        if (!taken_[node]) pack.nodes.push_back(node);
        taken_[node] = true;
      }
      for (const Index node : pack.nodes) taken_[node] = false;
      random_.shuffle(pack.nodes);
    }
  }

  // One node for each of the communities. The `old` nodes are as many, and distinct.
  const std::vector<Index>& deal_hand(Span<const Index> communities, const Index* old) {
    hand_.clear();
    dealt_.clear();
    for (const Index community : communities) {
      bool found = deal(community) || search(community);
      while (!found) found = take(*old++);
    }
    for (const Index community : communities) packs_[community].searched = 0;
    for (const Index node : hand_) taken_[node] = false;
    return hand_;
  }

  void take_back_hand() {
    for (const Index community : dealt_) {
      Pack& pack = packs_[community];
      pack.left = std::min(pack.left + 1, count_of(pack.cards));
    }
  }

 private:
  bool deal(Index community) {
    Pack& pack = packs_[community];
    if (pack.left == 0) pack.left = count_of(pack.cards);
    for (int tries = 0; tries < 2 * kTries && pack.left > 0; ++tries) {
      // The last cards of a round may all be of nodes in the hand.
      const bool undealt = tries < kTries;
      Index& card = pack.cards[random_.below(undealt ? pack.left : count_of(pack.cards))];
      if (!take(card)) continue;
      if (undealt) {
        std::swap(card, pack.cards[--pack.left]);
        dealt_.push_back(community);
      }
      return true;
    }
    return false;
  }

  bool search(Index community) {
    Pack& pack = packs_[community];
    while (pack.searched < count_of(pack.nodes)) {
      if (take(pack.nodes[pack.searched++])) return true;
    }
    return false;
  }

  bool take(Index node) {
    if (taken_[node]) return false;
    hand_.push_back(node);
    taken_[node] = true;
    return true;
  }

  Random& random_;
  std::vector<Pack> packs_;
  std::vector<bool> taken_;
  std::vector<Index> hand_;
  std::vector<Index> dealt_;
};

}  // namespace

std::vector<Index> deal_nodes(const Hypergraph& hypergraph, const Labels& old_communities,
                              const Labels& pin_communities, Random& random, Executor& executor) {
  const Index count = std::max(label_bound(old_communities), label_bound(pin_communities));
  Dealer dealer(hypergraph, old_communities, count, random);
  KeySet drawn(hypergraph.edge_count());
  std::vector<Index> pins(hypergraph.pins.size());
  Labels order = singletons(hypergraph.edge_count());
  random.shuffle(order);
  for (const Index edge : order) {
    if (edge % kCheckEvery == 0 || hypergraph.size(edge) > kCheckEvery) executor.check();
    const Index first = hypergraph.offsets[edge];
    const Index* wanted = pin_communities.data() + first;
    for (int tries = 1;; ++tries) {
      const std::vector<Index>& hand = dealer.deal_hand({wanted, wanted + hypergraph.size(edge)},
                                                        hypergraph.members(edge).begin());
      std::copy(hand.begin(), hand.end(), pins.begin() + first);
      if (drawn.insert(node_set_key(hand.begin(), hand.end())) || tries == kTries) break;
      dealer.take_back_hand();
    }
  }
  return pins;
}

}  // namespace hypercomm

// Among many communities, a message lists a few and pools the rest, so that time and memory follow
// the number of pins alone.
#ifndef HYPERCOMM_BLOCKMODEL_TRUNCATED_MESSAGES_H
#define HYPERCOMM_BLOCKMODEL_TRUNCATED_MESSAGES_H

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/blockmodel/inference/beliefs.h"
#include "core/support/prefetch.h"

namespace hypercomm::blockmodel::truncated {

// A view of one pin's message, which goes one way and then the other in the same place.
// - From the node, the probability of community k is level() * share of k + the entry's value.
// - From the hyperedge, its likelihood is level() * the entry's value. If k is not listed, the node
//   would be a stray as far as the other pins are known: it is level() * (pull of k)^straying().
class Message {
 public:
  explicit Message(Entry* head) : head_(head) {}

  [[nodiscard]] float level() const { return head_->value; }
  [[nodiscard]] Entry* begin() const { return head_ + 1; }
  [[nodiscard]] Entry* end() const { return head_ + 1 + (head_->community & (kSteps - 1)); }
  [[nodiscard]] double straying() const { return (head_->community >> kBits) * (1.0 / kSteps); }
  void close(Index listed, double level, double straying = 0) const {
    *head_ = {listed + (static_cast<Index>(straying * kSteps) << kBits), static_cast<float>(level)};
  }

  // A resting node's message stays in place.
  void rest_in(Index community) const {
    *begin() = {community, 1};
    close(1, 0);
  }

  // Writes a node's message from the masses of `count` communities, and the `rest` of all others.
  void set_from_node(const Belief& belief, const std::array<double, kListed>& masses, Index count,
                     double rest, const std::vector<double>& shares) const {
    double unlisted = 1;
    for (Index at = 0; at < count; ++at) unlisted -= shares[belief[at].community];
    const double density = unlisted > kLeastUnlisted ? rest / unlisted : 0;
    double total = density;
    std::array<double, kListed> excess{};
    for (Index at = 0; at < count; ++at) {
      excess[at] = std::max(masses[at] - density * shares[belief[at].community], 0.0);
      total += excess[at];
    }
    const double scale = 1 / total;
    double level = density * scale;
    Index listed = 0;
    for (Index at = 0; at < count; ++at) {
      const double value = excess[at] * scale;
      if (value > kFaintLift * shares[belief[at].community]) {
        begin()[listed++] = {belief[at].community, static_cast<float>(value)};
      } else {
        level += value;
      }
    }
    close(listed, level);
  }

  void set_from_node(const Belief& belief, const std::vector<double>& shares) const {
    std::array<double, kListed> masses{};
    Index count = 0;
    double rest = 1;
    for (; count < kListed && belief[count].community != kNone; ++count) {
      rest -= masses[count] = belief[count].value;
    }
    set_from_node(belief, masses, count, std::max(rest, 0.0), shares);
  }

 private:
  // The head holds the level, and the number of entries and the straying in one integer.
  static constexpr int kBits = 12;
  static constexpr Index kSteps = 1 << kBits;

  Entry* head_;
};

// The messages of all pins, in the order of the hyperedges.
class Messages {
 public:
  explicit Messages(const Data& data) : data_(data) {}

  // Makes each node's messages from its belief, and from their outlines unless those are empty.
  void load(const Tables& probabilities, const NodeStates& nodes, Executor& executor);
  [[nodiscard]] std::vector<Outline> outlines(const NodeStates& nodes);

  // Makes one node's belief its message to all its hyperedges.
  void send_belief(const Tables& probabilities, Index node, const Belief& belief);

  // Replaces a hyperedge's messages with its nodes' beliefs, divided by them.
  void divide_out(Index edge, const std::vector<Belief>& beliefs,
                  const std::vector<double>& shares);

  // How many communities a message of this hyperedge can list.
  [[nodiscard]] Index width(Index edge) const {
    const Index size = data_.graph.size(edge);
    return size < kSmallestFree && edge < data_.hyperedge_count
               ? narrow_
               : std::min(wide_, kListed + 2 * std::min(size, kMostListed));
  }

  // The messages of a hyperedge's pins follow each other, width() + 1 entries apart.
  Entry* of_edge(Index edge) { return &entries_[edge_places_[edge]]; }

  // `at` is a position in Data::node_pins.
  Message of_node_pin(Index at) { return Message(&entries_[node_places_[at]]); }
  void prefetch_after(Index at) const {
    const Entry* head = &entries_[node_places_[at + kLookAhead]];
    start_loading(head);
    start_loading(head + 3);
  }

 private:
  static constexpr Index kLookAhead = 16;

  void lay_out(Index communities, bool shared_types);
  void send_outlined(Index node, const Belief& belief, const std::vector<Outline>& outlines);

  const Data& data_;
  Index narrow_ = 0;
  Index wide_ = 0;
  std::vector<Entry> entries_;
  std::vector<std::size_t> edge_places_;
  std::vector<std::size_t> node_places_;
};

}  // namespace hypercomm::blockmodel::truncated

#endif

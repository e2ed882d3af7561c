#ifndef HYPERCOMM_BLOCKMODEL_TRUNCATED_FACTOR_H
#define HYPERCOMM_BLOCKMODEL_TRUNCATED_FACTOR_H

#include <utility>
#include <vector>

#include "core/blockmodel/inference/mixture.h"
#include "core/blockmodel/inference/truncated/messages.h"

namespace hypercomm::blockmodel::truncated {

// A hyperedge's factor under truncated messages. Only the types that some pin lists are weighed.
class Factor : Mixture {
 public:
  Factor(const Data& data, const Rates& rates, const std::vector<Belief>& beliefs,
         const Labels& resting, Messages& messages);

  // Reads the nodes' messages, and finds the posterior of the type. Returns the log factor.
  double weigh(Index edge);

  // These concern the hyperedge last weighed. update() counts it `times` times and, if `sending`,
  // replaces the nodes' messages with its own.
  void update(EdgeCounts& counts, double times, bool sending);
  void finish(EdgeCounts& /*counts*/) {}
  // The community most likely to hold the hyperedge. A type holds it for its communities, by their
  // shares, and the background for none.
  Entry likeliest_holder();

 private:
  struct Lifts {
    double pull;   // the expected lift of a stray
    double plain;  // the expected lift under a type that lists none of the pin's communities
    Index terms_end;
    double typed = 0;  // the posteriors of the types, each over the pin's lift under it
  };
  struct Type {
    Scaled ratio;  // its factor over that of a type which no pin lists
    double posterior = 0;
    double extra = 0;  // for the pin at hand, its expected lift less the plain one
  };
  using TypeSlot = Sparse<Type>::Slot;
  struct Term {
    TypeSlot* type;
    double extra;
  };
  // A message's part for every community: `total` times the pull, of which `flat` does not follow
  // the pull where the community is not listed.
  struct Base {
    double total = 0;
    double flat = 0;
  };

  [[nodiscard]] Message message(Index pin) const {
    return Message(first_ + static_cast<std::ptrdiff_t>(pins_[pin].at) * (width_ + 1));
  }
  void read_pins(Scaled& pulls, Scaled& plains);
  double weigh_free();
  void weigh_aparts();
  void choose_active();
  void choose_free_listed();
  void count_types(EdgeCounts& counts, double times);
  Span<Term> terms_of(Index pin) {
    return {terms_.data() + (pin == 0 ? 0 : lifts_[pin - 1].terms_end),
            terms_.data() + lifts_[pin].terms_end};
  }
  void count_pin(Index pin, EdgeCounts& counts, double times);
  Base send_typed(Index pin);
  double send_free(Index pin);
  void send();
  void write(Message to_node, Base base);

  Messages& messages_;
  Index width_ = 0;
  Entry* first_ = nullptr;
  const double* pull_ = nullptr;
  double unlisted_ = 0;  // the posterior of a type that no pin lists, over its probability
  double pooled_ = 0;    // the free type's masses that messages do not list, over their shares

  std::vector<Lifts> lifts_;  // of each pin
  Sparse<Type> types_;
  std::vector<Term> terms_;
  std::vector<TypeSlot*> active_;
  std::vector<Sparse<FreeType::Mass>::Slot> ranked_masses_;
  Sparse<Sum> free_listed_;  // each one's lift, less that of an unlisted community
  Sparse<Sum> out_;
  std::vector<std::pair<double, Entry>> ranked_;
};

}  // namespace hypercomm::blockmodel::truncated

#endif

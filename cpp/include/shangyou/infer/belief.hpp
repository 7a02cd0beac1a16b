#pragma once

#include <algorithm>
#include <concepts>
#include <memory>
#include <vector>

#include "shangyou/infer/stepwise_shuffle.hpp"
#include "shangyou/infer/worlds.hpp"

// A learned belief about the cards that a seat cannot see.
//
// A hand that is left late in a deal is no fair sample of the unseen cards, since its owner has
// shed the bad ones. So the hidden cards are dealt a kind at a time, and at each step a network
// looks at each holder and corrects the fair chances of its getting one copy, two copies and so on.
// Every deal keeps the hard facts, whatever the network says.

namespace shangyou {

// What a view says about each holder of hidden cards, as rows of the belief's network.
template <class T>
concept ViewEvidence =
    requires(const T evidence, const typename T::View view, const typename T::Sampler sampler,
             const typename T::Cards cards, net::Input input, net::ChangedRows rows) {
      T(view, sampler);
      { T::kDimensions } -> std::convertible_to<net::Dimensions>;
      // False for cards that nobody has seen, such as an undealt stack.
      { evidence.is_telling(int{}) } -> std::same_as<bool>;
      // So many copies of a kind.
      { evidence.cards_of_kind(int{}, int{}) } -> std::same_as<typename T::Cards>;
      // The rows of a holder; of a holder and a kind; and of those with the cards dealt to it so
      // far.
      evidence.describe_holder(int{}, input);
      evidence.describe_kind(int{}, int{}, rows);
      evidence.describe_dealt(int{}, int{}, cards, rows);
    };

template <ViewEvidence Evidence>
class Belief final : public Worlds<typename Evidence::State> {
 public:
  using State = typename Evidence::State;

  // The network must outlive it. Throws PositionError if no deal fits the view.
  Belief(const typename Evidence::View& view, const net::Network& network)
      : network_(network),
        sampler_(view),
        evidence_(view, sampler_),
        steps_(shuffle()),
        looks_(kinds() * holders()) {
    for (int holder = 0; holder < holders(); ++holder) {
      if (!is_telling(holder)) continue;
      net::Input input;
      evidence_.describe_holder(holder, input);
      heads_[holder] = input.head;
      const net::Accumulator shared = network.accumulate(input);
      for (int kind = 0; kind < kinds(); ++kind) {
        if (!shuffle().kinds()[kind].most[holder]) continue;
        net::Change change;
        evidence_.describe_kind(holder, kind, change.added);
        looks_[kind * holders() + holder] = network.changed(shared, change);
      }
    }
  }
  Belief(const Belief&) = delete;

  State draw(Random& random, const Poll& poll) const override {
    // A sampler refuses a deal for what no bound on copies can say, such as a broken tractor.
    constexpr int kMostTries = 300;
    for (int tries = 0; tries < kMostTries; ++tries) {
      if (const auto deal = try_to_deal(random))
        if (const std::optional<State> state = sampler_.build(*deal)) return *state;
      if (poll) poll();
    }
    return sampler_.draw(random, poll);
  }

  std::vector<Weighted<State>> list(std::uint64_t most, const Poll& poll) const override {
    return reweighted(
        list_worlds<State>(sampler_, most, poll), poll,
        [&](const Weighted<State>& fair) { return chance_of(sampler_.deal_of(fair.world)); });
  }

  // For training: calls visit(holder, kind, rows, chances) at each look that the network would take
  // on the way to this deal. `rows` are all but the holder's own, and `chances` are by copies.
  template <class Visit>
  void follow(const Shuffle::Deal& deal, Visit visit) const {
    for (Progress at = start(); at.kind < kinds(); at = after(at, deal[at.kind])) {
      const Sharing sharing = sharing_at(at);
      const auto chances = sharing.chances();
      for (int holder = 0; holder < holders(); ++holder) {
        if (!sharing.is_open(holder) || !is_telling(holder)) continue;
        net::Change change;
        evidence_.describe_kind(holder, at.kind, change.added);
        evidence_.describe_dealt(holder, at.kind, at.dealt[holder], change.added);
        visit(holder, at.kind, change, chances[holder]);
      }
    }
  }

  const typename Evidence::Sampler& sampler() const { return sampler_; }
  const Evidence& evidence() const { return evidence_; }
  int holders() const { return shuffle().holders(); }
  bool is_telling(int holder) const {
    return shuffle().room()[holder] && evidence_.is_telling(holder);
  }

 private:
  // A deal in which the kinds before `kind` have been shared out.
  struct Progress {
    int kind;
    Shuffle::Room room;
    std::array<typename Evidence::Cards, Shuffle::kMostHolders> dealt{};
  };

  const Shuffle& shuffle() const { return sampler_.shuffle(); }
  int kinds() const { return static_cast<int>(shuffle().kinds().size()); }

  Progress start() const { return {0, shuffle().room()}; }

  Progress after(Progress at, const Shuffle::Counts& counts) const {
    at.room = steps_.room_after(at.kind, counts, at.room);
    for (int holder = 0; holder < holders(); ++holder)
      at.dealt[holder] += evidence_.cards_of_kind(at.kind, counts[holder]);
    ++at.kind;
    return at;
  }

  Sharing sharing_at(const Progress& at) const {
    Sharing sharing = steps_.sharing(at.kind, at.room);
    for (int holder = 0; holder < holders(); ++holder) {
      if (!sharing.is_open(holder) || !is_telling(holder)) continue;
      net::Change change;
      evidence_.describe_dealt(holder, at.kind, at.dealt[holder], change.added);
      const net::Accumulator& look = looks_[at.kind * holders() + holder];
      sharing.favour(holder, network_.evaluate(look, heads_[holder], change));
    }
    return sharing;
  }

  // Nothing if a step leaves room that the later kinds cannot fill.
  std::optional<Shuffle::Deal> try_to_deal(Random& random) const {
    Shuffle::Deal deal;
    for (Progress at = start(); at.kind < kinds();) {
      const int kind = at.kind;
      at = after(at, deal[kind] = sharing_at(at).draw(random));
      if (!steps_.can_finish(kind, at.room)) return std::nullopt;
    }
    return deal;
  }

  // That one try gives it.
  double chance_of(const Shuffle::Deal& deal) const {
    double chance = 1;
    for (Progress at = start(); at.kind < kinds(); at = after(at, deal[at.kind]))
      chance *= sharing_at(at).chance(deal[at.kind]);
    return chance;
  }

  const net::Network& network_;
  typename Evidence::Sampler sampler_;
  Evidence evidence_;
  StepwiseShuffle steps_;
  std::vector<net::Accumulator> looks_;  // by kind and holder: the sums that no draw changes
  std::array<int, Shuffle::kMostHolders> heads_{};
};

}  // namespace shangyou

#pragma once

#include "shangyou/infer/shuffle.hpp"
#include "shangyou/shengji/hidden/clue.hpp"

namespace shangyou::shengji {

// The states that give a view and could have had its history, each as likely as a fair shuffle of
// the unseen cards makes it.
//
// A history that a person typed may be one that no deal fits, since an earlier slip shows only
// later. The moves that cannot be explained are then set aside.
class Sampler {
 public:
  // Throws PositionError if no deal fits the sizes, the shown cards and the lacks.
  explicit Sampler(const View& view);

  // Throws PositionError if next to no deal explains a revoke or a broken tractor on the table.
  State draw(Random& random, const Poll& poll = {}) const;

  // Visits each with its chance. False, with none visited, if there are too many; see
  // each_world_of.
  bool each_world(std::uint64_t most, const WorldVisit<State>& visit, const Poll& poll = {}) const;

  // Its kinds are the hidden faces, from the lowest bit. Its holders are the seats, the viewer's
  // standing for the kitty, and then one for any cards that are out of play without having been
  // seen.
  const Shuffle& shuffle() const { return shuffle_; }
  // Nothing if the deal does not fit the clues that the shuffle's limits cannot express.
  std::optional<State> build(const Shuffle::Deal& deal) const;
  // The state must give the view.
  Shuffle::Deal deal_of(const State& state) const;

  // With only the cards that the viewer can place, and all the others.
  const State& known() const { return known_; }
  Cards hidden() const { return hidden_; }

 private:
  // The hidden cards of each of the shuffle's holders.
  using Piles = std::array<Cards, kMostPlayers + 1>;

  Hands limited(Hands most, const Clue& clue) const;
  Hands limits_on_table(const View& view) const;
  Shuffle shuffle_within(const Hands& most) const;
  bool narrow(std::span<const Clue> clues);
  void heed_dealers_bid(const View& view);
  void heed_history(const View& view);

  Piles piles_of(const Shuffle::Deal& deal) const;
  Hands hands_of(const Piles& piles) const;
  State state_of(const Piles& piles) const;
  const Clue* misfit(const Hands& hands) const;
  bool fits(const Piles& piles) const;
  void gather(Piles& piles, Faces suit, Random& random) const;
  Piles mended(Piles piles, Random& random, const Poll& poll) const;

  State known_;
  Cards hidden_;
  int seat_;
  std::vector<Clue> clues_;  // those on the table first
  Hands most_;
  Shuffle shuffle_;
  Cards dealers_bid_;             // the hidden cards of it, which are in its hand or the kitty
  std::optional<Piles> witness_;  // one deal that fits, if the history has clues
};

}  // namespace shangyou::shengji

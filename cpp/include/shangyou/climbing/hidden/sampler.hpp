#pragma once

#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/infer/shuffle.hpp"

namespace shangyou::climbing {

// The states that give a view, each as likely as a fair shuffle of the unseen cards makes it. Under
// `must_answer` and `last_card` they also fit what the passes and the singles of its history prove.
class Sampler {
 public:
  // Throws PositionError if the counts alone show that there are none.
  explicit Sampler(const View& view);

  // Throws PositionError if it finds no deal that fits the passes.
  State draw(Random& random, const Poll& poll = {}) const;

  // Visits each with its chance. False, with none visited, if there are too many; see
  // each_world_of.
  bool each_world(std::uint64_t most, const WorldVisit<State>& visit, const Poll& poll = {}) const;

  // Its kinds are the ranks. Its holders are the seats, and the viewer's takes the undealt cards.
  const Shuffle& shuffle() const { return shuffle_; }
  // Nothing if a seat that passed could have answered.
  std::optional<State> build(const Shuffle::Deal& deal) const;
  // The state must give the view.
  Shuffle::Deal deal_of(const State& state) const;

  // With only the cards that the viewer can place.
  const State& known() const { return known_; }

 private:
  // A choice that shows what a hidden hand lacked.
  struct Clue {
    int seat;
    Hand played_since;
    Move top;  // that it could not beat, or a single of its own that it could not top
    bool is_a_pass;
  };

  static std::vector<Clue> clues_of(const View& view);
  Shuffle shuffle_of(const View& view) const;
  void heed(const Clue& clue, std::vector<Shuffle::Kind>& kinds) const;
  State with_cards(const Shuffle::Deal& deal) const;
  int excess_in(const State& state) const;
  State mended(Shuffle::Deal deal, Random& random, const Poll& poll) const;

  State known_;
  std::vector<Clue> clues_;
  Shuffle shuffle_;
  int seat_;
};

}  // namespace shangyou::climbing

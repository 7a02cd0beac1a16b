#include "shangyou/climbing/engine.hpp"

#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

Hand random_part(Hand hand, std::int64_t cards, Random& random) {
  Hand part = 0;
  for (; cards; --cards) {
    int rank = 0;
    for (int skip = random.below(size(hand)); (skip -= count(hand, rank)) >= 0;) ++rank;
    hand -= only(rank);
    part += only(rank);
  }
  return part;
}

}  // namespace

// Puke's only pattern is the set, so there each size of set stands for one.
std::vector<NamedPattern> Studies::patterns(const Rules& rules) {
  std::vector<NamedPattern> patterns;
  if (rules.plays_sets()) {
    for (int cards = 1; cards <= 6 * rules.decks; ++cards)
      patterns.push_back({concat("set_of_", cards), cards});
    return patterns;
  }
  for (int pattern = 0; pattern < kPatterns; ++pattern)
    if (rules.allows(static_cast<Pattern>(pattern)))
      patterns.push_back({std::string(kPatternNames[pattern]), pattern});
  return patterns;
}

Word Studies::held_patterns(const State& state, int seat) {
  const Hand hand = state.hands[seat];
  Word held = 0;
  if (state.rules.plays != Plays::kPlain) {
    for (unsigned left = state.rules.patterns; left; left &= left - 1) {
      Rules alone = state.rules;
      alone.patterns = lowest_bit(left);
      if (!each_special_play({alone, hand}, [](const Move&) { return false; }))
        held |= alone.patterns;
    }
    return held;
  }
  each_play_type(state.rules, hand, {}, [&](const PlayType& type) {
    if (!each_play_of(state.rules, hand, type, [](const Move&) { return false; }))
      held |= bit(type.pattern == kSet ? type.length : int{type.pattern});
    return true;
  });
  return held;
}

void Studies::count_faces(const State& state, int seat, std::int8_t* counts) {
  for (int rank = 0; rank < kRanks; ++rank)
    counts[rank] = static_cast<std::int8_t>(count(state.hands[seat], rank));
}

// Each seat keeps a random part of its deal, with a 3 among it if it must end on one.
std::optional<State> Studies::endgame(const State& dealt, std::int64_t cards, Random& random) {
  const Rules& rules = dealt.rules;
  const auto hands = std::span(dealt.hands).first(rules.players);
  const int most = size(std::ranges::min(hands, {}, size));
  if (cards < 1 || cards > most)
    throw Error(out_of_range("cards", cards, 1, most, " in this game"));
  const Hand kept = rules.ends_on_three() ? kThree : 0;
  Position position;
  for (const Hand hand : hands)
    position.hands.push_back(kept + random_part(hand - kept, cards - size(kept), random));
  return make_state(rules, position);
}

bool Studies::mover_wins(const State&, std::int64_t value) { return value == 1; }

}  // namespace shangyou::climbing

#include "shangyou/guandan/engine.hpp"

namespace shangyou::guandan {

void write_faces(Cards cards, std::int8_t* row) {
  const auto packed = [](Faces faces) { return faces | (faces & only(kBigJoker)) >> 3; };
  write_copies({packed(cards.low), packed(cards.high)}, row);
}

int Engine::play_randomly(State& state, Random& random) {
  int length = 0;
  for (; !state.is_over(); ++length)
    state.play(state.plays_of(state.hands[state.turn()]).draw(random));
  return length;
}

std::vector<NamedPattern> Studies::patterns(const Rules&) {
  std::vector<NamedPattern> patterns;
  for (const Pattern pattern : kPatternsPlayed)
    patterns.push_back({std::string(kPatternNames[pattern]), pattern});
  return patterns;
}

Word Studies::held_patterns(const State& state, int seat) {
  Word held = 0;
  Plays(state.hands[seat], state.level).each_played_reading([&](const Reading& reading) {
    return held |= bit(reading.pattern);
  });
  return held;
}

// Each seat keeps a random part of its deal.
std::optional<State> Studies::endgame(const State& dealt, std::int64_t cards, Random& random) {
  if (cards < 1 || cards > kHandSize)
    throw Error(out_of_range("cards", cards, 1, kHandSize, " in this game"));
  Position position{.level = dealt.level};
  for (const Cards hand : dealt.hands) {
    std::vector<Faces> pile;
    for (Faces left = hand.faces(); left; left &= left - 1)
      pile.insert(pile.end(), hand.copies(lowest_bit(left)), lowest_bit(left));
    random.shuffle(std::span(pile));
    Cards& kept = position.hands.emplace_back();
    for (const Faces face : std::span(pile).first(cards)) kept += Cards::of(face);
  }
  return make_state(dealt.rules, position);
}

}  // namespace shangyou::guandan

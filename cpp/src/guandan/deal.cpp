#include "shangyou/guandan/deal.hpp"

#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {
namespace {

using Pack = std::array<std::uint8_t, 2 * kFaces>;  // of the faces' indexes

Pack shuffled_pack(Random& random) {
  Pack pack;
  for (int place = 0; place < std::ssize(pack); ++place)
    pack[place] = static_cast<std::uint8_t>(place % kFaces);
  random.shuffle(std::span(pack));
  return pack;
}

State deal_out(const Rules& rules, const Pack& pack, int level) {
  State state;
  state.rules = rules;
  state.level = static_cast<std::uint8_t>(level);
  state.turns.live = seat_bit(kPlayers) - 1;
  for (int place = 0; place < std::ssize(pack); ++place)
    state.hands[place % kPlayers] += Cards::of(face_at(pack[place]));
  return state;
}

// It is drawn after the shuffle, so that a seed deals the same cards at every level.
int level_of(const Rules& rules, Random& random) {
  return rules.level == rules.kRandomLevel ? random.below(kAce + 1) : rules.level;
}

}  // namespace

State deal(const Rules& rules, Random& random) {
  const Pack pack = shuffled_pack(random);
  return deal_out(rules, pack, level_of(rules, random));
}

State deal_from(const Rules& rules, const Deck& deck) {
  Pack pack;
  std::ranges::transform(deck.in_order(0), pack.begin(), [](Card card) {
    return static_cast<std::uint8_t>(index_of(face_of(card)));
  });
  return deal_out(rules, pack, 0);
}

void Dealing::check_copies(const Rules&, std::span<const FixedCard> fixed) {
  Cards left = kDeck;
  for (const FixedCard card : fixed) take(left, Cards::of(face_at(card.face)));
}

std::optional<State> Dealing::deal(const Rules& rules, const Constraints& constraints,
                                   Random& random) {
  Pack pack = shuffled_pack(random);
  const int level = level_of(rules, random);
  const auto seat_at = [](int place) { return place % kPlayers; };
  if (!fix_cards(pack, constraints, seat_at, std::identity(), random)) return std::nullopt;
  return deal_out(rules, pack, level);
}

int Dealing::measure(const State& state, const Bound& bound) {
  const Plays plays(state.hands[bound.seat], state.level);
  return popcount(at_least(plays.counts(), kShortestBomb)) +
         plays.naturals().contains(kDeck & kJokers);
}

}  // namespace shangyou::guandan

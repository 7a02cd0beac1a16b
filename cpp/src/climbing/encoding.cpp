#include "shangyou/climbing/encoding.hpp"

#include <algorithm>

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

constexpr int kLargestDealtHand = 20;  // with one deck; no set in Puke is so large

// RLCard orders the moves of one body by their kickers, as we do, except for planes with singles.
// Of three kickers, unlike ones come first, then trios, then pairs by rank. Of four or five, those
// with a joker come first.
int kicker_group(const Move& move) {
  if (move.pattern != kPlaneSingles || move.length == 2) return 0;
  const Hand kickers = move.cards - run(only(move.rank), move.length) * 3;
  if (move.length > 3) return !(kickers & kJokers);
  const Ranks repeated = at_least(kickers, 2);
  return !repeated ? 0 : at_least(kickers, 3) ? 1 : 2 + lowest_rank(repeated);
}

}  // namespace

ActionIds::ActionIds(const Rules& rules)
    : slot_bits_(rules.kickers == KickerRule::kFree ? 18 : 17), ids_(bit(slot_bits_), kFree) {
  if (const Preset& preset = presets()[rules.preset]; preset.has_rlcard_ids) {
    add_leads(preset.usual, preset.usual.deck());
    add({});
  }
  Rules lenient = rules.without_last_only();
  lenient.spare_threes = true;
  add_leads(lenient, rules.deck());
  if (rules.ends_on_three())  // every 3 at once can only be led as a whole hand
    each_joker_choice(rules.deck(), kRanks, [&](Hand jokers, int) {
      add(*as_one_play(rules, cards_of(rules.deck(), kThree) + jokers));
      return true;
    });
  add({});
}

// Cards that have an id keep it, and take the newer reading.
void ActionIds::add(const Move& move) {
  std::int32_t& id = ids_[slot_of(move.cards)];
  if (id == kFree) {
    id = size();
    moves_.emplace_back();
  }
  moves_[id] = move;
}

void ActionIds::add_leads(const Rules& rules, Hand hand) {
  std::vector<Move> leads;
  each_play(rules, hand, {}, [&](const Move& move) {
    if (climbing::size(move.cards) <= kLargestDealtHand) leads.push_back(move);
    return true;
  });
  std::ranges::stable_sort(leads, {}, [](const Move& move) {
    return move.pattern << 24 | move.length << 16 | move.rank << 8 | kicker_group(move);
  });
  for (const Move& move : leads) add(move);
}

void ActionIds::refuse(const Move& move) {
  throw Error("no_action",
              "{cards} has no action, since only moves of at most {} cards are numbered",
              to_text(move), kLargestDealtHand);
}

}  // namespace shangyou::climbing

template class shangyou::BatchEnv<shangyou::climbing::Encoding>;

#include "shangyou/climbing/encoding.hpp"

#include <algorithm>

#include "shangyou/climbing/position.hpp"
#include "shangyou/climbing/wild_plays.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

constexpr int kLargestDealtHand = 20;  // with one deck; no set in Puke is so large
constexpr std::uint64_t kMostActions = 1'000'000;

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

int most_cards_numbered(const Rules& rules) {
  if (rules.plays == Plays::kTwoKickers) return hand_size(rules, 0);
  return std::max(kLargestDealtHand, rules.plays == Plays::kWild ? hand_size(rules, 0) : 0);
}

// Trios with all their kickers, and with any fewer.
void add_two_kickers(const Rules& rules, int most_cards, std::vector<Move>& leads) {
  const auto add_from = [&](const auto& self, Hand cards, Hand spare, int room) -> void {
    leads.push_back(*as_one_play(rules, cards));
    for (; room && spare; spare -= cards_of(spare, only(lowest_rank(spare))))
      self(self, cards + only(lowest_rank(spare)), spare - only(lowest_rank(spare)), room - 1);
  };
  const Ranks trios = at_least(rules.deck(), 3);
  for (int length = 1; 3 * length <= most_cards; ++length)
    for (Ranks lows = run_starts(trios, length); lows; lows &= lows - 1) {
      const Hand body = run(lowest_bit(lows), length) * 3;
      add_from(add_from, body, rules.deck() - body, std::min(2 * length, most_cards - 3 * length));
    }
}

// Those of the whole deck, in the order of their ids. Cards may be listed more than once.
std::vector<Move> leads_of(Rules rules, int most_cards) {
  std::vector<Move> leads;
  const auto add = [&](const Move& move) {
    if (size(move.cards) <= most_cards) leads.push_back(move);
    return true;
  };
  if (rules.plays == Plays::kTwoKickers) {
    add_two_kickers(rules, most_cards, leads);
    rules.patterns &= ~(bit(kTrioTwo) | bit(kPlaneTwos));
  }
  if (rules.plays != Plays::kWild)
    each_play(rules, rules.deck(), {}, add);
  else if (!WildPlays({rules, rules.deck()}).each_up_to(most_cards, kMostActions, add))
    throw Error("too_large",
                "these wild cards make more than the {most} {argument} that can be numbered",
                kMostActions, "moves");
  std::ranges::stable_sort(leads, {}, [](const Move& move) {
    return move.pattern << 24 | move.length << 16 | move.rank << 8 | kicker_group(move);
  });
  return leads;
}

}  // namespace

ActionIds::ActionIds(const Rules& rules)
    : by_reading_(rules.wild), most_cards_(most_cards_numbered(rules)) {
  Rules lenient = rules.without_last_only();
  lenient.spare_threes = true;
  const std::vector<Move> leads = leads_of(lenient, most_cards_);
  slot_bits_ = std::max<int>(17, std::bit_width(leads.size()) + 1);
  ids_.assign(bit(slot_bits_), kFree);

  if (const Preset& preset = presets()[rules.preset]; preset.has_rlcard_ids) {
    for (const Move& lead : leads_of(preset.usual, most_cards_)) add(lead);
    add({});
  }
  for (const Move& lead : leads) add(lead);
  if (rules.ends_on_three())  // every 3 at once can only be led as a whole hand
    each_joker_choice(rules.deck(), kRanks, [&](Hand jokers, int) {
      add(*as_one_play(rules, cards_of(rules.deck(), kThree) + jokers));
      return true;
    });
  add({});
}

// Cards that have an id keep it, and take the newer reading.
void ActionIds::add(const Move& move) {
  std::int32_t& id = ids_[slot_of(move)];
  if (id == kFree) {
    id = size();
    moves_.emplace_back();
  }
  moves_[id] = move;
}

void ActionIds::refuse(const Move& move) const {
  throw Error("no_action",
              "{cards} has no action, since only moves of at most {} cards are numbered",
              to_text(move), most_cards_);
}

}  // namespace shangyou::climbing

template class shangyou::BatchEnv<shangyou::climbing::Encoding>;
template struct shangyou::ArrayChooser<shangyou::climbing::Encoding>;

#include "shangyou/climbing/hidden/sampler.hpp"

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

State known_part(const View& view) {
  State state;
  static_cast<PublicState&>(state) = view;
  state.hands[0] = view.shown;
  for (const HandFact<Hand>& fact : view.facts)
    state.hands[fact.seat] += without(fact.holds, state.hands[fact.seat]);
  state.hands[view.seat] = view.hand;
  return state;
}

void heed_lacks(const HandFact<Hand>& fact, Hand known, std::vector<Shuffle::Kind>& kinds) {
  for (Ranks left = ranks_in(fact.lacks); left; left &= left - 1) {
    const int rank = lowest_rank(left), most = count(fact.lacks, rank) - 1 - count(known, rank);
    if (most < kinds[rank].least[fact.seat])
      throw PositionError("holds_what_it_lacks",
                          "seat {seat} holds {cards}, which it is known to lack", fact.seat,
                          to_text(cards_of(fact.lacks, only(rank))));
    kinds[rank].most[fact.seat] = std::min<int>(kinds[rank].most[fact.seat], most);
  }
}

// About how many cards the hand must lose, one from each answer's body, to have no answer left.
int cards_too_many(const Rules& rules, Hand hand, const Move& top) {
  const auto break_up = [&](const Move& answer) {
    hand -=
        count(answer.cards, answer.rank) ? only(answer.rank) : lowest_bit(ranks_in(answer.cards));
    return false;
  };
  int cards = 0;
  while (!each_play(rules, hand, top, break_up)) ++cards;
  return cards;
}

}  // namespace

auto Sampler::clues_of(const View& view) -> std::vector<Clue> {
  const Rules& rules = view.rules;
  std::vector<Clue> clues;
  if (!rules.must_answer && !rules.last_card) return clues;
  std::array<Hand, kMostPlayers> played{};
  const Turns* first = &view.turns;
  view.history.walk_back(view.played, [&](const auto& event, Hand cards) {
    const Turns& turns = *(first = &event.before.turns);
    Hand& since = played[turns.turn] += cards;
    if (event.move.is_pass() && rules.must_answer)
      clues.push_back({turns.turn, since, turns.top, true});
    if (event.move.pattern == kSingle && turns.single_must_be_highest())
      clues.push_back({turns.turn, since, event.move, false});
  });
  // The table itself shows who has passed since its play.
  for (unsigned left = rules.must_answer ? first->passed_since_top() : 0; left; left &= left - 1)
    clues.push_back({countr_zero(left), played[countr_zero(left)], first->top, true});
  std::erase_if(clues, [&](const Clue& clue) { return clue.seat == view.seat; });
  return clues;
}

// Bounds each rank by itself. What takes several ranks, such as a chain, is left to `build`.
void Sampler::heed(const Clue& clue, std::vector<Shuffle::Kind>& kinds) const {
  // The rules under which a hand has every answer that a part of it has.
  Rules rules = known_.rules;
  rules.patterns &= ~rules.last_only;
  rules.short_answers = false;
  const auto breaks = [&](Hand hand) {
    if (!clue.is_a_pass) return cards_of(hand, above(clue.top.rank)) != 0;
    return !rules.is_last_only(clue.top.pattern) && can_beat(rules, hand, clue.top);
  };
  const Hand known = known_.hands[clue.seat] + clue.played_since;
  if (breaks(known))
    throw PositionError(clue.is_a_pass ? why_no_pass(clue.seat, clue.top) : why_too_low(clue.top));
  for (int rank = 0; rank < kRanks; ++rank)
    for (auto& most = kinds[rank].most[clue.seat]; most && breaks(known + only(rank) * most);)
      --most;
}

Shuffle Sampler::shuffle_of(const View& view) const {
  const State& known = known_;
  Hand hidden = view.rules.deck() - view.played;
  for (const Hand hand : known.hands) take(view.rules, hidden, hand);
  std::vector<Shuffle::Kind> kinds(kRanks);
  for (int rank = 0; rank < kRanks; ++rank)
    kinds[rank].most.fill(kinds[rank].copies = count(hidden, rank));
  std::vector<Shuffle::Holder> holders;
  int dealt = 0, threes = 0;
  for (int seat = 0; seat < view.players(); ++seat) {
    const int room = view.sizes[seat] - size(known.hands[seat]);
    if (room < 0)
      throw PositionError("shown_too_many",
                          "seat {seat} has {held} cards, fewer than it has shown: {cards}", seat,
                          view.sizes[seat], to_text(known.hands[seat]));
    holders.push_back({"seat " + std::to_string(seat), room});
    dealt += room;
    const bool needs_three = view.rules.ends_on_three() && view.sizes[seat] && seat != view.seat &&
                             !count(known.hands[seat], 0);
    if (needs_three && !room)
      throw PositionError("no_three", "the hand {cards} has no 3, and a Puke hand must end on one",
                          to_text(known.hands[seat]));
    threes += kinds[0].least[seat] = needs_three;
  }
  for (const HandFact<Hand>& fact : view.facts) heed_lacks(fact, known.hands[fact.seat], kinds);
  for (const Clue& clue : clues_) heed(clue, kinds);
  if (dealt > size(hidden))
    throw PositionError("too_few_unseen",
                        "the other seats hold {needed} unseen cards, but only {unseen} are unseen",
                        dealt, size(hidden));
  if (threes > kinds[0].copies)
    throw PositionError("too_few_threes",
                        "a Puke hand must end on a 3, but {needed} other seats have cards and only "
                        "{unseen} of the 3s are unseen",
                        threes, kinds[0].copies);
  holders[view.seat] = {"the undealt cards", size(hidden) - dealt};
  return {holders, std::move(kinds)};
}

Sampler::Sampler(const View& view)
    : known_(known_part(view)),
      clues_(clues_of(view)),
      shuffle_(shuffle_of(view)),
      seat_(view.seat) {}

State Sampler::draw(Random& random, const Poll& poll) const {
  constexpr int kMostTries = 1000;
  for (int tries = 0; tries < kMostTries; ++tries) {
    if (const auto state = build(shuffle_.draw(random))) return *state;
    if (poll) poll();
  }
  return mended(shuffle_.draw(random), random, poll);
}

// Exchanges cards at random, and keeps most only if they leave no more excess. A count of the
// broken clues would not show the way to a long hand with no trio.
State Sampler::mended(Shuffle::Deal deal, Random& random, const Poll& poll) const {
  constexpr int kMostExchanges = 200'000, kWorseOneIn = 50;
  const auto& kinds = shuffle_.kinds();
  const auto hand_over = [&](Shuffle::Deal& cards, int rank, int from, int to) {
    return cards[rank][from]-- > kinds[rank].least[from] &&
           cards[rank][to]++ < kinds[rank].most[to];
  };
  int excess = excess_in(with_cards(deal));
  for (int tries = 0; excess; ++tries) {
    if (tries == kMostExchanges)
      throw PositionError("no_deal_fits",
                          "no deal of the unseen cards fits the passes that were made");
    if (poll && tries % 256 == 0) poll();
    const int one = random.below(shuffle_.holders()), other = random.below(shuffle_.holders());
    Shuffle::Deal next = deal;
    if (!hand_over(next, random.below(kRanks), one, other) ||
        !hand_over(next, random.below(kRanks), other, one))
      continue;
    if (const int now = excess_in(with_cards(next)); now <= excess || random.one_in(kWorseOneIn)) {
      deal = next;
      excess = now;
    }
  }
  return with_cards(deal);
}

int Sampler::excess_in(const State& state) const {
  int cards = 0;
  for (const Clue& clue : clues_)
    if (clue.is_a_pass)
      cards += cards_too_many(state.rules, state.hands[clue.seat] + clue.played_since, clue.top);
  return cards;
}

std::optional<State> Sampler::build(const Shuffle::Deal& deal) const {
  const State state = with_cards(deal);
  const bool fits = std::ranges::none_of(clues_, [&](const Clue& clue) {
    return clue.is_a_pass &&
           can_beat(state.rules, state.hands[clue.seat] + clue.played_since, clue.top);
  });
  return fits ? std::optional(state) : std::nullopt;
}

State Sampler::with_cards(const Shuffle::Deal& deal) const {
  State state = known_;
  for (int seat = 0; seat < state.players(); ++seat)
    if (seat != seat_)
      for (int rank = 0; rank < kRanks; ++rank) state.hands[seat] += only(rank) * deal[rank][seat];
  return state;
}

Shuffle::Deal Sampler::deal_of(const State& state) const {
  Shuffle::Deal deal{};
  for (int rank = 0; rank < kRanks; ++rank) {
    int undealt = shuffle_.kinds()[rank].copies;
    for (int seat = 0; seat < state.players(); ++seat)
      undealt -= deal[rank][seat] = count(state.hands[seat] - known_.hands[seat], rank);
    deal[rank][seat_] = static_cast<std::uint8_t>(undealt);
  }
  return deal;
}

bool Sampler::each_world(std::uint64_t most, const WorldVisit<State>& visit,
                         const Poll& poll) const {
  return each_world_of(
      shuffle_, most, [this](const Shuffle::Deal& deal) { return build(deal); }, visit, poll);
}

}  // namespace shangyou::climbing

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

Shuffle shuffle_of(const View& view, const State& known) {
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

}  // namespace

Sampler::Sampler(const View& view)
    : known_(known_part(view)), shuffle_(shuffle_of(view, known_)), seat_(view.seat) {}

State Sampler::build(const Shuffle::Deal& deal) const {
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

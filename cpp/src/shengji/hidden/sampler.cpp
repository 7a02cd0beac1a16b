#include "shangyou/shengji/hidden/sampler.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {
namespace {

constexpr int kMostTries = 100'000;

Cards hidden_cards(const State& known) {
  Cards hidden = Cards::of(kAllFaces, known.rules.decks) - known.played;
  for (const Cards hand : known.hands) take(known, hidden, hand);
  take(known, hidden, known.kitty);
  return hidden;
}

bool has_followed(const PublicState& table, int seat) {
  return table.plays[seat] && seat != table.trick.leader;
}

// The most copies of a face that a seat can still hold.
int most_held(const PublicState& table, int seat, Faces face) {
  int most = 3 - popcount(table.lacking[seat] >> 3 * table.order.suit_of(face) & 7u);
  if (face & table.trick.suit && has_followed(table, seat) && !(table.revoked >> seat & 1)) {
    // Too few pairs or triples: one more copy of a card that it played would have made another.
    const Cards given = table.plays[seat] & table.trick.suit;
    const int copies = given.copies(face);
    if (copies == 1 && table.denies_pairs(given)) return 0;
    if (popcount(given.triples()) < table.trick.shape.triples)
      most = std::min(most, std::max(2 - copies, 0));
  }
  return most;
}

Shuffle shuffle_of(const View& view, const State& known, Cards hidden) {
  std::vector<Shuffle::Holder> holders;
  for (int seat = 0; seat < view.players(); ++seat) {
    const Cards held = known.hands[seat];
    if (held.size() > view.cards_held(seat))
      throw PositionError("shown_too_many",
                          "seat {seat} has {held} cards, fewer than it has shown: {cards}", seat,
                          view.cards_held(seat), to_text(view.order, held));
    for (Faces left = held.faces(); left; left &= left - 1)
      if (const Faces face = lowest_bit(left); held.copies(face) > most_held(view, seat, face))
        throw PositionError("holds_what_it_lacks",
                            "seat {seat} holds {cards}, which it is known to lack", seat,
                            to_text(view.order, held & face));
    holders.push_back({"seat " + std::to_string(seat), view.cards_held(seat) - held.size()});
  }
  holders[view.seat] = {"the kitty", view.buried - view.kitty.size()};
  int dealt = 0;
  for (const auto& holder : holders) dealt += holder.size;
  if (dealt > hidden.size())
    throw PositionError(
        "too_few_unseen",
        "the other seats and the kitty hold {needed} unseen cards, but only {unseen} are unseen",
        dealt, hidden.size());
  if (dealt < hidden.size()) holders.push_back({"the cards out of play", hidden.size() - dealt});

  std::vector<Shuffle::Kind> kinds;
  for (Faces left = hidden.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    Shuffle::Kind& kind = kinds.emplace_back();
    kind.most.fill(kind.copies = hidden.copies(face));
    for (int seat = 0; seat < view.players(); ++seat)
      if (seat != view.seat)
        kind.most[seat] = most_held(view, seat, face) - known.hands[seat].copies(face);
  }
  return {holders, std::move(kinds)};
}

}  // namespace

Sampler::Sampler(const View& view)
    : known_(view.known()),
      hidden_(hidden_cards(known_)),
      shuffle_(shuffle_of(view, known_, hidden_)),
      seat_(view.seat) {}

std::optional<State> Sampler::build(const Shuffle::Deal& deal) const {
  State state = known_;
  for (int seat = 0; seat < state.players(); ++seat) {
    Cards& cards = seat == seat_ ? state.kitty : state.hands[seat];
    int kind = 0;
    for (Faces left = hidden_.faces(); left; left &= left - 1)
      cards += Cards::of(lowest_bit(left), deal[kind++][seat]);
    const Cards play = state.plays[seat];
    if (seat != seat_ && has_followed(state, seat) &&
        state.follows(cards + play).allows(play) == bool(state.revoked >> seat & 1))
      return std::nullopt;
  }
  return state;
}

State Sampler::draw(Random& random, const Poll& poll) const {
  for (int tries = 0; tries < kMostTries; ++tries) {
    if (const auto state = build(shuffle_.draw(random))) return *state;
    if (poll) poll();
  }
  throw PositionError("no_deal_fits",
                      "none of {} deals explains the follows on the table: a seat must have owed a "
                      "tractor, or cannot have revoked",
                      kMostTries);
}

bool Sampler::each_world(std::uint64_t most, const WorldVisit<State>& visit,
                         const Poll& poll) const {
  return each_world_of(
      shuffle_, most, [this](const Shuffle::Deal& deal) { return build(deal); }, visit, poll);
}

}  // namespace shangyou::shengji

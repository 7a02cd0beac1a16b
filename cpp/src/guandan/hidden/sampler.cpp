#include "shangyou/guandan/hidden/sampler.hpp"

#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {
namespace {

State known_part(const View& view) {
  State state = view.own_part();
  for (const HandFact<Cards>& fact : view.facts)
    state.hands[fact.seat] = state.hands[fact.seat].united(fact.holds);
  return state;
}

void heed_lacks(const HandFact<Cards>& fact, Cards known, int level,
                std::vector<Shuffle::Kind>& kinds) {
  for (Faces left = fact.lacks.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    const int most = fact.lacks.copies(face) - 1 - known.copies(face);
    if (most < 0)
      throw PositionError("holds_what_it_lacks",
                          "seat {seat} holds {cards}, which it is known to lack", fact.seat,
                          to_text(fact.lacks & face));
    auto& bound = kinds[kind_of_face(face, level)].most[fact.seat];
    bound = std::min<int>(bound, most);
  }
}

Shuffle shuffle_of(const View& view, const State& known) {
  Cards hidden = kDeck - view.played;
  for (const Cards hand : known.hands) take(hidden, hand);
  std::vector<Shuffle::Kind> kinds(kFaces);
  for (int kind = 0; kind < kFaces; ++kind)
    kinds[kind].most.fill(kinds[kind].copies = hidden.copies(face_of_kind(kind, view.level)));
  for (const HandFact<Cards>& fact : view.facts)
    heed_lacks(fact, known.hands[fact.seat], view.level, kinds);

  std::vector<Shuffle::Holder> holders;
  int dealt = 0;
  for (int seat = 0; seat < kPlayers; ++seat) {
    const int room = view.sizes[seat] - known.hands[seat].size();
    if (room < 0)
      throw PositionError("shown_too_many",
                          "seat {seat} has {held} cards, fewer than it has shown: {cards}", seat,
                          view.sizes[seat], to_text(known.hands[seat]));
    holders.push_back({"seat " + std::to_string(seat), room});
    dealt += room;
  }
  if (dealt > hidden.size())
    throw PositionError("too_few_unseen",
                        "the other seats hold {needed} unseen cards, but only {unseen} are unseen",
                        dealt, hidden.size());
  holders[view.seat] = {"the undealt cards", hidden.size() - dealt};
  return {holders, std::move(kinds)};
}

}  // namespace

Sampler::Sampler(const View& view)
    : known_(known_part(view)), shuffle_(shuffle_of(view, known_)), seat_(view.seat) {}

std::optional<State> Sampler::build(const Shuffle::Deal& deal) const {
  State state = known_;
  for (int seat = 0; seat < kPlayers; ++seat)
    for (int kind = 0; kind < kFaces && seat != seat_; ++kind)
      state.hands[seat] += Cards::of(face_of_kind(kind, state.level), deal[kind][seat]);
  return state;
}

Shuffle::Deal Sampler::deal_of(const State& state) const {
  Shuffle::Deal deal{};
  for (int kind = 0; kind < kFaces; ++kind) {
    const Faces face = face_of_kind(kind, state.level);
    int undealt = shuffle_.kinds()[kind].copies;
    for (int seat = 0; seat < kPlayers; ++seat)
      undealt -= deal[kind][seat] = (state.hands[seat] - known_.hands[seat]).copies(face);
    deal[kind][seat_] = static_cast<std::uint8_t>(undealt);
  }
  return deal;
}

bool Sampler::each_world(std::uint64_t most, const WorldVisit<State>& visit,
                         const Poll& poll) const {
  return each_world_of(
      shuffle_, most, [this](const Shuffle::Deal& deal) { return build(deal); }, visit, poll);
}

}  // namespace shangyou::guandan

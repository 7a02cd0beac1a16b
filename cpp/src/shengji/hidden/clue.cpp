#include "shangyou/shengji/hidden/clue.hpp"

#include <algorithm>
#include <utility>

namespace shangyou::shengji {
namespace {

// Leaves fewer than `width` copies of these faces.
void deny(Cards& most, Faces faces, int width) {
  most = lesser(most, Cards::of(faces, width - 1) + Cards::of(kAllFaces & ~faces, 3));
}

// The faces of which a follower who gave too few pairs may have kept two copies.
Faces may_keep_pairs(const Clue& clue, Cards given, Faces tripled) {
  if (clue.table.denies_pairs(given)) return 0;
  if (clue.table.rules.protect_triples != ProtectTriples::kLoose) return tripled;
  // A loose triple may have stood in for any pair. A play still on the table sets no limit either,
  // since the runs that release 0.2 stored from a view were dealt without one.
  return clue.table.plays[clue.seat] || given.pairs() & tripled ? kAllFaces : tripled;
}

// A follower who matches less than was led has given all it had.
void limit_follower(const Clue& clue, Faces tripled, Cards& most) {
  const Shape& lead = clue.table.trick.shape;
  const Faces suit = clue.suit();
  const Cards given = clue.played & suit;
  if (given.size() < lead.size) most = given + (most & ~suit);
  if (popcount(given.pairs()) < lead.pairs)
    deny(most, suit & ~given.pairs() & ~may_keep_pairs(clue, given, tripled), 2);
  if (popcount(given.triples()) < lead.triples) deny(most, suit & ~given.triples(), 3);
}

// Nobody could beat a unit of a throw that stood, or one that would have been forced sooner.
void limit_rival(const Clue& clue, Cards& most) {
  const Order& order = clue.table.order;
  const Unit forced = first_unit(order, clue.played);
  read_units(order, clue.tried, [&](Unit unit) {
    const bool unbeaten = clue.played == clue.tried || forced_sooner(order, unit, forced);
    if (unbeaten && unit.length() == 1)
      deny(most, clue.suit() & order.faces_on(above(bit(order.top(unit.faces)))), unit.width);
    return true;
  });
}

bool is_telling(const Clue& clue, int viewer) {
  const PublicState& table = clue.table;
  if (table.leading()) return is_throw(table.order, clue.tried);
  const Cards given = clue.played & table.trick.suit;
  return clue.seat != viewer &&
         (clue.revoke || given != clue.played || !holds(table.order, given, table.trick.shape));
}

}  // namespace

Faces Clue::suit() const {
  return table.leading() ? table.order.suit_faces(table.order.suit_of(tried.faces()))
                         : table.trick.suit;
}

bool Clue::fits(const Hands& hands) const {
  if (!table.leading()) return table.follows(hands[seat] + since[seat]).allows(played) != revoke;
  Hands then;
  std::ranges::transform(hands, since, then.begin(), std::plus());
  return really_led({table.order, std::span(then).first(table.players()), seat}, tried) == played;
}

Cards Clue::most_held(int holder, Faces tripled) const {
  Cards most = Cards::of(kAllFaces, 3);
  if (table.leading() && holder != seat) limit_rival(*this, most);
  if (!table.leading() && holder == seat && !revoke) limit_follower(*this, tripled, most);
  return most;
}

std::vector<Clue> clues_on_table(const View& view) {
  std::vector<Clue> clues;
  for (int seat = 0; seat < view.players(); ++seat)
    if (const Cards play = view.plays[seat]; play && seat != view.trick.leader) {
      const Clue clue{view, seat, play, play, bool(view.revoked >> seat & 1), view.plays};
      if (is_telling(clue, view.seat)) clues.push_back(clue);
    }
  return clues;
}

std::vector<Clue> clues_in_history(const View& view) {
  std::vector<Clue> clues;
  Hands since{};
  view.history.walk_back(view.played, [&](const auto& event, Cards played) {
    const auto& [before, tried, revoke] = event;
    since[before.turn()] += played;
    const Clue clue{before, before.turn(), tried, played, revoke, since};
    if (is_telling(clue, view.seat)) clues.push_back(clue);
  });
  std::ranges::reverse(clues);
  return clues;
}

}  // namespace shangyou::shengji

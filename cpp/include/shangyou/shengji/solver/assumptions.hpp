#pragma once

#include "shangyou/shengji/rules.hpp"

// What the proofs of Sheng Ji may assume of the rules, and so which shortcuts are on.

namespace shangyou::shengji {

enum Assumption : unsigned {
  // Four or six seats form two sides that alternate, and a Node holds all that decides the points.
  kSidesAlternate = 1 << 0,
  // A card matters only by its suit, its points and its place in the order. None is wild.
  kNoWildCards = 1 << 1,
  // So no face is paired in two hands.
  kThreeDecksAtMost = 1 << 2,
  // A follower owes only the led suit and shape. It is never bound to win, to ruff or to give
  // points.
  kFollowersChooseFreely = 1 << 3,
  // The attackers get twice the kitty for a last trick of one card, and never less for a longer
  // one.
  kSingleDoublesKitty = 1 << 4,
  kEveryAssumption = (1 << 5) - 1
};

// Are these only rules that the proofs were written for? A field or a value that is not named here
// makes it false, so a rule that is forgotten costs speed and never an answer. Name a new one once
// `assumptions_of` withholds all that it breaks, and Node plays by it.
constexpr bool proofs_know(const Rules& rules) {
  const Rules known{.preset = rules.preset,
                    .players = rules.players,
                    .decks = rules.decks,
                    .kitty = rules.kitty,
                    .declare = rules.declare,
                    .redeal_at = rules.redeal_at,
                    .kitty_multiplier = rules.kitty_multiplier,
                    .throws = rules.throws,
                    .failed_throw_penalty = rules.failed_throw_penalty,
                    .tractor_follow = rules.tractor_follow,
                    .throw_compare = rules.throw_compare,
                    .must_play = rules.must_play,
                    .protect_triples = rules.protect_triples,
                    .overturn_own_bid = rules.overturn_own_bid};
  const auto is_one_of = [](auto value, auto... values) { return ((value == values) || ...); };
  return rules == known &&
         is_one_of(rules.kitty_multiplier, KittyMultiplier::kFlat, KittyMultiplier::kCards,
                   KittyMultiplier::kUnit, KittyMultiplier::kPower) &&
         is_one_of(rules.tractor_follow, TractorFollow::kPairsOnly, TractorFollow::kPartial,
                   TractorFollow::kFull) &&
         is_one_of(rules.throw_compare, ThrowCompare::kLargestUnit, ThrowCompare::kHighestCard) &&
         is_one_of(rules.protect_triples, ProtectTriples::kNo, ProtectTriples::kYes,
                   ProtectTriples::kLoose);
}

constexpr unsigned assumptions_of(const Rules& rules) {
  if (!proofs_know(rules)) return 0;
  unsigned holding = kNoWildCards | kFollowersChooseFreely | kSingleDoublesKitty;
  if (rules.players == 4 || rules.players == 6) holding |= kSidesAlternate;
  if (rules.decks <= 3) holding |= kThreeDecksAtMost;
  return holding;
}

// Each is on just if all that its proof needs may be assumed.
struct Shortcuts {
  constexpr explicit Shortcuts(const Rules& rules, unsigned withheld = 0) {
    const unsigned holding = assumptions_of(rules) & ~withheld;
    const auto given = [holding](unsigned needed) { return (holding & needed) == needed; };
    constexpr unsigned kPlainTricks =
        kSidesAlternate | kNoWildCards | kThreeDecksAtMost | kFollowersChooseFreely;
    nodes = given(kPlainTricks);
    kitty_bounds = last_two_tricks = given(kPlainTricks | kSingleDoublesKitty);
  }

  // node.hpp, with the marks that table_entry.hpp and equivalent_moves.hpp share. A mark records
  // why a card won, and not why a duty bound a seat. Without these the search is
  // search/literal.hpp.
  bool nodes;
  bool kitty_bounds;     // kitty_bounds.hpp
  bool last_two_tricks;  // last_two_tricks.hpp
};

}  // namespace shangyou::shengji

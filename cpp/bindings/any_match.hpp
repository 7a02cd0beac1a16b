#pragma once

#include <variant>

#include "match_family.hpp"

// Python's Match, which is one class for every game. match.cpp has its steps, and match_facts.cpp
// its properties.

namespace shangyou::bindings {

// A match is its arguments and its moves, and nothing more.
struct AnyMatch {
  std::variant<climbing::Match, shengji::Match, guandan::Match> machine;
  py::object game;
  py::object position = py::none();  // that it started from, if it was not dealt
  py::object seed = py::none(), index = py::int_(0);
  py::tuple decks{}, setup{};  // their texts, and the other keywords as (name, value)
  // The moves are in pieces, so that a step does not copy those of a long match.
  py::tuple earlier_moves{}, latest_moves{};
  py::tuple revokes{};  // indexes in the moves
  Report report{};      // of the last move

  // Calls `use` with the family's match.
  template <class Use>
  auto with(Use use) const {
    return std::visit(use, machine);
  }

  int players() const {
    return with([](const auto& match) -> int { return match.rules().players; });
  }
  Phase phase() const {
    return with([](const auto& match) { return match.phase(); });
  }
  std::optional<int> turn() const {
    return with([](const auto& match) {
      return match.has_mover() ? std::optional(match.turn()) : std::nullopt;
    });
  }
  // Null in a match of another family, or from a position.
  template <class Machine>
  auto* phases() const {
    const auto* match = std::get_if<Machine>(&machine);
    return match && match->phases() ? &*match->phases() : nullptr;
  }

  // Null in a match without one.
  const climbing::Auction* auction() const {
    const auto* climbing = phases<climbing::Match>();
    return climbing ? climbing->auction() : nullptr;
  }

  py::tuple identity() const {
    return py::make_tuple(game, position, seed, index, decks, setup, earlier_moves, latest_moves,
                          revokes);
  }
};

// None unless cards are being played.
py::object match_state(const AnyMatch& self);
py::tuple match_moves(const AnyMatch& self);
std::string match_text(const AnyMatch& self);

void add_match_facts();

}  // namespace shangyou::bindings

#pragma once

#include "gil.hpp"
#include "opening.hpp"
#include "runs.hpp"
#include "shangyou/sim/match.hpp"

// The inside of Python's Match, which documents it. The parameter M is a game's bridge:
//
//   Engine, Match
//   read_deck(rules, given)   a checked Deck
//   read_move(match, given)   for the seat to move; throws IllegalMoveError
//   wrap(match, move)         for Python

namespace shangyou::bindings {

// All the cards in order, or a pile for each seat and then those left over.
inline Deck as_deck(py::handle given, const Deck::Layout& layout) {
  std::vector<std::string> texts;
  if (py::isinstance<py::str>(given)) {
    texts.emplace_back(as_text(given, "a deck"));
  } else if (const auto items = as_items(given, "a deck");
             std::ssize(items) == layout.players || std::ssize(items) == layout.players + 1) {
    for (const py::object& pile : items) texts.push_back(as_card_text(pile, "a pile"));
  } else {
    texts.push_back(as_card_text(py::cast(items), "a deck"));
  }
  Notation notation(layout.suits, layout.decks);
  for (const std::string& text : texts) notation.note(text);
  std::vector<Deck::Pile> piles;
  for (const std::string& text : texts) piles.push_back(notation.read(text));
  return {std::move(piles), layout};
}

// As `as_deck` takes it.
inline py::object deck_text(const Deck& deck) {
  const std::vector<std::string> texts = deck.texts();
  return texts.size() == 1 ? py::cast(texts.front()) : py::tuple(py::cast(texts));
}

// With the text of its decks.
template <class M>
std::pair<Shoe, py::tuple> as_shoe(const typename M::Engine::Rules& rules, py::handle seed,
                                   py::handle index, py::handle decks) {
  constexpr std::size_t kMostDecks = 2000;
  Shoe shoe(seed.is_none() ? std::nullopt : std::optional(as_seed(seed)), as_seed(index, "index"));
  std::vector<Deck> read;
  for (const py::object& deck : as_items(decks, "decks", kMostDecks)) {
    try {
      read.push_back(M::read_deck(rules, deck));
    } catch (const PositionError& error) {
      throw PositionError(error.reason().after("deck {deck_number}: ", read.size() + 1));
    }
  }
  shoe.add(read);
  return {shoe, as_tuple(read, deck_text)};
}

inline std::optional<int> as_optional_seat(py::handle seat, const char* what, int players) {
  if (seat.is_none()) return std::nullopt;
  return checked_seat<Error>(what, as_integer(seat, what), players);
}

template <class Match>
bool has_mover(const Match& match) {
  return !match.is_over() && !match.needs_deck();
}

template <class M>
auto read_match_move(const typename M::Match& match, py::handle given) {
  if (!has_mover(match)) throw IllegalMoveError(why_no_move(match.is_over()));
  return M::read_move(match, given);
}

template <class M>
py::object match_choice(const typename M::Match& match, py::handle name) {
  const auto policy = as_policy<typename M::Engine>(name, match.rules());
  if (!has_mover(match))
    throw Error(why_no_move(match.is_over()).after("there is nothing to choose: "));
  typename M::Match::Move move;
  without_gil([&](const Poll& poll) { move = match.choice(policy, poll); });
  return M::wrap(match, move);
}

// The moves of the policies, until the match is over or needs a deck.
template <class M>
py::list play_match_out(typename M::Match match, py::handle names) {
  const auto policies = as_policies<typename M::Engine>(names, match.rules());
  auto replayed = match;
  std::vector<typename M::Match::Move> made;
  without_gil([&](const Poll& poll) {
    for (; has_mover(match); match.play(made.back())) {
      poll();
      made.push_back(match.choice(policies[match.turn()], poll));
    }
  });
  py::list moves;
  for (const auto& move : made) {
    moves.append(M::wrap(replayed, move));
    replayed.play(move);
  }
  return moves;
}

template <class M>
py::class_<typename M::Match> bind_match(py::module_& module, const std::string& prefix) {
  using Match = typename M::Match;
  py::class_<Match> type(module, (prefix + "Match").c_str(), py::is_final(), not_instantiable());
  add_property<Match>("is_over", "", [](const Match& match) { return match.is_over(); });
  add_property<Match>("turn", "", [](const Match& match) {
    return has_mover(match) ? std::optional(match.turn()) : std::nullopt;
  });
  add_property<Match>("state", "", [](const Match& match) {
    return has_mover(match) && !match.is_opening() ? std::optional(match.state()) : std::nullopt;
  });
  add_property<Match>("last_round", "", [](const Match& match) { return match.last_round(); });
  add_property<Match>("rounds", "", [](const Match& match) { return match.rounds(); });
  type.def("view",
           [](const Match& match, py::handle given) {
             const int seat =
                 checked_seat<Error>("seat", as_integer(given, "seat"), match.rules().players);
             return match.is_opening() ? py::cast(match.opening_view(seat))
                                       : py::cast(match.view(seat));
           })
      .def("is_legal",
           [](const Match& match, py::handle move) {
             return accepts([&] { read_match_move<M>(match, move); });
           })
      .def("choice", &match_choice<M>)
      .def("play_out", &play_match_out<M>)
      .def("after",
           [](Match match, py::handle given) {
             const auto move = read_match_move<M>(match, given);
             const py::object wrapped = M::wrap(match, move);
             match.play(move);
             return py::make_tuple(match, wrapped);
           })
      .def("after_deal", [](Match match, py::handle given) {
        if (!match.needs_deck())
          throw IllegalMoveError("not_dealing", "the match takes a deck only in the phase dealing");
        const Deck deck = M::read_deck(match.rules(), given);
        match.deal(deck);
        return py::make_tuple(match, deck_text(deck));
      });
  return type;
}

}  // namespace shangyou::bindings

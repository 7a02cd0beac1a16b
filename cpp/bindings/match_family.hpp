#pragma once

#include "match.hpp"

// What differs between the families' matches: reading decks, setups and moves from Python.

namespace shangyou::bindings {

template <class Machine>
using BridgeOf =
    std::conditional_t<std::same_as<Machine, climbing::Match>, Climbing,
                       std::conditional_t<std::same_as<Machine, shengji::Match>, Shengji, Guandan>>;

// The arguments of Match() after the game.
struct MatchArguments {
  py::handle seed, index, decks, first, levels, dealer, open_bidding, deals;
};

// All the cards in order, or a pile for each seat and then those left over.
Deck read_deck(const climbing::Rules& rules, py::handle given);
Deck read_deck(const shengji::Rules& rules, py::handle given);
Deck read_deck(const guandan::Rules& rules, py::handle given);
// As `read_deck` takes it.
py::object deck_text(const Deck& deck);

// The number of deals in a match, from that argument or None. One for levels takes only None.
int read_deals(const climbing::Rules& rules, py::handle given);
template <class Rules>
int read_deals(const Rules& rules, py::handle given) {
  if (given.is_none()) return 0;
  throw RulesError("not_for_this_game",
                   "a match of {game} ends by its levels, not after so many deals", name_of(rules));
}

// These also add the arguments to `stored`, as files and pickles have them.
climbing::Phases::Setup read_setup(const climbing::Rules& rules, const MatchArguments& given,
                                   py::dict& stored);
shengji::Phases::Setup read_setup(const shengji::Rules& rules, const MatchArguments& given,
                                  py::dict& stored);
guandan::Phases::Setup read_setup(const guandan::Rules& rules, const MatchArguments& given,
                                  py::dict& stored);

MoveWrapper wrapper_of(const auto& /* the match */) { return {}; }
MoveWrapper wrapper_of(const shengji::Match& match);

Climbing::Hand wrap_hand(const climbing::Match& match, int seat);
Shengji::Hand wrap_hand(const shengji::Match& match, int seat);
Guandan::Hand wrap_hand(const guandan::Match& match, int seat);

// Their errors call the mover by its seat in the match.
climbing::Move read_play(const climbing::Match& match, py::handle move);
template <class Machine>
auto read_play(const Machine& match, py::handle move) {
  return BridgeOf<Machine>::read_move(match.state(), move);
}

template <class Machine>
typename Machine::State::Move read_revoke(const Machine&, py::handle) {
  throw IllegalMoveError("cannot_revoke", "only a follow in Sheng Ji can be a revoke");
}
shengji::Cards read_revoke(const shengji::Match& match, py::handle move);

// The moves that end with this seat's bid.
std::vector<climbing::Match::Move> moves_of_bid(const climbing::Match& match, int seat,
                                                py::handle bid);
std::vector<shengji::Cards> moves_of_bid(const shengji::Match& match, int seat, py::handle bid);
std::vector<guandan::Move> moves_of_bid(const guandan::Match& match, int seat, py::handle bid);

}  // namespace shangyou::bindings

#pragma once

#include "match.hpp"

// What differs between the families' matches: reading decks, setups and moves from Python.

namespace shangyou::bindings {

template <class Machine>
using BridgeOf = std::conditional_t<std::same_as<Machine, climbing::Match>, Climbing, Shengji>;

// The arguments of Match() after the game.
struct MatchArguments {
  py::handle seed, index, decks, first, levels, dealer, open_bidding, deals;
};

// All the cards in order, or a pile for each seat and then those left over.
Deck read_deck(const climbing::Rules& rules, py::handle given);
Deck read_deck(const shengji::Rules& rules, py::handle given);
// As `read_deck` takes it.
py::object deck_text(const Deck& deck);

// The number of deals in a match, from that argument or None. Sheng Ji's takes only None.
int read_deals(const climbing::Rules& rules, py::handle given);
int read_deals(const shengji::Rules& rules, py::handle given);

// These also add the arguments to `stored`, as files and pickles have them.
climbing::Phases::Setup read_setup(const climbing::Rules& rules, const MatchArguments& given,
                                   py::dict& stored);
shengji::Phases::Setup read_setup(const shengji::Rules& rules, const MatchArguments& given,
                                  py::dict& stored);

MoveWrapper wrapper_of(const climbing::Match& match);
MoveWrapper wrapper_of(const shengji::Match& match);

Climbing::Hand wrap_hand(const climbing::Match& match, int seat);
Shengji::Hand wrap_hand(const shengji::Match& match, int seat);

// Their errors call the mover by its seat in the match.
climbing::Move read_play(const climbing::Match& match, py::handle move);
shengji::Cards read_play(const shengji::Match& match, py::handle move);

climbing::Move read_revoke(const climbing::Match& match, py::handle move);
shengji::Cards read_revoke(const shengji::Match& match, py::handle move);

// The moves that end with this seat's bid.
std::vector<climbing::Match::Move> moves_of_bid(const climbing::Match& match, int seat,
                                                py::handle bid);
std::vector<shengji::Cards> moves_of_bid(const shengji::Match& match, int seat, py::handle bid);

}  // namespace shangyou::bindings

#include "match_family.hpp"

namespace shangyou::bindings {
namespace {

Deck as_deck(py::handle given, const Deck::Layout& layout) {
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

std::optional<int> read_seat(const char* name, py::handle given, int players, py::dict& stored) {
  if (given.is_none()) return std::nullopt;
  const int seat = checked_seat<Error>(name, as_integer(given, name), players);
  stored[name] = seat;
  return seat;
}

std::array<int, shengji::kSides> read_levels(py::handle given, py::dict& stored) {
  const auto first = shengji::Score().levels, levels = given.is_none() ? first : as_levels(given);
  if (levels != first) stored["levels"] = as_tuple(levels, level_text);
  return levels;
}

bool read_open_bidding(py::handle given, bool usual, py::dict& stored) {
  if (!given.is_none() && !py::isinstance<py::bool_>(given))
    refuse_type(given, "open_bidding", "True or False");
  const bool is_open = given.is_none() ? usual : given.cast<bool>();
  if (is_open) stored["open_bidding"] = true;
  return is_open;
}

}  // namespace

py::object deck_text(const Deck& deck) {
  const std::vector<std::string> texts = deck.texts();
  return texts.size() == 1 ? py::cast(texts.front()) : py::tuple(py::cast(texts));
}

Deck read_deck(const climbing::Rules& rules, py::handle given) {
  const Deck deck = as_deck(given, layout_of(rules));
  climbing::Hand left = rules.deck();  // which may be less than whole decks
  for (const Card card : deck.in_order(0))
    take(rules, left, climbing::only(climbing::rank_of(card)));
  return deck;
}

Deck read_deck(const shengji::Rules& rules, py::handle given) {
  const Deck deck = as_deck(given, layout_of(rules));
  refuse_redeal(rules, deck);
  return deck;
}

Deck read_deck(const guandan::Rules& rules, py::handle given) {
  return as_deck(given, layout_of(rules));
}

int read_deals(const climbing::Rules&, py::handle given) {
  if (given.is_none()) return 1;
  return static_cast<int>(as_bounded(given, "deals", 1, climbing::Phases::kMostDeals));
}

climbing::Phases::Setup read_setup(const climbing::Rules& rules, const MatchArguments& given,
                                   py::dict& stored) {
  if (!given.first.is_none()) require_auction(rules);
  if (!given.levels.is_none() || !given.dealer.is_none())
    throw RulesError("not_for_this_game", "{game} has no levels and no dealer", name_of(rules));
  const std::optional<int> first = read_seat("first", given.first, rules.players, stored);
  read_open_bidding(given.open_bidding, false, stored);  // every turn is open anyway
  const int deals = read_deals(rules, given.deals);
  if (deals > 1) stored["deals"] = deals;
  return {first, deals};
}

shengji::Phases::Setup read_setup(const shengji::Rules& rules, const MatchArguments& given,
                                  py::dict& stored) {
  read_deals(rules, given.deals);
  shengji::Phases::Setup setup;
  setup.first = read_seat("first", given.first, rules.players, stored);
  setup.dealer = read_seat("dealer", given.dealer, rules.players, stored);
  setup.levels = read_levels(given.levels, stored);
  setup.open_bidding =
      read_open_bidding(given.open_bidding, rules.declare == shengji::Declare::kBid, stored);
  return setup;
}

guandan::Phases::Setup read_setup(const guandan::Rules& rules, const MatchArguments& given,
                                  py::dict& stored) {
  read_deals(rules, given.deals);
  if (!given.dealer.is_none())
    throw RulesError("not_for_this_game", "{game} has no dealer; first is the seat that leads",
                     name_of(rules));
  const std::optional<int> first = read_seat("first", given.first, rules.players, stored);
  read_open_bidding(given.open_bidding, false, stored);  // every turn is open anyway
  return {first, read_levels(given.levels, stored)};
}

MoveWrapper wrapper_of(const shengji::Match& match) {
  return {match.is_opening() ? match.phases()->order() : match.state().order};
}

Climbing::Hand wrap_hand(const climbing::Match& match, int seat) { return {match.hand(seat)}; }
Shengji::Hand wrap_hand(const shengji::Match& match, int seat) {
  return {wrapper_of(match).order, match.hand(seat)};
}
Guandan::Hand wrap_hand(const guandan::Match& match, int seat) {
  return {match.hand(seat), match.is_opening() ? match.phases()->level() : match.state().level};
}

climbing::Move read_play(const climbing::Match& match, py::handle move) {
  if (value_if<SpokenBid>(move)) throw IllegalMoveError("auction_over", "the auction is over");
  const climbing::Hand hand = match.hand(match.turn());
  try {
    return climbing::read_move(match.state(), hand,
                               Climbing::as_move_cards(move, match.state(), hand), match.turn());
  } catch (const PositionError& error) {  // more cards of a rank than any hand holds
    throw IllegalMoveError(error.reason());
  }
}

shengji::Cards read_revoke(const shengji::Match& match, py::handle move) {
  const shengji::Cards hand = match.hand(match.turn());
  const shengji::Cards cards = Shengji::as_move_cards(wrapper_of(match).order, move, hand);
  if (match.phases() && match.phase() != Phase::kPlaying)
    throw IllegalMoveError("cannot_revoke", "only a follow can be a revoke");
  check_revoke(match.state(), hand, cards);
  return cards;
}

// Every seat is asked in an auction, so no pass is due.
std::vector<climbing::Match::Move> moves_of_bid(const climbing::Match& match, int seat,
                                                py::handle bid) {
  require_auction(match.rules());
  if (!match.is_opening()) throw IllegalMoveError("auction_over", "the auction is over");
  return {read_opening_move(match.opening_view(seat), bid)};
}

std::vector<shengji::Cards> moves_of_bid(const shengji::Match& match, int seat, py::handle bid) {
  if (!match.phases()) throw IllegalMoveError(shengji::no_open_bidding());
  const shengji::Cards cards =
      Shengji::as_move_cards(wrapper_of(match).order, bid, match.hand(seat));
  std::vector<shengji::Cards> moves(match.phases()->passes_before(seat, cards));
  moves.push_back(cards);
  return moves;
}

std::vector<guandan::Move> moves_of_bid(const guandan::Match& match, int, py::handle) {
  throw RulesError("not_for_this_game", "{game} has no bids", name_of(match.rules()));
}

}  // namespace shangyou::bindings

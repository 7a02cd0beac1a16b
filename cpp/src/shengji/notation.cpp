#include "shangyou/shengji/notation.hpp"

#include <algorithm>
#include <array>

#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::shengji {
namespace {

constexpr std::array<std::string_view, 4> kSuitNames = {"spades", "hearts", "diamonds", "clubs"};
constexpr auto kNoTrumpWords = std::to_array<std::string_view>(
    {"", "none", "nt", "notrump", "notrumps", "无主", "無主", "无将", "無將"});

std::string face_text(const Order& order, Faces face) {
  const int index = countr_zero(order.to_deck(face));
  if (face & kJokers) return {kRankLetters[kRanks + index - 4 * kRanks]};
  return {kRankLetters[index % kRanks], kSuitLetters[index / kRanks]};
}

int printed_suit(const Order& order, int suit) {
  return countr_zero(order.to_deck(bit(kSuitStride * suit))) / kRanks;
}

// The one card that the text spells, if it does.
Card only_card(std::string_view text) {
  try {
    if (const auto cards = parse_cards(text); cards.size() == 1) return cards.front();
  } catch (const NotationError&) {
  }
  return {};
}

}  // namespace

Cards parse_hand(const Order& order, std::string_view text) {
  Cards cards;
  for (const Card card : parse_cards(text, Suits::kNeeded)) {
    const Faces face = card.suit ? order.face(static_cast<int>(kRankLetters.find(card.rank)),
                                              static_cast<int>(kSuitLetters.find(card.suit)))
                       : card.rank == 'B' ? kSmallJoker
                                          : kBigJoker;
    if (cards.triples() & face)
      throw PositionError(
          concat("too many copies of ", face_text(order, face), ": no game has more than 3"));
    cards += Cards::of(face);
  }
  return cards;
}

int parse_level(std::string_view text) {
  const Card card = only_card(text);
  if (!card.rank || card.suit || card.is_joker())
    throw NotationError(concat("a level is a rank from 2 to A, not ", quote(text)));
  return static_cast<int>(kRankLetters.find(card.rank));
}

int parse_trump(std::string_view text) {
  const std::string name = fold_name(text);
  if (std::ranges::count(kNoTrumpWords, name)) return kNoTrump;
  for (int suit = 0; suit < std::ssize(kSuitNames); ++suit)
    if (name == kSuitNames[suit] || name + 's' == kSuitNames[suit]) return suit;
  if (const Card card = only_card('A' + name); card.suit)
    return static_cast<int>(kSuitLetters.find(card.suit));
  throw NotationError(concat("trump must be S, H, D, C or None, not ", quote(text)));
}

std::vector<std::string> card_names(const Order& order, Cards cards) {
  std::vector<std::string> names;
  for (Faces left = cards.faces(); left; left &= left - 1)
    names.insert(names.end(), cards.copies(lowest_bit(left)), face_text(order, lowest_bit(left)));
  return names;
}

std::string to_text(const Order& order, Cards cards) {
  std::string text;
  for (const std::string& name : card_names(order, cards))
    text.append(text.empty() ? 0 : 1, ' ').append(name);
  return text;
}

std::string level_text(int level) { return {kRankLetters[level]}; }

std::string_view suit_name(const Order& order, int suit) {
  return suit == kTrumps ? "trumps" : kSuitNames[printed_suit(order, suit)];
}

char suit_letter(const Order& order, int suit) { return kSuitLetters[printed_suit(order, suit)]; }

std::string_view form_name(Form form) {
  if (form.length > 1) return form.width == 2 ? "tractor" : "triple_tractor";
  return form.width == 1 ? "single" : form.width == 2 ? "pair" : "triple";
}

}  // namespace shangyou::shengji

#include "shangyou/shengji/notation.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "shangyou/core/card_tokens.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::shengji {
namespace {

constexpr std::array<std::string_view, 4> kSuitNames = {"spades", "hearts", "diamonds", "clubs"};
constexpr auto kNoTrumpWords = std::to_array<std::string_view>(
    {"", "none", "nt", "notrump", "notrumps", "无", "无主", "无将"});
constexpr auto kTrumpWords =
    std::to_array<std::string_view>({"trump", "trumps", "主", "主牌", "将牌"});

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

// The printed suit that the text names, if it does.
std::optional<int> named_suit(std::string_view text) {
  const std::string name = fold_name(text);
  for (int suit = 0; suit < std::ssize(kSuitNames); ++suit)
    if (name == kSuitNames[suit] || name + 's' == kSuitNames[suit] ||
        card_text::suit_named(text) == kSuitLetters[suit])
      return suit;
  return std::nullopt;
}

Cards packed(const Order& order, const std::vector<Card>& written) {
  Cards cards;
  for (const Card card : written) {
    const Faces face = card.suit ? order.face(static_cast<int>(kRankLetters.find(card.rank)),
                                              static_cast<int>(kSuitLetters.find(card.suit)))
                       : card.rank == 'B' ? kSmallJoker
                                          : kBigJoker;
    if (cards.triples() & face)
      throw PositionError("too_many_for_any_game",
                          "too many copies of {card}: no game has more than 3",
                          face_text(order, face));
    cards += Cards::of(face);
  }
  return cards;
}

}  // namespace

std::string face_text(const Order& order, Faces face) {
  const int index = countr_zero(order.to_deck(face));
  if (face & kJokers) return {kRankLetters[kRanks + index - 4 * kRanks]};
  return {kRankLetters[index % kRanks], kSuitLetters[index / kRanks]};
}

Cards parse_hand(const Order& order, std::string_view text, const Notation& notation) {
  return packed(order, notation.read(text));
}

Cards parse_play(const Order& order, std::string_view text, Cards hand, const Notation& notation) {
  const auto held = [&](const std::vector<Card>& cards) {
    return hand.contains(packed(order, cards));
  };
  return packed(order, notation.read_move(text, hand ? std::cref(held) : Notation::Fits()));
}

int parse_level(std::string_view text) {
  const Card card = only_card(text);
  if (!card.rank || card.suit || card.is_joker())
    throw NotationError("not_a_level", "a level is a rank from 2 to A, not {value!q}", text);
  return static_cast<int>(kRankLetters.find(card.rank));
}

int parse_trump(std::string_view text) {
  if (std::ranges::count(kNoTrumpWords, fold_name(text))) return kNoTrump;
  if (const auto suit = named_suit(text)) return *suit;
  throw NotationError(not_a_choice("trump", text, {"S", "H", "D", "C", "None"}));
}

int parse_suit(const Order& order, std::string_view text) {
  if (std::ranges::count(kTrumpWords, fold_name(text))) return kTrumps;
  const auto printed = named_suit(text);
  if (!printed)
    throw NotationError(not_a_choice("the suit of a lack", text, {"S", "H", "D", "C", "trump"}));
  return *printed == order.trump() ? kTrumps : order.place(*printed);
}

std::vector<std::string> card_names(const Order& order, Cards cards) {
  std::vector<std::string> names;
  for (Faces left = cards.faces(); left; left &= left - 1)
    names.insert(names.end(), cards.copies(lowest_bit(left)), face_text(order, lowest_bit(left)));
  return names;
}

std::string to_text(const Order& order, Cards cards) {
  std::string text;
  for (Faces left = cards.faces(); left; left &= left - 1) {
    const std::string name = face_text(order, lowest_bit(left));
    for (int copies = cards.copies(lowest_bit(left)); copies; --copies)
      text.append(text.empty() ? 0 : 1, ' ').append(name);
  }
  return text;
}

std::string_view suit_name(const Order& order, int suit) {
  return suit == kTrumps ? "trumps" : kSuitNames[printed_suit(order, suit)];
}

char suit_letter(const Order& order, int suit) { return kSuitLetters[printed_suit(order, suit)]; }

std::string_view form_name(Form form) {
  if (form.length > 1) return form.width == 2 ? "tractor" : "triple_tractor";
  return form.width == 1 ? "single" : form.width == 2 ? "pair" : "triple";
}

std::string_view pattern_name(const Order& order, Cards cards) {
  if (!cards) return "pass";
  if (!order.one_suit(cards.faces())) return "mixed";
  const Shape shape = shape_of(order, cards);
  return shape.is_throw() ? "throw" : form_name(shape.first);
}

}  // namespace shangyou::shengji

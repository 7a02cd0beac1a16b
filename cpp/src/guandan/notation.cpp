#include "shangyou/guandan/notation.hpp"

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::guandan {
namespace {

std::string face_text(Faces face) {
  const int rank = lowest_rank(face);
  if (rank > kAce) return {kRankLetters[rank]};
  return {kRankLetters[rank], kSuitLetters[countr_zero(face) % kSuits]};
}

Cards packed(const std::vector<Card>& written) {
  Cards left = kDeck;
  for (const Card card : written) take(left, Cards::of(face_of(card)));
  return kDeck - left;
}

}  // namespace

Faces face_of(Card card) {
  return only(static_cast<int>(kRankLetters.find(card.rank)))
         << (card.suit ? kSuitLetters.find(card.suit) : 0);
}

void take(Cards& left, Cards cards) {
  if (const Faces face = lowest_bit(left.short_of(cards)))
    throw PositionError("too_many_copies",
                        "too many copies of {card}: {given}, where the game has {most}",
                        face_text(face), 2 + cards.copies(face) - left.copies(face), 2);
  left -= cards;
}

Cards parse_hand(std::string_view text, const Notation& notation) {
  return packed(notation.read(text));
}

Laid parse_play(std::string_view text, Cards hand, const Notation& notation) {
  const auto held = [&](const std::vector<Card>& written) {
    Cards left = hand;
    return std::ranges::all_of(written, [&](Card card) {
      return std::exchange(left, left.without(Cards::of(face_of(card)))).copies(face_of(card));
    });
  };
  const climbing::WithReading parts = climbing::split_reading(text);
  Laid laid = packed(notation.read_move(parts.cards, std::cref(held)));
  laid.pattern = parts.pattern;
  if (parts.top) laid.top_rank = lowest_rank(face_of(*parts.top));
  return laid;
}

Names card_names(Cards cards, std::optional<int> level) {
  const Faces raised = level ? faces_of(only(*level)) : 0, wild = level ? wild_face(*level) : 0;
  Names names;
  for (const Faces part : {~raised & ~kJokers, raised & ~wild, wild, kJokers})
    for (Faces left = cards.faces() & part; left; left &= left - 1)
      names.insert(names.end(), cards.copies(lowest_bit(left)), face_text(lowest_bit(left)));
  return names;
}

std::string to_text(Cards cards, std::optional<int> level) {
  std::string text;
  for (const std::string& name : card_names(cards, level))
    text.append(text.empty() ? 0 : 1, ' ').append(name);
  return text;
}

std::string to_text(const Move& move) {
  if (move.is_pass()) return "pass";
  if (!move.named) return to_text(move.cards);
  return climbing::with_reading(to_text(move.cards), move.pattern, kRankLetters[move.rank]);
}

}  // namespace shangyou::guandan

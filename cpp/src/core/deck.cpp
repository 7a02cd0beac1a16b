#include "shangyou/core/deck.hpp"

#include <map>

#include "shangyou/core/errors.hpp"

namespace shangyou {
namespace {

std::string card_name(Card card) {
  return card.suit ? std::string{card.rank, card.suit} : std::string{card.rank};
}

}  // namespace

Deck::Deck(std::vector<Pile> piles, const Layout& layout)
    : piles_(std::move(piles)), layout_(layout) {
  if (std::ssize(piles_) == layout.players) piles_.emplace_back();
  check_sizes();
  check_copies();
}

Deck::Pile Deck::in_order(int first) const {
  if (piles_.size() == 1) return piles_.front();
  Pile cards;
  auto spare = piles_.back().begin();
  for (int place = 0; place < layout_.cards; ++place) {
    const int stack = place % layout_.stacks, lap = place / layout_.stacks;
    const bool is_held = stack < layout_.players && lap < layout_.hand_size;
    cards.push_back(is_held ? piles_[(first + stack) % layout_.players][lap] : *spare++);
  }
  return cards;
}

std::vector<std::string> Deck::texts() const {
  std::vector<std::string> texts;
  for (const Pile& pile : piles_) {
    std::vector<std::string> names;
    for (const Card card : pile) names.push_back(card_name(card));
    texts.push_back(join(names, " "));
  }
  return texts;
}

void Deck::check_sizes() const {
  const auto check = [](const Pile& pile, int owed, std::string_view what) {
    if (std::ssize(pile) != owed)
      throw PositionError("deck_size", "{} must have {owed} cards, not {given}", what, owed,
                          pile.size());
  };
  const int total = layout_.cards;
  if (piles_.size() == 1) return check(piles_.front(), total, "a deck");
  if (!layout_.hand_size)
    throw PositionError(
        "deck_size",
        "the hands differ in size, so give all {owed} cards as one pile, not as {given}", total,
        layout_.players);
  for (int seat = 0; seat < layout_.players; ++seat)
    check(piles_[seat], layout_.hand_size, concat("the pile of seat ", seat));
  check(piles_.back(), total - layout_.players * layout_.hand_size, "the pile after the seats'");
}

// The total is right, so no card is missing unless another is there too often.
void Deck::check_copies() const {
  const bool suited = layout_.suits == Suits::kNeeded;
  std::map<std::pair<char, char>, int> copies;
  for (const Pile& pile : piles_)
    for (const Card card : pile) ++copies[{card.rank, suited ? card.suit : '\0'}];
  for (const auto& [face, given] : copies) {
    const Card card{face.first, face.second};
    if (const int most = layout_.decks * (suited || card.is_joker() ? 1 : 4); given > most)
      throw PositionError("too_many_copies",
                          "too many copies of {card}: {given}, where the game has {most}",
                          card_name(card), given, most);
  }
}

}  // namespace shangyou

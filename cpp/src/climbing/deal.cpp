#include "shangyou/climbing/deal.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "shangyou/climbing/position.hpp"

namespace shangyou::climbing {
namespace {

constexpr int kDeckSize = size(kDeck);

// A card is 4 * rank + suit, with the suits in the order that decides who leads.
constexpr auto kThreeDecks = [] {
  std::array<std::uint8_t, 3 * kDeckSize> cards{};
  for (int index = 0; index < 3 * kDeckSize; ++index) {
    const int card = index % kDeckSize;
    cards[index] = static_cast<std::uint8_t>(card == kDeckSize - 1 ? 4 * kBigJoker : card);
  }
  return cards;
}();

constexpr Hand as_hand(std::uint8_t card) { return bit(card & ~3); }

using Shuffled = std::span<const std::uint8_t>;

void deal_stacks(State& state, Shuffled cards) {
  std::size_t lowest = SIZE_MAX;  // 256 * card + its place in the pack
  for (int seat = 0; seat < state.players(); ++seat) {
    Hand hand = 0;
    for (std::size_t index = seat; index < cards.size(); index += state.rules.stacks) {
      hand += as_hand(cards[index]);
      lowest = std::min(lowest, 256 * cards[index] + index);
    }
    state.hands[seat] = hand;
  }
  state.turns.turn = static_cast<std::uint8_t>(lowest) % state.rules.stacks;
}

void deal_landlord(State& state, Shuffled cards) {
  for (int seat = 0; seat < state.players(); ++seat)
    for (const auto card : cards.subspan(seat * kPeasantCards, kPeasantCards))
      state.hands[seat] += as_hand(card);
  for (const auto card : cards.last(kLandlordExtra)) state.shown += as_hand(card);
  state.hands[0] += state.shown;
}

void trade_for_threes(State& state) {
  const auto hands = std::span(state.hands).first(state.players());
  for (Hand& hand : hands) {
    if (count(hand, 0)) continue;
    state.traded.seats |= seat_bit(&hand - hands.data());
    Hand& richest = *std::ranges::max_element(hands, {}, [](Hand held) { return count(held, 0); });
    const Hand given = only(lowest_rank(hand));
    richest += given - kThree;
    hand += kThree - given;
  }
}

// The seat that draws first.
int pull_card(const Rules& rules, Random& random) {
  const int pulled = kThreeDecks[random.below(kDeckSize)] / 4;
  return (pulled > kTwo ? 0 : (pulled + 2) % 13 + 1) % rules.players;
}

void deal_whole_deck(State& state, Shuffled cards, int opener) {
  const std::size_t players = state.players();
  for (std::size_t first = 0; first < players; ++first) {
    Hand hand = 0;
    for (std::size_t index = first; index < cards.size(); index += players)
      hand += as_hand(cards[index]);
    state.hands[(opener + first) % players] = hand;
  }
}

// Who is dealt the card at a place in the pack. It may be a stack beyond the players.
int seat_at(const Rules& rules, int opener, int place) {
  if (rules.deal == DealRule::kLandlord) return place / kPeasantCards % kBidders;
  if (rules.deal == DealRule::kStacks) return place % rules.stacks;
  return (opener + place) % rules.players;
}

// Moves the cards that the rules use to the front of whole decks, and returns them.
std::span<std::uint8_t> cards_in_use(const Rules& rules, std::span<std::uint8_t> decks) {
  const Hand deck = rules.deck();
  if (rules.pack != Pack::kWhole)
    std::ignore = std::remove_if(decks.begin(), decks.begin() + kDeckSize,
                                 [deck](int card) { return card % 4 >= count(deck, card / 4); });
  return decks.first(size(deck));
}

State deal_out(const Rules& rules, Shuffled cards, int opener) {
  State state;
  state.rules = rules;
  state.turns.live = seat_bit(rules.players) - 1;
  switch (rules.deal) {
    case DealRule::kStacks:
      deal_stacks(state, cards);
      break;
    case DealRule::kLandlord:
      deal_landlord(state, cards);
      break;
    case DealRule::kWholeDeck:
      deal_whole_deck(state, cards, opener);
      break;
  }
  if (rules.ends_on_three()) trade_for_threes(state);
  return state;
}

// `arrange` may reorder the shuffled cards.
template <class Arrange>
State shuffle_and_deal(const Rules& rules, Random& random, Arrange arrange) {
  auto decks = kThreeDecks;
  const auto cards = cards_in_use(rules, decks);
  random.shuffle(cards);
  const int opener = rules.deal == DealRule::kWholeDeck ? pull_card(rules, random) : 0;
  arrange(cards, opener);
  return deal_out(rules, cards, opener);
}

// Moves every hand, and the lead, so many seats on.
State turned(State state, int seats) {
  const auto hands = std::span(state.hands).first(state.players());
  std::rotate(hands.begin(), hands.end() - seats, hands.end());
  state.turns.turn = (state.turn() + seats) % state.players();
  return state;
}

// A trade for a 3 can take a fixed card away.
bool keeps(State state, std::span<const FixedCard> fixed) {
  for (const FixedCard card : fixed) {
    if (!count(state.hands[card.seat], card.face)) return false;
    state.hands[card.seat] -= only(card.face);
  }
  return true;
}

}  // namespace

int hand_size(const Rules& rules, int seat) {
  const int cards = size(rules.deck());
  if (rules.deal == DealRule::kLandlord) return kPeasantCards + (seat ? 0 : kLandlordExtra);
  if (rules.deal == DealRule::kStacks) return (cards - 1 - seat) / rules.stacks + 1;
  return (cards - 1) / rules.players + 1;
}

State deal(const Rules& rules, Random& random) {
  return run_hot([&] { return shuffle_and_deal(rules, random, [](auto, int) {}); });
}

Deck::Layout layout_of(const Rules& rules) {
  Deck::Layout layout{rules.decks, rules.players, kPeasantCards, Suits::kOptional,
                      size(rules.deck())};
  if (rules.deal == DealRule::kLandlord) {
    layout.stacks = kBidders;
    return layout;
  }
  if (rules.deal == DealRule::kStacks) layout.stacks = rules.stacks;
  const bool differ =
      hand_sizes_vary(rules) || hand_size(rules, 0) != hand_size(rules, rules.players - 1);
  layout.hand_size = differ ? 0 : hand_size(rules, 0);
  return layout;
}

State deal_from(const Rules& rules, int winner, Random& random) {
  return turned(deal(rules, random), winner);
}

State deal_from(const Rules& rules, int winner, const Deck& deck) {
  constexpr std::string_view kSuits = "SHCD";
  std::vector<std::uint8_t> cards;
  for (const Card card : deck.in_order(winner))
    cards.push_back(
        static_cast<std::uint8_t>(4 * rank_of(card) + (card.suit ? kSuits.find(card.suit) : 0)));
  if (rules.deal == DealRule::kLandlord) {  // a shuffle is dealt in blocks, but a deck goes round
    const auto round = cards;
    for (int place = 0; place < kBidders * kPeasantCards; ++place)
      cards[place % kBidders * kPeasantCards + place / kBidders] = round[place];
  }
  return turned(deal_out(rules, cards, 0), winner);
}

void Dealing::check_copies(const Rules& rules, std::span<const FixedCard> fixed) {
  Hand left = rules.deck();
  for (const FixedCard card : fixed) take(rules, left, only(card.face));
}

int Dealing::most_of(const Rules& rules, const Bound& bound) {
  return std::min(count_bombs(rules, rules.deck()), (most_cards(rules, bound.seat) + 2) / 4);
}

std::optional<State> Dealing::deal(const Rules& rules, const Constraints& constraints,
                                   Random& random) {
  bool fits = false;
  const State state = shuffle_and_deal(rules, random, [&](auto cards, int opener) {
    fits = fix_cards(
        cards, constraints, [&](int place) { return seat_at(rules, opener, place); },
        [](int card) { return card / 4; }, random);
  });
  return fits && keeps(state, constraints.fixed) ? std::optional(state) : std::nullopt;
}

int Dealing::measure(const State& state, const Bound& bound) {
  return count_bombs(state.rules, state.hands[bound.seat]);
}

}  // namespace shangyou::climbing

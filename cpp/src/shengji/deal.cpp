#include "shangyou/shengji/deal.hpp"

#include <algorithm>
#include <functional>
#include <optional>

#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {
namespace {

constexpr auto kThreeDecks = [] {
  std::array<std::uint8_t, 3 * kDeckSize> cards{};
  for (int index = 0; index < 3 * kDeckSize; ++index) cards[index] = index % kDeckSize;
  return cards;
}();

constexpr Order kAnyOrder;

int points_in_deck_order(Cards cards) {
  constexpr Word kFives = kAnyOrder.to_deck(kAnyOrder.fives());
  constexpr Word kTens = kAnyOrder.to_deck(kAnyOrder.tens());
  return 5 * (cards & kFives).size() + 10 * (cards & kTens).size();
}

Cards gather(const Pack& pack, int start, int end, int stride) {
  Cards cards;
  for (int index = start; index < end; index += stride) cards += Cards::of(bit(pack.cards[index]));
  return cards;
}

bool deal_stacks(const Rules& rules, Pack& pack) {
  const int total = rules.decks * kDeckSize, dealt = total - rules.kitty;
  for (int seat = 0; seat < rules.players; ++seat) {
    pack.stacks[seat] = gather(pack, seat, dealt, rules.players);
    if (points_in_deck_order(pack.stacks[seat]) <= rules.redeal_at) return false;
  }
  pack.kitty = gather(pack, dealt, total, 1);
  return true;
}

// The place in the pack of the level card that names trump.
std::optional<int> naming_card(const Rules& rules, const Pack& pack, int level, int chooser) {
  const Word level_cards = (bit(0) | bit(kRanks) | bit(2 * kRanks) | bit(3 * kRanks)) << level;
  const int dealt = rules.decks * kDeckSize - rules.kitty;
  const int stride = rules.declare == Declare::kDraw ? rules.players : 1;
  for (int step = 0; step < stride; ++step)
    for (int place = (chooser + step) % stride; place < dealt; place += stride)
      if (bit(pack.cards[place]) & level_cards) return place;
  return std::nullopt;
}

Cards lowest_cards(const Order& order, Cards hand, int wanted) {
  Cards taken;
  const auto take_from = [&](Faces faces) {
    for (Faces left; wanted && (left = (hand - taken).faces() & faces); --wanted)
      taken += Cards::of(lowest_bit(left));
  };
  for (int rank = 0; wanted && rank < kRanks; ++rank)
    take_from(order.rank_faces(rank) & ~order.trumps());
  take_from(order.trumps());
  return taken;
}

std::span<std::uint8_t> shuffle(const Rules& rules, Pack& pack, Random& random) {
  pack.cards = kThreeDecks;
  const auto cards = std::span(pack.cards).first(rules.decks * kDeckSize);
  random.shuffle(cards);
  return cards;
}

int first_chooser(const Rules& rules, Random& random) {
  return rules.declare == Declare::kDraw ? random.below(rules.players) : 0;
}

State first_round(const Rules& rules, const Pack& pack, int level = 0,
                  std::optional<int> trump = {}, std::optional<int> given_dealer = {}) {
  const std::optional<int> place =
      trump ? std::nullopt : naming_card(rules, pack, level, given_dealer.value_or(pack.drawn));
  const Order order(level, place ? pack.cards[*place] / kRanks : trump.value_or(kNoTrump));
  const int namer = place.value_or(0) % rules.players, dealer = given_dealer.value_or(namer);
  Hands shown{};
  if (place) shown[namer] = Cards::of(order.face(level, order.trump()));
  State state = take_up_kitty(rules, pack, 0, order, dealer, shown);
  bury(state, lowest_cards(order, state.hands[dealer], rules.kitty));
  return state;
}

Cards card_of(const Order& order, FixedCard card) {
  return Cards::of(order.from_deck(bit(card.face)));
}

// The dealer can bury a fixed card.
bool keeps(const State& state, std::span<const FixedCard> fixed) {
  Cards wanted;
  for (const FixedCard card : fixed)
    if (card.seat == state.dealer) wanted += card_of(state.order, card);
  return state.hands[state.dealer].contains(wanted);
}

}  // namespace

Pack::Pack(const Rules& rules, Random& stream) {
  Random random = stream;  // a copy can stay in a register
  do {
    shuffle(rules, *this, random);
  } while (!deal_stacks(rules, *this));
  drawn = first_chooser(rules, random);
  stream = random;
}

Pack::Pack(Rules rules, std::span<const std::uint8_t> in_order) : cards{} {
  std::ranges::copy(in_order, cards.begin());
  rules.redeal_at = kNoRedeal;
  deal_stacks(rules, *this);
}

State take_up_kitty(const Rules& rules, const Pack& pack, int first, const Order& order, int dealer,
                    const Hands& shown) {
  Hands hands{};
  for (int stack = 0, seat = first; stack < rules.players; ++stack, seat = rules.next_seat(seat))
    hands[seat] = order.from_deck(pack.stacks[stack]);
  State state = State::start(rules, order, dealer, hands, order.from_deck(pack.kitty));
  state.hands[dealer] += std::exchange(state.kitty, {});
  state.shown = shown;
  if (rules.kitty) state.shown[dealer] = {};  // it may bury them
  return state;
}

State deal(const Rules& rules, Random& random) {
  return run_hot([&] { return first_round(rules, Pack(rules, random)); });
}

void Dealing::check_copies(const Rules& rules, std::span<const FixedCard> fixed) {
  PublicState table;
  table.rules = rules;
  Cards left = Cards::of(kAllFaces, rules.decks);
  for (const FixedCard card : fixed) take(table, left, card_of(table.order, card));
}

int Dealing::most_cards(const Rules& rules, int) { return rules.hand_size(); }

int Dealing::most_of(const Rules& rules, const Bound& bound) {
  return bound.measure == kPoints ? 100 * rules.decks
                                  : std::min(18 * rules.decks, rules.hand_size());
}

std::optional<Pack> Dealing::pack(const Rules& rules, const Constraints& constraints,
                                  Random& random) {
  Pack pack;
  const auto seat_at = [&](int place) {
    return place < rules.players * rules.hand_size() ? place % rules.players : -1;
  };
  if (!fix_cards(shuffle(rules, pack, random), constraints, seat_at, std::identity(), random) ||
      !deal_stacks(rules, pack))
    return std::nullopt;
  pack.drawn = first_chooser(rules, random);
  return pack;
}

std::optional<State> Dealing::deal(const Rules& rules, const Constraints& constraints,
                                   Random& random) {
  const std::optional<Pack> shuffled = pack(rules, constraints, random);
  if (!shuffled) return std::nullopt;
  const State state =
      first_round(rules, *shuffled, constraints.level, constraints.trump, constraints.dealer);
  return keeps(state, constraints.fixed) ? std::optional(state) : std::nullopt;
}

int Dealing::measure(const State& state, const Bound& bound) {
  const Cards hand = state.hands[bound.seat];
  return bound.measure == kPoints ? state.order.points(hand) : (hand & state.order.trumps()).size();
}

}  // namespace shangyou::shengji

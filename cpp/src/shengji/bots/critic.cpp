// What the critic sees of a round, what its forecasts are worth, and the rounds that it learns
// from.

#include <cmath>

#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/model.hpp"

namespace shangyou::shengji {
namespace features {

// Seats are the leader, the next, the leader's partners and the other opponents. The second bin of
// most is whether the suit is trumps.
struct CriticLayout : RoundLayout {
  Feature<4> dealer{rows};
  Feature<7, 6> kitty_points_cards{rows};
  Feature<4, 2, 2, 3, 9> copies_points_rivals_above{rows};
  Feature<4, 2, 2, 4> tractor_pairs_above{rows};
  Feature<4, 7, 6> length_shortest_rival{rows};
  Feature<4, 2, 4, 4> void_ruffs_rival_points_length{rows};
  Feature<4, 2, 5, 4> winners_partner_points{rows};
  Feature<4, 14, 7> trumps_over_rivals{rows};
  Feature<4, 4, 4> top_trumps_cards{rows};
};
inline constexpr CriticLayout kCritic;

}  // namespace features

namespace {

constexpr float kPointsInAnOutput = 50;

// The points in the hands, and the kitty's at the least that they are multiplied by.
float points_in_play(const State& state) {
  int points = 2 * state.order.points(state.kitty);
  for (const Cards hand : state.hands) points += state.order.points(hand);
  return static_cast<float>(points);
}

void describe_holding(const State& state, int seat, int slot, int suit, net::Input& input) {
  using namespace features;
  const Order& order = state.order;
  const Faces faces = order.suit_faces(suit);
  const bool trumps = suit == kTrumps;
  const Cards held = state.hands[seat] & faces;
  Cards rivals, partners;
  Faces rival_pairs = 0;
  int shortest = kLargestHand, longest = 0, safe_rounds = kLargestHand;
  for (int other = 0; other < state.players(); ++other) {
    const Cards cards = state.hands[other] & faces;
    if (Rules::same_side(seat, other)) {
      if (other != seat) partners += cards;
      continue;
    }
    rivals += cards;
    rival_pairs |= cards.pairs();
    shortest = std::min(shortest, cards.size());
    longest = std::max(longest, cards.size());
    if (!trumps && state.hands[other] & order.trumps())
      safe_rounds = std::min(safe_rounds, cards.size());
  }

  const Rungs paired = order.rungs(held.pairs());
  const Faces in_tractors = order.faces_on(paired & (paired >> 1 | paired << 1));
  int winners = 0;
  for (Faces left = held.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left), higher = higher_faces(order, faces, face);
    const int above = (rivals & higher).size(), copies = held.copies(face);
    winners += above ? 0 : copies;
    input.add(kCritic.copies_points_rivals_above(slot, trumps, copies - 1, fives_on(order, face),
                                                 band(above)));
    if (copies > 1)
      input.add(kCritic.tractor_pairs_above(slot, trumps, (face & in_tractors) != 0,
                                            popcount(rival_pairs & higher)));
  }
  input.add(kCritic.winners_partner_points(slot, trumps, std::min(winners, safe_rounds),
                                           (order.points(partners) + 5) / 10));
  if (trumps) {
    input.add(kCritic.trumps_over_rivals(slot, held.size(), (held.size() - longest + 7) / 2));
    input.add(kCritic.top_trumps_cards(slot, winners, state.hand_size / 4));
  } else if (held.size() > 1) {
    input.add(kCritic.length_shortest_rival(slot, held.size() - 2, shortest));
  } else {
    const bool ruffs = static_cast<bool>(state.hands[seat] & order.trumps());
    input.add(kCritic.void_ruffs_rival_points_length(
        slot, held.size(), ruffs ? 1 + (order.points(rivals) + 10) / 15 : 0, shortest));
  }
}

}  // namespace

const net::Dimensions Model::kCritic{features::kCritic.rows, net::kBlock, 8};

void Model::describe(const World& world, int, net::Input& input) {
  using features::kCritic;
  const int leader = world.turn(), players = world.players(), cards = world.hand_size;
  const auto slot_of = [&](int seat) {
    const int ahead = (seat + players - leader) % players;
    return ahead < 2 ? ahead : 2 + ahead % 2;
  };
  input.head = 2 * ((cards > 3) + (cards > 8) + (cards > 16)) + world.attacks(leader);
  features::describe_round(world, leader, input);
  input.add(kCritic.dealer(slot_of(world.dealer)));
  input.add(kCritic.kitty_points_cards(world.order.points(world.kitty) / 5,
                                       features::band(cards - 1) * 2 / 3));
  for (int seat = 0; seat < players; ++seat)
    for (int suit = 0; suit < kSuits; ++suit)
      if (world.order.suit_faces(suit)) describe_holding(world, seat, slot_of(seat), suit, input);
}

std::optional<Forecast> Model::result(const World& world, int) {
  if (!is_over(world)) return std::nullopt;
  return Forecast{static_cast<float>(std::min<Points>(world.points, 150 * world.rules.decks)), 0};
}

// The critic says how far the attackers will be from taking half of what is left.
Forecast Model::forecast(const World& world, const Forecast& outputs) {
  return {
      static_cast<float>(world.points) + points_in_play(world) / 2 + kPointsInAnOutput * outputs[0],
      0};
}

Forecast Model::error(const Forecast& forecast, const Forecast& target) {
  return {(forecast[0] - target[0]) / kPointsInAnOutput, 0};
}

// Mostly the chance of winning the round, with some care for the other levels and for each point.
// A forecast's spread grows with the root of what is left to play for.
float Model::utility(const World& world, const Forecast& forecast, int seat) {
  const float step = 20.0f * world.rules.decks, points = forecast[0];
  const float spread = world.is_over() ? 0.5f : 1 + 1.2f * std::sqrt(points_in_play(world));
  const auto reaches = [&](float total) { return sigmoid((points - total + 2.5f) / spread); };
  const float to_attackers =
      reaches(2 * step) +
      0.25f * (reaches(5) + reaches(step) + reaches(3 * step) + reaches(4 * step)) +
      0.05f * points / step;
  constexpr float kEven = 1.1f;  // about its value at the threshold
  return 0.5f + (world.attacks(seat) ? to_attackers - kEven : kEven - to_attackers);
}

Rules mixed_rules(Random& random) {
  const auto one_in = [&](int times) { return !random.below(times); };
  Options options;
  if (one_in(8))
    options.emplace_back("players", std::int64_t{6});
  else if (one_in(16))
    options.emplace_back("decks", std::int64_t{3});
  Rules rules = make_rules(one_in(2) ? "tractor" : "shengji", options);
  if (!one_in(5)) return rules;
  rules.kitty = kDeckSize * rules.decks % rules.players + rules.players * random.below(4);
  rules.kitty_multiplier = static_cast<KittyMultiplier>(random.below(4));
  rules.tractor_follow = static_cast<TractorFollow>(random.below(3));
  rules.throw_compare = static_cast<ThrowCompare>(random.below(2));
  rules.throws = !one_in(3);
  return rules;
}

World training_deal(const Rules& rules, Random& random) {
  World world;
  // A study starts from `deal`, whose trump and burial are by a fixed rule.
  if (random.below(2)) {
    static_cast<State&>(world) = deal(rules, random);
    return world;
  }
  const Pack pack(rules, random);
  world.bidder_deals = !random.below(5);
  world.naming.emplace(rules, random.below(kRanks), pack, 0, world.bidder_deals ? pack.drawn : 0);
  world.end_naming_if_over();
  return world;
}

}  // namespace shangyou::shengji

// What the critic sees of a round, what its forecasts are worth, and the rounds that it learns
// from.

#include <cmath>

#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/model.hpp"
#include "shangyou/shengji/scoring.hpp"

namespace shangyou::shengji {
namespace features {

// Seats are the leader, the next, the leader's partners and the other opponents. The second bin of
// most is whether the suit is trumps.
struct CriticLayout : RoundLayout {
  Feature<4> dealer{rows};
  Feature<2> is_trumps{rows};
  Feature<7, 6> kitty_points_cards{rows};
  Feature<4, 2, 2, 3, 9> copies_points_rivals_above{rows};
  Feature<4, 2, 2, 4> tractor_pairs_above{rows};
  Feature<4, 7, 6> length_shortest_rival{rows};
  Feature<4, 2, 4, 4> void_ruffs_rival_points_length{rows};
  Feature<4, 2, 5, 4> winners_partner_points{rows};
  Feature<4, 14, 7> trumps_over_rivals{rows};
  Feature<4, 4, 4> top_trumps_cards{rows};
  // Without it, sparring would spoil the forecasts of play among equals.
  Feature<2> leader_learns{rows};
};
inline constexpr CriticLayout kCritic;

}  // namespace features

namespace {

constexpr float kPointsInAnOutput = 20, kNoSpread = 0.5f;

// The points in the hands, and the kitty's at the least that they are multiplied by.
float points_in_play(const State& state) {
  int points = 2 * state.order.points(state.kitty);
  for (const Cards hand : state.hands) points += state.order.points(hand);
  return static_cast<float>(points);
}

float counted_points(const Rules& rules, Points points) {
  return static_cast<float>(std::min<Points>(points, 150 * rules.decks));
}

// Mostly the chance of winning the round, with some care for the other levels and for each point.
float utility_of(const Rules& rules, float points, float spread, bool attacks) {
  const float step = 20.0f * rules.decks;
  const auto reaches = [&](float total) { return sigmoid((points - total + 2.5f) / spread); };
  const float to_attackers =
      reaches(2 * step) +
      0.25f * (reaches(5) + reaches(step) + reaches(3 * step) + reaches(4 * step)) +
      0.05f * points / step;
  constexpr float kEven = 1.1f;  // about its value at the threshold
  return 0.5f + (attacks ? to_attackers - kEven : kEven - to_attackers);
}

// Trumps bear on every suit, so their number and strength go to the shared rows.
void describe_holding(const State& state, int seat, int slot, int suit, net::Input& shared,
                      net::Change& part) {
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

  int winners = 0;
  for (Faces left = held.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left), higher = higher_faces(order, faces, face);
    const int above = (rivals & higher).size(), copies = held.copies(face);
    winners += above ? 0 : copies;
    part.added.add(kCritic.copies_points_rivals_above(slot, trumps, copies - 1,
                                                      fives_on(order, face), band(above)));
    if (copies > 1)
      part.added.add(kCritic.tractor_pairs_above(
          slot, trumps, (face & in_tractors(order, held)) != 0, popcount(rival_pairs & higher)));
  }
  part.added.add(kCritic.winners_partner_points(slot, trumps, std::min(winners, safe_rounds),
                                                (order.points(partners) + 5) / 10));
  if (trumps) {
    shared.add(kCritic.trumps_over_rivals(slot, held.size(), (held.size() - longest + 7) / 2));
    shared.add(kCritic.top_trumps_cards(slot, winners, state.hand_size / 4));
  } else if (held.size() > 1) {
    part.added.add(kCritic.length_shortest_rival(slot, held.size() - 2, shortest));
  } else {
    const bool ruffs = static_cast<bool>(state.hands[seat] & order.trumps());
    part.added.add(kCritic.void_ruffs_rival_points_length(
        slot, held.size(), ruffs ? 1 + (order.points(rivals) + 10) / 15 : 0, shortest));
  }
}

}  // namespace

const net::Dimensions Model::kCritic{features::kCritic.rows, net::kMostWidth, 4};

void Model::describe(const World& world, int, net::Sum& input) {
  using features::kCritic;
  const int leader = world.turn(), players = world.players(), cards = world.hand_size;
  const auto slot_of = [&](int seat) {
    const int ahead = (seat + players - leader) % players;
    return ahead < 2 ? ahead : 2 + side_of(ahead);
  };
  input.head = 2 * (cards > 6) + world.attacks(leader);
  features::describe_round(world, leader, input);
  if (world.learner) input.add(kCritic.leader_learns(Rules::same_side(leader, *world.learner)));
  input.add(kCritic.dealer(slot_of(world.dealer)));
  input.add(kCritic.kitty_points_cards(world.order.points(world.kitty) / 5,
                                       features::band(cards - 1) * 2 / 3));
  for (int suit = 0; suit < kSuits; ++suit) {
    if (!world.order.suit_faces(suit)) continue;
    net::Change& part = input.add_part();
    part.added.add(kCritic.is_trumps(suit == kTrumps));
    for (int seat = 0; seat < players; ++seat)
      describe_holding(world, seat, slot_of(seat), suit, input, part);
  }
}

std::optional<Forecast> Model::result(const World& world, int) {
  if (!is_over(world)) return std::nullopt;
  return Forecast{counted_points(world.rules, world.points), 0};
}

// The critic says how far the attackers will be from taking half of what is left.
Forecast Model::forecast(const World& world, int, const Forecast& outputs) {
  return {
      static_cast<float>(world.points) + points_in_play(world) / 2 + kPointsInAnOutput * outputs[0],
      0};
}

Forecast Model::error(const World&, const Forecast& forecast, const Forecast& target) {
  return {(forecast[0] - target[0]) / kPointsInAnOutput, 0};
}

float Model::utility(const World&, const World& world, const Forecast& forecast, int seat) {
  // A forecast's spread grows with the root of what is left to play for.
  const float spread = world.is_over() ? kNoSpread : 1 + 1.2f * std::sqrt(points_in_play(world));
  return utility_of(world.rules, forecast[0], spread, world.attacks(seat));
}

float Model::final_utility(const Rules& rules, Points points, bool attacks) {
  return utility_of(rules, counted_points(rules, points), kNoSpread, attacks);
}

double Model::chance_to_take_over(const World& world, const Forecast& forecast) {
  // Fitted by logistic regression to the expert's rounds. The median total is below the mean.
  constexpr float kSpread = 0.85f, kSkew = 0.13f;
  const int decks = world.rules.decks;
  if (!round_result(decks, world.points).held) return 1;
  const bool kitty_counts = !world.is_over() && world.order.points(world.kitty);
  const float open = world.is_over() ? 0 : points_in_play(world);
  if (!kitty_counts && round_result(decks, world.points + static_cast<Points>(open)).held) return 0;
  return sigmoid((forecast[0] - 40 * decks + 2.5f) / (kSpread * std::sqrt(open)) - kSkew);
}

Rules mixed_rules(Random& random) {
  Options options;
  if (random.one_in(8))
    options.emplace_back("players", std::int64_t{6});
  else if (random.one_in(16))
    options.emplace_back("decks", std::int64_t{3});
  Rules rules = make_rules(random.one_in(2) ? "tractor" : "shengji", options);
  if (!random.one_in(5)) return rules;
  rules.kitty = kDeckSize * rules.decks % rules.players + rules.players * random.below(4);
  rules.kitty_multiplier = static_cast<KittyMultiplier>(random.below(4));
  rules.tractor_follow = static_cast<TractorFollow>(random.below(3));
  rules.throw_compare = static_cast<ThrowCompare>(random.below(2));
  rules.throws = !random.one_in(3);
  return rules;
}

World training_deal(const Rules& rules, Random& random) {
  World world;
  world.recall.known = !random.one_in(8);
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

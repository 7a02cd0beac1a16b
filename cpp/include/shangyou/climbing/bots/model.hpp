#pragma once

#include "shangyou/climbing/bots/actor.hpp"
#include "shangyou/climbing/bots/pattern_features.hpp"
#include "shangyou/climbing/bots/set_features.hpp"
#include "shangyou/net/expert.hpp"

// The climbing games as the critic sees them, and what their results are worth; see ExpertModel.

namespace shangyou::climbing {

namespace features {

struct CriticLayout : RulesLayout {
  static constexpr int kSlots = 1 + kPlaces;

  Feature<kSlots, 1 + kSlots> turn_by{rows};
  Feature<kForms, kRanks> form_rank{rows};
  Feature<kSlots, 5, 3, 2> kind_retakes_goes_out{rows};
  Feature<kSlots> locked{rows};
  Feature<kPlaces, 7, 7> plays_against_plays{rows};
  Feature<kSlots, 2, 4> turn_beatable{rows};
  int hands = rows;  // then one for each slot
};
inline constexpr CriticLayout kCritic;

// After the hands' rows. Players seldom split a group, so these count only groups of the same size.
struct LaterCriticLayout : net::Layout {
  Feature<1> spars{rows};  // without it, sparring would spoil the forecasts of play among equals
  Feature<4, 7, 6> width_groups_above_below{rows};
  Feature<1 + CriticLayout::kSlots, 4, 4> best_answer_width_seats{rows};
  Feature<14, 14> burden_least_other{rows};
};
inline constexpr LaterCriticLayout kLaterCritic;

struct LatestCriticLayout : LaterRulesLayout {
  Feature<CriticLayout::kSlots, 6> wilds{rows};
};
inline constexpr LatestCriticLayout kLatestCritic;

}  // namespace features

// A forecast is the chance that the viewpoint's side goes out first, the share of the seats that it
// finishes ahead of, and Dou Dizhu's payoff. Where losers pay by the card, the second is the share
// of its cards that it sheds. All of Dou Dizhu's are the landlord's, in a peasant's stakes.
template <class Features>
struct Model {
  using State = World;
  using Move = climbing::Move;
  using Actor = ActorFeatures<Features>;

  static constexpr int kHandRows = Features::kHand.rows;
  static constexpr int kLaterRows =
      features::kCritic.hands + features::CriticLayout::kSlots * kHandRows;
  static constexpr int kLatestRows = kLaterRows + features::kLaterCritic.rows;
  static constexpr net::Dimensions kActor = Actor::kDimensions;
  static constexpr net::Dimensions kCritic{kLatestRows + features::kLatestCritic.rows,
                                           net::kMostWidth, 2 * features::kRoles, 3};
  static net::ForEachNetwork<int> first_rows() { return {Actor::kLaterRows, kLaterRows}; }

  static bool is_over(const World& world) { return world.is_over(); }
  static int turn(const World& world) { return world.turn(); }

  static void play(World& world, const Move& move) {
    world.recall.note(world, move);
    world.play(move);
  }

  static void spar(World& world, int) { world.spars = true; }

  static Actor actor(const World& world) { return {View(world, world.turn()), world.recall}; }

  // Forced passes are played first.
  static bool is_leaf(const World& world) {
    return world.turns.leading() ||
           can_beat(world.rules, world.hands[world.turn()], world.turns.top);
  }

  static int viewpoint(const World& world, int seat) {
    return world.rules.has_landlord() ? 0 : seat;
  }

  static std::optional<Forecast> result(const World& world, int seat) {
    if (world.hands[seat] && !world.is_over()) return std::nullopt;
    const int place = world.place(seat), others = world.players() - 1;
    const float behind = place ? others + 1 - place : (others - 1) / 2.0f;
    const float payoff = is_staked(world) ? -world.payoff(1) : 0;
    const float shed = 1 - static_cast<float>(size(world.hands[seat])) / kMostCardsPaid;
    const bool by_cards = world.rules.payoff == Payoff::kCardsLeft;
    return Forecast{static_cast<float>(world.won(seat)),
                    by_cards ? std::max(shed, 0.0f) : behind / others, payoff};
  }

  // The third output is what the raises still to come will add, in units of the next one.
  static Forecast forecast(const World& world, int viewpoint, const Forecast& outputs) {
    const float first = world.finished ? world.won(viewpoint) : sigmoid(outputs[0]);
    const float still_in =
        static_cast<float>(popcount(world.turns.live) - 1) / (world.players() - 1);
    const float payoff = stake(world) * (2 * first - 1) + next_raise(world) * outputs[2];
    return {first, still_in * sigmoid(outputs[1]), is_staked(world) ? payoff : 0};
  }

  static Forecast error(const World& world, const Forecast& forecast, const Forecast& target) {
    constexpr float kWeightOfRaises = 0.25f, kLargestMiss = 8;  // doubling has a long tail
    const float first = forecast[0] - target[0];
    const float raises = (forecast[2] - target[2] - 2 * stake(world) * first) / next_raise(world);
    return {first, forecast[1] - target[1],
            is_staked(world) * kWeightOfRaises * std::clamp(raises, -kLargestMiss, kLargestMiss)};
  }

  static float utility(const PublicState& root, const World&, const Forecast& forecast, int seat) {
    const Rules& rules = root.rules;
    const float first = forecast[0], ahead = forecast[1], payoff = forecast[2];
    if (is_staked(root)) {
      // A sure doubling is then worth a tenth of a win.
      constexpr float kCareForStake = 0.2f;
      const float landlords =
          (1 - kCareForStake) * first + kCareForStake * (1 + payoff / stake(root)) / 2;
      return seat ? 1 - landlords : landlords;
    }
    // Even where the later places pay nothing, nobody likes to come last.
    const bool losers_differ = rules.play_on || rules.payoff == Payoff::kCardsLeft;
    const float care = !losers_differ ? 0 : rules.pays_for_places() ? 0.5f : 0.2f;
    return (1 - care) * first + care * ahead;
  }

  static void describe(const World& world, int viewer, net::Sum& input) {
    using features::kCritic;
    input.add_part();  // the only one
    const Turns& turns = world.turns;
    const auto slot_of = [&](int seat) {
      return seat == viewer ? 0 : 1 + features::place_of(turns, viewer, seat);
    };
    const bool ours = world.rules.has_landlord() ? turns.leading() : turns.turn == viewer;
    input.head = 2 * features::role_of(world, turns.turn) + ours;
    features::describe_rules(world, input);
    features::describe_later_rules(world.rules, kLatestRows, input);
    input.add(kCritic.turn_by(slot_of(turns.turn), turns.leading() ? 0 : 1 + slot_of(turns.by)));
    if (!turns.leading())
      input.add(kCritic.form_rank(Features::form_of(turns.top), turns.top.rank));

    Comparison groups;
    int own_plays = 0, seat = viewer;
    do {
      const Hand hand = world.hands[seat];
      const int slot = slot_of(seat), offset = kCritic.hands + slot * kHandRows;
      Features hands(world.rules);
      for (int other = 0; other < world.players(); ++other)
        if (!world.rules.same_side(seat, other))
          hands.oppose(world.hands[other], size(world.hands[other]));
      hands.count_opposition();
      const auto cut = hands.cut(hand);
      // At a large table the seats in between are too many to describe card by card.
      if (slot != 1 + features::kBetween || popcount(turns.live) <= 5)
        hands.describe_groups(cut, kAllRanks, offset, input);
      const auto [plays, beatable] = hands.describe_whole(cut, offset, input);
      groups.add(turns, slot, seat == turns.by, Features::loose(cut), plays + beatable);
      if (seat == viewer)
        own_plays = plays;
      else
        input.add(kCritic.plays_against_plays(slot - 1, own_plays - 1, plays - 1));
      if (seat == turns.turn) input.add(kCritic.turn_beatable(slot, turns.leading(), beatable));
      if (turns.locked & seat_bit(seat)) input.add(kCritic.locked(slot));
      if (world.rules.wild)
        input.add(kLatestRows + features::kLatestCritic.wilds(
                                    slot, size(cards_of(hand, world.rules.wild_ranks()))));
      if (!turns.leading()) {
        const bool goes_out = plays == 1 && as_one_play(world.rules, hand, turns.top);
        input.add(kCritic.kind_retakes_goes_out(slot, Features::kind_of(turns.top),
                                                hands.retakes(hand, turns.top), goes_out));
      }
      seat = next_seat(turns.live, seat);
    } while (seat != viewer);
    groups.describe(turns, input);
    if (world.spars) input.add(kLaterRows + features::kLaterCritic.spars(0));
  }

 private:
  static constexpr int kMostCardsPaid = 16;

  static bool is_staked(const PublicState& table) { return table.rules.has_stake(); }
  static float stake(const PublicState& table) {
    return Stake::of(table.rules, 1).raised(table.bombs);
  }
  static float next_raise(const World& world) { return world.rules.stake_adds ? 1 : stake(world); }

  // The hands' groups outside their chains, set side by side. The viewer's hand comes first.
  class Comparison {
   public:
    void add(const Turns& turns, int slot, bool made_top, Hand loose, int burden) {
      if (slot) {
        for (int width = 1; width <= kWidest; ++width) others_[width] += groups(loose, width);
        least_other_ = std::min(least_other_, burden);
      } else {
        own_ = loose;
        burden_ = burden;
      }
      if (turns.leading() || made_top) return;
      const Ranks answers = groups(loose, width_of(turns.top)) & above(turns.top.rank);
      seats_with_answers_ += answers != 0;
      if (answers > best_answers_) best_answers_ = answers, best_slot_ = 1 + slot;
    }

    void describe(const Turns& turns, net::Input& input) const {
      using features::kLaterCritic;
      const auto add = [&](net::Row row) { input.add(kLaterRows + row); };
      for (Ranks left = ranks_in(own_); left; left &= left - 1) {
        const int rank = lowest_rank(left), width = std::min(count(own_, rank), kWidest);
        add(kLaterCritic.width_groups_above_below(width - 1,
                                                  size(cards_of(others_[width], above(rank))),
                                                  size(others_[width] & (only(rank) - 1))));
      }
      add(kLaterCritic.burden_least_other(burden_ - 1, least_other_ - 1));
      if (!turns.leading())
        add(kLaterCritic.best_answer_width_seats(best_slot_, width_of(turns.top) - 1,
                                                 seats_with_answers_));
    }

   private:
    static constexpr int kWidest = 4;  // which stands for any more

    static Ranks groups(Hand hand, int width) {
      return at_least_wide(hand, width) & ~(width < kWidest ? at_least_wide(hand, width + 1) : 0);
    }
    static int width_of(const Move& play) {
      return std::min<int>(play.pattern == kSet ? play.length : kBodyWidth[play.pattern], kWidest);
    }

    Hand own_ = 0;
    std::array<Hand, kWidest + 1> others_{};  // by width: a count of groups for each rank
    int burden_ = 0, least_other_ = size(kDeck);
    Ranks best_answers_ = 0;
    int best_slot_ = 0, seats_with_answers_ = 0;
  };
};

using PatternModel = Model<PatternFeatures>;
using SetModel = Model<SetFeatures>;

}  // namespace shangyou::climbing

#pragma once

#include "shangyou/climbing/bots/pattern_features.hpp"
#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/bots/set_features.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/expert.hpp"

// The climbing games as the networks see them; see ExpertModel. Weights are numbered by these
// features, so a change to any of them needs new weights.

namespace shangyou::climbing {

namespace features {

using net::Feature;

// Where another seat sits among those with cards: next, in between, or just before.
enum Place { kNext, kBetween, kPrevious, kPlaces };

inline Place place_of(const Turns& turns, int viewer, int other) {
  if (next_seat(turns.live, viewer) == other) return kNext;
  return next_seat(turns.live, other) == viewer ? kPrevious : kBetween;
}

// In three-player Dou Dizhu the seat; otherwise it goes by the number of seats with cards.
inline int role_of(const PublicState& table, int seat) {
  if (table.rules.variant == Variant::kDouDizhu) return table.players() == 3 ? seat : 3;
  return std::clamp(popcount(table.turns.live), 2, 5) - 2;
}

constexpr int kRoles = 4, kForms = 15;

struct RulesLayout : net::Layout {
  Feature<kMostPlayers, 3> live_stakes{rows};
  Feature<kSet> pattern_switched{rows};
  Feature<6> option_switched{rows};
  Feature<3, 2> jokers_decks{rows};
};
inline constexpr RulesLayout kRules;

// These rows come first in both networks.
inline void describe_rules(const PublicState& table, net::Input& input) {
  const Rules& rules = table.rules;
  const int stakes = table.finished ? 2 : rules.play_on && !rules.plays_sets();
  input.add(kRules.live_stakes(popcount(table.turns.live) - 1, stakes));
  const std::array switched = {rules.pass_locks,         rules.must_beat && rules.play_on,
                               rules.chain_top != kAce,  rules.min_straight < 5,
                               rules.min_pair_chain < 3, !rules.spare_threes};
  for (int option = 0; option < std::ssize(switched); ++option)
    if (switched[option]) input.add(kRules.option_switched(option));
  if (rules.plays_sets()) return input.add(kRules.jokers_decks(rules.jokers, rules.decks - 2));
  const auto usual = rules.variant == Variant::kDouDizhu ? kEveryPattern : kFamilyPatterns;
  for (unsigned left = (rules.patterns & ~rules.last_only) ^ usual; left; left &= left - 1)
    input.add(kRules.pattern_switched(countr_zero(left)));
}

struct ActorLayout : RulesLayout {
  // The position.
  Feature<kRoles, 2, 2> role_leads_recalls{rows};
  Feature<kRanks, 6> unseen{rows};
  Feature<kRanks> shown{rows};
  Feature<5, 4> undealt_bombs{rows};
  Feature<kPlaces, 2, 22> ally_cards{rows};
  Feature<kPlaces, kRanks, 3> played{rows};
  Feature<kPlaces, 3, kRanks> passed_on{rows};
  Feature<kPlaces, 3, 5> last_lead{rows};
  Feature<kPlaces, 2> locked{rows};
  Feature<kPlaces, 2, 3, kRanks> to_beat{rows};
  // A move, by the play that it leaves on the table.
  Feature<2, kForms, kRanks> form_rank{rows};
  Feature<10, 7, 3> answers_retakes{rows};
  Feature<10, 2, 7> next_cards{rows};
  Feature<10, 2, 7> previous_cards{rows};
  Feature<10, 1 + 2 * kPlaces> by{rows};
  Feature<3, 5, 4> outcome_plays_beatable{rows};
  Feature<3, 5> could_go_out_answers{rows};
  int hand = rows;  // then the hand that it leaves
};
inline constexpr ActorLayout kActor;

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

}  // namespace features

// `Features` is PatternFeatures or SetFeatures.
template <class Features>
class ActorFeatures {
 public:
  ActorFeatures(const View& view, const Recall& recall)
      : view_(view), recall_(recall), hands_(view_.rules) {}
  ActorFeatures(const ActorFeatures&) = delete;

  void list(std::vector<Move>& moves) const {
    const Move& top = view_.turns.top;
    if (!top.is_pass() && !can_beat(view_.rules, view_.hand, top)) return moves.push_back({});
    const Ranks cheap = hands_.cheap_kickers(view_.hand);
    const bool stays_in = each_play(view_.rules, view_.hand, top, [&](const Move& move) {
      if (move.cards == view_.hand) moves.clear();  // nothing is better than going out
      if (move.cards == view_.hand || !wastes_kickers(move, cheap)) moves.push_back(move);
      return move.cards != view_.hand;
    });
    if (stays_in && !top.is_pass()) moves.push_back({});
  }

  // Before any move is described.
  void describe(net::Input& input) {
    using namespace features;
    if (!prepared_) prepare();
    const Turns& turns = view_.turns;
    const int role = role_of(view_, view_.seat);
    input.head = 2 * role + turns.leading();
    describe_rules(view_, input);
    input.add(kActor.role_leads_recalls(role, turns.leading(), recall_.known));

    const Hand unseen = view_.unseen();
    for (Ranks left = ranks_in(unseen); left; left &= left - 1)
      input.add(kActor.unseen(lowest_rank(left), count(unseen, lowest_rank(left)) - 1));
    for (Ranks left = view_.seat ? ranks_in(view_.shown) : 0; left; left &= left - 1)
      input.add(kActor.shown(lowest_rank(left)));
    int undealt = size(unseen);
    for (int seat = 0; seat < view_.players(); ++seat) {
      if (seat == view_.seat || !view_.sizes[seat]) continue;
      undealt -= view_.sizes[seat];
      describe_seat(seat, input);
    }
    input.add(kActor.undealt_bombs((undealt + 7) / 8, hands_.count_bombs()));
    if (!turns.leading())
      input.add(kActor.to_beat(place_of(turns, view_.seat, turns.by), is_ally(turns.by),
                               Features::kind_of(turns.top), turns.top.rank));
    hands_.describe_groups(before_, kAllRanks, kActor.hand, input);
  }

  void describe(const Move& move, net::Change& change) const {
    using namespace features;
    const auto after = hands_.cut(view_.hand - move.cards);
    const Ranks changed = Features::differing(before_, after);
    hands_.describe_groups(before_, changed, kActor.hand, change.removed);
    hands_.describe_groups(after, changed, kActor.hand, change.added);
    const auto [plays, beatable] = hands_.describe_whole(after, kActor.hand, change.added);

    const bool passes = move.is_pass();
    const Move& play = passes ? view_.turns.top : move;
    const int kind = Features::kKinds * passes + Features::kind_of(play), cards = size(play.cards);
    const int answers = cards > most_held_ ? 0 : hands_.count_answers(play);
    const int could_go_out = (opposing_sizes_ >> cards & 1) ? 2 : view_.sizes[next_] == cards;
    const auto add = [&](net::Row row) { change.added.add(row); };
    add(kActor.form_rank(passes, Features::form_of(play), play.rank));
    add(kActor.answers_retakes(kind, answers, hands_.retakes(after.cards, play)));
    add(kActor.next_cards(kind, is_ally(next_), cards_band(view_.sizes[next_])));
    add(kActor.previous_cards(kind, is_ally(previous_), cards_band(view_.sizes[previous_])));
    add(kActor.by(kind, by_));
    add(kActor.outcome_plays_beatable(passes ? 2 : answers > 0, plays - 1, beatable));
    add(kActor.could_go_out_answers(could_go_out, answers));
  }

 private:
  // Most of the moves of a hand with a trio differ only in kickers that nobody would give up.
  static bool wastes_kickers(const Move& move, Ranks cheap) {
    if (!kKickerWidth[move.pattern]) return false;
    return ranks_in(move.cards) & ~run(only(move.rank), move.length) & ~cheap;
  }

  bool is_ally(int seat) const { return view_.rules.same_side(seat, view_.seat); }
  static int cards_band(int cards) { return std::min(cards, 5) - 1 + (cards > 6) + (cards > 10); }

  // Many moves are forced, and need none of this.
  void prepare() {
    const Turns& turns = view_.turns;
    prepared_ = true;
    next_ = next_seat(turns.live, view_.seat);
    for (int seat = next_; seat != view_.seat; seat = next_seat(turns.live, seat)) {
      previous_ = seat;
      if (is_ally(seat)) continue;
      most_held_ = std::max<int>(most_held_, view_.sizes[seat]);
      // In Puke, a seat is as good as out when it is down to a 3.
      opposing_sizes_ |= bit(std::min(view_.sizes[seat] - view_.rules.plays_sets(), 63));
    }
    if (!turns.leading())
      by_ = 1 + 2 * features::place_of(turns, view_.seat, turns.by) + is_ally(turns.by);
    hands_.oppose(view_.unseen(), most_held_);
    hands_.count_opposition();
    before_ = hands_.cut(view_.hand);
  }

  void describe_seat(int seat, net::Input& input) const {
    using namespace features;
    const Place place = place_of(view_.turns, view_.seat, seat);
    input.add(kActor.ally_cards(place, is_ally(seat), view_.sizes[seat] - 1));
    if (view_.turns.locked & seat_bit(seat)) input.add(kActor.locked(place, is_ally(seat)));
    if (!recall_.known || place == kBetween) return;
    const auto& [played, passed_on, last_lead] = recall_.seats[seat];
    for (Ranks left = ranks_in(played); left; left &= left - 1)
      input.add(kActor.played(place, lowest_rank(left), count(played, lowest_rank(left)) - 1));
    for (int width = 0; width < 3; ++width)
      if (passed_on[width])
        input.add(kActor.passed_on(place, width, lowest_rank(passed_on[width])));
    if (!last_lead.is_pass())
      input.add(kActor.last_lead(place, Features::kind_of(last_lead), last_lead.rank / 3));
  }

  const View view_;
  const Recall& recall_;
  Features hands_;
  typename Features::Cut before_;
  bool prepared_ = false;
  int next_ = 0, previous_ = 0, by_ = 0, most_held_ = 0;
  Word opposing_sizes_ = 0;  // a bit for each
};

// A forecast is the viewpoint's chance of going out first, and the share of the seats that it
// finishes ahead of. All of Dou Dizhu's are the landlord's.
template <class Features>
struct Model {
  using State = World;
  using Move = climbing::Move;
  using Actor = ActorFeatures<Features>;

  static constexpr int kHandRows = Features::kHand.rows;
  static constexpr net::Dimensions kActor{features::kActor.hand + kHandRows, net::kBlock,
                                          2 * features::kRoles};
  static constexpr net::Dimensions kCritic{
      features::kCritic.hands + features::CriticLayout::kSlots * kHandRows, net::kMostWidth,
      2 * features::kRoles};

  static bool is_over(const World& world) { return world.is_over(); }
  static int turn(const World& world) { return world.turn(); }

  static void play(World& world, const Move& move) {
    world.recall.note(world, move);
    world.play(move);
  }

  static void spar(World&, int) {}

  static Actor actor(const World& world) { return {View(world, world.turn()), world.recall}; }

  // Forced passes are played first.
  static bool is_leaf(const World& world) {
    return world.turns.leading() ||
           can_beat(world.rules, world.hands[world.turn()], world.turns.top);
  }

  static int viewpoint(const World& world, int seat) {
    return world.rules.variant == Variant::kDouDizhu ? 0 : seat;
  }

  static std::optional<Forecast> result(const World& world, int seat) {
    if (world.hands[seat] && !world.is_over()) return std::nullopt;
    const int place = world.place(seat), others = world.players() - 1;
    const float behind = place ? others + 1 - place : (others - 1) / 2.0f;
    return Forecast{static_cast<float>(place == 1), behind / others};
  }

  static Forecast forecast(const World& world, const Forecast& outputs) {
    const float still_in =
        static_cast<float>(popcount(world.turns.live) - 1) / (world.players() - 1);
    return {world.finished ? 0 : sigmoid(outputs[0]), still_in * sigmoid(outputs[1])};
  }

  static Forecast error(const Forecast& forecast, const Forecast& target) {
    return {forecast[0] - target[0], forecast[1] - target[1]};
  }

  static float utility(const World& world, const Forecast& forecast, int seat) {
    const Rules& rules = world.rules;
    const auto [first, ahead] = forecast;
    if (rules.variant == Variant::kDouDizhu) return seat ? 1 - first : first;
    // Only Zheng Shang You pays for the later places, but in Puke nobody likes to come last.
    const float care = !rules.play_on ? 0 : rules.plays_sets() ? 0.2f : 0.5f;
    return (1 - care) * first + care * ahead;
  }

  static void describe(const World& world, int viewer, net::Sum& input) {
    using features::kCritic;
    input.add_part();  // the only one
    const Turns& turns = world.turns;
    const auto slot_of = [&](int seat) {
      return seat == viewer ? 0 : 1 + features::place_of(turns, viewer, seat);
    };
    const bool ours =
        world.rules.variant == Variant::kDouDizhu ? turns.leading() : turns.turn == viewer;
    input.head = 2 * features::role_of(world, turns.turn) + ours;
    features::describe_rules(world, input);
    input.add(kCritic.turn_by(slot_of(turns.turn), turns.leading() ? 0 : 1 + slot_of(turns.by)));
    if (!turns.leading())
      input.add(kCritic.form_rank(Features::form_of(turns.top), turns.top.rank));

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
      if (seat == viewer)
        own_plays = plays;
      else
        input.add(kCritic.plays_against_plays(slot - 1, own_plays - 1, plays - 1));
      if (seat == turns.turn) input.add(kCritic.turn_beatable(slot, turns.leading(), beatable));
      if (turns.locked & seat_bit(seat)) input.add(kCritic.locked(slot));
      if (!turns.leading()) {
        const bool goes_out = plays == 1 && as_one_play(world.rules, hand, turns.top);
        input.add(kCritic.kind_retakes_goes_out(slot, Features::kind_of(turns.top),
                                                hands.retakes(hand, turns.top), goes_out));
      }
      seat = next_seat(turns.live, seat);
    } while (seat != viewer);
  }
};

// Rules to train under: a mix of house rules and numbers of seats.
Rules mixed_rules(Variant variant, Random& random);
World training_deal(const Rules& rules, Random& random);

}  // namespace shangyou::climbing

#pragma once

#include <vector>

#include "shangyou/climbing/bots/features.hpp"
#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/bots/sketch.hpp"
#include "shangyou/climbing/bots/threats.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/climbing/moves.hpp"
#include "shangyou/net/network.hpp"

// What the actor sees of a position and of each move.

namespace shangyou::climbing {

namespace features {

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

// After the hand's rows: what a move does to the stake, and to the race.
struct LaterActorLayout : net::Layout {
  Feature<3, 5, 5> bomb_use_left_beatable{rows};  // a move keeps, plays or breaks one
  Feature<2, 8, 8> plays_fewest_cards{rows};
};
inline constexpr LaterActorLayout kLaterActor;

// Puke's come after those. They made the pattern games' actors no stronger.
struct ThreatLayout : LaterActorLayout {
  Feature<Threats::kWidest, Threats::kBands> set_threat{rows};
  Feature<10, 16> plays_losers{rows};
  Feature<10, Threats::kBands> kind_threat{rows};
  Feature<2, 6, 12> passes_threat_losers{rows};
};
inline constexpr ThreatLayout kThreat;

// Then come the later rules, and what a move does under them. The sketches are last.
struct LatestActorLayout : LaterRulesLayout {
  Feature<10, 4, 5> kind_wilds_spent_left{rows};
  Feature<6> bomb_cards{rows};
};
inline constexpr LatestActorLayout kLatestActor;

}  // namespace features

// `Features` is PatternFeatures or SetFeatures.
template <class Features>
class ActorFeatures {
 public:
  static constexpr int kLaterRows = features::kActor.hand + Features::kHand.rows;
  static constexpr int kLatestRows =
      kLaterRows + (Features::kPlaysSets ? features::kThreat.rows : features::kLaterActor.rows);
  static constexpr int kSketchRows = kLatestRows + features::kLatestActor.rows;
  static constexpr net::Dimensions kDimensions{
      kSketchRows + (Features::kPlaysSets ? 0 : features::kSketch.rows), net::kBlock,
      2 * features::kRoles};

  ActorFeatures(const View& view, const Recall& recall)
      : view_(view), recall_(recall), hands_(view_.rules) {}
  ActorFeatures(const ActorFeatures&) = delete;

  void list(std::vector<Move>& moves) const {
    const Move& top = view_.turns.top;
    if (!top.is_pass() && !can_beat(view_.rules, view_.hand, top)) return moves.push_back({});
    // Most of the moves of a hand with a trio differ only in kickers that nobody would give up.
    const Ranks cheap = hands_.cheap_kickers(view_.hand);
    Move any;
    const bool stays_in = view_.each_thrifty_play([&](const Move& move) {
      any = move;
      if (move.cards == view_.hand) moves.clear();  // nothing is better than going out
      if (move.cards == view_.hand || !(move.kicker_ranks() & ~cheap)) moves.push_back(move);
      return move.cards != view_.hand;
    });
    if (stays_in && !top.is_pass() && !view_.rules.must_answer) moves.push_back({});
    if (moves.empty()) moves.push_back(any);
  }

  // Before any move is described.
  void describe(net::Input& input) {
    using namespace features;
    if (!prepared_) prepare();
    const Turns& turns = view_.turns;
    const int role = role_of(view_, view_.seat);
    input.head = 2 * role + turns.leading();
    describe_rules(view_, input);
    describe_later_rules(view_.rules, kLatestRows, input);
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
    if constexpr (Features::kPlaysSets) losers_ = describe_sets(view_.hand, kAllRanks, input);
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
    add(kLaterRows + kLaterActor.plays_fewest_cards(answers > 0, plays - 1, cards_band(fewest_)));
    if constexpr (Features::kPlaysSets) {
      int losers = losers_ - describe_sets(view_.hand, changed, change.removed);
      losers += describe_sets(after.cards, changed, change.added);
      const int threat = threats_.band(play.length, play.rank), halves = (losers + 2) / 4;
      add(kLaterRows + kThreat.plays_losers(plays - 1, halves));
      add(kLaterRows + kThreat.kind_threat(kind, threat));
      add(kLaterRows + kThreat.passes_threat_losers(passes, (threat + 1) / 2, halves));
    }
    if (view_.rules.plays == Plays::kWild) {
      const Ranks wild = view_.rules.wild_ranks();
      add(kLatestRows + kLatestActor.kind_wilds_spent_left(kind, size(cards_of(move.cards, wild)),
                                                           size(cards_of(after.cards, wild))));
      if (play.pattern == kBomb) add(kLatestRows + kLatestActor.bomb_cards(cards - 4));
    }
    if (!bombs_) return;
    const int left = count_bombs(view_.rules, after.cards);
    const int use = move.doubles_stake() ? 1 : left < bombs_ ? 2 : 0;
    add(kLaterRows + kLaterActor.bomb_use_left_beatable(use, left, beatable));
  }

  // After the position is described. Puke has too few moves to need a shortlist.
  Sketcher sketcher() const
    requires(!Features::kPlaysSets)
  {
    return {view_, hands_, before_, fewest_, kSketchRows};
  }

 private:
  // For the sets of these ranks. Returns how many can be beaten, in eighths.
  template <class Rows>
  int describe_sets(Hand hand, Ranks ranks, Rows& rows) const {
    int losers = 0;
    for (ranks &= ranks_in(hand) & kSetRanks; ranks; ranks &= ranks - 1) {
      const int width = count(hand, lowest_rank(ranks)),
                threat = threats_.band(width, lowest_rank(ranks));
      rows.add(kLaterRows + features::kThreat.set_threat(width - 1, threat));
      losers += Threats::eighths(threat);
    }
    return losers;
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
      fewest_ = std::min<int>(fewest_, view_.sizes[seat]);
      // In Puke, a seat is as good as out when it is down to a 3.
      opposing_sizes_ |= bit(std::min(view_.sizes[seat] - view_.rules.ends_on_three(), 63));
    }
    if (!turns.leading())
      by_ = 1 + 2 * features::place_of(turns, view_.seat, turns.by) + is_ally(turns.by);
    hands_.oppose(view_.unseen(), most_held_);
    hands_.count_opposition();
    before_ = hands_.cut(view_.hand);
    if constexpr (Features::kPlaysSets)
      threats_ = Threats(view_, recall_);
    else
      bombs_ = count_bombs(view_.rules, view_.hand);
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
  Threats threats_;
  bool prepared_ = false;
  int next_ = 0, previous_ = 0, by_ = 0, bombs_ = 0, losers_ = 0;
  int most_held_ = 0, fewest_ = size(kDeck);  // cards in an opposing hand
  Word opposing_sizes_ = 0;                   // a bit for each
};

}  // namespace shangyou::climbing

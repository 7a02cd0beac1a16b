#include "shangyou/guandan/bots/actor.hpp"

#include "shangyou/guandan/bots/candidates.hpp"

namespace shangyou::guandan {
namespace features {

struct ActorLayout : net::Layout {
  static constexpr int kOthers = kPlayers - 1, kBands = 10;
  static constexpr int kActs = 2 * kKinds;  // to make a play of a kind, or to let one stand

  // The position.
  Feature<3, 2, 3> standing_recalls_finished{rows};
  Feature<kRanks, 8> unseen{rows};
  Feature<3, 12> unseen_wilds_bombs{rows};
  Feature<kOthers, kHandSize + 1> cards{rows};
  Feature<kBands, kBands> partners_fewest_cards{rows};
  Feature<kOthers, 4, 5> bombs_played_cards{rows};
  Feature<kOthers, 5, 3> high_cards_played{rows};
  Feature<kOthers, 3> wilds_played{rows};
  Feature<kOthers, kKinds, 5> passed_on{rows};
  Feature<kOthers, kKinds, 3> last_lead{rows};
  Feature<kOthers, kKinds, kRanks> to_beat{rows};
  Feature<kOthers, kBands> by_cards{rows};
  // A move, by the play that it leaves on the table.
  Feature<kActs, kRanks> act_strength{rows};
  Feature<kActs, 10, 3> answers_retakes{rows};
  Feature<kOthers, kActs, kBands> act_cards{rows};
  Feature<kActs, kPlayers, 3> by_standing{rows};
  Feature<kOthers, 3, 4> habit_answers{rows};
  Feature<3, 5, 4, 3> outcome_plays_losers_bombs{rows};
  Feature<3, 3, 6> could_go_out_answers{rows};
  Feature<3, 2, 14> side_bombs_cost_rise{rows};
  Feature<3, 3, kBands> act_surplus_fewest{rows};
  Feature<3, kKinds> wilds_spent{rows};
  int hand = rows;  // then the hand that it leaves
};
inline constexpr ActorLayout kActor;

}  // namespace features

const net::Dimensions ActorFeatures::kDimensions{features::kActor.hand + features::kHand.rows,
                                                 net::kMostWidth, 3, 1};

ActorFeatures::ActorFeatures(const View& view, const Recall& recall)
    : view_(view), recall_(recall), plans_(Plans::of(view.hand, view.level)), unseen_(view.level) {}

void ActorFeatures::list(std::vector<Move>& moves) const {
  list_candidates(view_.hand, view_.level, view_.turns.top, plans_.best(), moves);
}

void ActorFeatures::describe(net::Input& input) {
  using namespace features;
  const Turns& turns = view_.turns;
  const Cards unseen = view_.unseen();
  const auto [fewer, more] = std::minmax({cards_ahead(1), cards_ahead(3)});
  fewest_ = fewer ? fewer : more;
  by_ = turns.leading() ? 0 : ahead_of(view_.seat, turns.by);
  unseen_ = Opposition(view_.level);
  unseen_.add(unseen, more);

  input.head = !by_ ? 0 : 1 + by_ % 2;
  input.add(kActor.standing_recalls_finished(standing_of(view_, view_.seat), recall_.known,
                                             view_.finished));
  const Counts counts = by_power(counts_of(unseen), view_.level);
  for (Ranks left = ranks_in(counts); left; left &= left - 1)
    input.add(kActor.unseen(lowest_rank(left), count(counts, lowest_rank(left)) - 1));
  input.add(kActor.unseen_wilds_bombs(unseen.copies(wild_face(view_.level)), unseen_.bombs()));
  input.add(kActor.partners_fewest_cards(cards_band(cards_ahead(2)), cards_band(fewest_)));
  for (int ahead = 1; ahead < kPlayers; ++ahead) describe_seat(ahead, input);
  if (by_) {
    input.add(kActor.to_beat(by_ - 1, kind_of(turns.top), strength_of(turns.top, view_.level)));
    input.add(kActor.by_cards(by_ - 1, cards_band(cards_ahead(by_))));
  }
  unseen_.describe_groups(plans_.best(), kAllRanks, kActor.hand, input);
  unseen_.describe_chains(plans_.best(), kActor.hand, input);
}

void ActorFeatures::describe_seat(int ahead, net::Input& input) const {
  using namespace features;
  constexpr int kHighPowers = 5;
  const int other = ahead - 1, cards = cards_ahead(ahead);
  input.add(kActor.cards(other, cards));
  if (!recall_.known || !cards) return;
  const Recall::Seat& seat = recall_.seats[(view_.seat + ahead) % kPlayers];
  input.add(kActor.bombs_played_cards(other, seat.bombs, cards / 5));
  if (seat.wilds) input.add(kActor.wilds_played(other, seat.wilds));
  const Counts high = by_power(seat.played, view_.level) >> 4 * (kRanks - kHighPowers);
  for (Ranks left = ranks_in(high); left; left &= left - 1)
    input.add(
        kActor.high_cards_played(other, lowest_rank(left), count(high, lowest_rank(left)) - 1));
  for (int kind = 0; kind < kKinds; ++kind)
    if (const int lowest = seat.passed_on[kind])
      input.add(kActor.passed_on(other, kind, (lowest - 1) / 3));
  if (!seat.last_lead.is_pass())
    input.add(
        kActor.last_lead(other, kind_of(seat.last_lead), seat.last_lead.height(view_.level) / 4));
}

void ActorFeatures::describe(const Move& move, net::Change& change) const {
  using namespace features;
  const Cut &before = plans_.best(), after = plans_.after(move);
  const Ranks changed = ranks_in(before.loose ^ after.loose);
  unseen_.describe_groups(before, changed, kActor.hand, change.removed);
  unseen_.describe_groups(after, changed, kActor.hand, change.added);
  if (!std::ranges::equal(before.chains(), after.chains())) {
    unseen_.describe_chains(before, kActor.hand, change.removed);
    unseen_.describe_chains(after, kActor.hand, change.added);
  }
  const Summary left =
      unseen_.describe_whole(view_.hand - move.cards, after, kActor.hand, change.added);

  const bool passes = move.is_pass();
  const Reading& play = passes ? view_.turns.top : move;
  const int kind = kind_of(play), act = kKinds * passes + kind, answers = unseen_.answers(play);
  const int deed = passes ? 2 : play.tier() > 0, height = play.height(view_.level);
  const auto add = [&](net::Row row) { change.added.add(row); };
  add(kActor.act_strength(act, strength_of(play, view_.level)));
  add(kActor.answers_retakes(act, answers, unseen_.retakes(after, play)));
  for (int ahead = 1; ahead < kPlayers; ++ahead) {
    add(kActor.act_cards(ahead - 1, act, cards_band(cards_ahead(ahead))));
    // Has the seat let a play like this through, or does it like to lead them?
    const Recall::Seat& seat = recall_.seats[(view_.seat + ahead) % kPlayers];
    const bool declined = seat.passed_on[kind] && seat.passed_on[kind] <= height + 1;
    if (const int habit = declined + 2 * (seat.kinds_led >> kind & 1);
        habit && !passes && cards_ahead(ahead))
      add(kActor.habit_answers(ahead - 1, habit - 1, (answers + 2) / 3));
  }
  add(kActor.by_standing(act, by_, standing_of(view_, view_.seat)));
  add(kActor.outcome_plays_losers_bombs(passes ? 2 : answers > 0, left.plays, left.losers,
                                        left.bombs));
  const auto fits = [&](int ahead) { return cards_ahead(ahead) == play.size; };
  add(kActor.could_go_out_answers(fits(1) ? 2 : fits(3), passes ? 2 : fits(2), answers));
  if (!passes)
    add(kActor.side_bombs_cost_rise(!by_ ? 0 : 1 + by_ % 2, deed,
                                    (after.cost - before.cost + 20) / 4));
  add(kActor.act_surplus_fewest(deed, (left.controls + left.bombs - left.losers + 3) / 2,
                                cards_band(fewest_)));
  if (const int wilds = move.cards.copies(wild_face(view_.level)))
    add(kActor.wilds_spent(wilds, kind));
}

}  // namespace shangyou::guandan

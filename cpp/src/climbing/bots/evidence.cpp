#include "shangyou/climbing/bots/evidence.hpp"

#include "shangyou/climbing/bots/features.hpp"
#include "shangyou/climbing/bots/pattern_features.hpp"
#include "shangyou/climbing/bots/set_features.hpp"

namespace shangyou::climbing {
namespace features {

constexpr int kKinds = 5, kSizes = 8, kBids = 6;

// A play's `kind` and `form` are those of the actor. A *gap* is from its rank up to the one that is
// being dealt.
struct BeliefLayout : RulesLayout {
  // The holder.
  Feature<kRoles, kPlaces, 2> role_place_ally{rows};
  Feature<3, 28> recalled_cards{rows};
  Feature<kSizes, kSizes> cards_viewers{rows};
  Feature<2, kSizes> other_ally_cards{rows};
  Feature<kSizes, 12> cards_gone{rows};
  Feature<kMostPlayers, 4> players_finished{rows};
  Feature<kRanks, 6> hidden{rows};
  Feature<kRanks, 3> viewer_holds{rows};
  Feature<kRanks, 4> played{rows};
  Feature<kRanks> known{rows};
  Feature<2, kKinds, kRanks> passed_on{rows};
  Feature<2, 3, kForms> latest_play{rows};
  Feature<2, kBids, kBids, 4> own_bid_best_index{rows};
  // A rank.
  Feature<kRanks, 9> rank_hidden{rows};
  Feature<kRanks, kSizes, 3> rank_cards_recalled{rows};
  Feature<kRanks, 4, 3> rank_played_known{rows};
  Feature<4, 5, 3, 3> played_hidden_neighbours{rows};
  Feature<10, 4, kSizes> above_hidden_cards{rows};
  // Each of the holder's choices, beside the rank.
  Feature<2, kKinds, 6, 4> pass_gap_threat{rows};
  Feature<2, kKinds, kRanks, 3> pass_rank_age{rows};
  Feature<2, kKinds, 9, 3> answer_relation_age{rows};
  Feature<kKinds, 4, kSizes, 2> answer_side_held_threat{rows};
  Feature<kForms, 9, 3> lead_relation_age{rows};
  Feature<kKinds, 3, kSizes, 4> lead_side_held_threat{rows};
  Feature<2, 4, 3> kicker_relation_age{rows};
  // The lower ranks that have been dealt to it.
  Feature<kRanks, 4> dealt{rows};
  Feature<kRanks, 12> rank_room{rows};
  Feature<4, 4, 4> three_below{rows};
  Feature<7, 4, 3> runs_of_singles_pairs_trios{rows};
  Feature<5, 4, 3, 6> singles_pairs_trios_room{rows};
  // A pass, by the cards that an answer would have left.
  Feature<2, kKinds, 2, 4> pass_higher_left{rows};
  // The hidden cards above the rank that would not have beaten a single that it let through, and
  // those that would.
  Feature<3, 6, 4> let_through_cards_lower_higher{rows};
};
inline constexpr BeliefLayout kBelief;
constexpr int kDealingRows = kBelief.rows + kLaterRules.rows, kDealingHeads = 4, kOutputs = 6;

// A whole hand has rows and a head of its own, after those.
struct WholeHandLayout : net::Layout {
  Feature<kRoles, 2, 3> role_ally_recalled{rows};
  Feature<kSizes, 12> cards_gone{rows};
  Feature<3, 2> plays_must_answer{rows};
  int hand = rows;
};
inline constexpr WholeHandLayout kWholeHand;

constexpr int size_band(int cards) {
  return cards <= 3 ? cards - 1 : 3 + (cards > 5) + (cards > 8) + (cards > 12) + (cards > 16);
}

// Exact up to 3, then coarser up to 9.
constexpr int count_band(int cards) {
  int band = 0;
  for (const int least : {1, 2, 3, 4, 6, 9, 13, 19, 28}) band += cards >= least;
  return band;
}

// From 0 to 8: far below a play's body, below, next below, within it, and the same above.
constexpr int relation_to(int low, int length, int rank) {
  const int under = low - rank, over = rank - (low + length - 1);
  if (under > 0) return 3 - (under > 1) - (under > 2) - (under > 5);
  return over <= 0 ? 4 : 5 + (over > 1) + (over > 2) + (over > 5);
}

int kind_of(const Move& play) {
  return play.pattern == kSet ? SetFeatures::kind_of(play) : PatternFeatures::kind_of(play);
}
int form_of(const Move& play) {
  return play.pattern == kSet ? SetFeatures::form_of(play) : PatternFeatures::form_of(play);
}

}  // namespace features

const net::Dimensions Evidence::kDimensions{features::kDealingRows, net::kBlock,
                                            features::kDealingHeads, features::kOutputs};
const net::Dimensions PatternEvidence::kDimensions{
    features::kDealingRows + features::kWholeHand.hand + PatternFeatures::kHand.rows, net::kBlock,
    features::kDealingHeads + 1, features::kOutputs};

Evidence::Evidence(const View& view, const Sampler& sampler) : view_(view) {
  for (int rank = 0; rank < kRanks; ++rank)
    hidden_ += cards_of_kind(rank, sampler.shuffle().kinds()[rank].copies);
  for (int seat = 0; seat < view.players(); ++seat)
    seats_[seat].known = sampler.known().hands[seat];

  const auto events = view.history.events();
  Sizes sizes = view.sizes;
  for (std::size_t index = events.size(); index--;)
    note(events[index]->before.turns, events[index]->move, sizes);
  const PublicState& first = events.empty() ? view : events.front()->before;
  note_table(first.turns, sizes);
  recalled_ = !first.played ? 2 : !events.empty();
}

// Going back in time. `sizes` are those after the move, and become those before it.
void Evidence::note(const Turns& turns, const Move& move, Sizes& sizes) {
  const Rules& rules = view_.rules;
  Seat& seat = seats_[turns.turn];
  sizes[turns.turn] += size(move.cards);
  int fewest = turns.leading() ? size(kDeck) : sizes[turns.by];
  for (int other = 0; other < view_.players() && turns.leading(); ++other)
    if (sizes[other] && !rules.same_side(other, turns.turn))
      fewest = std::min<int>(fewest, sizes[other]);
  const Choice* later = seat.choices.empty() ? nullptr : &seat.choices.back();
  seat.choices.push_back({.top = turns.top,
                          .move = move,
                          .on_ally = !turns.leading() && rules.same_side(turns.by, turns.turn),
                          .held = sizes[turns.turn],
                          .threat = (fewest <= 8) + (fewest <= 4) + (fewest <= 2),
                          .age = later ? later->age + !later->move.is_pass() : 0});
  seat.played += move.cards;
  const Choice& choice = seat.choices.back();
  if (move.is_pass() && !choice.age && turns.top.pattern == kSingle &&
      (!choice.on_ally || choice.held == 1))
    seat.lowest_let_through = std::min<int>(seat.lowest_let_through, turns.top.rank);
}

// A play on the table tells who made it and who has passed, even with no history.
void Evidence::note_table(const Turns& turns, Sizes sizes) {
  if (turns.leading()) return;
  Turns then = turns;
  for (then.turn = next_seat(turns.live, turns.by); then.turn != turns.turn;
       then.turn = next_seat(turns.live, then.turn))
    note(then, {}, sizes);
  seats_[turns.by].played += turns.top.cards;
}

void Evidence::describe_holder(int holder, net::Input& input) const {
  using namespace features;
  constexpr int kMostPasses = 16, kMostPlays = 3;
  const Rules& rules = view_.rules;
  const Seat& seat = seats_[holder];
  const int cards = view_.sizes[holder], band = size_band(cards);
  input.head = (cards > 2) + (cards > 5) + (cards > 11);
  describe_rules(view_, input);
  describe_later_rules(rules, kBelief.rows, input);
  input.add(kBelief.role_place_ally(role_of(view_, holder),
                                    place_of(view_.turns, view_.seat, holder),
                                    rules.same_side(holder, view_.seat)));
  input.add(kBelief.recalled_cards(recalled_, cards));
  input.add(kBelief.cards_viewers(band, size_band(size(view_.hand))));
  input.add(kBelief.cards_gone(band, 12 * size(view_.played) / size(rules.deck())));
  input.add(kBelief.players_finished(view_.players() - 1, view_.finished));
  for (int other = 0; other < view_.players(); ++other)
    if (other != holder && other != view_.seat && view_.sizes[other])
      input.add(
          kBelief.other_ally_cards(rules.same_side(other, holder), size_band(view_.sizes[other])));
  const auto add_ranks = [&](const auto& feature, Hand hand) {
    for (Ranks left = ranks_in(hand); left; left &= left - 1)
      input.add(feature(lowest_rank(left), count(hand, lowest_rank(left)) - 1));
  };
  add_ranks(kBelief.hidden, hidden_);
  add_ranks(kBelief.viewer_holds, view_.hand);
  add_ranks(kBelief.played, seat.played);
  for (Ranks left = ranks_in(seat.known); left; left &= left - 1)
    input.add(kBelief.known(lowest_rank(left)));
  int passes = 0;
  for (const Choice& choice : seat.choices) {
    if (choice.move.is_pass() && passes++ < kMostPasses)
      input.add(kBelief.passed_on(choice.on_ally, kind_of(choice.top), choice.top.rank));
    if (!choice.move.is_pass() && choice.age < kMostPlays)
      input.add(kBelief.latest_play(choice.top.is_pass(), choice.age, form_of(choice.move)));
  }
  describe_bids(holder, input);
}

void Evidence::describe_bids(int holder, net::Input& input) const {
  if (!view_.history.bids()) return;
  Bid best = Bid::kPass;
  int index = 0;
  for (const auto& [seat, bid] : *view_.history.bids()) {
    input.add(features::kBelief.own_bid_best_index(seat == holder, bid, best, index++));
    best = std::max(best, bid);
  }
}

void Evidence::describe_kind(int holder, int rank, net::ChangedRows& rows) const {
  using namespace features;
  constexpr std::size_t kMostRows = 72;  // which leaves room for those of the cards dealt
  const Seat& seat = seats_[holder];
  const int band = size_band(view_.sizes[holder]);
  const int hidden = count(hidden_, rank), played = count(seat.played, rank);
  rows.add(kBelief.rank_hidden(rank, hidden - 1));
  rows.add(kBelief.rank_cards_recalled(rank, band, recalled_));
  rows.add(kBelief.rank_played_known(rank, played, count(seat.known, rank)));
  rows.add(kBelief.played_hidden_neighbours(played, hidden - 1, count(seat.played << 4, rank),
                                            count(seat.played >> 4, rank)));
  rows.add(kBelief.above_hidden_cards(count_band(size(cards_of(hidden_, above(rank)))), hidden - 1,
                                      band));
  for (const Choice& choice : seat.choices)
    if (rows.rows().size() < kMostRows) describe_choice(choice, rank, rows);
  if (const int top = seat.lowest_let_through; rank <= top && top < kRanks)
    rows.add(kBelief.let_through_cards_lower_higher(
        band, count_band(size(cards_of(hidden_, above(rank) & ~above(top)))),
        size(cards_of(hidden_, above(top)))));
}

void Evidence::describe_choice(const Choice& choice, int rank, net::ChangedRows& rows) {
  using namespace features;
  const auto& [top, move, on_ally, held, threat, plays_since] = choice;
  const int age = (plays_since > 0) + (plays_since > 2);
  if (move.is_pass()) {
    const int gap = rank - top.rank, band = gap <= 0 ? 0 : std::min(gap, 3) + (gap > 4) + (gap > 7);
    rows.add(kBelief.pass_gap_threat(on_ally, kind_of(top), band, threat));
    if (const int left = held - size(top.cards); 0 <= left && left < 4)
      rows.add(kBelief.pass_higher_left(on_ally, kind_of(top), gap > 0, left));
    if (gap > 0) rows.add(kBelief.pass_rank_age(on_ally, kind_of(top), rank, age));
    return;
  }
  const int length = move.pattern == kSet ? 1 : move.length;
  const int relation = relation_to(move.rank, length, rank),
            side = (relation >= 4) + (relation > 4);
  if (top.is_pass()) {
    rows.add(kBelief.lead_relation_age(form_of(move), relation, age));
    rows.add(kBelief.lead_side_held_threat(kind_of(move), side, size_band(held), threat));
  } else {
    const bool answers = rank > top.rank;
    if (answers) rows.add(kBelief.answer_relation_age(on_ally, kind_of(top), relation, age));
    rows.add(kBelief.answer_side_held_threat(kind_of(top), answers ? 1 + side : 0, size_band(held),
                                             threat > 1));
  }
  if (!kKickerWidth[move.pattern]) return;
  const Ranks kickers = ranks_in(move.cards) & ~run(only(move.rank), length);
  if (!kickers) return;
  const int below_kicker = highest_rank(kickers) - rank;
  rows.add(kBelief.kicker_relation_age(kKickerWidth[move.pattern] - 1,
                                       kickers & only(rank) ? 1
                                       : below_kicker < 0   ? 0
                                                            : 2 + (below_kicker > 2),
                                       age));
}

void Evidence::describe_dealt(int holder, int rank, Hand dealt, net::ChangedRows& rows) const {
  using namespace features;
  const Hand known = seats_[holder].known, lower = (dealt + known) & (only(rank) - 1);
  const int room = view_.sizes[holder] - size(dealt + known);
  for (Ranks left = ranks_in(dealt); left; left &= left - 1)
    rows.add(kBelief.dealt(lowest_rank(left), count(dealt, lowest_rank(left)) - 1));
  rows.add(kBelief.rank_room(rank, room <= 6 ? room - 1 : 3 + room / 2));

  // The ranks below, from the top of a word down.
  const Hand below = lower << 4 * (kRanks - rank) << 4;
  rows.add(kBelief.three_below(count(below, 15), count(below, 14), count(below, 13)));
  const Ranks held = ranks_in(lower), pairs = at_least_wide(lower, 2),
              trios = at_least_wide(lower, 3);
  const auto run_below = [&](Ranks ranks) {
    const Ranks gaps = kAllRanks & ~ranks & (only(rank) - 1);
    return gaps ? rank - 1 - highest_rank(gaps) : rank;
  };
  rows.add(
      kBelief.runs_of_singles_pairs_trios(run_below(held), run_below(pairs), run_below(trios)));
  rows.add(kBelief.singles_pairs_trios_room(popcount(held & ~pairs), popcount(pairs & ~trios),
                                            popcount(trios), size_band(room)));
}

void PatternEvidence::describe_hand(int holder, const State& world, net::Input& input) const {
  using namespace features;
  const Rules& rules = view_.rules;
  const Hand hand = world.hands[holder];
  const auto add = [&](net::Row row) { input.add(kDealingRows + row); };
  input.head = kDealingHeads;
  add(kWholeHand.role_ally_recalled(role_of(view_, holder), rules.same_side(holder, view_.seat),
                                    recalled_));
  add(kWholeHand.cards_gone(size_band(size(hand)), 12 * size(view_.played) / size(rules.deck())));
  add(kWholeHand.plays_must_answer(rules.plays, rules.must_answer));
  PatternFeatures hands(rules);
  hands.oppose(rules.deck() - view_.played - hand, size(kDeck));
  hands.count_opposition();
  const auto cut = hands.cut(hand);
  hands.describe_groups(cut, kAllRanks, kDealingRows + kWholeHand.hand, input);
  hands.describe_whole(cut, kDealingRows + kWholeHand.hand, input);
}

}  // namespace shangyou::climbing

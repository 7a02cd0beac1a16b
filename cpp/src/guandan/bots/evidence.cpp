#include "shangyou/guandan/bots/evidence.hpp"

namespace shangyou::guandan {
namespace features {

// A wild card has a power of its own here. A *gap* is from a play's height up to that of the face
// that is being dealt.
struct BeliefLayout : net::Layout {
  static constexpr int kBands = 10, kPowers = kRanks + 1, kReach = kStraightLength - 1;

  // The holder.
  Feature<kPlayers, 3> ahead_standing{rows};
  Feature<3, kHandSize + 2> recalled_cards{rows};
  Feature<kPlayers, kBands> others_cards{rows};
  Feature<kBands, 12> cards_gone{rows};
  Feature<kRanks, 8> hidden{rows};
  Feature<kRanks, 5> played{rows};
  Feature<kRanks> known{rows};
  Feature<4, kBands> bombs_cards{rows};
  Feature<2, 3, kKinds, 3> latest_play{rows};
  Feature<kKinds, 3, 3> passed_on{rows};
  // A face.
  Feature<kPowers, 8> power_hidden{rows};
  Feature<kPowers, kBands, 3> power_cards_recalled{rows};
  Feature<kPowers, 4> power_played{rows};
  Feature<4, 8, 3> played_hidden_known{rows};
  Feature<2, 7, 2> copies_later_played{rows};
  Feature<kReach, 7, 3> step_hidden_suited{rows};
  Feature<2 * kReach, 4, 2> step_played_suited{rows};
  Feature<5, 5, 5, 5> hidden_above{rows};
  // Each of the holder's latest choices, beside the face's rank.
  Feature<kKinds, 5, 3, 2> pass_gap_threat_age{rows};
  Feature<kKinds, 7, 3> answer_relation_age{rows};
  Feature<kKinds, 7, 3> lead_relation_age{rows};
  Feature<4, 3, kBands> lead_side_held{rows};
  // The lower faces that have been dealt to it.
  Feature<6, 8, kBands> same_rank_to_come_cards{rows};
  Feature<6, kPowers, 2> same_rank_power_played{rows};
  Feature<6, 4, 2> same_rank_declined{rows};
  Feature<14, 14> room_rank{rows};
  Feature<6, 7> same_rank_room{rows};
  Feature<5, 4, 3, 3> singles_pairs_trios_bombs{rows};
  Feature<3, 6, kBands> wilds_same_cards{rows};
  // The chains that the face could join.
  Feature<4, 4, 4, 4, 3> four_below_same{rows};
  Feature<kReach, 6, 2> step_held_suited{rows};
  Feature<5, 5, 5, 2> flush_held_lone_needed_spare{rows};
  Feature<5, 5, kBands> flush_held_lone_cards{rows};
  Feature<5, 5, 6> flush_held_lone_same{rows};
  // A whole hand.
  Feature<2, 3, 3> partner_standing_recalled{rows};
  int hand = rows;
};
inline constexpr BeliefLayout kBelief;
constexpr int kHandHead = 4;  // after those that deal faces

// From 0 to 6: far below a play's body, below, next below, within it, and the same above.
constexpr int relation_to(const Reading& play, int rank, int level) {
  if (play.body() & only(rank)) return 3;
  const int over = (play.is_chain() ? rank : power_of(rank, level)) - play.height(level);
  const int under = -over - (play.is_chain() ? play.size / play.width() - 1 : 0);
  return over > 0 ? 4 + (over > 1) + (over > 4) : 2 - (under > 1) - (under > 4);
}

constexpr int power_of_face(Faces face, int level) {
  return face == wild_face(level) ? kRanks : power_of(lowest_rank(face), level);
}

constexpr Faces natural_suited(int level) { return faces_of(kSuitedRanks) & ~wild_face(level); }

// Those of its rank. The wild face has a rank of its own here.
constexpr Faces faces_like(Faces face, int level) {
  return face == wild_face(level) ? face : faces_of(ranks_in(face)) & ~wild_face(level);
}

// A straight flush that a hand could still make, by its other four cards.
struct FlushProspect {
  int held, lone;  // a lone card is the only one of its rank, and so is seldom kept by itself
  int needed, spare_wilds;

  int promise() const { return 4 * held + 2 * lone + spare_wilds; }
};

// Of those that take this rank. The sets of ranks are of one suit.
std::optional<FlushProspect> best_flush(int rank, Ranks held, Ranks lone, Ranks to_come, int wilds,
                                        int room) {
  std::optional<FlushProspect> best;
  const auto consider = [&](int top) {
    const Ranks others = chain_ranks(top, kStraightLength) & ~only(rank);
    const FlushProspect flush{popcount(others & held), popcount(others & held & lone),
                              popcount(others & ~held & to_come),
                              wilds - popcount(others & ~held & ~to_come)};
    if (flush.spare_wilds >= 0 && flush.needed - flush.spare_wilds < room &&
        (!best || flush.promise() > best->promise()))
      best = flush;
  };
  constexpr int kLowestTop = kStraightLength - 2;  // of the chain that begins with the ace
  for (int top = std::max(rank, kLowestTop); top <= std::min(rank + kBelief.kReach, kAce); ++top)
    consider(top);
  if (rank == kAce) consider(kLowestTop);
  return best;
}

}  // namespace features

const net::Dimensions Evidence::kDimensions{features::kBelief.hand + features::kHand.rows,
                                            net::kBlock, features::kHandHead + 1, 2};

Evidence::Evidence(const View& view, const Sampler& sampler)
    : view_(view), hidden_(view.unseen()), unplayed_(view.level) {
  unplayed_.add(kDeck - view.played, kHandSize);
  for (int seat = 0; seat < kPlayers; ++seat)
    if (seat != view.seat) hidden_ -= seats_[seat].known = sampler.known().hands[seat];

  const auto events = view.history.events();
  Sizes sizes = view.sizes;
  for (std::size_t index = events.size(); index--;)
    note(events[index]->before.turns, events[index]->move, sizes);
  const PublicState& first = events.empty() ? view : events.front()->before;
  recalled_ = !first.played ? 2 : !events.empty();
  // A play on the table tells who made it and who has passed, even with no history.
  Turns then = first.turns;
  for (unsigned left = first.turns.passed_since_top(); left; left &= left - 1) {
    then.turn = static_cast<std::uint8_t>(countr_zero(left));
    note(then, {}, sizes);
  }
  seats_[then.by].played += then.top.cards;
}

// Going back in time. `sizes` are those after the move, and become those before it.
void Evidence::note(const Turns& turns, const Move& move, Sizes& sizes) {
  if (move.is_pass() && Rules::same_side(turns.by, turns.turn)) return;
  Seat& seat = seats_[turns.turn];
  sizes[turns.turn] += move.size;
  const int makers = sizes[turns.by];
  seat.choices.push_back({turns.top, move, sizes[turns.turn],
                          makers ? (makers <= 12) + (makers <= 6) : 0, seat.plays});
  seat.played += move.cards;
  seat.plays += !move.is_pass();
  seat.bombs += move.tier() > 0;
}

void Evidence::describe_holder(int holder, net::Input& input) const {
  using namespace features;
  constexpr int kMostPasses = 10, kMostPlays = 3;
  const Seat& seat = seats_[holder];
  const int cards = view_.sizes[holder], band = cards_band(cards), level = view_.level;
  input.head = (cards > 3) + (cards > 8) + (cards > 16);
  input.add(kBelief.ahead_standing(ahead_of(view_.seat, holder), standing_of(view_, holder)));
  input.add(kBelief.recalled_cards(recalled_, cards));
  for (int ahead = 1; ahead < kPlayers; ++ahead)
    input.add(kBelief.others_cards(ahead, cards_band(view_.sizes[(holder + ahead) % kPlayers])));
  input.add(kBelief.cards_gone(band, 12 * view_.played.size() / kDeck.size()));
  input.add(kBelief.bombs_cards(seat.bombs, band));
  const auto each_power = [&](Cards of, auto add) {
    const Counts counts = by_power(counts_of(of), level);
    for (Ranks left = ranks_in(counts); left; left &= left - 1)
      add(lowest_rank(left), count(counts, lowest_rank(left)) - 1);
  };
  each_power(hidden_, [&](int power, int more) { input.add(kBelief.hidden(power, more)); });
  each_power(seat.played, [&](int power, int more) { input.add(kBelief.played(power, more)); });
  each_power(seat.known, [&](int power, int) { input.add(kBelief.known(power)); });
  int passes = 0;
  for (const auto& [top, move, held, threat, age] : seat.choices) {
    if (move.is_pass() && passes++ < kMostPasses)
      input.add(kBelief.passed_on(kind_of(top), strength_of(top, level) / 5, threat));
    if (!move.is_pass() && age < kMostPlays)
      input.add(
          kBelief.latest_play(top.is_pass(), age, kind_of(move), strength_of(move, level) / 5));
  }
}

void Evidence::describe_kind(int holder, int kind, net::ChangedRows& rows) const {
  using namespace features;
  constexpr std::size_t kMostChoices = 14;
  const Seat& seat = seats_[holder];
  const Faces face = face_of_kind(kind, view_.level), same_rank = faces_like(face, view_.level);
  const int power = power_of_face(face, view_.level);
  const int hidden = (hidden_ & same_rank).size(), played = (seat.played & same_rank).size();
  rows.add(kBelief.power_hidden(power, hidden - 1));
  rows.add(kBelief.power_cards_recalled(power, cards_band(view_.sizes[holder]), recalled_));
  rows.add(kBelief.power_played(power, played));
  rows.add(kBelief.played_hidden_known(played, hidden - 1, (seat.known & same_rank).size()));
  rows.add(kBelief.copies_later_played(hidden_.copies(face) - 1,
                                       (hidden_ & same_rank & ~(2 * face - 1)).size(),
                                       seat.played.copies(face)));
  if (face & natural_suited(view_.level)) describe_neighbours(seat, face, rows);
  for (const Choice& choice :
       std::span(seat.choices).first(std::min(seat.choices.size(), kMostChoices)))
    describe_choice(choice, lowest_rank(face), rows);
}

// A chain is begun on the strength of the cards that are still to be dealt.
void Evidence::describe_neighbours(const Seat& seat, Faces face, net::ChangedRows& rows) const {
  using namespace features;
  const Cards hidden = hidden_ & natural_suited(view_.level);
  const int rank = lowest_rank(face);
  const Counts higher = counts_of(hidden) >> 4 * rank, played = counts_of(seat.played);
  for (int step = 1; step <= kBelief.kReach; ++step) {
    if (const Faces above = face << 4 * step; rank + step <= kAce) {
      rows.add(kBelief.step_hidden_suited(step - 1, count(higher, step), hidden.copies(above)));
      rows.add(kBelief.step_played_suited(step - 1, count(played, rank + step),
                                          seat.played.copies(above)));
    }
    if (const Faces below = face >> 4 * step)
      rows.add(kBelief.step_played_suited(kBelief.kReach + step - 1, count(played, rank - step),
                                          seat.played.copies(below)));
  }
  rows.add(
      kBelief.hidden_above(count(higher, 1), count(higher, 2), count(higher, 3), count(higher, 4)));
}

void Evidence::describe_choice(const Choice& choice, int rank, net::ChangedRows& rows) const {
  using namespace features;
  const auto& [top, move, held, threat, plays_since] = choice;
  const int level = view_.level, age = (plays_since > 0) + (plays_since > 2);
  if (move.is_pass()) {
    const int gap = top.is_chain() ? 0 : power_of(rank, level) - top.height(level);
    if (gap > 0) rows.add(kBelief.pass_gap_threat_age(kind_of(top), gap / 2, threat, age));
    return;
  }
  const int relation = relation_to(move, rank, level);
  if (top.is_pass()) {
    rows.add(kBelief.lead_relation_age(kind_of(move), relation, age));
    if (age < 2)
      rows.add(kBelief.lead_side_held(kind_of(move), (relation >= 3) + (relation > 3),
                                      cards_band(held)));
  } else if (move.tier() || relation_to(top, rank, level) > 3) {
    rows.add(kBelief.answer_relation_age(kind_of(move), relation, age));
  }
}

void Evidence::describe_dealt(int holder, int kind, Cards dealt, net::ChangedRows& rows) const {
  using namespace features;
  const Seat& seat = seats_[holder];
  const int level = view_.level;
  const Faces face = face_of_kind(kind, level), same_rank = faces_like(face, level);
  const Cards held = dealt + seat.known;
  const Counts lower = counts_of(held & ~wild_face(level)) & (ranks_in(face) - 1);
  const int rank = lowest_rank(face), same = (held & same_rank).size();
  const int band = cards_band(view_.sizes[holder]), room = view_.sizes[holder] - held.size();
  rows.add(
      kBelief.same_rank_to_come_cards(same, (hidden_ & same_rank & ~(face - 1)).size() - 1, band));
  rows.add(kBelief.same_rank_power_played(same, power_of_face(face, level),
                                          (seat.played & same_rank).size()));
  rows.add(kBelief.room_rank(room <= 8 ? room - 1 : 4 + room / 2, rank));
  rows.add(kBelief.same_rank_room(same, room - 1));
  rows.add(kBelief.wilds_same_cards(held.copies(wild_face(level)), same, band));
  if (face & natural_suited(level)) describe_chains(held, face, room, band, rows);
  const auto groups = [&](int width) { return popcount(at_least(lower, width)); };
  rows.add(kBelief.singles_pairs_trios_bombs(groups(1) - groups(2), groups(2) - groups(3),
                                             groups(3) - groups(4), groups(4)));

  // By width less one: would a group of this rank have beaten a play that the seat let through?
  std::array<bool, 3> declined{};
  for (const Choice& choice : seat.choices)
    if (choice.move.is_pass() && choice.top.pattern <= kTrioPair &&
        power_of(rank, level) > choice.top.height(level))
      declined[choice.top.width() - 1] = true;
  rows.add(kBelief.same_rank_declined(same, declined[0] + 2 * declined[1], declined[2]));
}

void Evidence::describe_chains(Cards held, Faces face, int room, int band,
                               net::ChangedRows& rows) const {
  using namespace features;
  const Cards naturals = held & natural_suited(view_.level);
  const Counts counts = counts_of(naturals);
  const int rank = lowest_rank(face), same = count(counts, rank);
  std::array<int, kBelief.kReach> spare{};  // by the steps below, if a bomb is kept whole
  for (int step = 1; step <= std::min(kBelief.kReach, rank); ++step) {
    const int cards = count(counts, rank - step);
    spare[step - 1] = cards == kShortestBomb ? 0 : cards;
    if (cards)
      rows.add(kBelief.step_held_suited(step - 1, cards - 1, naturals.copies(face >> 4 * step)));
  }
  rows.add(kBelief.four_below_same(spare[0], spare[1], spare[2], spare[3], same));

  const auto of_suit = [&](Faces faces) {
    return faces >> countr_zero(face) % kSuits & kSuitedRanks;
  };
  const Faces to_come = hidden_.faces() & natural_suited(view_.level) & ~(face - 1);
  const auto flush = best_flush(rank, of_suit(naturals.faces()), exactly(counts, 1),
                                of_suit(to_come), held.copies(wild_face(view_.level)), room);
  if (!flush) return;
  rows.add(kBelief.flush_held_lone_needed_spare(flush->held, flush->lone, flush->needed,
                                                flush->spare_wilds));
  rows.add(kBelief.flush_held_lone_cards(flush->held, flush->lone, band));
  rows.add(kBelief.flush_held_lone_same(flush->held, flush->lone, same));
}

void Evidence::describe_hand(int holder, const State& world, net::Input& input) const {
  using namespace features;
  const Cards hand = world.hands[holder];
  const Cut cut = Plans(hand, view_.level).best();
  input.head = kHandHead;
  input.add(kBelief.partner_standing_recalled(Rules::same_side(holder, view_.seat),
                                              standing_of(view_, holder), recalled_));
  unplayed_.describe_groups(cut, kAllRanks, kBelief.hand, input);
  unplayed_.describe_chains(cut, kBelief.hand, input);
  unplayed_.describe_whole(hand, cut, kBelief.hand, input);
}

}  // namespace shangyou::guandan

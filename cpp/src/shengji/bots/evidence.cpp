#include "shangyou/shengji/bots/evidence.hpp"

#include "shangyou/shengji/bots/features.hpp"

namespace shangyou::shengji {
namespace features {

// A holder's role is the kitty, the dealer, a partner of the dealer or an attacker.
constexpr int kHolderRoles = 4;

// A face's first bin is whether it is a trump, and `fives` are its points.
struct BeliefLayout : RoundLayout {
  // The holder.
  Feature<kHolderRoles, 3, 2> role_recalled_bid_for{rows};
  Feature<2, 3> ally_place{rows};
  Feature<kHolderRoles, 14> role_trumps_played{rows};
  Feature<kHolderRoles, 4> role_voids{rows};
  Feature<kHolderRoles, 4, 3> bid_copies_suit{rows};
  // A face.
  Feature<kHolderRoles, 2, 2, 16> face_rank_bid_for{rows};
  Feature<2, 3, 3, 10> fives_copies_higher{rows};
  Feature<2, 10, 10> suit_hidden_cards{rows};
  Feature<2, 8, 10, 2> suit_played_gone_recalled{rows};
  Feature<2, 3, 3, 3, 2> face_played_known_pairless{rows};
  Feature<kHolderRoles, 2, 3, 3, 3> bid_of_suit_face_class{rows};
  Feature<2, 7> over_lowest_played{rows};
  // Each of the holder's choices that has cards of the face's suit, and each that has none.
  Feature<2, 3, 4, 2, 5, 3, 2> same_suit_relation_fives{rows};
  Feature<2, 4, 3, 2, 3, 3> same_suit_form_top_age{rows};
  Feature<2, 2, 2, 3, 3, 2> other_lead_top_age{rows};
  Feature<2, 2, 4, 3, 2, 2, 3> other_discard_stake_fives_height{rows};
  // What has been dealt to it.
  Feature<2, 10, 10, 4> length_later_played{rows};
  Feature<10, 11> room_share{rows};
  Feature<2, 3, 4, 3> below_pairs_copies{rows};
  Feature<kHolderRoles, 2, 3, 7> voids_points{rows};
  Feature<2, 2, 7, 7> dealt_lowest_highest{rows};
};
inline constexpr BeliefLayout kBelief;

// 0 for a lower rank, 1 for the same, and from 2 to 5 for ever higher ones.
constexpr int gap_band(int gap) {
  return gap <= 0 ? gap == 0 : 2 + (gap > 1) + (gap > 3) + (gap > 6);
}

// The ranks among some plain faces, as the bits of one suit.
constexpr Word plain_ranks(Faces faces) {
  return (faces | faces >> kSuitStride | faces >> 2 * kSuitStride | faces >> 3 * kSuitStride) &
         kOneSuit;
}

}  // namespace features

const net::Dimensions Evidence::kDimensions{features::kBelief.rows, net::kBlock,
                                            features::kHolderRoles, 3};

Evidence::Evidence(const View& view, const Sampler& sampler) : view_(view) {
  list_kinds(sampler.hidden());
  for (int seat = 0; seat < view.players(); ++seat)
    seats_[seat].known = sampler.known().hands[seat];
  if (const auto* bids = view.history.bids()) {
    bid_for_ = true;
    for (const auto& [seat, cards] : *bids) seats_[seat].bid = cards;
  }

  Cards forgotten = view.played;
  view.history.walk_back(view.played, [&](const auto& event, Cards played) {
    note(event.before, played);
    forgotten -= played;
  });
  const bool has_moves = forgotten != view.played;
  if (!has_moves) note_table();
  recalled_ = !forgotten ? 2 : has_moves;
}

void Evidence::list_kinds(Cards hidden) {
  const Order& order = view_.order;
  for (Faces left = hidden.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left), suit = order.suit_faces(order.suit_of(face));
    kinds_.push_back({.face = face,
                      .suit = suit,
                      .trump = suit == order.trumps(),
                      .fives = features::fives_on(order, face),
                      .copies = hidden.copies(face),
                      .rank = order.step(face),
                      .higher = (hidden & features::higher_faces(order, suit, face)).size(),
                      .later = (hidden & left).size(),
                      .later_in_suit = (hidden & (left & suit)).size()});
  }
}

// Going back in time.
void Evidence::note(const PublicState& table, Cards cards) {
  const Order& order = table.order;
  const Trick& trick = table.trick;
  const Faces out = kAllFaces & ~table.played.at_least(table.rules.decks);
  Seat& seat = seats_[table.turn()];
  Choice choice{.cards = cards,
                .act = kLead,
                .standing = kLosingLast,
                .wins = false,
                .stake = 0,
                .takers = 0,
                .tops = 0,
                .age = static_cast<int>(seat.choices.size())};
  for (int suit = 0; suit < kSuits; ++suit)
    if (const Faces left = out & order.suit_faces(suit)) choice.tops |= highest_bit(left);
  if (table.leading()) {
    choice.wins = cards.faces() & choice.tops;
  } else {
    const Faces best = highest_bit(table.plays[trick.winner].faces());
    const bool last = trick.plays == table.players() - 1;
    const bool safe = last || best & (choice.tops | ~trick.suit) || trick.shape.size > 1;
    choice.act = !(cards.faces() & ~trick.suit)       ? kFollow
                 : !(cards.faces() & ~order.trumps()) ? kRuff
                                                      : kDiscard;
    choice.standing = Rules::same_side(trick.winner, table.turn())
                          ? (safe ? kWinningSafely : kWinning)
                          : (last ? kLosingLast : kLosing);
    choice.wins = trick.beaten_by(table.rules, order, cards);
    choice.stake = (trick.points > 0) + (trick.points > 10);
    if (trick.shape.size == 1)
      choice.takers = features::higher_faces(order, trick.suit | order.trumps(), best);
  }
  seat.choices.push_back(choice);
  seat.played += cards;
}

// The trick on the table is known even with no history.
void Evidence::note_table() {
  PublicState table = view_;
  table.trick = {};
  for (const Cards play : view_.plays) table.played -= play;
  for (table.mover = view_.trick.leader; table.trick.plays < view_.trick.plays;) {
    const Cards play = view_.plays[table.mover];
    note(table, play);
    view_.revoked >> table.mover & 1 ? table.record_revoke(play) : table.record(play);
  }
}

int Evidence::role_of(int holder) const {
  return is_kitty(holder) ? 0 : holder == view_.dealer ? 1 : 2 + view_.attacks(holder);
}

int Evidence::size_of(int holder) const {
  return is_kitty(holder) ? view_.buried - view_.kitty.size()
                          : view_.cards_held(holder) - seats_[holder].known.size();
}

void Evidence::describe_holder(int holder, net::Input& input) const {
  using namespace features;
  const Seat& seat = seat_of(holder);
  const int role = input.head = role_of(holder), sitter = is_kitty(holder) ? view_.dealer : holder;
  const int ahead = (sitter + view_.players() - view_.seat) % view_.players();
  describe_round(view_, sitter, input);
  input.add(kBelief.role_recalled_bid_for(role, recalled_, bid_for_));
  input.add(kBelief.ally_place(!side_of(ahead), (ahead > 1) + (ahead == view_.players() - 1)));
  input.add(kBelief.role_trumps_played(role, (seat.played & view_.order.trumps()).size()));
  int voids = 0;
  for (int suit = 0; suit < kSuits; ++suit) voids += view_.lacks(sitter, suit);
  input.add(kBelief.role_voids(role, voids));
  if (!bid_for_) return;
  const Faces named = view_.order.has_trump_suit() ? kLevelFaces & ~view_.order.equals() : 0;
  input.add(kBelief.bid_copies_suit(
      role, seat.bid.size(), seat.bid.faces() & kJokers ? 2 : (seat.bid.faces() & named) != 0));
}

void Evidence::describe_kind(int holder, int index, net::ChangedRows& rows) const {
  using namespace features;
  constexpr std::size_t kMostRows = 80;  // which leaves room for those of the cards dealt
  const Order& order = view_.order;
  const Kind& kind = kinds_[index];
  const Seat& seat = seat_of(holder);
  const int role = role_of(holder), sitter = is_kitty(holder) ? view_.dealer : holder;
  const int suit = order.suit_of(kind.face);
  rows.add(kBelief.face_rank_bid_for(role, bid_for_, kind.trump, kind.rank));
  rows.add(kBelief.fives_copies_higher(kind.trump, kind.fives, kind.copies - 1, band(kind.higher)));
  rows.add(kBelief.suit_hidden_cards(kind.trump, band((view_.unseen() & kind.suit).size() / 2),
                                     band(view_.cards_held(sitter))));
  rows.add(kBelief.suit_played_gone_recalled(kind.trump, (seat.played & kind.suit).size(),
                                             band((view_.played & kind.suit).size() / 2),
                                             recalled_ == 2));
  rows.add(kBelief.face_played_known_pairless(
      kind.trump, kind.copies - 1, seat.played.copies(kind.face), seat.known.copies(kind.face),
      view_.lacks(sitter, suit, 2)));
  // A level card bids for its own suit, whose place in the word it shares.
  const Faces level_card = kind.face & (kLevelFaces | kJokers)
                               ? kind.face
                               : bit(kFirstLevelBit + countr_zero(kind.face) / kSuitStride);
  rows.add(kBelief.bid_of_suit_face_class(
      role, bid_for_, (kind.face & kJokers) ? 2 : (kind.face & kLevelFaces) != 0,
      seat.bid.copies(level_card), kind.trump + (kind.trump && !(kind.face & order.equals()))));
  if (const Word lowest = lowest_bit(plain_ranks(seat.played.faces() & ~order.trumps()));
      role <= 1 && !kind.trump)
    rows.add(
        kBelief.over_lowest_played(role, lowest ? gap_band(kind.rank - countr_zero(lowest)) : 6));
  for (const Choice& choice : seat.choices)
    if (rows.rows().size() < kMostRows) describe_choice(choice, kind, rows);
}

void Evidence::describe_choice(const Choice& choice, const Kind& kind,
                               net::ChangedRows& rows) const {
  using namespace features;
  const Order& order = view_.order;
  const bool was_top = kind.face & choice.tops, gave_points = order.points(choice.cards);
  const int age = (choice.age > 2) + (choice.age > 7);
  if (const Cards same = choice.cards & kind.suit) {
    const Faces highest = highest_bit(same.faces());
    // Below what it played, the same, or above; then apart, the faces that would have won.
    const int relation = kind.face & same.faces()    ? 1
                         : kind.face & choice.takers ? 3 + (kind.face > highest)
                                                     : 2 * (kind.face > highest);
    const int form = same.size() == 1 ? 0 : 1 + !same.low;
    rows.add(kBelief.same_suit_relation_fives(kind.trump, std::min<int>(choice.act, kDiscard),
                                              choice.standing, choice.wins, relation, kind.fives,
                                              gave_points));
    rows.add(kBelief.same_suit_form_top_age(kind.trump, choice.act, form, kind.face > highest,
                                            was_top ? 2 : kind.higher <= 2, age));
  } else if (choice.act == kLead) {
    rows.add(kBelief.other_lead_top_age(kind.trump, choice.wins || choice.cards.size() > 1,
                                        (choice.cards.faces() & order.trumps()) != 0,
                                        was_top ? 2 : kind.higher <= 2, age, kind.copies > 1));
  } else if (choice.act != kFollow) {
    const int gap = kind.rank - order.step(highest_bit(choice.cards.faces()));
    rows.add(kBelief.other_discard_stake_fives_height(kind.trump, choice.act == kRuff,
                                                      choice.standing, choice.stake, kind.fives > 0,
                                                      gave_points, (gap >= 0) + (gap > 4)));
  }
}

void Evidence::describe_dealt(int holder, int index, Cards dealt, net::ChangedRows& rows) const {
  using namespace features;
  const Order& order = view_.order;
  const Kind& kind = kinds_[index];
  const Cards suited = dealt & kind.suit;
  const int role = role_of(holder), room = size_of(holder) - dealt.size();
  rows.add(kBelief.length_later_played(kind.trump, suited.size(), band(kind.later_in_suit - 1),
                                       ((seat_of(holder).played & kind.suit).size() + 1) / 2));
  rows.add(
      kBelief.room_share(band(std::max(room - 1, 0)), (20 * room + kind.later / 2) / kind.later));
  rows.add(kBelief.below_pairs_copies(kind.trump, suited.copies(kind.face >> 1),
                                      popcount(suited.pairs()), kind.copies - 1));
  int voids = 0;
  for (int suit = 0; suit < order.suit_of(kind.face) && suit < kTrumps; ++suit)
    voids += order.suit_faces(suit) && !(dealt & order.suit_faces(suit));
  rows.add(kBelief.voids_points(role, bid_for_, voids, order.points(dealt) / 5));
  if (role > 1 || kind.trump) return;
  const Word ranks = plain_ranks(dealt.faces());
  rows.add(kBelief.dealt_lowest_highest(role, bid_for_,
                                        ranks ? gap_band(kind.rank - countr_zero(ranks)) : 6,
                                        ranks ? gap_band(highest_index(ranks) - kind.rank) : 6));
}

}  // namespace shangyou::shengji

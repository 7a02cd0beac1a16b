// The moves that the actor weighs, and what it sees of them.

#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/greedy.hpp"
#include "shangyou/shengji/bots/model.hpp"

namespace shangyou::shengji {
namespace features {

enum Head { kLeads, kSecond, kMiddle, kLast, kBuries, kNames, kHeads };

// Other seats are the next, a partner, or another opponent.
struct ActorLayout : RoundLayout {
  // The position.
  Feature<kHeads, 3> head_role{rows};
  Feature<3, 2> seat_lacks_trumps{rows};
  Feature<12, 10> trumps_held_unseen{rows};
  Feature<7> kitty_points{rows};
  Feature<2, 4, 3, 3> led_form_threat_help{rows};
  Feature<2, 8, 2> ours_beaters_ruffed{rows};
  Feature<2, 7> ours_points{rows};
  Feature<2, 10, 4> led_unseen_points{rows};
  // Each suit of the hand, and each face in it. The first bin is whether it is trumps.
  Feature<2, 11, 10> length_unseen{rows};
  Feature<6, 3, 3, 2> length_threat_help_points{rows};
  Feature<2, 4, 4, 4> winners_pairs_points{rows};
  Feature<2, 3, 3, 10> copies_points_above{rows};
  Feature<2, 2, 6> tractor_pairs_above{rows};
  // Each face of a move.
  Feature<2, 3, 3, 10> spent_points_above{rows};
  Feature<2, 3, 4, 5> spent_splits_lower_length{rows};
  // A lead.
  Feature<2, 6, 7> lead_form_beaters{rows};
  Feature<6, 3, 3, 2> lead_form_threat_help_boss{rows};
  Feature<2, 3, 10, 4> lead_size_unseen_points{rows};
  Feature<2, 2, 4, 4> lead_boss_points_winners_left{rows};
  Feature<2, 3, 3> lead_pairless{rows};
  Feature<2, 7, 6> lead_size_cards_left{rows};
  // A follow, by what it does: nothing for them, nothing for us, takes in suit or ruffs.
  Feature<4, 2, 8, 2> follow_last_beaters_trumps{rows};
  Feature<4, 3, 4, 5> follow_safety_points_stake{rows};
  Feature<4, 3, 3, 2> follow_threat_help_overtakes{rows};
  Feature<4, 3, 2> follow_reaches_target{rows};
  // A burial.
  Feature<9, 7> to_bury_points{rows};
  // The auction, and a bid or a pass by the suit that it leaves named.
  Feature<3, 3, 2> bidder_dealer_closing{rows};
  Feature<3, 14> dealer_cards_dealt{rows};
  Feature<5, 6> jokers_level_cards{rows};
  Feature<5, 3, 3> bid_copies_bidder_dealer{rows};
  Feature<3, 12, 7> bid_length_dealt{rows};
  Feature<3, 9, 4> bid_lead_over_others_pairs{rows};
  Feature<3, 8, 4> bid_no_trump_tops_aces{rows};
};
inline constexpr ActorLayout kActor;

// Single, pair, triple, tractor, throw of singles, or other throw.
int form_of(const Shape& shape) {
  if (shape.is_throw()) return 4 + (shape.pairs > 0);
  return shape.first.length > 1 ? 3 : shape.first.width - 1;
}

}  // namespace features

using features::band, features::fives_on, features::higher_faces;

const net::Dimensions Model::kActor{features::kActor.rows, net::kBlock, features::kHeads};

ActorFeatures Model::actor(const World& world) {
  if (!world.naming) return Actor(View(world, world.turn()));
  const Naming& naming = *world.naming;
  return Actor(NamingView{naming, naming.hands[naming.turn],
                          world.bidder_deals ? std::nullopt : std::optional<int>(world.dealer)});
}

namespace {

void add_once(std::vector<Cards>& moves, Cards move) {
  if (std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
}

// The faces worth playing singly: of a suit's pointless single cards that are far from winning,
// only the lowest and the highest.
Faces distinct_singles(const Order& order, Cards pool, Cards unseen) {
  constexpr int kFarFromWinning = 3;
  Faces kept = pool.faces();
  const Faces plain = pool.low & ~pool.high & ~order.fives() & ~order.tens();
  for (int index = 0; index < kSuits; ++index) {
    const Faces suit = order.suit_faces(index);
    Faces small = plain & suit & ~(kLevelFaces | kJokers);
    while (small &&
           (unseen & higher_faces(order, suit, highest_bit(small))).size() < kFarFromWinning)
      small ^= highest_bit(small);
    if (small) kept &= ~(small & ~lowest_bit(small) & ~highest_bit(small));
  }
  return kept;
}

}  // namespace

void ActorFeatures::list(std::vector<Cards>& moves) const {
  if (naming_) {
    moves = naming_->auction.moves(naming_->hand);
  } else if (is_burying(view_, view_.hand)) {
    const Cards plain = view_.hand & ~view_.order.trumps();
    for (Faces left = distinct_singles(view_.order, plain ? plain : view_.hand, view_.unseen());
         left; left &= left - 1)
      moves.push_back(Cards::of(lowest_bit(left)));
  } else if (view_.leading()) {
    list_leads(moves);
  } else {
    list_follows(moves);
  }
}

// Every unit, and in each suit the largest throw that is sure to stand, with and without its
// singles.
void ActorFeatures::list_leads(std::vector<Cards>& moves) const {
  const Order& order = view_.order;
  const Cards unseen = view_.unseen();
  const Faces singles = distinct_singles(order, view_.hand, unseen);
  each_unit(order, view_.hand, [&](Cards unit) {
    if (unit.high || unit.low & singles) moves.push_back(unit);
    return true;
  });
  const Rivals rivals(order, {&unseen, 1});
  for (int index = 0; view_.rules.throws && index < kSuits; ++index) {
    const Faces suit = order.suit_faces(index);
    const Cards sure = throwable(rivals, suit, view_.hand);
    for (const Cards cards : {sure, sure & sure.pairs()})
      if (cards && is_throw(order, cards) && rivals.allow(suit, cards)) add_once(moves, cards);
  }
}

// All of a few follows. Of many: the greedy one and the cheapest for several purposes, each of the
// pairs, and the greedy one with a card exchanged.
void ActorFeatures::list_follows(std::vector<Cards>& moves) const {
  constexpr std::uint64_t kFew = 12;
  const Order& order = view_.order;
  const Follows follows = view_.follows(view_.hand);
  const Faces singles = distinct_singles(order, follows.pool, view_.unseen());
  if (follows.duty.size == 1) {
    for (Faces left = singles; left; left &= left - 1)
      moves.push_back(follows.forced + Cards::of(lowest_bit(left)));
    return;
  }
  if (follows.count() <= kFew) {
    follows.each([&](Cards move) {
      moves.push_back(move);
      return true;
    });
    return;
  }
  const auto offer = [&](Cards move) {
    if (follows.allows(move)) add_once(moves, move);
  };
  const Cards greedy = greedy_move(view_);
  offer(greedy);
  for (const Cards move : plausible_follows(view_)) offer(move);
  for (Faces left =
           follows.duty.size == 2 ? follows.pool.pairs() & (view_.trick.suit | order.trumps()) : 0;
       left; left &= left - 1)
    offer(follows.forced + Cards::of(lowest_bit(left), 2));
  const Cards chosen = greedy - follows.forced;
  const Cards kept = greedy - Cards::of(highest_bit(chosen.low ? chosen.low : chosen.high));
  const Faces spare = (view_.hand - greedy).faces() & singles;
  for (Faces left = spare & ~order.trumps() ? spare & ~order.trumps() : spare; left;
       left &= left - 1)
    offer(kept + Cards::of(lowest_bit(left)));
}

int ActorFeatures::ruff_threat(int suit, int from, int to) const {
  const Order& order = view_.order;
  int threat = 0;
  for (int ahead = from; ahead <= to; ahead += 2) {
    const int seat = (view_.seat + ahead) % view_.players();
    if (view_.lacks(seat, suit) || !(unseen_ & order.suit_faces(suit)))
      threat = std::max(threat, view_.lacks(seat, kTrumps) || !(unseen_ & order.trumps()) ? 1 : 2);
  }
  return threat;
}

int ActorFeatures::unseen_above(Faces face) const {
  const Order& order = view_.order;
  return (unseen_ & higher_faces(order, order.suit_faces(order.suit_of(face)), face)).size();
}

template <class Rows>
void ActorFeatures::describe_suit(int suit, Cards hand, Rows& rows) const {
  using features::kActor;
  const Order& order = view_.order;
  const Faces faces = order.suit_faces(suit);
  const Cards held = hand & faces, unseen = unseen_ & faces;
  const bool trumps = suit == kTrumps;
  const Faces winners = unseen ? order.faces_on(0 - bit(order.top(unseen.faces()))) : faces;
  const int length = held.size(), last = view_.players() - 1;
  rows.add(
      kActor.length_unseen(trumps, length <= 8 ? length : 9 + (length > 11), band(unseen.size())));
  rows.add(kActor.winners_pairs_points(trumps, (held & winners).size(), popcount(held.pairs()),
                                       (order.points(held) + 5) / 10));
  if (!trumps)
    rows.add(kActor.length_threat_help_points(
        length, ruff_threat(suit, 1, last), ruff_threat(suit, 2, last), order.points(unseen) > 0));
  const Rungs paired = order.rungs(held.pairs());
  const Faces in_tractors = order.faces_on(paired & (paired >> 1 | paired << 1));
  for (Faces left = held.pairs(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    rows.add(
        kActor.tractor_pairs_above(trumps, (face & in_tractors) != 0,
                                   popcount(unseen.pairs() & higher_faces(order, faces, face))));
  }
}

void ActorFeatures::describe(net::Input& input) {
  using namespace features;
  if (naming_) return describe_auction(input);
  const Order& order = view_.order;
  const int plays = view_.trick.plays, players = view_.players();
  unseen_ = view_.unseen();
  input.head = is_burying(view_, view_.hand) ? kBuries
               : plays == players - 1        ? kLast
                                             : std::min<int>(plays, kMiddle);
  describe_round(view_, view_.seat, input);
  input.add(
      kActor.head_role(input.head, view_.seat == view_.dealer ? 2 : !view_.attacks(view_.seat)));
  for (int ahead = 1; ahead < players; ++ahead)
    for (int width = 1; width <= 2; ++width)
      if (view_.lacks((view_.seat + ahead) % players, kTrumps, width))
        input.add(kActor.seat_lacks_trumps(ahead == 1 ? 0 : 1 + ahead % 2, width - 1));
  input.add(kActor.trumps_held_unseen((view_.hand & order.trumps()).size(),
                                      band((unseen_ & order.trumps()).size() / 2)));
  if (view_.seat == view_.dealer) input.add(kActor.kitty_points(order.points(view_.kitty) / 5));
  for (int suit = 0; suit < kSuits; ++suit)
    if (order.suit_faces(suit)) describe_suit(suit, view_.hand, input);
  for (Faces left = view_.hand.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    input.add(kActor.copies_points_above((face & order.trumps()) != 0, view_.hand.copies(face) - 1,
                                         fives_on(order, face), band(unseen_above(face))));
  }
  if (plays) describe_trick(input);
}

void ActorFeatures::describe_trick(net::Input& input) const {
  using features::kActor;
  const Order& order = view_.order;
  const Trick& trick = view_.trick;
  const int suit = order.suit_of(trick.suit), to_play = view_.players() - 1 - trick.plays;
  const bool ours = Rules::same_side(trick.winner, view_.seat), trumps = suit == kTrumps;
  const Faces best = highest_bit(view_.plays[trick.winner].faces());
  const Cards unseen = unseen_ & trick.suit;
  const int form = features::form_of(trick.shape);
  input.add(kActor.led_form_threat_help(trumps, form > 3 ? 3 : std::min(form, 2),
                                        ruff_threat(suit, 1, to_play),
                                        ruff_threat(suit, 2, to_play)));
  input.add(kActor.ours_beaters_ruffed(ours, band(unseen_above(best)), !(best & trick.suit)));
  input.add(kActor.ours_points(ours, trick.points / 5));
  input.add(kActor.led_unseen_points(trumps, band(unseen.size()), (order.points(unseen) + 5) / 10));
}

void ActorFeatures::describe(Cards move, net::Change& change) const {
  using features::kActor;
  if (naming_) return describe_bid(move, change);
  const Order& order = view_.order;
  const Cards rest = view_.hand - move;
  for (Faces left = move.faces(); left;) {
    const int suit = order.suit_of(left);
    describe_suit(suit, view_.hand, change.removed);
    describe_suit(suit, rest, change.added);
    left &= ~order.suit_faces(suit);
  }
  constexpr int kMostFaces = 12;  // of a very long play, the lowest stand for all
  int faces = 0;
  for (Faces left = move.faces(); left && faces++ < kMostFaces; left &= left - 1) {
    const Faces face = lowest_bit(left);
    const Cards suited = rest & order.suit_faces(order.suit_of(face));
    const bool trump = face & order.trumps();
    const int splits = rest.faces() & face ? 2 : move.copies(face) > 1;
    change.added.add(
        kActor.spent_points_above(trump, splits, fives_on(order, face), band(unseen_above(face))));
    change.added.add(kActor.spent_splits_lower_length(trump, splits, (suited & (face - 1)).size(),
                                                      suited.size()));
  }
  if (is_burying(view_, view_.hand))
    change.added.add(
        kActor.to_bury_points(rest.size() - view_.hand_size, order.points(view_.kitty + move) / 5));
  else if (view_.leading())
    describe_lead(move, change);
  else
    describe_follow(move, change);
}

void ActorFeatures::describe_lead(Cards move, net::Change& change) const {
  using features::kActor;
  const Order& order = view_.order;
  const Shape shape = shape_of(order, move);
  const int suit = order.suit_of(move.faces()), form = features::form_of(shape),
            last = view_.players() - 1;
  const Faces faces = order.suit_faces(suit), top = highest_bit(move.faces());
  const Cards unseen = unseen_ & faces, higher = unseen & higher_faces(order, faces, top);
  const bool trumps = suit == kTrumps;
  const int beaters =
      shape.is_throw() ? 0
      : shape.size == 1
          ? higher.size()
          : popcount(run_tops(order.rungs(unseen.at_least(shape.first.width)), shape.first.length) &
                     order.rungs(higher.faces()));
  const Faces winners = unseen ? order.faces_on(0 - bit(order.top(unseen.faces()))) & faces : faces;
  const auto pairless = [&](int from) {
    int seats = 0;
    for (int ahead = from; ahead <= last; ahead += 2)
      seats += view_.lacks((view_.seat + ahead) % view_.players(), suit, 2);
    return seats;
  };
  const auto add = [&](net::Row row) { change.added.add(row); };
  add(kActor.lead_form_beaters(trumps, form, band(beaters)));
  if (!trumps)
    add(kActor.lead_form_threat_help_boss(form, ruff_threat(suit, 1, last),
                                          ruff_threat(suit, 2, last), !beaters));
  add(kActor.lead_size_unseen_points(trumps, shape.size - 1, band(unseen.size()),
                                     (order.points(unseen) + 5) / 10));
  add(kActor.lead_boss_points_winners_left(trumps, !beaters, order.points(move) / 5,
                                           ((view_.hand - move) & winners).size()));
  if (shape.pairs) add(kActor.lead_pairless(trumps, pairless(1), pairless(2)));
  add(kActor.lead_size_cards_left(!beaters, shape.size - 1, view_.hand_size - shape.size));
}

void ActorFeatures::describe_follow(Cards move, net::Change& change) const {
  using features::kActor;
  const Order& order = view_.order;
  const Trick& trick = view_.trick;
  const int suit = order.suit_of(trick.suit), to_play = view_.players() - 1 - trick.plays;
  const bool takes = trick.beaten_by(view_.rules, order, move),
             was_ours = Rules::same_side(trick.winner, view_.seat);
  const Faces best = highest_bit((takes ? move : view_.plays[trick.winner]).faces());
  const bool ruffed = !(best & trick.suit);
  const int effect = takes ? 2 + ruffed : was_ours;
  const Faces higher = higher_faces(order, ruffed ? order.trumps() : trick.suit, best);
  const int beaters = trick.shape.size == 1 ? (unseen_ & higher).size()
                      : trick.shape.is_throw() && !ruffed
                          ? 0
                          : popcount(unseen_.at_least(trick.shape.first.width) & higher);
  const int threat = suit == kTrumps ? 0 : ruff_threat(suit, 1, to_play);
  // Whether the best play is sure to stay the best, is likely to, or is not.
  const bool likely =
      ruffed ? threat < 2 || !beaters : threat < 2 && (!beaters || trick.shape.size > 1);
  const int safety = !to_play ? 0 : likely ? 1 : 2;
  const int points = order.points(move), stake = trick.points + points;
  const Points need = 40 * view_.rules.decks - view_.points;
  const auto add = [&](net::Row row) { change.added.add(row); };
  add(kActor.follow_last_beaters_trumps(effect, !to_play, band(beaters), suit == kTrumps));
  add(kActor.follow_safety_points_stake(effect, safety, points / 5,
                                        (trick.points + 5) / 10 + (trick.points > 5)));
  add(kActor.follow_threat_help_overtakes(effect, threat, ruff_threat(suit, 2, to_play),
                                          takes && was_ours));
  if (need > 0 && stake >= need)
    add(kActor.follow_reaches_target(effect, safety, view_.attacks(view_.seat)));
}

namespace {

// 0 for nobody, 1 for the mover's side and 2 for the other.
int side_of(std::optional<int> seat, int mover) {
  return !seat ? 0 : 2 - Rules::same_side(*seat, mover);
}

}  // namespace

void ActorFeatures::describe_auction(net::Input& input) const {
  using features::kActor;
  const auto& [auction, hand, dealer] = *naming_;
  const int dealers = side_of(dealer, auction.turn);
  input.head = features::kNames;
  input.add(kActor.head_role(input.head, dealer == auction.turn ? 2 : auction.rules.decks - 2));
  input.add(kActor.bidder_dealer_closing(side_of(auction.bidder, auction.turn), dealers,
                                         auction.closing));
  input.add(kActor.dealer_cards_dealt(dealers, 13 * hand.size() / auction.rules.hand_size()));
  input.add(kActor.jokers_level_cards((hand & kJokers).size(), (hand & kLevelFaces).size()));
}

void ActorFeatures::describe_bid(Cards move, net::Change& change) const {
  using features::kActor;
  const auto& [auction, hand, dealer] = *naming_;
  const Order& order = auction.order;
  const int bidders = side_of(auction.bidder, auction.turn);
  // A pass with no bid standing is judged by the longest suit, which it may yet name.
  const int kind = move ? 0 : auction.bidder ? 1 : 2;
  const auto cards_of = [&order, hand = hand](int printed) {
    const Faces faces = order.suit_faces(order.place(printed));
    return (hand & faces) + (hand & order.face(order.level(), printed));
  };
  int longest = kSpades;
  for (int printed = kHearts; printed < kNoTrump; ++printed)
    if (cards_of(printed).size() > cards_of(longest).size()) longest = printed;
  const int named = kind == 2 ? longest : auction.suit_named(move ? move : auction.bid);
  const auto add = [&](net::Row row) { change.added.add(row); };
  add(kActor.bid_copies_bidder_dealer(move.faces() & kJokers ? 4 : move.size(), bidders,
                                      side_of(dealer, auction.turn)));
  if (named == kNoTrump) {
    const Faces aces = order.rank_faces(order.level() == kAce ? kKing : kAce);
    return add(
        kActor.bid_no_trump_tops_aces(kind, (hand & order.trumps()).size(), (hand & aces).size()));
  }
  int others = 0;
  for (int printed = 0; printed < kNoTrump; ++printed)
    if (printed != named) others = std::max(others, cards_of(printed).size());
  const Cards held = cards_of(named);
  add(kActor.bid_length_dealt(kind, held.size(), 6 * hand.size() / auction.rules.hand_size()));
  add(kActor.bid_lead_over_others_pairs(kind, held.size() - others + 5, popcount(held.pairs())));
}

}  // namespace shangyou::shengji

// What the actor sees of a position and of each move.

#include "shangyou/shengji/bots/candidates.hpp"
#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/model.hpp"

namespace shangyou::shengji {
namespace features {

enum Head { kLeads, kSecond, kMiddle, kLast, kBuries, kNames, kHeads };

// What a suit in focus is to the mover: a plain one that is led, trumps, or one to part with.
enum Use { kLedSuit, kTrumpSuit, kSpareSuit, kUses };

// Other seats are the next, a partner, or another opponent.
struct ActorLayout : RoundLayout {
  // The position.
  Feature<kHeads, 3> head_role{rows};
  Feature<4, 2> dealer_recalls{rows};
  Feature<3> seat_lacks_trump_pairs{rows};
  Feature<3, 12> seat_trumps{rows};
  Feature<12, 10> trumps_held_unseen{rows};
  Feature<7> kitty_points{rows};
  Feature<2, 4, 3, 3> led_form_threat_help{rows};
  Feature<2, 8, 2> ours_beaters_ruffed{rows};
  Feature<2, 7> ours_points{rows};
  Feature<2, 10, 4> led_unseen_points{rows};
  // Each suit of the hand and its pairs, where the first bin is whether it is trumps; each trump.
  Feature<2, 11, 10> length_unseen{rows};
  Feature<6, 3, 3, 2> length_threat_help_points{rows};
  Feature<2, 4, 4, 4> winners_pairs_points{rows};
  Feature<2, 2, 6> tractor_pairs_above{rows};
  Feature<3, 3, 10> trump_copies_points_above{rows};
  // A suit in focus. Its highest faces still out are each known by the copies held and unseen.
  Feature<kUses, 11, 12> focus_length_unseen{rows};
  Feature<kUses, 6, 6, 6> focus_top_three{rows};
  Feature<kUses, 6, 6> focus_next_two{rows};
  Feature<kUses, 5, 6, 3> focus_points_unseen_covers{rows};
  Feature<kUses, 4, 8> focus_pairs_unseen{rows};
  Feature<kUses, 3, 12> focus_seat_length{rows};
  Feature<kUses, 3, 2, 2, 2> focus_seat_pairless_topless_pointless{rows};
  // What a move leaves of it.
  Feature<kUses, 8, 4> left_length_points{rows};
  Feature<kUses, 4, 3, 6> left_winners_pairs_above{rows};
  // Each face of a move.
  Feature<kUses, 3, 3, 10> spent_points_above{rows};
  Feature<kUses, 4, 4, 5> spent_splits_lower_length{rows};
  // A lead.
  Feature<2, 6, 7> lead_form_beaters{rows};
  Feature<6, 3, 3, 2> lead_form_threat_help_boss{rows};
  Feature<2, 3, 10, 4> lead_size_unseen_points{rows};
  Feature<2, 2, 4, 4> lead_boss_points_winners_left{rows};
  Feature<2, 3, 3> lead_pairless{rows};
  Feature<3, 2, 8, 4> lead_size_boss_rival_partner{rows};
  Feature<2, 7, 6> lead_size_cards_left{rows};
  // A follow, by what it does: nothing for them, nothing for us, takes in suit or ruffs.
  Feature<4, 2, 8, 2> follow_last_beaters_trumps{rows};
  Feature<4, 3, 4, 5> follow_safety_points_stake{rows};
  Feature<4, 3, 3, 2> follow_threat_help_overtakes{rows};
  Feature<4, 3, 2> follow_reaches_target{rows};
  Feature<4, 2, 8, 3> follow_boss_rival_points{rows};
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

// Finest near a void: steps of a half up to 3, and then of 1 up to 8.
int length_band(float length) {
  return length < 3 ? static_cast<int>(2 * length) : 3 + static_cast<int>(length);
}

}  // namespace features

using features::band, features::fives_on, features::higher_faces, features::length_band;

const net::Dimensions Model::kActor{features::kActor.rows, net::kBlock, features::kHeads};

ActorFeatures Model::actor(const World& world) {
  if (!world.naming) return Actor(View(world, world.turn()), world.recall);
  const Naming& naming = *world.naming;
  return Actor(NamingView{naming, naming.hands[naming.turn], world.known_dealer()});
}

void ActorFeatures::list(std::vector<Cards>& moves) const {
  if (naming_)
    moves = naming_->auction.moves(naming_->hand);
  else
    list_candidates(view_, moves);
}

int ActorFeatures::ruff_threat(int suit, int from, int to) const {
  int threat = 0;
  for (int ahead = from; ahead <= to; ahead += kSides)
    if (const auto& lengths = lengths_[seat_at(ahead)]; !lengths[suit])
      threat = std::max(threat, lengths[kTrumps] ? 2 : 1);
  return threat;
}

float ActorFeatures::shortest(int suit, int from, int to) const {
  float least = kLargestHand;
  for (int ahead = from; ahead <= to; ahead += kSides)
    if (const auto& lengths = lengths_[seat_at(ahead)]; lengths[kTrumps])
      least = std::min(least, lengths[suit]);
  return least;
}

int ActorFeatures::unseen_above(Faces face) const {
  const Order& order = view_.order;
  return (unseen_ & higher_faces(order, order.suit_faces(order.suit_of(face)), face)).size();
}

// The faces of a suit that no unseen card beats.
Faces ActorFeatures::winners(int suit) const {
  const Order& order = view_.order;
  const Faces faces = order.suit_faces(suit), unseen = unseen_.faces() & faces;
  return unseen ? faces & order.faces_on(0 - bit(order.top(unseen))) : faces;
}

int ActorFeatures::use_of(int suit) const {
  if (suit == kTrumps) return features::kTrumpSuit;
  const bool led = view_.leading() ? !is_burying(view_, view_.hand)
                                   : view_.trick.suit == view_.order.suit_faces(suit);
  return led ? features::kLedSuit : features::kSpareSuit;
}

void ActorFeatures::describe_holding(int suit, net::Input& input) const {
  using features::kActor;
  const Order& order = view_.order;
  const Faces faces = order.suit_faces(suit);
  const Cards held = view_.hand & faces, unseen = unseen_ & faces;
  const bool trumps = suit == kTrumps;
  const int length = held.size(), last = view_.players() - 1;
  input.add(
      kActor.length_unseen(trumps, length <= 8 ? length : 9 + (length > 11), band(unseen.size())));
  input.add(kActor.winners_pairs_points(trumps, (held & winners(suit)).size(),
                                        popcount(held.pairs()), (order.points(held) + 5) / 10));
  if (!trumps)
    input.add(kActor.length_threat_help_points(
        length, ruff_threat(suit, 1, last), ruff_threat(suit, 2, last), order.points(unseen) > 0));
  for (Faces left = held.pairs(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    input.add(
        kActor.tractor_pairs_above(trumps, (face & features::in_tractors(order, held)) != 0,
                                   popcount(unseen.pairs() & higher_faces(order, faces, face))));
  }
}

std::span<const net::Row> ActorFeatures::focus_on(int suit) {
  using features::kActor;
  auto& rows = focus_[suit];
  if (!rows.rows().empty()) return rows.rows();
  const Order& order = view_.order;
  const Faces faces = order.suit_faces(suit);
  const Cards held = view_.hand & faces, unseen = unseen_ & faces;
  const int use = use_of(suit), length = held.size(), out = unseen.size();
  rows.add(kActor.focus_length_unseen(use, length <= 8 ? length : 9 + (length > 11),
                                      out <= 6 ? out : 7 + (out - 7) / 3));
  std::array<int, 5> top{};
  Faces left = held.faces() | unseen.faces();
  for (int place = 0; left && place < std::ssize(top); ++place) {
    const Faces face = highest_bit(left);
    const int ours = held.copies(face), theirs = unseen.copies(face);
    top[place] = !ours ? std::min(theirs, 2) : ours > 1 ? 5 : 3 + !theirs;
    left ^= face;
  }
  rows.add(kActor.focus_top_three(use, top[0], top[1], top[2]));
  rows.add(kActor.focus_next_two(use, top[3], top[4]));
  const Faces points = unseen.faces() & (order.fives() | order.tens());
  rows.add(kActor.focus_points_unseen_covers(
      use, (order.points(held) + 5) / 10, (order.points(unseen) + 5) / 10,
      points ? (held & above(highest_bit(points))).size() : 0));
  rows.add(kActor.focus_pairs_unseen(use, popcount(held.pairs()), popcount(unseen.pairs())));

  const Faces highest = unseen ? highest_bit(unseen.faces()) : 0;
  for (int place = 0; place < 3; ++place) {
    const int seat = seat_at(place < 2 ? place + 1 : view_.players() - 1);
    const auto& lengths = lengths_[seat];
    const Faces likely = ~recall_.unlikely[seat];
    rows.add(kActor.focus_seat_length(
        use, place, lengths[suit] ? 2 + length_band(lengths[suit]) : lengths[kTrumps] > 0));
    if (lengths[suit])
      rows.add(kActor.focus_seat_pairless_topless_pointless(
          use, place, view_.lacks(seat, suit, 2), !(highest & likely), !(points & likely)));
  }
  return rows.rows();
}

void ActorFeatures::describe(net::Input& input) {
  using namespace features;
  if (naming_) return describe_auction(input);
  const Order& order = view_.order;
  const int plays = view_.trick.plays, players = view_.players();
  unseen_ = view_.unseen();
  lengths_ = expected_lengths(view_, recall_);
  input.head = is_burying(view_, view_.hand) ? kBuries
               : plays == players - 1        ? kLast
                                             : std::min<int>(plays, kMiddle);
  describe_round(view_, view_.seat, input);
  input.add(
      kActor.head_role(input.head, view_.seat == view_.dealer ? 2 : !view_.attacks(view_.seat)));
  const auto place_of = [](int ahead) { return ahead == 1 ? 0 : 1 + side_of(ahead); };
  const int dealer = (view_.dealer + players - view_.seat) % players;
  input.add(kActor.dealer_recalls(dealer ? 1 + place_of(dealer) : 0, recall_.known));
  for (int ahead = 1; ahead < players; ++ahead) {
    const float trumps = lengths_[seat_at(ahead)][kTrumps];
    input.add(kActor.seat_trumps(place_of(ahead), trumps ? 1 + static_cast<int>(trumps) : 0));
    if (view_.lacks(seat_at(ahead), kTrumps, 2))
      input.add(kActor.seat_lacks_trump_pairs(place_of(ahead)));
  }
  input.add(kActor.trumps_held_unseen((view_.hand & order.trumps()).size(),
                                      band((unseen_ & order.trumps()).size() / 2)));
  if (view_.seat == view_.dealer) input.add(kActor.kitty_points(order.points(view_.kitty) / 5));
  for (int suit = 0; suit < kSuits; ++suit)
    if (order.suit_faces(suit)) describe_holding(suit, input);
  for (Faces left = view_.hand.faces() & order.trumps(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    input.add(kActor.trump_copies_points_above(view_.hand.copies(face) - 1, fives_on(order, face),
                                               band(unseen_above(face))));
  }
  if (plays) describe_trick(input);
}

void ActorFeatures::describe_trick(net::Input& input) {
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
  for (const net::Row row : focus_on(suit)) input.add(row);
  input.add(kActor.led_unseen_points(trumps, band(unseen.size()), (order.points(unseen) + 5) / 10));
}

void ActorFeatures::describe(Cards move, net::Change& change) {
  using features::kActor;
  if (naming_) return describe_bid(move, change);
  const Order& order = view_.order;
  const Cards rest = view_.hand - move;
  for (Faces left = move.faces(); left;) {
    const int suit = order.suit_of(left);
    const Faces faces = order.suit_faces(suit);
    const Cards kept = rest & faces;
    if (faces != view_.trick.suit)
      for (const net::Row row : focus_on(suit)) change.added.add(row);
    change.added.add(
        kActor.left_length_points(use_of(suit), kept.size(), (order.points(kept) + 5) / 10));
    change.added.add(kActor.left_winners_pairs_above(
        use_of(suit), (kept & winners(suit)).size(), popcount(kept.pairs()),
        kept ? band(unseen_above(highest_bit(kept.faces()))) : kLargestHand));
    left &= ~faces;
  }
  const Faces broken =
      features::in_tractors(order, view_.hand) & (popcount(move.pairs()) > 1 ? 0 : kAllFaces);
  constexpr int kMostFaces = 12;  // of a very long play, the lowest stand for all
  int faces = 0;
  for (Faces left = move.faces(); left && faces++ < kMostFaces; left &= left - 1) {
    const Faces face = lowest_bit(left);
    const Cards suited = rest & order.suit_faces(order.suit_of(face));
    const int use = use_of(order.suit_of(face));
    const int splits = rest.faces() & face ? 2 : move.copies(face) > 1;
    change.added.add(
        kActor.spent_points_above(use, splits, fives_on(order, face), band(unseen_above(face))));
    change.added.add(kActor.spent_splits_lower_length(use, face & broken ? 3 : splits,
                                                      (suited & (face - 1)).size(), suited.size()));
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
  const auto pairless = [&](int from) {
    int seats = 0;
    for (int ahead = from; ahead <= last; ahead += kSides)
      seats += view_.lacks(seat_at(ahead), suit, 2);
    return seats;
  };
  const auto add = [&](net::Row row) { change.added.add(row); };
  add(kActor.lead_form_beaters(trumps, form, band(beaters)));
  if (!trumps) {
    add(kActor.lead_form_threat_help_boss(form, ruff_threat(suit, 1, last),
                                          ruff_threat(suit, 2, last), !beaters));
    add(kActor.lead_size_boss_rival_partner(
        shape.size - 1, !beaters, length_band(shortest(suit, 1, last)), shortest(suit, 2, last)));
  }
  add(kActor.lead_size_unseen_points(trumps, shape.size - 1, band(unseen.size()),
                                     (order.points(unseen) + 5) / 10));
  add(kActor.lead_boss_points_winners_left(trumps, !beaters, order.points(move) / 5,
                                           ((view_.hand - move) & winners(suit)).size()));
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
  if (to_play && suit != kTrumps)
    add(kActor.follow_boss_rival_points(effect, !beaters, length_band(shortest(suit, 1, to_play)),
                                        points / 5));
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

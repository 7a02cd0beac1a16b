// What the actor sees of a position and of each move.

#include "shangyou/shengji/bots/actor_layout.hpp"
#include "shangyou/shengji/bots/candidates.hpp"
#include "shangyou/shengji/bots/model.hpp"

namespace shangyou::shengji {
namespace features {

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

}  // namespace shangyou::shengji

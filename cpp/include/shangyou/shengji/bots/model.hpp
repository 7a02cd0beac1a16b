#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shangyou/net/expert.hpp"
#include "shangyou/shengji/bots/recall.hpp"
#include "shangyou/shengji/bots/world.hpp"

// Sheng Ji as the networks see it; see ExpertModel. The plain suits share their weights, and a card
// is known by its points, its copies and the cards above it, so one network serves every level and
// trump. Weights are numbered by the features, so a change to any of them needs new weights.

namespace shangyou::shengji {

// What a seat knows while trump is being named.
struct NamingView {
  const Auction& auction;
  Cards hand;
  std::optional<int> dealer;
};

class ActorFeatures {
 public:
  ActorFeatures(const View& view, const Recall& recall) : view_(view), recall_(recall) {}
  explicit ActorFeatures(const NamingView& naming) : naming_(naming) {}

  void list(std::vector<Cards>& moves) const;
  void describe(net::Input& input);
  void describe(Cards move, net::Change& change);

 private:
  void describe_holding(int suit, net::Input& input) const;
  void describe_trick(net::Input& input);
  void describe_lead(Cards move, net::Change& change) const;
  void describe_follow(Cards move, net::Change& change) const;
  void describe_auction(net::Input& input) const;
  void describe_bid(Cards move, net::Change& change) const;
  // The rows of a suit that is led, or that a move plays from. They are worked out once.
  std::span<const net::Row> focus_on(int suit);

  int seat_at(int ahead) const { return (view_.seat + ahead) % view_.players(); }
  // Of every other seat, from `from` to `to` seats on. The first gives 0 if none is known to be
  // void in the suit, 1 if one is and has no trumps, and 2 if one may ruff. The second gives the
  // least expected length among those that may have trumps.
  int ruff_threat(int suit, int from, int to) const;
  float shortest(int suit, int from, int to) const;
  int unseen_above(Faces face) const;
  Faces winners(int suit) const;
  int use_of(int suit) const;

  View view_;
  Recall recall_;
  std::optional<NamingView> naming_;
  Cards unseen_;
  SuitLengths lengths_;
  std::array<net::RowList<12>, kSuits> focus_;
};

// A forecast is the attackers' final points. The critic judges the starts of tricks, as a sum over
// the suits.
struct Model {
  using State = World;
  using Move = Cards;
  using Actor = ActorFeatures;

  static const net::Dimensions kActor, kCritic;
  static net::ForEachNetwork<int> first_rows() { return {kActor.rows, kCritic.rows}; }

  static bool is_over(const World& world) { return !world.naming && world.is_over(); }
  static int turn(const World& world) { return world.naming ? world.naming->turn : world.turn(); }
  static void play(World& world, Cards move) { world.play_any(move); }
  static void spar(World& world, int seat) { world.learner = seat; }
  static Actor actor(const World& world);

  static bool is_leaf(const World& world) {
    return !world.naming && world.leading() && !world.burying();
  }
  static int viewpoint(const World&, int) { return 0; }
  static std::optional<Forecast> result(const World& world, int);
  static void describe(const World& world, int, net::Sum& input);
  static Forecast forecast(const World& world, int viewpoint, const Forecast& outputs);
  static Forecast error(const World&, const Forecast& forecast, const Forecast& target);
  static float utility(const World& root, const World& world, const Forecast& forecast, int seat);
  // The attackers' chance of winning the round.
  static double chance_to_take_over(const World& world, const Forecast& forecast);
  // The utility of a round that ends with this total.
  static float final_utility(const Rules& rules, Points points, bool attacks);
};

// Rules to train under: a mix of house rules and numbers of seats.
Rules mixed_rules(Random& random);
// A round at any level.
World training_deal(const Rules& rules, Random& random);

}  // namespace shangyou::shengji

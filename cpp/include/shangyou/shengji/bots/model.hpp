#pragma once

#include <array>
#include <optional>
#include <vector>

#include "shangyou/shengji/bots/world.hpp"
#include "shangyou/sim/expert.hpp"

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
  explicit ActorFeatures(const View& view) : view_(view) {}
  explicit ActorFeatures(const NamingView& naming) : naming_(naming) {}

  void list(std::vector<Cards>& moves) const;
  void describe(net::Input& input);
  void describe(Cards move, net::Change& change) const;

 private:
  void list_leads(std::vector<Cards>& moves) const;
  void list_follows(std::vector<Cards>& moves) const;
  void describe_trick(net::Input& input) const;
  void describe_lead(Cards move, net::Change& change) const;
  void describe_follow(Cards move, net::Change& change) const;
  void describe_auction(net::Input& input) const;
  void describe_bid(Cards move, net::Change& change) const;
  template <class Rows>
  void describe_suit(int suit, Cards hand, Rows& rows) const;

  // 0 if none of every other seat, from `from` to `to` seats on, is known to be void in the suit;
  // 1 if one is and has no trumps; 2 if one may ruff.
  int ruff_threat(int suit, int from, int to) const;
  int unseen_above(Faces face) const;

  View view_;
  std::optional<NamingView> naming_;
  Cards unseen_;
};

// A forecast is the attackers' final points. The critic judges the starts of tricks.
struct Model {
  using State = World;
  using Move = Cards;
  using Actor = ActorFeatures;

  static const net::Dimensions kActor, kCritic;

  static bool is_over(const World& world) { return !world.naming && world.is_over(); }
  static int turn(const World& world) { return world.naming ? world.naming->turn : world.turn(); }
  static void play(World& world, Cards move) { world.play_any(move); }
  static Actor actor(const World& world);

  static bool is_leaf(const World& world) {
    return !world.naming && world.leading() && !world.burying();
  }
  static int viewpoint(const World&, int) { return 0; }
  static std::optional<Forecast> result(const World& world, int);
  static void describe(const World& world, int, net::Input& input);
  static Forecast forecast(const World& world, const Forecast& outputs);
  static Forecast error(const Forecast& forecast, const Forecast& target);
  static float utility(const World& world, const Forecast& forecast, int seat);
};

// Rules to train under: a mix of house rules and numbers of seats.
Rules mixed_rules(Random& random);
// A round at any level.
World training_deal(const Rules& rules, Random& random);

}  // namespace shangyou::shengji

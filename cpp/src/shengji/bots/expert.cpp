#include "shangyou/shengji/bots/expert.hpp"

#include "shangyou/shengji/bots/certain_win.hpp"
#include "shangyou/shengji/bots/greedy.hpp"
#include "shangyou/shengji/bots/model.hpp"
#include "shangyou/sim/self_play.hpp"

namespace shangyou::shengji {
namespace {

constexpr Hyperparameters kPlan{.batch = 4096,
                                .actor_rate = 3e-3f,
                                .critic_rate = 2e-3f,
                                .first_entropy = 0.06f,
                                .last_entropy = 0.01f,
                                .lambda = 0.8f,
                                .explore_one_in = 30};

net::Purpose purpose() { return {"shengji", Model::kActor, Model::kCritic}; }

// Never freed, since a thread may still be playing at exit.
const net::Networks& built_in() {
  static const auto* networks =
      new net::Networks(net::read_weights(purpose(), net::built_in_weights(purpose().name)));
  return *networks;
}

Cards best_move(ActorFeatures features, const net::Networks* networks) {
  const auto& [actor, critic] = networks ? *networks : built_in();
  return Expert<Model>(actor, critic).choose(std::move(features));
}

}  // namespace

Cards expert_bid(const Auction& auction, Cards hand, std::optional<int> dealer,
                 const net::Networks* networks) {
  return best_move(ActorFeatures(NamingView{auction, hand, dealer}), networks);
}

Cards expert_burial(View view, const net::Networks* networks) {
  while (is_burying(view, view.hand)) {
    const Cards card = expert_move(view, {}, networks);
    view.hand -= card;
    view.kitty += card;
  }
  return view.kitty;
}

Move expert_move(const View& view, const Recall& recall, const net::Networks* networks) {
  return clinching_or(view, best_move(ActorFeatures(view, recall), networks));
}

std::span<const Scored<Move>> Judge::scores(const World& world) {
  auto actor = Model::actor(world);
  return Expert<Model>(built_in().actor, built_in().critic).score(actor);
}

std::optional<Move> Judge::certain_win(const World& world) {
  const View view(world, world.turn());
  const Move move = expert_move(view, world.recall);
  return clinches(view, move) ? std::optional(move) : std::nullopt;
}

// A dealer keeps its trumps and aces, so it trades any in the kitty for its lowest plain cards.
void Judge::make_plausible(World& world, int viewer) {
  if (viewer == world.dealer || !world.recall.known) return;
  const Order& order = world.order;
  Cards& hand = world.hands[world.dealer];
  Faces prized = 0, small = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    const Faces faces = order.suit_faces(suit);
    const Faces best = suit == kTrumps || !faces ? faces : highest_bit(faces);
    if (!world.lacks(world.dealer, suit, world.rules.decks)) prized |= best;
    small |= faces & ~best;
  }
  small &= ~(order.fives() | order.tens() | world.shown[world.dealer].faces());
  for (Faces kept; (kept = world.kitty.faces() & prized);) {
    const Faces singles = hand.low & ~hand.high & small;
    if (!singles) return;
    Faces lowest = 0;
    for (int rank = 0; !lowest; ++rank) lowest = lowest_bit(singles & order.rank_faces(rank));
    hand = hand - Cards::of(lowest) + Cards::of(highest_bit(kept));
    world.kitty = world.kitty - Cards::of(highest_bit(kept)) + Cards::of(lowest);
  }
}

Outlook Judge::outlook(World world, int seat, Move move, int horizon) {
  Expert<Model> expert(built_in().actor, built_in().critic);
  world.play_any(move);
  while (world.naming) world.play_any(expert.choose(Model::actor(world)));
  while (!world.is_over() && (horizon-- > 0 || !Model::is_leaf(world)))
    world.play_any(expert_move(View(world, world.turn()), world.recall));
  const Forecast forecast = expert.forecast(world, 0);
  const double taken_over = Model::chance_to_take_over(world, forecast);
  return {.win = world.attacks(seat) ? taken_over : 1 - taken_over,
          .score = world.is_over() ? world.points : std::max<double>(forecast[0], world.points),
          .utility = Model::utility(world, forecast, seat)};
}

net::Networks load_weights(const Rules&, std::string_view bytes) {
  return net::read_weights(purpose(), bytes);
}

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run) {
  return std::make_unique<SelfPlay<Model>>(
      purpose(), run, kPlan,
      [rules, mixed = run.afresh](Random& random) {
        return training_deal(mixed ? mixed_rules(random) : rules, random);
      },
      [](const World& world, int learner) -> std::optional<Move> {
        if (world.naming || world.burying() || Rules::same_side(world.turn(), learner))
          return std::nullopt;
        return greedy_move(View(world, world.turn()));
      });
}

}  // namespace shangyou::shengji

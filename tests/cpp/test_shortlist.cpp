#include <doctest/doctest.h>

#include "climbing_cases.hpp"
#include "shangyou/climbing/bots/model.hpp"
#include "shangyou/climbing/bots/specialities.hpp"
#include "shangyou/climbing/engine.hpp"

namespace shangyou::testing {
namespace {

using namespace climbing;

struct Shares {
  double moves_kept, best_kept;
};

// Over the choices of some deals of the expert's, against the plain scoring of every move.
Shares shortlisted(const Rules& game, const net::Networks& networks) {
  Expert<PatternModel> expert(networks);
  const float least_chance = speciality_of(game).least_chance;
  double moves = 0, moves_kept = 0, choices = 0, best_kept = 0;
  for (int round = 0; round < 100; ++round) {
    Random random(seed(), round);
    for (World world = training_deal(mixed_rules(game, random), random); !world.is_over();) {
      auto actor = PatternModel::actor(world);
      const auto all = expert.score(actor, least_chance, Scope::kAll);
      const auto kept = expert.score(actor, least_chance, Scope::kShortlist);
      const auto best = std::ranges::max(all, {}, &Scored<Move>::score);
      REQUIRE(std::ssize(kept) == std::ranges::count_if(all, &Scored<Move>::shortlisted));
      if (best.shortlisted)
        REQUIRE(std::ranges::max(kept, {}, &Scored<Move>::score).move == best.move);
      if (all.size() > 1) {
        moves += all.size();
        moves_kept += kept.size();
        choices += 1;
        best_kept += best.shortlisted;
      }
      PatternModel::play(world, best.move);
    }
  }
  return {moves_kept / moves, best_kept / choices};
}

net::Networks without_sketches(net::Networks networks) {
  for (int row = PatternModel::Actor::kSketchRows; row < networks.actor.dimensions().rows; ++row)
    std::ranges::fill(networks.actor.row(row), net::Block{});
  return networks;
}

}  // namespace

TEST_CASE("each built-in shortlist leaves out many moves, and seldom the best") {
  for (const Rules& game : {make_rules("doudizhu"), make_rules("paodekuai"),
                            make_rules("zhengshangyou", {{"players", std::int64_t{2}}}),
                            make_rules("zhengshangyou", {{"players", std::int64_t{3}}}),
                            make_rules("zhengshangyou", {{"decks", std::int64_t{2}}})}) {
    INFO(speciality_of(game).file);
    const Shares shares = shortlisted(game, built_in_networks(game));
    CHECK(shares.moves_kept < 0.6);
    CHECK(shares.best_kept > 0.96);
  }
}

TEST_CASE("weights with no sketches score every move") {
  const Rules game = make_rules("doudizhu");
  CHECK(shortlisted(game, without_sketches(built_in_networks(game))).moves_kept == 1);
}

TEST_CASE("training teaches the sketches") {
  const Rules game = make_rules("doudizhu");
  const TrainingRun run{.seed = seed(), .deals = 2000, .afresh = true, .part = TrainingRun::kPlay};
  const auto trainer = make_trainer(game, run);
  while (trainer->deals_done() < run.deals) trainer->learn_batch();
  const Shares shares = shortlisted(game, load_weights(game, trainer->weights()));
  CHECK(shares.moves_kept < 0.8);
  CHECK(shares.best_kept > 0.9);
}

}  // namespace shangyou::testing

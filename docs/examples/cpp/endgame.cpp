// Solves a Dou Dizhu endgame, and plays a round of Tractor by rules of thumb.

#include <iostream>
#include <shangyou/climbing/engine.hpp>
#include <shangyou/search/solver.hpp>
#include <shangyou/shengji/engine.hpp>

namespace sy = shangyou;

void solve_endgame() {
  using namespace sy::climbing;
  const Rules rules = make_rules("doudizhu", {{"players", std::int64_t{2}}});
  const State state = make_state(rules, {.hands = {parse_hand("KK5543"), parse_hand("225543")}});
  const Goal goal = Goal::of(rules, state.turn());

  sy::Solver<Prover> solver(rules, /*memory=*/16 << 20, /*threads=*/1);
  sy::Budget budget;  // unlimited, so that every score is exact
  for (const auto& [move, score] : solver.move_scores(goal, state, budget))
    if (goal.value(score).low == 1) std::cout << to_text(move) << " wins\n";
}

void play_round() {
  using namespace sy::shengji;
  sy::Random random(/*seed=*/1, /*index=*/0);
  State state = Engine::deal(make_rules("tractor"), random);
  while (!state.is_over()) state.play(Engine::greedy_move(state));
  std::cout << "the dealer's side " << (state.payoff(state.dealer) > 0 ? "wins" : "loses") << '\n';
}

int main() {
  solve_endgame();
  play_round();
}

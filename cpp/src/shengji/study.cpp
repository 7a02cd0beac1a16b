#include "shangyou/shengji/engine.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/scoring.hpp"

namespace shangyou::shengji {
namespace {

struct NamedForm {
  const char* name;
  Form form;
};

constexpr std::array<NamedForm, 7> kForms = {{{"single", {1, 1}},
                                              {"pair", {2, 1}},
                                              {"triple", {3, 1}},
                                              {"tractor", {2, 2}},
                                              {"tractor_of_3", {2, 3}},
                                              {"tractor_of_4", {2, 4}},
                                              {"triple_tractor", {3, 2}}}};

}  // namespace

std::vector<NamedPattern> Studies::patterns(const Rules& rules) {
  std::vector<NamedPattern> patterns;
  for (int index = 0; index < std::ssize(kForms); ++index)
    if (kForms[index].form.width <= rules.decks) patterns.push_back({kForms[index].name, index});
  return patterns;
}

Word Studies::held_patterns(const State& state, int seat) {
  Word held = 0;
  for (int index = 0; index < std::ssize(kForms); ++index) {
    const Form form = kForms[index].form;
    if (run_tops(state.order.rungs(state.hands[seat].at_least(form.width)), form.length))
      held |= bit(index);
  }
  return held;
}

void Studies::count_faces(const State& state, int seat, std::int8_t* counts) {
  write_copies(state.order.to_deck(state.hands[seat]), counts);
}

// The deal is played down by the greedy policy, so that the points taken fit the cards gone. A
// trick of several cards can step over the size asked for.
std::optional<State> Studies::endgame(const State& dealt, std::int64_t cards, Random&) {
  const Rules& rules = dealt.rules;
  if (cards < 1 || cards > rules.hand_size())
    throw Error(out_of_range("cards", cards, 1, rules.hand_size(), " in this game"));
  State state = dealt;
  while (state.hand_size > cards) state.play(Engine::greedy_move(state));
  return state.hand_size == cards ? std::optional(state) : std::nullopt;
}

bool Studies::mover_wins(const State& state, std::int64_t value) {
  return round_result(state.rules.decks, value).held != state.attacks(state.turn());
}

}  // namespace shangyou::shengji

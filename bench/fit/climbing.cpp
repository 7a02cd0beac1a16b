// Fits the weights that order the climbing solver's moves, and prints them as C++.
//
//   fit_climbing WALKS > weights && mv weights cpp/src/climbing/fact_weights.cpp
//
// A walk follows a proof down from a random deal. Wherever the mover wins, it measures the nodes
// that each move would cost if tried first. Gradient descent then lowers the expected logarithm of
// that cost. The measuring uses the weights it was built with, so a second round may gain a little.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/climbing/solver/problem.hpp"
#include "shangyou/core/random.hpp"

namespace shangyou::climbing {
namespace {

constexpr std::uint64_t kMostNodes = 3000;  // for one move
constexpr int kEpochs = 15;
constexpr float kRate = 0.02f, kDecay = 0.03f, kEntropy = 0.05f, kUnit = 32;

struct Choice {
  std::vector<std::uint16_t> cases;
  float cost;
};

struct Example {
  int situation;
  std::vector<Choice> choices;
};

template <int N>
Node<N> random_start(Random& random) {
  std::array<int, size(kDeck)> cards;
  for (int card = 0; card < size(kDeck); ++card) cards[card] = card / 4;
  cards.back() = kBigJoker;
  random.shuffle(std::span(cards));
  Node<N> node{.hands = {}, .turns = {}, .outs_to_lose = 1};
  const int usual = (N == 2 ? 10 : 6) + random.below(9);
  for (int seat = 0, dealt = 0; seat < N; ++seat)
    for (int left = usual + random.below(4); left--;) node.hands[seat] += only(cards[dealt++]);
  node.turns.live = seat_bit(N) - 1;
  node.turns.turn = random.below(2) ? 0 : random.below(N);
  return node;
}

template <int N>
class Walker {
 public:
  explicit Walker(const char* game) : rules_(make_rules(game)) {}

  void walk(Random& random, std::vector<Example>& examples) {
    for (auto node = random_start<N>(random); !node.decided();) {
      if (mover_surely_wins(rules_, node, caches_.outlines)) return;
      Proofs unused(0, false);
      std::vector<Candidate<Move>> moves;
      Standing<N> notes;
      Problem<N, Duels>(rules_, unused, caches_).expand(node, notes, moves);
      if (moves.empty()) return;
      std::ranges::stable_sort(moves, std::greater(), &Candidate<Move>::merit);
      const auto best = moves.size() > 1 ? study(node, moves, examples) : std::nullopt;
      // The winner mostly plays its best move, and the loser tries them all.
      node.play(rules_,
                moves[best ? (random.below(4) ? *best : 0) : random.below(moves.size())].move);
    }
  }

 private:
  using Duels = ProofSearch<Problem<2>>;

  struct Trial {
    std::optional<bool> wins;
    float nodes;
  };

  Trial try_move(Node<N> node, const Move& move, float most_nodes) {
    const bool wanted = node.solo_moves();
    node.play(rules_, move);
    Proofs table(1 << 24, false);
    Duels duels(rules_, table, caches_);
    ProofSearch<Problem<N, Duels>> search(rules_, table, caches_, &duels);
    Budget budget({.nodes = static_cast<std::uint64_t>(most_nodes)});
    std::optional<bool> wins;
    try {
      wins = wanted == prove_together(1, budget, {},
                                      [&](int, Trail& trail) { return search.prove(node, trail); });
    } catch (const LimitReached&) {
    }
    return {wins, static_cast<float>(budget.nodes())};
  }

  // Adds an example and returns the cheapest win, if there is one within reach.
  std::optional<std::size_t> study(const Node<N>& node, std::span<const Candidate<Move>> moves,
                                   std::vector<Example>& examples) {
    std::vector<Trial> trials;
    std::optional<std::size_t> best;
    float cheapest = kMostNodes;
    for (const auto& candidate : moves) {
      const Trial trial =
          try_move(node, candidate.move, std::min<float>(kMostNodes, 4 * cheapest + 20));
      if (trial.wins == true && trial.nodes < cheapest)
        best = trials.size(), cheapest = trial.nodes;
      trials.push_back(trial);
      if (!best && !trial.wins && trials.size() >= 3) break;
    }
    if (!best) return best;
    const Facts facts(node, caches_.outlines);
    Example& example = examples.emplace_back(Example{facts.situation(), {}});
    for (std::size_t index = 0; index < moves.size(); ++index) {
      // After a move that loses, or might, a win is still to be found.
      const auto [wins, nodes] = trials[index];
      const float total = !wins   ? 2 * nodes + cheapest
                          : *wins ? nodes
                                  : nodes + 1.5f * cheapest + 1;
      Choice choice{{}, std::log((total + 3) / (cheapest + 3))};
      if (facts.each(moves[index].move, [&](int at) { choice.cases.push_back(at); }) !=
          Facts::kCases)
        throw std::logic_error("Facts::kCases does not match the facts");
      example.choices.push_back(std::move(choice));
    }
    return best;
  }

  Rules rules_;
  Caches caches_{rules_, 1 << 21};
};

// A weight is a part that all situations share, plus a part of its own.
class Weights {
 public:
  // One step on the expected cost of a choice made by softmax.
  void learn(const Example& example, float rate) {
    std::vector<float> odds;
    float total = 0, expected = 0;
    for (const Choice& choice : example.choices) {
      float merit = 0;
      for (const int at : choice.cases) merit += weight(example.situation, at);
      total += odds.emplace_back(std::exp(merit));
    }
    const auto cost = [&](std::size_t index) {
      return example.choices[index].cost + kEntropy * std::log(odds[index] / total + 1e-9f);
    };
    for (std::size_t index = 0; index < odds.size(); ++index)
      expected += odds[index] / total * cost(index);
    for (std::size_t index = 0; index < odds.size(); ++index) {
      const float step = rate * odds[index] / total * (cost(index) - expected);
      for (const int at : example.choices[index].cases)
        own_[example.situation][at] -= step, shared_[at] -= step;
    }
  }

  void shrink(float share) {
    for (float& weight : shared_) weight *= 1 - share / 2;
    for (auto& row : own_)
      for (float& weight : row) weight *= 1 - share;
  }

  void print(int walks) const {
    std::printf(
        "// Written by `fit_climbing %d` (bench/fit/climbing.cpp). Do not edit.\n\n"
        "#include \"shangyou/climbing/solver/merit.hpp\"\n\n// clang-format off\n"
        "const std::int16_t shangyou::climbing::kFactWeights[%d][%d] = {\n",
        walks, Facts::kSituations, Facts::kCases);
    for (int situation = 0; situation < Facts::kSituations; ++situation) {
      for (int at = 0; at < Facts::kCases; ++at)
        std::printf("%s%ld",
                    !at       ? "{"
                    : at % 30 ? ","
                              : ",\n",
                    std::lround(weight(situation, at) * kUnit));
      std::printf("},\n");
    }
    std::printf("};\n");
  }

 private:
  using Row = std::array<float, Facts::kCases>;

  float weight(int situation, int at) const { return shared_[at] + own_[situation][at]; }

  Row shared_{};
  std::array<Row, Facts::kSituations> own_{};
};

void fit(int walks) {
  Random random(0);
  std::vector<Example> examples;
  for (const auto& [game, fifths] : {std::pair{"doudizhu", 4}, {"zhengshangyou", 1}}) {
    Walker<2> two(game);
    Walker<3> three(game);
    for (int left = walks / 10 * fifths; left--;)
      two.walk(random, examples), three.walk(random, examples);
  }
  Weights weights;
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    const float pace = 1 - static_cast<float>(epoch) / kEpochs;
    random.shuffle(std::span(examples));
    for (const Example& example : examples) weights.learn(example, kRate * pace);
    weights.shrink(kDecay * pace);
  }
  weights.print(walks);
}

}  // namespace
}  // namespace shangyou::climbing

int main(int argc, char** argv) {
  const int walks = argc == 2 ? std::atoi(argv[1]) : 0;
  if (walks <= 0) return std::fputs("usage: fit_climbing WALKS\n", stderr), 2;
  shangyou::climbing::fit(walks);
}

// Fits a move-ordering network of the climbing solver, and prints it as C++.
//
//   fit_climbing HANDS GAMES > cpp/src/climbing/fitted/two_hands.cpp    (or three_hands.cpp)
//
// The method is temporal-difference learning from self-play with open hands. A win is discounted
// by each move before it, so the network prefers quick wins, whose proofs are small.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include "shangyou/climbing/solver/network.hpp"
#include "shangyou/core/random.hpp"

namespace {

using namespace shangyou;
using namespace shangyou::climbing;

constexpr float kDiscount = 0.985f;
constexpr float kLambda = 0.6f;  // the weight of what happened later against the next estimate
constexpr float kFirstRate = 0.004f, kLastRate = 0.0001f;
constexpr unsigned kExploreOneIn = 7;

template <int N>
class Learner {
 public:
  static constexpr int kWide = Network<N>::kWide, kNarrow = Network<N>::kNarrow;
  using Wide = std::array<float, kWide>;
  using Narrow = std::array<float, kNarrow>;

  explicit Learner(Random& random) {
    const auto noise = [&](float scale) { return scale * (random.below(2001) / 1000.f - 1); };
    for (auto& row : rows_)
      for (float& weight : row) weight = 0.005f + noise(0.1f);
    for (auto& row : mixers_)
      for (float& weight : row) weight = noise(0.3f);
    for (int mixer = 0; mixer < kNarrow; ++mixer) outputs_[mixer] = mixer % 2 ? 0.3f : -0.3f;
    biases_.fill(0.1f);
  }

  // From -1 to 1, for the solo.
  float value(const std::vector<int>& rows) {
    Wide wide{};
    for (const int row : rows)
      for (int unit = 0; unit < kWide; ++unit) wide[unit] += rows_[row][unit];
    Narrow narrow = biases_;
    for (int unit = 0; unit < kWide; ++unit) wide_[unit] = std::max(wide[unit], 0.f);
    for (int mixer = 0; mixer < kNarrow; ++mixer)
      narrow[mixer] += std::inner_product(wide_.begin(), wide_.end(), mixers_[mixer].begin(), 0.f);
    for (int mixer = 0; mixer < kNarrow; ++mixer) narrow_[mixer] = std::max(narrow[mixer], 0.f);
    return std::tanh(std::inner_product(narrow_.begin(), narrow_.end(), outputs_.begin(), 0.f));
  }

  void learn(const std::vector<int>& rows, float target, float rate) {
    const float step = rate * (target - value(rows));
    Wide back{};
    for (int mixer = 0; mixer < kNarrow; ++mixer) {
      const float pull = step * outputs_[mixer] * (narrow_[mixer] > 0 ? 1 : kLeak);
      outputs_[mixer] += step * narrow_[mixer];
      biases_[mixer] += pull;
      for (int unit = 0; unit < kWide; ++unit) back[unit] += pull * mixers_[mixer][unit];
      for (int unit = 0; unit < kWide; ++unit) mixers_[mixer][unit] += pull * wide_[unit];
    }
    for (int unit = 0; unit < kWide; ++unit) back[unit] *= wide_[unit] > 0 ? 1 : kLeak;
    for (const int row : rows)
      for (int unit = 0; unit < kWide; ++unit) rows_[row][unit] += back[unit];
  }

  void print(long games) const {
    std::printf("// Written by `fit_climbing %d %ld` (bench/fit/climbing.cpp). Do not edit.\n\n", N, games);
    std::printf("#include \"shangyou/climbing/solver/network.hpp\"\n\n// clang-format off\n");
    std::printf("const shangyou::climbing::Network<%d> shangyou::climbing::k%sHandNetwork = {{\n", N, N == 2 ? "Two" : "Three");
    for (const auto& row : rows_) print_row(row);
    std::printf("}, {\n");
    for (const auto& row : mixers_) print_row(row);
    std::printf("},\n");
    print_row(biases_), print_row(outputs_);
    std::printf("};\n");
  }

 private:
  static constexpr float kLeak = 0.01f;  // lets a silent unit come back

  static void print_row(const auto& row) {
    const char* gap = "{";
    for (const float weight : row) std::printf("%s%ld", std::exchange(gap, ","), std::lround(weight * Network<N>::kUnit));
    std::printf("},\n");
  }

  std::array<Wide, Features<N>::kRows> rows_;
  std::array<Wide, kNarrow> mixers_;
  Narrow biases_, outputs_, narrow_;
  Wide wide_;
};

// Whole deals half of the time, and otherwise hands of about one size.
template <int N>
Node<N> random_start(Random& random) {
  std::array<int, size(kDeck)> cards;
  for (int card = 0; card < size(kDeck); ++card) cards[card] = card == size(kDeck) - 1 ? kBigJoker : card / 4;
  random.shuffle(std::span(cards));
  const bool whole = random.below(2);
  const int usual = whole ? 17 : 5 + random.below(12);
  Node<N> node{.hands = {}, .turns = {}, .outs_to_lose = 1};
  for (int seat = 0, dealt = 0; seat < N; ++seat)
    for (int left = usual + (whole ? !seat * random.below(2) * 3 : random.below(3)); left--;)
      node.hands[seat] += only(cards[dealt++]);
  node.turns.live = seat_bit(N) - 1;
  node.turns.turn = random.below(2) ? 0 : random.below(N);
  return node;
}

template <int N>
class SelfPlay {
 public:
  SelfPlay(const char* game, Learner<N>& learner) : rules_(make_rules(game)), learner_(learner) {}

  void play_and_learn(Random& random, float rate) {
    struct Step {
      Node<N> reached;
      float best;  // the value of the best move, which an exploring step did not make
      bool explored;
    };
    std::vector<Step> steps;
    for (Node<N> node = random_start<N>(random); !result(node); node = steps.back().reached) {
      children_.clear();
      const auto add = [&](const Move& move) {
        children_.emplace_back(node).play(rules_, move);
        return true;
      };
      each_play(rules_, node.mover(), node.turns.top, add);
      if (!node.turns.leading()) add(Move{});
      const float side = node.solo_moves() ? 1 : -1;
      Step step{node, -2 * side, !random.below(kExploreOneIn)};
      for (const Node<N>& child : children_) {
        const float known = result(child), value = known ? known : learner_.value(rows_of(child));
        if (value * side > step.best * side) step.best = value, step.reached = child;
      }
      if (step.explored) step.reached = children_[random.below(children_.size())];
      steps.push_back(step);
    }
    float target = steps.empty() ? 0 : result(steps.back().reached);
    for (; !steps.empty(); steps.pop_back()) {
      const Step& step = steps.back();
      if (!step.reached.decided()) learner_.learn(rows_of(step.reached), target * kDiscount, rate);
      target = step.explored ? step.best : std::lerp(step.best, target * kDiscount, kLambda);
    }
  }

 private:
  // 1 or -1 where the solver would stop, else 0.
  float result(const Node<N>& node) {
    if (node.decided()) return node.hands[0] ? -1 : 1;
    if (!node.turns.leading() || !leader_surely_wins(rules_, node, outlines_)) return 0;
    return node.solo_moves() ? 1 : -1;
  }

  const std::vector<int>& rows_of(const Node<N>& node) {
    rows_.clear();
    std::array<Outline, N> cuts;
    for (int seat = 0; seat < N; ++seat) cuts[seat] = outlines_[node.hands[seat]];
    const auto add = [&](int row) { rows_.push_back(row); };
    Features<N>::each_card_row(rules_, node, add);
    Features<N>::each_other_row(node, cuts, add);
    return rows_;
  }

  Rules rules_;
  Learner<N>& learner_;
  Outlines outlines_{rules_, 1 << 19};
  std::vector<Node<N>> children_;
  std::vector<int> rows_;
};

template <int N>
void fit(long games) {
  Random random(N);
  const auto learner = std::make_unique<Learner<N>>(random);
  SelfPlay<N> landlord("doudizhu", *learner), family("zhengshangyou", *learner);
  for (long game = 0; game < games; ++game)
    (game % 5 ? landlord : family).play_and_learn(random, std::lerp(kFirstRate, kLastRate, float(game) / games));
  learner->print(games);
}

}  // namespace

int main(int argc, char** argv) {
  const int hands = argc == 3 ? std::atoi(argv[1]) : 0;
  if (hands != 2 && hands != 3) return std::fputs("usage: fit_climbing 2|3 GAMES\n", stderr), 2;
  hands == 2 ? fit<2>(std::atol(argv[2])) : fit<3>(std::atol(argv[2]));
}

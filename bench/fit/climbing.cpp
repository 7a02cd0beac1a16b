// Prints cpp/src/climbing/solver/feature_weights.cpp. docs/solver.md has the command.

#include "shangyou/climbing/solver/problem.hpp"
#include "walk.hpp"

namespace shangyou::climbing {
namespace {

template <int N>
class Subject {
 public:
  explicit Subject(const char* game) : rules_(make_rules(game)) {}

  static Node<N> start(Random& random) {
    std::array<int, size(kDeck)> cards;
    for (int card = 0; card < size(kDeck); ++card) cards[card] = card / 4;
    cards.back() = kBigJoker;
    random.shuffle(std::span(cards));
    Node<N> node{.hands = {}, .turns = {}, .outs_to_lose = 1};
    const int usual = N == 2 ? 9 + random.below(9) : 7 + random.below(9);
    for (int seat = 0, dealt = 0; seat < N; ++seat)
      for (int left = usual + random.below(4); left--;) node.hands[seat] += only(cards[dealt++]);
    node.turns.live = seat_bit(N) - 1;
    node.turns.turn = random.below(2) ? 0 : random.below(N);
    return node;
  }

  std::vector<Candidate<Move>> moves(const Node<N>& node) {
    std::vector<Candidate<Move>> moves;
    if (node.decided() || mover_surely_wins(rules_, node, caches_.decompositions)) return moves;
    TranspositionTable unused(0, false);
    TableEntry<N> notes;
    Problem<N>(rules_, Thresholds{}, unused, caches_).expand(node, notes, moves);
    return moves;
  }

  Node<N> child(Node<N> node, const Move& move) const {
    node.play(rules_, move);
    return node;
  }
  static bool raises(const Node<N>& node) { return node.solo_moves(); }

  bool prove(const Node<N>& node, SearchPath& path) {
    TranspositionTable table(1 << 24, false);
    ProofSearch<Problem<2>> duels(rules_, Thresholds{}, table, caches_);
    return ProofSearch<Problem<N, decltype(duels)>>(rules_, Thresholds{}, table, caches_, &duels)
        .prove(node, path);
  }

  fit::Choice describe(const Node<N>& node, const Move& move) {
    const MoveFeatures features(node, caches_.decompositions);
    return fit::choice_of(features, features.situation(), move);
  }

 private:
  Rules rules_;
  Caches caches_{rules_, 1 << 21};
};

void fit_weights(int walks) {
  Random random(0);
  std::vector<fit::Example> examples;
  for (const auto& [game, fifths] : {std::pair{"doudizhu", 4}, {"zhengshangyou", 1}}) {
    Subject<2> two(game);
    Subject<3> three(game);
    for (int left = walks / 10 * fifths; left--;) {
      fit::walk(two, two.start(random), random, examples);
      fit::walk(three, three.start(random), random, examples);
    }
  }
  fit::Weights weights(MoveFeatures::kSituations, MoveFeatures::kCases);
  weights.fit(examples, random);
  weights.print("climbing", walks);
}

}  // namespace
}  // namespace shangyou::climbing

int main(int argc, char** argv) {
  shangyou::climbing::fit_weights(shangyou::fit::walks_asked(argc, argv));
}

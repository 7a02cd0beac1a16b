// Prints cpp/src/shengji/solver/feature_weights.cpp. docs/solver.md has the command.

#include "shangyou/shengji/solver/problem.hpp"
#include "walk.hpp"

namespace shangyou::shengji {
namespace {

template <int N>
class Subject {
 public:
  explicit Subject(Random& random)
      : round_{make_rules("tractor", {{"players", std::int64_t{N}}}),
               Order(random.below(kRanks), random.below(kNoTrump + 1)),
               static_cast<int>(random.below(2) * random.below(5))} {}

  // Random hands, with a need next to what the attackers can take, where proofs are hardest.
  Node<N> start(Random& random) {
    std::vector<Faces> deck;
    for (Faces left = kAllFaces; left; left &= left - 1)
      deck.insert(deck.end(), round_.rules.decks, lowest_bit(left));
    random.shuffle(std::span(deck));
    Node<N> node{};
    for (int card = N * ((N == 4 ? 6 : 4) + random.below(3)); card--;) {
      node.hands[card % N] += Cards::of(deck[card]);
      node.left += round_.fives(Cards::of(deck[card]));
    }
    node.turn = random.below(N);
    TranspositionTable table(1 << 26, false);
    Killers<Cards> killers(1 << 20);
    Budget budget;
    const auto reaches = [&](int, SearchPath& path) {
      return ProofSearch<Problem<N>>(round_, Thresholds{}, table, killers).prove(node, path);
    };
    for (node.need = 1; prove_in_parallel(1, 0, budget, {}, reaches);) ++node.need;
    node.need -= random.below(2);
    return node;
  }

  std::vector<Candidate<Cards>> moves(const Node<N>& node) {
    std::vector<Candidate<Cards>> moves;
    if (node.leading() && (node.need <= 0 || node.mover().size() <= 2)) return moves;
    TranspositionTable unused(0, false);
    Killers<Cards> none(0);
    typename Problem<N>::Notes notes;
    Problem<N>(round_, Thresholds{}, unused, none).expand(node, notes, moves);
    return moves;
  }

  Node<N> child(Node<N> node, Cards move) const {
    node.play(round_, move);
    return node;
  }
  static bool raises(const Node<N>& node) { return node.attacks(); }

  bool prove(const Node<N>& node, SearchPath& path) {
    TranspositionTable table(1 << 24, false);
    Killers<Cards> killers(1 << 20);
    return ProofSearch<Problem<N>>(round_, Thresholds{}, table, killers).prove(node, path);
  }

  fit::Choice describe(const Node<N>& node, Cards move) {
    const MoveFeatures<N> features(round_, node);
    return fit::choice_of(features, features.situation(move), move);
  }

 private:
  Round round_;
};

constexpr int kWalksPerDeal = 2;

template <int N>
void walk_from_a_deal(Random& random, std::vector<fit::Example>& examples) {
  Subject<N> subject(random);
  const Node<N> start = subject.start(random);
  for (int walk = 0; walk < kWalksPerDeal; ++walk) fit::walk(subject, start, random, examples);
}

void fit_weights(int walks) {
  Random random(0);
  std::vector<fit::Example> examples;
  for (int deal = 0; deal < walks / kWalksPerDeal; ++deal)
    (deal % 6 ? walk_from_a_deal<4> : walk_from_a_deal<6>)(random, examples);
  fit::Weights weights(MoveFeatures<4>::kSituations, MoveFeatures<4>::kCases);
  weights.fit(examples, random);
  weights.print(concat("fit_shengji ", walks), "shengji/solver/move_features.hpp",
                "shengji::kFeatureWeights");
}

}  // namespace
}  // namespace shangyou::shengji

int main(int argc, char** argv) {
  shangyou::shengji::fit_weights(shangyou::fit::walks_asked(argc, argv, 0, "WALKS"));
}

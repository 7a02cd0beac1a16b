// Prints a file of weights for cpp/src/climbing/solver/. docs/solver.md has the commands.

#include "sample.hpp"
#include "shangyou/climbing/solver/problem.hpp"
#include "walk.hpp"

namespace shangyou::climbing {
namespace {

using Examples = std::vector<fit::Example>;

template <int N>
class Subject {
 public:
  explicit Subject(const char* game) : rules_(make_rules(game)) {}

  // Random hands, each of `fewest` to `fewest + spread` cards.
  Node<N> deal(int seats, int fewest, int spread, int outs_to_lose, Random& random) const {
    const Hand threes = rules_.ends_on_three() ? kThree : 0, left = rules_.deck() - threes * seats;
    std::vector<Hand> deck;
    for (int rank = 0; rank < kRanks; ++rank)
      deck.insert(deck.end(), count(left, rank), only(rank));
    random.shuffle(std::span(deck));
    Node<N> node{.hands = {}, .turns = {}, .outs_to_lose = static_cast<std::uint8_t>(outs_to_lose)};
    for (int seat = 0; seat < seats; ++seat) {
      node.hands[seat] = threes;
      for (const int cards = fewest + random.below(spread + 1); size(node.hands[seat]) < cards;
           deck.pop_back())
        node.hands[seat] += deck.back();
    }
    node.turns.live = seat_bit(seats) - 1;
    node.turns.turn = random.below(2) ? 0 : random.below(seats);
    return node;
  }

  void walk(int seats, int fewest, int spread, int outs_to_lose, Random& random,
            Examples& examples) {
    fit::walk(*this, deal(seats, fewest, spread, outs_to_lose, random), random, examples);
  }

  // For places, nodes drawn from a search give a better order than walks do. For wins they do not.
  void sample_for_places(const Node<N>& root, Random& random, Examples& examples) {
    for (Node<N> node : draw_from_a_search(root, random))
      if (node.outs_to_lose > 1 && !node.widening.defers(true) && !node.widening.defers(false)) {
        node.widening = {};
        fit::study(*this, node, fit::moves_in_order(*this, node), examples);
      }
  }

  std::vector<Candidate<Play>> moves(const Node<N>& node) {
    std::vector<Candidate<Play>> moves;
    if (node.decided() || (shortcuts_.guards && settled_by_guards(rules_, node)) ||
        mover_surely_wins(rules_, node, caches_.decompositions))
      return moves;
    TranspositionTable unused(0, false);
    caches_.killers = Killers<Killer>(0);
    typename Problem<N>::Notes notes{};
    Problem<N>(rules_, shortcuts_, unused, caches_).expand(node, notes, moves);
    return moves;
  }

  Node<N> child(Node<N> node, const Play& move) const {
    node.play(rules_, move);
    return node;
  }
  static bool raises(const Node<N>& node) { return node.solo_moves(); }

  bool prove(const Node<N>& node, SearchPath& path) {
    TranspositionTable table(1 << 24, false);
    caches_.killers = Killers<Killer>(1 << 16);
    return WinSearch<N>(rules_, shortcuts_, table, caches_).prove(node, path);
  }

  fit::Choice describe(const Node<N>& node, const Move& move) {
    const auto by = [&](const auto& features) {
      return fit::choice_of(features, features.situation(), move);
    };
    return rules_.plays_sets() ? by(SetMoveFeatures(node))
                               : by(MoveFeatures(node, caches_.decompositions));
  }

 private:
  std::vector<Node<N>> draw_from_a_search(Node<N> root, Random& random) {
    using Duels = ProofSearch<Problem<2>>;
    std::vector<Node<N>> drawn;
    TranspositionTable table(1 << 27, false);
    caches_.killers = Killers<Killer>(1 << 20);
    Duels duels(rules_, shortcuts_, table, caches_);
    ProofSearch<fit::Sampled<Problem<N, Duels>>> search(random, drawn, rules_, shortcuts_, table,
                                                        caches_, &duels);
    Budget budget({.nodes = 200'000});
    try {
      WideningSchedule(shortcuts_).run([&](Widening widening) {
        root.widening = widening;
        return prove_in_parallel(1, 0, budget, {},
                                 [&](int, SearchPath& path) { return search.prove(root, path); });
      });
    } catch (const LimitReached&) {
    }
    return drawn;
  }

  Rules rules_;
  Shortcuts shortcuts_{rules_};
  Caches caches_{rules_, shortcuts_, 1 << 21};
};

fit::Weights fit_for_wins(int walks, Random& random) {
  Examples examples;
  for (const auto& [game, fifths] : {std::pair{"doudizhu", 4}, {"zhengshangyou", 1}}) {
    Subject<2> two(game);
    Subject<3> three(game);
    for (int left = walks / 10 * fifths; left--;) {
      two.walk(2, 9 + random.below(9), 3, 1, random, examples);
      three.walk(3, 7 + random.below(9), 3, 1, random, examples);
    }
  }
  fit::Weights weights(MoveFeatures<2>::kSituations, MoveFeatures<2>::kCases);
  weights.fit(examples, random);
  return weights;
}

fit::Weights fit_for_places(int deals, Random& random) {
  Examples examples;
  Subject<5> subject("zhengshangyou");
  for (int left = deals / 2; left--;) {
    const int of_three = 6 + random.below(6), of_four = 4 + random.below(3);
    const int outs = 2 + random.below(2);
    subject.sample_for_places(subject.deal(3, of_three, 2, 2, random), random, examples);
    subject.sample_for_places(subject.deal(4, of_four, 2, outs, random), random, examples);
  }
  fit::Weights weights(MoveFeatures<2>::kPlaceSituations, MoveFeatures<2>::kCases);
  weights.fit(examples, random);
  return weights;
}

fit::Weights fit_for_sets(int walks, Random& random) {
  Examples examples;
  Subject<5> subject("puke");
  for (int left = walks; left--;) {
    const int seats = std::min<int>(2 + random.below(6), 5);
    subject.walk(seats, 5 + random.below(15), 2, random.one_in(20) ? seats / 2 : 1, random,
                 examples);
  }
  fit::Weights weights(SetMoveFeatures<2>::kSituations, SetMoveFeatures<2>::kCases);
  weights.fit(examples, random);
  return weights;
}

}  // namespace
}  // namespace shangyou::climbing

int main(int argc, char** argv) {
  using namespace shangyou;
  using namespace shangyou::climbing;
  const int walks = fit::walks_asked(argc, argv, 1, "wins|places|sets COUNT");
  const std::string table = argv[1], command = concat("fit_climbing ", table, " ", walks);
  const char* header = "climbing/solver/move_features.hpp";
  Random random(0);
  if (table == "wins")
    fit_for_wins(walks, random).print(command, header, "climbing::kFeatureWeights");
  else if (table == "places")
    fit_for_places(walks, random).print(command, header, "climbing::kPlaceWeights");
  else if (table == "sets")
    fit_for_sets(walks, random)
        .print(command, "climbing/solver/set_move_features.hpp", "climbing::kSetWeights");
  else
    fit::walks_asked(0, argv, 1, "wins|places|sets COUNT");
}

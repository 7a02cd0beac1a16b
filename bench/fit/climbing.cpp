// Prints a file of weights for cpp/src/climbing/solver/. docs/solver.md has the commands.

#include "shangyou/climbing/solver/problem.hpp"
#include "walk.hpp"

namespace shangyou::climbing {
namespace {

using Examples = std::vector<fit::Example>;

template <int N>
class Subject {
 public:
  explicit Subject(const char* game) : rules_(make_rules(game)) {}

  // From random hands, each of `fewest` to `fewest + spread` cards.
  void walk(int seats, int fewest, int spread, int outs_to_lose, Random& random,
            Examples& examples) {
    const Hand threes = rules_.plays_sets() ? kThree : 0, left = rules_.deck() - threes * seats;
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
    for_places_ = outs_to_lose > 1;
    fit::walk(*this, node, random, examples);
  }

  std::vector<Candidate<Play>> moves(const Node<N>& node) {
    std::vector<Candidate<Play>> moves;
    if (node.decided() || settled_by_guards(rules_, node) ||
        mover_surely_wins(rules_, node, caches_.decompositions) ||
        (node.outs_to_lose == 1 && for_places_ && !rules_.plays_sets()))
      return moves;
    TranspositionTable unused(0, false);
    caches_.killers = Killers<Killer>(0);
    typename Problem<N>::Notes notes{};
    Problem<N>(rules_, unused, caches_).expand(node, notes, moves);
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
    return WinSearch<N>(rules_, table, caches_).prove(node, path);
  }

  fit::Choice describe(const Node<N>& node, const Move& move) {
    const auto by = [&](const auto& features) {
      return fit::choice_of(features, features.situation(), move);
    };
    return rules_.plays_sets() ? by(SetMoveFeatures(node))
                               : by(MoveFeatures(node, caches_.decompositions));
  }

 private:
  Rules rules_;
  Caches caches_{rules_, 1 << 21};
  bool for_places_ = false;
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

fit::Weights fit_for_places(int walks, Random& random) {
  Examples examples;
  Subject<5> subject("zhengshangyou");
  for (int left = walks / 2; left--;) {
    subject.walk(3, 4 + random.below(7), 2, 2, random, examples);
    subject.walk(4, 3 + random.below(4), 2, 2 + random.below(2), random, examples);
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
  const int walks = fit::walks_asked(argc, argv, 1, "wins|places|sets WALKS");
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
    fit::walks_asked(0, argv, 1, "wins|places|sets WALKS");
}

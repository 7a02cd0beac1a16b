#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "shangyou/climbing/solver/problem.hpp"

// Playing for a stake. Each question is whether one side, the *raiser*, can win with the stake
// raised so many more times. A bomb raises it once, and so does a spring.
//
// Claim. The raiser fails if it cannot win at all, or if it holds too few bombs: the other side
// need never play one, since it may pass and may lead singles. Once the stake is high enough, all
// that is left to ask is who wins. The table and the dominated moves hold here too, since they copy
// a line pattern for pattern, and so bomb for bomb.
//
// The count of bombs assumes that passing is free, that no card is wild, and one deck.
//
// Example. The landlord leads with 3333 4 against 5 6. Two raises fail at once, for it has one
// bomb. For one raise it plays the bomb, and what is left is the plain question whether the 4 wins.

namespace shangyou::climbing {

// The answer is yes if the landlord is the raiser and succeeds, or if the peasants are and fail.
struct StakeNode : Node<3> {
  bool solo_raises;
  int raises;
  int plays_to_end_spring;  // by the other side; 0 if there can be no spring

  bool raiser_moves() const { return solo_moves() == solo_raises; }
  Word stake_bits() const { return solo_raises | plays_to_end_spring << 1 | raises << 3; }
  Word hash() const { return hash_step(Node::hash(), stake_bits()); }
};

// For search/proof.hpp.
class StakeProblem {
 public:
  using Node = StakeNode;
  using Move = Play;
  using Notes = TableEntry<3>;
  using SoloWins = std::function<bool(const climbing::Node<3>&, SearchPath&)>;

  StakeProblem(const Rules& rules, const Shortcuts& shortcuts, TranspositionTable& table,
               Caches& caches, SoloWins solo_wins)
      : rules_(rules),
        shortcuts_(shortcuts),
        table_(table),
        caches_(caches),
        solo_wins_(std::move(solo_wins)) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  std::optional<bool> probe(const Node& node, Notes& entry, SearchPath& path) {
    const bool succeeds = node.solo_raises, fails = !succeeds;  // as answers
    const int spring = node.plays_to_end_spring > 0;

    // Step 1. The deal may be over, or the stake high enough.
    if (node.decided()) {
      const bool raiser_won = !node.hands[0] == node.solo_raises;
      return raiser_won && node.raises <= spring ? succeeds : fails;
    }
    if (node.raises <= 0) return solo_wins_(node, path);

    // Step 2. Count the raises that the raiser can force.
    int obtainable = spring;
    const int rival = node.solo_raises ? 1 : 0;
    node.each_opponent(rival,
                       [&](int seat) { obtainable += count_bombs(rules_, node.hands[seat]); });
    if (shortcuts_.bomb_count && obtainable < node.raises) return fails;

    // Step 3. Ask the table, and then whether the raiser wins at all.
    if (node.turns.leading()) {
      entry.describe(node, caches_.hand_keys, table_, node.stake_bits());
      if (const auto known = entry.find(table_)) return known;
    }
    if (solo_wins_(node, path) != succeeds) return fails;
    return std::nullopt;
  }

  SHANGYOU_NOINLINE bool expand(const Node& node, Notes&,
                                std::vector<Candidate<Move>>& candidates) {
    constexpr int kForABomb = 200;
    const std::size_t first = candidates.size();
    const Hand hand = node.mover();
    list_legal_moves({rules_, hand, node.turns.top}, candidates);
    if (shortcuts_.dominated_moves) {
      const DominatedMoves dominated(rules_, node, caches_.hand_keys.free(hand));
      const auto is_dominated = [&](const auto& each) { return dominated.includes(each.move); };
      candidates.erase(std::remove_if(candidates.begin() + first, candidates.end(), is_dominated),
                       candidates.end());
    }
    const auto listed = std::span(candidates).subspan(first);
    set_priorities<3>(rules_, node, caches_.decompositions, listed);
    for (auto& [move, priority] : listed)
      if (move.doubles_stake()) priority += node.raiser_moves() ? kForABomb : -kForABomb;
    return false;
  }

  void failed(const Node&, const Notes&, const Move&, std::span<Candidate<Move>>) const {}

  SHANGYOU_NOINLINE Node child(const Node& parent, const Notes&, const Move& move) const {
    Node node = parent;
    node.raises -= move.doubles_stake();
    if (!node.raiser_moves() && !move.is_pass() && node.plays_to_end_spring)
      --node.plays_to_end_spring;
    node.play(rules_, move);
    return node;
  }

  void learn(const Node& node, Notes& entry, bool answer, const Move*) {
    if (node.turns.leading()) entry.store(table_, node.widening, answer);
  }

 private:
  Rules rules_;
  Shortcuts shortcuts_;
  TranspositionTable& table_;
  Caches& caches_;
  SoloWins solo_wins_;
};

}  // namespace shangyou::climbing

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "shangyou/climbing/solver/problem.hpp"

namespace shangyou::climbing {

// A position of Dou Dizhu in which one side claims that it wins, and that the stake is raised so
// many more times. It is a yes if the landlord's claim holds, or if the peasants' fails.
struct ClaimNode : Node<3> {
  bool by_solo;
  int raises;
  int plays_to_end_spring;  // by the other side; 0 if there can be no spring

  bool claimant_moves() const { return solo_moves() == by_solo; }
  Word claim() const { return by_solo | plays_to_end_spring << 1 | raises << 3; }
  Word hash() const { return hash_step(Node::hash(), claim()); }
};

// Claims, for search/proof.hpp. The table and the dominated moves hold here too, since they copy a
// line pattern for pattern, and so bomb for bomb.
class ClaimProblem {
 public:
  using Node = ClaimNode;
  using Move = Play;
  using Notes = TableEntry<3>;
  using SoloWins = std::function<bool(const climbing::Node<3>&, SearchPath&)>;

  ClaimProblem(const Rules& rules, TranspositionTable& table, Caches& caches, SoloWins solo_wins)
      : rules_(rules), table_(table), caches_(caches), solo_wins_(std::move(solo_wins)) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  std::optional<bool> probe(const Node& node, Notes& entry, SearchPath& path) {
    const bool holds = node.by_solo, fails = !holds;
    const int spring = node.plays_to_end_spring > 0;
    if (node.decided()) return !node.hands[0] == holds && node.raises <= spring ? holds : fails;
    if (node.raises <= 0) return solo_wins_(node, path);
    // The other side need never play a bomb, since singles are always plays.
    int obtainable = spring;
    const int rival = node.by_solo ? 1 : 0;
    node.each_opponent(rival,
                       [&](int seat) { obtainable += count_bombs(rules_, node.hands[seat]); });
    if (obtainable < node.raises) return fails;
    if (node.turns.leading()) {
      entry.describe(node, caches_.hand_keys, table_, node.claim());
      if (const auto known = entry.find(table_)) return known;
    }
    if (solo_wins_(node, path) != holds) return fails;
    return std::nullopt;
  }

  bool expand(const Node& node, Notes&, std::vector<Candidate<Move>>& candidates) {
    constexpr int kForABomb = 200;
    const std::size_t first = candidates.size();
    const Hand hand = node.mover();
    const DominatedMoves dominated(rules_, node, caches_.hand_keys.free(hand));
    each_play(rules_, hand, node.turns.top, [&](const climbing::Move& move) {
      if (!dominated.covers(move)) candidates.push_back({{move}, 0});
      return true;
    });
    if (!node.turns.leading()) candidates.push_back({Move{}, 0});
    const auto listed = std::span(candidates).subspan(first);
    set_priorities<3>(rules_, node, caches_.decompositions, listed);
    for (auto& [move, priority] : listed)
      if (move.doubles_stake()) priority += node.claimant_moves() ? kForABomb : -kForABomb;
    return false;
  }

  void failed(const Node&, const Notes&, const Move&, std::span<Candidate<Move>>) const {}

  Node child(Node node, const Notes&, const Move& move) const {
    node.raises -= move.doubles_stake();
    if (!node.claimant_moves() && !move.is_pass() && node.plays_to_end_spring)
      --node.plays_to_end_spring;
    node.play(rules_, move);
    return node;
  }

  void learn(const Node& node, Notes& entry, bool answer, const Move*) {
    if (node.turns.leading()) entry.store(table_, node.widening, answer);
  }

 private:
  Rules rules_;
  TranspositionTable& table_;
  Caches& caches_;
  SoloWins solo_wins_;
};

}  // namespace shangyou::climbing

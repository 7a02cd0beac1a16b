#pragma once

#include <optional>
#include <vector>

#include "shangyou/climbing/moves.hpp"
#include "shangyou/climbing/solver/standing.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

template <int N>
class Problem {
 public:
  using Node = climbing::Node<N>;
  using Move = climbing::Move;
  using Notes = Standing<N>;

  Problem(const Rules& rules, DominanceTable& table, HandCache& cache)
      : rules_(rules), table_(table), cache_(cache) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  std::optional<bool> judge(const Node& node, Notes& notes, Meter&) {
    if (!node.hands[0] || !node.outs_to_lose) return !node.hands[0];
    if (!node.turns.leading()) return std::nullopt;
    notes.describe(node, cache_);
    return table_.find(notes.position());
  }

  void expand(const Node& node, Notes&, std::vector<Candidate<Move>>& candidates) {
    const Hand hand = node.mover();
    each_play(rules_, hand, node.turns.top, [&](const Move& move) {
      candidates.push_back(
          {move, hand == move.cards ? 1000 : -32 * cache_[hand - move.cards].plays - move.rank});
      return true;
    });
    if (!node.turns.leading()) candidates.push_back({Move{}, -10000});
  }

  Node child(Node node, const Notes&, const Move& move) const {
    if (move.is_pass()) {
      node.turns.pass(rules_);
    } else {
      const bool goes_out = !(node.hands[node.turns.turn] -= move.cards);
      node.outs_to_lose -= goes_out;
      node.turns.play(rules_, move, goes_out);
    }
    return node;
  }

  void learn(const Node& node, const Notes& notes, bool answer, const Move*) {
    if (node.turns.leading()) table_.store(notes.position(), answer);
  }

 private:
  Rules rules_;
  DominanceTable& table_;
  HandCache& cache_;
};

}  // namespace shangyou::climbing

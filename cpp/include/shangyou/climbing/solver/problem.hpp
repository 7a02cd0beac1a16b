#pragma once

#include <optional>
#include <vector>

#include "shangyou/climbing/solver/merit.hpp"
#include "shangyou/climbing/solver/redundant.hpp"
#include "shangyou/climbing/solver/standing.hpp"
#include "shangyou/climbing/solver/traps.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// What one thread has worked out about single hands.
struct Caches {
  Caches(const Rules& rules, std::size_t bytes)
      : shapes(rules, bytes / 2), outlines(rules, bytes / 2) {}

  Shapes shapes;
  Outlines outlines;
};

// The climbing games' knowledge, for search/proof.hpp. Only leads go into the table.
// More than two hands need `Duels`, a search of two.
template <int N, class Duels = void>
class Problem {
 public:
  using Node = climbing::Node<N>;
  using Move = climbing::Move;
  using Notes = Standing<N>;

  Problem(const Rules& rules, Proofs& table, Caches& caches, Duels* duels = nullptr)
      : rules_(rules), table_(table), caches_(caches), duels_(duels) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  std::optional<bool> judge(const Node& node, Notes& notes, Trail& trail) {
    if (node.decided()) return !node.hands[0];
    if (mover_surely_wins(rules_, node, caches_.outlines)) return node.solo_moves();
    if (!node.turns.leading()) return std::nullopt;
    notes.describe(node, caches_.shapes);
    if (const auto known = notes.find(table_)) return known;
    if constexpr (N > 2)
      if (solo_loses_a_duel(node, trail)) return notes.store(table_, node.handicap, false), false;
    return std::nullopt;
  }

  bool expand(const Node& node, Notes&, std::vector<Candidate<Move>>& candidates) {
    const Hand hand = node.mover();
    const std::size_t first = candidates.size();
    const Redundancy redundancy(rules_, node, caches_.shapes.free(hand));
    const Traps traps(rules_, node, caches_.outlines);
    const bool stays_in = each_play(rules_, hand, node.turns.top, [&](const Move& move) {
      if (move.cards == hand && node.going_out_decides()) {
        candidates.resize(first), candidates.push_back({move, 0});
        return false;
      }
      if (!traps.catches(move) && !redundancy.covers(move)) candidates.push_back({move, 0});
      return true;
    });
    if (stays_in && !node.turns.leading()) candidates.push_back({Move{}, 0});
    const auto listed = std::span(candidates).subspan(first);
    if (listed.size() > 1 && set_merits(rules_, node, caches_.outlines, listed) &&
        node.handicap.binds(node.solo_moves()))
      candidates.resize(first + node.handicap.narrow(listed));
    return false;
  }

  static void failed(const Node&, const Notes&, const Move&, std::span<Candidate<Move>>) {}

  Node child(Node node, const Notes&, const Move& move) const {
    node.play(rules_, move);
    return node;
  }

  void learn(const Node& node, Notes& notes, bool answer, const Move*) {
    if (node.turns.leading()) notes.store(table_, node.handicap, answer);
  }

 private:
  // A team member who beats the solo alone also beats it beside teammates who always pass, under
  // every option. Two hands are far cheaper to search than three.
  bool solo_loses_a_duel(const Node& node, Trail& trail) {
    if (node.outs_to_lose > 1 || node.handicap.binds(true)) return false;
    for (int mate = 1; mate < N; ++mate)
      if (node.hands[mate] && (node.solo_moves() || node.turns.turn == mate) &&
          !duels_->prove({{node.hands[0], node.hands[mate]},
                          {.top = {}, .turn = !node.solo_moves(), .live = 3},
                          1,
                          node.handicap},
                         trail))
        return true;
    return false;
  }

  Rules rules_;
  Proofs& table_;
  Caches& caches_;
  Duels* duels_;
};

}  // namespace shangyou::climbing

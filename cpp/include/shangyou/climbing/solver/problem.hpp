#pragma once

#include <optional>
#include <vector>

#include "shangyou/climbing/solver/dominated_moves.hpp"
#include "shangyou/climbing/solver/move_order.hpp"
#include "shangyou/climbing/solver/table_entry.hpp"
#include "shangyou/climbing/solver/traps.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// What one thread has worked out about single hands.
struct Caches {
  Caches(const Rules& rules, std::size_t bytes)
      : hand_keys(rules, bytes / 2), decompositions(rules, bytes / 2) {}

  HandKeys hand_keys;
  Decompositions decompositions;
};

// The climbing games' knowledge, for search/proof.hpp. Only leads go into the table.
// More than two hands need `Duels`, a search of two.
template <int N, class Duels = void>
class Problem {
 public:
  using Node = climbing::Node<N>;
  using Move = climbing::Move;
  using Notes = TableEntry<N>;

  Problem(const Rules& rules, const Thresholds& thresholds, TranspositionTable& table,
          Caches& caches, Duels* duels = nullptr)
      : rules_(rules), thresholds_(thresholds), table_(table), caches_(caches), duels_(duels) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  std::optional<bool> probe(const Node& node, Notes& notes, SearchPath& path) {
    reply_.reset();
    if (node.decided()) return !node.hands[0];
    if (mover_surely_wins(rules_, node, caches_.decompositions)) return node.solo_moves();
    if (!node.turns.leading()) return std::nullopt;
    notes.describe(node, caches_.hand_keys);
    if (const auto known = notes.find(table_)) return known;
    if constexpr (N > 2)
      if (solo_loses_a_duel(node, path)) {
        notes.store(table_, node.widening, false);
        return false;
      }
    return std::nullopt;
  }

  bool expand(const Node& node, Notes&, std::vector<Candidate<Move>>& candidates) {
    const Hand hand = node.mover();
    const std::size_t first = candidates.size();
    const DominatedMoves dominated(rules_, node, caches_.hand_keys.free(hand));
    const Traps traps(rules_, node, caches_.decompositions);
    const bool stays_in = each_play(rules_, hand, node.turns.top, [&](const Move& move) {
      if (move.cards == hand && node.going_out_decides()) {
        candidates.resize(first);
        candidates.push_back({move, 0});
        return false;
      }
      if (!traps.catches(move) && !dominated.covers(move)) candidates.push_back({move, 0});
      return true;
    });
    if (stays_in && !node.turns.leading()) candidates.push_back({Move{}, 0});
    const auto listed = std::span(candidates).subspan(first);
    if (listed.size() > 1 &&
        set_priorities(rules_, node, caches_.decompositions, thresholds_, listed) &&
        node.widening.binds(node.solo_moves()))
      candidates.resize(first + node.widening.narrow(listed));
    return false;
  }

  void failed(const Node& node, const Notes&, const Move& move,
              std::span<Candidate<Move>> later) const {
    // After one opponent's pass, it is another's reply that counts.
    if (!reply_ || later.empty() || (N > 2 && (!node.solo_moves() || reply_->is_pass()))) return;
    const Ranks refuted =
        refuted_with(rules_, node.mover(), caches_.hand_keys.free(node.mover()), move, *reply_);
    if (!refuted) return;
    for (auto& [other, priority] : later)
      if (other.pattern == move.pattern && refuted & only(other.rank))
        priority = Candidate<Move>::kCovered;
  }

  Node child(Node node, const Notes&, const Move& move) const {
    node.play(rules_, move);
    return node;
  }

  void learn(const Node& node, Notes& notes, bool answer, const Move* best) {
    reply_ = best && !node.turns.leading() ? std::optional(*best) : std::nullopt;
    if (node.turns.leading()) notes.store(table_, node.widening, answer);
  }

 private:
  // A team member who beats the solo alone also beats it beside teammates who always pass, under
  // every option. Two hands are far cheaper to search than three.
  bool solo_loses_a_duel(const Node& node, SearchPath& path) {
    if (node.outs_to_lose > 1 || node.widening.binds(true)) return false;
    for (int mate = 1; mate < N; ++mate)
      if (node.hands[mate] && (node.solo_moves() || node.turns.turn == mate) &&
          !duels_->prove({{node.hands[0], node.hands[mate]},
                          {.top = {}, .turn = !node.solo_moves(), .live = 3},
                          1,
                          node.widening},
                         path))
        return true;
    return false;
  }

  Rules rules_;
  Thresholds thresholds_;
  TranspositionTable& table_;
  Caches& caches_;
  Duels* duels_;
  std::optional<Move> reply_;  // the follow that won at the latest node, if one did
};

}  // namespace shangyou::climbing

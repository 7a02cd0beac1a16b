#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "shangyou/search/memo.hpp"
#include "shangyou/shengji/solver/equivalent_moves.hpp"
#include "shangyou/shengji/solver/kitty_bounds.hpp"
#include "shangyou/shengji/solver/last_two_tricks.hpp"
#include "shangyou/shengji/solver/move_features.hpp"
#include "shangyou/shengji/solver/table_entry.hpp"

namespace shangyou::shengji {

template <int N>
SHANGYOU_INLINE void set_priorities(const Round& round, const Node<N>& node,
                                    std::span<Candidate<Cards>> candidates) {
  MoveFeatures<N> features(round, node);
  for (auto& [move, priority] : candidates) {
    const auto& weights = kFeatureWeights[features.situation(move)];
    int sum = 0;
    features.each(move, [&](int index) { sum += weights[index]; });
    priority = sum;
  }
}

// Sheng Ji's knowledge, for search/proof.hpp. Only leads go into the table. A throw that fails is
// never tried: it leads a unit that could have been led without the penalty.
template <int N>
class Problem {
 public:
  using Node = shengji::Node<N>;
  using Move = Cards;

  struct Notes {
    TableEntry<N> entry;
    Twins twins;
    Faces marks = 0;  // of the moves that have failed
    Cards killer, last_listed;
  };

  Problem(const Round& round, const Thresholds& thresholds, TranspositionTable& table,
          Killers<Cards>& killers)
      : round_(round), moves_at_once_(thresholds.moves_at_once), table_(table), killers_(killers) {}

  static bool raises(const Node& node) { return node.attacks(); }

  SHANGYOU_INLINE std::optional<bool> probe(const Node& node, Notes& notes, SearchPath&) {
    if (!node.leading()) return std::nullopt;
    marks_ = node.decisive;
    if (node.need <= 0 || !node.mover()) return node.need <= 0;
    if (round_.shortcuts.kitty_bounds)
      if (const auto known = settled_by_kitty(round_, node, marks_)) return known;
    if (round_.shortcuts.last_two_tricks && node.mover().size() <= 2) {
      const bool answer = play_last_two_tricks(round_, node, marks_);
      marks_ |= node.decisive;
      return answer;
    }
    notes.entry.describe(round_, node, table_);
    const auto known = notes.entry.find(table_, marks_);
    marks_ |= node.decisive;
    return known;
  }

  SHANGYOU_NOINLINE SHANGYOU_FLATTEN bool expand(const Node& node, Notes& notes,
                                                 std::vector<Candidate<Move>>& candidates) {
    const Cards hand = node.mover(), after = notes.last_listed;
    const std::size_t first = candidates.size();
    // The killer move is a batch by itself.
    if (!notes.killer && !after) {
      notes.killer = killer_of(node);
      if (notes.killer) {
        append(candidates).move = notes.killer;
        return true;
      }
    }

    int room = std::numeric_limits<int>::max();  // a leader's units are few
    const auto add = [&](Cards move) {
      if (!notes.twins.skips(move) && move != notes.killer) append(candidates).move = move;
      notes.last_listed = move;
      return --room > 0;
    };
    bool complete;
    if (node.leading()) {
      notes.twins = Twins(round_, node, kAllFaces);
      if (!after) each_unit(round_.order, hand, add);
      room = moves_at_once_;
      complete = !round_.rules.throws ||
                 each_throw({round_.order, node.hands, node.turn}, hand, add, after);
    } else {
      const Follows follows = node.trick.follows(round_.rules, round_.order, hand);
      notes.twins = Twins(round_, node, follows.pool.faces());
      room = moves_at_once_;
      complete = after ? follows.each_after(after, add) : follows.each(add);
    }
    const auto listed = std::span(candidates).subspan(first);
    if (listed.size() > 1) set_priorities(round_, node, listed);
    if (notes.killer) refute_equivalent(round_, hand, notes.killer, notes.marks, listed);
    return !complete;
  }

  // Makes the move, then the follows of a single card that leave no choice.
  SHANGYOU_INLINE Node child(const Node& parent, const Notes&, Cards move) const {
    Node node = parent;
    node.play(round_, move);
    while (node.trick.shape.size == 1 && popcount(node.mover().faces() & node.trick.suit) == 1)
      node.play(round_, Cards::of(node.mover().faces() & node.trick.suit));
    return node;
  }

  SHANGYOU_INLINE void failed(const Node& node, Notes& notes, Cards move,
                              std::span<Candidate<Move>> later) const {
    notes.marks |= marks_;
    if (!later.empty()) refute_equivalent(round_, node.mover(), move, marks_, later);
  }

  SHANGYOU_INLINE void learn(const Node& node, Notes& notes, bool answer, const Move* best) {
    if (!best)
      marks_ = notes.twins.widen(round_.order, notes.marks | throw_marks(round_, node));
    else if (*best != notes.killer)
      killers_.remember(killer_key(node), *best);
    if (!node.leading()) return;
    notes.entry.store(table_, round_.order, marks_, answer);
    marks_ |= node.decisive;
  }

 private:
  static Word killer_key(const Node& node) {
    const Trick& trick = node.trick;
    const Word table = hash_step(
        node.best, trick.suit + 4 * trick.plays + 2 * side_of(trick.winner) + !trick.points);
    return node.mover().hash(node.turn + (node.leading() ? 0 : table));
  }

  SHANGYOU_INLINE Cards killer_of(const Node& node) const {
    const Cards* killer = killers_.find(killer_key(node));
    const bool legal =
        killer && node.mover().contains(*killer) &&
        (node.leading()
             ? round_.order.one_suit(killer->faces()) && !is_throw(round_.order, *killer)
             : node.trick.follows(round_.rules, round_.order, node.mover()).allows(*killer));
    return legal ? *killer : Cards{};
  }

  Round round_;
  int moves_at_once_;
  TranspositionTable& table_;
  Killers<Cards>& killers_;
  Faces marks_ = 0;  // of the latest answer
};

}  // namespace shangyou::shengji

#pragma once

#include <optional>
#include <vector>

#include "shangyou/search/killers.hpp"
#include "shangyou/shengji/solver/alike.hpp"
#include "shangyou/shengji/solver/ending.hpp"
#include "shangyou/shengji/solver/facts.hpp"
#include "shangyou/shengji/solver/last_trick.hpp"
#include "shangyou/shengji/solver/standing.hpp"

namespace shangyou::shengji {

// Fitted by bench/fit/shengji.cpp, so that the move with the smallest proof comes first.
extern const std::int16_t kFactWeights[Facts<4>::kSituations][Facts<4>::kCases];

template <int N>
SHANGYOU_INLINE void set_merits(const Round& round, const Node<N>& node,
                                std::span<Candidate<Cards>> candidates) {
  Facts<N> facts(round, node);
  for (auto& [move, merit] : candidates) {
    const auto& weights = kFactWeights[facts.situation(move)];
    int sum = 0;
    facts.each(move, [&](int index) { sum += weights[index]; });
    merit = sum;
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
    Standing<N> standing;
    Twins twins;
    Faces marks = 0;  // of the moves that have failed
    Cards killer, last_listed;
  };

  Problem(const Round& round, Proofs& table, Killers<Cards>& killers)
      : round_(round), table_(table), killers_(killers) {}

  static bool raises(const Node& node) { return node.attacks(); }

  SHANGYOU_INLINE std::optional<bool> judge(const Node& node, Notes& notes, Trail&) {
    if (!node.leading()) return std::nullopt;
    marks_ = node.decisive;
    if (node.need <= 0 || !node.mover()) return node.need <= 0;
    if (const auto known = settled_by_kitty(round_, node, marks_)) return known;
    if (node.mover().size() <= 2) {
      const bool answer = play_ending(round_, node, marks_);
      return marks_ |= node.decisive, answer;
    }
    notes.standing.describe(round_, node);
    const auto known = notes.standing.find(table_, marks_);
    marks_ |= node.decisive;
    return known;
  }

  SHANGYOU_INLINE bool expand(const Node& node, Notes& notes,
                              std::vector<Candidate<Move>>& candidates) {
    const Cards hand = node.mover(), after = notes.last_listed;
    const std::size_t first = candidates.size();
    if (!notes.killer && !after && (notes.killer = killer_of(node)))
      return candidates.push_back({notes.killer, 0}), true;

    int room = kBatch;
    const auto add = [&](Cards move) {
      if (!notes.twins.skips(move) && move != notes.killer) candidates.push_back({move, 0});
      notes.last_listed = move;
      return --room > 0;
    };
    bool complete;
    if (node.leading()) {
      notes.twins = Twins(round_, node, kAllFaces);
      if (!after) each_unit(round_.order, hand, add);
      room = kBatch;
      complete = !round_.rules.throws ||
                 each_throw({round_.order, node.hands, node.turn}, hand, add, after);
    } else {
      const Follows follows = node.trick.follows(round_.rules, round_.order, hand);
      notes.twins = Twins(round_, node, follows.pool.faces());
      complete = after ? follows.each_after(after, add) : follows.each(add);
    }
    const auto listed = std::span(candidates).subspan(first);
    if (listed.size() > 1) set_merits(round_, node, listed);
    if (notes.killer) cover_alike(round_, hand, notes.killer, notes.marks, listed);
    return !complete;
  }

  // Makes the move, then the follows of a single card that leave no choice.
  SHANGYOU_INLINE Node child(Node node, const Notes&, Cards move) const {
    node.play(round_, move);
    while (node.trick.shape.size == 1 && popcount(node.mover().faces() & node.trick.suit) == 1)
      node.play(round_, Cards::of(node.mover().faces() & node.trick.suit));
    return node;
  }

  SHANGYOU_INLINE void failed(const Node& node, Notes& notes, Cards move,
                              std::span<Candidate<Move>> later) const {
    notes.marks |= marks_;
    if (!later.empty()) cover_alike(round_, node.mover(), move, marks_, later);
  }

  SHANGYOU_INLINE void learn(const Node& node, Notes& notes, bool answer, const Move* best) {
    if (!best)
      marks_ = notes.twins.widen(round_.order, notes.marks | throw_marks(round_, node));
    else if (*best != notes.killer)
      killers_.remember(circumstances(node), *best);
    if (!node.leading()) return;
    notes.standing.store(table_, round_.order, marks_, answer);
    marks_ |= node.decisive;
  }

 private:
  // A void hand can have millions of follows, so moves are listed this many at a time.
  static constexpr int kBatch = 512;

  static Word circumstances(const Node& node) {
    const Trick& trick = node.trick;
    const Word table =
        hash_step(node.best, trick.suit + 4 * trick.plays + 2 * (trick.winner & 1) + !trick.points);
    return node.mover().hash(node.turn + (node.leading() ? 0 : table));
  }

  SHANGYOU_INLINE Cards killer_of(const Node& node) const {
    const Cards* killer = killers_.find(circumstances(node));
    const bool legal =
        killer && node.mover().contains(*killer) &&
        (node.leading()
             ? round_.order.one_suit(killer->faces()) && !is_throw(round_.order, *killer)
             : node.trick.follows(round_.rules, round_.order, node.mover()).allows(*killer));
    return legal ? *killer : Cards{};
  }

  Round round_;
  Proofs& table_;
  Killers<Cards>& killers_;
  Faces marks_ = 0;  // of the latest answer
};

}  // namespace shangyou::shengji

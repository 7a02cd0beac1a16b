#pragma once

#include <optional>
#include <vector>

#include "shangyou/shengji/goal.hpp"
#include "shangyou/shengji/solver/alike.hpp"
#include "shangyou/shengji/solver/facts.hpp"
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
    Cards last_listed;
  };

  Problem(const Round& round, Proofs& table) : round_(round), table_(table) {}

  static bool raises(const Node& node) { return node.attacks(); }

  SHANGYOU_INLINE std::optional<bool> judge(const Node& node, Notes& notes, Trail&) {
    if (!node.leading()) return std::nullopt;
    marks_ = node.decisive;
    if (node.need <= 0 || !node.mover()) return node.need <= 0;
    if (node.need > node.left && node.need > node.left + most_from_kitty(node)) return false;
    if (node.mover().size() == 1) return play_last_trick(node);
    notes.standing.describe(round_, node);
    const auto known = notes.standing.find(table_, marks_);
    marks_ |= node.decisive;
    return known;
  }

  SHANGYOU_INLINE bool expand(const Node& node, Notes& notes,
                              std::vector<Candidate<Move>>& candidates) {
    const Cards hand = node.mover(), after = notes.last_listed;
    const std::size_t first = candidates.size();
    int room = kBatch;
    const auto add = [&](Cards move) {
      if (!notes.twins.skips(move)) candidates.push_back({move, 0});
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
    if (candidates.size() > first + 1)
      set_merits(round_, node, std::span(candidates).subspan(first));
    return !complete;
  }

  SHANGYOU_INLINE Node child(Node node, const Notes&, Cards move) const {
    node.play(round_, move);
    return node;
  }

  SHANGYOU_INLINE void failed(const Node& node, Notes& notes, Cards move,
                              std::span<Candidate<Move>> later) const {
    notes.marks |= marks_;
    if (!later.empty()) cover_alike(round_, node.mover(), move, marks_, later);
  }

  SHANGYOU_INLINE void learn(const Node& node, Notes& notes, bool answer, const Move* best) {
    if (!best) marks_ = notes.twins.widen(round_.order, notes.marks | throw_marks(node));
    if (!node.leading()) return;
    notes.standing.store(table_, round_.order, marks_, answer);
    marks_ |= node.decisive;
  }

 private:
  // A void hand can have millions of follows, so moves are listed this many at a time.
  static constexpr int kBatch = 512;

  Points most_from_kitty(const Node& node) const {
    return round_.kitty
               ? round_.kitty * greatest_kitty_factor(round_.rules, round_.order, node.hands, {})
               : 0;
  }

  bool play_last_trick(Node node) {
    for (int seat = 0; seat < N; ++seat) node.play(round_, node.mover());
    marks_ |= node.decisive;
    return node.need <= 0;
  }

  // A leader whose every move fails must have no other throw wherever the proof is used.
  Faces throw_marks(const Node& node) const {
    Faces marks = 0;
    const Faces others = node.leading() && round_.rules.throws ? node.others() : 0;
    for (int index = 0; index < kSuits && others; ++index)
      if (const Faces suit = round_.order.suit_faces(index);
          others & suit && popcount(node.mover().faces() & suit) > 1)
        marks |= highest_bit(others & suit);
    return marks;
  }

  Round round_;
  Proofs& table_;
  Faces marks_ = 0;  // of the latest answer
};

}  // namespace shangyou::shengji

#pragma once

#include <optional>
#include <type_traits>
#include <vector>

#include "shangyou/climbing/solver/deferral.hpp"
#include "shangyou/climbing/solver/dominated_moves.hpp"
#include "shangyou/climbing/solver/guards.hpp"
#include "shangyou/climbing/solver/move_order.hpp"
#include "shangyou/climbing/solver/table_entry.hpp"
#include "shangyou/climbing/solver/traps.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// A move that worked, with what makes it legal.
struct Killer {
  Killer() = default;
  Killer(const Move& made, Hand held, const Move& top)
      : move(made), beaten(summary(top)), hand(held) {}

  template <int N>
  bool suits(const Node<N>& node) const {
    return hand == node.mover() && beaten == summary(node.to_beat());
  }

  static std::uint32_t summary(const Move& top) {
    return top.rank | top.pattern << 4 | top.length << 8 | top.cards >> 4 * kSmallJoker << 16;
  }

  [[no_unique_address]] Move move;
  std::uint32_t beaten = 0;
  Hand hand = 0;
};

// What one thread has worked out about single hands.
struct Caches {
  static constexpr std::size_t kKillerBytes = 1 << 20;  // few enough to stay in the cache

  Caches(const Rules& rules, std::size_t bytes)
      : hand_keys(rules, bytes / 2),
        decompositions(rules, bytes / 4),
        killers(std::min(bytes / 4, kKillerBytes)) {}

  HandKeys hand_keys;
  Decompositions decompositions;
  Killers<Killer> killers;
};

// The climbing games' knowledge, for search/proof.hpp. Only leads go into the table.
// More than two hands need `duels`, a search of two.
template <int N, class Duels = void>
class Problem {
 public:
  using Node = climbing::Node<N>;
  using Move = Play;

  struct Notes {
    TableEntry<N> entry;
    Word circumstances;
    Hand killer;  // its cards, once it has been tried
    bool tried_killer;
  };

  Problem(const Rules& rules, TranspositionTable& table, Caches& caches, Duels* duels = nullptr)
      : rules_(rules), table_(table), caches_(caches), duels_(duels) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  SHANGYOU_INLINE std::optional<bool> probe(const Node& node, Notes& notes, SearchPath& path) {
    reply_.reset();
    if (node.decided()) return !node.hands[0];
    if constexpr (N > 2)
      if (popcount(node.turns.live) == 2 && node.turns.leading())
        return solo_wins_duel(node, highest_index(node.turns.live), path);
    notes.circumstances = circumstances(node);
    caches_.killers.prefetch(notes.circumstances);
    if (const auto known = settled_by_guards(rules_, node)) return known;
    if (mover_surely_wins(rules_, node, caches_.decompositions)) return node.solo_moves();
    notes.tried_killer = false;
    if (!node.turns.leading()) return std::nullopt;
    notes.entry.describe(node, caches_.hand_keys, table_);
    if (const auto known = notes.entry.find(table_)) return known;
    if constexpr (N > 2)
      if (solo_loses_a_duel(node, path)) {
        notes.entry.store(table_, node.widening, false);
        return false;
      }
    return std::nullopt;
  }

  SHANGYOU_INLINE bool expand(const Node& node, Notes& notes,
                              std::vector<Candidate<Move>>& candidates) {
    const bool solo = node.solo_moves(), bound = node.widening.binds(solo);
    // Where a team's moves nearly always all fail, their order is not worth working out.
    const bool hopeful = N == 2 || solo || bound || team_success_ > kCertain / 22;
    // The killer move is a batch by itself.
    if (hopeful && !notes.tried_killer && !node.widening.defers(solo))
      if (const Killer* killer = caches_.killers.find(notes.circumstances);
          killer && killer->suits(node)) {
        notes.tried_killer = true;
        notes.killer = killer->move.cards;
        candidates.push_back({{killer->move}, 0});
        return true;
      }

    const std::size_t first = candidates.size();
    list_moves(node, candidates);
    const auto listed = std::span(candidates).subspan(first);
    if (listed.size() > 1 && hopeful) {
      set_priorities(rules_, node, caches_.decompositions, listed);
      if (bound) candidates.resize(first + node.widening.narrow(listed));
    }
    if (notes.tried_killer)
      for (auto& [move, priority] : std::span(candidates).subspan(first))
        if (move.cards == notes.killer) priority = Candidate<Move>::kCovered;
    return false;
  }

  SHANGYOU_INLINE void failed(const Node& node, const Notes&, const Move& move,
                              std::span<Candidate<Move>> later) const {
    // After one opponent's pass, it is another's reply that counts.
    if (!reply_ || later.empty() || (N > 2 && (!node.solo_moves() || reply_->is_pass()))) return;
    const Ranks refuted = move.deferring
                              ? 0
                              : refuted_with(rules_, node.mover(),
                                             caches_.hand_keys.free(node.mover()), move, *reply_);
    if (!refuted) return;
    for (auto& [other, priority] : later)
      if (other.pattern == move.pattern && refuted & only(other.rank) && !other.deferring)
        priority = Candidate<Move>::kCovered;
  }

  SHANGYOU_INLINE Node child(Node node, const Notes&, const Move& move) const {
    caches_.hand_keys.prefetch(node.mover() - move.cards);
    node.play(rules_, move);
    return node;
  }

  SHANGYOU_INLINE void learn(const Node& node, Notes& notes, bool answer, const Move* best) {
    const bool solo = node.solo_moves();
    reply_ = best && !node.turns.leading() ? std::optional<climbing::Move>(*best) : std::nullopt;
    if (N > 2 && !solo) team_success_ += ((best ? kCertain : 0) - team_success_) >> 4;
    if (best && !node.widening.defers(solo) && !(notes.tried_killer && best->cards == notes.killer))
      caches_.killers.remember(notes.circumstances, {*best, node.mover(), node.to_beat()});
    if (node.turns.leading()) notes.entry.store(table_, node.widening, answer);
  }

 private:
  static constexpr int kCertain = 1 << 16;

  SHANGYOU_NOINLINE SHANGYOU_FLATTEN void list_moves(const Node& node,
                                                     std::vector<Candidate<Move>>& candidates) {
    const Hand hand = node.mover();
    const std::size_t first = candidates.size();
    const Traps traps(rules_, node, caches_.decompositions);
    if (node.turns.leading() && traps.leave_no_way_out(rules_, node, caches_.hand_keys)) return;
    const DominatedMoves dominated(rules_, node, caches_.hand_keys.free(hand));
    const int deferred = node.deferred[node.turns.turn];
    const Ranks counted = deferrable(rules_);
    const int left = deferred ? size(cards_of(hand, counted)) - deferred : 0;
    const bool stays_in = each_play(rules_, hand, node.to_beat(), [&](const climbing::Move& move) {
      bool goes_out = move.cards == hand;
      if (deferred) [[unlikely]] {
        const int cards = size(cards_of(move.cards, counted));
        if (cards > left) return true;
        goes_out = cards == left && !rules_.ends_on_three();
      }
      if (goes_out && node.going_out_decides()) {
        candidates.resize(first);
        candidates.push_back({{move}, 0});
        return false;
      }
      if (!traps.catches(move) && !dominated.covers(move)) candidates.push_back({{move}, 0});
      return true;
    });
    if (node.widening.defers(node.solo_moves()))
      candidates.resize(first + defer_discards(rules_, node, std::span(candidates).subspan(first)));
    if (stays_in && !node.turns.leading()) candidates.push_back({Move{}, 0});
  }

  static Word circumstances(const Node& node) {
    const climbing::Move& top = node.turns.top;
    const Word table = top.rank | top.pattern << 4 | top.length << 8 | node.turns.turn << 16 |
                       node.turns.by << 20 | node.outs_to_lose << 24 | N << 28;
    return hash_step(hash_step(0, table), node.mover());
  }

  bool solo_wins_duel(const Node& node, int mate, SearchPath& path) {
    return duels_->prove({.hands = {node.hands[0], node.hands[mate]},
                          .turns = {.top = {}, .turn = !node.solo_moves(), .live = 3},
                          .outs_to_lose = 1,
                          .widening = node.widening,
                          .deferred = {node.deferred[0], node.deferred[mate]}},
                         path);
  }

  // A team member who beats the solo alone also beats it beside teammates who always pass, under
  // every option. Two hands are far cheaper to search than three.
  bool solo_loses_a_duel(const Node& node, SearchPath& path) {
    if (node.outs_to_lose > 1 || node.widening.binds(true)) return false;
    for (int mate = 1; mate < N; ++mate)
      if (node.hands[mate] && (node.solo_moves() || node.turns.turn == mate) &&
          !solo_wins_duel(node, mate, path))
        return true;
    return false;
  }

  Rules rules_;
  TranspositionTable& table_;
  Caches& caches_;
  Duels* duels_;
  std::optional<climbing::Move> reply_;  // the follow that won at the latest node, if one did
  int team_success_ = kCertain / 2;      // a moving average over the team's nodes
};

// A search of up to N hands, for one thread.
template <int N>
class WinSearch {
 public:
  WinSearch(const Rules& rules, TranspositionTable& table, Caches& caches)
      : duels_(rules, table, caches), search_(rules, table, caches, &duels_) {}
  WinSearch(const WinSearch&) = delete;

  bool prove(const Node<N>& node, SearchPath& path) { return search_.prove(node, path); }

 private:
  using Duels = ProofSearch<Problem<2>>;

  Duels duels_;
  ProofSearch<Problem<N, std::conditional_t<N == 2, void, Duels>>> search_;
};

}  // namespace shangyou::climbing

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

// A move that worked, with all of the Situation that makes it legal.
struct Killer {
  Killer() = default;
  template <int N>
  Killer(const Move& made, const Node<N>& node)
      : move(made), table(summary(node)), hand(node.mover()) {}

  template <int N>
  bool suits(const Node<N>& node) const {
    return hand == node.mover() && table == summary(node);
  }

  template <int N>
  static std::uint32_t summary(const Node<N>& node) {
    const Move top = node.to_beat();
    const int long_bomb = top.pattern == kBomb ? size(top.cards) : 0;
    return top.rank | top.pattern << 4 | top.length << 9 | top.cards >> 4 * kSmallJoker << 16 |
           long_bomb << 24 | node.turns.single_must_be_highest() << 28;
  }

  [[no_unique_address]] Move move;
  std::uint32_t table = 0;
  Hand hand = 0;
};

// What one thread has worked out about single hands.
struct Caches {
  static constexpr std::size_t kKillerBytes = 1 << 20;  // few enough to stay in the cache

  Caches(const Rules& rules, const Shortcuts& shortcuts, std::size_t bytes)
      : hand_keys(rules, shortcuts, bytes / 2),
        decompositions(rules, bytes / 4, /*may_settle=*/true),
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
    Word killer_key;
    std::optional<climbing::Move> killer;  // once it has been tried
  };

  Problem(const Rules& rules, const Shortcuts& shortcuts, TranspositionTable& table, Caches& caches,
          Duels* duels = nullptr)
      : rules_(rules), shortcuts_(shortcuts), table_(table), caches_(caches), duels_(duels) {}

  static bool raises(const Node& node) { return node.solo_moves(); }

  SHANGYOU_INLINE std::optional<bool> probe(const Node& node, Notes& notes, SearchPath& path) {
    reply_.reset();
    if (node.decided()) return !node.hands[0];

    // Step 1. With two seats left, a search of two hands is the whole game.
    if constexpr (N > 2)
      if (popcount(node.turns.live) == 2 && node.turns.leading())
        return solo_wins_duel(node, highest_index(node.turns.live), path);

    // Step 2. Try the proofs that need no search.
    if (shortcuts_.guards)
      if (const auto known = settled_by_guards(rules_, node)) return known;
    if (shortcuts_.sure_wins && mover_surely_wins(rules_, node, caches_.decompositions))
      return node.solo_moves();

    notes.killer_key = killer_key(node);

    // Step 3. At a lead, ask the table, and then whether one opponent wins by itself.
    if (!node.turns.leading()) return std::nullopt;
    notes.entry.describe(node, caches_.hand_keys, table_);
    if (const auto known = notes.entry.find(table_)) return known;
    if constexpr (N > 2)
      if (shortcuts_.idle_teammates && solo_loses_a_duel(node, path)) {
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
    if (hopeful && !notes.killer && !node.widening.defers(solo))
      if (const Killer* killer = caches_.killers.find(notes.killer_key);
          killer && killer->suits(node)) {
        notes.killer = killer->move;
        append(candidates).move = {killer->move};
        return true;
      }

    const std::size_t first = candidates.size();
    list_moves(node, candidates);
    const auto listed = std::span(candidates).subspan(first);
    if (listed.size() > 1 && hopeful) {
      set_priorities(rules_, node, caches_.decompositions, listed);
      if (bound)
        candidates.erase(candidates.begin() + first + node.widening.narrow(listed),
                         candidates.end());
    }
    if (notes.killer)
      for (auto& [move, priority] : std::span(candidates).subspan(first))
        if (move == *notes.killer) priority = Candidate<Move>::kRefuted;
    return false;
  }

  SHANGYOU_INLINE void failed(const Node& node, const Notes&, const Move& move,
                              std::span<Candidate<Move>> later) const {
    if (!shortcuts_.dominated_moves || !move.is_plain()) return;
    // After one opponent's pass, it is another's reply that counts.
    if (!reply_ || later.empty() || (N > 2 && (!node.solo_moves() || reply_->is_pass()))) return;
    const Ranks refuted = move.deferring
                              ? 0
                              : refuted_with(rules_, node.mover(),
                                             caches_.hand_keys.free(node.mover()), move, *reply_);
    if (!refuted) return;
    for (auto& [other, priority] : later)
      if (other.pattern == move.pattern && refuted & only(other.rank) && !other.deferring)
        priority = Candidate<Move>::kRefuted;
  }

  SHANGYOU_INLINE Node child(const Node& node, const Notes&, const Move& move) const {
    Node next = node;  // a parameter would be copied again on return
    next.play(rules_, move);
    return next;
  }

  SHANGYOU_INLINE void learn(const Node& node, Notes& notes, bool answer, const Move* best) {
    const bool solo = node.solo_moves();
    reply_ = best && !node.turns.leading() ? std::optional<climbing::Move>(*best) : std::nullopt;
    if (N > 2 && !solo) team_success_ += ((best ? kCertain : 0) - team_success_) >> 4;
    if (best && !node.widening.defers(solo) && notes.killer != *best)
      caches_.killers.remember(notes.killer_key, {*best, node});
    if (node.turns.leading()) notes.entry.store(table_, node.widening, answer);
  }

 private:
  static constexpr int kCertain = 1 << 16;

  // Appends the legal moves, less those that need no search.
  SHANGYOU_NOINLINE SHANGYOU_FLATTEN void list_moves(const Node& node,
                                                     std::vector<Candidate<Move>>& candidates) {
    const Traps traps(rules_, shortcuts_, node, caches_.decompositions);
    if (node.turns.leading() && traps.leave_no_way_out(rules_, node, caches_.hand_keys)) return;

    const Hand hand = node.mover();
    const std::size_t first = candidates.size();
    list_legal_moves(node.situation(rules_), candidates);
    const auto legal = std::span(candidates).subspan(first);

    // A move is dominated only by another play, from a free group.
    const bool has_choice = legal.size() > 2 || node.turns.leading();
    const Ranks free = shortcuts_.dominated_moves && has_choice ? caches_.hand_keys.free(hand) : 0;
    const DominatedMoves dominated(rules_, node, free);
    const int deferred = node.deferred[node.turns.turn];
    const Ranks counted = deferrable(rules_);
    const int left = deferred ? size(cards_of(hand, counted)) - deferred : 0;
    std::size_t kept = 0;
    for (const Candidate<Move>& candidate : legal) {
      const Move& move = candidate.move;
      bool goes_out = move.cards == hand;
      if (deferred) [[unlikely]] {
        const int cards = size(cards_of(move.cards, counted));
        if (cards > left) continue;  // some of them are really gone
        goes_out = cards == left && !rules_.ends_on_three();
      }
      if (goes_out && node.going_out_decides()) {
        legal[0] = candidate;
        kept = 1;
        break;
      }
      if (move.is_pass() || (!traps.catches(move) && !dominated.includes(move)))
        legal[kept++] = candidate;
    }
    if (node.widening.defers(node.solo_moves()))
      kept = defer_discards(rules_, node, legal.first(kept));
    candidates.erase(candidates.begin() + first + kept, candidates.end());
  }

  static Word killer_key(const Node& node) {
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

  // See subteams.hpp. Two hands are so much cheaper to search that this is tried at every lead.
  bool solo_loses_a_duel(const Node& node, SearchPath& path) {
    if (node.outs_to_lose > 1 || node.widening.binds(true)) return false;
    for (int mate = 1; mate < N; ++mate)
      if (node.hands[mate] && (node.solo_moves() || node.turns.turn == mate) &&
          !solo_wins_duel(node, mate, path))
        return true;
    return false;
  }

  Rules rules_;
  Shortcuts shortcuts_;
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
  WinSearch(const Rules& rules, const Shortcuts& shortcuts, TranspositionTable& table,
            Caches& caches)
      : duels_(rules, shortcuts, table, caches),
        search_(rules, shortcuts, table, caches, &duels_) {}
  WinSearch(const WinSearch&) = delete;

  bool prove(const Node<N>& node, SearchPath& path) { return search_.prove(node, path); }

 private:
  using Duels = ProofSearch<Problem<2>>;

  Duels duels_;
  ProofSearch<Problem<N, std::conditional_t<N == 2, void, Duels>>> search_;
};

}  // namespace shangyou::climbing

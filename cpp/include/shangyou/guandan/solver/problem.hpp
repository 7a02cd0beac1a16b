#pragma once

#include "shangyou/guandan/plans.hpp"
#include "shangyou/guandan/solver/node.hpp"
#include "shangyou/search/dominance_table.hpp"
#include "shangyou/search/memo.hpp"
#include "shangyou/search/proof.hpp"

// Guandan for the proof search; see ProofProblem. Wild cards and partners break the reasons behind
// the other climbing games' shortcuts, so it assumes only what node.hpp proves.

namespace shangyou::guandan {

// An answer serves only its own position, for its own target and for any that is easier to call.
struct ByTarget {
  static bool implies(bool answer, const Word* known, std::span<const Word> asked) {
    return answer ? *known >= asked[0] : *known <= asked[0];
  }
};
using TranspositionTable = DominanceTable<ByTarget>;

// What one thread keeps, to order moves by.
struct Caches {
  explicit Caches(std::size_t bytes) : costs(bytes / 2), killers(bytes / 2) {}

  Memo<int> costs;
  Killers<Move> killers;
};

class Problem {
 public:
  using Node = guandan::Node;
  using Move = guandan::Move;

  struct Notes {
    std::array<Word, 1 + 3 * kPlayers> key;
    std::size_t key_size;
    Word hash, target, killer_key;
    Move killer;
    bool tried_killer = false, listed_killer = false;

    TablePosition position() const { return {hash, {key.data(), key_size}, {&target, 1}}; }
  };

  Problem(TranspositionTable& table, Caches& caches) : table_(table), caches_(caches) {}

  std::optional<bool> probe(const Node& node, Notes& notes, SearchPath&) {
    const Bounds left = scores_left(node.race);
    if (node.target <= left.low || node.target > left.high) return node.target <= left.low;
    notes.key[0] = node.table_word();
    notes.key_size = 1;
    for (const HandKey& key : node.keys) {
      notes.key[notes.key_size++] = key.counts;
      if (!key.suited) continue;
      notes.key[notes.key_size++] = key.suited.low;
      notes.key[notes.key_size++] = key.suited.high;
    }
    notes.hash = node.hash();
    notes.target = node.target - scores_left({}).low;
    return table_.find(notes.position());
  }

  bool expand(const Node& node, Notes& notes, std::vector<Candidate<Move>>& moves) {
    if (!std::exchange(notes.tried_killer, true) && find_killer(node, notes)) {
      append(moves) = {notes.killer, 0};
      return notes.listed_killer = true;
    }
    list(node, moves, notes.listed_killer ? &notes.killer : nullptr);
    return false;
  }

  bool raises(const Node& node) const { return node.race.turn() % 2 == 0; }
  Node child(const Node& node, Notes&, const Move& move) const { return node.after(move); }
  void failed(const Node&, Notes&, const Move&, std::span<Candidate<Move>>) {}

  void learn(const Node&, Notes& notes, bool answer, const Move* best) {
    table_.store(notes.position(), answer);
    if (best) caches_.killers.remember(notes.killer_key, *best);
  }

  // One move for each reading and each key of the hand that it leaves, but for `tried`.
  SHANGYOU_NOINLINE void list(const Node& node, std::vector<Candidate<Move>>& moves,
                              const Move* tried = nullptr) {
    const bool suits_matter = bool(node.keys[node.race.turn()].suited);
    const Plays plays = node.plays();
    plays.each_reading([&](const Reading& reading) {
      left_.clear();
      if (tried && reading == *tried) left_.push_back(node.key_after(*tried));
      const auto add = [&](const Move& play) {
        const HandKey key = node.key_after(play);
        if (std::ranges::find(left_, key) != left_.end()) return true;
        left_.push_back(key);
        append(moves) = {play, priority(node, play, key)};
        return true;
      };
      return plays.each(reading, add, !suits_matter);
    });
    if (!node.race.turns.leading() && !(tried && tried->is_pass()))
      append(moves) = {{}, priority(node, {}, node.keys[node.race.turn()])};
  }

 private:
  // Its key is a hash, and ignores most suits, so its cards are checked against the hand.
  bool find_killer(const Node& node, Notes& notes) const {
    const Turns& turns = node.race.turns;
    const Cards hand = node.hands[turns.turn];
    notes.killer_key = hash_step(node.keys[turns.turn].hash(), notes.key[0] & (bit(26) - 1));
    const Move* killer = caches_.killers.find(notes.killer_key);
    if (!killer) return false;
    notes.killer = *killer;
    if (killer->is_pass()) return !turns.leading();
    return hand.contains(killer->cards) && as_one_play(Laid(*killer), node.level, turns.top);
  }

  int priority(const Node& node, const Move& move, const HandKey& left) {
    // In the units of a plan's cost. Fitted to the nodes that random endings take.
    constexpr int kGoesOut = 1000, kPassOnPartner = 4, kPassOnOpponent = -8;
    constexpr int kNextCannotAnswer = 6, kLastCannotAnswer = 4, kPartnerCanAnswer = 3;
    const Turns& turns = node.race.turns;
    const Cards hand = node.hands[turns.turn] - move.cards;
    if (!hand) return kGoesOut;
    const int cost = caches_.costs.get(hash_step(left.hash(), node.level) | 1,
                                       [&] { return Plans(hand, node.level).best().cost; });
    if (move.is_pass())
      return -cost + (Rules::same_side(turns.by, turns.turn) ? kPassOnPartner : kPassOnOpponent);
    const auto can_answer = [&](int seat) {
      return Plays(node.hands[seat], node.level, move).any();
    };
    const int next = (turns.turn + 1) % kPlayers;
    return -cost + kNextCannotAnswer * !can_answer(next) +
           kLastCannotAnswer * !can_answer(partner_of(next)) +
           kPartnerCanAnswer * can_answer(partner_of(turns.turn));
  }

  TranspositionTable& table_;
  Caches& caches_;
  std::vector<HandKey> left_;
};

}  // namespace shangyou::guandan

#include "shangyou/climbing/fewest.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "shangyou/climbing/position.hpp"

namespace shangyou::climbing {
namespace {

// A set holds one rank, so each rank takes a play. The jokers go with the last, which is the 3s.
std::vector<Move> fewest_sets(const Rules& rules, Hand hand) {
  std::vector<Move> plays;
  while (hand) {
    const Ranks ranks = ranks_in(hand) & ~kJokers, early = ranks & ~kThree;
    const Hand cards = popcount(ranks) > 1 ? cards_of(hand, lowest_bit(early)) : hand;
    plays.push_back(*as_one_play(rules, cards));
    hand -= cards;
  }
  return plays;
}

// Sweeps the ranks upwards, cutting bodies that start at the lowest card and setting cards aside
// as kickers. Which kicker goes with which body is settled only once the hand is used up. Until
// then what is left differs only in where the open chains end and in how many kickers are owed, so
// even the whole deck has few such states, whereas its kickers can be chosen in billions of ways.
class Cutter {
 public:
  Cutter(const Rules& rules, const Poll& poll)
      : rules_(rules),
        poll_(poll),
        has_singles_(rules.patterns & (bit(kTrioSingle) | bit(kPlaneSingles) | bit(kFourSingles))),
        has_pairs_(rules.patterns & (bit(kTrioPair) | bit(kPlanePairs) | bit(kFourPairs))) {}

  std::vector<Move> shortest(Hand hand) {
    for (int plays = 0; !start_rank({.hand = hand, .plays = plays});) ++plays;
    std::stable_partition(plays_.begin(), plays_.end(),
                          [&](const Move& play) { return !rules_.is_last_only(play.pattern); });
    // Free kickers may make a lead of another pattern.
    for (Move& play : plays_) play = *as_one_play(rules_, play.cards, {}, &play == &plays_.back());
    return std::move(plays_);
  }

 private:
  struct Rest {
    Hand hand = 0;
    int plays = 0;
    std::array<Hand, 3> aside{};  // by the width of the kicker
    std::array<int, 3> owed{};    // kickers that the bodies need, less those set aside
    bool has_last = false;        // a play of a last_only pattern
  };

  struct Key {
    Hand hand;
    int singles, pairs;
    bool has_last;

    bool operator==(const Key&) const = default;
  };

  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return hash_step(key.hand, 64 * key.singles + key.pairs);
    }
  };

  // Only a trio or a four takes kickers, one or two of them.
  static bool can_balance(const Rest& rest) {
    const int spare = std::max(0, -rest.owed[1]) + std::max(0, -rest.owed[2]);
    return spare <= popcount(at_least(rest.hand, 3)) + popcount(at_least(rest.hand, 4)) &&
           (rest.plays || !spare) &&
           std::max(0, rest.owed[1]) + 2 * std::max(0, rest.owed[2]) <= size(rest.hand);
  }

  void count_node() {
    constexpr int kNodesBetweenPolls = 1 << 10;
    if (poll_ && ++nodes_ % kNodesBetweenPolls == 0) poll_();
  }

  bool start_rank(const Rest& rest) {
    constexpr int kWorthRemembering = 10;
    if (!can_balance(rest)) return false;
    if (!rest.hand) return finish(rest);
    count_node();
    const Ranks low = only(lowest_rank(rest.hand));
    if (size(rest.hand) < kWorthRemembering) return cut(rest, low, 0);
    int& fewest = fewest_possible_[{rest.hand, rest.owed[1], rest.owed[2], rest.has_last}];
    if (rest.plays < fewest) return false;
    const auto endings_before = endings_;
    if (cut(rest, low, 0)) return true;
    // A failure to attach kickers depends on more than the key.
    if (endings_ == endings_before) fewest = rest.plays + 1;
    return false;
  }

  // Bodies that start at one rank are cut in the order of their kinds, to try each mix once.
  bool cut(const Rest& rest, Ranks low, int first_kind) {
    const auto fails = [&](const PlayType& type) {
      const int kind = 16 * type.pattern + type.length;
      const bool is_last = rules_.is_last_only(type.pattern);
      if (!(type.lows & low) || kind < first_kind || (is_last && rest.has_last)) return true;
      bodies_.push_back(body_at(type, low));
      Rest next = rest;
      next.hand -= bodies_.back().cards;
      --next.plays;
      next.has_last |= is_last;
      next.owed[kKickerWidth[type.pattern]] += kicker_count(type.pattern, type.length);
      if (cards_of(next.hand, low) ? cut(next, low, kind) : start_rank(next)) return false;
      bodies_.pop_back();
      return true;
    };
    return (rest.plays && !each_pattern_lead(rules_, rest.hand, fails)) || set_aside(rest, low);
  }

  bool set_aside(const Rest& rest, Ranks low) {
    const int left = count(rest.hand, lowest_rank(low));
    for (int pairs = 0; pairs <= has_pairs_ * left / 2; ++pairs) {
      const int singles = left - 2 * pairs;
      if (singles && !has_singles_) continue;
      Rest next = rest;
      next.hand -= low * left;
      next.aside[1] += low * singles;
      next.owed[1] -= singles;
      next.aside[2] += low * 2 * pairs;
      next.owed[2] -= pairs;
      if (start_rank(next)) return true;
    }
    return false;
  }

  bool finish(const Rest& rest) {
    ++endings_;
    plays_ = bodies_;
    return attach(0, 1, rest.aside[1]) && attach(0, 2, rest.aside[2]);
  }

  // Gives kickers of one width to the bodies from `index` on, by the move generator's own rules.
  bool attach(std::size_t index, int width, Hand aside) {
    while (index < bodies_.size() && kKickerWidth[bodies_[index].pattern] != width) ++index;
    if (index == bodies_.size()) return true;
    const Move& body = bodies_[index];
    const PlayType type{body.pattern, body.length, only(body.rank), 0, true};
    return !each_play_of(rules_, aside + body.cards, type, [&](const Move& play) {
      count_node();
      plays_[index] = play;
      return !attach(index + 1, width, aside - (play.cards - body.cards));
    });
  }

  const Rules& rules_;
  const Poll& poll_;
  bool has_singles_, has_pairs_;
  std::vector<Move> bodies_, plays_;
  std::unordered_map<Key, int, KeyHash> fewest_possible_;
  std::uint64_t nodes_ = 0, endings_ = 0;
};

// For plays that are not plain. The order of the plays is free but for the last, so the lowest card
// is either in one of the hand's plays or kept for the last.
class SpecialCutter {
 public:
  SpecialCutter(const Rules& rules, const Poll& poll)
      : rules_(rules),
        poll_(poll),
        last_is_special_(rules.last_only || rules.plays == Plays::kTwoKickers) {}

  std::vector<Move> shortest(Hand hand) {
    for (int plays = 0; !cut(hand, 0, plays);) ++plays;
    std::ranges::reverse(plays_);
    return std::move(plays_);
  }

 private:
  // Can it be done in so many plays? If so they are in `plays_`, the last first.
  bool cut(Hand hand, Hand kept, int plays) {
    if (!hand && !kept) return true;
    if (const auto last = plays ? as_one_play(rules_, hand + kept) : std::nullopt) {
      plays_.push_back(*last);
      return true;
    }
    if (plays < 2 || !hand) return false;
    int& too_few = too_few_[{hand, kept}];
    if (plays <= too_few) return false;
    if (poll_) poll_();

    const Hand naturals = hand - cards_of(hand, rules_.wild_ranks());
    const int lowest = lowest_rank(naturals ? naturals : hand);
    const bool all_fail = each_special_play({rules_, hand}, [&](const Move& move) {
      if (!count(move.cards, lowest)) return true;
      const auto early = move.cards == hand ? as_one_play(rules_, hand, {}, false) : move;
      if (!early || !cut(hand - move.cards, kept, plays - 1)) return true;
      plays_.push_back(*early);
      return false;
    });
    if (!all_fail || (last_is_special_ && cut(hand - only(lowest), kept + only(lowest), plays)))
      return true;
    too_few = plays;
    return false;
  }

  const Rules& rules_;
  const Poll& poll_;
  bool last_is_special_;
  std::vector<Move> plays_;
  std::map<std::pair<Hand, Hand>, int> too_few_;
};

}  // namespace

std::vector<Move> fewest_plays(const Rules& rules, Hand hand, const Poll& poll) {
  if (rules.plays_sets()) return fewest_sets(rules, hand);
  if (rules.plays != Plays::kPlain) return SpecialCutter(rules, poll).shortest(hand);
  return Cutter(rules, poll).shortest(hand);
}

}  // namespace shangyou::climbing

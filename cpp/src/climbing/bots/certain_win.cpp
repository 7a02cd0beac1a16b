#include "shangyou/climbing/bots/certain_win.hpp"

#include <algorithm>
#include <array>

#include "shangyou/climbing/chains.hpp"
#include "shangyou/climbing/solver/assumptions.hpp"

namespace shangyou::climbing {
namespace {

// Claim. The viewer goes out next if its hand can be cut into plays that keep the lead. Each is
// unbeatable, or is the last, or has a *stopper*: an unbeatable play that tops every answer to it.
// No opponent may be able to go out on those answers. Any opponent is taken to hold any of the
// unseen cards, and a partner to let an unbeatable play stand.
//
// Example. The viewer leads with 3 9 R, and the one opponent holds the unseen 6 Q K. The R is a
// stopper for either single, the other goes last, and the opponent gets rid of only one card.
class CutSearch {
 public:
  explicit CutSearch(const View& view)
      : own_(view.rules),
        rules_(own_.without_last_only()),
        bombless_(own_.without_bombs()),
        chains_(own_),
        unseen_(view.unseen()) {
    for (int seat = 0; seat < view.players(); ++seat) {
      if (!view.sizes[seat] || rules_.same_side(seat, view.seat)) continue;
      // In Puke an answer is never a seat's last play, which must have a 3.
      longest_answer_ = std::max(longest_answer_, view.sizes[seat] - rules_.ends_on_three());
      if (!rules_.ends_on_three()) sizes_ |= bit(view.sizes[seat]);
    }
    if (rules_.plays_sets()) return;
    rocket_out_ = longest_answer_ >= 2 && has_both_jokers(unseen_) && rules_.allows(kRocket);
    bombs_out_ = longest_answer_ >= 4 && rules_.allows(kBomb) ? at_least(unseen_, 4) : 0;
    for (int width = 1; width <= 3; ++width) {
      const Ranks reach =
          longest_answer_ < width ? 0 : up_to_highest(at_least(unseen_, width)) & kAllRanks;
      const bool bombed = rocket_out_ || bombs_out_;
      weak_[width] = bombed ? kAllRanks : reach >> 4;
      stoppers_[width] = bombed ? 0 : kAllRanks & ~reach;
    }
  }

  // The first move of a cut with so many bombs. Stoppers make for far more cuts, so those with none
  // are tried first.
  std::optional<Move> find(Hand hand, const Move& top, int bombs) {
    Plan plan{.hand = hand, .sizes = sizes_, .bombs_wanted = bombs};
    if (too_many_weak(plan)) return std::nullopt;
    plan.may_stop = false;
    if (const auto move = start(plan, top, kEffort)) return move;
    plan.may_stop = true;
    return start(plan, top, size(hand) <= kShortHand ? kEffort / 4 : kEffort / 40);
  }

 private:
  static constexpr int kEffort = 2000, kShortHand = 10;  // in moves looked at, and in cards

  struct Plan {
    Hand hand;   // still to be cut
    Word sizes;  // a bit for each number of cards that an opponent may be down to
    int bombs_wanted;
    int spare_bombs = 0;  // unbeatable ones, less the plays that need one as a stopper
    bool last_is_free = true, may_stop = true;

    Plan without(const Move& move) const {
      return {hand - move.cards, sizes,        bombs_wanted - move.doubles_stake(),
              spare_bombs,       last_is_free, may_stop};
    }
  };

  static constexpr int kMostPlays = 32;  // with one rank

  // Which play of a cut goes first. A bomb may be needed as a stopper.
  enum Urgency { kLast, kSureBomb, kStopped, kSure };

  std::optional<Move> start(const Plan& plan, const Move& top, int effort) {
    effort_ = effort;
    if (top.is_pass()) return completes(plan) ? std::optional(first_) : std::nullopt;
    std::optional<Move> found;
    if (!too_many_weak(plan))
      each_play(own_, plan.hand, top, [&](const Move& move) {
        const bool goes_out = move.cards == plan.hand;
        if (goes_out ? plan.bombs_wanted <= move.doubles_stake() : keeps_lead(plan, move, true))
          found = move;
        return !found && --effort_ > 0;
      });
    return found;
  }

  bool can_be_bombed(const Move& move) const {
    if (move.pattern == kRocket) return false;
    return rocket_out_ || bombs_out_ & (move.pattern == kBomb ? above(move.rank) : kAllRanks);
  }
  bool can_be_answered(const Move& move) const {
    return !move.doubles_stake() && size(move.cards) <= longest_answer_ &&
           can_beat(bombless_, unseen_, move);
  }

  // A quick count that prunes the search. Each rank that can be beaten must go as a kicker, as the
  // last play, or with a stopper or a joker. An error here could miss a win, but never make one.
  bool too_many_weak(const Plan& plan) const {
    const Hand hand = plan.hand;
    if (rules_.plays_sets()) {
      int spare = size(cards_of(hand, kJokers));
      for (Ranks left = ranks_in(hand) & kSetRanks; left; left &= left - 1) {
        const auto rank = static_cast<std::uint8_t>(lowest_rank(left));
        const auto width = static_cast<std::uint8_t>(count(hand, rank));
        spare +=
            can_be_answered({only(rank) * width, kSet, width, rank}) ? -1 : width * plan.may_stop;
      }
      return spare < 0;
    }
    const int bombs = count_bombs(rules_, hand);
    const Ranks pairs = at_least(hand, 2), trios = at_least(hand, 3), fours = at_least(hand, 4);
    // A trio that can be beaten needs an outlet for the one that it gives, unless another trio
    // stops it or makes a plane with it, or it is too long to answer once it has a pair.
    const bool trios_carry = longest_answer_ <= 4 || trios & (~weak_[3] | trios >> 4);
    const int outlets = plan.last_is_free + plan.may_stop * (plan.spare_bombs + bombs) +
                        2 * popcount(fours) + trios_carry * popcount(trios & ~fours);
    const Ranks weak = ranks_in(hand) & ~trios & weak_[1] & (~pairs | weak_[2]);
    const Ranks loose = weak & ~chains_.members(hand);
    const int weak_pairs =
        std::max(0, popcount(loose & pairs) -
                        plan.may_stop * popcount(pairs & stoppers_[2] & ~stoppers_[1]));
    const int weak_others =
        popcount(loose & ~pairs) + ((rocket_out_ || bombs_out_) && weak != loose);
    // The top cards stop what is left, and a pair takes two of them.
    const int needed = weak_pairs + weak_others - outlets + std::max(0, weak_pairs - outlets);
    return plan.bombs_wanted > bombs || needed > plan.may_stop * size(cards_of(hand, stoppers_[1]));
  }

  // The order of the plays is free, so it is enough to try those with the lowest rank.
  bool completes(const Plan& plan) {
    if (!plan.hand) return plan.bombs_wanted <= 0 && plan.spare_bombs >= 0;
    if (too_many_weak(plan)) return false;
    if (const auto last = plan.last_is_free ? as_one_play(rules_, plan.hand) : std::nullopt)
      if (completes(plan.without(*last))) return note(*last, kLast);

    const Hand threes = rules_.ends_on_three() ? cards_of(plan.hand, kThree) : 0;
    if (plan.hand == threes) return false;
    const int lowest = lowest_rank(plan.hand - threes);
    std::array<Move, kMostPlays> moves;
    std::size_t listed = 0;
    each_play_type(rules_, plan.hand, {}, [&](PlayType type) {
      if (!kKickerWidth[type.pattern]) type.lows &= only(lowest);
      return each_play_of(rules_, plan.hand, type, [&](const Move& move) {
        if (count(move.cards, lowest)) moves[listed++] = move;
        return --effort_ > 0 && listed < moves.size();
      });
    });
    while (listed--) {  // the longer plays first
      const Move& move = moves[listed];
      if (effort_ <= 0) break;
      if (keeps_lead(plan, move, false)) return true;
      Plan rest = plan.without(move);
      if (!threes && std::exchange(rest.last_is_free, false) && completes(rest))
        return note(move, kLast);
    }
    return false;
  }

  // Can the cut go on with this play, as one that is unbeatable or has a stopper?
  bool keeps_lead(const Plan& plan, const Move& move, bool played_now) {
    Plan rest = plan.without(move);
    if (own_.is_last_only(move.pattern) || (!move.doubles_stake() && too_many_weak(rest)))
      return false;

    // Step 1. An unbeatable play needs nothing more.
    const bool bombed = can_be_bombed(move), answered = can_be_answered(move);
    if (!bombed && !answered) {
      rest.spare_bombs += move.doubles_stake() && !played_now;
      return completes(rest) && note(move, move.doubles_stake() ? kSureBomb : kSure);
    }
    if (!plan.may_stop) return false;

    // Step 2. An answer or a bomb makes an opponent's hand smaller, and must not empty it.
    rest.sizes |= (answered ? plan.sizes >> size(move.cards) : 0) |
                  (bombs_out_ ? plan.sizes >> 4 : 0) | (rocket_out_ ? plan.sizes >> 2 : 0);
    if (rest.sizes & 1) return false;

    // Step 3. Look for a stopper of the same pattern.
    bool stopped = false;
    if (!bombed)
      each_play(bombless_, rest.hand, move, [&](const Move& stopper) {
        stopped = stops(stopper, move) && completes(rest.without(stopper));
        return !stopped && --effort_ > 0;
      });
    if (stopped) return note(move, kStopped);

    // Step 4. Failing that, the rest of the cut owes an unbeatable bomb.
    --rest.spare_bombs;
    return rest.spare_bombs + (rules_.plays_sets() ? 0 : count_bombs(rules_, rest.hand)) >= 0 &&
           completes(rest) && note(move, kStopped);
  }

  bool stops(const Move& stopper, const Move& move) {
    return !can_be_answered(stopper) &&
           each_play(bombless_, unseen_, move, [&](const Move& answer) {
             return --effort_ > 0 && as_one_play(rules_, stopper.cards, answer);
           });
  }

  // As a cut that works is unwound, from its highest ranks down.
  bool note(const Move& move, Urgency urgency) {
    if (urgency >= urgency_) first_ = move, urgency_ = urgency;
    return true;
  }

  const Rules& own_;
  Rules rules_, bombless_;  // for the plays of a cut, in any order; and those without bombs
  Chains chains_;
  Hand unseen_;
  int longest_answer_ = 0;  // in cards
  Word sizes_ = 0;
  bool rocket_out_ = false;
  Ranks bombs_out_ = 0;
  std::array<Ranks, 4> weak_{},
      stoppers_{};  // by width: those that can be beaten, and top all answers
  int effort_ = 0;
  Move first_;
  Urgency urgency_ = kLast;
};

// The last few cards of a pattern game, move by move.
//
// Claim. The viewer surely wins if it wins when every other seat may play any unseen cards that its
// size allows. Every real line is among those, and each of those happens in some deal.
//
// Example. The viewer leads with 5 K, and the one opponent holds the unseen 3 4 A. No cut keeps the
// lead, since the A beats both cards. Yet the 5 wins: after the A, the K goes out on the next lead.
class EndingSearch {
 public:
  static constexpr int kMostCards = 10;  // held by the viewer or unseen

  explicit EndingSearch(const View& view)
      : rules_(view.rules),
        seat_(view.seat),
        root_{view.turns, view.hand, view.unseen(), view.sizes} {}

  std::optional<Move> find(int bombs) {
    Node node = root_;
    node.bombs_wanted = bombs;
    return decisive_move(node);
  }

 private:
  struct Node {
    Turns turns;
    Hand hand, pool;
    std::array<std::uint8_t, kMostPlayers> sizes;
    int bombs_wanted = 0;
  };

  // The viewer's first move that wins, or another seat's first that stops it winning.
  std::optional<Move> decisive_move(const Node& node) {
    const int seat = node.turns.turn;
    const bool ours = seat == seat_;
    std::optional<Move> found;
    // Any of the unseen cards may be another seat's whole hand, and so a pattern that must go last.
    for (const bool last : {false, true}) {
      if (found || (last && (ours || !rules_.last_only))) break;
      each_play(last ? rules_.without_last_only() : rules_, ours ? node.hand : node.pool,
                node.turns.top, [&](const Move& move) {
                  const int spare = node.sizes[seat] - size(move.cards);
                  if ((last ? !spare : spare >= 0) && wins_after(node, move) == ours) found = move;
                  return !found;
                });
    }
    if (!found && !node.turns.leading() && wins_after(node, {}) == ours) return Move{};
    return found;
  }

  bool wins_after(Node node, const Move& move) {
    if (--effort_ < 0) return false;
    const int seat = node.turns.turn;
    (seat == seat_ ? node.hand : node.pool) -= move.cards;
    node.bombs_wanted -= seat == seat_ && move.doubles_stake();
    if (!(node.sizes[seat] -= size(move.cards)))
      return rules_.same_side(seat, seat_) && node.bombs_wanted <= 0;
    move.is_pass() ? node.turns.pass(rules_) : node.turns.play(rules_, move, false);
    return decisive_move(node).has_value() == (node.turns.turn == seat_);
  }

  const Rules& rules_;
  int seat_;
  Node root_;
  int effort_ = 200;  // moves to make
};

}  // namespace

std::optional<Move> certain_win(const View& view) {
  const Rules& rules = view.rules;
  if (!Shortcuts(rules).certain_wins) return std::nullopt;
  const bool small =
      !rules.ends_on_three() && size(rules.deck() - view.played) <= EndingSearch::kMostCards;
  for (int bombs = rules.has_stake() ? count_bombs(rules, view.hand) : 0; bombs >= 0; --bombs) {
    if (const auto move = CutSearch(view).find(view.hand, view.turns.top, bombs)) return move;
    if (const auto move = small ? EndingSearch(view).find(bombs) : std::nullopt) return move;
  }
  return std::nullopt;
}

}  // namespace shangyou::climbing

#include "shangyou/climbing/bots/certain_win.hpp"

#include <algorithm>
#include <array>

#include "shangyou/climbing/chains.hpp"

namespace shangyou::climbing {
namespace {

// Cuts the hand into plays that keep the lead. Each is unbeatable, or is the last, or has a
// *stopper*: an unbeatable play that tops every answer to it. Any opponent is taken to hold any of
// the unseen cards, and a partner to let an unbeatable play stand.
class Claim {
 public:
  explicit Claim(const View& view)
      : own_(view.rules),
        rules_(own_.without_last_only()),
        peaceful_(own_.without_bombs()),
        chains_(own_),
        pool_(view.unseen()) {
    for (int seat = 0; seat < view.players(); ++seat) {
      if (!view.sizes[seat] || rules_.same_side(seat, view.seat)) continue;
      // In Puke an answer is never a seat's last play, which must have a 3.
      most_ = std::max(most_, view.sizes[seat] - rules_.ends_on_three());
      if (!rules_.ends_on_three()) sizes_ |= bit(view.sizes[seat]);
    }
    if (rules_.plays_sets()) return;
    rocket_out_ = most_ >= 2 && has_both_jokers(pool_) && rules_.allows(kRocket);
    bombs_out_ = most_ >= 4 && rules_.allows(kBomb) ? at_least(pool_, 4) : 0;
    for (int width = 1; width <= 3; ++width) {
      const Ranks reach = most_ < width ? 0 : up_to_highest(at_least(pool_, width)) & kAllRanks;
      const bool bombed = rocket_out_ || bombs_out_;
      weak_[width] = bombed ? kAllRanks : reach >> 4;
      stoppers_[width] = bombed ? 0 : kAllRanks & ~reach;
    }
  }

  // The first move of a cut with so many bombs. Stoppers make for far more cuts, so those with none
  // are tried first.
  std::optional<Move> find(Hand hand, const Move& top, int bombs) {
    Plan plan{.hand = hand, .sizes = sizes_, .bombs_wanted = bombs};
    if (hopeless(plan)) return std::nullopt;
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
    if (!hopeless(plan))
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
    return !move.doubles_stake() && size(move.cards) <= most_ && can_beat(peaceful_, pool_, move);
  }

  // Each weak rank must go as a kicker, as the last play, or with a stopper or a joker.
  bool hopeless(const Plan& plan) const {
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
    // stops it or makes a plane with it.
    const bool trios_carry = most_ <= 3 || trios & (~weak_[3] | trios >> 4);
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
    if (hopeless(plan)) return false;
    if (const auto last = plan.last_is_free ? as_one_play(rules_, plan.hand) : std::nullopt)
      if (completes(plan.without(*last))) return note(*last, kLast);

    const Hand threes = rules_.ends_on_three() ? cards_of(plan.hand, kThree) : 0;
    if (plan.hand == threes) return false;
    const int lowest = lowest_rank(plan.hand - threes);
    std::array<Move, kMostPlays> moves;
    std::size_t listed = 0;
    each_family(rules_, plan.hand, {}, [&](Family family) {
      if (!kKickerWidth[family.pattern]) family.lows &= only(lowest);
      return each_play_of(rules_, plan.hand, family, [&](const Move& move) {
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
    if (own_.is_last_only(move.pattern) || (!move.doubles_stake() && hopeless(rest))) return false;
    const bool bombed = can_be_bombed(move), answered = can_be_answered(move);
    if (!bombed && !answered) {
      rest.spare_bombs += move.doubles_stake() && !played_now;
      return completes(rest) && note(move, move.doubles_stake() ? kSureBomb : kSure);
    }
    if (!plan.may_stop) return false;
    rest.sizes |= (answered ? plan.sizes >> size(move.cards) : 0) |
                  (bombs_out_ ? plan.sizes >> 4 : 0) | (rocket_out_ ? plan.sizes >> 2 : 0);
    if (rest.sizes & 1) return false;  // an opponent could go out on it
    bool stopped = false;
    if (!bombed)
      each_play(peaceful_, rest.hand, move, [&](const Move& stopper) {
        stopped = stops(stopper, move) && completes(rest.without(stopper));
        return !stopped && --effort_ > 0;
      });
    if (stopped) return note(move, kStopped);
    --rest.spare_bombs;
    return rest.spare_bombs + (rules_.plays_sets() ? 0 : count_bombs(rules_, rest.hand)) >= 0 &&
           completes(rest) && note(move, kStopped);
  }

  bool stops(const Move& stopper, const Move& move) {
    return !can_be_answered(stopper) && each_play(peaceful_, pool_, move, [&](const Move& answer) {
      return --effort_ > 0 && as_one_play(rules_, stopper.cards, answer);
    });
  }

  // As a cut that works is unwound, from its highest ranks down.
  bool note(const Move& move, Urgency urgency) {
    if (urgency >= urgency_) first_ = move, urgency_ = urgency;
    return true;
  }

  const Rules& own_;
  Rules rules_, peaceful_;  // for the plays of a cut, in any order; and those without bombs
  Chains chains_;
  Hand pool_;
  int most_ = 0;  // cards in an answer
  Word sizes_ = 0;
  bool rocket_out_ = false;
  Ranks bombs_out_ = 0;
  std::array<Ranks, 4> weak_{},
      stoppers_{};  // by width: those that can be beaten, and top all answers
  int effort_ = 0;
  Move first_;
  Urgency urgency_ = kLast;
};

// The last few cards of a pattern game, move by move. Another seat may play any unseen cards that
// its size allows: each such line happens in some world, so this is exact.
class Ending {
 public:
  static constexpr int kMostCards = 10;  // held by the viewer or unseen

  explicit Ending(const View& view)
      : rules_(view.rules),
        seat_(view.seat),
        root_{view.turns, view.hand, view.unseen(), view.sizes} {}

  std::optional<Move> find(int bombs) {
    Node node = root_;
    node.bombs_wanted = bombs;
    std::optional<Move> found;
    each_move(node, [&](const Move& move) {
      if (wins_after(node, move)) found = move;
      return !found;
    });
    return found;
  }

 private:
  struct Node {
    Turns turns;
    Hand hand, pool;
    std::array<std::uint8_t, kMostPlayers> sizes;
    int bombs_wanted = 0;
  };

  template <class Visit>
  bool each_move(const Node& node, Visit visit) const {
    const int seat = node.turns.turn;
    const auto if_held = [&](const Move& move) {
      return size(move.cards) > node.sizes[seat] || visit(move);
    };
    const auto if_last = [&](const Move& move) {
      return size(move.cards) != node.sizes[seat] || visit(move);
    };
    return each_play(rules_, seat == seat_ ? node.hand : node.pool, node.turns.top, if_held) &&
           (seat == seat_ || !rules_.last_only ||
            each_play(rules_.without_last_only(), node.pool, node.turns.top, if_last)) &&
           (node.turns.leading() || visit(Move{}));
  }

  bool wins_after(Node node, const Move& move) {
    if (--effort_ < 0) return false;
    const int seat = node.turns.turn;
    (seat == seat_ ? node.hand : node.pool) -= move.cards;
    node.bombs_wanted -= seat == seat_ && move.doubles_stake();
    if (!(node.sizes[seat] -= size(move.cards)))
      return rules_.same_side(seat, seat_) && node.bombs_wanted <= 0;
    move.is_pass() ? node.turns.pass(rules_) : node.turns.play(rules_, move, false);
    const bool ours = node.turns.turn == seat_;
    return each_move(node, [&](const Move& next) { return wins_after(node, next) != ours; }) !=
           ours;
  }

  const Rules& rules_;
  int seat_;
  Node root_;
  int effort_ = 200;  // moves to make
};

}  // namespace

std::optional<Move> certain_win(const View& view) {
  const Rules& rules = view.rules;
  const bool small =
      !rules.ends_on_three() && size(rules.deck() - view.played) <= Ending::kMostCards;
  for (int bombs = rules.has_stake() ? count_bombs(rules, view.hand) : 0; bombs >= 0; --bombs) {
    if (const auto move = Claim(view).find(view.hand, view.turns.top, bombs)) return move;
    if (const auto move = small ? Ending(view).find(bombs) : std::nullopt) return move;
  }
  return std::nullopt;
}

}  // namespace shangyou::climbing

#include "shangyou/climbing/bots/greedy.hpp"

#include <algorithm>
#include <climits>

#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/chains.hpp"

// The player prices a hand by its *burden*: the trouble of shedding it, where a play that needs a
// lead of its own costs about 10 and one that wins the lead back has a negative price. It makes
// the move that leaves the lightest hand.

namespace shangyou::climbing {
namespace {

// The price of a group, by how many unseen ranks could beat it.
constexpr std::array<int, kRanks + 1> kGroupPrice = {-8, -4, 0,  3,  5,  7,  8,  9,
                                                     10, 11, 12, 13, 14, 15, 16, 17};
constexpr int kChainPrice = 6, kBombPrice = -14, kJokerPrice = -7, kWildPrice = -10;

// How much heavier a hand may become to stop an opponent's play: usually, and if it is nearly out.
constexpr int kWorthAnswering = 8, kWorthBlocking = 30;
constexpr int kNearlyOut = 3;

class Greedy {
 public:
  explicit Greedy(const View& view) : view_(view), rules_(view.rules), chains_(view.rules) {
    for (int width = 1; width <= kWidest; ++width)
      rivals_[width] = at_least_wide(view.unseen(), width);
    for (int seat = 0; seat < view.players(); ++seat)
      if (view.sizes[seat] && !rules_.same_side(seat, view.seat))
        fewest_ = std::min<int>(fewest_, view.sizes[seat]);
  }

  Move choose() const {
    Move best;
    int lightest = INT_MAX;
    view_.each_thrifty_play([&](const Move& move) {
      if (const int weight = weigh(move); weight < lightest) {
        lightest = weight;
        best = move;
      }
      return true;
    });
    return view_.turns.leading() || rules_.must_answer || lightest < weigh_pass() ? best : Move{};
  }

 private:
  static constexpr int kWidest = 12, kWinning = -1000;

  int price(int width, int rank) const {
    return kGroupPrice[popcount(rivals_[width] & above(rank))];
  }

  int sets_burden(Hand hand) const {
    int total = kJokerPrice * size(cards_of(hand, kJokers)) - count(hand, kBigJoker);
    for (Ranks ranks = ranks_in(hand) & kSetRanks; ranks; ranks &= ranks - 1) {
      const int rank = lowest_rank(ranks);
      total += kGroupPrice[popcount((rivals_[count(hand, rank)] | kJokers) & above(rank))];
    }
    return total;
  }

  // With no more chains taken out. Trios, and `carried` ranks of planes, take the lowest kickers.
  int groups_burden(Hand hand, int carried) const {
    int total = 0;
    if (rules_.has_rocket(hand)) {
      total += kBombPrice;
      hand -= rules_.rocket();
    }
    const Ranks bombs = rules_.allows(kBomb) ? at_least(hand, 4) : 0;
    const Ranks trios = at_least(hand, 3) & ~bombs;
    total += kBombPrice * popcount(bombs);
    const bool takes_two = rules_.plays == Plays::kTwoKickers;
    int kickers = (carried + popcount(trios)) * (1 + takes_two);
    for (Ranks ranks = ranks_in(hand) & ~bombs; ranks; ranks &= ranks - 1) {
      const int rank = lowest_rank(ranks), width = count(hand, rank), cost = price(width, rank);
      if (takes_two && width < 3 && width <= kickers && cost > 0)
        kickers -= width;
      else if (width < 3 && kickers && cost > 0 &&
               rules_.allows_early(width == 1 ? kTrioSingle : kTrioPair))
        --kickers;
      else
        total += width == 2 && !rules_.allows(kPair) ? 2 * price(1, rank) : cost;
    }
    return total;
  }

  // Chains come out in rising order of their lowest rank, so that each cut is met about once.
  int burden(Hand hand, Ranks from = kThree, int carried = 0) const {
    if (rules_.plays_sets()) return sets_burden(hand);
    int best = groups_burden(hand, carried);
    chains_.each(hand, [&](int width, int length, Ranks low) {
      if (low >= from && chains_left_ > 0) {
        --chains_left_;
        best = std::min(best, kChainPrice + burden(hand - run(low, length) * width, low,
                                                   carried + (width == 3) * length));
      }
      return true;
    });
    return best;
  }

  int burden_of(Hand hand) const {
    chains_left_ = kMostChainsTried;
    const Hand wilds = cards_of(hand, rules_.wild_ranks());
    return burden(hand - wilds) + kWildPrice * size(wilds);
  }

  // Could no unseen cards answer it, bombs aside?
  bool is_boss(const Move& move) const {
    return move.doubles_stake() || size(move.cards) > *std::ranges::max_element(view_.sizes) ||
           !can_beat(rules_.without_bombs(), view_.unseen(), move);
  }

  int weigh(const Move& move) const {
    const Hand rest = view_.hand - move.cards;
    if (!rest) return 2 * kWinning;
    if (popcount(ranks_in(rest)) <= 6 && as_one_play(rules_, rest) && is_boss(move))
      return kWinning + move.doubles_stake();
    int weight = burden_of(rest);
    const int cards = size(move.cards);
    if (view_.turns.leading()) {
      weight -= 2 * cards;  // long plays are the hardest to shed as answers
      if (move.pattern == kSet && move.rank == 0)
        weight += kWorthBlocking;  // 3s go free at the end
      const int next = next_seat(view_.turns.live, view_.seat);
      if (rules_.same_side(next, view_.seat) && view_.sizes[next] == 1 && cards == 1)
        return kWinning / 2 + move.rank;  // let the partner out
    }
    // An opponent could go out on this, so make it as high as possible.
    if (!rules_.ends_on_three() && cards == fewest_ && cards <= 2)
      weight += 3 * (price(cards, move.rank) - kGroupPrice[0]) - kWorthAnswering;
    return weight;
  }

  int weigh_pass() const {
    const Turns& turns = view_.turns;
    const int now = burden_of(view_.hand);
    if (!rules_.same_side(turns.by, view_.seat))
      return now + (fewest_ <= kNearlyOut ? kWorthBlocking : kWorthAnswering);
    // A partner is overtaken only to win, or to shed a cheap card on a low play.
    const bool low = price(kBodyWidth[turns.top.pattern], turns.top.rank) > kChainPrice &&
                     size(turns.top.cards) <= 2 && view_.sizes[turns.by] > 2;
    return low ? now : kWinning / 2;
  }

  // Far more than a dealt hand has; it keeps a hand of most of the deck quick.
  static constexpr int kMostChainsTried = 64;

  const View& view_;
  const Rules& rules_;
  Chains chains_;
  std::array<Ranks, kWidest + 1> rivals_{};  // unseen ranks, by width
  int fewest_ = INT_MAX;                     // cards in the smallest opposing hand
  mutable int chains_left_ = 0;
};

}  // namespace

Move greedy_move(const View& view) {
  if (!view.turns.leading() && !can_beat(view.rules, view.hand, view.turns.top)) return {};
  if (const auto move = certain_win(view)) return *move;
  return Greedy(view).choose();
}

Move beginner_move(const View& view) {
  const auto reluctance = [&](const Move& move) {
    if (move.cards == view.hand) return INT_MIN;
    const bool overlooked = move.pattern != kSet && move.length > 1;  // a chain
    const bool hoarded = move.doubles_stake() || (move.pattern == kSet && count(move.cards, 0));
    const int height = view.turns.leading() ? move.rank : -move.rank;
    const int jokers = move.pattern == kSet ? size(cards_of(move.cards, kJokers)) : 0;
    return 10'000 * (overlooked + hoarded) + 1000 * jokers + 20 * height - size(move.cards);
  };
  Move best;
  view.each_thrifty_play([&](const Move& move) {
    if (best.is_pass() || reluctance(move) < reluctance(best)) best = move;
    return true;
  });
  return best;
}

Lapses lapses_of(const Rules& rules) {
  if (rules.plays_sets()) return {715, 580, 450, 340, 235, 135, 50};
  return {1000, 775, 585, 425, 280, 145, 25};
}

}  // namespace shangyou::climbing

#include "shangyou/guandan/bots/greedy.hpp"

#include "shangyou/guandan/bots/candidates.hpp"

namespace shangyou::guandan {
namespace {

// The candidate with the lowest cost(move, the cut that it leaves).
template <class Cost>
Move cheapest(const View& view, Cost cost) {
  thread_local std::vector<Move> moves;
  moves.clear();
  const Plans& plans = Plans::of(view.hand, view.level);
  list_candidates(view.hand, view.level, view.turns.top, plans.best(), moves);
  return view.named(
      std::ranges::min(moves, {}, [&](const Move& move) { return cost(move, plans.after(move)); }));
}

int lead_cost(const View& view, const Move& lead, const Cut& left) {
  constexpr int kLetsOut = 30, kLetsPartnerOut = 25;
  const int next = (view.seat + 1) % kPlayers, height = lead.height(view.level);
  const bool opponent_fits =
      view.sizes[next] == lead.size || view.sizes[partner_of(next)] == lead.size;
  const bool partner_fits = view.sizes[partner_of(view.seat)] == lead.size;
  if (lead.size <= 3 && opponent_fits) return left.cost + kLetsOut - 2 * height;
  return left.cost - lead.size / 3 - (lead.size <= 2 && partner_fits) * kLetsPartnerOut;
}

// How much worse a hand it would accept, to beat the play on the table.
int worth_of_answering(const View& view) {
  const int makers_cards = view.sizes[view.turns.by];
  if (Rules::same_side(view.turns.by, view.seat)) return makers_cards <= 6 ? -100 : -9;
  if (makers_cards && makers_cards <= 8) return 30;
  return view.hand.size() <= 10 || makers_cards <= 14 ? 16 : 10;
}

}  // namespace

Move greedy_move(const View& view) {
  if (view.turns.leading())
    return cheapest(view,
                    [&](const Move& lead, const Cut& left) { return lead_cost(view, lead, left); });
  if (!view.plays_of(view.hand).any()) return {};
  const int worth = worth_of_answering(view);
  return cheapest(
      view, [&](const Move& move, const Cut& left) { return left.cost + move.is_pass() * worth; });
}

Move beginner_move(const View& view) {
  return cheapest(view, [&](const Move& move, const Cut&) {
    if (move.is_pass()) return INT16_MAX + 0;
    const int height = move.height(view.level);
    if (!view.turns.leading()) return move.tier() * 2 * kRanks - height;
    return (move.pattern > kTrio) * kRanks * kRanks + height * kRanks - move.size;
  });
}

Lapses lapses_of(const Rules&) { return {415, 322, 245, 180, 122, 72, 25}; }

}  // namespace shangyou::guandan

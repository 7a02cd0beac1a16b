#include "shangyou/shengji/opening_encoding.hpp"

#include <set>

#include "shangyou/shengji/bots/expert.hpp"

namespace shangyou::shengji {

View OpeningEncoding::table_in(const OpeningView& view) {
  if (view.named) return *view.named;
  View table;
  table.rules = view.rules();
  table.order = view.order();
  table.shown = view.auction.shown;
  table.dealer = static_cast<std::uint8_t>(view.dealer.value_or(kMostPlayers));  // or else no seat
  table.mover = static_cast<std::uint8_t>(table.seat = view.seat);
  table.hand = view.hand;
  table.hand_size = static_cast<std::uint8_t>(view.hand.size());
  return table;
}

std::vector<int> OpeningEncoding::actions(const OpeningView& view, Cards chosen) {
  std::set<int> actions;
  const auto add = [&](int action) { actions.insert(action); };
  if (view.named)
    each_card_action(view.order(), (view.hand - chosen).faces(), add);
  else
    for (const Cards bid : view.auction.moves(view.hand))
      each_action_between(view.order(), chosen, bid, add);
  return {actions.begin(), actions.end()};
}

std::optional<Cards> OpeningEncoding::take(const OpeningView& view, Cards& chosen, int action) {
  if (action != kLead) {
    chosen += Cards::of(view.order().from_deck(bit(action)));
    if (!view.named || chosen.size() < view.rules().kitty) return std::nullopt;
  }
  return std::exchange(chosen, {});
}

// The expert buries a card at a time.
std::vector<ScoredAction> OpeningEncoding::scores(const OpeningView& view, Cards chosen,
                                                  const net::Networks* networks) {
  std::vector<ScoredAction> actions;
  const auto add = [&](std::span<const Scored<Move>> moves, Cards begun) {
    for (const Scored<Move>& scored : moves)
      each_action_between(view.order(), begun, scored.move,
                          [&](int action) { actions.push_back({action, scored.logit()}); });
  };
  if (view.named) {
    View rest = *view.named;
    rest.hand -= chosen;
    rest.kitty += chosen;
    add(expert_scores(rest, {}, networks), {});
  } else {
    add(bid_scores(view.auction, view.hand, view.dealer, networks), chosen);
  }
  return actions;
}

}  // namespace shangyou::shengji

#include "shangyou/climbing/opening_encoding.hpp"

#include "shangyou/climbing/bots/opening.hpp"

namespace shangyou::climbing {

View OpeningEncoding::table_in(const OpeningView& view) {
  View table;
  table.rules = view.rules();
  table.turns.live = seat_bit(table.players()) - 1;
  table.turns.turn = static_cast<std::uint8_t>(table.seat = view.seat);
  table.hand = view.hand;
  for (int seat = 0; seat < table.players(); ++seat)
    table.sizes[seat] = static_cast<std::uint8_t>(view.cards_held(seat));
  return table;
}

int OpeningEncoding::latest_bid(const OpeningView& view, int seat) {
  const auto bids = view.auction.bids();
  for (int index = static_cast<int>(bids.size()); index--;)
    if (view.auction.speaker(index) == seat) return 1 + static_cast<int>(bids[index]);
  return 0;
}

int OpeningEncoding::action_of(const OpeningMove& move) const {
  const Bid* bid = std::get_if<Bid>(&move);
  return first_action +
         (bid ? static_cast<int>(*bid) : kBids + lowest_rank(std::get<Move>(move).cards));
}

Move OpeningEncoding::described(int action) const {
  const int index = action - first_action;
  if (index < kBids) return {.length = static_cast<std::uint8_t>(1 + index)};
  return {.cards = only(index - kBids)};
}

std::vector<int> OpeningEncoding::actions(const OpeningView& view, NoPartialMove) const {
  std::vector<int> actions;
  for (const OpeningMove& move : view.moves()) actions.push_back(action_of(move));
  return actions;
}

std::optional<OpeningMove> OpeningEncoding::take(const OpeningView& view, NoPartialMove,
                                                 int action) const {
  const std::vector<OpeningMove> moves = view.moves();
  return *std::ranges::find(moves, action, [&](const auto& move) { return action_of(move); });
}

// No network makes these moves, so only the expert's own has a score.
std::vector<ScoredAction> OpeningEncoding::scores(const OpeningView& view, NoPartialMove,
                                                  const net::Networks*) const {
  return {{action_of(expert_choice(view)), 0}};
}

}  // namespace shangyou::climbing

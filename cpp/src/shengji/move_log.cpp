#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"
#include "shangyou/shengji/notation.hpp"

namespace shangyou::shengji {
namespace {

constexpr auto kLoggedPatterns =
    std::to_array<std::string_view>({"pass", "single", "pair", "triple", "tractor",
                                     "triple_tractor", "throw", "mixed", "failed_throw"});

std::int8_t pattern_number(std::string_view name) {
  return static_cast<std::int8_t>(
      int{LoggedMove::kOwn} + (std::ranges::find(kLoggedPatterns, name) - kLoggedPatterns.begin()));
}

// Of cards that the seat, which held `hand`, puts down or shows.
LoggedMove row_of(const Order& order, int seat, Cards hand, Cards cards) {
  LoggedMove row{.seat = static_cast<std::int8_t>(seat),
                 .size = static_cast<std::int16_t>(cards.size()),
                 .cards_left = static_cast<std::int16_t>(hand.size()),
                 .points = static_cast<std::int16_t>(order.points(cards))};
  if (cards && order.one_suit(cards.faces())) {
    const int suit = order.suit_of(cards.faces());
    row.suit = suit == kTrumps ? 'T' : suit_letter(order, suit);
    row.rank = face_text(order, highest_bit(cards.faces())).front();
  }
  return row;
}

void note_loss(LoggedMove& row, const Order& order, Cards hand, Cards gone) {
  row.cards_left -= row.size;
  for (int suit = 0; suit < kTrumps; ++suit)
    row.suits_emptied += gone & order.suit_faces(suit) && !((hand - gone) & order.suit_faces(suit));
}

}  // namespace

Names Engine::logged_patterns() { return with_opening_patterns(kLoggedPatterns); }

void Engine::log_play(MoveLog& log, const State& before, Move move, const State& after) {
  const int seat = before.turn();
  const Cards hand = before.hands[seat], gone = hand - after.hands[seat];
  LoggedMove row = row_of(before.order, seat, hand, gone);
  note_loss(row, before.order, hand, gone);
  row.pattern = pattern_number(gone == move ? pattern_name(before.order, move) : "failed_throw");
  row.leads = before.leading();
  row.forced = row.leads ? hand.size() == 1 : is_forced(before);
  log.add(row, to_text(before.order, move));
  if (after.leading()) log.end_trick(after.last_trick.winner, after.last_trick.points);
}

void log_opening(MoveLog& log, const OpeningView& view, Cards move) {
  LoggedMove row = row_of(view.order(), view.seat, view.hand, move);
  row.phase = view.named ? Phase::kBurying : Phase::kNaming;
  row.pattern = view.named ? LoggedMove::kBury : LoggedMove::kBid;
  row.forced = is_forced(view);
  if (view.named) note_loss(row, view.order(), view.hand, move);
  if (!move) row.pattern = pattern_number("pass");
  log.add(row, move ? to_text(view.order(), move) : "pass");
}

}  // namespace shangyou::shengji

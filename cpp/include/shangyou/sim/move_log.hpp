#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shangyou/core/options.hpp"
#include "shangyou/sim/events.hpp"

namespace shangyou {

// A row of a run's table of moves.
struct LoggedMove {
  // Stored logs hold the numbers of the patterns. A family's own follow these, with new ones last.
  enum Pattern : std::int8_t { kBid, kBury, kTribute, kReturn, kOwn };
  static constexpr int kNone = -1;

  Phase phase = Phase::kPlaying;
  std::int8_t seat = 0, pattern = 0;
  char rank = 0, suit = 0;  // their letters, with T for trumps, or 0 for none
  bool leads = false, forced = false;
  std::int8_t suits_emptied = 0;
  std::int16_t size = 0, cards_left = 0, points = 0;

  // The log itself fills in the rest.
  std::int16_t text_size = 0, deal = 0, trick = kNone, trick_points = kNone;
  std::int8_t trick_winner = kNone;
  bool won = false;
  std::int32_t payoff = 0;
};

// The names of the patterns that every family has, followed by a family's own.
template <class Own>
Names with_opening_patterns(const Own& own) {
  Names names{"bid", "bury", "tribute", "return"};
  for (const std::string_view name : own) names.emplace_back(name);
  return names;
}

// The moves of one deal or match.
class MoveLog {
 public:
  const std::vector<LoggedMove>& moves() const { return moves_; }
  const std::string& text() const { return text_; }  // of the moves, end to end

  // A state may number its seats from another than the table's first.
  void number_seats_from(int first, int players) {
    first_seat_ = first;
    players_ = players;
  }

  void add(LoggedMove move, std::string_view text) {
    constexpr int kUsualMoves = 64;
    if (moves_.empty()) moves_.reserve(kUsualMoves);
    move.seat = seat_at(move.seat);
    move.text_size = static_cast<std::int16_t>(text.size());
    move.deal = deal_;
    if (move.phase == Phase::kPlaying) move.trick = trick_;
    moves_.push_back(move);
    text_ += text;
  }

  void end_trick(int winner, int points = 0) {
    for (auto move = moves_.rbegin(); is_in_deal(move) && move->trick == trick_; ++move) {
      move->trick_winner = seat_at(winner);
      move->trick_points = static_cast<std::int16_t>(points);
    }
    ++trick_;
  }

  // The two functions take a seat of the table.
  template <class Won, class Payoff>
  void end_deal(Won won, Payoff payoff) {
    for (auto move = moves_.rbegin(); is_in_deal(move); ++move) {
      move->won = won(move->seat);
      move->payoff = static_cast<std::int32_t>(payoff(move->seat));
    }
    ++deal_;
    trick_ = 0;
  }

 private:
  bool is_in_deal(auto move) const { return move != moves_.rend() && move->deal == deal_; }
  std::int8_t seat_at(int place) const {
    return static_cast<std::int8_t>(first_seat_ ? (place + first_seat_) % players_ : place);
  }

  std::vector<LoggedMove> moves_;
  std::string text_;
  int first_seat_ = 0, players_ = 0;
  std::int16_t deal_ = 0, trick_ = 0;
};

// Has the mover, in a state or a view, just one move? It never lists more than two.
bool is_forced(const auto& position) {
  int moves = 0;
  return position.each_move([&](const auto&) { return ++moves < 2; });
}

}  // namespace shangyou

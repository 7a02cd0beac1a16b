#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "shangyou/climbing/rules.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// Iterative widening: a search in which one side may make only its most promising moves. If that
// side wins even so, the answer is exact. If it loses, nothing is proved, but that comes cheaply,
// whereas refuting one poor move in full can cost more than the whole proof. So each side is tried
// with a little more freedom in turn, and the last search binds neither.
class Widening {
 public:
  // How far below the best a move's priority may be. A nat of the fitted odds is 32. At the first
  // two levels the other side also defers its discards: see deferral.hpp.
  static constexpr std::array kMargins = {150, 150, 200, 300, 450};
  static constexpr int kLevels = kMargins.size(), kDeferringLevels = 2;
  static constexpr int kBits = 2 * kLevels;

  constexpr Widening() = default;
  static constexpr Widening on(bool solo, int level) {
    return Widening(solo ? level : kBits - level);
  }

  constexpr int level() const { return std::min<int>(ease_, kBits - ease_); }
  constexpr bool binds(bool solo) const { return solo ? ease_ < kLevels : ease_ > kLevels; }
  constexpr bool defers(bool solo) const {
    return solo ? ease_ > kBits - kDeferringLevels : ease_ < kDeferringLevels;
  }

  // For the table: one more bit for each step that favours the solo. An exact answer holds for all.
  constexpr Word bits() const { return bit(ease_) - 1; }
  constexpr Word bits(bool answer) const {
    return binds(!answer) ? bits() : answer ? 0 : bit(kBits) - 1;
  }

  // Moves the permitted moves to the front, and returns their number.
  template <class Move>
  std::size_t narrow(std::span<Candidate<Move>> moves) const {
    constexpr int kEachMove = 60;  // of the margin, so that few are kept even when many look alike
    int margin = kMargins[level()];
    for (std::size_t kept = 0; kept < moves.size(); ++kept, margin -= kEachMove) {
      std::iter_swap(moves.begin() + kept,
                     std::ranges::max_element(moves.subspan(kept), {}, &Candidate<Move>::priority));
      if (moves[0].priority - moves[kept].priority > margin) return kept;
    }
    return moves.size();
  }

 private:
  constexpr explicit Widening(int ease) : ease_(static_cast<std::uint8_t>(ease)) {}

  // For the solo: 0 is its own narrowest search, and kBits the team's.
  std::uint8_t ease_ = kLevels;
};

// The searches of one question, level by level, until an answer is exact.
class WideningSchedule {
 public:
  // A pattern that must empty the hand could not be copied by a hand that defers its discards.
  explicit WideningSchedule(const Rules& rules, bool binds_solo = true)
      : step_(rules.last_only ? 2 * Widening::kDeferringLevels : 0), binds_solo_(binds_solo) {}

  // Calls prove(widening). If that throws, the next call takes up the same search.
  template <class Prove>
  bool run(Prove prove) {
    for (; step_ < 2 * Widening::kLevels; step_ += binds_solo_ ? 1 : 2)
      if (const bool solo = step_ % 2; prove(Widening::on(solo, step_ / 2)) == solo) return solo;
    return prove(Widening());
  }

 private:
  int step_;  // twice the level, and one more when the solo is bound
  bool binds_solo_;
};

}  // namespace shangyou::climbing

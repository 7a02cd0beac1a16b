#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "shangyou/climbing/solver/assumptions.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// Iterative widening: a search in which one side may make only its most promising moves. If that
// side wins even so, the answer is exact. If it loses, nothing is proved, but that comes cheaply,
// whereas refuting one poor move in full can cost more than the whole proof. So each side is tried
// with a little more freedom in turn, and the last search binds neither. This assumes nothing of
// the rules.
class Widening {
 public:
  // How far below the best a move's priority may be. 32 is a factor of e in the fitted odds. At the
  // first two levels the other side also defers its discards: see deferral.hpp.
  static constexpr std::array kMargins = {150, 150, 200, 300, 450};
  static constexpr int kLevels = kMargins.size(), kDeferringLevels = 2;
  static constexpr int kBits = 2 * kLevels;

  constexpr Widening() = default;
  static constexpr Widening on(bool solo, int level) {
    return Widening(solo ? level : kBits - level);
  }

  constexpr int level() const { return std::min<int>(favour_, kBits - favour_); }
  constexpr bool binds(bool solo) const { return solo ? favour_ < kLevels : favour_ > kLevels; }
  constexpr bool defers(bool solo) const {
    return solo ? favour_ > kBits - kDeferringLevels : favour_ < kDeferringLevels;
  }

  // For the table: one more bit for each step that favours the solo. An exact answer holds for all.
  constexpr Word bits() const { return bit(favour_) - 1; }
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
  constexpr explicit Widening(int favour) : favour_(static_cast<std::uint8_t>(favour)) {}

  // How far the search favours the solo: 0 binds it most, and kBits binds the team most.
  std::uint8_t favour_ = kLevels;
};

// The searches of one question, level by level, until an answer is exact.
class WideningSchedule {
 public:
  explicit WideningSchedule(const Shortcuts& shortcuts, bool binds_solo = true)
      : step_(shortcuts.deferral ? 0 : 2 * Widening::kDeferringLevels), binds_solo_(binds_solo) {}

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

#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "shangyou/climbing/move.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// Iterative widening: a search in which one side may make only its most promising moves. If that
// side wins even so, the answer is exact. If it loses, nothing is proved, but that comes cheaply,
// whereas refuting one poor move in full can cost more than the whole proof. So each side is tried
// with a little more freedom in turn, and the last search binds neither.
class Widening {
 public:
  // How far below the best a move's priority may be. A nat of the fitted odds is 32.
  static constexpr std::array kMargins = {200, 300, 450};
  static constexpr int kLevels = kMargins.size();
  static constexpr int kBits = 2 * kLevels;

  constexpr Widening() = default;
  static constexpr Widening on(bool solo, int level) {
    return Widening(solo ? level : kBits - level);
  }

  constexpr bool binds(bool solo) const { return solo ? ease_ < kLevels : ease_ > kLevels; }

  // For the table: one more bit for each step that favours the solo. An exact answer holds for all.
  constexpr Word bits() const { return bit(ease_) - 1; }
  constexpr Word bits(bool answer) const {
    return binds(!answer) ? bits() : answer ? 0 : bit(kBits) - 1;
  }

  // Moves the permitted moves to the front, and returns their number.
  std::size_t narrow(std::span<Candidate<Move>> moves) const {
    constexpr int kEachMove = 60;  // of the margin, so that few are kept even when many look alike
    int margin = kMargins[std::min(ease_, kBits - ease_)];
    for (std::size_t kept = 0; kept < moves.size(); ++kept, margin -= kEachMove) {
      std::iter_swap(moves.begin() + kept,
                     std::ranges::max_element(moves.subspan(kept), {}, &Candidate<Move>::priority));
      if (moves[0].priority - moves[kept].priority > margin) return kept;
    }
    return moves.size();
  }

 private:
  constexpr explicit Widening(int ease) : ease_(ease) {}

  int ease_ = kLevels;  // for the solo: 0 is its own narrowest search, and kBits the team's
};

// Calls prove(widening) until an answer is exact.
template <class Prove>
bool prove_by_widening(Prove prove) {
  for (int level = 0; level < Widening::kLevels; ++level)
    for (const bool solo : {false, true})
      if (prove(Widening::on(solo, level)) == solo) return solo;
  return prove(Widening());
}

}  // namespace shangyou::climbing

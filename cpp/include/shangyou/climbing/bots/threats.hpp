#pragma once

#include <array>

#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/hidden/view.hpp"

namespace shangyou::climbing {

// About how many sets Puke's other seats hold that beat a given one. Five unseen kings are a likely
// trio against one opponent and an unlikely one against four, which a count of the unseen cards
// does not say. Each copy is taken to lie with a seat in proportion to its cards, and less often
// with one that has played that rank.
class Threats {
 public:
  static constexpr int kBands = 12, kWidest = 4;

  Threats() = default;
  Threats(const View& view, const Recall& recall) {
    const Hand unseen = view.unseen();
    int undealt = size(unseen);
    for (int seat = 0; seat < view.players(); ++seat)
      undealt -= (seat != view.seat) * view.sizes[seat];
    Lanes sum = 0;
    for (int rank = kRanks - 1; rank >= 0; --rank) {
      above_[rank] = sum;
      const int copies = count(unseen, rank);
      if (!copies || !rank) continue;
      std::array<int, kMostPlayers> pulls;
      int total = 8 * undealt;
      for (int seat = 0; seat < view.players(); ++seat)
        total += pulls[seat] = (seat != view.seat) * 8 * view.sizes[seat] >>
                               (count(recall.seats[seat].played, rank) ? kHalvingsIfPlayed : 0);
      const int scale = (kShares << 16) / total;
      for (int seat = 0; seat < view.players(); ++seat)
        if (!view.rules.same_side(seat, view.seat))
          sum += kChances[(pulls[seat] * scale + (1 << 15)) >> 16][copies];
    }
  }

  // From 0, for a set that nobody can beat.
  int band(int width, int rank) const {
    const int sets = (above_[rank] >> 16 * (std::min(width, kWidest) - 1) & 0xFFFF) >>
                     2 * std::max(0, width - kWidest);
    return kBandOf[std::min<int>(sets, kBandOf.size() - 1)];
  }

  // In eighths: about the chance that a set in this band can be beaten.
  static int eighths(int band) {
    constexpr std::array<std::uint8_t, kBands> kEighths = {0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8};
    return kEighths[band];
  }

 private:
  // Sixteen bits for each width from 1, counting sets in 32nds.
  using Lanes = Word;

  static constexpr int kShares = 32, kMostCopies = 12, kOneSet = 32, kHalvingsIfPlayed = 3;

  // By a seat's share and the unseen copies: its binomial chances of holding each width.
  static constexpr auto kChances = [] {
    std::array<std::array<Lanes, kMostCopies + 1>, kShares + 1> table{};
    for (int share = 0; share <= kShares; ++share) {
      std::array<double, kWidest + 1> at_least{1};
      for (int copies = 1; copies <= kMostCopies; ++copies)
        for (int width = kWidest; width; --width) {
          at_least[width] += (at_least[width - 1] - at_least[width]) * share / kShares;
          table[share][copies] |= Lanes(at_least[width] * kOneSet + 0.7) << 16 * (width - 1);
        }
    }
    return table;
  }();

  static constexpr auto kBandOf = [] {
    std::array<std::uint8_t, 257> bands{};
    for (const int least : {1, 3, 7, 12, 19, 28, 42, 64, 100, 160, 256})
      for (int sets = least; sets < std::ssize(bands); ++sets) ++bands[sets];
    return bands;
  }();

  std::array<Lanes, kRanks> above_;
};

}  // namespace shangyou::climbing

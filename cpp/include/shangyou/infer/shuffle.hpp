#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shangyou/core/parallel.hpp"
#include "shangyou/core/random.hpp"

namespace shangyou {

// A fair shuffle of physical cards into holders of known sizes, given bounds on the copies of each
// kind of card in each holder.
//
// A deal's chance is proportional to the product of 1 / copies! over kinds and holders. The sizes
// are fixed, so a factor of `pull` for each card in a holder changes no ratio. Each bounded kind is
// therefore split by itself, with pulls fitted so that the holders fill up on average, however
// tight the bounds. The largest group of unbounded cards takes the room that is left, and the try
// is kept in proportion to the ways of doing so. The fit affects the speed alone.
class Shuffle {
 public:
  static constexpr int kMostHolders = 11, kMostKinds = 54, kMostCards = 162;
  using Counts = std::array<std::uint8_t, kMostHolders>;  // by holder
  using Deal = std::array<Counts, kMostKinds>;            // by kind
  using Room = std::array<int, kMostHolders>;             // for cards above every kind's `least`

  struct Holder {
    std::string name;  // for messages
    int size = 0;
  };
  struct Kind {
    int copies = 0;
    Counts least{}, most{};  // `least` must fit `most`, the copies and the sizes

    int spare_copies() const { return copies - std::accumulate(least.begin(), least.end(), 0); }
  };

  // The sizes must add up to the copies. Throws PositionError if no deal fits.
  Shuffle(const std::vector<Holder>& holders, std::vector<Kind> kinds);

  Deal draw(Random& random) const;

  // Visits each deal with its relative chance, until `visit` returns false.
  using Visit = std::function<bool(const Deal&, double)>;
  bool each(const Visit& visit) const;

  int holders() const { return holders_; }
  const std::vector<Kind>& kinds() const { return kinds_; }
  const Room& room() const { return room_; }
  // The most cards that the kinds from `first_kind` could put in the room of a set of holders.
  int supply(std::size_t first_kind, unsigned set) const {
    return supply_[(first_kind << holders_) + set];
  }
  // A set of holders whose room those kinds cannot fill, or 0. By Hall's theorem, the deal can be
  // completed exactly when there is none.
  unsigned starved(std::size_t first_kind, const Room& room) const;

 private:
  using Pulls = std::array<double, kMostHolders>;

  struct Split {
    Counts counts;
    double chance;  // in the end, that of this split or an earlier one
  };
  struct Bounded {
    int kind;
    std::vector<Split> splits;
  };

  template <class Take>
  bool each_split(const Kind& kind, const Room& room, Take take) const;
  unsigned open_holders(const Kind& kind) const;
  void count_supply();
  void choose_filler();
  double set_chances(const Pulls& pulls, Pulls& expected);
  void fit();
  bool try_bounded(Random& random, Deal& deal, Room& room) const;
  bool walk(std::size_t kind, const Room& room, double weight, Deal& deal,
            const Visit& visit) const;

  int holders_;
  std::vector<Kind> kinds_;
  Room sizes_{};
  Room room_{};  // the sizes, less every kind's `least`
  std::vector<std::uint8_t> supply_;
  std::vector<Bounded> bounded_;
  std::vector<std::uint8_t> filler_;  // the kind of each card of the largest unbounded group
  unsigned filled_ = 0;               // the holders open to it
  std::array<std::vector<double>, kMostHolders> keep_;  // a try's factor, by the room left
};

template <class State>
using WorldVisit = std::function<void(const State&, double)>;

// Visits the states that `build` makes of the deals, with chances that sum to 1. It gives nothing
// for a deal to leave out. False, with none visited, if there are more than `most`, or if
// they lie among so many others that finding them would take far longer than that many do.
template <class State, class Build>
bool each_world_of(const Shuffle& shuffle, std::uint64_t most, Build build,
                   const WorldVisit<State>& visit, const Poll& poll) {
  constexpr std::uint64_t kDealsForAWorld = 16, kDealsBetweenPolls = 64;
  std::uint64_t deals = 0;
  std::vector<std::pair<State, double>> worlds;
  double total = 0;
  const bool few = shuffle.each([&](const Shuffle::Deal& deal, double weight) {
    if (const std::optional<State> state = build(deal)) {
      worlds.emplace_back(*state, weight);
      total += weight;
    }
    if (++deals % kDealsBetweenPolls == 0 && poll) poll();
    return worlds.size() <= most && deals / kDealsForAWorld <= most;
  });
  if (few)
    for (const auto& [state, weight] : worlds) visit(state, weight / total);
  return few;
}

}  // namespace shangyou

#include "shangyou/guandan/bots/model.hpp"

namespace shangyou::guandan {
namespace features {

// Seats count on from the viewpoint's.
struct CriticLayout : net::Layout {
  Feature<1> spars{rows};  // without it, sparring would spoil the forecasts of play among equals
  Feature<kPlayers, 1 + kPlayers> turn_by{rows};
  Feature<2, kKinds, kRanks> side_kind_strength{rows};
  Feature<kPlayers, 4, 4, 2> top_answer_bombs{rows};
  Feature<kPlayers> goes_out{rows};
  Feature<kPlayers, 3, 8> in_control_losers{rows};
  Feature<kPlayers, 6> bomb_outranked{rows};
  Feature<7, 7, 3> bombs_theirs_best{rows};
  Feature<kPlayers, 3, 5, 4> lowest_group_beaters_partners{rows};
  Feature<kPlayers - 1, 8, 8> plays_against_plays{rows};
  Feature<kPlayers> out{rows};
  int hands = rows;  // then one for each seat
};
inline constexpr CriticLayout kCritic;

namespace {

// Each side's bombs, as numbers that rise with their strength.
class Bombs {
 public:
  Bombs(const std::array<Cut, kPlayers>& cuts) {
    for (int ahead = 0; ahead < kPlayers; ++ahead) {
      const Cut& cut = cuts[ahead];
      for (Ranks left = at_least_wide(cut.loose, kShortestBomb); left; left &= left - 1)
        add(ahead, Reading(kBomb, 0, count(cut.loose, lowest_rank(left))).tier(),
            lowest_rank(left));
      for (const Reading& chain : cut.chains())
        if (chain.tier()) add(ahead, chain.tier(), chain.rank);
    }
  }

  bool can_beat(int ahead, const Reading& top, int level) const {
    return best_[ahead] > (top.tier() ? top.tier() * kRanks + top.height(level) : 0);
  }

  void describe(net::Input& input) const {
    const auto all = std::span(bombs_).first(size_);
    std::array<int, 2> held{};
    for (const Bomb& bomb : all) {
      ++held[bomb.ahead % 2];
      const auto outranks = [&](const Bomb& other) {
        return (other.ahead ^ bomb.ahead) % 2 && other.strength > bomb.strength;
      };
      input.add(kCritic.bomb_outranked(bomb.ahead, std::ranges::count_if(all, outranks)));
    }
    const int lead = std::max(best_[0], best_[2]) - std::max(best_[1], best_[3]);
    input.add(kCritic.bombs_theirs_best(held[0], held[1], 1 + (lead > 0) - (lead < 0)));
  }

 private:
  struct Bomb {
    int ahead, strength;
  };

  static constexpr auto at_least_wide = climbing::at_least_wide;

  void add(int ahead, int tier, int height) {
    bombs_[size_++] = {ahead, tier * kRanks + height};
    best_[ahead] = std::max(best_[ahead], tier * kRanks + height);
  }

  std::array<Bomb, kDeck.size() / kShortestBomb> bombs_;
  std::size_t size_ = 0;
  std::array<int, kPlayers> best_{};
};

// Players seldom split a group, so this counts only groups of the same size as the seat's lowest.
void describe_lowest_groups(const std::array<Cut, kPlayers>& cuts, int ahead, net::Input& input) {
  for (int width = 1; width <= 3; ++width) {
    const Ranks own = exactly(cuts[ahead].loose, width);
    if (!own) continue;
    const auto higher = [&](int seats) {
      return popcount(exactly(cuts[(ahead + seats) % kPlayers].loose, width) &
                      above(lowest_rank(own)));
    };
    input.add(
        kCritic.lowest_group_beaters_partners(ahead, width - 1, higher(1) + higher(3), higher(2)));
  }
}

}  // namespace
}  // namespace features

const net::Dimensions Model::kCritic{features::kCritic.hands + kPlayers * features::kHand.rows,
                                     net::kMostWidth, 3, kChances};

void Model::describe(const World& world, int viewer, net::Sum& input) {
  using namespace features;
  using features::kCritic;
  const Turns& turns = world.turns;
  const int level = world.level, mover = ahead_of(viewer, turns.turn),
            by = ahead_of(viewer, turns.by);
  input.add_part();  // the only one
  input.head = standing_of(world, viewer);
  if (world.spars) input.add(kCritic.spars(0));
  input.add(kCritic.turn_by(mover, turns.leading() ? 0 : 1 + by));
  if (!turns.leading())
    input.add(
        kCritic.side_kind_strength(by % 2, kind_of(turns.top), strength_of(turns.top, level)));

  Hands hands;
  std::array<Cut, kPlayers> cuts;
  std::array against = {Opposition(level), Opposition(level)};  // each side
  for (int ahead = 0; ahead < kPlayers; ++ahead) {
    hands[ahead] = world.hands[(viewer + ahead) % kPlayers];
    cuts[ahead] = Plans::of(hands[ahead], level).best();
    against[1 - ahead % 2].add(hands[ahead], hands[ahead].size());
  }
  const Bombs bombs(cuts);
  bombs.describe(input);

  int own_plays = 0;
  for (int ahead = 0; ahead < kPlayers; ++ahead) {
    if (!hands[ahead]) {
      input.add(kCritic.out(ahead));
      continue;
    }
    const Opposition& opposition = against[ahead % 2];
    const Cut& cut = cuts[ahead];
    const int offset = kCritic.hands + ahead * kHand.rows;
    opposition.describe_groups(cut, kAllRanks, offset, input);
    opposition.describe_chains(cut, offset, input);
    const Summary whole = opposition.describe_whole(hands[ahead], cut, offset, input);
    describe_lowest_groups(cuts, ahead, input);
    if (ahead)
      input.add(kCritic.plays_against_plays(ahead - 1, own_plays, whole.plays));
    else
      own_plays = whole.plays;
    if (ahead == (turns.leading() ? mover : by)) {
      const int control = turns.leading() ? 2 : !opposition.answers(turns.top);
      input.add(kCritic.in_control_losers(ahead, control, whole.losers));
    }
    if (turns.leading()) continue;
    // A play that only a split group beats counts as the least of answers.
    const int retakes = opposition.retakes(cut, turns.top);
    const bool splits = retakes == 1 && !turns.top.is_chain() &&
                        !(exactly(cut.loose, turns.top.width()) & above(turns.top.height(level)));
    input.add(kCritic.top_answer_bombs(
        ahead, std::min(kind_of(turns.top), 2) + (turns.top.tier() > 0),
        retakes ? retakes + !splits : 0, bombs.can_beat(ahead, turns.top, level)));
    if (hands[ahead].size() <= 6 && as_one_play(hands[ahead], level, turns.top))
      input.add(kCritic.goes_out(ahead));
  }
}

}  // namespace shangyou::guandan

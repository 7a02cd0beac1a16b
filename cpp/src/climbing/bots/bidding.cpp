#include "shangyou/climbing/bots/bidding.hpp"

#include "shangyou/climbing/bots/bidding_weights.hpp"
#include "shangyou/climbing/fewest.hpp"
#include "shangyou/net/expert.hpp"

namespace shangyou::climbing {
namespace {

int strength_of(const Rules& rules, Hand hand) {
  using namespace bidding;
  int strength = kBase + kRocketBonus * (has_both_jokers(hand) && rules.allows(kRocket)) +
                 kEachPlay * static_cast<int>(fewest_plays(rules, hand).size());
  for (int rank = 0; rank < kRanks; ++rank) strength += kByCopies[rank][count(hand, rank)];
  return strength;
}

// The least strength for each of the auction's moves after the pass.
std::span<const int> thresholds_of(const Auction& auction) {
  std::string bids;
  for (const Bid bid : auction.bids()) bids += to_text(bid).front();
  const auto table =
      auction.form() == Bidding::kGrab ? bidding::kGrabThresholds : bidding::kPointsThresholds;
  return std::span(std::ranges::find(table, bids, &bidding::Thresholds::bids)->least)
      .first(auction.moves().size() - 1);
}

// How well a hand explains a bid, up to a factor. People judge hands a little differently, so it
// falls off gently outside the expert's range, and never to nothing.
double likelihood(const Auction& auction, Bid bid, int strength) {
  constexpr float kSpread = 40, kSlip = 0.01f;
  const auto least = thresholds_of(auction);
  const auto moves = auction.moves();
  const std::size_t index = std::ranges::find(moves, bid) - moves.begin();
  const int below = index ? least[index - 1] - strength : 0;
  const int beyond = index < least.size() ? strength - least[index] : 0;
  return kSlip + portable_exp(-std::max({below, beyond, 0}) / kSpread);
}

double likelihood(const OpeningView& view, const OpenAuction& world) {
  double product = 1;
  Auction before(world.form(), world.speaker(0));
  for (const Bid bid : world.bids()) {
    if (before.turn() != view.seat)
      product *= likelihood(before, bid, strength_of(view.rules(), world.hands[before.turn()]));
    before.play(bid);
  }
  return product;
}

}  // namespace

// By a count of high cards and bombs.
Bid greedy_bid(const Auction& auction, Hand hand) {
  constexpr int kWorthACall = 8;
  const int points = 4 * count(hand, kBigJoker) + 3 * count(hand, kSmallJoker) +
                     2 * count(hand, kTwo) + count(hand, kAce) / 2 +
                     4 * popcount(at_least(hand, 4));
  const auto needs = [](Bid bid) {
    return kWorthACall + (bid == Bid::kTwo) + 2 * (bid == Bid::kThree || bid == Bid::kGrab);
  };
  Bid chosen = Bid::kPass;
  for (const Bid bid : auction.moves())
    if (points >= needs(bid)) chosen = bid;
  return chosen;
}

Bid expert_bid(const Rules& rules, const Auction& auction, Hand hand) {
  const int strength = strength_of(rules, hand);
  return auction.moves()[std::ranges::count_if(thresholds_of(auction),
                                               [&](int least) { return strength >= least; })];
}

OpenAuction believed_auction(const OpeningView& view, Random& random) {
  constexpr int kShuffles = 24;
  constexpr std::uint32_t kSteps = 1 << 30;
  OpenAuction kept;
  double total = 0;
  for (int left = view.auction.bids().empty() ? 1 : kShuffles; left--;) {
    const OpenAuction world = view.sample_auction(random);
    const double weight = likelihood(view, world);
    total += weight;
    if (total * random.below(kSteps) < weight * kSteps) kept = world;
  }
  return kept;
}

}  // namespace shangyou::climbing

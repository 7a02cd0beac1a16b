#include "shangyou/climbing/bots/bidding.hpp"

#include "shangyou/climbing/bots/bidding_weights.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/climbing/fewest.hpp"
#include "shangyou/infer/adviser.hpp"
#include "shangyou/infer/assessor.hpp"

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

Bid expert_bid(const Auction& auction, int strength) {
  return auction.moves()[std::ranges::count_if(thresholds_of(auction),
                                               [&](int least) { return strength >= least; })];
}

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

// See Forecaster. An outlook's score is the seat's payoff.
struct BiddingJudge {
  using Move = Bid;
  struct World : OpenAuction {
    Rules rules;
  };

  const net::Networks* networks = nullptr;

  Outlook outlook(World world, int seat, Bid bid, int) const {
    for (world.play(bid); !world.is_over();)
      world.play(expert_bid(world, strength_of(world.rules, world.hands[world.turn()])));
    if (!world.bidder()) return {.win = 0.5, .score = 0, .utility = 0};
    State state = world.first_position(world.rules);
    for (Recall recall(state); !state.is_over();) {
      const climbing::Move move = Engine::expert_move(state, recall, networks);
      recall.note(state, move);
      state.play(move);
    }
    const double payoff = world.stake() * state.payoff(world.place_of(seat));
    return {.win = payoff > 0 ? 1.0 : 0.0, .score = payoff, .utility = payoff};
  }
};

// One of several fair shuffles, each as likely as it makes the others' bids.
OpenAuction draw_world(const OpeningView& view, Random& random) {
  constexpr int kShuffles = 24;
  constexpr std::uint32_t kSteps = 1 << 30;
  OpenAuction kept;
  double total = 0;
  for (int left = view.auction.bids().empty() ? 1 : kShuffles; left--;) {
    const OpenAuction world = view.sample(random);
    const double weight = likelihood(view, world);
    total += weight;
    if (total * random.below(kSteps) < weight * kSteps) kept = world;
  }
  return kept;
}

// It refers to the view. The expert's bid comes first.
Question<BiddingJudge> ask_about(const OpeningView& view, const AdviceRequest& request) {
  constexpr double kUsualWin = 8;  // in starting stakes
  Question<BiddingJudge> question{.judge = {request.networks},
                                  .seat = view.seat,
                                  .worth = &Outlook::score,
                                  .win_size = kUsualWin};
  question.second = [](const Outlook&) { return 0.0; };
  question.draw = [&view, belief = request.belief](Random& random, const Poll&) {
    return BiddingJudge::World{belief ? draw_world(view, random) : view.sample(random),
                               view.rules()};
  };
  const Bid experts = expert_bid(view.auction, strength_of(view.rules(), view.hand));
  question.candidates.push_back({experts});
  for (const Bid bid : view.moves())
    if (bid != experts) question.candidates.push_back({bid});
  return question;
}

}  // namespace

Bid opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                 const PolicyContext& context) {
  if (policy.open) return policy.open(view, context);
  if (policy.kind == policy.kGreedy) return greedy_bid(view.auction, view.hand);
  if (policy.kind != policy.kRandom)
    return expert_bid(view.auction, strength_of(view.rules(), view.hand));
  const auto moves = view.auction.moves();
  return moves[random.below(static_cast<std::uint32_t>(moves.size()))];
}

Advice<Bid> advise(const OpeningView& view, const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  const Question<BiddingJudge> question = ask_about(view, request);
  return Adviser(question, request, clock, poll).advise();
}

std::optional<Assessment<Bid>> assess(const OpeningView& view, Bid made,
                                      const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  return Assessor(ask_about(view, request), made, kCostlyStakes, request, clock, poll).assess();
}

}  // namespace shangyou::climbing

#include "shangyou/climbing/bots/opening.hpp"

#include "shangyou/climbing/bots/bidding.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/infer/adviser.hpp"
#include "shangyou/infer/assessor.hpp"

namespace shangyou::climbing {
namespace {

// What a hand loses with a card, counted in ranks: the card, and any group or straight it is in.
int cost_of_giving(const Rules& rules, Hand hand, int rank) {
  constexpr std::array kByCopies = {0, 0, 4, 6, 14};
  constexpr int kStraightCost = 8, kWildCost = kRanks;
  const auto straights = [&](Hand held) {
    return popcount(run_starts(ranks_in(held) & rules.chainable(), rules.min_straight));
  };
  const bool breaks_straight =
      rules.allows(kStraight) && straights(hand - only(rank)) < straights(hand);
  return rank + kByCopies[std::min(count(hand, rank), 4)] + kStraightCost * breaks_straight +
         kWildCost * (rules.wild >> rank & 1);
}

Move cheapest_card(const Rules& rules, const Tribute& tribute, Hand hand) {
  return std::ranges::min(tribute.moves(hand), {},
                          [&](const Move& card) { return cost_of_giving(rules, hand, card.rank); });
}

// See Forecaster. An outlook's score is the seat's payoff.
struct OpeningJudge {
  using Move = OpeningMove;
  struct World {
    State deal;  // in an auction, only its rules
    OpenAuction auction{};
    Tribute tribute{};
  };

  const net::Networks* networks = nullptr;

  Outlook outlook(World world, int seat, const Move& move, int) const {
    auto& [deal, auction, tribute] = world;
    if (const auto* card = std::get_if<climbing::Move>(&move)) {
      for (tribute.play(*card, deal); !tribute.is_over();)
        tribute.play(cheapest_card(deal.rules, tribute, deal.hands[tribute.turn()]), deal);
      return played_out(deal, seat, 1);
    }
    for (auction.play(std::get<Bid>(move)); !auction.is_over();)
      auction.play(expert_bid(deal.rules, auction, auction.hands[auction.turn()]));
    if (!auction.bidder()) return {.win = 0.5, .score = 0, .utility = 0};
    return played_out(auction.first_position(deal.rules), auction.place_of(seat), auction.stake());
  }

  Outlook played_out(State state, int seat, int stake) const {
    for (Recall recall(state); !state.is_over();) {
      const climbing::Move move = Engine::expert_move(state, recall, networks);
      recall.note(state, move);
      state.play(move);
    }
    const double payoff = stake * state.payoff(seat);
    return {.win = state.won(seat) ? 1.0 : 0.0, .score = payoff, .utility = payoff};
  }
};

// It refers to the view. The expert's move comes first.
Question<OpeningJudge> ask_about(const OpeningView& view, const AdviceRequest& request) {
  constexpr double kUsualWin = 8;  // after an auction, in starting stakes
  Question<OpeningJudge> question{.judge = {request.networks},
                                  .seat = view.seat,
                                  .worth = &Outlook::score,
                                  .is_payoff = true,
                                  .win_size = view.tribute ? view.rules().players : kUsualWin};
  question.second = [](const Outlook&) { return 0.0; };
  question.draw = [&view, belief = request.belief](Random& random, const Poll&) {
    if (view.tribute) return OpeningJudge::World{view.sample_tribute(random), {}, *view.tribute};
    OpeningJudge::World world{
        {}, belief ? believed_auction(view, random) : view.sample_auction(random)};
    world.deal.rules = view.rules();
    return world;
  };
  const OpeningMove experts = expert_choice(view);
  question.candidates.push_back({experts});
  for (const OpeningMove& move : view.moves())
    if (move != experts) question.candidates.push_back({move});
  return question;
}

}  // namespace

OpeningMove expert_choice(const OpeningView& view) {
  if (view.tribute) return cheapest_card(view.rules(), *view.tribute, view.hand);
  return expert_bid(view.rules(), view.auction, view.hand);
}

OpeningMove opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                         const PolicyContext& context) {
  if (policy.open) return policy.open(view, context);
  if (policy.kind == policy.kGreedy && !view.tribute) return greedy_bid(view.auction, view.hand);
  if (policy.kind != policy.kRandom) return expert_choice(view);
  const auto moves = view.moves();
  return moves[random.below(static_cast<std::uint32_t>(moves.size()))];
}

Advice<OpeningMove, State> advise(const OpeningView& view, const AdviceRequest& request,
                                  const Poll& poll) {
  const Stopwatch clock;
  const Question<OpeningJudge> question = ask_about(view, request);
  return Adviser(question, request, clock, poll).advise<State>();
}

std::optional<Assessment<OpeningMove>> assess(const OpeningView& view, const OpeningMove& made,
                                              const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  return Assessor(ask_about(view, request), made, kCostlyStakes, request, clock, poll).assess();
}

}  // namespace shangyou::climbing

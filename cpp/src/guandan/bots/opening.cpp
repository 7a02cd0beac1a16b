#include "shangyou/guandan/bots/opening.hpp"

#include "shangyou/guandan/engine.hpp"
#include "shangyou/guandan/plans.hpp"
#include "shangyou/infer/adviser.hpp"
#include "shangyou/infer/assessor.hpp"

namespace shangyou::guandan {
namespace {

// A deal that gives the view, with the card that another seat has chosen unseen.
std::pair<Tribute, State> draw_tribute(const OpeningView& view, const Sampler& sampler,
                                       Random& random) {
  Tribute tribute = *view.tribute;
  State deal;
  do deal = sampler.draw(random);
  while (!tribute.is_paid() && tribute.is_resisted(deal.hands));
  if (tribute.chosen % tribute.payers) {
    --tribute.chosen;
    tribute.play(cheapest_card(tribute, deal.hands[tribute.turn()]), deal);
  }
  return {tribute, deal};
}

// See Forecaster. An outlook's score is the seat's payoff.
struct TributeJudge {
  using Move = guandan::Move;
  using World = std::pair<Tribute, State>;

  const net::Networks* networks = nullptr;

  Outlook outlook(World world, int seat, const Move& card, int) const {
    auto& [tribute, deal] = world;
    for (tribute.play(card, deal); !tribute.is_over();)
      tribute.play(cheapest_card(tribute, deal.hands[tribute.turn()]), deal);
    const Recall recall(deal);
    return Judge{networks}.outlook({deal, recall}, seat,
                                   Engine::expert_move(deal, recall, networks), kWholeDeal);
  }
};

// It refers to the view. The expert's move comes first.
Question<TributeJudge> ask_about(const OpeningView& view, const AdviceRequest& request) {
  constexpr double kUsualSwing = 4;
  Question<TributeJudge> question{.judge = {request.networks},
                                  .seat = view.seat,
                                  .horizon = kWholeDeal,
                                  .worth = &Outlook::score,
                                  .is_payoff = true,
                                  .win_size = kUsualSwing};
  question.second = [](const Outlook&) { return 0.0; };
  question.draw = [&view, sampler = view.sampler()](Random& random, const Poll&) {
    return draw_tribute(view, sampler, random);
  };
  const Move experts = cheapest_card(*view.tribute, view.hand);
  question.candidates.push_back({experts});
  for (const Move& move : view.moves())
    if (move != experts) question.candidates.push_back({move});
  return question;
}

}  // namespace

Move cheapest_card(const Tribute& tribute, Cards hand) {
  const Faces wanted = Plays(hand, tribute.level).flush_faces();
  return std::ranges::min(tribute.moves(hand), {}, [&](const Move& card) {
    return std::pair(Plans(hand - card.cards, tribute.level).best().cost,
                     (card.cards.low & wanted) != 0);
  });
}

Move opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                  const PolicyContext& context) {
  if (policy.open) return policy.open(view, context);
  if (policy.kind != policy.kRandom) return cheapest_card(*view.tribute, view.hand);
  const auto moves = view.moves();
  return moves[random.below(static_cast<std::uint32_t>(moves.size()))];
}

Advice<Move, State> advise(const OpeningView& view, const AdviceRequest& request,
                           const Poll& poll) {
  const Stopwatch clock;
  const Question<TributeJudge> question = ask_about(view, request);
  return Adviser(question, request, clock, poll).advise<State>();
}

std::optional<Assessment<Move>> assess(const OpeningView& view, const Move& made,
                                       const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  return Assessor(ask_about(view, request), made, kCostlyStakes, request, clock, poll).assess();
}

}  // namespace shangyou::guandan

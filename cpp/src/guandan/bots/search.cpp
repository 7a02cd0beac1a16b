#include "shangyou/guandan/bots/search.hpp"

#include "shangyou/guandan/bots/twins.hpp"
#include "shangyou/guandan/engine.hpp"
#include "shangyou/guandan/facts.hpp"
#include "shangyou/infer/adviser.hpp"
#include "shangyou/infer/assessor.hpp"
#include "shangyou/infer/search_policy.hpp"

namespace shangyou::guandan {
namespace {

constexpr int kHorizon = 8;  // of a playout, in choices by any seat

Question<Judge> ask(const View& view, Objective objective, bool belief,
                    const net::Networks* networks) {
  constexpr int kUsualSwing = 4;
  Question<Judge> question = question_of<Engine>(view, Judge{networks}, kHorizon, belief);
  if (objective == Objective::kWin) {
    question.ask_for_chance();
    return question;
  }
  const Goal goal = Goal::of(view.seat, objective);
  const Bounds payoffs = goal.value(scores_left(view));
  question.worth = &Outlook::score;
  question.is_payoff = true;
  question.win_size = std::min(payoffs.high - payoffs.low, kUsualSwing);
  question.least = payoffs.low;
  question.most = payoffs.high;
  return question;
}

template <class Worth>
void add_solver(Question<Judge>& question, const View& view, Objective objective, Worth worth) {
  constexpr int kMostCards = 40;  // in all the hands: more are never solved in time
  if (std::reduce(view.sizes.begin(), view.sizes.end(), 0) > kMostCards) return;
  const Goal goal = Goal::of(view.seat, objective);
  question.solve = solving<Prover>([goal](const State&) { return goal; }, worth);
}

Objective still_open(const View& view) {
  return view.finished ? Objective::kPayoff : Objective::kWin;
}

}  // namespace

Advice<Move, State> advise(const View& view, Objective objective, const AdviceRequest& request,
                           const Poll& poll) {
  constexpr double kWinsAlike = 0.01;
  const Stopwatch clock;
  Question<Judge> question = ask(view, objective, request.belief, request.networks);
  if (objective == Objective::kWin) question.alike = kWinsAlike;
  add_other_moves(question, view, most_advised(request), request.seed, poll);
  const Twins twins(question, view);
  add_solver(question, view, objective, std::identity());
  auto advice = Adviser(question, request, clock, poll).advise<State>();
  twins.restore(advice);
  return advice;
}

std::optional<Assessment<Move>> assess(const View& view, const Move& made,
                                       const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  return Assessor(ask(view, still_open(view), request.belief, request.networks), made,
                  view.finished ? kCostlyStakes : kCostlyChance, request, clock, poll)
      .assess();
}

Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll,
                 const net::Networks* networks) {
  if (view.count_moves() == 1 || as_one_play(view.hand, view.level, view.turns.top))
    return expert_move(view, {}, networks);
  const Stopwatch clock;
  Question<Judge> question = ask(view, Objective::kWin, true, networks);
  question.worth = &Outlook::utility;
  // On the utility's scale, a step of the payoff is a half once a seat is out.
  add_solver(question, view, still_open(view),
             [step = view.finished ? 0.5 : 1](int value) { return step * value; });
  widen_if_open(question, view, poll);
  return Search(question, limits, clock, seed, poll).choose();
}

}  // namespace shangyou::guandan

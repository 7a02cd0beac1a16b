#include "shangyou/climbing/bots/search.hpp"

#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/climbing/facts.hpp"
#include "shangyou/infer/adviser.hpp"
#include "shangyou/infer/assessor.hpp"
#include "shangyou/infer/search_policy.hpp"

namespace shangyou::climbing {
namespace {

// Of a playout, in choices by any seat. Looking further ahead gains more than more worlds do, up to
// about here, where the luck of the cards begins to outgrow the gain.
constexpr int kHorizon = 12;

Question<Judge> ask(const View& view, bool belief, const net::Networks* networks) {
  return question_of<Engine>(view, Judge{networks}, kHorizon, belief);
}

// With more than two sides the solver would have all the others in league, and call most moves
// lost.
template <class Worth>
void add_solver(Question<Judge>& question, const View& view, Objective objective, Worth worth) {
  const Rules& rules = view.rules;
  if ((rules.sides == Sides::kEachAlone && popcount(view.turns.live) > 2) ||
      !can_play_for(rules, objective))
    return;
  // A larger hand could have more leads than the solver takes.
  constexpr int kMostCardsIfSpecial = 16;
  if (rules.plays != Plays::kPlain && std::ranges::max(view.sizes) > kMostCardsIfSpecial) return;
  const Goal goal = Goal::of(view.rules, view.seat, objective);
  question.solve = solving<Prover>([goal](const State&) { return goal; }, worth);
}

// Of the other seats that are still in, the share that a seat with this place finishes ahead of.
auto share_beaten(const View& view) {
  return [players = view.players(), rivals = popcount(view.turns.live) - 1](double place) {
    return (players - place) / rivals;
  };
}

auto by_place(auto worth) {
  return [worth](const Outlook& outlook) { return worth(outlook.score); };
}

// Puke's later places pay nothing, and take long to play out.
void stop_at_a_win(Question<Judge>& question, const View& view) {
  question.judge.stops_at_a_win = view.rules.payoff == Payoff::kFirstOut && !view.finished;
}

void mind_the_stake(Question<Judge>& question, const View& view) {
  constexpr double kWinsAlike = 0.01;
  question.alike = kWinsAlike;
  // The critic has seen too few such hands to tell what keeping their bombs is worth.
  if (count_bombs(view.rules, view.hand) > 1) question.horizon = kWholeDeal;
}

// About how much more a win pays than a loss.
int usual_swing(const View& view) {
  constexpr int kByCards = 20, kForTeams = 3;
  if (view.rules.has_stake()) return 2 * Stake::of(view.rules, view.seat).raised(view.bombs);
  return view.rules.has_teams() ? kForTeams : kByCards;
}

void ask_for_place(Question<Judge>& question, const View& view) {
  question.worth = &Outlook::score;
  question.sign = -1;
  question.win_size = popcount(view.turns.live) - 1;
  question.least = view.finished + 1;
  question.most = view.players();
}

}  // namespace

Advice<Move, State> advise(const View& view, Objective objective, const AdviceRequest& request,
                           const Poll& poll) {
  const Stopwatch clock;
  Question<Judge> question = ask(view, request.belief, request.networks);
  add_other_moves(question, view, most_advised(request), request.seed, poll);
  if (objective == Objective::kWin) {
    stop_at_a_win(question, view);
    question.ask_for_chance();
    if (view.rules.has_stake()) mind_the_stake(question, view);
  } else if (objective == Objective::kPlace) {
    ask_for_place(question, view);
  } else {
    question.worth = &Outlook::payoff;
    question.horizon = kWholeDeal;  // networks of version 1 do not foresee bombs
    question.judge.plays_to_the_end = true;
    question.win_size = usual_swing(view);
  }
  add_solver(question, view, objective, std::identity());
  return Adviser(question, request, clock, poll).advise<State>();
}

std::optional<Assessment<Move>> assess(const View& view, const Move& made,
                                       const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  Question<Judge> question = ask(view, request.belief, request.networks);
  if (!view.rules.plays_for_places()) {
    question.ask_for_chance();
    return Assessor(question, made, kCostlyChance, request, clock, poll).assess();
  }
  ask_for_place(question, view);
  question.second = &Outlook::win;
  if (view.finished) question.second = by_place(share_beaten(view));
  return Assessor(question, made, kCostlyPlaces, request, clock, poll).assess(true);
}

Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll,
                 const net::Networks* networks) {
  if (view.count_moves() == 1 || certain_win(view)) return expert_move(view, {}, networks);
  const Stopwatch clock;
  Question<Judge> question = ask(view, true, networks);
  if (view.finished) {  // the win has gone
    question.worth = by_place(share_beaten(view));
    add_solver(question, view, Objective::kPlace, share_beaten(view));
  } else {
    question.worth = &Outlook::utility;
    stop_at_a_win(question, view);
    add_solver(question, view, Objective::kWin, std::identity());
  }
  widen_if_open(question, view, poll);
  return Search(question, limits, clock, seed, poll).choose();
}

}  // namespace shangyou::climbing

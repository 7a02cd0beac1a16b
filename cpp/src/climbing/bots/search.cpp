#include "shangyou/climbing/bots/search.hpp"

#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/sim/adviser.hpp"
#include "shangyou/sim/search_policy.hpp"

namespace shangyou::climbing {
namespace {

constexpr SearchStyle kStyle{
    .inference = {.temperature = 1.2f, .slip = 0.02f, .moves = 24, .draws = 10},
    .horizon = 4,
    .handicap = 0.003,
    .most_behind = 7,
    .moves = 4,
    .doubt = 0.3,
    .solver_share = 0.3};

// Puke's critic knows no more than its actor, so playouts go to the end, and are noisier for it.
constexpr SearchStyle kSetStyle = [] {
  SearchStyle style = kStyle;
  style.inference.draws = 3;
  style.horizon = kWholeDeal;
  style.doubt = 1.2;
  style.hope = 0.3;
  return style;
}();

const SearchStyle& style_of(const View& view) {
  return view.rules.plays_sets() ? kSetStyle : kStyle;
}

Question<Judge> ask(const View& view, Word seed, double seconds, const Poll& poll) {
  return question_of<Engine, Judge>(view, style_of(view), seed, seconds, poll);
}

// With more than two sides the solver would have all the others in league, and call most moves
// lost.
template <class Worth>
void add_solver(Question<Judge>& question, const View& view, Objective objective, Worth worth) {
  if (view.rules.variant != Variant::kDouDizhu && popcount(view.turns.live) > 2) return;
  const Goal goal = Goal::of(view.rules, view.seat, objective);
  question.solve = solving<Prover>([goal](const State&) { return goal; }, worth);
}

// Of the other seats that are still in, the share that a seat with this place finishes ahead of.
auto share_beaten(const View& view) {
  return [players = view.players(), rivals = popcount(view.turns.live) - 1](double place) {
    return (players - place) / rivals;
  };
}

// Once a seat is out the win has gone, and `usual` gives way to the share beaten.
void play_for(Question<Judge>& question, const View& view, double Outlook::* usual) {
  question.worth = usual;
  if (view.finished)
    question.worth = [share = share_beaten(view)](const Outlook& end) { return share(end.score); };
}

}  // namespace

Advice<Move> advise(const View& view, Objective objective, const AdviceRequest& request,
                    const Poll& poll) {
  const Stopwatch clock;
  Question<Judge> question = ask(view, request.seed, request.limits.seconds, poll);
  add_other_moves(question, view, most_advised(request), request.seed, poll);
  question.worth = objective == Objective::kWin ? &Outlook::win : &Outlook::score;
  if (objective == Objective::kPlace) {
    question.sign = -1;
    question.win_size = popcount(view.turns.live) - 1;
  } else if (objective == Objective::kPayoff) {
    question.worth = &Outlook::payoff;
    question.horizon = kWholeDeal;  // the critic does not foresee bombs
    question.win_size = 2 * Stake::of(view.rules, view.seat).raised(view.bombs);
  }
  add_solver(question, view, objective, std::identity());
  return Adviser(question, request, clock, poll).advise();
}

Advice<Move> assess(const View& view, const Move& made, const AdviceRequest& request,
                    const Poll& poll) {
  const Stopwatch clock;
  Question<Judge> question = ask(view, request.seed, request.limits.seconds, poll);
  challenge(question, made);
  play_for(question, view, &Outlook::win);
  return Adviser(question, request, clock, poll).advise();
}

Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll) {
  if (view.count_moves() == 1) return expert_move(view);
  if (const auto move = certain_win(view)) return *move;
  const Stopwatch clock;
  Question<Judge> question = ask(view, seed, limits.seconds, poll);
  play_for(question, view, &Outlook::utility);
  if (view.finished)
    add_solver(question, view, Objective::kPlace, share_beaten(view));
  else
    add_solver(question, view, Objective::kWin, std::identity());
  widen_if_open(question, view, poll);
  return Search(question, style_of(view), limits, clock, seed, poll).choose();
}

}  // namespace shangyou::climbing

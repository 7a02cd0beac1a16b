#include "shangyou/shengji/bots/search.hpp"

#include "shangyou/infer/adviser.hpp"
#include "shangyou/infer/assessor.hpp"
#include "shangyou/infer/search_policy.hpp"
#include "shangyou/shengji/bots/model.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/facts.hpp"

namespace shangyou::shengji {
namespace {

// Of a playout, in moves, so about two tricks. The critic waits for the end of a trick.
constexpr int kHorizon = 8;

// The expert's burial; then its best with each suit emptied, or emptied but for its top cards, and
// with each face buried; and the greedy one.
std::vector<Cards> plausible_burials(const View& view, const net::Networks* networks) {
  std::vector<Cards> burials;
  const auto add = [&](Cards burial) {
    if (!std::ranges::count(burials, burial)) burials.push_back(burial);
  };
  const auto complete = [&](Cards first) {
    View rest = view;
    rest.hand -= first;
    rest.kitty = first;
    if (first.size() <= view.rules.kitty) add(expert_burial(rest, networks));
  };
  complete({});
  for (int suit = 0; suit < kTrumps; ++suit)
    if (const Faces faces = view.order.suit_faces(suit)) {
      complete(view.hand & faces);
      complete(view.hand & (faces ^ highest_bit(faces)));
      complete((view.hand & (faces ^ highest_bit(faces))) & ~view.hand.pairs());
    }
  add(greedy_burial(view));
  for (Faces left = view.hand.faces() & ~view.order.trumps(); left; left &= left - 1)
    complete(view.hand & lowest_bit(left));
  return burials;
}

Question<Judge> ask(const View& view, const AdviceRequest& request) {
  return question_of<Engine>(view, Judge{request.networks}, kHorizon, request.belief);
}

Question<Judge> ask(const OpeningView& view, const AdviceRequest& request) {
  const net::Networks* networks = request.networks;
  Question<Judge> question{.judge = {networks}, .seat = view.seat};
  question.draw = [&view](Random& random, const Poll&) { return sample_opening(view, random); };
  std::vector<Cards> moves =
      view.named ? plausible_burials(*view.named, networks) : view.auction.moves(view.hand);
  if (!view.named) {
    const auto experts =
        std::ranges::find(moves, expert_bid(view.auction, view.hand, view.dealer, networks));
    std::rotate(moves.begin(), experts, experts + 1);
  }
  for (const Cards move : moves) question.candidates.push_back({move, kStyle.handicap});
  question.shortlist = moves.size() < view.count_moves();
  return question;
}

void play_for(Question<Judge>& question, const Rules& rules, Objective objective, bool attacks) {
  if (objective == Objective::kWin) return question.ask_for_chance();
  question.worth = &Outlook::score;
  question.sign = attacks ? 1 : -1;
  question.win_size = 30 * rules.decks;
}

template <class Worth>
void add_solver(Question<Judge>& question, Objective objective, Worth worth) {
  const auto goal_in = [seat = question.seat, objective](const State& world) {
    return Goal::of(world, seat, objective);
  };
  question.solve = solving<Prover>(goal_in, worth);
}

std::optional<Assessment<Move>> assess_chance(const auto& view, Move made,
                                              const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  Question<Judge> question = ask(view, request);
  question.ask_for_chance();
  return Assessor(question, made, kCostlyChance, request, clock, poll).assess();
}

}  // namespace

Advice<Move, State> advise(const View& view, Objective objective, const AdviceRequest& request,
                           const Poll& poll) {
  const Stopwatch clock;
  const bool attacks = view.attacks(view.seat);
  Question<Judge> question = ask(view, request);
  add_other_moves(question, view, most_advised(request), request.seed, poll);
  play_for(question, view.rules, objective, attacks);
  add_solver(question, objective, std::identity());
  return Adviser(question, request, clock, poll).advise<State>();
}

Advice<Move, State> advise(const OpeningView& view, Objective objective,
                           const AdviceRequest& request, const Poll& poll) {
  const Stopwatch clock;
  Question<Judge> question = ask(view, request);
  play_for(question, view.rules(), objective, !Rules::same_side(view.seat, view.first_dealt_to()));
  return Adviser(question, request, clock, poll).advise<State>();
}

std::optional<Assessment<Move>> assess(const View& view, Move made, const AdviceRequest& request,
                                       const Poll& poll) {
  return assess_chance(view, made, request, poll);
}

std::optional<Assessment<Move>> assess(const OpeningView& view, Move made,
                                       const AdviceRequest& request, const Poll& poll) {
  return assess_chance(view, made, request, poll);
}

Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll,
                 const net::Networks* networks) {
  if (view.count_moves() == 1) return expert_move(view, {}, networks);
  const Stopwatch clock;
  Question<Judge> question = question_of<Engine>(view, Judge{networks}, kHorizon, true);
  if (question.certain) return question.candidates[0].move;
  question.worth = &Outlook::utility;
  add_solver(question, Objective::kPoints, [&](int points) {
    return Model::final_utility(view.rules, points, view.attacks(view.seat));
  });
  widen_if_open(question, view, poll);
  return Search(question, limits, clock, seed, poll).choose();
}

}  // namespace shangyou::shengji

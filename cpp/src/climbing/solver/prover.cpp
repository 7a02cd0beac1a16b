#include "shangyou/climbing/solver/prover.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "shangyou/climbing/position.hpp"
#include "shangyou/climbing/solver/stake.hpp"
#include "shangyou/climbing/solver/subteams.hpp"
#include "shangyou/core/errors.hpp"
#include "shangyou/search/literal.hpp"

namespace shangyou::climbing {
namespace {

// A question is set up with room for any table, and is searched with room for just enough seats.
using Root = Node<kMostPlayers>;

Root make_root(const Goal& goal, const State& state, int outs_to_lose = 1) {
  const int players = state.players();
  const auto turned = [&](int seat) { return (seat + players - goal.solo) % players; };
  Root node{
      .hands = {}, .turns = state.turns, .outs_to_lose = static_cast<std::uint8_t>(outs_to_lose)};
  if (state.rules.has_teams()) node.team_bits = 1;
  node.turns.live = node.turns.locked = node.turns.on_last_card = 0;
  for (int seat = 0; seat < players; ++seat) {
    node.hands[turned(seat)] = state.hands[seat];
    if (state.hands[seat]) node.turns.live |= seat_bit(turned(seat));
    if (state.turns.locked & seat_bit(seat)) node.turns.locked |= seat_bit(turned(seat));
    if (state.turns.on_last_card & seat_bit(seat))
      node.turns.on_last_card |= seat_bit(turned(seat));
  }
  node.turns.turn = turned(state.turn());
  if (!state.turns.leading()) node.turns.by = turned(state.turns.by);
  return node;
}

// Nothing is deferred at a root.
template <int N>
Node<N> with_seats(const Root& root) {
  Node<N> node{.hands = {},
               .turns = root.turns,
               .outs_to_lose = root.outs_to_lose,
               .widening = root.widening,
               .team_bits = root.team_bits};
  std::copy_n(root.hands.begin(), N, node.hands.begin());
  return node;
}

// The landlord scores `target` or more by a win with that many raises, or, if it is below 0, by
// denying the peasants a win with as many.
StakeNode make_stake_node(const Goal& goal, const State& state, int target) {
  const bool solo_raises = target >= 0;
  const int other_side = solo_raises;
  const int plays = State::kPlaysCounted[other_side] - state.plays[other_side];
  return {with_seats<3>(make_root(goal, state)), solo_raises, std::abs(target) - state.bombs,
          state.rules.spring ? plays : 0};
}

void refuse_vast_hands(const State& state) {
  constexpr std::uint64_t kMostLeads = 1'000'000;
  constexpr int kAlwaysFew = 10;  // cards
  for (const Hand hand : state.hands)
    if (const auto leads = size(hand) > kAlwaysFew ? count_plays(state.rules, hand, {}) : 0;
        leads > kMostLeads)
      throw too_many_leads(to_text(hand), leads, kMostLeads);
}

}  // namespace

struct Prover::Impl {
  Thresholds thresholds;
  Shortcuts shortcuts;
  TranspositionTable table;
  std::vector<Caches> caches{};                  // one for each thread
  std::optional<LiteralProver<Goal>> literal{};  // in place of those two, without `shortcuts.nodes`

  // How a large question was last answered, by the answer.
  struct Method {
    Seats idle = 0;
    Widening widening{};
  };
  std::array<Method, 2> methods{};

  // Calls prove(caches, path) on each thread.
  template <class Prove>
  bool on_all_threads(Budget& budget, const Poll& poll, Prove prove) {
    return prove_in_parallel(
        std::ssize(caches), thresholds.polls_before_threads, budget, poll,
        [&](int worker, SearchPath& path) { return prove(caches[worker], path); });
  }

  // With two hands a poor move is refuted soon enough, and widening gains nothing.
  template <int N>
  bool widens(const Rules& rules, const Node<N>& node) const {
    const int cards = size(std::reduce(node.hands.begin(), node.hands.end()));
    return rules.players > 2 && cards >= thresholds.cards_for_widening;
  }

  template <int N, class Prove>
  bool widening_if_large(const Rules& rules, Node<N> node, Prove prove) const {
    if (!widens(rules, node)) return prove(node);
    return WideningSchedule(shortcuts).run([&](Widening widening) {
      node.widening = widening;
      return prove(node);
    });
  }

  template <int N>
  bool search(const Rules& rules, const Root& root, Caches& own, SearchPath& path) {
    return WinSearch<N>(rules, shortcuts, table, own).prove(with_seats<N>(root), path);
  }

  SHANGYOU_NOINLINE bool search(const Rules& rules, const Root& root, Budget& budget,
                                const Poll& poll) {
    return on_all_threads(budget, poll, [&](Caches& own, SearchPath& path) {
      if (rules.players == 2) return search<2>(rules, root, own, path);
      if (rules.players == 3) return search<3>(rules, root, own, path);
      if (rules.players <= 5) return search<5>(rules, root, own, path);
      return search<kMostPlayers>(rules, root, own, path);
    });
  }

  bool solo_wins(const Rules& rules, const Root& root, Budget& budget, const Poll& poll) {
    if (!widens(rules, root)) return search(rules, root, budget, poll);
    Method latest;
    const auto prove = [&](const Root& node, const Poll& own_poll) {
      latest = {static_cast<Seats>(root.turns.live & ~node.turns.live), node.widening};
      return search(rules, node, budget, own_poll);
    };
    // Subteams are as sound in the pattern games, but save no time there.
    const bool answer =
        shortcuts.idle_teammates && rules.plays_sets() && root.outs_to_lose == 1
            ? prove_with_subteams(rules, shortcuts, root, thresholds.polls_before_subteams, poll,
                                  prove)
            : widening_if_large(rules, root, [&](const Root& node) { return prove(node, poll); });
    methods[answer] = latest;
    return answer;
  }

  // A proof by a subteam or a duel is in the table only without the idle hands, and one by a narrow
  // search only with that width. So a position within such a proof is asked about in the same way.
  bool confirms(const Rules& rules, Root root, bool answer, Budget& budget, const Poll& poll) {
    if (!widens(rules, root)) return false;
    root.widening = methods[answer].widening;
    const Seats team = root.turns.live & ~seat_bit(0);
    const auto wins_without = [&](Seats idle) {
      const auto node = idle && idle != team ? without_seats(rules, root, idle) : std::nullopt;
      return node && !search(rules, *node, budget, poll);
    };
    if (!answer && shortcuts.idle_teammates && root.outs_to_lose == 1) {
      if (wins_without(methods[answer].idle & team)) return true;
      for (Seats left = team; left; left &= left - 1)
        if (wins_without(team & ~lowest_bit(left))) return true;
    }
    return search(rules, root, budget, poll) == answer;
  }

  bool stake_is_reached(const Rules& rules, const StakeNode& root, Budget& budget,
                        const Poll& poll) {
    return on_all_threads(budget, poll, [&](Caches& own, SearchPath& path) {
      WinSearch<3> wins(rules, shortcuts, table, own);
      const auto solo_wins = [&](const Node<3>& start, SearchPath& here) {
        return widening_if_large(rules, start,
                                 [&](const Node<3>& node) { return wins.prove(node, here); });
      };
      return ProofSearch<StakeProblem>(rules, shortcuts, table, own, solo_wins).prove(root, path);
    });
  }
};

Prover::Prover(const Rules& rules, std::size_t memory, int threads, const Thresholds& thresholds)
    : impl_(new Impl{thresholds,
                     Shortcuts(rules, thresholds.withheld_assumptions),
                     {memory / 8 * 7, threads > 1, thresholds.largest_bucket}}) {
  if (!impl_->shortcuts.nodes) {
    impl_->literal.emplace(memory / 4 * 3);
    return;
  }
  for (int thread = 0; thread < threads; ++thread)
    impl_->caches.emplace_back(rules, impl_->shortcuts, memory / 16 / threads);
}

Prover::~Prover() = default;

bool Prover::reaches(const Goal& goal, const State& state, int target, Budget& budget,
                     const Poll& poll) {
  if (state.rules.plays != Plays::kPlain) refuse_vast_hands(state);
  if (impl_->literal) return impl_->literal->reaches(goal, state, target, budget, poll);
  if (goal.objective == Objective::kPayoff)
    return impl_->stake_is_reached(state.rules, make_stake_node(goal, state, target), budget, poll);
  const int outs = 1 - target - state.finished;
  return impl_->solo_wins(state.rules, make_root(goal, state, outs), budget, poll);
}

bool Prover::confirms(const Goal& goal, const State& state, int target, bool answer, Budget& budget,
                      const Poll& poll) {
  return !impl_->literal && goal.objective != Objective::kPayoff &&
         impl_->confirms(state.rules, make_root(goal, state, 1 - target - state.finished), answer,
                         budget, poll);
}

int Prover::guess(const Goal& goal, const State& state) const {
  return goal.objective == Objective::kPayoff ? state.bombs : goal.range(state).high;
}

void Prover::each_liked(const Goal& goal, const State& state, int score, Visitor<Move> visit) {
  if (impl_->literal) return void(impl_->literal->each_move(state, visit));
  const Root root = make_root(goal, state);
  const bool wins_a_stake = state.rules.has_stake() && goal.raises(state) == (score >= 0);
  const auto liking = [&](const Move& move) {
    return tie_break(state.rules, impl_->shortcuts, root, move, wins_a_stake,
                     impl_->caches[0].decompositions);
  };
  std::vector<Candidate<Play>> moves;
  list_legal_moves(root.situation(state.rules), moves);
  // A heap of each move's liking and minus its index, so that of equals the first listed is on top.
  std::vector<std::pair<decltype(liking({})), int>> heap;
  for (int index = 0; index < std::ssize(moves); ++index)
    heap.emplace_back(liking(moves[index].move), -index);
  std::ranges::make_heap(heap);
  for (; !heap.empty(); heap.pop_back()) {
    std::ranges::pop_heap(heap);
    if (!visit(moves[-heap.back().second].move)) return;
  }
}

}  // namespace shangyou::climbing

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/facts.hpp"
#include "shangyou/core/text.hpp"
#include "shangyou/core/visitor.hpp"
#include "shangyou/search/budget.hpp"
#include "shangyou/search/goal.hpp"

// A side's reply to every defence, and the check of it. Nothing here uses the solver.
//
// A *defence* is all that the other side does between two of our moves, as in "1:K;2:pass". It has
// no moves when we move twice running. A node stands for every position that its parent's branch
// leads to, so the defences that get the same replies share one subtree.

namespace shangyou {

struct StrategyTree {
  // In place of a node's index.
  static constexpr int kSecured = -1;     // whatever follows, the promise is kept
  static constexpr int kUnfinished = -2;  // a limit stopped the search

  // A position takes the first branch that fits it.
  struct Branch {
    std::vector<std::string> defences;
    std::vector<Condition> conditions;
    int seat = 0;  // to move
    std::string move;
    int then = kUnfinished;
  };

  int root = kUnfinished;
  std::vector<std::vector<Branch>> nodes;
};

// That one side can force a value, or one that is better for it.
template <Goal G>
struct Promise {
  using State = typename G::State;

  G goal;
  bool raises = true;  // the score
  int value = 0;

  bool wants_more() const { return raises == value_rises_with_score(goal); }
  bool is_ours(const State& state) const { return goal.raises(state) == raises; }
  bool is_kept(const State& state) const {
    const Bounds left = goal.value(goal.range(state));
    return wants_more() ? left.low >= value : left.high <= value;
  }
};

// Calls arrive(state, defence, note) at the end of each defence from a state, unless the promise is
// kept by then. Each move on the way is shown to step(note, move, text), which gives the next note.
template <Goal G, class Note, class Step, class Arrive>
void each_defence(const Promise<G>& promise, const typename G::State& state, Note note,
                  Meter& meter, Step step, Arrive arrive, const std::string& so_far = "") {
  using Move = typename G::State::Move;
  meter.count_node();
  if (promise.is_kept(state)) return;
  if (state.is_over() || promise.is_ours(state)) return arrive(state, so_far, note);
  const std::string start =
      so_far + (so_far.empty() ? "" : ";") + std::to_string(state.turn()) + ':';
  const auto follow = [&](const Move& move) {
    const std::string text = text_in(state, move);
    each_defence(promise, after(state, move), step(note, move, text), meter, step, arrive,
                 start + text);
    return true;
  };
  state.each_move(Visitor<Move>(follow));
}

// Drops each item whose state, by state_of(item), an earlier one has.
template <class Item, class StateOf>
void drop_repeats(std::vector<Item>& items, StateOf state_of) {
  std::unordered_multimap<Word, std::size_t> kept_by_hash;
  kept_by_hash.reserve(items.size());
  std::size_t kept = 0;
  for (const Item& item : items) {
    const auto& state = std::invoke(state_of, item);
    const Word hash = state.hash();
    const auto [first, end] = kept_by_hash.equal_range(hash);
    if (std::any_of(first, end,
                    [&](auto at) { return std::invoke(state_of, items[at.second]) == state; }))
      continue;
    kept_by_hash.emplace(hash, kept);
    items[kept++] = item;
  }
  items.resize(kept);
}

// A tree that has been followed through every position, by the rules alone.
template <Goal G>
class Strategy {
 public:
  using State = typename G::State;
  using Move = typename State::Move;

  // How a branch's move is made in its positions, a bit each. None if no position takes it.
  enum Manner : std::uint8_t { kLeads = 1, kFollows = 2, kKeepsCards = 4 };

  // Throws an Error that shows a line on which the tree fails, or LimitReached.
  Strategy(const Promise<G>& promise, const State& start, StrategyTree tree, std::size_t most_bytes,
           Budget& budget, const Poll& poll);

  const Promise<G>& promise() const { return promise_; }
  const State& start() const { return start_; }
  const StrategyTree& tree() const { return tree_; }
  bool is_complete() const { return complete_; }
  std::size_t decisions() const { return decisions_.size(); }
  int manner(std::size_t node, std::size_t branch) const { return manners_.at(node).at(branch); }
  // Every move in the tree, by its text.
  const std::map<std::string, Move>& moves() const { return moves_; }

  // Nothing unless following the strategy reaches the state. Once the promise is kept, any move
  // does.
  std::optional<Move> move_in(const State& state) const;

 private:
  // A state is kept as the last of the moves that lead to it, which takes a tenth of the memory.
  using Step = std::uint32_t;
  struct Link {
    Step earlier;
    Move move;
  };
  struct Reached {
    State state;
    Step step;
  };
  static constexpr Step kStart = 0;

  // A family may have `without_score`, which drops the points that have been won so far.
  static Word hash_of(const State& state) {
    if constexpr (requires { without_score(state); })
      return without_score(state).hash();
    else
      return state.hash();
  }
  bool is_as_good(const State& state, const State& planned) const {
    if constexpr (requires { without_score(state); })
      return without_score(state) == without_score(planned) &&
             (promise_.raises ? state.points >= planned.points : state.points <= planned.points);
    else
      return state == planned;
  }

  Step extend(Step earlier, const Move& move, const std::string& text);
  // With the moves as text, if `line` is not null.
  State replay(Step step, std::string* line = nullptr) const;
  [[noreturn]] void refuse(Step step, const std::string& fault) const;
  // Gives the positions after each branch's move.
  std::vector<std::vector<Reached>> follow(int node, const std::vector<Reached>& from,
                                           Meter& meter);

  Promise<G> promise_;
  State start_;
  StrategyTree tree_;
  std::size_t most_links_;
  bool complete_ = true;
  std::vector<Link> links_{1};
  std::vector<std::pair<Word, Step>> decisions_;  // a state's hash and our move in it, sorted
  std::vector<std::vector<std::uint8_t>> manners_;
  std::map<std::string, Move> moves_;
};

template <Goal G>
Strategy<G>::Strategy(const Promise<G>& promise, const State& start, StrategyTree tree,
                      std::size_t most_bytes, Budget& budget, const Poll& poll)
    : promise_(promise),
      start_(start),
      tree_(std::move(tree)),
      most_links_(std::min<std::size_t>(most_bytes / (2 * sizeof(Link)), UINT32_MAX)) {
  for (const auto& branches : tree_.nodes) manners_.emplace_back(branches.size());
  Meter meter(budget, poll);
  std::vector<std::pair<int, std::vector<Reached>>> waiting{{tree_.root, {{start, kStart}}}};
  while (!waiting.empty()) {
    auto [node, from] = std::move(waiting.back());
    waiting.pop_back();
    if (node == StrategyTree::kUnfinished) {
      complete_ = false;
      continue;
    }
    if (node < StrategyTree::kUnfinished || node >= std::ssize(tree_.nodes))
      refuse(from[0].step, concat("the strategy goes on to node ", node, ", which it lacks"));
    drop_repeats(from, &Reached::state);
    auto next = follow(node, from, meter);
    for (std::size_t branch = 0; branch < next.size(); ++branch)
      if (!next[branch].empty())
        waiting.emplace_back(tree_.nodes[node][branch].then, std::move(next[branch]));
  }
  std::ranges::sort(decisions_);
}

template <Goal G>
auto Strategy<G>::follow(int node, const std::vector<Reached>& from, Meter& meter)
    -> std::vector<std::vector<Reached>> {
  std::span<const StrategyTree::Branch> branches;
  if (node != StrategyTree::kSecured) branches = tree_.nodes[node];
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_defence;
  for (std::size_t index = 0; index < branches.size(); ++index)
    for (const std::string& defence : branches[index].defences)
      by_defence[defence].push_back(index);

  std::vector<std::vector<Reached>> next(branches.size());
  const auto reply = [&](std::size_t index, const State& state, Step step) {
    const std::string& text = branches[index].move;
    Move made;
    const auto differs = [&](const Move& move) { return text_in(state, made = move) != text; };
    if (state.each_move(Visitor<Move>(differs)))
      refuse(step, concat("the strategy's move ", quote(text), " is not a legal one"));
    const Reached& reached =
        next[index].emplace_back(Reached{after(state, made), extend(step, made, text)});
    decisions_.emplace_back(hash_of(state), reached.step);
    manners_[node][index] |= (is_at_a_lead(state) ? kLeads : kFollows) |
                             (reached.state.hands[state.turn()] ? kKeepsCards : 0);
  };
  const auto arrive = [&](const State& state, const std::string& defence, Step step) {
    if (state.is_over()) refuse(step, "the game ends short of the strategy's promise");
    if (const auto found = by_defence.find(defence); found != by_defence.end())
      for (const std::size_t index : found->second) {
        const auto& conditions = branches[index].conditions;
        const StateFacts facts = conditions.empty() ? StateFacts() : facts_of(state);
        if (branches[index].seat == state.turn() &&
            std::ranges::all_of(conditions, [&](const auto& each) { return each.is_met(facts); }))
          return reply(index, state, step);
      }
    refuse(step, concat("the strategy has no move for seat ", state.turn()));
  };
  for (const auto& [state, step] : from)
    each_defence(promise_, state, step, meter, std::bind_front(&Strategy::extend, this), arrive);
  return next;
}

template <Goal G>
auto Strategy<G>::extend(Step earlier, const Move& move, const std::string& text) -> Step {
  if (links_.size() >= most_links_) throw LimitReached{};
  moves_.try_emplace(text, move);
  links_.push_back({earlier, move});
  return static_cast<Step>(links_.size() - 1);
}

template <Goal G>
auto Strategy<G>::replay(Step step, std::string* line) const -> State {
  if (step == kStart) return start_;
  const State before = replay(links_[step].earlier, line);
  if (line) line->append(line->empty() ? 0 : 1, ';').append(text_in(before, links_[step].move));
  return after(before, links_[step].move);
}

template <Goal G>
void Strategy<G>::refuse(Step step, const std::string& fault) const {
  std::string line;
  replay(step, &line);
  throw Error(Reason("strategy_fails", "{}, {}",
                     line.empty() ? "at the start" : concat("after ", line), fault)
                  .with("moves", line));
}

template <Goal G>
auto Strategy<G>::move_in(const State& state) const -> std::optional<Move> {
  const Word hash = hash_of(state);
  for (auto at = std::ranges::lower_bound(decisions_, std::pair(hash, kStart));
       at != decisions_.end() && at->first == hash; ++at)
    if (is_as_good(state, replay(links_[at->second].earlier))) return links_[at->second].move;
  if (state.rules != start_.rules || !promise_.is_kept(state)) return std::nullopt;
  std::optional<Move> first;
  const auto take = [&](const Move& move) { return !(first = move); };
  state.each_move(Visitor<Move>(take));
  return first;
}

}  // namespace shangyou

#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shangyou/core/game.hpp"
#include "shangyou/infer/advice.hpp"
#include "shangyou/infer/shuffle.hpp"
#include "shangyou/infer/worlds.hpp"
#include "shangyou/net/expert.hpp"
#include "shangyou/search/solver.hpp"
#include "shangyou/sim/deals.hpp"
#include "shangyou/sim/run.hpp"

// All that the templates of sim/ and the bindings ask of a family of games.

namespace shangyou {

// What one seat knows of a state. Its moves are those of the mover that leak nothing.
template <class View, class State>
concept SeatView = std::regular<View> && requires(const View view, const State state) {
  View(state, int{});
  view.history.events();
  { view.seat } -> std::convertible_to<int>;
  { view.to_move() } -> std::same_as<bool>;
  { view.count_moves() } -> std::convertible_to<std::uint64_t>;
  {
    view.each_move([](const typename State::Move&) { return true; })
  } -> std::same_as<bool>;
};

// The states that give a view: one at random, or each with its chance.
template <class Sampler, class View, class State>
concept WorldSampler = requires(const Sampler sampler, const View view, Random random,
                                const WorldVisit<State> visit, const Poll poll) {
  Sampler(view);
  { sampler.draw(random, poll) } -> std::same_as<State>;
  { sampler.each_world(std::uint64_t{}, visit, poll) } -> std::same_as<bool>;
};

struct NamedPattern {
  std::string name;
  int bit;
};

// The rules' part in studies.
template <class S, class Rules, class State>
concept GameStudies =
    requires(const Rules rules, const State state, Random random, std::int8_t* counts) {
      // The patterns that a hand can hold, each with its bit in `held_patterns`.
      { S::patterns(rules) } -> std::same_as<std::vector<NamedPattern>>;
      { S::held_patterns(state, int{}) } -> std::same_as<Word>;
      // A hand's copies of each face, in the order of a deck.
      S::count_faces(state, int{}, counts);
      { S::kFaces } -> std::convertible_to<int>;
      // A position with so many cards in every hand and a seat to lead, if this deal gives one.
      // Throws Error for more cards than a deal gives.
      { S::endgame(state, std::int64_t{}, random) } -> std::same_as<std::optional<State>>;
      // Is the solver's value a win for the side of the seat to move?
      { S::mover_wins(state, std::int64_t{}) } -> std::same_as<bool>;
    };

// For each level of opponent below the top, from the lowest, its `Policy::lapses`.
// `bench/ladder.py --levels` measures the result.
inline constexpr int kLevels = 8;
using Lapses = std::array<int, kLevels - 1>;

template <class E>
concept Engine = GameState<typename E::State> && SeatView<typename E::View, typename E::State> &&
                 WorldSampler<typename E::Sampler, typename E::View, typename E::State> &&
                 Prover<typename E::Prover> &&
                 ConstrainedDealing<typename E::Dealing, typename E::Rules, typename E::State> &&
                 GameStudies<typename E::Studies, typename E::Rules, typename E::State> &&
                 requires(const typename E::Rules rules, typename E::State state, Random random,
                          std::int32_t* row, typename E::Recall recall,
                          const net::Networks* networks, MoveLog log) {
                   { rules.players } -> std::convertible_to<int>;
                   { rules.same_side(int{}, int{}) } -> std::same_as<bool>;
                   { state.won(int{}) } -> std::same_as<bool>;
                   { state.payoff(int{}) } -> std::convertible_to<std::int64_t>;
                   { state.role(int{}) } -> std::same_as<std::string_view>;
                   { E::deal(rules, random) } -> std::same_as<typename E::State>;
                   // Decided from the view of the seat to move.
                   { E::greedy_move(state) } -> std::same_as<typename E::State::Move>;
                   { E::beginner_move(state) } -> std::same_as<typename E::State::Move>;
                   { E::lapses_of(rules) } -> std::same_as<Lapses>;
                   // The same, with what the seats remember of the moves since some state.
                   requires std::constructible_from<typename E::Recall, decltype(state)>;
                   recall.note(state, state.random_move(random));
                   {
                     E::expert_move(state, recall, networks)
                   } -> std::same_as<typename E::State::Move>;
                   {
                     E::expert_scores(typename E::View(), recall, networks)
                   } -> std::same_as<std::span<const Scored<typename E::State::Move>>>;
                   {
                     E::search_move(typename E::View(), SearchLimits{}, Word{}, Poll{}, networks)
                   } -> std::same_as<typename E::State::Move>;
                   {
                     E::believed_worlds(typename E::View(), networks)
                   } -> std::same_as<std::shared_ptr<const Worlds<typename E::State>>>;
                   // Plays to the end with the moves that `random_move` would give, and returns
                   // their number.
                   { E::play_randomly(state, random) } -> std::same_as<int>;
                   // The results of a deal: `report` fills a row from its first and last states,
                   // and the number of its moves.
                   { E::columns(rules) } -> std::same_as<std::vector<Column>>;
                   E::report(state, state, int{}, row);
                   // For a run's log: a move between two states, and the names of the patterns'
                   // numbers.
                   E::log_play(log, state, state.random_move(random), state);
                   { E::logged_patterns() } -> std::same_as<Names>;
                 };

}  // namespace shangyou

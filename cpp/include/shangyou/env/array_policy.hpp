#pragma once

#include <functional>
#include <memory>
#include <numeric>
#include <vector>

#include "shangyou/env/step_writer.hpp"

namespace shangyou {

// A policy's choices, by a function that is shown a step and gives an action for each table. It is
// asked again about those whose moves need more actions.
template <GameEncoding C>
struct ArrayChooser {
  using State = typename C::Engine::State;
  using Writer = StepWriter<C>;

  std::shared_ptr<const C> encoding;
  StepExtras extras;
  // The context and the seat are those of the step's first table.
  std::function<std::vector<std::int64_t>(BatchStep, const PolicyContext&, int seat)> function;

  std::vector<typename State::Move> choose_each(std::span<const Request<State>> requests,
                                                const PolicyContext& context) const;
  typename State::OpeningMove open(const typename State::OpeningView& view,
                                   const PolicyContext& context) const;

 private:
  std::vector<std::int64_t> ask(Writer& writer, BatchStep step,
                                const PolicyContext& context) const {
    const int seat = step.seats[0];
    auto actions = function(std::move(step), context, seat);
    try {
      writer.check(actions);
    } catch (const IllegalMoveError& error) {
      throw IllegalMoveError("policy_illegal",
                             "in a step from {} {index}, the policy of seat {seat} gave no legal "
                             "action: {}",
                             context.unit, context.index, seat, error.what());
    }
    return actions;
  }
};

template <GameEncoding C>
auto ArrayChooser<C>::choose_each(std::span<const Request<State>> requests,
                                  const PolicyContext& context) const
    -> std::vector<typename State::Move> {
  if (extras.hands && requests[0].is_guess)
    throw Error("bad_argument", "a policy that reads {argument} cannot choose from a view",
                "hands");
  struct Asked {
    std::size_t request;
    typename C::PartialMove partial{};
    typename Writer::Scores scores{};
  };
  std::vector<Asked> asked;
  asked.reserve(requests.size());
  while (asked.size() < requests.size()) asked.push_back({asked.size()});

  std::optional<Crew> alone;
  Writer writer(*encoding, extras, context.crew ? *context.crew : alone.emplace(1));
  std::vector<typename State::Move> moves(requests.size());
  while (!asked.empty()) {
    BatchStep step =
        writer.write(asked.size(), context.poll, [&](std::size_t at, auto& row, auto&) {
          // The deals lie far apart, and have left the cache since their last move.
          const Request<State>& next = requests[asked[std::min(at + 1, asked.size() - 1)].request];
          prefetch_whole(*next.state);
          prefetch_whole(next.memory->recall);
          row.show(requests[asked[at].request], asked[at].partial, &asked[at].scores);
        });
    const auto actions = ask(writer, std::move(step),
                             {context.unit, requests[asked[0].request].index, context.poll});
    std::size_t unfinished = 0;
    for (std::size_t at = 0; at < asked.size(); ++at) {
      const State& state = *requests[asked[at].request].state;
      if (const auto move = encoding->take(state, state.hands[state.turn()], asked[at].partial,
                                           static_cast<int>(actions[at])))
        moves[asked[at].request] = *move;
      else
        std::swap(asked[unfinished++], asked[at]);
    }
    asked.erase(asked.begin() + unfinished, asked.end());
  }
  return moves;
}

template <GameEncoding C>
auto ArrayChooser<C>::open(const typename State::OpeningView& view,
                           const PolicyContext& context) const -> typename State::OpeningMove {
  Crew alone(1);
  Writer writer(*encoding, extras, alone);
  const auto own_hand = [&](int seat) {
    return seat == view.seat ? view.hand : decltype(view.hand){};
  };
  for (typename C::PartialMove partial{};;) {
    if (context.poll) context.poll();
    BatchStep step = writer.write(
        1, {}, [&](std::size_t, auto& row, auto&) { row.show(view, partial, own_hand); });
    const int action = static_cast<int>(ask(writer, std::move(step), context).front());
    if (const auto move = encoding->opening->take(view, partial, action)) return *move;
  }
}

}  // namespace shangyou

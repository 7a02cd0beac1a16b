#pragma once

#include <variant>

#include "climbing.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shengji.hpp"

// What Python may give as the start of a run's deals.

namespace shangyou::bindings {

template <class B>
struct StartOf {
  using Type = std::variant<Game<B>, Deals<B>, typename B::State, typename B::View>;
};
template <>
struct StartOf<Shengji> {
  using Type = std::variant<Game<Shengji>, Deals<Shengji>, shengji::State, shengji::View,
                            shengji::OpeningView>;
};
template <class B>
using Start = typename StartOf<B>::Type;

template <class B>
typename B::Rules rules_of(const Start<B>& start) {
  return std::visit(
      [](const auto& given) {
        if constexpr (requires { given.rules(); })
          return given.rules();
        else
          return given.rules;
      },
      start);
}

// It refers to the start and to the policies. A view's worlds are drawn by the `belief`, or else by
// fair shuffles. With `openers`, they name trump and bury.
template <class B>
Source<B> as_source(const Start<B>& start, bool belief = true,
                    Policies<typename B::State> openers = {}) {
  using State = typename B::State;
  Source<B> source{rules_of<B>(start)};
  const auto* deals = std::get_if<Deals<B>>(&start);
  if (const auto* state = std::get_if<State>(&start)) {
    source.draw = [state](Random&, const Poll&) { return *state; };
  } else if (const auto* view = std::get_if<typename B::View>(&start)) {
    source.draw = [worlds = worlds_of<B>(*view, belief)](Random& random, const Poll& poll) {
      return worlds->draw(random, poll);
    };
    source.history = view->history;
  } else if (deals) {
    source.draw = std::cref(*deals);
  }
  if (openers.empty()) return source;

  if constexpr (std::same_as<B, Shengji>) {
    if (const auto* view = std::get_if<shengji::OpeningView>(&start)) {
      source.open = [view, openers](Random& random, const Occasion& occasion) {
        return play_opening(sample_opening(*view, random), openers, random, occasion,
                            view->history);
      };
      return source;
    }
    if (deals || !start.index()) {
      const Deals<B> own = deals ? *deals : Deals<B>(source.rules, {});
      source.open = [own, openers](Random& random, const Occasion& occasion) {
        return deal_with_opening(own, openers, random, occasion);
      };
      return source;
    }
  }
  throw Error("no_opening",
              "only a fresh deal of Sheng Ji has an opening for the policies to play");
}

}  // namespace shangyou::bindings

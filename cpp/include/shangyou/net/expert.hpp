#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/net/odds.hpp"
#include "shangyou/net/shortlist.hpp"
#include "shangyou/net/weights.hpp"

// A learned player, for any family of games.

namespace shangyou {

// A result, or a prediction of one, in the game's own terms.
using Forecast = std::array<float, net::kMostOutputs>;

// How a family of games appears to the networks. Its State is a world: every hand, and what the
// seats remember.
template <class M>
concept ExpertModel =
    requires(typename M::State state, const typename M::Move move,
             std::vector<typename M::Move> moves, typename M::Actor& actor, net::Input input,
             net::Change change, net::Sum sum, const Forecast forecast) {
      { M::is_over(state) } -> std::same_as<bool>;
      { M::turn(state) } -> std::same_as<int>;
      M::play(state, move);
      // In training: a plainer player takes the seats that oppose this one.
      M::spar(state, int{});
      // The mover's view, with the moves worth scoring and the rows of the position and of each.
      { M::actor(state) } -> std::same_as<typename M::Actor>;
      actor.list(moves);
      actor.describe(input);
      actor.describe(move, change);
      // The critic judges only leaves. Forecasts for a seat are those of its viewpoint.
      { M::is_leaf(state) } -> std::same_as<bool>;
      { M::viewpoint(state, int{}) } -> std::same_as<int>;
      { M::result(state, int{}) } -> std::same_as<std::optional<Forecast>>;
      M::describe(state, int{}, sum);
      // A forecast from the critic's outputs, and the derivatives of its loss by them.
      { M::forecast(state, int{}, forecast) } -> std::same_as<Forecast>;
      { M::error(state, forecast, forecast) } -> std::same_as<Forecast>;
      // What a seat that chooses in the first state plays for, by the forecast in the second: about
      // 1 for a win, and 0 for a loss.
      { M::utility(state, state, forecast, int{}) } -> std::same_as<float>;
    };

// An actor that can also describe its moves roughly, for a Shortlist.
template <class Actor>
concept SketchingActor = requires(const Actor& actor) { actor.sketcher(); };

// The moves to be scored, of those that the actor lists.
enum class Scope { kAll, kShortlist };

// A move with the actor's opinion of it.
template <class Move>
struct Scored {
  Move move;
  std::int32_t score;  // in units of net::kOutputOne
  bool shortlisted = true;

  float logit() const { return static_cast<float>(score) / net::kOutputOne; }
};

template <class Move>
std::vector<Scored<Move>> best_first(std::span<const Scored<Move>> listed) {
  std::vector scores(listed.begin(), listed.end());
  std::ranges::stable_sort(scores, std::greater(), &Scored<Move>::score);
  return scores;
}

template <class Move>
const Move& best_scored(std::span<const Scored<Move>> scores) {
  return std::ranges::max_element(scores, {}, &Scored<Move>::score)->move;
}

// The same scores, but with the chosen move alone at the top, where it has 0. They are valid until
// the next call on this thread.
template <class Move>
std::span<const Scored<Move>> with_choice_on_top(std::span<const Scored<Move>> listed,
                                                 const Move& chosen) {
  thread_local std::vector<Scored<Move>> scores;
  scores.assign(listed.begin(), listed.end());
  const std::int64_t top = std::ranges::max(scores, {}, &Scored<Move>::score).score;
  constexpr std::int64_t kLeastGap = 1, kMostGap = 900 * net::kOutputOne;
  for (Scored<Move>& scored : scores)
    scored.score = -static_cast<std::int32_t>(std::clamp(top - scored.score, kLeastGap, kMostGap));
  const auto own = std::ranges::find(scores, chosen, &Scored<Move>::move);
  (own == scores.end() ? scores.emplace_back() : *own) = {chosen, 0};
  return scores;
}

// The networks at work, on the thread that makes it.
template <ExpertModel M>
class Expert {
 public:
  using State = typename M::State;
  using Move = typename M::Move;

  using Scored = shangyou::Scored<Move>;

  explicit Expert(const net::Networks& networks)
      : actor_(networks.actor), critic_(networks.critic) {}

  // In the order of listing. The result is valid until the next call on this thread.
  const std::vector<Scored>& score(typename M::Actor& actor) {
    return list_and_score(actor, [](const net::Accumulator&) {});
  }

  // The same with a shortlist, of the moves that have at least that chance of being best.
  const std::vector<Scored>& score(typename M::Actor& actor, float least_chance, Scope scope)
    requires SketchingActor<typename M::Actor>
  {
    return list_and_score(actor, [&](const net::Accumulator& position) {
      shortlist_.judge<Move>(actor_, position, moves_, actor.sketcher());
      std::size_t kept = 0;
      for (std::size_t index = 0; index < moves_.size(); ++index) {
        const bool shortlisted = shortlist_.has(index, least_chance);
        scored_[kept].move = moves_[index];
        scored_[kept].shortlisted = shortlisted;
        kept += shortlisted || scope == Scope::kAll;
      }
      scored_.resize(kept);
    });
  }

  Forecast forecast(const State& leaf, int viewpoint) const {
    if (const auto result = M::result(leaf, viewpoint)) return *result;
    net::Sum sum;
    M::describe(leaf, viewpoint, sum);
    const net::Accumulator shared = critic_.accumulate(sum);
    Forecast outputs{};
    for (const net::Change& part : sum.parts()) {
      const net::Outputs terms = critic_.evaluate(shared, sum.head, part);
      for (int at = 0; at < net::kMostOutputs; ++at)
        outputs[at] += static_cast<float>(terms[at]) / net::kOutputOne;
    }
    return M::forecast(leaf, viewpoint, outputs);
  }

 private:
  // `sift` may drop listed moves. A move with no rival needs no score.
  template <class Sift>
  const std::vector<Scored>& list_and_score(typename M::Actor& actor, Sift sift) {
    moves_.clear();
    actor.list(moves_);
    scored_.clear();
    for (const Move& move : moves_) scored_.push_back({move, 0});
    if (scored_.size() == 1) return scored_;
    net::Input input;
    actor.describe(input);
    const net::Accumulator position = actor_.accumulate(input);
    sift(position);
    if (scored_.size() == 1) return scored_;
    for (Scored& scored : scored_) {
      net::Change change;
      actor.describe(scored.move, change);
      scored.score = actor_.evaluate(position, input.head, change)[0];
    }
    return scored_;
  }

  template <class T>
  static T& buffer() {
    thread_local T kept;
    return kept;
  }

  const net::Network &actor_, &critic_;
  std::vector<Move>& moves_ = buffer<std::vector<Move>>();
  std::vector<Scored>& scored_ = buffer<std::vector<Scored>>();
  Shortlist& shortlist_ = buffer<Shortlist>();
};

}  // namespace shangyou

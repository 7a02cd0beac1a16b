#pragma once

#include "shangyou/infer/belief.hpp"
#include "shangyou/net/expert.hpp"

// A belief for games in which players keep their chains whole.
//
// Dealing a kind at a time begins chains that it cannot finish, so its hands have more loose cards
// than real ones. The network therefore also looks at each finished hand, and gives the odds that
// it is real and not dealt. Of a few deals, one is chosen by those odds, which is sampling
// importance resampling.

namespace shangyou {

template <class T>
concept HandEvidence =
    ViewEvidence<T> && requires(const T evidence, const typename T::State world, net::Input input) {
      // The rows of a holder's whole hand.
      evidence.describe_hand(int{}, world, input);
      // A choice among a few candidates follows the odds only part of the way, so they are raised
      // to a power, at which the viewer wins as often in the chosen worlds as in the true ones.
      { T::kCandidates } -> std::convertible_to<int>;
      { evidence.sharpness() } -> std::same_as<float>;
    };

template <HandEvidence Evidence>
class SiftedBelief final : public Worlds<typename Evidence::State> {
 public:
  using State = typename Evidence::State;

  // As for a Belief.
  SiftedBelief(const typename Evidence::View& view, const net::Network& network)
      : network_(network), dealer_(view, network) {}

  State draw(Random& random, const Poll& poll) const override {
    std::array<State, kCandidates> worlds;
    std::array<float, kCandidates> logits;
    const float sharpness = dealer_.evidence().sharpness();
    for (int index = 0; index < kCandidates; ++index)
      logits[index] = sharpness * logit_of(worlds[index] = dealer_.draw(random, poll));
    const auto chances = softmax(logits);
    double drawn = random.fraction();
    int chosen = 0;
    while (chosen < kCandidates - 1 && (drawn -= chances[chosen]) >= 0) ++chosen;
    return worlds[chosen];
  }

  // With every world at hand, the odds are followed all the way, and need no power.
  std::vector<Weighted<State>> list(std::uint64_t most, const Poll& poll) const override {
    return reweighted(dealer_.list(most, poll), poll, [&](const Weighted<State>& dealt) {
      return dealt.weight * portable_exp(logit_of(dealt.world));
    });
  }

  const Belief<Evidence>& dealer() const { return dealer_; }

  // Calls visit(input) for each look that the network takes at the world.
  template <class Visit>
  void each_hand(const State& world, Visit visit) const {
    for (int holder = 0; holder < dealer_.holders(); ++holder) {
      if (!dealer_.is_telling(holder)) continue;
      net::Input input;
      dealer_.evidence().describe_hand(holder, world, input);
      visit(input);
    }
  }

  // It is bounded, so that the network rules nothing out.
  float logit_of(const State& world) const {
    constexpr float kMost = 8;
    float sum = 0;
    each_hand(world, [&](const net::Input& input) {
      sum += static_cast<float>(network_.evaluate(input)[0]) / net::kOutputOne;
    });
    return std::clamp(sum, -kMost, kMost);
  }

 private:
  static constexpr int kCandidates = Evidence::kCandidates;

  const net::Network& network_;
  Belief<Evidence> dealer_;
};

}  // namespace shangyou

#pragma once

#include <array>
#include <memory>
#include <span>

#include "shangyou/core/random.hpp"
#include "shangyou/net/network.hpp"

namespace shangyou::net {

// A network's weights in floats, which learn by Adam and are rounded into the network after each
// step.
class Learner {
 public:
  static constexpr int kMostOptions = 8;
  using Scores = std::array<float, kMostOutputs>;

  // It goes on from the network's weights. The network must outlive it.
  explicit Learner(Network& network);
  ~Learner();

  // Starts again from random weights.
  void scatter(Random& random);

  // The outputs for each option of one decision. They are valid until the next call.
  std::span<const Scores> forward(const Input& shared, std::span<const Change> options);
  // Adds to the gradient, given the loss's derivatives by the outputs of the last `forward`.
  void backward(const Input& shared, std::span<const Change> options,
                std::span<const Scores> derivatives);
  // The same for one of the network's affinities. Only the sketch's rows learn from it.
  void backward(const Accumulator& shared, const Sketch& sketch, float derivative);
  // Applies the gradient, and clears it.
  void step(float rate);

  // The weights and Adam's averages, between steps.
  void save(std::string& bytes) const;
  // Takes those of a network of the `stored` dimensions off the front of `bytes`.
  void restore(std::string_view& bytes, const Dimensions& stored);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace shangyou::net

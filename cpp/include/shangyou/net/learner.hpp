#pragma once

#include <array>
#include <memory>
#include <span>

#include "shangyou/core/random.hpp"
#include "shangyou/net/network.hpp"

namespace shangyou::net {

// A network's weights in floats, which learn by Adam and are rounded into a Network after each
// step.
class Learner {
 public:
  static constexpr int kMostOptions = 8;
  using Scores = std::array<float, kOutputs>;

  Learner(Dimensions dimensions, Random& random);
  ~Learner();

  // Takes up the weights of a network with the same dimensions.
  void adopt(const Network& network);
  const Network& network() const;

  // The outputs for each option of one decision. They are valid until the next call.
  std::span<const Scores> forward(const Input& shared, std::span<const Change> options);
  // Adds to the gradient, given the loss's derivatives by the outputs of the last `forward`.
  void backward(const Input& shared, std::span<const Change> options,
                std::span<const Scores> derivatives);
  // Applies the gradient, and clears it.
  void step(float rate);

  // The weights and Adam's averages, between steps. `restore` takes them off the front of `bytes`.
  void save(std::string& bytes) const;
  void restore(std::string_view& bytes);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace shangyou::net

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "shangyou/core/bits.hpp"

namespace shangyou {

struct TrainingRun {
  Word seed = 0;
  std::uint64_t deals = 0;
  // From random weights, on a mix of house rules and numbers of seats, as the built-in networks are
  // trained. Otherwise the built-in ones go on learning under one game's rules.
  bool afresh = false;
};

// A run of training, which each engine's `make_trainer` starts. One thread at a time may use it.
class Trainer {
 public:
  virtual ~Trainer() = default;

  // Plays a few deals, some hundredths of a second's worth, and learns from them.
  virtual void learn_batch() = 0;
  virtual std::uint64_t deals_done() const = 0;
  // As a file for `load_weights`.
  virtual std::string weights() const = 0;

  // All that a trainer made for the same rules and run needs to go on from here. `restore` throws
  // Error for damaged bytes, and the trainer is then of no more use.
  virtual std::string save() const = 0;
  virtual void restore(std::string_view bytes) = 0;
};

}  // namespace shangyou

#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shangyou/net/learner.hpp"
#include "shangyou/net/weights.hpp"

namespace shangyou {

struct TrainingRun {
  enum Part : std::uint8_t { kAll, kPlay, kBelief };

  Word seed = 0;
  std::uint64_t deals = 0;
  bool afresh = false;  // from random weights, and not from the built-in ones
  // On a mix of house rules and numbers of seats, as the built-in networks are trained, and with
  // full steps. Otherwise it takes small steps under one game's rules.
  bool mixed = afresh;
  Part part = kAll;  // the networks that learn: the actor and the critic, the belief, or all three
};

// The training of some networks on deals of their own.
class Course {
 public:
  virtual ~Course() = default;

  // Plays a few deals, some hundredths of a second's worth, and learns from them.
  virtual void learn_batch() = 0;

 protected:
  Course(const TrainingRun& run, std::vector<net::Network*> networks);

  float progress() const { return static_cast<float>(done_) / static_cast<float>(run_.deals); }
  // A factor for the learning rate: it soon rises to 1, and falls to nothing by the last deal.
  float pace() const;

  const TrainingRun run_;
  std::uint64_t done_ = 0;
  std::deque<net::Learner> learners_;  // one for each of the networks

 private:
  friend class Trainer;

  std::vector<net::Network*> networks_;
};

// A run of training, which each engine's `make_trainer` starts. One thread at a time may use it.
class Trainer {
 public:
  // Adds the courses that the run asks for. Each maker takes its own run and the networks.
  template <class MakePlay, class MakeBelief>
  Trainer(const net::Purpose& purpose, const net::Networks& start, const TrainingRun& run,
          MakePlay play, MakeBelief belief)
      : purpose_(purpose), deals_(run.deals), networks_(start) {
    if (run.part != run.kBelief) courses_.push_back(play(run, networks_));
    if (run.part != run.kPlay) courses_.push_back(belief(run_of_belief(run), networks_));
  }

  // Of the course that is furthest behind.
  void learn_batch();
  std::uint64_t deals_done() const;
  // As a file for `load_weights`.
  std::string weights() const { return net::write_weights(purpose_, networks_); }

  // All that a trainer made for the same rules and run needs to go on from here. `restore` throws
  // Error for damaged bytes, and the trainer is then of no more use.
  std::string save() const;
  void restore(std::string_view bytes);

 private:
  static TrainingRun run_of_belief(TrainingRun run);
  Course& furthest_behind() const;

  const net::Purpose& purpose_;
  std::uint64_t deals_;
  net::Networks networks_;
  std::vector<std::unique_ptr<Course>> courses_;
};

}  // namespace shangyou

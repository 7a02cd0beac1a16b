#include "shangyou/train/trainer.hpp"

#include <algorithm>

#include "shangyou/core/bytes.hpp"

// A saved trainer is "shangyou trainer" and the version (u32). Then each course has its deals done
// (u64), and each of its networks its dimensions and its learner's floats.
//
// Version 1 has no heading, and only the course of play. It does not state its dimensions: they
// are today's, with the purpose's `first_rows` and two outputs.

namespace shangyou {
namespace {

constexpr std::string_view kHeading = "shangyou trainer";
constexpr std::uint32_t kSavedVersion = 2;

}  // namespace

Course::Course(const TrainingRun& run, std::vector<net::Network*> networks)
    : run_(run), networks_(std::move(networks)) {
  Random random(~run.seed);
  for (net::Network* network : networks_) {
    learners_.emplace_back(*network);
    if (run.afresh) learners_.back().scatter(random);
  }
}

float Course::pace() const {
  constexpr float kWarmUp = 0.005f;  // a share of the run
  return std::min(progress() / kWarmUp, 1 - progress());
}

TrainingRun Trainer::run_of_belief(TrainingRun run) {
  constexpr std::uint64_t kDealsOfPlayForOne = 8;
  run.seed = Random(run.seed, ~Word{0}).next();
  if (run.part == run.kAll) run.deals = run.deals / kDealsOfPlayForOne + 1;
  return run;
}

Course& Trainer::furthest_behind() const {
  return **std::ranges::min_element(courses_, {}, [](const auto& course) {
    return static_cast<double>(course->done_) / static_cast<double>(course->run_.deals);
  });
}

void Trainer::learn_batch() {
  if (deals_done() < deals_) furthest_behind().learn_batch();
}

std::uint64_t Trainer::deals_done() const {
  const Course& course = furthest_behind();
  const double share = static_cast<double>(course.done_) / static_cast<double>(course.run_.deals);
  return course.run_.deals == deals_ ? course.done_ : static_cast<std::uint64_t>(share * deals_);
}

std::string Trainer::save() const {
  std::string bytes(kHeading);
  put(bytes, kSavedVersion);
  for (const auto& course : courses_) {
    put(bytes, course->done_);
    for (std::size_t index = 0; index < course->learners_.size(); ++index) {
      net::put_dimensions(bytes, course->networks_[index]->dimensions());
      course->learners_[index].save(bytes);
    }
  }
  return bytes;
}

void Trainer::restore(std::string_view bytes) {
  const bool first_version = !bytes.starts_with(kHeading);
  if (!first_version) {
    bytes.remove_prefix(kHeading.size());
    if (const auto version = take_front<std::uint32_t>(bytes); version != kSavedVersion)
      throw Error("unknown_version", "it has version {}, and this release reads up to {readable}",
                  version, kSavedVersion);
  }
  for (const auto& course : std::span(courses_).first(first_version ? 1 : courses_.size())) {
    course->done_ = take_front<std::uint64_t>(bytes);
    if (course->done_ > course->run_.deals) throw Error("other_run", "it does not fit this run");
    for (std::size_t index = 0; index < course->learners_.size(); ++index) {
      net::Dimensions stored = course->networks_[index]->dimensions();
      if (first_version) {
        stored.rows = index ? purpose_.first_rows.critic : purpose_.first_rows.actor;
        stored.outputs = 2;
      } else {
        stored = net::take_dimensions(bytes);
      }
      course->learners_[index].restore(bytes, stored);
    }
  }
  if (!bytes.empty()) throw Error("other_run", "it does not fit this run");
}

}  // namespace shangyou

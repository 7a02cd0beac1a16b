#pragma once

#include <array>
#include <cstdint>
#include <map>

namespace shangyou {

// How often each integer occurred. Tallies add exactly, in any order, which sums of floats do not.
class Tally {
 public:
  void add(int value, std::uint64_t times = 1) {
    const auto index = static_cast<unsigned>(value - kLowestDense);
    (index < dense_.size() ? dense_[index] : sparse_[value]) += times;
  }

  std::map<int, std::uint64_t> counts() const {
    auto all = sparse_;
    for (int index = 0; index < static_cast<int>(dense_.size()); ++index)
      if (dense_[index]) all[kLowestDense + index] = dense_[index];
    return all;
  }

  void merge(const Tally& other) {
    for (const auto& [value, times] : other.counts()) add(value, times);
  }

 private:
  static constexpr int kLowestDense = -64;

  std::array<std::uint64_t, 512> dense_{};
  std::map<int, std::uint64_t> sparse_;
};

}  // namespace shangyou

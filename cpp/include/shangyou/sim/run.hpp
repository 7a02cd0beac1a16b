#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "shangyou/core/parallel.hpp"
#include "shangyou/sim/move_log.hpp"

namespace shangyou {

// A named result of each deal of a simulation: one number, or `width` of them.
struct Column {
  const char* name;
  int width = 0;

  int cells() const { return width ? width : 1; }
};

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

// The trials of a run with indices from `first`, and where their results go.
struct Run {
  std::uint64_t first = 0, trials = 0;
  int threads = 1;
  std::vector<Column> columns{};
  std::vector<std::int32_t*> arrays{};  // one for each column, a row a trial; or none
  std::atomic<std::uint64_t> done = 0;
  std::vector<MoveLog> logs{};  // one for each trial, or none

  MoveLog* log_of(std::uint64_t index) { return logs.empty() ? nullptr : &logs[index - first]; }

  // Calls trial(index, row, poll) for each index, to fill in the cells of all the columns.
  // Returns a tally for each cell. Threads take up to `batch` indices at a time.
  template <class Trial>
  std::vector<Tally> perform(std::uint64_t batch, const Poll& poll, Trial trial) {
    std::size_t cells = 0;
    for (const Column& column : columns) cells += column.cells();
    std::vector<Tally> totals(cells);
    std::mutex totals_mutex;
    std::atomic<std::uint64_t> claimed = 0;
    const auto workers = std::min<std::uint64_t>(threads, trials / batch + 1);
    run_workers(static_cast<int>(workers), poll, [&](int, const Poll& own_poll) {
      std::vector<Tally> tallies(cells);
      std::vector<std::int32_t> row(cells);
      for (std::uint64_t start; (start = claimed.fetch_add(batch)) < trials;) {
        const std::uint64_t end = std::min(start + batch, trials);
        for (std::uint64_t offset = start; offset < end; ++offset) {
          trial(first + offset, row.data(), own_poll);
          for (std::size_t cell = 0; cell < cells; ++cell) tallies[cell].add(row[cell]);
          keep(offset, row.data());
        }
        done += end - start;
        own_poll();
      }
      const std::lock_guard lock(totals_mutex);
      for (std::size_t cell = 0; cell < cells; ++cell) totals[cell].merge(tallies[cell]);
    });
    return totals;
  }

 private:
  void keep(std::uint64_t offset, const std::int32_t* row) const {
    for (std::size_t column = 0; column < arrays.size(); ++column) {
      const int cells = columns[column].cells();
      for (int cell = 0; cell < cells; ++cell) arrays[column][offset * cells + cell] = *row++;
    }
  }
};

}  // namespace shangyou

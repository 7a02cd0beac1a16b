#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>

// A network's input is sparse and one-hot: a list of rows of its first layer, to be added up.

namespace shangyou::net {

using Row = std::uint16_t;

// A struct of Features derives from this, which numbers their rows in order of declaration.
struct Layout {
  int rows = 0;
};

// A cross of binned quantities, with a row for each combination. A value outside its bins falls in
// the nearest.
template <int... kBins>
class Feature {
 public:
  constexpr explicit Feature(int& rows) : first_(rows) { rows += (kBins * ...); }

  template <class... Values>
  constexpr Row operator()(Values... values) const {
    int index = 0;
    const auto cross = [&](int value, int bins) {
      index = index * bins + std::clamp(value, 0, bins - 1);
    };
    (cross(static_cast<int>(values), kBins), ...);
    return static_cast<Row>(first_ + index);
  }

 private:
  int first_;
};

template <int kMost>
class RowList {
 public:
  void add(int row) {
    assert(size_ < kMost);
    rows_[size_++] = static_cast<Row>(row);
  }
  void clear() { size_ = 0; }
  std::span<const Row> rows() const { return {rows_.data(), size_}; }

 private:
  unsigned size_ = 0;
  std::array<Row, kMost> rows_;
};

// A position, and the head, a set of later layers, that serves positions of its kind.
struct Input : RowList<400> {
  int head = 0;
};

using ChangedRows = RowList<96>;

// How one option differs from the Input that all the options of a decision share.
struct Change {
  ChangedRows added, removed;
};

// A rough description of an option, in rows that are not added to the Input but multiplied with it.
using Sketch = std::array<Row, 6>;

// A position whose value is a sum over parts, such as the suits. Each part adds rows of its own to
// the Input.
struct Sum : Input {
  static constexpr int kMostParts = 5;

  Change& add_part() { return parts_[count_++]; }
  std::span<const Change> parts() const { return {parts_.data(), count_}; }

 private:
  unsigned count_ = 0;
  std::array<Change, kMostParts> parts_;
};

}  // namespace shangyou::net

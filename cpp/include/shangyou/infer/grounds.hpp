#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/facts.hpp"
#include "shangyou/core/parallel.hpp"

// Looking through the worlds that were weighed for a fact that decides between two moves.

namespace shangyou {

// For each fact, the worlds in which it is true.
class FactTable {
 public:
  // `weights` are the worlds'. If they are `all` that are possible, nothing in them is luck.
  FactTable(std::vector<double> weights, bool all) : weights_(std::move(weights)), all_(all) {}

  void note(std::size_t world, const StateFact& fact);

  struct Finding {
    Condition condition;
    double chance;
    bool favours_first, only_loss;
    std::size_t world;
  };

  // The moves' utilities are by world. `win_size` is about what a win adds to one, and they may be
  // chances of winning. Only a fact that `is_relevant` is given.
  std::optional<Finding> deciding(std::span<const float> first, std::span<const float> other,
                                  double win_size, bool are_chances,
                                  const std::function<bool(const StateFact&)>& is_relevant) const;

 private:
  std::vector<double> weights_;
  bool all_;
  std::map<StateFact, std::vector<std::uint8_t>> worlds_;
};

}  // namespace shangyou

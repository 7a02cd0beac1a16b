#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/random.hpp"

// Fitting a move order: gradient descent on the expected cost of a choice made by softmax.

namespace shangyou::fit {

struct Choice {
  int situation;
  std::vector<std::uint16_t> cases{};
  float cost = 0;
};

using Example = std::vector<Choice>;

template <class MoveFeatures, class Move>
Choice choice_of(MoveFeatures features, int situation, const Move& move) {
  Choice choice{situation};
  const int cases = features.each(move, [&](int at) { choice.cases.push_back(at); });
  if (cases != MoveFeatures::kCases)
    throw std::logic_error(concat("MoveFeatures::kCases should be ", cases));
  return choice;
}

// A weight is a part that all situations share, plus a part of its own.
class Weights {
 public:
  Weights(int situations, int cases) : shared_(cases), own_(situations, shared_) {}

  void fit(std::vector<Example>& examples, Random& random) {
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
      const float pace = 1 - static_cast<float>(epoch) / kEpochs;
      for (std::size_t left = examples.size(); left--;)
        learn(examples[random.below(examples.size())], kRate * pace);
      for (float& weight : shared_) weight *= 1 - kDecay * pace / 2;
      for (auto& row : own_)
        for (float& weight : row) weight *= 1 - kDecay * pace;
    }
  }

  // As a source file that defines `table`, which is declared in `header`.
  void print(const std::string& command, const char* header, const char* table) const {
    std::printf(
        "// Written by `%s` (bench/fit/). Do not edit.\n\n#include \"shangyou/%s\"\n\n"
        "// clang-format off\nconst std::int16_t shangyou::%s[%zu][%zu] = {\n",
        command.c_str(), header, table, own_.size(), shared_.size());
    for (const auto& row : own_) {
      for (std::size_t at = 0; at < row.size(); ++at)
        std::printf("%s%ld",
                    !at       ? "{"
                    : at % 30 ? ","
                              : ",\n",
                    std::lround((shared_[at] + row[at]) * kUnit));
      std::printf("},\n");
    }
    std::printf("};\n");
  }

 private:
  static constexpr int kEpochs = 15;
  static constexpr float kRate = 0.02f, kDecay = 0.03f, kUnit = 32;
  static constexpr float kEntropy = 0.05f;  // keeps the choice from hardening too soon

  void learn(const Example& example, float rate) {
    std::vector<double> odds;
    double total = 0, expected = 0;
    for (const Choice& choice : example) {
      double priority = 0;
      for (const int at : choice.cases) priority += shared_[at] + own_[choice.situation][at];
      total += odds.emplace_back(std::exp(priority));
    }
    const auto cost = [&](std::size_t index) {
      return example[index].cost + kEntropy * std::log(odds[index] / total + 1e-9);
    };
    for (std::size_t index = 0; index < odds.size(); ++index)
      expected += odds[index] / total * cost(index);
    for (std::size_t index = 0; index < odds.size(); ++index) {
      const auto step = static_cast<float>(rate * odds[index] / total * (cost(index) - expected));
      for (const int at : example[index].cases) {
        own_[example[index].situation][at] -= step;
        shared_[at] -= step;
      }
    }
  }

  std::vector<float> shared_;
  std::vector<std::vector<float>> own_;
};

// The last argument, after `before` others.
inline int walks_asked(int argc, char** argv, int before, const char* usage) {
  const int walks = argc == 2 + before ? std::atoi(argv[argc - 1]) : 0;
  if (walks <= 0) {
    std::fprintf(stderr, "usage: %s %s\n", argv[0], usage);
    std::exit(2);
  }
  return walks;
}

}  // namespace shangyou::fit

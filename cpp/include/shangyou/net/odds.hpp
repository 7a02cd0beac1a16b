#pragma once

#include <algorithm>
#include <array>

// From logits to odds and chances.

namespace shangyou {

// The same on every machine, which std::exp is not. It is within 1% for x from -4 to 4, and within
// 4% from -8 to 8.
inline float portable_exp(float x) {
  double power = 1 + std::max(x, -60.0f) / 1024.0;
  for (int times = 0; times < 10; ++times) power *= power;
  return static_cast<float>(power);
}

inline float sigmoid(float x) {
  const float lesser = portable_exp(x < 0 ? x : -x);
  return (x < 0 ? lesser : 1) / (1 + lesser);
}

template <std::size_t kSize>
std::array<float, kSize> softmax(std::array<float, kSize> logits) {
  const float top = std::ranges::max(logits);
  float total = 0;
  for (float& each : logits) total += each = portable_exp(each - top);
  for (float& each : logits) each /= total;
  return logits;
}

}  // namespace shangyou

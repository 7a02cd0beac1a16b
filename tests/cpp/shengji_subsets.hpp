#pragma once

#include <vector>

#include "shangyou/shengji/cards.hpp"

namespace shangyou::shengji {

inline std::vector<Cards> subsets(Cards hand) {
  std::vector<Cards> all{Cards{}};
  for (Faces left = hand.faces(); left; left &= left - 1)
    for (std::size_t index = 0, known = all.size(); index < known; ++index)
      for (int copies = 1; copies <= hand.copies(lowest_bit(left)); ++copies)
        all.push_back(all[index] + Cards::of(lowest_bit(left), copies));
  return all;
}

}  // namespace shangyou::shengji

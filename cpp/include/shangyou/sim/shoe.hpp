#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shangyou/core/deck.hpp"
#include "shangyou/core/random.hpp"

namespace shangyou {

// A match's deals: the decks that were given, and after those the seed's shuffles. Deal n of a seed
// depends only on the seed, the index and n.
class Shoe {
 public:
  Shoe(std::optional<Word> seed, Word index)
      : seed_(seed), index_(index), key_(Random(seed.value_or(0), index).next()) {}

  Word index() const { return index_; }
  bool has(int deal) const { return seed_ || given(deal); }

  // Nothing if the seed is to shuffle.
  const Deck* given(int deal) const {
    return decks_ && deal < std::ssize(*decks_) ? &(*decks_)[deal] : nullptr;
  }
  Random shuffler(int deal) const { return deal ? Random(key_, deal) : Random(*seed_, index_); }
  // For the choice of a policy after so many moves.
  Random chooser(int moves) const { return Random(~key_, moves); }

  void add(const std::vector<Deck>& more) {
    auto decks = decks_ ? *decks_ : std::vector<Deck>();
    decks.insert(decks.end(), more.begin(), more.end());
    decks_ = std::make_shared<const std::vector<Deck>>(std::move(decks));
  }

 private:
  std::optional<Word> seed_;
  Word index_, key_;
  std::shared_ptr<const std::vector<Deck>> decks_;
};

}  // namespace shangyou

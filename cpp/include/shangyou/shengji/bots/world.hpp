#pragma once

#include <optional>

#include "shangyou/shengji/bots/recall.hpp"
#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"

namespace shangyou::shengji {

// Is the dealer still holding some of the kitty? The expert buries it a card at a time.
inline bool is_burying(const PublicState& table, Cards dealers_hand) {
  return table.leading() && dealers_hand.size() > table.hand_size;
}

// A round from its first card dealt: the naming while it lasts, and then the state.
struct World : State {
  Recall recall{};
  std::optional<Naming> naming{};
  bool bidder_deals = false;     // as in a first round; otherwise `dealer` is known
  std::optional<int> learner{};  // in training: a seat whose opponents are plainer players

  bool burying() const { return !naming && is_burying(*this, hands[dealer]); }

  std::optional<int> known_dealer() const {
    return bidder_deals ? std::nullopt : std::optional<int>(dealer);
  }

  void play_any(Cards move) {
    if (naming) {
      naming->play(move);
      end_naming_if_over();
    } else if (burying()) {
      hands[dealer] -= move;
      kitty += move;
    } else {
      recall.note(*this, move);
      play(move);
    }
  }

  void end_naming_if_over() {
    if (!naming->is_over()) return;
    static_cast<State&>(*this) = naming->round(bidder_deals ? naming->bidder.value_or(0) : dealer);
    naming.reset();
  }
};

}  // namespace shangyou::shengji

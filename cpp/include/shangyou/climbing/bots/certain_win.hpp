#pragma once

#include <optional>

#include "shangyou/climbing/hidden/view.hpp"

namespace shangyou::climbing {

// A move by which the viewer's side goes out next, wherever the unseen cards are and whatever the
// opponents do. In Dou Dizhu it is on the way to playing the most bombs. The viewer must be to
// move. The search is short, since every bot makes it at every move, so it can miss a deep win.
// It assumes that passing is free and that no card is wild, and finds nothing under other rules.
std::optional<Move> certain_win(const View& view);

}  // namespace shangyou::climbing

#pragma once

#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// The faces of which the mover may add a card to `chosen`, so that the cards are still part of a
// legal move. Any attempt at a throw counts, since whether it stands depends on hidden cards.
Faces next_faces(const View& view, Cards chosen);

}  // namespace shangyou::shengji

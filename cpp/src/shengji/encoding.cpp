#include "shangyou/shengji/encoding.hpp"

namespace shangyou::shengji {
namespace {

// Raises `count` faces of `free` to `width` copies, those with the most copies first, and takes
// them out of `free`. No other choice adds fewer cards, provided that triples go before pairs.
bool raise_faces(Cards& cards, Cards& free, int count, int width) {
  for (; count > 0; --count) {
    Faces best = free.at_least(width);
    if (!best) return false;
    for (int copies = 1; copies <= 3 && best & cards.at_least(copies); ++copies)
      best &= cards.at_least(copies);
    cards = cards.united(Cards::of(lowest_bit(best), width));
    free = free & ~lowest_bit(best);
  }
  return true;
}

// Can `cards` grow to hold the rest of the duty within its size? `free` is the part of the pool
// whose faces no unit has taken; `pairs` and `triples` are the faces still owed in each width.
bool can_meet(const Follows& follows, Cards cards, Cards free, std::span<const Form> tractors,
              int pairs, int triples) {
  if (cards.size() > follows.duty.size) return false;
  if (tractors.empty())
    return raise_faces(cards, free, triples, 3) && raise_faces(cards, free, pairs, 2) &&
           cards.size() <= follows.duty.size;
  const Form form = tractors.front();
  (form.width == 2 ? pairs : triples) -= form.length;
  return !each_run(follows.order, free.at_least(form.width), form.length, [&](Faces run) {
    return !can_meet(follows, cards.united(Cards::of(run, form.width)), free & ~run,
                     tractors.subspan(1), pairs, triples);
  });
}

// The same where there are two duties to choose from: tries each way to raise `faces`.
bool can_meet_either(const Follows& follows, Cards cards, Faces faces) {
  if (cards.size() > follows.duty.size || !follows.meets_duty(cards.united(follows.pool & faces)))
    return false;
  if (follows.meets_duty(cards)) return true;
  const Faces face = lowest_bit(faces);
  for (int copies = follows.pool.copies(face); copies > 1; --copies)
    if (can_meet_either(follows, cards.united(Cards::of(face, copies)), faces - face)) return true;
  return can_meet_either(follows, cards, faces - face);
}

Faces next_in_follow(const Follows& follows, Cards chosen) {
  const Shape& duty = follows.duty;
  const Cards picked = chosen.without(follows.forced);
  Faces faces = follows.forced.without(chosen).faces();
  if (picked.size() == duty.size) return faces;
  const Faces spare = (follows.pool - picked).faces();
  if (!duty.pairs) return faces | spare;
  for (Faces left = spare; left; left &= left - 1) {
    const Cards cards = picked + Cards::of(lowest_bit(left));
    if (follows.barred ? can_meet_either(follows, cards, follows.pool.pairs())
                       : can_meet(follows, cards, follows.pool, duty.tractors(),
                                  duty.pairs - duty.triples, duty.triples))
      faces |= lowest_bit(left);
  }
  return faces;
}

}  // namespace

Faces next_faces(const View& view, Cards chosen) {
  if (!view.leading()) return next_in_follow(view.follows(view.hand), chosen);
  if (!chosen) return view.hand.faces();
  if (view.rules.throws)
    return (view.hand - chosen).faces() & view.order.suit_faces(view.order.suit_of(chosen.faces()));
  Faces faces = 0;
  each_unit(view.order, view.hand, [&](Cards unit) {
    if (unit.contains(chosen)) faces |= (unit - chosen).faces();
    return true;
  });
  return faces;
}

}  // namespace shangyou::shengji

template class shangyou::BatchEnv<shangyou::shengji::Encoding>;
template struct shangyou::ArrayChooser<shangyou::shengji::Encoding>;

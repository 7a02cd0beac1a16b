#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>

#include "shangyou/shengji/order.hpp"

// Units, how a lead is read into them, and whether cards can be cut to a shape.

namespace shangyou::shengji {

// `width` copies of each of `length` adjacent faces.
struct Form {
  std::uint8_t width = 0;
  std::uint8_t length = 0;

  constexpr int size() const { return width * length; }
  auto operator<=>(const Form&) const = default;
};

struct Unit {
  Faces faces = 0;
  int width = 0;

  constexpr int length() const { return popcount(faces); }
  constexpr int size() const { return width * length(); }
  constexpr Cards cards() const { return Cards::of(faces, width); }
  constexpr Form form() const {
    return {static_cast<std::uint8_t>(width), static_cast<std::uint8_t>(length())};
  }
};

// The rungs on which a run of `length` ends.
constexpr Rungs run_tops(Rungs rungs, int length) {
  while (--length && rungs) rungs &= rungs << 1;
  return rungs;
}

// The faces of the run that ends on rung `top`, with every equal face if it crosses their rung.
constexpr Faces run_faces(const Order& order, int top, int length) {
  return order.faces_on((bit(length) - 1) << (top + 1 - length));
}

// Visits every run of `length` adjacent faces, from the highest down, until `visit` returns false.
template <class Visit>
bool each_run(const Order& order, Faces faces, int length, Visit&& visit) {
  for (Rungs tops = run_tops(order.rungs(faces), length); tops; tops ^= highest_bit(tops)) {
    const Faces run = run_faces(order, highest_index(tops), length) & faces;
    Faces equals = run & order.equals();
    do {
      const Faces chosen = equals ? highest_bit(equals) : 0;
      if (!visit((run & ~order.equals()) | chosen)) return false;
      equals ^= chosen;
    } while (equals);
  }
  return true;
}

// The highest of the longest runs among some faces.
constexpr Faces longest_run(const Order& order, Faces faces) {
  Rungs tops = order.rungs(faces);
  int length = 1;
  for (; tops & tops << 1; ++length) tops &= tops << 1;
  const Faces run = run_faces(order, highest_index(tops), length) & faces;
  const Faces equals = run & order.equals();
  return equals ? run ^ equals ^ highest_bit(equals) : run;
}

// The unit that is read first from some cards of one suit.
constexpr Unit first_unit(const Order& order, Cards cards) {
  if (!cards.pairs()) return {highest_bit(cards.low), 1};
  const Unit pairs{longest_run(order, cards.pairs()), 2};
  if (!cards.triples()) return pairs;
  const Unit triples{longest_run(order, cards.triples()), 3};
  return triples.size() >= pairs.size() ? triples : pairs;
}

// Visits the units of a lead in the order of reading, until `visit` returns false.
template <class Visit>
bool read_units(const Order& order, Cards lead, Visit&& visit) {
  while (lead) {
    const Unit unit = first_unit(order, lead);
    if (!visit(unit)) return false;
    lead -= unit.cards();
  }
  return true;
}

// Units without their ranks: the shape of a lead, or what a follower must match of it. With three
// copies at most, a face serves in only one unit wider than a single.
struct Shape {
  static constexpr int kMostTractors = 8;  // the trumps have 16 steps

  std::uint8_t size = 0;     // cards
  std::uint8_t pairs = 0;    // faces with two or three copies, in tractors or not
  std::uint8_t triples = 0;  // those of them with three
  std::uint8_t tractor_count = 0;
  Form first;  // of a lead
  std::array<Form, kMostTractors> tractor_forms{};

  constexpr std::span<const Form> tractors() const { return {tractor_forms.data(), tractor_count}; }
  constexpr bool is_throw() const { return first.size() != size; }

  constexpr void add(Form unit) {
    if (!size) first = unit;
    size += unit.size();
    if (unit.width > 1) pairs += unit.length;
    if (unit.width > 2) triples += unit.length;
    if (unit.length > 1) tractor_forms[tractor_count++] = unit;
  }

  bool operator==(const Shape&) const = default;
};

SHANGYOU_INLINE Shape shape_of(const Order& order, Cards lead) {
  Shape shape;
  if (const Faces faces = lead.faces(); !(faces & (faces - 1))) {
    shape.add({static_cast<std::uint8_t>(lead.pairs() ? lead.size() : 1), 1});
    return shape;
  }
  while (lead.pairs()) {
    const Unit unit = first_unit(order, lead);
    shape.add(unit.form());
    lead -= unit.cards();
  }
  if (!shape.size) shape.first = {1, 1};
  shape.size += popcount(lead.low);
  return shape;
}

// Can these tractors be cut from the cards, with at most `spare` triples serving as pairs?
inline bool holds_tractors(const Order& order, Cards cards, std::span<const Form> tractors,
                           int spare) {
  if (tractors.empty()) return true;
  const Form form = tractors.front();
  return !each_run(order, cards.at_least(form.width), form.length, [&](Faces run) {
    const int left = form.width == 2 ? spare - popcount(run & cards.triples()) : spare;
    return left < 0 || !holds_tractors(order, cards & ~run, tractors.subspan(1), left);
  });
}

// Can these numbers of pairs and triples, with these tractors among them, be cut from the cards?
SHANGYOU_INLINE bool holds(const Order& order, Cards cards, int pairs, int triples,
                           std::span<const Form> tractors) {
  const int spare = popcount(cards.triples()) - triples;
  return popcount(cards.pairs()) >= pairs && spare >= 0 &&
         (tractors.empty() || holds_tractors(order, cards, tractors, spare));
}

// Can every unit of the shape but its singles be cut from the cards?
SHANGYOU_INLINE bool holds(const Order& order, Cards cards, const Shape& shape) {
  return holds(order, cards, shape.pairs, shape.triples, shape.tractors());
}

}  // namespace shangyou::shengji

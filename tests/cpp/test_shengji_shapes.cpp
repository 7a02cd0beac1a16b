#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "draws.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/trick.hpp"
#include "shengji_subsets.hpp"

// Long plays of trumps from three decks, against searches that try every filling and every cut.

namespace shangyou::shengji {
namespace {

using testing::between;
using Forms = std::vector<Form>;
using Filling = std::tuple<int, int, Forms>;  // triples, faces, tractor pieces

Order any_order(Random& random) { return {between(random, 0, kAce), between(random, 0, kNoTrump)}; }

Cards some_trumps(const Order& order, int faces, Random& random) {
  const Faces near = order.trumps() & ~Word{0} << between(random, 39, 48);
  Cards cards;
  for (Faces left = random_faces(near, std::min(faces, popcount(near)), random); left;
       left &= left - 1)
    cards += Cards::of(lowest_bit(left), testing::one_of(random, {1, 2, 2, 3, 3}));
  return cards;
}

Forms forms_of(const Order& order, Cards lead) {
  Forms forms;
  read_units(order, lead, [&](Unit unit) { return forms.push_back(unit.form()), true; });
  return forms;
}

Unit as_unit(Cards cards) { return {cards.faces(), cards.copies(lowest_bit(cards.faces()))}; }

// The lowest pair is either left out or starts a unit in some slot.
Filling best_filling(TractorFollow rule, const Order& order, const Forms& slots, Forms room,
                     Cards cards) {
  const Faces first = lowest_bit(cards.pairs());
  if (!first) return {};
  Filling best = best_filling(rule, order, slots, room, cards & ~first);
  each_unit(order, cards, [&](Cards piece) {
    const Form form = as_unit(piece).form();
    if (form.width < 2 || lowest_bit(piece.faces()) != first) return true;
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
      if (room[slot].width < form.width || room[slot].length < form.length) continue;
      if (slot && room[slot] == room[slot - 1] && slots[slot] == slots[slot - 1]) continue;
      room[slot].length -= form.length;
      Filling filling = best_filling(rule, order, slots, room, cards & ~piece.faces());
      room[slot].length += form.length;
      auto& [triples, faces, pieces] = filling;
      triples += form.width == 3 ? form.length : 0;
      faces += form.length;
      if (form.length > 1 && rule != TractorFollow::kPairsOnly &&
          (rule == TractorFollow::kPartial || form.length == slots[slot].length))
        pieces.insert(std::ranges::lower_bound(pieces, form, std::greater()), form);
      best = std::max(best, filling);
    }
    return true;
  });
  return best;
}

// With `any_part`, the highest top of any part of a cut; otherwise that of the first part.
int best_cut(const Order& order, std::span<const Form> forms, Cards cards, bool any_part) {
  if (forms[0].width == 1) return order.top(cards.faces());
  int best = kNoStrength;
  each_unit(order, cards, [&](Cards part) {
    if (as_unit(part).form() != forms[0]) return true;
    const int rest = forms.size() > 1 ? best_cut(order, forms.subspan(1), cards - part, true) : 0;
    if (rest != kNoStrength) best = std::max({best, order.top(part.faces()), any_part ? rest : 0});
    return true;
  });
  return best;
}

TEST_CASE("a follow is legal when it fills the lead as well as the whole suit does") {
  Random random(testing::seed());
  int several_tractors = 0;
  for (int trial = 0; trial < 1'500; ++trial) {
    const Order order = any_order(random);
    const Cards lead = some_trumps(order, between(random, 2, 6), random);
    const Cards hand = some_trumps(order, between(random, 4, 7), random);
    if (hand.size() < lead.size()) continue;
    const Rules rules{.tractor_follow = static_cast<TractorFollow>(between(random, 0, 2))};
    INFO(to_text(order, lead), " led to ", to_text(order, hand));
    const Forms slots = forms_of(order, lead);
    const auto filling = [&](Cards cards) {
      return best_filling(rules.tractor_follow, order, slots, slots, cards);
    };
    const Filling best = filling(hand);
    several_tractors += std::get<Forms>(best).size() > 1;
    const Follows follows = Trick::led(order, 0, lead).follows(rules, order, hand);
    std::uint64_t legal = 0, listed = 0;
    for (const Cards play : subsets(hand))
      if (play.size() == lead.size()) {
        REQUIRE(follows.allows(play) == (filling(play) == best));
        legal += follows.allows(play);
      }
    REQUIRE(follows.each([&](Cards play) { return ++listed, follows.allows(play); }));
    REQUIRE(listed == legal);
    REQUIRE(follows.count() == legal);
  }
  CHECK(several_tractors > 0);
}

TEST_CASE("a play has the strength of its best cut") {
  Random random(testing::seed());
  int contending = 0;
  for (int trial = 0; trial < 100'000; ++trial) {
    const Order order = any_order(random);
    const Cards lead = some_trumps(order, between(random, 1, 7), random);
    const Cards play = some_trumps(order, between(random, 1, 7), random);
    if (play.size() != lead.size()) continue;
    INFO(to_text(order, play), " cut as ", to_text(order, lead));
    const auto compare = static_cast<ThrowCompare>(between(random, 0, 1));
    const int strength = cut_strength(compare, order, shape_of(order, lead), play);
    REQUIRE(strength ==
            best_cut(order, forms_of(order, lead), play, compare == ThrowCompare::kHighestCard));
    contending += strength != kNoStrength;
  }
  CHECK(contending > 1'000);
}

TEST_CASE("the standing throws of a long suit are counted and listed alike") {
  Random random(testing::seed());
  for (int trial = 0; trial < 300; ++trial) {
    const Order order = any_order(random);
    const Cards hand = some_trumps(order, between(random, 5, 8), random);
    const Cards other = Cards::of(order.trumps(), 3) - hand;
    const Cards rival = other & random_faces(order.trumps(), between(random, 0, 6), random);
    const Rivals rivals(order, {&rival, 1});
    std::uint64_t listed = 0;
    const auto stands = [&](Cards lead) {
      return lead && is_throw(order, lead) && really_led(rivals, lead) == lead;
    };
    REQUIRE(each_throw(rivals, hand, [&](Cards lead) { return ++listed, stands(lead); }));
    REQUIRE(listed == std::ranges::count_if(subsets(hand), stands));
    REQUIRE(listed == count_throws(rivals, hand));
  }
}

TEST_CASE("counts pass 32 bits") {
  const Order order(0, kSpades);
  const Cards hand = Cards::of(kAllFaces & ~(bit(15) - 1));
  REQUIRE(hand.size() == kLargestHand);
  const Follows follows(Rules{}, order, Shape{.size = 20, .first = {1, 1}}, kOneSuit, hand);
  CHECK(follows.count() == 137'846'528'820);
  Random random(testing::seed());
  CHECK(follows.allows(follows.draw(random)));
}

}  // namespace
}  // namespace shangyou::shengji

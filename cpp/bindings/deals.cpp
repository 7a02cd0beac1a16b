#include <map>

#include "climbing.hpp"
#include "gil.hpp"
#include "guandan.hpp"
#include "shangyou/sim/deals.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// A dict by seat, in seat order so that the order of typing changes no deal.
std::map<int, py::object> by_seat(py::handle items, const char* what, int players) {
  std::map<int, py::object> found;
  if (items.is_none()) return found;
  if (!py::isinstance<py::dict>(items)) refuse_type(items, what, "a dict by seat");
  const std::string key = concat("each key of ", what);
  for (const auto& [seat, item] : items.cast<py::dict>())
    found[checked_seat(key.c_str(), as_integer(seat, key.c_str()), players)] =
        py::reinterpret_borrow<py::object>(item);
  return found;
}

template <class B>
void add_bounds(Constraints& constraints, typename B::Dealing::Measure measure, py::handle bounds,
                int players) {
  const char* name = B::Dealing::kMeasures[measure];
  for (const auto& [seat, range] : by_seat(bounds, name, players)) {
    if (!py::isinstance<py::tuple>(range) && !py::isinstance<py::list>(range)) {
      constraints.bounds.push_back({measure, seat, as_integer(range, name)});
      continue;
    }
    const auto ends = as_items(range, name);
    if (ends.size() != 2)
      throw Error("bad_argument", "{argument} takes a least number, or (low, high)", name);
    constraints.bounds.push_back(
        {measure, seat, as_integer(ends[0], name), as_optional_integer(ends[1], name)});
  }
}

template <class B>
Deals<B> make_deals(const Game<B>& game, const Constraints& constraints) {
  std::optional<Deals<B>> deals;
  without_gil([&](const Poll& poll) { deals.emplace(game.rules, constraints, poll); });
  return *deals;
}

// The cards that seats hold and lack. Each text is read in the light of the others.
// faces_of(cards, what) gives a face for each card.
template <class B, class FacesOf>
Constraints read_cards(Notation& notation, py::handle holds, py::handle lacks, int players,
                       FacesOf faces_of) {
  auto held = by_seat(holds, "holds", players), lacked = by_seat(lacks, "lacks", players);
  for (auto& [seat, cards] : held) cards = noted<B>(notation, cards, "holds");
  for (auto& [seat, cards] : lacked) cards = noted<B>(notation, cards, "lacks");
  Constraints constraints;
  for (const auto& [seat, cards] : held)
    for (const int face : faces_of(cards, "holds")) constraints.fixed.push_back({seat, face});
  for (const auto& [seat, cards] : lacked) {
    std::map<int, int> copies;
    for (const int face : faces_of(cards, "lacks")) ++copies[face];
    for (const auto& [face, number] : copies) constraints.lacks.push_back({seat, face, number});
  }
  return constraints;
}

template <class IndexOf>
std::vector<int> face_numbers(Cards cards, IndexOf index_of) {
  std::vector<int> faces;
  for (; cards; cards -= Cards::of(lowest_bit(cards.faces())))
    faces.push_back(index_of(lowest_bit(cards.faces())));
  return faces;
}

Deals<Climbing> climbing_deals(const Game<Climbing>& game, py::handle holds, py::handle lacks,
                               py::handle bombs) {
  Notation notation = notation_of(game.rules);
  Constraints constraints = read_cards<Climbing>(
      notation, holds, lacks, game.rules.players, [&](py::handle cards, const char* what) {
        std::vector<int> ranks;
        for (auto left = Climbing::as_cards(cards, what, notation); left;
             left -= climbing::only(ranks.back()))
          ranks.push_back(climbing::lowest_rank(left));
        return ranks;
      });
  add_bounds<Climbing>(constraints, climbing::Dealing::kBombs, bombs, game.rules.players);
  return make_deals(game, constraints);
}

Deals<Guandan> guandan_deals(const Game<Guandan>& game, py::handle holds, py::handle lacks,
                             py::handle bombs) {
  Notation notation = guandan::blank_notation();
  Constraints constraints = read_cards<Guandan>(
      notation, holds, lacks, game.rules.players, [&](py::handle cards, const char* what) {
        return face_numbers(Guandan::as_cards(cards, what, notation), guandan::index_of);
      });
  add_bounds<Guandan>(constraints, guandan::Dealing::kBombs, bombs, game.rules.players);
  return make_deals(game, constraints);
}

// Whether the same constraints would be met if no deal were dealt again.
bool fit_without_redeals(Game<Shengji> game, const Constraints& constraints) {
  game.rules.redeal_at = shengji::kNoRedeal;
  try {
    make_deals(game, constraints);
    return true;
  } catch (const PositionError&) {
    return false;
  }
}

Deals<Shengji> shengji_deals(const Game<Shengji>& game, py::handle holds, py::handle lacks,
                             py::handle trumps, py::handle points, py::handle level,
                             py::handle trump, py::handle dealer) {
  const shengji::Order order;
  Notation notation = shengji::blank_notation();
  Constraints constraints = read_cards<Shengji>(
      notation, holds, lacks, game.rules.players, [&](py::handle cards, const char* what) {
        return face_numbers(order.to_deck(Shengji::as_cards(order, cards, what, notation)),
                            [](Faces face) { return countr_zero(face); });
      });
  constraints.level = Shengji::as_level(level);
  if (!trump.is_none()) constraints.trump = Shengji::as_order(level, trump).trump();
  if (!dealer.is_none())
    constraints.dealer = checked_seat("dealer", as_integer(dealer, "dealer"), game.rules.players);
  add_bounds<Shengji>(constraints, shengji::Dealing::kTrumpCount, trumps, game.rules.players);
  add_bounds<Shengji>(constraints, shengji::Dealing::kPoints, points, game.rules.players);
  try {
    return make_deals(game, constraints);
  } catch (const PositionError&) {
    const int redeal_at = game.rules.redeal_at;
    if (redeal_at == shengji::kNoRedeal || !fit_without_redeals(game, constraints)) throw;
    throw PositionError("dealt_again",
                        "with redeal_at={redeal_at}, the cards are dealt again if a hand has {} "
                        "points or fewer, which leaves too few deals that meet these constraints; "
                        "ask for more points, or set redeal_at=None",
                        redeal_at, redeal_at);
  }
}

void add_card(std::string& text, const climbing::Rules&, int face) {
  text += climbing::to_text(climbing::only(face));
}

void add_card(std::string& text, const shengji::Rules&, int face) {
  const shengji::Order order;
  if (!text.empty()) text += ' ';
  text += to_text(order, shengji::Cards::of(order.from_deck(bit(face))));
}

void add_card(std::string& text, const guandan::Rules&, int face) {
  if (!text.empty()) text += ' ';
  text += guandan::to_text(Cards::of(guandan::face_at(face)));
}

// The keywords of game.deals() that rebuild them.
template <class B>
py::dict deals_arguments(const Deals<B>& deals) {
  py::dict keywords;
  std::map<int, std::string> holds;
  for (const FixedCard card : deals.constraints().fixed)
    add_card(holds[card.seat], deals.rules(), card.face);
  if (!holds.empty()) keywords["holds"] = holds;
  std::map<int, std::string> lacks;
  for (const LackedCard lack : deals.constraints().lacks)
    for (int copy = 0; copy < lack.copies; ++copy)
      add_card(lacks[lack.seat], deals.rules(), lack.face);
  if (!lacks.empty()) keywords["lacks"] = lacks;
  for (const Bound& bound : deals.constraints().bounds)
    keywords.attr("setdefault")(B::Dealing::kMeasures[bound.measure],
                                py::dict())[py::int_(bound.seat)] =
        bound.high ? py::object(py::make_tuple(bound.low, bound.high)) : py::int_(bound.low);
  const Constraints& given = deals.constraints();
  if (given.level) keywords["level"] = level_text(given.level);
  if (given.trump)
    keywords["trump"] =
        *given.trump == shengji::kNoTrump ? py::str("none") : Shengji::wrap_trump(*given.trump);
  if (given.dealer) keywords["dealer"] = *given.dealer;
  return keywords;
}

template <class B>
std::string deals_text(const Deals<B>& deals) {
  const std::string keywords = keywords_text(deals_arguments<B>(deals));
  return concat(game_text<B>(deals.rules()), ".deals(", keywords.substr(keywords.empty() ? 0 : 2),
                ')');
}

template <class B>
void bind_class(py::module_& module, const std::string& prefix) {
  using Self = Deals<B>;
  value_class<Self>(
      module, prefix + "Deals", "A game's deals that meet some constraints.",
      [](const Self& deals) { return std::hash<std::string>()(deals_text<B>(deals)); })
      .def(
          "deal",
          [](const Self& deals, py::handle seed, py::handle index) {
            Random random(as_seed(seed), as_seed(index, "index"));
            return deals(random, poll_with_gil());
          },
          py::arg("seed"), py::arg("index") = 0, "Deal `index` of the run with this seed.")
      .def("_arguments", &deals_arguments<B>)
      .def("__repr__", &deals_text<B>)
      .def("__reduce__", [](const Self& deals) {
        return pickled("deals", Game<B>{deals.rules()}, deals_arguments<B>(deals));
      });
  add_property<Self>("game", "The game that is dealt.",
                     [](const Self& deals) { return Game<B>{deals.rules()}; });
}

}  // namespace

void bind_deals(py::module_& module) {
  constexpr const char* kDoc = "The deals that meet these constraints.";
  const auto none = py::none();
  bind_class<Climbing>(module, "Climbing");
  bind_class<Shengji>(module, "Shengji");
  add_maker<Climbing>("deals", kDoc, &climbing_deals, py::kw_only(), py::arg("holds") = none,
                      py::arg("lacks") = none, py::arg("bombs") = none);
  bind_class<Guandan>(module, "Guandan");
  add_maker<Guandan>("deals", kDoc, &guandan_deals, py::kw_only(), py::arg("holds") = none,
                     py::arg("lacks") = none, py::arg("bombs") = none);
  add_maker<Shengji>("deals", kDoc, &shengji_deals, py::kw_only(), py::arg("holds") = none,
                     py::arg("lacks") = none, py::arg("trumps") = none, py::arg("points") = none,
                     py::arg("level") = "2", py::arg("trump") = none, py::arg("dealer") = none);
}

}  // namespace shangyou::bindings

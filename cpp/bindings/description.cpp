#include "climbing.hpp"
#include "guandan.hpp"
#include "shangyou/climbing/house_rules.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// Every value that the option takes, or for a list of words every word.
std::vector<OptionValue> every_choice(const Setting& setting) {
  std::vector<OptionValue> choices;
  if (const auto range = setting.range)
    for (std::int64_t number = range->low; number <= range->high; number += range->step)
      choices.emplace_back(number);
  choices.insert(choices.end(), setting.choices.begin(), setting.choices.end());
  return choices;
}

void bind_option(py::module_& module) {
  static constexpr std::array kTypeNames = {"flag", "number", "word", "words"};
  py::class_<Setting>(module, "OptionDescription", py::is_final(), not_instantiable())
      .def_readonly("name", &Setting::name)
      .def_readonly("default", &Setting::usual)
      .def_readonly("value", &Setting::value)
      .def_property_readonly(
          "type", [](const Setting& setting) { return kTypeNames[static_cast<int>(setting.type)]; })
      .def_property_readonly("range",
                             [](const Setting& setting) -> py::object {
                               if (!setting.range) return py::none();
                               const auto [low, high, step] = *setting.range;
                               return py::make_tuple(low, high, step);
                             })
      .def_property_readonly("choices", &every_choice)
      .def_property_readonly("help", &Setting::takes);
}

}  // namespace

void bind_description(py::module_& module) {
  bind_option(module);
  py::class_<Description>(module, "Description", py::is_final(), not_instantiable())
      .def_readonly("name", &Description::name)
      .def_readonly("family", &Description::family)
      .def_readonly("players", &Description::players)
      .def_readonly("decks", &Description::decks)
      .def_readonly("deck", &Description::deck)
      .def_readonly("has_suits", &Description::has_suits)
      .def_readonly("has_wild_cards", &Description::has_wild_cards)
      .def_readonly("has_places", &Description::has_places)
      .def_readonly("hand_sizes", &Description::hand_sizes)
      .def_readonly("hand_sizes_vary", &Description::hand_sizes_vary)
      .def_readonly("kitty", &Description::kitty)
      .def_readonly("buries_kitty", &Description::buries_kitty)
      .def_readonly("undealt", &Description::undealt)
      .def_readonly("sides", &Description::sides)
      .def_readonly("roles", &Description::roles)
      .def_readonly("has_matches", &Description::has_matches)
      .def_readonly("has_landlord", &Description::has_landlord)
      .def_readonly("has_levels", &Description::has_levels)
      .def_readonly("levels", &Description::levels)
      .def_readonly("has_stake", &Description::has_stake)
      .def_readonly("phases", &Description::phases)
      .def_readonly("objectives", &Description::objectives)
      .def_readonly("options", &Description::options);
  module.def("description", [](const Game<Climbing>& game) { return description_of(game.rules); });
  module.def("description", [](const Game<Shengji>& game) { return description_of(game.rules); });
  module.def("description", [](const Game<Guandan>& game) { return description_of(game.rules); });
  module.def("common_changes",
             [](const Game<Climbing>& game) { return common_changes(game.rules); });
  module.def("checked_seat", [](py::handle seat, int players) {
    return checked_seat<Error>("seat", as_integer(seat, "seat"), players);
  });
}

}  // namespace shangyou::bindings

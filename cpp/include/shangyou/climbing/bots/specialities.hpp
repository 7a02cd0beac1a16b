#pragma once

#include <span>
#include <string_view>

#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/train/self_play.hpp"

// The tables that each file of built-in networks plays, and learns at. A small network is stronger
// at one kind of table than at all, so a game may have several files. Any of them can play every
// table of its game.

namespace shangyou::climbing {

struct Speciality {
  std::string_view file;  // in cpp/weights/
  void (*draw_table)(Rules& rules, Random& random);
  Hyperparameters plan;
  float least_chance = 0.01f;  // that puts a move on the expert's shortlist
};

std::span<const Speciality> specialities();
const Speciality& speciality_of(const Rules& rules);

// Rules to train under: a mix of the house rules and numbers of seats of the game's speciality.
Rules mixed_rules(const Rules& game, Random& random);
World training_deal(const Rules& rules, Random& random);

}  // namespace shangyou::climbing

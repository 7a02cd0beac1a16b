#include "any_match.hpp"

namespace shangyou::bindings {
namespace {

// Nothing in a match that is not played for levels.
std::optional<std::array<int, shengji::kSides>> levels_in(const AnyMatch& self) {
  if (const auto* phases = self.phases<shengji::Match>()) return phases->score().levels;
  if (const auto* phases = self.phases<guandan::Match>()) return phases->levels();
  return std::nullopt;
}

void add_common_facts() {
  using Self = AnyMatch;
  add_property<Self>("game", "The game, with its options.",
                     [](const Self& self) { return self.game; });
  add_property<Self>("seed", "The seed of the shuffles, or None.",
                     [](const Self& self) { return self.seed; });
  add_property<Self>("index", "Which of the seed's matches it is.",
                     [](const Self& self) { return self.index; });
  add_property<Self>("decks", "The decks that it has been given.",
                     [](const Self& self) { return self.decks; });
  add_property<Self>("moves", "Every move so far.",
                     [](const Self& self) { return match_moves(self); });
  add_property<Self>("events", "The last move and what came of it, with nothing hidden.",
                     [](const Self& self) { return self.report.events(); });
  add_property<Self>("_position", "", [](const Self& self) { return self.position; });
  add_property<Self>("_length", "", [](const Self& self) {
    return self.with([](const auto& match) { return match.length(); });
  });
  add_property<Self>("_revokes", "", [](const Self& self) { return self.revokes; });
  add_property<Self>("phase",
                     "What is being decided: bidding, naming, burying, paying, returning or "
                     "playing.\n\nIt is dealing "
                     "while the match waits for a deck, and at the end over.",
                     [](const Self& self) { return kPhaseNames[static_cast<int>(self.phase())]; });
  add_property<Self>(
      "turn",
      "The seat that decides, or None while the match waits for a deck and once it is over.",
      [](const Self& self) { return self.turn(); });
  add_property<Self>("is_over", "Whether the match has ended.",
                     [](const Self& self) { return self.phase() == Phase::kOver; });
  add_property<Self>(
      "is_idle", "Whether this is a turn that only open bidding gives, to a seat that must pass.",
      [](const Self& self) {
        return self.with([](const auto& match) { return match.is_idle(); });
      });
  add_property<Self>(
      "needs_asking",
      "Whether a person to move has anything to decide.\n\nAn idle turn has not, and nor has one "
      "with the very choices that the seat passed up at its last.",
      [](const Self& self) {
        return self.with([](const auto& match) { return match.needs_asking(); });
      });
  add_property<Self>("rounds", "The number of finished rounds.", [](const Self& self) {
    return self.with([](const auto& match) { return match.rounds(); });
  });
  add_property<Self>("state", "The position, while cards are being played.",
                     [](const Self& self) { return match_state(self); });
  add_property<Self>(
      "last_round", "The final position of the latest finished round.", [](const Self& self) {
        return self.with([](const auto& match) { return py::cast(match.last_round()); });
      });
  add_property<Self>(
      "hands", "The cards that each seat holds. A dealer's include the kitty while it is burying.",
      [](const Self& self) {
        return self.with([&](const auto& match) {
          return for_each_seat(self.players(), [&](int seat) { return wrap_hand(match, seat); });
        });
      });
  add_property<Self>(
      "roles", "Each seat's role, as in a state, or None until there is a landlord or a dealer.",
      [](const Self& self) {
        return for_each_seat(self.players(), [&](int seat) {
          const auto role = self.with([&](const auto& match) { return match.role(seat); });
          return role.empty() ? std::nullopt : std::optional(role);
        });
      });
  add_property<Self>(
      "seats",
      "The match's seat for each seat of `state` and its views, which start at a landlord.",
      [](const Self& self) {
        return for_each_seat(self.players(), [&](int place) {
          return self.with([&](const auto& match) { return match.seat_at(place); });
        });
      });
  add_property<Self>(
      "payoffs", "Once it is over, what each seat won or lost: its totals, or for levels 1 or -1.",
      [](const Self& self) -> py::object {
        if (self.phase() != Phase::kOver) return py::none();
        return for_each_seat(self.players(), [&](int seat) {
          return self.with([&](const auto& match) { return match.payoff(seat); });
        });
      });
}

// Each is None in a match that has no such phase.
void add_family_facts() {
  using Self = AnyMatch;
  add_property<Self>("bid", "The seat with the best bid of this deal so far, and that bid.",
                     [](const Self& self) -> py::object {
                       if (const auto* auction = self.auction(); auction && auction->bidder())
                         return py::make_tuple(auction->bidder(), SpokenBid{auction->best()});
                       if (const auto* phases = self.phases<shengji::Match>())
                         if (const auto& auction = phases->auction(); auction.bidder)
                           return py::make_tuple(auction.bidder,
                                                 Shengji::wrap_move(auction.order, auction.bid));
                       return py::none();
                     });
  add_property<Self>("landlord", "Dou Dizhu: the seat that won the auction, or None until one has.",
                     [](const Self& self) {
                       const auto* phases = self.phases<climbing::Match>();
                       return phases ? phases->landlord() : std::nullopt;
                     });
  add_property<Self>("stake", "Dou Dizhu: the starting stake, which is 0 until a seat bids.",
                     [](const Self& self) {
                       return self.auction() ? std::optional(self.auction()->stake())
                                             : std::nullopt;
                     });
  add_property<Self>("deals", "A climbing game: the number of deals that the match lasts.",
                     [](const Self& self) {
                       const auto* phases = self.phases<climbing::Match>();
                       return phases ? std::optional(phases->setup().deals) : std::nullopt;
                     });
  add_property<Self>("totals", "A climbing game: each seat's payoffs from the finished deals.",
                     [](const Self& self) -> py::object {
                       const auto* phases = self.phases<climbing::Match>();
                       if (!phases) return py::none();
                       return for_each_seat(self.players(),
                                            [&](int seat) { return phases->payoff(seat); });
                     });
  add_property<Self>(
      "dealer", "Sheng Ji: the round's dealer. The first round may have none until trump is named.",
      [](const Self& self) {
        const auto* phases = self.phases<shengji::Match>();
        return phases ? phases->dealer() : std::nullopt;
      });
  add_property<Self>("trump", "Sheng Ji: the suit named so far, if any.",
                     [](const Self& self) -> py::object {
                       const auto* phases = self.phases<shengji::Match>();
                       if (!phases) return py::none();
                       const shengji::Auction& auction = phases->auction();
                       return Shengji::wrap_trump(auction.suit_named(auction.bid));
                     });
  add_property<Self>("levels", "Sheng Ji and Guandan: each side's level after the finished rounds.",
                     [](const Self& self) -> py::object {
                       const auto levels = levels_in(self);
                       return levels ? py::object(as_tuple(*levels, level_text)) : py::none();
                     });
  add_property<Self>("level",
                     "Sheng Ji and Guandan: the level of the round that is on, or of the next.",
                     [](const Self& self) -> std::optional<std::string> {
                       if (const auto* phases = self.phases<shengji::Match>())
                         return level_text(phases->order().level());
                       if (const auto* phases = self.phases<guandan::Match>())
                         return level_text(phases->level());
                       return std::nullopt;
                     });
  add_property<Self>("score", "Sheng Ji: the levels and the dealer after the finished rounds.",
                     [](const Self& self) -> std::optional<GameScore> {
                       const auto* phases = self.phases<shengji::Match>();
                       if (!phases) return std::nullopt;
                       return GameScore{phases->auction().rules, phases->score()};
                     });
}

}  // namespace

py::object match_state(const AnyMatch& self) {
  if (self.phase() != Phase::kPlaying) return py::none();
  return self.with([](const auto& match) { return py::cast(match.state()); });
}

py::tuple match_moves(const AnyMatch& self) {
  py::list moves;
  for (const py::handle piece : self.earlier_moves) moves.attr("extend")(piece);
  moves.attr("extend")(self.latest_moves);
  return py::tuple(moves);
}

std::string match_text(const AnyMatch& self) {
  std::string stage = kPhaseNames[static_cast<int>(self.phase())], standing = "from a position";
  if (self.turn()) stage = concat("seat ", *self.turn(), ' ', stage);
  if (const auto* phases = self.phases<climbing::Match>()) {
    const int rounds = std::get<climbing::Match>(self.machine).rounds();
    const int deals = phases->setup().deals;
    standing = self.auction() && deals == 1
                   ? concat("stake ", self.auction()->stake())
                   : concat("deal ", std::min(rounds + 1, deals), " of ", deals);
  }
  if (const auto levels = levels_in(self)) {
    const int rounds = self.with([](const auto& match) { return match.rounds(); });
    const int winners = self.with([](const auto& match) { return match.payoff(1) > 0; });
    standing = concat("levels ", level_text((*levels)[0]), " and ", level_text((*levels)[1]));
    stage = self.phase() == Phase::kOver
                ? concat("won by side ", winners, " in ", rounds, " rounds")
                : concat("round ", rounds + 1, ", ", stage);
  }
  return concat("<Match of ", std::string(py::str(self.game.attr("name"))), ", ", standing, ", ",
                stage, '>');
}

void add_match_facts() {
  add_common_facts();
  add_family_facts();
}

}  // namespace shangyou::bindings

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// What a match reports, so that logs and screens need no rules of their own.

namespace shangyou {

// In order. A family uses those of the opening, from kBidding to kReturning, that its games have.
enum class Phase : std::uint8_t {
  kDealing,
  kBidding,
  kNaming,
  kBurying,
  kPaying,
  kReturning,
  kPlaying,
  kOver
};
inline constexpr std::array kPhaseNames = {"dealing", "bidding",   "naming",  "burying",
                                           "paying",  "returning", "playing", "over"};

// A move's first event is kBid, kBury, kChoose, kTribute, kReturn or kPlay, and the others say what
// came of it.
enum class EventKind : std::uint8_t {
  kBid,          // the seat's bid or pass
  kRedeal,       // nobody bid
  kLandlord,     // the seat won the auction, for a starting stake of `number`
  kBury,         // the seat buried the move's cards, which are `number`
  kResist,       // the seat showed `number` big jokers, so that nobody pays tribute
  kChoose,       // the seat chose its card for a tribute, which waits for its partner's
  kTribute,      // the seat paid the move's card to seat `number`
  kReturn,       // the seat gave the move's card back to seat `number`
  kPlay,         // the seat's play or pass, as it was tried
  kThrow,        // that was a throw, and it stands
  kFailedThrow,  // that was a throw, and only this event's move is led
  kRevoke,       // that broke a duty, and cannot win
  kStake,        // that raised the stake to `number` times the starting one
  kAnnounce,     // the seat must say that it has only `number` cards left
  kOut,          // the seat has no cards left, and takes place `number`
  kTrick,        // the seat won the trick, with `number` points in it
  kPoints,       // the seat's side scores `number` for that trick
  kBonus,        // the seat's bomb stood, and collects `number` from each other seat
  kKitty,        // the seat's side scores `number` for the kitty
  kSpring,       // the losers never got into the deal, which raised the stake as kStake says
  kScore         // the deal is over, with `number` points for the attackers if there are any
};
inline constexpr std::array kEventNames = {
    "bid",    "redeal", "landlord", "bury",         "resist", "choose", "tribute",
    "return", "play",   "throw",    "failed_throw", "revoke", "stake",  "announce",
    "out",    "trick",  "points",   "bonus",        "kitty",  "spring", "score"};

// What the players at the table learn of an event.
enum class Disclosure : std::uint8_t {
  kOpen,
  kFaceDown,  // the others do not see the move's cards
  kSilent     // nothing is said or done
};

template <class Move>
struct Event {
  EventKind kind;
  std::optional<int> seat{};
  std::int64_t number = 0;
  std::optional<Move> move{};
  Disclosure disclosure = Disclosure::kOpen;
};

template <class Move>
using Events = std::vector<Event<Move>>;

}  // namespace shangyou

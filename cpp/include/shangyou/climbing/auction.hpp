#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shangyou/climbing/deal.hpp"

// Bidding to be Dou Dizhu's landlord. Seats are those of the match, where the landlord may be any.

namespace shangyou::climbing {

enum class Bid : std::uint8_t { kPass, kOne, kTwo, kThree, kCall, kGrab };

std::string_view to_text(Bid bid);
Bid parse_bid(std::string_view text);  // throws NotationError

// Throws RulesError unless the rules have one.
void require_auction(const Rules& rules);

// The part of the bidding that every seat can see.
class Auction {
 public:
  Auction() = default;
  Auction(Bidding form, int first) : form_(form), first_(first) {}

  Bidding form() const { return form_; }
  std::span<const Bid> bids() const { return std::span(bids_).first(made_); }
  // Who makes the bid of this index. A fourth is the caller's.
  int speaker(int index) const { return index < kBidders ? (first_ + index) % kBidders : *caller_; }
  int turn() const { return speaker(made_); }
  bool is_over() const;

  // The landlord if nobody bids again, and the bid and starting stake that it has.
  std::optional<int> bidder() const { return bidder_; }
  Bid best() const { return best_; }
  int stake() const { return stake_; }

  // The pass, and then the bids from the lowest.
  std::vector<Bid> moves() const;
  // Throws an IllegalMoveError that says which rule is broken.
  void check(Bid bid) const;
  void play(Bid bid);

  bool operator==(const Auction&) const = default;

 private:
  Bidding form_ = Bidding::kPoints;
  int first_ = 0, made_ = 0, stake_ = 0;
  std::array<Bid, kBidders + 1> bids_{};
  Bid best_ = Bid::kPass;
  std::optional<int> caller_, bidder_;
};

// An auction with every card.
struct OpenAuction : Auction {
  std::array<Hand, kBidders> hands{};
  Hand kitty = 0;

  OpenAuction() = default;
  // A card is its rank. They go round from seat 0, and the last three are left over.
  OpenAuction(const Auction& auction, std::span<const std::uint8_t> cards);

  // Once there is a landlord: a seat's number in the state, and the way back.
  int place_of(int seat) const { return (seat + kBidders - *bidder()) % kBidders; }
  int seat_at(int place) const { return (place + *bidder()) % kBidders; }
  State first_position(const Rules& rules) const;
};

// The ranks of these cards, in a random order.
std::vector<std::uint8_t> shuffled(Hand cards, Random& random);

}  // namespace shangyou::climbing

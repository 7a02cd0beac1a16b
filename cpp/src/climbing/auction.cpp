#include "shangyou/climbing/auction.hpp"

#include <algorithm>

#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

// For each Bid its name, and then the other ways to say it.
const std::vector<std::vector<std::string_view>>& bid_words() {
  // Never destroyed, since a thread may still be running when the process exits.
  static const auto* words = new std::vector<std::vector<std::string_view>>{
      {"pass", "0", "不叫", "不抢"},
      {"1", "1分", "一分", "叫1分", "叫一分"},
      {"2", "2分", "二分", "两分", "叫2分", "叫二分", "叫两分"},
      {"3", "3分", "三分", "叫3分", "叫三分"},
      {"call", "叫", "叫地主"},
      {"grab", "抢", "抢地主"}};
  return *words;
}

}  // namespace

std::string_view to_text(Bid bid) { return bid_words()[static_cast<int>(bid)].front(); }

Bid parse_bid(std::string_view text) {
  if (means_pass(text)) return Bid::kPass;
  const std::string word = fold_name(text);
  for (std::size_t bid = 0; bid < bid_words().size(); ++bid)
    if (std::ranges::count(bid_words()[bid], word) && text.find('-') == text.npos)
      return static_cast<Bid>(bid);
  throw NotationError("unknown_bid", "a bid is pass, 1, 2, 3, call or grab, not {text!q}", text);
}

void require_auction(const Rules& rules) {
  if (!rules.has_auction())
    throw RulesError("not_for_this_game",
                     "only shengji, tractor and doudizhu for three have bidding, not {game} for {}",
                     name_of(rules), rules.players);
}

bool Auction::is_over() const {
  if (form_ == Bidding::kPoints) return made_ == kBidders || best_ == Bid::kThree;
  return made_ > kBidders || (made_ == kBidders && bidder_ == caller_);
}

std::vector<Bid> Auction::moves() const {
  if (form_ == Bidding::kGrab) return {Bid::kPass, caller_ ? Bid::kGrab : Bid::kCall};
  std::vector<Bid> moves{Bid::kPass};
  for (const Bid bid : {Bid::kOne, Bid::kTwo, Bid::kThree})
    if (bid > best_) moves.push_back(bid);
  return moves;
}

void Auction::check(Bid bid) const {
  if (is_over()) throw IllegalMoveError("auction_over", "the auction is over");
  std::vector<std::string_view> choices;
  for (const Bid move : moves()) choices.push_back(to_text(move));
  if (!std::ranges::count(choices, to_text(bid)))
    throw IllegalMoveError(Reason("bid_not_open", "seat {seat} may say {}, not {bid}", turn(),
                                  join(choices, " or "), to_text(bid))
                               .with("choices", choices));
}

void Auction::play(Bid bid) {
  if (bid != Bid::kPass) {
    bidder_ = turn();
    best_ = bid;
    if (bid == Bid::kCall) caller_ = bidder_;
    stake_ = bid == Bid::kGrab ? 2 * stake_ : bid == Bid::kCall ? 1 : static_cast<int>(bid);
  }
  bids_[made_++] = bid;
}

OpenAuction::OpenAuction(const Auction& auction, std::span<const std::uint8_t> cards)
    : Auction(auction) {
  for (int place = 0; place < std::ssize(cards); ++place)
    (place < kBidders * kPeasantCards ? hands[place % kBidders] : kitty) += only(cards[place]);
}

State OpenAuction::first_position(const Rules& rules) const {
  State state;
  state.rules = rules;
  state.turns.live = seat_bit(kBidders) - 1;
  for (int seat = 0; seat < kBidders; ++seat) state.hands[place_of(seat)] = hands[seat];
  state.hands[0] += kitty;
  state.shown = kitty;
  return state;
}

std::vector<std::uint8_t> shuffled(Hand cards, Random& random) {
  std::vector<std::uint8_t> ranks;
  for (int rank = 0; rank < kRanks; ++rank)
    ranks.insert(ranks.end(), count(cards, rank), static_cast<std::uint8_t>(rank));
  random.shuffle(std::span(ranks));
  return ranks;
}

}  // namespace shangyou::climbing

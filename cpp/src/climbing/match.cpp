#include "shangyou/climbing/match.hpp"

#include "shangyou/climbing/bots/bidding.hpp"
#include "shangyou/climbing/engine.hpp"

namespace shangyou::climbing {
namespace {

DealHistory history_after(const OpenAuction& auction) {
  DealHistory::Bids bids;
  for (const Bid bid : auction.bids())
    bids.emplace_back(auction.place_of(auction.speaker(std::ssize(bids))), bid);
  return DealHistory(std::move(bids));
}

}  // namespace

Match::Match(const Rules& rules, Shoe shoe, std::optional<int> first, Memory::Needs needs)
    : shoe_(std::move(shoe)), first_(first) {
  require_auction(rules);
  state_.rules = rules;
  memory_.needs = needs;
  start_auction();
}

void Match::play(const Move& move) {
  ++length_;
  if (const auto* cards = std::get_if<climbing::Move>(&move)) {
    memory_.note(state_, *cards);
    state_.play(*cards);
    if (state_.is_over()) phase_ = Phase::kOver;
    return;
  }
  auction_.play(std::get<Bid>(move));
  if (!auction_.is_over()) return;
  if (!auction_.bidder()) return start_auction();
  state_ = auction_.first_position(rules());
  memory_ = Memory(state_, memory_.needs.history ? history_after(auction_) : DealHistory(),
                   memory_.needs);
  phase_ = Phase::kPlaying;
}

void Match::deal(const Deck& deck) {
  shoe_.add({deck});
  start_auction();
}

Match::Move Match::choice(const Policy<State>& policy, const Poll& poll) const {
  Random random = shoe_.chooser(length_);
  const Occasion occasion{"match", shoe_.index(), poll};
  if (!is_opening()) return choose_move<Engine>(policy, state_, random, occasion, memory_);
  // Functions that never bid would have the cards dealt again for ever.
  constexpr int kMostRedeals = 10'000;
  if (policy.open && deals_ > kMostRedeals)
    throw Error("nobody_bids", "in match {index}, every policy passed in {tries} deals in a row",
                shoe_.index(), kMostRedeals);
  return opening_move(policy, opening_view(turn()), random, occasion);
}

// What a seed gives here never changes between releases.
void Match::start_auction() {
  std::vector<std::uint8_t> cards;
  int first = 0;
  if (const Deck* deck = shoe_.given(deals_)) {
    for (const Card card : deck->in_order(0))
      cards.push_back(static_cast<std::uint8_t>(rank_of(card)));
    first = first_.value_or(0);
  } else if (shoe_.has(deals_)) {
    Random random = shoe_.shuffler(deals_);
    cards = shuffled(kDeck, random);
    first = first_.value_or(random.below(kBidders));
  }
  auction_ = OpenAuction({rules().auction, first}, cards);
  phase_ = cards.empty() ? Phase::kDealing : Phase::kBidding;
  deals_ += !cards.empty();
}

std::vector<Column> match_columns() {
  return {{"winner"}, {"landlord"}, {"stake"}, {"redeals"}, {"length"}, {"payoffs", kBidders}};
}

std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll) {
  require_auction(rules);
  run.columns = match_columns();
  return play_matches<Match>(rules, policies, seed, run, poll,
                             [](const MatchUnderWay<Match>& played, std::int32_t* row) {
                               const Match& match = played.match;
                               *row++ = match.auction().seat_at(match.state().order[0]);
                               *row++ = *match.landlord();
                               *row++ = match.auction().stake();
                               *row++ = match.deals() - 1;
                               *row++ = match.length();
                               for (int seat = 0; seat < kBidders; ++seat)
                                 *row++ = match.payoff(seat);
                             });
}

}  // namespace shangyou::climbing

#include "shangyou/climbing/match.hpp"

#include "shangyou/climbing/bots/bidding.hpp"
#include "shangyou/climbing/engine.hpp"

template class shangyou::Match<shangyou::climbing::Phases>;

namespace shangyou::climbing {

Phases::Phases(const Rules& rules, const Setup& setup) : rules_(rules), setup_(setup) {
  require_auction(rules);
}

// What a seed gives here never changes between releases.
void Phases::deal(const Shoe& shoe, int number) {
  std::vector<std::uint8_t> cards;
  int drawn = 0;
  if (const Deck* deck = shoe.given(number)) {
    for (const Card card : deck->in_order(0))
      cards.push_back(static_cast<std::uint8_t>(rank_of(card)));
  } else {
    Random random = shoe.shuffler(number);
    cards = shuffled(rules_.deck(), random);
    drawn = random.below(kBidders);
  }
  auction_ = OpenAuction({rules_.auction, setup_.first.value_or(drawn)}, cards);
}

Phase Phases::phase() const {
  if (!auction_.is_over()) return Phase::kBidding;
  return auction_.bidder() ? Phase::kPlaying : Phase::kDealing;
}

void Phases::play(Bid bid, bool /* the auction is its own history */, Events<Move>* events) {
  if (events) events->push_back({.kind = EventKind::kBid, .seat = turn(), .move = bid});
  auction_.play(bid);
  if (events && landlord()) events->push_back({EventKind::kLandlord, landlord(), auction_.stake()});
}

Outset<State> Phases::outset(bool with_history) const {
  if (!with_history) return {auction_.first_position(rules_)};
  DealHistory::Bids bids;
  for (const Bid bid : auction_.bids())
    bids.emplace_back(auction_.place_of(auction_.speaker(std::ssize(bids))), bid);
  return {auction_.first_position(rules_), DealHistory(std::move(bids))};
}

void Phases::report(const PublicState& before, const climbing::Move& move,
                    bool /* no play is a revoke */, const View& after, Events<Move>& events) {
  using enum EventKind;
  const Rules& rules = before.rules;
  const int seat = before.turn();
  const Stake stake{.adds = rules.stake_adds};
  events.push_back({.kind = kPlay, .seat = seat, .move = move});
  if (rules.has_stake() && move.doubles_stake())
    events.push_back({kStake, seat, stake.raised(after.bombs)});
  if (const int left = after.cards_held(seat); !move.is_pass() && left < rules.announce_below)
    events.push_back({left ? kAnnounce : kOut, seat, left ? left : after.place(seat)});
  if (after.turns.leading()) events.push_back({kTrick, move.is_pass() ? before.turns.by : seat});
  if (!after.is_over()) return;
  if (after.is_spring()) events.push_back({kSpring, seat, stake.raised(after.bombs + 1)});
  events.push_back({kScore});
}

bool Phases::score(const State& end) {
  for (int seat = 0; seat < kBidders; ++seat)
    payoffs_[seat] += auction_.stake() * end.payoff(auction_.place_of(seat));
  return true;
}

std::vector<Column> match_columns() {
  return {{"winner"}, {"landlord"}, {"stake"}, {"redeals"}, {"length"}, {"payoffs", kBidders}};
}

std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll) {
  require_auction(rules);
  run.columns = match_columns();
  const auto report = [](const MatchUnderWay<Match>& played, std::int32_t* row) {
    const Match& match = played.match;
    const Phases& phases = *match.phases();
    *row++ = match.seat_at(match.state().order[0]);
    *row++ = *phases.landlord();
    *row++ = phases.auction().stake();
    *row++ = match.deals() - 1;
    *row++ = match.length();
    for (int seat = 0; seat < kBidders; ++seat) *row++ = phases.payoff(seat);
  };
  return play_matches<Match>(rules, policies, seed, run, poll, report);
}

}  // namespace shangyou::climbing

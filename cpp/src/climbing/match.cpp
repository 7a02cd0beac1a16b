#include "shangyou/climbing/match.hpp"

#include "shangyou/climbing/bots/opening.hpp"
#include "shangyou/climbing/engine.hpp"

template class shangyou::Match<shangyou::climbing::Phases>;

namespace shangyou::climbing {

// What a seed gives here never changes between releases.
void Phases::deal(const Shoe& shoe, int number) {
  if (auction()) return deal_for_auction(shoe, number);
  const int winner = rules().has_landlord() ? 0 : first_out_;
  const Deck* deck = shoe.given(number);
  Random random = deck ? Random(0) : shoe.shuffler(number);
  dealt_ = deck ? deal_from(rules(), winner, *deck) : deal_from(rules(), winner, random);
  if (!rounds_) return;
  if (rules().winner_leads) dealt_.turns.turn = static_cast<std::uint8_t>(winner);
  if (rules().tribute) tribute_ = Tribute(last_out_, winner);
}

void Phases::deal_for_auction(const Shoe& shoe, int number) {
  std::vector<std::uint8_t> cards;
  int first = (setup_.first.value_or(0) + rounds_) % kBidders;
  if (const Deck* deck = shoe.given(number)) {
    for (const Card card : deck->in_order(0))
      cards.push_back(static_cast<std::uint8_t>(rank_of(card)));
  } else {
    Random random = shoe.shuffler(number);
    cards = shuffled(rules().deck(), random);
    if (!setup_.first) first = random.below(kBidders);
  }
  auction_ = OpenAuction({rules().auction, first}, cards);
}

void Phases::await_deck() {
  auction_ = OpenAuction({rules().auction, 0}, {});
  dealt_.hands = {};
  tribute_.reset();
}

Phase Phases::phase() const {
  if (tribute_) return tribute_->phase();
  if (!auction()) return Phase::kPlaying;
  if (!auction_.is_over()) return Phase::kBidding;
  return auction_.bidder() ? Phase::kPlaying : Phase::kDealing;
}

OpeningView Phases::view(int seat) const { return {rules(), auction_, seat, hand(seat), tribute_}; }

void Phases::play(const Move& move, bool /* an opening is its own history */,
                  Events<Move>* events) {
  using enum EventKind;
  if (tribute_) return tribute_->play(std::get<climbing::Move>(move), dealt_, events);
  if (events) events->push_back({.kind = kBid, .seat = turn(), .move = move});
  auction_.play(std::get<Bid>(move));
  if (events && landlord()) events->push_back({kLandlord, landlord(), auction_.stake()});
}

Outset<State> Phases::outset(bool with_history) const {
  if (!auction()) return {dealt_};
  if (!with_history) return {auction_.first_position(rules())};
  DealHistory::Bids bids;
  for (const Bid bid : auction_.bids())
    bids.emplace_back(auction_.place_of(auction_.speaker(std::ssize(bids))), bid);
  return {auction_.first_position(rules()), DealHistory(std::move(bids))};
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
  if (after.turns.leading()) {
    const int taker = move.is_pass() ? before.turns.by : seat;
    events.push_back({kTrick, taker});
    if (rules.bomb_bonus && (move.is_pass() ? before.turns.top : move).doubles_stake())
      events.push_back({kBonus, taker, rules.bomb_bonus});
  }
  if (!after.is_over()) return;
  if (after.is_spring()) events.push_back({kSpring, seat, stake.raised(after.bombs + 1)});
  events.push_back({kScore});
}

bool Phases::score(const State& end) {
  for (int seat = 0; seat < end.players(); ++seat)
    payoffs_[seat] += stake() * end.payoff(auction() ? auction_.place_of(seat) : seat);
  first_out_ = end.order[0];
  last_out_ = end.order[end.players() - 1];
  return ++rounds_ == setup_.deals;
}

// A match that is one auction and its deal has more to tell than the totals.
static bool is_one_auction(const Rules& rules, int deals) {
  return rules.has_auction() && deals == 1;
}

std::vector<Column> match_columns(const Rules& rules, int deals) {
  std::vector<Column> columns{{"length"}, {"payoffs", rules.players}};
  if (is_one_auction(rules, deals))
    columns.insert(columns.begin(), {{"winner"}, {"landlord"}, {"stake"}, {"redeals"}});
  return columns;
}

std::vector<Tally> simulate_matches(const Rules& rules, int deals, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll) {
  run.columns = match_columns(rules, deals);
  const auto report = [&](const MatchUnderWay<Match>& played, std::int32_t* row) {
    const Match& match = played.match;
    const Phases& phases = *match.phases();
    if (is_one_auction(rules, deals)) {
      *row++ = match.seat_at(match.state().order[0]);
      *row++ = *phases.landlord();
      *row++ = phases.auction()->stake();
      *row++ = match.deals() - 1;
    }
    *row++ = match.length();
    for (int seat = 0; seat < rules.players; ++seat) *row++ = phases.payoff(seat);
  };
  return play_matches<Match>(rules, {.deals = deals}, policies, seed, run, poll, report);
}

}  // namespace shangyou::climbing

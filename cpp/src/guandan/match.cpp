#include "shangyou/guandan/match.hpp"

#include "shangyou/guandan/bots/opening.hpp"
#include "shangyou/guandan/engine.hpp"

template class shangyou::Match<shangyou::guandan::Phases>;

namespace shangyou::guandan {

// What a seed gives here never changes between releases.
void Phases::deal(const Shoe& shoe, int number) {
  await_deck();
  const Rules rules = dealt_.rules;
  int leader = first_.value_or(0);
  if (const Deck* deck = shoe.given(number)) {
    dealt_ = deal_from(rules, *deck);
  } else {
    Random random = shoe.shuffler(number);
    dealt_ = guandan::deal({}, random);
    dealt_.rules = rules;
    if (!first_) leader = random.below(kPlayers);
  }
  if (last_) leader = last_->order[0];
  side_ = leader % 2;
  dealt_.turns.turn = static_cast<std::uint8_t>(leader);
  dealt_.level = static_cast<std::uint8_t>(level());
  if (!last_) return;

  const Tribute due(*last_, level());
  if (!due.is_resisted(dealt_.hands)) {
    tribute_ = due;
    return;
  }
  for (const auto& exchange : due.exchanges())
    if (const Cards jokers = hand(exchange.payer) & only(kBigJoker))
      shown_jokers_.push_back({exchange.payer, jokers});
}

void Phases::report_deal(Events<Move>& events) const {
  for (const auto& shown : shown_jokers_)
    events.push_back({EventKind::kResist, shown.seat, shown.holds.size()});
}

void Phases::await_deck() {
  dealt_.hands = {};
  tribute_.reset();
  shown_jokers_.clear();
}

OpeningView Phases::view(int seat) const {
  return {dealt_.rules, seat, level(), hand(seat),
          tribute_ ? std::optional(tribute_->seen_by(seat)) : std::nullopt};
}

void Phases::report(const PublicState& before, const Move& move, bool /* no play is a revoke */,
                    const View& after, Events<Move>& events) {
  using enum EventKind;
  const int seat = before.turn();
  events.push_back({.kind = kPlay, .seat = seat, .move = move});
  if (!after.cards_held(seat)) events.push_back({kOut, seat, after.place(seat)});
  if (after.turns.leading()) events.push_back({kTrick, move.is_pass() ? before.turns.by : seat});
  if (after.is_over()) events.push_back({kScore});
}

bool Phases::score(const State& end) {
  const int winners = end.order[0] % 2, stake = end.payoff(winners);
  const bool takes_the_match = winners == side_ && level() == kAce && stake > 1;
  last_ = end;
  side_ = winners;
  levels_[winners] = std::min(levels_[winners] + stake, kAce);
  return takes_the_match;
}

std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll) {
  run.columns = match_columns();
  return play_matches<Match>(rules, {}, policies, seed, run, poll,
                             [](const MatchUnderWay<Match>& played, std::int32_t* row) {
                               *row++ = played.match.phases()->side();
                               *row++ = played.match.rounds();
                               *row++ = played.match.length();
                             });
}

}  // namespace shangyou::guandan

#pragma once

#include "shangyou/shengji/bots/world.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"
#include "shangyou/sim/deals.hpp"
#include "shangyou/sim/policy.hpp"

// Openings that the policies play.

namespace shangyou::shengji {

// For the viewer, whose turn it must be. The expert opens for the search policy, and for a function
// that has no `open`.
Cards opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                   const PolicyContext& context);

// A round that gives the view, with the unseen cards fairly shuffled.
World sample_opening(const OpeningView& view, Random& random);
// A round with only its first card dealt; or, if a trump is given, with the kitty taken up.
World start_opening(const Rules& rules, const Pack& pack, const Constraints& constraints);
// The position at the first lead. `bids` are those that led to the world.
Outset<State> play_opening(World world, Policies<State> policies, Random& random,
                           const PolicyContext& context, History<Auction, Cards> bids = {});

// One of the deals, opened by the policies. Its fixed cards were dealt to their seats, though the
// dealer may have buried some.
template <class E>
Outset<State> deal_with_opening(const Deals<E>& deals, Policies<State> policies, Random& random,
                                const PolicyContext& context) {
  const Poll& poll = context.poll;
  // The constraints were tried only under the fixed rule, and a policy may never meet them.
  constexpr std::uint64_t kMostTries = 2'000'000;
  Outset<State> latest;
  std::uint64_t tries = 0;
  const auto deal = [&]() -> std::optional<State> {
    const auto pack = Dealing::pack(deals.rules(), deals.constraints(), random);
    if (!pack) return std::nullopt;
    if (poll && tries++) poll();
    if (context.log) *context.log = {};  // of a deal that did not fit
    latest = play_opening(start_opening(deals.rules(), *pack, deals.constraints()), policies,
                          random, context);
    return latest.state;
  };
  deals.first_to_fit(deal, poll, kMostTries);
  return latest;
}

}  // namespace shangyou::shengji

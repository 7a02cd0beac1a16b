#include "shangyou/shengji/bots/opening.hpp"

#include "shangyou/shengji/bots/expert.hpp"
#include "shangyou/shengji/bots/greedy.hpp"

namespace shangyou::shengji {
namespace {

// Each card as its bit in deck order.
std::vector<std::uint8_t> one_by_one(const Order& order, Cards cards) {
  std::vector<std::uint8_t> listed;
  for (Cards left = order.to_deck(cards); left; left -= Cards::of(lowest_bit(left.faces())))
    listed.push_back(static_cast<std::uint8_t>(countr_zero(left.faces())));
  return listed;
}

// The cards that the viewer can place come first in their seats' stacks, and a dealer's last ones
// stand for the kitty.
Pack pack_for(const OpeningView& view, Random& random) {
  const Rules& rules = view.rules();
  const Order& order = view.auction.order;
  Hands known = view.auction.shown;
  known[view.seat] = order.convert(view.hand, view.order());
  Cards hidden = Cards::of(kAllFaces, rules.decks);
  for (const Cards cards : known) hidden -= cards;
  std::vector<std::uint8_t> pool = one_by_one(order, hidden), kitty;
  random.shuffle(std::span(pool));

  const int dealt = rules.players * rules.hand_size();
  std::vector<std::uint8_t> cards(dealt);
  for (int stack = 0; stack < rules.players; ++stack) {
    auto own = one_by_one(order, known[(view.first_dealt_to() + stack) % rules.players]);
    for (int place = stack; place < dealt; place += rules.players) {
      auto& from = own.empty() ? pool : own;
      cards[place] = from.back();
      from.pop_back();
    }
    kitty.insert(kitty.end(), own.begin(), own.end());
  }
  for (const auto& rest : {kitty, pool}) cards.insert(cards.end(), rest.begin(), rest.end());
  return {rules, cards};
}

// A world keeps no auction once trump is named, so the bids make it again.
Auction ended_auction(int level, const History<Auction, Cards>& bids) {
  Auction auction;
  auction.order = Order(level, kNoTrump);
  auction.closing = true;
  for (const auto* event : bids.events()) {
    auction.turn = event->before.turn;
    auction.show(event->move);
  }
  return auction;
}

OpeningView view_of_mover(const World& world, const History<Auction, Cards>& bids) {
  OpeningView view =
      world.naming ? OpeningView(*world.naming, world.naming->turn, world.known_dealer())
                   : OpeningView(ended_auction(world.order.level(), bids), world, world.dealer);
  // Another seat's pass would tell that it holds something to show.
  for (const auto* event : bids.events())
    if (event->move || event->before.turn == view.seat) view.history = view.history.then(*event);
  return view;
}

}  // namespace

Cards opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                   const PolicyContext& context) {
  if (policy.open) return policy.open(view, context);
  if (policy.kind == policy.kGreedy)
    return view.named ? greedy_burial(*view.named) : greedy_bid(view.auction, view.hand);
  if (policy.kind != policy.kRandom) {
    const net::Networks* networks = policy.networks.get();
    return view.named ? expert_burial(*view.named, networks)
                      : expert_bid(view.auction, view.hand, view.dealer, networks);
  }
  if (view.named) return view.burials().draw(random);
  const auto moves = view.auction.moves(view.hand);
  return moves[random.below(static_cast<std::uint32_t>(moves.size()))];
}

World sample_opening(const OpeningView& view, Random& random) {
  const Rules& rules = view.rules();
  const Pack pack = pack_for(view, random);
  World world;
  world.recall.known = true;
  if (view.named) {
    static_cast<State&>(world) =
        take_up_kitty(rules, pack, *view.dealer, view.order(), *view.dealer, view.named->shown);
    return world;
  }
  int dealt = 0;
  for (int seat = 0; seat < rules.players; ++seat) dealt += view.cards_held(seat);
  world.naming.emplace(view.auction, pack, view.first_dealt_to(), dealt);
  world.dealer = static_cast<std::uint8_t>(view.first_dealt_to());
  world.bidder_deals = !view.dealer;
  if (view.waiting && rules.declare == Declare::kDraw)
    world.naming.emplace(rules, view.order().level(), pack, view.first_dealt_to(),
                         view.first_dealt_to());
  else if (view.waiting)
    world.naming->play({});
  else if (!view.to_move())
    world.naming->skip_silent_seats();
  world.end_naming_if_over();
  return world;
}

World start_opening(const Rules& rules, const Pack& pack, const Constraints& constraints) {
  World world;
  const int dealer = constraints.dealer.value_or(0);
  if (constraints.trump) {
    const Order order(constraints.level, *constraints.trump);
    static_cast<State&>(world) = take_up_kitty(rules, pack, 0, order, dealer, {});
    return world;
  }
  world.dealer = static_cast<std::uint8_t>(dealer);
  world.bidder_deals = !constraints.dealer;
  world.naming.emplace(rules, constraints.level, pack, 0, constraints.dealer.value_or(pack.drawn));
  world.end_naming_if_over();
  return world;
}

Outset<State> play_opening(World world, Policies<State> policies, Random& random,
                           const PolicyContext& context, History<Auction, Cards> bids) {
  // The built-in policies read no passes, and are quicker without them.
  const bool remembered =
      std::ranges::any_of(policies, [](const auto& policy) { return bool(policy.open); });
  while (world.naming || world.burying()) {
    const OpeningView view = view_of_mover(world, bids);
    const Cards move = opening_move(policies[view.seat], view, random, context);
    if (context.log) log_opening(*context.log, view, move);
    if (world.naming && (move || remembered)) bids = bids.then({view.auction, move});
    world.play_any(move);
  }
  return {world, history_after(bids, world.order)};
}

}  // namespace shangyou::shengji

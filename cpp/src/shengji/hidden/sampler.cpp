#include "shangyou/shengji/hidden/sampler.hpp"

#include <limits>

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {
namespace {

constexpr int kMostTries = 100'000, kTriesBeforeMending = 1'000, kMostMendingSteps = 20'000;

Cards hidden_cards(const State& known) {
  Cards hidden = Cards::of(kAllFaces, known.rules.decks) - known.played;
  for (const Cards hand : known.hands) take(known, hidden, hand);
  take(known, hidden, known.kitty);
  return hidden;
}

Cards within_lacks(const PublicState& table, int seat) {
  Cards most;
  for (int suit = 0; suit < kSuits; ++suit)
    most +=
        Cards::of(table.order.suit_faces(suit), 3 - popcount(table.lacking[seat] >> 3 * suit & 7u));
  return most;
}

}  // namespace

Sampler::Sampler(const View& view)
    : known_(view.known()),
      hidden_(hidden_cards(known_)),
      seat_(view.seat),
      clues_(clues_on_table(view)),
      most_(limits_on_table(view)),
      shuffle_(shuffle_within(most_)) {
  heed_dealers_bid(view);
  heed_history(view);
}

Hands Sampler::limited(Hands most, const Clue& clue) const {
  for (int seat = 0; seat < known_.players(); ++seat) {
    if (seat == seat_) continue;
    const Cards since = clue.since[seat], possible = hidden_ + known_.hands[seat] + since;
    most[seat] = lesser(most[seat], clue.most_held(seat, possible.triples()).without(since));
  }
  return most;
}

Hands Sampler::limits_on_table(const View& view) const {
  Hands most = known_.hands;
  for (int seat = 0; seat < view.players(); ++seat)
    if (seat != seat_) most[seat] = lesser(most[seat] + hidden_, within_lacks(view, seat));
  for (const auto& [seat, holds, lacks] : view.facts) {
    const Faces faces = lacks.faces();
    most[seat] = lesser(most[seat], lacks - Cards::of(faces) + Cards::of(kAllFaces & ~faces, 3));
  }
  for (const Clue& clue : clues_) most = limited(most, clue);
  return most;
}

Shuffle Sampler::shuffle_within(const Hands& most) const {
  std::vector<Shuffle::Holder> holders;
  for (int seat = 0; seat < known_.players(); ++seat) {
    const Cards held = known_.hands[seat];
    const int size = known_.cards_held(seat);
    if (held.size() > size)
      throw PositionError("shown_too_many",
                          "seat {seat} has {held} cards, fewer than it has shown: {cards}", seat,
                          size, to_text(known_.order, held));
    if (const Faces face = lowest_bit(most[seat].short_of(held)))
      throw PositionError("holds_what_it_lacks",
                          "seat {seat} holds {cards}, which it is known to lack", seat,
                          to_text(known_.order, held & face));
    holders.push_back({"seat " + std::to_string(seat), size - held.size()});
  }
  holders[seat_] = {"the kitty", known_.buried - known_.kitty.size()};
  int dealt = 0;
  for (const auto& holder : holders) dealt += holder.size;
  if (dealt > hidden_.size())
    throw PositionError(
        "too_few_unseen",
        "the other seats and the kitty hold {needed} unseen cards, but only {unseen} are unseen",
        dealt, hidden_.size());
  if (dealt < hidden_.size()) holders.push_back({"the cards out of play", hidden_.size() - dealt});

  std::vector<Shuffle::Kind> kinds;
  for (Faces left = hidden_.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    Shuffle::Kind& kind = kinds.emplace_back();
    kind.most.fill(kind.copies = hidden_.copies(face));
    for (int seat = 0; seat < known_.players(); ++seat)
      if (seat != seat_) kind.most[seat] = (most[seat] - known_.hands[seat]).copies(face);
  }
  return {holders, std::move(kinds)};
}

// Takes on all of the clues, or none if their limits leave no deal.
bool Sampler::narrow(std::span<const Clue> clues) {
  Hands most = most_;
  for (const Clue& clue : clues) most = limited(most, clue);
  try {
    if (most != most_) shuffle_ = shuffle_within(most);
  } catch (const PositionError&) {
    return false;
  }
  most_ = most;
  clues_.insert(clues_.end(), clues.begin(), clues.end());
  return true;
}

// The table does not count it as shown, since the dealer may have buried it. But no other seat has
// it.
void Sampler::heed_dealers_bid(const View& view) {
  if (!view.history.bids() || seat_ == view.dealer) return;
  Cards bid, played_by_others;
  for (const auto& [seat, cards] : *view.history.bids())
    if (seat == view.dealer) bid = bid.united(cards);
  view.history.walk_back(view.played, [&](const auto& event, Cards played) {
    if (event.before.turn() != view.dealer) played_by_others += played;
  });
  bid = bid.without(view.played - played_by_others).without(known_.hands[view.dealer]);
  dealers_bid_ = lesser(bid, hidden_);
  if (!dealers_bid_) return;
  for (int seat = 0; seat < view.players(); ++seat)
    if (seat != view.dealer)
      most_[seat] = lesser(most_[seat], known_.hands[seat] + hidden_ - dealers_bid_);
  shuffle_ = shuffle_within(most_);
}

void Sampler::heed_history(const View& view) {
  if (view.is_over()) return;
  const std::vector<Clue> past = clues_in_history(view);
  if (past.empty()) return;
  const std::size_t on_table = clues_.size();
  if (!narrow(past))
    for (const Clue& clue : past) narrow({&clue, 1});

  Random random(0);
  const Piles best = mended(piles_of(shuffle_.draw(random)), random, {});
  const Hands hands = hands_of(best);
  if (const Clue* first = misfit(hands); first && first < clues_.data() + on_table) {
    clues_.resize(on_table);  // the table cannot be set aside, since a state must have it
    shuffle_ = shuffle_within(most_ = limits_on_table(view));
    return;
  }
  std::erase_if(clues_, [&](const Clue& clue) { return !clue.fits(hands); });
  witness_ = best;
}

Sampler::Piles Sampler::piles_of(const Shuffle::Deal& deal) const {
  Piles piles{};
  int kind = 0;
  for (Faces left = hidden_.faces(); left; left &= left - 1, ++kind)
    for (int holder = 0; holder <= known_.players(); ++holder)
      piles[holder] += Cards::of(lowest_bit(left), deal[kind][holder]);
  return piles;
}

Hands Sampler::hands_of(const Piles& piles) const {
  Hands hands = known_.hands;
  for (int seat = 0; seat < known_.players(); ++seat)
    if (seat != seat_) hands[seat] += piles[seat];
  return hands;
}

State Sampler::state_of(const Piles& piles) const {
  State state = known_;
  state.hands = hands_of(piles);
  state.kitty += piles[seat_];
  return state;
}

const Clue* Sampler::misfit(const Hands& hands) const {
  const auto found = std::ranges::find_if(clues_, [&](const Clue& c) { return !c.fits(hands); });
  return found == clues_.end() ? nullptr : &*found;
}

bool Sampler::fits(const Piles& piles) const {
  return (!dealers_bid_ || (piles[known_.dealer] + piles[seat_]).contains(dealers_bid_)) &&
         !misfit(hands_of(piles));
}

std::optional<State> Sampler::build(const Shuffle::Deal& deal) const {
  const Piles piles = piles_of(deal);
  return fits(piles) ? std::optional(state_of(piles)) : std::nullopt;
}

Shuffle::Deal Sampler::deal_of(const State& state) const {
  Piles piles{};
  Cards& out_of_play = piles[state.players()] = hidden_;
  for (int seat = 0; seat < state.players(); ++seat)
    out_of_play -= piles[seat] =
        seat == seat_ ? state.kitty - known_.kitty : state.hands[seat] - known_.hands[seat];
  Shuffle::Deal deal{};
  int kind = 0;
  for (Faces left = hidden_.faces(); left; left &= left - 1, ++kind)
    for (int holder = 0; holder <= state.players(); ++holder)
      deal[kind][holder] = static_cast<std::uint8_t>(piles[holder].copies(lowest_bit(left)));
  return deal;
}

// Brings one holder a random card, set or run of sets of the suit, each card in exchange for any
// that the limits allow. That can make a tractor in one step, as well as break one.
void Sampler::gather(Piles& piles, Faces suit, Random& random) const {
  const int holders = known_.players() + 1, taker = random.below(holders);
  const auto has_room = [&](int holder) {
    if (holder == seat_ || holder == known_.players()) return kAllFaces;
    return (known_.hands[holder] + piles[holder]).short_of(most_[holder]);
  };
  const int width = 1 + random.below(known_.rules.decks);
  Faces left = hidden_.faces() & suit;
  left &= 0 - random_face(left, random);
  do {
    const Faces face = lowest_bit(left);
    for (int step = 0, first = random.below(holders); step < holders; ++step) {
      const int giver = (first + step) % holders;
      while (giver != taker && piles[taker].copies(face) < width &&
             face & piles[giver].faces() & has_room(taker)) {
        const Faces returns = piles[taker].faces() & has_room(giver) & ~face;
        if (!returns) break;
        const Cards in = Cards::of(face), out = Cards::of(random_face(returns, random));
        piles[taker] = piles[taker] + in - out;
        piles[giver] = piles[giver] + out - in;
      }
    }
  } while ((left &= left - 1) && random.one_in(2));
}

// A min-conflicts search from `piles`, for clues that shuffles hardly ever fit together. It gives
// the first deal that fits them all, or else the one that came nearest.
Sampler::Piles Sampler::mended(Piles piles, Random& random, const Poll& poll) const {
  constexpr int kStepsPerSetback = 100;  // which leads out of a dead end
  Piles next = piles, best = piles;
  int conflicts = std::numeric_limits<int>::max(), fewest = conflicts;
  Faces suit = 0;  // of one clue that `piles` does not fit
  for (int step = 0; step < kMostMendingSteps; ++step) {
    const Hands hands = hands_of(next);
    int found = 0;
    Faces one = 0;
    for (const Clue& clue : clues_)
      if (!clue.fits(hands) && random.one_in(++found)) one = clue.suit();
    if (!found) return next;
    if (found < fewest) std::tie(fewest, best) = std::tie(found, next);
    if (found <= conflicts || random.one_in(kStepsPerSetback))
      std::tie(conflicts, piles, suit) = std::tie(found, next, one);
    next = piles;
    if (suit & hidden_.faces()) gather(next, suit, random);
    if (poll) poll();
  }
  return best;
}

State Sampler::draw(Random& random, const Poll& poll) const {
  Piles piles;
  for (int tries = witness_ ? kTriesBeforeMending : kMostTries; tries; --tries) {
    piles = piles_of(shuffle_.draw(random));
    if (fits(piles)) return state_of(piles);
    if (poll) poll();
  }
  if (!witness_)
    throw PositionError("no_deal_fits",
                        "none of {} deals explains the follows on the table: a seat must have owed "
                        "a tractor, or cannot have revoked",
                        kMostTries);
  piles = mended(piles, random, poll);
  return state_of(misfit(hands_of(piles)) ? *witness_ : piles);
}

bool Sampler::each_world(std::uint64_t most, const WorldVisit<State>& visit,
                         const Poll& poll) const {
  return each_world_of(shuffle_, most, std::bind_front(&Sampler::build, this), visit, poll);
}

}  // namespace shangyou::shengji

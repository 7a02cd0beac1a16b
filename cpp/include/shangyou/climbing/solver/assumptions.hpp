#pragma once

#include "shangyou/climbing/rules.hpp"

// What the proofs of the climbing games may assume of the rules, and so which shortcuts are on.

namespace shangyou::climbing {

enum Assumption : unsigned {
  // Every question sets one side against another, and a Node holds all that decides it.
  kTwoSides = 1 << 0,
  // A seat's moves depend only on its own hand and the play on the table.
  kOwnHandDecidesMoves = 1 << 1,
  // A seat that is not on lead may always pass, so a stronger hand is never a burden.
  kPassingIsFree = 1 << 2,
  // No card stands for another rank, apart from the jokers that fill up a set.
  kNoWildCards = 1 << 3,
  // No rank has more than four cards, and four are a bomb if anything is.
  kOneDeck = 1 << 4,
  // Pairs are plays, and no pair, chain or bomb has to wait for a hand's last play.
  kPairsAndChainsGoAnyTime = 1 << 5,
  // No pattern at all has to wait so.
  kAllPatternsGoAnyTime = 1 << 6,
  // A seat that has passed may still play later in the trick.
  kPassesDoNotLock = 1 << 7,
  // A hand's last play is a lead of 3s, so an answer never empties it.
  kHandsEndOnThrees = 1 << 8,
  // One of the two sides is a single seat.
  kOneSeatAgainstTheRest = 1 << 9,
  // A trio takes one kicker or one pair, and never fewer.
  kOneKickerToATrio = 1 << 10,
  kEveryAssumption = (1 << 11) - 1
};

// Are these only rules that the proofs were written for? A field, a value or a pattern that is not
// named here makes it false, so a rule that is forgotten costs speed and never an answer. Name a
// new one once `assumptions_of` withholds all that it breaks, and Node plays by it.
constexpr bool proofs_know(const Rules& rules) {
  constexpr unsigned kKnown = bit(kSingle) | bit(kPair) | bit(kTrio) | bit(kTrioSingle) |
                              bit(kTrioPair) | bit(kStraight) | bit(kPairChain) | bit(kTrioChain) |
                              bit(kPlaneSingles) | bit(kPlanePairs) | bit(kFourSingles) |
                              bit(kFourPairs) | bit(kBomb) | bit(kRocket) | bit(kTrioTwo) |
                              bit(kPlaneTwos);
  const Rules known{.preset = rules.preset,
                    .networks = rules.networks,
                    .deal = rules.deal,
                    .sides = rules.sides,
                    .payoff = rules.payoff,
                    .players = rules.players,
                    .decks = rules.decks,
                    .stacks = rules.stacks,
                    .patterns = rules.patterns,
                    .chain_top = rules.chain_top,
                    .min_straight = rules.min_straight,
                    .min_pair_chain = rules.min_pair_chain,
                    .announce_below = rules.announce_below,
                    .pass_locks = rules.pass_locks,
                    .must_beat = rules.must_beat,
                    .play_on = rules.play_on,
                    .spare_threes = rules.spare_threes,
                    .jokers = rules.jokers,
                    .kickers = rules.kickers,
                    .last_only = rules.last_only,
                    .stake_adds = rules.stake_adds,
                    .spring = rules.spring,
                    .auction = rules.auction,
                    .pack = rules.pack,
                    .plays = rules.plays,
                    .must_answer = rules.must_answer,
                    .wild = rules.wild,
                    .partner_leads = rules.partner_leads,
                    .last_card = rules.last_card,
                    .short_answers = rules.short_answers,
                    .bomb_bonus = rules.bomb_bonus,
                    .winner_leads = rules.winner_leads,
                    .tribute = rules.tribute};
  const auto is_one_of = [](auto value, auto... values) { return ((value == values) || ...); };
  return rules == known && (rules.patterns == bit(kSet) || !(rules.patterns & ~kKnown)) &&
         is_one_of(rules.sides, Sides::kEachAlone, Sides::kLandlordAlone, Sides::kTeams) &&
         is_one_of(rules.payoff, Payoff::kPlaces, Payoff::kFirstOut, Payoff::kStake,
                   Payoff::kCardsLeft) &&
         is_one_of(rules.plays, Plays::kPlain, Plays::kWild, Plays::kTwoKickers) &&
         is_one_of(rules.jokers, Jokers::kRanked, Jokers::kWild, Jokers::kTrump) &&
         is_one_of(rules.kickers, KickerRule::kStrict, KickerRule::kDistinct, KickerRule::kFree);
}

constexpr unsigned assumptions_of(const Rules& rules) {
  if (!proofs_know(rules)) return 0;
  constexpr unsigned kPairsAndChains =
      bit(kPair) | bit(kStraight) | bit(kPairChain) | bit(kBomb) | bit(kRocket);
  unsigned holding = kTwoSides;
  if (!rules.has_teams()) holding |= kOneSeatAgainstTheRest;
  if (!rules.last_card) holding |= kOwnHandDecidesMoves;
  if (!rules.must_answer) holding |= kPassingIsFree;
  if (!rules.wild) holding |= kNoWildCards;
  if (rules.plays != Plays::kTwoKickers) holding |= kOneKickerToATrio;
  if (rules.decks == 1) holding |= kOneDeck;
  if (rules.allows(kPair) && !(rules.last_only & kPairsAndChains))
    holding |= kPairsAndChainsGoAnyTime;
  if (!rules.last_only) holding |= kAllPatternsGoAnyTime;
  if (!rules.pass_locks) holding |= kPassesDoNotLock;
  if (rules.ends_on_three()) holding |= kHandsEndOnThrees;
  return holding;
}

// Each is on just if all that its proof needs may be assumed.
struct Shortcuts {
  constexpr explicit Shortcuts(const Rules& rules, unsigned withheld = 0) {
    const unsigned holding = assumptions_of(rules) & ~withheld;
    const auto given = [holding](unsigned needed) {
      return holding & kTwoSides && (holding & needed) == needed;
    };
    // The proofs for sets count any number of decks, but lean on the rule about 3s.
    const bool sets = rules.plays_sets();
    const unsigned plain_cards = kOwnHandDecidesMoves | kPassingIsFree | kNoWildCards |
                                 kOneKickerToATrio | (sets ? kHandsEndOnThrees : kOneDeck);
    const unsigned plain_solo = plain_cards | kOneSeatAgainstTheRest;
    nodes = given(0);
    idle_teammates = given(kOneSeatAgainstTheRest | kOwnHandDecidesMoves | kPassingIsFree);
    relative_ranks = given(plain_cards);
    closed_gaps = !relative_ranks && !sets && given(kNoWildCards);
    dominated_moves = traps = bomb_count = certain_wins = given(plain_solo);
    sure_wins = given(sets ? plain_solo : plain_solo | kPairsAndChainsGoAnyTime);
    guards = sets && given(plain_solo | kPassesDoNotLock);
    deferral = given(plain_solo | kAllPatternsGoAnyTime);
  }

  bool nodes;            // node.hpp; without it the search is search/literal.hpp
  bool idle_teammates;   // subteams.hpp, duels included
  bool relative_ranks;   // table_entry.hpp; without it a key is the hands themselves
  bool closed_gaps;      // closed_gaps.hpp
  bool dominated_moves;  // dominated_moves.hpp
  bool sure_wins;        // sure_win.hpp
  bool traps;            // traps.hpp, which sets only the simplest without `sure_wins`
  bool guards;           // guards.hpp
  bool deferral;         // deferral.hpp
  bool bomb_count;       // stake.hpp
  bool certain_wins;     // bots/certain_win.hpp
};

}  // namespace shangyou::climbing

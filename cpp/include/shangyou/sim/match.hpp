#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shangyou/core/deck.hpp"
#include "shangyou/core/reason.hpp"
#include "shangyou/sim/lockstep.hpp"

// What the matches of every game share: where their cards come from, and playing many.

namespace shangyou {

// A match's deals: the decks that were given, and after those the seed's shuffles. Deal n of a seed
// depends only on the seed, the index and n.
class Shoe {
 public:
  Shoe(std::optional<Word> seed, Word index)
      : seed_(seed), index_(index), key_(Random(seed.value_or(0), index).next()) {}

  Word index() const { return index_; }
  bool has(int deal) const { return seed_ || given(deal); }

  // Nothing if the seed is to shuffle.
  const Deck* given(int deal) const {
    return decks_ && deal < std::ssize(*decks_) ? &(*decks_)[deal] : nullptr;
  }
  Random shuffler(int deal) const { return deal ? Random(key_, deal) : Random(*seed_, index_); }
  // For the choice of a policy after so many moves.
  Random chooser(int moves) const { return Random(~key_, moves); }

  void add(const std::vector<Deck>& more) {
    auto decks = decks_ ? *decks_ : std::vector<Deck>();
    decks.insert(decks.end(), more.begin(), more.end());
    decks_ = std::make_shared<const std::vector<Deck>>(std::move(decks));
  }

 private:
  std::optional<Word> seed_;
  Word index_, key_;
  std::shared_ptr<const std::vector<Deck>> decks_;
};

inline Reason why_no_move(bool is_over) {
  return is_over ? Reason("game_over", "the match is over")
                 : Reason("needs_deck",
                          "the match has no seed, so it needs its next deck from after_deal");
}

// A match for `play_in_lockstep`, which keeps the last position of each round.
template <class Match>
struct MatchUnderWay {
  using State = typename Match::State;

  std::uint64_t index;
  Match match;
  std::vector<State> ends{};

  bool is_over() const { return match.is_over(); }
  int turn() const { return match.turn(); }
  std::optional<Request<typename State::View>> request() const {
    if (match.is_opening()) return std::nullopt;
    return {{match.view(turn()), index}};
  }
  void step(const Policy<State>& policy, const Poll& poll) {
    if (answer(match.choice(policy, poll)) && poll) poll();
  }
  // True if that ends a round.
  bool answer(const typename Match::Move& move) {
    match.play(move);
    if (match.rounds() == std::ssize(ends)) return false;
    ends.push_back(*match.last_round());
    return true;
  }
};

// Match `index` is Match(rules, seed, index) with each seat's policy making its choices.
// report(played, row) fills in the run's columns from a MatchUnderWay that is over.
template <class Match, class Rules, class Report>
std::vector<Tally> play_matches(const Rules& rules, Policies<typename Match::State> policies,
                                std::uint64_t seed, Run& run, const Poll& poll, Report report) {
  const auto start = [&](std::uint64_t index, const Poll&) {
    return MatchUnderWay<Match>{
        index, Match(rules, seed, index, memory_needs<typename Match::Memory::Needs>(policies))};
  };
  if (lockstep_size(policies))
    return perform_in_lockstep(run, policies, "match", poll, start, report);
  return run.perform(fit(run, policies, 4), poll,
                     [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
                       auto played = start(index, own_poll);
                       while (!played.is_over()) played.step(policies[played.turn()], own_poll);
                       report(played, row);
                     });
}

}  // namespace shangyou

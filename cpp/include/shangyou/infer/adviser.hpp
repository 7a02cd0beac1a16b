#pragma once

#include <algorithm>

#include "shangyou/infer/advice.hpp"
#include "shangyou/infer/determinization.hpp"
#include "shangyou/infer/grounds.hpp"

namespace shangyou {

// The moves to weigh at most: few enough that the first worlds take a small part of the time.
inline std::uint64_t most_advised(const AdviceRequest& request) {
  constexpr double kFewMoves = 100, kMostMoves = 600, kMovesPerSecond = 1000;
  return static_cast<std::uint64_t>(
      std::clamp(request.limits.seconds * kMovesPerSecond, kFewMoves, kMostMoves));
}

template <Forecaster J>
class Adviser {
 public:
  using Move = typename J::Move;

  // `clock` started with the request.
  Adviser(const Question<J>& question, const AdviceRequest& request, const Stopwatch& clock,
          const Poll& poll)
      : question_(question),
        request_(request),
        clock_(clock),
        poll_(poll),
        determinization_(question, request.seed, request.threads, poll, kRecordedWorlds) {}

  template <class State>
  Advice<Move, State> advise() && {
    Entries played = determinization_.entries();
    if (question_.shortlist) shorten(played);
    const std::uint64_t samples = request_.samples.value_or(usual_samples(played.size()));
    std::vector<Weighted<typename J::World>> listed;
    if (question_.list)
      listed = question_.list(std::min(samples, timed() ? kFewWorlds : kMostListed), poll_);

    Entries solved = played;
    Batch worlds{0, listed.size(), listed};
    if (listed.empty())
      worlds.count = request_.samples.value_or(forced() ? kFewWorlds : kSolvedSamples);
    const std::uint64_t nodes =
        std::min(request_.limits.nodes, forced() ? kForcedNodes : Limits{}.nodes);
    solved_ = determinization_.solve(solved, worlds, {seconds_left() / 2, nodes});
    exhaustive_ = !listed.empty();
    const double solver_share = !solved_ ? 0 : listed.size() == 1 ? 1 : question_.solver_share;
    // Worlds that can be listed are those of an ending, which is cheap to play to the last card.
    if (listed.empty() ||
        !determinization_.play_out(played, worlds, {kWholeDeal}, seconds_left())) {
      const std::uint64_t done = play_in_time(played, solved_ ? worlds.count : samples);
      if (solver_share < 1) {
        worlds.count = done;
        exhaustive_ = false;
      }
    }
    Advice<Move, State> advice{{},          worlds.count,        solved_,
                               exhaustive_, question_.shortlist, question_.sign < 0};
    const auto order = report(solved, played, solver_share, advice);
    std::vector<const Entry*> shown;
    for (const std::size_t index : order)
      shown.push_back(&(solver_share == 1 ? solved : played)[index]);
    // A playout of the only world is no proof, and nor are open hands in several.
    const bool is_proved = solved_ && listed.size() == 1;
    give_verdicts(advice, shown, is_proved);
    if constexpr (std::derived_from<typename J::World, State>)
      if (question_.has_grounds)
        give_grounds(advice, shown, exhaustive_ ? worlds.listed : Listed());
    return advice;
  }

 private:
  using Entries = typename Determinization<J>::Entries;
  using Entry = typename Entries::value_type;
  using Batch = typename Determinization<J>::Batch;
  using Listed = decltype(Batch::listed);

  static constexpr std::uint64_t kShortlist = 32;
  static constexpr std::uint64_t kFirstWorlds = 2;  // played whatever the time, to give an error
  static constexpr std::uint64_t kFewWorlds = 100, kMostListed = 20'000, kSolvedSamples = 400;
  static constexpr std::uint64_t kForcedNodes = 50'000;
  // In short playouts: about a second's work, and the cost of a deep playout, of one to the end,
  // and of drawing and anchoring a world.
  static constexpr std::uint64_t kUsualWork = 100'000, kDeepCost = 3, kWholeCost = 8,
                                 kWorldCost = 12;
  static constexpr std::size_t kRecordedWorlds = 2'000;  // for the verdicts and their grounds
  static constexpr double kDoubt = 1.5;                  // standard errors

  bool timed() const { return std::isfinite(request_.limits.seconds); }
  double seconds_left() const { return request_.limits.seconds - clock_.seconds(); }
  // With one move there is nothing to choose, and a rough estimate will do.
  bool forced() const { return question_.candidates.size() == 1 && !request_.samples; }

  std::uint64_t usual_samples(std::uint64_t moves) const {
    if (forced()) return kFewWorlds;
    if (timed()) return kMostSamples;
    if (question_.certain) return kFewWorlds;
    const std::uint64_t deep = std::min<std::uint64_t>(moves, kStyle.moves);
    const std::uint64_t playouts =
        question_.horizon == kWholeDeal ? moves * kWholeCost : deep * kDeepCost + moves - deep;
    return std::clamp(kUsualWork / (playouts + kWorldCost), kFewWorlds, kMostListed);
  }

  // In worlds of its own, so that the luck that picks a move does not flatter its estimate.
  void shorten(Entries& entries) const {
    Batch worlds{kMostSamples, 4};
    for (; entries.size() > kShortlist; worlds.count *= 2) {
      const double seconds = seconds_left() - spare_seconds();
      if (!determinization_.play_out(entries, worlds, {question_.horizon, 1}, seconds)) break;
      determinization_.keep_best(entries, std::max<std::size_t>(kShortlist, entries.size() / 3));
      worlds.first += worlds.count;
    }
    if (entries.size() > kShortlist) entries.resize(kShortlist);
    for (auto& entry : entries) entry = {Alternative<Move>(entry)};
  }

  double spare_seconds() const { return timed() ? request_.limits.seconds / 3 : 0; }

  // Returns the number of worlds played. Each step is a fraction of the work so far.
  std::uint64_t play_in_time(Entries& entries, std::uint64_t samples) const {
    std::uint64_t done = std::min(samples, timed() ? kFirstWorlds : samples);
    const Depth depth = determinization_.anchored(samples);
    if (!determinization_.play_out(entries, {0, done}, depth, seconds_left())) {
      // The time is up, so the critic judges each move at once.
      determinization_.play_out(entries, {0, done}, {0});
      return done;
    }
    while (done < samples) {
      const std::uint64_t step = std::min(samples - done, done / 16 + 2);
      if (!determinization_.play_out(entries, {done, step}, depth, seconds_left())) break;
      done += step;
    }
    return done;
  }

  // For the mover. A lead over the first move counts only as far as it is beyond doubt, which keeps
  // luck from putting a poor move at the top.
  double trusted_utility(const Entries& played, std::size_t index) const {
    const auto& entry = played[index];
    const double utility = determinization_.utility(entry);
    const double first = determinization_.utility(played[0]);
    const double luck = exhaustive_ ? 0 : kDoubt * determinization_.luck(entry);
    return std::min(utility, std::max(first, utility - luck - determinization_.handicap(entry)));
  }

  // The same, for a lead in the second measure.
  double trusted_second(const Entries& played, std::size_t index) const {
    const auto& entry = played[index];
    const double luck = exhaustive_ ? 0 : kDoubt * determinization_.luck(entry.second.gain, 1);
    return index ? entry.second.gain.mean() - luck - entry.handicap : 0;
  }

  struct Standing {
    std::size_t index;
    double merit, by_playouts;  // by which moves are ordered
    double utility, error;      // the estimate
  };

  // Best first. Playouts order the moves that the solver finds equal, and the expert those that are
  // still level. The solver's share orders moves, but is in no estimate unless it is the whole.
  std::vector<Standing> standings_of(const Entries& solved, const Entries& played,
                                     double solver_share) const {
    std::vector<Standing> standings;
    for (std::size_t index = 0; index < played.size(); ++index) {
      const double trusted = trusted_utility(played, index);
      const double exact = solved_ ? determinization_.utility(solved[index]) : trusted;
      double error = played[index].worth.value.error();
      // An estimate that was cut rests on the first move's, and is no surer than that.
      if (trusted < determinization_.utility(played[index]))
        error = std::max(error, played[0].worth.value.error());
      if (solver_share == 1)
        standings.push_back({index, exact, trusted, exact, solved[index].worth.value.error()});
      else
        standings.push_back(
            {index, trusted + solver_share * (exact - trusted), trusted, trusted, error});
    }
    std::ranges::stable_sort(standings, std::greater(), [](const Standing& standing) {
      return std::pair(standing.merit, standing.by_playouts);
    });
    return standings;
  }

  // Of the moves within `margin` of the best, the best by the second measure goes first.
  void break_near_tie(std::vector<Standing>& standings, const Entries& played,
                      double margin) const {
    const double least = standings[0].merit - margin;
    const auto unlike = std::ranges::find_if(
        standings, [&](const Standing& standing) { return standing.merit < least; });
    const auto best = std::ranges::max_element(
        standings.begin(), unlike, {},
        [&](const Standing& standing) { return trusted_second(played, standing.index); });
    std::rotate(standings.begin(), best, best + 1);
  }

  // No row shows more than the one above it. Returns each row's entry.
  std::vector<std::size_t> report(const Entries& solved, const Entries& played, double solver_share,
                                  auto& advice) const {
    std::vector<std::size_t> order;
    std::vector<Standing> standings = standings_of(solved, played, solver_share);
    const bool exact = solver_share == 1 || question_.certain;
    break_near_tie(standings, played, exact ? 0 : question_.alike);
    const Standing* shown = &standings[0];
    for (const Standing& standing : standings) {
      if (standing.utility <= shown->utility) shown = &standing;
      order.push_back(standing.index);
      auto& row = advice.rows.emplace_back();
      row.move = played[standing.index].move;
      row.estimate = std::clamp(question_.sign * shown->utility, question_.least, question_.most);
      row.error = exhaustive_ ? 0 : shown->error;
    }
    return order;
  }

  // Is the first move's lead worth having, and beyond the luck of the worlds?
  bool is_clearly_better(const Entry& first, const Entry& other) const {
    constexpr double kLeastLead = 0.01, kSure = 2.5;  // in wins, and in standard errors
    const double lead = determinization_.utility(first) - determinization_.utility(other);
    if (exhaustive_) return lead > kLeastLead * question_.win_size;
    Moments leads;
    for (std::size_t world = 0; world < first.by_world.size(); ++world)
      leads.add(first.by_world[world] - other.by_world[world], 1);
    const double luck = Determinization<J>::luck(leads, question_.win_size) *
                        std::sqrt(leads.weight / first.worth.value.weight);
    return lead > std::max(kLeastLead * question_.win_size, kSure * luck);
  }

  void give_verdicts(auto& advice, const std::vector<const Entry*>& shown, bool is_proved) const {
    auto& rows = advice.rows;
    const auto is_sure_win = [&](std::size_t at) {
      return question_.certain && question_.is_chance &&
             rows[at].move == question_.candidates[0].move;
    };
    bool stands_alone = true;
    for (std::size_t at = 1; at < rows.size(); ++at) {
      const bool is_worse = rows[at].estimate != rows[0].estimate &&
                            (is_sure_win(0) || is_clearly_better(*shown[0], *shown[at]));
      rows[at].verdict = is_worse ? Verdict::kWorse : Verdict::kEqual;
      stands_alone &= is_worse;
    }
    if (stands_alone)
      rows[0].verdict = rows.size() == 1 && !advice.shortlist ? Verdict::kOnly : Verdict::kBest;
    const double worst = question_.sign > 0 ? question_.least : question_.most;
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (is_sure_win(at) ||
          (is_proved && rows[at].verdict != Verdict::kWorse && rows[at].estimate != worst))
        rows[at].verdict = Verdict::kCertain;
    }
  }

  template <class State>
  void give_grounds(Advice<Move, State>& advice, const std::vector<const Entry*>& shown,
                    Listed listed) const {
    constexpr std::size_t kMostExplained = 5, kMostSampled = 1'000;
    const std::size_t rows = std::min(shown.size(), kMostExplained);
    const std::size_t count =
        listed.empty() ? std::min(shown[0]->by_world.size(), kMostSampled) : listed.size();
    // The recorded part of a longer list is no fair sample of it.
    if (rows < 2 || count < 2 || count > shown[0]->by_world.size()) return;
    const auto world_at = [&](std::size_t index) -> State {
      return listed.empty() ? determinization_.sample(index, poll_) : listed[index].world;
    };
    std::vector<double> weights(count, 1);
    for (std::size_t index = 0; index < listed.size(); ++index)
      weights[index] = listed[index].weight;
    FactTable table(weights, !listed.empty());
    for (std::size_t index = 0; index < count; ++index, poll_ ? poll_() : void()) {
      const State world = world_at(index);
      StateFacts facts = facts_of(world);
      for (std::size_t at = 0; at < rows; ++at)
        for (const StateFact& fact : answers_to(world, advice.rows[at].move)) facts.push_back(fact);
      for (StateFact& fact : facts) {
        if (!fact.is_about_a_hand() || fact.seat == question_.seat) continue;
        table.note(index, fact);
        if (!world.rules.same_side(std::exchange(fact.seat, Ground<State>::kAnyOpponent),
                                   question_.seat) &&
            world.players() > 2)
          table.note(index, fact);
      }
    }
    const State any = world_at(0);
    for (std::size_t at = 1; at < rows; ++at) {
      const std::array texts{text_in(any, advice.rows[0].move), text_in(any, advice.rows[at].move)};
      const auto found = table.deciding(shown[0]->by_world, shown[at]->by_world, question_.win_size,
                                        question_.is_chance, [&](const StateFact& fact) {
                                          return fact.kind != StateFact::kBeats ||
                                                 std::ranges::count(texts, fact.subject);
                                        });
      if (found)
        advice.rows[at].ground = {found->condition, found->chance, found->favours_first,
                                  found->only_loss, world_at(found->world)};
    }
  }

  const Question<J>& question_;
  const AdviceRequest& request_;
  const Stopwatch& clock_;
  const Poll& poll_;
  Determinization<J> determinization_;
  bool solved_ = false, exhaustive_ = false;
};

}  // namespace shangyou

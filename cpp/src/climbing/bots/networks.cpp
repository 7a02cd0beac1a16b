#include "shangyou/climbing/bots/networks.hpp"

#include <mutex>

#include "shangyou/climbing/bots/evidence.hpp"
#include "shangyou/climbing/bots/model.hpp"
#include "shangyou/climbing/bots/specialities.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/climbing/match.hpp"
#include "shangyou/train/belief_course.hpp"
#include "shangyou/train/purpose.hpp"
#include "shangyou/train/self_play.hpp"

namespace shangyou::climbing {
namespace {

// One value for each speciality, made by `make` when it is first needed. None is ever freed, since
// a thread may still be playing at exit.
template <class Make>
const auto& once_for_speciality(const Rules& rules, Make make) {
  struct Slot {
    std::once_flag made;
    std::optional<std::invoke_result_t<Make>> value;
  };
  static auto& slots = *new std::vector<Slot>(specialities().size());
  Slot& slot = slots[&speciality_of(rules) - specialities().data()];
  std::call_once(slot.made, [&] { slot.value = make(); });
  return *slot.value;
}

const net::Purpose& purpose_of(const Rules& rules) {
  return once_for_speciality(rules, [&] {
    const std::string_view name = presets()[rules.networks].name;
    Random random(0);
    const State start = deal(make_rules(name, {{"players", std::int64_t{3}}}), random);
    const World world{start, Recall(start)};
    return start.rules.plays_sets() ? make_purpose<SetModel, Evidence>(name, world)
                                    : make_purpose<PatternModel, PatternEvidence>(name, world);
  });
}

std::optional<Move> greedy_unless(const World& world, int learner) {
  if (world.rules.same_side(world.turn(), learner)) return std::nullopt;
  return Engine::greedy_move(world);
}

std::unique_ptr<Course> course_of_play(const Rules& rules, const TrainingRun& run,
                                       net::Networks& networks) {
  const auto next_deal = [rules, mixed = run.mixed](Random& random) {
    return training_deal(mixed ? mixed_rules(rules, random) : rules, random);
  };
  const Hyperparameters& plan = speciality_of(rules).plan;
  if (rules.plays_sets())
    return std::make_unique<SelfPlay<SetModel>>(run, networks, plan, next_deal);
  SelfPlay<PatternModel>::Sparring sparring;
  if (!rules.has_landlord()) sparring = greedy_unless;
  return std::make_unique<SelfPlay<PatternModel>>(run, networks, plan, next_deal, sparring);
}

// Half of Dou Dizhu's deals have an auction. In the others the landlord is any seat, as in `deal`.
Outset<State> open_deal(const Rules& rules, Policies<State> policies, Random& random) {
  if (!rules.has_auction() || random.one_in(2)) return {deal(rules, random)};
  Match match(rules, random.next(), 0);
  while (match.is_opening()) match.play(match.choice(policies[match.turn()]));
  return {match.state(), match.view(0).history};
}

std::unique_ptr<Course> course_of_belief(const Rules& rules, const TrainingRun& run,
                                         net::Networks& networks) {
  const auto open = [rules, mixed = run.mixed](Policies<State> policies, Random& random) {
    if (!mixed) return open_deal(rules, policies, random);
    Rules drawn = mixed_rules(rules, random);
    if (drawn.has_landlord() && random.one_in(2)) drawn.auction = Bidding::kGrab;
    if (drawn.payoff == Payoff::kFirstOut) drawn.play_on = !random.one_in(4);
    return open_deal(drawn, policies, random);
  };
  constexpr int kSetRarity = 24, kPatternRarity = 6;
  if (rules.plays_sets())
    return std::make_unique<BeliefCourse<Engine, Evidence>>(run, networks, kSetRarity, open);
  return std::make_unique<BeliefCourse<Engine, PatternEvidence>>(run, networks, kPatternRarity,
                                                                 open);
}

}  // namespace

const net::Networks& built_in_networks(const Rules& rules) {
  return once_for_speciality(
      rules, [&] { return load_weights(rules, net::built_in_weights(speciality_of(rules).file)); });
}

net::Networks load_weights(const Rules& rules, std::string_view bytes) {
  return net::read_weights(purpose_of(rules), bytes);
}

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run) {
  return std::make_unique<Trainer>(purpose_of(rules), built_in_networks(rules), run,
                                   std::bind_front(course_of_play, rules),
                                   std::bind_front(course_of_belief, rules));
}

}  // namespace shangyou::climbing

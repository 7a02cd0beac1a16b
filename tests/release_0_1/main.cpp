// An outside program written against the headers that release 0.1.0 documented. It must build
// unchanged against every later release, and find the same results. Those of the greedy policy may
// change, so its moves are only checked to be legal.

#include <cstdint>
#include <iostream>
#include <shangyou/climbing/engine.hpp>
#include <shangyou/climbing/position.hpp>
#include <shangyou/core/errors.hpp>
#include <shangyou/search/solver.hpp>
#include <shangyou/shengji/engine.hpp>
#include <shangyou/shengji/notation.hpp>
#include <shangyou/shengji/position.hpp>
#include <shangyou/sim/playout.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

namespace sy = shangyou;

namespace {

constexpr std::size_t kMemory = 16 << 20;
int failures = 0;

// Compares the values, printed with a space between them, with the text that 0.1.0 gave.
template <class... Values>
void expect(const char* what, const std::string& expected, const Values&... values) {
  std::ostringstream text;
  ((text << ' ' << values), ...);
  const std::string found = text.str().substr(1);
  if (found == expected) return;
  std::cerr << what << ": expected \"" << expected << "\", found \"" << found << "\"\n";
  ++failures;
}

template <class Fault, class Call>
bool throws(Call call) {
  static_assert(std::is_base_of_v<sy::Error, Fault>);
  static_assert(std::is_base_of_v<std::invalid_argument, sy::Error>);
  try {
    call();
  } catch (const Fault&) {
    return true;
  }
  return false;
}

template <class Items, class Show>
std::string listed(const Items& items, Show show) {
  std::ostringstream text;
  for (const auto& item : items) text << '[' << show(item) << ']';
  return text.str();
}

template <class StateOrView>
auto moves_of(const StateOrView& source) {
  std::vector<typename StateOrView::Move> moves;
  source.each_move([&](const auto& move) {
    moves.push_back(move);
    return true;
  });
  return moves;
}

void check_climbing_rules() {
  using namespace sy::climbing;
  const sy::Options options = {{"players", std::int64_t{4}},
                               {"pass_locks", true},
                               {"chain_top", std::string("2")},
                               {"allow", sy::Names{"trio"}}};
  const Rules rules = make_rules("争上游", options);
  expect("climbing rules", "zhengshangyou 4 1 1 1 1 0 0 1 1", name_of(rules), +rules.players,
         +rules.decks, rules.pass_locks, rules.play_on, rules.allows(kTrio), rules.allows(kRocket),
         rules.same_side(1, 2), rules.variant == Variant::kZhengShangYou, is_climbing_game("puke"));

  sy::Random random(/*seed=*/1, /*index=*/2), same(1, 2);
  const State dealt = Engine::deal(rules, random);
  expect("a climbing deal", "333556789JK22R 345689TQQKKKA 0 24 1 56789", to_text(dealt.hands[0]),
         to_text(dealt.hands[3]), dealt.turn(), dealt.count_moves(), dealt == deal(rules, same),
         to_text(dealt.random_move(random)));
}

void check_climbing_play() {
  using namespace sy::climbing;
  const auto text = [](const Move& move) { return to_text(move); };
  const Rules rules = make_rules("doudizhu");
  const Position position{.hands = {parse_hand("34K"), parse_hand("5555A"), parse_hand("67")},
                          .turn = 1,
                          .to_beat = parse_hand("Q"),
                          .by = 0,
                          .bombs = 1,
                          .shown = parse_hand("K")};
  State state = make_state(rules, position);
  expect("climbing moves", "[A][5555][pass] 3 1", listed(moves_of(state), text),
         state.count_moves(), make_state(rules, describe(state)) == state);

  const View view(state, 1);
  expect("a climbing view", "1 5555A 3467K 3 1 [A][5555][pass] 0", view.seat, to_text(view.hand),
         to_text(view.unseen()), view.cards_held(0), view.to_move(), listed(moves_of(view), text),
         View(state, 2).count_moves());
  const Move greedy = greedy_move(view);
  expect("a greedy climbing move", "1 1", find_move(state, view.hand, greedy.cards).has_value(),
         Engine::greedy_move(state) == greedy);

  const Table& table = state;
  const Table& seen = view;
  const Move bomb = read_move(table, state.hands[1], parse_hand("5555"));
  expect("a climbing table", "1 3 1 0 Q 0 K 1", seen == table, table.players(), table.turn(),
         table.is_over(), to_text(table.turns.top), +table.turns.by, to_text(table.shown),
         +table.bombs);
  expect("a bomb", "1 bomb 0 1 1 2", bomb.pattern == kBomb, kPatternNames[bomb.pattern],
         bomb.is_pass(), Move{}.is_pass(), bomb == move_of_pattern(bomb.cards, "bomb"),
         sy::after(state, bomb).turn());
  for (const char* cards : {"5555", "", "", "A"})
    state.play(read_move(table, state.hands[state.turn()], parse_hand(cards)));
  expect("a climbing result", "1 1 -8 4", table.is_over(), table.place(1), table.payoff(0),
         table.payoff(2));

  const State start = make_state(rules, position);
  expect("climbing errors", "1 1 1 1 1", throws<sy::RulesError>([] { make_rules("bridge"); }),
         throws<sy::NotationError>([] { parse_hand("BJ"); }),
         throws<sy::PositionError>([&] { check_hand(rules, parse_hand("33333")); }),
         throws<sy::PositionError>([&] { make_state(rules, {.hands = {parse_hand("3")}}); }),
         throws<sy::IllegalMoveError>([&] { read_move(start, start.hands[1], parse_hand("5")); }));
}

void check_climbing_solver() {
  using namespace sy::climbing;
  const Rules rules = make_rules("doudizhu", {{"players", std::int64_t{2}}});
  State state = make_state(rules, {.hands = {parse_hand("KK5543"), parse_hand("225543")}});
  const Goal goal = Goal::of(rules, state.turn());
  sy::Solver<Prover> solver(rules, kMemory, /*threads=*/1);
  sy::Budget budget;
  const sy::Bounds score = solver.score(goal, state, budget);
  const auto valued = [&](const auto& scored) {
    return to_text(scored.first) + ' ' + std::to_string(goal.value(scored.second).low);
  };
  expect("a climbing solution", "1 1 [3 0][4 1][5 1][K 0][55 0][KK 0] 1", score.exact(),
         goal.value(score).low, listed(solver.move_scores(goal, state, budget), valued),
         budget.nodes() > 0);
  for (const Move& move : solver.line(goal, state, score.low, /*longest=*/100, budget))
    state.play(move);
  expect("a climbing line", "1 1", goal.decided(state), state.place(0));

  const Rules three = make_rules("zhengshangyou");
  const Goal place = Goal::of(three, 0, Objective::kPlace);
  sy::Solver<Engine::Prover> threaded(three, kMemory, /*threads=*/2);
  const State ending =
      make_state(three, {.hands = {parse_hand("35K"), parse_hand("4A"), parse_hand("66")}});
  sy::Random random(1);
  sy::Budget one_node(sy::Limits{.seconds = 600, .nodes = 1});
  const sy::Bounds open = place.value(threaded.score(place, deal(three, random), one_node));
  expect("places", "3 0", place.value(threaded.score(place, ending, budget)).low, open.exact());
}

void check_shengji_rules() {
  using namespace sy::shengji;
  const Rules rules = make_rules("tractor", {{"failed_throw_penalty", std::int64_t{10}}});
  expect("Sheng Ji rules", "tractor 4 2 8 25 1 10 1 1 0", name_of(rules), +rules.players,
         +rules.decks, +rules.kitty, rules.hand_size(), rules.throws, rules.failed_throw_penalty,
         rules.same_side(1, 3), rules.kitty_multiplier == KittyMultiplier::kCards,
         is_shengji_game("puke"));

  const Order order(parse_level("7"), parse_trump("S"));
  const Cards cards = parse_hand(order, "R 7S AH 7H 2S 红桃3");
  expect("Sheng Ji notation", "3H AH 2S 7H 7S R 6 3H 7 1 trumps C", to_text(order, cards),
         cards.size(), card_names(order, cards)[0], level_text(order.level()),
         order.trump() == kSpades, suit_name(order, kTrumps), suit_letter(order, 0));

  sy::Random random(/*seed=*/1, /*index=*/2), same(1, 2);
  const State dealt = Engine::deal(rules, random);
  expect("a Sheng Ji deal", "3C 4C 5C 5C 3H 3H 4H 5S 0 25 29 1 AC",
         to_text(dealt.order, dealt.kitty), +dealt.dealer, dealt.hands[0].size(),
         dealt.count_moves(), dealt == deal(rules, same),
         to_text(dealt.order, dealt.random_move(random)));
}

void check_shengji_play() {
  using namespace sy::shengji;
  const Rules rules = make_rules("tractor");
  const Order order(parse_level("2"), parse_trump("S"));
  const auto cards = [&](const char* text) { return parse_hand(order, text); };
  const auto text = [&](Move move) { return to_text(order, move); };
  const Position position{.order = order,
                          .hands = {cards("KH"), cards("5H 3S"), cards("TH 4H"), cards("4C 6H")},
                          .turn = 1,
                          .dealer = 0,
                          .kitty = cards("TD 3D"),
                          .points = 35,
                          .trick = {cards("AH")}};
  State state = make_state(rules, position);
  const Table& table = state;
  expect("Sheng Ji moves", "[5H] 1 0 1", listed(moves_of(state), text), state.count_moves(),
         is_legal(table, state.hands[1], cards("3S")), make_state(rules, describe(state)) == state);
  expect("a Sheng Ji table", "4 1 0 1 35 1 [AH]", table.players(), table.turn(), table.leading(),
         table.attacks(1), table.points, table.cards_held(0), listed(plays_in_order(table), text));

  const View view(state, 1);
  const Table& seen = view;
  expect("a Sheng Ji view", "1 1 5H 3S 4C 3D TD 4H 6H TH KH 0 3D TD 1 [5H]", seen == table,
         view.seat, text(view.hand), text(view.unseen()), view.kitty.size(),
         text(View(state, 0).kitty), view.to_move(), listed(moves_of(view), text));
  expect("a greedy Sheng Ji move", "1 1", is_legal(table, view.hand, greedy_move(view)),
         Engine::greedy_move(state) == greedy_move(view));
  expect("Sheng Ji errors", "1 1 1 1 1",
         throws<sy::RulesError>([] { make_rules("tractor", {{"players", std::int64_t{5}}}); }),
         throws<sy::NotationError>([&] { cards("A"); }),
         throws<sy::PositionError>([&] { make_state(rules, {.hands = {cards("AH")}}); }),
         throws<sy::IllegalMoveError>([&] { check_move(table, view.hand, cards("3S")); }),
         throws<sy::IllegalMoveError>([&] { check_revoke(table, view.hand, cards("5H")); }));

  State revoked = state;
  revoked.revoke(cards("3S"));
  for (const char* move : {"5H", "TH", "6H", "KH", "3S", "4H", "4C"}) {
    check_move(table, state.hands[state.turn()], cards(move));
    state.play(cards(move));
  }
  expect("a Sheng Ji result", "25 1 65 1", revoked.points, table.is_over(), table.points,
         table.payoff(0));
}

void check_shengji_solver() {
  using namespace sy::shengji;
  const Rules rules = make_rules("tractor");
  const Order order(parse_level("2"), kSpades);
  Position position{.order = order, .kitty = parse_hand(order, "TD 3D")};
  for (const char* hand : {"AH KH", "5H 3S", "TH 4C", "4H 6H"})
    position.hands.push_back(parse_hand(order, hand));
  State state = make_state(rules, position);
  const Goal goal = Goal::of(state);
  sy::Solver<Prover> solver(rules, kMemory, /*threads=*/1);
  sy::Budget budget;
  const auto valued = [&](const auto& scored) {
    return to_text(order, scored.first) + ' ' + std::to_string(goal.value(scored.second).low);
  };
  expect("a Sheng Ji solution", "[KH 20][AH 30][KH AH 0]",
         listed(solver.move_scores(goal, state, budget), valued));
  state.play(parse_hand(order, "AH"));
  const sy::Bounds score = solver.score(goal, state, budget, sy::Poll{});
  for (const Move move : solver.line(goal, state, score.low, /*longest=*/100, budget))
    state.play(move);
  expect("a Sheng Ji line", "30 1 30", goal.value(score).low, state.is_over(), state.points);
}

// What 0.1.0 gave for one game.
struct Simulated {
  const char *columns, *first_column, *random_deal, *first_moves;
};

template <sy::Engine E>
void check_simulation(const typename E::Rules& rules, const Simulated& expected) {
  using State = typename E::State;
  using Policy = sy::Policy<State>;
  constexpr std::uint64_t kSeed = 3, kFirst = 10, kDeals = 8;
  std::vector<Policy> policies(rules.players, Policy{.kind = Policy::kRandom});

  sy::Run run{.first = kFirst, .trials = kDeals, .threads = 2};
  std::vector<std::vector<std::int32_t>> arrays;
  for (const sy::Column& column : E::columns(rules)) arrays.emplace_back(kDeals * column.cells());
  for (auto& array : arrays) run.arrays.push_back(array.data());
  const std::vector<sy::Tally> tallies = sy::simulate<E>(rules, policies, kSeed, run);
  expect("columns", expected.columns,
         listed(run.columns, [](const sy::Column& column) { return column.name; }), tallies.size(),
         run.done.load());
  expect("a run", expected.first_column, listed(arrays[0], [](int cell) { return cell; }),
         tallies[0].counts().at(arrays[0][0]));

  const sy::Poll poll = [] {};
  const sy::Occasion occasion{.unit = "deal", .index = kFirst, .poll = poll};
  sy::Random random(kSeed, kFirst);
  const State start = E::deal(rules, random);
  State state = start;
  const int length = sy::play_out<E>(state, policies, random, occasion);
  const auto [replayed, moves] = sy::replay<E>(rules, policies, kSeed, kFirst);
  expect("a random deal", expected.random_deal, length, arrays[1][0], moves.size(),
         replayed == start, state.payoff(0));

  const auto first_move = [](const State& now, std::uint64_t /*seed*/, const sy::Occasion& asked) {
    asked.poll();
    return moves_of(now).front();
  };
  policies.assign(rules.players,
                  {.kind = Policy::kFunction, .choose = first_move, .needs_one_thread = true});
  int watched = 0;
  state = start;
  const int played =
      sy::play_out<E>(state, policies, random, occasion, [&](const auto&) { ++watched; });
  expect("a policy of one's own", expected.first_moves, played, watched, state.payoff(0));

  policies.assign(rules.players, {Policy::kGreedy});
  state = start;
  sy::play_out<E>(state, sy::Policies<State>(policies), random, occasion);
  expect("greedy play", "1", state.is_over());
}

}  // namespace

int main() {
  check_climbing_rules();
  check_climbing_play();
  check_climbing_solver();
  check_shengji_rules();
  check_shengji_play();
  check_shengji_solver();
  check_simulation<sy::climbing::Engine>(sy::climbing::make_rules("zhengshangyou"),
                                         {.columns = "[winner][length][places][payoffs] 8 8",
                                          .first_column = "[2][1][1][2][0][1][0][1] 2",
                                          .random_deal = "77 77 77 1 0",
                                          .first_moves = "76 76 0"});
  check_simulation<sy::shengji::Engine>(
      sy::shengji::make_rules("tractor"),
      {.columns = "[points][length][dealer][level_change][payoffs] 8 8",
       .first_column = "[80][85][110][45][40][15][140][80] 2",
       .random_deal = "96 96 96 1 1",
       .first_moves = "100 100 1"});
  return failures ? 1 : 0;
}

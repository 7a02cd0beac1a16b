#include "shangyou/climbing/special_moves.hpp"

#include "shangyou/climbing/random_move.hpp"
#include "shangyou/climbing/two_kickers.hpp"
#include "shangyou/climbing/wild_plays.hpp"

namespace shangyou::climbing {
namespace {

// For rules in which only the pass is special.
struct PlainPlays {
  const Situation& at;

  bool each(MoveVisitor visit) const { return each_plain_play(at.rules, at.hand, at.top, visit); }
  std::uint64_t count() const { return count_plain_plays(at.rules, at.hand, at.top); }

  Move nth(int index) const {
    Move found;
    each_play_type(at.rules, at.hand, at.top, [&](const PlayType& type) {
      const int plays = count_plays_of(at.rules, at.hand, type);
      if (index < plays) found = nth_play_of(at.rules, at.hand, type, index);
      return (index -= plays) >= 0;
    });
    return found;
  }
};

template <class Use>
auto with_plays(const Situation& at, Use use) {
  if (at.rules.plays == Plays::kTwoKickers) return use(TwoKickerPlays(at));
  if (at.rules.plays == Plays::kWild) return use(WildPlays(at));
  return use(PlainPlays{at});
}

bool has_pass(const Situation& at, bool has_play) {
  return !at.top.is_pass() && !(has_play && at.rules.must_answer);
}

// Wild cards can give more moves than 32 bits hold. The remainder's bias is then below 2^-24.
std::uint64_t index_below(std::uint64_t count, Random& random) {
  return count >> 32 ? random.next() % count : random.below(static_cast<std::uint32_t>(count));
}

}  // namespace

bool each_special_play(const Situation& at, MoveVisitor visit) {
  return with_plays(at, [&](const auto& plays) { return plays.each(visit); });
}

std::uint64_t count_special_plays(const Situation& at) {
  return with_plays(at, [](const auto& plays) { return plays.count(); });
}

bool has_special_answer(const Rules& rules, Hand hand, const Move& top) {
  if (rules.plays == Plays::kTwoKickers) return TwoKickerPlays::can_beat(rules, hand, top);
  return !each_special_play({rules, hand, top}, [](const Move&) { return false; });
}

bool each_special_move(const Situation& at, MoveVisitor visit) {
  bool has_play = false;
  const auto noting = [&](const Move& play) {
    has_play = true;
    return visit(play);
  };
  return each_special_play(at, noting) && (!has_pass(at, has_play) || visit({}));
}

std::uint64_t count_special_moves(const Situation& at) {
  const std::uint64_t plays = count_special_plays(at);
  return plays + has_pass(at, plays);
}

Move nth_special_move(const Situation& at, std::uint64_t index) {
  return with_plays(at, [&](const auto& plays) { return plays.nth(index); });
}

Move random_special_move(const Situation& at, Random& random) {
  if (at.rules.plays == Plays::kTwoKickers) return TwoKickerPlays(at).random_move(random);
  return with_plays(at, [&](const auto& plays) {
    const std::uint64_t count = plays.count(), moves = count + has_pass(at, count);
    const std::uint64_t index = moves == 1 ? 0 : index_below(moves, random);
    return index < count ? plays.nth(index) : Move{};
  });
}

std::optional<Move> special_reading(const Rules& rules, const Laid& laid, const Move& top,
                                    bool goes_out) {
  if (rules.plays == Plays::kWild) return WildPlays::read(rules, laid, top, goes_out);
  return TwoKickerPlays::read(rules, laid.cards, top, goes_out);
}

}  // namespace shangyou::climbing

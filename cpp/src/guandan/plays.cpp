#include "shangyou/guandan/plays.hpp"

#include <span>

namespace shangyou::guandan {
namespace {

// The cards of one rank are a byte: the nibble of `Cards::low`, and above it that of `Cards::high`.
constexpr unsigned rank_byte(Cards cards, int rank) {
  return (cards.low >> 4 * rank & 15) | (cards.high >> 4 * rank & 15) << 4;
}

// The ways to choose from the cards of one rank, with the fewest cards first.
struct Choices {
  static constexpr int kMostChoices = 81;

  std::array<std::uint8_t, kLongestBomb + 2> first{};  // by their number of cards
  std::array<std::uint8_t, kMostChoices> bytes{};

  std::span<const std::uint8_t> of(int cards) const {
    return {bytes.data() + first[cards], bytes.data() + first[cards + 1]};
  }
};

const auto kChoices = [] {
  const auto cards_in = [](unsigned byte) { return Cards{byte & 15, byte >> 4}; };
  std::array<Choices, 256> table;
  for (unsigned held = 0; held < table.size(); ++held) {
    if (cards_in(held).triples()) continue;
    Choices& choices = table[held];
    std::uint8_t end = 0;
    for (int cards = 0; cards <= kLongestBomb; choices.first[++cards] = end)
      for (unsigned byte = 0; byte <= held && cards <= cards_in(held).size(); ++byte)
        if (cards_in(byte).size() == cards && cards_in(held).contains(cards_in(byte)))
          choices.bytes[end++] = static_cast<std::uint8_t>(byte);
  }
  return table;
}();

// The ways to fill some places are counted by the wild cards that they take, in three lanes:
//
//   bits  40-59  20-39  0-19
//   wild    2      1      0
//
// That is a polynomial, so the product of two words gives the ways to fill the places of both.
constexpr int kLaneBits = 20;

}  // namespace

struct Plays::Place {
  int rank, width;
  int fewest = 0;  // natural cards
};

// No wild card stands for a joker, and with no natural card beside them they are of the level.
Plays::Place Plays::group(int rank, int size) const {
  return {rank, size, rank > kAce ? size : rank != level_};
}

Word Plays::ways(const Place& place, Cards pool) const {
  const Choices& choices = kChoices[rank_byte(pool, place.rank)];
  Word ways = 0;
  for (int wild = 0; wild <= wilds_ && place.width - wild >= place.fewest; ++wild)
    ways |= Word{choices.of(place.width - wild).size()} << kLaneBits * wild;
  return ways;
}

Word Plays::chain_ways(const Reading& chain, Cards pool) const {
  Word product = 1;
  for (Ranks left = chain.body(); left; left &= left - 1)
    product *= ways({lowest_rank(left), chain.width()}, pool);
  return product;
}

unsigned Plays::total(Word ways) const {
  unsigned plays = 0;
  for (int wild = 0; wild <= wilds_; ++wild)
    plays += ways >> kLaneBits * wild & (bit(kLaneBits) - 1);
  return plays;
}

unsigned Plays::count(const Reading& reading) const {
  if (reading.pattern == kRocket) return 1;
  if (!reading.is_chain()) {
    const Word body = ways(group(reading.rank, reading.width()), naturals_);
    if (reading.pattern != kTrioPair) return total(body);
    if (!pair_ways_)
      for (Ranks left = groups(2); left; left &= left - 1)
        pair_ways_ += ways(group(lowest_rank(left), 2), naturals_);
    return total(body * (pair_ways_ - ways(group(reading.rank, 2), naturals_)));
  }
  if (reading.width() > 1) return total(chain_ways(reading, naturals_));

  unsigned flushes = 0, never_plain = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    const int held = popcount(naturals_.faces() >> suit & reading.body());
    if (held + wilds_ < kStraightLength) continue;
    const unsigned own = total(chain_ways(reading, naturals_ & suit_faces(suit)));
    flushes += own;
    never_plain += suit == kHearts ? own : held == kStraightLength;
  }
  return reading.pattern == kStraight ? total(chain_ways(reading, naturals_)) - never_plain
                                      : flushes;
}

unsigned Plays::count() const {
  unsigned plays = 0;
  each_reading([&](const Reading& reading) {
    plays += count(reading);
    return true;
  });
  return plays;
}

bool Plays::each_played_reading(Visitor<Reading> visit, int size) const {
  return each_reading([&](const Reading& reading) { return !count(reading) || visit(reading); },
                      size);
}

bool Plays::any() const {
  return !each_reading([&](const Reading& reading) { return !count(reading); });
}

// Visits the ways to fill some places from a pool of natural cards.
class Plays::Filler {
 public:
  Filler(const Plays& plays, const Reading& reading, MoveVisitor visit, bool one_choice)
      : plays_(plays), reading_(reading), visit_(visit), one_choice_(one_choice) {}

  bool each(std::span<const Place> places, Cards pool) {
    pool_ = pool;
    end_ = places.data() + places.size();
    return fill(places.data(), {}, 0);
  }

 private:
  bool fill(const Place* place, Cards chosen, int wilds) const {
    const auto [rank, width, fewest] = *place++;
    const Choices& choices = kChoices[rank_byte(pool_, rank)];
    for (int own = width; own >= fewest && wilds <= plays_.wilds_; --own, ++wilds)
      for (const Word byte : choices.of(own)) {
        const Cards more{chosen.low | (byte & 15) << 4 * rank, chosen.high | byte >> 4 << 4 * rank};
        if (!(place == end_ ? finish(more, wilds) : fill(place, more, wilds))) return false;
        if (one_choice_) break;
      }
    return true;
  }

  bool finish(Cards naturals, int wilds) const {
    if (reading_.pattern == kStraight && !may_be_plain_straight(naturals.low)) return true;
    return visit_({reading_, naturals + Cards::of(wild_face(plays_.level_), wilds)});
  }

  const Plays& plays_;
  Reading reading_;
  MoveVisitor visit_;
  bool one_choice_;
  Cards pool_;
  const Place* end_ = nullptr;
};

bool Plays::each(const Reading& reading, MoveVisitor visit, bool one_choice_of_suits) const {
  if (reading.pattern == kRocket) return visit({reading, kDeck & kJokers});
  Filler filler(*this, reading, visit, one_choice_of_suits);
  if (!reading.is_chain()) {
    const Place body = group(reading.rank, reading.width());
    if (reading.pattern != kTrioPair) return filler.each({&body, 1}, naturals_);
    for (Ranks left = by_power(groups(2) & ~only(reading.rank), level_); left; left &= left - 1)
      if (!filler.each(std::array{body, group(rank_with_power(lowest_rank(left), level_), 2)},
                       naturals_))
        return false;
    return true;
  }
  std::array<Place, kStraightLength> room;
  std::size_t length = 0;
  for (Ranks left = reading.body(); left; left &= left - 1)
    room[length++] = {lowest_rank(left), reading.width()};
  const auto places = std::span(room).first(length);
  if (reading.pattern != kStraightFlush) return filler.each(places, naturals_);
  for (int suit = 0; suit < kSuits; ++suit)
    if (flush_tops(suit) & only(reading.rank) && !filler.each(places, naturals_ & suit_faces(suit)))
      return false;
  return true;
}

bool Plays::each(MoveVisitor visit, bool one_choice_of_suits) const {
  return each_reading(
      [&](const Reading& reading) { return each(reading, visit, one_choice_of_suits); });
}

Move Plays::draw(Random& random) const {
  constexpr int kMostReadings = 193;
  struct Counted {
    Reading reading;
    unsigned earlier;  // plays
  };
  union Room {  // which is left unwritten
    Room() {}
    Counted readings[kMostReadings];
  } room;
  Counted* end = room.readings;
  unsigned plays = 0;
  each_reading([&](const Reading& reading) {
    std::construct_at(end++, Counted{reading, plays});
    plays += count(reading);
    return true;
  });
  unsigned index = plays ? random.below(plays + !top_.is_pass()) : 0;
  Move drawn;
  if (index == plays) return drawn;
  while ((--end)->earlier > index) {
  }
  index -= end->earlier;
  each(end->reading, [&](const Move& play) {
    drawn = play;
    return index--;
  });
  return drawn;
}

Faces Plays::flush_faces() const {
  Faces faces = 0;
  for (int suit = 0; suit < kSuits; ++suit)
    for (Ranks tops = flush_tops(suit); tops; tops &= tops - 1)
      faces |= chain_ranks(lowest_rank(tops), kStraightLength) << suit;
  return faces & naturals_.faces();
}

// A play of the whole hand's size takes all of its cards.
std::optional<Move> as_one_play(const Laid& laid, int level, const Reading& top) {
  const auto precedence = [level](const Reading& play) {
    return std::pair(play.tier(), play.height(level));
  };
  const Plays plays(laid.cards, level, top);
  std::optional<Move> unsaid, said;
  const auto keep_first = [&](std::optional<Move>& kept, const Move& play) {
    if (!kept || precedence(play) > precedence(*kept)) kept = play;
  };
  plays.each_played_reading(
      [&](const Reading& reading) {
        const Move play(reading, laid.cards);
        keep_first(unsaid, play);
        if (laid.agrees_with(play)) keep_first(said, play);
        return true;
      },
      laid.cards.size());
  if (said) said->named = said != unsaid;
  return said;
}

Move with_name(Move move, int level, const Reading& top) {
  const bool may_be_another = move.size >= kStraightLength && move.cards.faces() & wild_face(level);
  move.named = may_be_another && as_one_play(move.cards, level, top) != move;
  return move;
}

}  // namespace shangyou::guandan

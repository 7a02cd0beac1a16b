#include "shangyou/core/card_readings.hpp"

#include <cstdlib>
#include <utility>

#include "shangyou/core/errors.hpp"

namespace shangyou::card_text {
namespace {

// Where a text puts the symbols of its suits: K♥ or ♥K, card by card; K ♥; or ♥AK.
enum class Symbols { kBeside, kApart, kBeforeRanks };

// Reads tokens in one way of writing suits.
class CardReader {
 public:
  CardReader(const CardTokens& tokens, Letters letters, Symbols symbols)
      : tokens_(tokens), symbols_(symbols), reading_{letters} {}

  Reading read(Suits suits) && {
    reading_.cards.reserve(tokens_.items.size());
    starts_.reserve(tokens_.items.size());
    while (!reading_.fault && peek().kind != Token::kEnd) read_card();
    check_suits(suits);
    for (std::size_t index = 1; index < starts_.size(); ++index)
      if (starts_[index].gap & kDash && could_be_range(index))
        fail(starts_[index],
             Reason("ambiguous_range",
                    "the dash could mean a range (write out every card), or only part two "
                    "cards (write a space)"));
    return std::move(reading_);
  }

 private:
  void read_card() {
    Token start = peek();
    int copies = read_count();
    Card card{.suit = read_suit_before()};
    if (!copies) copies = read_count();
    const Token rank = peek();
    if (rank.kind == Token::kRank || rank.kind == Token::kJoker)
      card.rank = take();
    else if (card.suit || !(card.rank = read_letter_joker()))
      return fail_without_rank(start);
    if (card.is_joker()) {
      if (card.suit) return fail(start, Reason("joker_with_suit", "a joker has no suit"));
      if (std::exchange(group_, 0) && rank.written == 'X' && !rank.gap)
        return fail(
            rank, Reason("ambiguous_letter",
                         "X could mean a low card (write its rank) or the small joker (write B)"));
    } else if (!card.suit) {
      card.suit = read_suit_after();
    }
    if (copies && joined(Token::kRank))
      return fail(
          start, Reason("ambiguous_count",
                        "the count could be for one card or for several, so write out every card"));
    for (int copy = 0; copy < std::max(copies, 1); ++copy) {
      reading_.cards.push_back(card);
      starts_.push_back(start);
      start.gap = 0;
    }
  }

  // 0 if there is none.
  int read_count() {
    const Token count = peek();
    if (count.kind != Token::kCount) return 0;
    const auto is_digit = [](Token token) { return token.written >= '0' && token.written <= '9'; };
    if (next_ && !count.gap)
      if (const Token before = peek(-1);
          is_digit(before) && (is_digit(count) || before.gap || next_ == 1))
        fail(before, Reason("ambiguous_count",
                            "this number could be a count or a card, so write out every card"));
    return take();
  }

  char read_suit_before() {
    if (peek().kind == Token::kSymbol && symbols_ != Symbols::kApart) {
      if (symbols_ == Symbols::kBeforeRanks) group_ = peek().value;
      return take();
    }
    if (reading_.letters != Letters::kBefore || peek().kind != Token::kLetter ||
        !joined(Token::kRank, 1))
      return 0;
    return take_letter();
  }

  char read_suit_after() {
    if (reading_.letters == Letters::kAfter && joined(Token::kLetter)) return take_letter();
    if (symbols_ == Symbols::kBeforeRanks) return group_;
    const bool apart = symbols_ == Symbols::kApart && peek().kind == Token::kSymbol &&
                       peek().gap == kSpace && !joined(Token::kRank, 1);
    return apart || joined(Token::kSymbol) ? take() : 0;
  }

  char read_letter_joker() {
    const Token letter = peek();
    if (letter.kind != Token::kLetter || letter.value == 'C') return 0;
    if (letter.value != 'D' && !(joined(Token::kRank, 1) && peek(1).value == 'J')) return 0;
    const bool after_card =
        !letter.gap && !reading_.cards.empty() && !reading_.cards.back().is_joker();
    // An item of a list is one card.
    if (tokens_.listed && letter.value == 'D' && (after_card || joined(Token::kRank, 1))) return 0;
    if (after_card) reading_.joined_at = letter.at;
    ++reading_.letter_jokers;
    next_ += letter.value == 'D' ? 1 : 2;
    return letter.value == 'S' ? 'B' : 'R';
  }

  void fail_without_rank(Token start) {
    if (peek().kind == Token::kLetter)
      fail(peek(), Reason("not_a_card",
                          "{written!q} is not a card; a suit's letter goes next to its rank, and "
                          "on the same side in every card",
                          peek().value));
    else
      fail(start, Reason("missing_card", start.kind == Token::kCount ? "a count has no card"
                                                                     : "a suit has no rank"));
  }

  void check_suits(Suits suits) {
    const std::vector<Card>& cards = reading_.cards;
    const auto bare = std::ranges::find_if(cards, is_bare);
    if (reading_.fault || bare == cards.end()) return;
    const Token start = starts_[bare - cards.begin()];
    if (const auto suited = std::ranges::find_if(cards, has_suit); suited != cards.end()) {
      const char suit = suited->suit;
      fail(start, Reason("missing_suit",
                         "some cards have a suit and some have none, so it could mean that {rank} "
                         "shares a suit as in {}{}, or {}; give every card a suit, or none",
                         bare->rank, bare->rank, suit,
                         suit == 'D' ? "that D is the big joker (write R)"
                         : suit == 'H' && suited + 1 != cards.end() && suited[1].rank == 'J'
                             ? "that HJ is the big joker (write R)"
                             : "that its suit is missing"));
    } else if (suits == Suits::kNeeded) {
      fail(
          start,
          Reason("missing_suit",
                 "{rank} has no suit, and in this game every card but a joker needs one, as in {}H",
                 bare->rank, bare->rank));
    }
  }

  // About the dash before this card: 3-7 and 33-55 could, but not 3-4, 333-7 or 3-5-7.
  bool could_be_range(std::size_t index) const {
    const std::vector<Card>& cards = reading_.cards;
    const Card low = cards[index - 1], high = cards[index];
    if (low.suit && high.suit && low.suit != high.suit) return false;
    const auto place = [](Card card) { return static_cast<int>(kRankLetters.find(card.rank)); };
    const int step = place(high) - place(low);
    // The 2 is lowest in some games and above the ace in others.
    const bool neighbours = high.rank == '2' ? low.rank == 'A' : std::abs(step) == 1;
    if (!step || (neighbours && low.is_joker() == high.is_joker())) return false;
    std::size_t first = index - 1, end = index + 1;
    while (first && !starts_[first].gap && cards[first - 1].rank == low.rank) --first;
    while (end < cards.size() && !starts_[end].gap && cards[end].rank == high.rank) ++end;
    if (starts_[first].gap & kDash || (end < cards.size() && starts_[end].gap & kDash))
      return false;
    const std::size_t left = index - first, right = end - index;
    return left == right || std::max(left, right) < 3;
  }

  const Token& peek(int ahead = 0) const { return tokens_.items[next_ + ahead]; }
  bool joined(Token::Kind kind, int ahead = 0) const {
    return peek(ahead).kind == kind && !peek(ahead).gap;
  }
  char take() { return tokens_.items[next_++].value; }
  char take_letter() {
    group_ = 0;
    ++reading_.lettered;
    return take();
  }

  // The first fault stands.
  void fail(Token token, Reason why) {
    if (!reading_.fault) reading_.fault = {token.at, std::move(why), next_};
  }

  const CardTokens& tokens_;
  Symbols symbols_;
  Reading reading_;
  std::vector<Token> starts_;  // the first token of each card
  std::size_t next_ = 0;
  char group_ = 0;  // the suit of the ranks that follow
};

// Could the text also be read with its letters in another way? Most cannot, which saves trying.
bool may_have_rival(const Reading& reading, Suits suits) {
  if (reading.fault || reading.letters != Letters::kAfter || reading.letter_jokers) return true;
  return suits == Suits::kOptional && reading.lettered == 1 &&
         std::ranges::count(reading.cards, 'D', &Card::suit);
}

}  // namespace

Readings::Readings(std::string_view text, Suits suits, int decks, const Respell& respell)
    : tokens(text, decks, respell) {
  for (const Symbols symbols : {Symbols::kBeside, Symbols::kApart, Symbols::kBeforeRanks}) {
    for (const Letters letters : {Letters::kAfter, Letters::kBefore, Letters::kNone}) {
      Reading reading = CardReader(tokens, letters, symbols).read(suits);
      const bool more = may_have_rival(reading, suits);
      add(std::move(reading));
      if (!more) return;
    }
    if (lettered || plain) break;
  }
  // Nobody means two jokers by D3 D4.
  if (lettered && plain && lettered->lettered > 1 && plain->has_bare_rank()) plain.reset();
}

void Readings::add(Reading reading) {
  if (!reading.fault) {
    if (auto& kept = reading.lettered ? lettered : plain; !kept) kept = std::move(reading);
  } else if (!fault || reading.fault->reached > fault->reached) {
    fault = std::move(reading.fault);
  }
}

}  // namespace shangyou::card_text

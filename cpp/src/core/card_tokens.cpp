#include "shangyou/core/card_tokens.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::card_text {
namespace {

// In folded text. A spelling comes before any other that it starts with.
using Spelling = std::pair<std::string_view, char>;

constexpr auto kGaps = std::to_array<Spelling>({{" ", kSpace},
                                                {",", kComma},
                                                {"\t", kTab},
                                                {"-", kDash},
                                                {"+", kPlus},
                                                {"带", kPlus},
                                                {"'", kQuote}});

constexpr auto kTens = std::to_array<Spelling>({{"10", 'T'}, {"0", 'T'}});

// Only after a count: alone, 三带二 is a pattern and not two cards.
constexpr auto kSpokenRanks = std::to_array<Spelling>({{"二", '2'},
                                                       {"三", '3'},
                                                       {"四", '4'},
                                                       {"五", '5'},
                                                       {"六", '6'},
                                                       {"七", '7'},
                                                       {"八", '8'},
                                                       {"九", '9'},
                                                       {"十", 'T'},
                                                       {"勾", 'J'},
                                                       {"钩", 'J'},
                                                       {"圈", 'Q'},
                                                       {"尖", 'A'}});

constexpr auto kJokerWords = std::to_array<Spelling>({{"B", 'B'},
                                                      {"R", 'R'},
                                                      {"X", 'B'},
                                                      {"LJ", 'B'},
                                                      {"小王", 'B'},
                                                      {"大王", 'R'},
                                                      {"小鬼", 'B'},
                                                      {"大鬼", 'R'}});

// With whether it means one of each however many decks there are.
constexpr auto kBothJokers = std::to_array<Spelling>(
    {{"大小王", true}, {"王炸", false}, {"双王", false}, {"对王", false}, {"火箭", false}});

constexpr auto kSuitSymbols = std::to_array<Spelling>({{"♠", 'S'},
                                                       {"♤", 'S'},
                                                       {"黑桃", 'S'},
                                                       {"♥", 'H'},
                                                       {"♡", 'H'},
                                                       {"❤", 'H'},
                                                       {"红桃", 'H'},
                                                       {"红心", 'H'},
                                                       {"♦", 'D'},
                                                       {"♢", 'D'},
                                                       {"方块", 'D'},
                                                       {"方片", 'D'},
                                                       {"♣", 'C'},
                                                       {"♧", 'C'},
                                                       {"梅花", 'C'},
                                                       {"草花", 'C'}});

constexpr auto kCounts = std::to_array<Spelling>({{"单张", 1},
                                                  {"单", 1},
                                                  {"对子", 2},
                                                  {"对", 2},
                                                  {"一对", 2},
                                                  {"1对", 2},
                                                  {"俩", 2},
                                                  {"炸弹", 4}});

// Each is a count if 个 or 张 follows.
constexpr auto kNumerals = std::to_array<Spelling>({{"1", 1},
                                                    {"2", 2},
                                                    {"3", 3},
                                                    {"4", 4},
                                                    {"5", 5},
                                                    {"6", 6},
                                                    {"7", 7},
                                                    {"8", 8},
                                                    {"一", 1},
                                                    {"两", 2},
                                                    {"三", 3},
                                                    {"四", 4},
                                                    {"五", 5},
                                                    {"六", 6},
                                                    {"七", 7},
                                                    {"八", 8}});

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kWordEnds = " ,\t-+'";

bool is_in(char byte, std::string_view bytes) { return bytes.find(byte) != bytes.npos; }

// Removes from `text` the spelling that it starts with.
const Spelling* take_spelling(std::string_view& text, std::span<const Spelling> spellings) {
  for (const Spelling& spelling : spellings)
    if (!text.empty() && text[0] == spelling.first[0] && text.starts_with(spelling.first)) {
      text.remove_prefix(spelling.first.size());
      return &spelling;
    }
  return nullptr;
}

Reason why_no_card(std::string_view rest) {
  if (rest[0] == '~')
    return Reason("ambiguous_range", "this could be a range, so write out every card");
  const std::string_view written = first_character(rest);
  const auto either_joker = [&](std::string_view words) {
    return ambiguous_card(words, written, {"B", "R"}).after("{!q} is not a card; ", written);
  };
  if (is_in(rest[0], "YZ"))
    return either_joker(
        "Y and Z are jokers in some solvers, but mean opposite things in different ones, "
        "so write B for the small joker and R for the big one");
  if (rest[0] == 'W' || rest.starts_with("王") || rest.starts_with("鬼"))
    return either_joker("it could mean the small joker (write B) or the big one (write R)");
  return Reason("not_a_card",
                "{written!q} is not a card; the ranks are 2 to 9, T (or 10), J, Q, K, A and the "
                "jokers B and R",
                written);
}

class Tokenizer {
 public:
  Tokenizer(CardTokens& tokens, int decks) : tokens_(tokens), decks_(decks), folded_(tokens.raw) {}

  void run(const Respell& respell) {
    respell(folded_.text);
    rest_ = folded_.text;
    tokens_.items.reserve(rest_.size() + 1);
    trim();
    if (rest_.size() > 1)
      for (const std::string_view pair : {"[]", "()", "{}"})
        tokens_.listed |= rest_.front() == pair[0] && rest_.back() == pair[1];
    if (tokens_.listed) rest_ = rest_.substr(1, rest_.size() - 2);
    refuse_seat();
    for (read_gap(); !rest_.empty(); read_gap()) {
      if (gap_ || tokens_.items.empty())
        check_word(rest_.substr(0, rest_.find_first_of(kWordEnds)));
      read_token();
    }
    tokens_.items.push_back({.gap = gap_});
  }

 private:
  void trim() {
    while (!rest_.empty() && is_in(rest_.front(), " \t")) rest_.remove_prefix(1);
    while (!rest_.empty() && is_in(rest_.back(), " \t")) rest_.remove_suffix(1);
  }

  // A first digit that cannot be a card.
  void refuse_seat() const {
    if (rest_.size() < 3 || !is_in(rest_[0], kDigits) || !is_in(rest_[1], " ,\t:")) return;
    const std::string_view after = rest_.substr(1);
    if (after[0] == ':' || after.starts_with(" :") || means_pass(after))
      fail(Reason("stray_number", "{written} looks like a seat; give the move alone", rest_[0]));
    if (rest_[0] == '1')
      fail(Reason("stray_number",
                  "{written} is not a card; leave it out if it is a seat, or write A for an ace",
                  "1"));
  }

  void read_gap() {
    gap_ = 0;
    std::string_view joiner;
    while (const Spelling* gap = take_spelling(rest_, kGaps)) {
      gap_ |= gap->second;
      if (gap->second & (kDash | kPlus))
        joiner = {rest_.data() - gap->first.size(), gap->first.size()};
    }
    if (joiner.empty() || (!tokens_.items.empty() && !rest_.empty())) return;
    rest_ = joiner;
    fail(Reason("missing_card", "{!q} needs a card on each side", joiner));
  }

  // Words that other notations read differently.
  void check_word(std::string_view word) const {
    if (word == "BJ")
      fail(ambiguous_card(
          "BJ could mean the black joker (write B), the big joker (write R), or a joker and a "
          "jack (write JB)",
          word, {"B", "R", "JB"}));
    if (word == "RJ")
      fail(ambiguous_card("RJ could mean the red joker (write R), or a joker and a jack (write JR)",
                          word, {"R", "JR"}));
    if (word.starts_with("REVOKE"))
      fail(Reason(
          "misplaced_revoke",
          "the word revoke goes before a follow in a view or a record of Sheng Ji; a state has "
          "after_revoke"));
    if (tokens_.listed && !(gap_ & kQuote) && word.find_first_not_of(kDigits) == word.npos &&
        word != "10" && (word.size() > 1 || word < "2"))
      fail(Reason("numbered_card",
                  "programs number cards in different ways, so a number in a list must be from 2 "
                  "to 10, not {written!q}; write J, Q, K, A, B and R as letters",
                  word));
    if (is_in('X', word)) check_x(word);
  }

  void check_x(std::string_view word) const {
    for (const std::string_view run : {"9XJ", "XJQ", "JX9", "QJX"})
      if (word.find(run) != word.npos)
        fail(ambiguous_card("X could mean a ten (write T) or the small joker (write B)", "X",
                            {"T", "B"}));
    const std::string_view left = word.substr(0, word.find('X')),
                           right = word.substr(left.size() + 1);
    const auto repeats = [](std::string_view count, std::string_view card) {
      const bool suited = card.size() > 1 && is_in(card.back(), kSuitLetters);
      card.remove_suffix(suited);
      return count.size() == 1 && is_in(count[0], "2345678") &&
             (card == "10" || (card.size() == 1 && is_in(card[0], "023456789TJQKA")));
    };
    if (repeats(left, right) || repeats(right, left))
      fail(Reason("ambiguous_count",
                  "X could mean times (write out every card) or the small joker (write B)"));
  }

  void read_token() {
    next_ = {.written = rest_[0], .gap = gap_, .at = at()};
    const bool counted = !tokens_.items.empty() && tokens_.items.back().kind == Token::kCount;
    if (counted && take(kSpokenRanks, Token::kRank)) return;
    if (take_numeral() || take_letter("23456789TJQKA", Token::kRank) ||
        take_letter(kSuitLetters, Token::kLetter) || take(kTens, Token::kRank) ||
        take(kJokerWords, Token::kJoker) || take_both_jokers() || take(kCounts, Token::kCount))
      return;
    if (!take(kSuitSymbols, Token::kSymbol)) fail(why_no_card(rest_));
    if (rest_.starts_with(':')) rest_.remove_prefix(1);
  }

  bool take(std::span<const Spelling> spellings, Token::Kind kind) {
    const Spelling* found = take_spelling(rest_, spellings);
    if (found) add(kind, found->second);
    return found;
  }

  bool take_letter(std::string_view letters, Token::Kind kind) {
    if (!is_in(rest_[0], letters)) return false;
    add(kind, rest_[0]);
    rest_.remove_prefix(1);
    return true;
  }

  bool take_numeral() {
    std::string_view after = rest_;
    const Spelling* numeral = take_spelling(after, kNumerals);
    if (!numeral || !(after.starts_with("个") || after.starts_with("张"))) return false;
    add(Token::kCount, numeral->second);
    rest_ = after.substr(first_character(after).size());
    return true;
  }

  bool take_both_jokers() {
    const Spelling* both = take_spelling(rest_, kBothJokers);
    if (!both) return false;
    if (decks_ > 1 && !both->second)
      tokens_.fail(
          next_.at,
          ambiguous_card(concat("with several decks, ", both->first,
                                " could mean B R, B B, R R or all the jokers; write out each"),
                         both->first, {"B R", "B B", "R R"}));
    add(Token::kJoker, 'B');
    add(Token::kJoker, 'R');
    return true;
  }

  void add(Token::Kind kind, char value) {
    next_.kind = kind;
    next_.value = value;
    tokens_.items.push_back(next_);
    next_.gap = 0;
  }

  int at() const { return folded_.origin[rest_.data() - folded_.text.data()]; }
  [[noreturn]] void fail(const Reason& why) const { tokens_.fail(at(), why); }

  CardTokens& tokens_;
  int decks_;
  FoldedText folded_;
  std::string_view rest_;
  std::uint8_t gap_ = 0;
  Token next_;
};

// The strongest separator in a gap that joins no cards, or 0.
unsigned separator_in(unsigned gap) {
  if (gap & (kDash | kPlus)) return 0;
  return std::bit_floor(gap & (kSpace | kComma | kTab));
}

// Does `separator` set off something from cards that do not use it among themselves?
bool sets_off(unsigned separator, std::span<const Token> cards) {
  return separator && cards.size() > 1 && std::ranges::none_of(cards.subspan(1), [&](Token token) {
           return separator_in(token.gap) == separator;
         });
}

bool is_stray_zero(Token zero, unsigned separator, std::span<const Token> cards) {
  const auto other_ten = [](Token token) { return token.value == 'T' && token.written != '0'; };
  return zero.written == '0' && !(zero.gap & kQuote) && separator &&
         (sets_off(separator, cards) || std::ranges::any_of(cards, other_ten) ||
          (separator == kTab && cards.size() == 1 && cards[0].written != '0'));
}

}  // namespace

Reason ambiguous_card(std::string_view words, std::string_view written,
                      std::vector<std::string_view> meanings) {
  return Reason("ambiguous_card", "{}", words).with("written", written).with("meanings", meanings);
}

CardTokens::CardTokens(std::string_view text, int decks, const Respell& respell) : raw(text) {
  if (text.size() > kLongestCardText)
    throw NotationError("too_large", "{argument} may take at most {most} bytes of text, not {}",
                        "cards", kLongestCardText, text.size());
  Tokenizer(*this, decks).run(respell);
}

void CardTokens::refuse_stray_digit(int seats) const {
  const auto all = std::span(items).first(items.size() - 1);
  if (all.size() < 2) return;
  const Token first = all.front(), last = all.back();
  // A symbol can be the digit's own suit, across a space.
  const bool suited = all[1].kind == Token::kSymbol && all[1].gap == kSpace;
  const unsigned head = suited ? 0 : separator_in(all[1].gap), tail = separator_in(last.gap);
  if (is_stray_zero(first, head, all.subspan(1)))
    fail(first.at,
         Reason("stray_number",
                "{written} could be a seat or another column (leave it out), or a ten (write T)",
                "0"));
  const bool in_a_suit = std::ranges::count(all, Token::kSymbol, &Token::kind);
  if (!in_a_suit && (!seats || tail == kTab) &&  // in a move, it is a kicker
      is_stray_zero(last, tail, all.first(all.size() - 1)))
    fail(last.at,
         Reason("stray_number",
                "{written} could be another column (leave it out), or a ten (write T)", "0"));
  if (first.written >= '2' && first.written < '0' + seats && !(first.gap & kQuote) &&
      head != kSpace && sets_off(head, all.subspan(1)))
    fail(first.at,
         Reason("stray_number",
                "{written} could be a seat (leave it out), or a card (write it next to the others)",
                first.written));
}

bool CardTokens::has_joker(char written) const {
  return std::ranges::any_of(
      items, [&](Token token) { return token.kind == Token::kJoker && token.written == written; });
}

int CardTokens::first_letter() const {
  return std::ranges::find(items, Token::kLetter, &Token::kind)->at;
}

void CardTokens::fail(int at, const Reason& why) const {
  throw NotationError(why.after("cannot read {text!q} at character {at}: ", raw, at));
}

char suit_named(std::string_view text) {
  const FoldedText name(fold_name(text));
  std::string_view rest = name.text;
  if (rest.size() == 1 && is_in(rest[0], kSuitLetters)) return rest[0];
  const Spelling* symbol = take_spelling(rest, kSuitSymbols);
  return symbol && rest.empty() ? symbol->second : 0;
}

}  // namespace shangyou::card_text

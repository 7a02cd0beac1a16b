#include "shangyou/core/cards.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "shangyou/core/errors.hpp"

namespace shangyou {
namespace {

using Spelling = std::pair<std::string_view, char>;

constexpr auto kRankWords = std::to_array<Spelling>(
    {{"10", 'T'}, {"0", 'T'}, {"小王", 'B'}, {"大王", 'R'}, {"小鬼", 'B'}, {"大鬼", 'R'}});

constexpr auto kSuitWords = std::to_array<Spelling>({{"♠", 'S'},
                                                     {"♤", 'S'},
                                                     {"黑桃", 'S'},
                                                     {"♥", 'H'},
                                                     {"♡", 'H'},
                                                     {"❤", 'H'},
                                                     {"红桃", 'H'},
                                                     {"红心", 'H'},
                                                     {"紅桃", 'H'},
                                                     {"紅心", 'H'},
                                                     {"♦", 'D'},
                                                     {"♢", 'D'},
                                                     {"方块", 'D'},
                                                     {"方片", 'D'},
                                                     {"方塊", 'D'},
                                                     {"♣", 'C'},
                                                     {"♧", 'C'},
                                                     {"梅花", 'C'},
                                                     {"草花", 'C'}});

constexpr auto kPassWords =
    std::to_array<std::string_view>({"pass", "过", "過", "不要", "不出", "要不起"});

constexpr auto kSeparators = std::to_array<std::string_view>(
    {",", "、", "､", "\t", "\n", "\r", "\u00A0", "\u202F", "\u205F", "\u3000"});

bool is_separator(std::string_view character) {
  const bool typographic_space = character >= "\u2000" && character <= "\u200A";
  return typographic_space || std::ranges::count(kSeparators, character);
}

// Emoji selectors, zero-width spaces, the direction marks of copied text, and the byte-order mark.
constexpr auto kInvisible = std::to_array<std::string_view>(
    {"\uFE0E", "\uFE0F", "\u200B", "\u2060", "\u200E", "\u200F", "\uFEFF"});

std::string_view first_character(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  return text.substr(0, end);
}

// Text in upper case and half width, with a space for any separator.
struct Folded {
  std::string text;
  std::vector<int> origin;  // for each byte, the number of the character it came from

  explicit Folded(std::string_view raw) {
    for (int number = 1; !raw.empty(); ++number) {
      std::string character(first_character(raw));
      raw.remove_prefix(character.size());
      if (character.size() == 3 && character >= "\uFF01" && character <= "\uFF5E")
        character.assign(1,
                         static_cast<char>(((character[1] & 1) << 6 | (character[2] & 63)) + 32));
      if (std::ranges::count(kInvisible, character)) continue;
      if (is_separator(character)) character.assign(1, ' ');
      if (character[0] >= 'a' && character[0] <= 'z') character[0] -= 'a' - 'A';
      text += character;
      origin.resize(text.size(), number);
    }
  }
};

class CardReader {
 public:
  explicit CardReader(std::string_view raw) : raw_(raw), folded_(raw), rest_(folded_.text) {}

  std::vector<Card> read(Suits suits) {
    for (skip_spaces(); !rest_.empty(); skip_spaces()) read_word();
    const auto bare = std::ranges::find_if(cards_, [](Card c) { return !c.suit && !c.is_joker(); });
    const auto suited = std::ranges::find_if(cards_, [](Card card) { return card.suit != 0; });
    if (bare != cards_.end() && suited != cards_.end())
      fail(starts_[bare - cards_.begin()],
           concat("some cards have a suit and some have none, so it could mean that ", bare->rank,
                  " shares a suit as in ", bare->rank, suited->suit, ", or ",
                  suited->suit == 'D' ? "that D is the big joker (write R)"
                                      : "that its suit is missing",
                  "; give every card a suit, or none"));
    if (bare != cards_.end() && suits == Suits::kNeeded)
      fail(starts_[bare - cards_.begin()],
           concat(bare->rank,
                  " has no suit, and in this game every card but a joker needs one, as in ",
                  bare->rank, 'H'));
    return std::move(cards_);
  }

 private:
  void read_word() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    if (word == "BJ")
      fail(offset(),
           "BJ could mean the black joker (write B), the big joker (write R), or a joker and a "
           "jack (write JB)");
    if (word == "RJ")
      fail(offset(), "RJ could mean the red joker (write R), or a joker and a jack (write JR)");
    while (!rest_.empty() && rest_[0] != ' ') read_card();
  }

  void read_card() {
    const std::size_t start = offset();
    Card card;
    if ((card.suit = take(kSuitWords))) skip_spaces();
    if (!(card.rank = take(kRankWords)) && !(card.rank = take_letter(kRankLetters)))
      fail(rest_.empty() ? start : offset(),
           rest_.empty() ? "a suit has no rank"
                         : concat(quote(first_character(rest_)),
                                  " is not a card; the ranks are 2 to 9, T (or 10), J, Q, K, A and "
                                  "the jokers B and R, and a suit letter goes after its rank"));
    if (card.is_joker() && card.suit) fail(start, "a joker has no suit");
    if (!card.is_joker() && !card.suit && !(card.suit = take_letter(kSuitLetters)))
      card.suit = take(kSuitWords);
    cards_.push_back(card);
    starts_.push_back(start);
  }

  template <std::size_t N>
  char take(const std::array<Spelling, N>& spellings) {
    for (const auto& [spelling, letter] : spellings)
      if (rest_.starts_with(spelling)) {
        rest_.remove_prefix(spelling.size());
        return letter;
      }
    return 0;
  }

  char take_letter(std::string_view letters) {
    if (rest_.empty() || letters.find(rest_[0]) == letters.npos) return 0;
    return std::exchange(rest_, rest_.substr(1))[0];
  }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size())); }
  std::size_t offset() const { return folded_.text.size() - rest_.size(); }

  [[noreturn]] void fail(std::size_t at, std::string_view why) const {
    throw NotationError(
        concat("cannot read ", quote(raw_), " at character ", folded_.origin[at], ": ", why));
  }

  std::string_view raw_;
  Folded folded_;
  std::string_view rest_;
  std::vector<Card> cards_;
  std::vector<std::size_t> starts_;
};

}  // namespace

std::vector<Card> parse_cards(std::string_view text, Suits suits) {
  if (text.size() > kLongestCardText)
    throw NotationError(
        concat("cards may take at most ", kLongestCardText, " bytes of text, not ", text.size()));
  return CardReader(text).read(suits);
}

std::string fold_name(std::string_view text) {
  if (text.size() > kLongestCardText) return std::string(text);
  std::string name;
  for (const char byte : Folded(text).text)
    if (byte != ' ' && byte != '-' && byte != '_')
      name += byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + 'a' - 'A') : byte;
  return name;
}

std::optional<std::string_view> after_word(std::string_view text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (fold_name(text.substr(0, word.size())) != word) return std::nullopt;
  return text.substr(word.size());
}

bool means_pass(std::string_view text) { return std::ranges::count(kPassWords, fold_name(text)); }

std::string quote(std::string_view text) {
  constexpr int kMostShown = 60;
  std::string shown = "'";
  for (int count = 0; !text.empty() && count < kMostShown; ++count) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    if (character < " " || (character >= "\x7F" && character < "\u00A0")) {
      char escaped[5];
      std::snprintf(escaped, sizeof escaped, "\\x%02x", character.back() & 0xFF);
      shown += escaped;
    } else {
      shown += character;
    }
  }
  return shown + (text.empty() ? "'" : "...'");
}

}  // namespace shangyou

#include "shangyou/core/joker_initials.hpp"

#include <algorithm>

#include "shangyou/core/cards.hpp"
#include "shangyou/core/text.hpp"

namespace shangyou {
namespace {

bool starts_with_suit(std::string_view text) {
  return !text.empty() && kSuitLetters.find(text[0]) != text.npos;
}

// Calls `visit(word, start)` for each run of letters and digits.
template <class Visit>
void each_word(std::string_view folded, Visit visit) {
  const auto in_word = [](char byte) {
    return (byte >= '0' && byte <= '9') || (byte >= 'A' && byte <= 'Z');
  };
  for (std::size_t start = 0, end = 0; start < folded.size(); start = ++end) {
    while (end < folded.size() && in_word(folded[end])) ++end;
    if (end > start) visit(folded.substr(start, end - start), start);
  }
}

// The two letters at this place of a word, unless the J has a suit of its own, as in 3SJH.
std::string_view initials_at(std::string_view word, std::size_t at) {
  if (at + 1 >= word.size() || word[at + 1] != 'J') return {};
  const std::string_view rest = word.substr(at + 2);
  const bool joker_next =
      (rest.starts_with("SJ") || rest.starts_with("CJ")) && !starts_with_suit(rest.substr(2));
  return starts_with_suit(rest) && !joker_next ? std::string_view() : word.substr(at, 2);
}

bool has_suit_first(std::string_view word) {
  const std::string_view first = initials_at(word, 0);
  return word.size() > 1 && starts_with_suit(word) && first != "SJ" && first != "CJ" &&
         word.find_first_not_of("SHDC0123456789TJQKABR") == word.npos;
}

}  // namespace

void JokerInitials::note(std::string_view folded) {
  each_word(folded, [&](std::string_view word, std::size_t) {
    const bool together = word.find("BJRJ") != word.npos || word.find("RJBJ") != word.npos;
    has_plain_bj_ |= together || word.ends_with("BJ");
    has_plain_rj_ |= together || word.ends_with("RJ");
    has_suit_first_ |= has_suit_first(word);
    for (std::size_t at = 0; at < word.size(); ++at) {
      const std::string_view initials = initials_at(word, at);
      has_bj_ |= initials == "BJ";
      has_lj_ |= initials == "LJ";
      has_sj_ |= initials == "SJ";
      has_cj_ |= initials == "CJ";
    }
  });
}

char JokerInitials::joker_for(std::string_view initials) const {
  const bool by_rj = has_plain_rj_ && has_plain_bj_;
  const bool is_big = has_lj_ || (has_sj_ && !has_suit_first_);
  const bool is_small = by_rj || (has_cj_ && !has_suit_first_);
  if (!has_bj_ || is_big == is_small) return 0;
  if (initials == "BJ") return is_big ? 'R' : 'B';
  const std::string_view other = is_big ? (has_lj_ ? "LJ" : "SJ") : (by_rj ? "RJ" : "CJ");
  if (initials != other) return 0;
  return is_big ? 'B' : 'R';
}

void JokerInitials::spell_out(std::string& folded) const {
  if (!settled()) return;
  each_word(folded, [&](std::string_view word, std::size_t start) {
    for (std::size_t at = 0; at < word.size(); ++at)
      if (const char joker = joker_for(initials_at(word, at))) {
        folded[start + at] = joker;
        folded[start + at + 1] = ' ';
      }
  });
}

std::string JokerInitials::spelt_out(std::string_view text) const {
  const FoldedText folded(text);
  std::string changed = folded.text, spelt;
  spell_out(changed);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    const std::size_t at = std::ranges::lower_bound(folded.origin, number) - folded.origin.begin();
    if (at < changed.size() && folded.origin[at] == number && changed[at] != folded.text[at])
      spelt += changed[at];
    else
      spelt += character;
  }
  return spelt;
}

void JokerInitials::presume(std::string& folded) {
  each_word(folded, [&](std::string_view word, std::size_t start) {
    if (word == "BJ" || word == "RJ") folded[start + 1] = ' ';
  });
}

}  // namespace shangyou

#include "shangyou/core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

namespace shangyou {
namespace {

// Characters, and what each of them folds to.
constexpr auto kFolds = std::to_array<std::pair<std::string_view, std::string_view>>({
    // Emoji selectors, zero-width spaces, the direction marks of copied text, the byte-order mark.
    {"\uFE0E\uFE0F\u200B\u2060\u200E\u200F\uFEFF", ""},
    {"\u00A0\u202F\u205F\u3000", " "},
    {"、､", ","},
    {"\u2010\u2011\u2013\u2014\u2212", "-"},
    {"‘’“”", "'"},
    {"【", "["},
    {"】", "]"},
    {"個", "个"},
    {"兩", "两"},
    {"倆", "俩"},
    {"單", "单"},
    {"塊", "块"},
    {"將", "将"},
    {"對", "对"},
    {"帶", "带"},
    {"張", "张"},
    {"彈", "弹"},
    {"機", "机"},
    {"無", "无"},
    {"紅", "红"},
    {"連", "连"},
    {"過", "过"},
    {"鉤", "钩"},
    {"雙", "双"},
    {"順", "顺"},
    {"飛", "飞"},
});

char fold_ascii(char byte) {
  if (byte == '\n' || byte == '\r') return ' ';
  if (byte == '"') return '\'';
  return byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
}

std::string fold_character(std::string_view character) {
  if (character.size() == 1) return {fold_ascii(character[0])};
  if (character.size() == 3 && character >= "\uFF01" && character <= "\uFF5E")
    return {fold_ascii(static_cast<char>(((character[1] & 1) << 6 | (character[2] & 63)) + 32))};
  if (character >= "\u2000" && character <= "\u200A") return " ";
  for (const auto& [characters, folded] : kFolds)
    if (characters.find(character) != characters.npos) return std::string(folded);
  return std::string(character);
}

}  // namespace

FoldedText::FoldedText(std::string_view raw) {
  origin.reserve(raw.size());
  for (int number = 1; !raw.empty(); ++number) {
    const std::string_view character = first_character(raw);
    raw.remove_prefix(character.size());
    text += fold_character(character);
    origin.resize(text.size(), number);
  }
}

std::string_view first_character(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  return text.substr(0, end);
}

std::string fold_name(std::string_view text) {
  constexpr std::string_view kSeparators = " \t,-_'[]";
  if (text.size() > kLongestCardText) return std::string(text);
  std::string name;
  for (const char byte : FoldedText(text).text)
    if (kSeparators.find(byte) == kSeparators.npos)
      name += byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + 'a' - 'A') : byte;
  return name;
}

std::optional<std::string_view> after_word(std::string_view text, std::string_view word) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  if (fold_name(text.substr(0, word.size())) != word) return std::nullopt;
  return text.substr(word.size());
}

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

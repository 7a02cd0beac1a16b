#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// UTF-8 text as people type and paste it.

namespace shangyou {

inline constexpr std::size_t kLongestCardText = 4096;  // bytes

// Text in upper case, half width and simplified characters, with one form each for spaces, commas,
// dashes and quotes, and nothing invisible.
struct FoldedText {
  explicit FoldedText(std::string_view raw);

  std::string text;
  std::vector<int> origin;  // for each byte, the number of the character it came from
};

// The text must not be empty.
std::string_view first_character(std::string_view text);

// Lower case and half width, without separators: the form in which names are compared.
// Text longer than kLongestCardText is left as it is, and so equals no name.
std::string fold_name(std::string_view text);

// The rest of a text that starts, in any case, with this lower-case word.
std::optional<std::string_view> after_word(std::string_view text, std::string_view word);

// A user's text for a message: quoted, shortened, and with control characters escaped.
std::string quote(std::string_view text);

}  // namespace shangyou

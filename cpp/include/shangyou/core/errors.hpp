#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace shangyou {

// Bad input. The message names the cause.
struct Error : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};
struct RulesError : Error {
  using Error::Error;
};
struct NotationError : Error {
  using Error::Error;
};
struct PositionError : Error {
  using Error::Error;
};
struct IllegalMoveError : Error {
  using Error::Error;
};

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

template <class Items>
std::string join(const Items& items, const char* separator = ", ") {
  std::ostringstream text;
  const char* gap = "";
  for (const auto& item : items) {
    text << gap << item;
    gap = separator;
  }
  return text.str();
}

// Returns `seat`, or throws a Fault that names the argument.
template <class Fault = PositionError>
int checked_seat(const char* argument, long long seat, int players) {
  if (seat < 0 || seat >= players)
    throw Fault(concat(argument, " must be a seat from 0 to ", players - 1, ", not ", seat));
  return static_cast<int>(seat);
}

}  // namespace shangyou

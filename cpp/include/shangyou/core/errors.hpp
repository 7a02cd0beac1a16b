#pragma once

#include <cstddef>
#include <initializer_list>
#include <ostream>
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

namespace detail {

// One part of a message. Its type is erased, so that each message is not a template of its own.
class Printable {
 public:
  template <class T>
  Printable(const T& value)
      : value_(&value),
        print_([](std::ostream& out, const void* held) { out << *static_cast<const T*>(held); }) {}
  Printable(const char* text) : value_(text), print_(print_text) {}

  void print(std::ostream& out) const { print_(out, value_); }

 private:
  static void print_text(std::ostream& out, const void* text);

  const void* value_;
  void (*print_)(std::ostream&, const void*);
};

std::string concat(std::initializer_list<Printable> parts);

}  // namespace detail

template <class... Parts>
std::string concat(const Parts&... parts) {
  return detail::concat({parts...});
}

template <class Items>
std::string join(const Items& items, const char* separator = ", ") {
  std::string text;
  const char* gap = "";
  for (const auto& item : items) {
    text += concat(gap, item);
    gap = separator;
  }
  return text;
}

// Returns `seat`, or throws a Fault that names the argument.
template <class Fault = PositionError>
int checked_seat(const char* argument, long long seat, int players) {
  if (seat < 0 || seat >= players)
    throw Fault(concat(argument, " must be a seat from 0 to ", players - 1, ", not ", seat));
  return static_cast<int>(seat);
}

// Plays each of a list of moves, and says which one any refusal is about.
template <class Moves, class Play>
void each_numbered(const Moves& moves, Play play) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    try {
      play(moves[index]);
    } catch (const Error& error) {
      throw IllegalMoveError(concat("move ", index + 1, " of ", moves.size(), ": ", error.what()));
    }
  }
}

}  // namespace shangyou

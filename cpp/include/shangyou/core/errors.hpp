#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>

#include "shangyou/core/reason.hpp"

namespace shangyou {

// Bad input. The message names the cause.
class Error : public std::invalid_argument {
 public:
  explicit Error(Reason reason);
  template <class... Values>
  Error(const char* code, std::string_view words, const Values&... values)
      : Error(Reason(code, words, values...)) {}
  // For a program's own errors.
  explicit Error(const std::string& message) : Error("bad_input", "{}", message) {}

  const Reason& reason() const { return *reason_; }

 private:
  std::shared_ptr<const Reason> reason_;  // so that copying an error cannot throw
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
    throw Fault("not_a_seat", "{argument} must be a seat from 0 to {last}, not {value}", argument,
                players - 1, seat);
  return static_cast<int>(seat);
}

// Plays each of a list of moves, and says which one any refusal is about.
template <class Moves, class Play>
void each_numbered(const Moves& moves, Play play) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    try {
      play(moves[index]);
    } catch (const Error& error) {
      throw IllegalMoveError(
          error.reason().after("move {move_number} of {}: ", index + 1, moves.size()));
    }
  }
}

}  // namespace shangyou

#include "shangyou/core/errors.hpp"

#include <sstream>

shangyou::Error::Error(Reason reason)
    : invalid_argument(reason.message),
      reason_(std::make_shared<const Reason>(std::move(reason))) {}

namespace shangyou::detail {

void Printable::print_text(std::ostream& out, const void* text) {
  out << static_cast<const char*>(text);
}

std::string concat(std::initializer_list<Printable> parts) {
  std::ostringstream text;
  for (const Printable& part : parts) part.print(text);
  return text.str();
}

}  // namespace shangyou::detail

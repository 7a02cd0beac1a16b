#include "shangyou/core/errors.hpp"

#include <sstream>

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

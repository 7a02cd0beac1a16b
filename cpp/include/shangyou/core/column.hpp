#pragma once

namespace shangyou {

// A named result of each deal of a simulation: one number, or `width` of them.
struct Column {
  const char* name;
  int width = 0;

  int cells() const { return width ? width : 1; }
};

}  // namespace shangyou

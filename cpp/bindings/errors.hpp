#pragma once

#include "convert.hpp"

// The library's errors as those of shangyou._errors.

namespace shangyou::bindings {

void translate_errors();

// Sets Python's error, as `raise error from cause` does.
void raise_from(const py::error_already_set& cause, const Error& error);

}  // namespace shangyou::bindings

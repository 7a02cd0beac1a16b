#pragma once

namespace shangyou::bindings {

// Rebinds the three calls of a loop over climbing states without pybind11's dispatcher, which
// costs more than the work that they do.
void bind_quick_calls();

}  // namespace shangyou::bindings

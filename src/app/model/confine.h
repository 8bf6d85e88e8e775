#pragma once

#include <cstddef>

namespace goanna::model {

constexpr size_t kMaxConverterMemory = size_t{512} << 20;
constexpr int kMaxConverterCpuSeconds = 5;

/// From here on the process can only read its standard input, write to `output`, and use memory and
/// processor time up to the limits above. Every other system call fails. Throws Error.
void confine(int output);

}  // namespace goanna::model

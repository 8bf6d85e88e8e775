#pragma once

#include <cstdint>
#include <vector>

namespace goanna::render {

constexpr int kCloudNoiseSize = 512;

/// A square that repeats, four bytes a texel, as builtin/shaders/clouds.frag reads them.
std::vector<uint8_t> make_cloud_noise();

}  // namespace goanna::render

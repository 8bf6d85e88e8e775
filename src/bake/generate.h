#pragma once

#include "bake/bake.h"
#include "bake/work.h"

namespace goanna::bake {

constexpr int kLeastWorldNodes = 4000;
constexpr int kMaxWorldNodes = 62000;

struct Recipe {
    /// The default spawns above a lake, facing snow peaks.
    uint64_t seed = 2;
    /// Rounded down to a multiple of 3,840.
    int size_nodes = kMaxWorldNodes;
};

/// An island with mountain ranges, plains, lakes and a ragged coast. Throws Error on a size
/// outside the limits.
Bake generate(const Recipe& recipe, const Work& work);

}  // namespace goanna::bake

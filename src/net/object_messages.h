#pragma once

// Objects' own data stays as bytes here; world::Objects reads it.

#include <cstdint>
#include <string>
#include <vector>

namespace goanna::net {

struct ObjectData {
    uint16_t id = 0;
    std::string data;
};

/// Removals come first.
struct ObjectChanges {
    std::vector<uint16_t> removed;
    std::vector<ObjectData> added;
};

struct ObjectCommands {
    std::vector<ObjectData> commands;
};

}  // namespace goanna::net

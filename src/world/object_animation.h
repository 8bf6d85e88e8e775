#pragma once

namespace goanna::world {

struct ObjectMotion {};
struct ObjectAnimation {};

}  // namespace goanna::world

#pragma once

#include <memory>

#include "visitor.h"

namespace goanna::crowd {

/// Stays at the spawn and tries tdl_far's guards, with each of the vices in turn:
///
///   flood     asks for all that it may, in every form, and acknowledges at once
///   deaf      the same, acknowledging nothing
///   wild      asks for places beyond the grant and the world
///   huge      sends the longest messages that a channel carries
///   channels  opens one private channel after another
///   forge     answers other players' requests, and grants them the world
///
/// `vices` are parted by commas. Throws Error for one that it does not know.
std::unique_ptr<Visitor> make_greedy(uint16_t port, const std::string& name,
                                     std::string_view vices);

}  // namespace goanna::crowd

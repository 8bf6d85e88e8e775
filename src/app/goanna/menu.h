#pragma once

#include "app/goanna/visits.h"

namespace goanna::app {

/// The launcher, until the player quits. It starts by showing the `complaints`, if there are any.
void run_menu(client::Desktop& desktop, Visits& visits, const std::string& complaints);

}  // namespace goanna::app

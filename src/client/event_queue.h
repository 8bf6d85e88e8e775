#pragma once

#include <deque>

#include "ui/events.h"

union SDL_Event;

namespace goanna::client {

/// Past it, further events are dropped.
constexpr size_t kMaxQueuedEvents = 4096;

/// Hands the window's events to the interface a step at a time, so that a slow frame neither loses
/// a click nor changes the order of things. Also gives ImGui the clipboard.
class EventQueue {
public:
    EventQueue();

    /// `pixel_ratio` takes the window's units to pixels.
    void add(const SDL_Event& event, float pixel_ratio);
    ui::Events take();
    bool empty() const { return steps_.empty(); }
    /// Keeps only the pointer's place.
    void clear();

private:
    struct Step {
        ui::Events events;
        /// Nothing more may join it.
        bool closed = false;
    };

    Step& step_for(bool may_join);

    std::deque<Step> steps_;
    /// What is held after the last step, and after the last one taken.
    ui::Events newest_, shown_;
};

}  // namespace goanna::client

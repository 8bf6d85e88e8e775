#include "client/finger.h"

#include <SDL.h>

#include <glm/geometric.hpp>

namespace goanna::client {
namespace {

/// As in Luanti.
constexpr uint32_t kLongTapMs = 400;
/// A share of the window.
constexpr float kShortestDrag = 0.02F;
constexpr glm::vec2 kDegreesAcrossWindow{-256, -144};

/// Such a device also acts as a mouse. SDL must be asked only about those that it knows.
bool is_touchpad(SDL_TouchID device) {
    for (int i = 0; i < SDL_GetNumTouchDevices(); ++i) {
        if (SDL_GetTouchDevice(i) == device)
            return SDL_GetTouchDeviceType(device) != SDL_TOUCH_DEVICE_DIRECT;
    }
    return false;
}

}  // namespace

void Finger::add(const SDL_TouchFingerEvent& event, Controls& controls) {
    if (is_touchpad(event.touchId)) return;
    const glm::vec2 place(event.x, event.y);
    if (event.type == SDL_FINGERDOWN && !touch_) touch_ = {event.fingerId, event.timestamp, place};
    if (!touch_ || touch_->finger != event.fingerId) return;
    if (event.type == SDL_FINGERMOTION) {
        touch_->dragged |= glm::distance(place, touch_->start) > kShortestDrag;
        if (touch_->dragged) controls.turn += glm::vec2(event.dx, event.dy) * kDegreesAcrossWindow;
    } else if (event.type == SDL_FINGERUP) {
        finish(event.timestamp, controls);
        if (!touch_->dragged && !touch_->held) controls.tap = Controls::Tap::brief;
        lift();
    }
}

void Finger::finish(uint32_t now_ms, Controls& controls) {
    if (!touch_) return;
    touch_->held |= !touch_->dragged && now_ms - touch_->start_ms >= kLongTapMs;
    if (touch_->held) controls.tap = Controls::Tap::held;
}

}  // namespace goanna::client

#include "client/event_queue.h"

#include <cmath>
#include <memory>

#include <SDL.h>
#include <imgui.h>

#include "client/key_names.h"

namespace goanna::client {
namespace {

/// In the order of ui::Key.
constexpr SDL_Keycode kKeys[] = {
    SDLK_TAB,      SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,       SDLK_DOWN,   SDLK_PAGEUP,
    SDLK_PAGEDOWN, SDLK_HOME,   SDLK_END,    SDLK_INSERT,   SDLK_DELETE, SDLK_BACKSPACE,
    SDLK_SPACE,    SDLK_RETURN, SDLK_ESCAPE, SDLK_KP_ENTER, SDLK_a,      SDLK_c,
    SDLK_v,        SDLK_x,      SDLK_y,      SDLK_z};

/// A letter of another script stands for the Latin one at its place, so that Ctrl+V still pastes.
SDL_Keycode symbol_of(const SDL_Keysym& key) {
    const bool foreign = key.sym > SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0 &&
                         key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return foreign ? 'a' + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

ui::Events::Button ui::Events::*button_of(int button) {
    if (button == SDL_BUTTON_LEFT) return &ui::Events::left;
    if (button == SDL_BUTTON_RIGHT) return &ui::Events::right;
    return button == SDL_BUTTON_MIDDLE ? &ui::Events::middle : nullptr;
}

/// What lasts of a frame's events.
ui::Events held(const ui::Events& events) {
    return {.pointer = events.pointer,
            .left = {.held = events.left.held},
            .right = {.held = events.right.held},
            .middle = {.held = events.middle.held},
            .shift = events.shift,
            .ctrl = events.ctrl};
}

const char* clipboard_text(void* /*unused*/) {
    static std::unique_ptr<char, decltype(&SDL_free)> text(nullptr, SDL_free);
    text.reset(SDL_GetClipboardText());
    return text.get();
}

}  // namespace

EventQueue::EventQueue() {
    ImGuiIO& io = ImGui::GetIO();
    io.GetClipboardTextFn = clipboard_text;
    io.SetClipboardTextFn = [](void* /*unused*/, const char* text) { SDL_SetClipboardText(text); };
}

EventQueue::Step& EventQueue::step_for(bool may_join) {
    if (steps_.empty() || steps_.back().closed || !may_join) steps_.push_back({newest_});
    return steps_.back();
}

void EventQueue::add(const SDL_Event& event, float pixel_ratio) {
    if (steps_.size() >= kMaxQueuedEvents) return;
    const bool dragging = newest_.left.held || newest_.right.held || newest_.middle.held;
    const bool typing = !steps_.empty() && !steps_.back().events.typed.empty();
    if (event.type == SDL_MOUSEMOTION) {
        const glm::vec2 to = glm::vec2(event.motion.x, event.motion.y) * pixel_ratio;
        // A drag must be seen over each slot that it crosses.
        constexpr float kLongestDragStep = 16;
        Step& step = step_for(true);
        step.events.pointer = to;
        const glm::vec2 from =
            steps_.size() > 1 ? steps_[steps_.size() - 2].events.pointer : shown_.pointer;
        step.closed = dragging &&
                      std::hypot(to.x - from.x, to.y - from.y) > kLongestDragStep * pixel_ratio &&
                      steps_.size() < 8;
    } else if (event.type == SDL_MOUSEWHEEL) {
        step_for(true).events.wheel += event.wheel.y;
    } else if (event.type == SDL_TEXTINPUT) {
        step_for(true).events.typed += event.text.text;
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        const auto button = button_of(event.button.button);
        const bool down = event.type == SDL_MOUSEBUTTONDOWN;
        if (button && (newest_.*button).held == down) return;
        Step& step = step_for(!typing);
        if (down) step.events.pressed = key_name(mouse_code(event.button.button));
        step.events.pointer = glm::vec2(event.button.x, event.button.y) * pixel_ratio;
        if (button) step.events.*button = {down, down, !down};
        step.events.double_click = down && event.button.clicks % 2 == 0;
        step.closed = true;
    } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        const bool ctrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
        const auto key =
            static_cast<ui::Key>(std::ranges::find(kKeys, symbol_of(event.key.keysym)) - kKeys);
        const bool counts =
            event.type == SDL_KEYDOWN && key <= (ctrl ? ui::Key::z : ui::Key::keypad_enter);
        // A space comes as text too, and need not interrupt the typing.
        const bool alone = counts && key != ui::Key::space;
        Step& step = step_for(!(alone && typing) && !(typing && ctrl != newest_.ctrl));
        step.events.shift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        step.events.ctrl = ctrl;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            step.events.scancode = event.key.keysym.scancode;
        if (counts) step.events.keys.push_back(key);
        if (event.type == SDL_KEYDOWN && step.events.pressed.empty())
            step.events.pressed = key_name(event.key.keysym.scancode);
        step.closed = alone;
    } else if (event.type == SDL_DROPFILE) {
        step_for(true).events.dropped.emplace_back(event.drop.file);
    } else {
        return;
    }
    newest_ = held(steps_.back().events);
}

ui::Events EventQueue::take() {
    if (steps_.empty()) return shown_;
    ui::Events events = std::move(steps_.front().events);
    steps_.pop_front();
    shown_ = held(events);
    return events;
}

void EventQueue::clear() {
    steps_.clear();
    newest_ = shown_ = {.pointer = newest_.pointer};
}

}  // namespace goanna::client

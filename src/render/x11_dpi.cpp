#include "render/x11_dpi.h"

#include <X11/Xlib.h>

#include "base/text.h"

namespace goanna::render {

std::optional<float> x11_dpi() {
    Display* display = XOpenDisplay(nullptr);
    if (!display) return std::nullopt;
    const char* text = XGetDefault(display, "Xft", "dpi");
    const std::optional<float> dpi = parse_number<float>(text ? trim(text) : "");
    XCloseDisplay(display);
    return dpi;
}

}  // namespace goanna::render

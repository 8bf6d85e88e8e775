#include "render/window.h"

#include <SDL.h>
#include <epoxy/gl.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.h"
#include "render/x11_dpi.h"

namespace goanna::render {
namespace {

constexpr float kPlainDpi = 96, kDensest = 4;

/// Elsewhere a fine display enlarges the window's units, which are then no longer pixels.
bool is_x11() {
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
}

float x11_density(int display) {
    static const std::optional<float> kChosen = x11_dpi();
    float dpi = kChosen.value_or(kPlainDpi);
    if (!kChosen) SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr);
    return std::clamp(std::floor(dpi / kPlainDpi * 4 + 0.1F) / 4, 1.F, kDensest);
}

glm::ivec2 fitted(glm::ivec2 size) {
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0) return size;
    return glm::vec2(size) *
           std::min({is_x11() ? x11_density(0) : 1, 1.F * room.w / size.x, 1.F * room.h / size.y});
}

}  // namespace

bool has_display() {
    const auto named = [](const char* variable) {
        const char* value = std::getenv(variable);
        return value && *value;
    };
    return named("DISPLAY") || named("WAYLAND_DISPLAY");
}

Window::Window(const WindowOptions& options) : options_(options) {
    const auto fail = [&](const char* what) {
        const std::string reason = SDL_GetError();
        SDL_Quit();
        throw Error("cannot {} ({}); {}", what, reason,
                    options.offscreen ? "install Mesa's libegl-mesa0 and libgl1-mesa-dri"
                                      : "check the display and its driver, or pass --offscreen");
    };
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (options.offscreen)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail("start SDL");
    if (!options.offscreen && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_SetError("no display answers");
        fail("open a window");
    }

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    const Uint32 flags = options.resizable ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : 0;
    glm::ivec2 size(options.width, options.height);
    if (options.fits_display && options.resizable && !options.offscreen) size = fitted(size);
    window_ = SDL_CreateWindow("Goanna", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x,
                               size.y, SDL_WINDOW_OPENGL | flags);
    if (!window_) fail("open a window");
    context_ = SDL_GL_CreateContext(window_);
    if (!context_) fail("get OpenGL 3.3");
}

Window::~Window() {
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
}

glm::ivec2 Window::size() const {
    glm::ivec2 size(options_.width, options_.height);
    if (options_.resizable && !options_.offscreen)
        SDL_GL_GetDrawableSize(window_, &size.x, &size.y);
    return size;
}

float Window::pixel_ratio() const {
    int width = 1;
    SDL_GetWindowSize(window_, &width, nullptr);
    return static_cast<float>(size().x) / std::max(width, 1);
}

float Window::density() const {
    return is_x11() ? x11_density(SDL_GetWindowDisplayIndex(window_)) : pixel_ratio();
}

bool Window::has_focus() const {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_INPUT_FOCUS) != 0;
}

void Window::set_vsync(bool on) {
    SDL_GL_SetSwapInterval(on && !options_.offscreen ? 1 : 0);
}

void Window::set_fullscreen(bool on) {
    SDL_SetWindowFullscreen(window_, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::set_icon(const void* pixels, glm::ivec2 size) {
    constexpr int kPixelBytes = 4;
    SDL_Surface* icon = SDL_CreateRGBSurfaceWithFormatFrom(
        const_cast<void*>(pixels), size.x, size.y, 8 * kPixelBytes, size.x * kPixelBytes,
        SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window_, icon);
    SDL_FreeSurface(icon);
}

std::string Window::renderer_name() const {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

bool Window::is_software() const {
    const std::string name = renderer_name();
    for (const char* known : {"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"}) {
        if (name.find(known) != std::string::npos) return true;
    }
    return false;
}

void Window::present() {
    if (options_.offscreen) {
        glFinish();
    } else {
        SDL_GL_SwapWindow(window_);
    }
}

}  // namespace goanna::render

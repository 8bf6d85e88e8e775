#include "render/window.h"

#include <SDL.h>
#include <epoxy/gl.h>

#include <cstdlib>

#include "base/error.h"

namespace goanna::render {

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
    window_ = SDL_CreateWindow("Goanna", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               options.width, options.height, SDL_WINDOW_OPENGL | flags);
    if (!window_) fail("open a window");
    context_ = SDL_GL_CreateContext(window_);
    if (!context_) fail("get OpenGL 3.3");
    SDL_GL_SetSwapInterval(options.vsync && !options.offscreen ? 1 : 0);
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

#pragma once

#include <glm/vec2.hpp>
#include <string>

struct SDL_Window;

namespace goanna::render {

struct WindowOptions {
    int width = 1280, height = 720;
    bool offscreen = false;
    bool resizable = true;
    /// Whether the size grows with the display's density, and shrinks to fit on it.
    bool fits_display = false;
};

/// Whether the environment names an X or Wayland display.
bool has_display();

/// A window, or none, with a current OpenGL 3.3 context.
class Window {
public:
    /// Throws Error.
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Of the frame, in pixels.
    glm::ivec2 size() const;
    /// Pixels for each of the units in which the window reports the pointer.
    float pixel_ratio() const;
    /// How much finer the display is than 96 dots an inch: 1, 1.25, 1.5 and so on.
    float density() const;
    bool has_focus() const;
    void set_vsync(bool on);
    void set_fullscreen(bool on);
    /// `pixels` are rows of red, green, blue and alpha bytes.
    void set_icon(const void* pixels, glm::ivec2 size);
    bool offscreen() const { return options_.offscreen; }
    /// Whether the CPU does the drawing.
    bool is_software() const;
    std::string renderer_name() const;
    SDL_Window* handle() const { return window_; }

    /// Shows the frame. Off screen, waits until it is drawn, so that frame times are real.
    void present();

private:
    WindowOptions options_;
    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
};

}  // namespace goanna::render

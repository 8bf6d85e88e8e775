#pragma once

#include <array>
#include <memory>
#include <string>

namespace goanna::ui {
class Fonts;
}

namespace goanna::client {

class Assets;

/// Puts a game's fonts, such as regular.ttf or mono_bold.woff, in place for as long as it lives.
class ServerFonts {
public:
    ServerFonts() = default;
    ServerFonts(const ServerFonts&) = delete;
    ServerFonts& operator=(const ServerFonts&) = delete;
    ~ServerFonts();

    /// Call every frame. `fonts` must outlive it.
    void update(Assets& assets, ui::Fonts& fonts);

private:
    ui::Fonts* fonts_ = nullptr;
    std::array<std::shared_ptr<const std::string>, 8> files_;
};

}  // namespace goanna::client

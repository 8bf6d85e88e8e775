#pragma once

#include "ui/resources.h"

namespace goanna::ui::form {

/// What translating may add to all the texts that a form lays out at once.
constexpr size_t kMaxFormTranslationGrowth = size_t{4} << 20;

/// Stops translating past that limit, as a form of many short texts could swell to gigabytes.
class ThriftyResources final : public Resources {
public:
    explicit ThriftyResources(Resources& source) : source_(source) {}

    /// Tooltips are translated anew in each frame.
    void begin_frame() { growth_ = 0; }

    std::string translate(std::string_view text) override {
        if (growth_ > kMaxFormTranslationGrowth) return std::string(text);
        std::string translated = source_.translate(text);
        if (translated.size() > text.size()) growth_ += translated.size() - text.size();
        return translated;
    }
    ImagePtr image(std::string_view expression) override { return source_.image(expression); }
    ImagePtr game_image(std::string_view name) override { return source_.game_image(name); }
    void play_sound(std::string_view name) override { source_.play_sound(name); }

private:
    Resources& source_;
    size_t growth_ = 0;
};

}  // namespace goanna::ui::form

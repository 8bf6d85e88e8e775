#pragma once

#include "ui/form/markup.h"
#include "ui/resources.h"

namespace goanna::ui::form {

/// Markup, broken into lines around its floating images.
struct Flow {
    struct Box {
        const Markup::Span* span;
        /// From the text's top left corner.
        Rect rect;
        TextLayout text;
        /// Below the baseline.
        float descent = 0;
    };

    std::vector<Box> boxes;
    float height = 0;
    /// The images that were still being made, so that their sizes are not counted.
    std::vector<std::string> awaited;
};

/// It points into `markup`.
Flow flow(const Markup& markup, float width, float scale, Fonts& fonts, Resources& resources);

}  // namespace goanna::ui::form

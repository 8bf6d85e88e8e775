#include "ui/form/flow.h"

#include <glm/common.hpp>
#include <span>

namespace goanna::ui::form {
namespace {

using Type = Markup::Span::Type;
using Align = Markup::Align;
using Box = Flow::Box;

/// Between paragraphs, and around what floats.
constexpr float kGap = 10;
constexpr float kItemSide = 80;
/// Lines keep clear of only the latest ones.
constexpr size_t kMaxFloats = 64;

class Typesetter {
public:
    Typesetter(const Markup& markup, float width)
        : margin_(markup.margin), width_(width), y_(margin_) {}

    /// Of boxes that have their sizes.
    void add_paragraph(std::vector<Box> boxes, Align align) {
        if (!std::exchange(first_, false)) y_ += kGap;
        std::vector<Box> running;
        for (Box& box : boxes) {
            if (!box.span->side) {
                running.push_back(std::move(box));
                continue;
            }
            const float x =
                box.span->side == Align::left ? margin_ : width_ - margin_ - box.rect.width();
            box.rect = box.rect.moved({x, y_});
            if (floats_.size() == kMaxFloats) floats_.erase(floats_.begin());
            floats_.emplace_back(box.rect.grown(kGap), *box.span->side);
            result.height = std::max(result.height, box.rect.max.y + margin_);
            result.boxes.push_back(std::move(box));
        }
        for (std::span<Box> rest = running; !rest.empty();)
            rest = rest.subspan(add_line(rest, align));
        result.height = std::max(result.height, y_ + margin_);
    }

    Flow result;

private:
    /// Moves down until there is some.
    std::pair<float, float> find_room() {
        for (;;) {
            float left = margin_, right = width_ - margin_, below = INFINITY;
            for (const auto& [rect, side] : floats_) {
                if (y_ < rect.min.y || y_ >= rect.max.y) continue;
                if (side == Align::left) left = std::max(left, rect.max.x);
                if (side == Align::right) right = std::min(right, rect.min.x);
                below = std::min(below, rect.max.y);
            }
            if (left < right || std::isinf(below)) return {left, right};
            y_ = below;
        }
    }

    /// Returns how many boxes it used up.
    size_t add_line(std::span<Box> boxes, Align align) {
        const auto [left, right] = find_room();
        size_t start = 0;
        while (start < boxes.size() && boxes[start].span->type == Type::space) ++start;
        if (start == boxes.size()) {
            y_ += boxes[0].rect.height();
            return start;
        }
        size_t end = start, next = start;
        float length = 0, run = 0;
        for (; next < boxes.size(); ++next) {
            run += boxes[next].rect.width();
            if (boxes[next].span->type == Type::space) continue;
            if (next > start && run > right - left) break;
            end = next + 1;
            length = run;
        }
        const std::span<Box> line = boxes.subspan(start, end - start);
        float above = 0, below = 0, spaces = 0;
        for (const Box& box : line) {
            above = std::max(above, box.rect.height() - box.descent);
            below = std::max(below, box.descent);
            spaces += box.span->type == Type::space;
        }
        const float spare = std::max(right - left - length, 0.F);
        const float stretch =
            align == Align::justify && next < boxes.size() && spaces > 0 ? spare / spaces : 0;
        float x = left + (align == Align::centre ? spare / 2 : align == Align::right ? spare : 0);
        for (Box& box : line) {
            const float top =
                box.span->type <= Type::space ? above + box.descent - box.rect.height() : 0;
            const float width = box.rect.width() + (box.span->type == Type::space ? stretch : 0);
            box.rect = {{std::floor(x), y_ + top},
                        {std::floor(x + width), y_ + top + box.rect.height()}};
            x += width;
            result.boxes.push_back(std::move(box));
        }
        y_ += above + below;
        return next;
    }

    float margin_, width_, y_;
    bool first_ = true;
    std::vector<std::pair<Rect, Align>> floats_;
};

/// A side that is not given follows from the other.
glm::vec2 picture_size(glm::vec2 given, glm::vec2 own) {
    if (given.x > 0 && given.y > 0) return given;
    return glm::floor(own * (given.x > 0 ? given.x / own.x : given.y > 0 ? given.y / own.y : 1));
}

}  // namespace

Flow flow(const Markup& markup, float width, float scale, Fonts& fonts, Resources& resources) {
    Typesetter setter(markup, width);
    for (const Markup::Paragraph& paragraph : markup.paragraphs) {
        std::vector<Box> boxes;
        for (const Markup::Span& span : paragraph.spans) {
            Box& box = boxes.emplace_back(Box{&span});
            if (span.type <= Type::space) {
                Font font = span.look.font;
                font.pixels = std::lround(font.pixels * scale);
                box.text = lay_out(fonts, span.text, {font, span.look.colour});
                box.rect.max = box.text.size;
                box.descent = box.text.size.y - fonts.glyph(font, U'H').box.max.y;
                continue;
            }
            const ImagePtr image = span.type == Type::image ? resources.image(span.text) : nullptr;
            if (span.type == Type::image && !image && !span.text.empty())
                setter.result.awaited.push_back(span.text);
            box.rect.max = picture_size(
                span.size, image ? glm::vec2(image->width, image->height) : glm::vec2(kItemSide));
        }
        setter.add_paragraph(std::move(boxes), paragraph.align);
    }
    return std::move(setter.result);
}

}  // namespace goanna::ui::form

#include <glm/common.hpp>

#include "media/colour_string.h"
#include "media/escapes.h"
#include "ui/form/widget.h"

namespace goanna::ui::form {
namespace {

class Box : public Widget {
public:
    Box(const Element& box, const Site& at) : Widget(box, at) {
        constexpr uint8_t kPlainAlpha = 0x8c;
        const std::string_view text = box.raw("colour");
        if (std::optional<Rgba> colour = media::parse_colour(text)) {
            const size_t hash = text.find('#');
            if (hash == std::string_view::npos || (hash == 0 && text.size() % 3 == 1))
                colour->a = kPlainAlpha;
            corners_.fill(*colour);
            return;
        }
        const auto corners = box.style().sides(Property::colors),
                   borders = box.style().sides(Property::bordercolors),
                   widths = box.style().sides(Property::borderwidths);
        float out[4], in[4];
        for (int i = 0; i < 4; ++i) {
            corners_[i] = media::parse_colour(corners[i]).value_or(Rgba{0, 0, 0, 0});
            borders_[i] = media::parse_colour(borders[i]).value_or(Rgba{0, 0, 0, 0});
            out[i] = std::max(std::trunc(number(widths[i])), 0.F);
            in[i] = std::max(-std::trunc(number(widths[i])), 0.F);
        }
        rect = {rect.min - glm::vec2(out[3], out[0]), rect.max + glm::vec2(out[1], out[2])};
        rim_ = {{out[3] + in[3], out[0] + in[0]}, {out[1] + in[1], out[2] + in[2]}};
    }

    void draw(Frame& frame) override {
        const Rect inner{area.min + rim_.min, area.max - rim_.max};
        frame.canvas.gradient(inner, corners_);
        if (inner == area) return;
        frame.canvas.fill({area.min, {area.max.x, inner.min.y}}, borders_[0]);
        frame.canvas.fill({{inner.max.x, inner.min.y}, {area.max.x, inner.max.y}}, borders_[1]);
        frame.canvas.fill({{area.min.x, inner.max.y}, area.max}, borders_[2]);
        frame.canvas.fill({{area.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, borders_[3]);
    }

private:
    std::array<Rgba, 4> corners_, borders_;
    Rect rim_;
};

class Picture : public Widget {
public:
    Picture(const Element& image, const Site& at)
        : Widget(image, at),
          texture_{image.text("texture"), margins(image.raw("middle"))},
          frames_(std::max(integer(image.raw("frames")), 1)),
          first_(std::max(integer(image.raw("first")) - 1, 0)),
          frame_(first_ % frames_),
          frame_seconds_(integer(image.raw("duration")) / 1000.0) {}

    void draw(Frame& frame) override {
        if (!started_) started_ = frame.screen.now();
        const double passed =
            frame_seconds_ > 0 ? (frame.screen.now() - *started_) / frame_seconds_ : 0;
        frame_ = std::fmod(first_ + passed, frames_);
        const ImagePtr& image = texture_.load(site.resources);
        if (image && !element.size) rect.max = rect.min + glm::vec2(image->width, image->height);
        texture_.draw(frame.canvas, site.resources, Rect::at(area.min, rect.size()), kWhite, frame_,
                      frames_);
    }

    std::optional<std::string> value(const Widget* /*source*/) const override {
        if (element.kind != Kind::animated_image) return {};
        return std::to_string(frame_ + 1);
    }

    void inherit(const Widget& old, bool /*same*/) override {
        // A furnace's flame is a new texture every second, and must not blink.
        const auto& before = static_cast<const Picture&>(old);
        if (frames_ == before.frames_) texture_.stand_in = before.texture_.image;
    }

private:
    Texture texture_;
    int frames_, first_, frame_;
    double frame_seconds_;
    std::optional<double> started_;
};

class ItemPicture : public Widget {
public:
    using Widget::Widget;

    void draw(Frame& frame) override { site.items.draw_item(frame.screen, item_, area); }

private:
    std::string item_ = element.text("item");
};

class Model : public Widget {
public:
    using Widget::Widget;

    bool covers(glm::vec2 point) const override { return area.contains(point); }

    void draw(Frame& frame) override {
        constexpr float kDegreesPerSecond = 30;
        const double now = frame.screen.now(), seconds = now - shown_at_.value_or(now);
        shown_at_ = now;
        if (spins_)
            view_.rotation.y = std::fmod(view_.rotation.y - kDegreesPerSecond * seconds, 360);
        played_ += seconds * speed_;
        const double length = frames_.y - frames_.x;
        view_.frame =
            frames_.x + (length > 0 ? played_ - length * std::floor(played_ / length) : 0);
        if (colour_) frame.canvas.fill(area, *colour_);
        site.items.draw_model(frame.screen, key_, view_, area);
    }

    void drag(Frame& frame) override {
        constexpr float kSteepest = 60;
        const glm::vec2 moved =
            frame.events.pointer - std::exchange(pointer_, frame.events.pointer);
        const std::string_view allowed = element.raw("dragged");
        if (frame.events.left.pressed || (!allowed.empty() && !is_yes(allowed))) return;
        view_.rotation = {std::clamp(view_.rotation.x - moved.y, -kSteepest, kSteepest),
                          view_.rotation.y + moved.x};
    }

    void inherit(const Widget& old, bool /*same*/) override {
        const auto& before = static_cast<const Model&>(old);
        pointer_ = before.pointer_;
        if (element.raw("rotation") == old.element.raw("rotation"))
            view_.rotation = before.view_.rotation;
    }

private:
    ModelView view_{element.text("mesh"), element.texts("textures"),
                    number_pair(element.raw("rotation")).value_or(glm::vec2(0))};
    int key_ = std::hash<std::string>()(std::string(element.name).append(element.raw("at")));
    glm::vec2 frames_ = number_pair(element.raw("frames")).value_or(glm::vec2(0, kMaxNumber));
    float speed_ = number(element.raw("speed"));
    bool spins_ = is_yes(element.raw("spins"));
    std::optional<Rgba> colour_ = element.style().colour(Property::bgcolor);
    std::optional<double> shown_at_;
    double played_ = 0;
    glm::vec2 pointer_{0};
};

class Label : public Widget {
public:
    Label(const Element& label, const Site& at) : Widget(label, at) {
        if (label.kind == Kind::vertlabel) {
            stack_letters();
        } else if (rect.min == rect.max) {
            space_lines();
        } else {
            const Style& style = label.style();
            anchor_ = {style.alignment(Property::halign), style.alignment(Property::valign)};
            text_ = site.lay_out(label.text("label"), style, rect.width(), anchor_.x);
            if (text_.size.y > rect.height()) anchor_.y = 0;
            bounded_ = true;
        }
    }

    void draw(Frame& frame) override {
        if (bounded_) frame.canvas.push_clip(area);
        draw_aligned(frame.canvas, text_, area, anchor_);
        if (bounded_) frame.canvas.pop_clip();
    }

private:
    /// Lines are a share of the form's unit apart, whatever the font.
    void space_lines() {
        text_ = site.lay_out(element.text("label"), element.style());
        const float line = site.fonts.line_height(text_.style.font);
        const float step = element.real ? site.metrics.slot / 2 : site.metrics.spacing.y * 2 / 5;
        for (TextLayout::Letter& letter : text_.letters)
            letter.at.y = std::floor(letter.at.y / line * step);
        text_.size.y = line + (text_.size.y / line - 1) * step;
        rect = Rect::at(rect.min - glm::vec2(0, std::ceil(line / 2)), text_.size);
    }

    void stack_letters() {
        text_ = site.lay_out("", element.style());
        const Font font = text_.style.font;
        const float line = text_.size.y;
        text_.size = {2 * font.pixels, element.real ? 0 : std::floor(line / 2)};
        for (const media::ColourRun& run : media::colour_runs(
                 site.resources.translate(element.text("label")), text_.style.colour)) {
            for (std::string_view rest = run.text; !rest.empty(); text_.size.y += line) {
                const char32_t code = take_letter(rest);
                const float left =
                    font.pixels - std::floor(site.fonts.glyph(font, code).advance / 2);
                if (code > U' ') text_.letters.push_back({code, {left, text_.size.y}, run.colour});
            }
        }
        rect = Rect::at(rect.min - glm::vec2(font.pixels, 0), text_.size);
    }

    TextLayout text_;
    glm::vec2 anchor_{0};
    bool bounded_ = false;
};

}  // namespace

WidgetPtr make_display(const Element& element, const Site& site) {
    switch (element.kind) {
        case Kind::box:
            return WidgetPtr(new Box(element, site));
        case Kind::item_image:
            return WidgetPtr(new ItemPicture(element, site));
        case Kind::model:
            return WidgetPtr(new Model(element, site));
        case Kind::label:
        case Kind::field:
        case Kind::vertlabel:
            return WidgetPtr(new Label(element, site));
        default:
            return WidgetPtr(new Picture(element, site));
    }
}

}  // namespace goanna::ui::form

#include "ui/canvas.h"

#include <glm/common.hpp>

#include "ui/imgui_types.h"

namespace goanna::ui {

Rect Canvas::frame() const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return {{0, 0}, {size.x, size.y}};
}

Canvas Canvas::on_top() const {
    return {*ImGui::GetForegroundDrawList(), *fonts_, *pictures_};
}

void Canvas::fill(Rect rect, Rgba colour, float rounding) {
    list_->AddRectFilled(to_imgui(rect.min), to_imgui(rect.max), to_imgui(colour), rounding);
}

void Canvas::gradient(Rect rect, Rgba top, Rgba bottom) {
    gradient(rect, {top, top, bottom, bottom});
}

void Canvas::gradient(Rect rect, const std::array<Rgba, 4>& corners) {
    list_->AddRectFilledMultiColor(to_imgui(rect.min), to_imgui(rect.max), to_imgui(corners[0]),
                                   to_imgui(corners[1]), to_imgui(corners[2]),
                                   to_imgui(corners[3]));
}

void Canvas::outline(Rect rect, Rgba colour, float thickness, float rounding) {
    if (rounding > 0) {
        const Rect path = rect.grown((1 - thickness) / 2);
        return list_->AddRect(to_imgui(path.min), to_imgui(path.max), to_imgui(colour), rounding, 0,
                              thickness);
    }
    const Rect inner = rect.grown(-thickness);
    fill({rect.min, {rect.max.x, inner.min.y}}, colour);
    fill({{rect.min.x, inner.max.y}, rect.max}, colour);
    fill({{rect.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, colour);
    fill({{inner.max.x, inner.min.y}, {rect.max.x, inner.max.y}}, colour);
}

void Canvas::line(glm::vec2 from, glm::vec2 to, Rgba colour, float thickness) {
    list_->AddLine(to_imgui(from), to_imgui(to), to_imgui(colour), thickness);
}

void Canvas::triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c, Rgba colour) {
    list_->AddTriangleFilled(to_imgui(a), to_imgui(b), to_imgui(c), to_imgui(colour));
}

void* Canvas::texture(const media::Picture& picture) {
    if (pictures_->back().image != picture.image) pictures_->push_back(picture);
    return reinterpret_cast<void*>(pictures_->size() - 1);
}

void Canvas::image(const ImagePtr& image, Rect rect, Rgba tint, Rect uv) {
    picture({image}, rect, tint, uv);
}

void Canvas::picture(const media::Picture& picture, Rect rect, Rgba tint, Rect uv) {
    if (!picture.image) return;
    list_->AddImage(texture(picture), to_imgui(rect.min), to_imgui(rect.max), to_imgui(uv.min),
                    to_imgui(uv.max), to_imgui(tint));
}

void Canvas::polygon(const media::Picture& picture, const std::vector<Corner>& corners, Rgba tint) {
    const int count = corners.size();
    if (!picture.image || count < 3) return;
    list_->PushTextureID(texture(picture));
    list_->PrimReserve(3 * (count - 2), 3 * (count - 2));
    for (int i = 2; i < count; ++i) {
        for (const int corner : {0, i - 1, i})
            list_->PrimVtx(to_imgui(corners[corner].at), to_imgui(corners[corner].uv),
                           to_imgui(tint));
    }
    list_->PopTextureID();
}

void Canvas::text(const TextLayout& layout, glm::vec2 corner) {
    corner = glm::floor(corner);
    const Font font = layout.style.font;
    const ImVec2 low = list_->GetClipRectMin(), high = list_->GetClipRectMax();
    const Rect visible = Rect{{low.x, low.y}, {high.x, high.y}}.grown(2.F * font.pixels);
    const auto stamp = [&](const Glyph& glyph, glm::vec2 at, Rgba colour) {
        list_->PrimReserve(6, 4);
        list_->PrimRectUV(to_imgui(at + glyph.box.min), to_imgui(at + glyph.box.max),
                          to_imgui(glyph.uv.min), to_imgui(glyph.uv.max), to_imgui(colour));
    };
    for (const TextLayout::Letter& letter : layout.letters) {
        const glm::vec2 at = corner + letter.at;
        if (!visible.contains(at)) continue;
        const Glyph& glyph = fonts_->glyph(font, letter.code);
        if (layout.style.shadow) stamp(glyph, at + 1.F, multiply(letter.colour, {0, 0, 0, 127}));
        stamp(glyph, at, letter.colour);
    }
}

Rect Canvas::text(std::string_view text, glm::vec2 at, const TextStyle& style, glm::vec2 anchor) {
    const TextLayout layout = lay_out(*fonts_, text, style);
    const Rect place = Rect::at(at - layout.size * anchor, layout.size);
    this->text(layout, place.min);
    return place;
}

void Canvas::push_clip(Rect rect) {
    list_->PushClipRect(to_imgui(rect.min), to_imgui(rect.max), true);
}

void Canvas::pop_clip() {
    list_->PopClipRect();
}

}  // namespace goanna::ui

#include <imgui.h>

#include "media/escapes.h"
#include "ui/form/editor.h"
#include "ui/form/scrolling.h"

namespace goanna::ui::form {
namespace {

constexpr Rgba kSelection{40, 90, 170}, kFocusedEditable{96, 134, 49};

class Field : public Scrolled {
public:
    Field(const Element& field, const Site& at) : Scrolled(field, at) {
        std::string label = field.text("label"), text = field.text("value");
        if (!editable_ && text.empty()) std::swap(label, text);
        label_ = site.lay_out(label, field.style());
        text_.style = label_.style;
        editor_.emplace(
            site.fonts,
            Editor::Shape{label_.style.font, inner_width(), multiline_,
                          field.kind == Kind::pwdfield, field.style().alignment(Property::halign)},
            media::without_escapes(site.resources.translate(text)));
        follow_cursor();
    }

    bool takes_focus() const override { return editable_; }
    bool covers(glm::vec2 point) const override {
        return (editable_ || scrolls()) && area.contains(point);
    }

    void draw(Frame& frame) override {
        Canvas& canvas = frame.canvas;
        const bool focused = frame.focused == this;
        if (editable_ && frame.hovered == this && view().contains(frame.events.pointer))
            ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
        const float above = site.fonts.line_height(site.plain_font());
        if (!label_.letters.empty()) {
            canvas.push_clip({area.min - glm::vec2(0, above), {area.max.x, area.min.y}});
            canvas.text(label_, area.min - glm::vec2(0, above));
            canvas.pop_clip();
        }
        if (editable_ && element.style().flag(Property::border, true))
            draw_sunken(canvas, area, focused && !multiline_ ? kFocusedEditable : kEditable);
        canvas.push_clip(view().grown(-1));
        draw_text(canvas, focused);
        if (focused && std::fmod(frame.screen.now() - touched_at_, 1) < 0.6)
            canvas.fill(
                Rect::at(origin() + editor_->cursor(), {std::ceil(site.metrics.scale), line()}),
                text_.style.colour);
        canvas.pop_clip();
        draw_bar(frame);
    }

    void drag(Frame& frame) override {
        const Events& events = frame.events;
        if (drag_bar(frame) || !editable_) return;
        const bool moved = std::exchange(pointer_, events.pointer) != events.pointer;
        if (!events.left.pressed && !moved && area.contains(events.pointer)) return;
        editor_->point(events.pointer - origin(), events.shift || !events.left.pressed);
        if (events.double_click) editor_->select_word();
        touch(frame);
    }

    void type(Frame& frame) override {
        editor_->type(frame.events.typed);
        touch(frame);
    }

    bool press(Frame& frame, Key key) override {
        const Events& events = frame.events;
        if (key == Key::enter && !multiline_) {
            const auto rule = site.tree.closes_on_enter.find(element.name);
            const bool closes = rule == site.tree.closes_on_enter.end() || rule->second;
            frame.signal = {this,
                            closes ? Signal::Then::close_if_allowed : Signal::Then::stay,
                            {{"key_enter", "true"}}};
            if (!element.name.empty())
                frame.signal->fields.emplace_back("key_enter_field", element.name);
        } else if (key == Key::enter) {
            editor_->type("\n");
        } else if (key == Key::c || key == Key::x) {
            if (element.kind == Kind::pwdfield || editor_->selected().empty()) return true;
            ImGui::SetClipboardText(editor_->selected().c_str());
            if (key == Key::x) editor_->type("");
        } else if (key == Key::v || (key == Key::insert && events.shift)) {
            const char* pasted = ImGui::GetClipboardText();
            if (pasted && *pasted != 0) editor_->type(pasted);
        } else if (!editor_->press(key, events.shift, events.ctrl,
                                   std::max<int>(area.height() / line() - 1, 1))) {
            return false;
        }
        touch(frame);
        return true;
    }

    std::optional<std::string> value(const Widget* /*source*/) const override {
        if (!editable_) return {};
        return editor_->text();
    }

    void inherit(const Widget& old, bool same) override {
        const auto& before = static_cast<const Field&>(old);
        if (!same && editor_->text() != before.editor_->text()) return;
        editor_->adopt(*before.editor_);
        follow_cursor();
        slider.set(before.slider.value);
    }

private:
    float line() const { return site.fonts.line_height(text_.style.font); }
    float text_height() const { return editor_->rows().size() * line(); }
    /// An area keeps room for its bar, so that text does not jump when that appears.
    float inner_width() const { return rect.width() - 2 * inset_ - (multiline_ ? bar_width() : 0); }

    glm::vec2 origin() const {
        const float spare = rect.height() - text_height();
        const float top = multiline_ ? inset_ + std::max(spare - 2 * inset_, 0.F) *
                                                    element.style().alignment(Property::valign)
                                     : spare / 2;
        return area.min + glm::vec2(inset_ - shift_, std::floor(top) - slider.value);
    }

    void touch(const Frame& frame) {
        touched_at_ = frame.screen.now();
        follow_cursor();
    }

    void follow_cursor() {
        const glm::vec2 cursor = editor_->cursor();
        if (multiline_) {
            // An area that only its margins overflow needs no bar.
            slider.fit(text_height() + (text_height() > rect.height() ? 2 * inset_ : 0),
                       rect.height(), 3 * line());
            return reveal(cursor.y, line() + 2 * inset_);
        }
        const float most = std::min(cursor.x, editor_->rows()[0].width - inner_width());
        shift_ = std::max(std::min(std::max(shift_, cursor.x - inner_width()), most), 0.F);
    }

    void draw_text(Canvas& canvas, bool focused) {
        const glm::vec2 corner = origin();
        const float height = line();
        const std::vector<Editor::Row>& rows = editor_->rows();
        text_.letters.clear();
        for (size_t row = slider.value / height;
             row < rows.size() && corner.y + row * height < area.max.y; ++row) {
            glm::vec2 pen(rows[row].left, row * height);
            for (int i = rows[row].start; i < rows[row].start + rows[row].count; ++i) {
                const float advance = editor_->advance(i);
                if (focused && editor_->is_selected(i))
                    canvas.fill(Rect::at(corner + pen, {std::max(advance, inset_), height}),
                                kSelection);
                if (editor_->letter(i) > U' ')
                    text_.letters.push_back({editor_->letter(i), pen, text_.style.colour});
                pen.x += advance;
            }
        }
        canvas.text(text_, corner);
    }

    bool editable_ = !element.name.empty() || element.kind == Kind::pwdfield;
    bool multiline_ = element.kind == Kind::textarea;
    float inset_ = std::trunc(3 * site.metrics.scale), shift_ = 0;
    TextLayout label_, text_;
    std::optional<Editor> editor_;
    glm::vec2 pointer_{0};
    double touched_at_ = 0;
};

}  // namespace

WidgetPtr make_field(const Element& element, const Site& site) {
    if (element.kind == Kind::field && element.name.empty()) return make_display(element, site);
    return WidgetPtr(new Field(element, site));
}

}  // namespace goanna::ui::form

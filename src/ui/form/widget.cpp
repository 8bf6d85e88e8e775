#include "ui/form/widget.h"

namespace goanna::ui::form {

TextLayout Site::lay_out(std::string_view text, const Style& style, float wrap_width,
                         float justify) const {
    return ui::lay_out(fonts, text.empty() ? "" : resources.translate(text),
                       {style.font(metrics.scale),
                        style.colour(Property::textcolor).value_or(kWhite), wrap_width, justify});
}

void Widget::signal(Frame& frame, Signal::Then then, std::string link) const {
    const std::string sound = element.style().text(Property::sound);
    if (!sound.empty()) site.resources.play_sound(sound);
    frame.signal = {this, then, {}, std::move(link)};
}

}  // namespace goanna::ui::form

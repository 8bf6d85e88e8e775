#include "ui/hud/chat.h"

#include <imgui.h>

#include <glm/common.hpp>

#include "base/text.h"
#include "media/escapes.h"
#include "ui/hud/chat_links.h"
#include "ui/theme.h"

namespace goanna::ui {
namespace {

constexpr double kRecentSeconds = 30, kFadeSeconds = 1, kCopiedSeconds = 1.5;
/// Of the frame.
constexpr float kRecentWidth = 0.7F, kRecentHeight = 0.4F;
constexpr float kPromptHeight = 0.4F, kConsoleHeight = 0.7F;
constexpr float kLinesPerNotch = 3;
constexpr Rgba kHint{240, 244, 248, 110}, kLink{140, 190, 255};

std::string hints_within(float width, Fonts& fonts, const TextStyle& style) {
    std::string hints;
    for (const char* hint :
         {"Tab completes a name.   ", "Up recalls a line.   ", "Right-click copies a message."}) {
        if (lay_out(fonts, hints + hint, style).size.x <= width) hints += hint;
    }
    return hints;
}

/// Draws a message with its links marked. Returns the one that is under `pointer`, or nothing.
std::string draw_message(Canvas& canvas, std::string_view message, const TextStyle& style,
                         glm::vec2 corner, std::optional<glm::vec2> pointer) {
    TextLayout text = lay_out(canvas.fonts(), message, style);
    const float height = canvas.fonts().line_height(style.font), stroke = std::ceil(height / 20);
    std::string pointed;
    for (const ChatLink& link : find_links(message)) {
        for (size_t i = link.first_letter; i < std::min(link.end_letter, text.letters.size());
             ++i) {
            TextLayout::Letter& letter = text.letters[i];
            letter.colour = kLink;
            const Rect box =
                Rect::at(glm::floor(corner) + letter.at,
                         {canvas.fonts().glyph(style.font, letter.code).advance, height});
            canvas.fill({{box.min.x, box.max.y - stroke}, box.max}, kLink);
            if (pointer && box.contains(*pointer)) pointed = link.address;
        }
    }
    canvas.text(text, corner);
    return pointed;
}

}  // namespace

void Chat::add(std::string_view sender, std::string_view text) {
    std::string line = sender.empty() ? "" : "<" + std::string(sender) + "> ";
    line.append(text).resize(std::min(line.size(), kMaxChatBytes));
    messages_.push_back({std::move(line)});
    if (messages_.size() > kMaxChatMessages) messages_.pop_front();
}

void Chat::open(Opening opening) {
    opening_ = opening;
    scroll_ = 0;
    field_.set(opening == Opening::command ? "/" : "");
    prompt_.restart();
}

void Chat::close() {
    if (is_open()) TextField::drop_focus();
    opening_.reset();
}

void Chat::draw_recent(Screen& screen, Resources& resources, size_t count, float top) {
    Canvas canvas = screen.canvas();
    const glm::vec2 room = canvas.frame().size() * glm::vec2(kRecentWidth, kRecentHeight);
    const float unit = screen.scale(), line = screen.fonts().line_height(screen.font());
    const float most = std::floor(room.y / line) * line;
    std::deque<std::pair<TextLayout, Rgba>> recent;
    float height = 0;
    for (auto it = messages_.rbegin(); it != messages_.rend() && recent.size() < count; ++it) {
        it->shown_at = it->shown_at.value_or(screen.now());
        const double left = (*it->shown_at + kRecentSeconds - screen.now()) / kFadeSeconds;
        if (left <= 0 || height >= most) break;
        recent.emplace_front(
            lay_out(screen.fonts(), resources.translate(it->text), {screen.font(), kWhite, room.x}),
            Rgba{255, 255, 255, static_cast<uint8_t>(255 * std::min(left, 1.0))});
        height += recent.front().first.size.y;
    }

    top += 6 * unit;
    canvas.push_clip(Rect::at({0, top}, {canvas.frame().width(), most}));
    glm::vec2 pen(10 * unit, top - std::max(height - most, 0.F));
    for (auto& [text, fade] : recent) {
        for (TextLayout::Letter& letter : text.letters)
            letter.colour = multiply(letter.colour, fade);
        canvas.fill(Rect::at(pen, text.size).grown({4 * unit, 0}),
                    multiply({10, 16, 24, 90}, fade));
        canvas.text(text, pen);
        pen.y += text.size.y;
    }
    canvas.pop_clip();
}

Chat::Outcome Chat::show_console(Screen& screen, Resources& resources) {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale(), line = screen.fonts().line_height(screen.font());
    const float share = opening_ == Opening::console ? kConsoleHeight : kPromptHeight;
    const float lines = std::max(1.F, std::floor(canvas.frame().height() * share / line) - 2);
    const Rect log =
        Rect::at(glm::vec2(10, 6) * unit, {canvas.frame().width() - 26 * unit, lines * line});
    const Rect prompt = Rect::at({6 * unit, log.max.y + 6 * unit},
                                 {canvas.frame().width() - 12 * unit, line + 10 * unit});
    canvas.fill({{0, 0}, prompt.max + 6 * unit}, {10, 16, 24, 205});
    std::string link = show_log(screen, resources, log);
    return {edit_line(screen, prompt), std::move(link)};
}

std::string Chat::show_log(Screen& screen, Resources& resources, Rect area) {
    const TextStyle style{screen.font(), kWhite, area.width()};
    const glm::vec2 measure(area.width(), style.font.pixels);
    float total = 0;
    for (Message& message : messages_) {
        // A reader who has scrolled back is not moved by what comes in.
        const bool is_new = message.height == 0;
        if (is_new || measure != measured_for_)
            message.height =
                lay_out(screen.fonts(), resources.translate(message.text), style).size.y;
        if (is_new && scroll_ > 0) scroll_ += message.height;
        message.shown_at = message.shown_at.value_or(screen.now());
        total += message.height;
    }
    measured_for_ = measure;

    const Events& events = screen.events();
    const float line = screen.fonts().line_height(style.font), unit = screen.scale();
    scroll_ += events.wheel * kLinesPerNotch * line +
               (events.has(Key::page_up) - events.has(Key::page_down)) *
                   std::max(area.height() - line, line);
    scroll_ = std::clamp(scroll_, 0.F, std::max(total - area.height(), 0.F));

    Canvas canvas = screen.canvas();
    canvas.push_clip(area.grown({4 * unit, 0}));
    float top = area.max.y + scroll_ - total;
    std::string link;
    for (const Message& message : messages_) {
        const Rect place = Rect::at({area.min.x, top}, {area.width(), message.height});
        top = place.max.y;
        if (place.max.y <= area.min.y || place.min.y >= area.max.y) continue;
        const std::string text = resources.translate(message.text);
        const bool pointed = place.contains(events.pointer) && area.contains(events.pointer);
        if (pointed) canvas.fill(place.grown({4 * unit, 0}), {255, 255, 255, 18});
        if (pointed && events.right.pressed) {
            ImGui::SetClipboardText(media::without_escapes(text).c_str());
            copied_at_ = screen.now();
        }
        link += draw_message(canvas, text, style, place.min,
                             pointed ? std::optional(events.pointer) : std::nullopt);
    }
    canvas.pop_clip();

    if (total > area.height()) {
        const float length = std::max(area.height() * area.height() / total, line);
        const float above = (area.height() - length) * (1 - scroll_ / (total - area.height()));
        canvas.fill(Rect::at({area.max.x + 7 * unit, area.min.y + above}, {4 * unit, length}),
                    kHint, 2 * unit);
    }
    if (!link.empty()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return events.left.pressed || events.middle.pressed ? link : "";
}

std::string Chat::edit_line(Screen& screen, Rect rect) {
    Events& events = screen.events();
    if (events.has(Key::up) || events.has(Key::down))
        field_.set(prompt_.recall(field_.text, events.has(Key::up)));
    if (events.has(Key::tab)) field_.set(prompt_.complete(field_.text, events.shift));

    Canvas canvas = screen.canvas();
    const float unit = screen.scale();
    canvas.fill(rect, {0, 0, 0, 120}, 4 * unit);
    canvas.outline(rect, multiply(theme::kAccent, {255, 255, 255, 150}), 1, 4 * unit);
    if (field_.text.empty()) {
        const TextStyle style{screen.font(14), kHint};
        canvas.text(screen.now() < copied_at_ + kCopiedSeconds
                        ? "Copied"
                        : hints_within(rect.width() - 20 * unit, screen.fonts(), style),
                    {rect.min.x + 10 * unit, rect.centre().y}, style, {0, 0.5F});
    }
    // A click elsewhere must not end the typing.
    field_.focus();
    field_.show(screen, rect, screen.font());

    std::string line;
    if (events.enter() && !trim(field_.text).empty()) {
        line = field_.text.substr(0, kMaxChatBytes);
        prompt_.remember(line);
        field_.set("");
        scroll_ = 0;
    }
    if (std::erase(events.keys, Key::escape) > 0 ||
        (events.enter() && opening_ != Opening::console))
        close();
    return line;
}

}  // namespace goanna::ui

#pragma once

#include "ui/hud/chat_prompt.h"
#include "ui/resources.h"
#include "ui/text_field.h"

namespace goanna::ui {

/// The oldest are forgotten.
constexpr size_t kMaxChatMessages = 500;
/// Of a message, either way. The rest is cut off.
constexpr size_t kMaxChatBytes = 16384;

/// The latest messages over the world, and the console that holds them all and takes a line.
class Chat {
public:
    enum class Opening : uint8_t { message, command, console };
    /// What the player has asked for in the console, if anything.
    struct Outcome {
        std::string line;
        /// An untrusted address.
        std::string link;
    };

    void receive(const net::PlayerList& message) { prompt_.receive(message); }
    void add(std::string_view sender, std::string_view text);

    /// Only the console stays open once a line is sent.
    void open(Opening opening);
    void close();
    bool is_open() const { return opening_.has_value(); }

    /// At most `count`, each for a while, from `top` down.
    void draw_recent(Screen& screen, Resources& resources, size_t count, float top);
    /// While it is open: acts on the events and draws.
    Outcome show_console(Screen& screen, Resources& resources);

private:
    struct Message {
        std::string text;
        /// When it first could be seen.
        std::optional<double> shown_at;
        /// In the console, at `measured_for`. 0 if it is not measured.
        float height = 0;
    };

    /// Returns the link that is clicked, or nothing.
    std::string show_log(Screen& screen, Resources& resources, Rect area);
    std::string edit_line(Screen& screen, Rect rect);

    std::deque<Message> messages_;
    /// The console's width and font size.
    glm::vec2 measured_for_{0};
    /// Pixels, from the latest message.
    float scroll_ = 0;
    double copied_at_ = -1e9;
    std::optional<Opening> opening_;
    TextField field_;
    ChatPrompt prompt_;
};

}  // namespace goanna::ui

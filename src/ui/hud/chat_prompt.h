#pragma once

#include <deque>
#include <set>

#include "net/interface_messages.h"

namespace goanna::ui {

/// Lines that the player has sent. The oldest are forgotten.
constexpr size_t kMaxChatHistory = 100;
/// Further players' names are not completed.
constexpr size_t kMaxPlayerNames = 4096, kMaxPlayerNameBytes = 64;

/// What helps with typing a line: those sent before, and the names of the players.
class ChatPrompt {
public:
    void receive(const net::PlayerList& message);

    void remember(const std::string& line);
    /// Back to the line that is being typed.
    void restart() { steps_back_ = 0; }
    /// What takes the place of `line`, one step back or forward in the history.
    std::string recall(const std::string& line, bool earlier);
    /// Completes the last word to a player's name. Given its own result, it offers the next name.
    std::string complete(const std::string& line, bool backwards);

private:
    std::set<std::string> players_;
    /// The newest first.
    std::deque<std::string> history_;
    size_t steps_back_ = 0;
    std::string draft_;
    std::vector<std::string> completions_;
};

}  // namespace goanna::ui

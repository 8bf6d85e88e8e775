#include "ui/hud/chat_prompt.h"

#include <algorithm>

namespace goanna::ui {

void ChatPrompt::receive(const net::PlayerList& message) {
    for (const std::string& name : message.names) {
        if (message.removed) {
            players_.erase(name);
        } else if (players_.size() < kMaxPlayerNames && name.size() <= kMaxPlayerNameBytes) {
            players_.insert(name);
        }
    }
}

void ChatPrompt::remember(const std::string& line) {
    std::erase(history_, line);
    history_.push_front(line);
    if (history_.size() > kMaxChatHistory) history_.pop_back();
    restart();
}

std::string ChatPrompt::recall(const std::string& line, bool earlier) {
    if (steps_back_ == (earlier ? history_.size() : 0)) return line;
    if (steps_back_ == 0) draft_ = line;
    steps_back_ += earlier ? 1 : -1;
    return steps_back_ == 0 ? draft_ : history_[steps_back_ - 1];
}

std::string ChatPrompt::complete(const std::string& line, bool backwards) {
    const size_t last = std::ranges::find(completions_, line) - completions_.begin();
    if (const size_t count = completions_.size(); last < count)
        return completions_[(last + (backwards ? count - 1 : 1)) % count];

    completions_.clear();
    const size_t start = line.rfind(' ') + 1;
    const std::string word = line.substr(start);
    const auto lower = [](uint8_t letter) { return std::tolower(letter); };
    for (const std::string& name : players_) {
        if (!word.empty() &&
            std::ranges::equal(word, name.substr(0, word.size()), {}, lower, lower))
            completions_.push_back(line.substr(0, start) + name + (start == 0 ? ": " : ""));
    }
    if (completions_.empty()) return line;
    return backwards ? completions_.back() : completions_.front();
}

}  // namespace goanna::ui

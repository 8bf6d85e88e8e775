#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace goanna::ui {

struct ChatLink {
    /// Untrusted.
    std::string address;
    /// Among the letters of the message's TextLayout, which leaves out blanks.
    size_t first_letter = 0, end_letter = 0;

    friend bool operator==(const ChatLink&, const ChatLink&) = default;
};

/// The http and https addresses in a translated message, less the punctuation around them.
std::vector<ChatLink> find_links(std::string_view message);

}  // namespace goanna::ui

#include "ui/hud/chat_links.h"

#include "media/escapes.h"
#include "ui/text_layout.h"

namespace goanna::ui {
namespace {

size_t count_letters(std::string_view text) {
    size_t count = 0;
    while (!text.empty()) count += take_letter(text) > U' ';
    return count;
}

/// Empty unless `text` starts with one.
std::string_view leading_address(std::string_view text) {
    if (!text.starts_with("http://") && !text.starts_with("https://")) return {};
    size_t end = 0;
    // A bracket belongs to the address only if it was opened there.
    for (int depth = 0; end < text.size() && static_cast<uint8_t>(text[end]) > ' '; ++end) {
        const char letter = text[end];
        depth += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
        if (depth < 0 || letter == '"' || letter == '<' || letter == '>') break;
    }
    text = text.substr(0, text.find_last_not_of(".,;:!?'", end - 1) + 1);
    return text.ends_with("://") ? std::string_view() : text;
}

}  // namespace

std::vector<ChatLink> find_links(std::string_view message) {
    const std::string plain = media::without_escapes(message);
    std::vector<ChatLink> links;
    size_t letters = 0;
    for (std::string_view rest = plain; !rest.empty();) {
        const std::string_view address = leading_address(rest);
        if (address.empty()) {
            letters += take_letter(rest) > U' ';
            continue;
        }
        links.push_back({std::string(address), letters, letters + count_letters(address)});
        letters = links.back().end_letter;
        rest.remove_prefix(address.size());
    }
    return links;
}

}  // namespace goanna::ui

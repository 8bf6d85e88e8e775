#include "base/text.h"

namespace goanna {

std::vector<std::string_view> split(std::string_view text, char separator, size_t most) {
    std::vector<std::string_view> pieces;
    while (pieces.size() + 1 < most) {
        const size_t cut = text.find(separator);
        if (cut == std::string_view::npos) break;
        pieces.push_back(text.substr(0, cut));
        text.remove_prefix(cut + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n";
    const size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

}  // namespace goanna

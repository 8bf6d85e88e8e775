#include "media/escapes.h"

#include "media/colour_string.h"

namespace goanna::media {
namespace {

/// Takes one character, or all up to the closing bracket, from the front of `text`.
std::string_view take_escape(std::string_view& text) {
    size_t end = 0;
    if (text.starts_with('(')) {
        while (end < text.size() && text[end] != ')') end += text[end] == '\\' ? 2 : 1;
    }
    const std::string_view escape = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return escape;
}

}  // namespace

std::vector<ColourRun> colour_runs(std::string_view text, Rgba first_colour) {
    constexpr std::string_view kColour = "(c@";
    std::vector<ColourRun> runs;
    Rgba colour = first_colour;
    while (!text.empty()) {
        const char letter = text.front();
        text.remove_prefix(1);
        if (letter == '\x1b') {
            const std::string_view escape = take_escape(text);
            if (escape.starts_with(kColour))
                colour = parse_colour(escape.substr(kColour.size())).value_or(colour);
        } else if (letter != '\0') {
            if (runs.empty() || runs.back().colour != colour) runs.push_back({"", colour});
            runs.back().text += letter;
        }
    }
    return runs;
}

}  // namespace goanna::media

#include "media/escapes.h"

#include "media/colour_string.h"

namespace goanna::media {

std::string_view take_escape(std::string_view& text) {
    const bool bracketed = text.starts_with('(');
    size_t end = 0;
    while (bracketed && end < text.size() && text[end] != ')') end += text[end] == '\\' ? 2 : 1;
    const std::string_view escape = bracketed ? text.substr(1, end - 1) : text.substr(0, 1);
    text.remove_prefix(std::min(end + 1, text.size()));
    return escape;
}

std::vector<ColourRun> colour_runs(std::string_view text, Rgba first_colour) {
    constexpr std::string_view kColour = "c@";
    std::vector<ColourRun> runs;
    Rgba colour = first_colour;
    while (!text.empty()) {
        const char letter = text.front();
        text.remove_prefix(1);
        if (letter == kEscape) {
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

std::string without_escapes(std::string_view text) {
    std::string plain;
    for (const ColourRun& run : colour_runs(text, kWhite)) plain += run.text;
    return plain;
}

}  // namespace goanna::media

#include "ui/form/syntax.h"

#include <algorithm>

#include "base/text.h"

namespace goanna::ui::form {
namespace {

template <typename T>
T leading_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    T value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value);
    return value;
}

}  // namespace

Pieces split_escaped(std::string_view text, char separator) {
    Pieces pieces;
    const char *start = text.data(), *const end = start + text.size();
    for (const char* at = start; at < end; ++at) {
        if (*at == '\\' && at + 1 < end) {
            ++at;
        } else if (*at == separator) {
            pieces.emplace_back(start, at - start);
            start = at + 1;
        }
    }
    pieces.emplace_back(start, end - start);
    return pieces;
}

std::string unescape(std::string_view text) {
    std::string plain;
    for (size_t slash = 0; (slash = text.find('\\')) != std::string_view::npos;) {
        plain.append(text.substr(0, slash)).append(text.substr(slash + 1, 1));
        text.remove_prefix(std::min(slash + 2, text.size()));
    }
    return plain.append(text);
}

std::pair<std::string_view, std::string_view> split_option(std::string_view text) {
    const size_t equals = std::min(text.find('='), text.size());
    return {trim(text.substr(0, equals)), text.substr(std::min(equals + 1, text.size()))};
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
    return lower;
}

bool is_yes(std::string_view text) {
    const std::string word = lower_case(trim(text));
    return word == "true" || word == "yes" || word == "y" || integer(word) != 0;
}

float number(std::string_view text) {
    const auto value = leading_number<float>(text);
    return std::isnan(value) ? 0 : std::clamp(value, -kMaxNumber, kMaxNumber);
}

int integer(std::string_view text) {
    return std::clamp<int64_t>(leading_number<int64_t>(text), -kMaxInteger, kMaxInteger);
}

std::optional<glm::vec2> number_pair(std::string_view text) {
    const Pieces both = split_escaped(text, ',');
    if (both.size() != 2) return std::nullopt;
    return glm::vec2(number(both[0]), number(both[1]));
}

Rect margins(std::string_view text) {
    const Pieces sides = split_escaped(text, ',');
    const auto side = [&](size_t i) { return std::trunc(number(sides[i % sides.size()])); };
    if (sides.size() == 4) return {{side(0), side(1)}, {side(2), side(3)}};
    if (sides.size() > 2) return {};
    return {{side(0), side(1)}, {-side(0), -side(1)}};
}

}  // namespace goanna::ui::form

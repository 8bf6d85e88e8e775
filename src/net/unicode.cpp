#include "net/unicode.h"

#include <bit>
#include <cstdint>

namespace goanna::net {
namespace {

constexpr char32_t kReplacement = 0xfffd;
constexpr char32_t kHighSurrogates = 0xd800, kLowSurrogates = 0xdc00, kSurrogatesEnd = 0xe000;
constexpr char32_t kFirstPair = 0x10000, kLastCharacter = 0x10ffff;
/// The lowest character that needs this many continuation bytes.
constexpr char32_t kLowestWithTail[] = {0, 0x80, 0x800, kFirstPair};

bool is_surrogate(char32_t c) {
    return c >= kHighSurrogates && c < kSurrogatesEnd;
}

char32_t take_character(std::string_view& text) {
    const uint8_t lead = text.front();
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    const int tail = std::countl_one(lead) - 1;
    if (tail < 1 || tail > 3) return kReplacement;
    char32_t c = lead & (0x3f >> tail);
    for (int i = 0; i < tail; ++i) {
        if (text.empty() || (text.front() & 0xc0) != 0x80) return kReplacement;
        c = c << 6 | (text.front() & 0x3f);
        text.remove_prefix(1);
    }
    return c < kLowestWithTail[tail] || c > kLastCharacter || is_surrogate(c) ? kReplacement : c;
}

char32_t take_character(std::u16string_view& text) {
    const char32_t high = text.front();
    text.remove_prefix(1);
    if (!is_surrogate(high)) return high;
    const char32_t low = text.empty() ? 0 : text.front();
    if (high >= kLowSurrogates || low < kLowSurrogates || low >= kSurrogatesEnd) {
        return kReplacement;
    }
    text.remove_prefix(1);
    return kFirstPair + ((high - kHighSurrogates) << 10) + (low - kLowSurrogates);
}

}  // namespace

std::u16string to_utf16(std::string_view utf8) {
    std::u16string out;
    while (!utf8.empty()) {
        const char32_t c = take_character(utf8);
        if (c < kFirstPair) {
            out.push_back(static_cast<char16_t>(c));
        } else {
            out.push_back(kHighSurrogates + ((c - kFirstPair) >> 10));
            out.push_back(kLowSurrogates + (c & 0x3ff));
        }
    }
    return out;
}

std::string to_utf8(std::u16string_view utf16) {
    constexpr uint8_t kLeadBits[] = {0, 0xc0, 0xe0, 0xf0};
    std::string out;
    while (!utf16.empty()) {
        const char32_t c = take_character(utf16);
        int tail = 3;
        while (c < kLowestWithTail[tail]) --tail;
        out.push_back(static_cast<char>(kLeadBits[tail] | c >> (6 * tail)));
        while (tail-- > 0) out.push_back(static_cast<char>(0x80 | (c >> (6 * tail) & 0x3f)));
    }
    return out;
}

}  // namespace goanna::net

#include "net/refusal.h"

#include "base/text.h"
#include "net/unicode.h"

namespace goanna::net {
namespace {

constexpr size_t kMaxReasonCharacters = 400;
constexpr size_t kNameInUseCode = 8;

struct Wording {
    /// The player's name stands for {}.
    const char* cause;
    const char* remedy;
};

/// By the server's code.
constexpr Wording kWordings[] = {
    {"wrong password for '{}'", "give that account's password, or choose another name"},
    {"the server did not understand this client", "try again, or tell its operator"},
    {"the server is running a single-player game", "ask its owner to host it for others"},
    {"the server refuses this client's protocol version", "update Goanna or the server"},
    {"the server refuses a character in the name '{}'", "choose another name"},
    {"the server does not allow the name '{}'", "choose another name"},
    {"the server is full", "try again later"},
    {"the server refuses an empty password", "give a password"},
    {"'{}' is already connected to the server", "leave there, wait a minute, or use another name"},
    {"the server had an internal error", "try again, or tell its operator"},
    {"the server turned '{}' away", "ask its operator if the reason is unclear"},
    {"the server shut down", "join again once it is back"},
    {kCrashCause, "its log says why; join again once it is back"},
};
constexpr Wording kUnknownWording{
    "the server refused '{}' for a reason that this client does not know", "ask its operator"};

/// Drops a colour or translation escape after its ESC: one character, or a bracketed run.
void skip_escape(std::u16string_view& text) {
    const size_t last = text.starts_with(u'(') ? text.find(u')') : 0;
    text.remove_prefix(last < text.size() ? last + 1 : text.size());
}

std::string plain_line(std::string_view reason) {
    const std::u16string units = to_utf16(reason);
    std::u16string line;
    for (std::u16string_view rest = units; !rest.empty();) {
        if (line.size() == kMaxReasonCharacters) return to_utf8(line) + "...";
        const char16_t unit = rest.front();
        rest.remove_prefix(1);
        if (unit == u'\x1b') {
            skip_escape(rest);
        } else {
            const bool control = unit < 0x20 || (unit >= 0x7f && unit < 0xa0);
            line.push_back(control ? u' ' : unit);
        }
    }
    return std::string(trim(to_utf8(line)));
}

std::string read_reason(ByteReader& body) {
    try {
        return plain_line(body.str());
    } catch (const DecodeError&) {
        return "";  // Before Luanti 5.10, most codes come alone.
    }
}

}  // namespace

void throw_refusal(ByteReader& body, std::string_view player_name) {
    const size_t code = body.at_end() ? SIZE_MAX : body.u8();
    const Wording& wording = code < std::size(kWordings) ? kWordings[code] : kUnknownWording;
    std::string line = fmt::format(fmt::runtime(wording.cause), player_name);
    if (const std::string reason = read_reason(body); !reason.empty()) {
        line += fmt::format(", saying \"{}\"", reason);
    }
    if (code == kNameInUseCode) throw NameInUse("{}; {}", line, wording.remedy);
    throw Error("{}; {}", line, wording.remedy);
}

}  // namespace goanna::net

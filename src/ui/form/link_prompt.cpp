#include "ui/form/link_prompt.h"

#include <fmt/core.h>

namespace goanna::ui::form {
namespace {

/// The second half of a double click on a link must not answer.
constexpr double kDeafSeconds = 0.5;
constexpr std::string_view kFrame =
    "formspec_version[11]size[10,4.6]bgcolor[#2a3546;both;#000000a0]"
    "style_type[label;font=bold]";

std::string_view host_of(std::string_view address) {
    address.remove_prefix(address.find("//") + 2);
    return address.substr(0, address.find_first_of("/?#"));
}

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text)
        safe.append(std::string_view("[];,").find(letter) != text.npos, '\\') += letter;
    return safe;
}

}  // namespace

std::optional<std::string> web_address(std::string_view link) {
    if (!link.starts_with("http://") && !link.starts_with("https://")) return std::nullopt;
    constexpr std::string_view kUnsafe = "\"<>\\^`{|}";
    std::string address;
    for (const uint8_t byte : link.substr(0, kMaxLinkBytes + 1)) {
        if (byte < ' ') return std::nullopt;
        const bool plain = byte > ' ' && byte <= '~' && kUnsafe.find(byte) == link.npos;
        address += plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
    }
    const std::string_view host = host_of(address);
    if (address.size() > kMaxLinkBytes || host.empty() || host.find('@') != host.npos)
        return std::nullopt;
    return address;
}

LinkPrompt::LinkPrompt(std::string_view link, Resources& resources, Items& items, Opener opener)
    : address_(web_address(link)), opener_(std::move(opener)), form_(resources, items) {
    // Cancel comes last, and so has the focus.
    form_.set(
        {address_
             ? fmt::format("{}label[0.4,0.6;Open this address in your browser?]"
                           "box[0.4,1.1;9.2,2.1;#00000060]textarea[0.5,1.2;9,1.9;;;{}]"
                           "button_exit[2.2,3.5;2.6,0.8;open;Open]"
                           "button_exit[5.2,3.5;2.6,0.8;cancel;Cancel]",
                           kFrame, escaped(*address_))
             : fmt::format("{}label[0.4,0.6;This link cannot be opened]"
                           "textarea[0.4,1.2;9.2,1.9;;;Only plain http and https addresses "
                           "of up to {} characters can.]button_exit[3.7,3.5;2.6,0.8;cancel;Close]",
                           kFrame, kMaxLinkBytes)},
        false);
}

bool LinkPrompt::show(Screen& screen, float gui_scaling) {
    shown_at_ = shown_at_.value_or(screen.now());
    if (screen.now() < *shown_at_ + kDeafSeconds)
        screen.events() = {.pointer = screen.events().pointer};
    const Form::Outcome outcome = form_.show(screen, gui_scaling);
    for (const auto& [name, value] : outcome.fields.value_or(net::FormFields{})) {
        if (name == "open") opener_(*address_);
    }
    return !outcome.closed;
}

}  // namespace goanna::ui::form

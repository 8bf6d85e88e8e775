// Chat, forms and mod channels.

#include "base/error.h"
#include "net/decode.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

constexpr uint8_t kChatVersion = 1;

ServerMessage read_chat(ByteReader& body, int /*protocol*/) {
    const uint8_t version = body.u8();
    if (version != kChatVersion) throw DecodeError("its version, {}, is unknown", version);
    return Chat{read_enum(body, Chat::Type::system), read_wide(body), read_wide(body)};
}

ServerMessage read_formspec(ByteReader& body, int /*protocol*/) {
    const std::string_view text = body.long_str();
    return ShowFormspec{std::string(body.str()), std::string(text)};
}

ServerMessage read_channel_message(ByteReader& body, int /*protocol*/) {
    return ModChannelMessage{std::string(body.str()), std::string(body.str()),
                             std::string(body.str())};
}

ServerMessage read_channel_signal(ByteReader& body, int /*protocol*/) {
    return ModChannelSignal{read_enum(body, ModChannelSignal::Kind::set_state),
                            std::string(body.str())};
}

constexpr Decoder kDecoders[] = {
    {ToClient::chat, "CHAT_MESSAGE", read_chat},
    {ToClient::show_formspec, "SHOW_FORMSPEC", read_formspec},
    {ToClient::mod_channel_message, "MODCHANNEL_MSG", read_channel_message},
    {ToClient::mod_channel_signal, "MODCHANNEL_SIGNAL", read_channel_signal},
};

}  // namespace

std::span<const Decoder> text_decoders() {
    return kDecoders;
}

}  // namespace goanna::net

// Players and entities.

#include "base/error.h"
#include "net/decode.h"

namespace goanna::net {
namespace {

constexpr size_t kMaxCommandsPerMessage = 1 << 17;

ServerMessage read_changes(ByteReader& body, int /*protocol*/) {
    ObjectChanges changes;
    for (int left = body.u16(); left > 0; --left) changes.removed.push_back(body.u16());
    for (int left = body.u16(); left > 0; --left) {
        const uint16_t id = body.u16();
        body.skip(1);  // the type, of which one is in use
        changes.added.push_back({id, std::string(body.long_str())});
    }
    return changes;
}

ServerMessage read_commands(ByteReader& body, int /*protocol*/) {
    ObjectCommands message;
    while (!body.at_end()) {
        if (message.commands.size() == kMaxCommandsPerMessage)
            throw DecodeError("more than {} object commands", kMaxCommandsPerMessage);
        message.commands.push_back({body.u16(), std::string(body.str())});
    }
    return message;
}

constexpr Decoder kDecoders[] = {
    {ToClient::object_changes, "ACTIVE_OBJECT_REMOVE_ADD", read_changes},
    {ToClient::object_commands, "ACTIVE_OBJECT_MESSAGES", read_commands},
};

}  // namespace

std::span<const Decoder> object_decoders() {
    return kDecoders;
}

}  // namespace goanna::net

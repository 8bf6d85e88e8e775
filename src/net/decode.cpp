#include "net/decode.h"

namespace goanna::net {

const Decoder* find_decoder(ToClient opcode) {
    for (const auto topic :
         {map_decoders(), object_decoders(), text_decoders(), player_decoders(), sky_decoders(),
          effect_decoders(), content_decoders(), interface_decoders()}) {
        for (const Decoder& decoder : topic) {
            if (decoder.opcode == opcode) return &decoder;
        }
    }
    return nullptr;
}

}  // namespace goanna::net

#pragma once

// Definitions as servers send them.

#include "base/bytes.h"
#include "world/node_defs.h"

namespace goanna::world {

inline void write_box(ByteWriter& out, float top) {
    out.f32(-5).f32(-5).f32(-5).f32(5).f32(top).f32(5);
}

/// A record as a 5.6 server writes it.
inline std::string record(std::string_view name) {
    ByteWriter out;
    const auto plain_tiles = [&](int count) {
        while (count-- > 0) out.u8(6).str("").u8(0).u16(0);
    };
    out.u8(13).str(name).u16(1).str("cracky").s16(-3).u8(1).u8(9);
    out.u8(12).str("a.obj").f32(1.5F);
    out.u8(6).u8(6).str("top.png").u8(1).u16(16).u16(8).f32(2).u16(1 | 8 | 16 | 32);
    out.u8(10).u8(20).u8(30).u8(4).u8(1);
    plain_tiles(11);
    out.u8(6);
    plain_tiles(6);
    out.u8(255).u8(1).u8(2).u8(3).str("palette.png");
    out.u8(2).u8(1 | 4).u16(2).u16(9).u16(7).u32(0x80102030).u8(5);
    out.u8(1).u8(0).u8(200).u8(1);
    out.u8(1).u8(2).u8(0).u8(1).u8(0).u8(1).u32(8);
    out.u8(2).str("flowing").str("source").u8(7).u8(0).u8(3).u8(1).u8(1);
    out.u8(6).u8(4);
    for (int list = 0; list < 15; ++list) write_box(out.u16(1), list);
    write_box(out.u8(6).u8(1).u16(1), 0);
    out.u8(6).u8(0);
    for (const char* sound : {"step", "dig", "dug"}) out.str(sound).f32(0.5F).f32(1).f32(0);
    out.u8(0).u8(1).str("stump").u8(64).u8(0).u8(6).u8(1);
    return out.take();
}

inline std::string listing(const std::vector<std::pair<ContentId, std::string>>& records) {
    ByteWriter body;
    for (const auto& [id, bytes] : records) body.u16(id).str(bytes);
    return ByteWriter().u8(1).u16(records.size()).long_str(body.data()).take();
}

inline void write_sound(ByteWriter& out, const char* name) {
    out.str(name).f32(1).f32(1).f32(0);
}

/// A pick as Luanti 5.6 (41), 5.8 (43) or 5.9 and later would describe it.
inline std::string definitions(int protocol) {
    ByteWriter tool, rules, out;
    tool.u8(5).f32(0.9F).s16(1).u32(1).str("cracky").s16(20).s16(3).u32(1).s16(2).f32(1.5F);
    tool.u32(1).str("fleshy").s16(4).u16(0);
    rules.u8(0).u32(1).str("water").u8(2).u32(0).u32(0).u32(0);
    const auto image = [&](const char* name) {
        out.str(name);
        if (protocol >= 51) out.u8(2).u8(3).u8(4).f32(0.5F);
    };
    out.u8(6).u8(3).str("pick").str("A pick");
    image("pick.png");
    image("");
    out.f32(1).f32(2).f32(3).s16(1).u8(0).u8(1).str(tool.data()).u16(0).str("");
    write_sound(out, "place");
    write_sound(out, "");
    out.f32(6).str("").u32(0xff102030);
    image("");
    image("over.png");
    out.str("Pick");
    if (protocol <= 43) out.u8(7);
    if (protocol >= 43) {
        write_sound(out, "use");
        write_sound(out, "");
        out.u8(1).u8(7);
    }
    if (protocol >= 44) {
        out.u8(1).u8(0).u8(0).u8(0).str(rules.data());
        out.u8(1).u8(1).u8(1).u16(1).f32(0.5F).u32(0xffff0000);
    }
    return ByteWriter().u8(0).u16(1).str(out.data()).u16(1).str("old").str("pick").take();
}

}  // namespace goanna::world

#include "far/stored_blocks_codec.h"

#include "base/bytes.h"
#include "base/compress.h"
#include "base/encoding.h"
#include "base/error.h"
#include "world/name_order.h"

namespace goanna::far {
namespace {

constexpr size_t kMaxLodBytes = 4096;
/// Levels 1 to 4.
constexpr size_t kChainCells = 64 + 16 + 4 + 1;
/// A recipe looks at one in so many colours of a palette.
constexpr int kParam2Stride = 15;

constexpr uint16_t LodColumn::*kMasks[] = {&LodColumn::solid,  &LodColumn::foliage,
                                           &LodColumn::liquid, &LodColumn::lit,
                                           &LodColumn::any,    &LodColumn::full};
constexpr uint8_t LodColumn::*kIndices[] = {&LodColumn::top,    &LodColumn::under,
                                            &LodColumn::floor,  &LodColumn::peak,
                                            &LodColumn::leaves, &LodColumn::fluid};
static_assert(sizeof(LodColumn) == 20, "encode the new field, and raise kLodFormat");

void write_material(ByteWriter& out, const Material& material) {
    for (const Rgba colour : {material.top, material.side}) {
        out.u8(colour.r).u8(colour.g).u8(colour.b).u8(colour.a);
    }
}

Rgba read_colour(ByteReader& in) {
    return {in.u8(), in.u8(), in.u8(), in.u8()};
}

LodColumn read_column(ByteReader& in, size_t materials) {
    LodColumn cell;
    for (const auto mask : kMasks) cell.*mask = in.u16();
    for (const auto index : kIndices) {
        cell.*index = in.u8();
        if (cell.*index >= materials) {
            throw DecodeError("a stored block uses material {} of {}", cell.*index, materials);
        }
    }
    if ((cell.solid & cell.foliage) || ((cell.solid | cell.foliage) & cell.liquid)) {
        throw DecodeError("a stored block has two things in one place");
    }
    cell.light = in.u8();
    cell.under_sky = in.flag();
    return cell;
}

}  // namespace

std::string encode_lod(const BlockLod& lod) {
    ByteWriter out;
    out.u8(lod.palette.size() - 1).u8(lod.columns.size());
    for (const Material& material : lod.palette) write_material(out, material);
    for (const LodColumn& cell : lod.columns) {
        for (const auto mask : kMasks) out.u16(cell.*mask);
        for (const auto index : kIndices) out.u8(cell.*index);
        out.u8(cell.light).u8(cell.under_sky);
    }
    return zstd_compress(out.data());
}

BlockLod decode_lod(std::string_view data) {
    const std::string body = zstd_decompress(data, kMaxLodBytes);
    ByteReader in(body, "stored block");
    BlockLod lod;
    lod.palette.resize(in.u8() + 1);
    lod.columns.resize(in.u8());
    if (lod.columns.size() != 1 && lod.columns.size() != kChainCells) {
        throw DecodeError("a stored block has {} cells", lod.columns.size());
    }
    for (Material& material : lod.palette) material = {read_colour(in), read_colour(in)};
    for (LodColumn& cell : lod.columns) cell = read_column(in, lod.palette.size());
    if (!in.at_end()) throw DecodeError("a stored block has {} bytes too many", in.remaining());
    return lod;
}

int64_t lod_recipe(const Materials& materials) {
    ByteWriter out;
    out.u32(kLodFormat);
    const world::NameOrder order(*materials.defs);
    for (const world::ContentId id : order.ids()) {
        out.u8(static_cast<uint8_t>(materials.appearances->bulk(id)));
        for (int param2 = 0; param2 <= UINT8_MAX; param2 += kParam2Stride) {
            write_material(out, materials.appearances->mean_colours(id, param2));
        }
    }
    const std::string hash = sha1(out.data());
    return static_cast<int64_t>(ByteReader(hash).u64());
}

}  // namespace goanna::far

#include "far/summary_wire.h"

#include "base/bytes.h"
#include "base/compress.h"
#include "base/error.h"
#include "base/text.h"
#include "far/surface_wire.h"

namespace goanna::far {
namespace {

constexpr int kProtocol = 7;
constexpr size_t kReplyFields = 9;
constexpr int kBrightest = 15;
constexpr size_t kMaxPackedBytes = kSummaryBytes + 1 + kMaxPaletteNames * (2 + kMaxNameBytes);

int integer(std::string_view text, const char* what) {
    const std::optional<int> value = parse_number<int>(text);
    if (!value) throw DecodeError("a summary's {} is not an integer", what);
    return *value;
}

void expect(std::string_view text, int wanted, const char* what) {
    const int value = integer(text, what);
    if (value != wanted) throw DecodeError("a summary's {} is {}, not {}", what, value, wanted);
}

int area_coordinate(std::string_view text) {
    const int origin = integer(text, "origin");
    if (origin % kAreaEdge != 0) {
        throw DecodeError("summary origin {} is not a multiple of {}", origin, kAreaEdge);
    }
    return origin / kAreaEdge;
}

void check_area(Vec3i area) {
    for (const int at : {area.x, area.y, area.z}) {
        if (at < -kAreaLimit || at >= kAreaLimit)
            throw DecodeError("a summary is outside the world");
    }
}

// Flags that this version does not know are let pass, as the shell's once had to be.
void check_record(Record record, size_t names) {
    if (!record.has_data()) {
        if (record.bytes().find_first_not_of('\0', 1) == std::string_view::npos) return;
        throw DecodeError("a summary has cells in an ungenerated block");
    }
    if (record.day() > kBrightest || record.night() > kBrightest) {
        throw DecodeError("a summary has light above {}", kBrightest);
    }
    if (record.liquid() > names) {
        throw DecodeError("a summary uses liquid {} of {}", record.liquid(), names);
    }
    for (int cell = 0; cell < Record::kCellsInBlock; ++cell) {
        if (record.solid(cell) > names && record.solid(cell) != Record::kUnknown) {
            throw DecodeError("a summary uses material {} of {}", record.solid(cell), names);
        }
    }
}

}  // namespace

Summary::Summary(Vec3i area, std::vector<std::string> names, std::string payload)
    : area_(area), names_(std::move(names)), payload_(std::move(payload)) {
    check_area(area);
    if (payload_.size() != kSummaryBytes) {
        throw DecodeError("a summary has {} bytes, not {}", payload_.size(), kSummaryBytes);
    }
    if (names_.size() > kMaxPaletteNames) {
        throw DecodeError("a palette has more than {} names", kMaxPaletteNames);
    }
    for (const std::string& name : names_) {
        if (name.size() > kMaxNameBytes) {
            throw DecodeError("a palette has a name of {} bytes", name.size());
        }
    }
    for (int index = 0; index < kAreaBlocks; ++index) check_record(record(index), names_.size());
}

std::string Summary::pack() const {
    ByteWriter out;
    out.u8(names_.size());
    for (const std::string& name : names_) out.str(name);
    return zstd_compress(out.bytes(payload_).data());
}

Summary Summary::unpack(Vec3i area, std::string_view packed) {
    const std::string body = zstd_decompress(packed, kMaxPackedBytes);
    ByteReader in(body, "summary");
    std::vector<std::string> names(in.u8());
    for (std::string& name : names) name = in.str();
    return {area, std::move(names), std::string(in.rest())};
}

SummaryReply SummaryReply::parse(std::string_view message) {
    const auto fields = split(message, ' ', kReplyFields);
    if (fields.size() != kReplyFields) {
        throw DecodeError("a summary has {} fields, not {}", fields.size(), kReplyFields);
    }
    expect(fields[2], kProtocol, "protocol");
    expect(fields[3], kBlockSize, "block size");
    expect(fields[7], kAreaEdge, "edge");
    const Vec3i area{area_coordinate(fields[4]), area_coordinate(fields[5]),
                     area_coordinate(fields[6])};
    check_area(area);
    return {.player = fields[1], .body = fields[8], .area = area};
}

Summary SummaryReply::decode() const {
    Body parsed = Body::parse(body);
    return {area, {parsed.names.begin(), parsed.names.end()}, std::move(parsed.payload)};
}

std::string summary_request(Vec3i area) {
    const Vec3i origin = area * kAreaEdge;
    return fmt::format("farsum? {} {} {} {} {} {}", kProtocol, kBlockSize, origin.x, origin.y,
                       origin.z, kAreaEdge);
}

}  // namespace goanna::far

// Definitions and media.

#include "base/compress.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "net/decode.h"

namespace goanna::net {
namespace {

constexpr size_t kSha1Bytes = 20;
constexpr size_t kMaxPushedNameBytes = 255;

using AnnouncedFiles = std::vector<MediaAnnouncement::File>;

size_t read_file_count(ByteReader& reader) {
    const size_t count = reader.u32();
    if (count > kMaxMediaFiles) {
        throw DecodeError("it has {} files, and the limit is {}", count, kMaxMediaFiles);
    }
    return count;
}

ServerMessage read_node_definitions(ByteReader& body, int protocol) {
    const auto decompress = protocol >= kZstdProtocol ? zstd_decompress : zlib_decompress;
    return NodeDefinitions{decompress(body.long_str(), kMaxExpandedBytes)};
}

ServerMessage read_item_definitions(ByteReader& body, int protocol) {
    const auto decompress = protocol >= kZstdProtocol ? zstd_decompress : zlib_decompress;
    return ItemDefinitions{decompress(body.long_str(), kMaxExpandedBytes), protocol};
}

AnnouncedFiles read_plain_listing(ByteReader& body) {
    AnnouncedFiles files;
    for (int count = body.u16(); count > 0; --count) {
        files.push_back({std::string(body.str()), base64_decode(body.str())});
        if (files.back().sha1.size() != kSha1Bytes) {
            throw DecodeError("a SHA-1 has {} bytes", files.back().sha1.size());
        }
    }
    return files;
}

AnnouncedFiles read_compressed_listing(ByteReader& body) {
    const std::string table = zstd_decompress(body.long_str(), kMaxExpandedBytes);
    ByteReader names(table, "the table of names");
    ByteReader lengths(names.bytes(read_file_count(names) * sizeof(uint16_t)));
    AnnouncedFiles files;
    while (!lengths.at_end()) {
        files.push_back(
            {std::string(names.bytes(lengths.u16())), std::string(body.bytes(kSha1Bytes))});
    }
    return files;
}

ServerMessage read_announcement(ByteReader& body, int protocol) {
    MediaAnnouncement announcement;
    announcement.files =
        protocol >= kZstdProtocol ? read_compressed_listing(body) : read_plain_listing(body);
    for (const std::string_view url : split(body.str(), ',')) {
        if (!trim(url).empty()) announcement.urls.emplace_back(trim(url));
    }
    return announcement;
}

ServerMessage read_media(ByteReader& body, int protocol) {
    body.skip(2 * sizeof(uint16_t));  // bunch total and index, which restart with each request
    MediaFiles media;
    size_t expanded = 0;
    for (size_t count = read_file_count(body); count > 0; --count) {
        MediaFiles::File& file = media.files.emplace_back();
        file.name = body.str();
        if (protocol >= kZstdProtocol) {
            file.data = zstd_decompress(body.long_str(), kMaxExpandedBytes - expanded);
            file.data.shrink_to_fit();
            expanded += file.data.size();
        } else {
            file.data = body.long_str();
        }
    }
    return media;
}

ServerMessage read_media_push(ByteReader& body, int /*protocol*/) {
    MediaPush push;
    push.sha1 = body.str();
    if (push.sha1.size() != kSha1Bytes) throw DecodeError("a SHA-1 has {} bytes", push.sha1.size());
    push.name = body.str();
    if (push.name.empty() || push.name.size() > kMaxPushedNameBytes) {
        throw DecodeError("a file's name has {} bytes", push.name.size());
    }
    push.cacheable = body.flag();
    push.token = body.u32();
    return push;
}

constexpr Decoder kDecoders[] = {
    {ToClient::item_definitions, "ITEMDEF", read_item_definitions, Decoder::kEssential},
    {ToClient::media_push, "MEDIA_PUSH", read_media_push},
    {ToClient::node_definitions, "NODEDEF", read_node_definitions, Decoder::kEssential},
    {ToClient::announce_media, "ANNOUNCE_MEDIA", read_announcement, Decoder::kEssential},
    {ToClient::media, "MEDIA", read_media, Decoder::kEssential},
};

}  // namespace

std::span<const Decoder> content_decoders() {
    return kDecoders;
}

}  // namespace goanna::net

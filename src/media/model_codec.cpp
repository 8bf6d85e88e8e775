#include "media/model_codec.h"

#include <algorithm>
#include <cstring>
#include <glm/geometric.hpp>
#include <numeric>

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::media {
namespace {

constexpr float kUnitTolerance = 0.01F;

// The layout, for both directions: `Stream` is a Writer or a Reader.

template <typename Stream>
void transfer_keys(Stream& stream, auto& keys) {
    stream.plain_list(keys.frames);
    stream.plain_list(keys.values);
    stream.flag(keys.stepped);
}

template <typename Stream>
void transfer(Stream& stream, auto& model) {
    stream.list(model.surfaces, kMaxModelSurfaces, "surfaces", [&](auto& surface) {
        stream.plain_list(surface.vertices);
        stream.plain_list(surface.indices);
        stream.plain_list(surface.weights);
        stream.plain(surface.texture);
    });
    stream.list(model.joints, kMaxModelJoints, "joints", [&](auto& joint) {
        stream.plain_list(joint.name);
        stream.plain(joint.parent);
        stream.plain(joint.rest);
        stream.plain(joint.inverse_bind);
    });
    stream.list(model.tracks, kMaxModelTracks, "tracks", [&](auto& track) {
        stream.plain_list(track.name);
        stream.plain(track.last_frame);
        stream.list(track.channels, model.joints.size(), "channels", [&](auto& channel) {
            stream.plain(channel.joint);
            transfer_keys(stream, channel.position);
            transfer_keys(stream, channel.rotation);
            transfer_keys(stream, channel.scale);
        });
    });
    stream.plain(model.low);
    stream.plain(model.high);
    stream.plain(model.node_scale);
}

struct Writer {
    ByteWriter out;

    void flag(bool value) { out.u8(value); }
    void plain(const auto& value) {
        out.bytes({reinterpret_cast<const char*>(&value), sizeof(value)});
    }
    void plain_list(const auto& items) {
        out.u32(items.size())
            .bytes({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0])});
    }
    void list(const auto& items, size_t /*limit*/, const char* /*what*/, const auto& each) {
        out.u32(items.size());
        for (const auto& item : items) each(item);
    }
};

struct Reader {
    ByteReader in;

    void flag(bool& value) { value = in.flag(); }
    void plain(auto& value) {
        std::memcpy(static_cast<void*>(&value), in.bytes(sizeof(value)).data(), sizeof(value));
    }
    void plain_list(auto& items) {
        const size_t count = in.u32();
        const std::string_view bytes = in.bytes(count * sizeof(items[0]));
        items.resize(count);
        std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
    }
    void list(auto& items, size_t limit, const char* what, const auto& each) {
        const size_t count = in.u32();
        if (count > limit)
            throw DecodeError("it has {} {}, past the limit of {}", count, what, limit);
        for (size_t i = 0; i < count; ++i) each(items.emplace_back());
    }
};

void require(bool condition, const char* problem) {
    if (!condition) throw DecodeError("{}", problem);
}

/// For a type made of floats alone.
template <typename Floats>
void check_numbers(const Floats& value) {
    for (const float number :
         std::bit_cast<std::array<float, sizeof(value) / sizeof(float)>>(value)) {
        require(std::abs(number) <= kMaxModelNumber, "a number is too large or not finite");
    }
}

void check_rotation(glm::quat rotation) {
    const float length = glm::length(glm::vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    require(std::abs(length - 1) < kUnitTolerance, "a rotation is not of unit length");
}

void check_weights(const Model::Weights& weights, size_t joints) {
    check_numbers(weights.shares);
    const float sum = std::reduce(weights.shares.begin(), weights.shares.end());
    require(std::ranges::max(weights.joints) < joints, "a weight names no joint");
    require(std::ranges::is_sorted(weights.shares, std::greater()) && weights.shares.back() >= 0 &&
                (sum == 0 || std::abs(sum - 1) < kUnitTolerance),
            "a vertex's weights do not add up");
}

void check_surfaces(const Model& model) {
    size_t vertices = 0, indices = 0;
    for (const Model::Surface& surface : model.surfaces) {
        vertices += surface.vertices.size();
        indices += surface.indices.size();
        require(surface.texture < kMaxModelSurfaces, "it has too many textures");
        require(!surface.indices.empty() && surface.indices.size() % 3 == 0,
                "a surface is not made of triangles");
        require(std::ranges::max(surface.indices) < surface.vertices.size(),
                "an index names no vertex");
        require(surface.weights.empty() || surface.weights.size() == surface.vertices.size(),
                "weights and vertices differ in number");
        for (const Model::Vertex& vertex : surface.vertices) check_numbers(vertex);
        for (const auto& weights : surface.weights) check_weights(weights, model.joints.size());
    }
    if (vertices > kMaxModelVertices || indices > kMaxModelIndices) {
        throw DecodeError("it is past the limit of {} vertices or {} triangles", kMaxModelVertices,
                          kMaxModelIndices / 3);
    }
}

void check_joints(const Model& model) {
    int index = 0;
    for (const Model::Joint& joint : model.joints) {
        require(joint.parent >= -1 && joint.parent < index++, "a joint comes before its parent");
        check_numbers(joint.rest);
        check_rotation(joint.rest.rotation);
        check_numbers(joint.inverse_bind);
    }
}

template <typename Value>
void check_keys(const Model::Keys<Value>& keys) {
    require(keys.frames.size() == keys.values.size(), "frames and keys differ in number");
    for (const float frame : keys.frames) check_numbers(frame);
    for (const Value& value : keys.values) check_numbers(value);
    require(std::ranges::is_sorted(keys.frames), "frames are out of order");
}

void check_tracks(const Model& model) {
    for (const Model::Track& track : model.tracks) {
        require(track.last_frame >= 0 && track.last_frame <= kMaxModelNumber,
                "a track has no proper end");
        for (const Model::Channel& channel : track.channels) {
            require(channel.joint < model.joints.size(), "a channel names no joint");
            check_keys(channel.position);
            check_keys(channel.rotation);
            check_keys(channel.scale);
            for (const glm::quat rotation : channel.rotation.values) check_rotation(rotation);
        }
    }
}

}  // namespace

std::string encode_model(const Model& model) {
    Writer writer;
    writer.out.bytes(kModelFormat);
    transfer(writer, model);
    return writer.out.take();
}

Model decode_model(std::string_view data) {
    Reader reader{ByteReader(data, "the converted model")};
    require(reader.in.bytes(kModelFormat.size()) == kModelFormat, "it is in another format");
    Model model;
    transfer(reader, model);
    require(reader.in.at_end(), "bytes follow its end");
    check_surfaces(model);
    check_joints(model);
    check_tracks(model);
    check_numbers(model.low);
    check_numbers(model.high);
    require(model.node_scale > 0 && model.node_scale <= 1, "its scale is out of range");
    return model;
}

}  // namespace goanna::media

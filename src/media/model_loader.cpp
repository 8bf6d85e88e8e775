#include "media/model_loader.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/log.h"
#include "media/disk_cache.h"
#include "media/model_codec.h"
#include "media/model_converter.h"

namespace goanna::media {
namespace {

std::string format_of(std::string_view name) {
    std::string extension(name.substr(name.rfind('.') + 1));
    for (char& letter : extension) letter = letter >= 'A' && letter <= 'Z' ? letter | ' ' : letter;
    for (const char* format : {"b3d", "x", "obj", "gltf", "glb"}) {
        if (extension == format) return format;
    }
    throw Error("it is not named as a B3D, X, OBJ or glTF file");
}

Model read_model(const Library& library, std::string_view name) {
    const Library::Entry* entry = library.entry(name);
    if (entry == nullptr) throw Error("the server has no such file");
    const std::string format = format_of(name);
    DiskCache* cache = entry->sha1.empty() ? nullptr : library.cache().get();
    if (const auto stored = cache ? cache->read_model(entry->sha1, format) : std::nullopt) {
        return decode_model(*stored);
    }

    const auto file = library.read(name);
    if (!file) throw Error("it has gone from the cache; join again to fetch it");
    const std::string converted = convert_model(*file, format);
    Model model = decode_model(converted);
    if (cache) cache->write_model(entry->sha1, format, converted);
    return model;
}

template <typename Item>
size_t bytes_of(const std::vector<Item>& items) {
    return items.size() * sizeof(Item);
}

}  // namespace

size_t size_in_bytes(const Model& model) {
    size_t bytes = bytes_of(model.surfaces) + bytes_of(model.joints) + bytes_of(model.tracks);
    for (const Model::Surface& surface : model.surfaces) {
        bytes += bytes_of(surface.vertices) + bytes_of(surface.indices) + bytes_of(surface.weights);
    }
    for (const Model::Joint& joint : model.joints) bytes += joint.name.size();
    for (const Model::Track& track : model.tracks) {
        bytes += track.name.size() + bytes_of(track.channels);
        for (const Model::Channel& channel : track.channels) {
            bytes += bytes_of(channel.position.frames) + bytes_of(channel.position.values) +
                     bytes_of(channel.rotation.frames) + bytes_of(channel.rotation.values) +
                     bytes_of(channel.scale.frames) + bytes_of(channel.scale.values);
        }
    }
    return bytes;
}

std::shared_ptr<const Model> ModelLoader::load(std::string_view name) {
    if (const auto found = loaded_.find(name); found != loaded_.end()) return found->second;
    const auto start = std::chrono::steady_clock::now();
    Model model;
    try {
        if (bytes_ > kMaxLoadedModelBytes || spent_ > kMaxModelLoadingTime) {
            throw Error("the models take too much memory or time in all");
        }
        model = read_model(library_, name);
    } catch (const Error& error) {
        log::warning("model {:.80}: {}", name, error.what());
        model = placeholder_model();
    }
    spent_ += std::chrono::steady_clock::now() - start;
    bytes_ += size_in_bytes(model);
    return loaded_.emplace(name, std::make_shared<const Model>(std::move(model))).first->second;
}

}  // namespace goanna::media

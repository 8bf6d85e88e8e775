#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "media/library.h"
#include "media/model.h"

namespace goanna::media {

constexpr size_t kMaxLoadedModelBytes = size_t{512} << 20;
constexpr std::chrono::seconds kMaxModelLoadingTime{120};

/// Turns a library's model files, which are untrusted, into models. It waits for the disk and for a
/// child process, so it belongs on a worker. For one thread at a time.
class ModelLoader {
public:
    /// `library` must outlive it.
    explicit ModelLoader(const Library& library) : library_(library) {}

    /// Loads each name once. A model that is missing or broken, or comes after the limits above are
    /// spent, becomes the placeholder and one line in the log.
    std::shared_ptr<const Model> load(std::string_view name);

private:
    const Library& library_;
    std::map<std::string, std::shared_ptr<const Model>, std::less<>> loaded_;
    size_t bytes_ = 0;
    std::chrono::steady_clock::duration spent_{};
};

/// Roughly what it takes in memory.
size_t size_in_bytes(const Model& model);

}  // namespace goanna::media

#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/executor.h"
#include "media/image.h"
#include "media/library.h"
#include "media/model.h"

namespace goanna::media {
class Translations;
}

namespace goanna::client {

/// Of each kind. Past it, what was asked for least recently is dropped.
constexpr size_t kMaxAssetBytes = size_t{192} << 20;
/// Past it, a request is ignored until it is repeated.
constexpr size_t kMaxAssetJobs = 256;

/// A session's media, made ready by the workers. For the main thread, which it never blocks: ask
/// again each frame until the answer is not null. The same request gives the same pointer.
class Assets {
public:
    explicit Assets(Executor& workers);
    ~Assets();

    /// Until the first call, every request gives null. `changed` names files that are new or have
    /// been replaced; what was made from them is made again.
    void set_library(std::shared_ptr<const media::Library> library,
                     std::span<const std::string> changed = {});
    /// Call every frame.
    void update();

    /// A texture expression's image, or the placeholder if it is bad.
    std::shared_ptr<const media::Image> image(std::string_view expression);
    /// The placeholder if it is missing or broken.
    std::shared_ptr<const media::Model> model(std::string_view name);
    /// Empty if it is missing.
    std::shared_ptr<const std::string> file(std::string_view name);

    /// Those of the first library. Pushed files are added by themselves.
    void set_translations(std::shared_ptr<const media::Translations> translations);
    /// Into the player's language. Colour escapes stay.
    std::string translate(std::string_view text) const;

    /// Whether the server sent it, as opposed to a stock texture or nothing.
    bool from_server(std::string_view name) const;
    /// For jobs of your own, and for listing names. Never null.
    const std::shared_ptr<const media::Library>& library() const { return library_; }
    /// Whether a worker is still on some request.
    bool busy() const;

private:
    struct Shelves;

    std::shared_ptr<const media::Library> library_;
    std::unique_ptr<Shelves> shelves_;
};

}  // namespace goanna::client

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "media/image.h"
#include "media/library.h"

namespace goanna::media {

constexpr int kMaxTextureNesting = 16;
/// Work is counted in pixels read, written or decoded.
constexpr uint64_t kMaxWorkPerTexture = uint64_t{1} << 27;
constexpr uint64_t kMaxTextureWork = uint64_t{1} << 32;
constexpr size_t kMaxDecodedPixels = size_t{8} << 20;
constexpr size_t kMaxTextureWarnings = 100;

/// Stands in for a texture that is missing or broken.
Image placeholder_image();

/// Turns Luanti's texture expressions, which are untrusted, into images. For one thread at a time.
class Textures {
public:
    /// `library` must outlive it. Once `work` is spent, every texture is the placeholder.
    explicit Textures(const Library& library, uint64_t work = kMaxTextureWork)
        : library_(library), work_left_(work) {}

    /// A missing or broken file, or else the whole of a bad expression, becomes the placeholder and
    /// one line in the log.
    Image evaluate(std::string_view expression);

    /// How many different warnings there were, up to kMaxTextureWarnings.
    size_t warnings() const { return warned_.size(); }
    /// How many times a file was needed that the library lacks.
    size_t misses() const { return misses_; }

private:
    class Evaluation;

    void warn(std::string_view texture, std::string_view problem);

    const Library& library_;
    uint64_t work_left_;
    std::map<std::string, Image, std::less<>> decoded_;
    size_t decoded_pixels_ = 0, misses_ = 0;
    std::set<std::string> warned_;
};

}  // namespace goanna::media

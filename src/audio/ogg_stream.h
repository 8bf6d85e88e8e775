#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace goanna::audio {

constexpr int kMaxSampleRate = 192000;

using File = std::shared_ptr<const std::string>;

/// Decodes an untrusted Ogg Vorbis file a piece at a time, so its length costs no memory.
class OggStream {
public:
    /// With `mono`, two channels are mixed into one. Throws DecodeError.
    OggStream(File file, bool mono);
    ~OggStream();

    int channels() const;
    int rate() const;
    double seconds() const;

    void seek(double second);
    /// Up to `frames` frames, interleaved. Fewer means the end, or damage.
    std::vector<int16_t> read(size_t frames, bool loop);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace goanna::audio

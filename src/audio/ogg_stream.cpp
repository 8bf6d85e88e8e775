#include "audio/ogg_stream.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace goanna::audio {
namespace {

/// In one read, so that a loop of a few samples cannot keep the decoder seeking.
constexpr int kMaxRewinds = 64;

struct Cursor {
    File file;
    size_t offset = 0;
};

size_t read_bytes(void* target, size_t size, size_t count, void* source) {
    auto& [file, offset] = *static_cast<Cursor*>(source);
    const size_t copied = file->copy(static_cast<char*>(target), size * count, offset);
    offset += copied;
    return copied / size;
}

int seek_bytes(void* source, ogg_int64_t distance, int whence) {
    auto& [file, offset] = *static_cast<Cursor*>(source);
    const size_t from_end = whence == SEEK_END ? file->size() : 0;
    const size_t target = (whence == SEEK_CUR ? offset : from_end) + distance;
    if (target > file->size()) return -1;
    offset = target;
    return 0;
}

long tell_bytes(void* source) {
    return static_cast<long>(static_cast<Cursor*>(source)->offset);
}

int16_t to_sample(float value) {
    return static_cast<int16_t>(std::fmin(std::fmax(value, -1.F), 1.F) * INT16_MAX);
}

}  // namespace

struct OggStream::State {
    ~State() { ov_clear(&ogg); }

    Cursor cursor;
    OggVorbis_File ogg{};
    int channels = 0, rate = 0;
};

OggStream::OggStream(File file, bool mono) : state_(std::make_unique<State>()) {
    state_->cursor.file = std::move(file);
    if (ov_open_callbacks(&state_->cursor, &state_->ogg, nullptr, 0,
                          {read_bytes, seek_bytes, nullptr, tell_bytes}) != 0) {
        throw DecodeError("it is not an Ogg Vorbis file");
    }
    const vorbis_info& info = *ov_info(&state_->ogg, 0);
    if (info.channels > 2 || info.rate > kMaxSampleRate) {
        throw DecodeError("it has {} channels at {} Hz; the most is 2 at {}", info.channels,
                          info.rate, kMaxSampleRate);
    }
    state_->channels = mono ? 1 : info.channels;
    state_->rate = static_cast<int>(info.rate);
}

OggStream::~OggStream() = default;

int OggStream::channels() const {
    return state_->channels;
}

int OggStream::rate() const {
    return state_->rate;
}

double OggStream::seconds() const {
    return std::max(ov_time_total(&state_->ogg, -1), 0.0);
}

void OggStream::seek(double second) {
    ov_time_seek(&state_->ogg, second);
}

std::vector<int16_t> OggStream::read(size_t frames, bool loop) {
    OggVorbis_File* ogg = &state_->ogg;
    std::vector<int16_t> samples;
    samples.reserve(frames * channels());
    for (int rewinds = 0; frames > 0;) {
        float** planes = nullptr;
        const long count = ov_read_float(ogg, &planes, static_cast<int>(frames), nullptr);
        if (count <= 0) {
            if (!loop || ++rewinds > kMaxRewinds || ov_pcm_seek(ogg, 0) != 0) break;
            continue;
        }
        // A chained file may change its number of channels on the way.
        const float *left = planes[0], *right = planes[ov_info(ogg, -1)->channels > 1 ? 1 : 0];
        for (long i = 0; i < count; ++i) {
            samples.push_back(to_sample(channels() == 1 ? (left[i] + right[i]) / 2 : left[i]));
            if (channels() == 2) samples.push_back(to_sample(right[i]));
        }
        frames -= count;
    }
    return samples;
}

}  // namespace goanna::audio

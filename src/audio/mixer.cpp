#include "audio/mixer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/log.h"

namespace goanna::audio {
namespace {

/// Each voice has a second decoded ahead of it, in quarters.
constexpr int kPiecesAhead = 4;
constexpr float kMinPitch = 1.F / 64, kMaxPitch = 8;

}  // namespace

std::vector<std::string> variants_of(const std::string& name,
                                     const std::function<bool(const std::string&)>& exists) {
    std::vector<std::string> files{name + ".ogg"};
    for (int i = 0; i <= 9; ++i) files.push_back(fmt::format("{}.{}.ogg", name, i));
    std::erase_if(files, std::not_fn(exists));
    return files;
}

void Mixer::run(Play play) {
    if (play.id) std::erase_if(sounds_, [&](const Sound& old) { return old.play.id == play.id; });
    play.gain = std::max(0.F, play.gain);
    play.pitch = play.pitch > 0 ? std::clamp(play.pitch, kMinPitch, kMaxPitch) : 1;
    play.fade = std::max(0.F, play.fade);

    Sound sound{.stream = open(play), .gain = play.fade > 0 ? 0 : play.gain};
    if (sound.stream && make_room()) sound.voice = device_->make_voice();
    sound.play = std::move(play);
    if (!sound.voice || !sustain(sound)) return report(sound.play);
    sounds_.push_back(std::move(sound));
}

void Mixer::run(Stop stop) {
    end_if([&](const Sound& sound) { return sound.play.id == stop.id; });
}

void Mixer::run(Fade fade) {
    if (fade.step == 0) return;
    for (Sound& sound : sounds_) {
        if (sound.play.id != fade.id) continue;
        sound.play.fade = std::abs(fade.step);
        sound.play.gain = std::max(0.F, fade.gain);
    }
}

void Mixer::step(float seconds, const ObjectPositions& objects) {
    end_if([&](Sound& sound) {
        Play& play = sound.play;
        const float most = play.fade * seconds;
        sound.gain = std::clamp(play.gain, sound.gain - most, sound.gain + most);
        if (play.fade > 0 && play.gain == 0 && sound.gain == 0) return true;
        if (const auto object = objects.find(play.object); object != objects.end()) {
            play.position = object->second;
        }
        return !sustain(sound);
    });
}

std::vector<int32_t> Mixer::take_finished() {
    return std::exchange(finished_, {});
}

std::set<uint16_t> Mixer::followed_objects() const {
    std::set<uint16_t> objects;
    for (const Sound& sound : sounds_) {
        if (sound.play.object != 0) objects.insert(sound.play.object);
    }
    return objects;
}

std::unique_ptr<OggStream> Mixer::open(const Play& play) {
    const File file = device_ && play.file ? play.file() : nullptr;
    if (!file) return nullptr;
    try {
        // Only a mono sound can be placed.
        auto stream = std::make_unique<OggStream>(file, play.position.has_value());
        const double length = stream->seconds();
        if (length == 0 || (!play.loop && play.start_s >= length)) return nullptr;
        double start = play.loop ? std::fmod(play.start_s, length) : play.start_s;
        if (start < 0) start += length;
        if (start > 0) stream->seek(start);
        return stream;
    } catch (const DecodeError& error) {
        if (broken_.insert(play.name).second) {
            log::warning("cannot play the sound {}: {}", play.name, error.what());
        }
        return nullptr;
    }
}

bool Mixer::make_room() {
    if (sounds_.size() < kMaxVoices) return true;
    const auto oldest = std::ranges::find_if(sounds_, [](auto& sound) { return !sound.play.loop; });
    if (oldest == sounds_.end()) return false;
    report(oldest->play);
    sounds_.erase(oldest);
    return true;
}

bool Mixer::sustain(Sound& sound) {
    OggStream& stream = *sound.stream;
    sound.voice->set(sound.gain, sound.play.pitch, sound.play.position);
    for (int piece = sound.voice->backlog(); piece < kPiecesAhead && !sound.exhausted; ++piece) {
        const auto samples = stream.read(stream.rate() / kPiecesAhead + 1, sound.play.loop);
        sound.exhausted = samples.empty();
        if (!sound.exhausted) sound.voice->feed(samples, stream.channels(), stream.rate());
    }
    return !sound.exhausted || sound.voice->backlog() > 0;
}

void Mixer::report(const Play& play) {
    if (play.id) finished_.push_back(*play.id);
}

void Mixer::end_if(const std::function<bool(Sound&)>& ends) {
    std::erase_if(sounds_, [&](Sound& sound) {
        if (!ends(sound)) return false;
        report(sound.play);
        return true;
    });
}

}  // namespace goanna::audio

#include "world/object_animation.h"

#include <algorithm>
#include <cmath>

namespace goanna::world {

Playback Playback::of(float from, float to, float frames_per_second) {
    Playback playback{std::min(from, to), std::max(from, to), frames_per_second};
    playback.frame = frames_per_second >= 0 ? playback.first : playback.last;
    return playback;
}

void Playback::advance(float seconds) {
    age += seconds;
    frame += frames_per_second * seconds;
    if (!loops) frame = std::clamp<double>(frame, first, last);
}

float Playback::frame_in(float track_end) const {
    const double end = std::min(last, track_end), start = std::min<double>(first, end);
    if (!loops || end == start) return std::clamp(frame, start, end);
    return frame - std::floor((frame - start) / (end - start)) * (end - start);
}

int SpriteAnimation::frame() const {
    if (frames <= 1) return 0;
    return static_cast<int>(std::fmod(age / std::max(frame_seconds, 0.001F), frames));
}

void ObjectAnimation::advance(float seconds) {
    for (auto& track : tracks) track.second.advance(seconds);
    if (local) local->advance(seconds);
    for (auto& bone : bones) bone.second.age += seconds;
    sprite.age += seconds;
    flash_seconds = std::max(flash_seconds - seconds, 0.F);
}

}  // namespace goanna::world

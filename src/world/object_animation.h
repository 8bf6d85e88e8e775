#pragma once

// The parts of an object that change with time.

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <string>
#include <variant>

namespace goanna::world {

/// Of one object. Further ones are ignored.
constexpr size_t kMaxTracks = 32, kMaxBoneOverrides = 256;

/// Where the server last put an object, carried on since. What shows trails it.
struct ObjectMotion {
    glm::dvec3 position{0};
    glm::vec3 acceleration{0}, rotation{0};
    /// Seconds between the server's updates.
    float interval = 0;
    /// Degrees per second on each axis, to reach `rotation` before the next update.
    glm::vec3 turn_rate{0};
    /// Radians gathered from automatic_rotate.
    float spin = 0;
    float since_footstep = 0;
};

/// A track of a model, by number from 0 or by name.
using TrackId = std::variant<int, std::string>;

struct Playback {
    float first = 0, last = 0, frames_per_second = 0, blend_seconds = 0;
    bool loops = true;
    int priority = 0;
    /// Not wrapped, as the model's length is not known here.
    double frame = 0;
    float age = 0;

    /// Starts at the end from which its speed leads away.
    static Playback of(float from, float to, float frames_per_second);
    void advance(float seconds);
    /// Within a track that ends at `track_end`.
    float frame_in(float track_end) const;
    float blend() const { return age < blend_seconds ? age / blend_seconds : 1; }
};

struct BoneCommand {
    struct Part {
        glm::vec3 from{0}, to{0};
        float seconds = 0;
        bool absolute = false;

        float progress(float since) const { return since < seconds ? since / seconds : 1; }
    };
    /// In model units and degrees.
    Part position, rotation, scale{glm::vec3(1), glm::vec3(1)};
    float age = 0;
};

struct SpriteAnimation {
    /// Column and row. Empty leaves it to the properties.
    std::optional<glm::ivec2> cell;
    int frames = 1;
    float frame_seconds = 0.2F;
    /// Whether the column depends on the side from which it is seen.
    bool directional = false;
    double age = 0;

    int frame() const;
};

struct ObjectAnimation {
    std::map<TrackId, Playback> tracks;
    /// The local player's own choice, which hides `tracks`.
    std::optional<Playback> local;
    std::map<std::string, BoneCommand> bones;
    SpriteAnimation sprite;
    std::string texture_modifier;
    /// While positive, the damage modifier applies too.
    float flash_seconds = 0;

    void advance(float seconds);
};

}  // namespace goanna::world

#pragma once

#include <functional>
#include <map>
#include <set>
#include <variant>

#include "audio/device.h"
#include "audio/ogg_stream.h"

namespace goanna::audio {

/// With this many playing, the oldest sound that does not loop gives way to a new one.
constexpr size_t kMaxVoices = 128;

struct Play {
    /// The server's, by which it is stopped, faded and reported.
    std::optional<int32_t> id;
    /// For the log.
    std::string name;
    /// Called by the mixer, so it may wait for the disk. Without a file, the sound ends at once.
    std::function<File()> file;
    float gain = 1, pitch = 1;
    /// Gain per second to fade in at; 0 starts at once.
    float fade = 0;
    /// Negative counts from the end.
    float start_s = 0;
    bool loop = false;
    std::optional<glm::vec3> position;
    /// The object that it follows, or 0.
    uint16_t object = 0;
};

struct Stop {
    int32_t id = 0;
};

struct Fade {
    int32_t id = 0;
    /// Gain per second, of either sign, and the gain to end at. A sound that reaches 0 ends.
    float step = 0, gain = 0;
};

using Command = std::variant<Play, Stop, Fade>;
using ObjectPositions = std::map<uint16_t, glm::vec3>;

/// Those of NAME.ogg and NAME.0.ogg to NAME.9.ogg that exist.
std::vector<std::string> variants_of(const std::string& name,
                                     const std::function<bool(const std::string&)>& exists);

/// The sounds that are playing, and the rules by which they start, change and end.
class Mixer {
public:
    /// Without a device, every sound ends at once.
    explicit Mixer(Device* device) : device_(device) {}

    void run(Play play);
    void run(Stop stop);
    void run(Fade fade);
    /// Fades, moves and feeds the voices. Call it many times a second.
    void step(float seconds, const ObjectPositions& objects);

    /// The ids of the sounds that have ended since the last call.
    std::vector<int32_t> take_finished();
    std::set<uint16_t> followed_objects() const;

private:
    struct Sound {
        Play play;
        std::unique_ptr<OggStream> stream;
        std::unique_ptr<Voice> voice;
        /// It moves towards `play.gain` at the rate `play.fade`.
        float gain = 0;
        bool exhausted = false;
    };

    std::unique_ptr<OggStream> open(const Play& play);
    bool make_room();
    /// Returns whether there is more to hear.
    static bool sustain(Sound& sound);
    void report(const Play& play);
    void end_if(const std::function<bool(Sound&)>& ends);

    Device* device_;
    /// Oldest first.
    std::vector<Sound> sounds_;
    std::vector<int32_t> finished_;
    std::set<std::string> broken_;
};

}  // namespace goanna::audio

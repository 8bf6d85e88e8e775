#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <span>

namespace goanna::audio {

/// Positions are in nodes, on Luanti's axes.
struct Listener {
    glm::vec3 position{0}, forward{0, 0, 1}, up{0, 1, 0};
    float volume = 1;
};

/// One sound on a device. It plays what it is fed, and stops when destroyed.
class Voice {
public:
    virtual ~Voice() = default;

    /// A voice without a position is heard alike everywhere.
    virtual void set(float gain, float pitch, std::optional<glm::vec3> position) = 0;
    virtual void feed(std::span<const int16_t> samples, int channels, int rate) = 0;
    /// How many of the pieces that it was fed are still to be heard.
    virtual int backlog() = 0;
};

class Device {
public:
    virtual ~Device() = default;

    virtual void set_listener(const Listener& listener) = 0;
    /// Null if the device has no more. Must not outlive it.
    virtual std::unique_ptr<Voice> make_voice() = 0;
};

/// Keeps the sound libraries' complaints off standard error. Call it before any thread starts.
void quieten_drivers();

/// OpenAL's default device, or null. May take seconds.
std::unique_ptr<Device> open_device();

}  // namespace goanna::audio

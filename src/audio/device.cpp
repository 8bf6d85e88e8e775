#include "audio/device.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>

#include "base/log.h"

namespace goanna::audio {
namespace {

/// Games are tuned for a sound that has its nominal gain this many nodes away.
constexpr float kNominalDistance = 3;

/// OpenAL's axes are right-handed.
glm::vec3 mirrored(glm::vec3 v) {
    return {-v.x, v.y, v.z};
}

class OpenAlVoice : public Voice {
public:
    explicit OpenAlVoice(ALuint source) : source_(source) {}
    ~OpenAlVoice() override {
        alSourceStop(source_);
        drop_played();
        alDeleteSources(1, &source_);
    }

    void set(float gain, float pitch, std::optional<glm::vec3> position) override {
        const glm::vec3 place = mirrored(position.value_or(glm::vec3(0)));
        alSourcei(source_, AL_SOURCE_RELATIVE, position ? AL_FALSE : AL_TRUE);
        alSource3f(source_, AL_POSITION, place.x, place.y, place.z);
        alSourcef(source_, AL_GAIN, position ? gain * kNominalDistance : gain);
        alSourcef(source_, AL_PITCH, pitch);
    }

    void feed(std::span<const int16_t> samples, int channels, int rate) override {
        ALuint buffer = 0;
        alGenBuffers(1, &buffer);
        alBufferData(buffer, channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
                     static_cast<ALsizei>(samples.size_bytes()), rate);
        drop_played();
        alSourceQueueBuffers(source_, 1, &buffer);
        if (get(AL_SOURCE_STATE) != AL_PLAYING) alSourcePlay(source_);
    }

    int backlog() override { return get(AL_BUFFERS_QUEUED) - get(AL_BUFFERS_PROCESSED); }

private:
    int get(ALenum what) const {
        ALint value = 0;
        alGetSourcei(source_, what, &value);
        return value;
    }

    void drop_played() const {
        for (int count = get(AL_BUFFERS_PROCESSED); count > 0; --count) {
            ALuint buffer = 0;
            alSourceUnqueueBuffers(source_, 1, &buffer);
            alDeleteBuffers(1, &buffer);
        }
    }

    ALuint source_;
};

class OpenAlDevice : public Device {
public:
    OpenAlDevice(ALCdevice* device, ALCcontext* context) : device_(device), context_(context) {
        alcMakeContextCurrent(context_);
    }
    ~OpenAlDevice() override {
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    void set_listener(const Listener& listener) override {
        const glm::vec3 place = mirrored(listener.position);
        const glm::vec3 at = mirrored(listener.forward), up = mirrored(listener.up);
        alListener3f(AL_POSITION, place.x, place.y, place.z);
        alListenerfv(AL_ORIENTATION, std::array{at.x, at.y, at.z, up.x, up.y, up.z}.data());
        alListenerf(AL_GAIN, listener.volume);
    }

    std::unique_ptr<Voice> make_voice() override {
        ALuint source = 0;
        alGetError();
        alGenSources(1, &source);
        return alGetError() == AL_NO_ERROR ? std::make_unique<OpenAlVoice>(source) : nullptr;
    }

private:
    ALCdevice* device_;
    ALCcontext* context_;
};

void ignore_complaint(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                      const char* /*format*/, ...) {}

/// ALSA, which OpenAL loads if it is there, prints a page about each card that is missing.
void quieten_alsa() {
    void* alsa = dlopen("libasound.so.2", RTLD_LAZY);
    void* setter = alsa ? dlsym(alsa, "snd_lib_error_set_handler") : nullptr;
    if (setter) reinterpret_cast<int (*)(decltype(&ignore_complaint))>(setter)(ignore_complaint);
}

}  // namespace

void quieten_drivers() {
    setenv("ALSOFT_LOGLEVEL", "0", 0);
}

std::unique_ptr<Device> open_device() {
    quieten_alsa();
    ALCdevice* device = alcOpenDevice(nullptr);
    ALCcontext* context = device ? alcCreateContext(device, nullptr) : nullptr;
    if (context) return std::make_unique<OpenAlDevice>(device, context);
    if (device) alcCloseDevice(device);
    log::info("there is no sound device, so the game is silent");
    return nullptr;
}

}  // namespace goanna::audio

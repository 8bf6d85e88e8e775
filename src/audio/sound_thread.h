#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "audio/mixer.h"

namespace goanna::audio {

/// Past this many waiting, a new sound ends at once; past twice as many, any command is dropped.
constexpr size_t kMaxWaitingCommands = 1024;

/// Opens the device, decodes and runs a Mixer on a thread of its own. No call waits for that work.
class SoundThread {
public:
    struct News {
        std::vector<int32_t> finished;
        std::set<uint16_t> followed_objects;
    };

    /// `open` gives the device, or null.
    explicit SoundThread(std::function<std::unique_ptr<Device>()> open);
    ~SoundThread();

    void submit(Command command);
    /// Each frame: says where things are, and takes what has happened.
    News exchange(const Listener& listener, ObjectPositions objects);

private:
    void run(Device* device);

    std::mutex mutex_;
    std::condition_variable wake_;
    std::vector<Command> commands_;
    Listener listener_;
    ObjectPositions objects_;
    News news_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace goanna::audio

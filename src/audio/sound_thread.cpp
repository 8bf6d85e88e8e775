#include "audio/sound_thread.h"

#include <utility>

namespace goanna::audio {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds kStep{20};

}  // namespace

SoundThread::SoundThread(std::function<std::unique_ptr<Device>()> open)
    : thread_([this, open = std::move(open)] { run(open().get()); }) {}

SoundThread::~SoundThread() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void SoundThread::submit(Command command) {
    const std::lock_guard lock(mutex_);
    const Play* play = std::get_if<Play>(&command);
    if (commands_.size() < (play ? 1 : 2) * kMaxWaitingCommands) {
        commands_.push_back(std::move(command));
    } else if (play && play->id) {
        news_.finished.push_back(*play->id);
    }
}

SoundThread::News SoundThread::exchange(const Listener& listener, ObjectPositions objects) {
    const std::lock_guard lock(mutex_);
    listener_ = listener;
    objects_ = std::move(objects);
    if (!commands_.empty()) wake_.notify_one();
    return {std::exchange(news_.finished, {}), news_.followed_objects};
}

void SoundThread::run(Device* device) {
    Mixer mixer(device);
    Clock::time_point last = Clock::now();
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        device ? void(wake_.wait_for(lock, kStep)) : wake_.wait(lock);
        std::vector<Command> commands = std::exchange(commands_, {});
        const Listener listener = listener_;
        const ObjectPositions objects = objects_;
        lock.unlock();

        if (device) device->set_listener(listener);
        const Clock::time_point now = Clock::now();
        mixer.step(std::chrono::duration<float>(now - std::exchange(last, now)).count(), objects);
        for (Command& command : commands) {
            std::visit([&](auto& order) { mixer.run(std::move(order)); }, command);
        }

        lock.lock();
        for (const int32_t id : mixer.take_finished()) news_.finished.push_back(id);
        news_.followed_objects = mixer.followed_objects();
    }
}

}  // namespace goanna::audio

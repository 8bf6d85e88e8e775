#pragma once

#include <deque>
#include <optional>

#include "media/download.h"

namespace goanna::media {

/// Past either, the files pushed longest ago are forgotten.
constexpr size_t kMaxPushedFiles = 16384, kMaxPushedBytes = size_t{256} << 20;
/// Past it, a push is ignored.
constexpr size_t kMaxWaitingPushes = 16384;
constexpr size_t kMaxPushesAtOnce = 64;
/// A server says nothing of a file that it no longer has.
constexpr double kPushSilenceSeconds = 30;

/// Fetches the files that a server adds during play, in order. For one thread, which it never
/// blocks.
class Pushes {
public:
    struct News {
        /// To request from the server.
        std::vector<std::string> wanted;
        /// To acknowledge, whether or not the file came.
        std::vector<uint32_t> tokens;
        /// If it is set, `arrived` names what is new in it.
        std::shared_ptr<const Library> library;
        std::vector<std::string> arrived;
    };

    explicit Pushes(Executor& executor) : executor_(executor) {}

    /// Pushes wait until this is called. Their files are laid over `announced`.
    void start(std::shared_ptr<const Library> announced, MediaSources sources);

    void add(AnnouncedFile file, uint32_t token);
    void receive(std::string_view name, std::string content);

    /// Call every frame.
    News poll(double now);

private:
    struct Push {
        AnnouncedFile file;
        uint32_t token = 0;
    };

    void begin_batch();
    void end_batch(News& news);
    void forget(const std::string& name);

    Executor& executor_;
    std::shared_ptr<const Library> announced_;
    MediaSources sources_;
    std::deque<Push> waiting_;
    std::vector<Push> batch_;
    std::optional<Download> download_;
    size_t files_done_ = 0;
    double moved_at_ = 0;

    Library::Entries pushed_;
    std::deque<std::string> oldest_first_;
    size_t bytes_ = 0;
};

}  // namespace goanna::media

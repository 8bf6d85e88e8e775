#pragma once

#include <optional>
#include <string>

#include "far/feed.h"
#include "far/pack_wire.h"

namespace goanna::far {

/// Seconds without a word, while answers are owed, until the line is opened anew.
constexpr double kPackSilence = 30;
/// Seconds until a line that the server closed is opened again. It doubles up to the figure above.
constexpr double kFirstPackReopen = 1;

/// The private channel: opens it, acknowledges what comes, and notices when it has gone dead.
class PackLine {
public:
    explicit PackLine(FeedContext& context);

    const std::string& channel() const { return channel_; }
    bool is_open() const { return open_; }
    /// Whether the server has closed it since it last sent anything else.
    bool is_failing() const { return failures_ > 0; }

    void note(const PackReply& reply, double now);
    /// Returns whether the line was opened just now, so that the server knows of no request.
    bool update(bool owed_answers, double now);
    /// Dropped unless the line is open.
    void send(std::string text);

private:
    FeedContext& context_;
    std::string channel_;
    bool open_ = false;
    int failures_ = 0;
    double open_at_ = 0, heard_at_ = 0;
    std::optional<double> updated_at_;
    /// Seconds between updates, smoothed.
    double frame_ = 0;
    std::optional<uint32_t> receipt_;
};

}  // namespace goanna::far

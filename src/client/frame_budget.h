#pragma once

#include <algorithm>

namespace goanna::client {

/// Shares out the main thread's time in one frame. All are in thread_cpu_seconds().
class FrameBudget {
public:
    /// For a while after a node has changed, uploads hurry.
    static constexpr double kEditHurrySeconds = 1;

    /// Until the land has first settled, `filling` it matters more than a frame's length.
    FrameBudget(double start, double last_frame_seconds, bool filling)
        : overtime_(last_frame_seconds * kPlayShareOfFrame),
          messages_until_(start + kMessageSeconds * (filling ? kFillingFactor : 1)),
          messages_at_most_(messages_until_ + overtime_),
          update_until_(start + kUpdateSeconds * (filling ? kFillingFactor : 1)) {}

    bool allows_message(double now) const { return now < messages_until_; }
    /// Messages other than land are not counted, up to a point, or a slow renderer would fall ever
    /// further behind a busy server.
    void excuse(double seconds) {
        messages_until_ = std::min(messages_until_ + seconds, messages_at_most_);
    }
    /// Uploads get a little however long objects and the interface took.
    double upload_deadline(double now, bool hurry) const {
        return std::max(update_until_, now + kLeastUploadSeconds + (hurry ? overtime_ : 0));
    }

private:
    static constexpr double kMessageSeconds = 0.0006, kUpdateSeconds = 0.0012;
    static constexpr double kLeastUploadSeconds = 0.0004;
    static constexpr double kPlayShareOfFrame = 0.25, kFillingFactor = 5;

    double overtime_, messages_until_, messages_at_most_, update_until_;
};

}  // namespace goanna::client

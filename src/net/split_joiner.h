#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/bytes.h"
#include "net/clock.h"

namespace goanna::net {

/// Joins the chunks of messages that were too large for one datagram.
class SplitJoiner {
public:
    /// `limit` bounds the bytes of all incomplete messages together.
    explicit SplitJoiner(size_t limit) : limit_(limit) {}

    /// Reads a split packet after its type byte, and returns the message that it completes.
    /// Throws DecodeError if it is malformed or does not fit.
    std::optional<std::string> add(ByteReader& packet, Time now);
    /// Drops the incomplete messages that were begun before `cutoff`.
    void expire(Time cutoff);

private:
    struct Partial {
        uint16_t count = 0;
        Time begun{};
        size_t cost = 0;
        std::map<uint16_t, std::string> chunks;
    };

    size_t limit_;
    size_t cost_ = 0;
    std::map<uint16_t, Partial> partials_;
};

}  // namespace goanna::net

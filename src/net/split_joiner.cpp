#include "net/split_joiner.h"

#include "base/error.h"
#include "net/reliable.h"

namespace goanna::net {

std::optional<std::string> SplitJoiner::add(ByteReader& packet, Time now) {
    const uint16_t sequence = packet.u16();
    const uint16_t count = packet.u16();
    const uint16_t index = packet.u16();
    const std::string_view chunk = packet.rest();
    if (index >= count) throw DecodeError("a split message has chunk {} of {}", index, count);
    const size_t cost = chunk.size() + kEntryOverheadBytes;
    if (cost_ + cost > limit_) throw DecodeError("split messages exceed {} bytes", limit_);

    Partial& partial = partials_.try_emplace(sequence, Partial{count, now}).first->second;
    if (partial.count != count) {
        throw DecodeError("a split message has both {} and {} chunks", partial.count, count);
    }
    if (!partial.chunks.try_emplace(index, chunk).second) return std::nullopt;
    partial.cost += cost;
    cost_ += cost;
    if (partial.chunks.size() < count) return std::nullopt;

    std::string message;
    message.reserve(partial.cost - count * kEntryOverheadBytes);
    for (const auto& entry : partial.chunks) message += entry.second;
    cost_ -= partial.cost;
    partials_.erase(sequence);
    return message;
}

void SplitJoiner::expire(Time cutoff) {
    std::erase_if(partials_, [&](const auto& entry) {
        if (entry.second.begun >= cutoff) return false;
        cost_ -= entry.second.cost;
        return true;
    });
}

}  // namespace goanna::net

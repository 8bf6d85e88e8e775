#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace goanna::render {

/// Hands out ranges of a fixed number of slots, first fit, and joins those given back.
class RangeAllocator {
public:
    explicit RangeAllocator(uint32_t capacity) : capacity_(capacity), free_{{0, capacity}} {}

    std::optional<uint32_t> allocate(uint32_t count) {
        if (count > capacity_ - used_ || count >= smallest_refused_) return std::nullopt;
        for (const auto& gap : free_) {
            const auto [start, length] = gap;
            if (length < count) continue;
            free_.erase(start);
            if (length > count) free_.emplace(start + count, length - count);
            used_ += count;
            return start;
        }
        smallest_refused_ = count;
        return std::nullopt;
    }

    void release(uint32_t start, uint32_t count) {
        used_ -= count;
        smallest_refused_ = UINT32_MAX;
        if (const auto after = free_.find(start + count); after != free_.end()) {
            count += after->second;
            free_.erase(after);
        }
        const auto next = free_.lower_bound(start);
        if (next != free_.begin() && std::prev(next)->first + std::prev(next)->second == start) {
            std::prev(next)->second += count;
        } else {
            free_.emplace(start, count);
        }
    }

    bool unused() const { return used_ == 0; }

private:
    uint32_t capacity_, used_ = 0;
    /// Saves searching a full page again for every upload.
    uint32_t smallest_refused_ = UINT32_MAX;
    std::map<uint32_t, uint32_t> free_;
};

}  // namespace goanna::render

#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <queue>
#include <vector>

namespace goanna::bake {

/// Cells by height, and by index among equals, so that the order is the same everywhere.
class LowestFirst {
public:
    bool empty() const { return heap_.empty(); }

    void push(float height, int cell) {
        const auto bits = std::bit_cast<uint32_t>(height);
        const uint64_t sortable = bits >> 31 ? ~bits : bits | 1u << 31;
        heap_.push(sortable << 32 | static_cast<uint32_t>(cell));
    }

    int pop() {
        const auto cell = static_cast<int>(heap_.top() & UINT32_MAX);
        heap_.pop();
        return cell;
    }

private:
    std::priority_queue<uint64_t, std::vector<uint64_t>, std::greater<>> heap_;
};

}  // namespace goanna::bake

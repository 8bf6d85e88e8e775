#pragma once

#include <atomic>
#include <functional>
#include <string_view>
#include <thread>
#include <vector>

#include "bake/grid.h"

namespace goanna::bake {

/// How a long job runs. Nothing here changes its result.
struct Work {
    int threads = 1;
    /// Hears of each stage as it starts, with the share of the job that is done.
    std::function<void(std::string_view stage, float done)> progress = [](std::string_view, float) {
    };

    /// For a step that takes the job from `from` to `to`. Must not outlive this.
    Work part(float from, float to) const {
        return {threads, [this, from, to](std::string_view stage, float done) {
                    progress(stage, mix(from, to, done));
                }};
    }

    /// Calls `visit(x, z)` for every pixel of `grid`, in any order. It must not throw.
    template <typename T, typename Visit>
    void each_pixel(const Grid<T>& grid, Visit visit) const {
        std::atomic<int> next_row = 0;
        const auto take_rows = [&] {
            for (int z = next_row++; z < grid.height; z = next_row++) {
                for (int x = 0; x < grid.width; ++x) visit(x, z);
            }
        };
        std::vector<std::jthread> others;
        for (int i = 1; i < threads; ++i) others.emplace_back(take_rows);
        take_rows();
    }

    /// The field of `value(x, z)`.
    template <typename Value>
    Field field(int width, int height, Value value) const {
        Field result(width, height);
        each_pixel(result, [&](int x, int z) { result(x, z) = value(x, z); });
        return result;
    }
};

}  // namespace goanna::bake

#include "client/snapshots.h"

#include <ctime>
#include <glm/vec3.hpp>

#include "base/files.h"
#include "base/log.h"
#include "media/image_codec.h"

namespace goanna::client {
namespace {

std::filesystem::path unused_name(const std::filesystem::path& folder, std::time_t when) {
    std::tm local{};
    char stamp[32];
    std::strftime(stamp, sizeof stamp, "%Y-%m-%d_%H-%M-%S", localtime_r(&when, &local));
    std::filesystem::path path = folder / fmt::format("{}.png", stamp);
    for (int copy = 2; std::filesystem::exists(path); ++copy)
        path = folder / fmt::format("{}_{}.png", stamp, copy);
    return path;
}

}  // namespace

media::Image shrink(const media::Image& image, int width) {
    const int step = std::clamp(image.width / width, 1, image.height);
    auto small = media::Image::filled(image.width / step, image.height / step);
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            glm::ivec3 sum(0);
            for (int i = 0; i < step * step; ++i) {
                const Rgba pixel = image.at(x * step + i % step, y * step + i / step);
                sum += glm::ivec3(pixel.r, pixel.g, pixel.b);
            }
            const glm::vec<3, uint8_t> mean(sum / (step * step));
            small.at(x, y) = {mean.r, mean.g, mean.b};
        }
    }
    return small;
}

void Snapshots::save_screenshot(media::Image image) {
    if (unwritten_ >= kMaxUnwrittenSnapshots)
        return news_.post("Earlier screenshots are still being saved");
    ++unwritten_;
    writer_.submit([this, held = std::move(image), when = std::time(nullptr)] {
        try {
            const std::filesystem::path path = unused_name(folder_, when);
            write_file(path, media::encode_png(held));
            news_.post(fmt::format("Saved {}", path.string()));
        } catch (const std::exception& fault) {
            news_.post(fmt::format("The screenshot is not saved: {}", fault.what()));
        }
        --unwritten_;
    });
}

void Snapshots::save_preview(media::Image image, const std::filesystem::path& file) {
    writer_.submit([held = std::move(image), file] {
        try {
            write_file(file, media::encode_png(shrink(held, kPreviewWidth)), {.durable = false});
        } catch (const std::exception& fault) {
            log::warning("the world's picture is not saved: {}", fault.what());
        }
    });
}

}  // namespace goanna::client

#include "client/capture.h"

#include <fmt/core.h>

#include <bit>

#include "base/files.h"
#include "media/image_codec.h"

namespace goanna::client {

std::string encode_pfm(const render::DepthImage& image) {
    static_assert(std::endian::native == std::endian::little);
    std::string file = fmt::format("Pf\n{} {}\n-1.0\n", image.width, image.height);
    return file.append(reinterpret_cast<const char*>(image.distances.data()),
                       image.distances.size() * sizeof(float));
}

std::optional<std::string> numbered_name(const std::string& name, int number) {
    constexpr std::string_view kMark = "%05d";
    const size_t at = name.rfind(kMark);
    if (at == std::string::npos) return std::nullopt;
    return std::string(name).replace(at, kMark.size(), fmt::format("{:05}", number));
}

void Capture::write_numbered(const render::Renderer& renderer) {
    write(renderer, numbered_name(screenshot_, frames_).value_or(""),
          numbered_name(depth_, frames_).value_or(""));
    ++frames_;
    wait_until(kMaxUnwrittenFrames);
}

void Capture::finish(const render::Renderer& renderer) {
    const auto plain = [](const std::string& name) { return numbered_name(name, 0) ? "" : name; };
    write(renderer, plain(screenshot_), plain(depth_));
    wait_until(0);
}

void Capture::write(const render::Renderer& renderer, const std::string& screenshot,
                    const std::string& depth) {
    const auto queue = [&](const std::string& name, auto image, auto encode) {
        const auto task =
            std::make_shared<std::packaged_task<void()>>([name, encode, held = std::move(image)] {
                write_file(name, encode(held), {.durable = false});
            });
        unwritten_.push_back(task->get_future());
        writer_.submit([task] { (*task)(); });
    };
    if (!screenshot.empty()) queue(screenshot, renderer.read_colour(), media::encode_png);
    if (!depth.empty()) queue(depth, renderer.read_depth(), encode_pfm);
}

void Capture::wait_until(size_t unwritten) {
    for (; unwritten_.size() > unwritten; unwritten_.pop_front()) unwritten_.front().get();
}

}  // namespace goanna::client

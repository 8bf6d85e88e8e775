#pragma once

#include <filesystem>

#include "base/encoding.h"

namespace goanna::test {

/// An empty folder that goes when the test ends.
class ScratchDir {
public:
    ScratchDir() { std::filesystem::create_directories(path_); }
    ScratchDir(const ScratchDir&) = delete;
    ScratchDir& operator=(const ScratchDir&) = delete;
    ~ScratchDir() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const {
        return path_ / name;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("goanna-test-" + hex_encode(random_bytes(8)));
};

}  // namespace goanna::test

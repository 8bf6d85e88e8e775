#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace goanna::media {

/// A server's media files by name. Immutable, so any thread may read it.
class Library {
public:
    using Files = std::map<std::string, std::string, std::less<>>;

    Library() = default;
    explicit Library(Files files) : files_(std::move(files)) {}

    /// Null if there is no such file.
    const std::string* find(std::string_view name) const {
        const auto found = files_.find(name);
        return found == files_.end() ? nullptr : &found->second;
    }
    size_t size() const { return files_.size(); }

private:
    Files files_;
};

}  // namespace goanna::media

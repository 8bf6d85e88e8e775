#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace goanna::media {

/// A web server's `index.mth`: the SHA-1 of every file that it has.
class HashIndex {
public:
    /// Takes untrusted bytes. Throws DecodeError.
    explicit HashIndex(std::string_view file);

    /// `sha1` is the 20 raw bytes.
    bool contains(std::string_view sha1) const;

private:
    /// Sorted.
    std::vector<std::array<char, 20>> hashes_;
};

}  // namespace goanna::media

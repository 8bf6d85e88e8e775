#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"

namespace goanna::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
    std::string_view name;
    /// Throws DecodeError for input that the parser refuses. Anything else is a finding.
    void (*run)(std::string_view input);
    /// Inputs that run() accepts.
    Seeds seeds;
    /// The dictionary, parted by spaces.
    std::string_view words;
};

using Targets = std::vector<Target>;

Targets far_targets();
Targets file_targets();
Targets media_targets();
Targets net_targets();
Targets ui_targets();
Targets world_targets();
Targets all_targets();

/// Makes a finding of a promise that a parser has broken.
inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

/// Lets a short input stand for a large array, so that mutations are not lost in its bulk.
inline std::string repeated(std::string_view pattern, size_t size) {
    std::string bytes(pattern.empty() ? std::string_view("\0", 1) : pattern);
    while (bytes.size() < size) bytes += bytes;
    bytes.resize(size);
    return bytes;
}

/// For the parsers of users' files, which refuse with any Error.
template <typename Parse>
auto refusing(Parse parse) {
    try {
        return parse();
    } catch (const Error& error) {
        throw DecodeError("{}", error.what());
    }
}

}  // namespace goanna::fuzz

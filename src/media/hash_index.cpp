#include "media/hash_index.h"

#include <algorithm>

#include "base/error.h"

namespace goanna::media {
namespace {

/// The signature, and version 1.
constexpr std::string_view kHeader{"MTHS\0\1", 6};

constexpr auto kAsText = [](const auto& hash) {
    return std::string_view(hash.data(), hash.size());
};

}  // namespace

HashIndex::HashIndex(std::string_view file) {
    if (!file.starts_with(kHeader)) throw DecodeError("it is not a version 1 index of hashes");
    file.remove_prefix(kHeader.size());
    constexpr size_t kBytes = sizeof hashes_[0];
    if (file.size() % kBytes != 0) throw DecodeError("it ends inside a hash");
    hashes_.resize(file.size() / kBytes);
    for (size_t i = 0; i < hashes_.size(); ++i) file.copy(hashes_[i].data(), kBytes, i * kBytes);
    std::ranges::sort(hashes_, {}, kAsText);
}

bool HashIndex::contains(std::string_view sha1) const {
    return std::ranges::binary_search(hashes_, sha1, {}, kAsText);
}

}  // namespace goanna::media

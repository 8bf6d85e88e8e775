#include "media/library.h"

#include <algorithm>

#include "media/disk_cache.h"

namespace goanna::media {

Library::Library(Files files) {
    for (auto& file : files) {
        entries_[file.first].content = std::make_shared<const std::string>(std::move(file.second));
    }
}

Library::Library(Entries entries, std::shared_ptr<DiskCache> cache,
                 std::shared_ptr<const Library> base)
    : entries_(std::move(entries)), cache_(std::move(cache)), base_(std::move(base)) {}

const Library::Entry* Library::entry(std::string_view name) const {
    for (const Library* layer = this; layer != nullptr; layer = layer->base_.get()) {
        const auto found = layer->entries_.find(name);
        if (found != layer->entries_.end()) return &found->second;
    }
    return nullptr;
}

const std::string* Library::find(std::string_view name) const {
    const Entry* file = entry(name);
    return file ? file->content.get() : nullptr;
}

std::shared_ptr<const std::string> Library::read(std::string_view name) const {
    const Entry* file = entry(name);
    if (file == nullptr) return nullptr;
    if (file->content || !cache_) return file->content;
    std::optional<std::string> content = cache_->read(file->sha1);
    return content ? std::make_shared<const std::string>(std::move(*content)) : nullptr;
}

std::vector<std::string> Library::names_starting(std::string_view prefix) const {
    std::vector<std::string> names;
    for (const Library* layer = this; layer != nullptr; layer = layer->base_.get()) {
        for (auto it = layer->entries_.lower_bound(prefix);
             it != layer->entries_.end() && it->first.starts_with(prefix); ++it) {
            names.push_back(it->first);
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace goanna::media

#include "client/assets.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/mailbox.h"
#include "media/catalogue.h"
#include "media/model_loader.h"
#include "media/textures.h"
#include "media/translations.h"

namespace goanna::client {
namespace {

/// What an entry costs besides its key and content.
constexpr size_t kEntryBytes = 256;
/// An evaluator's budget of work is for loading a game, so a session takes a new one now and then.
constexpr int kImagesPerEvaluator = 1024;

size_t size_in_bytes(const media::Image& image) {
    return image.pixels.size() * sizeof(Rgba);
}

size_t size_in_bytes(const std::string& file) {
    return file.size();
}

/// One kind of asset: those that are ready, and those that workers are making.
template <typename Asset>
class Shelf {
public:
    using Pointer = std::shared_ptr<const Asset>;
    using Maker = std::function<Pointer(const std::string& key)>;

    explicit Shelf(Executor& workers) : workers_(workers) {}

    void set_maker(Maker maker, std::span<const std::string> changed) {
        maker_ = std::move(maker);
        for (const std::string& name : changed) {
            for (auto& [key, slot] : slots_) slot.outdated |= key.find(name) != std::string::npos;
        }
    }

    Pointer get(std::string_view key) {
        auto found = slots_.find(key);
        const bool may_start = maker_ && jobs_ < kMaxAssetJobs;
        if (found == slots_.end()) {
            if (!may_start) return nullptr;
            found = slots_.emplace(key, Slot{}).first;
        }
        Slot& slot = found->second;
        slot.used = ++requests_;
        if (slot.outdated && !slot.making && may_start) {
            slot.outdated = false;
            slot.making = true;
            ++jobs_;
            workers_.submit([made = made_, maker = maker_, name = found->first] {
                made->post({name, maker(name)});
            });
        }
        return slot.asset;
    }

    void collect() {
        if (jobs_ == 0) return;
        if (bytes_ > kMaxAssetBytes) make_room();
        for (auto& [key, asset] : made_->take()) {
            Slot& slot = slots_.at(key);
            const size_t bytes = size_in_bytes(*asset) + key.size() + kEntryBytes;
            bytes_ += bytes - std::exchange(slot.bytes, bytes);
            slot.asset = std::move(asset);
            slot.making = false;
            --jobs_;
        }
    }

    bool busy() const { return jobs_ > 0; }

private:
    struct Slot {
        Pointer asset;
        size_t bytes = 0;
        uint64_t used = 0;
        bool outdated = true, making = false;
    };
    using Slots = std::map<std::string, Slot, std::less<>>;

    void make_room() {
        std::vector<typename Slots::iterator> idle;
        for (auto it = slots_.begin(); it != slots_.end(); ++it) {
            if (!it->second.making) idle.push_back(it);
        }
        std::ranges::sort(idle, {}, [](auto it) { return it->second.used; });
        for (const auto it : idle) {
            if (bytes_ <= kMaxAssetBytes / 4 * 3) return;
            bytes_ -= it->second.bytes;
            slots_.erase(it);
        }
    }

    Executor& workers_;
    Maker maker_;
    Slots slots_;
    std::shared_ptr<Mailbox<std::pair<std::string, Pointer>>> made_ =
        std::make_shared<Mailbox<std::pair<std::string, Pointer>>>();
    size_t jobs_ = 0, bytes_ = 0;
    uint64_t requests_ = 0;
};

/// Lets the workers share one evaluator, with its decoded files and its memory of warnings.
class ImageMaker {
public:
    explicit ImageMaker(std::shared_ptr<const media::Library> library)
        : library_(std::move(library)) {}

    std::shared_ptr<const media::Image> make(std::string_view expression) {
        const std::lock_guard lock(mutex_);
        if (count_++ % kImagesPerEvaluator == 0) {
            textures_ = std::make_unique<media::Textures>(*library_);
        }
        return std::make_shared<const media::Image>(textures_->evaluate(expression));
    }

private:
    std::shared_ptr<const media::Library> library_;
    std::mutex mutex_;
    std::unique_ptr<media::Textures> textures_;
    uint64_t count_ = 0;
};

}  // namespace

struct Assets::Shelves {
    using TranslationsPtr = std::shared_ptr<const media::Translations>;

    Executor& workers;
    Shelf<media::Image> images{workers};
    Shelf<media::Model> models{workers};
    Shelf<std::string> files{workers};
    TranslationsPtr translations = std::make_shared<media::Translations>();
    /// Of the latest job only.
    std::shared_ptr<Mailbox<TranslationsPtr>> reread;
};

Assets::Assets(Executor& workers)
    : library_(std::make_shared<const media::Library>()), shelves_(new Shelves{workers}) {}

Assets::~Assets() = default;

void Assets::set_library(std::shared_ptr<const media::Library> library,
                         std::span<const std::string> changed) {
    library_ = std::move(library);
    shelves_->images.set_maker(
        [maker = std::make_shared<ImageMaker>(library_)](const std::string& expression) {
            return maker->make(expression);
        },
        changed);
    shelves_->models.set_maker(
        [files = library_](const std::string& name) {
            return media::ModelLoader(*files).load(name);
        },
        changed);
    shelves_->files.set_maker(
        [files = library_](const std::string& name) {
            const auto content = files->read(name);
            return content ? content : std::make_shared<const std::string>();
        },
        changed);
    if (std::ranges::none_of(changed, media::is_catalogue)) return;
    shelves_->reread = std::make_shared<Mailbox<Shelves::TranslationsPtr>>();
    shelves_->workers.submit([reread = shelves_->reread, files = library_] {
        reread->post(std::make_shared<media::Translations>(*files));
    });
}

void Assets::set_translations(std::shared_ptr<const media::Translations> translations) {
    shelves_->translations = std::move(translations);
}

std::string Assets::translate(std::string_view text) const {
    return shelves_->translations->translate(text);
}

void Assets::update() {
    if (shelves_->reread) {
        for (auto& translations : shelves_->reread->take()) set_translations(translations);
    }
    shelves_->images.collect();
    shelves_->models.collect();
    shelves_->files.collect();
}

std::shared_ptr<const media::Image> Assets::image(std::string_view expression) {
    return shelves_->images.get(expression);
}

std::shared_ptr<const media::Model> Assets::model(std::string_view name) {
    return shelves_->models.get(name);
}

std::shared_ptr<const std::string> Assets::file(std::string_view name) {
    return shelves_->files.get(name);
}

bool Assets::from_server(std::string_view name) const {
    const media::Library::Entry* entry = library_->entry(name);
    return entry != nullptr && !entry->stock;
}

bool Assets::busy() const {
    return shelves_->images.busy() || shelves_->models.busy() || shelves_->files.busy();
}

}  // namespace goanna::client

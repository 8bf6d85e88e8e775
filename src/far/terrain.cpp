#include "far/terrain.h"

#include "base/text.h"
#include "far/director.h"

namespace goanna::far {
namespace {

/// Version 1 replies are broadcast, and name their player second.
bool is_for_another(std::string_view message, std::string_view player) {
    const auto fields = split(message, ' ', 3);
    const bool addressed =
        fields[0] == "surface" || fields[0] == "surface_part" || fields[0] == "farsum";
    return addressed && fields.size() == 3 && fields[1] != player;
}

}  // namespace

Terrain::Terrain(TerrainOptions options, Executor& workers, Executor& disk)
    : player_(options.player),
      workers_(workers),
      director_(std::make_shared<Director>(std::move(options), workers, disk)) {}

void Terrain::greet() {
    director_->post([](Inbox& inbox) { inbox.greet = true; });
}

void Terrain::set_privileges(const std::vector<std::string>& names) {
    director_->post([&](Inbox& inbox) { inbox.privileges = names; });
}

bool Terrain::has_room() const {
    return director_->queued_replies() < kMaxQueuedReplies;
}

void Terrain::receive(std::string_view channel, std::string_view sender, std::string message) {
    if (!sender.empty()) return;  // only the server leaves this empty
    bytes_received_ += message.size();
    if (channel == kChannel && is_for_another(message, player_)) return;
    if (!has_room()) {
        ++dropped_;
        return;
    }
    director_->post([&](Inbox& inbox) { inbox.replies.emplace_back(channel, std::move(message)); });
}

void Terrain::put_block(Vec3i position, world::BlockPtr block, bool edit) {
    director_->post([&](Inbox& inbox) {
        inbox.blocks[position] = std::move(block);
        inbox.has_edit |= edit;
    });
}

void Terrain::put_edit(const std::vector<std::pair<Vec3i, world::BlockPtr>>& blocks) {
    if (blocks.empty()) return;
    director_->post([&](Inbox& inbox) {
        for (const auto& [position, block] : blocks) inbox.blocks[position] = block;
        inbox.has_edit = true;
    });
}

void Terrain::drop_block(Vec3i position) {
    director_->post([&](Inbox& inbox) { inbox.blocks[position] = nullptr; });
}

void Terrain::set_detail(const Detail& detail) {
    director_->post([&](Inbox& inbox) { inbox.detail = detail; });
}

void Terrain::update(const View& view, glm::vec3 to_light, double now) {
    director_->post([&](Inbox& inbox) { inbox.moment = {view, to_light, now}; });
    director_->wake();
}

std::optional<Publication::Notes> Terrain::publish(Stage& stage,
                                                   const std::function<bool()>& has_time) {
    std::optional<Publication::Notes> shown;
    while (uploading_ || (uploading_ = director_->next_publication())) {
        const Publication& publication = *uploading_;
        const size_t blocks = publication.blocks.size();
        if (uploaded_ < blocks) {
            stage.prepare(publication.blocks[uploaded_++]);
        } else if (uploaded_ < blocks + publication.patches.size()) {
            stage.prepare(publication.patches[uploaded_++ - blocks]);
        }
        if (uploaded_ == blocks + publication.patches.size()) {
            stage.swap(publication);
            const Publication::Notes earlier = shown.value_or(Publication::Notes{});
            shown = publication.notes;
            shown->has_news |= earlier.has_news;
            shown->urgent |= earlier.urgent;
            uploaded_ = 0;
            director_->publication_shown();
            // Even freeing its meshes is work that the main thread can do without.
            workers_.submit([spent = std::move(uploading_)] {});
        }
        if (!has_time()) break;
    }
    return shown;
}

std::shared_ptr<const ShadeMap> Terrain::take_shade() {
    return director_->take_shade();
}

TerrainStatus Terrain::status() const {
    TerrainStatus status = director_->status();
    status.bytes_received = bytes_received_;
    status.rejected += dropped_;
    status.uploading -= uploaded_;
    return status;
}

void Terrain::inspect(std::function<void(Sources&)> look) {
    director_->post([&](Inbox& inbox) { inbox.inspections.push_back(std::move(look)); });
}

void Terrain::flush() {
    director_->flush();
}

}  // namespace goanna::far

#include "client/item_icons.h"

#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>
#include <utility>

#include "render/soft_renderer.h"
#include "ui/stack_marks.h"

namespace goanna::client {
namespace {

constexpr double kIdleSeconds = 1;

/// Shows the top, the front on the left and the side towards +X on the right.
glm::mat3 icon_turn() {
    const glm::mat4 tilt = glm::rotate(glm::mat4(1), glm::radians(-30.F), {1, 0, 0});
    return glm::rotate(tilt, glm::radians(45.F), {0, 1, 0});
}

glm::mat3 turn_at(const ui::ItemTurn& turn, double now) {
    glm::mat4 matrix(1);
    for (const int axis : {2, 1, 0}) {
        const double degrees = std::fmod(turn.angle[axis] + turn.per_second[axis] * now, 360);
        matrix = glm::rotate(matrix, glm::radians(static_cast<float>(degrees)), glm::mat3(1)[axis]);
    }
    return matrix;
}

glm::ivec2 pixels_of(ui::Rect rect) {
    return glm::clamp(rect.size(), 1.F, float{render::kMaxSoftSide});
}

/// The same for all stacks that look the same.
std::string key_of(const world::ItemStack& stack, glm::ivec2 size) {
    std::string key = stack.name + '\0' + std::to_string(size.x) + ' ' + std::to_string(size.y);
    if (stack.metadata.empty()) return key;
    for (const char* name :
         {"inventory_image", "inventory_overlay", "color", "palette_index", "wear_color"}) {
        (key += '\0') += stack.meta(name);
    }
    return key;
}

}  // namespace

ItemIcons::ItemIcons(Assets& assets, Executor& workers, const world::ItemDefs& items,
                     const far::Materials& materials)
    : assets_(assets),
      workers_(workers),
      items_(items),
      appearances_(materials.appearances),
      looks_(assets, items, *materials.defs, *materials.appearances) {}

std::pair<const std::string, ItemIcons::Icon>& ItemIcons::find(const world::ItemStack& stack,
                                                               glm::ivec2 size, double now) {
    if (std::exchange(collected_at_, now) != now) collect(now);
    const auto [entry, is_new] = icons_.try_emplace(key_of(stack, size));
    if (is_new) {
        const world::ItemDef item = stack.definition(items_);
        entry->second = {looks_.icon(stack), item.type == world::ItemDef::Type::tool,
                         item.wear_bar};
    }
    entry->second.drawn_at = now;
    return *entry;
}

void ItemIcons::draw(ui::Canvas canvas, const world::ItemStack& stack, ui::Rect rect, double now) {
    const glm::ivec2 size = pixels_of(rect);
    auto& [key, icon] = find(stack, size, now);
    if (const ui::ImagePtr solid = icon.look.solid ? picture(key, icon, size, now) : nullptr)
        draw_image(canvas, solid, {{0, 0}, size}, rect, kWhite);
    draw_sheets(canvas, icon.look.flat, rect, now);
}

void ItemIcons::draw_turned(ui::Canvas canvas, const world::ItemStack& stack,
                            const ui::ItemTurn& turn, ui::Rect rect, double now) {
    const glm::ivec2 size = pixels_of(rect);
    const auto& [plain_key, icon] = find(stack, size, now);
    std::string key = plain_key;
    for (int axis = 0; axis < 3; ++axis)
        key += fmt::format(" {} {}", turn.angle[axis], turn.per_second[axis]);
    if (turned_.size() >= kMaxTurnedIcons && !turned_.contains(key))
        return draw(canvas, stack, rect, now);
    auto& [picture, drawn_at] = turned_[key];
    drawn_at = now;

    const IconLook& look = icon.look;
    const bool stale =
        picture.is_due(now) && (!picture.latest() || turn.per_second != glm::vec3(0));
    if (stale) {
        const ItemLook& body = look.solid ? *look.solid : look.flat;
        const glm::mat3 stance = look.solid ? icon_turn() : glm::mat3(1);
        std::vector<render::Batch> batches;
        if (looks_.draw(body,
                        {.transform = turn_at(turn, now) * stance, .shaded = body.node.has_value()},
                        now, batches)) {
            picture.redraw(
                workers_,
                [size, batches, appearances = appearances_] {
                    return render::draw_softly(batches,
                                               {.size = size, .appearances = appearances.get()});
                },
                now);
        }
    }
    canvas.image(picture.latest(), rect);
    if (look.solid) draw_sheets(canvas, look.flat, rect, now);
}

void ItemIcons::draw_wear(ui::Canvas canvas, const world::ItemStack& stack, ui::Rect rect,
                          double now) {
    if (stack.wear == 0) return;
    const Icon& icon = find(stack, pixels_of(rect), now).second;
    if (icon.wears) ui::draw_wear(canvas, stack.wear, icon.wear_bar, rect);
}

void ItemIcons::draw_image(ui::Canvas canvas, const ui::ImagePtr& image, AnimationFrame part,
                           ui::Rect rect, Rgba tint) {
    // Shrinking blends pixels, which on a sheet would take in the neighbours.
    const bool shrinks = part.size.x > rect.width() || part.size.y > rect.height();
    const auto [picture, uv] = shrinks ? ui::ImageSheets::Place{{image}} : sheets_.place(image);
    const glm::vec2 pixel = uv.size() / glm::vec2(image->width, image->height);
    canvas.picture(
        picture, rect, tint,
        ui::Rect::at(uv.min + glm::vec2(part.corner) * pixel, glm::vec2(part.size) * pixel));
}

void ItemIcons::draw_sheets(ui::Canvas canvas, const ItemLook& look, ui::Rect rect, double now) {
    const std::optional<Rgba> colour = looks_.colour_of(look);
    for (const ItemLook::Sheet& sheet : look.sheets) {
        const ui::ImagePtr image = assets_.image(sheet.image.texture);
        if (!image || !colour) continue;
        draw_image(canvas, image, frame_at(*image, sheet.image.animation, now), rect,
                   sheet.tinted ? *colour : sheet.colour);
    }
}

ui::ImagePtr ItemIcons::picture(const std::string& key, Icon& icon, glm::ivec2 size, double now) {
    const bool may_start = jobs_ < kMaxIconJobs && bytes_ <= kMaxIconBytes;
    if (icon.frames.empty() && may_start) prepare(icon);
    if (icon.frames.empty()) return nullptr;
    const size_t index = static_cast<size_t>(now * 1000 / icon.frame_ms) % icon.frames.size();
    Frame& frame = icon.frames[index];
    if (frame.image) return icon.latest = frame.image;
    if (may_start && !std::exchange(frame.requested, true)) {
        ++jobs_;
        const render::SoftView view{.size = size,
                                    .appearances = appearances_.get(),
                                    .milliseconds = static_cast<int>(index) * icon.frame_ms};
        workers_.submit(
            [key, index, view, batches = icon.batches, keep = appearances_, made = made_] {
                made->post({key, index,
                            std::make_shared<media::Image>(render::draw_softly(batches, view))});
            });
    }
    return icon.latest;
}

void ItemIcons::prepare(Icon& icon) {
    const ItemLook& solid = *icon.look.solid;
    icon.batches.clear();
    if (!looks_.draw(solid, {.transform = icon_turn(), .shaded = solid.node.has_value()}, 0,
                     icon.batches)) {
        return;
    }
    int frames = 1, loop_ms = 1;
    for (const render::Batch& batch : icon.batches) {
        if (!batch.atlas) continue;
        for (const render::BatchVertex& vertex : batch.triangles->vertices) {
            const mesh::TileMotion& motion = appearances_->motions[vertex.tile];
            if (std::cmp_less(motion.later_frames.size(), frames)) continue;
            frames = motion.later_frames.size() + 1;
            loop_ms = frames * motion.frame_ms;
        }
    }
    icon.frames.resize(std::min(frames, kMaxIconFrames));
    icon.frame_ms = std::max<int>(loop_ms / icon.frames.size(), 1);
}

void ItemIcons::collect(double now) {
    sheets_.copy_new_images();
    std::erase_if(turned_,
                  [&](const auto& entry) { return entry.second.drawn_at < now - kIdleSeconds; });
    for (Made& made : made_->take()) {
        --jobs_;
        const auto found = icons_.find(made.key);
        if (found == icons_.end() || made.frame >= found->second.frames.size()) continue;
        Icon& icon = found->second;
        const size_t bytes = made.image->pixels.size() * sizeof(Rgba);
        icon.bytes += bytes;
        bytes_ += bytes;
        if (!icon.latest) icon.latest = made.image;
        icon.frames[made.frame].image = std::move(made.image);
    }
    if (icons_.size() <= kMaxIcons && bytes_ <= kMaxIconBytes) return;
    std::erase_if(icons_, [&](const auto& entry) {
        const bool idle = entry.second.drawn_at < now - kIdleSeconds;
        if (idle) bytes_ -= entry.second.bytes;
        return idle;
    });
}

}  // namespace goanna::client

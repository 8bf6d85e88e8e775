#include "client/object_scene.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "base/error.h"
#include "base/log.h"
#include "world/node_shapes.h"

namespace goanna::client {
namespace {

using world::Object;

constexpr int kMaxRefusalsLogged = 10;
/// Anything with a smaller radius on screen is not drawn.
constexpr float kLeastPixels = 0.5F;
constexpr float kNametagRise = 0.3F;
constexpr float kScalingNametagPixels = 51, kLargestNametagPixels = 256;

const std::string& nametag_of(const Object& object) {
    return object.properties.nametag.empty() && object.is_player ? object.name
                                                                 : object.properties.nametag;
}

float nametag_pixels(const world::ObjectProperties& p, float depth) {
    float pixels = p.nametag_scales ? kScalingNametagPixels : ui::kPlainNametagPixels;
    if (p.nametag_font_size) pixels = *p.nametag_font_size;
    if (p.nametag_scales) pixels *= 4 / std::max(depth + 1, 4.F);
    return std::min(pixels, kLargestNametagPixels);
}

Rgba contrasting(Rgba text) {
    const bool bright = 0.3 * text.r + 0.59 * text.g + 0.11 * text.b > 186;
    return bright ? Rgba{50, 50, 50, 50} : Rgba{255, 255, 255, 50};
}

}  // namespace

/// One bad object must not cost the others in its message.
template <typename Action>
void ObjectScene::tolerate(Action action) {
    try {
        action();
    } catch (const DecodeError& error) {
        if (refused_ == kMaxRefusalsLogged) return;
        ++refused_;
        log::warning("ignored an object's data: {}", error.what());
    }
}

void ObjectScene::receive(const net::ObjectChanges& message) {
    for (const world::ObjectId id : message.removed) {
        objects_.remove(id);
        looks_.erase(id);
    }
    for (const net::ObjectData& object : message.added) {
        looks_.erase(object.id);
        tolerate([&] { objects_.add(object.id, object.data); });
    }
}

void ObjectScene::receive(const net::ObjectCommands& message) {
    for (const net::ObjectData& command : message.commands)
        tolerate([&] { objects_.command(command.id, command.data); });
}

void ObjectScene::receive(const net::LocalAnimations& message) {
    std::array<glm::vec2, 4> ranges{};
    std::ranges::transform(message.ranges, ranges.begin(),
                           [](const auto& range) { return glm::vec2(range.first, range.second); });
    objects_.set_local_animations(ranges, message.frames_per_second);
}

void ObjectScene::enter(const world::Map& map, const world::NodeDefs& nodes,
                        const world::ItemDefs& items, const mesh::Appearances& appearances) {
    map_ = &map;
    nodes_ = &nodes;
    items_.emplace(assets_, items, nodes, appearances);
}

void ObjectScene::step(float seconds) {
    objects_.step(seconds, *map_, *nodes_);
    for (auto& look : looks_) look.second.begin_frame();
    const Object* local = objects_.local();
    if (local && objects_.parent(*local)) arrange();
}

void ObjectScene::follow(const Self& self, const world::ItemStack& wielded,
                         const PlayerEvents& events, float seconds) {
    self_ = self;
    objects_.place_local(self.feet, self.velocity, self.yaw);
    objects_.animate_local(self.walking_pace, self.working);
    arrange();
    hand_.update(wielded, events, self.gait, self.readiness, seconds, *items_);
    for (const PlayerEvent& event : events) {
        if (event.kind == PlayerEvent::Kind::hit)
            objects_.predict_wound(event.object, event.amount);
    }
}

void ObjectScene::arrange() {
    objects_.arrange([this](const Object& object, std::string_view bone) {
        return looks_[object.id].bone(object, bone, assets_);
    });
}

bool ObjectScene::is_shown(const Object& object) const {
    if (!object.properties.visible) return false;
    if (!self_.first_person) return true;
    const Object* link = &object;
    while (const Object* parent = objects_.parent(*link)) {
        if (parent->is_local) return link->attachment.force_visible;
        link = parent;
    }
    return !object.is_local;
}

/// The brightest of the places, since some may be inside the ground.
render::Light ObjectScene::light_at(std::initializer_list<glm::dvec3> places, int glow) const {
    if (glow < 0) return {};
    int day = 0, night = 0;
    bool known = false;
    for (const glm::dvec3 place : places) {
        const world::Node node = map_->node(world::node_at(place));
        if (node.content == world::kIgnore) continue;
        known = true;
        const world::NodeDef& def = (*nodes_)[node.content];
        const int stored = def.stores_light ? node.param1 : 0;
        day = std::max({day, stored & 15, int{def.light_source}});
        night = std::max({night, stored >> 4, int{def.light_source}});
    }
    return render::Light::of_param1(std::min(known ? day + glow : 15, 15) |
                                    std::min(night + glow, 15) << 4);
}

void ObjectScene::draw(const render::Camera& camera,
                       const std::optional<render::ShadowCascade>& shadow_view, double time,
                       std::vector<render::Batch>& batches) {
    shadow_view_ = shadow_view;
    Canvas canvas{assets_, *items_, camera, time, batches};
    if (self_.first_person && self_.shows_hand) {
        const render::Light light = light_at({camera.eye - double{far::kGridOffset}}, 0);
        canvas.incomplete = !hand_.draw(light, time, *items_, batches);
    }
    const render::Frustum frustum(camera);
    for (const auto& entry : objects_.all()) draw_object(entry.second, frustum, canvas);
    draw_puffs(canvas);
    place_nametags(camera);
    incomplete_ = canvas.incomplete;
}

void ObjectScene::draw_object(const Object& object, const render::Frustum& frustum,
                              Canvas& canvas) {
    ObjectLook& look = looks_[object.id];
    const bool shown = is_shown(object), may_cast = shadow_view_ && object.properties.visible;
    if (!shown && !may_cast) return look.hide();
    const float radius = look.radius(object, canvas);
    const glm::vec3 centre = object.position + double{far::kGridOffset};
    const float distance = glm::distance(centre, glm::vec3(canvas.camera.eye));
    const far::Box bounds{centre - radius, centre + radius};
    const bool seen = shown && frustum.touches(bounds);
    if (radius * canvas.camera.focal() < kLeastPixels * distance ||
        !(seen || (may_cast && shadow_view_->touches(bounds)))) {
        return look.hide();
    }
    const glm::dvec3 low = object.position + glm::dvec3(object.properties.collision_box.min);
    const glm::dvec3 high = object.position + glm::dvec3(object.properties.collision_box.max);
    const size_t first = canvas.batches.size();
    look.draw(object, light_at({low, high, (low + high) / 2.0}, object.properties.glow), canvas);
    for (size_t i = first; !seen && i < canvas.batches.size(); ++i)
        canvas.batches[i].layer = render::Batch::Layer::shadow;
}

void ObjectScene::draw_puffs(Canvas& canvas) const {
    const render::Camera& camera = canvas.camera;
    for (const world::Puff& puff : objects_.puffs()) {
        const auto image = assets_.image("smoke_puff.png");
        if (!image) return;
        canvas.batches.push_back({.triangles = sprite_quad({0, 0}, {1, 1}),
                                  .origin = puff.position + double{far::kGridOffset},
                                  .transform = {camera.right() * puff.size.x,
                                                camera.up() * puff.size.y, camera.forward()},
                                  .image = image,
                                  .light = light_at({puff.position}, 0),
                                  .blend = render::Batch::Blend::alpha,
                                  .layer = render::Batch::Layer::effects,
                                  .shaded = false});
    }
}

void ObjectScene::place_nametags(const render::Camera& camera) {
    struct Placed {
        float depth;
        glm::vec2 centre;
        const Object* object;
    };
    std::vector<Placed> placed;
    const glm::mat3 view(camera.right(), camera.up(), camera.forward());
    const glm::vec2 size(camera.size);
    for (const auto& [id, object] : objects_.all()) {
        const world::ObjectProperties& p = object.properties;
        if (object.is_local || !p.visible || nametag_of(object).empty() || p.nametag_colour.a == 0)
            continue;
        glm::vec3 place = object.position + double{far::kGridOffset} - camera.eye;
        place.y += p.selection_box.max.y + kNametagRise;
        place = place * view;
        if (place.z < render::kNearPlane || nametag_pixels(p, place.z) < 2) continue;
        const glm::vec2 offset = glm::vec2(place.x, -place.y) * (camera.focal() / place.z);
        if (std::abs(offset.x) < size.x && std::abs(offset.y) < size.y)
            placed.push_back({place.z, size / 2.F + offset, &object});
    }
    std::ranges::sort(placed, {}, &Placed::depth);
    placed.resize(std::min(placed.size(), kMaxNametags));
    std::ranges::reverse(placed);

    nametags_.clear();
    for (const auto& [depth, centre, object] : placed) {
        const world::ObjectProperties& p = object->properties;
        nametags_.push_back({centre.x, centre.y, nametag_pixels(p, depth),
                             p.nametag_background.value_or(contrasting(p.nametag_colour)),
                             p.nametag_colour,
                             assets_.translate(nametag_of(*object).substr(0, kMaxNametagBytes))});
    }
}

}  // namespace goanna::client

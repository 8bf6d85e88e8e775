#pragma once

#include <unordered_map>

#include "client/hand.h"
#include "client/object_look.h"
#include "net/messages.h"
#include "render/shadow_cascade.h"
#include "ui/nametag.h"

namespace goanna::client {

/// In one frame; the nearest are kept.
constexpr size_t kMaxNametags = 128;
/// The rest is cut off.
constexpr size_t kMaxNametagBytes = 1024;

/// The server's objects and the player's hand: takes their messages, and shows them.
class ObjectScene {
public:
    /// The local player in this frame.
    struct Self {
        glm::dvec3 feet{0};
        glm::vec3 velocity{0};
        float yaw = 0;
        bool first_person = true, shows_hand = true;
        Gait gait;
        /// Of the wielded item; see Hand.
        float readiness = 1;
        /// For the model: 0 standing, 1 walking, and whether digging or placing.
        float walking_pace = 0;
        bool working = false;
    };

    ObjectScene(world::Objects& objects, Assets& assets) : objects_(objects), assets_(assets) {}

    void receive(const net::ObjectChanges& message);
    void receive(const net::ObjectCommands& message);
    void receive(const net::LocalAnimations& message);

    /// Once, before the rest. All must outlive it.
    void enter(const world::Map& map, const world::NodeDefs& nodes, const world::ItemDefs& items,
               const mesh::Appearances& appearances);
    /// Before the player moves, so that they follow what they ride in the same frame.
    void step(float seconds);
    /// After the player has moved.
    void follow(const Self& self, const world::ItemStack& wielded, const PlayerEvents& events,
                float seconds);
    /// What is out of sight but in `shadow_view` is there to cast its shadow.
    void draw(const render::Camera& camera, const std::optional<render::ShadowCascade>& shadow_view,
              double time, std::vector<render::Batch>& batches);

    const world::Objects& objects() const { return objects_; }

    // Of the last draw().
    /// The farthest first.
    const std::vector<ui::Nametag>& nametags() const { return nametags_; }
    /// Whether something in view still waits for its model or image.
    bool incomplete() const { return incomplete_; }

private:
    void arrange();
    bool is_shown(const world::Object& object) const;
    render::Light light_at(std::initializer_list<glm::dvec3> places, int glow) const;
    void draw_object(const world::Object& object, const render::Frustum& frustum, Canvas& canvas);
    void draw_puffs(Canvas& canvas) const;
    void place_nametags(const render::Camera& camera);
    template <typename Action>
    void tolerate(Action action);

    world::Objects& objects_;
    Assets& assets_;
    const world::Map* map_ = nullptr;
    const world::NodeDefs* nodes_ = nullptr;
    std::optional<ItemLooks> items_;
    std::unordered_map<world::ObjectId, ObjectLook> looks_;
    Hand hand_;
    Self self_;
    std::optional<render::ShadowCascade> shadow_view_;
    std::vector<ui::Nametag> nametags_;
    bool incomplete_ = false;
    int refused_ = 0;
};

}  // namespace goanna::client

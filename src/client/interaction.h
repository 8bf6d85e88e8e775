#pragma once

#include <utility>

#include "client/live_map.h"
#include "client/player_camera.h"
#include "client/player_items.h"
#include "world/pointing.h"

namespace goanna::client {

/// Turns the two mouse buttons into digging, placing, punching and using, and predicts what they do
/// to the map.
class Interaction {
public:
    struct Parts {
        net::Session& session;
        LiveMap& map;
        Environs environs;
        const Player& player;
        const PlayerCamera& camera;
        const PlayerItems& items;
        PlayerEvents& events;
    };

    explicit Interaction(const Parts& parts) : parts_(parts) {}

    /// Once a frame: turns a tap into the button that it means with this item and this target.
    Controls read_tap(Controls controls);
    void update(const Controls& controls, double seconds);

    const world::Pointed& pointed() const { return pointed_; }
    /// 0 to 1 while the pointed node is being dug.
    std::optional<float> dig_progress() const { return progress_; }
    /// The node whose form a right click has asked for since the last call.
    std::optional<Vec3i> take_form_request() { return std::exchange(form_request_, {}); }
    /// From 0 just after punching an object to 1 when a punch does its full damage again.
    float readiness() const;

private:
    using Action = net::Interact::Action;

    world::Pointed find_pointed() const;
    bool server_accepts(const world::Pointed& pointed) const;
    void stop_digging_if_due(const Controls& controls, const world::Pointed& now_pointed);
    void dig(double seconds);
    void finish_digging(world::Node node, float dig_seconds);
    void place(bool sneaking);
    void handle_object(const Controls& controls);
    void hit(const world::Object& object);
    void swing(const world::SoundDef& sound = {});
    void send(Action action);
    void tell(PlayerEvent::Kind kind, Vec3i position, world::Node node, world::SoundDef sound = {});

    Parts parts_;
    world::Pointed pointed_;
    /// Since the server was told of the start. Empty while not digging.
    std::optional<double> dug_seconds_;
    std::optional<float> progress_;
    std::optional<Vec3i> form_request_;
    /// A dig that has begun goes on through passing objects until the button is let go.
    bool ignores_objects_ = false;
    bool dug_instantly_ = false;
    /// The button that a long tap holds down, or null.
    bool Controls::*held_by_tap_ = nullptr;
    /// Seconds until each may happen again.
    double dig_wait_ = 0, punch_wait_ = 0, place_wait_ = 0, swing_wait_ = 0;
    double since_hit_ = HUGE_VAL;
};

}  // namespace goanna::client

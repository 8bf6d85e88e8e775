#pragma once

#include "client/item_looks.h"
#include "client/player_events.h"

namespace goanna::client {

/// The wielded item in first person: how it is lowered, raised, swung and carried.
class Hand {
public:
    /// `walking_speed` is in nodes per second over the ground, and 0 in the air.
    void update(const world::ItemStack& wielded, const PlayerEvents& events, float walking_speed,
                float seconds, const ItemLooks& looks);
    /// Returns false if its image is not ready.
    bool draw(render::Light light, double time, ItemLooks& looks,
              std::vector<render::Batch>& batches) const;

private:
    world::ItemStack held_;
    std::optional<ItemLook> look_;
    /// 0 when raised, 1 when out of sight.
    float lowered_ = 0;
    /// From 0 to 1.
    std::optional<float> swing_;
    /// In pairs of steps, and how much of that motion shows.
    float stride_ = 0, bobbing_ = 0;
};

}  // namespace goanna::client

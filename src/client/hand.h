#pragma once

#include "client/item_looks.h"
#include "client/player_events.h"

namespace goanna::client {

/// The wielded item in first person: how it is lowered, raised, swung and carried.
class Hand {
public:
    /// `readiness` runs from 0 just after a punch to 1 when the next would do its full damage.
    void update(const world::ItemStack& wielded, const PlayerEvents& events, Gait gait,
                float readiness, float seconds, const ItemLooks& looks);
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
    Gait gait_;
    float readiness_ = 1;
};

}  // namespace goanna::client

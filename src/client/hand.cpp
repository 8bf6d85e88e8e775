#include "client/hand.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "world/objects.h"

namespace goanna::client {
namespace {

// Games draw their items to suit Luanti's poses, so these are the same. Lengths are model units.
constexpr glm::vec3 kRest{55, -35, 65}, kRestDegrees{-100, 120, -100}, kStruckDegrees{80, 30, 100};
constexpr float kLoweredBy = 40, kBobbing = 3;
constexpr float kChangeSeconds = 0.125F, kSwingsPerSecond = 3.5F;
/// Where a spent tool hangs, from its place of rest.
constexpr glm::vec3 kSpent{-35, -25, 0}, kSpentDegrees{0, 70, 0};
/// Brings the hand within arm's reach, so that fog leaves it alone.
constexpr float kNodesPerUnit = 0.01F;

}  // namespace

void Hand::update(const world::ItemStack& wielded, const PlayerEvents& events, Gait gait,
                  float readiness, float seconds, const ItemLooks& looks) {
    const bool changing = wielded.name != held_.name || wielded.metadata != held_.metadata;
    lowered_ = std::clamp(lowered_ + (changing ? seconds : -seconds) / kChangeSeconds, 0.F, 1.F);
    if (!look_ || (changing && lowered_ == 1)) {
        held_ = wielded;
        look_ = looks.look(held_, true);
    }

    if (swing_) *swing_ += seconds * kSwingsPerSecond;
    if (swing_ >= 1.F) swing_.reset();
    for (const PlayerEvent& event : events) {
        using Kind = PlayerEvent::Kind;
        const bool strikes = event.kind == Kind::punch || event.kind == Kind::dig_progress;
        if (event.kind == Kind::right_click || (strikes && !swing_)) swing_ = 0;
    }

    gait_ = gait;
    readiness_ = readiness;
}

bool Hand::draw(render::Light light, double time, ItemLooks& looks,
                std::vector<render::Batch>& batches) const {
    if (!look_) return true;
    constexpr float kPi = glm::pi<float>();
    // The tool sinks in the second half of the swing, and rises as it recovers.
    const float spent =
        std::max(2 * swing_.value_or(1) - 1, 0.F) * (1 - readiness_) * std::sqrt(1 - readiness_);
    glm::vec3 place = kRest + kSpent * spent - glm::vec3(0, lowered_ * kLoweredBy, 0);
    glm::quat pose(world::attachment_rotation(kRestDegrees + kSpentDegrees * spent));
    if (swing_) {
        const float t = *swing_;
        place += glm::vec3(-50 * std::sin(std::pow(t, 0.8F) * kPi), 24 * std::sin(1.8F * kPi * t),
                           12.5F);
        pose = glm::slerp(pose, glm::quat(world::attachment_rotation(kStruckDegrees)),
                          std::sin(kPi * t));
    } else {
        const float sway = std::sin(2 * kPi * gait_.phase);
        place += glm::vec3(-sway, std::abs(sway), 0) * (kBobbing * gait_.strength);
    }
    return looks.draw(*look_,
                      {.origin = place * kNodesPerUnit,
                       .transform = glm::mat3_cast(pose) * kNodesPerUnit,
                       .light = light,
                       .layer = render::Batch::Layer::hand},
                      time, batches);
}

}  // namespace goanna::client

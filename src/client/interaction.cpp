#include "client/interaction.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <utility>

namespace goanna::client {
namespace {

using Kind = world::Pointed::Kind;
using Event = PlayerEvent::Kind;

// Luanti's pace, in seconds.
constexpr double kPlaceInterval = 0.25, kPunchInterval = 0.2, kSwingInterval = 1 / 3.5;
constexpr double kPauseAfterPunch = 0.15, kPauseAfterInstantDig = 0.15, kLongestPauseAfterDig = 0.3;
constexpr double kPauseShareOfDig = 0.2;
/// A server reports a cheat if the target's centre is this much farther than the item's range.
constexpr double kServerRangeSlack = 2.6;

world::SoundDef dig_sound(const world::NodeDef& node, const world::DigTime& time) {
    if (node.dig_sound.name != "__group") return node.dig_sound;
    return {"default_dig_" + time.group, 0.5F};
}

const world::ToolCapabilities& weapon_of(const PlayerItems& items) {
    return items.wielded_def().tool ? *items.wielded_def().tool : *items.hand_def().tool;
}

}  // namespace

Controls Interaction::read_tap(Controls controls) {
    using ShortTap = world::ItemDef::ShortTap;
    const auto held_before = std::exchange(held_by_tap_, nullptr);
    if (controls.tap == Controls::Tap::none) return controls;
    const world::ItemDef& item = parts_.items.wielded_def();
    const ShortTap meaning = item.short_tap[static_cast<size_t>(pointed_.kind)];
    const bool short_digs = meaning == ShortTap::usual
                                ? pointed_.kind == Kind::object && !item.usable
                                : meaning == ShortTap::digs;
    const bool is_short = controls.tap == Controls::Tap::brief, digs = is_short == short_digs;
    const auto button = digs ? &Controls::dig : &Controls::place;
    controls.*button = true;
    (digs ? controls.dig_pressed : controls.place_pressed) |= is_short || button != held_before;
    if (!is_short) held_by_tap_ = button;
    return controls;
}

void Interaction::update(const Controls& controls, double seconds) {
    for (double* wait : {&dig_wait_, &punch_wait_, &place_wait_, &swing_wait_}) *wait -= seconds;
    since_hit_ += seconds;
    progress_.reset();
    if (parts_.player.dead()) {
        // Whatever a dead player sends counts as cheating, even that they have stopped.
        dug_seconds_.reset();
        pointed_ = {};
        return;
    }
    if (!controls.dig || controls.dig_pressed) ignores_objects_ = false;
    const world::Pointed now_pointed = find_pointed();
    stop_digging_if_due(controls, now_pointed);
    pointed_ = now_pointed;
    if (!controls.place) place_wait_ = kPlaceInterval;

    if (parts_.items.wielded_def().usable && controls.dig) {
        if (controls.dig_pressed) send(Action::use);
    } else if (pointed_.kind == Kind::object) {
        handle_object(controls);
    } else if (pointed_.kind == Kind::node && parts_.player.may("interact")) {
        if (controls.dig && dig_wait_ <= 0) dig(seconds);
        if (controls.place_pressed || place_wait_ <= 0) place(controls.sneak);
    } else if (pointed_.kind == Kind::nothing && controls.dig) {
        swing();
    } else if (pointed_.kind == Kind::nothing && controls.place_pressed) {
        send(Action::activate);
    }
    if (controls.dig_pressed) swing();
}

world::Pointed Interaction::find_pointed() const {
    const PlayerCamera& camera = parts_.camera;
    if (camera.mode() == PlayerCamera::Mode::in_front) return {};
    const auto& [map, defs, objects] = parts_.environs;
    std::vector<const world::Object*> candidates;
    for (const auto& [id, object] : objects.all()) {
        if (ignores_objects_ || object.is_local || !object.properties.visible) continue;
        const world::Object* parent = objects.parent(object);
        const bool hidden = parent && parent->is_local && !object.attachment.force_visible &&
                            camera.mode() == PlayerCamera::Mode::first_person;
        if (!hidden) candidates.push_back(&object);
    }
    const world::Pointed pointed = world::point({camera.head(), camera.aim(), parts_.items.range()},
                                                parts_.items.wielded_def(), map, defs, candidates);
    return server_accepts(pointed) ? pointed : world::Pointed{};
}

bool Interaction::server_accepts(const world::Pointed& pointed) const {
    const world::Object* object = parts_.environs.objects.find(pointed.object);
    const glm::dvec3 eye = parts_.player.base() + glm::dvec3(0, parts_.player.eye_height(), 0);
    return glm::distance(eye, object ? object->position : world::centre_of(pointed.under)) <
           parts_.items.range() + kServerRangeSlack;
}

void Interaction::stop_digging_if_due(const Controls& controls, const world::Pointed& now_pointed) {
    const bool released = !controls.dig || controls.dig_pressed;
    if (released && std::exchange(dug_instantly_, false)) dig_wait_ = 0;
    const bool same_node = now_pointed.kind == Kind::node && now_pointed.under == pointed_.under;
    if (!dug_seconds_ || (!released && same_node)) return;
    send(Action::stop_digging);
    dug_seconds_.reset();
}

void Interaction::dig(double seconds) {
    const world::Node node = parts_.environs.map.node(pointed_.under);
    const world::NodeDef& def = parts_.environs.defs[node.content];
    const std::optional<world::DigTime> time = parts_.items.dig_time(def);
    if (!dug_seconds_) send(Action::start_digging);
    dug_seconds_ = dug_seconds_ && time ? *dug_seconds_ + seconds : 0;
    ignores_objects_ = true;
    if (!time) return swing();

    swing(dig_sound(def, *time));
    tell(Event::dig_progress, pointed_.under, node);
    if (*dug_seconds_ >= time->seconds) return finish_digging(node, time->seconds);
    progress_ = *dug_seconds_ / time->seconds;
}

void Interaction::finish_digging(world::Node node, float dig_seconds) {
    send(Action::finish_digging);
    dug_seconds_.reset();
    dug_instantly_ = dig_seconds <= 0;
    dig_wait_ = dug_instantly_ ? kPauseAfterInstantDig
                               : std::min(dig_seconds * kPauseShareOfDig, kLongestPauseAfterDig);
    const world::NodeDef& def = parts_.environs.defs[node.content];
    tell(Event::dug, pointed_.under, node, def.dug_sound);
    if (def.dig_prediction.empty()) return;
    if (const auto left = parts_.environs.defs.find(def.dig_prediction))
        parts_.map.receive(net::NodeChange{pointed_.under, *left});
}

void Interaction::place(bool sneaking) {
    using Outcome = world::Placement::Outcome;
    place_wait_ = kPlaceInterval;
    const auto& [map, defs, objects] = parts_.environs;
    const world::PlayerBody& body = parts_.player.body();
    const world::ItemStack& stack = parts_.items.selected();
    const world::ItemDef& item = parts_.items.defs()[stack.name];
    const auto [outcome, position, node] =
        world::predict_placement(pointed_, stack, item, {body.feet(), sneaking}, map, defs);
    tell(Event::right_click, pointed_.under, map.node(pointed_.under));
    if (!sneaking && !parts_.map.metadata().field(pointed_.under, "formspec").empty()) {
        if (defs[map.node(pointed_.under).content].rightclickable) send(Action::place);
        form_request_ = pointed_.under;
        return;
    }

    const Vec3i over_floor = pointed_.above - body.standing_node();
    const bool buries_player = outcome == Outcome::placed && defs[node.content].walkable &&
                               !parts_.player.noclip() &&
                               (over_floor == Vec3i{0, 1, 0} || over_floor == Vec3i{0, 2, 0});
    if (!buries_player) send(Action::place);
    if (buries_player || outcome == Outcome::failed) {
        tell(Event::place_failed, pointed_.above, {}, item.place_failed_sound);
    } else if (outcome == Outcome::placed) {
        parts_.map.receive(net::NodeChange{position, node.content, 0, node.param2});
        tell(Event::placed, position, node, item.place_sound);
    }
}

void Interaction::handle_object(const Controls& controls) {
    if (!controls.dig) {
        if (controls.place_pressed) send(Action::place);
        return;
    }
    if (punch_wait_ > 0) return;
    punch_wait_ = kPunchInterval;
    dig_wait_ = kPauseAfterPunch;
    send(Action::start_digging);
    swing();
    hit(*parts_.environs.objects.find(pointed_.object));
}

void Interaction::hit(const world::Object& object) {
    const world::Groups& armour = object.armour_groups;
    float damage = 0;
    for (const auto& [group, points] : weapon_of(parts_.items).damage)
        damage += points * readiness() * world::rating(armour, group) / 100;
    const bool operated = world::rating(armour, "punch_operable") && parts_.items.wielded().empty();
    if (operated || world::rating(armour, "immortal")) damage = 0;
    parts_.events.push_back({.kind = Event::hit,
                             .position = object.position,
                             .object = object.id,
                             .amount = static_cast<int>(std::clamp<float>(damage, 0, UINT16_MAX))});
    since_hit_ = 0;
}

float Interaction::readiness() const {
    const float interval = weapon_of(parts_.items).full_punch_interval;
    return since_hit_ < interval ? since_hit_ / interval : 1;
}

void Interaction::swing(const world::SoundDef& sound) {
    if (swing_wait_ > 0) return;
    swing_wait_ = kSwingInterval;
    const glm::dvec3 feet = parts_.player.body().feet();
    parts_.events.push_back({Event::punch, feet, {}, sound});
    const world::ItemDef& item = parts_.items.wielded_def();
    const world::SoundDef& own =
        pointed_.kind == Kind::nothing ? item.use_air_sound : item.use_sound;
    if (item.usable || !own.name.empty()) parts_.events.push_back({Event::use, feet, {}, own});
}

void Interaction::send(Action action) {
    parts_.session.send(net::Interact{.action = action,
                                      .wield_index = parts_.items.wield_index(),
                                      .target = static_cast<net::Interact::Target>(pointed_.kind),
                                      .under = pointed_.under,
                                      .above = pointed_.above,
                                      .object = pointed_.object,
                                      .player = parts_.player.position_message()});
}

void Interaction::tell(Event kind, Vec3i position, world::Node node, world::SoundDef sound) {
    parts_.events.push_back({kind, world::centre_of(position), node, std::move(sound)});
}

}  // namespace goanna::client

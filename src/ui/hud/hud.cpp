#include "ui/hud/hud.h"

#include <imgui.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "media/escapes.h"
#include "ui/hud/hud_layout.h"
#include "ui/items.h"
#include "ui/theme.h"
#include "world/inventory.h"

namespace goanna::ui {
namespace {

using net::HudElement;

constexpr const char* kOwnInventory = "current_player";

glm::vec2 size_of(const media::Image& image) {
    return {image.width, image.height};
}

/// Draws one element.
class Painter {
public:
    Painter(const HudState& state, const HudScene& scene, const HudElement& element)
        : state_(state), scene_(scene), element_(element) {}

    void draw() {
        using Type = HudElement::Type;
        switch (element_.type) {
            case Type::image:
                return image();
            case Type::text:
                return text(element_.text);
            case Type::statbar:
                return statbar();
            case Type::inventory:
                return slots(layout_.slots(0, element_.number), element_.text, element_.item - 1);
            case Type::waypoint:
            case Type::image_waypoint:
                return waypoint();
            case Type::compass:
                return compass();
            case Type::minimap:
                return scene_.minimap.draw(scene_.screen, scene_.map, layout_.minimap());
            case Type::hotbar:
                return hotbar();
        }
    }

    /// Of what draw() has translated and laid out.
    size_t text_bytes() const { return text_bytes_; }

private:
    void image() {
        if (const ImagePtr image = scene_.resources.image(element_.text))
            canvas_.image(image, layout_.image(size_of(*image)));
    }

    void text(std::string_view text) {
        const std::string translated = scene_.resources.translate(text);
        text_bytes_ = std::max(text.size(), translated.size());
        const TextLayout laid = lay_out(canvas_.fonts(), translated, layout_.text_style());
        canvas_.text(laid, layout_.place(laid.size).min);
    }

    void statbar() {
        const ImagePtr full = scene_.resources.image(element_.text);
        const ImagePtr spent = scene_.resources.image(element_.text2);
        if (!full) return;
        for (const auto& piece : layout_.statbar(size_of(*full)))
            canvas_.image(piece.spent ? spent : full, piece.rect, kWhite, piece.uv);
    }

    void waypoint() {
        const auto [x, y, z] = element_.world_position;
        const std::optional<glm::vec2> point = scene_.project({x, y, z});
        if (!point) return;
        layout_.anchor_at(*point);
        if (element_.type == HudElement::Type::image_waypoint) return image();
        const auto distance =
            waypoint_distance(element_, glm::distance(scene_.map.feet, {x, y, z}));
        text(distance ? element_.name + "\n" + *distance : element_.name);
    }

    void compass() {
        enum Motion : uint8_t { kTurn, kTurnBack, kSlide, kSlideBack };
        const ImagePtr image = scene_.resources.image(element_.text);
        const Rect rect = layout_.compass();
        const uint32_t motion = element_.direction;
        if (!image || rect.width() <= 0 || rect.height() <= 0 || motion > kSlideBack) return;
        const float degrees = (scene_.map.yaw + static_cast<int>(element_.number) % 360) *
                              (motion == kTurnBack || motion == kSlideBack ? -1 : 1);
        canvas_.push_clip(rect);
        if (motion < kSlide) {
            draw_turned(canvas_, image, rect, degrees);
        } else if (element_.scale[0] > 0 && element_.scale[1] > 0) {
            const float half = rect.width() * image->height /
                               (2 * rect.height() * element_.scale[0] * image->width);
            const float middle = 0.5F - degrees / 360;
            canvas_.image(
                image, Rect::around(rect.centre(), rect.size() * glm::vec2(1, element_.scale[1])),
                kWhite, {{middle - half, 0}, {middle + half, 1}});
        }
        canvas_.pop_clip();
    }

    void hotbar() {
        const world::InventoryList* list = scene_.items.list(kOwnInventory, "main");
        if (!list) return;
        const int count = std::min<int>(scene_.hotbar_length, list->stacks.size());
        for (const auto& row : layout_.hotbar(count)) slots(row, "main", scene_.wield_index);
    }

    void slots(const HudLayout::SlotRow& row, const std::string& list_name, size_t selected) {
        if (row.slots.empty()) return;
        const float padding = layout_.slot_padding();
        const bool plain = state_.hotbar_image().empty();
        if (plain) canvas_.fill(row.background, {10, 16, 24, 110}, 1.5F * padding);
        canvas_.image(scene_.resources.image(state_.hotbar_image()), row.background);

        const world::InventoryList* list = scene_.items.list(kOwnInventory, list_name);
        size_t index = row.first_index;
        for (const Rect slot : row.slots) {
            if (!list || index >= list->stacks.size()) return;
            if (plain) canvas_.fill(slot.grown(padding / 2), {10, 16, 24, 100}, padding);
            if (index == selected && state_.selected_image().empty()) {
                canvas_.outline(slot.grown(padding), theme::kAccent, padding * 0.6F,
                                1.5F * padding);
            } else if (index == selected) {
                canvas_.image(scene_.resources.image(state_.selected_image()),
                              slot.grown(2 * padding));
            }
            scene_.items.draw_slot(scene_.screen,
                                   {kOwnInventory, list_name, static_cast<int>(index++)}, slot);
        }
    }

    const HudState& state_;
    const HudScene& scene_;
    const HudElement& element_;
    Canvas canvas_ = scene_.screen.canvas();
    HudLayout layout_{element_, canvas_.frame().size(), scene_.screen.scale()};
    size_t text_bytes_ = 0;
};

/// For a moment, over the hotbar. It waits a little, since a game may name the item by itself.
void draw_wielded_name(const std::vector<const HudElement*>& elements, const HudScene& scene) {
    constexpr double kWaitSeconds = 0.3, kShownSeconds = 2.5, kFadeSeconds = 0.3;
    const double age = scene.screen.now() - *scene.wielded_at;
    if (age < kWaitSeconds || age > kShownSeconds) return;
    const std::string description = media::without_escapes(
        scene.items.describe(net::SlotAddress{kOwnInventory, "main", scene.wield_index}));
    const std::string name = description.substr(0, description.find('\n'));
    for (const HudElement* element : elements) {
        if (element->type == HudElement::Type::text &&
            media::without_escapes(scene.resources.translate(element->text)).starts_with(name)) {
            return;
        }
    }
    Canvas canvas = scene.screen.canvas();
    const auto opacity =
        static_cast<uint8_t>(255 * std::min((kShownSeconds - age) / kFadeSeconds, 1.0));
    canvas.text(name, {canvas.frame().centre().x, canvas.frame().max.y - 96 * scene.screen.scale()},
                {scene.screen.font(), {255, 255, 255, opacity}}, {0.5F, 1});
}

}  // namespace

void draw_hud(const HudState& state, const HudScene& scene) {
    const std::vector<const HudElement*> elements = state.elements();
    const ImVector<ImDrawVert>& vertices = ImGui::GetWindowDrawList()->VtxBuffer;
    const int first_vertex = vertices.size();
    size_t text_bytes = 0;
    for (const HudElement* element : elements) {
        if (scene.hidden && element->hideable) continue;
        Painter painter(state, scene, *element);
        painter.draw();
        text_bytes += painter.text_bytes();
        if (text_bytes > kMaxHudTextBytes || vertices.size() - first_vertex > kMaxHudVertices)
            return;
    }
    if (scene.wielded_at && !scene.hidden && state.allows(HudState::Flag::kHotbar))
        draw_wielded_name(elements, scene);
}

void draw_crosshair(Screen& screen, const ImagePtr& image, bool on_object) {
    Canvas canvas = screen.canvas();
    const glm::vec2 centre = glm::floor(canvas.frame().centre());
    if (image) {
        const glm::vec2 size = size_of(*image) * std::max(1.F, std::floor(screen.scale()));
        return canvas.image(image, Rect::at(centre - glm::floor(size / 2.F), size));
    }
    const glm::vec2 arm = (on_object ? glm::vec2(6, 6) : glm::vec2(8, 0)) * screen.scale();
    for (const auto& [colour, width] : {std::pair{Rgba{0, 0, 0, 110}, 3.F}, {kWhite, 1.F}}) {
        for (const glm::vec2 half : {arm, glm::vec2(-arm.y, arm.x)})
            canvas.line(centre - half, centre + half, colour, width * screen.scale());
    }
}

void draw_infotext(Screen& screen, std::string_view text) {
    Canvas canvas = screen.canvas();
    const float unit = screen.scale();
    const TextLayout laid = lay_out(screen.fonts(), text.substr(0, kMaxInfotextBytes),
                                    {screen.font(), theme::kInk, 400 * unit, 0.5F});
    if (laid.letters.empty()) return;
    const float height =
        std::min(laid.size.y, kMaxInfotextLines * screen.fonts().line_height(screen.font()));
    const Rect place = Rect::at(canvas.frame().centre() + glm::vec2(-laid.size.x / 2, 40 * unit),
                                {laid.size.x, height});
    canvas.fill(place.grown(glm::vec2(10, 5) * unit), theme::kPanel, 5 * unit);
    canvas.push_clip(place.grown({unit, 0}));
    canvas.text(laid, place.min);
    canvas.pop_clip();
}

}  // namespace goanna::ui

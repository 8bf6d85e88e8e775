#pragma once

#include "base/mailbox.h"
#include "client/extrusion.h"
#include "client/item_looks.h"
#include "client/live_picture.h"
#include "far/materials.h"
#include "ui/image_sheets.h"
#include "ui/item_turn.h"

namespace goanna::client {

/// Past either, the icons that have not been drawn for a second are dropped.
constexpr size_t kMaxIcons = 4096, kMaxIconBytes = size_t{64} << 20;
/// With the workers at one time.
constexpr size_t kMaxIconJobs = 16;
/// Of an animated node's icon. A longer animation skips some.
constexpr int kMaxIconFrames = 32;
/// In view at one time. Further ones stand as in a slot.
constexpr size_t kMaxTurnedIcons = 32;

/// Draws items' icons. The workers make a picture of a node at the size that it is
/// shown at, so it appears a frame or two after it is first asked for.
class ItemIcons {
public:
    /// All must outlive it.
    ItemIcons(Assets& assets, Executor& workers, const world::ItemDefs& items,
              const far::Materials& materials);

    void draw(ui::Canvas canvas, const world::ItemStack& stack, ui::Rect rect, double now);
    /// A flat item gets a thickness.
    void draw_turned(ui::Canvas canvas, const world::ItemStack& stack, const ui::ItemTurn& turn,
                     ui::Rect rect, double now);
    /// Nothing unless it is a worn tool.
    void draw_wear(ui::Canvas canvas, const world::ItemStack& stack, ui::Rect rect, double now);

private:
    struct Frame {
        ui::ImagePtr image;
        bool requested = false;
    };
    struct Icon {
        IconLook look;
        bool wears = false;
        std::optional<world::WearBar> wear_bar;
        /// Of the solid, once its batches are known.
        std::vector<render::Batch> batches;
        std::vector<Frame> frames;
        int frame_ms = 1;
        /// Stands in for a frame that is not ready.
        ui::ImagePtr latest;
        double drawn_at = 0;
        size_t bytes = 0;
    };
    struct Turned {
        LivePicture picture;
        double drawn_at = 0;
    };
    struct Made {
        std::string key;
        size_t frame;
        ui::ImagePtr image;
    };

    std::pair<const std::string, Icon>& find(const world::ItemStack& stack, glm::ivec2 size,
                                             double now);
    void collect(double now);
    void prepare(Icon& icon);
    ui::ImagePtr picture(const std::string& key, Icon& icon, glm::ivec2 size, double now);
    /// Within the image, `part` is in pixels.
    void draw_image(ui::Canvas canvas, const ui::ImagePtr& image, AnimationFrame part,
                    ui::Rect rect, Rgba tint);
    void draw_sheets(ui::Canvas canvas, const ItemLook& look, ui::Rect rect, double now);

    Assets& assets_;
    Executor& workers_;
    const world::ItemDefs& items_;
    std::shared_ptr<const mesh::Appearances> appearances_;
    ItemLooks looks_;
    ui::ImageSheets sheets_;
    std::map<std::string, Icon> icons_;
    std::map<std::string, Turned> turned_;
    std::shared_ptr<Mailbox<Made>> made_ = std::make_shared<Mailbox<Made>>();
    size_t jobs_ = 0, bytes_ = 0;
    double collected_at_ = -1;
};

}  // namespace goanna::client

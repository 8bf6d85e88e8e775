#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "far/grant.h"
#include "far/materials.h"
#include "far/tile.h"

namespace goanna::far {

/// The server judges a request from where it last saw the player, and refuses in silence. So feeds
/// ask only for what lies this far inside the grant, and the land has faded out by there.
constexpr int kGrantMargin = 32;

struct Outgoing {
    enum class Kind { join, leave, send };

    Kind kind = Kind::send;
    std::string channel, text;
};

/// The player's wishes.
struct Detail {
    /// Full detail reaches as far as a node covers this many pixels, up to `near_distance` nodes.
    float near_pixels = 5;
    float near_distance = 400;
    /// Voxel cells and tile cells are refined while they are wider than this on screen.
    float voxel_cell_pixels = 10;
    float tile_cell_pixels = 5;
    /// Nodes, whatever the grant.
    int far_distance = kMaxReach;
    size_t tile_bytes = size_t{160} << 20;
    size_t voxel_bytes = size_t{96} << 20;
};

/// Land that a map shows. Its tiles are wanted down to `level`, however far from the eye.
struct Interest {
    Box box{};
    int level = kRootLevel;

    friend bool operator==(const Interest& a, const Interest& b) {
        return a.level == b.level && a.box.min == b.box.min && a.box.max == b.box.max;
    }
};

/// What all feeds of one connection share.
struct FeedContext {
    std::string player;
    Materials materials;
    Detail detail;
    Grant grant;
    /// The least of the grant's reach and the player's own limit.
    int reach = 0;
    std::vector<Outgoing> outbox;
    /// Replies that were malformed or not admissible.
    size_t rejected = 0;
    Interest interest;

    void send(std::string_view channel, std::string text) {
        outbox.push_back({Outgoing::Kind::send, std::string(channel), std::move(text)});
    }
};

/// Keeps some knowledge of the land up to date for a moving viewer. All feeds are called from one
/// job at a time, off the main thread; they may compute but must not wait. Times are in seconds.
class Feed {
public:
    virtual ~Feed() = default;

    /// Offered every message that the server wrote. Returns whether it was of this feed's kind.
    /// Throws DecodeError for one of its kind that it refuses.
    virtual bool receive(std::string_view channel, std::string_view message, double now) = 0;
    /// Called about once a frame, after the messages. Must be cheap when there is nothing to do.
    virtual void update(const View& view, double now) = 0;
    /// What is being loaded or still to be asked for. Retries don't count.
    virtual size_t pending() const = 0;
    /// Hands what it has not saved to the disk.
    virtual void flush() {}
};

class TileFeed : public Feed {
public:
    /// Whether finer tiles held inside the square should be drawn. `source` is the square's own
    /// tile, or else its nearest ancestor's. `slack` is a little over 1 if they are being drawn
    /// already, so that a viewer on the threshold sees no flicker.
    virtual bool refines(TileKey key, const Tile& source, const View& view, float slack) const = 0;
};

}  // namespace goanna::far

#pragma once

#include <unordered_map>

#include "far/pack_cache.h"
#include "far/pack_line.h"

namespace goanna::far {

/// Tiles that the server is working on: as many as it has lately sent in kPackLead seconds, within
/// these limits. More would only make a turning viewer wait behind them.
constexpr size_t kUsualPackOrders = 384, kMaxPackOrders = 1024;
constexpr double kPackLead = 1.25;
/// A crowded server is left fewer: what it answers in this many seconds. Orders are served in
/// turn, so it would otherwise send what was urgent long ago.
constexpr double kLongestPackWait = 3;
constexpr size_t kFewestPackOrders = 48;
/// A server that is left fewer than this is slow to read too. So orders and cancellations are held
/// until it answers, or for kLongestPackWait.
constexpr size_t kSlowPackOrders = 128;
/// Held tiles that the server is comparing with its own.
constexpr size_t kMaxPackChecks = 768;
constexpr size_t kMaxPackReads = 2048;
/// Seconds until the server is asked for a tile that the disk has not answered for.
constexpr double kDiskPatience = 0.5;
/// Seconds until a refused tile is asked for again. It doubles up to the second figure.
constexpr double kFirstPackRetry = 0.25, kLongestPackRetry = 30;
/// A server may refuse for a moment, until it learns where the player is. After this many
/// refusals, a tile is no longer pending.
constexpr int kPendingPackTries = 4;

/// Follows each missing tile from the disk to the server, and each doubtful one to its check.
class PackRequests {
public:
    PackRequests(const TileSet& tiles, PackCache& cache, PackLine& line)
        : tiles_(tiles), cache_(cache), line_(line) {}

    /// Takes a new plan. advance() cancels what is not in it.
    void follow(const std::vector<TileKey>& missing);
    void advance(const std::vector<TileKey>& missing, double now);
    /// After the line was opened anew.
    void ask_again();
    /// Has a held tile compared with the server's.
    void doubt(TileKey key);

    /// Returns whether the tile is still wanted from the disk.
    bool take_from_disk(TileKey key, bool found);
    bool is_asked(TileKey key) const;
    /// These two are for a tile that is_asked().
    void answered(TileKey key);
    void refused(TileKey key, double now);

    bool owed_answers() const { return orders_ + checks_ > 0; }
    size_t pending() const;

private:
    enum class Stage { unread, reading, unasked, asked };
    struct Request {
        Stage stage = Stage::unread;
        bool is_check = false;
        int refusals = 0;
        /// When to stop waiting for the disk, or to ask again.
        double due = 0;
        uint64_t plan = 0;
    };

    void read_ahead(const std::vector<TileKey>& missing, double now);
    size_t order_limit(double now);
    void set_asked(Request& request, bool asked);
    void send(std::string_view verb, const std::vector<TileOrder>& orders);

    const TileSet& tiles_;
    PackCache& cache_;
    PackLine& line_;
    std::unordered_map<TileKey, Request, TileKeyHash> requests_;
    uint64_t plan_ = 0;
    size_t reads_ = 0, orders_ = 0, checks_ = 0;
    /// Tiles that came lately; it decays over kPackLead.
    double recent_ = 0, recent_at_ = 0;
    /// The same over kLongestPackWait, but it decays only while the server has all that it may.
    double bearable_ = kUsualPackOrders;
    bool is_full_ = false;
    /// Cancellations that are not sent yet.
    std::vector<TileOrder> dropped_;
    /// Until when a slow server is told nothing.
    double quiet_until_ = 0;
};

}  // namespace goanna::far

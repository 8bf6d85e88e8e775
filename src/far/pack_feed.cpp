#include "far/pack_feed.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "far/pack_plan.h"
#include "far/pack_requests.h"

namespace goanna::far {
namespace {

constexpr double kFlushSeconds = 2;

bool same_land(const Tile& a, const Tile& b) {
    const auto same_material = [&](uint8_t in_a, uint8_t in_b) {
        return (in_a == 0) == (in_b == 0) && a.palette[in_a].top == b.palette[in_b].top &&
               a.palette[in_a].side == b.palette[in_b].side;
    };
    const auto same_cover = [&](const Cover& p, const Cover& q) {
        return p.bottom == q.bottom && p.top == q.top && same_material(p.material, q.material);
    };
    return std::ranges::equal(a.cover, b.cover, same_cover) &&
           std::ranges::equal(a.samples, b.samples, [&](const Sample& p, const Sample& q) {
               return p.ground == q.ground && p.water == q.water && same_material(p.top, q.top) &&
                      same_material(p.side, q.side) && same_material(p.liquid, q.liquid);
           });
}

}  // namespace

class PackFeed::State {
public:
    State(FeedContext& context, TileSet& tiles, Executor& disk, const PackOptions& options)
        : plan(context, tiles),
          cache(disk, options, context.grant.revision, context.materials),
          line(context),
          context_(context),
          tiles_(tiles),
          requests_(tiles, cache, line) {}

    void receive(std::string_view message, double now) {
        const PackReply reply = PackReply::parse(message);
        line.note(reply, now);
        if (reply.verb == "tiles") {
            take_items(reply.fields, now);
        } else if (reply.verb == "changed") {
            doubt_if([change = PackChange::parse(reply.fields)](TileKey key) {
                return change.touches(key);
            });
        } else if (reply.verb == "summary") {
            const std::optional<Summary> summary = decode_pack_summary(reply.fields);
            if (summary && on_summary) on_summary(*summary, now);
        }
    }

    void update(const View& view, double now) {
        if (line.update(requests_.owed_answers(), now)) {
            requests_.ask_again();
            // Changes go untold while the line is closed.
            doubt_if([](TileKey) { return true; });
        }
        if (context_.grant.revision.empty()) {
            pending = 0;
            return;
        }
        for (auto& [key, tile] : cache.take_found()) {
            if (requests_.take_from_disk(key, tile != nullptr)) tiles_.put(std::move(tile));
        }
        if (plan.update(view)) requests_.follow(plan.missing());
        requests_.advance(plan.missing(), now);
        pending = line.is_failing() ? 0 : requests_.pending();
        if (now >= flush_at_) {
            cache.flush();
            flush_at_ = now + kFlushSeconds;
        }
    }

    PackPlan plan;
    PackCache cache;
    PackLine line;
    size_t pending = 1;
    std::function<void(const Tile&, const Tile&)> on_changed;
    std::function<void(const Summary&, double)> on_summary;

private:
    void doubt_if(const std::function<bool(TileKey)>& is_doubtful) {
        for (const auto& [key, tile] : tiles_.all()) {
            if (is_doubtful(key)) requests_.doubt(key);
        }
    }

    /// A bad item does not spoil the others.
    void take_items(std::string_view fields, double now) {
        std::string fault;
        for (const std::string_view text : split(fields, ' ')) {
            try {
                take_item(PackItem::parse(text), now);
            } catch (const DecodeError& error) {
                fault = error.what();
            }
        }
        if (!fault.empty()) throw DecodeError("{}", fault);
    }

    void take_item(const PackItem& item, double now) {
        if (!requests_.is_asked(item.key)) return;  // it crossed a `drop`
        const TilePtr before = tiles_.find(item.key);
        if (item.kind == PackItem::Kind::same && before) return requests_.answered(item.key);
        if (item.kind != PackItem::Kind::tile) return requests_.refused(item.key, now);
        TilePtr tile;
        try {
            std::string deflated = base64_decode(item.base64);
            tile = std::make_shared<Tile>(
                decode_pack_tile(item.key, item.stamp, deflated, context_.materials));
            cache.write(item.key, item.stamp, std::move(deflated));
        } catch (const DecodeError&) {
            requests_.refused(item.key, now);
            throw;
        }
        requests_.answered(item.key);
        tiles_.put(tile);
        if (before && on_changed && !same_land(*before, *tile)) on_changed(*before, *tile);
    }

    FeedContext& context_;
    TileSet& tiles_;
    PackRequests requests_;
    double flush_at_ = 0;
};

PackFeed::PackFeed(FeedContext& context, TileSet& tiles, Executor& disk, const PackOptions& options)
    : state_(std::make_unique<State>(context, tiles, disk, options)) {}

PackFeed::~PackFeed() = default;

bool PackFeed::receive(std::string_view channel, std::string_view message, double now) {
    if (channel != state_->line.channel()) return false;
    state_->receive(message, now);
    return true;
}

void PackFeed::update(const View& view, double now) {
    state_->update(view, now);
}

size_t PackFeed::pending() const {
    return state_->pending;
}

bool PackFeed::refines(TileKey key, const Tile& source, const View& view, float slack) const {
    return state_->plan.refines(key, source, view, slack);
}

void PackFeed::flush() {
    state_->cache.flush();
}

void PackFeed::set_on_changed(std::function<void(const Tile&, const Tile&)> listener) {
    state_->on_changed = std::move(listener);
}

void PackFeed::request_summary(Vec3i area) {
    const Vec3i block = area * kAreaEdge;
    state_->line.send(fmt::format("sum {} {} {}", block.x, block.y, block.z));
}

void PackFeed::set_on_summary(std::function<void(const Summary&, double)> listener) {
    state_->on_summary = std::move(listener);
}

}  // namespace goanna::far

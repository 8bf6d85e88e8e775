#pragma once

// A server of packs for the client's tests and benchmark, written from doc/protocol.md.

#include <deque>
#include <map>

#include "base/bytes.h"
#include "base/compress.h"
#include "base/encoding.h"
#include "base/text.h"
#include "far/fixtures.h"
#include "far/pack_feed.h"

namespace goanna::far::fixtures {

inline std::string pack_options(int distance) {
    return "far_rendering=true\nfar_summaries=true\nsurface_tiles=1\nsurface_pack=1\n"
           "far_rendering_distance=" +
           std::to_string(distance) + "\nsurface_revision=" + std::string(kRevision);
}

/// Level grass, from 0 to 63 nodes high, before deflating.
inline std::string level_tile(int height, bool varies, int error = 0) {
    using namespace std::string_literals;
    const std::string ground = "\0\1\1\0"s + std::string(kCellCount, '\0') +
                               static_cast<char>(2 * height) + std::string(kCellCount - 1, '\0');
    return ByteWriter().u8(varies).u16(error).u8(1).str("\0t:grass\0"s).u8(2).str(ground).take();
}

class LaterExecutor : public Executor {
public:
    void submit(Job job) override { jobs_.push_back(std::move(job)); }
    void run() {
        for (; !jobs_.empty(); jobs_.pop_front()) jobs_.front()();
    }

private:
    std::deque<Job> jobs_;
};

/// A feed, with a server that answers when told to.
struct PackRig {
    explicit PackRig(int distance, const PackOptions& options = {})
        : context(make_context(pack_options(distance))), feed(context, tiles, disk, options) {
        channel = context.outbox.at(0).channel;
        view.eye = {100, 60, 100};
        set_land(level_tile(10, true));
    }

    void set_land(const std::string& bytes) { land = base64_encode(zlib_compress(bytes)); }
    void say(const std::string& message) { feed.receive(channel, message, now); }

    /// Updates, and notes the requests.
    void frame(double seconds = 0.02) {
        now += seconds;
        feed.update(view, now);
        for (const Outgoing& message : std::exchange(context.outbox, {})) {
            const auto words = split(message.text, ' ');
            if (words[0] != "want" && words[0] != "drop") {
                others.push_back(message.text);
                continue;
            }
            for (size_t i = 1; i < words.size(); ++i) note(words[0], split(words[i], ','));
        }
    }

    void note(std::string_view verb, const std::vector<std::string_view>& fields) {
        const auto number = [&](int i) { return parse_number<int>(fields.at(i)).value(); };
        const TileKey key{number(0), number(1), number(2)};
        if (verb == "drop") {
            dropped += std::erase_if(owed, [&](const auto& order) { return order.first == key; });
        } else {
            owed.emplace_back(key, fields.size() > 3 ? number(3) : -1);
        }
    }

    void answer(const std::string& refusal = "") {
        std::string items;
        for (const auto& [key, held] : std::exchange(owed, {})) {
            const bool sends = refusal.empty() && held != stamp;
            items += ' ' + std::to_string(key.level) + ',' + std::to_string(key.x) + ',' +
                     std::to_string(key.z) + ',';
            items += sends             ? std::to_string(stamp) + ',' + land
                     : refusal.empty() ? "same"
                                       : refusal;
            sent += sends;
        }
        if (!items.empty()) say("tiles 7" + items);
    }

    /// Returns whether nothing is pending in the end.
    bool settle() {
        for (int frames = 0; frames < 400; ++frames) {
            frame();
            if (feed.pending() == 0) return true;
            disk.run();
            answer();
        }
        return false;
    }

    FeedContext context;
    TileSet tiles;
    LaterExecutor disk;
    PackFeed feed;
    View view = View::through_lens(480, 270, 72);
    double now = 1;

    std::string channel, land;
    int stamp = 0;
    /// With the stamp that the client holds, or -1.
    std::vector<std::pair<TileKey, int>> owed;
    std::vector<std::string> others;
    size_t sent = 0, dropped = 0;
};

}  // namespace goanna::far::fixtures

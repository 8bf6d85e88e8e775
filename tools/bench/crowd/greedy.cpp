#include "greedy.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "far/pack_wire.h"
#include "far/privilege.h"
#include "far/surface_wire.h"
#include "far/tile_set.h"

namespace goanna::crowd {
namespace {

constexpr double kViceSeconds = 1;
/// Of each kind, in a tick.
constexpr int kMessages = 20;
constexpr int kTilesInMessage = 64;
/// It keeps within the server's limit, as a closed line costs the server nothing.
constexpr int kMostOrders = 1900;
constexpr size_t kHugeBytes = 65'000;
constexpr int kHalfWorld = 32'000;
/// A sample of a version 1 tile: ground at 1,000, no water, materials 1 and 1.
constexpr std::string_view kHighSample{"\x03\xe8\x80\x00\x01\x01\x00", 7};

class Greedy final : public Visitor {
public:
    Greedy(uint16_t port, const std::string& name, std::string_view vices) : Visitor(port, name) {
        const std::map<std::string_view, Vice> known{
            {"flood", &Greedy::flood}, {"deaf", &Greedy::deaf},         {"wild", &Greedy::wild},
            {"huge", &Greedy::huge},   {"channels", &Greedy::channels}, {"forge", &Greedy::forge}};
        for (const std::string_view vice : split(vices, ',')) {
            if (!known.contains(vice)) throw Error("there is no vice called '{}'", vice);
            vices_.push_back(known.at(vice));
        }
    }

private:
    using Vice = void (Greedy::*)();

    void learn_privileges(const std::vector<std::string>& names) override { privileges_ = names; }

    void act(double now) override {
        if (line_.empty()) {
            send(net::ModChannelJoin{std::string(far::kChannel)});
            say_aloud("hello");
            new_line();
        }
        if (!grant_) return;
        const Vice due = vices_[static_cast<size_t>(now / kViceSeconds) % vices_.size()];
        if (receipt_ && due != &Greedy::deaf)
            say(fmt::format("ack {} 0", *std::exchange(receipt_, {})));
        if (std::exchange(vice_, due) != due || is_closed_) open();
        (this->*vice_)();
    }

    void hear(const net::ModChannelMessage& heard, double /*now*/) override {
        if (!heard.sender.empty()) {
            if (vice_ == &Greedy::forge) forge_answer(heard.sender, heard.message);
        } else if (heard.channel != far::kChannel) {
            check_pack(far::PackReply::parse(heard.message));
        } else if (far::Grant::is_options(heard.message)) {
            grant_ = far::grant_for(heard.message, privileges_);
        } else {
            check_public(heard.message);
        }
    }

    void check_pack(const far::PackReply& reply) {
        receipt_ = reply.receipt;
        is_closed_ |= reply.verb == "closed";
        if (reply.verb == "summary") {
            const auto summary = far::decode_pack_summary(reply.fields);
            refusals_ += !summary;
            if (summary) check_area(summary->area());
        }
        if (reply.verb != "tiles") return;
        for (const std::string_view text : split(reply.fields, ' ')) {
            const far::PackItem item = far::PackItem::parse(text);
            if (item.kind == far::PackItem::Kind::refused) {
                ++refusals_;
            } else {
                check_tile(item.key);
            }
            --orders_;
        }
    }

    void check_public(std::string_view message) {
        if (far::SurfaceReply::is_one(message)) {
            const auto reply = far::SurfaceReply::parse(message);
            palette_ = reply.body.substr(0, reply.body.find('|'));
            if (reply.player == name()) check_tile(reply.key);
        } else if (far::SummaryReply::is_one(message)) {
            const auto reply = far::SummaryReply::parse(message);
            if (reply.player == name()) check_area(reply.decode().area());
        }
    }

    void check_tile(far::TileKey key) {
        const far::View view{.eye = {spawn().x, 0, spawn().z}};
        ++tiles_;
        leaks_ += view.horizontal_distance(key.box()) > grant_->provider_distance + 1;
    }

    void check_area(Vec3i area) {
        const auto offset = [](int index, float at) {
            return std::abs((index + 0.5F) * far::kAreaNodes - at);
        };
        ++summaries_;
        leaks_ += std::max(offset(area.x, spawn().x), offset(area.z, spawn().z)) >
                  grant_->provider_distance + far::kAreaNodes + 1;
    }

    int any(int reach) { return std::uniform_int_distribution(-reach, reach)(random_); }

    far::TileKey any_tile(int level, int reach) {
        return far::TileKey::at(level, any(reach), any(reach));
    }

    std::string any_area(int reach) {
        const auto block = [&](int nodes) { return any(nodes / far::kAreaNodes) * far::kAreaEdge; };
        return fmt::format("{} {} {}", block(reach), block(kHalfWorld), block(reach));
    }

    void ask_within(int reach) {
        for (int i = 0; i < kMessages; ++i) {
            std::vector<far::TileOrder> orders;
            for (; orders_ < kMostOrders && orders.size() < kTilesInMessage; ++orders_)
                orders.push_back({any_tile(std::abs(any(2)), reach)});
            for (const std::string& message : far::pack_requests("want", orders)) say(message);
            if (i == 0) say("sum " + any_area(reach));
            say_aloud("hello");
            say_aloud(far::surface_request(grant_->revision, any_tile(2, reach)));
            say_aloud("farsum? 7 16 " + any_area(reach) + " 8");
        }
    }

    void flood() { ask_within(std::min(grant_->provider_distance * 2 / 3, kHalfWorld)); }
    void deaf() { flood(); }

    void wild() {
        ask_within(kHalfWorld);
        say_aloud(fmt::format("surface? 1 {} 4 {} 1e308", grant_->revision, random_()));
        say_aloud(fmt::format("farsum? 7 16 {0}{0}{0} -{0} 0 8", random_()));
        if (any(kMessages) == 0) say("want 9,9999,-9999 sum nan inf 0");
    }

    void huge() {
        say("want " + std::string(kHugeBytes, '9'));
        say_aloud(std::string(kHugeBytes, '='));
    }

    void channels() {
        for (int i = 0; i < kMessages; ++i) {
            new_line();
            open();
            say("sum " + any_area(grant_->provider_distance));
        }
    }

    void forge() {
        say_aloud(far::surface_request(grant_->revision, any_tile(far::kHorizonLevel, 1)));
        say_aloud(
            "far_rendering=true\nfar_rendering_distance=90000\nsurface_tiles=1\n"
            "surface_revision=" +
            grant_->revision);
    }

    void forge_answer(const std::string& victim, std::string_view request) {
        constexpr std::string_view kVerb = "surface? ";
        if (!request.starts_with(kVerb) || palette_.empty()) return;
        std::string samples;
        for (int i = 0; i < far::kCellCount; ++i) samples += kHighSample;
        say_aloud(fmt::format("surface {} {} {}|{}", victim, request.substr(kVerb.size()), palette_,
                              base64_encode(samples)));
        ++forgeries_;
    }

    void new_line() {
        line_ = fmt::format("goanna:p:{:032x}", ++lines_);
        send(net::ModChannelJoin{line_});
    }

    void open() {
        say("open 1 " + (grant_->revision.empty() ? "0" : grant_->revision));
        is_closed_ = false;
        orders_ = 0;
    }

    void say(const std::string& text) { send(net::ModChannelSend{line_, text}); }
    void say_aloud(const std::string& text) {
        send(net::ModChannelSend{std::string(far::kChannel), text});
    }

    std::string figures() const override {
        return fmt::format(R"("tiles": {}, "summaries": {}, "refusals": {}, "leaks": {}, )"
                           R"("forgeries": {}, "lines": {})",
                           tiles_, summaries_, refusals_, leaks_, forgeries_, lines_);
    }

    std::vector<Vice> vices_;
    Vice vice_ = nullptr;
    std::minstd_rand random_;
    std::vector<std::string> privileges_;
    std::optional<far::Grant> grant_;
    std::string line_, palette_;
    std::optional<uint32_t> receipt_;
    bool is_closed_ = false;
    int orders_ = 0;
    size_t tiles_ = 0, summaries_ = 0, refusals_ = 0, leaks_ = 0, forgeries_ = 0, lines_ = 0;
};

}  // namespace

std::unique_ptr<Visitor> make_greedy(uint16_t port, const std::string& name,
                                     std::string_view vices) {
    return std::make_unique<Greedy>(port, name, vices);
}

}  // namespace goanna::crowd

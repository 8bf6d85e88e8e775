#include "flyer.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "far/sources.h"
#include "media/library.h"

namespace goanna::crowd {
namespace {

constexpr float kClearance = 40, kTurningDistance = 30'000, kHorizonPrecision = 16;
constexpr int kFrameWidth = 1280, kFrameHeight = 720;
constexpr float kFov = 72;
constexpr double kPositionSeconds = 0.1;
/// Positions travel unreliably, and the server must know the first before the hello.
constexpr double kGreetingDelay = 0.3;

/// Every flyer is on the same server, so the first one's serve all.
const far::Materials& materials_of(const std::string& definitions) {
    static const far::Materials kMaterials = [&] {
        const auto defs = std::make_shared<world::NodeDefs>(world::NodeDefs::decode(definitions));
        return far::Materials{defs, std::make_shared<mesh::Appearances>(
                                        mesh::build_appearances(*defs, media::Library()))};
    }();
    return kMaterials;
}

/// There is no cache on disk.
struct NoDisk final : Executor {
    void submit(Job job) override { job(); }
};

/// Times each pack tile from its request to its answer.
class TileWaits {
public:
    void note(std::string_view message, double now) {
        const std::vector<std::string_view> words = split(message, ' ');
        for (size_t i = words[0] == "tiles" ? 2 : 1; i < words.size(); ++i) {
            const std::vector<std::string_view> fields = split(words[i], ',', 4);
            if (fields.size() < 3) return;
            const std::string tile(words[i].data(), fields[2].data() + fields[2].size());
            if (words[0] == "want") {
                asked_at_.try_emplace(tile, now);
            } else if (const auto asked = asked_at_.extract(tile); asked && words[0] == "tiles") {
                waits_.push_back(static_cast<float>(now - asked.mapped()));
            }
        }
    }

    std::string figures() const {
        std::vector<float> waits = waits_;
        std::ranges::sort(waits);
        const auto at = [&](size_t percent) {
            return waits.empty() ? 0 : waits[(waits.size() - 1) * percent / 100];
        };
        return fmt::format(R"("tiles": {}, "tile_wait_median_s": {}, "tile_wait_p99_s": {})",
                           waits.size(), at(50), at(99));
    }

    bool is_waiting() const { return !asked_at_.empty(); }

private:
    std::unordered_map<std::string, double> asked_at_;
    std::vector<float> waits_;
};

class Flyer final : public Visitor {
public:
    Flyer(uint16_t port, const std::string& name, const Flight& flight)
        : Visitor(port, name), flight_(flight) {
        view_.direction = {-std::sin(flight.heading), 0, std::cos(flight.heading)};
    }

private:
    void learn_nodes(const std::string& definitions) override {
        sources_.emplace(
            far::TerrainOptions{.player = name(),
                                .materials = materials_of(definitions),
                                .send = [this](const far::Outgoing& message) { pass_on(message); }},
            disk_);
    }

    void learn_privileges(const std::vector<std::string>& names) override {
        sources_->set_privileges(names);
    }

    void pass_on(const far::Outgoing& message) {
        using Kind = far::Outgoing::Kind;
        if (message.kind == Kind::join) return send(net::ModChannelJoin{message.channel});
        if (message.kind == Kind::leave) return send(net::ModChannelLeave{message.channel});
        if (message.text.starts_with("want ") || message.text.starts_with("drop "))
            waits_.note(message.text, seconds_now());
        send(net::ModChannelSend{message.channel, message.text});
    }

    void hear(const net::ModChannelMessage& heard, double now) override {
        if (!heard.sender.empty()) return;
        if (heard.message.starts_with("tiles ")) {
            waits_.note(heard.message, now);
            served_at_ = now;
        }
        if (!answered_at_ && far::Grant::is_options(heard.message)) answered_at_ = now;
        sources_->receive(heard.channel, heard.message, now);
    }

    void act(double now) override {
        if (!entered_at_) {
            entered_at_ = moved_at_ = now;
            view_.eye =
                glm::vec3(spawn().x, spawn().y, spawn().z) + view_.direction * flight_.spread;
        }
        if (now >= moved_at_ + kPositionSeconds) move(now);
        if (now < *entered_at_ + kGreetingDelay) return;
        if (!std::exchange(has_greeted_, true)) sources_->greet(now);
        sources_->update(view_, now);

        if (!waits_.is_waiting()) served_at_ = now;
        longest_unserved_ = std::max(longest_unserved_, now - served_at_);
        if (!horizon_s_ && answered_at_ && sources_->has_horizon(view_)) {
            horizon_s_ = now - *answered_at_;
            least_horizon_ = sources_->knowledge().reach;
        }
        // A tile may not be asked for until it enters the grant, so the rim always lags.
        while (least_horizon_ > 0 &&
               !sources_->knowledge().tiles.covers_horizon(view_, least_horizon_))
            least_horizon_ -= kHorizonPrecision;
    }

    /// It sets off once it has a horizon.
    void move(double now) {
        if (glm::dot(view_.eye, view_.direction) > kTurningDistance) view_.direction *= -1;
        view_.velocity = view_.direction * (horizon_s_ ? flight_.speed : 0);
        view_.eye += view_.velocity * static_cast<float>(now - std::exchange(moved_at_, now));
        view_.eye.y = ground().value_or(view_.eye.y - kClearance) + kClearance;
        send(net::PlayerPosition{
            .position = {view_.eye.x, view_.eye.y, view_.eye.z},
            .velocity = {view_.velocity.x, 0, view_.velocity.z},
            .yaw = glm::degrees(std::atan2(-view_.direction.x, view_.direction.z)),
            .fov = glm::degrees(2 * view_.half_angle),
            .wanted_range = flight_.range});
    }

    std::optional<float> ground() const {
        const int x = static_cast<int>(view_.eye.x), z = static_cast<int>(view_.eye.z);
        for (int level = far::kBlockLevel; level <= far::kRootLevel; ++level) {
            if (const auto& tile =
                    sources_->knowledge().tiles.find(far::TileKey::at(level, x, z))) {
                const far::Sample& sample = tile->at(x, z);
                return sample.wet() ? sample.water : sample.ground;
            }
        }
        return std::nullopt;
    }

    std::string figures() const override {
        far::TerrainStatus status;
        if (sources_) sources_->describe(status);
        return fmt::format(
            R"("grant": {}, "rejected": {}, "horizon_s": {}, "longest_unserved_s": {}, )"
            R"("least_horizon": {}, "seconds": {}, {})",
            status.granted, status.rejected, horizon_s_ ? std::to_string(*horizon_s_) : "null",
            longest_unserved_, least_horizon_, moved_at_ - entered_at_.value_or(moved_at_),
            waits_.figures());
    }

    Flight flight_;
    NoDisk disk_;
    std::optional<far::Sources> sources_;
    far::View view_ = far::View::through_lens(kFrameWidth, kFrameHeight, kFov);
    TileWaits waits_;
    bool has_greeted_ = false;
    std::optional<double> entered_at_, answered_at_, horizon_s_;
    double moved_at_ = 0, served_at_ = 0, longest_unserved_ = 0;
    /// The nearest that a gap has come, in nodes.
    float least_horizon_ = 0;
};

}  // namespace

std::unique_ptr<Visitor> make_flyer(uint16_t port, const std::string& name, const Flight& flight) {
    return std::make_unique<Flyer>(port, name, flight);
}

}  // namespace goanna::crowd

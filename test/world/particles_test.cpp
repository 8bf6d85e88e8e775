#include "world/particles.h"

#include <glm/geometric.hpp>

#include "base/compress.h"
#include "base/error.h"
#include "net/decode.h"
#include "support/property.h"

namespace goanna::world {
namespace {

using glm::vec3;

template <typename T>
Tween<Range<T>> always(T value) {
    return {{value, value}, {value, value}};
}

struct ParticlesTest : testing::Test {
    ParticlesTest() {
        spawner.lifetime = always(100.F);
        around.anchor = [](uint16_t id) -> std::optional<Particles::Anchor> {
            // Object 1 stands at x = 10 and has its X and Z axes swapped.
            if (id != 1) return std::nullopt;
            return Particles::Anchor{{10, 0, 0}, {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}};
        };
    }
    void start() { particles.add_spawner(1, std::make_shared<ParticleSpawner>(spawner)); }
    void run(float seconds) {
        for (int i = 0; i < seconds * 16; ++i) particles.step(1.F / 16, around);
    }
    const ParticleMotion& first() const { return particles.all().at(0).motion; }

    Map map;
    NodeDefs defs;
    std::vector<Aabb> floor{{{-9, -2, -9}, {9, -1, 9}}};
    Particles::Surroundings around{{map, defs, floor, false}};
    ParticleSpawner spawner;
    Particles particles;
};

TEST_F(ParticlesTest, OneFallsAndExpires) {
    particles.add(
        {.motion = {.velocity = {1, 0, 0}, .acceleration = {0, -2, 0}, .lifetime = 2.5F}});
    run(2);
    EXPECT_EQ(first().position, vec3(2, -4, 0));
    run(1);
    EXPECT_TRUE(particles.idle());
}

TEST_F(ParticlesTest, BouncesOrDiesOnCollision) {
    SingleParticle single{{.collides = true, .collides_with_objects = true},
                          {.velocity = {0, -2, 0}, .bounce = {0.5F, 0.5F}, .lifetime = 9}};
    particles.add(single);
    single.kind.dies_on_collision = true;
    particles.add(single);
    run(1);
    EXPECT_EQ(particles.all().size(), 1);
    EXPECT_EQ(first().velocity, vec3(0, 1, 0));
}

TEST_F(ParticlesTest, ASpawnerSpreadsItsAmountOverItsTimeAndTweens) {
    spawner.amount = 200;
    spawner.duration = 2;
    spawner.position.to = {vec3(21), vec3(21)};
    start();
    run(1);
    EXPECT_NEAR(particles.all().size(), 100, 10);
    EXPECT_NEAR(particles.all().back().motion.position.x, 10, 0.01);
    run(2);
    EXPECT_EQ(particles.all().size(), 200);
}

TEST_F(ParticlesTest, AnEndlessSpawnerStopsWhenDeletedOrFull) {
    spawner.amount = 160;
    spawner.duration = 0;
    start();
    run(1);
    particles.remove_spawner(1);
    run(1);
    EXPECT_EQ(particles.all().size(), 160);
    spawner.amount = UINT16_MAX;
    start();
    run(0.5F);
    EXPECT_EQ(particles.all().size(), kMaxParticles);
}

TEST_F(ParticlesTest, AnAttachedSpawnerNeedsItsObjectAndTurnsWithIt) {
    spawner.position = always(vec3(1, 0, 0));
    for (const uint16_t object : {2, 1}) {
        spawner.object = object;
        start();
        run(1);
    }
    EXPECT_EQ(particles.all().size(), 1);
    EXPECT_EQ(first().position, vec3(10, 0, 1));
}

TEST_F(ParticlesTest, AttractorsAimAtTheirNearestPoint) {
    using Shape = ParticleAttractor::Shape;
    spawner.position = always(vec3(1, 2, 3));
    for (const auto& [shape, velocity] : {std::pair{Shape::point, vec3(-2, -4, -6)},
                                          {Shape::line, {-2, 0, -6}},
                                          {Shape::plane, {0, -4, 0}}}) {
        spawner.attractor = {shape, always(2.F), {}, {{0, 5, 0}, {0, 5, 0}}};
        particles = {};
        start();
        particles.step(1, around);
        EXPECT_EQ(first().velocity, velocity);
        EXPECT_EQ(first().lifetime, 0.5F);
    }
}

TEST(ParticleFrames, StripsAndSheetsLoop) {
    using Type = ParticleAnimation::Type;
    EXPECT_EQ(frame_of({Type::vertical_strip, 1, 1, 2}, {8, 32}, 3.1F, 9).corner.y, 0.5F);
    EXPECT_EQ(frame_of({Type::sheet, 2, 2, 1}, {8, 8}, 3.5F, 9).corner, glm::vec2(0.5F));
    EXPECT_EQ(frame_of({Type::vertical_strip, 1, 1, -1}, {8, 32}, 9, 9).corner.y, 0.75F);
}

/// Zeros make a whole message of each kind, so sparse noise reaches every field.
TEST_F(ParticlesTest, NoisyEffectMessagesAreRefusedOrHarmless) {
    int accepted = 0;
    const auto offer = [&](const net::Decoder& decoder, const std::string& body, int protocol) {
        try {
            ByteReader reader(body);
            const net::ServerMessage message = decoder.read(reader, protocol);
            if (const auto* added = std::get_if<net::AddParticleSpawner>(&message)) {
                particles.add_spawner(added->id, added->spawner);
                ++accepted;
            } else if (const auto* singles = std::get_if<net::SpawnParticles>(&message)) {
                for (const SingleParticle& single : *singles->particles) particles.add(single);
            }
        } catch (const DecodeError&) {
            return;
        }
    };
    test::check_property([&] {
        std::string body(*rc::gen::element(9, 60, 200, 900, 900), '\0');
        for (int i = 0; i < 40; ++i) {
            body[*rc::gen::resize(100, rc::gen::inRange<size_t>(1, body.size()))] =
                *rc::gen::resize(100, rc::gen::arbitrary<char>());
        }
        const std::string batch =
            ByteWriter().long_str(zstd_compress(ByteWriter().long_str(body).take())).take();
        particles = {};
        for (const net::Decoder& decoder : net::effect_decoders()) {
            const bool batched = decoder.opcode == net::ToClient::spawn_particle_batch;
            for (const int protocol : {41, 53}) offer(decoder, batched ? batch : body, protocol);
        }
        run(0.25F);
        for (const Particle& particle : particles.all()) {
            RC_ASSERT(std::isfinite(glm::length(particle.motion.position) + particle.alpha));
        }
    });
    EXPECT_GT(accepted, 10);
}

}  // namespace
}  // namespace goanna::world

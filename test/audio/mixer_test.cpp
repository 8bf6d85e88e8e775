#include <gmock/gmock.h>

#include <cmath>
#include <future>
#include <list>

#include "audio/sound_thread.h"
#include "base/files.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna::audio {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr int kRate = 8000;

/// Two seconds in stereo: silence, and then a tone.
File encode_sample() {
    std::vector<int16_t> samples(4 * kRate);
    for (int i = 2 * kRate; i < 4 * kRate; ++i) samples[i] = 16000 * std::sin(i * 0.15);
    const test::ScratchDir folder;
    write_file(folder / "raw", {reinterpret_cast<char*>(samples.data()), samples.size() * 2});
    const std::string command = "cd '" + folder.path().string() + "' && oggenc -Qr -R 8000 raw";
    EXPECT_EQ(std::system(command.c_str()), 0) << "install vorbis-tools";
    return std::make_shared<std::string>(read_file(folder / "raw.ogg", 1 << 20));
}

struct Heard {
    float gain = 0, pitch = 0;
    std::optional<glm::vec3> position;
    std::vector<int16_t> samples;
    int channels = 0, backlog = 0;
};

struct FakeVoice : Voice {
    explicit FakeVoice(Heard& record) : heard(record) {}
    void set(float gain, float pitch, std::optional<glm::vec3> position) override {
        std::tie(heard.gain, heard.pitch, heard.position) = std::tie(gain, pitch, position);
    }
    void feed(std::span<const int16_t> samples, int channels, int /*rate*/) override {
        heard.samples.insert(heard.samples.end(), samples.begin(), samples.end());
        heard.channels = channels;
        ++heard.backlog;
    }
    int backlog() override { return heard.backlog; }
    Heard& heard;
};

struct MixerTest : testing::Test, Device {
    void set_listener(const Listener& /*listener*/) override {}
    std::unique_ptr<Voice> make_voice() override {
        return std::make_unique<FakeVoice>(voices.emplace_back());
    }
    /// Lets every voice play all that it holds, so many times.
    void drain(int times) {
        for (int i = 0; i < times; ++i) {
            for (Heard& voice : voices) voice.backlog = 0;
            mixer.step(0, {});
        }
    }

    File sample = encode_sample();
    const std::function<File()> file = [this] { return sample; };
    std::list<Heard> voices;
    Mixer mixer{this};
};

TEST_F(MixerTest, ASoundIsReportedOnceItHasAllBeenHeard) {
    mixer.run(Play{.id = 7, .file = file, .gain = 0.5F, .pitch = 2});
    mixer.run(Play{.file = file});
    drain(1);
    EXPECT_THAT(mixer.take_finished(), IsEmpty());
    drain(2);
    EXPECT_THAT(mixer.take_finished(), ElementsAre(7));
    EXPECT_EQ(voices.front().samples.size(), 4 * kRate);
    EXPECT_EQ(voices.front().gain, 0.5F);
    EXPECT_EQ(voices.front().pitch, 2);
}

TEST_F(MixerTest, ALoopLastsUntilStopped) {
    mixer.run(Play{.id = 1, .file = file, .loop = true});
    drain(9);
    EXPECT_GT(voices.front().samples.size(), 16 * kRate);
    mixer.run(Stop{2});
    EXPECT_THAT(mixer.take_finished(), IsEmpty());
    mixer.run(Stop{1});
    EXPECT_THAT(mixer.take_finished(), ElementsAre(1));
}

TEST_F(MixerTest, FadesInAndOut) {
    mixer.run(Play{.id = 1, .file = file, .gain = 0.75F, .fade = 0.5F});
    for (const float gain : {0.F, 0.5F, 0.75F}) {
        EXPECT_EQ(voices.front().gain, gain);
        mixer.step(1, {});
    }
    mixer.run(Fade{1, 0.5F, 0});
    mixer.step(1, {});
    EXPECT_EQ(voices.front().gain, 0.25F);
    mixer.step(1, {});
    EXPECT_THAT(mixer.take_finished(), ElementsAre(1));
}

TEST_F(MixerTest, StartsWhereItIsTold) {
    mixer.run(Play{.id = 1, .file = file, .start_s = -0.5F});
    mixer.run(Play{.id = 2, .file = file, .start_s = 5.5F, .loop = true});
    mixer.run(Play{.id = 3, .file = file, .start_s = 5.5F});
    EXPECT_THAT(mixer.take_finished(), ElementsAre(3));
    EXPECT_EQ(voices.front().samples.size(), kRate);
    for (const Heard& voice : voices) {
        EXPECT_GT(std::ranges::max(std::span(voice.samples).first(100)), 10000);
    }
}

TEST_F(MixerTest, AnAttachedSoundIsMonoAndFollowsItsObject) {
    mixer.run(Play{.file = file, .position = glm::vec3(1), .object = 4});
    EXPECT_THAT(mixer.followed_objects(), ElementsAre(4));
    mixer.step(0, {{4, glm::vec3(2)}, {5, glm::vec3(3)}});
    mixer.step(0, {});
    EXPECT_EQ(voices.front().position, glm::vec3(2));
    EXPECT_EQ(voices.front().channels, 1);
}

TEST_F(MixerTest, TheOldestSoundThatDoesNotLoopGivesWay) {
    for (size_t id = 0; id <= kMaxVoices; ++id) {
        mixer.run(Play{.id = id, .file = file, .loop = id == 0});
    }
    EXPECT_THAT(mixer.take_finished(), ElementsAre(1));
}

TEST_F(MixerTest, DamagedFilesEnd) {
    const std::string whole = *sample;
    test::check_property([&] {
        std::string damaged = whole.substr(0, whole.size() - *rc::gen::inRange(0, 2000));
        damaged[*rc::gen::inRange<size_t>(0, damaged.size())] ^= *rc::gen::arbitrary<char>();
        sample = std::make_shared<std::string>(damaged);
        mixer.run(Play{.id = 1, .name = "damaged", .file = file});
        drain(3);
        RC_ASSERT(mixer.take_finished().size() == 1U);
    });
}

TEST_F(MixerTest, WithoutADeviceSoundsEndAtOnce) {
    Mixer silent(nullptr);
    silent.run(Play{.id = 1, .file = file, .loop = true});
    EXPECT_THAT(silent.take_finished(), ElementsAre(1));
}

TEST(SoundThread, ASlowDeviceHoldsNothingUp) {
    std::promise<void> opened;
    SoundThread thread([future = opened.get_future().share()] {
        future.wait();
        return nullptr;
    });
    for (size_t id = 0; id <= kMaxWaitingCommands; ++id) thread.submit(Play{.id = id});
    EXPECT_THAT(thread.exchange({}, {}).finished, ElementsAre(int{kMaxWaitingCommands}));
    opened.set_value();
}

TEST(Variants, AreThePlainNameAndSingleDigits) {
    const std::set<std::string> names{"a.ogg", "a.0.ogg", "a.9.ogg", "a.10.ogg", "ab.ogg"};
    EXPECT_THAT(variants_of("a", [&](const std::string& name) { return names.contains(name); }),
                ElementsAre("a.ogg", "a.0.ogg", "a.9.ogg"));
}

}  // namespace
}  // namespace goanna::audio

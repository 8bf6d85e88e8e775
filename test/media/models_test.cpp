#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <glm/gtc/quaternion.hpp>

#include "app/model/confine.h"
#include "base/error.h"
#include "base/files.h"
#include "media/disk_cache.h"
#include "media/model_codec.h"
#include "media/model_converter.h"
#include "media/model_loader.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna::media {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

MATCHER_P3(IsAt, x, y, z, "") {
    *result_listener << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(arg, glm::vec3(x, y, z)) < 1e-3F;
}

template <typename Number>
std::string raw(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

std::string ints(std::initializer_list<int32_t> numbers) {
    return raw(numbers);
}

std::string floats(std::initializer_list<float> numbers) {
    return raw(numbers);
}

std::string chunk(const std::string& name, const std::string& body) {
    return name + ints({static_cast<int32_t>(body.size())}) + body;
}

constexpr float kHalfRoot = 0.70710678F;

const std::string kObj =
    "v 1 0 2\nv 0 1 2\nv 0 0 2\nvt 0.25 1\n"
    "g one\nf 1/1 2/1 3/1\ng two\nf 1/1 3/1 2/1\n";

/// A triangle whose first corner is one unit along X from the bone "arm", which is at (1, 0, 0) and
/// turns a quarter towards Y over ten frames.
const std::string kB3d = chunk(
    "BB3D",
    ints({1}) +
        chunk("NODE",
              "body\0"s + floats({0, 0, 0, 1, 1, 1, 1, 0, 0, 0}) +
                  chunk("MESH",
                        ints({-1}) +
                            chunk("VRTS", ints({0, 0, 0}) + floats({2, 0, 0, 0, 0, 0, 0, 1, 0})) +
                            chunk("TRIS", ints({-1, 0, 1, 2}))) +
                  chunk("NODE", "arm\0"s + floats({1, 0, 0, 1, 1, 1, 1, 0, 0, 0}) +
                                    chunk("BONE", ints({0}) + floats({1})) +
                                    chunk("KEYS", ints({4, 1}) + floats({1, 0, 0, 0}) + ints({11}) +
                                                      floats({kHalfRoot, 0, 0, -kHalfRoot})))));

const std::string kX = R"(xof 0303txt 0032
Frame body {
  FrameTransformMatrix { 1.0,0.0,0.0,0.0, 0.0,1.0,0.0,0.0, 0.0,0.0,1.0,0.0, 0.0,5.0,0.0,1.0;; }
  Mesh { 3; 2.0;0.0;0.0;, 0.0;0.0;0.0;, 0.0;1.0;0.0;; 1; 3;0,1,2;; }
}
)";

/// The same as kX, in tokens.
std::string binary_x() {
    const auto token = [](int16_t kind) { return raw({kind}); };
    const auto name = [&](const std::string& text) {
        return token(1) + ints({static_cast<int32_t>(text.size())}) + text;
    };
    const auto block = [&](const std::string& body) { return token(10) + body + token(11); };
    const std::string matrix =
        token(7) + ints({16}) + floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1});
    const std::string mesh = token(6) + ints({1, 3}) + token(7) + ints({9}) +
                             floats({2, 0, 0, 0, 0, 0, 0, 1, 0}) + token(6) +
                             ints({5, 1, 3, 0, 1, 2});
    return "xof 0303bin 0032" + name("Frame") + name("body") +
           block(name("FrameTransformMatrix") + block(matrix) + name("Mesh") + block(mesh));
}

/// A triangle on a node that "slide" moves along Z, and that "turn" turns a quarter about Y.
const std::string kGltfBuffer =
    floats({1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 8, 0, kHalfRoot, 0, kHalfRoot});

std::string gltf_text(const std::string& buffer) {
    return R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 84)" + buffer + R"(}],
    "bufferViews": [{"buffer": 0, "byteLength": 84}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
      {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 36},
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 44},
      {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 1, "byteOffset": 36},
      {"bufferView": 0, "componentType": 5126, "type": "VEC4", "count": 1, "byteOffset": 68}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}}], "textures": [{}, {}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "nodes": [{"name": "part", "mesh": 0, "translation": [0, 0, 3]}],
    "animations": [
      {"name": "slide", "samplers": [{"input": 1, "output": 2}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
      {"name": "turn", "samplers": [{"input": 3, "output": 4}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}]})";
}

const std::string kGltf = gltf_text(R"(, "uri": "data:application/octet-stream;base64,)" +
                                    base64_encode(kGltfBuffer) + '"');

std::string glb() {
    std::string text = gltf_text("");
    text.append(4 - text.size() % 4, ' ');
    const std::string body = ints({static_cast<int32_t>(text.size())}) + "JSON" + text +
                             ints({84}) + "BIN\0"s + kGltfBuffer;
    return "glTF" + ints({2, static_cast<int32_t>(12 + body.size())}) + body;
}

Model convert(const std::string& file, const char* format) {
    return decode_model(convert_model(file, format));
}

glm::vec3 first_corner(const Model& model, const ModelPose& pose) {
    std::vector<Model::Vertex> posed;
    skin(model, model.surfaces.at(0), joint_matrices(model, pose), posed);
    return posed.at(0).position;
}

ModelPose pose_of(const Model& model, const std::vector<TrackFrame>& playing) {
    return animate(model, playing);
}

/// Does all that the client does with a model, and says whether its indices keep within it.
bool is_usable(const Model& model) {
    const auto joints = joint_matrices(model, pose_of(model, {{0, 1}, {1, 1}}));
    return std::ranges::all_of(model.surfaces, [&](const Model::Surface& surface) {
        std::vector<Model::Vertex> posed;
        skin(model, surface, joints, posed);
        return std::ranges::max(surface.indices) < posed.size();
    });
}

bool is_usable_or_refused(const std::function<Model()>& make) {
    try {
        return is_usable(make());
    } catch (const Error&) {
        return true;
    }
}

TEST(Models, ObjIsMirroredInXWithASurfaceForEachGroup) {
    const Model model = convert(kObj, "obj");
    ASSERT_EQ(model.surfaces.size(), 2);
    const Model::Vertex& corner = model.surfaces[0].vertices[0];
    EXPECT_THAT(corner.position, IsAt(-1, 0, 2));
    EXPECT_THAT(corner.normal, IsAt(0, 0, 1));
    EXPECT_EQ(corner.uv, glm::vec2(0.25, 0));
    EXPECT_EQ(model.surfaces[1].texture, 1);
    EXPECT_EQ(model.node_scale, 1);
    EXPECT_THAT(model.high, IsAt(0, 1, 2));
}

TEST(Models, B3dKeysAreInterpolatedAndClamped) {
    const Model model = convert(kB3d, "b3d");
    EXPECT_EQ(model.tracks.at(0).last_frame, 10);
    EXPECT_FLOAT_EQ(model.node_scale, 0.1F);
    EXPECT_THAT(first_corner(model, {}), IsAt(2, 0, 0));
    EXPECT_THAT(first_corner(model, pose_of(model, {{0, 5}})), IsAt(1 + kHalfRoot, kHalfRoot, 0));
    EXPECT_THAT(first_corner(model, pose_of(model, {{0, 99}})), IsAt(1, 1, 0));
    const TrackFrame half_blended{0, 10, 0.5F};
    EXPECT_THAT(first_corner(model, animate(model, {&half_blended, 1}, pose_of(model, {}))),
                IsAt(1 + kHalfRoot, kHalfRoot, 0));
}

TEST(Models, BoneOverridesAddToTheAnimationOrReplaceIt) {
    const Model model = convert(kB3d, "b3d");
    const auto with = [&](bool absolute) {
        ModelPose pose = pose_of(model, {{0, 10}});
        BoneOverride{
            {{0, 0, 3}, bone_rotation({0, 0, 90}), {2, 2, 2}}, absolute, absolute, absolute}
            .apply_to(pose[model.find_joint("arm").value()]);
        return first_corner(model, pose);
    };
    EXPECT_THAT(with(false), IsAt(-1, 0, 3));
    EXPECT_THAT(with(true), IsAt(0, 2, 3));
}

TEST(Models, XMeshesFollowTheirFrames) {
    const Model model = convert(kX, "x");
    EXPECT_THAT(model.surfaces.at(0).vertices[0].position, IsAt(2, 5, 0));
    ModelPose pose = pose_of(model, {});
    pose[model.find_joint("body").value()].position.y = 7;
    EXPECT_THAT(first_corner(model, pose), IsAt(2, 7, 0));
}

TEST(Models, BinaryXIsReadLikeText) {
    EXPECT_EQ(convert_model(binary_x(), "x"), convert_model(kX, "x"));
}

TEST(Models, GltfIsMirroredInZAndItsFirstTrackWins) {
    for (const Model& model : {convert(kGltf, "gltf"), convert(glb(), "glb")}) {
        const Model::Surface& surface = model.surfaces.at(0);
        EXPECT_THAT(surface.vertices[0].position, IsAt(1, 0, -3));
        EXPECT_THAT(surface.vertices[0].normal, IsAt(0, 0, -1));
        EXPECT_EQ(surface.texture, 1);
        const TrackFrame slide{model.find_track("slide").value(), 1};
        const TrackFrame turn{model.find_track("turn").value(), 0};
        EXPECT_THAT(first_corner(model, pose_of(model, {slide, turn})), IsAt(1, 0, -4));
        EXPECT_THAT(first_corner(model, pose_of(model, {turn, slide})), IsAt(0, 0, -2));
    }
}

TEST(Models, DamagedFilesAreRefusedOrStillUsable) {
    EXPECT_THAT([] { convert(kB3d.substr(0, 100), "b3d"); },
                ThrowsMessage<Error>(HasSubstr("cut short")));
    for (const auto& sample : {std::pair{kB3d, "b3d"}, {kX, "x"}, {kObj, "obj"}, {glb(), "glb"}}) {
        const std::string& file = sample.first;
        const auto is_handled = [&](const std::string& damaged) {
            // Some damage sends Irrlicht into a loop.
            return is_usable_or_refused([&] {
                return decode_model(convert_model(damaged, sample.second, model_converter(),
                                                  std::chrono::milliseconds(250)));
            });
        };
        EXPECT_THROW(convert(file.substr(0, 3), sample.second), Error);
        for (size_t size = 0; size < file.size(); size += file.size() / 12) {
            EXPECT_TRUE(is_handled(file.substr(0, size)));
        }
        test::check_property(
            [&](uint32_t place, char byte) {
                RC_ASSERT(is_handled(std::string(file).replace(place % file.size(), 1, 1, byte)));
            },
            20);
    }
}

TEST(Models, TheConvertersAnswerIsNotTrusted) {
    const Model good = convert(kB3d, "b3d");
    const std::string encoded = encode_model(good);
    for (size_t size = 0; size < encoded.size(); ++size) {
        EXPECT_THROW(decode_model(encoded.substr(0, size)), DecodeError);
    }
    for (const auto& spoil : std::initializer_list<void (*)(Model&)>{
             [](Model& model) { model.surfaces[0].indices[0] = 3; },
             [](Model& model) { model.surfaces[0].vertices[0].uv.x = NAN; },
             [](Model& model) { model.surfaces[0].weights[0].joints[3] = 2; },
             [](Model& model) { model.surfaces[0].weights.pop_back(); },
             [](Model& model) { model.joints[1].parent = 1; },
             [](Model& model) { model.joints.resize(kMaxModelJoints + 1); },
             [](Model& model) { model.tracks[0].channels[0].joint = 2; },
             [](Model& model) { model.tracks[0].channels[0].rotation.values.pop_back(); }}) {
        Model model = good;
        spoil(model);
        EXPECT_THROW(decode_model(encode_model(model)), DecodeError);
    }
    test::check_property(
        [&](uint32_t place, char byte) {
            const std::string damaged =
                std::string(encoded).replace(place % encoded.size(), 1, 1, byte);
            RC_ASSERT(is_usable_or_refused([&] { return decode_model(damaged); }));
        },
        1000);
}

class Converter : public testing::Test {
protected:
    fs::path script(const std::string& command) {
        write_file(scratch / "converter", "#!/bin/sh\nexec " + command + "\n");
        fs::permissions(scratch / "converter", fs::perms::owner_all);
        return scratch / "converter";
    }

    test::ScratchDir scratch;
};

TEST_F(Converter, IsEndedWhenSlowOrVerbose) {
    EXPECT_THAT(
        [&] { convert_model(kObj, "obj", script("sleep 60"), std::chrono::milliseconds(20)); },
        ThrowsMessage<Error>(HasSubstr("over 20 ms")));
    EXPECT_THAT([&] { convert_model(kObj, "obj", script("cat /dev/zero")); },
                ThrowsMessage<Error>(HasSubstr("limit of 64 MB")));
    EXPECT_THAT([&] { convert_model(kObj, "obj", scratch / "absent"); },
                ThrowsMessage<Error>(HasSubstr("cannot run")));
}

TEST_F(Converter, CannotOpenAFileOrASocketOrTakeMuchMemory) {
    const fs::path own = scratch / "own";
    write_file(own, "content");
    const auto allowed = [&] {
        void* volatile memory = malloc(model::kMaxConverterMemory);
        return (open(own.c_str(), O_RDONLY) >= 0) + (socket(AF_INET, SOCK_DGRAM, 0) >= 0) +
               (memory != nullptr) + (unlink(own.c_str()) == 0);
    };
    EXPECT_EXIT((model::confine(STDERR_FILENO), _exit(allowed())), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(_exit(allowed()), testing::ExitedWithCode(4), "");
}

TEST_F(Converter, ReadsNoFileThatAModelNames) {
    const fs::path own = scratch / "own.bin";
    write_file(own, kGltfBuffer);
    // The converter works in the root folder, so either form of the path would find the file.
    for (const fs::path& path : {own, own.relative_path()}) {
        EXPECT_THAT([&] { convert(gltf_text(R"(, "uri": ")" + path.string() + '"'), "gltf"); },
                    ThrowsMessage<Error>(HasSubstr("File not found")));
    }
}

TEST_F(Converter, ResultsAreCachedAndFailuresBecomeThePlaceholder) {
    const auto cache = std::make_shared<DiskCache>(scratch.path());
    for (const std::string& file : {kObj, "junk"s}) cache->write(sha1(file), file);
    const Library library({{"a.OBJ", {sha1(kObj)}}, {"b.b3d", {sha1("junk")}}}, cache);
    const auto surfaces = [&] { return ModelLoader(library).load("a.OBJ")->surfaces.size(); };
    EXPECT_EQ(surfaces(), 2);
    write_file(fs::directory_iterator(scratch / kModelFormat)->path(), std::string(99, 'x'));
    EXPECT_EQ(surfaces(), 2);
    fs::remove(scratch / "sha1-v1" / hex_encode(sha1(kObj)));
    EXPECT_EQ(surfaces(), 2);

    ModelLoader loader(library);
    for (const char* name : {"b.b3d", "absent.x"}) {
        EXPECT_EQ(encode_model(*loader.load(name)), encode_model(placeholder_model()));
        EXPECT_EQ(loader.load(name), loader.load(name));
    }
}

}  // namespace
}  // namespace goanna::media

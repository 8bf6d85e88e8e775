#include "base/encoding.h"
#include "base/text.h"
#include "fuzz/target.h"
#include "media/escapes.h"
#include "media/image_codec.h"
#include "media/model_codec.h"
#include "media/textures.h"
#include "media/translations.h"

namespace goanna::fuzz {
namespace {

using namespace std::string_literals;
using namespace media;

std::string png(int width, int height) {
    return encode_png(Image::filled(width, height, {200, 100, 50, 128}));
}

void check(const Image& image) {
    require(!image.pixels.empty() && std::ssize(image.pixels) == image.width * 1L * image.height,
            "an image has its pixels");
}

void run_texture(std::string_view input) {
    // With a game's budget, a few huge images would take all of the fuzzer's time.
    constexpr uint64_t kWork = 1 << 18;
    static const Library library(Library::Files{
        {"a.png", png(4, 4)}, {"b.png", png(3, 7)}, {"crack_anylength.png", png(2, 6)}});
    Textures textures(library, kWork);
    check(textures.evaluate(input));
    if (textures.warnings() > 0) throw DecodeError("the texture has a fault");
}

Seeds texture_seeds() {
    return {"a.png^(b.png^[transformR90FX)^[opacity:99^[invert:rg^[brighten^[noalpha",
            R"([combine:8x8:1,-2=a.png\^[resize\:2x9:4,4=b.png^[sheet:2x2:1,0)",
            "[fill:5x5:#f008^[fill:2x2:1,1:red^[crack:1:2^[cracko:2:1:0^[verticalframe:2:1",
            "a.png^[colorize:blue#80:alpha^[multiply:#123456^[screen:#abc^[makealpha:1,2,3",
            "a.png^[hsl:90:20:-10^[colorizehsl:10:50:0^[contrast:30:-20^[lowpart:40:b.png",
            "a.png^[mask:b.png^[overlay:b.png^[hardlight:a.png^[applyfiltersformesh",
            "[inventorycube{a.png{b.png&a.png{a.png",
            "[png:" + base64_encode(png(1, 2))};
}

void run_image(std::string_view input) {
    check(decode_image(input));
}

Seeds image_seeds() {
    const auto bmp = [](char bits, char compression, const std::string& pixels) {
        return "BM\0\0\0\0\0\0\0\0\x3e\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0"s + bits + '\0' +
               compression + std::string(15, '\0') + "\2\0\0\0\0\0\0\0rgb rgb "s + pixels;
    };
    return {png(2, 3),
            bmp(24, 0, "rgbrgb  "),
            bmp(4, 0, "\1   "),
            bmp(8, 1, "\2\1\0\1"s),
            "\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x20\x81rgba"s,
            "\0\1\1\0\0\1\0\x18\0\0\0\0\1\0\1\0\x08\0rgb\0"s};
}

/// What comes back from goanna-model, which a hostile model may have taken over.
void run_model(std::string_view input) {
    const Model model = decode_model(input);
    const TrackFrame playing[] = {{0, 0.5F}};
    const auto joints = joint_matrices(model, animate(model, playing));
    std::vector<Model::Vertex> posed;
    for (const Model::Surface& surface : model.surfaces) {
        skin(model, surface, joints, posed);
        for (const uint32_t index : surface.indices)
            require(index < surface.vertices.size(), "a triangle's corners exist");
    }
}

Seeds model_seeds() {
    Model model;
    model.joints = {{.name = "hip"}, {.name = "knee", .parent = 0}};
    model.surfaces = {{.vertices = std::vector<Model::Vertex>(3),
                       .indices = {0, 1, 2},
                       .weights = std::vector<Model::Weights>(3, {{1}, {1}})}};
    const Model::Channel bend{.joint = 1,
                              .position = {{0, 1}, {{0, 0, 0}, {1, 2, 3}}},
                              .rotation = {{0, 1}, {{1, 0, 0, 0}, {0, 1, 0, 0}}}};
    model.tracks = {{.last_frame = 1, .channels = {bend}}};
    return {encode_model(model)};
}

/// A line with a file's name, one with a text to translate, and the file.
void run_translation(std::string_view input) {
    const auto parts = split(input, '\n', 3);
    if (parts.size() < 3) throw DecodeError("there is no file");
    const Library library(Library::Files{{std::string(parts[0]), std::string(parts[2])}});
    const std::string text = Translations(library).translate(parts[1]);
    colour_runs(text, kWhite);
    if (text.find("Ja") == text.npos) throw DecodeError("the text is not translated");
}

Seeds translation_seeds() {
    const std::string text =
        "\x1b(c@red)\x1b(T@d)Yes \x1b"
        "Fann\x1b"
        "E\x1b"
        "E\n";
    ByteWriter mo;
    mo.u32(0x950412de).u32(0).u32(1).u32(20).u32(28).u32(8).u32(36).u32(5).u32(44);
    return {"d.de.tr\n" + text + "# textdomain: d\nYes @1=Ja @1@n@=@@\na@\nb=c\r\n",
            "d.de.mo\n" + text + mo.bytes("d\4Yes @1Ja @1").take(),
            "d.de.po\n\x1b(T@d@3)Yes\x1b"
            "E\n"
            R"(msgid ""
msgstr "Plural-Forms: plural=n%10==1 && !(n>=20) ? 0 : 1;\n"
#, c-format
msgctxt "d"
msgid "Yes"
msgid_plural "Y\x65" "\163es"
msgstr[0] "Ja"
msgstr[1] "Jas"
)"};
}

}  // namespace

Targets media_targets() {
    return {
        {"textures", run_texture, texture_seeds(),
         "^ \\^ \\: ( ) a.png b.png ^[combine: ^[fill: ^[resize: ^[sheet: ^[verticalframe: "
         "^[crack: ^[lowpart: ^[mask: ^[transform ^[inventorycube{ ^[hsl: ^[contrast:"},
        {"images", run_image, image_seeds(), "IHDR PLTE tRNS IDAT IEND \xff\xd8\xff"},
        {"models", run_model, model_seeds(), ""},
        {"translations", run_translation, translation_seeds(),
         "\x1b(T@d) \x1b(T@d@1) \x1b\x46 \x1b\x45 @1 @2 @@ msgid msgstr msgctxt fuzzy #~ || <="}};
}

}  // namespace goanna::fuzz

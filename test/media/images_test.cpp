#include <algorithm>
#include <cstdio>

// Needs FILE and size_t declared first.
#include <jpeglib.h>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "media/colour_string.h"
#include "media/escapes.h"
#include "media/image_codec.h"
#include "media/image_ops.h"
#include "media/textures.h"
#include "support/property.h"

namespace goanna::media {
namespace {

using namespace std::string_literals;
using Pixels = std::vector<Rgba>;

constexpr Rgba kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255}, kClear{0, 0, 0, 0};
const Image kQuarters{2, 2, {kRed, kGreen, kBlue, kWhite}};
const Image kCorner{2, 2, {kClear, kClear, kClear, kRed}};

/// 2 x 2, run-length coded, bottom row first: two blue, then red and green.
const std::string kTga =
    "\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0"
    "\x81\xff\0\0\x01\0\0\xff\0\xff\0"s;

/// 2 x 2, with a palette of red and blue if it has 8 bits or fewer.
std::string bmp(char bits, char compression, const std::string& pixels) {
    return "BM\0\0\0\0\0\0\0\0\x3e\0\0\0\x28\0\0\0\2\0\0\0\2\0\0\0\1\0"s + bits + '\0' +
           compression + std::string(15, '\0') + "\2\0\0\0\0\0\0\0\0\0\xff\0\xff\0\0\0"s + pixels;
}

const std::string kBmpInRuns = bmp(4, 2, "\2\x01\0\0\2\x11\0\1"s);

std::string grey_jpeg(unsigned char grey) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char buffer[4096];
    unsigned char* start = buffer;
    unsigned long size = sizeof buffer;
    jpeg_mem_dest(&jpeg, &start, &size);
    jpeg.image_width = jpeg.image_height = jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    JSAMPROW row = &grey;
    jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return {reinterpret_cast<char*>(buffer), size};
}

TEST(Escapes, ColoursSplitTextAndOtherEscapesVanish) {
    const auto runs = colour_runs(
        "\x1b(T@mod)100%s \x1b"
        "F\x1b(c@#f00)red\x1b"
        "E\x1b(c@nonsense)!\x1b(c@blue",
        kWhite);
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(std::pair(runs[0].text, runs[0].colour), std::pair("100%s "s, kWhite));
    EXPECT_EQ(std::pair(runs[1].text, runs[1].colour), std::pair("red!"s, kRed));
    for (const char* cut : {"\x1b", "\x1b(", "\x1b(\\"})
        EXPECT_TRUE(colour_runs(cut, kRed).empty());
}

TEST(ImageCodec, ReadsEachFormat) {
    EXPECT_EQ(decode_image(encode_png(kQuarters)), kQuarters);
    EXPECT_EQ(decode_image(encode_png(kCorner)), kCorner);
    EXPECT_EQ(decode_image(grey_jpeg(200)), (Image{1, 1, {{200, 200, 200}}}));
    EXPECT_EQ(decode_image(kTga).pixels, (Pixels{kRed, kGreen, kBlue, kBlue}));
    EXPECT_EQ(decode_image("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\x10\0\7\5"s).at(0, 0),
              (Rgba{7, 7, 7, 5}));
    EXPECT_EQ(decode_image(bmp(24, 0, "\xff\0\0\xff\xff\xff\0\0\0\0\xff\0\xff\0\0\0"s)), kQuarters);
    for (const std::string& file : {bmp(1, 0, "\x40\0\0\0\xc0\0\0\0"s), kBmpInRuns}) {
        EXPECT_EQ(decode_image(file).pixels, (Pixels{kBlue, kBlue, kRed, kBlue}));
    }
    EXPECT_THROW(decode_image("<html>404 Not Found</html>"), DecodeError);
}

TEST(ImageCodec, RefusesSizesPastTheLimits) {
    const Image wide{kMaxImageSide + 1, 1, Pixels(kMaxImageSide + 1)};
    EXPECT_THROW(decode_image(encode_png(wide)), DecodeError);
    EXPECT_THROW(decode_image(std::string(kTga).replace(12, 4, "\0\x20\0\x20"s)), DecodeError);
}

TEST(ImageCodec, GivesAWholeImageOrRefusesDamage) {
    const auto is_handled = [](const std::string& file) {
        try {
            const Image image = decode_image(file);
            return image.width > 0 && image.pixels.size() == size_t(image.width) * image.height;
        } catch (const DecodeError&) {
            return true;
        }
    };
    for (const std::string& file : {encode_png(kCorner), grey_jpeg(9), kTga, kBmpInRuns}) {
        EXPECT_THROW(decode_image(file.substr(0, file.size() / 2)), DecodeError);
        for (size_t size = 0; size < file.size(); ++size) {
            EXPECT_TRUE(is_handled(file.substr(0, size)));
        }
        test::check_property(
            [&](uint32_t place, char byte) {
                std::string damaged = file;
                damaged[place % file.size()] = byte;
                RC_ASSERT(is_handled(damaged));
            },
            300);
    }
}

TEST(ImageOps, TransparentPixelsLendNoColourAndBorrowIt) {
    EXPECT_EQ(resized(kCorner, 1, 1).pixels[0], (Rgba{255, 0, 0, 64}));
    Image row{4, 1, {kRed, kClear, kClear, kBlue}};
    bleed_colours(row);
    EXPECT_EQ(row.pixels, (Pixels{kRed, {255, 0, 0, 0}, {0, 0, 255, 0}, kBlue}));
}

TEST(ColourStrings, TakeEveryForm) {
    EXPECT_EQ(parse_colour("#f00"), kRed);
    EXPECT_EQ(parse_colour("#1234"), (Rgba{0x11, 0x22, 0x33, 0x44}));
    EXPECT_EQ(parse_colour("#0A0b0c80"), (Rgba{10, 11, 12, 128}));
    EXPECT_EQ(parse_colour("DarkGrey#8"), (Rgba{0xa9, 0xa9, 0xa9, 0x88}));
    EXPECT_EQ(parse_colour("blue"), kBlue);
    for (const char* bad : {"", "#", "#12345", "#ggg", "reddish", "red#", "red#123"}) {
        EXPECT_EQ(parse_colour(bad), std::nullopt) << bad;
    }
}

class Expressions : public testing::Test {
protected:
    Pixels pixels(const std::string& expression) { return textures.evaluate(expression).pixels; }
    Rgba changed(const std::string& modifier) {
        return pixels("[fill:1x1:#c86432^[" + modifier).at(0);
    }

    const Library library{
        {{"q.png", encode_png(kQuarters)}, {"c.png", encode_png(kCorner)}, {"bad.png", "\x89PNG"}}};
    Textures textures{library};
};

TEST_F(Expressions, OverlayGroupAndEscape) {
    EXPECT_EQ(pixels("q.png^c.png"), (Pixels{kRed, kGreen, kBlue, kRed}));
    EXPECT_EQ(pixels("[fill:1x1:blue^c.png"), (Pixels{kBlue, kBlue, kBlue, kRed}));
    EXPECT_EQ(pixels("q.png^(c.png^[transformFY)"), (Pixels{kRed, kRed, kBlue, kWhite}));
    EXPECT_EQ(pixels("[combine:3x1:-1,0=q.png:2,0=[fill\\:1x1\\:red\\^[invert\\:rb"),
              (Pixels{kGreen, kClear, kBlue}));
    EXPECT_EQ(pixels("[png:" + base64_encode(encode_png(kQuarters))), kQuarters.pixels);
    EXPECT_EQ(pixels("q.png^"), kQuarters.pixels);
    EXPECT_EQ(textures.warnings(), 0);
}

TEST_F(Expressions, MoveAndCut) {
    EXPECT_EQ(pixels("q.png^[transformR90"), (Pixels{kGreen, kWhite, kRed, kBlue}));
    EXPECT_EQ(pixels("q.png^[transformFXR90"), (Pixels{kRed, kBlue, kGreen, kWhite}));
    EXPECT_EQ(pixels("q.png^[transform14"), pixels("q.png^[transformR90^[transformfx"));
    EXPECT_EQ(pixels("q.png^[sheet:2x2:1,0"), Pixels{kGreen});
    EXPECT_EQ(pixels("q.png^[verticalframe:2:1"), (Pixels{kBlue, kWhite}));
    EXPECT_EQ(pixels("[fill:2x2:red^[lowpart:50:q.png"), (Pixels{kRed, kRed, kBlue, kWhite}));
    EXPECT_EQ(pixels("q.png^[fill:1x9:1,0:red"), (Pixels{kRed, kRed, kBlue, kRed}));
    EXPECT_EQ(pixels("q.png^[mask:c.png"), kCorner.pixels);
    EXPECT_EQ(textures.evaluate("q.png^[resize:4x6").at(1, 3), kBlue);
}

TEST_F(Expressions, CrackEachFrame) {
    const Image stages{2, 4, {kRed, kClear, kClear, kClear, kGreen, kGreen, kClear, kGreen}};
    const Library cracks(Library::Files{{"crack_anylength.png", encode_png(stages)},
                                        {"c.png", encode_png(kCorner)}});
    const auto cracked = [&](const char* expression) {
        return Textures(cracks).evaluate(expression).pixels;
    };
    EXPECT_EQ(cracked("[fill:2x4:blue^[crack:2:0"),
              (Pixels{kRed, kBlue, kBlue, kBlue, kRed, kBlue, kBlue, kBlue}));
    EXPECT_EQ(cracked("c.png^[crack:1:9"), (Pixels{kGreen, kGreen, kCorner.pixels[2], kGreen}));
    EXPECT_EQ(cracked("c.png^[cracko:1:1").at(0), kCorner.pixels[0]);
    EXPECT_EQ(cracked("c.png^[cracko:1:1").at(3), kGreen);
    EXPECT_EQ(cracked("c.png^[crack:1:-1"), kCorner.pixels);
    EXPECT_EQ(cracked("[fill:4x4:blue^[crack:2:1:0").at(10), kRed);
}

TEST_F(Expressions, DrawAnInventoryCube) {
    const Image cube =
        textures.evaluate("[inventorycube{q.png{[fill:1x1:blue&[invert:rb{[fill:1x1:blue");
    ASSERT_EQ(cube.width, 36);
    EXPECT_EQ(cube.at(18, 3), kRed);
    EXPECT_EQ(cube.at(26, 8), kGreen);
    EXPECT_EQ(cube.at(10, 22), (Rgba{213, 0, 0}));
    EXPECT_EQ(cube.at(26, 22), (Rgba{0, 0, 171}));
    EXPECT_EQ(cube.at(0, 0).a, 0);
    EXPECT_EQ(pixels("q.png^[applyfiltersformesh"), kQuarters.pixels);
    EXPECT_EQ(textures.warnings(), 0);
}

TEST_F(Expressions, ChangeColours) {
    EXPECT_EQ(changed("brighten"), (Rgba{227, 177, 152}));
    EXPECT_EQ(changed("multiply:#ff8000"), (Rgba{200, 50, 0}));
    EXPECT_EQ(changed("screen:#ff0000"), (Rgba{255, 100, 50}));
    EXPECT_EQ(changed("colorize:black:51"), (Rgba{160, 80, 40}));
    EXPECT_EQ(changed("opacity:128^[colorize:red:alpha"), (Rgba{255, 0, 0, 128}));
    EXPECT_EQ(changed("makealpha:200,100,50").a, 0);
    EXPECT_EQ(changed("opacity:0^[noalpha"), (Rgba{200, 100, 50}));
    EXPECT_EQ(changed("hsl:120"), (Rgba{50, 200, 100}));
    EXPECT_EQ(changed("hsl:0:-100"), (Rgba{125, 125, 125}));
    EXPECT_EQ(changed("colorizehsl:-120:100"), (Rgba{0, 0, 249}));
    EXPECT_EQ(changed("contrast:0:0"), (Rgba{200, 100, 50}));
    EXPECT_EQ(changed("contrast:0:127"), kWhite);
    EXPECT_EQ(changed("opacity:9^[hardlight:[fill\\:1x1\\:red"), kRed);
    EXPECT_EQ(changed("overlay:[fill\\:1x1\\:blue"), (Rgba{145, 0, 100}));
}

TEST_F(Expressions, BecomeThePlaceholderWithOneWarning) {
    const std::string deep = std::string(1000, '(') + "q.png" + std::string(1000, ')');
    size_t expected = 0;
    for (const std::string& bad :
         {"none.png"s, "bad.png"s, "(q.png"s, "q.png)"s, "[brighten"s, "q.png^[multiply:dull"s,
          "[combine:9000x9000"s, "q.png^[resize:0x4"s, "[png:!"s, deep}) {
        EXPECT_EQ(textures.evaluate(bad), placeholder_image()) << bad;
        textures.evaluate(bad);
        EXPECT_EQ(textures.warnings(), ++expected) << bad;
    }
    EXPECT_EQ(pixels("q.png^[novel:1"), kQuarters.pixels);
}

TEST_F(Expressions, StopWhenTheWorkIsSpent) {
    Textures thrifty(library, 100'000);
    EXPECT_EQ(thrifty.evaluate("[fill:100x100:red").width, 100);
    EXPECT_EQ(thrifty.evaluate("[fill:300x300:red"), placeholder_image());
    EXPECT_EQ(thrifty.evaluate("q.png"), placeholder_image());
}

TEST_F(Expressions, PayForMakingAWideImageTall) {
    const auto thrifty = [&](std::string_view expression) {
        return Textures(library, 100'000).evaluate(expression);
    };
    EXPECT_EQ(thrifty("[fill:1000x1:red^[resize:2000x2").width, 2000);
    EXPECT_EQ(thrifty("[fill:1000x1:red^[resize:1x1000"), placeholder_image());
    EXPECT_EQ(thrifty("[fill:1000x1:red^([fill:1x1000:red)"), placeholder_image());
}

TEST_F(Expressions, AlwaysGiveAnImage) {
    const auto words = split(
        "q.png q.png^ ^ ( ) \\ : , = x 2 -3 3x2: 1,1= red [combine: [fill: [sheet: [lowpart: "
        "[verticalframe: [mask: [resize: [transform [hsl: [contrast: [colorize:red: [png: "
        "[crack: [cracko:1: [inventorycube { &",
        ' ');
    test::check_property(
        [&](const std::vector<uint8_t>& picks) {
            std::string expression = "q.png^";
            for (const uint8_t pick : picks) expression += words[pick % words.size()];
            const Image image = textures.evaluate(expression);
            RC_ASSERT(image.width > 0);
            RC_ASSERT(image.pixels.size() == size_t(image.width) * image.height);
        },
        1000);
}

}  // namespace
}  // namespace goanna::media

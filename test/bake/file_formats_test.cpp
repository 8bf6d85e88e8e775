#include <png.h>

#include "import_fixture.h"
#include "support/property.h"

namespace goanna::bake {
namespace {

using Formats = Import;
using testing::ElementsAre;
using testing::IsNan;

constexpr std::string_view kGrid =
    "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner 2000\ncellsize 2.5\nNODATA_value -1\n"
    "1.5 -2 3\n4 -1 6.25\n";
constexpr std::string_view kPoints =
    "1001.25 2003.75 1.5\n1003.75 2003.75 -2\n1006.25 2003.75 3\n"
    "1001.25 2001.25 4\n1006.25 2001.25 6.25\n";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
    std::string text(original);
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string utf16(std::string_view text) {
    std::string wide = "\xff\xfe";
    for (const char letter : text) wide += {letter, '\0'};
    return wide;
}

/// Three by two, 30 m apart and 15 m to a step, with the south row first.
std::string terragen() {
    return "TERRAGENTERRAIN SIZE" + bytes_of<int16_t>({1, 0}) + "XPTS" + bytes_of<int16_t>({3, 0}) +
           "SCAL" + bytes_of<float>({30, 30, 30}) + "ALTW" +
           bytes_of<int16_t>({16384, 2, 0, 2, 4, 6, 8, -10});
}

std::string png(uint32_t format, const std::vector<uint8_t>& samples) {
    png_image image{.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = format};
    std::string bytes(1000, '\0');
    png_alloc_size_t size = bytes.size();
    png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr);
    return bytes.substr(0, size);
}

TEST_F(Formats, TextReadsTheSameHoweverItWasSaved) {
    const std::string commas = replaced(kPoints, " ", ",");
    for (const std::string& text :
         {std::string(kGrid), "\xef\xbb\xbf" + replaced(kGrid, "\n", "\r\n"), utf16(kGrid),
          replaced(kGrid, "\n", "\r"), replaced(kGrid, ".", ","), replaced(kGrid, "3\n4", "3 4"),
          replaced(kGrid, "xllcorner 1000", "XLLCENTER\t1001.25"), std::string(kPoints), commas,
          replaced(replaced(kPoints, " ", ";"), ".", ","), "My survey\n\nx,y,z (m)\n" + commas,
          "x, y, z, kind\n" + replaced(replaced(kPoints, " ", ", "), "\n", ", \"a, b\"\n"),
          commas + "1003.75,2001.25,\n,,\n"}) {
        SCOPED_TRACE(text);
        const Heightmap map = heightmap(write("a.txt", text));
        EXPECT_THAT(map.metres.cells, ElementsAre(4, IsNan(), 6.25, 1.5, -2, 3));
        EXPECT_THAT(map.transform, ElementsAre(1000, 2.5, 0, 2000, 0, 2.5));
    }
}

TEST_F(Formats, HeadingsNameColumnsAndUnits) {
    const Heightmap map = heightmap(write(
        "a.csv", "id,Latitude,Longitude,elev_ft\n1,40,7,1000\n2,40,7.01,0\n3,40.01,7,2000\n"));
    EXPECT_THAT(map.metres.cells, ElementsAre(304.8f, 0, 609.6f, IsNan()));
    EXPECT_THAT(notes_, ElementsAre(HasSubstr("assuming degrees")));
    EXPECT_EQ(heightmap(write("b.xyz", "# y x z\n0 0 1\n0 30 2\n30 0 3\n")).metres(1, 0), 2);
}

TEST_F(Formats, DoubtfulTextIsRefusedByLine) {
    expect_refusal(write("a.asc", replaced(kGrid, "6.25", "6m")), "line 8 has \"6m\"");
    expect_refusal(write("a.asc", replaced(kGrid, "6.25", "6,250")), "thousands");
    expect_refusal(write("a.asc", replaced(kGrid, " 6.25", "")), "1 of its 2 rows");
    expect_refusal(write("a.asc", replaced(kGrid, "6.25", "6 7")), "past the header");
    expect_refusal(write("a.asc", replaced(kGrid, "ncols 3", "ncols 3e12")), "too large");
    expect_refusal(write("a.asc", replaced(kGrid, "1000", "1e16")), "origin");
    expect_refusal(write("a.xyz", replaced(kPoints, " 4\n", " 4 9\n")), "line 4 has 4 values");
    expect_refusal(write("a.xyz", kPoints.substr(0, kPoints.size() - 3)), "middle of a row");
    expect_refusal(write("a.xyz", replaced(kPoints, "1003.75", "#REF!")), "line 2 has \"#REF!\"");
}

TEST_F(Formats, PicturesRunFromBlackToWhiteWithNorthAtTheTop) {
    const fs::path grey = write("a.png", png(PNG_FORMAT_GRAY, {0, 51, 102, 255}));
    heightmap(grey);
    EXPECT_THAT(notes_, ElementsAre(HasSubstr("--pixel-size"), HasSubstr("--height-range")));
    options_.read.height_range = {-10, 90};
    const auto wanted =
        testing::Pointwise(testing::FloatNear(1e-4f), {30.0f, 90.0f, -10.0f, 10.0f});
    EXPECT_THAT(heightmap(grey).metres.cells, wanted);
    const std::string rgb =
        png(PNG_FORMAT_RGB, {0, 0, 0, 51, 51, 51, 102, 102, 102, 255, 255, 255});
    EXPECT_THAT(heightmap(write("b.png", rgb)).metres.cells, wanted);
    const std::string words = bytes_of<uint16_t>({0, 13107, 26214, 65535});
    EXPECT_THAT(heightmap(write("a.r16", words)).metres.cells, wanted);
    options_.read.flip = true;
    EXPECT_NEAR(heightmap(grey).metres(0, 0), -10, 1e-4);
    expect_refusal(write("c.png", png(PNG_FORMAT_RGB, {0, 0, 0, 9, 99, 9, 0, 0, 0, 0, 0, 0})),
                   "colour");
}

TEST_F(Formats, TransparentPixelsAreVoids) {
    options_.read.height_range = {0, 255};
    for (const std::string& picture :
         {png(PNG_FORMAT_GA, {1, 255, 2, 0, 3, 255, 4, 255}),
          png(PNG_FORMAT_RGBA, {1, 1, 1, 255, 2, 2, 2, 0, 3, 3, 3, 255, 4, 4, 4, 255})}) {
        EXPECT_THAT(heightmap(write("a.png", picture)).metres.cells, ElementsAre(3, 4, 1, IsNan()));
    }
}

TEST_F(Formats, TerragenAndR32StartInTheSouth) {
    EXPECT_THAT(heightmap(write("a.ter", terragen())).metres.cells,
                ElementsAre(60, 75, 90, 105, 120, -15));
    const fs::path oblong = write("a.r32", bytes_of<float>({1, 2, 3, 4, 5, 6}));
    expect_refusal(oblong, "--samples");
    options_.read.samples = {3, 2};
    EXPECT_EQ(heightmap(oblong).metres(0, 1), 4);
}

TEST_F(Formats, TilesWithNoPositionNeedALayout) {
    std::vector<fs::path> tiles;
    for (const float metres : {100, 200, 300, 400}) {
        tiles.push_back(write(fmt::format("{}.r32", metres), bytes_of(std::vector(16, metres))));
    }
    EXPECT_THAT([&] { survey(tiles); }, refuses("--columns"));
    options_.read = {.pixel_m = 30, .columns = 2};
    const Field joined = survey(tiles).height;
    EXPECT_THAT((std::array{joined(0, 7), joined(7, 7), joined(0, 0), joined(4, 3)}),
                ElementsAre(100, 200, 300, 400));
}

TEST_F(Formats, WhatIsWrittenReadsBack) {
    const Heightmap original = heightmap(write_tiff("a.tif", {.height = 80}, tilted));
    for (const char* name : {"b.tif", "b.png", "b.r32"}) {
        write_heightmap(original, scratch_ / name, {}, notes_);
        const Heightmap copy = heightmap(scratch_ / name);
        EXPECT_THAT(copy.metres.cells,
                    testing::Pointwise(testing::FloatNear(0.002f), original.metres.cells));
    }
    EXPECT_EQ(heightmap(scratch_ / "b.png").pixel_m, 30);
    EXPECT_EQ(heightmap(scratch_ / "b.tif").transform, original.transform);
    EXPECT_TRUE(same_crs(heightmap(scratch_ / "b.tif").crs, original.crs));
}

TEST_F(Formats, BinaryFilesAreRefusedWhereverTheyAreCut) {
    const std::string whole = terragen();
    for (size_t size = 1; size < whole.size(); ++size) {
        EXPECT_THAT([&] { heightmap(write("a.ter", whole.substr(0, size))); },
                    refuses("cut short"));
    }
    const std::string picture = png(PNG_FORMAT_GRAY, {0, 51, 102, 255});
    for (size_t size = 1; size < picture.find("IDAT") + 10; ++size) {
        EXPECT_THAT([&] { heightmap(write("a.png", picture.substr(0, size))); },
                    refuses("damaged"));
    }
}

TEST_F(Formats, CorruptionIsRefusedInALineOrStaysWithinLimits) {
    const std::vector<std::pair<const char*, std::string>> samples{
        {"a.asc", std::string(kGrid)}, {"a.xyz", std::string(kPoints)}, {"a.ter", terragen()}};
    test::check_property(
        [&] {
            auto [name, bytes] = *rc::gen::elementOf(samples);
            for (int edits = 0; edits < 2; ++edits) {
                bytes[*rc::gen::resize(100, rc::gen::inRange<size_t>(0, bytes.size()))] =
                    *rc::gen::oneOf(rc::gen::elementOf(std::string("09-e., \n\"")),
                                    rc::gen::arbitrary<char>());
            }
            try {
                const RasterSummary found = summarise_raster(write(name, bytes), {}, notes_);
                RC_ASSERT(found.width > 0 && found.pixel_m > 0 && found.max_m <= kMaxHeightM);
            } catch (const Error& error) {
                RC_ASSERT(std::string(error.what()).find('\n') == std::string::npos);
            }
        },
        600);
}

}  // namespace
}  // namespace goanna::bake

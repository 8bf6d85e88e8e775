#include <png.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "checks.h"
#include "support/scratch_dir.h"

namespace goanna::bake {
namespace {

using testing::HasSubstr;

class Command : public testing::Test {
protected:
    /// Runs goanna-world in the scratch folder, with no home folder.
    int run(const std::string& arguments) {
        const std::string line =
            fmt::format("cd '{}' && env -i '{}/goanna-world' {} >out 2>err",
                        scratch_.path().string(), GOANNA_BINARY_DIR, arguments);
        const int status = std::system(line.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    void expect_failure(const std::string& arguments, int status, const std::string& words) {
        EXPECT_EQ(run(arguments), status) << arguments;
        EXPECT_THAT(text("err"), HasSubstr(words));
        EXPECT_EQ(text("err").find('\n'), text("err").size() - 1);
    }

    std::string text(const char* file) { return read_file(scratch_ / file, 1 << 20); }

    test::ScratchDir scratch_;
};

TEST_F(Command, BakesDescribesAndDrawsANamedWorld) {
    ASSERT_EQ(run("new isle --size 4000 --seed 010 --data-dir data"), 0);
    EXPECT_EQ(text("err"), "");
    const Bake bake = read_bake(scratch_ / "data/worlds/isle");
    EXPECT_EQ(bake.manifest.source, "seed 10");

    ASSERT_EQ(run("info data/worlds/isle --json"), 0);
    const auto facts = nlohmann::json::parse(text("out"));
    EXPECT_EQ(facts["width"], 128);
    EXPECT_EQ(facts["max_m"], highest_m(bake));

    ASSERT_EQ(run("preview data/worlds/isle map.png"), 0);
    png_image image{.version = PNG_IMAGE_VERSION};
    ASSERT_TRUE(png_image_begin_read_from_file(&image, (scratch_ / "map.png").c_str()));
    ASSERT_EQ(PNG_IMAGE_SIZE(image), 128u * 128 * 3);
    std::vector<uint8_t> rgb(PNG_IMAGE_SIZE(image));
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, rgb.data(), 0, nullptr));
    const int marker = 3 * ((127 - bake.spawn().z) * 128 + bake.spawn().x);
    EXPECT_GT(rgb[marker], 4 * rgb[marker + 1]) << "spawn is red";
    EXPECT_GT(rgb[2], 4 * rgb[0]) << "the corner is ocean";
}

TEST_F(Command, ReportsProgressAsLinesAndLeavesASmallMap) {
    ASSERT_EQ(run("new ./w --size 4000 --progress"), 0);
    EXPECT_THAT(text("err"), testing::MatchesRegex("([0-9]+% [A-Z][a-z ]+\n){5,}"));
    EXPECT_THAT(text("w/terrain_diffusion/preview.png"), testing::StartsWith("\x89PNG"));
}

TEST_F(Command, CarriesARegionThroughAWorldAndBack) {
    ASSERT_EQ(run("flat a.raw --height 30.3"), 0);
    ASSERT_EQ(run("convert a.raw b.raw --raise -5"), 0);
    ASSERT_EQ(run("import b.raw ./w"), 0);
    ASSERT_EQ(run("export ./w c.raw"), 0);
    ASSERT_EQ(run("info c.raw --json"), 0);
    const auto facts = nlohmann::json::parse(text("out"));
    EXPECT_EQ(facts["width"], 256);
    EXPECT_EQ(facts["water_m"], 15);
    EXPECT_NEAR(facts["max_m"], 25.3, 0.03);
    expect_failure("export ./w d.raw --raise 600", 1, "65536 of 65536 heights");
    expect_failure("export ./w d.jpg", 1, ".tif");
    expect_failure("convert a.raw d.raw --crop 1,2,3", 2, "west,south,east,north");
    EXPECT_FALSE(std::filesystem::exists(scratch_ / "d.raw"));
}

TEST_F(Command, FailsInOneLineAndLeavesNoWorld) {
    write_file(scratch_ / "a.tif", "not a raster");
    expect_failure("", 2, "subcommand");
    expect_failure("new ./w --seed -1", 2, "--seed");
    expect_failure("new ./w --size 99999", 2, "4000 to 62000");
    expect_failure("import a.tif", 2, "FILE... WORLD");
    expect_failure("import a.tif a.tif", 1, "is a file");
    expect_failure("import a.tif ./w", 1, "a.tif");
    expect_failure("info ./w", 1, "no file or world");
    EXPECT_FALSE(std::filesystem::exists(scratch_ / "w"));

    write_file(scratch_ / "w/map.sqlite", "blocks");
    expect_failure("new ./w --size 4000", 1, "--force");
    EXPECT_EQ(run("new ./w --size 4000 --force"), 0);
}

}  // namespace
}  // namespace goanna::bake

#include <gtest/gtest.h>

#include <cstdio>

#include "base/files.h"
#include "support/property.h"
#include "ui/text_layout.h"

namespace goanna::ui {
namespace {

struct Text : testing::Test {
    /// The letters of each line.
    std::vector<std::u32string> lines(std::string_view text, float wrap_width) {
        const TextLayout layout = lay_out(fonts, text, {kMono, kWhite, wrap_width});
        std::vector<std::u32string> result(layout.size.y / fonts.line_height(kMono));
        for (const auto& letter : layout.letters)
            result.at(letter.at.y / fonts.line_height(kMono)) += letter.code;
        return result;
    }

    static constexpr Font kMono{.mono = true};
    Fonts fonts;
    const float letter_width = fonts.glyph(kMono, U'a').advance;
};

using Lines = std::vector<std::u32string>;

TEST_F(Text, BreaksBetweenWordsAndIdeographsAndInsideLongWords) {
    EXPECT_EQ(lines("one two   three\n\nabcdefghij", 7 * letter_width),
              (Lines{U"onetwo", U"three", U"", U"abcdefg", U"hij"}));
    EXPECT_EQ(lines("a 日本語", 2 * letter_width + 20), (Lines{U"a日", U"本語"}));
    EXPECT_EQ(lines("ab", 1), (Lines{U"a", U"b"}));
    EXPECT_EQ(lines("no limit at all", 0).size(), 1);
}

TEST_F(Text, FollowsColoursDropsOtherEscapesAndJustifies) {
    const TextLayout layout = lay_out(fonts,
                                      "a\x1b(c@#f00)b\x1b(T@x)c\x1b"
                                      "E\nd",
                                      {kMono, {1, 2, 3}, 0, 1});
    ASSERT_EQ(layout.letters.size(), 4);
    EXPECT_EQ(layout.letters[0].colour, (Rgba{1, 2, 3}));
    EXPECT_EQ(layout.letters[3].colour, (Rgba{255, 0, 0}));
    EXPECT_EQ(layout.letters[3].at.x, 2 * letter_width);
    EXPECT_EQ(layout.size.x, 3 * letter_width);
}

TEST_F(Text, BadUtf8BecomesReplacementLetters) {
    EXPECT_EQ(lines("\xc3\xa9\xff\xe2\x82z\xf0\x9f\x98\x80\xf7\xbf\xbf\xbf", 0),
              Lines{U"é\ufffd\ufffdz😀\ufffd"});
    EXPECT_EQ(lay_out(fonts, std::string(kMaxTextLetters + 9, 'a'), {}).letters.size(),
              kMaxTextLetters);
}

TEST_F(Text, WrappingKeepsEveryLetterWithinTheWidth) {
    test::check_property([&](const std::string& text, uint8_t extra) {
        const float width = 64 + extra;
        const TextLayout free = lay_out(fonts, text, {}),
                         wrapped = lay_out(fonts, text, {.wrap_width = width});
        RC_ASSERT(std::ranges::equal(free.letters, wrapped.letters, {}, &TextLayout::Letter::code,
                                     &TextLayout::Letter::code));
        for (const auto& letter : wrapped.letters) {
            RC_ASSERT(letter.at.x >= 0 && letter.at.y < wrapped.size.y);
            RC_ASSERT(letter.at.x + fonts.glyph({}, letter.code).advance <= width);
        }
    });
}

TEST_F(Text, LettersThatTheFontLacksComeFromAnother) {
    const Glyph missing = fonts.glyph({}, 0x10fffd);
    EXPECT_EQ(fonts.glyph({}, U'語').advance, 16);
    EXPECT_NE(fonts.glyph({}, U'語').box, missing.box);
    EXPECT_LT(fonts.glyph({}, U'i').advance, fonts.glyph(kMono, U'i').advance);
    EXPECT_EQ(fonts.line_height({100000}), fonts.line_height({kMaxFontPixels}));
}

TEST_F(Text, AFullSheetIsEmptiedForTheNextFrame) {
    EXPECT_FALSE(fonts.next_frame());
    for (char32_t code = U'A'; code <= U'z'; ++code) {
        for (const bool bold : {false, true})
            EXPECT_LE(fonts.glyph({kMaxFontPixels, bold}, code).uv.max.y, 1);
    }
    const unsigned revision = fonts.sheet().revision;
    EXPECT_TRUE(fonts.next_frame());
    EXPECT_GT(fonts.glyph({kMaxFontPixels, true}, U'z').uv.width(), 0);
    EXPECT_GT(fonts.sheet().revision, revision);
}

TEST_F(Text, AServersFontReplacesOneStyleAndADamagedOneDoesNoHarm) {
    char path[1024] = {};
    const std::unique_ptr<FILE, int (*)(FILE*)> match(popen("fc-match -f %{file} Cousine", "r"),
                                                      pclose);
    ASSERT_TRUE(std::fgets(path, sizeof path, match.get()));
    const std::string mono = read_file(path, 1 << 24);
    const auto width_with = [&](std::shared_ptr<const std::string> file) {
        fonts.replace({}, std::move(file));
        fonts.next_frame();
        return fonts.glyph({}, U'i').advance;
    };
    const float own = width_with(nullptr);
    EXPECT_EQ(width_with(std::make_shared<std::string>(mono)), letter_width);
    EXPECT_LT(fonts.glyph({.bold = true}, U'i').advance, letter_width);
    EXPECT_FALSE(fonts.replace({}, std::make_shared<std::string>("not a font")));
    EXPECT_EQ(width_with(nullptr), own);

    test::check_property(
        [&](uint16_t place, const std::string& noise) {
            width_with(std::make_shared<std::string>(
                std::string(mono).replace(place % 600, noise.size(), noise)));
            RC_ASSERT(fonts.line_height({}) >= 1 && fonts.line_height({}) <= 32);
            RC_ASSERT(fonts.glyph({}, U'i').box.width() <= 50);
        },
        15);
}

}  // namespace
}  // namespace goanna::ui

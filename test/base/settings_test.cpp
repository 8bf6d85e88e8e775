#include "base/settings.h"

#include <gmock/gmock.h>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/files.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kSample =
    "# a = comment\n"
    "name = two words = more # kept\n"
    "stray\n"
    "motd = \"\"\"\n first\nname = no\n\"\"\"\n"
    "noise = {\n name = inner\n}\n"
    "  last=1\n";

TEST(ConfFile, ReadsEveryKindOfLine) {
    const ConfFile file = ConfFile::parse(kSample);
    EXPECT_EQ(file.get("name"), "two words = more # kept");
    EXPECT_EQ(file.get("motd"), " first\nname = no");
    EXPECT_EQ(file.get("noise"), "{\n name = inner\n}");
    EXPECT_EQ(file.get("last"), "1");
    EXPECT_EQ(file.entries().size(), 4U);
    EXPECT_THAT(file.stray_lines(), ElementsAre(3));
    EXPECT_EQ(file.text(), kSample);
}

TEST(ConfFile, ReadsWhatWindowsSaves) {
    const ConfFile file = ConfFile::parse("\xef\xbb\xbfx = 1\r\ny = \"\"\"\r\na\r\nb\r\n\"\"\"");
    EXPECT_EQ(file.get("x"), "1");
    EXPECT_EQ(file.get("y"), "a\nb");
    EXPECT_THROW(ConfFile::parse(std::string("\xff\xfex\0=\0", 6)), Error);
}

TEST(ConfFile, NamesTheLineOfAValueThatNeverEnds) {
    EXPECT_THAT([] { ConfFile::parse("\nx = \"\"\"\ny = 2\n"); },
                ThrowsMessage<Error>(HasSubstr("line 2")));
}

TEST(ConfFile, EditsInPlace) {
    ConfFile file = ConfFile::parse("# why\nx = 1\ny = 2");
    file.set("x", "3");
    file.set("z", "4");
    EXPECT_EQ(file.text(), "# why\nx = 3\ny = 2\nz = 4\n");
    EXPECT_THROW(file.set("a b", "1"), Error);
    EXPECT_THROW(file.set("a", "\n\"\"\"\nb = 1"), Error);
}

TEST(ConfFile, AValueStaysOneValue) {
    test::check_property([] {
        std::string value;
        const auto piece = rc::gen::element<std::string>("\n", " ", "\"", "{", "}", "#", "k=v");
        for (const auto& text : *rc::gen::container<std::vector<std::string>>(piece)) value += text;
        RC_PRE(("\n" + value).find("\n\"\"\"") == std::string::npos);
        ConfFile file;
        file.set("key", value);
        const auto entries = ConfFile::parse(file.text()).entries();
        RC_ASSERT(entries.size() == 1U);
        RC_ASSERT(entries[0].value == value);
    });
}

TEST(ConfFile, KeepsOrRefusesEveryTruncation) {
    for (size_t size = 1; size < kSample.size(); ++size) {
        std::string text(kSample.substr(0, size));
        try {
            const std::string kept = ConfFile::parse(text).text();
            EXPECT_EQ(kept, text.ends_with('\n') ? text : text + "\n");
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), HasSubstr("never ends"));
        }
    }
}

Settings declared() {
    return Settings(
        "[View]\n# How far.\n"
        "range (Range (nodes)) int 190 20 4000\n"
        "fov (Field of view) float 72.5\n"
        "fog (Fog) bool true\n"
        "leaves (Leaves) enum fancy fancy,opaque\n"
        "title (Title) string Two words\n"
        "font (Font) string\n"
        "keymap_jump (Jump) key KEY_SPACE\n");
}

TEST(Settings, StartAtTheirDefaults) {
    const Settings settings = declared();
    EXPECT_EQ(settings.get_int("range"), 190);
    EXPECT_EQ(settings.get_float("fov"), 72.5F);
    EXPECT_TRUE(settings.get_bool("fog"));
    EXPECT_EQ(settings.get_string("leaves"), "fancy");
    EXPECT_EQ(settings.get_string("title"), "Two words");
    EXPECT_EQ(settings.get_string("font"), "");
    EXPECT_EQ(settings.get_string("keymap_jump"), "KEY_SPACE");
    EXPECT_FALSE(settings.is_set("range"));
    EXPECT_THROW(settings.get_int("fog"), Error);
}

TEST(Settings, SayWhatIsAllowed) {
    Settings settings = declared();
    EXPECT_THAT([&] { settings.set("range", "19"); },
                ThrowsMessage<Error>(
                    HasSubstr("range cannot be '19': it must be a whole number from 20 to 4000")));
    EXPECT_THAT([&] { settings.set("leaves", "x"); },
                ThrowsMessage<Error>(HasSubstr("fancy, opaque")));
    for (const char* bad : {"", "nan", "1e300", "7x"})
        EXPECT_THROW(settings.set("fov", bad), Error);
    EXPECT_THROW(settings.set("fog", "maybe"), Error);
    EXPECT_THROW(settings.set("rnage", "20"), Error);
    EXPECT_FALSE(settings.is_set("range"));
}

TEST(Settings, RefuseFaultyDeclarations) {
    for (const char* bad : {"a int 1", "a (A) list 1", "a (A) int 5 0 4", "a (A) int 1 x",
                            "a (A) enum c a,b", "a (A) bool true 1", "a (A) int 1\na (A) int 1"}) {
        EXPECT_THROW(Settings{bad}, Error) << bad;
    }
}

TEST(Settings, LoadAFileWholeOrNotAtAll) {
    const test::ScratchDir scratch;
    Settings settings = declared();
    settings.load_file(scratch / "absent");
    write_file(scratch / "good", "unknown = 1\r\nfog = Off\r\n");
    settings.load_file(scratch / "good");
    EXPECT_FALSE(settings.get_bool("fog"));
    EXPECT_TRUE(settings.is_set("fog"));

    write_file(scratch / "bad", "range = 30\nfov = wide\n");
    EXPECT_THAT([&] { settings.load_file(scratch / "bad"); },
                ThrowsMessage<Error>(AllOf(HasSubstr("bad:2"), HasSubstr("wide"))));
    EXPECT_EQ(settings.get_int("range"), 190);
}

}  // namespace
}  // namespace goanna

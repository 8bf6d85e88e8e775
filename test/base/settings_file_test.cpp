#include "base/settings_file.h"

#include <gmock/gmock.h>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/files.h"
#include "support/property.h"
#include "support/scratch_dir.h"

namespace goanna {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kDeclarations =
    "# Of the file.\n\n[View]\n"
    "# How far:\n# in nodes.\n# Presets: 20, 40, 60, 80\n# Software default: 30\n"
    "range (Range (nodes)) int 60 10 100\n"
    "# Applies: at once\n# Presets: false, true, true, true\nfog (Fog) bool true\n"
    "[Keys]\njump (Jump) key Space\n";

std::string read(const fs::path& path) {
    return read_file(path, kMaxConfBytes);
}

struct SettingsFiles : testing::Test {
    const test::ScratchDir scratch;
    const fs::path path = scratch / "goanna.conf";
    Settings settings{kDeclarations, [](const std::string& name) { return name != "Nonsense"; }};
};

TEST(SettingTypes, TakeTheirNotesFromTheCommentsAbove) {
    const auto types = parse_setting_types(kDeclarations);
    EXPECT_EQ(types.at(0).label, "Range (nodes)");
    EXPECT_EQ(types.at(0).help, "How far: in nodes.");
    EXPECT_EQ(types.at(0).applies, SettingType::Applies::next_visit);
    EXPECT_EQ(types.at(1).applies, SettingType::Applies::at_once);
    EXPECT_EQ(types.at(2).section, "Keys");
    EXPECT_EQ(types.at(2).help, "");
    for (const char* note : {"Applies: soon", "Presets: 1, 2", "Software default: x"})
        EXPECT_THROW(parse_setting_types(fmt::format("# {}\na (A) int 1", note)), Error) << note;
}

TEST(SettingTypes, MeetCorruptionWithValidDefaultsOrAnError) {
    test::check_property([] {
        std::string text(kDeclarations);
        text[*rc::gen::inRange<size_t>(0, text.size())] =
            *rc::gen::elementOf(std::string("( )#\n9"));
        try {
            for (const SettingType& type : parse_setting_types(text))
                RC_ASSERT(type.parse(type.initial).has_value());
        } catch (const Error& fault) {
            RC_ASSERT(std::string_view(fault.what()).find('\'') != std::string_view::npos);
        }
    });
}

TEST(SettingTypes, AreAllInTheManual) {
    const fs::path source = GOANNA_SOURCE_DIR;
    EXPECT_EQ(settings_manual(parse_setting_types(read(source / "builtin/settingtypes.txt"))),
              read(source / "doc/settings.md"))
        << "run: build/goanna settings > doc/settings.md";
}

TEST_F(SettingsFiles, GiveSoftwareDefaultsOnlyToWhatIsNotSet) {
    settings.set("range", "50");
    settings.use_software_defaults();
    EXPECT_EQ(settings.get_int("range"), 50);
    settings.reset("range");
    EXPECT_EQ(settings.get_int("range"), 30);
    EXPECT_FALSE(settings.is_set("range"));
}

TEST_F(SettingsFiles, CanBeLoadedAroundTheirFaults) {
    write_file(path, "range = far\nfog = false\njump = Nonsense\n");
    std::vector<std::string> faults;
    settings.load_file(path, [&](const std::string& fault) { faults.push_back(fault); });
    EXPECT_THAT(faults, ElementsAre(HasSubstr("conf:1: range"), HasSubstr("conf:3: jump")));
    EXPECT_FALSE(settings.get_bool("fog"));
}

TEST_F(SettingsFiles, TakeValuesAsPeopleWriteThem) {
    write_file(path,
               "range =\u00a0"
               "20  # less\nfog = \"no\"\njump = #\n");
    settings.load_file(path);
    EXPECT_EQ(settings.get_int("range"), 20);
    EXPECT_FALSE(settings.get_bool("fog"));
    EXPECT_EQ(settings.get_string("jump"), "#");
}

TEST_F(SettingsFiles, KeepHandEditsAndLinksButNoSettingOfOneRun) {
    write_file(scratch / "real", "\xef\xbb\xbf# mine\r\n  range=20\r\nother = 1\r\nfog = no\r\n");
    fs::create_symlink(scratch / "real", path);
    settings.set("jump", "X");
    {
        SettingsFile file(settings, path);
        file.set("range", "25");
        file.reset("fog");
        EXPECT_THROW(file.set("range", "5"), Error);
    }
    EXPECT_EQ(read(scratch / "real"), "\xef\xbb\xbf# mine\r\nrange = 25\r\nother = 1\r\n");
    EXPECT_TRUE(fs::is_symlink(path));
}

TEST_F(SettingsFiles, AreNotOverwrittenIfTheyCannotBeRead) {
    write_file(path, "x = {\n");
    SettingsFile(settings, path).set("range", "25");
    EXPECT_EQ(read(path), "x = {\n");
}

TEST_F(SettingsFiles, KnowTheirPreset) {
    SettingsFile file(settings, path);
    EXPECT_EQ(file.preset(), 2U);
    file.use_preset(0);
    EXPECT_EQ(settings.get_int("range"), 20);
    EXPECT_EQ(file.preset(), 0U);
    file.set("fog", "on");
    EXPECT_EQ(file.preset(), std::nullopt);
}

}  // namespace
}  // namespace goanna

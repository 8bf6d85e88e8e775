#include "media/translations.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/bytes.h"
#include "base/error.h"
#include "media/catalogue.h"
#include "media/library.h"
#include "media/plural_rule.h"
#include "support/property.h"

namespace goanna::media {
namespace {

using namespace std::literals;

/// Writes ~ for the escape character.
std::string escaped(std::string text) {
    std::ranges::replace(text, '~', '\x1b');
    return text;
}

std::string translate(const Library::Files& files, const std::string& text) {
    return Translations(Library(files)).translate(escaped(text));
}

const std::string kTr =
    "# textdomain: shop\n"
    "@1 buys @2=@2 kauft @1\n"
    "Apple=Apfel\n"
    "a@=b@nc@@=x@\n"
    "y=z@@\n"
    "Untranslated=\n"
    "no equals sign\n";

const std::string kPolishRule = "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2";
const std::string kHeader = "Plural-Forms: nplurals=3; plural=" + kPolishRule + ";";
const std::string kPo = "#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"" + kHeader + R"(\n"

msgid "@1 file"
msgid_plural "@1 files"
msgstr[0] "@1 plik"
msgstr[1] "@1 pliki"
msgstr[2] "@1 plików"

#, lua-format, fuzzy
msgid "Doubt"
msgstr "Wrong"

msgctxt "other"
msgid "Say "
"\"hi\""
msgstr "\101\x42\t" "\\"
)";

std::string mo_file(bool big_endian) {
    const std::string texts[] = {
        "", "@1 file\0@1 files"s, "other\4Yes", kHeader, "@1 plik\0@1 pliki\0@1 plików"s, "Tak"};
    ByteWriter file;
    const auto word = [&](uint32_t value) {
        file.u32(big_endian ? value : __builtin_bswap32(value));
    };
    for (const uint32_t value : {0x950412deU, 0U, 3U, 20U, 44U}) word(value);
    std::string strings;
    for (const std::string& text : texts) {
        word(text.size());
        word(68 + strings.size());
        strings += text + '\0';
    }
    return file.take() + strings;
}

TEST(Translations, ReadsTrFilesAsEditorsSaveThem) {
    std::string windows = "\xef\xbb\xbf";
    for (const char letter : kTr) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    for (const std::string& content : {kTr, windows}) {
        const Library::Files files{{"any.de.tr", content}};
        EXPECT_EQ(translate(files, "~(c@red)~(T@shop)~FAnn~E buys ~F~(T@shop)Apple~E~E~E!"),
                  escaped("~(c@red)Apfel kauft Ann!"));
        EXPECT_EQ(translate(files, "~(T@shop)a=b\nc@~E"), "x\ny=z@");
        EXPECT_EQ(translate(files, "~(T@shop)Untranslated~E ~(T@else)Apple~E ~Ta@1~E"),
                  "Untranslated Apple a@1");
    }
}

TEST(Translations, ChoosesPluralsFromPoAndMoFiles) {
    for (const Library::Files& files :
         {Library::Files{{"disk.pl.po", kPo}}, Library::Files{{"disk.pl.mo", mo_file(false)}},
          Library::Files{{"disk.pl.mo", mo_file(true)}}}) {
        const auto count = [&](const std::string& n) {
            return translate(files, "~(T@disk@" + n + ")~F" + n + "~E files~E");
        };
        EXPECT_EQ(count("1"), "1 plik");
        EXPECT_EQ(count("22"), "22 pliki");
        EXPECT_EQ(count("12"), "12 plików");
        EXPECT_EQ(count("100000000000000000000001"), "100000000000000000000001 plików");
    }
}

TEST(Translations, FollowsContextsAndEscapesAndSkipsWhatIsDoubtfulOrDamaged) {
    const Library::Files files{
        {"a.pl.mo", "junk"}, {"b.pl.mo", mo_file(true)}, {"disk.pl.po", kPo}};
    EXPECT_EQ(translate(files, "~(T@other)Say \"hi\"~E"), "AB\t\\");
    EXPECT_EQ(translate(files, "~(T@other)Yes~E ~(T@disk)Doubt~E"), "Tak Doubt");
}

TEST(Translations, DeepAndSwellingTextsStayBounded) {
    std::string deep = "x";
    for (int i = 0; i < 1000; ++i) deep = "~(T@d)~F" + deep + "~E~E";
    EXPECT_EQ(translate({}, deep + "."), "x.");
    const std::string swollen =
        translate({{"d.de.tr", "# textdomain: d\n@1=@1@1@1@1@1@1@1@1"}}, deep);
    EXPECT_GE(swollen.size(), 8);
    EXPECT_LE(swollen.size(), deep.size() + kMaxTranslationGrowth);
}

TEST(Translations, ASmallFileCannotSwellInMemory) {
    // Every phrase has a copy of the domain.
    const std::string name = std::string(60'000, 'd') + ".pl.mo";
    EXPECT_EQ(read_catalogue(name, mo_file(true)).at(1).domain.size(), kMaxDomainBytes);

    // Each zero byte would start another plural.
    ByteWriter file;
    file.u32(0x950412de).u32(0).u32(1).u32(20).u32(28).u32(1).u32(0);
    file.u32(kMaxCatalogueLines).u32(36).bytes(std::string(kMaxCatalogueLines, '\0'));
    EXPECT_THROW(read_catalogue("d.pl.mo", file.data()), DecodeError);
}

TEST(Translations, ManySmallFilesCannotEither) {
    // "a" becomes "x", with empty plurals up to the limit of one file.
    ByteWriter file;
    file.u32(0x950412de).u32(0).u32(1).u32(20).u32(28).u32(1).u32(36);
    file.u32(kMaxCatalogueLines - 1).u32(37).bytes("ax");
    file.bytes(std::string(kMaxCatalogueLines - 2, '\0'));
    constexpr size_t kFitting = kMaxTranslationTexts / kMaxCatalogueLines;
    Library::Files files{{"last.pl.mo", file.data()}};
    for (size_t i = 1; i <= kFitting; ++i) files[std::to_string(i) + ".pl.mo"] = file.data();
    EXPECT_EQ(translate(files, "~(T@" + std::to_string(kFitting) + ")a~E ~(T@last)a~E"), "x a");
}

TEST(Translations, DamagedFilesGiveWholePhrasesOrARefusal) {
    test::check_property(
        [](uint16_t place, const std::string& noise) {
            for (auto [name, content] :
                 {std::pair{"a.tr", kTr}, {"a.po", kPo}, {"a.mo", mo_file(false)}}) {
                content.replace(place % content.size(), noise.size() % 4,
                                noise.substr(0, noise.size() % 4));
                try {
                    for (const Phrase& phrase : read_catalogue(name, content))
                        RC_ASSERT(!phrase.originals.empty() && !phrase.forms.empty());
                } catch (const DecodeError&) {
                    RC_ASSERT(name == "a.mo"s);
                }
            }
        },
        300);
}

TEST(Translations, WithNoFilesOnlyTheEscapesGo) {
    test::check_property(
        [] {
            const auto text = *rc::gen::container<std::string>(rc::gen::elementOf("ab@1()\\TFE"s));
            RC_ASSERT(translate({}, "~(T@d)" + text + "~F" + text + "~E~E") == text + text);
            const auto soup = *rc::gen::container<std::string>(rc::gen::elementOf("~~~a@()\\TFE"s));
            RC_ASSERT(translate({}, soup).size() <= soup.size());
        },
        300);
}

TEST(PluralRule, ComputesAsC) {
    EXPECT_EQ(PluralRule("2 + 3 * n - 8 / 2 - 1")(4), 9);
    EXPECT_EQ(PluralRule("!n || n > 5 && n != 7")(7), 0);
    EXPECT_EQ(PluralRule("1 || 0 && 0")(0), 1);
    EXPECT_EQ(PluralRule("5 % n + 5 / n")(0), 0);
    for (const std::string& bad :
         {""s, "n +"s, "(n"s, "n ? 1"s, "n n"s, std::string(2000, '!') + "n"})
        EXPECT_THROW(PluralRule{bad}, DecodeError) << bad;
}

TEST(Language, IsNamedAsGamesNameIt) {
    EXPECT_EQ(language_code("de_AT.UTF-8"), "de");
    EXPECT_EQ(language_code("pt_BR.UTF-8"), "pt_BR");
    EXPECT_EQ(language_code("en_GB"), "");
    setenv("LANGUAGE", "fr:de", 1);
    EXPECT_EQ(language_code(""), "fr");
    EXPECT_EQ(language_code("it"), "it");
}

}  // namespace
}  // namespace goanna::media

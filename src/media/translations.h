#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goanna::media {

class Library;
class PluralRule;

/// Of one file, and of all of a game's. Further files are left out.
constexpr size_t kMaxCatalogueBytes = size_t{4} << 20, kMaxTranslationBytes = size_t{64} << 20;
/// Originals and translations in all of a game's files. A file that has too many is left out.
constexpr size_t kMaxTranslationTexts = size_t{1} << 20;
/// Of translated texts inside each other. Deeper ones stay in the original language.
constexpr int kMaxTranslationNesting = 16;
/// What translating may add to the length of a text.
constexpr size_t kMaxTranslationGrowth = 1 << 18;

/// The code by which Luanti's games name a language, such as "de" or "pt_BR", or nothing for
/// English. An empty `choice` takes the environment's.
std::string language_code(std::string_view choice);

/// A game's texts in the player's language. Any thread may read it.
class Translations {
public:
    Translations() = default;
    /// From every .tr, .po and .mo file. One that is damaged costs a warning. Waits for the disk.
    explicit Translations(const Library& library);

    /// Resolves the translation escapes in a server's text, and keeps the others.
    std::string translate(std::string_view text) const;

private:
    struct Entry {
        std::vector<std::string> forms;
        /// Never null if it has plurals.
        std::shared_ptr<const PluralRule> rule;
    };
    class Reader;

    void add(std::string_view file_name, std::string_view content);
    /// Empty if there is none.
    std::string_view find(const std::string& domain, const std::string& original,
                          std::optional<uint64_t> count) const;

    /// By domain, and then by original and whether it has plurals.
    std::map<std::string, std::map<std::pair<std::string, bool>, Entry>> domains_;
    size_t texts_ = 0;
};

}  // namespace goanna::media

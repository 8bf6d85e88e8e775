#include "media/translations.h"

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "media/catalogue.h"
#include "media/escapes.h"
#include "media/library.h"
#include "media/plural_rule.h"

namespace goanna::media {
namespace {

constexpr size_t kMaxArguments = 9;

/// As gettext advises, a large count is cut to its last six digits, and a million added.
std::optional<uint64_t> plural_count(std::string_view digits) {
    constexpr size_t kKept = 6;
    return parse_number<uint64_t>(digits.size() <= kKept
                                      ? std::string(digits)
                                      : "1" + std::string(digits.substr(digits.size() - kKept)));
}

std::shared_ptr<const PluralRule> rule_in(std::string_view header) {
    constexpr std::string_view kRule = "plural=";
    const size_t start = header.find(kRule);
    if (start == header.npos) return nullptr;
    header.remove_prefix(start + kRule.size());
    return std::make_shared<PluralRule>(header.substr(0, header.find_first_of(";\n")));
}

}  // namespace

/// The escape T begins a translated text and F one of its arguments. E ends either.
class Translations::Reader {
public:
    Reader(const Translations& translations, std::string_view text)
        : translations_(translations), rest_(text), room_(text.size() + kMaxTranslationGrowth) {}

    std::string plain(int depth) {
        std::string text;
        for (int unresolved = 0; take_letters(text);) {
            const std::string_view start = rest_, escape = take_escape(rest_);
            const bool begins = escape == "T" || escape.starts_with("T@");
            if (begins && depth < kMaxTranslationNesting) {
                text += phrase(split(escape, '@'), depth + 1);
            } else if (begins || escape == "F") {
                ++unresolved;
            } else if (escape != "E") {
                text.append(1, kEscape).append(start.substr(0, start.size() - rest_.size()));
            } else if (unresolved-- == 0 && depth > 0) {
                break;
            }
        }
        return text;
    }

private:
    /// Returns whether an escape follows.
    bool take_letters(std::string& text) {
        const size_t end = rest_.find(kEscape);
        text += rest_.substr(0, end);
        rest_.remove_prefix(end == rest_.npos ? rest_.size() : end + 1);
        return end != rest_.npos;
    }

    std::string phrase(const std::vector<std::string_view>& fields, int depth) {
        std::string original;
        std::vector<std::string> arguments;
        for (bool more = true; more;) {
            std::string letters;
            more = take_letters(letters);
            for (const char letter : letters) original.append(letter == '@' ? 2 : 1, letter);
            const std::string_view escape = take_escape(rest_);
            more &= escape != "E";
            if (escape != "F") continue;
            arguments.push_back(plain(depth));
            if (arguments.size() <= kMaxArguments) original += fmt::format("@{}", arguments.size());
        }
        const std::string_view found =
            translations_.find(std::string(fields.size() > 1 ? fields[1] : ""), original,
                               plural_count(fields.size() > 2 ? fields[2] : ""));
        std::optional<std::string> translated = fill(found, arguments, room_);
        if (!found.empty() && translated) return std::move(*translated);
        size_t unlimited = SIZE_MAX;
        return *fill(original, arguments, unlimited);
    }

    /// Nothing if that takes more than `room`, which it uses up.
    static std::optional<std::string> fill(std::string_view form,
                                           const std::vector<std::string>& arguments,
                                           size_t& room) {
        std::string text;
        for (size_t i = 0; i < form.size(); ++i) {
            std::string_view piece = form.substr(i, 1);
            if (form[i] == '@' && i + 1 < form.size() && form[++i] != '@') {
                const auto index = static_cast<size_t>(form[i] - '1');
                piece = index < arguments.size() ? arguments[index] : std::string_view();
            }
            if (piece.size() >= room) return std::nullopt;
            room -= std::max<size_t>(piece.size(), 1);
            text += piece;
        }
        return text;
    }

    const Translations& translations_;
    std::string_view rest_;
    size_t room_;
};

std::string language_code(std::string_view choice) {
    for (const char* variable : {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(variable);
        if (choice.empty() && value) choice = value;
    }
    choice = choice.substr(0, choice.find_first_of(":.@"));
    for (const char* regional : {"pt_BR", "zh_CN", "zh_TW", "sr_Cyrl", "sr_Latn", "ms_Arab"}) {
        if (choice == regional) return regional;
    }
    choice = choice.substr(0, choice.find_first_of("_-"));
    return choice == "C" || choice == "POSIX" || choice == "en" ? "" : std::string(choice);
}

Translations::Translations(const Library& library) {
    size_t bytes = 0;
    for (const std::string& name : library.names_starting("")) {
        const auto content = is_catalogue(name) ? library.read(name) : nullptr;
        if (!content) continue;
        // A skipped file counts too, or one under many names could keep the disk busy for hours.
        bytes += content->size();
        if (bytes > kMaxTranslationBytes) {
            log::warning("skipped the translations from {:.80} on: they are past {} MB in all",
                         name, kMaxTranslationBytes >> 20);
            break;
        }
        try {
            if (content->size() > kMaxCatalogueBytes) throw DecodeError("it is too large");
            add(name, *content);
        } catch (const DecodeError& error) {
            log::warning("skipped the translations in {:.80}: {}", name, error.what());
        }
    }
}

void Translations::add(std::string_view file_name, std::string_view content) {
    const std::vector<Phrase> phrases = read_catalogue(file_name, content);
    size_t texts = texts_;
    for (const Phrase& phrase : phrases) texts += phrase.originals.size() + phrase.forms.size();
    if (texts > kMaxTranslationTexts)
        throw DecodeError("the game has more than {} texts in all", kMaxTranslationTexts);
    texts_ = texts;

    std::shared_ptr<const PluralRule> rule;
    for (const Phrase& phrase : phrases) {
        const bool has_plurals = phrase.originals.size() > 1;
        if (phrase.originals[0].empty()) {
            rule = rule_in(phrase.forms[0]);
        } else if (!phrase.forms[0].empty() && (rule || !has_plurals)) {
            for (const std::string& original : {phrase.originals.front(), phrase.originals.back()})
                domains_[phrase.domain].try_emplace({original, has_plurals},
                                                    Entry{phrase.forms, rule});
        }
    }
}

std::string_view Translations::find(const std::string& domain, const std::string& original,
                                    std::optional<uint64_t> count) const {
    const auto entries = domains_.find(domain);
    if (entries == domains_.end()) return {};
    const auto found = entries->second.find({original, count.has_value()});
    if (found == entries->second.end()) return {};
    const Entry& entry = found->second;
    const uint64_t form = count ? (*entry.rule)(*count) : 0;
    return form < entry.forms.size() ? entry.forms[form] : std::string_view();
}

std::string Translations::translate(std::string_view text) const {
    return Reader(*this, text).plain(0);
}

}  // namespace goanna::media

#include "media/catalogue.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"

namespace goanna::media {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    std::vector<std::string_view> lines = split(text, '\n', kMaxCatalogueLines + 1);
    if (lines.size() > kMaxCatalogueLines)
        throw DecodeError("it has more than {} lines", kMaxCatalogueLines);
    for (std::string_view& line : lines) line.remove_suffix(line.ends_with('\r'));
    return lines;
}

/// Lines of `original=translation`, where @ escapes =, n and the end of a line.
std::vector<Phrase> read_tr(std::string_view content) {
    constexpr std::string_view kDomainLine = "# textdomain:";
    std::vector<Phrase> phrases;
    std::string domain;
    std::vector<std::string> sides;
    for (const std::string_view line : lines_of(content)) {
        if (sides.empty()) {
            if (line.starts_with(kDomainLine))
                domain = trim(line.substr(kDomainLine.size())).substr(0, kMaxDomainBytes);
            if (line.starts_with('#')) continue;
            sides.emplace_back();
        }
        bool goes_on = false;
        for (size_t i = 0; i < line.size(); ++i) {
            if (line[i] == '=' && sides.size() == 1) {
                sides.emplace_back();
            } else if (line[i] != '@') {
                sides.back() += line[i];
            } else if (goes_on = ++i == line.size(); goes_on || line[i] == 'n') {
                sides.back() += '\n';
            } else {
                sides.back() += line[i] == '=' ? "=" : line.substr(i - 1, 2);
            }
        }
        if (goes_on) continue;
        if (sides.size() == 2 && !sides[0].empty())
            phrases.push_back({domain, {sides[0]}, {sides[1]}});
        sides.clear();
    }
    return phrases;
}

/// Takes what follows a backslash in a C string.
char take_c_escape(std::string_view& text) {
    constexpr std::string_view kNames = "abefnrtv", kMeanings = "\a\b\x1b\f\n\r\t\v";
    const bool hex = text.starts_with('x');
    const std::string_view digits = text.substr(hex, hex ? 2 : 3);
    unsigned code = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, hex ? 16 : 8);
    const char letter = text.front();
    text.remove_prefix(error == std::errc() ? end - text.data() : 1);
    if (error == std::errc()) return static_cast<char>(code);
    return kNames.find(letter) == kNames.npos ? letter : kMeanings[kNames.find(letter)];
}

/// Joins the quoted strings of a line.
std::string unquote(std::string_view line) {
    std::string text;
    for (bool inside = false; !line.empty();) {
        const char letter = line.front();
        line.remove_prefix(1);
        if (letter == '"') {
            inside = !inside;
        } else if (inside) {
            text += letter == '\\' && !line.empty() ? take_c_escape(line) : letter;
        }
    }
    return text;
}

std::vector<Phrase> read_po(std::string_view content, const std::string& domain) {
    std::vector<Phrase> phrases;
    Phrase phrase{domain};
    bool fuzzy = false;
    std::string* open_text = nullptr;
    const auto end_entry = [&] {
        if (phrase.forms.empty()) return;
        // Templates mark their header as fuzzy, and translators leave it so.
        if (!phrase.originals.empty() && (!fuzzy || phrase.originals[0].empty()))
            phrases.push_back(std::move(phrase));
        phrase = {domain};
        fuzzy = false;
        open_text = nullptr;
    };
    for (std::string_view line : lines_of(content)) {
        line = trim(line);
        const std::string_view keyword = trim(line.substr(0, line.find('"')));
        if (line.starts_with("#,") || keyword == "msgctxt" || keyword == "msgid") end_entry();
        if (line.starts_with('#')) {
            fuzzy |= line.starts_with("#,") && line.find("fuzzy") != line.npos;
            // The mark belonged to an entry that is commented out.
            fuzzy &= !line.starts_with("#~");
            continue;
        }
        if (keyword == "msgctxt") {
            open_text = &phrase.domain.erase();
        } else if (keyword.starts_with("msgid")) {
            open_text = &phrase.originals.emplace_back();
        } else if (keyword.starts_with("msgstr")) {
            open_text = &phrase.forms.emplace_back();
        } else if (!keyword.empty()) {
            open_text = nullptr;
        }
        if (open_text) *open_text += unquote(line);
    }
    end_entry();
    return phrases;
}

std::vector<Phrase> read_mo(std::string_view content, const std::string& domain) {
    constexpr uint32_t kMagic = 0x950412de;
    const auto from = [&](size_t offset) {
        ByteReader reader(content, "the file");
        reader.skip(offset);
        return reader;
    };
    const bool big_endian = from(0).u32() == kMagic;
    const auto word = [&](size_t offset) -> size_t {
        return big_endian ? from(offset).u32() : __builtin_bswap32(from(offset).u32());
    };
    if (word(0) != kMagic) throw DecodeError("it is not a gettext catalogue");

    size_t bytes_left = content.size();
    const auto text = [&](size_t table, size_t index) {
        const size_t length = word(table + 8 * index);
        if (length > bytes_left) throw DecodeError("its texts are longer than the file");
        bytes_left -= length;
        return from(word(table + 8 * index + 4)).bytes(length);
    };
    size_t texts = 0;
    const auto pieces = [&](std::string_view joined) {
        const std::vector<std::string_view> views = split(joined, '\0', kMaxCatalogueLines + 1);
        if ((texts += views.size()) > kMaxCatalogueLines)
            throw DecodeError("it has more than {} texts", kMaxCatalogueLines);
        return std::vector<std::string>(views.begin(), views.end());
    };
    std::vector<Phrase> phrases;
    for (size_t i = 0; i < word(8); ++i) {
        const std::vector<std::string_view> key = split(text(word(12), i), '\x04', 2);
        phrases.push_back({key.size() == 2 ? std::string(key[0]) : domain, pieces(key.back()),
                           pieces(text(word(16), i))});
    }
    return phrases;
}

}  // namespace

bool is_catalogue(std::string_view file_name) {
    return file_name.ends_with(".tr") || file_name.ends_with(".po") || file_name.ends_with(".mo");
}

std::vector<Phrase> read_catalogue(std::string_view file_name, std::string_view content) {
    const std::string domain(file_name.substr(0, std::min(file_name.find('.'), kMaxDomainBytes)));
    if (file_name.ends_with(".tr")) return read_tr(content);
    return file_name.ends_with(".po") ? read_po(content, domain) : read_mo(content, domain);
}

}  // namespace goanna::media

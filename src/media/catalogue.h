#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace goanna::media {

/// The rest of a text domain's name, from a .tr file or a file's name, is cut off.
constexpr size_t kMaxDomainBytes = 128;

/// Or the texts of a .mo file.
constexpr size_t kMaxCatalogueLines = 1 << 18;

/// One entry of a translation file.
struct Phrase {
    std::string domain;
    /// The singular and, if the entry has one, the plural. A gettext header's is one empty text.
    std::vector<std::string> originals;
    std::vector<std::string> forms;
};

/// Whether it ends in .tr, .po or .mo.
bool is_catalogue(std::string_view file_name);

/// Skips the lines of a text file that it cannot read, and fuzzy entries. Throws DecodeError for a
/// .mo file that is damaged, and past kMaxCatalogueLines.
std::vector<Phrase> read_catalogue(std::string_view file_name, std::string_view content);

}  // namespace goanna::media

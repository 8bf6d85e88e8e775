#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goanna {

constexpr size_t kMaxConfBytes = 1 << 20;

/// A file of `key = value` lines, as Luanti keeps settings in. Comments, order and lines that it
/// does not understand survive an edit.
class ConfFile {
public:
    struct Entry {
        std::string key;
        std::string value;
        /// Counted from 1; 0 for an entry that set() added.
        int line = 0;
    };

    /// Takes a BOM, CRLF, `#` comments, values between `"""` lines and `{ }` groups, whose value
    /// is their text with its braces. Throws Error if a value or group never ends.
    static ConfFile parse(std::string_view text);
    /// A missing file is an empty one. Throws Error, naming the file.
    static ConfFile load(const std::filesystem::path& path);

    /// In order, repeated keys included.
    std::vector<Entry> entries() const;
    /// The numbers of the lines that are neither entries, comments nor blank.
    const std::vector<int>& stray_lines() const { return stray_lines_; }
    /// The last value given to `key`.
    std::optional<std::string> get(std::string_view key) const;

    /// Throws Error for a key or value that Luanti would not read back as it is.
    void set(std::string_view key, std::string_view value);
    void remove(std::string_view key);
    /// For write_file().
    std::string text() const;

private:
    struct Piece {
        /// Its key is empty for a comment, blank or stray line.
        Entry entry;
        std::string text;
    };

    std::vector<Piece> pieces_;
    std::vector<int> stray_lines_;
};

}  // namespace goanna

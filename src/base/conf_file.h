#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goanna {

constexpr size_t kMaxConfBytes = 1 << 20;

/// A file of `key = value` lines, as Luanti keeps settings in. Comments, order, line ends, a BOM
/// and lines that it does not understand survive an edit.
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

    // Luanti on Linux reads less: not the key behind a BOM, nor anything after a `"""` value whose
    // lines end in CRLF. These keep to what it does read.

    std::optional<std::string> get_for_server(std::string_view key) const;
    void set_for_server(std::string_view key, std::string_view value);
    /// Where such a value starts; 0 if there is none.
    int line_where_server_stops() const;

private:
    struct Piece {
        /// Its key is empty for a comment, blank or stray line.
        Entry entry;
        /// With its line ends.
        std::string text;
    };

    Piece piece_for(std::string_view key, std::string_view value) const;
    size_t end_for_server() const;

    bool has_byte_order_mark_ = false, has_crlf_ = false;
    std::vector<Piece> pieces_;
    std::vector<int> stray_lines_;
};

}  // namespace goanna

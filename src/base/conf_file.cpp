#include "base/conf_file.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view kFence = R"(""")";

using Lines = std::vector<std::string_view>;

Lines lines_of(std::string_view text) {
    Lines lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    for (std::string_view& line : lines) {
        if (line.ends_with('\r')) line.remove_suffix(1);
    }
    return lines;
}

std::string join(const Lines& lines, size_t first, size_t end) {
    std::string text;
    for (size_t i = first; i < end; ++i) text.append(i == first ? "" : "\n").append(lines[i]);
    return text;
}

bool is_remark(std::string_view line) {
    return trim(line).empty() || trim(line).starts_with('#');
}

/// Both are empty if the line is no assignment.
std::pair<std::string_view, std::string_view> key_and_value(std::string_view line) {
    const Lines halves = split(line, '=', 2);
    if (is_remark(line) || halves.size() < 2 || trim(halves[0]).empty()) return {};
    return {trim(halves[0]), trim(halves[1])};
}

/// The index of the last line of the entry that starts at `first`.
size_t end_of_entry(const Lines& lines, size_t first) {
    bool fenced = false;
    int groups = 0;
    for (size_t i = first; i < lines.size(); ++i) {
        const std::string_view value = key_and_value(lines[i]).second;
        if (fenced) {
            fenced = lines[i] != kFence;
        } else if (value == kFence) {
            fenced = true;
        } else if (value == "{") {
            ++groups;
        } else if (trim(lines[i]) == "}") {
            --groups;
        }
        if (!fenced && groups == 0) return i;
    }
    throw Error("the value that starts on line {} never ends: close it with a line of {}",
                first + 1, fenced ? kFence : "}");
}

bool is_key(std::string_view key) {
    const auto reserved = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view("=\"{}#").find(c) != std::string_view::npos;
    };
    return !key.empty() && !key.starts_with(kByteOrderMark) && std::ranges::none_of(key, reserved);
}

bool is_value(std::string_view value) {
    return !value.starts_with(kFence) && value.find("\n\"\"\"") == std::string_view::npos &&
           value.find_first_of(std::string_view("\0\r\v\f", 4)) == std::string_view::npos;
}

}  // namespace

ConfFile ConfFile::parse(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) throw Error("not UTF-8 text: save it as that");
    ConfFile file;
    file.has_byte_order_mark_ = text.starts_with(kByteOrderMark);
    if (file.has_byte_order_mark_) text.remove_prefix(kByteOrderMark.size());
    file.has_crlf_ = text.substr(0, text.find('\n')).ends_with('\r');
    const Lines lines = lines_of(text), whole_lines = split(text, '\n');
    for (size_t first = 0, last = 0; first < lines.size(); first = ++last) {
        const auto [key, value] = key_and_value(lines[first]);
        Entry entry{std::string(key), std::string(value), static_cast<int>(first + 1)};
        if (!key.empty()) last = end_of_entry(lines, first);
        if (value == kFence) entry.value = join(lines, first + 1, last);
        if (value == "{") entry.value += "\n" + join(lines, first + 1, last + 1);
        if (key.empty() && !is_remark(lines[first])) file.stray_lines_.push_back(entry.line);
        std::string whole = join(whole_lines, first, last + 1);
        const bool lacks_end = last + 1 == whole_lines.size() && !whole.ends_with('\r');
        whole += lacks_end && file.has_crlf_ && whole_lines[last] != kFence ? "\r\n" : "\n";
        file.pieces_.push_back({std::move(entry), std::move(whole)});
    }
    return file;
}

ConfFile ConfFile::load(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error) && !error) return {};
    const std::string text = read_file(path, kMaxConfBytes);
    try {
        return parse(text);
    } catch (const Error& fault) {
        throw Error("{}: {}", path.string(), fault.what());
    }
}

std::vector<ConfFile::Entry> ConfFile::entries() const {
    std::vector<Entry> found;
    for (const Piece& piece : pieces_) {
        if (!piece.entry.key.empty()) found.push_back(piece.entry);
    }
    return found;
}

std::optional<std::string> ConfFile::get(std::string_view key) const {
    std::optional<std::string> value;
    for (const Piece& piece : pieces_) {
        if (!key.empty() && piece.entry.key == key) value = piece.entry.value;
    }
    return value;
}

ConfFile::Piece ConfFile::piece_for(std::string_view key, std::string_view value) const {
    if (!is_key(key)) {
        throw Error("'{}' cannot name a setting: leave out spaces and = \" {{ }} #",
                    log::printable(key));
    }
    if (!is_value(value)) {
        throw Error("the value of {} cannot hold control characters or start a line with {}", key,
                    kFence);
    }
    const bool plain = value == trim(value) && value != "{" && value.find('\n') == value.npos;
    return {{std::string(key), std::string(value)},
            plain ? fmt::format("{} = {}{}", key, value, has_crlf_ ? "\r\n" : "\n")
                  : fmt::format("{0} = {2}\n{1}\n{2}\n", key, value, kFence)};
}

void ConfFile::set(std::string_view key, std::string_view value) {
    const Piece fresh = piece_for(key, value);
    bool replaced = false;
    for (Piece& piece : pieces_) {
        if (piece.entry.key != key) continue;
        piece.entry.value = value;
        piece.text = fresh.text;
        replaced = true;
    }
    if (!replaced) pieces_.push_back(fresh);
}

void ConfFile::remove(std::string_view key) {
    std::erase_if(pieces_,
                  [&](const Piece& piece) { return !key.empty() && piece.entry.key == key; });
}

std::string ConfFile::text() const {
    std::string text(has_byte_order_mark_ ? kByteOrderMark : "");
    for (const Piece& piece : pieces_) text += piece.text;
    return text;
}

size_t ConfFile::end_for_server() const {
    const auto never_ends = [](const Piece& piece) {
        return piece.text.find("\n\"\"\"\r\n") != std::string::npos;
    };
    return std::ranges::find_if(pieces_, never_ends) - pieces_.begin();
}

int ConfFile::line_where_server_stops() const {
    const size_t end = end_for_server();
    return end < pieces_.size() ? pieces_[end].entry.line : 0;
}

std::optional<std::string> ConfFile::get_for_server(std::string_view key) const {
    std::optional<std::string> value;
    for (size_t i = has_byte_order_mark_ ? 1 : 0, end = end_for_server(); i < end; ++i) {
        if (pieces_[i].entry.key == key) value = pieces_[i].entry.value;
    }
    return value;
}

void ConfFile::set_for_server(std::string_view key, std::string_view value) {
    if (get(key)) set(key, value);
    if (get_for_server(key)) return;
    auto place = pieces_.begin() + static_cast<ptrdiff_t>(end_for_server());
    if (place != pieces_.end()) {
        // The comment above a value stays with it.
        while (place != pieces_.begin() && std::prev(place)->text.starts_with('#')) --place;
    }
    if (place == pieces_.begin() && has_byte_order_mark_)
        place = pieces_.insert(place, {{}, has_crlf_ ? "\r\n" : "\n"}) + 1;
    pieces_.insert(place, piece_for(key, value));
}

}  // namespace goanna

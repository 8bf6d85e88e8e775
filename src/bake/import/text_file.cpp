#include "bake/import/text_file.h"

#include <utility>

#include "base/text.h"

namespace goanna::bake {
namespace {

constexpr size_t kChunkBytes = 1 << 16;
constexpr size_t kMaxNumberBytes = 400;

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
}

std::string quoted(std::string_view field) {
    std::string text(field.substr(0, 24));
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return '"' + text + '"';
}

bool is_space(char letter) {
    return letter == ' ' || letter == '\t';
}

/// A spreadsheet's errors, such as #N/A and #DIV/0!, start like comments.
bool is_comment(std::string_view line) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t,;"));
    return line[0] == '#' && word != "#N/A" && !word.ends_with('!') && !word.ends_with('?');
}

bool means_void(const std::string& word) {
    constexpr std::array kWords{"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none", "*"};
    return std::find(kWords.begin(), kWords.end(), word) != kWords.end();
}

}  // namespace

TextFile::TextFile(const File& file) : name_(file.name), stream_(file) {}

bool TextFile::refill() {
    std::string chunk(stream_.some(kChunkBytes));
    if (chunk.empty()) return false;
    if (!std::exchange(started_, true)) {
        wide_ = chunk.starts_with("\xff\xfe") || chunk.starts_with("\xfe\xff");
        chunk.erase(0, wide_ ? 2 : chunk.starts_with("\xef\xbb\xbf") ? 3 : 0);
    }
    // All that matters in these files is ASCII, which UTF-16 pads with zeros.
    if (wide_) std::erase(chunk, '\0');
    text_.erase(0, std::exchange(next_, 0));
    text_ += chunk;
    return true;
}

std::optional<std::string_view> TextFile::next_line() {
    for (size_t size = 0;;) {
        const bool more = next_ + size < text_.size();
        if (!more && size > kMaxLineBytes)
            throw Error("{} has a line of over 64 MB; export it again", name_);
        if (!more && refill()) continue;
        if (!more && size == 0) return std::nullopt;
        const char end = more ? text_[next_ + size] : '\0';
        if (more && end != '\n' && end != '\r') {
            ++size;
            continue;
        }
        const std::string_view line(text_.data() + next_, size);
        next_ += std::exchange(size, 0) + more;
        const bool after_return = std::exchange(last_end_, end) == '\r';
        line_ += !(line.empty() && end == '\n' && after_return);
        const size_t first = line.find_first_not_of(" \t,;\"\x1a");
        if (first == std::string_view::npos) continue;
        if (is_comment(line.substr(first))) {
            comment_ = line.substr(first + 1);
            continue;
        }
        line_ended_ = more;
        return line;
    }
}

std::optional<double> TextFile::try_number(std::string_view field) {
    if (const auto plain = parse_number<double>(field)) {
        saw_point_ = saw_point_ || field.find('.') != std::string_view::npos;
        return plain;
    }
    if (field.size() > kMaxNumberBytes) return std::nullopt;
    std::string text = lower_case(field.substr(field.starts_with('+')));
    if (means_void(text)) return NAN;
    replace_all(text, "\u2212", "-");
    const size_t comma = text.find(',');
    if (comma != std::string::npos) text[comma] = '.';
    const auto value = parse_number<double>(text);
    if (value && comma != std::string::npos) {
        saw_decimal_comma_ = saw_decimal_comma_ || text.size() - comma != 4;
        if (comma_fault_.empty()) {
            comma_fault_ = fault(fmt::format("has {}, whose comma may mark thousands or decimals; "
                                             "write numbers like 1234.5",
                                             quoted(field)))
                               .what();
        }
    }
    return value;
}

double TextFile::number(std::string_view field) {
    if (const auto value = try_number(field)) return *value;
    throw fault(fmt::format("has {} where a number belongs; write it like -1234.5", quoted(field)));
}

void TextFile::check_commas() const {
    if (!comma_fault_.empty() && (saw_point_ || !saw_decimal_comma_)) {
        throw Error("{}", comma_fault_);
    }
}

Error TextFile::fault(std::string_view problem) const {
    return Error("{}: line {} {}", name_, line_, problem);
}

void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields) {
    fields.clear();
    const auto is_padding = [](char letter) { return is_space(letter) || letter == '"'; };
    bool in_quotes = false;
    for (size_t start = 0, at = 0; at <= line.size(); ++at) {
        if (at < line.size()) {
            in_quotes ^= line[at] == '"';
            if (in_quotes || !(separator == ' ' ? is_space(line[at]) : line[at] == separator)) {
                continue;
            }
        }
        std::string_view field = line.substr(start, at - start);
        start = at + 1;
        while (!field.empty() && is_padding(field.front())) field.remove_prefix(1);
        while (!field.empty() && is_padding(field.back())) field.remove_suffix(1);
        if (separator != ' ' || !field.empty()) fields.push_back(field);
    }
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

}  // namespace goanna::bake

#pragma once

#include "bake/import/formats.h"
#include "base/error.h"

namespace goanna::bake {

constexpr size_t kMaxLineBytes = 64 << 20;

/// The lines of a file, and the numbers in them, however they were saved.
class TextFile {
public:
    explicit TextFile(const File& file);

    /// The next line that is neither blank nor a comment, valid until the next call.
    std::optional<std::string_view> next_line();
    /// The last comment that was passed, without its #.
    const std::string& comment() const { return comment_; }
    /// Whether the last line had a line end.
    bool line_ended() const { return line_ended_; }

    /// NaN if `field` is empty or a word for a void; nothing if it is not a number.
    std::optional<double> try_number(std::string_view field);
    /// Throws Error, naming the line.
    double number(std::string_view field);
    /// Throws Error if the commas in the numbers so far could be marks for thousands.
    void check_commas() const;

    /// A fault in the current line.
    Error fault(std::string_view problem) const;

private:
    bool refill();

    std::string name_;
    FileStream stream_;
    std::string text_;
    std::string comment_;
    size_t next_ = 0;
    int64_t line_ = 0;
    bool started_ = false;
    bool wide_ = false;
    bool line_ended_ = true;
    char last_end_ = 0;
    bool saw_point_ = false;
    bool saw_decimal_comma_ = false;
    /// What to say of the first number with a comma.
    std::string comma_fault_;
};

/// Cuts `line` at each `separator`, and trims spaces and quotes. A space stands for any run of
/// white space. Empty fields at the end are left out.
void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields);

}  // namespace goanna::bake

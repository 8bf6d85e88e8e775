#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace goanna {

/// The client's settings: declared once, then checked whenever they are given a value.
class Settings {
public:
    /// Takes the text of a settingtypes.txt: besides comments and [sections], lines of
    /// `name (Label) int|float|bool|string|enum|key default [min max | a,b,c]`. Throws Error.
    explicit Settings(std::string_view declarations);

    /// A missing file is fine. Unknown keys and stray lines are warned about; a value that is not
    /// allowed throws Error with the file and line, and then nothing has changed.
    void load_file(const std::filesystem::path& path);

    /// Throws Error, naming the key, the value and what is allowed.
    void set(std::string_view key, std::string_view value);

    // These throw Error for a key that is not declared, or declared with another type.

    /// Whether load_file() or set() gave the key a value.
    bool is_set(std::string_view key) const;
    int get_int(std::string_view key) const;
    /// Reads int settings too.
    float get_float(std::string_view key) const;
    bool get_bool(std::string_view key) const;
    /// Reads a setting of any type.
    const std::string& get_string(std::string_view key) const;

private:
    enum class Type { integer, real, boolean, text, choice };
    static constexpr double kUnbounded = std::numeric_limits<float>::max();

    struct Setting {
        Type type = Type::text;
        double min = -kUnbounded, max = kUnbounded;
        std::vector<std::string> choices;
        std::string value;
        /// The value of an int, float or bool.
        double number = 0;
        bool is_set = false;

        bool assign(std::string_view text);
        std::string allowed() const;
    };

    void declare(std::string_view line);
    const Setting& find(std::string_view key) const;

    std::map<std::string, Setting, std::less<>> settings_;
};

}  // namespace goanna

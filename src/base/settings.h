#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "base/setting_types.h"

namespace goanna {

/// The client's settings: declared once, then checked whenever they are given a value.
class Settings {
public:
    using KeyCheck = bool (*)(const std::string& name);

    /// Takes the text of a settingtypes.txt. With no `is_key`, any text names a key. Throws Error.
    explicit Settings(std::string_view declarations, KeyCheck is_key = nullptr);

    /// A missing file is fine. Unknown keys and stray lines are warned about. A value that is not
    /// allowed is described, with the file and line, to `on_fault`, and skipped. With no `on_fault`
    /// it throws Error, and then nothing has changed.
    void load_file(const std::filesystem::path& path,
                   const std::function<void(const std::string&)>& on_fault = {});

    /// Throws Error, naming the key, the value and what is allowed.
    void set(std::string_view key, std::string_view value);
    /// Back to the default, as if it had never been set.
    void reset(std::string_view key);
    void use_software_defaults();

    /// In the order of their declarations.
    const std::vector<SettingType>& types() const { return types_; }
    /// Changes whenever a value may have.
    unsigned revision() const { return revision_; }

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
    struct Value {
        std::string text;
        /// Of an int, float or bool.
        double number = 0;
        bool is_set = false;
    };

    size_t index_of(std::string_view key) const;
    double number(std::string_view key, SettingType::Kind kind, const char* noun) const;

    std::vector<SettingType> types_;
    std::vector<Value> values_;
    std::map<std::string, size_t, std::less<>> indices_;
    KeyCheck is_key_;
    unsigned revision_ = 0;
};

}  // namespace goanna

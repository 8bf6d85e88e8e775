#pragma once

#include "base/mailbox.h"
#include "base/settings.h"
#include "base/worker_pool.h"

namespace goanna {

/// Changes settings, and keeps the changes in the user's file. Only the lines of those that were
/// changed here are touched, so hand edits survive and a --set is never saved.
class SettingsFile {
public:
    SettingsFile(Settings& settings, std::filesystem::path path)
        : settings_(settings), path_(std::move(path)) {}
    /// Saves, and waits for it.
    ~SettingsFile();

    const Settings& settings() const { return settings_; }

    /// Throws Error for a value that is not allowed.
    void set(const std::string& key, const std::string& value);
    void reset(const std::string& key);
    /// By its place in kPresetNames.
    void use_preset(size_t preset);
    /// The one that the settings now match.
    std::optional<size_t> preset() const;

    /// Does not wait for the disk.
    void save();
    /// Why saves have failed since the last call.
    std::vector<std::string> take_failures() { return failures_.take(); }

private:
    Settings& settings_;
    std::filesystem::path path_;
    /// Nothing stands for a reset.
    std::map<std::string, std::optional<std::string>> unsaved_;
    Mailbox<std::string> failures_;
    WorkerPool disk_{1};
};

}  // namespace goanna

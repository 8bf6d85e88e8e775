#include "launcher/far_config.h"

#include <sys/stat.h>

#include <array>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/files.h"
#include "base/log.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBackupSuffix = ".before-goanna";
constexpr std::array kSwitchKeys{"enable_mod_channels", "goanna_far_rendering"};
constexpr std::array kDistanceKeys{"goanna_far_rendering_distance", "goanna_far_provider_distance"};

using Changes = std::vector<std::string>;

/// A configuration may hold passwords, and its server may run as another user.
void write_like(const fs::path& model, const fs::path& path, const std::string& text) {
    struct stat status {};
    const bool has_model = ::stat(model.c_str(), &status) == 0;
    write_file(path, text, {.secret = has_model});
    if (!has_model) return;
    if (::chown(path.c_str(), status.st_uid, status.st_gid) != 0 &&
        ::chown(path.c_str(), ::geteuid(), status.st_gid) != 0) {
        log::warning("{} has a new owner and group: {}", path.string(), system_reason());
    }
    fs::permissions(path, static_cast<fs::perms>(status.st_mode) & fs::perms::all);
}

void change(ConfFile& file, const char* key, const std::optional<std::string>& value,
            Changes& changes) {
    const std::optional<std::string> old = file.get_for_server(key);
    if (old == value) return;
    value ? file.set_for_server(key, *value) : file.remove(key);
    const std::string was = old ? fmt::format(" (it was '{}')", log::printable(*old)) : "";
    changes.push_back(value ? fmt::format("Set {} = {}{}", key, log::printable(*value), was)
                            : fmt::format("Removed {}{}", key, was));
}

/// Gives `file` the far settings of `model`.
Changes follow(ConfFile& file, const ConfFile& model) {
    Changes changes;
    for (const auto& keys : {kSwitchKeys, kDistanceKeys}) {
        for (const char* key : keys) change(file, key, model.get_for_server(key), changes);
    }
    return changes;
}

}  // namespace

FarConfig::FarConfig(const fs::path& path)
    : path_(fs::weakly_canonical(fs::absolute(path))), backup_(path_.string() + kBackupSuffix) {
    const bool is_there = fs::exists(path_);
    if ((is_there && !fs::is_regular_file(path_)) || !path_.has_filename() ||
        path_.filename() == "world.mt" || path_.filename() == "map_meta.txt") {
        throw Error("{} is not a server's configuration: name its minetest.conf", path.string());
    }
    for (const fs::path& needed : {is_there ? path_ : path_.parent_path(), path_.parent_path()}) {
        if (::access(needed.c_str(), W_OK) != 0)
            throw Error("cannot write {}: {}", needed.string(), system_reason());
    }
    file_ = ConfFile::load(path_);
    if (is_there) text_ = read_file(path_, kMaxConfBytes);
}

void FarConfig::grant(std::optional<int> distance, const Tell& changed, const Tell& note) {
    if (const int line = file_.line_where_server_stops()) {
        note(
            fmt::format("Luanti on Linux reads no setting after line {} of {}, as the value there "
                        "has Windows line ends; far terrain is set above it",
                        line, path_.string()));
    }
    Changes changes;
    for (const char* key : kSwitchKeys) change(file_, key, "true", changes);
    const auto is_set = [&](const char* key) { return file_.get(key).has_value(); };
    if (!distance && std::ranges::none_of(kDistanceKeys, is_set)) distance = kUsualGrant;
    for (const char* key : kDistanceKeys)
        change(file_, key, distance ? std::to_string(*distance) : file_.get(key), changes);
    if (changes.empty()) return;

    const bool is_new = !fs::exists(path_), lacks_backup = !fs::exists(backup_);
    if (lacks_backup) write_like(path_, backup_, text_);
    save(file_.text());
    changed(fmt::format("{} {}", is_new ? "Created" : "Edited", path_.string()));
    for (const std::string& line : changes) changed("  " + line);
    if (lacks_backup && !is_new)
        changed(fmt::format("  Kept the old file as {}", backup_.string()));
}

void FarConfig::revert(const Tell& changed) {
    if (!fs::exists(backup_)) return;
    ConfFile original = ConfFile::load(backup_);
    const ConfFile granting = file_;
    const Changes changes = follow(file_, original);
    if (!changes.empty()) {
        // Unless the operator has edited it since, the file gets its very bytes back.
        follow(original, granting);
        save(original.text() == text_ ? read_file(backup_, kMaxConfBytes) : file_.text());
        changed(fmt::format("Edited {}", path_.string()));
        for (const std::string& line : changes) changed("  " + line);
    }
    fs::remove(backup_);
    changed(fmt::format("Removed {}", backup_.string()));
}

void FarConfig::save(const std::string& text) const {
    write_like(path_, path_, text);
}

}  // namespace goanna::launcher

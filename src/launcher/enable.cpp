#include "launcher/enable.h"

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "launcher/data_dirs.h"
#include "launcher/needed_mods.h"
#include "launcher/new_land.h"
#include "launcher/world_folder.h"
#include "launcher/world_lock.h"

namespace goanna::launcher {
namespace {

namespace fs = std::filesystem;

/// Which mods have been installed. Beside it lie the copies that they replaced.
class UndoRecord {
public:
    explicit UndoRecord(const fs::path& world)
        : folder_(world / "goanna_undo"), file_(ConfFile::load(path())) {
        if (file_.get("version").value_or(kVersion) != kVersion)
            throw Error("{} is from a newer Goanna: use that one", path().string());
    }

    bool has(const std::string& mod) const { return file_.get(mod).has_value(); }
    bool is_upgrade(const std::string& mod) const { return file_.get(mod) == kUpgraded; }
    fs::path earlier_copy(const std::string& mod) const { return folder_ / mod; }

    void add(const std::string& mod, bool as_upgrade) {
        file_.set("version", kVersion);
        file_.set(mod, as_upgrade ? kUpgraded : "installed");
        write_file(path(), file_.text());
    }
    void forget(const std::string& mod) {
        file_.remove(mod);
        write_file(path(), file_.text());
    }
    void remove() const { fs::remove_all(folder_); }

private:
    static constexpr const char* kVersion = "1";
    static constexpr const char* kUpgraded = "upgraded";

    fs::path path() const { return folder_ / "mods.conf"; }

    fs::path folder_;
    ConfFile file_;
};

bool is_there(const fs::path& path) {
    return fs::exists(fs::symlink_status(path));
}

Descriptor lock_world(const fs::path& world) {
    if (!is_world(world))
        throw Error("{} is not a world: name the folder that holds world.mt", world.string());
    return lock_for_launcher(world, {});
}

Mods mods_of(const EnableOptions& options) {
    // A server keeps its games and mods beside its worlds or its configuration, whoever runs this.
    Folders folders{options.world.parent_path().parent_path() / "games",
                    fs::absolute(options.config).parent_path() / "games"};
    ServerProgram server;
    try {
        server = find_server(program_folders());
    } catch (const Error& fault) {
        log::debug("{}", fault.what());  // it may run elsewhere, as in a container
    }
    for (fs::path& folder : game_folders(options.resources, server))
        folders.push_back(std::move(folder));
    return list_mods(options.world, folders);
}

void install(const EnableOptions& options, const Mods& mods, const std::string& name,
             UndoRecord& record) {
    const fs::path source = options.resources / "mods" / name;
    const fs::path target = world_mod_folder(options.world, mods, name);
    if (const Mod* used = find_mod(mods, name); used && used->place == Mod::Place::outside) {
        options.note(
            fmt::format("world.mt loads {0} from outside the world, in place of the copy "
                        "in it: set load_mod_{0} = false there",
                        name));
    }
    // Even with nothing to copy, an interrupted run may have left something to clear away.
    if (is_copy_of(source, target)) return install_mod(source, options.world, target);
    const bool is_upgrade = is_there(target);
    if (!record.has(name)) record.add(name, is_upgrade);
    const bool keeps = record.is_upgrade(name) && !is_there(record.earlier_copy(name));
    install_mod(source, options.world, target, keeps ? record.earlier_copy(name) : fs::path());
    options.changed(
        fmt::format("{} {}{}", is_upgrade ? "Upgraded" : "Installed", target.string(),
                    name == kReferenceMod ? ", a stand-in that loads tdl_far first" : ""));
}

void uninstall(const EnableOptions& options, const Mods& mods, const std::string& name,
               const UndoRecord& record) {
    const fs::path target = world_mod_folder(options.world, mods, name);
    const fs::path earlier = record.earlier_copy(name);
    if (record.is_upgrade(name) && !is_there(earlier)) return;  // an interrupted undo restored it
    const bool was_there = is_there(target);
    // Out of the server's sight first, so that an interruption leaves it no half of a mod.
    const fs::path doomed = earlier.string() + ".removed";
    fs::remove_all(doomed);
    if (was_there) fs::rename(target, doomed);
    if (is_there(earlier)) {
        fs::create_directories(target.parent_path());
        fs::rename(earlier, target);
        options.changed(fmt::format("Restored {}", target.string()));
    } else if (was_there) {
        options.changed(fmt::format("Removed {}", target.string()));
    }
}

void add_notes(const EnableOptions& options, const Mods& mods, bool has_generator) {
    if (has_other_answerer(mods)) {
        return options.note(
            find_mod(mods, kFarMod)
                ? "both goanna_server_mod and tdl_far answer clients here: remove one of them"
                : "goanna_server_mod answers clients here already, so tdl_far is not installed");
    }
    const bool has_provider = std::ranges::any_of(mods, [](const Mod& mod) {
        return mod.name == kGeneratorMod || mod.dependencies.contains(kReferenceMod);
    });
    if (has_generator || has_provider) return;
    if (has_bake(options.world)) {
        options.note(
            "the world has a bake, but its map was begun without tdl, so that map "
            "generator is not installed");
    }
    const std::string generator = map_setting(options.world, "mg_name").value_or("");
    if (generator == "v6" || generator == "fractal" || generator == "singlenode") {
        options.note(
            fmt::format("the {} map generator cannot be predicted, so only explored land "
                        "shows from afar",
                        generator));
    }
}

void enable(const EnableOptions& options, FarConfig& config, const Mods& mods, UndoRecord& record) {
    const ModNames generators = generator_mods(options.world, mods);
    add_notes(options, mods, !generators.empty());
    for (const ModNames& names : {generators, far_mods(mods)}) {
        for (const std::string& name : names) install(options, mods, name, record);
    }
    config.grant(options.distance, options.changed, options.note);
}

void undo(const EnableOptions& options, FarConfig& config, const Mods& mods, UndoRecord& record) {
    config.revert(options.changed);
    bool has_removed = false;
    for (const std::string name : {kReferenceMod, kFarMod, kPadsMod, kGeneratorMod}) {
        if (!record.has(name)) continue;
        if ((name == kGeneratorMod || name == kPadsMod) && has_been_run(options.world)) {
            options.note(fmt::format("{} stays as it is, since it makes this world's land", name));
        } else if (name != kReferenceMod || !has_other_answerer(mods)) {
            uninstall(options, mods, name, record);
            has_removed = true;
        }
        record.forget(name);
    }
    record.remove();
    const fs::path folder = options.world / "worldmods";
    if (has_removed && fs::is_directory(fs::symlink_status(folder)) && fs::is_empty(folder))
        fs::remove(folder);
}

void prepare_and(const EnableOptions& options, decltype(enable)& act) {
    try {
        const Descriptor lock = lock_world(options.world);
        FarConfig config(options.config);
        UndoRecord record(options.world);
        act(options, config, mods_of(options), record);
    } catch (const fs::filesystem_error& fault) {
        throw Error("cannot use {}: {}", fault.path1().string(), fault.code().message());
    }
}

}  // namespace

void enable_far_terrain(const EnableOptions& options) {
    prepare_and(options, enable);
}

void undo_far_terrain(const EnableOptions& options) {
    prepare_and(options, undo);
}

}  // namespace goanna::launcher

#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <map>
#include <optional>

#include "base/error.h"
#include "base/files.h"
#include "support/scratch_dir.h"

namespace goanna::launcher {

namespace fs = std::filesystem;

/// A test with a home folder of its own, and none of the user's Luanti variables.
class Sandbox : public testing::Test {
protected:
    Sandbox() {
        set_variable("HOME", (root / "home").c_str());
        for (const char* name :
             {"GOANNA_SERVER", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME",
              "LUANTI_GAME_PATH", "MINETEST_GAME_PATH", "MINETEST_SUBGAME_PATH", "LUANTI_USER_PATH",
              "MINETEST_USER_PATH"}) {
            set_variable(name, "");
        }
    }
    ~Sandbox() override {
        for (const auto& [name, value] : saved_) {
            value ? ::setenv(name.c_str(), value->c_str(), 1) : ::unsetenv(name.c_str());
        }
    }

    void set_variable(const char* name, const char* value) {
        const char* old = std::getenv(name);
        saved_.emplace(name, old ? std::optional<std::string>(old) : std::nullopt);
        ::setenv(name, value, 1);
    }

    fs::path script(const fs::path& name, const std::string& body = "") const {
        write_file(root / name, "#!/bin/sh\n" + body + "\n", {.durable = false});
        fs::permissions(root / name, fs::perms::owner_all);
        return root / name;
    }

    static void write(const fs::path& path, std::string_view text = "") {
        write_file(path, text, {.durable = false});
    }
    static std::string read(const fs::path& path) { return read_file(path, 1 << 20); }

    const test::ScratchDir scratch;
    const fs::path root = fs::canonical(scratch.path()) / "it's $odd: \"é\" #1";
    const fs::path world = root / "world";

private:
    std::map<std::string, std::optional<std::string>> saved_;
};

inline auto fails_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

}  // namespace goanna::launcher

#include "launcher/favourites.h"

#include <map>

#include "base/conf_file.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace goanna::launcher {
namespace {

constexpr const char* kVersion = "1";

ConfFile open(const std::filesystem::path& file) {
    ConfFile conf = ConfFile::load(file);
    if (conf.get("version").value_or(kVersion) != kVersion)
        throw Error("{} is from a newer Goanna; update this one", file.string());
    conf.set("version", kVersion);
    return conf;
}

std::string key_of(const Favourite& favourite) {
    return favourite.name + "@" + favourite.address;
}

std::multimap<int64_t, Favourite, std::greater<>> by_order(const ConfFile& conf) {
    std::multimap<int64_t, Favourite, std::greater<>> favourites;
    for (const ConfFile::Entry& entry : conf.entries()) {
        const auto parts = split(entry.key, '@', 2);
        if (parts.size() < 2) continue;
        favourites.emplace(parse_number<int>(entry.value).value_or(0),
                           Favourite{std::string(parts[0]), std::string(parts[1])});
    }
    return favourites;
}

}  // namespace

std::vector<Favourite> load_favourites(const std::filesystem::path& file) {
    std::vector<Favourite> favourites;
    for (const auto& entry : by_order(open(file))) {
        if (favourites.size() < kMaxFavourites) favourites.push_back(entry.second);
    }
    return favourites;
}

void add_favourite(const std::filesystem::path& file, const Favourite& favourite) {
    ConfFile conf = open(file);
    conf.remove(key_of(favourite));
    const auto others = by_order(conf);
    if (others.size() >= kMaxFavourites) conf.remove(key_of(others.rbegin()->second));
    conf.set(key_of(favourite), std::to_string(others.empty() ? 1 : others.begin()->first + 1));
    write_file(file, conf.text());
}

void remove_favourite(const std::filesystem::path& file, const Favourite& favourite) {
    ConfFile conf = open(file);
    conf.remove(key_of(favourite));
    write_file(file, conf.text());
}

}  // namespace goanna::launcher

#include "far/privilege.h"

#include <algorithm>

namespace goanna::far {

Grant grant_for(std::string_view options, std::span<const std::string> privileges) {
    constexpr std::string_view kPrefix = "privileged_";
    Grant common = Grant::parse(options);
    const auto needed = common.options.find("far_privilege");
    if (needed == common.options.end() || std::ranges::count(privileges, needed->second) == 0)
        return common;
    std::string widened(options);
    for (const auto& [key, value] : common.options) {
        if (key.starts_with(kPrefix))
            widened.append("\n").append(key, kPrefix.size()).append("=").append(value);
    }
    return Grant::parse(widened);
}

}  // namespace goanna::far

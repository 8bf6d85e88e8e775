#include "scan/node_kinds.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

namespace goanna::scan {
namespace {

constexpr std::string_view kHeader = "nodes 1 ";
constexpr std::string_view kKindLetters = "oswltdu";

// Words of a name, which underscores part.
constexpr std::string_view kOpenWords =
    " air flowing torch sapling fence rail ladder sign door pane vine vines papyrus reeds cactus "
    "apple shrub fern flower flowers grass junglegrass tallgrass deadbush waterlily fire flame "
    "firefly butterfly wheat cotton mushroom cocoa bamboo carpet button ";
constexpr std::string_view kCubeWords = " with block dirt planks wood ";
constexpr std::string_view kOpenMods = " flowers butterflies fireflies mcl_flowers doors xpanes ";
constexpr std::string_view kLampWords = " torch lamp meselamp lantern glowstone light ";
constexpr std::string_view kTrunkWords = " tree jungletree trunk log stem ";

bool lists(std::string_view words, std::string_view word) {
    return words.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

Kind guess_kind(std::string_view mod, std::string_view node, const auto& has_word) {
    const auto has = [&](std::string_view part) { return node.find(part) != node.npos; };
    if (node == "ignore") return Kind::unknown;
    if (node == "snow") return Kind::dust;
    if (has("source") && (has("water") || has("lava"))) return Kind::liquid;
    if (has("leaves") || has("needles")) return Kind::leaves;
    if (lists(kOpenMods, mod) || (has_word(kOpenWords) && !has_word(kCubeWords))) return Kind::open;
    return has_word(kTrunkWords) ? Kind::trunk : Kind::solid;
}

Traits guess(std::string_view name) {
    const size_t colon = name.find(':');
    const std::string_view node = name.substr(colon + 1), mod = name.substr(0, colon);
    const auto has_word = [words = split(node, '_')](std::string_view list) {
        return std::ranges::any_of(words, [&](std::string_view word) { return lists(list, word); });
    };
    const Kind kind = guess_kind(mod, node, has_word);
    return {kind, has_word(kLampWords) && !has_word(" off gray grey blue "),
            mod.starts_with("mcl_") && (kind == Kind::leaves || node == "dirt_with_grass")};
}

}  // namespace

NodeKinds NodeKinds::parse(std::string_view text) {
    const size_t end = std::min(text.find('\n'), text.size());
    const std::string_view header = trim(text.substr(0, end));
    const auto cap = header.starts_with(kHeader)
                         ? parse_number<size_t>(header.substr(kHeader.size()))
                         : std::nullopt;
    if (!cap) throw Error("it is no list of nodes that this version reads");
    NodeKinds kinds;
    kinds.max_areas_ = *cap;
    kinds.fingerprint_ = std::hash<std::string_view>()(text.substr(end));
    for (const std::string_view line : split(text.substr(end), '\n')) {
        if (trim(line).empty()) continue;
        const auto fields = split(trim(line), ' ');
        if (fields.size() != 2 || fields[1].find_first_of(kKindLetters) != 0)
            throw Error("the line '{:.60}' names no kind of node", line);
        const std::string_view letters = fields[1];
        kinds.listed_[std::string(fields[0])] = {static_cast<Kind>(letters[0]),
                                                 letters.find('*') != std::string_view::npos,
                                                 letters.find('~') != std::string_view::npos};
    }
    return kinds;
}

NodeKinds NodeKinds::load(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) return {};
    const std::string text = read_file(path, kMaxNodeListBytes);
    try {
        return parse(text);
    } catch (const Error& error) {
        throw Error("{}: {}; start the server once to write it anew", path.string(), error.what());
    }
}

Traits NodeKinds::of(std::string_view name) const {
    const auto found = listed_.find(name);
    if (found != listed_.end()) return found->second;
    thread_local std::map<std::string, Traits, std::less<>> guessed;
    constexpr size_t kMaxGuesses = 4096;
    const auto known = guessed.find(name);
    if (known != guessed.end()) return known->second;
    if (guessed.size() == kMaxGuesses) guessed.clear();
    return guessed[std::string(name)] = guess(name);
}

}  // namespace goanna::scan

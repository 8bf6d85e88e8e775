// Item stacks and inventories, which travel as text.

#include "world/inventory.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace goanna::world {
namespace {

constexpr char kMetadataStart = 1, kAfterKey = 2, kAfterValue = 3;
/// What a list or a key of metadata costs besides its text.
constexpr size_t kEntryBytes = 128;

/// Removes and returns what precedes the separator.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(piece.size() + 1, text.size()));
    return piece;
}

/// Luanti's quoting looks like JSON's, but `\u00XX` stands for one byte.
char take_escaped(std::string_view& text) {
    constexpr std::string_view kLetters = "bfnrt", kMeanings = "\b\f\n\r\t";
    const char letter = text.front();
    text.remove_prefix(1);
    if (const size_t i = kLetters.find(letter); i != kLetters.npos) return kMeanings[i];
    if (letter != 'u' || text.size() < 4) return letter;
    int code = 0;
    std::from_chars(text.data(), text.data() + 4, code, 16);
    text.remove_prefix(4);
    return static_cast<char>(code);
}

/// A bare or quoted word, and the space after it.
std::string take_word(std::string_view& text) {
    if (!text.starts_with('"')) return std::string(take_until(text, ' '));
    text.remove_prefix(1);
    std::string word;
    while (!text.empty() && text.front() != '"') {
        const char next = text.front();
        text.remove_prefix(1);
        word += next == '\\' && !text.empty() ? take_escaped(text) : next;
    }
    take_until(text, ' ');
    return word;
}

using Json = nlohmann::json;

/// Null unless `object` has such a member.
const Json& member(const Json& object, const char* name) {
    static const Json nothing;
    const auto found = object.find(name);
    return found == object.end() ? nothing : *found;
}

float number_or(const Json& value, float fallback) {
    return value.is_number() ? std::clamp(value.get<double>(), -1e6, 1e6) : fallback;
}

ToolCapabilities parse_tool(std::string_view text) {
    ToolCapabilities tool;
    if (text.size() > kMaxToolCapabilityBytes) return tool;
    const Json root = Json::parse(text, nullptr, false);
    tool.full_punch_interval =
        number_or(member(root, "full_punch_interval"), tool.full_punch_interval);
    for (const auto& group : member(root, "groupcaps").items()) {
        ToolCapabilities::Digging& digging = tool.digging[group.key()];
        digging.max_level = number_or(member(group.value(), "maxlevel"), 1);
        const Json& times = member(group.value(), "times");
        for (size_t i = 0; times.is_array() && i < times.size(); ++i) {
            if (times[i].is_number()) digging.seconds[i] = number_or(times[i], 0);
        }
    }
    for (const auto& group : member(root, "damage_groups").items())
        tool.damage[group.key()] = number_or(group.value(), 0);
    return tool;
}

/// The server writes each colour as #RRGGBBAA.
std::optional<WearBar> parse_wear_bar(std::string_view text) {
    if (text.empty() || text.size() > kMaxToolCapabilityBytes) return std::nullopt;
    const Json root = Json::parse(text, nullptr, false);
    WearBar bar{member(root, "blend") == "linear"};
    for (const auto& stop : member(root, "color_stops").items()) {
        const auto share = parse_number<float>(stop.key());
        const auto* hex = stop.value().get_ptr<const std::string*>();
        if (!share || !hex || hex->size() != 9) continue;
        uint32_t bits = 0;
        std::from_chars(hex->data() + 1, hex->data() + hex->size(), bits, 16);
        const auto byte = [bits](int i) { return static_cast<uint8_t>(bits >> (24 - 8 * i)); };
        bar.colours[*share] = {byte(0), byte(1), byte(2), byte(3)};
    }
    return bar.colours.empty() ? std::nullopt : std::optional(bar);
}

/// From `(x, y, z)`, in which brackets and commas may be left out.
std::optional<glm::vec3> parse_vector(std::string text) {
    std::ranges::replace_if(
        text, [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
    std::vector<float> numbers;
    for (const std::string_view piece : split(text, ' ')) {
        if (const auto number = parse_number<float>(piece)) numbers.push_back(*number);
    }
    if (numbers.size() != 3) return std::nullopt;
    return glm::vec3(numbers[0], numbers[1], numbers[2]);
}

void count_bytes(const ItemStack& stack, size_t& bytes) {
    bytes += stack.name.size();
    for (const auto& [key, value] : stack.metadata)
        bytes += key.size() + value.size() + kEntryBytes;
    if (bytes > kMaxInventoryBytes)
        throw DecodeError("an inventory takes more than {} MB", kMaxInventoryBytes >> 20);
}

/// `list` has its new size, and still holds the old stacks.
void read_list(std::string_view& text, InventoryList& list, size_t& bytes) {
    size_t next = 0;
    while (!text.empty()) {
        std::string_view line = take_until(text, '\n');
        const std::string_view word = take_until(line, ' ');
        if (word == "EndInventoryList") {
            std::fill(list.stacks.begin() + next, list.stacks.end(), ItemStack{});
            return;
        }
        if (word == "Width") list.width = parse_number<uint16_t>(line).value_or(0);
        if (word != "Item" && word != "Empty" && word != "Keep") continue;
        if (next == list.stacks.size()) throw DecodeError("a list has more stacks than slots");
        if (word != "Keep") list.stacks[next] = ItemStack::parse(line);
        count_bytes(list.stacks[next++], bytes);
    }
    throw DecodeError("a list has no end");
}

}  // namespace

ItemStack ItemStack::parse(std::string_view text) {
    ItemStack stack;
    stack.name = take_word(text);
    stack.count = parse_number<uint16_t>(take_until(text, ' ')).value_or(1);
    if (stack.name.empty() || stack.count == 0) return {};
    stack.wear = parse_number<uint16_t>(take_until(text, ' ')).value_or(0);
    const std::string metadata = take_word(text);
    if (!metadata.starts_with(kMetadataStart)) {
        if (!metadata.empty()) stack.metadata[""] = metadata;
        return stack;
    }
    std::string_view pairs = std::string_view(metadata).substr(1);
    while (!pairs.empty() && stack.metadata.size() < kMaxStackMetadataKeys) {
        const std::string key(take_until(pairs, kAfterKey));
        stack.metadata[key] = take_until(pairs, kAfterValue);
    }
    return stack;
}

std::string_view ItemStack::meta(std::string_view key) const {
    const auto found = metadata.find(key);
    return found == metadata.end() ? std::string_view() : found->second;
}

ItemDef ItemStack::definition(const ItemDefs& defs) const {
    ItemDef def = defs[name];
    if (metadata.empty()) return def;
    for (const auto& [key, text] : {std::pair{"description", &def.description},
                                    {"short_description", &def.short_description}}) {
        if (!meta(key).empty()) *text = meta(key);
    }
    for (const auto& [key, image] : {std::pair{"inventory_image", &def.inventory_image},
                                     {"inventory_overlay", &def.inventory_overlay},
                                     {"wield_image", &def.wield_image},
                                     {"wield_overlay", &def.wield_overlay}}) {
        if (!meta(key).empty()) *image = {std::string(meta(key))};
    }
    def.wield_scale = parse_vector(std::string(meta("wield_scale"))).value_or(def.wield_scale);
    def.range = parse_number<float>(trim(meta("range"))).value_or(def.range);
    if (const std::string_view tool = meta("tool_capabilities"); !tool.empty())
        def.tool = parse_tool(tool);
    if (auto bar = parse_wear_bar(meta("wear_color"))) def.wear_bar = std::move(bar);
    return def;
}

void Inventory::update(std::string_view text) {
    decltype(lists_) lists;
    size_t slots = 0, bytes = 0;
    while (!text.empty()) {
        std::string_view line = take_until(text, '\n');
        const std::string_view word = take_until(line, ' ');
        if (word == "EndInventory") {
            bytes_ = bytes;
            return lists_.swap(lists);
        }
        if (word != "List" && word != "KeepList") continue;
        const std::string name(take_until(line, ' '));
        if (lists.contains(name)) throw DecodeError("a list is given twice");
        InventoryList& updated = lists[name] = list(name);
        const size_t size =
            word == "List" ? parse_number<uint32_t>(line).value_or(0) : updated.stacks.size();
        slots += size;
        if (slots > kMaxInventorySlots || lists.size() > kMaxInventoryLists) {
            throw DecodeError("an inventory has more than {} slots or {} lists", kMaxInventorySlots,
                              kMaxInventoryLists);
        }
        updated.stacks.resize(size);
        updated.stacks.shrink_to_fit();
        bytes += name.size() + kEntryBytes + size * sizeof(ItemStack);
        if (word == "List") {
            read_list(text, updated, bytes);
        } else {
            for (const ItemStack& stack : updated.stacks) count_bytes(stack, bytes);
        }
    }
    throw DecodeError("an inventory has no end");
}

const InventoryList* Inventory::find(std::string_view name) const {
    const auto found = lists_.find(name);
    return found == lists_.end() ? nullptr : &found->second;
}

InventoryList* Inventory::find(std::string_view name) {
    return const_cast<InventoryList*>(std::as_const(*this).find(name));
}

const InventoryList& Inventory::list(std::string_view name) const {
    static const InventoryList none;
    const InventoryList* found = find(name);
    return found ? *found : none;
}

const ItemStack& Inventory::stack(std::string_view list_name, size_t index) const {
    static const ItemStack none;
    const std::vector<ItemStack>& stacks = list(list_name).stacks;
    return index < stacks.size() ? stacks[index] : none;
}

}  // namespace goanna::world

-- The plain values of noise_settings.json.

local MAP_LIMIT = 32000
local VEIN_LIMIT = 2 * MAP_LIMIT

local layout = {FILE = "noise_settings.json"}

local function optional_y(file, key)
    return file:find(key) and file:get(key):integer(-VEIN_LIMIT, VEIN_LIMIT)
end

---@param file tdl.Cursor
---@param sea_y integer? the top sea node, if a setting gives it
---@param limits table the game's min_y, lowest_ground and lava_level, where it has any
function layout.read(file, sea_y, limits)
    local noise = file:get("noise")
    local min_y = noise:get("min_y"):integer(-MAP_LIMIT, MAP_LIMIT)
    local max_y = min_y + noise:get("height"):integer(16, 2 * MAP_LIMIT) - 1
    local sea_level = file:get("sea_level"):integer(-MAP_LIMIT, MAP_LIMIT)
    min_y = math.max(min_y, limits.min_y or min_y)
    return {
        min_y = min_y, max_y = max_y,
        lowest_ground = math.max(min_y, limits.lowest_ground or min_y),
        -- The first y over the sea.
        sea_level = sea_y and sea_y + 1 or sea_level,
        cell_width = 4 * noise:get("size_horizontal"):integer(1, 4),
        cell_height = 4 * noise:get("size_vertical"):integer(1, 4),
        aquifers = file:get("aquifers_enabled"):boolean(),
        veins = file:get("ore_veins_enabled"):boolean(),
        lava_level = limits.lava_level or optional_y(file, "tdl:lava_level") or -54,
        lava_depth = optional_y(file, "tdl:lava_depth"),
    }
end

---One kind of vein in "tdl:veins".
---@param cursor tdl.Cursor
function layout.read_vein(cursor, blocks)
    local min_y = cursor:get("min_y"):integer(-VEIN_LIMIT, VEIN_LIMIT)
    return {
        min_y = min_y, max_y = cursor:get("max_y"):integer(min_y, VEIN_LIMIT),
        ore = blocks.read(cursor:get("ore")), raw = blocks.read(cursor:get("raw")),
        filler = blocks.read(cursor:get("filler")),
    }
end

return layout

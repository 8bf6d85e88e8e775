-- The tdl_* settings: their defaults and ranges.

local NUMBERS = {
    nodes_per_pixel = {default = 30, min = 1, max = 30, whole = true},
    -- Unless it is set, the rules give it.
    sea_level = {min = -30000, max = 30000, whole = true},
    detail_metres = {default = 20, min = 0, max = 120},
    cave_size = {default = 45, min = 10, max = 500},
    cave_amount = {default = 0.075, min = 0, max = 0.4},
    climate_stretch = {default = 1, min = 1, max = 16},
    lapse_rate = {default = 6, min = 0, max = 15},
    orographic = {default = 0.5, min = 0, max = 3},
}
local FLAGS = {use_game_biomes = true, place_decorations = true, place_ores = true}
local FLAG_WORDS = {
    ["true"] = true, yes = true, y = true, on = true, ["1"] = true,
    ["false"] = false, no = false, n = false, off = false, ["0"] = false,
}

local function parse_number(text, rule)
    local value = tonumber(text)
    if not value or value ~= value then
        return rule.default, "a number"
    end
    local usable = math.max(rule.min, math.min(rule.max, value))
    if rule.whole then
        usable = math.floor(usable + 0.5)
    end
    if usable ~= value then
        local kind = rule.whole and "a whole number" or "a number"
        return usable, ("%s from %g to %g"):format(kind, rule.min, rule.max)
    end
    return value
end

local function parse_flag(text, default)
    local value = FLAG_WORDS[text:lower()]
    if value == nil then
        return default, "true or false"
    end
    return value
end

local settings = {}

---Reads every setting. A bad value is reported and replaced by the nearest usable one.
---@param get fun(name: string): string?
---@param warn fun(message: string)
---@return table settings keyed without the "tdl_" prefix
function settings.read(get, warn)
    local values = {surface_revision = get("tdl_surface_revision") or ""}
    local function read(name, parse, rule, default)
        local text = get("tdl_" .. name)
        local value, wanted = default, nil
        if text and text ~= "" then
            value, wanted = parse(text, rule)
        end
        if wanted then
            warn(("tdl_%s is %q but must be %s; using %s"):format(
                name, text, wanted, value == nil and "the default" or tostring(value)))
        end
        values[name] = value
    end
    for name, rule in pairs(NUMBERS) do
        read(name, parse_number, rule, rule.default)
    end
    for name, default in pairs(FLAGS) do
        read(name, parse_flag, default, default)
    end
    return values
end

return settings

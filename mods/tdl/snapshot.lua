-- Gathers the plain data from which any Lua state can build the same land.

local import = ...
local lands = import("land")
local layouts = import("rules/layout")
local palette = import("palette")
local source = import("rules/source")

local MAX_RULE_BYTES = 1024 * 1024
local MAX_RULE_FILES = 256
local OVERRIDES = "/tdl_worldgen"

local snapshot = {}

---@return string? text nil if there is no such file
function snapshot.read_file(path, max_bytes)
    local file = io.open(path, "rb")
    if not file then
        return nil
    end
    local text = file:read(max_bytes + 1) or ""
    file:close()
    if #text > max_bytes then
        error(("%s is over %d bytes"):format(path, max_bytes), 0)
    end
    return text
end

---Where rule files are looked for, in order.
---@param own string this mod's folder
---@param mods string[] every mod's
---@param world string
---@return string[]
function snapshot.rule_folders(own, mods, world)
    local folders = {world .. OVERRIDES}
    for _, mod in ipairs(mods) do
        folders[#folders + 1] = mod .. OVERRIDES
    end
    folders[#folders + 1] = own .. "/worldgen"
    return folders
end

local function find_rule(folders, name)
    for _, folder in ipairs(folders) do
        local path = folder .. "/" .. name
        local text = snapshot.read_file(path, MAX_RULE_BYTES)
        if text then
            return text, path
        end
    end
    return false
end

-- Returns a table that reads each rule file when it is first asked for, and their origins.
local function lazy_rules(folders, record, changed)
    local origins, count = {}, 0
    return setmetatable({}, {__index = function(texts, name)
        count = count + 1
        if count > MAX_RULE_FILES then
            error(("%s: the rules use more than %d files"):format(name, MAX_RULE_FILES), 0)
        end
        local text, origin = find_rule(folders, name)
        if record and record.rules[name] ~= nil and record.rules[name] ~= text then
            changed[#changed + 1] = name
            text, origin = record.rules[name], ("%s (%s)"):format(record.path, name)
        end
        texts[name], origins[name] = text, origin
        return text
    end}), origins
end

local function kept_settings(wanted, record, changed)
    local kept = {}
    for name, value in pairs(record and record.settings or wanted) do
        kept[name] = value
        if name == "surface_revision" then
            kept[name] = wanted[name]
        elseif wanted[name] ~= nil and wanted[name] ~= value then
            changed[#changed + 1] = "tdl_" .. name
        end
    end
    return kept
end

---Adds the rules and the palette, and compiles them once: any flaw raises an error here.
---@param game table `core`
---@param taken table settings, seed, manifest, folder and shaper
---@param folders string[] from snapshot.rule_folders
---@param record table? from record.load; it overrules the settings and the folders
---@param warn fun(message: string)?
---@return table taken
function snapshot.take(game, taken, folders, record, warn)
    local changed = {}
    local rules, origins = lazy_rules(folders, record, changed)
    local files = source.open(rules, origins)
    local settings = kept_settings(taken.settings, record, changed)
    settings.sea_level = layouts.read(files.get(layouts.FILE), settings.sea_level, {}).sea_level - 1
    taken.settings, taken.rules = settings, rules
    taken.palette = palette.collect(game, files, settings.use_game_biomes)
    -- Rules may name the game's nodes outright.
    local nodes = setmetatable(taken.palette.nodes, {__index = function(known, name)
        known[name] = palette.resolve(game, name)
        return rawget(known, name)
    end})
    lands.new(taken, origins)
    setmetatable(nodes, nil)
    setmetatable(rules, nil)
    if #changed > 0 then
        table.sort(changed)
        warn(("this world keeps the %s that made it. To take the new, at the price of a seam "
            .. "around explored land, delete %s"):format(table.concat(changed, ", "), record.path))
    end
    return taken
end

return snapshot

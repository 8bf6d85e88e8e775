-- Reads and checks a bake's manifest, and checks that its tiles are there.

local FORMAT = 4
local MAX_MANIFEST_BYTES = 1024 * 1024
local MAX_TILE_PX = 2048
local MAX_TILES_PER_SIDE = 256
local MAX_INDEX = 2 ^ 30
local MAX_TILES_NAMED = 16

local function whole(min, max)
    return function(value)
        return type(value) == "number" and value % 1 == 0 and value >= min and value <= max
    end, ("a whole number from %d to %d"):format(min, max)
end

local function is_positive(value)
    return type(value) == "number" and value > 0 and value < math.huge
end

local function is_size(value)
    return value == 0 or is_positive(value)
end

local function list_of(count, accepts)
    return function(value)
        if type(value) ~= "table" or #value ~= count then
            return false
        end
        for index = 1, count do
            if not accepts(value[index]) then
                return false
            end
        end
        return true
    end
end

local function is_pixel(value)
    return type(value) == "number" and math.abs(value) <= MAX_INDEX
end

-- Each is the key, its test, and what the test wants.
local FIELDS = {
    {"format", whole(0, MAX_INDEX)},
    {"native_resolution", is_positive, "a positive number"},
    {"tile_px", whole(1, MAX_TILE_PX)},
    {"climate_px", whole(1, MAX_TILE_PX)},
    {"tiles", whole(1, MAX_TILES_PER_SIDE)},
    {"tile_i0", whole(-MAX_INDEX, MAX_INDEX)},
    {"tile_j0", whole(-MAX_INDEX, MAX_INDEX)},
    {"spawn_px", list_of(2, is_pixel), "a list of two pixel coordinates"},
    {"climate_factors", list_of(4, is_positive), "a list of four positive numbers"},
    {"drainage_factor", is_positive, "a positive number"},
    {"min_drainage_km2", is_size, "a number, zero or more"},
}
local DEFAULTS = {format = 1, drainage_factor = 100, min_drainage_km2 = 8}

local manifest = {}

---Keeps the keys that the mod uses, with defaults filled in.
---@param raw any parsed JSON
---@return table? manifest
---@return string? problem
function manifest.validate(raw)
    if type(raw) ~= "table" then
        return nil, "it is not a JSON object"
    end
    local checked = {}
    for _, field in ipairs(FIELDS) do
        local key, accepts, wanted = field[1], field[2], field[3]
        local value = raw[key]
        if value == nil then
            value = DEFAULTS[key]
        end
        if value == nil then
            return nil, ("%q is missing"):format(key)
        elseif not accepts(value) then
            return nil, ("%q must be %s"):format(key, wanted)
        end
        checked[key] = value
    end
    if checked.climate_px > checked.tile_px then
        return nil, '"climate_px" must not exceed "tile_px"'
    end
    return checked
end

---@param folder string the bake's folder
---@param parse_json fun(text: string): any
---@return table? manifest
---@return string text the manifest's text, or else one line on what is wrong
function manifest.load(folder, parse_json)
    local path = folder .. "/manifest.json"
    local file = io.open(path, "rb")
    if not file then
        return nil, ("no bake: cannot open %s; make one with goanna-world"):format(path)
    end
    local text = (file:read(MAX_MANIFEST_BYTES + 1) or "")
    file:close()
    if #text > MAX_MANIFEST_BYTES then
        return nil, ("%s is damaged: it is over %d bytes"):format(path, MAX_MANIFEST_BYTES)
    end
    text = text:gsub("^\239\187\191", "")
    local parsed, raw = pcall(parse_json, text)
    local checked, problem = manifest.validate(parsed and raw)
    if not checked then
        return nil, ("%s is damaged: %s"):format(path, problem)
    end
    return checked, text
end

-- Returns whether the tile holds any land, and what is wrong with it, if anything.
local function inspect_tile(path, bake)
    local file = io.open(path, "rb")
    if not file then
        return false, "is missing and reads as ocean"
    end
    local size = file:seek("end") or 0
    file:close()
    local fine_bytes = 6 * bake.tile_px ^ 2
    local full_bytes = fine_bytes + 12 * bake.climate_px ^ 2
    if size >= full_bytes then
        return true
    end
    local effect = size < fine_bytes and "reads as ocean" or "has no climate or rivers"
    return size >= fine_bytes, ("has %d of %d bytes and %s"):format(size, full_bytes, effect)
end

---Reports each flaw of a bake. Readers stay silent, so the log names a flaw once.
---@param folder string
---@param bake table a checked manifest
---@param report fun(message: string)
---@return integer usable how many tiles can be read
function manifest.inspect(folder, bake, report)
    if bake.format < FORMAT then
        report(("%s/manifest.json is format %d but is read as format %d; bake it again"):format(
            folder, bake.format, FORMAT))
    end
    local usable, flawed = 0, 0
    for ti = bake.tile_i0, bake.tile_i0 + bake.tiles - 1 do
        for tj = bake.tile_j0, bake.tile_j0 + bake.tiles - 1 do
            local path = ("%s/tiles/t_%d_%d.bin"):format(folder, ti, tj)
            local readable, flaw = inspect_tile(path, bake)
            usable = usable + (readable and 1 or 0)
            flawed = flawed + (flaw and 1 or 0)
            if flaw and flawed <= MAX_TILES_NAMED then
                report(path .. " " .. flaw)
            end
        end
    end
    if flawed > MAX_TILES_NAMED then
        report(("%d more tiles are missing or short"):format(flawed - MAX_TILES_NAMED))
    end
    return usable
end

return manifest

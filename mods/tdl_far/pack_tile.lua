-- Writes a survey as a pack tile, and reads it back. See doc/protocol.md.
-- Also runs in async states.

local import = ...
local square = import("square")

local EDGE = square.EDGE
local CELLS = EDGE * EDGE
local MATERIALS_SECTION, GROUND_SECTION, COVER_SECTION, LAMPS_SECTION = 1, 2, 3, 4
local VARIES, IS_ALL = 1, 2
local MAX_HEIGHT = 32767

local band, bxor, lshift, rshift, arshift = bit.band, bit.bxor, bit.lshift, bit.rshift, bit.arshift
local char, max, min = string.char, math.max, math.min

-- The stamp of a tile with holes left by a provider's fault. It is never confirmed.
local pack_tile = {UNSURE_STAMP = 1}

local function u16(value)
    return char(rshift(value, 8), band(value, 255))
end

local function section(kind, bytes)
    return char(kind) .. u16(#bytes) .. bytes
end

local function add_difference(bytes, count, difference)
    local value = bxor(lshift(difference, 1), arshift(difference, 31))
    while value >= 128 do
        bytes[count + 1], count, value = band(value, 127) + 128, count + 1, rshift(value, 7)
    end
    bytes[count + 1] = value
    return count + 1
end

local function predict(heights, cell)
    if cell <= EDGE then
        return heights[cell - 1] or 0
    elseif band(cell, 15) == 1 then
        return heights[cell - EDGE]
    end
    return max(-MAX_HEIGHT, min(MAX_HEIGHT,
        heights[cell - 1] + heights[cell - EDGE] - heights[cell - EDGE - 1]))
end

local function materials(survey)
    local parts = {}
    for i, material in ipairs(survey.materials) do
        parts[i] = char(material.param2) .. material.name .. "\0"
    end
    return table.concat(parts)
end

local function ground(survey)
    local kinds, kind = survey.kinds, survey.kind
    local bytes, count = {#kinds - 1}, 1
    for _, each in ipairs(kinds) do
        bytes[count + 1], bytes[count + 2], bytes[count + 3] = each.top, each.side, each.liquid
        count = count + 3
    end
    for cell = 1, CELLS do
        bytes[count + cell] = kind[cell] - 1
    end
    count = count + CELLS
    for cell = 1, CELLS do
        count = add_difference(bytes, count, survey.ground[cell] - predict(survey.ground, cell))
    end
    local level = 0
    for cell = 1, CELLS do
        if kinds[kind[cell]].liquid ~= 0 then
            count = add_difference(bytes, count, survey.water[cell] - level)
            level = survey.water[cell]
        end
    end
    return char(unpack(bytes, 1, count))
end

local function cover(survey)
    local bytes, count = {}, CELLS
    for cell = 1, CELLS do
        local crown = survey.cover[cell]
        bytes[cell] = crown and crown.material or 0
    end
    for cell = 1, CELLS do
        if survey.cover[cell] then
            bytes[count + 1], count = survey.cover[cell].share, count + 1
        end
    end
    for cell = 1, CELLS do
        local crown = survey.cover[cell]
        if crown then
            count = add_difference(bytes, count, crown.bottom - survey.ground[cell])
            count = add_difference(bytes, count, crown.top - crown.bottom)
        end
    end
    return char(unpack(bytes, 1, count))
end

local function lamps(survey)
    local bytes, count = {}, 0
    for cell = 1, CELLS do
        local lamp = survey.lamps[cell]
        if lamp then
            bytes[count + 1], bytes[count + 2] = cell - 1, lamp.material
            count = add_difference(bytes, count + 2, lamp.y - survey.ground[cell])
        end
    end
    return char(unpack(bytes, 1, count))
end

---@param survey Survey a finished one
---@return string bytes
function pack_tile.encode(survey)
    return char((survey.varies and VARIES or 0) + (survey.is_all and IS_ALL or 0))
        .. u16(survey.error)
        .. section(MATERIALS_SECTION, materials(survey)) .. section(GROUND_SECTION, ground(survey))
        .. (next(survey.cover) and section(COVER_SECTION, cover(survey)) or "")
        .. (next(survey.lamps) and section(LAMPS_SECTION, lamps(survey)) or "")
end

local Reader = {}
Reader.__index = Reader

function Reader:byte()
    self.at = self.at + 1
    return self.bytes:byte(self.at)
end

function Reader:difference()
    local value, shift = 0, 0
    repeat
        local part = self:byte()
        value, shift = value + lshift(band(part, 127), shift), shift + 7
    until part < 128
    return bxor(rshift(value, 1), -band(value, 1))
end

local function read_ground(reader, names, param2s)
    local kinds, samples, heights, level = {}, {}, {}, 0
    for kind = 0, reader:byte() do
        kinds[kind] = {reader:byte(), reader:byte(), reader:byte()}
    end
    for cell = 1, CELLS do
        local kind = kinds[reader:byte()]
        samples[cell] = {top = names[kind[1]], param2 = param2s[kind[1]], side = names[kind[2]],
            water = names[kind[3]]}
    end
    for cell, sample in ipairs(samples) do
        heights[cell] = predict(heights, cell) + reader:difference()
        sample.ground = sample.top and heights[cell]
    end
    for _, sample in ipairs(samples) do
        level = level + (sample.water and reader:difference() or 0)
        sample.water_y = sample.water and level
    end
    return samples
end

local function read_cover(reader, names, param2s, samples)
    local covered = {}
    for _, sample in ipairs(samples) do
        local material = reader:byte()
        sample.cover = names[material] and {name = names[material], param2 = param2s[material]}
        covered[#covered + 1] = sample.cover and sample
    end
    for _, sample in ipairs(covered) do
        sample.cover.share = reader:byte()
    end
    for _, sample in ipairs(covered) do
        sample.cover.bottom = sample.ground + reader:difference()
        sample.cover.top = sample.cover.bottom + reader:difference()
    end
end

---@param bytes string a provider's tile, from `encode`
---@return table[] samples each with ground, top, param2, side, water_y, water and cover
---@return integer error
function pack_tile.decode(bytes)
    local readers, at, names, param2s = {}, 4, {}, {}
    while at < #bytes do
        local kind, high, low = bytes:byte(at, at + 2)
        local last = at + 2 + high * 256 + low
        readers[kind] = setmetatable({bytes = bytes:sub(at + 3, last), at = 0}, Reader)
        at = last + 1
    end
    for param2, name in readers[MATERIALS_SECTION].bytes:gmatch("(.)(%Z+)%z") do
        names[#names + 1], param2s[#param2s + 1] = name, param2:byte()
    end
    local samples = read_ground(readers[GROUND_SECTION], names, param2s)
    if readers[COVER_SECTION] then
        read_cover(readers[COVER_SECTION], names, param2s, samples)
    end
    return samples, bytes:byte(2) * 256 + bytes:byte(3)
end

---@param id integer a square
---@param stamp integer
---@return string start of that tile's item
function pack_tile.label(id, stamp)
    return ("%s,%.0f,"):format(square.name(id), stamp)
end

---@param id integer a square
---@param stamp integer
---@param bytes string from `encode`
---@return string item as it stands in a reply
function pack_tile.item(id, stamp, bytes)
    return pack_tile.label(id, stamp) .. core.encode_base64(core.compress(bytes, "deflate"))
end

return pack_tile

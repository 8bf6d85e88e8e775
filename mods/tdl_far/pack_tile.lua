-- Writes a survey as a pack tile. See doc/protocol.md. Also runs in async states.

local import = ...
local square = import("square")

local EDGE = square.EDGE
local CELLS = EDGE * EDGE
local MATERIALS_SECTION, GROUND_SECTION, COVER_SECTION = 1, 2, 3
local VARIES = 1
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

---@param survey Survey a finished one
---@return string bytes
function pack_tile.encode(survey)
    return char(survey.varies and VARIES or 0) .. u16(survey.error)
        .. section(MATERIALS_SECTION, materials(survey)) .. section(GROUND_SECTION, ground(survey))
        .. (next(survey.cover) and section(COVER_SECTION, cover(survey)) or "")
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

-- A stored tile of the real map: 16 x 16 cells, in planes of bytes. See doc/real-map.md.
-- src/scan/real_tile.cpp does the same. Runs in async states.

local import = ...
local stack = import("real/stack")

local EDGE, CELLS = 16, 256
local MAX_MATERIALS, MAX_MATERIAL_BYTES = 255, 8192
local MATERIAL, BYTE, HEIGHT = "material", "byte", "height"

local SURFACE = {
    {"top", MATERIAL}, {"ground", HEIGHT}, {"liquid", MATERIAL}, {"water", HEIGHT},
    {"ceiling", HEIGHT}, {"roof", MATERIAL}, {"roof_bottom", HEIGHT}, {"roof_top", HEIGHT},
}
local WHOLE = {
    {"peak", MATERIAL}, {"peak_bottom", HEIGHT}, {"peak_top", HEIGHT}, {"peak_x", BYTE},
    {"peak_z", BYTE}, {"known", BYTE}, {"leaves", MATERIAL}, {"share", BYTE},
    {"crown_bottom", BYTE}, {"crown_top", BYTE}, {"lamp", MATERIAL}, {"lamp_y", HEIGHT},
}

local band, rshift = bit.band, bit.rshift
local byte, char, floor = string.byte, string.char, math.floor

---A material is a byte of param2 and a name. A number that is left out is 0.
---@class RealCell
---@field middle table the SURFACE of the column that a tile's sample lies on
---@field corner table that of its first column, which is the middle of a larger cell
---@field whole table what stands out anywhere in it

-- The fields in stored order, and where the first cell of each lies.
local fields, offsets, planes_end = {}, {}, stack.BLOCKS
for _, part in ipairs({{"middle", SURFACE}, {"corner", SURFACE}, {"whole", WHOLE}}) do
    offsets[part[1]] = {}
    for _, field in ipairs(part[2]) do
        fields[#fields + 1] = {part = part[1], name = field[1], type = field[2]}
        offsets[part[1]][field[1]] = planes_end + 1
        planes_end = planes_end + (field[2] == HEIGHT and 2 or 1) * CELLS
    end
end
local AT = offsets.whole

---@class RealTile
---@field bytes string
---@field materials string[]
local RealTile = {EDGE = EDGE, CELLS = CELLS, STANDS = -32768}
RealTile.__index = RealTile
RealTile.NO_CELL = {middle = {}, corner = {}, whole = {}}

-- Past a limit, the first material stands in.
local function new_palette()
    local list, numbers, room = {}, {}, MAX_MATERIAL_BYTES
    return list, function(material)
        if not numbers[material] and #list < MAX_MATERIALS and #material < room then
            list[#list + 1], room = material .. "\0", room - #material - 1
            numbers[material] = #list
        end
        return numbers[material] or 1
    end
end

---@param cells RealCell[] from 0, X fastest
---@param states string? of its stack, at level 0
---@return string bytes
function RealTile.encode(cells, states)
    local parts, high, low = {states or stack.NOTHING}, {}, {}
    local materials, number_of = new_palette()
    for _, field in ipairs(fields) do
        local part, name, is_material = field.part, field.name, field.type == MATERIAL
        for cell = 0, CELLS - 1 do
            local value = cells[cell][part][name]
            value = not value and 0 or is_material and number_of(value) or value
            high[cell + 1], low[cell + 1] = band(rshift(value, 8), 255), band(value, 255)
        end
        parts[#parts + 1] = field.type == HEIGHT and char(unpack(high)) or nil
        parts[#parts + 1] = char(unpack(low))
    end
    return table.concat(parts) .. table.concat(materials)
end

---@param bytes string
---@return RealTile? tile nil if it is cut short
function RealTile.decode(bytes)
    local materials = {}
    for material in bytes:sub(planes_end + 1):gmatch("(.%Z+)%z") do
        materials[#materials + 1] = material
    end
    return #bytes >= planes_end and setmetatable({bytes = bytes, materials = materials}, RealTile)
        or nil
end

---@return string states
function RealTile:states()
    return self.bytes:sub(1, stack.BLOCKS)
end

---@return string text that is equal for tiles that look the same, and empty if nothing shows
function RealTile:looks()
    return self.materials[1] and self.bytes:sub(stack.BLOCKS + 1) or ""
end

local function height(bytes, at)
    return bit.arshift(bit.lshift(byte(bytes, at), 24), 16) + byte(bytes, at + CELLS)
end

---@private
function RealTile:surface(part, cell)
    local bytes, materials, at = self.bytes, self.materials, offsets[part]
    return {
        top = materials[byte(bytes, at.top + cell)], ground = height(bytes, at.ground + cell),
        liquid = materials[byte(bytes, at.liquid + cell)], water = height(bytes, at.water + cell),
        ceiling = height(bytes, at.ceiling + cell), roof = materials[byte(bytes, at.roof + cell)],
        roof_bottom = height(bytes, at.roof_bottom + cell),
        roof_top = height(bytes, at.roof_top + cell),
    }
end

-- The cells of a square, by their distance from its first.
local squares = setmetatable({}, {__index = function(self, size)
    self[size] = {}
    for i = 0, size * size - 1 do
        self[size][i + 1] = floor(i / size) * EDGE + i % size
    end
    return self[size]
end})

-- The highest thing reaches down through all that touches it, so a roof keeps its walls.
---@private
function RealTile:add_peak(whole, first, square, width)
    local bytes, best, top = self.bytes, nil, -math.huge
    for i = 1, #square do
        local cell = first + square[i]
        if byte(bytes, AT.peak + cell) ~= 0 and height(bytes, AT.peak_top + cell) > top then
            best, top = cell, height(bytes, AT.peak_top + cell)
        end
    end
    if not best then
        return
    end
    local bottom, before, body = height(bytes, AT.peak_bottom + best), nil, best
    while bottom ~= before and bottom ~= RealTile.STANDS do
        before = bottom
        for i = 1, #square do
            local cell = first + square[i]
            if byte(bytes, AT.peak + cell) ~= 0 and height(bytes, AT.peak_top + cell) >= bottom - 1
                    and height(bytes, AT.peak_bottom + cell) < bottom then
                bottom = height(bytes, AT.peak_bottom + cell)
                body = bottom == RealTile.STANDS and cell or body
            end
        end
    end
    whole.peak = self.materials[byte(bytes, AT.peak + body)]
    whole.peak_bottom, whole.peak_top = bottom, top
    whole.peak_x = (best - first) % EDGE * width + byte(bytes, AT.peak_x + best)
    whole.peak_z = floor((best - first) / EDGE) * width + byte(bytes, AT.peak_z + best)
end

local function rounded(sum, count)
    return floor((2 * sum + count) / (2 * count))
end

---@private
function RealTile:add_crowns(whole, first, square)
    local bytes, known, covered, bottom, top, votes, most = self.bytes, 0, 0, 0, 0, {[0] = 0}, 0
    for i = 1, #square do
        local cell = first + square[i]
        local weight = byte(bytes, AT.known + cell) * byte(bytes, AT.share + cell)
        known = known + byte(bytes, AT.known + cell)
        if weight > 0 then
            local leaves = byte(bytes, AT.leaves + cell)
            covered, votes[leaves] = covered + weight, (votes[leaves] or 0) + weight
            bottom = bottom + weight * byte(bytes, AT.crown_bottom + cell)
            top = top + weight * byte(bytes, AT.crown_top + cell)
            most = votes[leaves] > votes[most] and leaves or most
        end
    end
    whole.known = rounded(known, #square)
    whole.share = whole.known > 0 and rounded(covered, known) or 0
    if whole.share > 0 then
        whole.leaves = self.materials[most]
        whole.crown_bottom, whole.crown_top = rounded(bottom, covered), rounded(top, covered)
    end
end

---@private
function RealTile:add_lamp(whole, first, square)
    local bytes = self.bytes
    for i = 1, #square do
        local cell = first + square[i]
        if byte(bytes, AT.lamp + cell) ~= 0
                and (not whole.lamp or height(bytes, AT.lamp_y + cell) > whole.lamp_y) then
            whole.lamp = self.materials[byte(bytes, AT.lamp + cell)]
            whole.lamp_y = height(bytes, AT.lamp_y + cell)
        end
    end
end

---Makes one cell of a square of them.
---@param first integer its first cell
---@param size integer cells along its edge: a power of two
---@param level integer this tile's
---@return RealCell
function RealTile:merge(first, size, level)
    local whole, square = {}, squares[size]
    self:add_peak(whole, first, square, 2 ^ level)
    self:add_crowns(whole, first, square)
    self:add_lamp(whole, first, square)
    return {
        middle = size == 1 and self:surface("middle", first)
            or self:surface("corner", first + size / 2 * (EDGE + 1)),
        corner = self:surface("corner", first), whole = whole,
    }
end

return RealTile

-- The squares that pack tiles cover. A square is one number, so it can key a table.

local HALF_WORLD = 32768
local HALF_SPAN = HALF_WORLD / 16

local band, lshift, rshift, arshift = bit.band, bit.lshift, bit.rshift, bit.arshift
local max, min = math.max, math.min

local square = {EDGE = 16, TOP_LEVEL = 9, HALF_WORLD = HALF_WORLD}

---@param level integer
---@param x integer
---@param z integer
---@return integer? square nil outside 16-bit node coordinates
function square.of(level, x, z)
    local limit = rshift(HALF_SPAN, level)
    if level <= square.TOP_LEVEL and x >= -limit and x < limit and z >= -limit and z < limit then
        return level + lshift(x + HALF_SPAN, 4) + lshift(z + HALF_SPAN, 16)
    end
end

---@param id integer
---@return integer level, integer x, integer z
function square.split(id)
    return band(id, 15), band(rshift(id, 4), 4095) - HALF_SPAN, rshift(id, 16) - HALF_SPAN
end

---@param id integer
---@return string name as on the wire
function square.name(id)
    return ("%d,%d,%d"):format(square.split(id))
end

---@param level integer
---@param node number a coordinate; one outside the world counts as on its edge
---@return integer index of the square that holds it, along that axis
function square.index(level, node)
    return arshift(math.floor(max(-HALF_WORLD, min(HALF_WORLD - 1, node))), level + 4)
end

local function gap(at, first, last, width)
    return max(first * width - at, 0, at - (last + 1) * width)
end

---Whether any of a block of squares is within `distance` of `position`, horizontally.
---@return boolean
function square.any_within(level, x0, z0, x1, z1, position, distance)
    local width = lshift(square.EDGE, level)
    return math.sqrt(gap(position.x, x0, x1, width) ^ 2 + gap(position.z, z0, z1, width) ^ 2)
        <= distance
end

---@param id integer
---@param position {x: number, z: number}
---@param distance number
---@return boolean
function square.within(id, position, distance)
    local level, x, z = square.split(id)
    return square.any_within(level, x, z, x, z, position, distance)
end

return square

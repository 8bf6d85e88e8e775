-- Areas: cubes of 8 mapblocks, 128 nodes. An area is one number, so it can key a table.

local EDGE = 8
local SPAN = 512
local HALF_SPAN = SPAN / 2

local floor = math.floor

local area = {EDGE = EDGE, BLOCKS = EDGE ^ 3, NODES = EDGE * 16}

---@return integer? area the one holding a mapblock; nil outside 16-bit node coordinates
---@return integer? slot the block's place in it, from 1: X fastest, then Y, then Z
function area.of_block(x, y, z)
    local ax, ay, az = floor(x / EDGE), floor(y / EDGE), floor(z / EDGE)
    if ax >= -HALF_SPAN and ax < HALF_SPAN and ay >= -HALF_SPAN and ay < HALF_SPAN
            and az >= -HALF_SPAN and az < HALF_SPAN then
        return ax + HALF_SPAN + SPAN * (ay + HALF_SPAN + SPAN * (az + HALF_SPAN)),
            1 + x % EDGE + EDGE * (y % EDGE + EDGE * (z % EDGE))
    end
end

---@return integer? area the one holding a node
function area.of_node(x, y, z)
    return (area.of_block(floor(x / 16), floor(y / 16), floor(z / 16)))
end

---@param id integer
---@return integer x, integer y, integer z the lowest mapblock
function area.origin(id)
    return (id % SPAN - HALF_SPAN) * EDGE, (floor(id / SPAN) % SPAN - HALF_SPAN) * EDGE,
        (floor(id / SPAN / SPAN) - HALF_SPAN) * EDGE
end

---@param id integer
---@param slot integer
---@return {x: integer, y: integer, z: integer} node the lowest one of that mapblock
function area.corner(id, slot)
    local x, y, z = area.origin(id)
    local i = slot - 1
    return {
        x = (x + i % EDGE) * 16,
        y = (y + floor(i / EDGE) % EDGE) * 16,
        z = (z + floor(i / EDGE / EDGE)) * 16,
    }
end

---@param id integer
---@return string origin as on the wire
function area.name(id)
    return ("%d %d %d"):format(area.origin(id))
end

---@param id integer
---@return integer x, integer z
function area.centre(id)
    local x, _, z = area.origin(id)
    return x * 16 + area.NODES / 2, z * 16 + area.NODES / 2
end

---Whether a grant of `distance` nodes at `position` covers the area. Height plays no part.
---@return boolean
function area.within(id, position, distance)
    local x, z = area.centre(id)
    return math.max(math.abs(x - position.x), math.abs(z - position.z)) <= distance + area.NODES
end

return area

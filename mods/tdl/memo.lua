-- Remembers a pure function of three whole coordinates in a table that never grows.

local band = bit.band

-- Coordinates stay within half of this, so that a key is exact in a double.
local SPAN = 2 ^ 17

---The sizes are powers of two. Points that far apart along an axis share a slot.
---@generic T
---@param compute fun(x: integer, y: integer, z: integer): T
---@return fun(x: integer, y: integer, z: integer): T
return function(size_x, size_y, size_z, compute)
    local keys, values = {}, {}
    for slot = 1, size_x * size_y * size_z do
        keys[slot], values[slot] = 0.5, false
    end
    return function(x, y, z)
        local slot = 1 + band(y, size_y - 1)
            + size_y * (band(x, size_x - 1) + size_x * band(z, size_z - 1))
        local key = x + SPAN * (y + SPAN * z)
        if keys[slot] ~= key then
            values[slot], keys[slot] = compute(x, y, z), key
        end
        return values[slot]
    end
end

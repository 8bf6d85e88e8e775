-- How pads and notches take their levels from the pads around them. Pure.

local mod = ...
local constants, geometry = mod.constants, mod.geometry

local levels = {}

-- In whole quanta, so that equal footprints compare equal. Notches come after every pad.
local function area(made)
    return made.kind == "pad" and geometry.round(made.half_x * constants.STEPS_PER_NODE)
        * geometry.round(made.half_z * constants.STEPS_PER_NODE) or 0
end

---A record depends only on those that come before it in this order.
---@param a Record
---@param b Record
---@return boolean
function levels.precedes(a, b)
    return area(a) > area(b) or area(a) == area(b) and a.id < b.id
end

local function foremost(made, others, qualifies)
    local found
    for _, other in ipairs(others) do
        if other.kind == "pad" and other.state == "active" and levels.precedes(other, found or made)
                and qualifies(geometry.outline(other), other) then
            found = other
        end
    end
    return found
end

---@param made Record a surveyed pad or notch
---@param others Record[] those near it, already settled if they precede it
---@return integer y
---@return "active"|"inside"|"disabled" state
---@return string? follows the pad that gave it its level
function levels.settle(made, others)
    local outline, own_y = geometry.outline(made), made.median + (made.height_offset or 0)
    local state, leader = "active", nil
    if not made.enabled then
        state = "disabled"
    elseif made.kind == "notch" then
        leader = foremost(made, others, function(around)
            return geometry.bed_distance(around, geometry.to_local(around, made.x, made.z)) == 0
        end)
    else
        leader = foremost(made, others, function(host) return geometry.contains(host, outline) end)
        state = leader and "inside" or state
        leader = leader or foremost(made, others, function(around, other)
            return area(other) > area(made) and geometry.touch(around, outline)
        end)
    end
    local top = leader and leader.y or geometry.round(own_y)
    return top - (made.depth or 0), state, leader and leader.id
end

return levels

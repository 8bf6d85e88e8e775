-- Turned rectangles on the map. Pure.

local mod = ...
local TOLERANCE = mod.constants.TOLERANCE

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

---A rectangle, and around it a level bed: a margin with square corners, then one with round ones.
---@class Outline
---@field x number
---@field z number
---@field cos number of the yaw; at yaw 0 its own axes are the world's
---@field sin number
---@field half_x number
---@field half_z number
---@field apron number
---@field radius number

---@alias Box {x0: integer, z0: integer, x1: integer, z1: integer} columns, both ends included

local geometry = {}

---@param record {x: number, z: number, yaw: number, half_x: number, half_z: number, apron: number?}
---@return Outline
function geometry.outline(record)
    return {
        x = record.x, z = record.z, cos = math.cos(record.yaw), sin = math.sin(record.yaw),
        half_x = record.half_x, half_z = record.half_z, apron = record.apron or 0, radius = 0,
    }
end

---@return number across, number along a place on the outline's own axes
function geometry.to_local(outline, x, z)
    x, z = x - outline.x, z - outline.z
    return x * outline.cos + z * outline.sin, z * outline.cos - x * outline.sin
end

---@return number x, number z
function geometry.to_world(outline, across, along)
    return outline.x + across * outline.cos - along * outline.sin,
        outline.z + across * outline.sin + along * outline.cos
end

---@return integer
function geometry.round(value)
    return math.floor(value + 0.5)
end

---@return integer x, integer z the column nearest to a place on the outline's axes
function geometry.column_at(outline, across, along)
    local x, z = geometry.to_world(outline, across, along)
    return geometry.round(x), geometry.round(z)
end

---The distance from the rectangle, grown by a margin, to a place on its axes; 0 inside.
---@return number
function geometry.distance(outline, across, along, margin)
    local x = max(0, abs(across) - outline.half_x - margin - TOLERANCE)
    local z = max(0, abs(along) - outline.half_z - margin - TOLERANCE)
    return sqrt(x * x + z * z)
end

---@return number distance from the bed to a place on its axes; 0 inside
function geometry.bed_distance(outline, across, along)
    return max(0, geometry.distance(outline, across, along, outline.apron) - outline.radius)
end

-- Half the size of the rectangle and a margin, seen on another outline's axes.
local function half_size_on(axes, outline, margin)
    local cos = abs(outline.cos * axes.cos + outline.sin * axes.sin)
    local sin = abs(outline.sin * axes.cos - outline.cos * axes.sin)
    local half_x, half_z = outline.half_x + margin, outline.half_z + margin
    return half_x * cos + half_z * sin, half_x * sin + half_z * cos
end

local function overlap_on_axes_of(a, margin_a, b, margin_b)
    local across, along = geometry.to_local(a, b.x, b.z)
    local half_x, half_z = half_size_on(a, b, margin_b)
    return abs(across) - half_x <= a.half_x + margin_a + TOLERANCE
        and abs(along) - half_z <= a.half_z + margin_a + TOLERANCE
end

---@return boolean whether the aprons of two outlines touch
function geometry.touch(a, b)
    return overlap_on_axes_of(a, a.apron, b, b.apron) and overlap_on_axes_of(b, b.apron, a, a.apron)
end

---@return boolean whether one rectangle lies wholly in another, aprons aside
function geometry.contains(outer, inner)
    local across, along = geometry.to_local(outer, inner.x, inner.z)
    local half_x, half_z = half_size_on(outer, inner, 0)
    return abs(across) + half_x <= outer.half_x + TOLERANCE
        and abs(along) + half_z <= outer.half_z + TOLERANCE
end

local WORLD_AXES = {cos = 1, sin = 0}

---Whether the rectangle holds any of the cell that a tile's sample stands for.
---@param step integer the cell's width; it begins half that before the sample
---@return boolean
function geometry.meets_cell(outline, x, z, step)
    local half = (step - 1) / 2
    x, z = x - math.floor(step / 2) + half, z - math.floor(step / 2) + half
    local half_x, half_z = half_size_on(WORLD_AXES, outline, 0)
    local across, along = geometry.to_local(outline, x, z)
    return max(abs(x - outline.x) - half_x, abs(z - outline.z) - half_z) <= half + TOLERANCE
        and geometry.distance(outline, across, along,
            half * (abs(outline.cos) + abs(outline.sin))) == 0
end

---@param beyond number a distance from the bed
---@return Box box that holds every column within it
function geometry.box(outline, beyond)
    local half_x, half_z = half_size_on(WORLD_AXES, outline, outline.apron)
    beyond = beyond + outline.radius + 2 * TOLERANCE
    half_x, half_z = half_x + beyond, half_z + beyond
    return {
        x0 = math.ceil(outline.x - half_x), z0 = math.ceil(outline.z - half_z),
        x1 = math.floor(outline.x + half_x), z1 = math.floor(outline.z + half_z),
    }
end

---@return Box? common nil if two boxes share no column
function geometry.intersect(a, b)
    local x0, z0, x1, z1 = max(a.x0, b.x0), max(a.z0, b.z0), min(a.x1, b.x1), min(a.z1, b.z1)
    return x0 <= x1 and z0 <= z1 and {x0 = x0, z0 = z0, x1 = x1, z1 = z1} or nil
end

---@param a Box?
---@param b Box
---@return Box
function geometry.unite(a, b)
    a = a or b
    return {x0 = min(a.x0, b.x0), z0 = min(a.z0, b.z0), x1 = max(a.x1, b.x1), z1 = max(a.z1, b.z1)}
end

return geometry

-- All shapes of a world, indexed so that a column far from them costs one lookup. Pure.

local mod = ...
local Index, constants, geometry, ground = mod.index, mod.constants, mod.geometry, mod.ground

-- A cell up to this wide meets a pad only within the reach of its talus.
local FINE_STEP = 128

---@class Field
---@field by_id table<string, Shape[]>
local Field = {}
Field.__index = Field

---@return Field
function Field.new()
    return setmetatable({
        by_id = {}, fine = Index.new(constants.BUCKET_SHIFT),
        coarse = Index.new(constants.BUCKET_SHIFT + 1),
    }, Field)
end

local function reach_of(shape)
    return shape.kind == "notch" and 0 or constants.MAX_TALUS
end

---@param id string
---@param shapes Shape[] in place of those that it had
function Field:set(id, shapes)
    for _, shape in ipairs(self.by_id[id] or {}) do
        self.fine:remove(shape)
        self.coarse:remove(shape)
    end
    self.by_id[id] = shapes[1] and shapes
    for _, shape in ipairs(shapes) do
        self.fine:add(shape, geometry.box(shape, reach_of(shape)))
        self.coarse:add(shape, geometry.box(shape, constants.MAX_STEP / 2))
    end
end

---The ground at a column; see ground.at.
---@return integer? y, string? kind
function Field:shape(x, z, natural, step)
    local shapes = (step > FINE_STEP and self.coarse or self.fine):at(x, z)
    if shapes then
        return ground.at(shapes, x, z, natural, step)
    end
end

---@param box Box
---@return Shape[] shapes that may bear on a column in it
function Field:near(box)
    return self.fine:within(box)
end

-- Farther than this from a shape, whatever another does to the ground is within its slope.
local function contested_reach(shape, other)
    local difference = math.abs(shape.y - other.y)
        + math.abs(shape.grade) * shape.half_z + math.abs(other.grade) * other.half_z
    return math.min(reach_of(shape), (difference + 2) / constants.TALUS_SLOPE)
end

---Where a shape may move the ground: its talus, and those of others that it holds back.
---@param shape Shape
---@return Box
function Field:influence(shape)
    local box = geometry.box(shape, shape.talus)
    for _, other in ipairs(self:near(geometry.box(shape, reach_of(shape)))) do
        local common = other.kind ~= "notch" and geometry.intersect(
            geometry.box(shape, contested_reach(shape, other)), geometry.box(other, other.talus))
        box = common and geometry.unite(box, common) or box
    end
    return box
end

return Field

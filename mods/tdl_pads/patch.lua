-- A box of the map as an array of content ids, and edits to it that are written together.

local min, max = math.min, math.max

local shared_ids, shared_param2s = {}, {}

---@class Patch
---@field ids integer[] valid until the next patch is read
---@field area table its VoxelArea
local Patch = {}
Patch.__index = Patch

---Loads what exists, and generates nothing. The box grows to whole mapblocks.
---@return Patch
function Patch.read(minp, maxp)
    local map = core.get_voxel_manip(minp, maxp)
    local low, high = map:get_emerged_area()
    map:get_data(shared_ids)
    return setmetatable(
        {map = map, ids = shared_ids, area = VoxelArea:new({MinEdge = low, MaxEdge = high})}, Patch)
end

---@return integer id
function Patch:at(x, y, z)
    return self.ids[self.area:index(x, y, z)]
end

---Frees its memory at once, on servers that can.
function Patch:close()
    if self.map.close then
        self.map:close()
    end
end

---Writes and lights some edits, touching no mapblock outside the box around them.
---@param edits {x: integer, y: integer, z: integer, id: integer, param2: integer?}[] at least one
---@return table minp, table maxp that box
function Patch.write(edits)
    local minp, maxp = vector.copy(edits[1]), vector.copy(edits[1])
    for _, edit in ipairs(edits) do
        minp.x, minp.y, minp.z = min(minp.x, edit.x), min(minp.y, edit.y), min(minp.z, edit.z)
        maxp.x, maxp.y, maxp.z = max(maxp.x, edit.x), max(maxp.y, edit.y), max(maxp.z, edit.z)
    end
    local patch = Patch.read(minp, maxp)
    patch.map:get_param2_data(shared_param2s)
    for _, edit in ipairs(edits) do
        local index = patch.area:indexp(edit)
        patch.ids[index], shared_param2s[index] = edit.id, edit.param2 or 0
    end
    patch.map:set_data(patch.ids)
    patch.map:set_param2_data(shared_param2s)
    patch.map:update_liquids()
    patch.map:write_to_map()
    patch:close()
    return minp, maxp
end

return Patch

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

---After a VoxelManip has filled a block of air, a 5.6 server still takes it for air, and sends it
---only to players close by. It looks again when a node's effect on light changes.
function Patch.reveal(minp, maxp)
    local _, _, _, solid = tdl.column(minp.x, minp.z)
    for z = minp.z - minp.z % 16, maxp.z, 16 do
        for y = minp.y - minp.y % 16, maxp.y, 16 do
            for x = minp.x - minp.x % 16, maxp.x, 16 do
                local pos = vector.new(x, y, z)
                local node = core.get_node(pos)
                if node.name == "air" or core.registered_nodes[node.name]
                        and tdl.is_natural(core.get_content_id(node.name)) == "ground" then
                    core.swap_node(pos, {name = node.name == "air" and solid or "air"})
                    core.swap_node(pos, node)
                end
            end
        end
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

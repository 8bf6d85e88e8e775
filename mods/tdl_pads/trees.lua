-- Finds the plants that go with moved ground: whole trees, but not the neighbours that they touch.

local mod = ...

local trees = {}

-- A node that can hold a crown up, unlike leaves, grass or snow.
local is_stem = setmetatable({}, {__index = function(known, id)
    local definition = core.registered_nodes[core.get_name_from_content_id(id)]
    known[id] = definition.walkable ~= false and not definition.buildable_to
        and not (definition.drawtype or ""):find("^allfaces")
    return known[id]
end})

-- The plant nodes of a patch, by their index in it.
local function new_wood(patch, kind_at)
    local area, low, high = patch.area, patch.area.MinEdge, patch.area.MaxEdge
    local wood = {ids = patch.ids, area = area, up = area.ystride, around = {}}
    for i = 0, 26 do
        wood.around[i + 1] = i % 3 - 1 + (math.floor(i / 3) % 3 - 1) * area.ystride
            + (math.floor(i / 9) - 1) * area.zstride
    end
    function wood.is_plant(index)
        local id = patch.ids[index]
        if not id or mod.nodes.kinds[id] ~= "plant" then
            return false
        end
        local pos = area:position(index)
        return kind_at(id, pos.x, pos.y, pos.z) == "plant"
    end
    function wood.is_at_edge(index)
        local pos = area:position(index)
        return pos.x == low.x or pos.y == low.y or pos.z == low.z
            or pos.x == high.x or pos.y == high.y or pos.z == high.z
    end
    return wood
end

-- Spreads the values in `claims` from the nodes in `queue`, nearest first, and extends the queue.
-- Low plants on the ground pass nothing on, or a meadow would be one tree.
local function spread(wood, queue, claims)
    local at = 1
    while queue[at] do
        local index = queue[at]
        local is_low = not is_stem[wood.ids[index]]
            and mod.nodes.kinds[wood.ids[index - wood.up] or core.CONTENT_AIR] == "ground"
        for _, offset in ipairs((is_low or wood.is_at_edge(index)) and {} or wood.around) do
            local other = index + offset
            if claims[other] == nil and wood.is_plant(other) then
                claims[other], queue[#queue + 1] = claims[index], other
            end
        end
        at = at + 1
    end
end

local function claim_stack(wood, index, queue, claims, falls)
    while claims[index] == nil and wood.is_plant(index) do
        claims[index], queue[#queue + 1] = falls, index
        index = index + wood.up
    end
end

---@param patch Patch
---@param move Move
---@return boolean whether a tree stands on the column, so that trees.felled needs room around it
function trees.stands_on(patch, move)
    local id = move.surface < move.high and patch:at(move.x, move.surface + 1, move.z)
    return id and mod.nodes.kinds[id] == "plant" and is_stem[id]
end

---Each leaf goes with the nearest trunk. What reaches the patch's edge is taken to be held there.
---@param patch Patch
---@param kind_at function from nodes.judge
---@param moves Move[] columns whose plants lose their ground
---@return {x: integer, y: integer, z: integer}[]
function trees.felled(patch, kind_at, moves)
    local wood, queue, falls = new_wood(patch, kind_at), {}, {}
    local joined, is_joined = {}, {}
    for _, move in ipairs(moves) do
        local root = wood.area:index(move.x, move.surface + 1, move.z)
        claim_stack(wood, root, queue, falls, true)
        claim_stack(wood, root, joined, is_joined, true)
    end
    spread(wood, joined, is_joined)
    for _, index in ipairs(joined) do
        if wood.is_at_edge(index) or is_stem[wood.ids[index]]
                and mod.nodes.kinds[wood.ids[index - wood.up]] ~= "plant"
                and mod.nodes.kinds[wood.ids[index - wood.up]] ~= "air" then
            claim_stack(wood, index, queue, falls, false)
        end
    end
    spread(wood, queue, falls)
    local positions = {}
    for _, index in ipairs(queue) do
        positions[#positions + 1] = falls[index] and wood.area:position(index) or nil
    end
    return positions
end

return trees

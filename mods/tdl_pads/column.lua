-- Works out the edits that bring one column of existing land to its new height.

local mod = ...
local constants, nodes = mod.constants, mod.nodes

local max, min = math.max, math.min

-- Caves and cellars are closed this far under the new surface.
local CRUST = 2

---@class Move
---@field x integer
---@field z integer
---@field was integer the top node before the change
---@field y integer the top node now
---@field kind string? what a shape has made of it now
---@field low integer the range of nodes that matter
---@field high integer
---@field surface integer? the top node found in the map; set by column.edits

local column = {}

---@param kind string?
---@return boolean whether nothing grows on such ground
function column.is_cleared(kind)
    return kind ~= nil and kind ~= "talus"
end

---@param before Field
---@param now Field
---@return Move? move nil if the column is the same in both
function column.move(x, z, before, now)
    local natural = tdl.natural_ground(x, z)
    if not natural then
        return nil
    end
    local was, old_kind = before:shape(x, z, natural, 1)
    local y, kind = now:shape(x, z, natural, 1)
    if was == y and old_kind == kind then
        return nil
    end
    was, y = was or natural, y or natural
    -- A column that an earlier change had to leave alone is still at its natural height.
    return {x = x, z = z, was = was, y = y, kind = kind,
        low = min(was, y, natural) - constants.SOIL_DEPTH, high = max(was, y) + constants.HEADROOM}
end

-- Whether anything stands in the way or overhead, even if it is made of earth or stone.
local function is_built_on(move, kinds)
    if move.surface > move.was and move.surface ~= move.y
            and kinds[move.surface + 1] ~= "absent" then
        return true
    end
    for y = min(move.surface, move.y), move.high do
        if kinds[y] == "built" then
            return true
        end
    end
    return false
end

local function is_replaced(move, y, kind, new_kind)
    if kind == "built" or kind == "absent" then
        return false
    elseif y > move.y then
        return kind ~= "plant" or new_kind ~= "air" or y < move.surface
    elseif new_kind ~= "ground" then
        return false
    end
    return y > min(move.surface, move.was, move.y - CRUST)
        or kind == "ground" and y > min(move.surface, move.was, move.y) - constants.SOIL_DEPTH
end

---Plants above both the old and the new ground are left to trees.lua.
---@param move Move
---@param patch Patch
---@param kind_at function from nodes.judge
---@return table[]? edits for Patch.write; nil if the column is built on
function column.edits(move, patch, kind_at)
    local x, z, kinds = move.x, move.z, {}
    move.surface = move.low - 1
    for y = move.low, move.high do
        kinds[y] = kind_at(patch:at(x, y, z), x, y, z)
        move.surface = kinds[y] == "ground" and y or move.surface
    end
    if is_built_on(move, kinds) then
        return nil
    end
    local edits = {}
    for i, id in ipairs(tdl.column_nodes(x, z, move.low, move.high)) do
        local y = move.low + i - 1
        if id ~= patch:at(x, y, z) and is_replaced(move, y, kinds[y], nodes.kinds[id]) then
            edits[#edits + 1] = {x = x, y = y, z = z, id = id,
                param2 = y == move.y and select(6, tdl.column(x, z)) or nil}
        end
    end
    return edits
end

return column

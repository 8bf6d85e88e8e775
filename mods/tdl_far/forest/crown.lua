-- Measures the crown of a tree from the nodes that it is made of.

-- Lower plants do not show from afar.
local LEAST_HEIGHT = 3

---Nodes, placed relative to the ground node under the tree, and layers that may be left out.
---@class Shape
---@field [integer] {name: string, x: integer, y: integer, z: integer, chance: number,
---param2: integer?}
---@field slices {y: integer, chance: number}[]?

---@class Crown
---@field leaves string the commonest
---@field param2 integer
---@field area number the columns that it is expected to cover
---@field bottom number above the ground, as is `top`
---@field top number

local crown = {}

local function is_foliage(name)
    local node = core.registered_nodes[name]
    return node and (((node.groups or {}).leaves or 0) ~= 0
        or (node.drawtype or ""):find("^allfaces") ~= nil)
end

local function expected_height(shape, y)
    local height = y
    for _, slice in ipairs(shape.slices or {}) do
        height = height - (slice.y < y and 1 - slice.chance or 0)
    end
    return height
end

-- Lists the columns that hold leaves, and adds those leaves to `counts`.
local function leafy_columns(shape, counts)
    local columns, by_place = {}, {}
    for _, part in ipairs(shape) do
        if part.chance > 0 and is_foliage(part.name) then
            local place, y = part.x .. " " .. part.z, expected_height(shape, part.y)
            local column = by_place[place] or {open = 1, bottom = y, top = y}
            columns[#columns + 1] = not by_place[place] and column or nil
            by_place[place], column.open = column, column.open * (1 - part.chance)
            column.bottom, column.top = math.min(column.bottom, y), math.max(column.top, y)
            counts[part.name] = (counts[part.name] or 0) + part.chance
            if counts[part.name] > (counts.most and counts[counts.most.name] or 0) then
                counts.most = part
            end
        end
    end
    return columns
end

---@param shapes Shape[] equally likely
---@return Crown? crown their mean; nil if they are not trees
function crown.measure(shapes)
    local counts, area, bottom, top, lowest = {}, 0, 0, 0, math.huge
    for _, shape in ipairs(shapes) do
        for _, column in ipairs(leafy_columns(shape, counts)) do
            local covered = 1 - column.open
            area, bottom, top = area + covered, bottom + covered * column.bottom,
                top + covered * column.top
            lowest = math.min(lowest, column.bottom)
        end
    end
    if area == 0 or top / area < LEAST_HEIGHT then
        return nil
    end
    -- From the side, a crown looks deeper than its mean column is.
    return {leaves = counts.most.name, param2 = counts.most.param2 or 0, area = area / #shapes,
        bottom = math.max(1, (bottom / area + lowest) / 2), top = top / area}
end

return crown

-- Which mapchunks exist. Looking at a mapblock that does not leaves a blank one in memory, so only
-- the middle block of each chunk is tried.

local MAP_LIMIT = 30912
local MAX_REMEMBERED = 4096

local floor = math.floor
local chunks = {}
local known, count, size = {}, 0, nil

---@param axis "x"|"y"|"z"
---@param node integer
---@return integer first, integer width of the chunk that holds a node, along that axis
function chunks.span(axis, node)
    if not size then
        local edge = tonumber(core.get_mapgen_setting("chunksize")) or 5
        size = core.get_mapgen_chunksize and core.get_mapgen_chunksize()
            or {x = edge, y = edge, z = edge}
    end
    local width = 16 * size[axis]
    return node - (node + 16 * floor(size[axis] / 2)) % width, width
end

---Call it whenever a chunk has been generated.
function chunks.forget()
    known, count = {}, 0
end

---@return boolean whether the chunk that holds a node is generated
function chunks.exists(x, y, z)
    local middle = {x = x, y = y, z = z}
    for axis, node in pairs(middle) do
        local first, width = chunks.span(axis, node)
        middle[axis] = first + 16 * floor(width / 32) + 8
        if math.abs(middle[axis]) > MAP_LIMIT then
            return false
        end
    end
    local key = core.hash_node_position(middle)
    if known[key] == nil then
        if count == MAX_REMEMBERED then
            chunks.forget()
        end
        core.load_area(middle)
        known[key], count = core.get_node(middle).name ~= "ignore", count + 1
    end
    return known[key]
end

---@return boolean whether any of a column is generated between two heights
function chunks.any_between(x, z, low, high)
    local first, height = chunks.span("y", low)
    for y = first, high, height do
        if chunks.exists(x, y, z) then
            return true
        end
    end
    return false
end

return chunks

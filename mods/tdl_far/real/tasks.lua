-- What workers do to keep the real map up to date.

local import = ...
local RealTile = import("real/tile")
local Shelf = import("real/shelf")
local reduce = import("real/reduce")
local stack = import("real/stack")

local EDGE = RealTile.EDGE

local arshift, band = bit.arshift, bit.band

local tasks = {}

---@param job {folder: string, stacks: {x: integer, z: integer}[]}
---@return string[] states
function tasks.real_states(job)
    local shelf, states = Shelf.new(job.folder), {}
    for i, place in ipairs(job.stacks) do
        local tile = shelf:get(0, place.x, place.z)
        states[i] = tile and tile:states() or stack.NOTHING
    end
    return states
end

---@param stacks {states: string, runs: Rise[]}[]
---@return {states: string, deflated: string?}[]
function tasks.real_reduce(stacks)
    local results = {}
    for i, each in ipairs(stacks) do
        local states, bytes = reduce(each.states, each.runs)
        results[i] = {states = states, deflated = bytes and core.compress(bytes, "deflate")}
    end
    return results
end

local function cells_of(tile, level)
    local cells = {}
    for cell = 0, RealTile.CELLS - 1 do
        cells[cell] = tile and tile:merge(cell, 1, level) or RealTile.NO_CELL
    end
    return cells
end

-- Each tile is one cell of the next stored level. Returns the tiles of that level.
local function parents_of(shelf, level, tiles)
    local parents, by_place, above = {}, {}, level + Shelf.LEVELS_APART
    for _, each in ipairs(tiles) do
        local x, z = arshift(each.x, 4), arshift(each.z, 4)
        local place = x .. " " .. z
        if not by_place[place] then
            by_place[place] = {x = x, z = z, cells = cells_of(shelf:get(above, x, z), above)}
            parents[#parents + 1] = by_place[place]
        end
        by_place[place].cells[band(each.z, 15) * EDGE + band(each.x, 15)] =
            RealTile.decode(each.bytes):merge(0, EDGE, level)
    end
    for _, parent in ipairs(parents) do
        parent.bytes = RealTile.encode(parent.cells)
    end
    return parents
end

-- Returns those that look different.
local function store(shelf, level, tiles)
    local changed = {}
    for _, each in ipairs(tiles) do
        local old = shelf:get(level, each.x, each.z)
        if not old or old.bytes ~= each.bytes then
            shelf:put(level, each.x, each.z, each.deflated or core.compress(each.bytes, "deflate"))
        end
        each.changed = (old and old:looks() or "") ~= RealTile.decode(each.bytes):looks()
        changed[#changed + 1] = each.changed and each or nil
    end
    return changed
end

---@param job {folder: string, tiles: {x: integer, z: integer, deflated: string}[]} of level 0
---@return boolean[] changed whether each looks different now
function tasks.real_store(job)
    local shelf, changed = Shelf.new(job.folder), {}
    for _, each in ipairs(job.tiles) do
        each.bytes = core.decompress(each.deflated, "deflate")
    end
    local tiles = store(shelf, 0, job.tiles)
    for level = Shelf.LEVELS_APART, Shelf.TOP_LEVEL, Shelf.LEVELS_APART do
        tiles = store(shelf, level, parents_of(shelf, level - Shelf.LEVELS_APART, tiles))
    end
    shelf:save()
    for i, each in ipairs(job.tiles) do
        changed[i] = each.changed
    end
    return changed
end

return tasks

-- Turns a provider's columns into shell records: the land's skin, with nothing buried.

local import = ...
local Grid = import("grid")
local area = import("area")
local record = import("record")

local CELL = 4
local CELLS = area.NODES / CELL
-- One more column all round, to see how far the land falls away at the area's edge.
local EDGE = CELLS + 2
local SKIRT = 3
local FLAGS = record.HAS_DATA + record.SHELL
local DAYLIGHT = 15

local floor, max, min = math.floor, math.max, math.min

---@class Columns the sampled land under and over an area, the same at every height
---@field names string[]
---@field payload string
---@field water integer palette index of the provider's default water

local shell = {}

---@param id integer an area
---@return integer x, integer z, integer width the square of nodes that its shells are made from
function shell.extent(id)
    local x, _, z = area.origin(id)
    return x * 16 - CELL / 2, z * 16 - CELL / 2, (EDGE - 1) * CELL + 1
end

---@param sampler Sampler
---@param id integer an area
---@return Grid grid to advance until it is finished
function shell.grid(sampler, id)
    local x, z = shell.extent(id)
    return Grid.new(sampler.sample, {edge = EDGE, spacing = CELL, x = x, z = z})
end

---@param grid Grid finished
---@param sampler Sampler
---@return Columns
function shell.columns(grid, sampler)
    local water = grid.palette:index(sampler.water) or 0
    return {names = grid.palette.names, payload = grid:payload(), water = water}
end

local function ground_or(payload, index, fallback)
    local ground, _, top = Grid.decode(payload, index)
    return top > 0 and ground or fallback
end

local function lowest_around(payload, index, ground)
    return min(ground,
        ground_or(payload, index - 1, ground), ground_or(payload, index + 1, ground),
        ground_or(payload, index - EDGE, ground), ground_or(payload, index + EDGE, ground))
end

local function new_draft(water)
    local draft = record.draft(FLAGS + record.COMPLETE)
    draft.day, draft.liquid, draft.filled = DAYLIGHT, water, 0
    return draft
end

-- A stack is the 8 blocks over 4 by 4 columns; its drafts are made on demand.
-- Returns the draft and the cell at a height in cells, for the column whose floor is `base`.
local function cell_at(stack, base, level)
    local layer = floor(level / 4)
    stack[layer] = stack[layer] or new_draft(stack.water)
    return stack[layer], base + level % 4 * 4
end

local function add_unknown(stack, base)
    stack.unknown = stack.unknown + 1
    for level = 0, CELLS - 1 do
        local draft, cell = cell_at(stack, base, level)
        draft.flags, draft.solid[cell] = FLAGS, record.UNKNOWN
    end
end

-- Heights are relative to the area's floor.
local function add_ground(stack, base, ground, lowest, top, side)
    local top_level = floor(ground / CELL)
    for level = max(0, floor((lowest - SKIRT) / CELL)), min(CELLS - 1, top_level) do
        local draft, cell = cell_at(stack, base, level)
        draft.solid[cell], draft.filled = level == top_level and top or side, draft.filled + 1
        draft.day = draft.filled == 64 and 0 or DAYLIGHT
    end
end

local function add_water(stack, base, ground, water_y, water)
    for level = max(0, floor((ground + 1) / CELL)), min(CELLS - 1, floor(water_y / CELL)) do
        local draft, cell = cell_at(stack, base, level)
        draft.depth[cell], draft.liquid = min(CELL, water_y - level * CELL + 1), water
    end
end

local function build_stack(columns, bx, bz, floor_y)
    local stack, payload = {water = columns.water, unknown = 0}, columns.payload
    for i = 0, 15 do
        local x, z = i % 4, floor(i / 4)
        local index, base = bx * 4 + x + 1 + (bz * 4 + z + 1) * EDGE, x + 16 * z
        local ground, water_y, top, side, water = Grid.decode(payload, index)
        if top == 0 then
            add_unknown(stack, base)
        else
            local lowest = lowest_around(payload, index, ground)
            add_ground(stack, base, ground - floor_y, lowest - floor_y, top, side)
        end
        if water > 0 and water_y > ground then
            add_water(stack, base, ground - floor_y, water_y - floor_y, water)
        end
    end
    return stack
end

---@param columns Columns
---@param id integer an area
---@return Part part without the blocks of which the provider knows nothing
function shell.build(columns, id)
    local _, origin_y = area.origin(id)
    local records, empty = {}, record.encode(new_draft(columns.water))
    for i = 0, area.EDGE * area.EDGE - 1 do
        local bx, bz = i % area.EDGE, floor(i / area.EDGE)
        local stack = build_stack(columns, bx, bz, origin_y * 16)
        if stack.unknown < 16 then
            for by = 0, area.EDGE - 1 do
                local _, slot = area.of_block(bx, by, bz)
                records[slot] = stack[by] and record.encode(stack[by]) or empty
            end
        end
    end
    return {names = columns.names, records = records}
end

return shell

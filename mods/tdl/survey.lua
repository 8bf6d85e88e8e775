-- Works out a plot: the columns and plants that one stack of mapchunks stands on.

local path = ...
local caves = assert(loadfile(path .. "/caves.lua"))(path)
local noise = dofile(path .. "/noise.lua")
local planting = assert(loadfile(path .. "/planting.lua"))(path)
local shapers = dofile(path .. "/shaper.lua")
local terrain = assert(loadfile(path .. "/terrain.lua"))(path)

local min, max = math.min, math.max

-- The chunks of a stack are asked for at different times. A plot takes about 1 MB.
local MAX_CACHED_PLOTS = 16
-- How far above or below the natural land of a mapchunk a shaper may put the ground.
local MAX_SHAPING = 512

---@class tdl.Plot arrays hold one value for each column, the margin's included
---@field index fun(x: integer, z: integer): integer
---@field ground_y integer[]
---@field water_y integer[] at or below ground_y on dry land
---@field shade_y integer[] the topmost node that stops sunlight
---@field surface table[]
---@field water string[]
---@field mouth boolean[] whether a cave may open here
---@field plants any[] five values a node: its part (see decorations.lua), x, y, z, param2
---@field top_y integer the highest node of any kind
local function new_plot(x0, z0, x1, z1, margin)
    local width = x1 - x0 + 1 + 2 * margin
    local origin = 1 - (z0 - margin) * width - (x0 - margin)
    return {
        x0 = x0, z0 = z0, x1 = x1, z1 = z1, margin = margin, width = width,
        ground_y = {}, water_y = {}, shade_y = {}, surface = {}, water = {}, mouth = {},
        cleared = {},
        plants = {}, top_y = -math.huge, highest_ground_y = -math.huge, lowest_ground_y = math.huge,
        index = function(x, z) return origin + z * width + x end,
    }
end

local survey = {}

---@param snapshot table
---@param decorations table[] from decorations.collect
function survey.new(snapshot, decorations)
    local seed, sea_y = noise.seed_of(snapshot.seed), snapshot.settings.sea_level
    local land = terrain.new(snapshot)
    local tunnels = caves.new(snapshot.settings, seed, land.metres_per_node)
    local plant = planting.new(decorations, seed, function(y)
        return terrain.altitude(y - sea_y)
    end)
    local margin, tallest = 1, 0
    for _, decoration in ipairs(decorations) do
        margin, tallest = max(margin, decoration.radius + 1), max(tallest, decoration.height)
    end
    local surveyor = {carve_caves = tunnels.carve, cave_depth = caves.DEPTH, land = land}
    if snapshot.settings.cave_amount == 0 then
        surveyor.cave_depth = 0
    end

    local function add_column(plot, x, z)
        local index = plot.index(x, z)
        local ground_y, surface, water_y, water, shore, kind = land.sample(x, z)
        plot.ground_y[index], plot.surface[index] = ground_y, surface
        plot.water_y[index], plot.water[index] = water_y, water
        plot.shade_y[index] = max(ground_y, water_y)
        plot.mouth[index] = not kind and ground_y > water_y + 8
            and tunnels.allows_mouth(x, z, shore)
        plot.cleared[index] = shapers.CLEARED[kind] or false
        plot.top_y = max(plot.top_y, ground_y, water_y)
        plot.highest_ground_y = max(plot.highest_ground_y, ground_y)
        plot.lowest_ground_y = min(plot.lowest_ground_y, ground_y)
    end

    ---Limits on the y of the ground and all that stands on it: loose, but far cheaper than a plot.
    function surveyor.bounds(x0, z0, x1, z1)
        local low, high = land.bounds(x0 - margin, z0 - margin, x1 + margin, z1 + margin)
        local slack = land.shaped and MAX_SHAPING or 0
        return low - slack, high + tallest + slack
    end

    local plots, oldest, revision = {}, 0, nil

    function surveyor.refresh()
        local latest = land.refresh()
        if latest == nil or latest ~= revision then
            plots, oldest, revision = {}, 0, latest
        end
    end

    ---@return tdl.Plot
    function surveyor.plot(x0, z0, x1, z1)
        for _, plot in ipairs(plots) do
            if plot.x0 == x0 and plot.z0 == z0 and plot.x1 == x1 and plot.z1 == z1 then
                return plot
            end
        end
        local plot = new_plot(x0, z0, x1, z1, margin)
        for z = z0 - margin, z1 + margin do
            for x = x0 - margin, x1 + margin do
                add_column(plot, x, z)
            end
        end
        plant(plot)
        oldest = oldest % MAX_CACHED_PLOTS + 1
        plots[oldest] = plot
        return plot
    end

    return surveyor
end

return survey

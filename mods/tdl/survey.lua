-- Works out a plot: the columns and plants that one stack of mapchunks stands on.

local import = ...
local caves = import("caves")
local climate = import("climate")
local planting = import("planting")
local shapers = import("shaper")
local site_store = import("site_store")

local min, max = math.min, math.max

-- The chunks of a stack are asked for at different times. A plot takes about 3 MB.
local MAX_CACHED_PLOTS = 12
-- How far above the natural land of a mapchunk a shaper may put the ground.
local MAX_SHAPING = 512
-- Rock left under water and shaped ground, and beside them.
local SEAL = 6
-- Sunlight is followed this far down a shaft, in steps.
local MAX_SUNLIT_DEPTH, MOUTH_SEARCH = 256, 16

---@class tdl.Plot arrays hold one value for each column, the margin's included
---@field index fun(x: integer, z: integer): integer
---@field ground_y integer[]
---@field water_y integer[] at or below ground_y on dry land
---@field roof_y integer[] the highest node that a cave may take
---@field brim_y integer[] the highest that a cave's fluid may, lest it spill onto the ground
---@field shade_y integer[] the topmost node that stops sunlight
---@field top tdl.Block[]
---@field water tdl.Block[]
---@field biome table[] the game's, see climate.lua
---@field mouth boolean[] whether a cave opens here
---@field cleared boolean[] whether a shaper keeps plants away
---@field sites any[] see site_store.lua
---@field plants any[] five values a node: its part (see decorations.lua), x, y, z, param2
---@field top_y integer the highest node of any kind
local function new_plot(x0, z0, x1, z1, margin, sites)
    local width = x1 - x0 + 1 + 2 * margin
    local origin = 1 - (z0 - margin) * width - (x0 - margin)
    return {
        x0 = x0, z0 = z0, x1 = x1, z1 = z1, margin = margin, width = width,
        ground_y = {}, water_y = {}, roof_y = {}, shade_y = {}, top = {}, water = {}, biome = {},
        brim_y = {}, mouth = {}, cleared = {}, plants = {}, sites = sites, top_y = -math.huge,
        index = function(x, z) return origin + z * width + x end,
    }
end

-- Each visitor gets a loop of its own, so that LuaJIT compiles it for that visitor alone.
local function over_columns(visit)
    return assert(loadstring([[
        local visit = ...
        return function(plot, margin)
            for z = plot.z0 - margin, plot.z1 + margin do
                for x = plot.x0 - margin, plot.x1 + margin do
                    visit(plot, plot.index(x, z), x, z)
                end
            end
        end]], "=tdl survey"))(visit)
end

local survey = {}

---@param land table from land.new
---@param decorations table[] from decorations.collect
function survey.new(land, decorations)
    local sea_y, hollows_in = land.settings.sea_level, caves.new(land)
    local plant = planting.new(decorations, land.seed, function(y)
        return climate.altitude(y - sea_y)
    end)
    local margin, tallest = 1, 0
    for _, decoration in ipairs(decorations) do
        margin, tallest = max(margin, decoration.radius + 1), max(tallest, decoration.height)
    end
    local surveyor, seals = {land = land, hollows_in = hollows_in}, {}

    local function add_site(plot, index, x, z)
        site_store.save(land.terrain.sample(x, z), plot.sites, index)
    end

    local function add_ground(plot, index)
        local site = land.terrain.site
        site_store.restore(site, plot.sites, index)
        local ground_y, water_y, biome, kind = site.ground_y, site.water_y, site.biome, site.kind
        seals[index] = (kind or water_y > ground_y) and min(ground_y, site.ground) - SEAL
            or math.huge
        local top, water = land.cover(site)
        plot.ground_y[index], plot.top[index], plot.biome[index] = ground_y, top, biome
        plot.water_y[index], plot.water[index] = water_y, water
        plot.shade_y[index], plot.roof_y[index] = max(ground_y, water_y), ground_y
        plot.brim_y[index] = ground_y
        plot.mouth[index], plot.cleared[index] = false, shapers.CLEARED[kind] or false
        plot.top_y = max(plot.top_y, ground_y, water_y)
    end

    local function add_roof(plot, index)
        local ground, width = plot.ground_y, plot.width
        plot.roof_y[index] = min(ground[index], seals[index], seals[index - 1], seals[index + 1],
            seals[index - width], seals[index + width])
        plot.brim_y[index] = min(ground[index - 1], ground[index + 1], ground[index - width],
            ground[index + width])
    end

    local function find_mouth(plot, index, x, z)
        local ground_y = plot.ground_y[index]
        plot.mouth[index] = hollows_in(plot, x, z, ground_y, ground_y).count > 0
    end

    local function let_sun_in(plot, index, x, z)
        local open = plot.mouth[index]
        while open and plot.ground_y[index] - plot.shade_y[index] < MAX_SUNLIT_DEPTH do
            local y = plot.shade_y[index]
            local hollows = hollows_in(plot, x, z, y, y - MOUTH_SEARCH)
            open = hollows.count > 0 and hollows.top[1] == y and hollows.block[1] == land.air
            plot.shade_y[index] = open and hollows.bottom[1] - 1 or y
        end
    end

    local add_sites = over_columns(add_site)
    local add_grounds, add_roofs = over_columns(add_ground), over_columns(add_roof)
    local find_mouths, open_mouths = over_columns(find_mouth), over_columns(let_sun_in)

    local function survey_ground(x0, z0, x1, z1, width_of_margin, sites)
        local plot = new_plot(x0, z0, x1, z1, width_of_margin, sites)
        add_sites(plot, plot.margin)
        add_grounds(plot, plot.margin)
        add_roofs(plot, plot.margin - 1)
        return plot
    end

    ---A plot of one column, without plants or shade.
    function surveyor.column(x, z)
        return survey_ground(x, z, x, z, 1, {})
    end

    ---A y that nothing in an area passes: loose, but far cheaper than a plot.
    function surveyor.ceiling(x0, z0, x1, z1)
        return land.terrain.ceiling(x0 - margin, z0 - margin, x1 + margin, z1 + margin) + tallest
            + (land.terrain.is_shaped and MAX_SHAPING or 0)
    end

    local plots, oldest, revision = {}, 0, nil

    ---Lets the shaper catch up, and forgets the plots that it may have changed.
    ---@return any revision the shaper's
    function surveyor.refresh()
        local latest = land.terrain.refresh()
        if latest == nil or latest ~= revision then
            plots, oldest, revision = {}, 0, latest
        end
        return latest
    end

    ---@return tdl.Plot
    function surveyor.plot(x0, z0, x1, z1)
        for _, plot in ipairs(plots) do
            if plot.x0 == x0 and plot.z0 == z0 and plot.x1 == x1 and plot.z1 == z1 then
                return plot
            end
        end
        oldest = oldest % MAX_CACHED_PLOTS + 1
        local plot = survey_ground(x0, z0, x1, z1, margin,
            plots[oldest] and plots[oldest].sites or {})
        find_mouths(plot, margin - 1)
        open_mouths(plot, 0)
        plant(plot)
        plots[oldest] = plot
        return plot
    end

    return surveyor
end

return survey

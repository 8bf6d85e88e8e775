-- The climate of one column, from the bake's and the lie of the land, and the game's biome for it.

local floor, min, max = math.floor, math.min, math.max

-- Heat and humidity, on the engine's scale of 0 to 100, are looked up in steps of one.
local GRID = 101
-- Biomes and decorations are written for maps some 200 nodes tall. Heights beyond
-- TRUE_ALTITUDE are squeezed, so that 3,600 counts as about 130.
local TRUE_ALTITUDE, SQUEEZE = 16, 32
local MIN_ALTITUDE, MAX_ALTITUDE = -128, 383

-- Temperatures are those of the warmest month, which decides what grows and what melts.
-- Peaks turn bare and white somewhat lower than on Earth, as they are in late spring.
local SNOW_CELSIUS = 11.7
local SUMMER_DEVIATIONS = 1.3
-- The datapack's temperature: snow below 0.15, and 0.00125 a node for 6 degrees a kilometre.
local SNOW_TEMPERATURE, CELSIUS_PER_UNIT = 0.15, 4.8
local BIOME_NODES = {"filler", "subsoil", "stone", "riverbed", "water", "river_water"}

local climate = {}

---The y at which biomes and decorations are looked up, for ground this far above the sea.
function climate.altitude(nodes_above_sea)
    local near = max(-TRUE_ALTITUDE, min(TRUE_ALTITUDE, nodes_above_sea))
    -- Games put their sea at y = 1.
    local altitude = floor(near + (nodes_above_sea - near) / SQUEEZE) + 1
    return max(MIN_ALTITUDE, min(MAX_ALTITUDE, altitude))
end

-- A biome of the palette, with blocks for its nodes.
local function with_blocks(biome, blocks)
    local copy = {
        name = biome.name, heat = biome.heat, humidity = biome.humidity,
        top = blocks.get(biome.top, biome.top_param2),
    }
    for _, key in ipairs(BIOME_NODES) do
        copy[key] = biome[key] and blocks.get(biome[key]) or false
    end
    return copy
end

-- The biomes whose y range holds an altitude, or failing that comes nearest to it.
local function indices_at(biomes, altitude)
    local indices, least = {}, math.huge
    for index, biome in ipairs(biomes) do
        local gap = max(0, biome.y_min - altitude, altitude - biome.y_max)
        if gap < least then
            indices, least = {}, gap
        end
        if gap == least then
            indices[#indices + 1] = index
        end
    end
    return indices
end

local function nearest_biomes(candidates, indices)
    local grid = {}
    for cell = 0, GRID * GRID - 1 do
        local heat, humidity, least = floor(cell / GRID), cell % GRID, math.huge
        for _, index in ipairs(indices) do
            local biome = candidates[index]
            local distance = (biome.heat - heat) ^ 2 + (biome.humidity - humidity) ^ 2
            if distance < least then
                grid[cell + 1], least = biome, distance
            end
        end
    end
    return grid
end

-- Returns biome_at(altitude, heat, humidity). Altitudes with the same biomes share a grid.
local function new_biome_lookup(palette, blocks)
    local candidates, shared, grids = {}, {}, {}
    for index, biome in ipairs(palette.biomes) do
        candidates[index] = with_blocks(biome, blocks)
    end
    for altitude = MIN_ALTITUDE, MAX_ALTITUDE do
        local indices = indices_at(palette.biomes, altitude)
        local key = table.concat(indices, " ")
        shared[key] = shared[key] or nearest_biomes(candidates, indices)
        grids[#grids + 1] = shared[key]
    end
    return function(altitude, heat, humidity)
        local row = floor(max(0, min(GRID - 1, heat + 0.5)))
        local column = floor(max(0, min(GRID - 1, humidity + 0.5)))
        return grids[altitude - MIN_ALTITUDE + 1][row * GRID + column + 1]
    end
end

---@class tdl.Site one column; lengths in metres
---@field ground integer the y of the ground before any shaper
---@field ground_y integer
---@field water_y integer at or below ground_y on dry land
---@field kind string|false what the shaper made of it
---@field height number above the sea
---@field slope number rise over run
---@field shade number the part of the slope that faces north, towards +z
---@field hollow number from -1 on a sharp ridge to 1 in a gully
---@field shore number distance to the edge of the nearest water
---@field inland integer 1 where water would be a river or a lake, 0 where it would be the sea
---@field celsius number yearly mean at sea level
---@field seasons number standard deviation of the temperature
---@field rain number millimetres a year at sea level
---@field broad number noise in patches of hundreds of metres
---@field patchy number noise in patches of tens of metres
---@field ragged number noise in patches of a few metres
---@field exposure number the slope, more on ridges and frayed by noise
---@field summer number degrees in the warmest month
---@field temperature number the same on the datapack's scale, lower where snow would gather
---@field heat number for the game's biomes, as is humidity
---@field humidity number
---@field biome table the game's

-- Shaded slopes and gullies are cooler and damper, and so is land beside water. That, more
-- than the noise, makes borders follow the land instead of its contour lines.
local function local_climate(site, settings)
    local km = max(0, site.height) / 1000
    local shade = max(-0.6, min(0.6, site.shade))
    local celsius = site.celsius + SUMMER_DEVIATIONS * site.seasons - settings.lapse_rate * km
    celsius = celsius - 1.1 * shade + 1.1 * site.broad + 0.9 * site.patchy + 0.6 * site.ragged
    local rain = max(0, site.rain) * (1 + settings.orographic * km / 2)
    local thirst = max(300, 330 + 15 * celsius)
    local humidity = 100 * rain / (rain + thirst)
    local riverside = max(0, 1 - site.shore / (260 + 160 * site.broad + 90 * site.patchy))
    humidity = humidity + 15 * shade + 7 * site.hollow + 20 * riverside * riverside
    return celsius, humidity - 11 * site.broad - 7 * site.patchy + 5 * site.ragged
end

---@param palette table
---@param settings table
---@param blocks table see rules/blocks.lua
---@return fun(site: tdl.Site, nodes_above_sea: integer) localise fills in from `exposure` on
function climate.new(palette, settings, blocks)
    local biome_at = new_biome_lookup(palette, blocks)
    return function(site, nodes_above_sea)
        local summer, humidity = local_climate(site, settings)
        local exposure = site.slope - 0.3 * site.hollow + 0.3 * site.patchy + 0.24 * site.ragged
        local melt = summer - 0.9 * site.hollow + 2 * max(0, exposure - 0.7) - SNOW_CELSIUS
        site.exposure, site.temperature = exposure, SNOW_TEMPERATURE + melt / CELSIUS_PER_UNIT
        site.summer, site.heat, site.humidity = summer, 3.3 * summer - 13, humidity
        site.biome = biome_at(climate.altitude(nodes_above_sea), site.heat, humidity)
    end
end

return climate

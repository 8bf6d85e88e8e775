-- Chooses what the ground is made of, from the climate and the lie of the land.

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
local SCREE_CELSIUS = 12.3
local FULL_SOIL_CELSIUS = 16
local SUMMER_DEVIATIONS = 1.3
local ROCK_SLOPE = 1
local BEACH_METRES = 2.5
local SHALLOWS_METRES = 4

local materials = {}

---The y at which biomes and decorations are looked up, for ground this far above the sea.
function materials.altitude(nodes_above_sea)
    local near = max(-TRUE_ALTITUDE, min(TRUE_ALTITUDE, nodes_above_sea))
    -- Games put their sea at y = 1.
    local altitude = floor(near + (nodes_above_sea - near) / SQUEEZE) + 1
    return max(MIN_ALTITUDE, min(MAX_ALTITUDE, altitude))
end

-- A surface is the top node, the layers under it, and what a hillside of it shows.
-- Soil lies only where steps are one node high, so its hillside shows the top node.
local function surfaces_of(biome, nodes)
    local function surface(top, top_depth, filler, filler_depth)
        return {
            top = top, top_depth = top_depth, filler = filler, filler_depth = filler_depth,
            side = top, stone = biome.stone, biome = biome.name,
            sea = biome.water, river = biome.river_water,
        }
    end
    return {
        heat = biome.heat, humidity = biome.humidity,
        soil = surface(biome.top, biome.top_depth, biome.filler, biome.filler_depth),
        rock = surface(biome.stone, 1, biome.stone, 0),
        scree = surface(nodes.gravel, 1, biome.stone, 0),
        snow = surface(nodes.snow, 2, biome.stone, 0),
        beach = surface(nodes.sand, 3, biome.stone, 0),
        bed = surface(biome.riverbed, 2, biome.stone, 0),
    }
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
local function new_biome_lookup(palette)
    local candidates, shared, grids = {}, {}, {}
    for index, biome in ipairs(palette.biomes) do
        candidates[index] = surfaces_of(biome, palette.nodes)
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

---@class tdl.Site what the choice of a surface depends on; lengths in metres
---@field height number above the sea
---@field altitude integer see materials.altitude
---@field slope number rise over run
---@field shade number the part of the slope that faces north, towards +z
---@field hollow number from -1 on a sharp ridge to 1 in a gully
---@field shore number distance to the edge of the nearest water
---@field depth number of the water here, 0 on dry land
---@field inland boolean whether that water is a river or a lake
---@field celsius number yearly mean at sea level
---@field seasons number standard deviation of the temperature
---@field rain number millimetres a year at sea level
---@field broad number noise in patches of hundreds of metres
---@field patchy number noise in patches of tens of metres
---@field ragged number noise in patches of a few metres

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

local function under_water(site, biome)
    if site.slope > ROCK_SLOPE then
        return biome.rock
    elseif site.inland then
        return biome.bed
    end
    return site.depth < SHALLOWS_METRES and biome.beach or biome.soil
end

local function on_land(site, biome, celsius)
    local exposure = site.slope - 0.3 * site.hollow + 0.3 * site.patchy + 0.24 * site.ragged
    -- Cold ground has little soil to hold it, and bares its rock on gentler slopes.
    local barren = max(0, min(1, (FULL_SOIL_CELSIUS - celsius) / 4))
    if celsius - 0.9 * site.hollow + 2 * max(0, exposure - 0.7) < SNOW_CELSIUS then
        return biome.snow
    elseif exposure > ROCK_SLOPE - 0.4 * barren then
        return biome.rock
    elseif celsius - 5 * (exposure - 0.3) < SCREE_CELSIUS then
        return biome.scree
    elseif site.height < BEACH_METRES * (1 + site.broad + site.ragged) and site.shore < 90 then
        return biome.beach
    end
    return biome.soil
end

---@param palette table
---@param settings table
---@return fun(site: tdl.Site): table surface
function materials.new(palette, settings)
    local biome_at = new_biome_lookup(palette)
    return function(site)
        local celsius, humidity = local_climate(site, settings)
        local biome = biome_at(site.altitude, 3.3 * celsius - 13, humidity)
        if site.is_road then
            return biome.scree
        elseif site.depth > 0 then
            return under_water(site, biome)
        end
        return on_land(site, biome, celsius)
    end
end

return materials

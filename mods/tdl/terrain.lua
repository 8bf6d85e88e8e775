-- The land at one column: the bake's relief with detail added, water cut in, and a climate.
-- It allocates nothing per column, and keeps the last cell of the bake for the next call.
-- LuaJIT gives up on a trace with many tail calls, or with a branch late in a long sum, so
-- time any rearrangement with tools/bench/column.lua.

local import = ...
local apart = import("apart")
local bake = import("bake")
local climate = import("climate")
local noise = import("noise")
local relief = import("relief")
local shapers = import("shaper")
local water = import("water")

local floor, sqrt, min, max = math.floor, math.sqrt, math.min, math.max

-- Multiples of tdl_detail_metres.
local FLAT_DETAIL, STEEP_DETAIL, STEEP_SLOPE = 0.08, 1.28, 0.5
-- Detail fades out over this many metres towards water, where it would dam or spill it.
local SHORE_FADE = 60
-- Materials follow the lie of the land over this many pixels. From one pixel to the next,
-- real surveys carry stripes left by reprojection, which would be painted on every slope.
local LIE_PIXELS = 3
-- The slope by which materials are chosen for a shaper's banks.
local TALUS_SLOPE = 0.5

-- Returns a function that fills in a site's noises and gives its detail, within -1 and 1.
local function new_roughness(seed)
    local plane = noise.plane(seed)
    local function layer(metres, angle)
        local cos, sin = math.cos(angle) / metres, math.sin(angle) / metres
        local shift = 64 * noise.random(seed, metres, 0, 1)
        return function(x, z)
            return (plane(x * cos - z * sin + shift, x * sin + z * cos - shift))
        end
    end
    local regions, woods = layer(1370, 0.3), layer(347, 1.1)
    local knolls, humps, bumps, grain = layer(113, 2), layer(47, 2.7), layer(19, 3.6), layer(7, 4.3)
    return function(site, x, z)
        local knoll, hump, bump, fine = knolls(x, z), humps(x, z), bumps(x, z), grain(x, z)
        site.broad = 0.55 * regions(x, z) + 0.45 * woods(x, z)
        site.patchy = 0.6 * knoll + 0.4 * hump
        site.ragged = 0.5 * (bump + fine)
        return 0.3 * knoll + 0.14 * hump + 0.055 * bump + 0.02 * fine
    end
end

-- Returns a function that fills in a site's slope, shade and hollow.
local function new_lie(reader, pixel_metres)
    local window, cell_i, cell_j = {}, math.huge, math.huge
    local step_metres = LIE_PIXELS * pixel_metres
    return function(site, i, j)
        local row, column = floor(i / LIE_PIXELS), floor(j / LIE_PIXELS)
        if row ~= cell_i or column ~= cell_j then
            cell_i, cell_j = row, column
            reader.wide_window(
                bake.ELEVATION, row * LIE_PIXELS, column * LIE_PIXELS, LIE_PIXELS, window)
        end
        local u, v = j / LIE_PIXELS - column, i / LIE_PIXELS - row
        local along_x, along_z = relief.trend(window, u, v)
        site.slope = sqrt(along_x * along_x + along_z * along_z) / step_metres
        site.shade = -along_z / step_metres
        site.hollow = max(-1, min(1, 7 * relief.hollow(window, u, v) / step_metres))
    end
end

-- Returns a function that fills in a site's climate.
local function new_climate(reader, snapshot)
    local factors, place = snapshot.manifest.climate_factors, {}
    local pixels_per_node = snapshot.settings.climate_stretch / snapshot.settings.nodes_per_pixel
    return function(site, x, z)
        reader.locate(
            reader.origin_i + z * pixels_per_node, reader.origin_j + x * pixels_per_node, place)
        site.celsius = reader.coarse(bake.TEMPERATURE, place) / factors[1]
        site.seasons = reader.coarse(bake.SEASONALITY, place) / (100 * factors[2])
        site.rain = reader.coarse(bake.RAIN, place) / factors[3]
    end
end

-- Returns a function from a pixel position to a river's half width and depth; no depth
-- means that too little land drains here to make one.
local function new_channel_lookup(reader, manifest, metres_per_node)
    local place = {}
    local least_catchment = max(1, manifest.min_drainage_km2)
    -- Half a unit allows for the plane's rounding.
    local least_stored = manifest.drainage_factor
        * math.log(1 + manifest.min_drainage_km2) / math.log(2) - 0.5
    return function(i, j)
        -- Any of the four cells may vouch for a river, lest it vanish between two of them.
        local stored, greatest = reader.coarse(bake.DRAINAGE, reader.locate(i, j, place))
        local catchment = max(least_catchment, 2 ^ (stored / manifest.drainage_factor) - 1)
        local half_width, depth = water.channel(catchment)
        -- A stream narrower than this would miss nodes.
        return max(half_width, 0.75 * metres_per_node), greatest >= least_stored and depth or 0
    end
end

-- Returns a function that gives a y which no ground or water in an area passes.
local function new_ceiling(reader, settings, to_y)
    local detail = STEEP_DETAIL * settings.detail_metres
    local function pixels(origin, from, to)
        return floor(origin + from / settings.nodes_per_pixel) - 1,
            floor(origin + to / settings.nodes_per_pixel) + 2
    end
    return function(x0, z0, x1, z1)
        local i0, i1 = pixels(reader.origin_i, z0, z1)
        local j0, j1 = pixels(reader.origin_j, x0, x1)
        local low, high, high_water = math.huge, -math.huge, 0
        for i = i0, i1 do
            for j = j0, j1 do
                local elevation = reader.pixel(bake.ELEVATION, i, j)
                low, high = min(low, elevation), max(high, elevation)
                high_water = max(high_water, reader.pixel(bake.WATER_LEVEL, i, j))
            end
        end
        local slack = relief.OVERSHOOT * (high - low) + detail
        return to_y(max(high + slack, high_water))
    end
end

local terrain = {}

---@param snapshot table see tdl.snapshot
---@param layout table see rules/layout.lua
---@param blocks table see rules/blocks.lua
function terrain.new(snapshot, layout, blocks)
    local settings, manifest = snapshot.settings, snapshot.manifest
    local pixel_metres, nodes_per_pixel = manifest.native_resolution, settings.nodes_per_pixel
    local metres_per_node, sea_y = pixel_metres / nodes_per_pixel, settings.sea_level
    local lowest, highest = layout.lowest_ground, layout.max_y
    local reader = bake.open(snapshot.folder, manifest)
    local roughness = new_roughness(noise.seed_of(snapshot.seed))
    local read_lie = new_lie(reader, pixel_metres)
    local read_climate = new_climate(reader, snapshot)
    local channel_at = new_channel_lookup(reader, manifest, metres_per_node)
    local localise = climate.new(snapshot.palette, settings, blocks)

    local elevations, levels, distances, cell = {}, {}, {}, water.new_cell()
    local cell_i, cell_j, cell_has_water = math.huge, math.huge, false
    local site = {x = 0.5, z = 0.5}

    local function to_y(metres)
        return (max(lowest, min(highest, floor(metres / metres_per_node + 0.5) + sea_y)))
    end

    local function enter_cell(i, j)
        cell_i, cell_j, cell_has_water = i, j, false
        reader.window(bake.ELEVATION, i, j, elevations)
        reader.window(bake.WATER_DISTANCE, i, j, distances)
    end

    -- Distance to the nearest water, and its level.
    local function find_water(u, v, distance)
        if not cell_has_water then
            reader.window(bake.WATER_LEVEL, cell_i, cell_j, levels)
            cell.load(elevations, levels, distances)
            cell_has_water = true
        end
        local pixels, level = cell.nearest(u, v)
        if pixels > 1 or distance == 0 then
            level = relief.bilinear(levels, u, v)
        end
        return min(distance, pixels * pixel_metres), level
    end

    -- Ground near water, and the level of the water that covers it, if any does.
    local function shape_shore(height, detail, u, v, half_width, depth)
        local distance, level = find_water(u, v, site.shore)
        local reach = water.reach(half_width)
        local ground = height + detail * max(0, min(1, (distance - reach) / SHORE_FADE))
        site.shore = max(0, distance - half_width)
        -- A lake fills its cell up to the true shoreline, however small its catchment.
        if height < cell.lake_level then
            return height, cell.lake_level
        elseif depth > 0 and distance < reach then
            ground = water.carve(ground, level, distance, half_width, depth)
            if distance < half_width then
                return min(ground, level - metres_per_node), level
            elseif ground < level - 0.5 then
                return ground, level
            end
        end
        return ground, 0
    end

    -- Ground and water level in metres. Fills in the site's relief and noise.
    local function shape(x, z)
        local i, j = reader.origin_i + z / nodes_per_pixel, reader.origin_j + x / nodes_per_pixel
        read_lie(site, i, j)
        local row, column = floor(i), floor(j)
        if row ~= cell_i or column ~= cell_j then
            enter_cell(row, column)
        end
        local u, v = j - column, i - row
        local height, along_x, along_z = relief.height(elevations, u, v)
        local slope = sqrt(along_x * along_x + along_z * along_z) / pixel_metres
        -- Cliffs count in full, however narrow.
        site.slope = max(0.85 * site.slope + 0.15 * slope, slope - 0.45)
        site.shore = max(0, relief.bilinear(distances, u, v))
        local steepness = min(1, site.slope / STEEP_SLOPE)
        local detail = settings.detail_metres
            * (FLAT_DETAIL + (STEEP_DETAIL - FLAT_DETAIL) * steepness)
            * roughness(site, x * metres_per_node, z * metres_per_node)
        if site.shore < water.MAX_REACH + SHORE_FADE then
            local half_width, depth = channel_at(i, j)
            if site.shore < water.reach(half_width) + SHORE_FADE + pixel_metres then
                return shape_shore(height, detail, u, v, half_width, depth)
            end
            site.shore = site.shore - half_width
        end
        return height + detail, 0
    end

    local shaper = shapers.load(snapshot.shaper)
    local self = {
        ceiling = new_ceiling(reader, settings, to_y), metres_per_node = metres_per_node,
        is_shaped = shaper ~= nil, site = site,
    }

    ---@return any revision the shaper's
    function self.refresh()
        site.x = 0.5
        return not shaper or shaper.refresh()
    end

    ---@return integer? ground_y before any shaper; nil where a tile of the bake cannot be read
    function self.natural_ground(x, z)
        local ground = shape(x, z)
        site.x = 0.5
        return reader.is_readable(cell_i, cell_j) and to_y(ground) or nil
    end

    local function reshape(shaped_y, kind)
        local cleared = shapers.CLEARED[kind]
        shaped_y = max(lowest, min(highest, floor(shaped_y)))
        if cleared or site.water_y <= site.ground_y then
            site.water_y = min(site.water_y, shaped_y)
        end
        site.ground_y, site.kind, site.slope = shaped_y, kind, cleared and 0 or TALUS_SLOPE
    end

    ---@return tdl.Site site valid until the next call
    function self.sample(x, z, step)
        local ground, level = shape(x, z)
        local ground_y, water_y = to_y(ground), max(sea_y, to_y(level))
        site.x, site.z, site.height, site.kind = x, z, ground, false
        site.ground, site.ground_y, site.water_y = ground_y, ground_y, water_y
        site.inland = min(1, water_y - sea_y)
        if shaper then
            local shaped_y, kind = shaper.shape(x, z, ground_y, step or 1)
            if shaped_y then
                reshape(shaped_y, kind or "talus")
            end
        end
        read_climate(site, x, z)
        localise(site, site.ground_y - sea_y)
        return site
    end

    local resample = apart.call(self.sample)

    ---Like `sample`, but free if it is for the column sampled last.
    function self.site_at(x, z)
        if x ~= site.x or z ~= site.z then
            resample(x, z)
        end
        return site
    end

    return self
end

return terrain

-- The valleys generator: slopes that rise from rivers above the sea, and a climate that follows.

local import = ...
local descent = import("predict/descent")
local noise = import("predict/noise")

local abs, max, min = math.abs, math.max, math.min
local plane, space, truncate = noise.plane, noise.space, descent.truncate

-- Where the 3D noise moves the ground by more than this, hillsides show their rock.
local RUGGED = 30

---@type Generator
local valleys = {
    flags = {
        altitude_chill = true, humid_rivers = true, vary_river_depth = true, altitude_dry = true,
    },
    numbers = {altitude_chill = 90, river_depth = 4, river_size = 5},
    noises = {
        inter_valley_fill = {0, 1, 256, 1993, 6, 0.8, spread_y = 512},
        inter_valley_slope = {0.5, 0.5, 128, 746, 1, 1},
        rivers = {0, 1, 256, -6050, 5, 0.6},
        terrain_height = {-10, 50, 1024, 5202, 6, 0.4},
        valley_depth = {5, 4, 512, -1914, 1, 1},
        valley_profile = {0.6, 0.5, 512, 777, 1, 1},
    },
}

-- Rivers run low where it is dry, and lower if it is hot too.
local function river_level(world, banks, site)
    if not world.flags.vary_river_depth or site.humidity >= 50 then
        return truncate(banks - 1)
    end
    local heat = site.heat + (world.flags.altitude_chill
        and 5 - 20 * (banks - world.water_level) / world.numbers.altitude_chill or 0)
    return truncate(banks - 1 + (site.humidity - 50) * max(0.08, (heat - 32) / 300))
end

local function adjust_climate(world, banks, y, site)
    local flags = world.flags
    local chill = max(0, max(banks, y) - world.water_level) / world.numbers.altitude_chill
    if flags.humid_rivers then
        site.humidity = site.humidity * 0.8 * (1 + 0.5 ^ max(1, (y - banks) / 4))
    end
    site.humidity = site.humidity - (flags.altitude_dry and 10 * chill or 0)
    site.heat = site.heat + (flags.altitude_chill and 5 - 20 * chill or 0)
end

---@param world World
---@return Relief
function valleys.new(world)
    local noises, river_size = world.noises, world.numbers.river_size / 100
    local fill = noises.inter_valley_fill
    local reach, steepness = noise.bounds(fill)
    local x, z, level, strength

    local function density(y)
        return strength * space(fill, x, y, z) + level - y
    end

    return function(at_x, at_z, site)
        x, z = at_x, at_z
        local depth = plane(noises.valley_depth, x, z) ^ 2
        local banks = plane(noises.terrain_height, x, z) + depth
        local away = abs(plane(noises.rivers, x, z)) - river_size
        local rise = depth * (1 - math.exp(-max(0, away / plane(noises.valley_profile, x, z)) ^ 2))
        level, strength = banks + rise, rise * plane(noises.inter_valley_slope, x, z)
        if away < 0 then
            local bed = (world.numbers.river_depth + 1)
                * math.sqrt(max(0, 1 - (away / river_size + 1) ^ 2))
            level, strength = min(level, max(banks - bed, world.water_level - 3)), 0
        end
        local y = descent.ground(site, density, 1 + abs(strength) * steepness,
            level + strength * fill.offset + abs(strength) * reach, banks)
        local river_y = river_level(world, banks, site)
        adjust_climate(world, banks, max(y, truncate(level)), site)
        return y, abs(strength) > RUGGED, river_y
    end
end

return valleys

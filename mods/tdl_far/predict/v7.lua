-- The v7 generator: two blended plains, mountains of 3D noise, and rivers cut through both.

local import = ...
local descent = import("predict/descent")
local noise = import("predict/noise")

local abs, max, min = math.abs, math.max, math.min
local plane, space = noise.plane, noise.space

local RIVER_WIDTH = 0.2
-- Mountains this far above the plain, and banks this far below it, show their rock.
local CLIFF = 12
-- The upper plain begins at 1 of the blend's noise. Up to this, its edge is within a coarse cell.
local SCARP = 5

---@type Generator
local v7 = {
    flags = {mountains = true, ridges = true},
    numbers = {mount_zero_level = 0},
    noises = {
        terrain_base = {4, 70, 600, 82341, 5, 0.6},
        terrain_alt = {4, 25, 600, 5934, 5, 0.6},
        terrain_persist = {0.6, 0.1, 2000, 539, 3, 0.6},
        height_select = {-8, 16, 500, 4213, 6, 0.7},
        mount_height = {256, 112, 1000, 72449, 3, 0.6},
        mountain = {-0.6, 1, 250, 5333, 5, 0.63, spread_y = 350},
        ridge_uwater = {0, 1, 1000, 85039, 5, 0.6},
        ridge = {0, 1, 100, 6467, 4, 0.75},
    },
}

-- Returns its height, and whether it is on or behind the scarp where the two plains meet.
local function plain_at(noises, x, z)
    local persistence = plane(noises.terrain_persist, x, z)
    local low = plane(noises.terrain_alt, x, z, persistence)
    local blend = plane(noises.height_select, x, z)
    local rise = blend > 0 and max(0, plane(noises.terrain_base, x, z, persistence) - low) or 0
    return descent.truncate(low + min(1, blend) * rise), rise > CLIFF and blend < SCARP
end

---@param world World
---@return Relief
function v7.new(world)
    local noises, flags, zero = world.noises, world.flags, world.numbers.mount_zero_level
    local reach, steepness = noise.bounds(noises.mountain)
    local _, bank_steepness = noise.bounds(noises.ridge)
    local x, z, plain, mountain_height, inside

    -- The noise counts for more with height. Dividing that out keeps the steepness even.
    local function bank(y)
        local altitude = y - world.water_level
        local cut = inside * (altitude + 17) / 2.5
            + (altitude > 0 and space(noises.ridge, x, y, z) * altitude / 7 or 0)
        return (0.6 - cut) / max(1, altitude / 7) / (bank_steepness + inside / 2.5)
    end

    -- Each part is scaled to a steepness of one.
    local function density(y)
        local rock = plain + 0.5 - y
        if rock < 0 and flags.mountains then
            rock = max(rock, (space(noises.mountain, x, y, z) - (y - zero) / mountain_height)
                / (steepness + 1 / mountain_height))
        end
        return rock > 0 and inside >= 0 and min(y > plain and rock or math.huge, bank(y)) or rock
    end

    return function(at_x, at_z, site)
        local on_scarp
        x, z, plain, on_scarp = at_x, at_z, plain_at(noises, at_x, at_z)
        mountain_height = flags.mountains and max(1, plane(noises.mount_height, x, z)) or 0
        inside = flags.ridges and RIVER_WIDTH - 2 * abs(plane(noises.ridge_uwater, x, z)) or -1
        local high = max(plain, zero + (noises.mountain.offset + reach) * mountain_height)
        local y = descent.ground(site, density, 1, high,
            inside >= 0 and min(plain, world.water_level) or plain)
        return y, on_scarp or abs(y - plain) > CLIFF
    end
end

return v7

-- The v7 generator: two blended plains, mountains of 3D noise, and rivers cut through both.

local import = ...
local descent = import("predict/descent")
local noise = import("predict/noise")

local abs, max, min = math.abs, math.max, math.min
local plane, space, top = noise.plane, noise.space, descent.top

local RIVER_WIDTH = 0.2
-- Mountains this far above the plain, and banks this far below it, show their rock.
local CLIFF = 12

local v7 = {
    flags = {mountains = true, ridges = true},
    numbers = {"mount_zero_level"},
    noises = {
        "terrain_base", "terrain_alt", "terrain_persist", "height_select", "mount_height",
        "mountain", "ridge_uwater", "ridge",
    },
}

local function plain_at(noises, x, z)
    local persistence = plane(noises.terrain_persist, x, z)
    local low = plane(noises.terrain_alt, x, z, persistence)
    local blend = max(0, min(1, plane(noises.height_select, x, z)))
    if blend > 0 then
        low = low + blend * max(0, plane(noises.terrain_base, x, z, persistence) - low)
    end
    return descent.truncate(low)
end

---@param world World
---@return Relief
function v7.new(world)
    local noises, flags, zero = world.noises, world.flags, world.numbers.mount_zero_level
    local reach, steepness = noise.bounds(noises.mountain)
    local _, bank_steepness = noise.bounds(noises.ridge)
    local x, z, mountain_height, inside

    local function mountain(y)
        return space(noises.mountain, x, y, z) - (y - zero) / mountain_height
    end

    -- The noise counts for more with height. Dividing that out keeps the steepness even.
    local function bank(y)
        local altitude = y - world.water_level
        local cut = inside * (altitude + 17) / 2.5
            + (altitude > 0 and space(noises.ridge, x, y, z) * altitude / 7 or 0)
        return (0.6 - cut) / max(1, altitude / 7)
    end

    local function peak_under(high, plain)
        return flags.mountains and top(mountain, steepness + 1 / mountain_height, high, plain)
            or plain
    end

    local function cut_by_river(y, plain)
        while true do
            local kept = top(bank, bank_steepness + inside / 2.5, y)
            if kept == y or kept <= plain then
                return kept
            end
            y = peak_under(kept, plain)
        end
    end

    return function(at_x, at_z)
        x, z = at_x, at_z
        mountain_height = flags.mountains and max(1, plane(noises.mount_height, x, z)) or 1
        inside = flags.ridges and RIVER_WIDTH - 2 * abs(plane(noises.ridge_uwater, x, z)) or -1
        local plain = plain_at(noises, x, z)
        local y = peak_under(zero + (noises.mountain.offset + reach) * mountain_height, plain)
        y = inside >= 0 and cut_by_river(y, plain) or y
        return y, abs(y - plain) > CLIFF
    end
end

return v7

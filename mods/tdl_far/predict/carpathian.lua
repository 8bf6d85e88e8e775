-- The carpathian generator: a plain, with hills, ridges and terraces that a 3D noise varies.

local import = ...
local descent = import("predict/descent")
local noise = import("predict/noise")

local abs, floor, max, min = math.abs, math.floor, math.max, math.min
local plane, space = noise.plane, noise.space

-- Land this far above the plain shows its rock.
local CLIFF = 60

---@type Generator
local carpathian = {
    flags = {rivers = false},
    numbers = {base_level = 12, river_width = 0.05, river_depth = 24, valley_width = 0.25},
    noises = {
        height1 = {0, 5, 251, 9613, 5, 0.5},
        height2 = {0, 5, 383, 1949, 5, 0.5},
        height3 = {0, 5, 509, 3211, 5, 0.5},
        height4 = {0, 5, 631, 1583, 5, 0.5},
        hills_terrain = {1, 1, 1301, 1692, 5, 0.5},
        ridge_terrain = {1, 1, 1889, 3568, 5, 0.5},
        step_terrain = {1, 1, 1889, 4157, 5, 0.5},
        hills = {0, 3, 257, 6604, 6, 0.5},
        ridge_mnt = {0, 12, 743, 5520, 6, 0.7},
        step_mnt = {0, 8, 509, 2590, 6, 0.6},
        rivers = {0, 1, 1000, 85039, 5, 0.6},
        mnt_var = {0, 1, 499, 2490, 5, 0.55},
    },
}

local function terraced(value)
    local tread = floor(2 * value)
    return (tread + min(1, 2 * (2 * value - tread))) / 2
end

local function ruggedness_at(noises, x, z)
    return abs(plane(noises.hills_terrain, x, z)) ^ 3 * plane(noises.hills, x, z) ^ 2
        + abs(plane(noises.ridge_terrain, x, z)) ^ 3 * (1 - abs(plane(noises.ridge_mnt, x, z)))
        + abs(plane(noises.step_terrain, x, z)) ^ 3 * terraced(plane(noises.step_mnt, x, z))
end

---@param world World
---@return Relief
function carpathian.new(world)
    local noises, numbers, sea = world.noises, world.numbers, world.water_level
    local reach, steepness = noise.bounds(noises.mnt_var)
    local x, z, a, b, c, d, ruggedness, from_river

    local function in_valley(level)
        if from_river < 0 then
            return min(level, sea - math.sqrt(-from_river) * numbers.river_depth)
        end
        local t = from_river / numbers.valley_width
        return min(level, sea + (level - sea) * t * t * (3 - 2 * t))
    end

    local function density(y)
        local t = space(noises.mnt_var, x, y, z)
        local height = max(min(a + t * (b - a), c + t * (d - c)),
            min(c + t * (b - c), a + t * (d - a)))
        local level = numbers.base_level + ruggedness * height + 1 - y + 2 * max(0, sea - y)
        return (from_river < numbers.valley_width and in_valley(level) or level) - y
    end

    return function(at_x, at_z, site)
        x, z = at_x, at_z
        a, b = plane(noises.height1, x, z), plane(noises.height2, x, z)
        c, d = plane(noises.height3, x, z), plane(noises.height4, x, z)
        ruggedness = ruggedness_at(noises, x, z)
        from_river = world.flags.rivers and abs(plane(noises.rivers, x, z)) - numbers.river_width
            or math.huge
        local sway = abs(ruggedness) * max(abs(b - a), abs(d - c), abs(b - c), abs(d - a))
        local most = max(ruggedness * a, ruggedness * c)
            + sway * (abs(noises.mnt_var.offset) + reach)
        local y = descent.ground(site, density, 2 + sway * steepness,
            max(sea, (numbers.base_level + 1 + most) / 2), sea)
        return y, y > numbers.base_level + CLIFF
    end
end

return carpathian

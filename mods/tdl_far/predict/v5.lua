-- The v5 generator: one 3D noise, of varying strength, about a rolling level.

local import = ...
local descent = import("predict/descent")
local noise = import("predict/noise")

local plane, space = noise.plane, noise.space

---@type Generator
local v5 = {
    flags = {},
    numbers = {},
    noises = {
        factor = {0, 1, 250, 920381, 3, 0.45},
        height = {0, 10, 250, 84174, 4, 0.5},
        ground = {0, 40, 80, 983240, 4, 0.55, flags = "eased"},
    },
}

---@param world World
---@return Relief
function v5.new(world)
    local noises = world.noises
    local reach, steepness = noise.bounds(noises.ground)
    local x, z, strength, level

    local function density(y)
        return space(noises.ground, x, y, z) * strength + level - y
    end

    return function(at_x, at_z, site)
        x, z = at_x, at_z
        strength, level = math.max(0.01, 0.55 + plane(noises.factor, x, z)),
            plane(noises.height, x, z)
        local is_rugged = strength >= 1
        strength = is_rugged and 1.6 * strength or strength
        local middle = level + strength * noises.ground.offset
        return descent.ground(site, density, 1 + strength * steepness, middle + strength * reach,
            middle - strength * reach / 2), is_rugged
    end
end

return v5

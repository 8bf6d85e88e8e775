-- The flat generator: one level, with lakes and hills where its flags allow.

local import = ...
local noise = import("predict/noise")
local truncate = import("predict/descent").truncate

---@type Generator
local flat = {
    flags = {lakes = false, hills = false},
    numbers = {
        ground_level = 8, lake_threshold = -0.45, lake_steepness = 48, hill_threshold = 0.45,
        hill_steepness = 64,
    },
    noises = {
        terrain = {0, 1, 600, 7244, 5, 0.6},
    },
}

---@param world World
---@return Relief
function flat.new(world)
    local flags, numbers = world.flags, world.numbers
    return function(x, z)
        local value = (flags.lakes or flags.hills) and noise.plane(world.noises.terrain, x, z)
        local rise = 0
        if flags.lakes and value < numbers.lake_threshold then
            rise = (value - numbers.lake_threshold) * numbers.lake_steepness
        elseif flags.hills and value > numbers.hill_threshold then
            rise = (value - numbers.hill_threshold) * numbers.hill_steepness
        end
        return numbers.ground_level + truncate(rise), false
    end
end

return flat

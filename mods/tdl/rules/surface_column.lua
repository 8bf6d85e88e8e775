-- What surface rules know of the column that they are in. Each value is worked out when a
-- rule first asks, so a far tile pays for little.

local import = ...
local apart = import("apart")
local noise = import("noise")

local floor, min, max = math.floor, math.min, math.max

-- Rugged land dips far below its preliminary level, and would lose its soil there.
local LEAST_SURFACE_BAND = 12
local DRAW_DEPTH, DRAW_JITTER = 21, 22
local MAX_DEPTH = 10

local surface_column = {MAX_SURFACE_DEPTH = MAX_DEPTH}

---@param world table seed, noise, preliminary and biomes
function surface_column.new(world)
    local depth_noise, secondary_noise = world.noise("surface"), world.noise("surface_secondary")
    local seed, preliminary, biome_run = world.seed, world.preliminary, world.biomes.run_at
    local column = {x = 0, z = 0, ground_y = 0, biome = false, serial = 0, limit = 0}

    -- Most of a column is long runs of one block. A caller sets `limit` to the lowest y that
    -- it wants; the conditions raise it to the lowest for which their answers still hold.
    function column.at_least(y, level)
        if y < level then
            return false
        end
        column.limit = max(column.limit, level)
        return true
    end

    function column.only_at(y)
        column.limit = y
        return y
    end

    ---@param biome table the game's, see climate.lua
    function column.enter(x, z, ground_y, biome)
        column.x, column.z, column.ground_y, column.biome = x, z, ground_y, biome
        column.serial, column.limit = column.serial + 1, ground_y
    end

    ---Returns a function that calls compute(x, z) once in each column.
    function column.once(compute)
        local last = {serial = -1, value = false}
        return function()
            if last.serial ~= column.serial then
                last.value, last.serial = compute(column.x, column.z), column.serial
            end
            return last.value
        end
    end

    column.surface_depth = column.once(function(x, z)
        local depth = 2.75 * depth_noise(x, 0, z) + 3 + 0.25 * noise.random(seed, x, z, DRAW_DEPTH)
        return (max(-MAX_DEPTH, min(MAX_DEPTH, (math.modf(depth)))))
    end)

    local secondary = column.once(function(x, z)
        return (max(-1, min(1, secondary_noise(x, 0, z))))
    end)

    function column.secondary_depth(range)
        return (floor(range * (secondary() + 1) / 2))
    end

    -- The preliminary levels at the corners of the last 16 x 16 square.
    local square = {x = 0.5, z = 0.5, 0, 0, 0, 0}
    local enter_square = apart.interpreted(function(x, z)
        square.x, square.z, square[1], square[2] = x, z, preliminary(x, z), preliminary(x + 16, z)
        square[3], square[4] = preliminary(x, z + 16), preliminary(x + 16, z + 16)
    end)

    local function blended_level(x, z)
        if x - x % 16 ~= square.x or z - z % 16 ~= square.z then
            enter_square(x - x % 16, z - z % 16)
        end
        local south = square[1] + (square[2] - square[1]) * (x % 16) / 16
        local north = square[3] + (square[4] - square[3]) * (x % 16) / 16
        return (floor(south + (north - south) * (z % 16) / 16))
    end

    function column.is_near_surface(y)
        if column.at_least(y, column.ground_y - LEAST_SURFACE_BAND) then
            return true
        end
        local level = blended_level(column.x, column.z) - 8
        return y >= level - MAX_DEPTH and column.at_least(y, level + column.surface_depth())
    end

    local run = {serial = -1, i = 0, k = 0, lift = 0, top = 0, bottom = 0, name = ""}

    -- Each column looks its cells up from a point nearby, which frays their square borders.
    local function find_run(y)
        if run.serial ~= column.serial then
            local draw = floor(64 * noise.random(seed, column.x, column.z, DRAW_JITTER))
            run.i, run.lift = floor((column.x + draw % 4 - 2) / 4), floor(draw / 16) - 2
            run.k, run.serial = floor((column.z + floor(draw / 4) % 4 - 2) / 4), column.serial
        end
        local name, lowest = biome_run(run.i, floor((y + run.lift) / 4), run.k)
        run.name, run.top, run.bottom = name or column.biome.name, y, 4 * lowest - run.lift
    end

    ---The name of the 3D biome.
    function column.biome_at(y)
        if run.serial ~= column.serial or y > run.top or y < run.bottom then
            find_run(y)
        end
        column.limit = max(column.limit, run.bottom)
        return run.name
    end

    return column
end

return surface_column

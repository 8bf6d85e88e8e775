-- Decides what fills each hollow: air, water, lava, or rock that holds two of them apart.
-- A status is a fluid and the level that it stands below.

local import = ...
local apart = import("apart")
local memo = import("memo")
local noise = import("noise")

local abs, floor, min, max = math.abs, math.floor, math.min, math.max

local WIDTH, HEIGHT = 16, 12
local DRY = -1e6
-- This far over every level nearby, no pressure is left.
local CLEAR_OF_FLUID = 5
-- Where a centre looks for the ground, in cells along x and z.
local LOOKOUTS = {
    {0, 0}, {-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {-3, 0}, {-2, 0}, {-1, 0}, {1, 0},
    {-2, 1}, {-1, 1}, {0, 1}, {1, 1},
}

local aquifer = {}

local function new_global(land)
    local layout = land.layout
    local sea = {level = layout.sea_level, fluid = land.water}
    local lava = {level = layout.lava_level, fluid = land.lava}
    local lava_top = min(lava.level, sea.level)
    return function(y) return y < lava_top and lava or sea end
end

---@param land table from land.new
---@return fun(x: integer, y: integer, z: integer): {level: number, fluid: tdl.Block}
function aquifer.statuses(land)
    local router, global, lava_depth = land.router, new_global(land), land.layout.lava_depth

    local function buried_level(x, y, z, lowest, submerged)
        if router.erosion.at(x, y, z) < -0.225 and router.depth.at(x, y, z) > 0.9 then
            return DRY
        end
        local nearness = submerged and max(0, min(1, 1 - (lowest + 8 - y) / 64)) or 0
        local floodedness = max(-1, min(1, router.fluid_level_floodedness.at(x, y, z)))
        if floodedness > 0.8 - 1.1 * nearness then
            return global(y).level
        elseif floodedness <= 0.4 - 1.2 * nearness then
            return DRY
        end
        local spread = router.fluid_level_spread.at(floor(x / 16), floor(y / 40), floor(z / 16))
        return (min(lowest, 40 * floor(y / 40) + 20 + 3 * floor(10 * spread / 3)))
    end

    return function(x, y, z)
        local own, lowest = land.preliminary(x, z), math.huge
        if y - 12 > own + 8 then
            return global(y)
        end
        for n = 1, #LOOKOUTS do
            local ground = land.preliminary(x + WIDTH * LOOKOUTS[n][1], z + WIDTH * LOOKOUTS[n][2])
            if y + 12 > ground + 8 and ground + 8 < global(ground + 8).level then
                return global(ground + 8)
            end
            lowest = min(lowest, ground)
        end
        local level = buried_level(x, y, z, lowest, own + 8 < global(own + 8).level)
        local molten = level ~= DRY and level <= (lava_depth and lowest - lava_depth or -10)
            and abs(router.lava.at(floor(x / 64), floor(y / 40), floor(z / 64))) > 0.3
        return {level = level, fluid = molten and land.lava or global(y).fluid}
    end
end

---How hard two statuses push rock into a node between them.
---@param barrier fun(x: integer, y: integer, z: integer): number
function aquifer.pressure(a, b, barrier, x, y, z)
    if y < a.level and y < b.level and a.fluid ~= b.fluid then
        return 2
    elseif a.level == b.level then
        return 0
    end
    local over = y + 0.5 - (a.level + b.level) / 2
    local inside = abs(a.level - b.level) / 2 - abs(over)
    local push = over > 0 and inside / (inside > 0 and 1.5 or 2.5)
        or (inside + 3) / (inside + 3 > 0 and 3 or 10)
    return 2 * (push + (abs(push) <= 2 and barrier(x, y, z) or 0))
end

---@return fun(i: integer, j: integer, k: integer): table centre of a cell: x, y, z and its status
function aquifer.centres(land)
    local status_at = aquifer.statuses(land)
    return memo(16, 32, 8, apart.call(function(i, j, k)
        local draw = floor(900 * noise.random(land.seed + 31, i, j, k))
        local x, z = i * WIDTH + draw % 10, k * WIDTH + floor(draw / 10) % 10
        local y = j * HEIGHT + floor(draw / 100)
        local status = status_at(x, y, z)
        return {x = x, y = y, z = z, level = status.level, fluid = status.fluid}
    end))
end

local function three_nearest(centres, x, y, z)
    local a, b, c, to_a, to_b, to_c = 1, 1, 1, math.huge, math.huge, math.huge
    for n = 1, #centres do
        local centre = centres[n]
        local dx, dy, dz = centre.x - x, centre.y - y, centre.z - z
        local distance = dx * dx + dy * dy + dz * dz
        if distance < to_a then
            a, b, c, to_a, to_b, to_c = n, a, b, distance, to_a, to_b
        elseif distance < to_b then
            b, c, to_b, to_c = n, b, distance, to_b
        elseif distance < to_c then
            c, to_c = n, distance
        end
    end
    return centres[a], centres[b], centres[c], to_a, to_b, to_c
end

---@param land table from land.new
---@return fun(x, y, z, density: number): tdl.Block|false fill false where the node stays solid
---@return fun(x0, y0, z0, x1, y1, z1): boolean is_dry true only if all a box's hollows are air
function aquifer.new(land)
    local air, lava, global = land.air, land.lava, new_global(land)
    if not land.layout.aquifers then
        return function(_, y) return y < global(y).level and global(y).fluid or air end,
            function(_, y) return y >= land.layout.sea_level end
    end
    local centre_at, barrier, pressure = aquifer.centres(land), land.router.barrier.at,
        aquifer.pressure
    local lava_top = min(land.layout.lava_level, land.layout.sea_level)
    local centres_around = memo(8, 32, 8, function(i, j, k)
        local centres = {highest = DRY}
        for n = 0, 11 do
            centres[n + 1] = centre_at(i + n % 2, j + floor(n / 4) - 1, k + floor(n / 2) % 2)
            centres.highest = max(centres.highest, centres[n + 1].level)
        end
        return centres
    end)

    local function contested(centres, x, y, z, density)
        local a, b, c, to_a, to_b, to_c = three_nearest(centres, x, y, z)
        local block = y < a.level and a.fluid or air
        local ab, ac, bc = 1 - (to_b - to_a) / 25, 1 - (to_c - to_a) / 25, 1 - (to_c - to_b) / 25
        if ab <= 0 or block == land.water and y == lava_top then
            return block
        end
        return not (density + ab * pressure(a, b, barrier, x, y, z) > 0
            or ac > 0 and density + ab * ac * pressure(a, c, barrier, x, y, z) > 0
            or bc > 0 and density + ab * bc * pressure(b, c, barrier, x, y, z) > 0) and block
    end

    local function is_dry(x0, y0, z0, x1, y1, z1)
        for k = floor((z0 - 5) / WIDTH), floor((z1 - 5) / WIDTH) do
            for i = floor((x0 - 5) / WIDTH), floor((x1 - 5) / WIDTH) do
                for j = floor((y0 + 1) / HEIGHT), floor((y1 + 1) / HEIGHT) do
                    if y0 < centres_around(i, j, k).highest + CLEAR_OF_FLUID then
                        return false
                    end
                end
            end
        end
        return y0 >= lava_top
    end

    return function(x, y, z, density)
        if y < lava_top then
            return lava
        end
        local centres = centres_around(
            floor((x - 5) / WIDTH), floor((y + 1) / HEIGHT), floor((z - 5) / WIDTH))
        return y >= centres.highest + CLEAR_OF_FLUID and air or contested(centres, x, y, z, density)
    end, is_dry
end

return aquifer

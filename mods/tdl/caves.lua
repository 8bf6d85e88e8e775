-- Winding tunnels: the places where two noises are both near zero.

local path = ...
local noise = dofile(path .. "/noise.lua")

local floor, min, max = math.floor, math.min, math.max

-- The noises are sampled this many nodes apart and interpolated in between.
local STEP = 4
-- Rock left between a cave and the lowest ground beside it, in nodes.
local ROOF = 6
-- Tunnels break the surface only in a few clearings, well away from water.
local MOUTH_SPREAD, MOUTH_THRESHOLD, MOUTH_SHORE_METRES = 40, 0.85, 60
-- Tunnels are wider than tall, and run more across than down.
local FLATTENING = 1.5

local caves = {
    -- Nodes below the ground at which caves end, so that deeper chunks are plain stone.
    DEPTH = 160,
}

local function corners(field, at, row, layer)
    return field[at], field[at + 1], field[at + row], field[at + row + 1],
        field[at + layer], field[at + layer + 1], field[at + layer + row],
        field[at + layer + row + 1]
end

local function nears_zero(radius, a, b, c, d, e, f, g, h)
    return min(a, b, c, d, e, f, g, h) < radius and max(a, b, c, d, e, f, g, h) > -radius
end

-- The values at the bottom and the top of a cell, at (u, v) across it.
local function ends(u, v, a, b, c, d, e, f, g, h)
    a, c, e, g = a + (b - a) * u, c + (d - c) * u, e + (f - e) * u, g + (h - g) * u
    return a + (c - a) * v, e + (g - e) * v
end

---@param settings table
---@param seed integer
---@param metres_per_node number
function caves.new(settings, seed, metres_per_node)
    local radius = settings.cave_amount
    local frequency = 1 / max(2 * STEP, settings.cave_size / metres_per_node)
    local first, second = {}, {}
    local system = {}

    ---Whether a tunnel may open to the sky at a dry column this many metres from water.
    function system.allows_mouth(x, z, shore)
        return radius > 0 and shore > max(MOUTH_SHORE_METRES, 3 * metres_per_node)
            and noise.value2(seed + 3, x / MOUTH_SPREAD, z / MOUTH_SPREAD) > MOUTH_THRESHOLD
    end

    local function sample(minp, row, rows, layers)
        for at = 0, row * rows * layers - 1 do
            local x = (minp.x + at % row * STEP) * frequency
            local z = (minp.z + floor(at / row) % rows * STEP) * frequency
            local y = (minp.y + floor(at / (row * rows)) * STEP) * frequency * FLATTENING
            first[at + 1] = noise.value3(seed + 1, x, y, z)
            second[at + 1] = noise.value3(seed + 2, x + 0.5, y + 0.5, z + 0.5)
        end
    end

    local function roof_of(plot, index)
        local ground, width = plot.ground_y, plot.width
        if plot.mouth[index] then
            return ground[index]
        end
        return min(ground[index], ground[index - 1], ground[index + 1],
            ground[index - width], ground[index + width]) - ROOF
    end

    local function carve_cell(plot, hollow, at, row, layer, x0, y0, z0)
        for n = 0, STEP * STEP - 1 do
            local dx, dz = n % STEP, floor(n / STEP)
            local index = plot.index(x0 + dx, z0 + dz)
            local a0, a1 = ends(dx / STEP, dz / STEP, corners(first, at, row, layer))
            local b0, b1 = ends(dx / STEP, dz / STEP, corners(second, at, row, layer))
            local bottom = max(y0, plot.ground_y[index] - caves.DEPTH)
            for y = bottom, min(y0 + STEP - 1, roof_of(plot, index)) do
                local t = (y - y0) / STEP
                local a, b = a0 + (a1 - a0) * t, b0 + (b1 - b0) * t
                if a * a + b * b < radius * radius then
                    hollow(x0 + dx, y, z0 + dz)
                end
            end
        end
    end

    ---Calls hollow(x, y, z) for each cave node of a chunk that stands on a plot.
    function system.carve(plot, minp, maxp, hollow)
        local top = min(maxp.y, plot.highest_ground_y)
        if radius == 0 or top < minp.y then
            return
        end
        local row, rows = (maxp.x - minp.x + 1) / STEP + 1, (maxp.z - minp.z + 1) / STEP + 1
        local layer, layers = row * rows, floor((top - minp.y) / STEP) + 2
        sample(minp, row, rows, layers)
        for at = 1, layer * (layers - 1) do
            local ix, iz = (at - 1) % row, floor((at - 1) / row) % rows
            if ix < row - 1 and iz < rows - 1
                and nears_zero(radius, corners(first, at, row, layer))
                and nears_zero(radius, corners(second, at, row, layer)) then
                carve_cell(plot, hollow, at, row, layer, minp.x + ix * STEP,
                    minp.y + floor((at - 1) / layer) * STEP, minp.z + iz * STEP)
            end
        end
    end

    return system
end

return caves

-- Density nodes that spare evaluations of their argument. None depends on the order of calls.

local import = ...
local apart = import("apart")
local memo = import("memo")

local floor, min, max = math.floor, math.min, math.max
local band, rshift = bit.band, bit.rshift

local types = {}

local function argument_of(node, compiler)
    return compiler.density(node:get("argument"))
end

function types.interpolated(node, compiler)
    local argument = argument_of(node, compiler).at
    local width, height = compiler.world.cell_width, compiler.world.cell_height
    local corner = memo(32, 64, 4, function(i, j, k)
        return (argument(i * width, j * height, k * width))
    end)

    -- The corners of the last cell, in x, then z, then y order, and its nodes if it was spread.
    local cell, nodes = {i = 0.5, j = 0.5, k = 0.5, 0, 0, 0, 0, 0, 0, 0, 0}, {}

    local function load(i, j, k)
        for n = 0, 7 do
            cell[n + 1] = corner(i + band(n, 1), j + rshift(n, 2), k + band(rshift(n, 1), 1))
        end
        cell.i, cell.j, cell.k = i, j, k
    end

    local enter = apart.interpreted(function(x, y, z)
        local i, j, k = floor(x / width), floor(y / height), floor(z / width)
        if j ~= cell.j or i ~= cell.i or k ~= cell.k then
            load(i, j, k)
        end
    end)

    -- The value at the bottom of the cell, and its rise over one node.
    local function line(u, w)
        local a, b = cell[1] + (cell[2] - cell[1]) * u, cell[3] + (cell[4] - cell[3]) * u
        local c, d = cell[5] + (cell[6] - cell[5]) * u, cell[7] + (cell[8] - cell[7]) * u
        a, c = a + (b - a) * w, c + (d - c) * w
        return a, (c - a) / height
    end

    local function at(x, y, z)
        enter(x, y, z)
        local bottom, rise = line(x % width / width, z % width / width)
        return bottom + rise * (y % height)
    end

    -- Four nodes at a time: a cell's height is a multiple of that.
    local function spread()
        for n = 0, width * width * height - 1, 4 do
            local column = floor(n / height)
            local row, y = floor(column / width), n - column * height
            local bottom, rise = line((column - row * width) / width, row / width)
            nodes[n + 1], nodes[n + 2] = bottom + rise * y, bottom + rise * (y + 1)
            nodes[n + 3], nodes[n + 4] = bottom + rise * (y + 2), bottom + rise * (y + 3)
        end
    end

    local function limits()
        local a, b, c, d = cell[1], cell[2], cell[3], cell[4]
        local e, f, g, h = cell[5], cell[6], cell[7], cell[8]
        return min(a, b, c, d, e, f, g, h), (max(a, b, c, d, e, f, g, h))
    end

    local function entering(action)
        return apart.interpreted(function(x, y, z)
            enter(x, y, z)
            return action()
        end)
    end

    table.insert(compiler.spreaders, entering(spread))
    return ("(n and %s[n] or %s)"):format(compiler.bind(nodes), compiler.call(at)), entering(limits)
end

function types.flat_cache(node, compiler)
    local argument = argument_of(node, compiler).at
    local quart = memo(32, 1, 32, apart.interpreted(function(i, _, k)
        return (argument(4 * i, 0, 4 * k))
    end))
    return compiler.call(function(x, z) return (quart(floor(x / 4), 0, floor(z / 4))) end, "x, z")
end

local function remembered(argument)
    local last = {x = 0.5, y = 0.5, z = 0.5, value = 0}
    return function(x, y, z)
        if x ~= last.x or y ~= last.y or z ~= last.z then
            last.value = argument(x, y, z)
            last.x, last.y, last.z = x, y, z
        end
        return last.value
    end
end

function types.cache_2d(node, compiler)
    return compiler.call(remembered(argument_of(node, compiler).at), "x, 0, z")
end

function types.cache_once(node, compiler)
    local argument = argument_of(node, compiler)
    return compiler.call(remembered(argument.at)), argument.range
end

types.cache_all_in_cell = types.cache_once

return types

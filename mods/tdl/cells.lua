-- Works out a sparse field of blocks one interpolation cell at a time, and remembers the cells.

local import = ...
local apart = import("apart")
local memo = import("memo")

local floor = math.floor

local cells = {}

---Returns a function that gives a density at each node of the cell with this low corner, in
---y, then x, then z order. The array is reused.
---@param land table from land.new
---@param density tdl.Density
function cells.sampler(land, density)
    local at, values, xs, ys, zs = density.at, {}, cells.offsets(land)
    local function evaluate(x, y, z)
        for n = 1, #xs do
            values[n] = at(x + xs[n], y + ys[n], z + zs[n], n)
        end
    end
    return apart.interpreted(function(x, y, z)
        for n = 1, #density.spreaders do
            density.spreaders[n](x, y, z)
        end
        evaluate(x, y, z)
        return values
    end)
end

---@return integer[] xs of each node from its cell's low corner
---@return integer[] ys
---@return integer[] zs
function cells.offsets(land)
    local width, height, xs, ys, zs = land.cell_width, land.cell_height, {}, {}, {}
    for n = 0, width * width * height - 1 do
        local column = floor(n / height)
        xs[n + 1], ys[n + 1], zs[n + 1] = column % width, n % height, floor(column / width)
    end
    return xs, ys, zs
end

---@param land table from land.new
---@param fill fun(x, y, z, blocks: table): boolean gives each node of the cell with this low
---corner a block or false, and says whether any has a block
---@return fun(x, z, top, bottom): integer[], tdl.Block[], integer column the y and block of
---what a column holds, from the top down, and how many; the arrays are reused
function cells.field(land, fill)
    local width, height = land.cell_width, land.cell_height
    local size, scratch, ys, blocks = width * width * height, {}, {}, {}

    local cell_at = memo(32, 64, 4, apart.interpreted(function(i, j, k)
        return fill(i * width, j * height, k * width, scratch) and {unpack(scratch, 1, size)}
    end))

    local function collect(cell, base, top, bottom, count)
        for y = top, bottom, -1 do
            if cell[base + y] then
                count = count + 1
                ys[count], blocks[count] = y, cell[base + y]
            end
        end
        return count
    end

    return function(x, z, top, bottom)
        local i, k, count = floor(x / width), floor(z / width), 0
        local base = 1 + height * (x - i * width + width * (z - k * width))
        for j = floor(top / height), floor(bottom / height), -1 do
            local cell, y = cell_at(i, j, k), j * height
            if cell then
                count = collect(cell, base - y, math.min(top, y + height - 1), math.max(bottom, y),
                    count)
            end
        end
        return ys, blocks, count
    end
end

return cells

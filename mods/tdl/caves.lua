-- Finds the hollows of a column: where the density is not positive and the aquifer leaves room.

local import = ...
local aquifer = import("aquifer")
local cells = import("cells")

local min, max = math.min, math.max

-- The ways in which a fluid can run.
local OUTFLOWS = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}

local caves = {}

---@class tdl.Hollows runs of one block, from the top down; the arrays are reused
---@field count integer
---@field top integer[]
---@field bottom integer[]
---@field block tdl.Block[]

---@param land table from land.new
function caves.new(land)
    local density, range = land.router.final_density.at, land.router.final_density.range
    local enabled, fill, is_dry = land.settings.cave_amount > 0, aquifer.new(land)
    local min_y, air = land.layout.min_y, land.air
    local hollows = {count = 0, top = {}, bottom = {}, block = {}}

    local function hollow_at(x, y, z)
        local value = density(x, y, z)
        return value <= 0 and fill(x, y, z, value)
    end

    -- The aquifer's barriers have gaps. Rock plugs them, so that nothing flows as land loads.
    local function is_plugged(x, y, z, fluid)
        for _, step in ipairs(OUTFLOWS) do
            if (hollow_at(x + step[1], y + step[2], z + step[3]) or fluid) ~= fluid then
                return true
            end
        end
        return false
    end

    local sample, xs, ys, zs = cells.sampler(land, land.router.final_density), cells.offsets(land)

    local function carve(values, blocks)
        local least = 1
        for n = 1, #values do
            blocks[n], least = values[n] <= 0 and air, min(least, values[n])
        end
        return least <= 0
    end

    local function flood(x0, y0, z0, values, blocks)
        for n = 1, #values do
            if blocks[n] then
                local x, y, z = x0 + xs[n], y0 + ys[n], z0 + zs[n]
                local block = fill(x, y, z, values[n])
                blocks[n] = block and (block == air or not is_plugged(x, y, z, block)) and block
            end
        end
    end

    local column = cells.field(land, function(x, y, z, blocks)
        local values = (not range or range(x, y, z) <= 0) and sample(x, y, z)
        local is_hollow = values and carve(values, blocks)
        if is_hollow and not is_dry(x, y, z, x + xs[#xs], y + ys[#ys], z + zs[#zs]) then
            flood(x, y, z, values, blocks)
        end
        return is_hollow
    end)

    local function gather(levels, blocks, count, fluid_top)
        local runs = 0
        for n = 1, count do
            local y, block = levels[n], blocks[n]
            if block == air or y <= fluid_top then
                if runs == 0 or hollows.bottom[runs] ~= y + 1 or hollows.block[runs] ~= block then
                    runs = runs + 1
                    hollows.top[runs], hollows.block[runs] = y, block
                end
                hollows.bottom[runs] = y
            end
        end
        return runs
    end

    ---@param plot tdl.Plot
    ---@return tdl.Hollows hollows those from `top` down to `bottom`
    return function(plot, x, z, top, bottom)
        local index = plot.index(x, z)
        top, bottom = min(top, plot.roof_y[index]), max(bottom, min_y + 1)
        hollows.count = 0
        if enabled and top >= bottom then
            local levels, blocks, count = column(x, z, top, bottom)
            hollows.count = count > 0 and gather(levels, blocks, count, plot.brim_y[index]) or 0
        end
        return hollows
    end
end

return caves

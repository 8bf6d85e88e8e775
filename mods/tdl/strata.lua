-- Fills one column of a box: density, then the aquifer, then veins and surface rules.

local import = ...
local biomes = import("rules/biomes")
local lands = import("land")
local noise = import("noise")
local site_store = import("site_store")
local veins = import("veins")

local floor, min, max, random = math.floor, math.min, math.max, noise.random

local NO_WATER = lands.NO_WATER
-- Far tiles show these nodes, and know nothing of veins.
local VEIN_COVER = 2

local strata = {}

---@class tdl.Box nodes being generated, in an array with x, then y, then z ascending
---@field minp table
---@field maxp table
---@field data any[] content ids, air to begin with
---@field param2 table<integer, integer> by index, where it is not 0
---@field index fun(x: integer, y: integer, z: integer): integer
---@field y_stride integer
---@field is_solid boolean? true until a node lets light through

---@param land table from land.new, with the ids of its blocks filled in
---@param hollows_in function from caves.new
---@return fun(box: tdl.Box, plot: tdl.Plot, x: integer, z: integer)
function strata.new(land, hollows_in)
    local column, block_at, features = land.surface.column, land.surface.block_at,
        land.biomes.features
    local stone, air, layout, seed = land.stone, land.air, land.layout, land.seed + 50
    local veins_in = veins.new(land)
    -- How far from a box a cave can change what is in it.
    local reach = max(land.surface.reach, biomes.MAX_FEATURE_LENGTH) + 1
    -- The column at hand, and the part of it that lies in the box.
    local at = {box = false, base = 0, stride = 0, x = 0, z = 0, low = 0, high = 0}

    local function put(y, block)
        local box, index = at.box, at.base + y * at.stride
        box.data[index] = block.id
        if block.param2 ~= 0 then
            box.param2[index] = block.param2
        end
    end

    local function fill(top, bottom, block)
        local box, base, stride = at.box, at.base, at.stride
        local data, id = box.data, block.id
        top, bottom = min(top, at.high), max(bottom, at.low)
        for y = bottom, top do
            data[base + y * stride] = id
        end
        for y = bottom, block.param2 ~= 0 and top or bottom - 1 do
            box.param2[base + y * stride] = block.param2
        end
    end

    -- Part of a run of rock that ends at run_bottom. Its node at y is number origin - y.
    local function dress(top, bottom, origin, run_bottom, water)
        local y, last = min(top, at.high), max(bottom, at.low)
        while y >= last do
            column.limit = last
            local block = block_at(at.x, y, at.z, origin - y, y - run_bottom + 1, water)
            fill(y, column.limit, block or stone)
            y = column.limit - 1
        end
    end

    -- Veins count as rock and no rule replaces them, so writing them last changes nothing.
    local function add_veins(top, bottom)
        top, bottom = min(top, at.high, column.ground_y - VEIN_COVER), max(bottom, at.low)
        if layout.veins and top >= bottom then
            local ys, blocks, count = veins_in(at.x, at.z, top, bottom)
            for n = 1, count do
                put(ys[n], blocks[n])
            end
        end
    end

    local function grow(feature, y, last, direction)
        for n, layer in ipairs(feature.layers) do
            local draw = random(seed + 0x100000 * n, at.x, y, at.z)
            local length = layer.least + floor(draw * draw * (layer.most - layer.least + 1))
            for _ = 1, layer.block ~= air and length or 0 do
                if y >= at.low and y <= at.high and (last - y) * direction >= 0 then
                    put(y, layer.block)
                end
                y = y + direction
            end
        end
    end

    -- Perhaps grows something from the air node at `first` towards `last`.
    local function decorate(side, first, last, direction)
        local choices = features[column.biome_at(first)]
        local draw = random(seed + direction, at.x, first, at.z)
        for n = 1, choices and #choices[side] or 0 do
            draw = draw - choices[side][n].chance
            if draw < 0 then
                grow(choices[side][n], first, last, direction)
                break
            end
        end
    end

    local function add_hollow(hollows, n)
        local top, bottom = hollows.top[n], hollows.bottom[n]
        if top < at.low or bottom > at.high then
            return
        end
        fill(top, bottom, hollows.block[n])
        at.box.is_solid = false
        if hollows.block[n] == air then
            if top < column.ground_y and (n == 1 or hollows.bottom[n - 1] > top + 1) then
                decorate("ceiling", top, bottom, -1)
            end
            if n == hollows.count or hollows.top[n + 1] < bottom - 1 then
                decorate("floor", bottom, top, 1)
            end
        end
    end

    -- Fluid hands the counts of the rock over it on, so the search goes up until it finds air,
    -- the ground, or so much rock that they no longer matter.
    local function find_hollows(plot, x, z)
        local top, hollows = at.high
        repeat
            top = top + reach
            hollows = hollows_in(plot, x, z, top, at.low - reach)
        until hollows.count == 0 or hollows.block[1] == air or top - hollows.top[1] >= reach
        return hollows
    end

    local function walk(hollows, ground_y, surface_water)
        local top, above, water = ground_y, 0, surface_water
        for n = 1, hollows.count + 1 do
            local bottom = n <= hollows.count and hollows.top[n] + 1 or layout.min_y
            if top >= bottom then
                -- Past the reach, a run goes on as if no cave lay above it.
                local far = n > 1 and top - reach + 1 or top
                dress(top, max(bottom, far + 1), top + above + 1, bottom, water)
                dress(far, bottom, ground_y + 1, bottom, surface_water)
                above = above + top - bottom + 1
                if far >= bottom then
                    above, water = ground_y - bottom + 1, surface_water
                end
                add_veins(top, bottom)
            end
            if n <= hollows.count then
                add_hollow(hollows, n)
                if hollows.block[n] == air then
                    above, water = 0, NO_WATER
                elseif water == NO_WATER then
                    water = hollows.top[n] + 1
                end
                top = hollows.bottom[n] - 1
            end
        end
    end

    return function(box, plot, x, z)
        local index = plot.index(x, z)
        local ground_y, water_y = plot.ground_y[index], plot.water_y[index]
        at.box, at.base, at.stride, at.x, at.z = box, box.index(x, 0, z), box.y_stride, x, z
        at.low, at.high = box.minp.y, box.maxp.y
        fill(water_y, ground_y + 1, plot.water[index])
        if ground_y < at.high or at.low < layout.min_y then
            box.is_solid = false
        end
        if ground_y >= at.low then
            local hollows = find_hollows(plot, x, z)
            site_store.restore(land.terrain.site, plot.sites, index)
            column.enter(x, z, ground_y, plot.biome[index])
            walk(hollows, ground_y, water_y > ground_y and water_y + 1 or NO_WATER)
            -- A thin roof must not change the node that the column function promised.
            if hollows.count > 0 and hollows.top[1] < ground_y then
                fill(ground_y, ground_y, plot.top[index])
            end
        end
    end
end

return strata

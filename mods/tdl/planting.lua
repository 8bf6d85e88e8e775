-- Decides which decoration stands on each column of a plot, and lists their nodes.
-- Every choice is a hash of a position, so a tree is the same from either side of a border.

local import = ...
local noise = import("noise")

local floor, random = math.floor, noise.random

-- A decoration's density is evaluated once in each square of this many nodes.
local PATCH = 4
local DRAW_KIND, DRAW_SHAPE, DRAW_TURN, DRAW_SLICE, DRAW_PART = 1, 2, 3, 1000, 2000
local COS, SIN = {[0] = 1, 0, -1, 0}, {[0] = 0, 1, 0, -1}
-- For each facedir, the one that it becomes after a quarter turn about y.
local TURNED_FACEDIR = {}
for facedir = 0, 23 do
    local axis, spin = floor(facedir / 4), facedir % 4
    local turned_axis = ({[0] = 0, 3, 4, 2, 1, 5})[axis]
    TURNED_FACEDIR[facedir] = 4 * turned_axis + (spin + (axis == 5 and 3 or 1)) % 4
end

local function density_at(density, seed, x, z)
    local sum, weight, frequency = 0, density.scale, 1 / (density.spread or 1)
    for octave = 1, density.octaves do
        local value = noise.value2(seed + 31 * density.seed + octave, x * frequency, z * frequency)
        sum = sum + weight * (density.absolute and math.abs(value) or value)
        weight, frequency = weight * density.persistence, frequency * density.lacunarity
    end
    return math.max(0, density.offset + sum)
end

local function has_neighbours(decoration, plot, index)
    local count = 0
    for dz = -1, 1 do
        for dx = -1, 1 do
            local other = index + dz * plot.width + dx
            local wet = plot.water_y[other] > plot.ground_y[other]
            local name = (wet and plot.water or plot.top)[other].name
            local y = wet and plot.water_y[other] or plot.ground_y[other]
            local rise = y - plot.ground_y[index]
            if other ~= index and (rise == 0 or rise == 1) and decoration.spawn_by[name] then
                count = count + 1
            end
        end
    end
    return count >= decoration.neighbours
end

local function param2_of(part, turns, draw)
    local param2 = part.param2
    if (part.param2_max or 0) > param2 then
        return param2 + floor(draw * (part.param2_max - param2 + 1))
    end
    for _ = 1, part.facedir and turns or 0 do
        param2 = TURNED_FACEDIR[param2] or param2
    end
    return param2
end

local planting = {}

---@param decorations table[] from decorations.collect
---@param seed integer
---@param altitude_of fun(y: integer): integer
---@return fun(plot: table) plant fills plot.plants and raises plot.shade_y and plot.top_y
function planting.new(decorations, seed, altitude_of)
    local suited = {}

    local function suited_to(biome, top)
        local list = {}
        for _, decoration in ipairs(decorations) do
            local in_biome = not decoration.biomes or decoration.biomes[biome.name]
            list[#list + 1] = in_biome and decoration.place_on[top.name] and decoration or nil
        end
        suited[biome] = suited[biome] or {}
        suited[biome][top] = list
        return list
    end

    -- The densities of a surface's decorations in one patch, summed one after another.
    local function thresholds_at(list, x, z)
        local sums, total = {}, 0
        for n, decoration in ipairs(list) do
            total = total + density_at(decoration.density, seed, x - x % PATCH, z - z % PATCH)
            sums[n] = total
        end
        return sums
    end

    local function choose(patches, biome, top, x, z)
        local list = suited[biome] and suited[biome][top] or suited_to(biome, top)
        if #list == 0 then
            return nil
        end
        local patch = floor(x / PATCH)
        patches[list] = patches[list] or {}
        local sums = patches[list][patch] or thresholds_at(list, x, z)
        patches[list][patch] = sums
        -- Where the densities add up to more than one, all of them give way alike.
        local draw = random(seed, x, z, DRAW_KIND) * math.max(1, sums[#list])
        for n = 1, draw < sums[#list] and #list or 0 do
            if draw < sums[n] then
                return list[n]
            end
        end
    end

    -- How far a part sinks for the slices left out below it; nil if its own is left out.
    local function sink_of(shape, part, x, z)
        local sink = 0
        for n = 1, shape.slices and #shape.slices or 0 do
            local slice = shape.slices[n]
            if slice.y <= part.y and random(seed, x, z, DRAW_SLICE + n) >= slice.chance then
                if slice.y == part.y then
                    return nil
                end
                sink = sink + 1
            end
        end
        return sink
    end

    local function add_node(plot, part, x, y, z, param2)
        if x < plot.x0 or x > plot.x1 or z < plot.z0 or z > plot.z1 then
            return
        end
        local index = plot.index(x, z)
        if y > plot.ground_y[index] and y > plot.water_y[index] and not plot.cleared[index] then
            local plants, used = plot.plants, #plot.plants
            plants[used + 1], plants[used + 2], plants[used + 3] = part, x, y
            plants[used + 4], plants[used + 5] = z, param2
            plot.top_y = math.max(plot.top_y, y)
            if part.shades then
                plot.shade_y[index] = math.max(plot.shade_y[index], y)
            end
        end
    end

    local function grow(plot, decoration, x, y, z)
        local shapes, turns = decoration.shapes, decoration.turns
        local shape = shapes[1 + floor(random(seed, x, z, DRAW_SHAPE) * #shapes)]
        turns = turns == "random" and floor(4 * random(seed, x, z, DRAW_TURN)) or turns % 4
        local cos, sin = COS[turns], SIN[turns]
        for n = 1, #shape do
            local part, draw = shape[n], random(seed, x, z, DRAW_PART + n)
            local sink = draw < part.chance and sink_of(shape, part, x, z)
            if sink then
                add_node(plot, part, x + part.x * cos + part.z * sin, y + part.y - sink,
                    z + part.z * cos - part.x * sin, param2_of(part, turns, draw))
            end
        end
    end

    local function fits(decoration, plot, index)
        local altitude = altitude_of(plot.ground_y[index])
        return altitude >= decoration.y_min and altitude <= decoration.y_max
            and (not decoration.spawn_by or has_neighbours(decoration, plot, index))
    end

    return function(plot)
        local reach, patches = plot.margin - 1, {}
        for z = plot.z0 - reach, plot.z1 + reach do
            patches = z % PATCH == 0 and {} or patches
            for x = plot.x0 - reach, plot.x1 + reach do
                local index = plot.index(x, z)
                if plot.water_y[index] <= plot.ground_y[index] and not plot.mouth[index]
                    and not plot.cleared[index] then
                    local decoration = choose(patches, plot.biome[index], plot.top[index], x, z)
                    if decoration and fits(decoration, plot, index) then
                        grow(plot, decoration, x, plot.ground_y[index], z)
                    end
                end
            end
        end
    end
end

return planting

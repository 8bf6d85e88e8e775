-- The crowns to expect over a cell: a mean, so that a forest is the same at every step.
-- Also runs in async states.

local abs, exp, floor, sqrt = math.abs, math.exp, math.floor, math.sqrt
local max, min = math.max, math.min

-- The variance of an octave of value noise, and the mean and variance of its magnitude.
local VARIANCE, MEAN_MAGNITUDE, MAGNITUDE_VARIANCE = 0.2, 0.38, 0.06
-- Where crowns overlap, a closed canopy reaches this much above and below its mean crown.
local CROWDING = 0.14
-- Clients draw a whole share as a known shape, and any less as trees of many heights.
local MOST_SHARE = 0.995

---What a column function can tell of the column that it sampled last.
---@class Habitat
---@field here fun(): string?, string, integer, integer, integer? its biome, or nil if nothing may
---grow; its soil; its height; the height that decorations go by; and the param2 of tinted leaves
---@field roof (fun(x, z, step): string?, integer, integer, integer)? rock that hangs over it: a
---node, its param2, and the lowest and highest y
---@field octave fun(density: NoiseParams, octave: integer, x: number, z: number): number

---Returns the leaves, their param2, the share of the cell from 0 to 1, and the heights of the
---lowest and highest; nothing without trees, and no share for rock. It follows the sample of
---the same cell.
---@alias Canopy fun(x: integer, z: integer, step: integer): string?, integer, number?, ...

local canopy = {}

-- Octaves finer than the cell would only add speckle, so they count as an even scatter about
-- the rest. That keeps the mean of a density that is cut off at zero.
local function mean_density(density, octave_at, x, z, step)
    local mean, variance, weight, frequency = density.offset, 0, density.scale, 1
    for octave = 1, density.octaves do
        local across, along = frequency / density.spread.x, frequency / density.spread.y
        if step * across <= 1 then
            local value = octave_at(density, octave, x * across, z * along)
            mean = mean + weight * (density.absolute and abs(value) or value)
        elseif density.absolute then
            mean, variance = mean + weight * MEAN_MAGNITUDE,
                variance + weight * weight * MAGNITUDE_VARIANCE
        else
            variance = variance + weight * weight * VARIANCE
        end
        weight, frequency = weight * density.persistence, frequency * density.lacunarity
    end
    local scatter = sqrt(3 * variance)
    return abs(mean) < scatter and (mean + scatter) ^ 2 / (4 * scatter) or max(0, mean)
end

-- The trees of one biome and soil, each with the place of the first that has the same leaves.
local function stand_of(trees, biome, soil)
    local stand, firsts = {kin = {}, shares = {}}, {}
    for _, tree in ipairs(trees) do
        if tree.place_on[soil] and (not tree.biomes or tree.biomes[biome]) then
            stand[#stand + 1] = tree
            firsts[tree.leaves] = firsts[tree.leaves] or #stand
            stand.kin[#stand] = firsts[tree.leaves]
        end
    end
    return stand
end

-- Trees stand at random, so a kind leaves exp(-density × area) of the ground open. Taller ones
-- hide those below. Returns the commonest, the share, and the mean bottom and top.
local function cover_of(stand, octave_at, x, z, step, altitude)
    local shares, open, bottom, top, most = stand.shares, 1, 0, 0, 1
    for index = 1, #stand do
        local tree, kin = stand[index], stand.kin[index]
        shares[index] = 0
        if altitude >= tree.y_min and altitude <= tree.y_max then
            local density, plot = mean_density(tree.density, octave_at, x, z, step), tree.plot
            density = plot and density * plot > 1 and floor(density * plot) / plot or density
            local seen = open * (1 - exp(-density * tree.area))
            open, bottom, top = open - seen, bottom + seen * tree.bottom, top + seen * tree.top
            shares[kin] = shares[kin] + seen
            most = shares[kin] > shares[most] and kin or most
        end
    end
    return open < 1 and stand[most], 1 - open, bottom / (1 - open), top / (1 - open)
end

---@param trees Tree[] tallest first
---@param habitat Habitat
---@return Canopy
function canopy.new(trees, habitat)
    local stands = {}
    return function(x, z, step)
        if habitat.roof then
            local rock, param2, bottom, top = habitat.roof(x, z, step)
            if rock then
                return rock, param2, nil, bottom, top
            end
        end
        local biome, soil, ground, altitude, tint = habitat.here()
        if not biome then
            return nil
        end
        stands[biome] = stands[biome] or {}
        local stand = stands[biome][soil] or stand_of(trees, biome, soil)
        stands[biome][soil] = stand
        local tree, share, bottom, top = cover_of(stand, habitat.octave, x, z, step, altitude)
        if not tree then
            return nil
        end
        return tree.leaves, tree.tinted and tint or tree.param2, min(share, MOST_SHARE),
            ground + bottom * (1 - CROWDING * share) + 0.5,
            ground + top * (1 + CROWDING * share) + 0.5
    end
end

return canopy

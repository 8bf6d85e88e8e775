-- The 3D biomes: which is nearest to the climate of each 4 x 4 x 4 cell, and what grows in it.

local import = ...
local apart = import("apart")
local json = import("json")
local memo = import("memo")

local floor, max = math.floor, math.max

local MAX_ENTRIES = 1024
local STRIP = 16
-- Stands for whichever biome of the game lies on the ground above.
local SURFACE = "tdl:surface"
-- Each parameter that is the same all down a column, and its key in the router.
local AXES = {
    {"temperature", "temperature"}, {"humidity", "vegetation"}, {"continentalness", "continents"},
    {"erosion", "erosion"}, {"weirdness", "ridges"},
}

local biomes = {MAX_FEATURE_LENGTH = 12}

local function quantised(value)
    return (math.modf(value * 10000))
end

local function read_span(cursor)
    local ends = json.is_list(cursor.value) and cursor:list() or {cursor, cursor}
    cursor:expect(#ends == 2, "a number or [min, max]")
    local least = ends[1]:number(-2, 2)
    return {quantised(least), quantised(ends[2]:number(least, 2))}
end

local function gap_squared(span, value)
    local gap = max(0, span[1] - value, value - span[2])
    return gap * gap
end

local function read_entry(cursor)
    local parameters, name = cursor:get("parameters"), cursor:get("biome"):name()
    local entry = {
        name = name ~= SURFACE and name, depth = read_span(parameters:get("depth")),
        offset = quantised(parameters:get("offset"):number(0, 1)),
    }
    for index, axis in ipairs(AXES) do
        entry[index] = read_span(parameters:get(axis[1]))
    end
    return entry
end

---@class tdl.Feature a column of nodes that stands on a cave's floor or hangs from its ceiling
---@field chance number
---@field layers {block: tdl.Block, least: integer, most: integer}[] from the rock outwards

local function read_feature(cursor, blocks)
    local feature, length = {chance = cursor:get("chance"):number(0, 1), layers = {}}, 0
    for _, layer in ipairs(cursor:get("layers"):list(1)) do
        local least = layer:get("min"):integer(0, biomes.MAX_FEATURE_LENGTH)
        local most = layer:get("max"):integer(least, biomes.MAX_FEATURE_LENGTH)
        table.insert(feature.layers, {block = blocks.read(layer), least = least, most = most})
        length = length + most
    end
    cursor:expect(length <= biomes.MAX_FEATURE_LENGTH,
        ("at most %d nodes long"):format(biomes.MAX_FEATURE_LENGTH))
    return feature
end

local function read_features(file, blocks)
    local features = {floor = {}, ceiling = {}}
    for side, list in pairs(features) do
        for index, cursor in ipairs(file and file:find(side) and file:get(side):list() or {}) do
            list[index] = read_feature(cursor, blocks)
        end
    end
    return features
end

---@param world table files, router and blocks
---@param root tdl.Cursor a biome source
function biomes.compile(world, root)
    root:get("type"):choose({multi_noise = true})
    local preset = root:find("preset")
    local list = (preset and world.files.follow("preset", preset) or root):get("biomes")
    local router, entries, features = world.router, {}, {}
    list:expect(#list:list(1) <= MAX_ENTRIES, ("at most %d long"):format(MAX_ENTRIES))
    for index, cursor in ipairs(list:list()) do
        entries[index] = read_entry(cursor)
        local name = entries[index].name
        if name and not features[name] then
            local file = world.files.find(("biome/%s.json"):format(cursor:get("biome"):id()))
            features[name] = read_features(file, world.blocks)
        end
    end

    -- Every entry's distance from a column's climate, depth aside.
    local distances_at = memo(32, 1, 32, apart.call(function(i, _, k)
        local distances = {}
        for index, entry in ipairs(entries) do
            distances[index] = entry.offset * entry.offset
        end
        for n, axis in ipairs(AXES) do
            local value = quantised(router[axis[2]].at(4 * i, 0, 4 * k))
            for index, entry in ipairs(entries) do
                distances[index] = distances[index] + gap_squared(entry[n], value)
            end
        end
        return distances
    end))

    -- The first of equals wins.
    local function nearest(distances, depth)
        local best, least = 1, math.huge
        for index = 1, #entries do
            local distance = distances[index] + gap_squared(entries[index].depth, depth)
            if distance < least then
                best, least = index, distance
            end
        end
        return entries[best].name
    end

    -- The biomes of STRIP cells, one over another, and where the run of each begins.
    local strip_at = memo(32, 8, 4, apart.call(function(i, strip, k)
        local distances, names, starts, last = distances_at(i, 0, k), {}, {}, nil
        for n = 1, STRIP do
            local j = strip * STRIP + n - 1
            local depth = quantised(router.depth.at(4 * i, 4 * j, 4 * k))
            names[n] = depth == last and names[n - 1] or nearest(distances, depth)
            starts[n] = names[n] == names[n - 1] and starts[n - 1] or j
            last = depth
        end
        return {names = names, starts = starts}
    end))

    return {
        ---@type table<string, {floor: tdl.Feature[], ceiling: tdl.Feature[]}>
        features = features,
        ---A cell's biome, false for the surface's, and a j down to which it stays the same.
        run_at = function(i, j, k)
            local strip, n = strip_at(i, floor(j / STRIP), k), j % STRIP + 1
            return strip.names[n], strip.starts[n]
        end,
    }
end

return biomes

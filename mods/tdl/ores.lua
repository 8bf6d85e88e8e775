-- The game's ores. The engine's placer knows only true heights, at which land far above the
-- sea would have none, so here an ore's y is measured from the ground.

local import = ...
local climate = import("climate")
local json = import("json")
local noise = import("noise")
local palette = import("palette")

local floor, min, max = math.floor, math.min, math.max

-- A cluster lies within one cube of this edge, so no chunk needs to know of another's.
local BLOCK = 16
local MAP_LIMIT = 31000
-- Ground counts as no higher than this, so that a mountain has ore near its skin.
local HIGHEST_GROUND = 24
-- Where a game's world has a floor, all deeper rock counts as this far over it.
local OVER_FLOOR = 8
-- Far tiles show the top two nodes, and a blob of dirt in the rock would thicken the soil.
local COVER, BLOB_COVER = 2, 8

local ores = {}

local function describe(game, definition)
    local name, kind = palette.resolve(game, definition.ore), definition.ore_type or "scatter"
    -- A spring in a cave's wall would flood it.
    if not name or kind ~= "scatter" and kind ~= "blob"
        or (game.registered_nodes[name].liquidtype or "none") ~= "none" then
        return nil
    end
    return {
        name = name, param2 = definition.ore_param2 or 0, is_blob = kind == "blob",
        wherein = palette.node_set(game, definition.wherein),
        biomes = palette.biome_set(game, definition.biomes),
        clusters = BLOCK ^ 3 / max(1, definition.clust_scarcity or 1),
        count = definition.clust_num_ores or 1,
        size = max(1, min(BLOCK, floor(definition.clust_size or 1))),
        y_min = definition.y_min or -MAP_LIMIT, y_max = definition.y_max or MAP_LIMIT,
    }
end

---@param game table `core`
---@return table[] ores blobs first, in an order that is the same on every run
function ores.collect(game)
    local list = {}
    for _, definition in pairs(game.registered_ores) do
        local ore = describe(game, definition)
        if ore then
            ore.key = (ore.is_blob and "a" or "b") .. json.write(ore)
            list[#list + 1] = ore
        end
    end
    table.sort(list, function(a, b) return a.key < b.key end)
    return list
end

-- The nodes of a cluster's cube, each with the chance that it is ore.
local function spots_of(ore)
    local spots, size = {}, ore.size
    for n = 0, size ^ 3 - 1 do
        local x, y, z = n % size, floor(n / size) % size, floor(n / size ^ 2)
        local middle = (size - 1) / 2
        local out = math.sqrt((x - middle) ^ 2 + (y - middle) ^ 2 + (z - middle) ^ 2) / (size / 2)
        local chance = ore.is_blob and 3 * (1.05 - out) or ore.count / size ^ 3
        spots[#spots + 1] = chance > 0 and {x = x, y = y, z = z, chance = chance} or nil
    end
    return spots
end

-- A cheap stream of numbers in [0, 1), started from a hash (Numerical Recipes' generator).
local function advance(draw)
    draw = draw * 1664525 + 1013904223 / 2 ^ 32
    return draw - floor(draw)
end

local function add_cluster(box, plot, ore, x0, y0, z0, draw)
    local data, spots, wherein, ground_y = box.data, ore.spots, ore.wherein, plot.ground_y
    for n = 1, #spots do
        local spot = spots[n]
        draw = advance(draw)
        if draw < spot.chance then
            local x, y, z = x0 + spot.x, y0 + spot.y, z0 + spot.z
            local index = box.index(x, y, z)
            if wherein[data[index]] and y <= ground_y[plot.index(x, z)] - ore.cover then
                data[index] = ore.id
                if ore.param2 ~= 0 then
                    box.param2[index] = ore.param2
                end
            end
        end
    end
    return draw
end

---@param list table[] from ores.collect
---@param land table from land.new
---@param id_of fun(name: string): any
---@return fun(box: tdl.Box, plot: tdl.Plot) place for a box of whole mapblocks
function ores.new(list, land, id_of)
    local kinds, lowest = {}, land.layout.min_y + OVER_FLOOR
    for index, ore in ipairs(list) do
        local kind = setmetatable({
            id = id_of(ore.name), spots = spots_of(ore), wherein = {}, param2 = ore.param2,
            seed = land.seed + noise.seed_of(ore.key),
            cover = ore.is_blob and ore.wherein[land.stone.name] and BLOB_COVER or COVER,
        }, {__index = ore})
        for name in pairs(ore.wherein) do
            kind.wherein[id_of(name)] = true
        end
        kinds[index] = kind
    end

    local function scatter(box, plot, ore, x0, y0, z0, shift)
        local draw, room = noise.random(ore.seed, x0, y0, z0), BLOCK - ore.size + 1
        for _ = 1, floor(ore.clusters + draw) do
            draw = advance(draw)
            local place = floor(draw * room * room * room)
            local x, z = x0 + place % room, z0 + floor(place / room) % room
            local y = y0 + floor(place / (room * room))
            local height, index = max(lowest, y + shift), plot.index(x, z)
            if height >= ore.y_min and height <= ore.y_max and y <= plot.ground_y[index]
                and (not ore.biomes or ore.biomes[plot.biome[index].name]) then
                draw = add_cluster(box, plot, ore, x, y, z, draw)
            end
        end
    end

    local function fill_stack(box, plot, x, z)
        local ground_y = land.site_at(x + BLOCK / 2, z + BLOCK / 2).ground
        local shift = min(HIGHEST_GROUND, climate.altitude(ground_y - land.settings.sea_level))
            - ground_y
        for y = box.minp.y, min(box.maxp.y, plot.top_y), BLOCK do
            for _, ore in ipairs(kinds) do
                if max(lowest, y + shift) <= ore.y_max
                    and max(lowest, y + shift + BLOCK) >= ore.y_min then
                    scatter(box, plot, ore, x, y, z, shift)
                end
            end
        end
    end

    return function(box, plot)
        for z = box.minp.z, box.maxp.z, BLOCK do
            for x = box.minp.x, box.maxp.x, BLOCK do
                fill_stack(box, plot, x, z)
            end
        end
    end
end

return ores

-- Copies what the column function needs of the game's nodes and biomes into plain data.

-- Each role takes the first of its names that the game has, or else another role's node.
local ROLES = {
    {role = "stone", "mapgen_stone", "mcl_core:stone"},
    {role = "water", "mapgen_water_source", "mcl_core:water_source"},
    {role = "river_water", otherwise = "water", "mapgen_river_water_source"},
    {role = "dirt", otherwise = "stone", "mapgen_dirt", "mcl_core:dirt"},
    {role = "grass", otherwise = "dirt", "mapgen_dirt_with_grass", "mcl_core:dirt_with_grass"},
    {role = "sand", otherwise = "dirt", "mapgen_sand", "mcl_core:sand"},
    {role = "gravel", otherwise = "stone", "mapgen_gravel", "mcl_core:gravel"},
    {role = "snow", otherwise = "stone", "mapgen_snowblock", "mcl_core:snowblock"},
}
local MAP_LIMIT = 31000

local palette = {}

---The registered name of a node or alias; nil if the game has neither.
---@param game table with the engine's registered_nodes and registered_aliases
---@param name any
---@return string?
function palette.resolve(game, name)
    name = game.registered_aliases[name] or name
    return game.registered_nodes[name] and name or nil
end

-- For a game with no map generator aliases at all.
local function first_node_drawn_as(game, drawtype)
    local first
    for name, node in pairs(game.registered_nodes) do
        if (node.drawtype or "normal") == drawtype and (not first or name < first) then
            first = name
        end
    end
    return first or "air"
end

local function nodes_by_role(game)
    local nodes = {}
    for _, rule in ipairs(ROLES) do
        local name
        for _, candidate in ipairs(rule) do
            name = name or palette.resolve(game, candidate)
        end
        nodes[rule.role] = name or nodes[rule.otherwise]
            or first_node_drawn_as(game, rule.role == "water" and "liquid" or "normal")
    end
    return nodes
end

local function plain_biomes(nodes)
    local function biome(name, heat, humidity, top, filler, y_min, y_max)
        return {
            name = name, heat_point = heat, humidity_point = humidity, y_min = y_min, y_max = y_max,
            node_top = top, depth_top = 1, node_filler = filler, depth_filler = 3,
        }
    end
    return {
        biome("tdl:grassland", 50, 40, nodes.grass, nodes.dirt, 1, MAP_LIMIT),
        biome("tdl:wet_tropics", 90, 50, nodes.grass, nodes.dirt, 1, MAP_LIMIT),
        biome("tdl:desert", 80, 0, nodes.sand, nodes.sand, 1, MAP_LIMIT),
        biome("tdl:sea", 50, 50, nodes.sand, nodes.sand, -MAP_LIMIT, 0),
    }
end

local function describe(game, nodes, name, biome)
    local stone = palette.resolve(game, biome.node_stone) or nodes.stone
    local filler = palette.resolve(game, biome.node_filler) or stone
    local top = palette.resolve(game, biome.node_top)
    return {
        name = name,
        heat = biome.heat_point or 0,
        humidity = biome.humidity_point or 0,
        y_min = biome.y_min or biome.min_pos and biome.min_pos.y or -MAP_LIMIT,
        y_max = biome.y_max or biome.max_pos and biome.max_pos.y or MAP_LIMIT,
        top = top or filler,
        top_depth = math.max(1, biome.depth_top or 1),
        filler = filler,
        filler_depth = math.max(0, biome.depth_filler or 0),
        stone = stone,
        riverbed = palette.resolve(game, biome.node_riverbed) or nodes.sand,
        water = palette.resolve(game, biome.node_water) or nodes.water,
        river_water = palette.resolve(game, biome.node_river_water) or nodes.river_water,
    }
end

---@param game table with the engine's registered_nodes, _aliases and _biomes
---@param use_game_biomes boolean
---@return table palette nodes by role, biomes in name order, and whether they are the game's
function palette.collect(game, use_game_biomes)
    local nodes, biomes = nodes_by_role(game), {}
    local from_game = use_game_biomes and next(game.registered_biomes) ~= nil
    for key, biome in pairs(from_game and game.registered_biomes or plain_biomes(nodes)) do
        biomes[#biomes + 1] = describe(game, nodes, biome.name or tostring(key), biome)
    end
    table.sort(biomes, function(a, b) return a.name < b.name end)
    return {nodes = nodes, biomes = biomes, from_game = from_game}
end

return palette

-- Copies what the rules need of the game's nodes and biomes into plain data.

local import = ...
local read_game_table = import("game_table")

local MAP_LIMIT = 31000

local palette = {}

local function as_list(value)
    return type(value) == "table" and value or {value}
end

---The registered name of a node or alias; nil if the game has neither.
---@param game table with the engine's registered_nodes and registered_aliases
---@param name any
---@return string?
function palette.resolve(game, name)
    name = game.registered_aliases[name] or name
    return game.registered_nodes[name] and name or nil
end

---@param names string|string[] nodes, aliases and groups
---@return table<string, true>
function palette.node_set(game, names)
    local set = {}
    for _, name in ipairs(as_list(names)) do
        local group = name:match("^group:(.+)")
        for candidate, node in pairs(group and game.registered_nodes or {}) do
            if ((node.groups or {})[group] or 0) ~= 0 then
                set[candidate] = true
            end
        end
        if palette.resolve(game, name) then
            set[palette.resolve(game, name)] = true
        end
    end
    return set
end

---@param biomes any names, ids or definitions; one or a list
---@return table<string, true>? names nil if none is given
function palette.biome_set(game, biomes)
    local set = {}
    for _, biome in ipairs(as_list(biomes)) do
        set[type(biome) == "number" and game.get_biome_name(biome)
            or type(biome) == "table" and biome.name or biome] = true
    end
    return next(set) and set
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

local function first_node_of(game, names)
    for _, name in ipairs(names or {}) do
        if palette.resolve(game, name) then
            return palette.resolve(game, name)
        end
    end
end

local function nodes_by_role(game, roles, preferred)
    local nodes = {air = "air"}
    for role, names in pairs(preferred) do
        nodes[role] = first_node_of(game, names)
    end
    for _, entry in ipairs(roles:list(1)) do
        local role, alias, drawtype = entry:get("role"):string(), entry:find("alias"),
            entry:find("drawtype")
        local otherwise = drawtype and first_node_drawn_as(game, drawtype:string())
            or nodes[entry:get("otherwise"):string()]
            or entry:get("otherwise"):fail("must be an earlier role")
        nodes[role] = nodes[role] or alias and first_node_of(game, alias:strings()) or otherwise
    end
    return nodes
end

local function plain_biomes(nodes)
    local function biome(name, heat, humidity, top, filler, y_min, y_max)
        return {
            name = name, heat_point = heat, humidity_point = humidity, y_min = y_min, y_max = y_max,
            node_top = top, node_filler = filler,
        }
    end
    return {
        biome("tdl:grassland", 50, 40, nodes.grass_block, nodes.dirt, 1, MAP_LIMIT),
        biome("tdl:wet_tropics", 90, 50, nodes.grass_block, nodes.dirt, 1, MAP_LIMIT),
        biome("tdl:desert", 80, 0, nodes.sand, nodes.sand, 1, MAP_LIMIT),
        biome("tdl:sea", 50, 50, nodes.sand, nodes.sand, -MAP_LIMIT, 0),
    }
end

-- Sand lies on its own sandstone, if the game has one.
local function subsoil_of(game, nodes, filler)
    return filler:find("sand$") and (palette.resolve(game, filler .. "stone") or nodes.sandstone)
end

local function describe(game, nodes, name, biome)
    local stone = palette.resolve(game, biome.node_stone) or nodes.stone
    local filler = palette.resolve(game, biome.node_filler) or stone
    return {
        name = name,
        heat = biome.heat_point or 0,
        humidity = biome.humidity_point or 0,
        y_min = biome.y_min or biome.min_pos and biome.min_pos.y or -MAP_LIMIT,
        y_max = biome.y_max or biome.max_pos and biome.max_pos.y or MAP_LIMIT,
        top = palette.resolve(game, biome.node_top) or filler,
        top_param2 = biome.top_param2,
        filler = filler,
        subsoil = subsoil_of(game, nodes, filler) or stone,
        stone = stone,
        riverbed = palette.resolve(game, biome.node_riverbed) or nodes.sand,
        water = palette.resolve(game, biome.node_water),
        river_water = palette.resolve(game, biome.node_river_water) or nodes.river_water,
    }
end

---@param game table with the engine's registered_nodes, _aliases and _biomes
---@param files table from source.open
---@param use_game_biomes boolean
---@return table palette nodes by role, biomes in name order, and the rest of the game's table
function palette.collect(game, files, use_game_biomes)
    local fitted = read_game_table(game, files)
    local nodes, biomes = nodes_by_role(game, files.get("roles.json"), fitted.nodes), {}
    local offered = fitted.biomes or game.registered_biomes
    local has_game_biomes = use_game_biomes and next(offered) ~= nil
    for key, biome in pairs(has_game_biomes and offered or plain_biomes(nodes)) do
        biomes[#biomes + 1] = describe(game, nodes, biome.name or tostring(key), biome)
    end
    table.sort(biomes, function(a, b) return a.name < b.name end)
    return {
        nodes = nodes, biomes = biomes, has_game_biomes = has_game_biomes, limits = fitted.limits,
        decorations = fitted.decorations, param2 = fitted.param2,
    }
end

return palette

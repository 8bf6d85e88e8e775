-- Reads the table that fits the generator to one game.

local MAP_LIMIT = 32000

local function number(cursor) return cursor:number() end
local function y(cursor) return cursor:integer(-MAP_LIMIT, MAP_LIMIT) end
local function byte(cursor) return cursor:integer(0, 255) end
local function text(cursor) return cursor:string() end
local function texts(cursor) return cursor:strings() end

local function file_names(cursor)
    for _, item in ipairs(cursor:list(1)) do
        item:expect(item:string():find("^[%w_/-]+%.mts$"), "the path of an .mts file in the mod")
    end
    return cursor:strings()
end

-- The keys that each kind of object may have. Most mean what they do to core.register_*.
local LIMITS = {min_y = y, lowest_ground = y, lava_level = y}
local BIOME = {
    name = text, heat_point = number, humidity_point = number, y_min = y, y_max = y,
    node_top = text, node_filler = text, node_stone = text, node_riverbed = text, top_param2 = byte,
}
local DECORATION = {
    biomes = texts, place_on = texts, fill_ratio = number, y_min = y, y_max = y, param2 = byte,
    decoration = texts, height = byte, height_max = byte, place_offset_y = y,
    mod = text, files = file_names,
}

local function read_object(cursor, fields, required)
    local object = {}
    for _, key in ipairs(cursor:keys()) do
        object[key] = (fields[key] or cursor:get(key):fail("is no known key"))(cursor:get(key))
    end
    for _, key in ipairs(required) do
        fields[key](cursor:get(key))
    end
    return object
end

local function read_decoration(cursor, index)
    local is_tree = cursor:find("files")
    local decoration = read_object(cursor, DECORATION,
        {"place_on", "fill_ratio", is_tree and "mod" or "decoration"})
    decoration.name, decoration.deco_type = ("%04d"):format(index), is_tree and "files" or "simple"
    decoration.rotation = is_tree and "random"
    -- Plants gather in stands and leave glades.
    decoration.noise_params = {offset = decoration.fill_ratio, scale = decoration.fill_ratio,
        spread = {x = 70}, seed = index, octaves = 2}
    return decoration
end

local function read_biome(cursor)
    return read_object(cursor, BIOME, {"name", "heat_point", "humidity_point"})
end

local function read_list(cursor, read)
    local list = {}
    for index, item in ipairs(cursor and cursor:list(1) or {}) do
        list[index] = read(item, index)
    end
    return cursor and list
end

local function read_by_role(cursor, read)
    local values = {}
    for _, role in ipairs(cursor and cursor:keys() or {}) do
        values[role] = read(cursor:get(role))
    end
    return values
end

local function find_file(game, files)
    local own = files.find("game.json")
    for _, entry in ipairs(own and {} or files.get("games/index.json"):list()) do
        if game.registered_nodes[entry:get("if_node"):string()] then
            return files.follow("games", entry:get("table"))
        end
    end
    return own
end

---@param game table `core`
---@param files table from source.open
---@return table fitted nodes and param2 by role, limits, and perhaps biomes and decorations
return function(game, files)
    local file = find_file(game, files)
    if not file then
        return {nodes = {}, param2 = {}, limits = {}}
    end
    return {
        nodes = read_by_role(file:find("nodes"), texts),
        param2 = read_by_role(file:find("param2"), byte),
        limits = file:find("limits") and read_object(file:get("limits"), LIMITS, {}) or {},
        biomes = read_list(file:find("biomes"), read_biome),
        decorations = read_list(file:find("decorations"), read_decoration),
    }
end

-- Lists the kinds of tree that a world grows, as plain data.

local import = ...
local crown = import("forest/crown")
local definitions = import("definitions")
local grow_lsystem = import("forest/lsystem")
local log = import("log")
local revision = import("revision")

local MAP_LIMIT = 31000
local DEFAULT_FILL, DEFAULT_PLOT_EDGE = 0.02, 8

---@class Tree: Crown
---@field density NoiseParams trees on a column; without octaves, the offset alone
---@field plot integer? the engine plants a whole number of trees on this many columns
---@field place_on table<string, true>
---@field biomes table<string, true>? nil for all
---@field y_min integer
---@field y_max integer
---@field tinted boolean whether the biome gives its leaves their param2

local trees = {}
local declared = {}

local function chance_of(probability)
    return math.min(1, (probability or 255) / 254)
end

local function schematic_shape(definition, flags)
    local schematic, shape = definition.schematic, {slices = {}}
    if type(schematic) ~= "table" then
        schematic = core.read_schematic(schematic, {}) or error("its schematic cannot be read", 0)
    end
    local size, replacements = schematic.size, {}
    for from, to in pairs(definition.replacements or {}) do
        local pair = type(to) == "table" and to or {from, to} -- Luanti takes both forms.
        replacements[pair[1]] = pair[2]
    end
    local base = flags.place_center_y and -math.floor((size.y - 1) / 2)
        or definition.place_offset_y or 0
    for index, node in ipairs(schematic.data) do
        local row = math.floor((index - 1) / size.x)
        shape[index] = {
            name = definitions.node(replacements[node.name] or node.name), param2 = node.param2,
            x = (index - 1) % size.x, y = base + row % size.y, z = math.floor(row / size.y),
            chance = chance_of(node.prob or node.param1),
        }
    end
    for index, slice in ipairs(schematic.yslice_prob or {}) do
        shape.slices[index] = {y = base + slice.ypos, chance = chance_of(slice.prob)}
    end
    return shape
end

local function biome_set(biomes)
    local set = {}
    for _, biome in ipairs(definitions.list(biomes)) do
        local name = type(biome) == "number" and core.get_biome_name(biome)
            or type(biome) == "table" and biome.name or biome
        set[name] = core.registered_biomes[name] and true
    end
    return next(set) and set
end

-- Puts a decoration in the form in which `tdl` lists its own.
local function describe(definition)
    local flags = definitions.flags(definition.flags,
        {place_center_y = false, all_ceilings = false, liquid_surface = false})
    local shape = definition.deco_type == "schematic" and schematic_shape(definition, flags)
        or definition.deco_type == "lsystem"
        and grow_lsystem(definition.treedef, definitions.node(definition.treedef.leaves))
    return shape and not (flags.all_ceilings or flags.liquid_surface) and {
        shapes = {shape}, plot = (definition.sidelen or DEFAULT_PLOT_EDGE) ^ 2,
        density = definitions.noise(definition.noise_params
            or {offset = definition.fill_ratio or DEFAULT_FILL, octaves = 0}, 0),
        place_on = definitions.node_set(definition.place_on), biomes = biome_set(definition.biomes),
        y_min = definition.y_min or -MAP_LIMIT, y_max = definition.y_max or MAP_LIMIT,
        spawn_by = (definition.num_spawn_by or 0) > 0 and definitions.node_set(definition.spawn_by),
    }
end

-- A tree that needs some other node beside it, such as water, is too rare to make a forest.
local function soils_of(decoration)
    local soils = {}
    for name in pairs(decoration.place_on) do
        soils[name] = not decoration.spawn_by or decoration.spawn_by[name]
    end
    return soils
end

local function tree_of(decoration)
    local tree = decoration and crown.measure(decoration.shapes)
    if tree then
        tree.place_on, tree.tinted = soils_of(decoration), definitions.is_tinted(tree.leaves)
        for _, key in ipairs({"density", "plot", "biomes", "y_min", "y_max"}) do
            tree[key] = decoration[key]
        end
    end
    return tree or nil
end

-- Tallest first, and otherwise in an order that is the same on every run.
local function sorted(list)
    local keys = {}
    for _, tree in ipairs(list) do
        keys[tree] = revision.digest(tree)
    end
    table.sort(list, function(a, b)
        return a.top > b.top or a.top == b.top and keys[a] < keys[b]
    end)
    return list
end

---Call it before the server starts: later, reading a schematic crashes Luanti 5.6.
---@return Tree[] trees those that the engine's generators plant, and those declared
function trees.of_game()
    local list = {}
    for _, offered in ipairs({core.registered_decorations, declared}) do
        for key, definition in pairs(offered) do
            local ok, tree = pcall(function() return tree_of(describe(definition)) end)
            list[#list + 1] = ok and tree or nil
            if not ok then
                log.write("warning", ("decoration %s is not shown from afar: %s"):format(key, tree))
            end
        end
    end
    return sorted(list)
end

---@param decorations table[] from `tdl.decorations`
---@return Tree[]
function trees.of_bake(decorations)
    local list = {}
    for _, decoration in ipairs(decorations) do
        local tree = tree_of(decoration)
        if tree then
            local density, spread = table.copy(tree.density), tree.density.spread
            density.spread, tree.density = {x = spread, y = spread}, density
            list[#list + 1] = tree
        end
    end
    return sorted(list)
end

---Has trees that a mod plants by itself shown from afar. Call it while mods load.
---@param definition table as for `core.register_decoration`; nothing is planted
---@return boolean accepted
function trees.declare(definition)
    if type(definition) ~= "table" or not core.get_current_modname() then
        log.fault("tdl_far.declare_trees", "it takes a decoration's definition, while mods load")
        return false
    end
    declared[#declared + 1] = definition
    return true
end

return trees

-- Copies the game's decorations into plain data, each as one or more shapes.
-- Under singlenode the engine's own placer ignores their biomes, so survey.lua places them.

local import = ...
local json = import("json")
local palette = import("palette")

local MAX_RADIUS = 12
local MAX_HEIGHT = 64
local MAP_LIMIT = 31000
local CENTRED = "place_center_x, place_center_z"
-- These grow in caves or on water, where the surface's biome does not apply.
local UNSUPPORTED_FLAGS = {"all_floors", "all_ceilings", "liquid_surface"}

local function as_list(value)
    return type(value) == "table" and value or {value}
end

local function has_flag(flags, name)
    if type(flags) == "table" then
        return flags[name] == true
    end
    return (" " .. (flags or "") .. " "):find("[%s,]" .. name .. "[%s,]") ~= nil
end

-- A part is one node of a shape, placed relative to the ground node under the shape.
local function new_part(game, name, x, y, z)
    name = palette.resolve(game, name)
    if not name or name == "air" or name == "ignore" then
        return nil
    end
    return {
        name = name, x = x, y = y, z = z, chance = 1, param2 = 0,
        shades = not game.registered_nodes[name].sunlight_propagates,
        facedir = game.registered_nodes[name].paramtype2 == "facedir",
    }
end

local function simple_shapes(game, definition)
    local shapes, least = {}, definition.height or 1
    local base = definition.place_offset_y or 0
    -- One sunk into the ground would replace the node that the column function promises.
    for _, name in ipairs(base >= 0 and as_list(definition.decoration) or {}) do
        for height = least, math.min(MAX_HEIGHT, math.max(least, definition.height_max or 0)) do
            local shape = {}
            for y = 1, height do
                local part = new_part(game, name, 0, base + y, 0)
                if part then
                    part.param2, part.param2_max = definition.param2 or 0, definition.param2_max
                    shape[#shape + 1] = part
                end
            end
            shapes[#shapes + 1] = shape[1] and shape
        end
    end
    return shapes
end

local function chance_of(probability)
    return math.min(1, (probability or 255) / 254)
end

local function schematic_shapes(game, definition)
    local schematic = definition.schematic
    -- The engine garbles a schematic that is a table already.
    if type(schematic) ~= "table" then
        schematic = game.read_schematic(schematic, {})
    end
    if not schematic then
        return {}
    end
    local size, flags = schematic.size, definition.flags
    local function centre(axis)
        return has_flag(flags, "place_center_" .. axis) and math.floor((size[axis] - 1) / 2) or 0
    end
    local x0, z0 = -centre("x"), -centre("z")
    local y0 = has_flag(flags, "place_center_y") and -centre("y") or definition.place_offset_y or 0
    local shape, replacements = {slices = {}}, {}
    for from, to in pairs(definition.replacements or {}) do
        local pair = type(to) == "table" and to or {from, to} -- Luanti takes both forms.
        replacements[pair[1]] = pair[2]
    end
    for index, node in ipairs(schematic.data) do
        local at = index - 1
        local part = new_part(game, replacements[node.name] or node.name,
            x0 + at % size.x, y0 + math.floor(at / size.x) % size.y,
            z0 + math.floor(at / (size.x * size.y)))
        local chance = chance_of(node.prob or node.param1)
        if part and chance > 0 then
            part.chance, part.param2 = chance, node.param2 or 0
            part.forced = node.force_place or has_flag(flags, "force_placement")
            shape[#shape + 1] = part
        end
    end
    for _, slice in ipairs(schematic.yslice_prob or {}) do
        if chance_of(slice.prob) < 1 then
            shape.slices[#shape.slices + 1] = {y = y0 + slice.ypos, chance = chance_of(slice.prob)}
        end
    end
    return {shape[1] and shape}
end

local function measure(shapes)
    local radius, height = 0, 0
    for _, shape in ipairs(shapes) do
        for _, part in ipairs(shape) do
            radius = math.max(radius, math.abs(part.x), math.abs(part.z))
            height = math.max(height, part.y)
        end
    end
    return radius, height
end

local function density_of(definition)
    local params = definition.noise_params
    if not params then
        return {offset = definition.fill_ratio or 0.02, octaves = 0}
    end
    return {
        offset = params.offset or 0, scale = params.scale or 1, seed = params.seed or 0,
        spread = math.max(1, params.spread and params.spread.x or 250),
        octaves = params.octaves or 3, persistence = params.persist or params.persistence or 0.6,
        lacunarity = params.lacunarity or 2, absolute = has_flag(params.flags, "absvalue"),
    }
end

-- From a game's table: one shape for each of several files in a mod.
local function file_shapes(game, definition)
    local shapes, folder = {}, game.get_modpath(definition.mod)
    for _, file in ipairs(folder and definition.files or {}) do
        local one = {schematic = ("%s/%s"):format(folder, file), flags = CENTRED,
            place_offset_y = definition.place_offset_y}
        shapes[#shapes + 1] = schematic_shapes(game, one)[1]
    end
    return shapes
end

local SHAPE_READERS = {simple = simple_shapes, schematic = schematic_shapes, files = file_shapes}

local function describe(game, definition, filter_biomes)
    local read_shapes = SHAPE_READERS[definition.deco_type or "simple"]
    for _, flag in ipairs(UNSUPPORTED_FLAGS) do
        read_shapes = not has_flag(definition.flags, flag) and read_shapes
    end
    local shapes = read_shapes and read_shapes(game, definition) or {}
    local radius, height = measure(shapes)
    if #shapes == 0 or radius > MAX_RADIUS or height > MAX_HEIGHT then
        return nil
    end
    local neighbours = definition.spawn_by and definition.num_spawn_by or 0
    return {
        shapes = shapes, radius = radius, height = height, density = density_of(definition),
        place_on = palette.node_set(game, definition.place_on),
        biomes = filter_biomes and palette.biome_set(game, definition.biomes) or nil,
        y_min = definition.y_min or -MAP_LIMIT, y_max = definition.y_max or MAP_LIMIT,
        turns = definition.rotation == "random" and "random"
            or math.floor((tonumber(definition.rotation) or 0) / 90),
        spawn_by = neighbours > 0 and palette.node_set(game, definition.spawn_by) or nil,
        neighbours = neighbours,
    }
end

local decorations = {}

---Call it before the server starts: later, read_schematic crashes Luanti 5.6.
---@param game table `core`
---@param snapshot table see tdl.snapshot
---@return table[] decorations in an order that is the same on every run
function decorations.collect(game, snapshot)
    local list, offered = {}, snapshot.palette.decorations or game.registered_decorations
    for _, definition in pairs(snapshot.settings.place_decorations and offered or {}) do
        local decoration = describe(game, definition, snapshot.palette.has_game_biomes)
        if decoration then
            -- The engine files those without a name under a number that changes between runs.
            decoration.key = definition.name or json.write(decoration)
            list[#list + 1] = decoration
        end
    end
    table.sort(list, function(a, b) return a.key < b.key end)
    return list
end

return decorations

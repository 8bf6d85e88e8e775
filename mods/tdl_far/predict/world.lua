-- Copies what decides a stock generator's surface into plain data.

local import = ...
local definitions = import("definitions")

local GENERATORS = {carpathian = true, flat = true, v5 = true, v7 = true, valleys = true}
local CLIMATE_NOISES = {
    heat = {50, 50, 1000, 5349, 3, 0.5}, heat_blend = {0, 1.5, 8, 13, 2, 1},
    humidity = {50, 50, 1000, 842, 3, 0.5}, humidity_blend = {0, 1.5, 8, 90003, 2, 1},
}
local MAP_LIMIT = 31000
-- The engine dithers a blend with a draw seeded by height and climate. These are the first seeds'
-- draws, below a multiple of every number up to 16, so that remainders are the engine's too.
local BLEND_SEEDS, BLEND_RANGE = 512, 720720

---A generator's settings, with the engine's defaults: a new world does not yet list them all.
---@class Generator
---@field flags table<string, boolean>
---@field numbers table<string, number>
---@field noises table<string, table> offset, scale, spread, seed, octaves and persistence

---@class World
---@field generator string
---@field water_level integer
---@field flags table<string, boolean> the generator's own, as are `numbers` and `noises`
---@field numbers table<string, number>
---@field noises table<string, NoiseParams>
---@field climate table<string, NoiseParams>
---@field biomes table[] in the engine's order
---@field no_biome table
---@field blend_draws integer[]
---@field solid table<string, true> what biomes have for water that is not liquid, such as ice
---@field decorated boolean

local world = {}

local function number(name, default)
    return tonumber(core.get_mapgen_setting(name) or "") or default
end

-- The generators use the low 32 bits of a number that a double cannot hold.
local function read_seed()
    local seed, digits = 0, (core.get_mapgen_setting("seed") or ""):match("^%d+$")
    if not digits then
        error("the world's seed is not a number until the next start", 0)
    end
    for digit in digits:gmatch(".") do
        seed = (seed * 10 + tonumber(digit)) % 2 ^ 32
    end
    return seed
end

local function read_flags(name, defaults)
    local flags = definitions.flags(core.settings:get(name), table.copy(defaults))
    return definitions.flags(core.get_mapgen_setting(name), flags)
end

local function read_noises(prefix, defaults, seed)
    local noises = {}
    for name, default in pairs(defaults) do
        local offset, scale, spread, own_seed, octaves, persistence = unpack(default)
        noises[name] = definitions.noise(core.get_mapgen_setting_noiseparams(prefix .. name) or {
            offset = offset, scale = scale, seed = own_seed, octaves = octaves,
            spread = {x = spread, y = default.spread_y or spread, z = spread},
            persistence = persistence, flags = default.flags,
        }, seed)
    end
    return noises
end

local function node(name, alias)
    return definitions.node(name) or definitions.node(alias)
end

local function box_of(low, high)
    return (low.x or low.z or high.x or high.z) and {
        x0 = low.x or -MAP_LIMIT, x1 = high.x or MAP_LIMIT,
        z0 = low.z or -MAP_LIMIT, z1 = high.z or MAP_LIMIT,
    }
end

local function describe(biome)
    local stone = node(biome.node_stone, "mapgen_stone")
        or error("the game has no mapgen_stone", 0)
    local top = (biome.depth_top or 0) > 0 and node(biome.node_top, "mapgen_stone")
        or (biome.depth_filler or 0) > 0 and node(biome.node_filler, "mapgen_stone") or stone
    local water = node(biome[(biome.depth_water_top or 0) > 0 and "node_water_top" or "node_water"],
        "mapgen_water_source") or error("the game has no mapgen_water_source", 0)
    local low, high = biome.min_pos or {}, biome.max_pos or {}
    return {
        name = biome.name or "", heat = biome.heat_point or 0, humidity = biome.humidity_point or 0,
        weight = core.features.biome_weights and (biome.weight or 0) > 0 and biome.weight or 1,
        y_min = biome.y_min or low.y or -MAP_LIMIT, y_max = biome.y_max or high.y or MAP_LIMIT,
        blend = biome.vertical_blend or 0, box = box_of(low, high),
        top = top, stone = stone, dust = definitions.node(biome.node_dust), water = water,
        river_water = node(biome.node_river_water, "mapgen_river_water_source") or water,
        riverbed = (biome.depth_riverbed or 0) > 0 and node(biome.node_riverbed, "mapgen_stone")
            or stone,
        -- VoxeLibre and its relatives tint grass and leaves by biome.
        top_param2 = definitions.is_tinted(top)
            and (biome._mcl_grass_palette_index or biome._mcl_palette_index) or 0,
        leaf_param2 = biome._mcl_foliage_palette_index or biome._mcl_palette_index,
    }
end

local function add_biomes(taken, registered)
    local ids = {}
    for _, biome in pairs(registered) do
        local described = describe(biome)
        ids[described] = core.get_biome_id(described.name) or 0
        taken.biomes[#taken.biomes + 1] = described
        for _, water in ipairs({described.water, described.river_water}) do
            taken.solid[water] = core.registered_nodes[water].walkable ~= false or nil
        end
    end
    table.sort(taken.biomes, function(a, b) return ids[a] < ids[b] end)
    for seed = 0, BLEND_SEEDS - 1 do
        taken.blend_draws[seed + 1] = PcgRandom(seed):next(0, BLEND_RANGE - 1)
    end
end

---Raises an error that says why, if this world cannot be predicted.
---@return World
function world.take()
    local name = core.get_mapgen_setting("mg_name")
    if not GENERATORS[name] then
        error(("the %s map generator cannot be predicted"):format(tostring(name)), 0)
    end
    local generator, prefix, seed = import("predict/" .. name), "mg" .. name .. "_", read_seed()
    local shared = read_flags("mg_flags", {biomes = true, decorations = true})
    local taken = {
        generator = name, water_level = number("water_level", 1), decorated = shared.decorations,
        flags = read_flags(prefix .. "spflags", generator.flags), numbers = {},
        noises = read_noises(prefix .. "np_", generator.noises, seed),
        climate = read_noises("mg_biome_np_", CLIMATE_NOISES, seed),
        biomes = {}, no_biome = describe({}), blend_draws = {}, solid = {},
    }
    for key, default in pairs(generator.numbers) do
        taken.numbers[key] = number(prefix .. key, default)
    end
    add_biomes(taken, shared.biomes and core.registered_biomes or {})
    return taken
end

return world

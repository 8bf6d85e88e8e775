-- Synthetic bakes and a stand-in game, for the tdl tests and benchmark.

local floor = math.floor

local ROOT = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "../.."

local support = {MOD = ROOT .. "/mods/tdl", GAME_MOD = ROOT .. "/games/horizon/mods/horizon"}
local CLIMATE_FACTORS = {100, 10, 1, 100}
local made = {}

support.load = dofile(support.MOD .. "/import.lua")(support.MOD)

function support.write(path, bytes)
    local file = assert(io.open(path, "wb"))
    file:write(bytes)
    file:close()
end

function support.new_folder()
    local pipe = assert(io.popen('d=$(mktemp -d) && mkdir "$d/tiles" && echo "$d"'))
    made[#made + 1] = assert(pipe:read("*l"))
    pipe:close()
    return made[#made]
end

function support.remove_folders()
    for _, folder in ipairs(made) do
        os.execute(("rm -r '%s'"):format(folder:gsub("'", "'\\''")))
    end
    made = {}
end

local function encode(edge, value_at)
    local rows = {}
    for row = 0, edge - 1 do
        local bytes = {}
        for column = 0, edge - 1 do
            local value = floor(value_at(row, column) + 0.5) % 65536
            bytes[2 * column + 1], bytes[2 * column + 2] = value % 256, floor(value / 256)
        end
        rows[row + 1] = string.char(unpack(bytes))
    end
    return table.concat(rows)
end

local function as_function(value)
    return type(value) == "function" and value or function() return value end
end

local function encode_tile(spec, manifest, ti, tj)
    local edge, coarse_edge = manifest.tile_px, manifest.climate_px
    local i0, j0 = ti * edge - manifest.spawn_px[1], tj * edge - manifest.spawn_px[2]
    local function fine(value)
        local at = as_function(value)
        return encode(edge, function(i, j) return at(i0 + i, j0 + j) end)
    end
    local function coarse(value, factor)
        local at, size = as_function(value), edge / coarse_edge
        return encode(coarse_edge, function(i, j)
            return factor * at(i0 + (i + 0.5) * size, j0 + (j + 0.5) * size)
        end)
    end
    local catchment = as_function(spec.catchment or 0)
    return table.concat({
        fine(spec.elevation), fine(spec.level or 0), fine(spec.distance or 5000),
        coarse(spec.celsius or 12, CLIMATE_FACTORS[1]), coarse(800, CLIMATE_FACTORS[2]),
        coarse(spec.rain or 900, CLIMATE_FACTORS[3]), coarse(30, CLIMATE_FACTORS[4]),
        coarse(function(i, j) return math.log(1 + catchment(i, j), 2) end, 100), coarse(10, 1),
    })
end

-- Planes are constants or functions of (i, j), counted from the pixel at x = z = 0, which is
-- the middle of the bake. Returns the bake's folder and manifest.
function support.make_bake(spec)
    local edge, tiles, first = spec.tile_px or 32, spec.tiles or 2, 79
    local middle = first * edge + floor(tiles * edge / 2)
    local manifest = {
        format = 4, native_resolution = 30, tile_px = edge, climate_px = edge / 8, tiles = tiles,
        tile_i0 = first, tile_j0 = first, spawn_px = {middle, middle},
        climate_factors = CLIMATE_FACTORS, drainage_factor = 100, min_drainage_km2 = 8,
    }
    local folder = support.new_folder()
    for ti = first, first + tiles - 1 do
        for tj = first, first + tiles - 1 do
            support.write(("%s/tiles/t_%d_%d.bin"):format(folder, ti, tj),
                encode_tile(spec, manifest, ti, tj))
        end
    end
    return folder, manifest
end

-- Loads games/horizon into a table that has the registries of `core`. Names are content ids.
function support.horizon()
    local game = {
        registered_nodes = {air = {drawtype = "airlike", sunlight_propagates = true}},
        registered_aliases = {}, registered_biomes = {}, registered_decorations = {},
        registered_ores = {}, LIGHT_MAX = 14,
    }
    function game.get_content_id(name) return name end
    game.get_name_from_content_id = game.get_content_id
    function game.register_node(name, node) game.registered_nodes[name] = node end
    function game.register_alias(name, target) game.registered_aliases[name] = target end
    function game.register_biome(biome) game.registered_biomes[biome.name] = biome end
    function game.register_decoration(plant) game.registered_decorations[plant.name] = plant end
    function game.register_ore(ore) table.insert(game.registered_ores, ore) end
    for _, name in ipairs({"nodes", "biomes", "ores", "plants"}) do
        local chunk = assert(loadfile(("%s/%s.lua"):format(support.GAME_MOD, name)))
        setfenv(chunk, setmetatable({core = game}, {__index = _G}))()
    end
    return game
end

-- `overrides` are tdl_* settings without the prefix.
function support.settings(overrides)
    return support.load("settings").read(function(name)
        local value = (overrides or {})[name:sub(#"tdl_" + 1)]
        return value ~= nil and tostring(value) or nil
    end, error)
end

-- `options` may give a game, a seed, the folder of a world with rules of its own, its record,
-- and a function for warnings.
function support.snapshot(folder, manifest, overrides, options)
    local snapshots = support.load("snapshot")
    options = options or {}
    return snapshots.take(options.game or support.horizon(), {
        settings = support.settings(overrides), seed = options.seed or "12345678901234567890",
        manifest = manifest, folder = folder,
    }, snapshots.rule_folders(support.MOD, {support.GAME_MOD}, options.world or folder),
        options.record, options.warn or error)
end

-- Writes rule files, given by name, where a world in `folder` keeps its own.
function support.write_rules(folder, files)
    for name, text in pairs(files) do
        local path = folder .. "/tdl_worldgen/" .. name
        os.execute(("mkdir -p '%s'"):format(path:match("^(.*)/"):gsub("'", "'\\''")))
        support.write(path, text)
    end
end

-- The text of noise_settings.json with some values replaced by JSON text. Keys of the router
-- and of `noise` count as the file's own.
function support.noise_settings(changes)
    local path = support.MOD .. "/worldgen/noise_settings.json"
    local file, json = support.load("snapshot").read_file(path, 2 ^ 20), support.load("json")
    local function write(value)
        if type(value) ~= "table" then
            return json.write(value)
        end
        local parts, is_list = {}, json.is_list(value)
        for key, item in pairs(value) do
            parts[#parts + 1] = (is_list and "" or json.write(key) .. ":") .. write(item)
        end
        return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
    end
    local settings = json.parse(file)
    for key, text in pairs(changes) do
        local holder = settings.noise_router[key] and settings.noise_router
            or settings.noise[key] and settings.noise or settings
        holder[key] = json.parse(text)
    end
    return write(settings)
end

-- A builder for a bake under changed settings (see noise_settings) and other rule files.
function support.ruled(spec, changes, files, overrides)
    local folder, manifest = support.make_bake(spec)
    support.write_rules(folder, {["noise_settings.json"] = support.noise_settings(changes or {})})
    support.write_rules(folder, files or {})
    return support.builder(support.snapshot(folder, manifest, overrides))
end

-- The land of a real world, as its record and rules have it, but in the nodes of games/horizon.
function support.world_snapshot(world)
    local json, folder = support.load("json"), world .. "/terrain_diffusion"
    local manifest, problem = support.load("manifest").load(folder, json.parse)
    if not manifest then
        error(problem, 0)
    end
    local meta = support.load("snapshot").read_file(world .. "/map_meta.txt", 2 ^ 20) or ""
    local record = support.load("record").load(world)
    if record then
        record.rules["game.json"] = nil
    end
    return support.snapshot(folder, manifest, nil, {
        world = world, record = record, warn = function() end,
        seed = ("\n" .. meta):match("\nseed = (%d+)"),
    })
end

function support.builder(snapshot, game)
    game = game or support.horizon()
    return support.load("builder").new(
        game, snapshot, support.load("decorations").collect(game, snapshot))
end

-- Generates a box of whole mapblocks. Returns node_at(x, y, z), the plot and the box.
function support.generate(builder, x0, y0, z0, edge, height, data)
    local minp = {x = x0, y = y0, z = z0}
    local maxp = {x = x0 + edge - 1, y = y0 + height - 1, z = z0 + edge - 1}
    data = data or {}
    for index = 1, edge * edge * height do
        data[index] = "air"
    end
    local box = support.load("builder").box(minp, maxp, data, minp, maxp)
    local plot = builder.surveyor.plot(x0, z0, maxp.x, maxp.z)
    builder.fill(box, plot)
    return function(x, y, z) return data[box.index(x, y, z)] end, plot, box
end

function support.column(snapshot)
    return dofile(support.MOD .. "/column.lua")(support.MOD).new(snapshot)
end

-- Hills with a river along every 64th row of pixels.
support.HILLS = {
    elevation = function(i, j)
        local across = math.abs((i + 32) % 64 - 32)
        return 1800 + across * (9 + 5 * math.sin(j / 5) + 3 * math.sin(i / 3 + j / 11))
    end,
    level = 1800,
    distance = function(i) return 30 * math.abs((i + 32) % 64 - 32) end,
    catchment = 200,
    celsius = function(_, j) return 15 + 5 * math.sin(j / 90) end,
    rain = function(i) return 500 + 300 * math.sin(i / 70) end,
}

return support

-- Synthetic bakes and a stand-in game, for the tdl tests and benchmark.

local floor = math.floor

local support = {MOD = "mods/tdl"}
local CLIMATE_FACTORS = {100, 10, 1, 100}
local made = {}

function support.load(name)
    return assert(loadfile(("%s/%s.lua"):format(support.MOD, name)))(support.MOD)
end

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

-- Loads games/horizon into a table that has the registries of `core`.
function support.horizon()
    local game = {
        registered_nodes = {air = {drawtype = "airlike", sunlight_propagates = true}},
        registered_aliases = {}, registered_biomes = {}, registered_decorations = {},
        LIGHT_MAX = 14,
    }
    function game.register_node(name, node) game.registered_nodes[name] = node end
    function game.register_alias(name, target) game.registered_aliases[name] = target end
    function game.register_biome(biome) game.registered_biomes[biome.name] = biome end
    function game.register_decoration(plant) game.registered_decorations[plant.name] = plant end
    for _, name in ipairs({"nodes", "biomes", "plants"}) do
        local chunk = assert(loadfile(("games/horizon/mods/horizon/%s.lua"):format(name)))
        setfenv(chunk, setmetatable({core = game}, {__index = _G}))()
    end
    return game
end

-- `overrides` are tdl_* settings without the prefix.
function support.snapshot(folder, manifest, overrides)
    local settings = support.load("settings").read(function(name)
        local value = (overrides or {})[name:sub(#"tdl_" + 1)]
        return value ~= nil and tostring(value) or nil
    end, error)
    return {
        settings = settings, seed = "12345678901234567890", manifest = manifest, folder = folder,
        palette = support.load("palette").collect(support.horizon(), settings.use_game_biomes),
    }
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

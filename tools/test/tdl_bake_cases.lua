-- Manifests, tiles, settings, and the mod's start-up.

local support, test, equal, contains = ...
local manifests = support.load("manifest")
local bake = support.load("bake")

local function copy(source, changes)
    local result = {}
    for key, value in pairs(source) do
        result[key] = value
    end
    for key, value in pairs(changes or {}) do
        result[key] = value ~= "absent" and value or nil
    end
    return result
end

local function numbered(i, j)
    return 100 * i + j
end

local folder, manifest = support.make_bake({elevation = numbered, tiles = 4, tile_px = 16})

test("a manifest's optional keys take their defaults", function()
    local checked = manifests.validate(copy(manifest, {
        format = "absent", drainage_factor = "absent", min_drainage_km2 = "absent",
    }))
    equal({checked.format, checked.drainage_factor, checked.min_drainage_km2}, {1, 100, 8})
end)

test("a bad manifest is refused by the name of its key", function()
    for _, case in ipairs({
        {"tile_px", "absent"}, {"tile_px", 0}, {"tile_px", 1e9}, {"tiles", 2.5}, {"tiles", 1e6},
        {"native_resolution", "30"}, {"native_resolution", 0 / 0}, {"climate_px", 17},
        {"spawn_px", {1}}, {"spawn_px", {1, 1 / 0}}, {"climate_factors", {1, 1, 0, 1}},
    }) do
        local checked, problem = manifests.validate(copy(manifest, {[case[1]] = case[2]}))
        equal(checked, nil)
        contains(problem, case[1])
    end
end)

test("a manifest may start with a byte order mark", function()
    support.write(folder .. "/manifest.json", "\239\187\191{}\r\n")
    local checked, text = manifests.load(folder, function(json)
        return json == "{}\r\n" and manifest
    end)
    equal({checked.tiles, text}, {4, "{}\r\n"})
end)

test("a missing, unparsable or huge manifest is named", function()
    local empty = support.new_folder()
    contains(select(2, manifests.load(empty, error)), "cannot open " .. empty .. "/manifest.json")
    support.write(empty .. "/manifest.json", "{")
    contains(select(2, manifests.load(empty, error)), "manifest.json is damaged: it is not a JSON")
    support.write(empty .. "/manifest.json", (" "):rep(2 ^ 20 + 1))
    contains(select(2, manifests.load(empty, error)), "over 1048576 bytes")
end)

test("windows hold signed pixels, within tiles and across them", function()
    local reader, window = bake.open(folder, manifest), {}
    for i = 3, 57 do
        for j = 3, 57 do
            reader.window(bake.ELEVATION, i, j, window)
            for n = 0, 15 do
                equal(window[n + 1], numbered(i - 33 + math.floor(n / 4), j - 33 + n % 4))
            end
            reader.wide_window(bake.ELEVATION, i, j, 3, window)
            for n = 0, 15 do
                equal(window[n + 1], numbered(i - 35 + math.floor(n / 4) * 3, j - 35 + n % 4 * 3))
            end
        end
    end
end)

test("coarse cells are centred, and clamped to their tile", function()
    local reader = bake.open(support.make_bake({elevation = 0, rain = function(_, j)
        return 1000 + 10 * j
    end}))
    local function rain(j)
        return (reader.coarse(bake.RAIN, reader.locate(40, 32 + j, {})))
    end
    equal({rain(0), rain(4), rain(8), rain(12), rain(31)}, {1040, 1040, 1080, 1120, 1280})
end)

test("the tile cache reads a tile once if it fits, and stays bounded if not", function()
    local function opens_in_two_sweeps(max_bytes)
        local opens, reader_module = 0, assert(loadfile(support.MOD .. "/bake.lua"))
        local counting = {open = function(...)
            opens = opens + 1
            return io.open(...)
        end}
        setfenv(reader_module, setmetatable({io = counting}, {__index = _G}))
        local reader = reader_module().open(folder, manifest, max_bytes)
        for n = 0, 31 do
            local i, j = math.floor(n / 4) % 4 * 16, n % 4 * 16
            equal(reader.pixel(bake.ELEVATION, i, j), numbered(i - 32, j - 32))
        end
        return opens
    end
    equal({opens_in_two_sweeps(nil), opens_in_two_sweeps(1)}, {16, 32})
end)

test("every truncation of a tile is named once, and reads as land or ocean", function()
    local small, layout = support.make_bake({elevation = 70, tiles = 1, tile_px = 8})
    local path = small .. "/tiles/t_79_79.bin"
    local file = assert(io.open(path, "rb"))
    local whole = file:read("*a")
    file:close()
    for length = 0, #whole + 1 do
        support.write(path, (whole .. "x"):sub(1, length))
        local reports, reader = {}, bake.open(small, layout)
        local usable = manifests.inspect(small, layout, function(line)
            reports[#reports + 1] = line
            contains(line, path)
        end)
        local has_land, is_whole = length >= 6 * 64, length >= #whole
        equal({usable, #reports}, {has_land and 1 or 0, is_whole and 0 or 1})
        equal(reader.pixel(bake.ELEVATION, 7, 7), has_land and 70 or -1200)
        equal(reader.coarse(bake.TEMPERATURE, reader.locate(7, 7, {})), is_whole and 1200 or 400)
    end
end)

test("tiles of random bytes give whole heights and real nodes", function()
    math.randomseed(7)
    local function any() return math.random(-1, 1) * math.random(0, 32767) end
    local snapshot = support.snapshot(support.make_bake({
        elevation = any, level = any, distance = any, celsius = any, rain = any,
        catchment = function() return 2 ^ math.random(0, 320) end,
    }))
    local column, nodes = support.column(snapshot), support.horizon().registered_nodes
    for _ = 1, 20000 do
        local ground_y, top, water_y = column(math.random(-1100, 1100), math.random(-1100, 1100))
        assert(ground_y % 1 == 0 and nodes[top] and (water_y or 0) % 1 == 0)
    end
end)

test("a bad setting is reported and replaced", function()
    local warnings, given = {}, {
        tdl_nodes_per_pixel = "0", tdl_cave_size = "big", tdl_place_decorations = "perhaps",
        tdl_sea_level = "-7", tdl_use_game_biomes = "False",
    }
    local values = support.load("settings").read(
        function(name) return given[name] end, function(line) warnings[#warnings + 1] = line end)
    equal({values.nodes_per_pixel, values.cave_size, values.place_decorations}, {1, 45, true})
    equal({values.sea_level, values.use_game_biomes, #warnings}, {-7, false, 3})
    contains(table.concat(warnings), 'tdl_cave_size is "big"')
end)

test("settingtypes.txt lists every setting with its default", function()
    local defaults = support.load("settings").read(function() end, error)
    for line in io.lines(support.MOD .. "/settingtypes.txt") do
        local name, default = line:match("^tdl_(%S+) %b() %a+ ?(%S*)")
        if name then
            equal(default, tostring(defaults[name] == nil and "" or defaults[name]))
            defaults[name] = nil
        end
    end
    equal(next(defaults), nil)
end)

local function claim(world, meta)
    return support.load("world").claim({
        get_worldpath = function() return world end,
        get_mapgen_setting = function(name) return meta[name] end,
        set_mapgen_setting = function(name, value) meta[name] = value end,
        register_alias = function() end,
    })
end

test("a new world becomes singlenode and keeps all 64 bits of its seed", function()
    local meta = {mg_name = "v7", seed = "18446744073709551615"}
    equal(claim(support.new_folder(), meta), "18446744073709551615")
    equal(meta.mg_name, "singlenode")
end)

test("a seed that the engine would rewrite is pinned to a number", function()
    for _, text in ipairs({"", "hello", "-5", "007", "18446744073709551616"}) do
        local world, meta = support.new_folder(), {mg_name = "singlenode", seed = text}
        local seed = claim(world, meta)
        assert(seed ~= text and seed:match("^%d+$"))
        equal({meta.seed, (claim(world, meta))}, {seed, seed})
    end
end)

test("another generator's world is left alone", function()
    for _, name in ipairs({"env_meta.txt", "map.sqlite"}) do
        local world, meta = support.new_folder(), {mg_name = "v7", seed = "1"}
        support.write(world .. "/" .. name, ("x"):rep(20000))
        contains(select(2, claim(world, meta)), "the v7 generator made this world")
        equal(meta.mg_name, "v7")
    end
end)

test("the identity follows bake, seed, settings, rules, palette and code, but no path", function()
    local identify = support.load("identity")
    local function identity(change, text)
        local snapshot = support.snapshot(folder, manifest)
        change(snapshot)
        return identify(support.MOD, snapshot, text or "{}")
    end
    local plain = identity(function() end)
    assert(plain == identity(function(s) s.folder = "elsewhere" end))
    assert(plain ~= identity(function() end, "{ }"))
    assert(plain ~= identity(function(s) s.seed = "12345678901234567891" end))
    assert(plain ~= identity(function(s) s.settings.surface_revision = "2" end))
    assert(plain ~= identity(function(s) s.palette.biomes[3].filler = "air" end))
    assert(plain ~= identity(function(s) s.rules["noise/surface.json"] = "{}" end))
    for name in plain:gmatch('import%("([%w_/]+)"%)') do
        local file = assert(io.open(("%s/%s.lua"):format(support.MOD, name), "rb"))
        assert(plain:find(file:read("*a"), 1, true), name .. " is left out")
        file:close()
    end
end)

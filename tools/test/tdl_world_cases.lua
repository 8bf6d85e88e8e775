-- Rule files of games and worlds, and the record that keeps a world's land the same.

local support, test, equal, contains = ...
local records = support.load("record")

-- What each version of the generator makes of a fixed bake. If the mod's own rules or
-- games/horizon have changed, renew it. If the code has, see record.VERSION.
local FINGERPRINTS = {3185672188}

local function saved_world(overrides)
    local folder, manifest = support.make_bake({elevation = 200})
    records.save(folder, support.snapshot(folder, manifest, overrides), function(path, text)
        support.write(path, text)
        return true
    end)
    return folder, manifest
end

test("the generator makes what it made when its version was set", function()
    local spec = setmetatable({celsius = 22}, {__index = support.HILLS})
    local builder = support.ruled(spec, nil, nil, {place_decorations = false})
    local _, _, box = support.generate(builder, 0, 1584, -16, 48, 256)
    local hash, codes = 0, {}
    for _, name in ipairs(box.data) do
        codes[name] = codes[name] or support.load("noise").seed_of(name)
        hash = (hash * 31 + codes[name]) % 2 ^ 32
    end
    equal(hash, FINGERPRINTS[records.VERSION])
end)

test("a world keeps the settings and rules that made it, and says so", function()
    local folder, manifest = saved_world({sea_level = 7, cave_amount = 0.1})
    support.write_rules(folder, {["noise/cavern.json"] = "broken", ["game.json"] = "{}"})
    local warnings = {}
    local kept = support.snapshot(folder, manifest, {sea_level = 90, surface_revision = "2"}, {
        record = records.load(folder), warn = function(line) table.insert(warnings, line) end,
    })
    equal({kept.settings.sea_level, kept.settings.cave_amount, kept.settings.surface_revision},
        {7, 0.1, "2"})
    equal({(support.column(kept)(0, 0)), kept.palette.nodes.tuff}, {207, "horizon:tuff"})
    equal(#warnings, 1)
    contains(warnings[1], "game.json, noise/cavern.json, tdl_cave_amount, tdl_sea_level that made")
    contains(warnings[1], folder .. "/tdl_generator.json")
end)

test("an unchanged world gives no warning and is not written again", function()
    local folder, manifest = saved_world({detail_metres = 0.1})
    records.save(folder, support.snapshot(folder, manifest, {detail_metres = 0.1},
        {record = records.load(folder)}), error)
end)

test("a record that is damaged or too new is refused", function()
    local folder = saved_world()
    local path = folder .. "/" .. records.FILE
    local text = support.load("snapshot").read_file(path, 2 ^ 20)
    for damaged, problem in pairs({
        [text:gsub('"version": 1', '"version": 2')] = "generator 2 made this world",
        [text:gsub('"sea_level": 0', '"sea_level": "x"')] = '$.settings: tdl_sea_level is "x"',
        [text:sub(1, 500)] = "tdl_generator.json: line ",
    }) do
        support.write(path, damaged)
        contains(select(2, pcall(records.load, folder)), problem)
    end
end)

local function palette_with(files, game)
    local folder, manifest = support.make_bake({elevation = 200})
    support.write_rules(folder, files)
    return support.snapshot(folder, manifest, nil, {game = game}).palette
end

test("a role is the game's node, else its alias, else another role's", function()
    local nodes = palette_with({["game.json"] = [[{"nodes": {
        "tuff": ["horizon:absent", "horizon:wood"], "granite": "horizon:absent"}}]]}).nodes
    equal({nodes.tuff, nodes.deepslate_iron_ore, nodes.granite, nodes.gravel, nodes.crystal},
        {"horizon:wood", "horizon:wood", "horizon:stone", "horizon:gravel", "air"})
end)

test("a game's table can supply biomes, plants and the lowest sea floor", function()
    local builder = support.ruled({elevation = 200}, nil, {["game.json"] = [[{
        "limits": {"min_y": -66, "lowest_ground": -48},
        "biomes": [{"name": "lawn", "heat_point": 0, "humidity_point": 0,
            "node_top": "horizon:wood", "top_param2": 13}],
        "decorations": [{"biomes": "lawn", "place_on": "horizon:wood", "fill_ratio": 0.5,
            "decoration": "horizon:lamp"}]}]]}, {cave_amount = 0, detail_metres = 0})
    local node_at, plot, box = support.generate(builder, 0, 192, 0, 16, 16)
    equal({node_at(3, 200, 3), box.param2[box.index(3, 200, 3)], plot.plants[1].name},
        {"horizon:wood", 13, "horizon:lamp"})
    equal({(builder.land.ground(9000, 0)), builder.column(9000, 0, -67, -67)[1]}, {-48, "air"})
end)

test("a flaw in any rule file is named by file and path", function()
    local function block(name)
        return ('{"type": "block", "result_state": {"Name": "%s"}}'):format(name)
    end
    local doubling = {["density_function/cover.json"] = '"d1"', ["density_function/d40.json"] = "1"}
    for n = 1, 39 do
        doubling[("density_function/d%d.json"):format(n)] =
            ('{"type": "add", "argument1": "d%d", "argument2": "d%d"}'):format(n + 1, n + 1)
    end
    for problem, files in pairs({
        ['soil.json: $.sequence[1].result_state.Name: "a:b" is neither a role nor a node'] = {
            ["surface_rule/soil.json"] = ('{"type": "sequence", "sequence": [%s, %s]}'):format(
                block("dirt"), block("a:b"))},
        ["tdl_worldgen/noise/surface.json: line 2: expected a value"] = {
            ["noise/surface.json"] = '{"firstOctave": -6,\n"amplitudes": [1,]}'},
        ["game.json: $.limits.miny: is no known key"] = {["game.json"] = '{"limits": {"miny": 1}}'},
        ["biome_source.json: $.preset: there is no file preset/overworld.json"] = {
            ["biome_source.json"] = '{"type": "multi_noise", "preset": "minecraft:overworld"}'},
        ["noise_settings.json: $.noise_router.ridges: is missing"] = {
            ["noise_settings.json"] = support.noise_settings({ridges = "null"})},
        ["roles.json is over 1048576 bytes"] = {["roles.json"] = (" "):rep(2 ^ 20 + 1)},
        ["the rules have more than 20000 terms"] = doubling,
    }) do
        contains(select(2, pcall(palette_with, files)), problem)
    end
end)

test("no damage to a rule file goes unexplained", function()
    math.randomseed(5)
    local folder, manifest = support.make_bake({elevation = 200})
    local snapshot, names = support.snapshot(folder, manifest), {}
    for name, text in pairs(snapshot.rules) do
        names[#names + 1] = text and not name:find("^game") and name ~= "roles.json" and name or nil
    end
    table.sort(names)
    local strays = {"null", "true", "0", "-1", "1e300", '"y"', '"%s"', "[]", "{}", "[[1]]"}
    for _ = 1, 60 do
        local name = names[math.random(#names)]
        local text, places = snapshot.rules[name], {}
        for from, to in text:gmatch('": ()[^%s,%[%]{}]+()') do
            places[#places + 1] = {from, to}
        end
        local place = places[math.random(#places)]
        snapshot.rules[name] = text:sub(1, place[1] - 1) .. strays[math.random(#strays)]
            .. text:sub(place[2])
        local ok, problem = pcall(function() return support.column(snapshot)(0, 0) end)
        assert(ok or problem:find(name .. ": $", 1, true), problem)
        snapshot.rules[name] = text
    end
end)

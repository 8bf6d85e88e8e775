-- What the mod's own rules make underground, and the game's ores.

local support, test, equal, contains = ...
local census = assert(loadfile("tools/test/tdl_census.lua"))(support)

local HIGH = {elevation = function(i, j) return 2400 + 3 * i + 5 * j end, celsius = 24}

local function count(builder, y0, height)
    local counts, _, _, box = {}, support.generate(builder, 0, y0, 0, 32, height)
    for _, name in ipairs(box.data) do
        counts[name] = (counts[name] or 0) + 1
    end
    return counts
end

test("grass lies on two to four dirt, caves are dry, and every kind of rock occurs", function()
    local counts = census.take(support.ruled(HIGH), 0, 0, 900, 5)
    equal(census.faults(counts), {})
    assert(counts.dirt[2] and counts.dirt[3] and counts.dirt[4])
    assert(counts.inland.water > 0 and counts.inland.lava > 0)
    assert(counts.inland.air > 0.02 * counts.total and counts.inland.air < 0.1 * counts.total)
    for name in ("moss cave_vines glow_berries dripstone stalagmite_tip stalactite_tip deepslate "
        .. "nightmoss glowcap granite tuff raw_copper raw_iron coal_ore iron_ore"):gmatch("%S+") do
        assert(counts.nodes["horizon:" .. name], "no " .. name)
    end
end)

test("the census finds a collapsed dirt band and flooded caves", function()
    local faults = table.concat(census.faults(census.take(support.ruled(HIGH,
        {fluid_level_floodedness = "0.5", lava = "0", erosion = "1"}, {
            ["surface_rule/soil.json"] = [[{"type": "condition",
            "if_true": {"type": "stone_depth", "surface_type": "floor", "offset": 0,
                "add_surface_depth": false, "secondary_depth_range": 0},
            "then_run": {"type": "block", "result_state": {"Name": "tdl:biome_top"}}}]]}),
        0, 0, 500, 2)), "\n")
    contains(faults, "lie on 0 dirt")
    contains(faults, "of inland cave space is flooded")
end)

test("no river or sea touches a cave, however hollow the ground", function()
    local coast = {elevation = function(_, j) return -20 * j end, distance = 0}
    for spec, y0 in pairs({[support.HILLS] = 1776, [coast] = -32}) do
        local builder = support.ruled(spec, {
            final_density = "-1", fluid_level_floodedness = "-1", min_y = tostring(y0 - 48),
        })
        local node_at, plot = support.generate(builder, -16, y0, -16, 32, 48)
        local wet = 0
        for n = 0, 30 ^ 2 - 1 do
            local x, z = n % 30 - 15, math.floor(n / 30) - 15
            for y = plot.ground_y[plot.index(x, z)] + 1, plot.water_y[plot.index(x, z)] do
                wet = wet + 1
                for _, step in ipairs({{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}) do
                    assert(node_at(x + step[1], y + step[2], z + step[3]) ~= "air")
                end
            end
        end
        assert(wet > 500 and count(builder, y0 - 48, 16).air > 1000)
    end
end)

test("the settings file gives the sea, the bounds and the flags", function()
    local builder = support.ruled({elevation = function(_, j) return 20 * j end},
        {sea_level = "63", min_y = "-64", height = "384"})
    equal({builder.land.settings.sea_level, (builder.land.ground(800, 0))}, {62, 319})
    equal({(builder.land.ground(-800, 0)), (select(3, builder.land.ground(-800, 0)))}, {-64, 62})
    equal(builder.column(0, 0, -65, -64), {"air", "horizon:stone"})
    local vein = {vein_toggle = "1", vein_ridged = "-1", final_density = "1"}
    assert(count(support.ruled(HIGH, vein), 2320, 16)["horizon:granite"] > 7000)
    vein.ore_veins_enabled = "false"
    equal(count(support.ruled(HIGH, vein), 2320, 16)["horizon:granite"], nil)
end)

test("veins come before surface rules, but leave the ground that far tiles show", function()
    local builder = support.ruled({elevation = 30}, {
        vein_toggle = "1", vein_ridged = "-1", final_density = "1", ["tdl:veins"] = "null",
    }, nil, {detail_metres = 0})
    local veined = 0
    for x = 1, 50 do
        local nodes = builder.column(x, 0, 28, 30)
        equal({nodes[2], nodes[3]}, {"horizon:dirt", select(2, builder.land.ground(x, 0)).name})
        veined = veined + (nodes[1] ~= "horizon:dirt" and 1 or 0)
    end
    assert(veined > 25)
end)

test("the game's ores keep their depths, their rock and their biomes, on a mountain too", function()
    local game = support.horizon()
    local function ore(name, definition)
        definition.ore = "horizon:" .. name
        definition.wherein = definition.wherein or "mapgen_stone"
        definition.clust_scarcity, definition.clust_num_ores, definition.clust_size = 512, 8, 3
        return definition
    end
    game.registered_ores = {
        ore("coal_ore", {y_max = 0}), ore("iron_ore", {y_max = -64}),
        ore("clay", {ore_type = "blob"}), ore("wood", {biomes = {"nowhere"}}),
        ore("glass", {wherein = "horizon:lamp"}), ore("lava_source", {}),
    }
    local folder, manifest = support.make_bake({elevation = 3008})
    support.write_rules(folder, {["noise_settings.json"] = support.noise_settings(
        {final_density = "1", ore_veins_enabled = "false", surface_rule = '{"type": "block",'
            .. '"result_state": {"Name": "stone"}}'})})
    local builder = support.builder(
        support.snapshot(folder, manifest, {detail_metres = 0}, {game = game}), game)
    local skin, middle, deep = count(builder, 2992, 16), count(builder, 2944, 32),
        count(builder, 2880, 32)
    assert(skin["horizon:clay"] and not skin["horizon:coal_ore"] and not middle["horizon:iron_ore"])
    -- 64 clusters of 8, less those that fall on another ore.
    assert(math.abs(middle["horizon:coal_ore"] - 500) < 70 and deep["horizon:iron_ore"] > 400)
    equal({deep["horizon:wood"], deep["horizon:glass"], deep["horizon:lava_source"]}, {})
end)

test("a shaper's ground is in columns and chunks alike, dry, bare and closed", function()
    local folder, manifest = support.make_bake({elevation = 200, celsius = 14, rain = 1400})
    support.write(folder .. "/shaper.lua", [[return function(data) return {
        shape = function(x, _, y, step)
            if x >= 0 and x < 32 then
                return y + data.rise * step, x < 16 and "platform" or "road"
            end
        end,
        refresh = function() return data.rise end,
    } end]])
    support.write_rules(folder,
        {["noise_settings.json"] = support.noise_settings({final_density = "-1", min_y = "128"})})
    local snapshot = support.snapshot(folder, manifest, {detail_metres = 0})
    snapshot.shaper = {script = folder .. "/shaper.lua", data = {rise = -10}}
    local builder, column = support.builder(snapshot), support.column(snapshot)
    equal({(column(0, 0)), (column(0, 0, 4)), (column(-1, 0)), (select(2, column(20, 0)))},
        {190, 160, 200, "horizon:gravel"})
    equal(builder.land.terrain.natural_ground(0, 0), 200)
    equal(count(builder, 192, 16).air, 32 * 32 * 16)
    equal(builder.column(5, 5, 190, 191), {select(2, column(5, 5)), "air"})
    equal(count(builder, 176, 16)["horizon:gravel"], 2 * 16 * 32)
    snapshot.shaper.data.rise = -30
    builder.surveyor.refresh()
    equal(count(builder, 176, 16)["horizon:gravel"], nil)
end)

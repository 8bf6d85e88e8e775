-- Tests tdl_far's forests and the parts of its prediction. From the repository root:
--     luajit tools/test/test-prediction.lua
-- test/live/test_prediction.py compares both with a real server's land.

local Engine = dofile("tools/test/far_engine.lua")
local check = dofile("tools/test/far_check.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

local function near(actual, expected, tolerance)
    at_most(math.abs(actual - expected), tolerance)
end

-- Returns the mod's loader in a game that has these decorations.
local function modules(decorations)
    local server = Engine.start({})
    local core = server.globals.core
    core.registered_nodes = {["t:grass"] = {groups = {soil = 1}}, ["t:trunk"] = {},
        ["t:leaves"] = {groups = {leaves = 1}}, ["t:needles"] = {drawtype = "allfaces_optional"}}
    core.registered_biomes, core.registered_decorations = {wood = {}}, decorations
    function core.read_schematic() return nil end
    function core.get_current_modname() return "mine" end
    return server.globals.dofile("mods/tdl_far/import.lua")("mods/tdl_far"), server
end

-- A crown of 3 by 3 nodes and two layers, the upper at `top`.
local function tree(leaves, top, fields)
    local data = {}
    for index = 0, 9 * (top + 1) - 1 do
        data[index + 1] = {name = math.floor(index / 3) % (top + 1) >= top - 1 and leaves or "air"}
    end
    fields.deco_type, fields.place_on = "schematic", "group:soil"
    fields.schematic = {size = {x = 3, y = top + 1, z = 3}, data = data}
    return fields
end

local function canopy_of(decorations, place)
    local import = modules(decorations)
    return import("forest/canopy").new(import("forest/trees").of_game(), {
        octave = import("predict/noise").octave,
        here = function() return place.biome, place.soil, place.y, place.y end,
    })
end

test("the descent finds the highest rock, over a hollow too", function()
    local top = modules()("predict/descent").top
    math.randomseed(1)
    for _ = 1, 500 do
        local peak, thickness = math.random(-200, 200) + 0.5, math.random(4, 40)
        local function ledge(y) return math.min(peak - y, y - peak + thickness) end
        equal(top(ledge, 1, peak + math.random(300)), peak - 0.5)
    end
    equal(top(function() return -1 end, 1, 100, 7), 7)
    equal(top(function() return -1 end, 1, math.huge), -31000)
end)

test("floating rock is a roof over the ground, and a low overhang is ground", function()
    local ground = modules()("predict/descent").ground
    local function found(bottom, top)
        local site = {roof_depth = 0, roof_y = 0}
        local y = ground(site, function(y)
            return math.max(10.5 - y, math.min(y - bottom + 0.5, top + 0.5 - y))
        end, 1, 300, 0)
        return ("%d %d %d"):format(y, site.roof_y, site.roof_depth)
    end
    equal(found(80, 99), "10 99 20")
    equal(found(20, 39), "39 0 0")
    equal(found(30, 200), "200 0 0")
end)

test("flags are read from text and tables, over their defaults", function()
    local flags = modules()("definitions").flags
    local read = flags("noridges, Lakes", {ridges = true, lakes = false, hills = true})
    assert(read.lakes and read.hills and not read.ridges)
    read = flags({ridges = false, lakes = true}, {ridges = true, lakes = false, hills = false})
    assert(read.lakes and not read.hills and not read.ridges)
end)

test("a forest's share follows its density, biome, soil and height", function()
    local place = {biome = "wood", soil = "t:grass", y = 20}
    local canopy = canopy_of({tree("t:leaves", 5, {fill_ratio = 1 / 32, biomes = "wood",
        y_max = 30}), tree("t:leaves", 2, {fill_ratio = 1})}, place)
    local leaves, _, share, bottom, top = canopy(0, 0, 4)
    equal(leaves, "t:leaves")
    near(share, 1 - math.exp(-9 / 32), 1e-9)
    equal(math.floor(bottom) .. " " .. math.floor(top), "24 25")
    for key, value in pairs({biome = "heath", soil = "t:trunk", y = 31}) do
        value, place[key] = place[key], value
        equal(canopy(0, 0, 4), nil)
        place[key] = value
    end
end)

test("taller trees hide lower ones", function()
    local canopy = canopy_of({tree("t:leaves", 5, {fill_ratio = 0.2}),
        tree("t:needles", 12, {fill_ratio = 0.15})}, {biome = "wood", soil = "t:grass", y = 0})
    equal(canopy(0, 0, 4), "t:needles")
end)

test("a patchy forest has the same mean share at every step", function()
    local canopy = canopy_of({tree("t:leaves", 5, {sidelen = 4, noise_params = {
        offset = 0, scale = 0.03, spread = {x = 100, y = 100, z = 100}, octaves = 3,
    }})}, {biome = "wood", soil = "t:grass", y = 0})
    local means = {}
    for _, step in ipairs({4, 64, 512}) do
        means[step] = 0
        for i = 0, 9999 do
            local _, _, share = canopy(i % 100 * 173, math.floor(i / 100) * 173, step)
            means[step] = means[step] + (share or 0) / 10000
        end
    end
    at_most(0.03, means[4])
    near(means[64] / means[4], 1, 0.15)
    near(means[512] / means[4], 1, 0.15)
end)

test("L-system and declared trees count, and a faulty decoration is logged", function()
    local import, server = modules({
        broken = {deco_type = "schematic", schematic = "missing.mts"},
        endless = {deco_type = "lsystem", treedef = {axiom = "A", rules_a = "AA",
            iterations = 32767}},
        palm = {deco_type = "lsystem", treedef = {axiom = "TTTTTTTTA", rules_a = "[&Gff][^Gff]",
            angle = 90, leaves = "t:needles"}},
    })
    local trees = import("forest/trees")
    assert(trees.declare(tree("t:leaves", 5, {})) and not trees.declare("oak"))
    local list = trees.of_game()
    equal(#list, 2)
    equal(("%s %g %g"):format(list[1].leaves, list[1].area, list[1].top), "t:needles 4 8")
    equal(list[2].area, 9)
    assert(table.concat(server.logged):find("decoration broken is not shown from afar"))
end)

test("another generator is not predicted, and the log says so", function()
    local server = Engine.start({settings = {goanna_far_rendering = true},
        other_mod = function(globals)
            function globals.core.get_mapgen_setting(name) return ({mg_name = "v6"})[name] end
        end})
    equal(server:hello().surface_revision, nil)
    assert(table.concat(server.logged):find("the v6 map generator cannot be predicted"))
end)

check.finish()

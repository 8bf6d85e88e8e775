-- Tests tdl_pads' geometry, records and published copy. From the repository root:
--     luajit tools/test/test-pads.lua

local Engine = dofile("tools/test/pads_engine.lua")
local check = dofile("tools/test/far_check.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

local abs, floor = math.abs, math.floor

local function flat() return 20 end
local function slope(x) return 20 + floor(x / 4 + 0.5) end
local function hills(x, z) return floor(60 + 14 * math.sin(x / 47) + 11 * math.cos(z / 37)) end

local function add(server, id, x, z, half, more)
    local definition = more or {}
    definition.id, definition.x, definition.z = id, x, z
    definition.half_x, definition.half_z = half, definition.half_z or half
    return (definition.depth and server.pads.register_notch or server.pads.register)(definition)
end

local function route(server, points, more)
    local definition = more or {}
    definition.id, definition.points = "road", {}
    for i, point in ipairs(points) do
        definition.points[i] = {x = point[1], z = point[2], y = point[3]}
    end
    return server.pads.register_route(definition)
end

local function at(server, x, z, step)
    return table.concat({server:column(x, z, step)}, " ")
end

local function each_column(reach, visit)
    for z = -reach, reach do
        for x = -reach, reach do
            visit(x, z)
        end
    end
end

local function highest_step(server, reach)
    local highest = 0
    each_column(reach, function(x, z)
        local y = server:column(x, z)
        highest = math.max(highest,
            abs(y - server:column(x + 1, z)), abs(y - server:column(x, z + 1)))
    end)
    return highest
end

local function refused(complaint, made, reason)
    assert(not made and reason:find(complaint, 1, true), reason)
end

test("footprint and an apron of 8 are level, and a talus of 1 in 2 cuts and fills", function()
    local server = Engine.start(slope)
    local pad = add(server, "a", 0, 0, 12)
    equal(pad.y .. " " .. pad.apron .. " " .. #pad.warnings, "20 8 0")
    each_column(20, function(x, z) equal(at(server, x, z), "20 platform") end)
    for gap = 1, 16 do
        equal(at(server, 20 + gap, 0), 20 + floor(gap / 2) .. " talus")
        equal(at(server, -20 - gap, 0), 20 - floor(gap / 2) .. " talus")
    end
    equal(at(server, 45, 0) .. " " .. at(server, 0, 21), "31 20")
    equal(highest_step(server, 70), 1)
    each_column(70, function(x, z)
        assert(server:column(x, z) == slope(x)
            or x >= pad.minp.x and x <= pad.maxp.x and z >= pad.minp.z and z <= pad.maxp.z)
    end)
end)

test("a footprint takes any heading, and turns as a player does", function()
    local server = Engine.start(flat)
    local long = {half_z = 20, apron = 0, height_offset = 5, yaw = math.rad(45)}
    add(server, "a", 0, 0, 2, long)
    equal(at(server, -14, 14) .. " " .. at(server, 14, -14), "25 platform 25 platform")
    equal(at(server, 14, 14) .. " " .. at(server, -15, 15), "20 25 talus")
    long.yaw = -math.pi / 2
    add(server, "a", 0, 0, 2, long)
    equal(at(server, 20, 2) .. " " .. at(server, 20, 3), "25 platform 25 talus")
end)

test("the level is the median of 9 x 9 samples, apron included, plus the offset", function()
    local seen = {}
    local server = Engine.start(function(x, z)
        seen[#seen + 1] = x .. "," .. z
        return x < -4 and -200 or x > 4 and 30 or 20 + x / 4
    end)
    equal(add(server, "a", 0, 0, 8, {height_offset = -3}).y, 17)
    equal(table.concat({seen[1], seen[2], seen[10], seen[81]}, " "),
        "-16,-16 -12,-16 -16,-12 16,16")
end)

test("the talus stops at 120, with a warning", function()
    local server = Engine.start(function(x) return 500 + x end)
    local pad = add(server, "a", 0, 0, 2)
    equal(pad.talus, 120)
    equal(at(server, 130, 0) .. " " .. at(server, 131, 0), "560 talus 631")
    assert(pad.warnings[1]:find("clipped.*flatter ground") and server.logged[1]:find("^warning"))
end)

test("a talus ends where it meets the relief, and spares a cliff beyond", function()
    local server = Engine.start(function(x) return x > 60 and 200 or 20 end)
    equal(add(server, "a", 0, 0, 2, {height_offset = 4}).talus, 9)
    equal(at(server, 70, 0), "200")
end)

test("touching pads take the level of the largest larger one, through a chain", function()
    for _, order in ipairs({{1, 2, 3, 4}, {4, 3, 2, 1}, {3, 1, 4, 2}}) do
        local server = Engine.start(slope)
        local pads = {{"hall", 0, 0, 10}, {"barn", 32, 0, 6}, {"shed", 56, 0, 2}, {"far", 77, 0, 1}}
        for _, i in ipairs(order) do
            add(server, unpack(pads[i]))
        end
        local function level(id) return server.pads.get(id).y end
        equal(table.concat({level("barn"), level("shed"), level("far")}, " "), "20 20 39")
        equal(server.pads.get("shed").follows, "barn")
        add(server, "keep", 60, -30, 12)
        equal(level("shed") .. " " .. level("barn") .. " " .. level("far"), "35 35 39")
        server.pads.remove("keep")
        server.pads.remove("hall")
        equal(level("barn") .. " " .. level("shed"), "28 28")
        equal(at(server, 56, 0), "28 platform")
    end
end)

test("turned aprons touch only if they really do", function()
    local server = Engine.start(slope)
    add(server, "a", 0, 0, 10, {apron = 0, yaw = math.rad(45)})
    equal(add(server, "b", 12, 12, 4, {apron = 0}).follows, nil)
    equal(add(server, "b", 11, 11, 4, {apron = 0}).follows, "a")
end)

test("equal footprints keep their own levels", function()
    local server = Engine.start(slope)
    add(server, "a", 0, 0, 3, {half_z = 5})
    equal(add(server, "b", 16, 0, 5, {half_z = 3}).y, 24)
    equal(at(server, 3, 0) .. " " .. at(server, 11, 0), "20 platform 24 platform")
end)

test("one pad's talus does not undercut another's", function()
    local server = Engine.start(flat)
    add(server, "pit", 0, 0, 4, {height_offset = -20})
    add(server, "yard", 56, 0, 4)
    equal(at(server, 44, 0), "20 platform")
    equal(highest_step(server, 90), 1)
end)

test("a pad inside another stands down, until that goes", function()
    local server = Engine.start(slope)
    add(server, "depot", 0, 0, 10)
    local inner = add(server, "pump", 8, 0, 2, {height_offset = 9, apron = 30})
    equal(table.concat({inner.state, inner.y, inner.follows}, " "), "inside 20 depot")
    equal(at(server, 30, 0), "26 talus")
    equal(add(server, "twin", 0, 0, 10).state, "inside")
    server.pads.remove("depot")
    server.pads.remove("twin")
    equal(at(server, 8, 0), "31 platform")
end)

test("a notch cuts straight down from the pad that it is in, or from the relief", function()
    local server = Engine.start(slope)
    equal(add(server, "lift", 8, 0, 1, {depth = 10}).y, 12)
    equal(at(server, 9, 1) .. " " .. at(server, 10, 1), "12 shaft 23")
    add(server, "depot", 0, 0, 10)
    equal(at(server, 9, 1) .. " " .. at(server, 10, 1), "10 shaft 20 platform")
end)

test("a route keeps to its grade, level across, between slopes of 1 in 2", function()
    local server = Engine.start(hills)
    assert(route(server, {{-100, 0}, {60, 0}, {60, 90}}, {max_grade = 0.05}).deepest > 3)
    for x = -100, 30 do
        at_most(abs(server:column(x, 0) - server:column(x + 20, 0)), 2)
        equal(at(server, x, -2), at(server, x, 2))
        assert(at(server, x, 2):find("road") and not at(server, x, 3):find("road"))
    end
    equal(highest_step(server, 110), 1)
end)

test("a route passes through given heights, if it can", function()
    local server = Engine.start(flat)
    assert(route(server, {{0, 0, 20}, {100, 0, 30}}))
    equal(at(server, 0, 0) .. " " .. at(server, 100, 0), "20 road 30 road")
    refused("raise max_grade", route(server, {{0, 0, 20}, {100, 0, 40}}))
    equal(at(server, 100, 0), "30 road")
end)

test("a pad levels what a route leaves, and the road stops half a node from it", function()
    local server = Engine.start(flat)
    route(server, {{-80, 0, 10}, {80, 0, 10}}, {max_grade = 0})
    equal(add(server, "a", 0, 0, 4.5).y, 20)
    equal(at(server, 5, 0) .. " " .. at(server, 6, 0), "20 platform 20 road")
    equal(at(server, 20, 0) .. " " .. at(server, 60, 0), "17 road 10 road")
    equal(highest_step(server, 60), 1)
end)

test("no cell of a coarse tile stands over a platform, and none is raised", function()
    local server = Engine.start(hills)
    local pad = add(server, "a", 250, -4, 5, {half_z = 9, yaw = 1, height_offset = -12})
    for level = 1, 9 do
        local step = 2 ^ level
        each_column(4, function(x, z)
            x, z = x + 250, z - 4
            at_most(server:column(x - x % step + step / 2, z - z % step + step / 2, step), pad.y)
        end)
    end
    equal(server:column(384, 128, 256), hills(384, 128))
    add(server, "a", 250, -4, 5, {height_offset = 40})
    equal(server:column(256, -256, 512), hills(256, -256))
end)

test("records are quantised, and an unchanged one costs and says nothing", function()
    local server = Engine.start(hills)
    local pad = add(server, "a", 1.23456, 0, 5.004, {yaw = math.rad(-315)})
    equal(table.concat({pad.x, pad.half_x, math.deg(pad.yaw)}, " "), "1.23 5 45")
    server = server:restart()
    equal(add(server, "a", 1.231, 0, 4.999, {yaw = math.rad(45.001)}).y, pad.y)
    equal(server.pads.register(server.pads.list()[1]).talus, pad.talus)
    equal(server.samples + #server.logged + #server.told, 0)
    add(server, "a", 2, 0, 5)
    equal(#server.logged, 1)
end)

test("every kind of record is measured once, and comes back without the bake", function()
    local server = Engine.start(hills)
    local pad = add(server, "a", 0, 0, 5)
    add(server, "gone", 500, 0, 5)
    add(server, "n", 0, 0, 1, {depth = 4})
    route(server, {{40, 0}, {90, 0}})
    server.pads.remove("gone")
    local road = at(server, 70, 0)
    server = server:restart(function() return nil end)
    equal(#server.pads.list() .. " " .. server.pads.get("a").maxp.x, "3 " .. pad.maxp.x)
    equal(server.shaper.shape(4, 4, 0, 1), pad.y)
    equal(server.shaper.shape(0, 0, 0, 1), pad.y - 4)
    equal(table.concat({server.shaper.shape(70, 0, hills(70, 0), 1)}, " "), road)
end)

test("a stored record of a later format is reported and kept", function()
    local server = Engine.start(flat)
    add(server, "a", 0, 0, 5)
    local later = server.world.storage["record:1"]:gsub("^1", "2")
    server.world.storage["record:1"] = later
    server = server:restart()
    assert(server.logged[1]:find("^error.*newer") and add(server, "b", 0, 0, 5))
    equal(server.world.storage["record:1"], later)
end)

test("a pad over unreadable tiles waits, under its talus too", function()
    for _, edge in ipairs({5, 20}) do
        local server = Engine.start(function(x) return x < edge and slope(x) or nil end)
        refused("waiting", add(server, "a", 0, 0, 5))
        refused("waiting", add(server, "a", 0, 0, 5))
        equal(server.pads.get("a").state .. " " .. at(server, -8, 0), "waiting 18")
        equal(#server.logged, 1)
        equal(at(server:restart(slope), -8, 0), "20 platform")
    end
end)

test("a pad that is registered while mods load is measured once they have", function()
    local server = Engine.start(slope, {other_mod = function(pads)
        assert(select(3, pads.register({id = "a", x = 0, z = 0, half_x = 5, half_z = 5})))
    end})
    equal(at(server, -8, 0) .. " " .. #server.logged, "20 platform 1")
end)

test("a disabled pad keeps its record and leaves the relief", function()
    local server = Engine.start(slope)
    add(server, "a", 0, 0, 5)
    equal(add(server, "a", 0, 0, 5, {enabled = false}).state, "disabled")
    equal(at(server, 8, 0), "22")
end)

test("bad definitions are refused with a reason, and change nothing", function()
    local server = Engine.start(function(x) return x > 1000 and 900 or 20 end)
    add(server, "a", 0, 0, 5)
    refused("flat: make it", add(server, "a", 0, 0, 0))
    refused("reach is too large", add(server, "a", 0, 0, 180))
    refused("flatter ground", add(server, "a", 1000, 0, 5))
    refused("x must be", add(server, "a", 0 / 0, 0, 5))
    refused("yaw must be", add(server, "a", 0, 0, 5, {yaw = math.huge}))
    refused("the id must", add(server, "a\n", 0, 0, 5))
    refused("is a pad", add(server, "a", 0, 0, 5, {depth = 3}))
    refused("must be a table", server.pads.register())
    refused("less than a node", route(server, {{0, 0}, {0, 0}}))
    refused("split it", route(server, {{0, 0}, {0, 5000}}))
    refused("nothing is called", server.pads.remove("b"))
    equal(#server.logged .. " " .. server.pads.get("a").half_x, "1 5")
    refused("bake", add(Engine.start(flat, {no_bake = true}), "a", 0, 0, 5))
end)

test("a platform under water is warned of", function()
    local server = Engine.start(function() return -3 end)
    assert(add(server, "a", 0, 0, 5).warnings[1]:find("water stands 3 .*raise height_offset"))
    equal(add(server, "a", 0, 0, 5, {height_offset = 3}).warnings[1], nil)
end)

test("other states see whole changes, when they refresh", function()
    local server = Engine.start(flat)
    local remote, files = server:new_remote_shaper(), server.world.files
    local first = remote.refresh()
    add(server, "a", 0, 0, 5, {height_offset = 3})
    equal(remote.shape(0, 0, 20, 1), nil)
    local whole = files["world/tdl_pads/published"]
    files["world/tdl_pads/published"] = whole:sub(1, -2)
    equal(remote.refresh(), first)
    files["world/tdl_pads/published"] = whole
    assert(remote.refresh() ~= first)
    equal(remote.shape(0, 0, 20, 1), 23)
    for i = 1, 4100 do
        add(server, "a", 0, 0, 1, {height_offset = i % 2 + 1, apron = 0})
    end
    at_most(#files["world/tdl_pads/published"], 5000)
    remote.refresh()
    equal(remote.shape(0, 0, 20, 1), 21)
end)

test("far terrain is not told of a change until it is published", function()
    local server = Engine.start(flat)
    server.disk_full = true
    add(server, "a", 0, 0, 5, {height_offset = 3})
    server:run(2)
    assert(server.logged[1]:find("^error.*cannot write") and #server.told == 0)
    server.disk_full = false
    server:run(1)
    equal(#server.told .. " " .. server:new_remote_shaper().shape(0, 0, 20, 1), "1 23")
end)

test("random changes move only the ground that is told, alike in every state", function()
    math.randomseed(9)
    local server, random, heights = Engine.start(hills), math.random, {}
    local function place() return random(-70, 70) end
    for round = 1, 50 do
        local id, choice = "p" .. random(8), random(8)
        server.told = {}
        server.pads.remove(choice <= 2 and id or "none")
        if choice == 3 then
            assert(route(server, {{place(), -80}, {place(), 0}, {place(), 80}}))
        elseif choice > 1 then
            add(server, id, place(), place(), random(12), {yaw = random() * 7, apron = random(0, 8),
                height_offset = random(-15, 15), depth = choice == 2 and 9 or nil})
        end
        local remote = server:new_remote_shaper()
        each_column(40, function(x, z)
            x, z = x * 5, z * 5
            local key, now, is_told = x + z * 1000, at(server, x, z), round == 1
            for _, box in ipairs(server.told) do
                is_told = is_told
                    or x >= box[1].x and x <= box[2].x and z >= box[1].z and z <= box[2].z
            end
            assert(is_told or heights[key] == now, round)
            equal(table.concat({server:column(x, z, 1, remote)}, " "), now)
            heights[key] = now
        end)
    end
end)

test("a change is told for no more than its talus, and a column pays only for pads near", function()
    local server = Engine.start(flat)
    add(server, "a", 0, 0, 5, {height_offset = 3})
    add(server, "b", 100, 0, 5, {height_offset = 3})
    local box = server.told[2]
    equal(table.concat({#server.told, box[1].x, box[2].x, box[2].z}, " "), "2 80 120 20")
    local field = server.pads.live_field()
    equal(#field.fine:at(0, 0) .. " " .. #field.fine:at(-130, 0), "2 1")
    equal(field.fine:at(0, 300), nil)
end)

check.finish()

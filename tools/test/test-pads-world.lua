-- Tests what tdl_pads does to land that exists, and its commands. From the repository root:
--     luajit tools/test/test-pads-world.lua

local Engine = dofile("tools/test/pads_engine.lua")
local check = dofile("tools/test/far_check.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

local LOGS = {size = {x = 4, y = 3, z = 5}}

local function slope(x) return 20 + math.floor(x / 4 + 0.5) end

-- A server with the chunk from -32 to 47 generated.
local function start(relief)
    local server = Engine.start(relief or slope)
    server:generate(0, 0, 0)
    return server
end

local function add(server, more)
    local definition = {id = "a", x = 0, z = 0, half_x = 6, half_z = 6, apron = 2}
    for key, value in pairs(more or {}) do
        definition[key] = value
    end
    return assert(server.pads.register(definition))
end

local function settle(server)
    repeat
        local manips = server.manips
        server:run(13)
    until server.manips == manips
end

-- The columns whose nodes are not what the generator would make now.
local function misfits(server)
    local found, tdl, core = {}, server.globals.tdl, server.globals.core
    Engine.each({x = -32, y = 0, z = -32}, {x = 47, y = 0, z = 47}, function(x, _, z)
        for i, id in ipairs(tdl.column_nodes(x, z, -10, 47)) do
            if core.get_content_id(server:node(x, i - 11, z)) ~= id then
                found[#found + 1] = x .. "," .. z
                break
            end
        end
    end)
    return table.concat(found, " ")
end

local function place(server, x, y, z, name)
    server:set(x, y, z, name)
    server:fire("on_placenode", {x = x, y = y, z = z}, {name = name})
end

local function plant_tree(server, x, z)
    local top = server:ground(x, z) + 6
    Engine.each({x = x - 3, y = top - 1, z = z - 3}, {x = x + 3, y = top + 1, z = z + 3},
        function(leaf_x, y, leaf_z) server:set(leaf_x, y, leaf_z, "leaves") end)
    for y = top - 5, top do
        server:set(x, y, z, "trunk")
    end
    return top
end

test("land that exists becomes what would be generated, and then the relief again", function()
    local server = start()
    for _, change in ipairs({{}, {x = 9, yaw = 1, height_offset = -4}, {enabled = false}, {}}) do
        add(server, change)
        settle(server)
        equal(misfits(server), "")
    end
    equal(server:ground(8, 0), 20)
    server.pads.remove("a")
    settle(server)
    equal(misfits(server) .. server:ground(8, 0), "22")
end)

test("a pad in water displaces it, and gives it back", function()
    local server = start(function() return -4 end)
    add(server, {height_offset = 6})
    settle(server)
    equal(misfits(server) .. server:node(0, 0, 0), "dirt")
    server.pads.remove("a")
    settle(server)
    equal(misfits(server) .. server:node(0, 0, 0), "water")
end)

test("steps are bounded, and go on after a restart from where they were", function()
    local server = start()
    add(server, {half_x = 20, half_z = 20, height_offset = -25})
    for _ = 1, 6 do
        local edits = server.edits
        server:run(1)
        at_most(server.edits - edits, 3 * 8192 + 200)
    end
    assert(server.edits > 0 and misfits(server) ~= "")
    local progress = server.world.storage.job_progress
    server = server:restart()
    server:run(1)
    at_most(tonumber(progress:match("^1 1 (%d+)")), tonumber(
        server.world.storage.job_progress:match("^1 1 (%d+)")))
    settle(server)
    equal(misfits(server), "")
end)

test("changes that overtake one another end in the last", function()
    local server = start()
    for _, offset in ipairs({6, -5, 3}) do
        add(server, {height_offset = offset})
        server:run(2)
    end
    server.pads.remove("a")
    settle(server)
    equal(misfits(server), "")
end)

test("land that does not exist is not read, and generates levelled", function()
    local server = Engine.start(slope)
    add(server)
    server.samples = 0
    settle(server)
    equal(server.manips, 0)
    at_most(server.samples, 100)
    server:generate(0, 0, 0)
    equal(server:ground(8, 0), 20)
end)

test("a chunk that was being generated during a change is put right", function()
    local server = Engine.start(slope)
    local land = server:begin_chunk(0, 0, 0)
    add(server)
    settle(server)
    land()
    equal(server:ground(8, 0), 22)
    settle(server)
    equal(misfits(server), "")
end)

test("columns with a player's nodes stay, even those of earth and logs", function()
    local server = start()
    server:set(8, 23, 0, "brick")
    server:set(-8, 24, 0, "brick")
    server:set(8, 23, 2, "stone")
    place(server, 8, 22, 4, "dirt")
    place(server, -8, 19, 4, "trunk")
    place(server, 8, 22, 6, "dirt")
    server:fire("on_dignode", {x = 8, y = 22, z = 6}, {name = "dirt"})
    server:set(8, 17, -2, "brick")
    server = server:restart()
    add(server, {owner = "ann"})
    settle(server)
    equal(misfits(server), "8,-2 -8,0 8,0 8,2 -8,4 8,4")
    equal(server:ground(8, 0) .. server:ground(-8, 0) .. server:node(-8, 19, 4), "2218trunk")
    equal(server:ground(8, -2) .. server:node(8, 17, -2), "20brick")
    assert(server.chat[1]:find("^5 columns were left"))

    server:set(8, 23, 0, "air")
    assert(server:command("reshape a"))
    settle(server)
    equal(server:ground(8, 0), 20)
end)

test("a cut through a cave takes its plants, and closes it", function()
    local server = start()
    for y = 14, 19 do
        server:set(10, y, 0, y == 19 and "tuft" or "air")
    end
    add(server, {height_offset = -6})
    settle(server)
    equal(server:node(10, 19, 0) .. server:ground(10, 0) .. server:node(10, 14, 0), "air15dirt")
end)

test("a pit that a player dug beside a change stays open", function()
    local server = start()
    server:set(0, 20, 10, "air")
    add(server)
    settle(server)
    equal(misfits(server), "0,10")
end)

test("another's protected area is not touched, but the owner's is", function()
    local server = start()
    function server.protects(pos, name) return pos.x == 8 and pos.y == 21 and name ~= "bob" end
    add(server, {owner = "ann"})
    settle(server)
    equal(server:ground(8, 0) .. " " .. server:ground(7, 0), "22 20")
    assert(server:command("reshape a", "bob"))
    add(server, {owner = "ann", height_offset = -1})
    settle(server)
    equal(server:ground(8, 0), 22)
    assert(server:command("reshape a", "bob"))
    settle(server)
    equal(misfits(server), "")
end)

test("a tree goes whole with its ground, and the one that it touches stays", function()
    local server = start(function() return 20 end)
    local top = plant_tree(server, 0, 7)
    plant_tree(server, 0, 14)
    server:set(2, 21, 2, "tuft")
    server:set(2, 21, 9, "tuft")
    add(server)
    settle(server)
    equal(server:node(0, 21, 7) .. server:node(3, top, 9) .. server:node(2, 21, 2), "airairair")
    equal(server:node(0, top, 14) .. server:node(3, top, 11), "trunkleaves")
    equal(server:node(2, 21, 9), "tuft")
end)

test("a player rides the ground up and down, and is lifted again after falling back", function()
    local server = start()
    local player = server:join(0.4, 20, 0)
    add(server, {height_offset = 7})
    settle(server)
    equal(player.pos.y, 27.6)
    player.pos.y = 26.5
    server:run(1)
    equal(player.pos.y, 27.6)
    add(server, {height_offset = -6})
    settle(server)
    equal(player.pos.y, 14.6)
    player.pos.y = 40
    add(server, {height_offset = -9})
    settle(server)
    equal(player.pos.y, 40)
end)

test("a player who has just ridden the ground is not lifted onto a wall beside them", function()
    local server = start()
    local player = server:join(0, 20, 0)
    add(server, {height_offset = 2})
    settle(server)
    for _, side in ipairs({-1, 1}) do
        server:set(side, 23, 0, "stone")
        player.pos.x = side * 0.201
        server:run(1)
        equal(player.pos.y, 22.6)
    end
end)

test("a shaft waits for a player to step off, and any change for a rider", function()
    local server = start()
    local player = server:join(0, 20, 0)
    assert(server:command("notch well 3 3 9"))
    server:run(30)
    equal(server.edits .. " " .. player.pos.y, "0 20.5")
    server = server:restart()
    player = server:join(-8, 18, 0)
    player.vehicle = {}
    add(server)
    server:run(40)
    equal(misfits(server), "-8,0")
    player.pos.x = 40
    server:run(30)
    equal(misfits(server), "")
end)

test("a player who was away finds the new ground underfoot", function()
    for offset, y in pairs({[9] = 29.6, [-9] = 11.6}) do
        local server = start()
        server:fire("on_leaveplayer", server:join(0, 20, 0))
        server.player = nil
        add(server, {height_offset = offset})
        settle(server)
        equal(server:join(0, 20, 0).pos.y, y)
    end
end)

test("a schematic gets a pad to fit, and stands on it even after a restart", function()
    local server = start()
    local pad = server.pads.place_schematic({id = "hut", x = 8, z = 0, schematic = LOGS})
    equal(table.concat({pad.x, pad.z, pad.half_x, pad.half_z, pad.y}, " "), "8.5 0 2 2.5 22")
    server = server:restart()
    settle(server)
    equal(server:node(7, 23, -2) .. server:node(10, 25, 2), "trunktrunk")
    equal(server:node(10, 22, 2), "grass")
    equal(next(server.world.files, next(server.world.files)), nil)
    server.pads.remove("hut")
    settle(server)
    equal(server:node(10, 23, 2) .. server:ground(10, 2) .. server:ground(11, 2), "trunk2223")
end)

test("a schematic that is cut short is logged and dropped", function()
    local server = start()
    function server.globals.core.place_schematic() error("decompressZlib: inflate failed") end
    assert(server.pads.place_schematic(
        {id = "hut", x = 8, z = 0, schematic = LOGS, on_placed = error}))
    settle(server)
    assert(table.remove(server.logged):find("^error .*schematic of hut cannot be read"))
    equal(server.world.storage["building:1"], nil)
end)

test("with snapping off, the ground is levelled and the building keeps its height", function()
    local server, placed = start(), nil
    local order = {id = "hut", x = 8, z = 0, schematic = LOGS, snap = false,
        on_placed = function(minp) placed = minp.y end}
    assert(select(2, server.pads.place_schematic(order)):find("y must give"))
    order.y = 30
    assert(server.pads.place_schematic(order))
    settle(server)
    equal(placed .. server:node(8, 30, 0) .. server:ground(14, 0), "30trunk22")
    order.schematic = "world/missing.mts"
    assert(select(2, server.pads.place_schematic(order)):find("readable"))
end)

test("the commands add, move, list and remove, behind a privilege", function()
    local server = start()
    server:join(4, 21, 0)
    equal(next(server.registered.chatcommand[1].privs), "pads")
    for _, step in ipairs({
        {"add a 10 6 yaw=90", "pad a: 10 x 6 at (4, 0), heading 90; apron 8, platform at y = 21"},
        {"move a -4 2.5", "at (-4, 2.5), heading 90; apron 8, platform at y = 19"},
        {"move a", "at (4, 0)"},
        {"route b 0,30 40,25,30 width=3", "route b: 3 wide"},
        {"move b enabled=false", "disabled"},
        {"remove a", "Removed a"},
        {"list", "route b"},
    }) do
        local ok, reply = server:command(step[1])
        assert(ok and reply:find(step[2], 1, true), reply)
    end
    for text, complaint in pairs({
        [""] = "Usage", add = "Usage", ["add c 4"] = "Usage", ["add b 4 4"] = "exists already",
        ["add c 0 4"] = "flat", ["add c 4 4 4"] = "no option depth", ["add c 4 nan"] = "a number",
        ["add c 900 4"] = "reach", ["route c 1,2 3"] = "not a point", ["list 2"] = "from 1 to 1",
        ["move c"] = "Nothing is called", ["probe"] = "No pad is near", ["notch c 2 2"] = "depth",
    }) do
        local ok, reply = server:command(text)
        assert(not ok and reply:find(complaint), reply)
    end
end)

test("no mutated command raises an error", function()
    math.randomseed(3)
    local server = Engine.start(slope)
    local valid = {"add a 10 6 x=1 z=2 yaw=90 apron=2", "move a 3 4 height_offset=2", "remove a",
        "route b 0,30 40,25,30 max_grade=0.1", "move b 0,0 9,9", "notch c 3 3 9 x=0 z=0",
        "list 1", "probe a", "probe b", "probe c", "reshape a", "remove b", "remove c"}
    for _ = 1, 1500 do
        local text = valid[math.random(#valid)]
        local _, reply = server:command(math.random(4) == 1 and text or check.mutate(text))
        equal(type(reply), "string")
    end
    assert(#server.logged > 20)
end)

test("the probe passes on levelled land, and names a column that is not", function()
    local server = start()
    add(server, {half_x = 12})
    server:join(0, 40, 0)
    server:command("probe")
    assert(table.remove(server.chat):find("FAILED.*still being reshaped"))
    settle(server)
    server:command("probe")
    assert(table.remove(server.chat):find("passed.*flat at all 289.*nodes agree at all"))
    server:set(14, 21, 8, "stone")
    server:command("probe a")
    assert(table.remove(server.chat):find("FAILED.*see %(14, 8%)"))
end)

test("the marker previews footprint and apron, and changes nothing until /pad add", function()
    local server = start()
    local player, marker = server:join(0, 20, 0), server.registered.tool[1]
    marker.on_use(nil, player, {under = {x = -4, y = 19, z = -2}})
    server.particles = {}
    marker.on_place(nil, player, {under = {x = 4, y = 21, z = 2}})
    assert(server.chat[2]:find("9 x 5 at %(0, 0%).*y = 20"), server.chat[2])
    local widths = {}
    for _, pos in ipairs(server.particles) do
        widths[math.abs(pos.z) < 1 and math.abs(pos.x) or 0] = true
    end
    assert(widths[4.5] and widths[12.5])
    player.control.sneak = true
    marker.on_use(nil, player, {})
    settle(server)
    equal(#server.pads.list() + server.edits + #server.told, 0)
    assert(select(2, server:command("add a")):find("9 x 5 at %(0, 0%), heading 15"))
    marker.on_use(nil, server:join(0, 20, 0, "guest"), {})
    assert(table.remove(server.chat):find("privilege"))
end)

check.finish()

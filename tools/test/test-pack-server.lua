-- Tests tdl_far's packs. From the repository root:
--     luajit tools/test/test-pack-server.lua [--write-golden]

local Client = dofile("tools/test/pack_client.lua")
local Engine = dofile("tools/test/far_engine.lua")
local check = dofile("tools/test/far_check.lua")
local codec = dofile("tools/test/far_codec.lua")
local start, coast = dofile("tools/test/pack_server.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

-- The client's tests decode this reply, and know the land in pack_server.lua.
local GOLDEN = "test/far/pack_golden.txt"

local function surface_changed(server, x0, z0, x1, z1)
    return server.globals.tdl_far.surface_changed({x = x0, z = z0}, {x = x1, z = z1})
end

local function command(server, text)
    return server.commands.tdl_far.func("ann", text)
end

test("packs are announced unless they or tiles are off", function()
    equal(start().options.surface_pack, "1")
    local server, ann = start({settings = {tdl_far_packs = false}})
    equal(server.options.surface_pack, nil)
    equal(server.options.surface_tiles, "1")
    equal(ann:fetch("2,0,0"), nil)
    equal(server.joined[ann.channel], nil)
    equal(start({settings = {tdl_far_surface_tiles = false}}).options.surface_pack, nil)
end)

test("every level holds the provider's samples, on the private channel alone", function()
    local server, ann = start()
    for level = 0, 9 do
        local name, step = level .. ",-1,0", 2 ^ level
        ann:fetch(name)
        local tile = ann:tile(name)
        for i = 0, 255 do
            local ground, top, water, _, param2 = coast((i % 16 - 16) * step + math.floor(step / 2),
                math.floor(i / 16) * step + math.floor(step / 2))
            equal(tile[i].ground, ground)
            equal(tile[i].water, water)
            equal(tile[i].top, top .. " " .. param2)
        end
    end
    equal(#server:run(1), 0)
end)

test("the reply that the client's tests decode is still what is sent", function()
    local server, ann = start()
    ann:say("want 2,0,0 9,3,3 3,0,0,0")
    server:run(2)
    local fields = {}
    for message in ann.take, ann do
        fields[#fields + 1] = message:match("^tiles %d+ (.*)")
    end
    if arg[1] == "--write-golden" then
        local file = assert(io.open(GOLDEN, "wb"))
        file:write("tiles 1 ", table.concat(fields, " "))
        file:close()
    end
    local golden = assert(io.open(GOLDEN, "rb")):read("*a")
    local answer = golden:match("^tiles 1 9,3,3,outside 3,0,0,same 2,0,0,(%S+)$")
    equal(Client.bytes_of(ann.answers["2,0,0"]), Client.bytes_of(answer))
    equal(ann.answers["9,3,3"], "outside")
    equal(ann:tile("2,0,0")[15].top, "t:grass 7")
    equal(ann:tile("2,0,0")[255].top, nil)
end)

test("extreme heights and too many materials still make a tile", function()
    local _, ann = start({column = function(x, z)
        return (-1) ^ (x + z) * 1e9, ("t:%d_%d"):format(x, z), (-1) ^ (x + 1) * 1e9
    end})
    ann:fetch("0,0,0")
    local tile = ann:tile("0,0,0")
    equal(tile.materials, 255)
    equal(tile[17].ground .. " " .. tile[18].ground .. " " .. tile[17].water, "32767 -32767 32767")
    equal(tile[255].top, "t:0_0 0")
end)

test("a tile states how its children differ, as seen from the air", function()
    local function judge(column)
        local _, ann = start({column = column})
        ann:fetch("3,0,0")
        return ann:tile("3,0,0").error .. " " .. tostring(ann:tile("3,0,0").varies)
    end
    equal(judge(function(x) return 3 * x, "t:grass" end), "6 false")
    equal(judge(function(x) return -100 - x, x % 8 < 4 and "t:a" or "t:b", 0 end), "0 false")
    equal(judge(function(x) return 5, x % 8 < 4 and "t:a" or "t:b" end), "0 true")
    equal(judge(function(x, z) -- An islet under one sample of one child.
        return x == 42 and z == 70 and 3 or -50, "t:sand", not (x == 42 and z == 70) and 0 or nil
    end), "19 true")
end)

test("a tile is sampled once, and a kept one is sent without waiting for a step", function()
    local server, ann = start()
    server:place("bob", 0, 0, 0)
    local bob = Client.open(server, "bob")
    ann:say("want 0,1,1")
    bob:say("want 0,1,1")
    ann:run(2)
    bob:drain()
    equal(bob.answers["0,1,1"], ann.answers["0,1,1"])
    ann:say("want 0,1,1")
    assert(ann:take())
    equal(server.samples, 256)
end)

local function meadow()
    return 10, "t:grass"
end

test("a forest's records become one crown a cell, which counts in the error", function()
    local _, ann = start({column = meadow, forest = function(x, z, step)
        local function layer(bottom, top)
            return {x = x, z = z, bottom = bottom, top = top, name = "t:leaves", param2 = 2,
                size = step / 2, coverage = 255}
        end
        return x < 0 and {layer(14, 17), layer(18, 21)}
            or x % 16 == 2 and x > 64 and {layer(14, 17)} or {}
    end})
    ann:say("want 3,-1,0 0,-1,0 2,0,0 3,1,0")
    ann:run(9)
    for name, expected in pairs({["3,-1,0"] = 8, ["0,-1,0"] = 0}) do
        local tile = ann:tile(name)
        local cell = tile[77]
        equal(table.concat({cell.cover, cell.share, cell.cover_bottom, cell.cover_top}, " "),
            "t:leaves 2 64 16 18")
        equal(tile.error, expected)
        equal(tile.varies, false)
    end
    equal(ann:tile("2,0,0")[0].cover, nil)
    assert(ann:tile("3,1,0").varies, "only its children have trees")
end)

test("a faulty forest leaves the ground, and is logged", function()
    local server, ann = start({column = meadow, forest = function() return {{x = 0}} end})
    ann:say("want 0,0,0")
    ann:run(9)
    equal(ann:tile("0,0,0")[0].ground, 10)
    equal(ann:tile("0,0,0")[0].cover, nil)
    assert(table.concat(server.logged):find("provider failed"))
end)

local function bake()
    return {
        available = true, path = "bake", identity = function() return "bake" end,
        snapshot = function() return {text = ""} end, decorations = function() return {} end,
        column = function() error("sampled on the server thread") end,
    }
end

test("a bake is sampled by workers, and its coarse levels before anyone asks", function()
    local samples = 0
    local server, ann = start({tdl = bake(), before_steps = function(server)
        server.worker.dofile = function()
            return function()
                return {new = function()
                    return function(x)
                        samples = samples + 1
                        return 5, x % 64 == 0 and "t:sand" or "t:grass", 9, "t:stone", "t:river", 3
                    end
                end}
            end
        end
    end})
    server:run(15)
    local prepared = samples
    ann:say("want 9,0,0 8,-1,1 7,3,-1")
    ann:drain()
    equal(#ann.order, 3)
    equal(samples, prepared)
    ann:fetch("0,0,0")
    equal(ann:tile("0,0,0")[0].top .. ann:tile("0,0,0")[0].liquid, "t:sand 3t:river 0")
    equal(#server.logged, 0)
end)

test("another mod's provider keeps to the step's time, and players take turns", function()
    local server, ann = start({column_us = 10, settings = {tdl_far_pack_step_ms = 2}})
    server:place("bob", 0, 0, 0)
    local bob = Client.open(server, "bob")
    ann:want_many(500)
    bob:want_many(10, 1000)
    for _ = 1, 32 do
        server.samples = 0
        server:run(1)
        ann:drain()
        bob:drain()
        at_most(server.samples, 202)
    end
    equal(#bob.order, 10)
    at_most(#ann.order, 15)
end)

test("a provider's fault leaves holes that are neither kept nor confirmed", function()
    local broken = true
    local server, ann = start({column = function(x)
        return assert(not (broken and x == 3), "oops") and 1, "t:grass"
    end})
    ann:fetch("0,0,0")
    equal(ann:tile("0,0,0")[3].top, nil)
    assert(server.logged[1]:find("oops"))
    broken = false
    ann:fetch("0,0,0", ann:tile("0,0,0").stamp)
    equal(ann:tile("0,0,0")[3].top, "t:grass 0")
end)

test("a change reaches those in range, and outlasts a restart", function()
    local height = 1
    local setup = {column = function() return height, "t:grass" end}
    local server, ann = start(setup)
    server:place("bob", 9000, 0, 0)
    server:place("cat", 30000, 0, 0)
    local bob, cat = Client.open(server, "bob"), Client.open(server, "cat")
    ann:fetch("0,1,0")
    server.samples, height = 0, 2
    equal(ann:fetch("0,1,0", 0), "same")
    equal(server.samples, 0)
    assert(surface_changed(server, 40, 5, 20, 5) and not surface_changed(server, 0 / 0, 0, 0, 0))
    ann:run(1)
    bob:drain()
    cat:drain()
    equal(ann.others[1], "changed 0,1,0 0,2,0")
    equal(bob.others[1], "changed 6,0,0 6,0,0")
    equal(cat.others[1], nil)
    ann:fetch("0,1,0", 0)
    local tile = ann:tile("0,1,0")
    equal(tile[0].ground, 2)
    equal(ann:fetch("0,3,0", 0), "same")

    setup.storage = server.storage
    server, ann = start(setup)
    equal(ann:fetch("0,1,0", tile.stamp), "same")
    assert(ann:fetch("5,0,0", 0) ~= "same")
    for i = 1, 1000 do
        surface_changed(server, -100 - i, 0, -100 - i, 0)
    end
    assert(ann:fetch("0,-7,0", 0) ~= "same")
    at_most(#server.storage["changes:-1 0"], 10000)
end)

test("thousands of changes leave the tiles between them valid, across a restart", function()
    local server, ann = start()
    for i = 0, 2999 do
        local x, z = (i % 60 - 30) * 256, (math.floor(i / 60) - 25) * 256
        surface_changed(server, x, z, x + 40, z + 40)
    end
    ann:run(40)
    server, ann = start({storage = server.storage})
    for i = -20, 20 do
        equal(ann:fetch(("2,%d,%d"):format(4 * i + 2, -4 * i), 0), "same")
        assert(ann:fetch(("2,%d,%d"):format(4 * i, -4 * i), 0) ~= "same")
    end
    equal(server.logged[1], nil)
end)

test("a change made while far rendering is off still counts", function()
    local quiet = Engine.start({})
    surface_changed(quiet, 0, 0, 5, 5)
    quiet:fire("on_shutdown")
    local _, ann = start({storage = quiet.storage})
    assert(ann:fetch("0,0,0", 0) ~= "same")
    equal(ann:fetch("0,1,0", 0), "same")
end)

test("a tile that changes while it is being made is made again", function()
    local height = 1
    local server, ann = start({column = function() return height, "t:grass" end})
    ann:say("want 0,0,0")
    height = 2
    surface_changed(server, 0, 0, 0, 0)
    ann:run(4)
    equal(#ann.order, 1)
    equal(ann:tile("0,0,0")[0].ground, 2)
end)

test("dropped tiles are not made, and only true receipts open the window", function()
    local server, ann = start({settings = {tdl_far_pack_worker_tiles = 1}})
    ann:say("want 0,0,0 0,1,0 0,2,0")
    ann:say("drop 0,1,0")
    ann:run(5)
    equal(table.concat(ann.order, " "), "0,0,0 0,2,0")
    equal(server.samples, 512)

    server, ann = start()
    ann:want_many(600)
    for receipt = 1, 40 do
        ann:say("ack " .. receipt .. " 0")
        server:run(1)
    end
    local last
    for _, receipt in ann.take, ann do
        last = receipt
    end
    at_most(ann.bytes, 20000)
    ann:say("ack " .. last .. " 0")
    ann:run(10)
    equal(#ann.order, 600)
end)

test("a player gets no more than the operator's rate", function()
    local _, ann = start({settings = {tdl_far_pack_rate = 10}})
    ann:want_many(600)
    ann:run(50)
    at_most(ann.bytes, 10000 * (4.5 + 0.25) + 2000)
    at_most(35000, ann.bytes)
end)

-- Fills a link for two seconds. Returns the bytes delivered and, late on, the longest queue.
local function fill(rate, frame_ms)
    local server, ann = start()
    ann:want_many(2000)
    local arrivals, free_at, longest = {}, 0, 0
    for ms = 1, 2000 do
        for message, receipt in ann.take, ann do
            free_at = math.max(free_at, ms) + #message / rate * 1000
            arrivals[#arrivals + 1] = {at = free_at + 20, receipt = receipt}
            longest = ms > 500 and math.max(longest, free_at - ms) or 0
        end
        local receipt
        while ms % frame_ms == 0 and arrivals[1] and arrivals[1].at <= ms do
            receipt = table.remove(arrivals, 1).receipt
        end
        if receipt then
            ann:say(("ack %s %d"):format(receipt, frame_ms))
        end
        server:run(ms % 10 == 0 and 1 or 0, 0.01)
    end
    return ann.bytes, longest, #ann.order
end

test("a slow link is busy with a short queue, and slow frames do not idle a fast one", function()
    local bytes, queue_ms = fill(125000, 16)
    at_most(200000, bytes)
    at_most(queue_ms, 100)
    equal(select(3, fill(1e8, 200)), 2000)
end)

test("a line belongs to the player who opened it, and a player has one", function()
    local server, ann = start()
    server:place("eve", 0, 0, 0)
    server:say("eve", "open 1 " .. server.revision, ann.channel)
    server:say("eve", "want 0,0,0", ann.channel)
    server:say("eve", "open 1 " .. server.revision, "goanna:p:guessable")
    ann:run(2)
    equal(#ann.order, 0)
    for _ = 1, 100 do
        Client.open(server, "eve")
    end
    server:leave("ann")
    local joined = 0
    for _ in pairs(server.joined) do
        joined = joined + 1
    end
    equal(joined, 2)
end)

test("a line is closed with its reason, and can be opened again", function()
    local server, ann = start({settings = {tdl_far_pack_worker_tiles = 1}})
    local function closes(reason)
        ann:run(1)
        equal(table.remove(ann.others), "closed " .. reason)
        ann:say("open 1 " .. server.revision)
    end
    ann:say("open 2 " .. server.revision)
    closes("version")
    ann:say("open 1 abc")
    closes("revision")
    ann:say("want 9,4,0")
    closes("malformed")
    ann:want_many(2100)
    closes("overflow")
    assert(ann:fetch("1,0,0") or ann:fetch("1,0,0"))
    server.globals.goanna_register_far_surface(coast, {revision = "two"})
    closes("revision")
end)

test("a summary that waits a minute is forgotten, unless it is asked for again", function()
    local server, ann = start()
    ann:want_many(1000) -- Unacknowledged, these fill the window, so that nothing else is sent.
    server:run(50)
    local function ask(first, last)
        for x = first, last do
            ann:say(("sum %d 0 0"):format(x * 8))
        end
        server:run(5)
    end
    ask(1, 20)
    server:run(1, 40)
    ask(15, 15)
    server:run(1, 25)
    ask(21, 21)
    ann:run(50)
    local answered = table.concat(ann.others, ";"):gsub("summary (%d+) 0 0 |", "%1")
    equal(answered, "8;16;24;32;40;48;56;64;120;168")
end)

test("summaries hold real land only, deflated, and new land is told", function()
    local server, ann = start()
    ann:say("sum 0 0 0")
    ann:say("sum 1024 0 0")
    ann:run(2)
    table.sort(ann.others)
    equal(table.concat(ann.others, ";"), "summary 0 0 0 |;summary 1024 0 0 outside")
    equal(server.samples, 0)

    server:place("bob", 0, 0, 0)
    server:say("bob", "farsum? 7 16 0 0 0 8")
    server:run(5)
    ann.others = {}
    server.map:generate(server, 0, 0, 0, 16)
    for _ = 1, 40 do
        for _, message in ipairs(server:run(1)) do
            assert(not message:find("^farsum ann"))
        end
        ann:drain()
    end
    local header, names, packed = codec.split_reply(ann.others[1])
    equal(header, "summary 0 0 0")
    equal(names[1], "t:stone")
    local payload, with_data = Client.inflate(packed), 0
    equal(#payload, 512 * 92)
    for at = 1, #payload, 92 do
        at_most(payload:byte(at), 31)
        with_data = with_data + (payload:byte(at) > 0 and 1 or 0)
    end
    equal(with_data, 1)
end)

test("a summary waits for an edit to be read, but not for much new land", function()
    local server, ann = start()
    local function known_blocks()
        local _, _, packed = codec.split_reply(table.remove(ann.others, 1))
        local payload, count = packed ~= "" and Client.inflate(packed) or "", 0
        for at = 1, #payload, 92 do
            count = count + (payload:byte(at) > 0 and 1 or 0)
        end
        return count
    end
    for layer = 0, 1 do
        server.map:generate(server, 0, 48 * layer, 0, 48)
        ann:say("sum 0 0 0")
        ann:run(1)
        equal(known_blocks(), 27 * layer)
        ann:run(30)
        equal(known_blocks(), 27 * (layer + 1))
    end
    server.map:generate(server, 96, 0, 96, 16)
    ann:say("sum 0 0 0")
    ann:run(30)
    equal(known_blocks(), 55)
    equal(#ann.others, 0)
end)

-- Runs until a summary comes, and returns the names in it.
local function await_summary(ann)
    for _ = 1, 60 do
        ann:run(1)
        if ann.others[1] then
            local _, names = codec.split_reply(table.remove(ann.others, 1))
            return table.concat(names, ",")
        end
    end
end

test("news of a distant area holds a large edit made during the pass that found it", function()
    local server, ann = start()
    server.map:generate(server, 0, 0, 256, 48)
    repeat ann:run(1) until server.map.reads == 27
    for block = 0, 26 do
        server.globals.core.set_node({x = block % 3 * 16, y = math.floor(block / 9) * 16 + 8,
            z = 256 + math.floor(block / 3) % 3 * 16}, {name = "t:glass"})
    end
    assert(await_summary(ann):find("t:glass"))
end)

test("reshaped land is sent unasked, beyond the reach of other news", function()
    local server, ann = start()
    local hooks, place = server.globals.tdl_far, {x = 2048, y = 8, z = 0}
    server.map:generate(server, 2048, 0, 0, 16)
    equal(await_summary(ann), nil)
    server.map:poke(2048, 8, 0, "t:glass")
    assert(hooks.map_changed(place, place))
    assert(await_summary(ann):find("t:glass"))
    assert(not hooks.map_changed(place, {x = 30000, y = 30000, z = 30000}))
    assert(not hooks.map_changed(place, {x = 2048, z = 0}))
end)

test("with no provider, a line carries summaries alone", function()
    local server = Engine.start({settings = {goanna_far_rendering = "true"}})
    local options = server:hello()
    equal(options.summary_pack, "1")
    equal(options.surface_pack, nil)
    server.revision = "0"
    server:place("ann", 0, 0, 0)
    local ann = Client.open(server, "ann")
    ann:say("want 2,0,0")
    ann:say("sum 0 0 0")
    ann:run(3)
    equal(table.concat(ann.others, ";"), "summary 0 0 0 |")
    equal(start().options.summary_pack, nil)
end)

test("prewarmed tiles are served after a restart without sampling, unless damaged", function()
    local stale = "world/tdl_far/" .. ("a"):rep(40) .. "/9_0_0"
    local server, ann = start({files = {[stale] = "old"}})
    assert(command(server, "prewarm 10 64 1000 1000"))
    ann:run(12)
    assert(server.chat[1]:find("done: 208 tiles"), server.chat[1])
    equal(server.files[stale], nil)
    local fresh, files = ann:fetch("6,1,1"), server.files

    server, ann = start({files = files})
    equal(ann:fetch("6,1,1"), fresh)
    equal(server.samples, 0)
    for path, text in pairs(files) do
        files[path] = text:gsub("6,1,1,0,.", "6,1,1,0,A")
    end
    server, ann = start({files = files})
    equal(ann:fetch("6,1,1"), fresh)
    assert(server.samples > 0)
end)

test("prewarming says what is wrong", function()
    local server = start()
    for text, complaint in pairs({
        [""] = "Usage", ["prewarm far"] = "Usage", ["prewarm 100 3"] = "power of two",
        ["prewarm 99999999999999999999 1"] = "tdl_far_pack_stored_tiles",
        ["prewarm 10 1 99999 0"] = "outside",
    }) do
        local ok, reply = command(server, text)
        assert(not ok and reply:find(complaint), reply)
    end
    server.disk_full = true
    assert(command(server, "prewarm 10 512"))
    server:run(6)
    assert(server.chat[1]:find("cannot write"))
    equal(#server.chat, 1)
end)

test("the profile gives the time per step", function()
    local server, ann = start({column_us = 10, settings = {tdl_far_profile = true}})
    ann:want_many(1)
    ann:run(20)
    server:fire("on_shutdown")
    equal(server.logged[1], "action [tdl_far] profile steps=23 median_ms=0.00 p90_ms=0.16 "
        .. "p99_ms=1.20 worst_ms=1.20")
end)

test("no message raises an error or grows memory, even with nothing acknowledged", function()
    math.randomseed(4)
    local server, ann = start({column = function() end, settings = {tdl_far_pack_memory_tiles = 9}})
    local valid = {"want 0,1,2 0,-3,4,77", "drop 0,1,2", "sum 8 -8 0", "ack 12 30",
        "open 1 " .. server.revision, "open 1 " .. server.revision}
    local function flood()
        for i = 1, 10000 do
            ann:say(check.mutate(valid[math.random(#valid)]))
            ann:say(("want 0,%d,0"):format(i % 400))
            ann:say(("drop 0,%d,0"):format(i % 400))
            server:run(i % 100 == 0 and 1 or 0)
        end
        collectgarbage()
        return collectgarbage("count")
    end
    local before = flood()
    at_most(flood() - before, 1500)
    equal(server.logged[1], nil)
end)

check.finish()

-- Tests tdl_far with many clients, and with greedy ones. From the repository root:
--     luajit tools/test/test-far-crowd.lua

local Client = dofile("tools/test/pack_client.lua")
local check = dofile("tools/test/far_check.lua")
local start = dofile("tools/test/pack_server.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

local function join(server, name)
    server:place(name, 0, 0, 0)
    return Client.open(server, name)
end

local function count(messages, pattern)
    local found = 0
    for _, message in ipairs(messages) do
        found = found + (message:find(pattern) and 1 or 0)
    end
    return found
end

local function farsum(server, player, x, y)
    server:say(player, ("farsum? 7 16 %d %d 0 8"):format(x * 8, y * 8))
end

-- Makes each private message cost the server thread some time.
local function charge_sending(server, microseconds)
    local join_channel = server.join_channel
    function server.join_channel(...)
        local line = join_channel(...)
        local send_all = line.send_all
        function line.send_all(...)
            server.now = server.now + microseconds
            send_all(...)
        end
        return line
    end
end

test("the horizon is made and sent before finer tiles that were asked for earlier", function()
    local _, ann = start({settings = {tdl_far_pack_worker_tiles = 4}})
    ann:want_many(100)
    ann:say("want 7,0,0 9,0,0")
    ann:run(3)
    at_most(#ann.order, 12)
    assert(ann.answers["7,0,0"] and ann.answers["9,0,0"])
end)

test("past 32 players, the step's time grows with their number", function()
    local function samples_in_a_step(players)
        local server, ann = start({column_us = 10, settings = {tdl_far_pack_step_ms = 2}})
        for i = 2, players do
            join(server, "p" .. i)
        end
        ann:want_many(100)
        ann:run(3)
        server.samples = 0
        server:run(1)
        return math.floor(server.samples / 100 + 0.5)
    end
    equal(samples_in_a_step(32), 2)
    equal(samples_in_a_step(64), 4)
end)

test("when time is short, all players get their turns, and in long messages", function()
    local server, ann = start()
    ann:want_many(400)
    ann:run(10)
    charge_sending(server, 200)
    local crowd = {}
    for i = 1, 12 do
        crowd[i] = join(server, "p" .. i)
    end
    for _, client in ipairs(crowd) do
        client:want_many(400)
    end
    server:run(6)
    at_most(8000, #server.private[crowd[12].channel][1])
    for _, client in ipairs(crowd) do
        client:drain()
    end
    for _, client in ipairs(crowd) do
        at_most(1, #client.order)
    end
end)

test("a stream of changes does not keep tiles from a line", function()
    local server, ann = start()
    charge_sending(server, 200)
    local bob = join(server, "bob")
    bob:say("want 2,0,0")
    for x = 1, 40 do
        server.globals.tdl_far.surface_changed({x = -100 * x, z = 0}, {x = -100 * x, z = 0})
    end
    ann:run(3)
    bob:drain()
    assert(bob.answers["2,0,0"] and count(bob.others, "^changed") > 0)
end)

test("a flood of version 1 summary requests neither drops nor delays another player's", function()
    local server = start({settings = {tdl_far_summary_step_replies = 1}})
    server:place("eve", 0, 0, 0)
    local replies = 0
    for step = 1, 10 do
        for i = 1, 60 do
            farsum(server, "eve", i - 30, step)
        end
        if step == 2 then
            farsum(server, "ann", 0, 0)
        end
        replies = replies + count(server:run(1), "^farsum ann 7 16 0 0 0")
    end
    equal(replies, 1)
end)

test("version 1 gets its share by heads while pack clients wait", function()
    local function replies_beside(pack_clients)
        local server = start({column = function() end, settings = {tdl_far_pack_rate = 4}})
        server:place("eve", 0, 0, 0)
        for i = 1, pack_clients do
            join(server, "p" .. i):want_many(2000)
        end
        local replies = 0
        for step = 1, 20 do
            for i = 1, 24 do
                farsum(server, "eve", 0, step * 8 + i - 100)
            end
            replies = replies + count(server:run(1), "^farsum eve")
        end
        return replies
    end
    local alone, crowded = replies_beside(0), replies_beside(7)
    at_most(50, alone)
    at_most(5, crowded)
    at_most(crowded, 12)
end)

test("opening line after line does not take the other players' summaries", function()
    local server, ann = start()
    server.map:generate(server, 384, 0, 0, 16)
    server:place("eve", 0, 0, 0)
    local handle_async = server.globals.core.handle_async
    function server.globals.core.handle_async() end -- Eve's summaries stay under way.
    for _ = 1, 20 do
        local eve = Client.open(server, "eve")
        for _ = 1, 8 do
            eve:say("sum 24 0 0")
        end
        server:run(1)
    end
    server.globals.core.handle_async = handle_async
    ann:say("sum 0 0 0")
    ann:run(3)
    equal(ann.others[1], "summary 0 0 0 |")
end)

test("one player's requests do not keep backfill from another's land", function()
    local server, ann = start({settings = {tdl_far_backfill_probes = 8}})
    server.map:generate(nil, 384, 0, 0, 80)
    local eve = join(server, "eve")
    for i = 0, 1499 do
        eve:say(("sum %d %d 64"):format(i % 50 * 8, math.floor(i / 50) * 8))
        eve:drain()
    end
    ann:say("sum 24 0 0")
    ann:run(60)
    assert(count(ann.others, "^summary 24 0 0 t:") > 0)
end)

test("nothing that clients say, on any channel and in any order, raises an error", function()
    math.randomseed(11)
    local server = start({column = function() return 5, "t:grass" end,
        settings = {tdl_far_unprivileged_distance = 700, tdl_far_backfill_probes = 2,
            tdl_far_real_map_areas = 9}})
    server.map:generate(server, 0, 0, 0, 16)
    local valid = {
        "hello", "surface? 1 " .. server.revision .. " 16 1 -2", "farsum? 7 16 0 -8 8 8",
        "open 1 " .. server.revision, "open 1 0", "want 0,1,2 7,-1,0,77 9,3,-4", "drop 0,1,2",
        "sum 0 0 0", "sum -8 16 8", "ack 12 30",
    }
    local players = {"ann", "bob", "eve", "", "[id=7]"}
    local channels = {"goanna:v1", "goanna:v1", "goanna:p:", "goanna:p:%", "", "other"}
    for i = 1, 6 do
        channels[#channels + 1] = "goanna:p:" .. tostring(i % 3):rep(32)
    end
    local places = {0, 100.5, -31000, 31000, 1e9, -1e300, math.huge, 0 / 0}
    local function any(list) return list[math.random(#list)] end
    local public = 0
    for _ = 1, 600 do
        local player = players[math.random(3)]
        if math.random(10) == 1 and server.players[player] then
            server:leave(player)
        elseif math.random(3) == 1 then
            local is_wild = math.random(4) == 1
            server:place(player, is_wild and any(places) or 0, any(places), 0)
        end
        for _ = 1, 30 do
            local message = any(valid)
            for _ = 1, math.random(0, 2) do
                message = check.mutate(message .. (math.random(20) == 1 and " 1" or ""))
                message = message == "" and " " or message
            end
            server:say(any(players), message, any(channels))
        end
        for name, messages in pairs(server.private) do
            local receipt = messages[1] and messages[#messages]:match("%d+")
            for _, each in ipairs(receipt and players or {}) do
                server:say(each, ("ack %s %s"):format(receipt, any({0, ("9"):rep(400)})), name)
            end
        end
        public = public + #server:run(1)
    end
    equal(server.logged[1], nil)
    local private = server.private[channels[#channels]]
    assert(public > 50 and count(private, "^tiles") > 0 and count(private, "^summary") > 0)
end)

check.finish()

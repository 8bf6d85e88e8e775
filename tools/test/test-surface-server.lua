-- Tests tdl_far's options and surface tiles. From the repository root:
--     luajit tools/test/test-surface-server.lua

local Engine = dofile("tools/test/far_engine.lua")
local check = dofile("tools/test/far_check.lua")
local codec = dofile("tools/test/far_codec.lua")
local test, equal = check.test, check.equal

local function slope(x, z)
    return x - 2 * z, "t:grass", x < 0 and -3 or nil, "t:dirt"
end

-- A server with a provider that counts its samples, and Ann at the origin.
local function start(setup)
    setup = setup or {}
    setup.settings = setup.settings or {}
    setup.settings.goanna_far_rendering = setup.settings.goanna_far_rendering or "true"
    setup.settings.tdl_far_backfill_probes = 0 -- It would sample and read storage too.
    local server
    setup.other_mod = setup.other_mod or function(globals)
        globals.goanna_register_far_surface(function(...)
            server.samples = server.samples + 1
            return (setup.column or slope)(...)
        end, {revision = setup.revision or "one"})
    end
    server = Engine.start(setup)
    server.samples = 0
    server.revision = server:hello().surface_revision
    server:place("ann", 0, 0, 0)
    return server
end

local function ask(server, player, step, tx, tz)
    server:say(player, ("surface? 1 %s %d %d %d"):format(server.revision, step, tx, tz))
end

local function fetch(server, step, tx, tz)
    ask(server, "ann", step, tx, tz)
    return server:run(2)[1]
end

-- One sample of a reply, as "ground water top side water_name".
local function sample_of(reply, column, row)
    local _, names, payload = codec.split_reply(reply)
    equal(#payload, 1792)
    local at = (16 * row + column) * 7
    local g1, g2, w1, w2, top, side, water = payload:byte(at + 1, at + 7)
    local function signed(high, low) return (high * 256 + low + 32768) % 65536 - 32768 end
    return table.concat({signed(g1, g2), signed(w1, w2),
        names[top] or "-", names[side] or "-", names[water] or "-"}, " ")
end

local function fake_tdl(identity)
    return {
        available = true, decorations = function() return {} end,
        snapshot = function() return {text = ""} end,
        identity = function() return identity end,
        column = function() return 5, "t:sand", 9, "t:stone", "t:river", 3 end,
    }
end

local function no_other_mod() end

test("options are sorted lines, and settings override announced keys", function()
    local server = start({settings = {
        goanna_far_rendering = "yes", goanna_motto = "a=b", goanna_poem = "a\nb=c", name = "op",
    }})
    assert(server.globals.goanna_announce("motto", "lost"))
    assert(server.globals.goanna_announce("answer", 42))
    assert(not server.globals.goanna_announce("forged", "x\nfar_rendering_distance=9"))
    equal(select(2, server:hello()), "answer=42\nfar_provider_distance=512\nfar_rendering=yes\n" ..
        "far_summaries=true\nmotto=a=b\nreal_map=1\nsurface_pack=1\nsurface_revision=" ..
        codec.sha1("one") .. "\nsurface_tiles=1")
end)

test("without far rendering nothing is granted or served", function()
    equal(select(2, Engine.start({}):hello()), "")
    local server = start({settings = {goanna_far_rendering = "false"}})
    equal(server.revision, nil)
    equal(server.settings.enable_mod_channels, nil)
    server.revision = codec.sha1("one")
    equal(fetch(server, 4, 0, 0), nil)
end)

test("mod channels are turned on, unless the operator turned them off", function()
    equal(start().settings.enable_mod_channels, "true")
    local server = start({settings = {enable_mod_channels = "false"}})
    equal(server.settings.enable_mod_channels, "false")
    assert(server.logged[1]:find("enable_mod_channels"))
end)

test("a setting that is no number is named and defaulted", function()
    local server = start({settings = {goanna_far_rendering_distance = "far"}})
    assert(server.logged[1]:find("goanna_far_rendering_distance"))
    equal(server:hello().far_provider_distance, "512")
end)

test("a flood of hellos gets few answers, and the last one is answered", function()
    local server = start()
    local answers = 0
    for _ = 1, 100 do
        for i = 1, 50 do
            server:say("player" .. i, "hello")
        end
        answers = answers + #server:run(1, 0.01)
    end
    check.at_most(answers, 6)
    server:say("late", "hello")
    equal(#server:run(20), 1)
end)

test("only a player's whole hello on our channel is answered", function()
    local server = start()
    server:say("", "hello")
    server:say("ann", "hello there")
    server:fire("on_modchannel_message", "other", "ann", "hello")
    equal(#server:run(5), 0)
end)

test("tiles hold signed heights at cell centres, X fastest", function()
    local server = start()
    local reply = fetch(server, 16, -1, 1)
    equal(codec.split_reply(reply), "surface ann 1 " .. server.revision .. " 16 -1 1")
    equal(sample_of(reply, 0, 0), "-776 -3 t:grass t:dirt t:water")
    equal(sample_of(reply, 3, 1), "-760 -3 t:grass t:dirt t:water")
    equal(sample_of(fetch(server, 4, 1, -1), 0, 0), "190 -32768 t:grass t:dirt -")
end)

test("heights are floored and clamped, aliases resolved, unknown samples zero", function()
    local heights = {[2] = -0.5, [6] = 1e9, [10] = -math.huge}
    local reply = fetch(start({column = function(x) return heights[x], "old_grass" end}), 4, 0, 0)
    equal(sample_of(reply, 0, 0), "-1 -32768 t:grass t:grass -")
    equal(sample_of(reply, 1, 0), "32767 -32768 t:grass t:grass -")
    equal(sample_of(reply, 2, 0), "-32767 -32768 t:grass t:grass -")
    equal(sample_of(reply, 3, 0), "0 0 - - -")
end)

test("the grant is a circle to the tile's nearest point", function()
    local server = start({settings = {goanna_far_provider_distance = 320}})
    assert(fetch(server, 4, 5, 0) and fetch(server, 4, -6, 0) and fetch(server, 4, 3, 4))
    equal(fetch(server, 4, 6, 0) or fetch(server, 4, -7, 0) or fetch(server, 4, 4, 4), nil)
    server:place("ann", 64, 9000, 0)
    assert(fetch(server, 4, 6, 0))
    ask(server, "absent", 4, 0, 0)
    equal(#server:run(2), 0)
end)

test("bad versions, revisions, steps and coordinates are dropped", function()
    local server = start({settings = {goanna_far_provider_distance = 90000}})
    for _, form in ipairs({"2 %s 4 0 0", "1 %s0 4 0 0", "1 %s 32 0 0", "1 %s 4 513 0",
            "1 %s 4 0 -513", "1 %s 4 0.5 0", "1 %s 4 0 0 ", "1 %s  4 0 0", "1 %s 4 0"}) do
        server:say("ann", "surface? " .. form:format(server.revision))
    end
    equal(#server:run(5), 0)
    assert(fetch(server, 4, 512, -512))
end)

test("8 requests wait for a player and 32 in all, in arrival order", function()
    local server = start()
    for player = 1, 5 do
        server:place("p" .. player, 0, 0, 0)
        for tx = -5, 5 do
            ask(server, "p" .. player, 4, tx, player)
        end
    end
    local replies = server:run(60)
    equal(#replies, 32)
    for i, reply in ipairs(replies) do
        local player = math.ceil(i / 8)
        equal(codec.split_reply(reply),
            ("surface p%d 1 %s 4 %d %d"):format(player, server.revision, (i - 1) % 8 - 5, player))
    end
end)

test("duplicates collapse, and two players share one sampling", function()
    local server = start()
    server:place("bob", 0, 0, 0)
    for _ = 1, 20 do
        ask(server, "ann", 4, 0, 0)
        server:say("ann", "surface? 1 " .. server.revision .. " 04 -0 00")
        ask(server, "bob", 4, 0, 0)
    end
    equal(#server:run(30), 2)
    equal(server.samples, 256)
end)

test("a player who leaves frees the queue", function()
    local server = start()
    ask(server, "ann", 4, 0, 0)
    server:leave("ann")
    equal(#server:run(3), 0)
    equal(server.samples, 0)
end)

test("a step samples 256 columns and sends 4 replies at most", function()
    local server = start()
    for _, replies_a_step in ipairs({1, 4}) do
        for tx = 0, 7 do
            ask(server, "ann", 4, tx, 0)
        end
        for _ = 1, 8 / replies_a_step do
            equal(#server:run(1), replies_a_step)
        end
    end
    equal(server.samples, 8 * 256)
end)

test("a slow provider is stopped after 2 ms and resumed", function()
    local server
    server = start({column = function(x, z)
        server.now = server.now + 500
        return slope(x, z)
    end})
    ask(server, "ann", 4, 0, 0)
    server:run(1)
    equal(server.samples, 4)
    equal(server:run(63)[1], fetch(start(), 4, 0, 0))
end)

test("budgets are settings", function()
    local server = start({settings = {tdl_far_step_columns = 768, tdl_far_player_requests = 5}})
    for tx = 0, 7 do
        ask(server, "ann", 4, tx, 0)
    end
    equal(#server:run(1), 3)
    equal(#server:run(9), 2)
end)

test("128 tiles come from memory, older ones from storage", function()
    local server = start({settings = {goanna_far_provider_distance = 9000}})
    local first = fetch(server, 4, 0, 0)
    for tx = 1, 128 do
        fetch(server, 4, tx, 0)
    end
    local reads = server.storage_reads
    assert(fetch(server, 4, 1, 0))
    equal(server.storage_reads, reads)
    equal(fetch(server, 4, 0, 0), first)
    equal(server.storage_reads, reads + 1)
    equal(server.samples, 129 * 256)
end)

test("stored tiles survive a restart but not a new revision", function()
    local storage = {}
    local first = fetch(start({storage = storage}), 4, 0, 0)
    local again = start({storage = storage})
    equal(fetch(again, 4, 0, 0), first)
    equal(again.samples, 0)
    local changed = start({storage = storage, revision = "two",
        column = function() return 7, "t:sand" end})
    equal(sample_of(fetch(changed, 4, 0, 0), 0, 0), "7 -32768 t:sand t:sand -")
end)

test("replacing the provider drops queued and remembered tiles", function()
    local server = start()
    fetch(server, 4, 0, 0)
    ask(server, "ann", 4, 1, 0)
    server.globals.goanna_register_far_surface(function() return 7, "t:sand" end, {revision = "2"})
    equal(fetch(server, 4, 0, 0), nil)
    server.revision = server:hello().surface_revision
    equal(sample_of(fetch(server, 4, 0, 0), 0, 0), "7 -32768 t:sand t:sand -")
end)

test("a damaged stored tile, or one of another format, is sampled again", function()
    for _, damage in ipairs({{".$", ""}, {"^2", "3"}, {"grass", "glass"}}) do
        local storage = {}
        local first = fetch(start({storage = storage}), 4, 0, 0)
        storage["tile:4 0 0"] = storage["tile:4 0 0"]:gsub(damage[1], damage[2])
        local server = start({storage = storage})
        equal(fetch(server, 4, 0, 0), first)
        equal(server.samples, 256)
    end
end)

test("storage keeps the newest tiles up to its limit", function()
    local server = start({settings = {tdl_far_stored_tiles = 3}})
    for tx = 0, 5 do
        fetch(server, 4, tx, 0)
    end
    for tx = 0, 5 do
        equal(server.storage["tile:4 " .. tx .. " 0"] ~= nil, tx >= 3)
    end
end)

test("the bake is the provider, unless another mod registers one", function()
    local baked = start({tdl = fake_tdl("a"), other_mod = no_other_mod})
    equal(sample_of(fetch(baked, 4, 0, 0), 0, 0), "5 9 t:sand t:stone t:river")
    equal(start({tdl = fake_tdl("a")}).revision, codec.sha1("one"))
    equal(start({tdl = {available = false}, other_mod = no_other_mod}).revision, nil)
end)

test("the bake's revision follows its identity and tdl_surface_revision", function()
    local function revision(identity, setting)
        return start({tdl = fake_tdl(identity), other_mod = no_other_mod,
            settings = {tdl_surface_revision = setting}}).revision
    end
    equal(revision("a"), revision("a"))
    assert(revision("a") ~= revision("b") and revision("a") ~= revision("a", "2"))
end)

test("tiles need a revision and their setting", function()
    local off = start({settings = {tdl_far_surface_tiles = "false"}})
    equal(off:hello().surface_tiles, nil)
    off.revision = codec.sha1("one")
    equal(fetch(off, 4, 0, 0), nil)
    off = start({other_mod = function(globals) globals.goanna_register_far_surface(slope) end})
    equal(off:hello().surface_tiles, nil)
    equal(off:hello().far_provider_distance, "512")
end)

test("a faulty provider gives unknown samples, one log line and nothing stored", function()
    for _, column in ipairs({
        function() error("boom") end,
        function() error({}) end,
        function() return 0 / 0, "t:grass" end,
        function() return "high", "t:grass" end,
        function() return 1 end,
        function() return 1, "a,b|c" end,
        function() return 1, ("a"):rep(257) end,
        function() return 1, "t:grass", {} end,
    }) do
        local server = start({column = column})
        equal(sample_of(fetch(server, 4, 0, 0), 5, 5), "0 0 - - -")
        fetch(server, 4, 1, 0)
        equal(#server.logged, 1)
        equal(server.storage["tile:4 0 0"], nil)
    end
    equal(start().globals.goanna_register_far_surface("no function"), false)
end)

test("a tile of over 254 names is skipped, and the line moves on", function()
    local server = start({column = function(x, z) return 1, x < 0 and "t:a" or x .. ":" .. z end})
    ask(server, "ann", 4, 0, 0)
    ask(server, "ann", 4, -1, 0)
    local replies = server:run(4)
    equal(#replies, 1)
    equal(sample_of(replies[1], 0, 0), "1 -32768 t:a t:a -")
end)

test("no mutated request raises an error or gets a malformed reply", function()
    math.randomseed(1)
    local server = start()
    local answered = 0
    for _ = 1, 5000 do
        server:say("ann", check.mutate("surface? 1 " .. server.revision .. " 16 -1 0"))
        for _, reply in ipairs(server:run(1)) do
            assert(reply:find("^surface ann 1 %x+ %d+ %-?%d+ %-?%d+ [%w:,]+|[%w+/]+$"), reply)
            answered = answered + 1
        end
    end
    assert(answered > 0)
    equal(server.logged[1], nil)
end)

test("a change remakes the tiles that it reaches, even one half sampled", function()
    local height = 1
    local setup = {column = function() return height, "t:grass" end,
        settings = {tdl_far_step_columns = 128}}
    local server = start(setup)
    local function ground(tx) return sample_of(fetch(server, 4, tx, 0), 0, 0):match("%d+") end
    equal(ground(0) .. ground(1), "11")
    ask(server, "ann", 4, -1, 0)
    server:run(1)
    height = 2
    server.globals.tdl_far.surface_changed({x = -1, z = 0}, {x = 63, z = 0})
    equal(sample_of(server:run(2)[1], 0, 0):match("%d+"), "2")
    server = start({column = setup.column, storage = server.storage})
    equal(ground(0) .. ground(1), "21")
end)

check.finish()

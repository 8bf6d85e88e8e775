-- Tests tdl_far's protocol 7 summaries. From the repository root:
--     luajit tools/test/test-summary-server.lua

local Engine = dofile("tools/test/far_engine.lua")
local Map = dofile("tools/test/far_map.lua")
local check = dofile("tools/test/far_check.lua")
local codec = dofile("tools/test/far_codec.lua")
local test, equal = check.test, check.equal

local REAL, SHELL = 16 + 8, 16 + 8 + 32
local floor = math.floor

local function plain()
    return 41, "t:grass", nil, "t:stone"
end

-- A server with Ann at the origin; with `column`, a provider that counts its samples.
local function start(setup)
    setup = setup or {}
    setup.settings = setup.settings or {}
    -- Packs bring the real map, which would add to the count of blocks read.
    setup.settings.goanna_far_rendering, setup.settings.tdl_far_packs = true, false
    setup.settings.tdl_far_backfill_probes = setup.settings.tdl_far_backfill_probes or 0
    local server
    setup.other_mod = setup.column and function(globals)
        globals.goanna_register_far_surface(function(...)
            server.samples = server.samples + 1
            return setup.column(...)
        end, {revision = setup.revision or "one"})
    end
    server = Engine.start(setup)
    server.samples = 0
    server:place("ann", 0, 0, 0)
    server:run(1)
    return server
end

local function ask(server, player, x, y, z)
    server:say(player, ("farsum? 7 16 %d %d %d 8"):format(x, y, z))
end

local function fetch(server, x, y, z)
    ask(server, "ann", x or 0, y or 0, z or 0)
    local header = ("farsum ann 7 16 %d %d %d 8 "):format(x or 0, y or 0, z or 0)
    for _ = 1, 15 do
        for _, reply in ipairs(server:run(1)) do
            if reply:sub(1, #header) == header then
                return reply
            end
        end
    end
end

local function headers(replies)
    local list = {}
    for i, reply in ipairs(replies) do
        list[i] = reply:match("^farsum (%w+) 7 16") .. reply:match(" 7 16( %S+ %S+ %S+)")
    end
    table.sort(list)
    return table.concat(list, ", ")
end

local decoded = {}

-- What a reply says of the cell holding a node, given relative to the area.
local function cell(reply, x, y, z)
    decoded[reply] = decoded[reply] or {codec.split_reply(reply)}
    local _, names, payload = unpack(decoded[reply])
    equal(#payload, 47104)
    local at = 1 + 92 * (floor(x / 16) + 8 * floor(y / 16) + 64 * floor(z / 16))
    local c = floor(x / 4) % 4 + 4 * (floor(y / 4) % 4) + 16 * (floor(z / 4) % 4)
    local function byte(offset) return payload:byte(at + offset) end
    return {
        flags = byte(0), solid = names[byte(1 + c)] or byte(1 + c),
        height = floor(byte(65 + floor(c / 4)) / 4 ^ (c % 4)) % 4,
        day = byte(81), night = byte(82), liquid = names[byte(83)],
        wet = floor(byte(84 + floor(c / 8)) / 2 ^ (c % 8)) % 2 == 1,
    }
end

-- A server whose map has 2 by 2 by 2 blocks at the origin.
local function start_with_land(setup)
    local server = start(setup)
    server.map:generate(server, 0, 0, 0, 32)
    return server
end

local function restart(server, setup)
    server:fire("on_shutdown")
    setup = setup or {}
    setup.storage, setup.map = server.storage, server.map
    return start(setup)
end

test("ungenerated land is answered with zeros, unread and unstored", function()
    local server = start()
    equal(server:hello().far_summaries, "true")
    local header, names, payload = codec.split_reply(fetch(server, -8, 16, 8))
    equal(header, "farsum ann 7 16 -8 16 8 8")
    equal(#names, 0)
    equal(payload, ("\0"):rep(47104))
    equal(server.map.reads, 0)
    equal(next(server.storage), nil)
end)

test("real blocks give materials seen from above, and light", function()
    local server = start_with_land()
    for x, name in pairs({[4] = "t:leaves", [8] = "t:glass", [12] = "t:flower", [20] = "t:lamp"}) do
        server.map:poke(x, 25, 17, name)
    end
    server.map:poke(0, 7, 0, "t:leaves")
    local reply = fetch(server)
    equal(cell(reply, 0, 0, 0).flags, REAL)
    equal(cell(reply, 0, 0, 0).solid, "t:stone")
    equal(cell(reply, 0, 4, 0).solid, "t:grass")
    equal(cell(reply, 0, 8, 0).solid, 0)
    equal(cell(reply, 4, 25, 17).solid, "t:leaves")
    equal(cell(reply, 8, 25, 17).solid, "t:glass")
    equal(cell(reply, 12, 25, 17).solid, 0)
    equal(cell(reply, 0, 0, 0).day .. " " .. cell(reply, 0, 0, 0).night, "14 2")
    equal(cell(reply, 20, 25, 17).night, 11)
    equal(cell(reply, 32, 0, 0).flags, 0)
    equal(server.map.reads .. " " .. server.map.blank_reads, "8 0")
end)

test("liquid has its own height and name, beside any solid", function()
    local server = start_with_land()
    server.map:poke(9, 6, 5, "t:flow")
    server.map:poke(1, 11, 13, "t:water")
    local reply = fetch(server)
    local shallow, full = cell(reply, 9, 6, 5), cell(reply, 1, 11, 13)
    assert(shallow.wet and full.wet and not cell(reply, 5, 6, 5).wet)
    equal(shallow.height .. shallow.solid .. shallow.liquid, "3t:grasst:water")
    equal(full.height .. full.solid, "00")
end)

test("negative areas are laid out like any other", function()
    local server = start()
    server.map:generate(server, -16, -32, -48, 16)
    server.map:poke(-16, -32, -48, "ignore")
    local reply = fetch(server, -8, -8, -8)
    equal(cell(reply, 112, 96, 80).solid, "t:stone")
    equal(cell(reply, 112, 96, 80).day, 0)
    equal(cell(reply, 112, 96, 80).flags, 16)
end)

test("the grant is a square, and wider with a provider", function()
    local settings = {goanna_far_rendering_distance = 192, goanna_far_provider_distance = 448}
    local server = start({settings = settings})
    assert(fetch(server, 16, 800, -24))
    equal(fetch(server, 24, 0, 0) or fetch(server, 0, 0, -32), nil)
    server = start({settings = settings, column = plain})
    assert(fetch(server, 32, 0, 32))
    equal(fetch(server, 40, 0, 0), nil)
end)

test("other versions, sizes and unaligned origins are dropped", function()
    local server = start()
    for _, rest in ipairs({"6 16 0 0 0 8", "7 8 0 0 0 8", "7 16 0 0 0 4", "7 16 1 0 0 8",
            "7 16 0 -4 0 8", "7 16 0 2048 0 8", "7 16 0 0 0 8 ", "7 16 0 0 8"}) do
        server:say("ann", "farsum? " .. rest)
    end
    equal(#server:run(5), 0)
end)

test("8 requests wait, or 24 with a provider; duplicates merge; 4 leave a step", function()
    for room, setup in pairs({[8] = {}, [24] = {column = plain}}) do
        local server = start(setup)
        for i = 0, 59 do
            ask(server, "ann", floor(i / 2) % 5 * 8, 0, floor(i / 10) * 8 - 16)
        end
        local total = 0
        for _ = 1, 20 do
            local count = #server:run(1)
            check.at_most(count, 4)
            total = total + count
        end
        equal(total, room)
    end
end)

test("lag pauses replies, and leaving cancels them", function()
    local server = start_with_land()
    server:place("bob", 0, 0, 0)
    ask(server, "ann", 0, 0, 0)
    ask(server, "bob", 0, 0, 0)
    equal(#server:run(10, 0.6) + server.map.reads, 0)
    server:leave("bob")
    equal(headers(server:run(10)), "ann 0 0 0")
end)

test("reading keeps to the block budget of a step", function()
    local server = start_with_land({settings = {tdl_far_summary_step_blocks = 3}})
    ask(server, "ann", 0, 0, 0)
    for _, reads in ipairs({3, 6, 8}) do
        server:run(1)
        equal(server.map.reads, reads)
    end
    equal(#server:run(5), 1)
end)

test("reading goes on while a busy worker has yet to answer, up to a bound", function()
    local server = start({settings = {tdl_far_summary_step_blocks = 8}})
    for x = 0, 8, 8 do
        server.map:generate(server, 16 * x, 0, 0, 112)
        ask(server, "ann", x, 0, 0)
    end
    for _ = 1, 80 do
        server:run(1)
        server.deferred = {}
    end
    assert(server.map.reads >= 512 and server.map.reads < 520, server.map.reads)
end)

test("new land is summarised unasked, stored, and not read again after a restart", function()
    local server = start_with_land()
    equal(#server:run(40), 0)
    equal(server.map.reads, 8)
    local first = fetch(server)
    equal(fetch(restart(server)), first)
    equal(server.map.reads, 8)
end)

test("a damaged stored summary is read from the map again", function()
    local server = start_with_land()
    local first = fetch(server)
    server.storage["summary:0 0 0"] = server.storage["summary:0 0 0"]:sub(1, -9)
    equal(fetch(restart(server)), first)
end)

local EDITS = {
    set_node = function(server, pos) server.globals.core.set_node(pos, {name = "t:glass"}) end,
    VoxelManip = function(server, pos)
        local manip = server.globals.core.get_voxel_manip(pos, pos)
        server.map:poke(pos.x, pos.y, pos.z, "t:glass")
        manip:write_to_map()
    end,
}
for name, edit in pairs(EDITS) do
    for version, old in pairs({["5.6"] = true, ["5.7"] = false}) do
        test(("%s on %s refreshes that block only, across a restart"):format(name, version),
            function()
                local server = start_with_land({old = old})
                fetch(server)
                edit(server, {x = 16, y = 16, z = 0})
                local reads = server.map.reads
                equal(cell(fetch(restart(server, {old = old})), 16, 16, 0).solid, "t:glass")
                equal(server.map.reads, reads + 1)
            end)
    end
end

test("an edit during a pass is not lost", function()
    local server = start_with_land()
    ask(server, "ann", 0, 0, 0)
    server:run(1)
    EDITS.set_node(server, {x = 0, y = 20, z = 0})
    equal(#server:run(5), 1)
    equal(cell(fetch(server), 0, 20, 0).solid, "t:glass")
end)

test("on 5.6 an unreported edit shows once the summary is old", function()
    local server = start_with_land({old = true, settings = {tdl_far_summary_max_age = 10}})
    server:run(40)
    server.map:poke(0, 20, 0, "t:glass")
    equal(cell(fetch(server), 0, 20, 0).solid, 0)
    equal(#server:run(120), 0)
    fetch(server)
    equal(cell(server:run(40)[1], 0, 20, 0).solid, "t:glass")
    server:run(120)
    fetch(server)
    equal(#server:run(40), 0)
end)

test("backfill finds land older than the index, a few probes a step", function()
    local map = Map.new()
    map:generate(nil, 48, -32, -112, 80)
    local server = start({map = map, settings = {tdl_far_backfill_probes = 2}})
    server:run(10)
    equal(map.probes, 0)
    server:hello()
    for _ = 1, 150 do
        local before = map.probes
        server:run(1)
        check.at_most(map.probes - before, 2)
    end
    equal(cell(fetch(server, 0, 0, -8), 48, 4, 16).solid, "t:grass")
    equal(map.reads .. " " .. map.blank_reads, "125 0")
end)

test("too many names overflow to index 1 and still fit a message", function()
    for prefix, count in pairs({["t:"] = 254, ["t:" .. ("long"):rep(10)] = 57}) do
        local server = start_with_land()
        for i = 0, 299 do
            server.map:poke(i % 8 * 4, 8 + floor(i / 64) * 4, floor(i / 8) % 8 * 4, prefix .. i + 1)
        end
        local _, names, payload = codec.split_reply(fetch(server))
        assert(#names >= count and #names <= 254, #names)
        equal(payload:byte(92 * (1 + 8 + 64) + 2 + 16 * 3), 1)
    end
end)

test("shells are marked, hold the skin only, and reach down cliffs", function()
    local reply = fetch(start({column = function(x, z, step)
        assert(step == nil and x % 2 == 0 and z % 2 == 0)
        return x < 0 and 10 or 41, "t:grass", nil, "t:stone"
    end}))
    local function stack(x)
        local levels = {}
        for y = 0, 44, 4 do
            levels[#levels + 1] = tostring(cell(reply, x, y, 0).solid):gsub("t:(.).*", "%1")
        end
        return table.concat(levels)
    end
    equal(stack(0), "0sssssssssg0")
    equal(stack(4), "000000000sg0")
    for _, y in ipairs({0, 40, 127}) do
        local it = cell(reply, 64, y, 64)
        equal(table.concat({it.flags, it.day, it.night, it.liquid}, " "), SHELL .. " 15 0 t:water")
    end
end)

test("shell water fills from the bed to its level", function()
    local reply = fetch(start({column = function() return 3, "t:stone", 13 end}))
    assert(not cell(reply, 0, 0, 0).wet and cell(reply, 0, 4, 0).wet)
    assert(cell(reply, 0, 12, 0).wet and not cell(reply, 0, 16, 0).wet)
    equal(cell(reply, 0, 8, 0).height .. cell(reply, 0, 12, 0).height, "02")
    equal(cell(reply, 0, 8, 0).solid, 0)
end)

test("columns that the provider does not know are not called air", function()
    local reply = fetch(start({column = function(x) return x < 20 and 5 or nil, "t:grass" end}))
    equal(cell(reply, 0, 4, 0).flags, SHELL)
    equal(cell(reply, 20, 4, 0).flags .. " " .. cell(reply, 20, 4, 0).solid, "48 255")
    equal(cell(reply, 32, 4, 0).flags, 0)
end)

test("shells are stored until the revision changes or the provider goes", function()
    local server = start_with_land({column = plain})
    local first = fetch(server)
    server = restart(server, {column = plain})
    equal(fetch(server), first)
    equal(server.samples, 1)
    server = restart(server, {column = function() return 80, "t:glass" end, revision = "two"})
    equal(cell(fetch(server), 64, 80, 64).solid, "t:glass")
    local reply = fetch(restart(server))
    equal(cell(reply, 64, 80, 64).flags .. " " .. cell(reply, 0, 0, 0).flags, "0 " .. REAL)
end)

test("a change remakes the shells that it reaches, and no others", function()
    local height = 41
    local function column() return height, "t:grass" end
    local server = start({column = column})
    for _, x in ipairs({0, 8, 16}) do
        fetch(server, x)
    end
    height = 81
    -- The next area samples one column beyond its edge.
    server.globals.tdl_far.surface_changed({x = 120, z = 10}, {x = 126, z = 10})
    equal(cell(fetch(server, 0), 0, 80, 0).solid, "t:grass")
    server = restart(server, {column = column})
    equal(cell(fetch(server, 8), 0, 80, 0).solid, "t:grass")
    equal(cell(fetch(server, 16), 0, 80, 0).solid, 0)
end)

test("stored provider records without bit 32 gain it; real ones do not", function()
    local server = start_with_land({column = plain})
    local first, original = fetch(server), server.storage["summary:0 0 0"]
    local head, packed = original:match("^1 %x+ (.*|)(.*)$")
    local unmarked = codec.decompress(codec.decode_base64(packed)):gsub(("."):rep(92), function(r)
        return string.char(r:byte() % 32) .. r:sub(2)
    end)
    local text = head .. codec.encode_base64(codec.compress(unmarked))
    assert(text ~= head .. packed)
    server.storage["summary:0 0 0"] = "1 " .. codec.sha1(text):sub(1, 8) .. " " .. text
    server = restart(server, {column = plain})
    equal(fetch(server), first)
    equal(server.samples, 1)
    equal(server.storage["summary:0 0 0"], original)
    equal(cell(first, 0, 0, 0).flags .. " " .. cell(first, 32, 0, 0).flags, REAL .. " " .. SHELL)
end)

test("a request for another height also brings the ground, once", function()
    local server = start({column = plain})
    ask(server, "ann", 8, 16, 0)
    equal(headers(server:run(9)), "ann 8 0 0, ann 8 16 0")
    ask(server, "ann", 8, 24, 0)
    ask(server, "ann", 16, 0, 0)
    equal(headers(server:run(9)), "ann 16 0 0, ann 8 24 0")
end)

test("real land replacing shells is pushed to Goanna players nearby; edits are not", function()
    local server = start({column = plain, settings = {goanna_far_provider_distance = 4096}})
    for name, x in pairs({near = 700, far = 710, silent = 0}) do
        server:place(name, x, 0, 0)
    end
    server:say("near", "hello")
    server:say("far", "hello")
    server:run(5)
    fetch(server)
    server.map:generate(server, 0, 0, 0, 32)
    local replies = server:run(40)
    equal(headers(replies), "ann 0 0 0, near 0 0 0")
    equal(cell(replies[1], 0, 4, 0).flags, REAL)
    EDITS.set_node(server, {x = 0, y = 20, z = 0})
    equal(#server:run(40), 0)
end)

test("news reaches each of a crowd once, though the line is shorter", function()
    local server = start({column = plain})
    for i = 1, 70 do
        server:place("p" .. i, 0, 0, 0)
        server:say("p" .. i, "hello")
    end
    server:run(5)
    fetch(server)
    server.map:generate(server, 0, 0, 0, 16)
    local replies = server:run(150)
    equal(#replies, 71)
    assert(not (", " .. headers(replies)):find(", (%w+) 0 0 0, %1 "))
end)

test("deleted land turns back into shells", function()
    local server = start_with_land({column = plain})
    fetch(server)
    EDITS.set_node(server, {x = 0, y = 0, z = 0})
    server.map.blocks = {}
    equal(cell(fetch(server), 0, 0, 0).flags, SHELL)
    fetch(server)
    equal(server.map.blank_reads, 1)
end)

test("pregeneration, only when set, pushes each finished area", function()
    for expected, on in pairs({["ann 0 0 0"] = true, [""] = false}) do
        local server = start({column = plain,
            settings = {goanna_far_pregenerate = on, goanna_far_rendering_distance = 0}})
        server:hello()
        equal(headers(server:run(60)), expected)
        equal(next(server.map.blocks) ~= nil, on)
    end
end)

test("a slow provider keeps to the time budget", function()
    local server
    server = start({column = function()
        server.now = server.now + 100
        return plain()
    end})
    ask(server, "ann", 0, 0, 0)
    server:run(1)
    equal(server.samples, 20)
    equal(#server:run(65), 1)
end)

test("a failing provider is logged once, and asked again later", function()
    local broken = true
    local server = start({column = function() return assert(not broken) and 41, "t:grass" end})
    equal(cell(fetch(server), 0, 40, 0).flags, 0)
    broken = false
    equal(cell(fetch(server), 0, 40, 0).solid, "t:grass")
    equal(#server.logged, 1)
end)

local function start_with_bake(worker_column)
    local server = start({settings = {tdl_far_surface_tiles = false}, tdl = {
        available = true, path = "tdl", column = plain, decorations = function() return {} end,
        identity = function() return "bake" end,
        snapshot = function() return {text = "snapshot"} end,
    }})
    function server.worker.dofile(path)
        equal(path, "tdl/column.lua")
        return function()
            return {new = function(snapshot)
                return snapshot.text == "snapshot" and worker_column
            end}
        end
    end
    return server
end

test("the bake's shells are made in workers, with tiles off", function()
    local server = start_with_bake(function() return 41, "t:glass", 50, nil, "t:river" end)
    equal(server:hello().surface_tiles, nil)
    equal(cell(fetch(server), 0, 40, 0).solid .. cell(fetch(server), 0, 48, 0).liquid,
        "t:glasst:river")
end)

test("a mod can have a worker sample the bake", function()
    local server = start_with_bake(function(x, _, step) return x + step, "t:grass" end)
    local heights
    local function keep(found) heights = found end
    assert(server.globals.tdl_far.sample_heights({{x = 1, z = 0}, {x = 7, z = 0}}, 4, keep))
    server:run(1)
    equal(table.concat(heights, " "), "5 11")
    equal(start().globals.tdl_far.sample_heights({}, 4, keep), false)
end)

test("an error in a worker is logged and frees the line", function()
    local server = start_with_bake(function(x) return assert(x < 200) and 41, "t:grass" end)
    for _ = 1, 30 do
        equal(fetch(server, 16, 0, 0), nil)
    end
    assert(fetch(server))
    equal(#server.logged, 1)
end)

test("no mutated request raises an error or reads ungenerated land", function()
    math.randomseed(1)
    local server = start({column = plain, settings = {tdl_far_backfill_probes = 8}})
    server.map:generate(nil, -32, -32, -32, 80)
    local answered = 0
    for _ = 1, 600 do
        server:say("ann", check.mutate("farsum? 7 16 0 -8 8 8"))
        for _, reply in ipairs(server:run(1)) do
            assert(reply:find("^farsum ann 7 16 %-?%d+ %-?%d+ %-?%d+ 8 [%w:,]*|[%w+/]+$"))
            answered = answered + 1
        end
    end
    assert(answered > 0 and server.map.reads > 0)
    equal(server.logged[1], nil)
    equal(server.map.blank_reads, 0)
end)

check.finish()

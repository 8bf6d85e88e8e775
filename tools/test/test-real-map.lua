-- Tests tdl_far's real map. From the repository root:
--     luajit tools/test/test-real-map.lua

local Client = dofile("tools/test/pack_client.lua")
local Engine = dofile("tools/test/far_engine.lua")
local check = dofile("tools/test/far_check.lua")
local codec = dofile("tools/test/far_codec.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

local FOLDER = "world/tdl_far/real"
local FIVE_SECONDS = 55
local BAKE = {
    available = true, path = "bake", identity = function() return "bake" end,
    snapshot = function() return {text = ""} end, decorations = function() return {} end,
}
local floor = math.floor

-- Predicts the fake map's ground rightly.
local function plain()
    return 5, "t:grass", nil, "t:stone"
end

-- A server with Ann at the origin. `earlier` is a server whose world it takes over.
local function start(setup)
    setup = setup or {}
    local settings, earlier = setup.settings or {}, setup.earlier or {}
    settings.goanna_far_rendering, settings.goanna_far_rendering_distance = "true", 8192
    settings.tdl_far_backfill_probes = settings.tdl_far_backfill_probes or 0
    local server = Engine.start({
        settings = settings, old = setup.old, map = earlier.map, storage = earlier.storage,
        files = earlier.files, tdl = setup.baked and BAKE,
        other_mod = function(globals)
            return setup.column == false or setup.baked or globals.goanna_register_far_surface(
                setup.column or plain, {revision = "one"})
        end,
    })
    server.now = earlier.now or 0
    function server.worker.dofile()
        return function() return {new = function() return setup.baked end} end
    end
    for _, state in ipairs({server.globals, server.worker}) do
        state.core.compress, state.core.decompress = Client.deflate, Client.inflate
    end
    server.options = server:hello()
    server.revision = server.options.surface_revision or server.options.explored_pack
    server:place("ann", 0, 0, 0)
    return server, Client.open(server, "ann")
end

local function generate(server, x, z, low, high)
    for y = low or -16, high or 112, 16 do
        server.map:generate(server, x, y, z, 16)
    end
end

local function fill(server, name, x0, y0, z0, x1, y1, z1)
    for z = z0, z1 do
        for y = y0, y1 do
            for x = x0, x1 do
                server.globals.core.set_node({x = x, y = y, z = z}, {name = name})
            end
        end
    end
end

local function name_at(level, x, z)
    return ("%d,%d,%d"):format(level, floor(x / 2 ^ (level + 4)), floor(z / 2 ^ (level + 4)))
end

local function sample_at(ann, level, x, z)
    ann:fetch(name_at(level, x, z))
    local tile = ann:tile(name_at(level, x, z))
    return tile[floor(z / 2 ^ level) % 16 * 16 + floor(x / 2 ^ level) % 16], tile
end

local function cover_at(ann, level, x, z)
    local sample = sample_at(ann, level, x, z)
    return sample.cover and ("%s %d-%d"):format(sample.cover, sample.cover_bottom, sample.cover_top)
end

-- A server with one stack of blocks at (992, -16), in which `build` has been at work.
local function built(build, setup)
    local server, ann = start(setup)
    generate(server, 992, -16)
    ann:run(FIVE_SECONDS)
    ann.others, server.logged = {}, {}
    build(server)
    ann:run(FIVE_SECONDS)
    equal(server.logged[1], nil)
    return server, ann
end

local function tower(server)
    fill(server, "t:stone", 995, 6, -3, 995, 100, -3)
end

test("a thin tower shows at every step that it is taller than, and goes again", function()
    for _, old in ipairs({false, true}) do
        local server, ann = built(tower, {old = old})
        equal(ann.others[1], "changed 0,62,-1 0,62,-1")
        for level = 0, 9 do
            equal(cover_at(ann, level, 995, -3), level < 7 and "t:stone 0 6-100" or nil)
            equal(sample_at(ann, level, 995, -3).ground, 5)
        end
        local stamp = ann.answers[name_at(3, 995, -3)]:match("^%d+")
        equal(ann:fetch(name_at(3, 995, -3), stamp), "same")
        fill(server, "air", 995, 6, -3, 995, 100, -3)
        ann:run(FIVE_SECONDS)
        assert(ann:fetch(name_at(3, 995, -3), stamp) ~= "same")
        equal(cover_at(ann, 3, 995, -3), nil)
    end
end)

test("over a bake, a tower shows while it is half a cell tall, and a crag does not grow", function()
    local _, ann = built(tower, {baked = plain})
    for level = 0, 9 do
        equal(cover_at(ann, level, 995, -3), level < 8 and "t:stone 0 6-100" or nil)
    end
    local function crag(x, z) return x == 995 and z == -3 and 100 or 5, "t:grass" end
    ann = select(2, built(tower, {baked = crag}))
    for level = 2, 9 do
        equal(cover_at(ann, level, 995, -3), nil)
    end
end)

test("a bridge and an island keep the sky beneath them, and a cave is ground", function()
    local _, ann = built(function(server)
        fill(server, "t:glass", 992, 20, -15, 1007, 20, -15)
        fill(server, "t:stone", 992, 60, -4, 995, 89, -1)
        fill(server, "t:stone", 1004, 6, -4, 1004, 12, -4)
        fill(server, "t:gloom", 1004, 7, -4, 1004, 10, -4)
    end)
    for level = 0, 3 do
        equal(cover_at(ann, level, 1001, -15), "t:glass 0 20-20")
        equal(cover_at(ann, level, 993, -2), "t:stone 0 60-89")
        equal(sample_at(ann, level, 993, -2).share, 0)
    end
    equal(cover_at(ann, 0, 1004, -4), nil)
    equal(sample_at(ann, 0, 1004, -4).ground, 12)
end)

test("a spire over a hollow tower keeps its walls", function()
    local _, ann = built(function(server)
        fill(server, "t:stone", 993, 6, -7, 997, 50, -3)
        fill(server, "air", 994, 6, -6, 996, 49, -4)
        fill(server, "t:glass", 995, 51, -5, 995, 55, -5)
    end)
    equal(cover_at(ann, 0, 995, -5), "t:glass 0 50-55")
    equal(cover_at(ann, 3, 995, -5), "t:stone 0 6-55")
end)

test("lamps show from outside, at every level, and not from under ground", function()
    local _, ann = built(function(server)
        fill(server, "t:lamp", 993, 6, -2, 993, 6, -2)
        fill(server, "t:lamp", 1005, 2, -12, 1005, 2, -12)
    end)
    for level = 0, 9 do
        local sample = sample_at(ann, level, 993, -2)
        equal(sample.lamp .. " " .. sample.lamp_y, "t:lamp 0 6")
    end
    equal(sample_at(ann, 0, 1005, -12).lamp, nil)
end)

test("trees become crowns over their ground; snow and water are kept", function()
    local _, ann = built(function(server)
        fill(server, "t:leaves", 992, 10, -4, 993, 13, -1)
        fill(server, "t:trunk", 992, 6, -4, 992, 11, -4)
        fill(server, "t:snow", 1000, 6, -4, 1000, 6, -4)
        fill(server, "t:water", 1001, 3, -4, 1001, 5, -4)
    end)
    equal(cover_at(ann, 0, 993, -4), "t:leaves 0 10-13")
    equal(sample_at(ann, 0, 992, -4).ground, 5)
    equal(sample_at(ann, 2, 992, -4).share, 128)
    equal(sample_at(ann, 0, 1000, -4).top .. sample_at(ann, 0, 1000, -4).ground, "t:snow 05")
    local pond = sample_at(ann, 0, 1001, -4)
    equal(("%d %d %s"):format(pond.ground, pond.water, pond.liquid), "2 5 t:water 0")
end)

test("land that is generated as predicted is served as before", function()
    local server, ann = start()
    local before = {}
    for level = 0, 9 do
        before[level] = Client.bytes_of(ann:fetch(name_at(level, 0, 0))):sub(2)
    end
    generate(server, 0, 0)
    ann:run(FIVE_SECONDS)
    for level = 0, 9 do
        equal(Client.bytes_of(ann:fetch(name_at(level, 0, 0))):sub(2), before[level])
        equal(ann:tile(name_at(level, 0, 0)).varies, level > 0)
    end
end)

test("real ground replaces a wrong prediction, but a mine under unknown land does not", function()
    local server, ann = start({column = function() return 20, "t:glass" end})
    generate(server, 0, 0)
    generate(server, 16, 0, -48, -32)
    fill(server, "air", 16, -30, 0, 31, -17, 15)
    ann:run(FIVE_SECONDS)
    for level = 0, 4 do
        equal(sample_at(ann, level, 8, 8).ground, 5)
        equal(sample_at(ann, level, 24, 8).ground, 20)
    end
end)

test("ground under more blocks than are read at first is found", function()
    local server, ann = start({column = function() return 20, "t:glass" end})
    generate(server, 0, 0, -16, 400)
    ann:run(FIVE_SECONDS)
    equal(sample_at(ann, 0, 8, 8).ground, 5)
end)

test("edits that cannot show tell nobody, and deep ones read nothing", function()
    local server, ann = start()
    generate(server, 0, 0, -64, 16)
    ann:run(FIVE_SECONDS)
    local reads = server.map.reads
    ann.others = {}
    fill(server, "air", 3, -60, 3, 3, -60, 3)
    ann:run(FIVE_SECONDS)
    equal(server.map.reads, reads)
    fill(server, "t:flower", 3, 6, 3, 3, 6, 3)
    ann:run(FIVE_SECONDS)
    assert(server.map.reads > reads)
    equal(ann.others[1], nil)
    equal(server.map.blank_reads, 0)
end)

test("a step copies no more blocks than its time allows", function()
    local server = start()
    for y = -32, 32, 64 do
        server.map:generate(nil, 0, y, 0, 64)
    end
    server:fire("on_generated", {x = 0, y = -32, z = 0}, {x = 63, y = 95, z = 63})
    server:run(30)
    for _ = 1, 30 do
        local reads = server.map.reads
        server:run(1)
        at_most(server.map.reads - reads, 79)
    end
    assert(server.files[FOLDER .. "/0/0_0"])
end)

test("stamps last over a restart, and an edit just before it is not lost", function()
    local earlier, ann = built(tower)
    local name = name_at(3, 995, -3)
    local stamp = ann:fetch(name):match("^%d+")
    earlier:fire("on_shutdown")
    earlier, ann = start({earlier = earlier})
    equal(ann:fetch(name, stamp), "same")
    fill(earlier, "air", 995, 50, -3, 995, 100, -3)
    earlier:fire("on_shutdown")
    ann = select(2, start({earlier = earlier}))
    ann:run(FIVE_SECONDS)
    assert(ann:fetch(name, stamp) ~= "same")
    equal(cover_at(ann, 3, 995, -3), "t:stone 0 6-49")
end)

test("the switch hides the real map from tiles, cached tiles and summaries", function()
    local earlier, ann = built(tower)
    local name = name_at(3, 995, -3)
    local stamp = ann:fetch(name):match("^%d+")
    local function summaries(server, client)
        client.others = {}
        client:say("sum 56 0 -8")
        server:say("ann", "farsum? 7 16 56 0 -8 8")
        local public = server:run(20)[1]
        client:run(2)
        local _, _, records = codec.split_reply(public)
        return #client.others[1] > #"summary 56 0 -8 |", records:byte(92 * (6 + 64 * 7) + 1)
    end
    equal(table.concat({tostring(summaries(earlier, ann)), select(2, summaries(earlier, ann))}),
        "true24")
    local server
    server, ann = start({earlier = earlier, settings = {tdl_far_real_map = false}})
    assert(ann:fetch(name, stamp) ~= "same")
    equal(cover_at(ann, 3, 995, -3), nil)
    local has_land, flags = summaries(server, ann)
    equal(has_land, false)
    equal(flags, 24 + 32)
    stamp = ann.answers[name]:match("^%d+")
    ann = select(2, start({earlier = server}))
    assert(ann:fetch(name, stamp) ~= "same")
    equal(cover_at(ann, 3, 995, -3), "t:stone 0 6-100")
end)

test("with no provider, tiles hold explored land and say that there is no more", function()
    local server, ann = built(function(server)
        generate(server, 1008, -16, 48, 64)
        fill(server, "t:stone", 1008, 60, -4, 1011, 63, -1)
    end, {column = false})
    equal(server.options.surface_pack, nil)
    local sample, tile = sample_at(ann, 2, 995, -3)
    equal(sample.top .. sample.ground, "t:grass 05")
    equal(tile.is_all and tile[0].top, nil)
    equal(sample_at(ann, 2, 1009, -3).top, nil)
    equal(cover_at(ann, 2, 1009, -3), "t:stone 0 60-63")
    equal(select(2, sample_at(ann, 2, 0, 0)).varies, false)
    equal(start({column = false, settings = {tdl_far_real_map = false}}).options.explored_pack, nil)
end)

test("a scan's sheets are served while the server runs; damaged ones count as absent", function()
    local scanned = built(tower)
    local server, ann = start()
    local name = name_at(5, 995, -3)
    equal(cover_at(ann, 5, 995, -3), nil)
    for path, bytes in pairs(scanned.files) do
        server.files[path] = bytes
    end
    server.files[FOLDER .. "/scanned"] = "1"
    ann:run(FIVE_SECONDS)
    assert(ann.others[1]:find("^changed"))
    equal(cover_at(ann, 5, 995, -3), "t:stone 0 6-100")
    math.randomseed(1)
    for round = 2, 20 do
        server.files[FOLDER .. "/4/0_-1"] = check.mutate(scanned.files[FOLDER .. "/4/0_-1"])
        server.files[FOLDER .. "/scanned"] = tostring(round)
        ann:run(25)
        assert(ann:fetch(name):find("^%d+,"))
    end
    equal(server.logged[1], nil)
end)

test("past the cap, new areas stay as predicted and stored ones still change", function()
    local server, ann = built(tower, {settings = {tdl_far_real_map_areas = 1}})
    generate(server, 0, 0)
    fill(server, "t:stone", 1, 6, 1, 1, 50, 1)
    fill(server, "air", 995, 50, -3, 995, 100, -3)
    ann:run(FIVE_SECONDS)
    equal(cover_at(ann, 0, 1, 1), nil)
    equal(cover_at(ann, 0, 995, -3), "t:stone 0 6-49")
    assert(server.logged[1]:find("tdl_far_real_map_areas"))
end)

test("building on land older than the mod brings it in", function()
    local server, ann = start({settings = {tdl_far_backfill_probes = 8}})
    server.map:generate(nil, 3968, -32, -32, 80)
    fill(server, "t:stone", 4000, 6, 1, 4000, 40, 1)
    server:fire("on_placenode", {x = 4000, y = 40, z = 1})
    ann:run(2 * FIVE_SECONDS)
    equal(cover_at(ann, 2, 4000, 1), "t:stone 0 6-40")
end)

test("with no provider, old land is followed to the end of the grant", function()
    local server, ann = start({column = false, settings = {tdl_far_backfill_probes = 64}})
    for x = -32, 928, 80 do
        server.map:generate(nil, x, -32, -32, 80)
    end
    ann:say("sum 0 0 0")
    ann:run(4 * FIVE_SECONDS)
    equal(sample_at(ann, 2, 995, -3).top, "t:grass 0")
end)

test("a pit sinks only the cells that it fills", function()
    local _, ann = built(function(server) fill(server, "air", 996, -5, -12, 1007, 5, -1) end)
    equal(sample_at(ann, 2, 996, -12).ground, -6)
    equal(sample_at(ann, 3, 996, -12).ground, 5)
    equal(sample_at(ann, 3, 1000, -8).ground, -6)
end)

test("the game's nodes are listed for a scan", function()
    local list = start().files[FOLDER .. "/nodes"]
    for _, line in ipairs({"^nodes 1 32768", "\nt:lamp s%*", "\nold_grass s", "\nt:flow o"}) do
        assert(list:find(line .. "\n"), line)
    end
end)

check.finish()

-- Tests what tdl_far offers an operator: its status, privilege and storage. From the repository
-- root:
--     luajit tools/test/test-far-operator.lua

local Client = dofile("tools/test/pack_client.lua")
local Engine = dofile("tools/test/far_engine.lua")
local check = dofile("tools/test/far_check.lua")
local start = dofile("tools/test/pack_server.lua")
local test, equal, at_most = check.test, check.equal, check.at_most

local function command(server, text)
    return select(2, server.commands.tdl_far.func("ann", text))
end

local function says(text, wanted)
    assert(text:find(wanted, 1, true), text)
end

local function bytes_in(entries, prefix)
    local bytes = 0
    for key, value in pairs(entries) do
        bytes = bytes + (key:find(prefix) and #key + #value or 0)
    end
    return bytes
end

local function surface(server, player, step, tx)
    server:say(player, ("surface? 1 %s %d %d 0"):format(server.revision, step, tx))
    return server:run(3)[1]
end

local function farsum(server, player, x)
    server:say(player, ("farsum? 7 16 %d 0 0 8"):format(x))
    return server:run(15)[1]
end

local function set_privilege(server, player, is_held)
    local definition = server.privileges.far_terrain
    definition[is_held and "on_grant" or "on_revoke"](player)
    server.holders[player] = is_held and "far_terrain" or nil
end

test("the status counts what was asked for, sent and stored", function()
    local server, ann = start({column_us = 1})
    server:place("bob", 0, 0, 0)
    local reply, options = surface(server, "bob", 4, 0), select(2, start():hello())
    ann:fetch("2,0,0")
    ann:fetch("2,0,0")
    ann:fetch("2,0,0", 0)
    ann:fetch("0,2000,0")
    ann:say("want 1,5,5 1,5,6")
    local status = command(server, " status ")
    says(status, "Provider: the mod other. Revision: " .. server.revision)
    says(status, "Grant: 8192 nodes.")
    says(status, "Clients: 1 on packs, 1 on the public channel.")
    says(status, ("ann: sent %.1f kB; awaits 2 tiles and 0 summaries."):format(ann.bytes / 1000))
    says(status, "pack tiles 2, jobs in workers 1.")
    says(status, "Cache hits: 2 of 6 tiles (33%), of which clients held 1. Refused: 1.")
    says(status, ("%.1f kB on the public channel"):format((#reply + #options) / 1000))
    local stored = tonumber(status:match("version 1 tiles (%S+) kB")) * 1000
    at_most(math.abs(stored - bytes_in(server.storage, "^tile")), 150)
    assert(tonumber(status:match("worst (%S+) ms")) >= 0.25, status)
    equal(server.commands.tdl_far.privs.server, true)
end)

test("the status says when there is nothing to serve, and a wrong verb gets the usage", function()
    says(command(Engine.start({}), "status"), "goanna_far_rendering = true")
    local server = Engine.start({settings = {goanna_far_rendering = true, tdl_far_packs = false}})
    says(command(server, "status"), "Provider: none")
    equal(command(server, "status now"), "Usage: /tdl_far status")
    says(command(start(), "stats"), "| status")
end)

test("the options state both grants, the lesser under the usual keys", function()
    equal(start().options.far_privilege, nil)
    local options = start({settings = {tdl_far_unprivileged_distance = 1000,
        goanna_far_rendering_distance = 600, goanna_far_provider_distance = 4000}}).options
    equal(options.far_privilege, "far_terrain")
    equal(options.far_rendering_distance, "600")
    equal(options.far_provider_distance, "1000")
    equal(options.privileged_far_rendering_distance, "600")
    equal(options.privileged_far_provider_distance, "4000")
end)

test("every transport keeps to the lesser grant until the privilege is given", function()
    local server, ann = start({settings = {tdl_far_unprivileged_distance = 300}})
    local function served(nodes)
        ann.others = {}
        ann:say(("sum %d 0 0"):format(nodes / 16))
        local tile = ann:fetch(("2,%d,0"):format(nodes / 64))
        return table.concat({tile == "outside" and "-" or "tile",
            ann.others[1]:find("outside") and "-" or "summary",
            surface(server, "ann", 4, nodes / 64) and "surface" or "-",
            farsum(server, "ann", nodes / 16) and "farsum" or "-"}, " ")
    end
    equal(served(256), "tile summary surface farsum")
    equal(served(512), "- - - -")
    set_privilege(server, "ann", true)
    equal(served(512), "tile summary surface farsum")
    set_privilege(server, "ann", false)
    equal(served(640), "- - - -")
    server.holders.ann = "far_terrain" -- As by an authentication mod that tells nobody.
    server:run(60)
    equal(served(640), "tile summary surface farsum")
end)

test("a limit of 0 refuses even the land underfoot", function()
    local server, ann = start({settings = {tdl_far_unprivileged_distance = 0}})
    equal(server.options.far_provider_distance, "0")
    equal(ann:fetch("9,0,0"), "outside")
    equal(surface(server, "ann", 128, 0), nil)
    equal(farsum(server, "ann", 0), nil)
end)

test("news of distant land goes only to those who may see it", function()
    local server, ann = start({settings = {tdl_far_unprivileged_distance = 300}})
    server:place("bob", 0, 0, 0)
    set_privilege(server, "bob", true)
    local bob = Client.open(server, "bob")
    server.map:generate(server, 640, 0, 0, 16)
    server.globals.tdl_far.surface_changed({x = 770, z = 0}, {x = 770, z = 0})
    ann:run(40)
    bob:run(2)
    says(table.concat(bob.others, ";"), "summary 40 0 0 t:stone")
    says(table.concat(bob.others, ";"), "changed 0,48,0 0,48,0")
    equal(ann.others[1], "changed 6,0,0 6,0,0")
    assert(not table.concat(ann.others):find("summary"))
end)

test("what an old revision stored is deleted without a command, and nothing else", function()
    local server, ann = start({files = {["world/tdl_far/notes/9_0_0"] = "kept"}})
    command(server, "prewarm 10 512")
    ann:run(12)
    for tx = 0, 9 do
        surface(server, "ann", 4, tx)
    end
    local old = "^world/tdl_far/" .. server.revision
    local function restart(revision)
        server = start({files = server.files, storage = server.storage, revision = revision})
        server:run(70)
        return bytes_in(server.files, old), bytes_in(server.storage, "^tile:")
    end
    local pages, tiles = restart("one")
    assert(pages > 1000 and tiles > 20000)
    local counted = tonumber(command(server, "status"):match("prewarmed tiles (%S+) kB")) * 1000
    at_most(math.abs(counted - pages), 400)
    pages, tiles = restart("two")
    equal(pages + tiles, 0)
    equal(server.files["world/tdl_far/notes/9_0_0"], "kept")
    says(command(server, "status"), "version 1 tiles 0.0 kB")
end)

test("storage keeps to its cap, and shrinks to a lowered one", function()
    local server, ann = start({settings = {tdl_far_storage_mb = 0.2}})
    command(server, "prewarm 8192 32")
    ann:run(200)
    says(server.chat[1], "tdl_far_storage_mb is full")
    for tx = 0, 19 do
        surface(server, "ann", 4, tx)
    end
    local function check_use(cap)
        local pages = bytes_in(server.files, "/%x+/%d_")
        local tiles = bytes_in(server.storage, "^tile")
        at_most(pages, cap * 3 / 8 + 1000)
        at_most(tiles, cap / 16)
        assert(pages > cap / 8 and tiles > cap / 32, pages .. " " .. tiles)
    end
    check_use(2e5)
    server.storage["tile#bytes"] = nil -- As in a world from before sizes were counted.
    server = start({settings = {tdl_far_storage_mb = 0.1}, files = server.files,
        storage = server.storage})
    server:run(70)
    check_use(1e5)
    assert(server.files[("world/tdl_far/%s/9_0_0"):format(server.revision)])
end)

test("every setting that is read is in settingtypes.txt and doc/protocol.md", function()
    local function read(path) return assert(io.open(path)):read("*a") end
    local types, manual, count = read("mods/tdl_far/settingtypes.txt"), read("doc/protocol.md"), 0
    for name in read("mods/tdl_far/config.lua"):gmatch('%("(%l+_far_[%l_]+)"') do
        assert(types:find("\n" .. name .. " %("), name .. " is not in settingtypes.txt")
        assert(manual:find("\n| `" .. name .. "` |"), name .. " is not in doc/protocol.md")
        count = count + 1
    end
    at_most(30, count)
end)

check.finish()

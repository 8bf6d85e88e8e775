-- A fake server that serves packs.

local Client = dofile("tools/test/pack_client.lua")
local Engine = dofile("tools/test/far_engine.lua")

local function coast(x, z)
    if x >= 60 and z >= 60 and x < 64 and z < 64 then
        return nil
    end
    local ground = x == 10 and z == 6 and 20000 or math.floor(x / 3) - math.floor(z * z % 4096 / 50)
    return ground, ground >= 0 and "t:grass" or "t:stone", ground < -3 and -3 or nil, "t:stone",
        ground >= 10 and 7 or 0
end

local function use_zlib(state)
    state.core.compress, state.core.decompress = Client.deflate, Client.inflate
end

-- A server with a provider that counts its samples, and Ann at the origin with an open line.
local function start(setup)
    setup = setup or {}
    local settings, server = setup.settings or {}, nil
    settings.goanna_far_rendering = "true"
    settings.tdl_far_backfill_probes = settings.tdl_far_backfill_probes or 0
    settings.goanna_far_rendering_distance = settings.goanna_far_rendering_distance or 8192
    -- See test-real-map.lua.
    settings.tdl_far_real_map_areas = settings.tdl_far_real_map_areas or 0
    setup.settings = settings
    function setup.other_mod(globals)
        return setup.tdl or globals.goanna_register_far_surface(function(...)
            server.samples, server.now = server.samples + 1, server.now + (setup.column_us or 0)
            return (setup.column or coast)(...)
        end, {revision = setup.revision or "one", param2 = true, forest = setup.forest})
    end
    server = Engine.start(setup)
    use_zlib(server.globals)
    use_zlib(server.worker)
    if setup.before_steps then
        setup.before_steps(server)
    end
    server.samples = 0
    server.options = server:hello()
    server.revision = server.options.surface_revision
    server:place("ann", 0, 0, 0)
    return server, Client.open(server, "ann")
end

return start, coast

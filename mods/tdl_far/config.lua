-- The operator's settings, read once at start. settingtypes.txt describes each.

local import = ...
local log = import("log")

local WORLD_DIAGONAL = 90000
local BOOLEANS = {
    ["true"] = true, ["1"] = true, yes = true, on = true,
    ["false"] = false, ["0"] = false, no = false, off = false,
}

local function read(name, default, expected, parse)
    local text = core.settings:get(name)
    if not text then
        return default
    end
    local value = parse(text)
    if value == nil then
        log.write("warning", ("%s must be %s, not %q; using %s"):format(
            name, expected, text, tostring(default)))
        return default
    end
    return value
end

local function flag(name, default)
    return read(name, default, "true or false", function(text)
        return BOOLEANS[text:lower()]
    end)
end

local function number(name, default, low, high)
    return read(name, default, ("a number from %s to %s"):format(low, high), function(text)
        local value = tonumber(text)
        return value and value == value and math.max(low, math.min(high, value)) or nil
    end)
end

local function integer(name, default, low, high)
    return math.floor(number(name, default, low, high))
end

local unprivileged_distance = integer("tdl_far_unprivileged_distance", -1, -1, WORLD_DIAGONAL)
local rendering_distance = integer("goanna_far_rendering_distance", 512, 0, WORLD_DIAGONAL)
local real_map = flag("tdl_far_real_map", true)
local tiles_enabled = flag("tdl_far_surface_tiles", true)

return {
    far_rendering = flag("goanna_far_rendering", false),
    rendering_distance = rendering_distance,
    provider_distance = integer("goanna_far_provider_distance", rendering_distance,
        0, WORLD_DIAGONAL),
    unprivileged_distance = unprivileged_distance >= 0 and unprivileged_distance or nil,
    storage_bytes = number("tdl_far_storage_mb", 1000, 0.1, 1000000) * 1e6,
    predict = flag("tdl_far_predict", true),
    forests = flag("tdl_far_forests", true),
    profile = flag("tdl_far_profile", false),

    real_map = {
        enabled = real_map,
        step_us = number("tdl_far_real_map_step_ms", 1.5, 0.1, 100) * 1000,
        areas = integer("tdl_far_real_map_areas", 32768, 0, 262144),
    },

    packs = {
        enabled = flag("tdl_far_packs", true) and tiles_enabled,
        rate = integer("tdl_far_pack_rate", 2000, 4, 100000) * 1000,
        step_us = number("tdl_far_pack_step_ms", 1.2, 0.1, 100) * 1000,
        worker_tiles = integer("tdl_far_pack_worker_tiles", 256, 1, 8192),
        in_memory = integer("tdl_far_pack_memory_tiles", 16384, 1, 1048576),
        stored = integer("tdl_far_pack_stored_tiles", 262144, 0, 16777216),
    },

    tiles = {
        enabled = tiles_enabled,
        player_requests = integer("tdl_far_player_requests", 8, 1, 256),
        server_requests = integer("tdl_far_server_requests", 32, 1, 4096),
        step_columns = integer("tdl_far_step_columns", 256, 1, 65536),
        step_us = number("tdl_far_step_ms", 2, 0.1, 100) * 1000,
        step_replies = integer("tdl_far_step_replies", 4, 1, 256),
        in_memory = integer("tdl_far_memory_tiles", 128, 1, 65536),
        stored = integer("tdl_far_stored_tiles", 16384, 0, 1048576),
    },

    summaries = {
        lag = number("goanna_far_summary_lag", 0.5, 0.01, 60),
        pregenerate = real_map and flag("goanna_far_pregenerate", false),
        requests = integer("tdl_far_summary_requests", 8, 1, 1024),
        provider_requests = integer("tdl_far_summary_provider_requests", 24, 1, 1024),
        step_us = number("tdl_far_summary_step_ms", 2, 0.1, 100) * 1000,
        step_blocks = integer("tdl_far_summary_step_blocks", 128, 1, 512),
        step_replies = integer("tdl_far_summary_step_replies", 4, 1, 256),
        stored = integer("tdl_far_stored_summaries", 32768, 0, 1048576),
        max_age = integer("tdl_far_summary_max_age", 300, 1, 86400),
        step_probes = real_map and integer("tdl_far_backfill_probes", 8, 0, 256) or 0,
    },
}

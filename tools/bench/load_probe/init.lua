-- Times every callback of tdl_far, and those that generate the map, by the thread's own CPU clock
-- as well as the wall's. It writes a row to load_steps.csv for each server step.

local insecure = assert(core.request_insecure_environment(), "load_probe is not trusted")
local ffi = insecure.require("ffi")

ffi.cdef([[
typedef struct { long seconds, nanoseconds; } probe_time;
int clock_gettime(int clock, probe_time *time);
]])
local THREAD_CPU_CLOCK = 3
-- tdl_far's three kinds of callback; what it calls from them; and the map generator's callbacks.
local ACCOUNTS = {
    "steps", "messages", "results", "sending", "handing_over", "reading_map", "storing",
    "collecting", "compiling", "hooks", "mapgen",
}

-- Its own compiling would be charged to tdl_far.
jit.off(true, true)

local time = ffi.new("probe_time")
local file = assert(io.open(core.get_worldpath() .. "/load_steps.csv", "w"))
local cpu_us, wall_us, is_in_far = {}, {}, false

local function read_clocks()
    ffi.C.clock_gettime(THREAD_CPU_CLOCK, time)
    return tonumber(time.seconds) * 1e6 + tonumber(time.nanoseconds) / 1e3, core.get_us_time()
end

local function charge(account, cpu, wall, ...)
    local cpu_after, wall_after = read_clocks()
    cpu_us[account] = (cpu_us[account] or 0) + cpu_after - cpu
    wall_us[account] = (wall_us[account] or 0) + wall_after - wall
    return ...
end

local function timed(account, fn, is_far)
    return function(...)
        local cpu, wall = read_clocks()
        is_in_far = is_far
        fn(...)
        is_in_far = false
        charge(account, cpu, wall)
    end
end

local function time_callbacks(callbacks, ours, others)
    for i, fn in ipairs(callbacks or {}) do
        local origin = core.callback_origins[fn]
        local account = origin and origin.mod == "tdl_far" and ours or others
        if account then
            callbacks[i] = timed(account, fn, not others)
            core.callback_origins[callbacks[i]] = origin
        end
    end
end

local function time_calls(account, owner, names)
    for _, name in ipairs(names) do
        local fn = owner[name]
        owner[name] = function(...)
            if not is_in_far then
                return fn(...)
            end
            local cpu, wall = read_clocks()
            return charge(account, cpu, wall, fn(...))
        end
    end
end

local function write_row(dtime)
    file:write(("%.3f,%.1f,%d,%.0f"):format(core.get_us_time() / 1e6, dtime * 1e3,
        #core.get_connected_players(), collectgarbage("count")))
    for _, account in ipairs(ACCOUNTS) do
        file:write((",%.0f,%.0f"):format(cpu_us[account] or 0, wall_us[account] or 0))
    end
    file:write("\n")
    cpu_us, wall_us = {}, {}
end

time_calls("sending", getmetatable(core.mod_channel_join("load_probe")), {"send_all"})
time_calls("handing_over", core, {"handle_async"})
time_calls("reading_map", core, {"get_voxel_manip", "load_area"})
time_calls("storing", getmetatable(core.get_mod_storage()), {"get_string", "set_string", "set_int"})
time_calls("collecting", _G, {"collectgarbage"})

local trace_cpu, trace_wall
insecure.require("jit").attach(function(event)
    if event == "start" and is_in_far then
        trace_cpu, trace_wall = read_clocks()
    elseif trace_cpu then
        charge("compiling", trace_cpu, trace_wall)
        trace_cpu = nil
    end
end, "trace")

core.register_on_mods_loaded(function()
    time_callbacks(core.registered_globalsteps, "steps")
    time_callbacks(core.registered_on_mapblocks_changed, "steps")
    time_callbacks(core.registered_on_modchannel_message, "messages")
    core.async_event_handler = timed("results", core.async_event_handler, true)
    -- These run on the map generator's thread, which holds the server thread's lock meanwhile.
    time_callbacks(core.registered_on_generateds, "hooks", "mapgen")
    core.callback_origins[write_row] = {mod = "load_probe", name = "register_globalstep"}
    table.insert(core.registered_globalsteps, 1, write_row)
end)

file:write("time_s,interval_ms,players,heap_kb")
for _, account in ipairs(ACCOUNTS) do
    file:write((",%s_cpu_us,%s_wall_us"):format(account, account))
end
file:write("\n")
core.register_on_shutdown(function() file:flush() end)

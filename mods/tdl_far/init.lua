-- Wires the services of the goanna:v1 channel to the engine. See doc/protocol.md.

local path = core.get_modpath("tdl_far")
local import = dofile(path .. "/import.lua")(path)

local channel = import("channel")
local config = import("config")
local log = import("log")
local options = import("options")
local provider = import("provider")

goanna_announce = options.announce
goanna_register_far_surface = provider.register
tdl_far = {announce = options.announce, register_surface = provider.register}

local services = {options}
if config.far_rendering then
    channel.enable()
    core.register_on_mods_loaded(import("bake").offer)
    core.register_async_dofile(path .. "/async.lua")
    import("map_watch").start()
    services[#services + 1] = import("tile_service")
    services[#services + 1] = import("summary_service")
end

local packs = config.far_rendering and config.packs.enabled and import("pack_service") or nil
services[#services + 1] = packs

local function is_place(value)
    return type(value) == "table" and type(value.x) == "number" and type(value.z) == "number"
        and value.x == value.x and value.z == value.z
end

---Tells pack clients that the provider now answers differently between two corners.
---@param minp {x: number, z: number}
---@param maxp {x: number, z: number}
---@return boolean accepted
function tdl_far.surface_changed(minp, maxp)
    if not (is_place(minp) and is_place(maxp)) then
        log.fault("tdl_far.surface_changed", "it takes two positions")
        return false
    elseif packs then
        packs.surface_changed(minp, maxp)
    end
    return true
end

if config.profile then
    core.register_on_shutdown(function() log.write("action", import("meter").profile()) end)
end

channel.listen(services)

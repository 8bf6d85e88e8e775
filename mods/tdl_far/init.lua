-- Wires the services of the goanna:v1 channel to the engine. See doc/protocol.md.

local path = core.get_modpath("tdl_far")
local import = dofile(path .. "/import.lua")(path)

local changes = import("changes")
local channel = import("channel")
local config = import("config")
local log = import("log")
local options = import("options")
local provider = import("provider")

goanna_announce = options.announce
goanna_register_far_surface = provider.register
tdl_far = import("land_hooks")
tdl_far.announce, tdl_far.register_surface = options.announce, provider.register
tdl_far.declare_trees = import("forest/trees").declare

local services = {options}
if config.far_rendering then
    channel.enable()
    core.register_on_mods_loaded(import("bake").offer)
    core.register_on_mods_loaded(import("predict/offer"))
    core.register_async_dofile(path .. "/async.lua")
    import("map_watch").start()
    services[#services + 1] = import("tile_service")
    services[#services + 1] = import("summary_service")
end

if config.far_rendering and config.packs.enabled then
    if config.real_map.enabled then
        import("real/service").start()
        services[#services + 1] = import("real/service")
    end
    core.register_on_mods_loaded(function() log.guard("real map", import("real/folder").check) end)
    services[#services + 1] = import("pack_service")
end

-- Changes count while far rendering is off too, since tiles made earlier outlast that.
services[#services + 1] = {topic = "changes", step = changes.save}
core.register_on_shutdown(changes.save)

if config.profile then
    core.register_on_shutdown(function() log.write("action", import("meter").profile()) end)
end

import("status").offer(services)
channel.listen(services)

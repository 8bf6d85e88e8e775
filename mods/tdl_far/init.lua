-- Wires the services of the goanna:v1 channel to the engine. See doc/protocol.md.

local path = core.get_modpath("tdl_far")
local import = dofile(path .. "/import.lua")(path)

local channel = import("channel")
local config = import("config")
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

channel.listen(services)

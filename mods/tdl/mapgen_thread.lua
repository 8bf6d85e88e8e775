-- Runs the generator in each map generator thread, on servers that have Lua there.

local path = core.get_modpath("tdl")
local import = dofile(path .. "/import.lua")(path)

local builder = import("builder").new(core, import("handover").read(core))
local generate = import("generator").new(core, builder)

core.register_on_generated(function(vm, minp, maxp)
    generate(vm, minp, maxp)
end)

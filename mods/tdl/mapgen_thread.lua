-- Runs the generator in each map generator thread, on servers that have Lua there.

local job = core.ipc_get("tdl:generator")
local survey = assert(loadfile(job.path .. "/survey.lua"))(job.path)
local generator = dofile(job.path .. "/generator.lua")

local surveyor = survey.new(job.snapshot, job.decorations)
local generate = generator.new(core, surveyor, job.snapshot.palette.nodes.stone, job.solid_block)

core.register_on_generated(function(vm, minp, maxp)
    generate(vm, minp, maxp)
end)

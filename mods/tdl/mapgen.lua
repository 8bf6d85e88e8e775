-- Hooks the generator and the spawn point into the engine.

local path = ...
local decorations = assert(loadfile(path .. "/decorations.lua"))(path)
local generator = dofile(path .. "/generator.lua")
local spawn = dofile(path .. "/spawn.lua")
local survey = assert(loadfile(path .. "/survey.lua"))(path)

-- Where the server can, it generates off its own thread.
local threaded = core.register_mapgen_script ~= nil and core.ipc_set ~= nil
local job, surveyor, generate, spawn_position

local function get_surveyor()
    surveyor = surveyor or survey.new(job.snapshot, job.decorations)
    return surveyor
end

-- Moves the callback just registered ahead of the game's, which then have the last word.
local function run_first(callbacks)
    table.insert(callbacks, 1, table.remove(callbacks))
end

core.register_on_mods_loaded(function()
    local snapshot = tdl.snapshot()
    job = {
        path = path,
        snapshot = snapshot,
        decorations = snapshot.settings.place_decorations
            and decorations.collect(core, snapshot.palette.from_game) or {},
        solid_block = core.register_schematic(generator.solid_block(snapshot.palette.nodes.stone)),
    }
    if threaded then
        core.ipc_set("tdl:generator", job)
    end
end)

if threaded then
    core.register_mapgen_script(path .. "/mapgen_thread.lua")
else
    core.register_on_generated(function(minp, maxp)
        generate = generate or generator.new(
            core, get_surveyor(), job.snapshot.palette.nodes.stone, job.solid_block)
        local vm = core.get_mapgen_object("voxelmanip")
        if generate(vm, minp, maxp) then
            vm:write_to_map()
        end
    end)
    run_first(core.registered_on_generateds)
end

---Where new players stand: dry, open ground near x = z = 0.
---@return {x: number, y: number, z: number}
function tdl.spawn_position()
    spawn_position = spawn_position or spawn.find(tdl.column, get_surveyor())
    return vector.new(spawn_position.x, spawn_position.y, spawn_position.z)
end

local function place_player(player)
    if core.setting_get_pos("static_spawnpoint") then
        return false
    end
    player:set_pos(tdl.spawn_position())
    return true
end

core.register_on_newplayer(place_player)
core.register_on_respawnplayer(place_player)
run_first(core.registered_on_respawnplayers)

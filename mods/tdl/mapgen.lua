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

---@return integer? ground_y before any shaper; nil where a tile of the bake cannot be read
function tdl.natural_ground(x, z)
    return get_surveyor().land.natural_ground(x, z)
end

---What generation would put in a column now, plants aside.
---@return integer[] content_ids from y_min up
function tdl.column_nodes(x, z, y_min, y_max)
    local land, ids = get_surveyor().land, {}
    land.refresh()
    local ground_y, surface, water_y, water = land.sample(x, z)
    for y = y_min, y_max do
        local depth = ground_y - y
        ids[#ids + 1] = core.get_content_id(depth < 0 and (y <= water_y and water or "air")
            or depth < surface.top_depth and surface.top
            or depth < surface.top_depth + surface.filler_depth and surface.filler or surface.stone)
    end
    return ids
end

local natural

---@return false|"ground"|"liquid"|"plant" what the generator places this node as
function tdl.is_natural(content_id)
    if not natural then
        natural = {}
        local function add(name, kind)
            local liquid = (core.registered_nodes[name].liquidtype or "none") ~= "none"
            natural[core.get_content_id(name)] = liquid and "liquid" or kind
        end
        for _, decoration in ipairs(job.decorations) do
            for _, shape in ipairs(decoration.shapes) do
                for _, part in ipairs(shape) do
                    add(part.name, "plant")
                end
            end
        end
        for _, name in pairs(job.snapshot.palette.nodes) do
            add(name, "ground")
        end
        for _, biome in ipairs(job.snapshot.palette.biomes) do
            for _, key in ipairs({"top", "filler", "stone", "riverbed", "water", "river_water"}) do
                add(biome[key], "ground")
            end
        end
    end
    return natural[content_id] or false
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

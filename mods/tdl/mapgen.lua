-- Hooks the generator and the spawn point into the engine.

local import = ...
local builders = import("builder")
local decorations = import("decorations")
local generator = import("generator")
local handover = import("handover")
local list_natural = import("natural")
local spawn = import("spawn")

local plants, builder, generate, find_spawn, natural

local function get_plants()
    plants = plants or decorations.collect(core, tdl.snapshot())
    return plants
end

local function get_builder()
    builder = builder or builders.new(core, tdl.snapshot(), get_plants())
    return builder
end

core.register_on_mods_loaded(get_plants)

---What the generator plants, as decorations.lua lists it. Call it once all mods have loaded.
tdl.decorations = get_plants

-- Moves the callback just registered ahead of the game's, which then have the last word.
local function run_first(callbacks)
    table.insert(callbacks, 1, table.remove(callbacks))
end

-- Where the server can, it generates off its own thread.
if core.register_mapgen_script then
    core.register_mapgen_script(tdl.path .. "/mapgen_thread.lua")
    core.register_on_mods_loaded(function()
        handover.write(core, tdl.snapshot(), get_plants())
    end)
else
    core.register_on_generated(function(minp, maxp)
        generate = generate or generator.new(core, get_builder())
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
    find_spawn = find_spawn or spawn.finder(tdl.column, get_builder().surveyor)
    return vector.copy(find_spawn())
end

---@param x integer
---@param z integer
---@return integer? ground_y before any shaper; nil where a tile of the bake cannot be read
function tdl.natural_ground(x, z)
    return get_builder().land.terrain.natural_ground(x, z)
end

---What generation would put in a column now, the game's ores and plants aside.
---@param x integer
---@param z integer
---@param y_min integer
---@param y_max integer
---@return integer[] content_ids from y_min up
function tdl.column_nodes(x, z, y_min, y_max)
    return get_builder().column(x, z, y_min, y_max)
end

---@param content_id integer
---@return false|"ground"|"liquid"|"plant" kind what the generator places this node as
function tdl.is_natural(content_id)
    natural = natural or list_natural(core, get_builder())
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

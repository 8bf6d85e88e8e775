-- Keeps one of everything moving around a player under water, and writes down how far it has come.

local POOL, CLOCK, SPRING = vector.new(5, 1, 3), vector.new(0, 0, 0), vector.new(12, 14, 12)
local DRIP = vector.offset(SPRING, 0, -1, 0)
local FULL_BREATH = 10

local counts = {steps = 0, delays = 0, modifiers = 0, timers = 0, entity_steps = 0,
    breaths = 0, drips = 0}
local drifter

local function count(name)
    counts[name] = counts[name] + 1
end

local function write(name, value)
    core.safe_file_write(core.get_worldpath() .. "/" .. name .. ".json", core.write_json(value))
end

local function progress(player)
    local now = table.copy(counts)
    now.time = core.get_timeofday()
    now.drift = drifter:get_pos().x
    now.breaths = now.breaths + FULL_BREATH - player:get_breath()
    now.drips = now.drips + (core.get_node(DRIP).name == "air" and 0 or 1)
    return now
end

-- Takes back what the engine has done, so that it never runs out of things to do.
local function tend()
    local player = core.get_connected_players()[1]
    if not player then
        return
    end
    count("delays")
    counts = progress(player)
    player:set_breath(FULL_BREATH)
    core.remove_node(DRIP)
    write("latest", counts)
    core.after(0.1, tend)
end

core.register_node("own_world_stage:clock", {
    tiles = {"default_stone.png"},
    on_timer = function()
        count("timers")
        return true
    end,
})
core.register_abm({nodenames = "own_world_stage:clock", interval = 0.1, chance = 1,
    action = function() count("modifiers") end})
core.register_entity("own_world_stage:drifter", {
    initial_properties = {static_save = false},
    on_step = function() count("entity_steps") end,
})
core.register_globalstep(function() count("steps") end)

core.register_on_joinplayer(function(player)
    write("joined", {name = player:get_player_name(), place = player:get_pos(),
        hp = player:get_hp(), item = player:get_wielded_item():to_string(),
        motto = player:get_meta():get_string("motto"),
        may_fly = core.check_player_privs(player, "fly")})
    player:set_physics_override({gravity = 0})
    core.emerge_area(CLOCK, SPRING, function(_, _, remaining)
        if remaining > 0 then
            return
        end
        core.set_node(CLOCK, {name = "own_world_stage:clock"})
        core.get_node_timer(CLOCK):start(0.1)
        core.set_node(SPRING, {name = "default:water_source"})
        core.set_node(vector.offset(POOL, 0, -1, 0), {name = "default:stone"})
        for height = 0, 2 do
            core.set_node(vector.offset(POOL, 0, height, 0), {name = "default:river_water_source"})
        end
        drifter = core.add_entity(vector.offset(CLOCK, 0, 2, 8), "own_world_stage:drifter")
        drifter:set_velocity(vector.new(0.02, 0, 0))
        tend()
    end)
end)

core.register_on_modchannel_message(function(channel, sender, word)
    if channel == "goanna_local:pause" then
        write(word, progress(core.get_player_by_name(sender)))
    end
end)

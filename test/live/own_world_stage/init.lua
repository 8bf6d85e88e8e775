-- Keeps one of everything moving around a player under water, and writes down how far it has come.

local POOL, CLOCK, SPRING = vector.new(5, 1, 3), vector.new(0, 0, 0), vector.new(12, 14, 12)

local counts = {steps = 0, delays = 0, modifiers = 0, timers = 0, entity_steps = 0}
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
    now.vigour = player:get_breath() + player:get_hp()
    now.water = #core.find_nodes_in_area(vector.offset(SPRING, -8, -14, -8),
        vector.offset(SPRING, 8, 0, 8), "default:water_flowing")
    return now
end

local function delay()
    count("delays")
    write("latest", progress(core.get_connected_players()[1]))
    core.after(0.1, function() return core.get_connected_players()[1] and delay() end)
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
        for height = 0, 2 do
            core.set_node(vector.offset(POOL, 0, height, 0), {name = "default:river_water_source"})
        end
        drifter = core.add_entity(vector.offset(CLOCK, 0, 2, 8), "own_world_stage:drifter")
        drifter:set_velocity(vector.new(0.02, 0, 0))
        delay()
    end)
end)

core.register_on_modchannel_message(function(channel, sender, word)
    if channel == "goanna_local:pause" then
        write(word, progress(core.get_player_by_name(sender)))
    end
end)

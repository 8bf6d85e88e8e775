-- Makes the world stand still behind the game menu. A stock server has no such switch, but it looks
-- each callback and setting up anew whenever it needs it, so they can be put aside.
local CHANNEL = "goanna_local:pause"
-- These serve the far terrain, which goes on loading, and follows a change of settings.
local TIRELESS_MODS = {tdl_far = true, tdl_pads = true}
local STILL = vector.new(0, 0, 0)

local pause = {}
-- While paused: what undoes each change, and the entities that are held.
local undo, held

local function on_resume(action)
    undo[#undo + 1] = action
end

local function replace(owner, key, stand_in)
    local original = rawget(owner, key)
    rawset(owner, key, stand_in)
    on_resume(function() rawset(owner, key, original) end)
end

local function zero_setting(name)
    local original = core.settings:get(name)
    core.settings:set(name, "0")
    on_resume(function() core.settings:set(name, original) end)
end

local function do_nothing() end

local function restart_timer()
    return true
end

local function hold(entity)
    if held[entity] then
        return
    end
    held[entity] = true
    local object = entity.object
    local velocity, acceleration = object:get_velocity(), object:get_acceleration()
    if not velocity then
        return
    end
    object:set_velocity(STILL)
    object:set_acceleration(STILL)
    on_resume(function()
        object:set_velocity(velocity)
        object:set_acceleration(acceleration)
    end)
end

-- One of these also runs what core.after has put off.
local function stop_global_steps()
    local tireless = {}
    for _, step in ipairs(core.registered_globalsteps) do
        tireless[#tireless + 1] = TIRELESS_MODS[core.callback_origins[step].mod] and step or nil
    end
    replace(core, "registered_globalsteps", tireless)
end

local function stop_nodes()
    for _, modifier in pairs(core.registered_abms) do
        replace(modifier, "action", do_nothing)
    end
    for _, definition in pairs(core.registered_nodes) do
        if definition.on_timer then
            replace(definition, "on_timer", restart_timer)
        end
    end
    zero_setting("liquid_loop_max")
end

local function stop_entities()
    -- By way of the definitions, so that one that is loaded meanwhile is held too.
    for _, definition in pairs(core.registered_entities) do
        replace(definition, "on_step", hold)
    end
    for _, entity in pairs(core.luaentities) do
        if rawget(entity, "on_step") then
            replace(entity, "on_step", hold)
        end
        hold(entity)
    end
end

-- The engine neither drowns nor burns the immortal.
local function shield(player)
    local armour = player:get_armor_groups()
    player:set_armor_groups({immortal = 1})
    on_resume(function() player:set_armor_groups(armour) end)
end

local function stop(player)
    if undo then
        return
    end
    undo, held = {}, {}
    zero_setting("time_speed")
    stop_global_steps()
    stop_nodes()
    stop_entities()
    shield(player)
end

local function resume()
    for i = #(undo or {}), 1, -1 do
        undo[i]()
    end
    undo, held = nil, nil
end

---Follows the words `pause` and `resume` from a player's client.
---@param name string
function pause.obey(name)
    core.register_on_modchannel_message(function(channel, sender, word)
        local player = channel == CHANNEL and sender == name and core.get_player_by_name(name)
        if player and word == "pause" then
            stop(player)
        elseif player and word == "resume" then
            resume()
        end
    end)
    -- Before any mod saves what it sees.
    table.insert(core.registered_on_leaveplayers, 1, resume)
    table.insert(core.registered_on_shutdown, 1, resume)
end

return pause

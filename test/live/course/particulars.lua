-- Stations for the rarer rules. Those that a server is too old for are passed over.

local ground, witness, drill = ...
local await, expect, input = witness.await, witness.expect, witness.input
local station, go, let_go = drill.station, drill.go, drill.let_go
local near, height, rests_at = drill.near, drill.height, drill.rests_at

local YARD = ground.YARD_HEIGHT

local function with_overrides(changes, run)
    local before = drill.player:get_physics_override()
    for name in pairs(changes) do
        if before[name] == nil then
            return
        end
    end
    drill.player:set_physics_override(changes)
    run()
    let_go()
    drill.player:set_physics_override(before)
end

local function grant(privileges)
    privileges.interact = true
    core.set_player_privs(drill.player:get_player_name(), privileges)
end

local function slides(speed, distance)
    drill.player:add_velocity(vector.new(0, 0, speed))
    await("a slide of " .. distance, function()
        return near(drill.player:get_pos().z, 23 + distance, 0.1)
            and drill.player:get_velocity().z == 0
    end)
end

station("ways of sneaking", function()
    with_overrides({sneak = false}, function()
        go(8, 2)
        input("keydown shift keydown w")
        await("a fall off the edge", function() return height() < 1 end)
    end)
    with_overrides({new_move = false}, function()
        go(8, 2)
        input("keydown shift keydown w")
        rests_at(8.9, 2)
    end)
    ground.set(25, YARD, "floor")
    ground.set(25, YARD + 1, "floor")
    with_overrides({sneak_glitch = true}, function()
        go(24.2, YARD)
        input("keydown shift key space")
        await("the top of a wall too high to jump", function() return height() > YARD + 1.9 end)
    end)
    ground.set(25, YARD)
    ground.set(25, YARD + 1)
end)

station("speeds and accelerations", function()
    with_overrides({speed_walk = 0.25, speed_climb = 0.5}, function()
        go(10, 0)
        input("keydown w")
        drill.await_speed("z", 1)
        rests_at(11.2, 0)
        input("keydown space")
        drill.await_speed("y", 1.5)
    end)
    with_overrides({acceleration_default = 2}, function()
        go(23, YARD)
        slides(8, 64 / 120)
    end)
    with_overrides({acceleration_air = 0.5, gravity = 0}, function()
        drill.player:set_pos(ground.feet(23, YARD + 1))
        rests_at(23, YARD + 1)
        slides(5, 25 / 20)
    end)
    grant({fast = true})
    with_overrides({speed_fast = 0.25, acceleration_fast = 0.25}, function()
        go(23, YARD)
        input("keydown e")
        await("the E key", function() return drill.player:get_player_control().aux1 end)
        slides(8, 64 / 50)
        input("keydown w")
        drill.await_speed("z", 5)
    end)
end)

station("liquids", function()
    for z = 23, 31 do
        ground.set(z, YARD, "water")
    end
    -- Without an override, a swimmer makes 2.7 nodes a second.
    for name, value in pairs({liquid_fluidity = 4, liquid_fluidity_smooth = 0.2}) do
        with_overrides({[name] = value}, function()
            drill.player:set_pos(ground.feet(23, YARD))
            rests_at(23, YARD)
            input("keydown w")
            drill.await_speed("z", 3.9)
        end)
    end
    for z = 23, 31 do
        ground.set(z, YARD)
    end
    with_overrides({liquid_sink = 0}, function()
        drill.player:set_pos(ground.feet(15, 2))
        rests_at(15, 2)
    end)
end)

station("a rope that cannot be climbed down", function()
    ground.set(24, YARD + 1, "rope")
    go(23, YARD)
    drill.player:set_pos(ground.feet(24, YARD + 1))
    rests_at(24, YARD + 1)
    input("keydown shift")
    await("the sneak key", function() return drill.player:get_player_control().sneak end)
    drill.player:add_velocity(vector.new(0, 0, 4))
    await("a nudge", function() return drill.player:get_pos().z > 24.2 end)
    assert(near(height(), YARD + 1, 0.05), "the player should still hang there")
    ground.set(24, YARD + 1)
end)

station("armour against falls", function()
    drill.player:set_hp(20)
    drill.player:set_armor_groups({fall_damage_add_percent = -10})
    go(19, 4)
    assert(expect("damage by fall", "keydown w") == 2, "nine tenths of 17.7 is 2 too many")
    drill.player:set_armor_groups({fleshy = 100})
end)

station("pitch move", function()
    grant({fly = true})
    go(23, YARD, -30)
    input("key j key k key p keydown w")
    drill.await_speed("y", 2)
    let_go()
    input("key p")
end)

station("land that has not arrived", function()
    local player, edge = drill.player, ground.MAP_EDGE + 0.5
    player:set_look_vertical(0)
    player:set_pos(ground.feet(edge - 2, 0))
    rests_at(edge - 2, 0)
    input("keydown w")
    rests_at(edge - 0.3, 0)
    grant({fly = true, noclip = true})
    await("a flight beyond the map", function() return player:get_pos().z > edge + 1 end)
    let_go()
    grant({})
    go(23, YARD)
    input("key k")
end)

station("what can be pointed at", function()
    if not core.features.item_specific_pointabilities then
        return
    end
    local player = drill.player
    drill.wield(4)
    -- Its box lies to one side, until it turns.
    local crate = core.add_entity(ground.feet(28, YARD), "course:crate")
    crate:set_properties({pointable = false, selectionbox = {2, 0, -1, 3, 2, 1, rotate = true}})
    crate:set_armor_groups({ghost = 1})
    go(23, YARD)
    assert(expect("used", "click 1").type == "nothing")
    crate:set_yaw(-math.pi / 2)
    drill.repeat_until("a click on the turned box", "click 1", function()
        local pointed = witness.noted("used")
        if pointed and pointed.ref == crate then
            return true
        end
        witness.forget()
    end)
    if core.features.item_meta_range then
        local wand = player:get_wielded_item()
        wand:get_meta():set_string("range", "1")
        player:set_wielded_item(wand)
        go(23, YARD)
        assert(expect("used", "click 1").type == "nothing", "the stack's own range is short")
    end
    crate:remove()
    drill.wield(1)
end)

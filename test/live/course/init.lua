-- The stations of the course. Each waits for what the server sees, never for a time.

local folder = core.get_modpath("course")
local ground = dofile(folder .. "/ground.lua")
local witness = dofile(folder .. "/witness.lua")
local drill = assert(loadfile(folder .. "/drill.lua"))(ground, witness)
local await, expect, input = witness.await, witness.expect, witness.input
local station, go, let_go, wield = drill.station, drill.go, drill.let_go, drill.wield
local near, height, rests_at = drill.near, drill.height, drill.rests_at
local await_speed, repeat_until = drill.await_speed, drill.repeat_until

local YARD = ground.YARD_HEIGHT
local player

station("walking, steps and jumping", function()
    go(0, 0)
    witness.say("focus")
    input("keydown w")
    await_speed("z", 4)
    rests_at(4.2, 1)
    input("key space")
    rests_at(6.2, 2)
end)

station("sneaking at an edge", function()
    go(8, 2)
    input("keydown shift keydown w")
    rests_at(8.794, 2)
    input("keyup w")
    await("W to be let go", function() return not player:get_player_control().up end)
    rests_at(8.794, 2)
end)

station("climbing", function()
    go(10, 0)
    input("keydown w")
    rests_at(11.2, 0)
    input("keydown space")
    await("the top", function() return near(player:get_pos().z, 12.2) and height() >= 4 end)
end)

station("swimming", function()
    go(14, 4)
    input("keydown w")
    await("the water", function() return height() < 3.4 end)
    input("keydown shift")
    rests_at(16.2, 1)
    input("keyup shift keydown space")
    await("the far bank", function() return near(player:get_pos().z, 17.2) and height() >= 4 end)
end)

station("falling", function()
    go(19, 4)
    -- Eight nodes give 17.7 nodes a second, of which 14 are harmless.
    assert(expect("damage by fall", "keydown w") == 4, "the fall should cost 4")
end)

station("overrides", function()
    player:set_physics_override({speed = 0.5, jump = 0.5, gravity = 0.1})
    go(22, YARD)
    input("key space")
    await("a high, slow jump", function() return height() > YARD + 2 end)
    player:set_physics_override({gravity = 1})
    input("keydown w")
    await_speed("z", 2)
    let_go()
    player:set_physics_override({speed = 1, jump = 1})
end)

station("knockback", function()
    go(23, YARD)
    player:add_velocity(vector.new(0, 0, 8))
    -- It is braked at 30 nodes a second squared.
    await("the slide's end", function()
        return near(player:get_pos().z, 23 + 64 / 60, 0.1) and player:get_velocity().z == 0
    end)
end)

station("ice, webs and springs", function()
    ground.set(24, YARD - 1, "ice")
    go(24, YARD)
    player:add_velocity(vector.new(0, 0, 1.5))
    await("a slide on ice", function() return player:get_pos().z > 24.35 end)
    let_go()
    ground.set(24, YARD - 1, "floor")
    ground.set(25, YARD, "web")
    go(24, YARD)
    input("keydown w")
    await("a crawl", function()
        return player:get_pos().z > 24.7 and near(player:get_velocity().z, 1, 0.3)
    end)
    let_go()
    ground.set(25, YARD)
    ground.set(24, YARD - 1, "spring")
    go(24, YARD)
    player:add_velocity(vector.new(0, -13, 0))
    await("a bounce", function() return height() > YARD + 0.5 end)
    ground.set(24, YARD - 1, "floor")
end)

station("glue", function()
    ground.set(24, YARD - 1, "glue")
    ground.set(25, YARD, "floor")
    go(24, YARD)
    input("keydown space keydown w")
    rests_at(24.2, YARD)
    let_go()
    ground.set(24, YARD - 1, "floor")
    ground.set(25, YARD)
end)

station("flying by privilege", function()
    go(24, YARD)
    input("key k key space")
    await("a jump", function() return height() > YARD + 0.2 end)
    rests_at(24, YARD)
    core.set_player_privs(player:get_player_name(), {interact = true, fly = true})
    ground.set(24, YARD + 4, "floor")
    input("keydown space")
    rests_at(24, YARD + 4 - player:get_properties().collisionbox[5])
    core.set_player_privs(player:get_player_name(),
        {interact = true, fly = true, noclip = true})
    input("key h")
    await("the ceiling to be passed", function() return height() > YARD + 3 end)
    let_go()
    input("key h key k")
    ground.set(24, YARD + 4)
    core.set_player_privs(player:get_player_name(), {interact = true})
    player:set_pos(ground.feet(24, YARD + 0.1))
    rests_at(24, YARD)
end)

station("running by privilege", function()
    core.set_player_privs(player:get_player_name(), {interact = true, fast = true})
    player:set_physics_override({speed = 0.25})
    go(24, YARD)
    input("key j keydown e keydown w")
    await_speed("z", 5)
    let_go()
    player:set_physics_override({speed = 1})
end)

station("choosing and dropping", function()
    player:get_inventory():set_list("main", {"", "course:pick", "course:rock 9", "course:wand 5"})
    go(24, YARD)
    wield(3)
    input("click 5")
    await("the wheel", function() return player:get_wield_index() == 4 end)
    assert(expect("dropped", "key q") == 5)
    assert(expect("dropped", "keydown shift key q") == 1)
end)

station("using and activating", function()
    ground.set(29, YARD + 1, "floor")
    go(23, YARD)
    assert(expect("used", "click 1").under == ground.place(29, YARD + 1), "the wand reaches 8")
    go(23, YARD, -80)
    expect("activated", "click 3")
    if core.features.item_specific_pointabilities then
        ground.set(25, YARD + 1, "water")
        go(23, YARD)
        assert(expect("used", "click 1").under == ground.place(25, YARD + 1), "water is pointable")
        ground.set(25, YARD + 1, "web")
        go(23, YARD)
        assert(expect("used", "click 1").type == "nothing", "the web blocks")
        ground.set(25, YARD + 1)
    end
    ground.set(29, YARD + 1)
end)

-- A busy machine can stretch or squeeze any one dig.
local function digs_in(seconds)
    for _ = 1, 5 do
        ground.set(26, YARD + 1, "rock")
        go(24, YARD)
        local dug = expect("dug", "mousedown 1")
        local taken = (dug.us - witness.noted("punched node").us) / 1e6
        witness.say("dug in", taken)
        let_go()
        if near(taken, seconds, 0.2) then
            return
        end
    end
    error("digging should take " .. seconds)
end

station("digging", function()
    wield(2)
    -- Two spare levels halve the pick's time.
    digs_in(1)
    local pick = player:get_wielded_item()
    pick:get_meta():set_tool_capabilities({groupcaps = {cracky = {times = {[2] = 0.4}}}})
    player:set_wielded_item(pick)
    digs_in(0.4)
end)

station("placing", function()
    wield(3)
    ground.set(26, YARD + 1, "floor")
    go(24, YARD)
    local placed = expect("placed", "click 3")
    assert(placed.position == ground.place(25, YARD + 1) and placed.param2 == 0)
    ground.set(25, YARD + 1)
end)

station("eye offsets", function()
    ground.set(26, YARD + 2, "floor")
    player:set_eye_offset(vector.new(0, 8, 0), vector.zero())
    go(24, YARD)
    assert(expect("punched node", "click 1").under == ground.place(26, YARD + 2))
    assert(expect("punched node", "key c click 1").under == ground.place(26, YARD + 1))
    input("key c")
    player:set_eye_offset(vector.zero(), vector.zero())
    ground.set(26, YARD + 1)
    ground.set(26, YARD + 2)
    go(24, YARD)
    input("key c")
end)

station("what newer servers add", function()
    if player.add_pos then
        player:add_pos(vector.new(0, 0.1, 1))
        rests_at(25, YARD)
    end
    if core.features.physics_overrides_v2 then
        player:set_physics_override({speed_crouch = 0.5})
        go(24, YARD)
        input("keydown shift keydown w")
        await_speed("z", 1.35 / 2)
        let_go()
    end
    if player.set_camera then
        -- Nothing can be pointed at from in front.
        wield(4)
        player:set_camera({mode = "third_front"})
        go(24, YARD, 80)
        assert(expect("used", "key c click 1").type == "nothing")
        player:set_camera({mode = "first"})
        go(24, YARD, 80)
        assert(expect("used", "click 1").type == "node")
        wield(1)
    end
end)

assert(loadfile(folder .. "/particulars.lua"))(ground, witness, drill)

station("objects and riding", function()
    go(24, YARD)
    local crate = core.add_entity(ground.feet(26, YARD), "course:crate")
    drill.repeat_until_noted("punched object", "click 1")
    input("keydown w")
    rests_at(25.2, YARD)
    let_go()
    expect("mounted", "click 3")
    crate:set_velocity(vector.new(0, 0, 4))
    await("the ride's end", function() return near(crate:get_pos().z, 31) end)
    -- Only a client that has come along can reach the far wall.
    drill.repeat_until_noted("punched node", "click 1")
    assert(witness.noted("punched node").under == ground.place(32, YARD + 1))
    player:set_detach()
    crate:remove()
end)

station("dying and respawning", function()
    core.register_on_respawnplayer(function()
        player:set_pos(ground.feet(30, YARD + 0.1))
        return true
    end)
    go(31, YARD)
    player:set_hp(0)
    repeat_until("the respawn", "key Return", function() return player:get_hp() > 0 end)
    rests_at(30, YARD)
    input("keydown w")
    rests_at(31.2, YARD)
end)

station("showing that the anticheat was awake", function()
    wield(1)
    ground.set(32, YARD + 1, "bait")
    go(31, YARD)
    witness.baiting = true
    assert(expect("cheat", "click 1") == "dug_unbreakable")
end)

core.register_on_newplayer(function(newcomer)
    newcomer:set_pos(ground.feet(0, 0))
end)

witness.run(function()
    ground.prepare(function() witness.say("built") end)
    player = await("a player", function() return core.get_connected_players()[1] end)
    drill.player = player
    for _, next_station in ipairs(drill.stations) do
        next_station.run()
        let_go()
        witness.say("passed", next_station.name)
    end
    witness.say("finished")
end)

-- What the stations of the course share. `drill.player` is set before the first one runs.

local ground, witness = ...
local await, input = witness.await, witness.input

local drill = {stations = {}}

function drill.near(value, wanted, margin)
    return math.abs(value - wanted) <= (margin or 0.02)
end

function drill.height()
    return ground.height_of(drill.player:get_pos())
end

function drill.rests_at(z, wanted_height)
    await(("rest at %g, height %g"):format(z, wanted_height), function()
        return drill.near(drill.player:get_pos().z, z) and drill.near(drill.height(), wanted_height)
            and vector.length(drill.player:get_velocity()) == 0
    end)
end

function drill.await_speed(axis, speed)
    await("a speed of " .. speed, function()
        return drill.near(drill.player:get_velocity()[axis], speed)
    end)
end

function drill.let_go()
    input("keyup w keyup space keyup shift keyup e mouseup 1")
    await("the keys to be let go", function()
        return drill.player:get_player_control_bits() == 0
            and vector.length(drill.player:get_velocity()) == 0
    end)
end

-- Drops the player from just above the floor. Their landing shows that all that was sent before
-- has arrived.
function drill.go(z, floor_height, pitch)
    for _ = 1, 5 do
        coroutine.yield()
    end
    drill.player:set_pos(ground.feet(z, floor_height + 0.1))
    drill.player:set_look_horizontal(0)
    drill.player:set_look_vertical(math.rad(pitch or 0))
    drill.rests_at(z, floor_height)
end

-- For input whose effect the server cannot foresee, such as a click at what may not have arrived.
function drill.repeat_until(what, words, find)
    await(what, function()
        input(words)
        local next_try = core.get_us_time() + 200000
        await("a pause", function() return find() or core.get_us_time() > next_try end)
        return find()
    end)
end

function drill.repeat_until_noted(kind, words)
    witness.forget()
    drill.repeat_until(kind, words, function() return witness.noted(kind) end)
end

function drill.wield(slot)
    input("key " .. slot)
    await("slot " .. slot, function() return drill.player:get_wield_index() == slot end)
end

function drill.station(name, run)
    table.insert(drill.stations, {name = name, run = run})
end

return drill

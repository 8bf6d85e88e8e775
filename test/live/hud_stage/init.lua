-- Orders for the stage mod that fill the HUD, and that tell what the player has said.

local S = core.get_translator("hud_stage")
local heard = {}

local function the_player()
    return core.get_connected_players()[1]
end

core.register_on_chat_message(function(_, message)
    heard[#heard + 1] = message
end)

function stage.actions.heard()
    stage.answer(table.concat(heard, "\n"))
end

function stage.actions.greet(order)
    core.chat_send_all(core.colorize(order.colour, S("Hello, @1!", "tester")))
    stage.answer(true)
end

function stage.actions.say(order)
    for _, line in ipairs(order.lines) do
        core.chat_send_all(line)
    end
    stage.answer(true)
end

function stage.actions.hold_breath()
    core.register_globalstep(function()
        return the_player() and the_player():set_breath(5)
    end)
    stage.answer(true)
end

function stage.actions.hud_add(order)
    local element = order.element
    -- The field was renamed in Luanti 5.9.
    element[core.features.hud_def_type_field and "type" or "hud_elem_type"] = order.kind
    stage.answer(the_player():hud_add(element))
end

function stage.actions.hud_change(order)
    the_player():hud_change(order.id, order.field, order.value)
    stage.answer(true)
end

function stage.actions.hud_flags(order)
    the_player():hud_set_flags(order.flags)
    stage.answer(true)
end

function stage.actions.minimap_modes(order)
    the_player():set_minimap_modes(order.modes, 0)
    stage.answer(true)
end

function stage.actions.label(order)
    local text = core.colorize(order.colour, S("A crate"))
    core.get_meta(vector.new(unpack(order.at))):set_string("infotext", text)
    stage.answer(true)
end

-- Shows test_forms.py one form after another, each in a colour of its own, and logs the answers.

local NOTICE = vector.new(0, 100, 0)

local function say(...)
    core.log("action", "[forms] " .. table.concat({...}, " "))
end

local function form(colour, body)
    return "formspec_version[4]size[6,4]bgcolor[;neither]box[0,0;6,4;" .. colour .. "ff]" .. body
end

local function show(player, name, colour, body)
    core.show_formspec(player:get_player_name(), name, form(colour, body))
end

function stage.actions.show_form(order)
    core.show_formspec(core.get_connected_players()[1]:get_player_name(), order.name, order.text)
    stage.answer(true)
end

core.register_craftitem("forms_stage:card", {
    inventory_image = "[combine:4x4^[noalpha^[colorize:#ff0000:255",
})

core.register_node("forms_stage:notice", {
    on_construct = function(position)
        local meta = core.get_meta(position)
        meta:set_string("text", "old")
        meta:set_string("formspec", form("#ffff00", "field[1,1;4,1;text;;${text}]"))
    end,
    on_receive_fields = function(_, _, fields, player)
        say("node", core.write_json(fields))
        player:set_hp(0)
    end,
})

core.register_on_joinplayer(function(player)
    player:set_physics_override({gravity = 0})
    player:set_inventory_formspec(form("#ff0000", "button[1,1;2,1;next;Next]"))
    if core.settings:get_bool("forms_stage_kills") then
        core.after(0, function() player:set_hp(0) end)
        return
    end
    player:set_pos(vector.offset(NOTICE, 0, 1, 0))
    player:set_look_vertical(1.5)
    core.emerge_area(NOTICE, NOTICE, function()
        core.set_node(NOTICE, {name = "forms_stage:notice"})
    end)
end)

core.register_on_player_receive_fields(function(player, name, fields)
    say("form", "'" .. name .. "'", core.write_json(fields))
    if fields.next then
        show(player, "survey", "#00ff00", "button[broken]field[0,0;3,1;who;;]"
            .. "textarea[3,0;3,1;story;;]dropdown[0,1;3,1;pet;cat,dog;1]button[0,3;6,1;done;Done]")
    elseif fields.done then
        show(player, "", "#0000ff", "button[1,1;2,1;last;Last]")
    elseif fields.last then
        core.close_formspec(player:get_player_name(), "")
    end
end)

core.register_on_respawnplayer(function(player)
    local measure = core.get_player_window_information
    local window = measure and measure(player:get_player_name())
    say("respawned", window and window.size.x or "unmeasured")
end)

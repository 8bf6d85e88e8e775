local actions, answer = stage.actions, stage.answer
local house = dofile(core.get_modpath("pads_stage") .. "/house.lua")

local function to_vector(list)
    return vector.new(unpack(list))
end

local send_chat = core.chat_send_player
function core.chat_send_player(name, text)
    core.log("action", "[chat] " .. text:gsub("\n", " / "))
    return send_chat(name, text)
end

function actions.pads(order)
    local result, reason = tdl_pads[order.call](order.argument)
    answer({result = result or false, reason = reason})
end

function actions.command(order)
    local ok, text = core.registered_chatcommands.pad.func("tester", order.text)
    answer({ok, text})
end

function actions.emerge(order)
    core.emerge_area(to_vector(order.low), to_vector(order.high), function(_, _, remaining)
        return remaining == 0 and answer(true)
    end)
end

-- For each column of a box, x fastest: its top ground node in the map and by the column function,
-- and the name of its top node of any kind.
function actions.survey(order)
    local low, high = to_vector(order.low), to_vector(order.high)
    local map = VoxelManip(low, high)
    local edge_low, edge_high = map:get_emerged_area()
    local area, ids = VoxelArea:new({MinEdge = edge_low, MaxEdge = edge_high}), map:get_data()
    local found = {map = {}, planned = {}, natural = {}, top = {}}
    for z = low.z, high.z do
        for x = low.x, high.x do
            local y, top = high.y + 1, nil
            repeat
                y = y - 1
                local id = ids[area:index(x, y, z)]
                top = top or id ~= core.CONTENT_AIR and id or nil
            until y == low.y or tdl.is_natural(id) == "ground"
            table.insert(found.map, y)
            table.insert(found.planned, (tdl.column(x, z)))
            table.insert(found.natural, tdl.natural_ground(x, z))
            table.insert(found.top, core.get_name_from_content_id(top or core.CONTENT_AIR))
        end
    end
    answer(found)
end

function actions.node(order)
    core.load_area(to_vector(order.at))
    answer(core.get_node(to_vector(order.at)))
end

-- Sets a node and runs the callbacks, as a player's placing does.
function actions.place(order)
    core.load_area(to_vector(order.at))
    core.place_node(to_vector(order.at), {name = order.node})
    answer(true)
end

function actions.protect(order)
    function core.is_protected(pos, name)
        return name ~= order.owner and pos.x >= order.x[1] and pos.x <= order.x[2]
    end
    answer(true)
end

-- Answers once all the houses stand.
function actions.village(order)
    local records, standing = {}, 0
    for i, plot in ipairs(order.plots) do
        plot.schematic = house(plot.width, plot.length, plot.storeys or 1)
        function plot.on_placed()
            standing = standing + 1
            return standing == #order.plots and answer(records)
        end
        records[i] = assert(tdl_pads.place_schematic(plot))
    end
end

-- Clicks with the marker on two nodes.
function actions.mark(order)
    local player = core.get_player_by_name("tester")
    local marker = core.registered_tools["tdl_pads:marker"]
    marker.on_use(ItemStack(), player, {type = "node", under = to_vector(order.first)})
    marker.on_place(ItemStack(), player, {type = "node", under = to_vector(order.second)})
    answer(true)
end

-- Takes one order at a time from a file in the world, and answers in the log. See server.py.

local ORDER_FILE = core.get_worldpath() .. "/stage_order.json"
local EYE_HEIGHT = 1.625

local actions = {}
local on_join = {}
local delayed_messages = 0
local last_eye = false

local function answer(value)
    core.log("action", "[stage] answer " .. core.write_json(value))
end

-- A test's own mod may add actions.
stage = {actions = actions, answer = answer}

local function to_vector(list)
    return vector.new(list[1], list[2], list[3])
end

local function the_player()
    return core.get_connected_players()[1]
end

local function place(player, order)
    player:set_pos(vector.offset(to_vector(order.eye), 0, -EYE_HEIGHT, 0))
    player:set_look_horizontal(math.rad(order.yaw))
    player:set_look_vertical(math.rad(-order.pitch))
end

local function eye_of(player)
    local feet = player:get_pos()
    return {feet.x, feet.y + EYE_HEIGHT, feet.z}
end

function actions.pose()
    local player = the_player()
    if not player then
        return answer(false)
    end
    answer({
        eye = eye_of(player),
        yaw = math.deg(player:get_look_horizontal()),
        pitch = -math.deg(player:get_look_vertical()),
    })
end

-- Where the player is, or was on leaving.
function actions.last_place()
    answer(last_eye)
end

function actions.teleport(order)
    place(the_player(), order)
    answer(true)
end

-- Players who join from now on hang weightless at a camera.
function actions.hold(order)
    function on_join.hold(player)
        player:set_physics_override({gravity = 0})
        place(player, order)
    end
    answer(true)
end

function actions.generate(order)
    core.emerge_area(to_vector(order.low), to_vector(order.high), function(_, _, remaining)
        if remaining == 0 then
            answer(true)
        end
    end)
end

-- Generates the land around a box, and then fills the box.
function actions.fill(order)
    local low, high = to_vector(order.low), to_vector(order.high)
    core.emerge_area(vector.subtract(low, 16), vector.add(high, 16), function(_, _, remaining)
        if remaining > 0 then
            return
        end
        local map = VoxelManip(low, high)
        local edge_low, edge_high = map:get_emerged_area()
        local nodes, content = map:get_data(), core.get_content_id(order.node)
        for index in VoxelArea:new({MinEdge = edge_low, MaxEdge = edge_high}):iterp(low, high) do
            nodes[index] = content
        end
        map:set_data(nodes)
        map:write_to_map()
        answer(true)
    end)
end

function actions.fog(order)
    function on_join.fog(player)
        player:set_sky({fog = {fog_distance = order.distance}})
    end
    answer(true)
end

-- Runs a chat command, whatever privileges it needs.
function actions.command(order)
    local _, reply = core.registered_chatcommands[order.name].func("stage", order.text)
    answer(reply)
end

function actions.grant(order)
    local privileges = core.get_player_privs(order.player)
    privileges[order.privilege] = true
    core.set_player_privs(order.player, privileges)
    answer(true)
end

function actions.refuse(order)
    core.register_on_prejoinplayer(function()
        return order.reason
    end)
    answer(true)
end

-- Holds back all that any mod says on any channel: they share one table of methods.
function actions.delay_channels(order)
    local methods = getmetatable(core.mod_channel_join("stage"))
    local send_all = methods.send_all
    function methods.send_all(channel, message)
        delayed_messages = delayed_messages + 1
        core.after(order.seconds, send_all, channel, message)
    end
    answer(true)
end

function actions.count_delayed()
    answer(delayed_messages)
end

-- Sends the time as a chat line, over and over.
function actions.tick(order)
    local function tick()
        core.chat_send_all(("stage tick %.0f"):format(core.get_us_time()))
        core.after(order.seconds, tick)
    end
    tick()
    answer(true)
end

core.register_on_joinplayer(function(player)
    for _, prepare in pairs(on_join) do
        prepare(player)
    end
end)

core.register_globalstep(function()
    last_eye = the_player() and eye_of(the_player()) or last_eye
    local file = io.open(ORDER_FILE)
    if not file then
        return
    end
    local order = core.parse_json(file:read("*a"))
    file:close()
    os.remove(ORDER_FILE)
    actions[order.action](order)
end)

core.after(0, core.log, "action", "[stage] ready on " .. core.get_version().string)

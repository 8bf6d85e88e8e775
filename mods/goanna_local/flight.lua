-- Flight is for looking at the land. It is on loan: when the world is next played in earnest, the
-- player has the place and the privileges of before, and does not fall out of the sky.
local SPAWN_HEIGHT = 32 -- over the trees, but low enough that the ground is in full detail
local SPAWN_PITCH = math.rad(3) -- downwards

local storage = core.get_mod_storage()
local flight = {}

---The height of the land or water at a place, if the map generator can tell.
---@param x integer
---@param z integer
---@return number?
local function surface_height(x, z)
    if core.global_exists("tdl") and tdl.available then
        local ground_y, _, water_y = tdl.column(x, z)
        return ground_y and math.max(ground_y, water_y or ground_y)
    end
    return core.get_spawn_level(x, z)
end

local function keep(key, value)
    if not storage:contains(key) then
        storage:set_string(key, value)
    end
end

local function take(key)
    local value = storage:get(key)
    storage:set_string(key, "")
    return value
end

---@param name string
function flight.lend_privileges(name)
    keep("privileges", core.privs_to_string(core.get_player_privs(name)) .. ",")
    local privileges = {}
    for privilege in pairs(core.registered_privileges) do
        privileges[privilege] = true
    end
    core.set_player_privs(name, privileges)
end

---@param player ObjectRef
function flight.note_place(player)
    keep("place", core.pos_to_string(player:get_pos()))
end

---@param player ObjectRef
function flight.lift(player)
    flight.note_place(player)
    local pos = vector.round(player:get_pos())
    pos.y = (surface_height(pos.x, pos.z) or pos.y) + SPAWN_HEIGHT
    player:set_pos(pos)
    player:set_look_horizontal(0)
    player:set_look_vertical(SPAWN_PITCH)
end

---@param name string
function flight.return_privileges(name)
    local privileges = take("privileges")
    if privileges then
        core.set_player_privs(name, core.string_to_privs(privileges))
    end
end

---@param player ObjectRef
function flight.return_to_place(player)
    local place = take("place")
    if place then
        player:set_pos(core.string_to_pos(place))
    end
end

return flight

-- Only the launcher's configuration has these settings. They are not named goanna_*, because
-- tdl_far sends those to every client.
local owner = core.settings:get("launcher_name")
local password = core.settings:get("launcher_password")
if not owner or not password then
    return
end

local SPAWN_HEIGHT = 32 -- over the trees, but low enough that the ground is in full detail
local SPAWN_PITCH = math.rad(3) -- downwards

local account_ready = false

local function grant_everything()
    local privileges = {}
    for name in pairs(core.registered_privileges) do
        privileges[name] = true
    end
    core.set_player_privs(owner, privileges)
end

local function reset_account()
    core.set_player_password(owner, core.get_password_hash(owner, password))
    grant_everything()
    account_ready = true
    -- The launcher waits for these words.
    core.log("action", "[goanna_local] ready for the player")
end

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

local function lift_into_the_air(player)
    local pos = vector.round(player:get_pos())
    pos.y = (surface_height(pos.x, pos.z) or pos.y) + SPAWN_HEIGHT
    player:set_pos(pos)
    player:set_look_horizontal(0)
    player:set_look_vertical(SPAWN_PITCH)
end

-- Accounts cannot be reached while mods load.
core.after(0, reset_account)

core.register_on_prejoinplayer(function(name)
    if name ~= owner then
        return "This is a single-player world."
    elseif not account_ready then
        return "The server is still starting."
    end
end)

-- Registered last, to run after every handler that chooses where to spawn, and after those
-- that take flight away, as VoxeLibre's does.
core.register_on_mods_loaded(function()
    core.register_on_newplayer(lift_into_the_air)
    core.register_on_joinplayer(grant_everything)
end)

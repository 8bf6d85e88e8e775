-- Only the launcher's configuration has these settings. They are not named goanna_*, because
-- tdl_far sends those to every client.
local owner = core.settings:get("launcher_name")
local password = core.settings:get("launcher_password")
if not owner or not password then
    return
end
local in_flight = core.settings:get_bool("launcher_flight", true)

local folder = core.get_modpath("goanna_local")
local flight = dofile(folder .. "/flight.lua")
dofile(folder .. "/pause.lua").obey(owner)
local account_ready = false

---What Luanti gives its lone player, and what that player had gained in this world.
---@param is_new boolean whether the account has only just been made
local function grant_lone_players_privileges(is_new)
    local privileges = core.get_player_privs(owner)
    for name, definition in pairs(core.registered_privileges) do
        privileges[name] = privileges[name] or definition.give_to_singleplayer or nil
    end
    if is_new and core.player_exists("singleplayer") then
        for name in pairs(core.get_player_privs("singleplayer")) do
            privileges[name] = true
        end
        -- Locked chests and doors still bear the old name.
        privileges.protection_bypass = true
    end
    core.set_player_privs(owner, privileges)
end

local function reset_account()
    local is_new = not core.player_exists(owner)
    core.set_player_password(owner, core.get_password_hash(owner, password))
    flight.return_privileges(owner)
    grant_lone_players_privileges(is_new)
    if in_flight then
        flight.lend_privileges(owner)
    end
    account_ready = true
    -- The launcher waits for these words.
    core.log("action", "[goanna_local] ready for the player")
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
    if not in_flight then
        core.register_on_joinplayer(flight.return_to_place)
        return
    end
    core.register_on_newplayer(flight.lift)
    core.register_on_joinplayer(function(player)
        flight.note_place(player)
        flight.lend_privileges(owner)
    end)
end)

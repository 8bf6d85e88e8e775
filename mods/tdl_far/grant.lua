-- How far each player may see. With tdl_far_unprivileged_distance, that depends on a privilege.

local import = ...
local config = import("config")

local PRIVILEGE = "far_terrain"
-- Asking costs a database query, and not every authentication mod reports a change.
local RECHECK_US = 5e6
-- Less than any distance, even that of the tile which the player stands on.
local NOTHING = -math.huge

local limit = config.unprivileged_distance
local grant = {PRIVILEGE = PRIVILEGE}
local known = {}

---@param player string
function grant.forget(player)
    known[player] = nil
end

local function is_privileged(player)
    local now = core.get_us_time()
    if not known[player] or now >= known[player].expiry then
        local holds = core.check_player_privs(player, PRIVILEGE)
        if not core.get_player_by_name(player) then -- Nothing would forget the entry.
            return holds
        end
        known[player] = {holds = holds, expiry = now + RECHECK_US}
    end
    return known[player].holds
end

local function limited(player, distance)
    if limit and limit < distance and not is_privileged(player) then
        return limit > 0 and limit or NOTHING
    end
    return distance
end

---@param player string
---@return number nodes within which tiles are served, and summaries with a provider or in packs
function grant.provider_distance(player)
    return limited(player, config.provider_distance)
end

---@param player string
---@return number nodes within which news of the real map is sent
function grant.rendering_distance(player)
    return limited(player, config.rendering_distance)
end

---Makes the usual options state the lesser grant, so that a client which knows of no privilege
---asks for nothing that is refused.
---@param values table<string, string> the options
function grant.announce(values)
    if not limit then
        return
    end
    values.far_privilege = PRIVILEGE
    for key, distance in pairs({far_rendering_distance = config.rendering_distance,
            far_provider_distance = values.far_provider_distance and config.provider_distance}) do
        values[key] = tostring(math.min(limit, distance))
        values["privileged_" .. key] = tostring(distance)
    end
end

local function on_change(player)
    grant.forget(player)
end

core.register_privilege(PRIVILEGE, {
    description = "Sees far terrain beyond tdl_far_unprivileged_distance",
    on_grant = on_change, on_revoke = on_change,
})
core.register_on_leaveplayer(function(player) grant.forget(player:get_player_name()) end)

return grant

-- Keeps players on the ground while it moves, and those who come back to find that it has.

local mod = ...
local constants, round = mod.constants, mod.geometry.round

-- A little under a player's, or one who leans on a wall would count as inside it.
local HALF_WIDTH = 0.29
local GROUND_KEY = "tdl_pads:ground"

local players = {}
---Until when, by name. A client may fall back before it gets the new ground.
local watched = {}

-- Whether any node at a height, in the columns that a player spans, passes a test.
local function any_at(pos, y, test)
    for corner = 0, 3 do
        local place = {y = y, x = round(pos.x + (corner % 2 == 0 and HALF_WIDTH or -HALF_WIDTH)),
            z = round(pos.z + (corner < 2 and HALF_WIDTH or -HALF_WIDTH))}
        if not core.get_node_or_nil(place) then
            core.load_area(place)
        end
        if test(core.get_node(place).name) then
            return true
        end
    end
    return false
end

local function is_ground(name)
    return core.registered_nodes[name] and mod.nodes.kinds[core.get_content_id(name)] == "ground"
end

local function is_solid(name)
    return name ~= "ignore" and (core.registered_nodes[name] or {}).walkable ~= false
end

local function feet_of(pos)
    return round(pos.y + 0.05)
end

local function is_in(pos, feet, test)
    return any_at(pos, feet, test) or any_at(pos, feet + 1, test)
end

---Lifts a player who is in the ground out of it, or else sets them down on it.
---@param player table
---@param lowest integer? the lowest node that their feet may come down to; nil for no descent
function players.carry(player, lowest)
    local pos = player:get_pos()
    local start = feet_of(pos)
    local feet = start
    if is_in(pos, feet, is_ground) then
        repeat
            feet = feet + 1
        until not is_in(pos, feet, is_solid) or feet > start + 2 * constants.MAX_SHIFT
    else
        while feet > (lowest or feet) and not any_at(pos, feet - 1, is_solid) do
            feet = feet - 1
        end
    end
    if feet ~= start then
        player:set_pos(vector.new(pos.x, feet - 0.4, pos.z))
        watched[player:get_player_name()] = core.get_us_time() + constants.WATCH_SECONDS * 1e6
    end
end

---@param move Move
---@param present table[] connected players
---@return table[] players who stand on a column, or are where it changes
function players.on(move, present)
    local found = {}
    for _, player in ipairs(present) do
        local pos = player:get_pos()
        local near = math.max(math.abs(pos.x - move.x), math.abs(pos.z - move.z)) < 0.5 + HALF_WIDTH
        found[#found + 1] = near and pos.y > move.low - 2
            and pos.y < math.max(move.surface + constants.JUMP_HEIGHT, move.y + 1) and player or nil
    end
    return found
end

---@param move Move one that cuts a shaft
---@param present table[] connected players
---@return boolean whether anyone is on ground that the same shaft has yet to take
function players.any_over_shaft(move, present)
    for _, player in ipairs(present) do
        local pos = player:get_pos()
        local y, kind = mod.registry.live_field():shape(round(pos.x), round(pos.z), move.surface, 1)
        if kind == "shaft" and y == move.y and pos.y > y + 1
                and pos.y < move.surface + constants.HEADROOM then
            return true
        end
    end
    return false
end

local function ground_under(player)
    local pos = player:get_pos()
    return (tdl.column(round(pos.x), round(pos.z)))
end

local function remember(player)
    player:get_meta():set_string(GROUND_KEY, tostring(ground_under(player)))
end

local function on_join(player)
    local was, y = tonumber(player:get_meta():get_string(GROUND_KEY)), ground_under(player)
    if was and was ~= y then
        local stood = math.abs(player:get_pos().y - was) < constants.JUMP_HEIGHT
        players.carry(player, stood and y + 1 or nil)
    end
    remember(player)
end

function players.step()
    for name, deadline in pairs(watched) do
        local player = core.get_player_by_name(name)
        if not player or core.get_us_time() > deadline then
            watched[name] = nil
        else
            players.carry(player)
        end
    end
end

---Registers the callbacks. Call at load time.
function players.watch()
    core.register_on_joinplayer(on_join)
    core.register_on_leaveplayer(remember)
    core.register_on_shutdown(function()
        for _, player in ipairs(core.get_connected_players()) do
            remember(player)
        end
    end)
end

return players

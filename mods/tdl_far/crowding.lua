-- Divides the server between version 1 clients and pack clients, by their numbers.

-- A player counts as a version 1 client for one to two of these after a request.
local PERIOD_US = 1e6

local crowding = {}
local askers, count, last_count, period_end = {}, 0, 0, 0
local waiting_lines = 0

---@param player string who has made a version 1 request
function crowding.note_request(player)
    if not askers[player] then
        askers[player], count = true, count + 1
    end
end

---@param lines integer how many pack clients wait for tiles now
function crowding.note_lines(lines)
    waiting_lines = lines
end

---@return number share of their usual pace at which version 1 requests are answered
function crowding.public_share()
    local now = core.get_us_time()
    if now >= period_end then
        askers, count, last_count, period_end = {}, 0, count, now + PERIOD_US
    end
    local players = math.max(count, last_count, 1)
    return players / (players + waiting_lines)
end

return crowding

-- Divides a crowded server: between version 1 clients and pack clients by their numbers, and
-- between summaries and the real map by turns.

-- A player counts as a version 1 client for one to two of these after a request.
local PERIOD_US = 1e6

local crowding = {}
local askers, count, last_count, period_end = {}, 0, 0, 0
local waiting_lines, is_crowded, is_odd_step = 0, false, false

---@param player string who has made a version 1 request
function crowding.note_request(player)
    if not askers[player] then
        askers[player], count = true, count + 1
    end
end

---Call it once in each step.
---@param lines integer how many pack clients wait for tiles now
---@param had_time boolean whether the step had time for them all
function crowding.note_step(lines, had_time)
    waiting_lines, is_crowded, is_odd_step = lines, lines > 1 and not had_time, not is_odd_step
end

---@return boolean whether several pack clients wait, and the last step ran out of time for them
function crowding.is_crowded()
    return is_crowded
end

---Each kind of work overruns its share by its last piece, so a crowded step has only one of these.
---@param work "summaries"|"real map"
---@return boolean whether it must leave this step out
function crowding.must_yield(work)
    return is_crowded and is_odd_step == (work == "summaries")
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
